/* A joint's geometry in the world, and the load that it bears. */
#ifndef CAROM_STEP_JOINTS_FRAME_H
#define CAROM_STEP_JOINTS_FRAME_H

#include "sim/sim.h"

ALWAYS_INLINE body_placement placement_in(const struct body *body, const motion *state) {
    rot rotation = state->angle == body->motion.angle ? body_rotation(body) : rot_from_angle(state->angle);
    return (body_placement){state->center, state->angle, rotation};
}

INTERNAL joint_geometry geometry_of_joint(const struct sim *sim, const struct joint *joint);

INTERNAL joint_frame frame_of_joint(const struct sim *sim, const struct joint *joint, const motion *a,
                                    const motion *b);

/* Where they are as the slice begins. */
INTERNAL joint_frame current_joint_frame(const struct sim *sim, const struct joint *joint);

/* The force and the torque on b, if the joint's rows have these forces. */
INTERNAL void load_of_forces(const struct sim *sim, const struct joint *joint,
                             const float forces[JOINT_FORCES], vec *force, double *torque);

/* The same, from the last slice. */
static inline void joint_load(const struct sim *sim, const struct joint *joint, vec *force, double *torque) {
    load_of_forces(sim, joint, joint->forces, force, torque);
}

/* A weld holds every point alike, so it is solved at the one where its point constraint and its angle do not
 * disturb each other. This is the way there from the anchors, in one body's frame. */
INTERNAL vec weld_shift(const struct sim *sim, const struct joint *joint, int side);

/* Where the joint is solved, from one body's centre of mass and in its frame. */
ALWAYS_INLINE vec local_anchor(const struct sim *sim, const struct joint *joint, int side) {
    vec anchor = vec_sub(joint->anchor[side], sim->bodies.at[joint->body[side]].local_center);
    return joint->type == CAROM_WELD ? vec_add(anchor, weld_shift(sim, joint, side)) : anchor;
}

/* The same in the world's frame, as the slice begins. */
ALWAYS_INLINE vec lever_of_joint(const struct sim *sim, const struct joint *joint, int side) {
    return rotate(body_rotation(&sim->bodies.at[joint->body[side]]), local_anchor(sim, joint, side));
}

#endif
