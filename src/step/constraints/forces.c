/* A second pass over the solver's bodies, in a world that has either. */
#include "step/constraints/forces.h"

#include "sim/ground_friction.h"

/* A path's friction is that of a body which meets nothing. It is taken out, and the solver finds its own. */
static bool add_sliding_body(struct sim *sim, uint32_t index, const body_controller *controller) {
    struct solver *solver = &sim->solver;
    const struct body *body = &sim->bodies.at[controller->body];
    struct trajectory unopposed = sim->paths.at[controller->body].trajectory;
    unopposed.acceleration = vec_sub(unopposed.acceleration, controller->friction_in_path.linear);
    unopposed.angular_acceleration -= controller->friction_in_path.angular;
    solver_set_body(&solver->context, index, &unopposed, body->inverse_mass, body->inverse_inertia);
    friction_limits limits = ground_friction_limits(sim, controller);
    double seconds = solver->context.seconds;
    sliding_body made = {index, limits.linear * drag_factors_for(unopposed.drag, seconds).once,
                         .max_angular =
                             limits.angular * drag_factors_for(unopposed.angular_drag, seconds).once};
    return array_push(&sim->heap, &solver->sliding, made);
}

/* A sub-step's drag takes a share of the forces' impulse, but none of the contacts'. That share is large for
 * a light raft, which would then lie too low under its load. So the impulse is made whole, and the drag
 * raised by as much, which is Euler's explicit method; but only so far as that stays stable. */
static void restore_buoyancy(struct sim *sim, uint32_t index, double drag) {
    struct solver *solver = &sim->solver;
    float seconds = solver->context.seconds;
    float gain = (float)min_f64(seconds / drag_factors_for(drag, seconds).once, MAX_BUOYANCY_GAIN);
    f32x4 *damping = &solver->damping.at[index];
    damping->x = damping->y = 1 - (1 - damping->x) * gain;
    solver->delta_velocity.at[index].x *= gain;
    solver->delta_velocity.at[index].y *= gain;
}

bool prepare_forces(struct sim *sim) {
    const struct solver *solver = &sim->solver;
    if (!sim->counters.any_ground_friction && sim->counters.zones == 0) {
        return true;
    }
    for (uint32_t index = solver->first_dynamic; index < solver->end_dynamic; index++) {
        uint32_t id = solver->body_ids.at[index];
        const body_controller *controller = controller_of(sim, id);
        if (controller && controller->ground_friction != 0) {
            if (!add_sliding_body(sim, index, controller)) {
                return false;
            }
        } else if (WITH_LIQUIDS && sim->scratch.at[id].flags & SLICE_IN_LIQUID) {
            restore_buoyancy(sim, index, sim->paths.at[id].trajectory.drag);
        }
    }
    return true;
}
