/* Sutherland-Hodgman clipping, in the frame of the shape. Its arcs become chords of the same area, and the
 * window's become tangents that are spread over the stretch near the shape, so a planet's sea is smooth. */
#include "geometry/clip.h"

#include "math/elementary.h"

enum { TANGENTS_EACH_WAY = 12 };

/* Chords span pi / 16. Their corners lie this far out, as a share of the radius, to keep the area. */
#define CHORD_TURN ((rot){.cos = 0.9807852804032304, .sin = 0.19509032201612825})
#define CHORD_RADIUS 1.0032221

/* It keeps what is no further than `offset` along `normal`. */
typedef struct half_plane {
    vec normal;
    double offset;
} half_plane;

typedef struct clipping {
    memory *heap;
    vec_array *corners, *spare;
    const hull *shape;
    pose window; /* in the shape's frame */
    uint32_t cuts;
    half_plane first; /* which is put off, since a circle has a closed form for one */
    bool empty;
} clipping;

static void add_corner(clipping *clip, vec corner) {
    (void)array_push(clip->heap, clip->corners, corner);
}

/* Of at most half a turn. */
static void add_arc(clipping *clip, vec center, vec from, vec to) {
    double radius = clip->shape->radius;
    add_corner(clip, vec_mul_add(center, from, radius));
    if (radius > 0) {
        for (vec way = rotate(CHORD_TURN, from); cross(way, to) > 0.05; way = rotate(CHORD_TURN, way)) {
            add_corner(clip, vec_mul_add(center, way, radius * CHORD_RADIUS));
        }
        add_corner(clip, vec_mul_add(center, to, radius));
    }
}

static void cut_corners(clipping *clip, half_plane plane) {
    array_swap(clip->corners, clip->spare);
    clip->corners->count = 0;
    const vec *old = clip->spare->at;
    for (uint32_t i = 0, count = clip->spare->count; i < count; i++) {
        vec next = old[i + 1 < count ? i + 1 : 0];
        double height = dot(plane.normal, old[i]) - plane.offset;
        double next_height = dot(plane.normal, next) - plane.offset;
        if (height <= 0) {
            add_corner(clip, old[i]);
        }
        if ((height <= 0) != (next_height <= 0)) {
            add_corner(clip, vec_lerp(old[i], next, height / (height - next_height)));
        }
    }
}

static void make_first_cut(clipping *clip) {
    const hull *shape = clip->shape;
    clip->corners->count = 0;
    for (uint32_t i = 0; i < max_u32(shape->count, 2); i++) {
        if (hull_is_circle(shape)) {
            vec from = vec_scale(clip->first.normal, i == 0 ? 1 : -1);
            add_arc(clip, shape->points[0], from, vec_negate(from));
        } else {
            add_arc(clip, shape->points[i], shape->normals[hull_previous(shape, i)], shape->normals[i]);
        }
    }
    cut_corners(clip, clip->first);
}

/* By the line that is `radius` beyond a point, along a normal. Both are in the window's frame. */
static void cut_shape(clipping *clip, vec point, vec normal, double radius) {
    half_plane plane = {rotate(clip->window.rotation, normal), radius};
    plane.offset += dot(plane.normal, to_world(clip->window, point));
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (uint32_t i = 0; i < clip->shape->count; i++) {
        low = min_f64(low, dot(plane.normal, clip->shape->points[i]));
        high = max_f64(high, dot(plane.normal, clip->shape->points[i]));
    }
    clip->empty |= low - clip->shape->radius >= plane.offset;
    if (clip->empty || high + clip->shape->radius <= plane.offset) {
        return;
    }
    if (++clip->cuts == 1) {
        clip->first = plane;
        return;
    }
    if (clip->cuts == 2) {
        make_first_cut(clip);
    }
    cut_corners(clip, plane);
}

static void cut_by_arc(clipping *clip, const hull *window, uint32_t corner, vec inside) {
    double extent = hull_max_extent(clip->shape, inside) + clip->shape->radius;
    vec offset = vec_sub(to_local(clip->window, inside), window->points[corner]);
    double distance = vec_length(offset);
    if (distance + extent <= window->radius) {
        return;
    }
    double spread =
        distance > extent ? angle_of((vec){sqrt(squared(distance) - squared(extent)), extent}) : PI;
    double step = spread / TANGENTS_EACH_WAY;
    rot turn = rot_from_angle(step);
    vec normal = rotate(rot_from_angle(-spread), vec_unit(offset));
    for (int i = 0; i <= 2 * TANGENTS_EACH_WAY && !clip->empty; i++, normal = rotate(turn, normal)) {
        if (hull_support(window, normal, corner) == corner) {
            cut_shape(clip, window->points[corner], normal, window->radius * (1 - step * step / 24));
        }
    }
}

/* A sector, and the triangle between its centre and the chord. */
static mass_data circular_segment(vec center, double radius, half_plane plane) {
    double height = plane.offset - dot(plane.normal, center);
    double half_chord = sqrt(max_f64(squared(radius) - squared(height), 0));
    double sector = squared(radius) * angle_of((vec){-height, half_chord});
    double triangle = height * half_chord;
    double area = sector + triangle;
    if (!(area > 1e-9 * squared(radius))) {
        return (mass_data){0};
    }
    double depth = 2 * half_chord * squared(half_chord) / (3 * area);
    double second = sector * squared(radius) / 2 + triangle * (squared(height) / 2 + squared(half_chord) / 6);
    return (mass_data){area, vec_mul_add(center, plane.normal, -depth),
                       max_f64(second - area * squared(depth), 0)};
}

/* Two circles share a lens, which is a segment of each on their common chord. In the shape's frame. */
static mass_data lens(const hull *shape, vec center, double radius) {
    vec own = shape->points[0];
    double distance = vec_distance(center, own);
    if (distance <= fabs(radius - shape->radius)) {
        return hull_mass(radius < shape->radius ? &(hull){&center, &center, 1, false, radius} : shape);
    }
    vec outward = vec_scale(vec_sub(own, center), 1 / distance);
    double height = ((radius - distance) * (radius + distance) - squared(shape->radius)) / (2 * distance);
    double chord = dot(outward, own) + height;
    mass_data inner = circular_segment(own, shape->radius, (half_plane){outward, chord});
    mass_data outer = circular_segment(center, radius, (half_plane){vec_negate(outward), -chord});
    double area = inner.area + outer.area;
    if (area == 0) {
        return inner;
    }
    vec span = vec_sub(outer.centroid, inner.centroid);
    return (mass_data){area, vec_mul_add(inner.centroid, span, outer.area / area),
                       inner.inertia + outer.inertia + inner.area * outer.area / area * dot(span, span)};
}

mass_data clipped_mass(memory *heap, vec_array scratch[2], const posed_hull *shape, vec inside,
                       const posed_hull *window) {
    clipping clip = {heap, &scratch[0], &scratch[1], &shape->shape,
                     .window = pose_between(shape->frame, window->frame)};
    const hull *edge = &window->shape;
    if (hull_is_circle(clip.shape) && hull_is_circle(edge)) {
        mass_data shared = lens(clip.shape, to_world(clip.window, edge->points[0]), edge->radius);
        shared.centroid = to_world(shape->frame, shared.centroid);
        return shared;
    }
    for (uint32_t i = 0; i < edge->count && !hull_is_circle(edge) && !clip.empty; i++) {
        cut_shape(&clip, edge->points[i], edge->normals[i], edge->radius);
    }
    for (uint32_t i = 0; i < edge->count && edge->radius > 0 && !clip.empty; i++) {
        cut_by_arc(&clip, edge, i, inside);
    }
    mass_data shared = {0};
    if (clip.empty) {
        return shared;
    }
    if (clip.cuts == 0) {
        shared = hull_mass(clip.shape);
    } else if (clip.cuts == 1 && hull_is_circle(clip.shape)) {
        shared = circular_segment(clip.shape->points[0], clip.shape->radius, clip.first);
    } else {
        if (clip.cuts == 1) {
            make_first_cut(&clip);
        }
        const vec *corners = clip.corners->at;
        shared = clip.corners->count > 2 ? hull_mass(&(hull){corners, corners, clip.corners->count, false, 0})
                                         : shared;
    }
    shared.centroid = to_world(shape->frame, shared.centroid);
    return shared;
}
