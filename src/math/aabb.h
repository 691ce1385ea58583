/* Axis-aligned boxes, in floats that are rounded outward. */
#ifndef CAROM_MATH_AABB_H
#define CAROM_MATH_AABB_H

#include "math/vec.h"

/* Beyond every body, and still small enough to subtract and add. */
#define FAR_AWAY 1e30F

typedef struct aabb {
    float min_x, min_y, max_x, max_y;
} aabb;

/* Overlaps nothing, and vanishes in a union. */
#define EMPTY_AABB ((aabb){4 * FAR_AWAY, 4 * FAR_AWAY, -4 * FAR_AWAY, -4 * FAR_AWAY})

static inline float lesser_float(float a, float b) {
    return a < b ? a : b;
}

static inline float greater_float(float a, float b) {
    return a > b ? a : b;
}

static inline aabb aabb_around(vec min, vec max, double margin) {
    /* Rounding to a float moves a number by less than 2^-24 of itself. */
    vec pad = {margin + 0x1p-23 * (fabs(min.x) + fabs(max.x)),
               margin + 0x1p-23 * (fabs(min.y) + fabs(max.y))};
    return (aabb){(float)(min.x - pad.x), (float)(min.y - pad.y), (float)(max.x + pad.x),
                  (float)(max.y + pad.y)};
}

static inline aabb aabb_union(aabb a, aabb b) {
    return (aabb){lesser_float(a.min_x, b.min_x), lesser_float(a.min_y, b.min_y),
                  greater_float(a.max_x, b.max_x), greater_float(a.max_y, b.max_y)};
}

/* These two use & so as not to branch four times on what is hard to foresee. */
static inline bool aabb_overlap(aabb a, aabb b) {
    return (a.min_x <= b.max_x) & (b.min_x <= a.max_x) & (a.min_y <= b.max_y) & (b.min_y <= a.max_y);
}

static inline bool aabb_contains(aabb outer, aabb inner) {
    return (outer.min_x <= inner.min_x) & (outer.min_y <= inner.min_y) & (inner.max_x <= outer.max_x) &
           (inner.max_y <= outer.max_y);
}

/* Width plus height. */
static inline float aabb_girth(aabb a) {
    return (a.max_x - a.min_x) + (a.max_y - a.min_y);
}

#endif
