/* A new trajectory from the current time, and a new version that voids the body's queued events. */
#include "step/toi/redirect.h"

#include "sim/path.h"
#include "sim/sleep.h"
#include "step/forces/forces.h"
#include "step/toi/event_queue.h"
#include "step/toi/pendulum.h"

void set_velocity_offset(struct path *path, const motion *truth, double time) {
    motion on_path = trajectory_at(&path->trajectory, time);
    path->velocity_offset = vec_sub(truth->velocity, on_path.velocity);
    path->spin_offset = truth->spin - on_path.spin;
}

void set_motion_at(struct sim *sim, uint32_t id, motion state, double time) {
    ASSERT(is_dynamic(sim, id));
    wake_in_slice(sim, id);
    body_scratch *scratch = &sim->scratch.at[id];
    struct path *path = &sim->paths.at[id];
    if (scratch->flags & SLICE_ASLEEP) { /* out of memory */
        return;
    }
    if (!(vec_norm1(state.velocity) + fabs(state.spin) < 4 * INPUT_LIMIT)) {
        scratch->flags |= SLICE_OVERFLOWED;
        state.velocity = ZERO_VEC;
        state.spin = 0;
    }
    if (scratch->mode == MODE_PILE) {
        set_velocity_offset(path, &state, time);
        return;
    }
    scratch->mode = MODE_BALLISTIC;
    invalidate_events(sim, id);
    if (sim->bodies.at[id].flags & BODY_JOINTED) { /* it keeps the forces that the solver found */
        motion was = true_motion(path, time);
        path->trajectory.initial = state;
        path->trajectory.start = time;
        path->velocity_offset = ZERO_VEC;
        path->spin_offset = 0;
        aim_for_arc(sim, id, &was, &state, time);
        return;
    }
    double until = set_ballistic_path(sim, id, &state, time, false);
    if (until < HUGE_VAL) {
        push_force_update(sim, id, until);
    }
}

void apply_remaining_acceleration(struct sim *sim, uint32_t id, double time) {
    struct path *path = &sim->paths.at[id];
    motion end = true_motion(path, sim->slice.seconds);
    path->trajectory = (struct trajectory){.initial = trajectory_at(&path->trajectory, time), .start = time};
    set_velocity_offset(path, &end, time);
}

void invalidate_events(struct sim *sim, uint32_t id) {
    uint32_t version = ++sim->slice.version;
    sim->paths.at[id].version = max_u32(sim->paths.at[id].version, version); /* a stopped body stays so */
    if (!(sim->scratch.at[id].flags & SLICE_NEEDS_TOI) && array_push(&sim->heap, &sim->slice.changed, id)) {
        sim->scratch.at[id].flags |= SLICE_NEEDS_TOI;
    }
}
