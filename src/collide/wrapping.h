/* Bounds that wrap: along an axis, places that are a whole number of periods apart are the same place. */
#ifndef CAROM_COLLIDE_WRAPPING_H
#define CAROM_COLLIDE_WRAPPING_H

#include "base/tuning.h"
#include "math/aabb.h"

typedef struct wrapping {
    vec min, max;
    vec period; /* 0 along an axis that does not wrap */
    bool on;
} wrapping;

static inline bool wraps(const wrapping *wrap) {
    return WITH_WRAPPING && wrap->on;
}

static inline double shortest_period(const wrapping *wrap) {
    return min_f64(wrap->period.x > 0 ? wrap->period.x : HUGE_VAL,
                   wrap->period.y > 0 ? wrap->period.y : HUGE_VAL);
}

static inline double periods_to_cancel(double offset, double period) {
    return period > 0 ? -period * floor(offset / period + 0.5) : 0;
}

/* The whole periods that make an offset as short as it can be. */
static inline vec wrap_shift(const wrapping *wrap, vec offset) {
    return wraps(wrap) ? (vec){periods_to_cancel(offset.x, wrap->period.x),
                               periods_to_cancel(offset.y, wrap->period.y)}
                       : ZERO_VEC;
}

/* The image of a point that is nearest to another. */
static inline vec point_near(const wrapping *wrap, vec point, vec other) {
    return wraps(wrap) ? vec_add(point, wrap_shift(wrap, vec_sub(point, other))) : point;
}

static inline double wrapped_coordinate(double at, double min, double max, double period) {
    bool inside = period == 0 || (at >= min && at <= max);
    return inside ? at : clamp_f64(at - period * floor((at - min) / period), min, max);
}

/* The image that is within the bounds. A point that is there already keeps its bits. */
static inline vec wrapped_point(const wrapping *wrap, vec point) {
    if (!wraps(wrap)) {
        return point;
    }
    return (vec){wrapped_coordinate(point.x, wrap->min.x, wrap->max.x, wrap->period.x),
                 wrapped_coordinate(point.y, wrap->min.y, wrap->max.y, wrap->period.y)};
}

/* A box that crosses an edge is stretched over the whole period. Then two boxes overlap if any of their
 * images do, and the trees need know nothing of wrapping. The few long boxes give a few false pairs for each
 * true one, at any size of world. */
static inline aabb wrapped_aabb(const wrapping *wrap, aabb box) {
    aabb all = aabb_union(box, aabb_around(wrap->min, wrap->max, 0));
    bool x = wrap->period.x > 0 && (box.min_x <= wrap->min.x || box.max_x >= wrap->max.x);
    bool y = wrap->period.y > 0 && (box.min_y <= wrap->min.y || box.max_y >= wrap->max.y);
    return aabb_of(x ? all.min_x : box.min_x, y ? all.min_y : box.min_y, x ? all.max_x : box.max_x,
                   y ? all.max_y : box.max_y);
}

#endif
