/* Each step covers an equal share of what is left, and the last ends on the target to the bit. */
#include "step/targets.h"

#include "sim/path.h"

/* NULL unless the body has a target. */
static body_controller *target_of_body(const struct sim *sim, uint32_t id) {
    body_controller *controller = controller_of(sim, id);
    return controller && controller->target_steps > 0 ? controller : NULL;
}

void spread_moves(struct sim *sim, uint32_t steps) {
    EACH (uint32_t, id, sim->awake) {
        body_controller *controller = target_of_body(sim, *id);
        if (controller) {
            controller->target_steps = steps;
        }
    }
}

void aim_at_targets(struct sim *sim) {
    EACH (uint32_t, id, sim->awake) {
        body_controller *controller = target_of_body(sim, *id);
        motion *state = &sim->bodies.at[*id].motion;
        if (!controller) {
            continue;
        }
        controller->target = point_near(&sim->broad.wrap, controller->target, state->center);
        *state = motion_toward(state, controller->target, controller->target_angle,
                               sim->settings.rate / controller->target_steps);
        /* One that stands still is about to leave the awake list. */
        if ((vec_is_zero(state->velocity) && state->spin == 0) || !is_in_range(state)) {
            drop_target(sim, *id);
        }
    }
}

void arrive_at_targets(struct sim *sim) {
    sim->counters.any_target = false;
    EACH (uint32_t, id, sim->awake) {
        body_controller *controller = target_of_body(sim, *id);
        if (!controller) {
            continue;
        }
        motion arrived = {
            .center = point_near(&sim->broad.wrap, controller->target, sim->bodies.at[*id].motion.center),
            .angle = controller->target_angle};
        if (--controller->target_steps > 0) {
            sim->counters.any_target = true;
        } else if (is_in_range(&arrived)) {
            sim->bodies.at[*id].motion = arrived;
            refresh_rotation(&sim->bodies.at[*id]);
            set_static_path(sim, *id);
        }
    }
}
