/* Forces that are constant give one exact trajectory. Those that vary are taken as piecewise constant, and
 * the event loop sums them again when a piece ends. */
#include "step/forces/forces.h"

#include "sim/mass.h"
#include "step/forces/air.h"
#include "step/forces/fields.h"
#include "step/forces/liquids.h"
#include "step/forces/mover_force.h"
#include "step/forces/pads.h"
#include "step/forces/sliding.h"
#include "step/forces/thruster.h"
#include "step/forces/zones.h"

vec steady_acceleration(const struct sim *sim, uint32_t id) {
    uint32_t index = sim->bodies.at[id].controller;
    if (index == NONE) {
        return sim->settings.gravity;
    }
    return vec_mul_add(sim->controllers.at[index].acceleration, sim->settings.gravity,
                       sim->controllers.at[index].gravity_scale);
}

static void apply_controller(const struct sim *sim, uint32_t id, const body_controller *controller,
                             force_sum *sum) {
    const struct body *body = &sim->bodies.at[id];
    vec own = vec_mul_add(controller->mirrored, sim->settings.gravity, controller->gravity_scale);
    sum->acceleration = vec_add(sum->acceleration, vec_mul_add(own, controller->force, body->inverse_mass));
    sum->angular_acceleration = controller->torque * body->inverse_inertia;
}

static void limit_speed(force_sum *sum, vec velocity, double top_speed, double seconds) {
    vec reached = velocity_after(sum, velocity, seconds);
    vec excess = vec_sub(reached, vec_clamp_length(reached, top_speed));
    sum->acceleration =
        vec_mul_add(sum->acceleration, excess, -1 / drag_factors_for(sum->drag, seconds).once);
}

/* For how long the forces that change can be taken as steady, or infinity if none does. */
static double steady_for(const struct sim *sim, uint32_t id, const body_controller *controller,
                         const motion *state, const force_sum *sum, double time) {
    double seconds =
        sim->field_order.count > 0 ? fields_steady_for(sim, id, state, sum->acceleration, time) : HUGE_VAL;
    if (!controller) {
        return seconds;
    }
    bool firing = is_firing(controller, time);
    bool limited = controller->max_speed != CAROM_UNLIMITED;
    double rate = firing ? burn_rate_of(&controller->thruster) : 0;
    if ((firing && (rate > 0 || state->spin != 0 || sum->angular_acceleration != 0 || limited)) ||
        (limited && vec_length(velocity_after(sum, state->velocity, sim->slice.seconds - time)) >
                        controller->max_speed)) {
        seconds = min_f64(seconds, 1 / SUBSTEP_RATE);
    }
    if (feels_air(controller)) {
        seconds = min_f64(seconds, air_steady_for(controller, state, sum));
    }
    double fuel_lasts = rate > 0 ? controller->thruster.fuel / rate - time : HUGE_VAL;
    return fuel_lasts > 1e-9 ? min_f64(seconds, fuel_lasts) : seconds;
}

/* Notes that the forces change `seconds` after `time`, if that is within the slice. Returns for how long the
 * sum is to hold. */
static double end_interval(struct sim *sim, uint32_t id, double time, double seconds, bool whole,
                           force_sum *sum) {
    double left = sim->slice.seconds - time;
    if (seconds > left * (1 - 1e-9)) {
        return left;
    }
    sim->scratch.at[id].flags |= SLICE_VARYING_FORCE;
    sum->until = whole ? HUGE_VAL : time + seconds;
    return whole ? left : seconds;
}

/* For a body in motion `state`, whose velocity this may cut to its top speed. */
ALWAYS_INLINE force_sum sum_forces(struct sim *sim, uint32_t id, motion *state, double time, bool whole) {
    const struct body *body = &sim->bodies.at[id];
    body_controller *controller = controller_of(sim, id);
    force_sum sum = {controller ? ZERO_VEC : sim->settings.gravity, body->drag, 0, body->angular_drag,
                     HUGE_VAL};
    bool limited = controller && controller->max_speed != CAROM_UNLIMITED;
    if (controller) {
        controller->mirrored = whole ? controller->acceleration : controller->mirrored;
        state->velocity =
            limited ? vec_clamp_length(state->velocity, controller->max_speed) : state->velocity;
        apply_controller(sim, id, controller, &sum);
    }
    zone_list zones; /* clearing its keys would cost more than finding them */
    zones.count = 0;
    zones.any_liquid = false;
    if (sim->scratch.at[id].flags & SLICE_IN_ZONE) {
        find_zones(sim, id, whole, &zones);
        apply_zones(sim, id, &zones, &sum);
        zones.any_liquid = WITH_LIQUIDS && zones.any_liquid &&
                           !apply_liquid_to_sunken_ball(sim, id, &zones, state, time, &sum);
    }
    if (controller && body->flags & BODY_MOVER) {
        double traction = zones.count > 0 ? sim->paths.at[id].traction : 1;
        add_mover_force(sim, controller, state->velocity, traction, sim->slice.seconds - time, &sum);
    }

    double seconds = steady_for(sim, id, controller, state, &sum, time);
    pad_contact contacts[MAX_ZONES];
    uint32_t pads = 0;
    for (uint32_t i = 0; i < zones.count; i++) {
        if (collide_pad(sim, zones.keys[i], state, time, sum.acceleration, &contacts[pads])) {
            seconds = min_f64(seconds, contacts[pads].steady_for);
            sim->scratch.at[id].flags |= contacts[pads++].bouncing ? SLICE_STIFF_FORCE : 0;
        }
    }
    floating_body afloat = {.steady_for = HUGE_VAL};
    if (WITH_LIQUIDS && zones.any_liquid) {
        afloat = measure_floating_body(sim, id, &zones, state, time);
    }
    seconds = end_interval(sim, id, time, min_f64(seconds, afloat.steady_for), whole, &sum);
    if (!(seconds > 0)) {
        return sum;
    }

    if (controller && is_firing(controller, time)) {
        sum.acceleration =
            vec_add(sum.acceleration, thrust_acceleration(body, &controller->thruster, state, time, seconds));
    }
    if (WITH_LIQUIDS && zones.any_liquid) {
        apply_liquids(sim, &afloat, &zones, state, time, seconds, &sum);
    }
    if (sim->field_order.count > 0) {
        sum.acceleration = vec_add(sum.acceleration, field_acceleration(sim, id, state, &sum, time, seconds));
    }
    if (controller && feels_air(controller)) {
        apply_air(controller, state, seconds, &sum);
    }
    if (pads > 0) {
        apply_pads(body, contacts, pads, state, seconds, &sum);
    }
    if (controller && controller->ground_friction != 0) {
        double steady = apply_ground_friction(sim, controller, state, seconds, whole, &sum);
        seconds = steady < seconds ? end_interval(sim, id, time, steady, whole, &sum) : seconds;
    }
    if (limited) {
        limit_speed(&sum, state->velocity, controller->max_speed, seconds);
    }
    return sum;
}

void mirror_acceleration(struct sim *sim, uint32_t id, vec away) {
    uint32_t index = sim->bodies.at[id].controller;
    if (index != NONE && sim->controllers.at[index].mirrors) {
        vec *own = &sim->controllers.at[index].mirrored;
        *own = vec_mul_add(*own, away, -2 * min_f64(dot(*own, away), 0));
    }
}

void finish_controller(struct sim *sim, uint32_t id, motion *end) {
    struct body *body = &sim->bodies.at[id];
    body_controller *controller = &sim->controllers.at[body->controller];
    controller->acceleration = controller->mirrored;
    /* A body that is pushed stays awake to the end of the step, where its force is cleared. */
    bool pushed = !vec_is_zero(controller->force) || controller->torque != 0;
    if (pushed || is_firing(controller, 0) ||
        (body->flags & BODY_MOVER && !vec_is_zero(controller->mover.move))) {
        body->rest_time = 0;
    }
    if (controller->has_thruster && burn_rate_of(&controller->thruster) > 0) {
        controller->thruster.fuel =
            max_f64(controller->thruster.fuel - burn_rate_of(&controller->thruster) * sim->slice.seconds, 0);
        update_inverse_mass(sim, id);
    }
    if (controller->max_speed != CAROM_UNLIMITED) {
        end->velocity = vec_clamp_length(end->velocity, controller->max_speed);
    }
    /* The top of a throw is slow too, so only a body that is coasting or lying on something stops. */
    bool free_velocity = body->flags & BODY_RESTING || vec_is_zero(sim->paths.at[id].trajectory.acceleration);
    double speed = vec_length(end->velocity);
    if (free_velocity && speed < controller->stop_speed && speed <= vec_length(body->motion.velocity)) {
        end->velocity = ZERO_VEC;
        end->spin = 0;
    }
}

double set_forced_path(struct sim *sim, uint32_t id, const motion *from, double time, bool whole) {
    motion state = *from;
    force_sum forces = sum_forces(sim, id, &state, time, whole);
    set_path(sim, id, &state, time, &forces);
    return forces.until;
}
