/* Convex decomposition: a chain gives a piece for each link, and a concave polygon is ear-clipped. One that
 * has holes or touches itself is cut into trapezoids. */
#include "world/edit/decompose.h"

#include "base/number.h"
#include "defs/property.h"
#include "geometry/trapezoids.h"
#include "world/checks.h"

#include <stdio.h>

enum { MAX_POINTS = 1 << 20 };

static carom_status check_points(carom_world *world, const carom_shape_def *def) {
    bool pair = def->kind == CAROM_CAPSULE || def->kind == CAROM_SEGMENT;
    uint32_t least = def->kind == CAROM_POLYGON || (def->kind == CAROM_CHAIN && def->closed) ? 3 : 2;
    if (pair && def->point_count != 2) {
        return REFUSE(world, "point_count", "it has %u points; give its 2 ends", (unsigned)def->point_count);
    }
    if (def->point_count < least || def->point_count > MAX_POINTS) {
        return REFUSE(world, "point_count", "it has %u points; give from %u to %d",
                      (unsigned)def->point_count, (unsigned)least, MAX_POINTS);
    }
    if (!def->points) {
        return REFUSE(world, "points", "points is NULL; point it at point_count points");
    }
    for (uint32_t i = 0; i < def->point_count; i++) {
        TRY(check_vec("points", def->points[i], &world->error));
    }
    return CAROM_OK;
}

static ring_list rings_of(const carom_shape_def *def, const vec *corners) {
    return (ring_list){corners, def->point_count, def->hole_starts, def->hole_count};
}

static carom_status check_holes(carom_world *world, const carom_shape_def *def) {
    if (def->kind != CAROM_POLYGON) {
        return REFUSE(world, "hole_count", "only a polygon can have holes; remove them, or use a polygon");
    }
    if (!def->hole_starts) {
        return REFUSE(world, "hole_starts", "hole_starts is NULL; point it at hole_count indices");
    }
    ring_list rings = rings_of(def, NULL);
    for (uint32_t ring = 0; ring <= def->hole_count; ring++) {
        if (ring > def->point_count / 3 || ring_start(&rings, ring + 1) < ring_start(&rings, ring) + 3ULL) {
            return REFUSE(world, "hole_starts",
                          "the outside or a hole has too few corners; give each at least 3");
        }
    }
    return CAROM_OK;
}

static carom_status check_outline(carom_world *world, const carom_shape_def *def) {
    if (def->kind == CAROM_WALL) {
        return REFUSE(world, "kind", "only the world makes walls; set its bounds, or use a box");
    }
    if (def->kind == CAROM_CIRCLE || def->kind == CAROM_CAPSULE) {
        TRY(check_number("radius", def->radius, INPUT_LEAST, INPUT_LIMIT, &world->error));
    }
    TRY(def->hole_count > 0 ? check_holes(world, def) : CAROM_OK);
    if (!uses_extent(def->kind)) {
        return def->kind == CAROM_CIRCLE ? CAROM_OK : check_points(world, def);
    }
    double least = min_f64(def->extent.x, def->extent.y);
    if (least < INPUT_LEAST) {
        return REFUSE(world, "extent", "extent is (%s, %s); use a width and a height above 0",
                      number_text(def->extent.x).text, number_text(def->extent.y).text);
    }
    if (def->kind == CAROM_ELLIPSE && def->radius > 0) {
        return REFUSE(world, "radius",
                      "an ellipse has no radius; leave it at 0, and give a width and a height");
    }
    if (def->radius > least / 2) {
        return REFUSE(world, "radius", "radius is %s; use at most %s, half the box's shorter side",
                      number_text(def->radius).text, number_text(least / 2).text);
    }
    return CAROM_OK;
}

/* Leaves out a corner that repeats the one before. There must be room. */
static void add_piece(piece_list *pieces, pose frame, const vec *corners, uint32_t count) {
    uint32_t first = pieces->corners.count;
    for (uint32_t i = 0; i < count; i++) {
        vec corner = to_world(frame, corners[i]);
        bool repeats = i > 0 && (vec_equal(corner, pieces->corners.at[pieces->corners.count - 1]) ||
                                 vec_equal(corner, pieces->corners.at[first]));
        if (!repeats) {
            array_append(&pieces->corners, corner);
        }
    }
    array_append(&pieces->sizes, pieces->corners.count - first);
}

static void decompose_box(piece_list *pieces, pose frame, const carom_shape_def *def) {
    double x = def->extent.x / 2 - def->radius;
    double y = def->extent.y / 2 - def->radius;
    add_piece(pieces, frame, (vec[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4);
    if (def->pad_stiffness > 0) {
        add_piece(pieces, frame, (vec[]){{-def->extent.x / 2, 0}, {def->extent.x / 2, 0}}, 2);
    }
}

static carom_status decompose_line(carom_world *world, pose frame, const carom_shape_def *def) {
    uint32_t links = def->point_count - !(def->kind == CAROM_CHAIN && def->closed);
    for (uint32_t i = 0; i < links; i++) {
        vec ends[2] = {def->points[i], def->points[(i + 1) % def->point_count]};
        if (def->kind == CAROM_CAPSULE ||
            vec_distance(to_world(frame, ends[0]), to_world(frame, ends[1])) >= INPUT_LEAST) {
            add_piece(&world->pieces, frame, ends, 2);
        }
    }
    return world->pieces.sizes.count > 0
               ? CAROM_OK
               : REFUSE(world, "points", "its points are all in one place; give it some length");
}

typedef struct edge_text {
    char text[64];
} edge_text;

static edge_text describe_edge(const carom_shape_def *def, const uint32_t corners[2]) {
    ring_list rings = rings_of(def, NULL);
    uint32_t ring = 0;
    while (ring_start(&rings, ring + 1) <= corners[0]) {
        ring++;
    }
    edge_text made;
    unsigned start = ring_start(&rings, ring);
    snprintf(made.text, sizeof made.text, "from corner %u to %u%s%s", (unsigned)corners[0] - start,
             (unsigned)corners[1] - start, ring > 0 ? " of hole " : "",
             ring > 0 ? count_text(ring - 1).text : "");
    return made;
}

static carom_status refuse_crossing(carom_world *world, const carom_shape_def *def,
                                    const faulty_edges *edges) {
    if (edges->count == 2) {
        return REFUSE(world, "points",
                      "the outline crosses itself: the edge %s crosses that %s; list the corners in order "
                      "around the edge",
                      describe_edge(def, edges->corners[0]).text, describe_edge(def, edges->corners[1]).text);
    }
    return REFUSE(world, "points",
                  "the outline crosses itself%s: it is inside out or doubled at the edge %s; list the "
                  "corners in order around the edge",
                  def->hole_count > 0 ? ", or a hole is not inside it" : "",
                  describe_edge(def, edges->corners[0]).text);
}

static void place_corners(vec_array *placed, pose frame, const carom_shape_def *def) {
    placed->count = def->point_count;
    for (uint32_t i = 0; i < def->point_count; i++) {
        placed->at[i] = to_world(frame, def->points[i]);
    }
}

/* Ear clipping adds no corner and makes better pieces, so it is tried first. */
static outline_fault split_polygon(carom_world *world, pose frame, const carom_shape_def *def,
                                   faulty_edges *edges) {
    memory *heap = &world->sim.heap;
    if (!array_reserve(heap, &world->outline, def->point_count)) {
        return OUTLINE_NO_MEMORY;
    }
    place_corners(&world->outline, frame, def);
    outline_fault fault =
        def->hole_count > 0 ? OUTLINE_CROSSED : outline_split(heap, &world->outline, &world->pieces);
    if (fault != OUTLINE_CROSSED) {
        return fault;
    }
    if (def->point_count > MAX_CONCAVE_CORNERS) {
        return OUTLINE_TOO_LONG;
    }
    world->pieces.corners.count = world->pieces.sizes.count = 0;
    place_corners(&world->outline, frame, def);
    ring_list rings = rings_of(def, world->outline.at);
    return split_into_trapezoids(heap, &rings, &world->pieces, edges);
}

static carom_status decompose_polygon(carom_world *world, pose frame, const carom_shape_def *def) {
    faulty_edges edges = {0};
    switch (split_polygon(world, frame, def, &edges)) {
    case OUTLINE_OK:
        return CAROM_OK;
    case OUTLINE_FLAT:
        return REFUSE(world, "points",
                      "the polygon has no area; move a corner off the line, or use a segment");
    case OUTLINE_CROSSED:
        return refuse_crossing(world, def, &edges);
    case OUTLINE_TOO_LONG:
        return REFUSE(world, "point_count",
                      "a concave outline has at most %d corners; split it, or use a chain",
                      MAX_CONCAVE_CORNERS);
    default:
        return need_memory(world, false);
    }
}

/* A polygon, grown by the ellipse's least radius of curvature. So it has no sharp corner, and the rounder it
 * is, the more smoothly it rolls. */
static carom_status decompose_ellipse(carom_world *world, pose frame, vec extent) {
    piece_list *pieces = &world->pieces;
    memory *heap = &world->sim.heap;
    TRY(need_memory(world, array_resize(heap, &world->outline, ELLIPSE_CORNERS) &&
                               array_reserve(heap, &pieces->corners, 1) &&
                               array_reserve(heap, &pieces->sizes, 1)));
    vec half = vec_scale(extent, 0.5);
    double minor = min_f64(half.x, half.y);
    double major = max_f64(half.x, half.y);
    if (major - minor < ELLIPSE_ROUNDNESS * major) {
        pieces->radius = (minor + major) / 2;
        add_piece(pieces, frame, &ZERO_VEC, 1);
        return CAROM_OK;
    }
    pieces->radius = minor * minor / major;
    for (uint32_t i = 0; i < ELLIPSE_CORNERS; i++) {
        rot turn = rot_from_angle(2 * PI * i / ELLIPSE_CORNERS);
        vec normal = vec_unit((vec){turn.cos / half.x, turn.sin / half.y});
        vec corner = vec_mul_add((vec){half.x * turn.cos, half.y * turn.sin}, normal, -pieces->radius);
        world->outline.at[i] = to_world(frame, corner);
    }
    outline_fault fault = outline_split(heap, &world->outline, pieces);
    return fault == OUTLINE_OK || fault == OUTLINE_NO_MEMORY
               ? need_memory(world, fault == OUTLINE_OK)
               : REFUSE(world, "extent",
                        "the ellipse is lost in rounding; make it larger, or its offset smaller");
}

carom_status decompose_shape(carom_world *world, const carom_shape_def *def) {
    TRY(check_outline(world, def));
    piece_list *pieces = &world->pieces;
    pieces->corners.count = 0;
    pieces->sizes.count = 0;
    pose frame = {def->offset, rot_from_angle(def->angle)};
    pieces->radius = def->radius;
    if (def->kind == CAROM_POLYGON) {
        return decompose_polygon(world, frame, def);
    }
    if (def->kind == CAROM_ELLIPSE) {
        return decompose_ellipse(world, frame, def->extent);
    }
    TRY(need_memory(world, array_reserve(&world->sim.heap, &pieces->corners, 2 * points_used(def) + 8) &&
                               array_reserve(&world->sim.heap, &pieces->sizes, points_used(def) + 2)));
    if (def->kind == CAROM_CIRCLE) {
        add_piece(pieces, frame, &ZERO_VEC, 1);
    } else if (def->kind == CAROM_BOX) {
        decompose_box(pieces, frame, def);
    } else if (WITH_TILES && def->kind == CAROM_TILES) {
        for (int i = 0; i < FIRST_CELL_PART; i++) {
            decompose_box(pieces, (pose){ZERO_VEC, IDENTITY_ROT}, def);
        }
    } else {
        return decompose_line(world, frame, def);
    }
    return CAROM_OK;
}
