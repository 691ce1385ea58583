/* A new trajectory from the current time, and a new version that voids the body's queued events. */
#include "step/toi/redirect.h"

#include "sim/joint_list.h"
#include "sim/path.h"
#include "sim/sleep.h"
#include "step/forces/forces.h"
#include "step/joints/frame.h"
#include "step/toi/event_queue.h"

void set_velocity_offset(struct path *path, const motion *truth, double time) {
    motion on_path = trajectory_at(&path->trajectory, time);
    path->velocity_offset = vec_sub(truth->velocity, on_path.velocity);
    path->spin_offset = truth->spin - on_path.spin;
}

/* The solver's acceleration was for the arc that the impact has just ended. This is the mean over the rest of
 * the slice on the new one, for a body that swings about a single rod, taut rope or hinge. */
static void aim_for_arc(struct sim *sim, uint32_t id, const motion *was, const motion *state, double time) {
    const struct joint *joint = &sim->joints.at[sim->cold.at[id].first_joint];
    bool hinged = joint->type == CAROM_HINGE && sim->bodies.at[id].inverse_inertia > 0;
    bool taut = joint->type == CAROM_ROD || (joint->type == CAROM_ROPE && joint->forces[FORCE_UPPER] < 0);
    double left = sim->slice.seconds - time;
    if (!(hinged || taut) || !is_lone_pendulum(sim, joint) || !(left > 1e-9)) {
        return;
    }
    int side = joint->body[1] == id;
    motion pivot = trajectory_at(&sim->paths.at[joint->body[!side]].trajectory, time);
    joint_frame frame = frame_of_joint(sim, joint, side ? &pivot : state, side ? state : &pivot);
    vec arm = hinged ? vec_negate(frame.anchor[side]) : vec_scale(frame.span, side ? 1 : -1);
    if (!(dot(arm, arm) > 0)) {
        return;
    }
    struct trajectory *trajectory = &sim->paths.at[id].trajectory;
    double turning = trajectory->angular_acceleration;
    set_ballistic_path(sim, id, state, time, true);
    const struct body *body = &sim->bodies.at[id];
    double square = dot(arm, arm);
    double spin = hinged ? state->spin : cross(arm, vec_sub(state->velocity, pivot.velocity)) / square;
    double before = hinged ? was->spin : cross(arm, vec_sub(was->velocity, pivot.velocity)) / square;
    vec midway = rotate(rot_from_angle(spin * left / 2), arm);
    double gain = cross(midway, trajectory->acceleration) /
                  (square + (hinged ? body->inverse_mass / body->inverse_inertia : 0));
    gain =
        hinged && (joint->motor_force > 0 || joint->limited || joint->spring_frequency > 0) ? turning : gain;
    /* The solver's velocities lag its positions by half a sub-step. A rebound has turned that lag round. */
    double turned = spin * before < 0 ? 1 + min_f64(-spin / before, 1) : 0;
    gain *= max_f64(1 - turned / (2 * SUBSTEP_RATE * left), -1);
    vec end =
        vec_scale(vec_perp(rotate(rot_from_angle((spin + gain * left / 2) * left), arm)), spin + gain * left);
    trajectory->acceleration = vec_scale(vec_mul_add(end, vec_perp(arm), -spin), 1 / left);
    trajectory->angular_acceleration = hinged ? gain : turning;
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
