/* The stick, the drag and the limits on falling, as one acceleration for the rest of the slice. */
#include "step/forces/mover_force.h"

#include "sim/mover_rules.h"
#include "step/forces/forces.h"

static void add_walking_force(const struct sim *sim, const body_controller *controller, vec gravity,
                              vec velocity, double traction, double control, double seconds, force_sum *sum) {
    const mover_state *state = &controller->mover_state;
    bool grounded = !vec_is_zero(state->ground_normal);
    vec along = vec_perp(grounded ? state->ground_normal : state->up);
    double grip = traction * control * (grounded ? 1 : controller->mover.air_control);
    double speed = dot(along, vec_sub(velocity, state->ground_velocity));
    double pull = walking_acceleration(sim, controller, along, speed, grip, seconds);
    if (grounded) { /* it stands on a slope without sliding, as far as it has grip */
        pull -= dot(gravity, along) * min_f64(traction, 1);
    }
    sum->acceleration = vec_mul_add(sum->acceleration, along, pull);
    if (state->stepping == STEPPING_UP) {
        sum->acceleration = vec_mul_add(sum->acceleration, state->up, -dot(gravity, state->up));
    }
}

static void limit_fall(const struct sim *sim, const body_controller *controller, vec velocity, double limit,
                       double seconds, force_sum *sum) {
    const mover_state *state = &controller->mover_state;
    if (limit == CAROM_UNLIMITED) {
        return;
    }
    vec reached = velocity_after(sum, velocity, seconds);
    if (!vec_is_zero(controller->mover.up)) { /* fields have yet to join the sum */
        reached = vec_mul_add(reached, vec_sub(state->gravity, steady_acceleration(sim, controller->body)),
                              seconds);
    }
    double excess = -dot(state->up, reached) - limit;
    sum->acceleration = vec_mul_add(sum->acceleration, state->up, max_f64(excess, 0) / seconds);
}

/* Ends the slice no faster than its own acceleration could stop it in the distance then left. */
static void brake_for_wall(const struct sim *sim, const body_controller *controller, vec velocity,
                           double seconds, force_sum *sum) {
    vec normal = controller->mover_state.wall_ahead;
    double rate = controller->mover.acceleration;
    double speed = -dot(normal, velocity);
    double room = max_f64(controller->mover_state.wall_distance - speed * seconds / 2, 0);
    double allowed = sqrt(squared(rate * seconds / 2) + 2 * rate * room) - rate * seconds / 2;
    allowed = max_f64(max_f64(allowed, sim->tolerance.lasting_speed), speed - 2 * rate * seconds);
    double excess = -dot(normal, velocity_after(sum, velocity, seconds)) - allowed;
    sum->acceleration = vec_mul_add(sum->acceleration, normal,
                                    max_f64(excess, 0) / drag_factors_for(sum->drag, seconds).once);
}

void add_mover_force(const struct sim *sim, const body_controller *controller, vec velocity, double traction,
                     double seconds, force_sum *sum) {
    if (!(seconds > 1e-12)) {
        return;
    }
    const carom_mover_def *rules = &controller->mover;
    const mover_state *state = &controller->mover_state;
    double launched = launched_share(state, sim->slice.seconds);
    vec lift = vec_scale(state->gravity, (state->launch_gravity_scale - 1) * launched);
    sum->acceleration = vec_add(sum->acceleration, lift);
    sum->drag -= sim->bodies.at[controller->body].drag;
    if (vec_is_zero(state->up)) {
        double grip = traction * (1 - launched);
        sum->drag +=
            mover_drag(sim, controller, !vec_is_zero(rules->move), dot(rules->move, velocity)) * grip;
        sum->acceleration = vec_mul_add(sum->acceleration, rules->move, rules->acceleration * grip);
    } else if (!state->grips) {
        add_walking_force(sim, controller, vec_add(state->gravity, lift), velocity, traction, 1 - launched,
                          seconds, sum);
    }
    if (launched > 0) {
        return;
    }
    if (vec_is_zero(state->ground_normal)) {
        limit_fall(sim, controller, velocity, rules->max_fall_speed, seconds, sum);
    }
    if (state->sliding) {
        limit_fall(sim, controller, velocity, rules->wall_slide_speed, seconds, sum);
    }
    if (!vec_is_zero(state->wall_ahead)) {
        brake_for_wall(sim, controller, velocity, seconds, sum);
    }
}
