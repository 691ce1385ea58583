/* The implicit midpoint rule: each force is that of the interval's mean velocity, which is solved for. So
 * drag is stable however strong, and the Magnus force does no work. */
#include "step/forces/air.h"

double air_steady_for(const body_controller *controller, const motion *state, const force_sum *others) {
    double drag = controller->quadratic_drag;
    return steady_interval(drag * vec_length(state->velocity) +
                               sqrt(drag * vec_length(others->acceleration)) +
                               fabs(controller->magnus * state->spin),
                           MAX_FORCE_RATE);
}

/* As the linear drag of the mean speed s, where s (1 + (drag + quadratic_drag s) t / 2) = |v + a t / 2|. */
static void apply_quadratic_drag(double quadratic_drag, vec velocity, double seconds, force_sum *sum) {
    double undragged = vec_length(vec_mul_add(velocity, sum->acceleration, seconds / 2));
    double linear = 1 + sum->drag * seconds / 2;
    sum->drag += quadratic_drag * 2 * undragged /
                 (linear + sqrt(squared(linear) + 2 * quadratic_drag * seconds * undragged));
}

/* a = turning * perp(mean + a * yield), where `mean` is the mean velocity without it. */
static void apply_magnus(double magnus, const motion *state, double seconds, force_sum *sum) {
    drag_factors linear = drag_factors_for(sum->drag, seconds);
    drag_factors angular = drag_factors_for(sum->angular_drag, seconds);
    double turning =
        magnus * (state->spin * angular.once + sum->angular_acceleration * angular.twice) / seconds;
    double yield = linear.twice / seconds;
    vec mean = vec_mul_add(vec_scale(state->velocity, linear.once / seconds), sum->acceleration, yield);
    sum->acceleration = vec_mul_add(sum->acceleration, vec_mul_add(vec_perp(mean), mean, -turning * yield),
                                    turning / (1 + squared(turning * yield)));
}

void apply_air(const body_controller *controller, const motion *state, double seconds, force_sum *sum) {
    if (controller->quadratic_drag != 0) {
        apply_quadratic_drag(controller->quadratic_drag, state->velocity, seconds, sum);
    }
    if (controller->magnus != 0) {
        apply_magnus(controller->magnus, state, seconds, sum);
    }
}
