/* The law by which a mover walks, and what is special about its contacts.
 *
 * On immovable ground, and in the air, walking is a force on the mover alone. On a dynamic body it is the
 * friction of a conveyor belt under its feet, so the solver gives that body the reaction, whatever it weighs
 * and whatever holds it. */
#ifndef CAROM_SIM_MOVER_RULES_H
#define CAROM_SIM_MOVER_RULES_H

#include "sim/sim.h"

/* The least that a walkable normal points up. */
static inline double min_ground_cos(const carom_mover_def *rules) {
    return rot_from_angle(rules->max_slope).cos - 1e-9;
}

static inline void leave_ground(mover_state *state) {
    state->ground = NONE;
    state->ground_normal = ZERO_VEC;
    state->since_ground = state->since_wall = LONG_AGO;
    state->stepping = STEPPING_NONE;
    state->grips = false;
}

/* The share of the next `seconds` that a launch takes up. */
static inline double launched_share(const mover_state *state, double seconds) {
    return clamp_f64(state->launch_time_left / seconds, 0, 1);
}

/* Whether a normal out of the part is that of a face, and not of a corner. */
INTERNAL bool is_face_normal(const struct sim *sim, const struct part *part, vec normal);

/* The stick, turned into the world's frame for a mover with this up. */
INTERNAL vec world_stick(const body_controller *controller, vec up);

/* The body's drag, or the mover's braking. `headway` is the stick times the velocity. */
INTERNAL double mover_drag(const struct sim *sim, const body_controller *controller, bool steered,
                           double headway);

/* A first-order lag toward the stick's speed: the mean acceleration along `along` in the next `seconds`.
 * `grip` scales the acceleration and the drag. */
INTERNAL double walking_acceleration(const struct sim *sim, const body_controller *controller, vec along,
                                     double speed, double grip, double seconds);

#endif
