/* Coulomb's law. Along a straight line it is a constant acceleration until the body stops, so the path is
 * exact. Where another force bends the path, it is taken against each interval's mean velocity. */
#include "step/forces/sliding.h"

#include "sim/ground_friction.h"

/* A velocity, or a spin as its x, with all else that acts on it. */
typedef struct slide {
    vec velocity, acceleration;
    double drag, friction;
} slide;

static slide begin_slide(vec velocity, vec acceleration, double drag, double friction) {
    bool stopped = vec_norm1(velocity) <= friction * STOPPING_TIME;
    return (slide){stopped ? ZERO_VEC : velocity, acceleration, drag, friction};
}

/* Until it stops, or has turned too far. */
static double slide_steady_for(const slide *moving) {
    if (vec_is_zero(moving->velocity) || moving->friction == 0) {
        return HUGE_VAL;
    }
    double speed = vec_length(moving->velocity);
    double slowing = moving->friction - dot(moving->velocity, moving->acceleration) / speed;
    double across = fabs(cross(moving->velocity, moving->acceleration)) / speed;
    double stop = HUGE_VAL;
    if (slowing > 1e-12 * moving->friction) {
        double dragged = moving->drag * speed / slowing;
        stop = speed / slowing * (dragged < 1e-6 ? 1 - dragged / 2 : natural_log(1 + dragged) / dragged);
    }
    bool straight = across <= 1e-9 * moving->friction;
    return straight ? stop : max_f64(min_f64(stop, FORCE_PHASE * speed / across), 1 / SUBSTEP_RATE);
}

static vec mean_friction(const slide *moving, double seconds) {
    if (vec_is_zero(moving->velocity) || moving->friction == 0) {
        return vec_negate(vec_clamp_length(moving->acceleration, moving->friction));
    }
    drag_factors factors = drag_factors_for(moving->drag, seconds);
    vec unopposed =
        vec_mul_add(vec_scale(moving->velocity, factors.decay), moving->acceleration, factors.once);
    double most = moving->friction * factors.once;
    double speed = vec_length(unopposed);
    if (speed <= most) {
        return vec_scale(unopposed, -1 / factors.once);
    }
    return vec_scale(vec_unit(vec_mul_add(moving->velocity, unopposed, 1 - most / speed)), -moving->friction);
}

double apply_ground_friction(const struct sim *sim, body_controller *controller, motion *state,
                             double seconds, bool whole, force_sum *sum) {
    friction_limits limits = ground_friction_limits(sim, controller);
    slide linear = begin_slide(state->velocity, sum->acceleration, sum->drag, limits.linear);
    slide angular = begin_slide((vec){state->spin, 0}, (vec){sum->angular_acceleration, 0}, sum->angular_drag,
                                limits.angular);
    state->velocity = linear.velocity;
    state->spin = angular.velocity.x;
    double steady = min_f64(slide_steady_for(&linear), slide_steady_for(&angular));
    seconds = whole ? seconds : min_f64(seconds, steady);
    spatial_vec friction = {mean_friction(&linear, seconds), mean_friction(&angular, seconds).x};
    sum->acceleration = vec_add(sum->acceleration, friction.linear);
    sum->angular_acceleration += friction.angular;
    controller->friction_in_path = friction;
    return steady;
}
