/* A joint that is far out, as one that drags a body into a wall is, would fling its bodies about. So its
 * spring is damped the more, until it closes no faster than contacts part, plus a share of its bodies' own
 * speed. Past a least easing it weakens instead, at some thousands of times its bodies' weight. */
#include "kernels/kernels.h"

#define JOINT_SPEED_SHARE 0.25F
#define LEAST_JOINT_EASE 0.25F

typedef struct wide_softness {
    wide push_rate, share;
} wide_softness;

ALWAYS_INLINE wide wide_taxicab(wide x, wide y) {
    wide zero = wide_splat(0.0F);
    return wide_add(wide_max(x, wide_sub(zero, x)), wide_max(y, wide_sub(zero, y)));
}

/* For bodies with this velocity between them. */
ALWAYS_INLINE wide most_mending_speed(const solver_context *context, wide x, wide y) {
    return wide_add(wide_splat(context->max_push_speed),
                    wide_mul(wide_splat(JOINT_SPEED_SHARE), wide_taxicab(x, y)));
}

ALWAYS_INLINE wide_softness ease_joint(const solver_context *context, wide error, wide most_speed) {
    wide one = wide_splat(1.0F);
    wide rate = wide_splat(context->joint.push_rate);
    wide ease = wide_div(most_speed, wide_max(most_speed, wide_mul(error, rate)));
    wide give =
        wide_mul(wide_splat(1 / context->joint.share - 1), wide_max(ease, wide_splat(LEAST_JOINT_EASE)));
    return (wide_softness){wide_mul(rate, ease), wide_div(one, wide_add(one, give))};
}
