#include "level/drawable.h"

#include "math/elementary.h"

/* The most that one straight piece of a rounded corner turns, in radians. */
#define ARC_STEP 0.27

enum { ELLIPSE_POINTS = 64 };

/* The corner at `at`, moved outward by `radius`: an arc where it is convex, and a mitre where it is not. */
static bool add_corner(memory *heap, drawable_list *list, vec before, vec at, vec after, double radius) {
    vec from = vec_perp(vec_unit(vec_sub(before, at)));
    vec to = vec_perp(vec_unit(vec_sub(at, after)));
    double turn = angle_of((vec){dot(from, to), cross(from, to)});
    if (radius == 0 || turn <= 0) {
        vec mitre = vec_mul_add(at, vec_add(from, to), radius / max_f64(1 + dot(from, to), 0.25));
        return array_push(heap, &list->points, mitre);
    }
    int pieces = (int)ceil(turn / ARC_STEP);
    for (int i = 0; i <= pieces; i++) {
        vec point = vec_mul_add(at, rotate(rot_from_angle(turn * i / pieces), from), radius);
        if (!array_push(heap, &list->points, point)) {
            return false;
        }
    }
    return true;
}

/* A hole goes round the other way, and so shrinks by the radius. */
static bool add_ring(memory *heap, drawable_list *list, const vec *corners, uint32_t count, double radius,
                     bool is_hole) {
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        area += cross(corners[i], corners[(i + 1) % count]);
    }
    uint32_t first = list->points.count;
    uint32_t forward = (area >= 0) != is_hole ? 1 : count - 1;
    for (uint32_t i = 0, at = 0; i < count; i++, at = (at + forward) % count) {
        vec before = corners[(at + count - forward) % count];
        if (!add_corner(heap, list, before, corners[at], corners[(at + forward) % count], radius)) {
            return false;
        }
    }
    return array_push(heap, &list->points, list->points.at[first]);
}

static bool add_box(memory *heap, drawable_list *list, vec extent, double radius) {
    /* The inner box is kept from vanishing, so that its sides still have directions. */
    radius = min_f64(radius, 0.499 * min_f64(extent.x, extent.y));
    double x = extent.x / 2 - radius;
    double y = extent.y / 2 - radius;
    return add_ring(heap, list, (const vec[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4, radius, false);
}

static bool add_ellipse(memory *heap, drawable_list *list, vec extent) {
    vec corners[ELLIPSE_POINTS];
    for (int i = 0; i < ELLIPSE_POINTS; i++) {
        rot turn = rot_from_angle(2 * PI * i / ELLIPSE_POINTS);
        corners[i] = (vec){turn.cos * extent.x / 2, turn.sin * extent.y / 2};
    }
    return add_ring(heap, list, corners, ELLIPSE_POINTS, 0, false);
}

/* One path, which goes out to each hole from its first point and back. Filled, those two ways cancel. */
static bool add_polygon(memory *heap, drawable_list *list, const carom_shape_def *outline, drawable *made) {
    for (uint32_t ring = 0, start = 0; ring <= outline->hole_count; ring++) {
        uint32_t end = ring < outline->hole_count ? outline->hole_starts[ring] : outline->point_count;
        uint32_t before = list->points.count;
        if (!add_ring(heap, list, outline->points + start, end - start, outline->radius, ring > 0) ||
            (ring > 0 && !array_push(heap, &list->points, list->points.at[made->points.first]))) {
            return false;
        }
        made->hole_points += ring > 0 ? list->points.count - before : 0;
        start = end;
    }
    return true;
}

static bool add_line(memory *heap, drawable_list *list, const carom_shape_def *outline) {
    for (uint32_t i = 0; i < outline->point_count + (outline->closed ? 1 : 0); i++) {
        if (!array_push(heap, &list->points, outline->points[i % outline->point_count])) {
            return false;
        }
    }
    return true;
}

drawable *drawable_add(memory *heap, drawable_list *list, const carom_shape_def *outline) {
    drawable made = {.at = outline->offset, .points.first = list->points.count};
    bool added = true;
    if (outline->kind == CAROM_BOX) {
        made.kind = outline->pad_stiffness > 0 ? DRAWABLE_PAD : DRAWABLE_POLYGON;
        added = add_box(heap, list, outline->extent, made.kind == DRAWABLE_PAD ? 0 : outline->radius);
    } else if (outline->kind == CAROM_TILES) {
        vec size = {outline->columns * outline->extent.x, outline->rows * outline->extent.y};
        made.kind = DRAWABLE_TILES;
        added = add_ring(heap, list, (const vec[]){ZERO_VEC, {size.x, 0}, size, {0, size.y}}, 4, 0, false);
    } else if (outline->kind == CAROM_POLYGON) {
        made.kind = DRAWABLE_POLYGON;
        added = add_polygon(heap, list, outline, &made);
    } else if (outline->kind == CAROM_ELLIPSE) {
        made.kind = DRAWABLE_POLYGON;
        added = add_ellipse(heap, list, outline->extent);
    } else {
        made.kind = outline->kind == CAROM_CIRCLE ? DRAWABLE_DISC : DRAWABLE_LINE;
        made.radius = outline->radius;
        added = made.kind == DRAWABLE_DISC || add_line(heap, list, outline);
    }
    pose frame = {outline->offset, rot_from_angle(outline->angle)};
    made.points.count = list->points.count - made.points.first;
    for (uint32_t i = made.points.first; i < list->points.count; i++) {
        list->points.at[i] = to_world(frame, list->points.at[i]);
    }
    made.sensor = (outline->sensor || outline->zone) && made.kind != DRAWABLE_PAD;
    made.liquid = outline->zone && outline->zone_density > 0 && made.kind != DRAWABLE_TILES;
    made.in_no_layer = outline->layers == 0;
    made.tile = outline->tile;
    made.wind = outline->zone ? outline->zone_acceleration : ZERO_VEC;
    return added && array_push(heap, &list->items, made) ? &list->items.at[list->items.count - 1] : NULL;
}

bool drawable_has_edge(const drawable_list *list, const drawable *item, uint32_t index) {
    const vec *points = list->points.at + item->points.first;
    return index + 1 < item->points.count - item->hole_points ||
           !(vec_equal(points[index], points[0]) || vec_equal(points[index + 1], points[0]));
}

void drawable_list_free(memory *heap, drawable_list *list) {
    array_free(heap, &list->items);
    array_free(heap, &list->points);
}

rect drawable_bounds(const drawable_list *list, const drawable *item, pose frame, rect area) {
    if (item->points.count == 0) {
        return rect_including(area, to_world(frame, item->at), item->radius);
    }
    for (uint32_t i = 0; i < item->points.count; i++) {
        area = rect_including(area, to_world(frame, list->points.at[item->points.first + i]), item->radius);
    }
    return area;
}
