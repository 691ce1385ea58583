/* Both corrections are to second order in the angle that the pendulum turns through in a slice. */
#include "step/toi/pendulum.h"

#include "sim/joint_list.h"
#include "sim/path.h"
#include "step/forces/forces.h"
#include "step/joints/frame.h"

typedef struct pendulum {
    bool hinged;    /* so it turns as it swings */
    bool driven;    /* its hinge has a motor, limits or a spring */
    vec arm;        /* from the pivot */
    double inertia; /* about that, for each unit of its mass */
    vec pivot_velocity;
} pendulum;

/* False if the jointed body is no pendulum. */
static bool find_pendulum(const struct sim *sim, uint32_t id, const motion *state, double time,
                          pendulum *found) {
    const struct joint *joint = &sim->joints.at[sim->cold.at[id].first_joint];
    const struct body *body = &sim->bodies.at[id];
    bool hinged = joint->type == CAROM_HINGE && body->inverse_inertia > 0;
    bool taut = joint->type == CAROM_ROD || (joint->type == CAROM_ROPE && joint->forces[FORCE_UPPER] < 0);
    if (!(hinged || taut) || !is_lone_pendulum(sim, joint)) {
        return false;
    }
    int side = joint->body[1] == id;
    motion pivot = trajectory_at(&sim->paths.at[joint->body[!side]].trajectory, time);
    joint_frame frame = frame_of_joint(sim, joint, side ? &pivot : state, side ? state : &pivot);
    vec arm = hinged ? vec_negate(frame.anchor[side]) : vec_scale(frame.span, side ? 1 : -1);
    bool driven = hinged && (joint->motor_force > 0 || joint->limited || joint->spring_frequency > 0);
    double inertia = dot(arm, arm) + (hinged ? body->inverse_mass / body->inverse_inertia : 0);
    *found = (pendulum){hinged, driven, arm, inertia, pivot.velocity};
    return dot(arm, arm) > 0;
}

/* In radians a second. */
static double swing_rate(const pendulum *bob, const motion *state) {
    return bob->hinged
               ? state->spin
               : cross(bob->arm, vec_sub(state->velocity, bob->pivot_velocity)) / dot(bob->arm, bob->arm);
}

/* The angular acceleration that this acceleration gives it, with its arm as given. */
static double swing_gain(const pendulum *bob, vec arm, vec acceleration) {
    return cross(arm, acceleration) / bob->inertia;
}

/* A path's velocity goes straight from its first value to its last, where the true one goes round. Between
 * the two it falls short by its second derivative times `span`, and every bounce would lose that. */
motion motion_on_arc(const struct sim *sim, uint32_t id, double time) {
    const struct path *path = &sim->paths.at[id];
    motion state = true_motion(path, time);
    pendulum bob;
    if (!(sim->bodies.at[id].flags & BODY_JOINTED) || !is_dynamic(sim, id) ||
        sim->scratch.at[id].mode == MODE_PILE || !find_pendulum(sim, id, &state, time, &bob)) {
        return state;
    }
    double span = (time - path->trajectory.start) * (sim->slice.seconds - time) / 2;
    double pull = bob.driven ? 0 : controller_of(sim, id) ? controller_of(sim, id)->gravity_scale : 1;
    vec gravity = vec_scale(sim->settings.gravity, pull);
    double rate = swing_rate(&bob, &state);
    double gain = bob.hinged ? path->trajectory.angular_acceleration : swing_gain(&bob, bob.arm, gravity);
    double jerk = rate * swing_gain(&bob, vec_perp(bob.arm), gravity);
    vec bend =
        vec_mul_add(vec_scale(vec_perp(bob.arm), jerk - rate * squared(rate)), bob.arm, -3 * rate * gain);
    state.velocity = vec_mul_add(state.velocity, bend, -span);
    state.spin -= bob.hinged ? jerk * span : 0;
    return state;
}

/* The solver's acceleration was for the arc that the impact has just ended. */
void aim_for_arc(struct sim *sim, uint32_t id, const motion *was, const motion *state, double time) {
    double left = sim->slice.seconds - time;
    pendulum bob;
    if (!(left > 1e-9) || !find_pendulum(sim, id, state, time, &bob)) {
        return;
    }
    struct path *path = &sim->paths.at[id];
    struct trajectory *trajectory = &path->trajectory;
    double turning = trajectory->angular_acceleration;
    set_ballistic_path(sim, id, state, time, true);
    double rate = swing_rate(&bob, state);
    vec midway = rotate(rot_from_angle(rate * left / 2), bob.arm);
    double gain = bob.driven ? turning : swing_gain(&bob, midway, trajectory->acceleration);
    vec heading = vec_perp(rotate(rot_from_angle((rate + gain * left / 2) * left), bob.arm));
    vec end = vec_scale(heading, rate + gain * left);
    trajectory->acceleration = vec_scale(vec_mul_add(end, vec_perp(bob.arm), -rate), 1 / left);
    trajectory->angular_acceleration = bob.hinged ? gain : turning;
    /* The solver's velocities lag its positions by half a sub-step. A rebound has turned that lag round. */
    double before = swing_rate(&bob, was);
    double turned = rate * before < 0 ? 1 + min_f64(-rate / before, 1) : 0;
    double lag = -gain * turned * sim->slice.seconds / (2 * substeps_in(sim->slice.seconds));
    path->velocity_offset = vec_scale(heading, lag);
    path->spin_offset = bob.hinged ? lag : 0;
}
