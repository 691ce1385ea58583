/* Algebra on WIDTH64 doubles at a time. */
#ifndef CAROM_KERNELS_LANES64_H
#define CAROM_KERNELS_LANES64_H

#include "kernels/kernels.h"

/* A vector, or a rotation as its cosine and sine. */
typedef struct vec64 {
    wide64 x, y;
} vec64;

typedef struct spatial64 {
    vec64 linear;
    wide64 angular;
} spatial64;

ALWAYS_INLINE wide64 zero64(void) {
    return splat64(0.0);
}

ALWAYS_INLINE mask64 lanes_if(bool all) {
    return less64(zero64(), splat64(all ? 1.0 : 0.0));
}

ALWAYS_INLINE wide64 negate64(wide64 value) {
    return sub64(zero64(), value);
}

ALWAYS_INLINE wide64 abs64(wide64 value) {
    return max64(value, negate64(value));
}

/* a + b * c and a - b * c, rounded twice as on every other processor. */
ALWAYS_INLINE wide64 add_product64(wide64 a, wide64 b, wide64 c) {
    return add64(a, mul64(b, c));
}

ALWAYS_INLINE wide64 sub_product64(wide64 a, wide64 b, wide64 c) {
    return sub64(a, mul64(b, c));
}

ALWAYS_INLINE wide64 clamp64(wide64 value, wide64 low, wide64 high) {
    return min64(max64(value, low), high);
}

ALWAYS_INLINE wide64 within64(wide64 value, wide64 limit) {
    return clamp64(value, negate64(limit), limit);
}

/* Assigns in some lanes alone. */
ALWAYS_INLINE void set64(mask64 lanes, wide64 *to, wide64 value) {
    *to = select64(lanes, value, *to);
}

ALWAYS_INLINE vec64 vec64_add(vec64 a, vec64 b) {
    return (vec64){add64(a.x, b.x), add64(a.y, b.y)};
}

ALWAYS_INLINE vec64 vec64_sub(vec64 a, vec64 b) {
    return (vec64){sub64(a.x, b.x), sub64(a.y, b.y)};
}

ALWAYS_INLINE vec64 vec64_scale(vec64 a, wide64 scale) {
    return (vec64){mul64(a.x, scale), mul64(a.y, scale)};
}

ALWAYS_INLINE vec64 vec64_select(mask64 lanes, vec64 yes, vec64 no) {
    return (vec64){select64(lanes, yes.x, no.x), select64(lanes, yes.y, no.y)};
}

ALWAYS_INLINE wide64 dot64(vec64 a, vec64 b) {
    return add_product64(mul64(a.x, b.x), a.y, b.y);
}

ALWAYS_INLINE vec64 rotate64(vec64 rotation, vec64 a) {
    return (vec64){sub_product64(mul64(rotation.x, a.x), rotation.y, a.y),
                   add_product64(mul64(rotation.y, a.x), rotation.x, a.y)};
}

ALWAYS_INLINE spatial64 spatial64_zero(void) {
    return (spatial64){{zero64(), zero64()}, zero64()};
}

ALWAYS_INLINE spatial64 spatial64_add(spatial64 a, spatial64 b) {
    return (spatial64){vec64_add(a.linear, b.linear), add64(a.angular, b.angular)};
}

ALWAYS_INLINE spatial64 spatial64_sub(spatial64 a, spatial64 b) {
    return (spatial64){vec64_sub(a.linear, b.linear), sub64(a.angular, b.angular)};
}

ALWAYS_INLINE spatial64 spatial64_scale(spatial64 a, wide64 scale) {
    return (spatial64){vec64_scale(a.linear, scale), mul64(a.angular, scale)};
}

ALWAYS_INLINE spatial64 spatial64_select(mask64 lanes, spatial64 yes, spatial64 no) {
    return (spatial64){vec64_select(lanes, yes.linear, no.linear), select64(lanes, yes.angular, no.angular)};
}

ALWAYS_INLINE wide64 spatial64_dot(spatial64 a, spatial64 b) {
    return add_product64(dot64(a.linear, b.linear), a.angular, b.angular);
}

/* Of the point at the end of a lever. */
ALWAYS_INLINE vec64 point_velocity64(spatial64 velocity, vec64 lever) {
    return (vec64){sub_product64(velocity.linear.x, velocity.angular, lever.y),
                   add_product64(velocity.linear.y, velocity.angular, lever.x)};
}

/* cos(angle) - 1 and sin(angle) - angle, by their series, for an angle under 1. */
ALWAYS_INLINE vec64 beyond_first_order(wide64 angle) {
    wide64 x = mul64(angle, angle);
    wide64 even = add_product64(splat64(-1.0 / 720), x, splat64(1.0 / 40320));
    even = add_product64(splat64(-1.0 / 2), x, add_product64(splat64(1.0 / 24), x, even));
    wide64 odd = add_product64(splat64(1.0 / 120), x, splat64(-1.0 / 5040));
    return (vec64){mul64(x, even), mul64(mul64(angle, x), add_product64(splat64(-1.0 / 6), x, odd))};
}

/* Takes out whole turns, and doubles a quarter of the rest twice. The error is a millionth at most. */
ALWAYS_INLINE vec64 rotation64(wide64 angle) {
    const wide64 rounder = splat64(0x1.8p52); /* a sum with this has no bits for a fraction */
    wide64 turns = sub64(add_product64(rounder, angle, splat64(0.5 / PI)), rounder);
    wide64 quarter = mul64(sub_product64(angle, turns, splat64(2 * PI)), splat64(0.25));
    vec64 rotation = vec64_add(beyond_first_order(quarter), (vec64){splat64(1.0), quarter});
    rotation = rotate64(rotation, rotation);
    return rotate64(rotation, rotation);
}

#endif
