/* The one primitive that everything collides as: a convex hull of points, grown by a radius. One point
 * is a circle, two a capsule or segment, more a polygon. */
#ifndef CAROM_GEOMETRY_HULL_H
#define CAROM_GEOMETRY_HULL_H

#include "math/f64x2.h"

typedef struct hull {
    const vec *points;  /* in the order of a positive turn */
    const vec *normals; /* outward, of the face from each point to the next; a circle has none */
    uint32_t count;
    bool endless; /* a wall: all that lies behind one point and its normal */
    double radius;
} hull;

static inline uint32_t hull_next(const hull *shape, uint32_t index) {
    return index + 1 < shape->count ? index + 1 : 0;
}

static inline uint32_t hull_previous(const hull *shape, uint32_t index) {
    return (index > 0 ? index : shape->count) - 1;
}

static inline bool hull_is_circle(const hull *shape) {
    return shape->count == 1 && !shape->endless;
}

enum { FEW_POINTS = 8 };

/* The first of a few values that is at least `sought`, or else the last. Tracking the index while the
 * maximum is looked for would take branches that are hard to predict. */
ALWAYS_INLINE uint32_t first_at_least(const double *values, uint32_t count, double sought) {
    uint32_t found = 1;
    for (uint32_t i = count - 1; i-- > 0;) {
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): `count` is never 0 */
        found = 2 * found + (values[i] >= sought);
    }
    return lowest_bit(found);
}

/* The point furthest along `direction`. Large hulls climb to it from `start`. */
static inline uint32_t hull_support(const hull *shape, vec direction, uint32_t start) {
    if (shape->count <= FEW_POINTS) {
        double along[FEW_POINTS];
        double furthest = -HUGE_VAL;
        for (uint32_t i = 0; i < shape->count; i++) {
            along[i] = dot(shape->points[i], direction);
            furthest = max_f64(along[i], furthest);
        }
        return first_at_least(along, shape->count, furthest);
    }
    uint32_t best = start;
    double furthest = dot(shape->points[best], direction);
    bool forward = dot(shape->points[hull_next(shape, best)], direction) >
                   dot(shape->points[hull_previous(shape, best)], direction);
    for (uint32_t left = shape->count; left > 0; left--) {
        uint32_t next = forward ? hull_next(shape, best) : hull_previous(shape, best);
        double along = dot(shape->points[next], direction);
        if (along < furthest) {
            break;
        }
        best = next;
        furthest = along;
    }
    return best;
}

/* How far a point in the hull's frame is in front of a face. */
ALWAYS_INLINE double height_over(const hull *shape, uint32_t face, vec point) {
    return f64x2_dot(f64x2_load(&shape->normals[face]),
                     f64x2_sub(f64x2_of(point), f64x2_load(&shape->points[face])));
}

typedef struct face_height {
    uint32_t face;
    double height;
} face_height;

/* The first of the faces that the point is furthest in front of. */
ALWAYS_INLINE face_height highest_face(const hull *shape, vec point) {
    face_height best = {0, height_over(shape, 0, point)};
    for (uint32_t face = 1; face < shape->count; face++) {
        double height = height_over(shape, face, point);
        best.face = max_u32(best.face, face * (height > best.height)); /* with no branch to mispredict */
        best.height = max_f64(height, best.height);
    }
    return best;
}

INTERNAL void hull_find_normals(const vec *points, uint32_t count, vec *normals);

/* The box around a hull's points, without its radius. */
ALWAYS_INLINE void hull_span_f64x2(const hull *shape, pose frame, f64x2 *min, f64x2 *max) {
    f64x2 x_axis = f64x2_of((vec){frame.rotation.cos, frame.rotation.sin});
    f64x2 y_axis = f64x2_of((vec){-frame.rotation.sin, frame.rotation.cos});
    f64x2 low = f64x2_splat(HUGE_VAL);
    f64x2 high = f64x2_splat(-HUGE_VAL);
    for (uint32_t i = 0; i < shape->count; i++) {
        f64x2 point = f64x2_mul_add(f64x2_scale(x_axis, shape->points[i].x), y_axis, shape->points[i].y);
        low = f64x2_min(low, point);
        high = f64x2_max(high, point);
    }
    *min = f64x2_add(f64x2_of(frame.position), low);
    *max = f64x2_add(f64x2_of(frame.position), high);
}

static inline void hull_span(const hull *shape, pose frame, vec *min, vec *max) {
    f64x2 low;
    f64x2 high;
    hull_span_f64x2(shape, frame, &low, &high);
    *min = vec_of(low);
    *max = vec_of(high);
}

/* The mass properties of a hull of density 1. */
typedef struct mass_data {
    double area;
    vec centroid;
    double inertia; /* about the centroid */
} mass_data;

/* All zero, but for the centroid, where the hull has no area. */
INTERNAL mass_data hull_mass(const hull *shape);
/* The distance from a point inside to the nearest edge. */
INTERNAL double hull_inscribed_radius(const hull *shape, vec from);
/* The distance to the furthest of the hull's points, without its radius. */
INTERNAL double hull_max_extent(const hull *shape, vec from);

#endif
