/* Anchors are taken from the centres of mass, where impulses act. */
#include "step/joints/frame.h"

#include "step/joints/kinds.h"

vec weld_shift(const struct sim *sim, const struct joint *joint, int side) {
    const struct body *own = &sim->bodies.at[joint->body[side]];
    const struct body *other = &sim->bodies.at[joint->body[!side]];
    double total = own->inverse_inertia + other->inverse_inertia;
    if (!kind_of_joint(joint->type)->is_weld || joint->spring_frequency > 0 || total == 0) {
        return ZERO_VEC;
    }
    vec to_other = rotate(rot_from_angle(side ? -joint->angle : joint->angle),
                          vec_sub(other->local_center, joint->anchor[!side]));
    return vec_lerp(vec_sub(own->local_center, joint->anchor[side]), to_other,
                    other->inverse_inertia / total);
}

joint_geometry geometry_of_joint(const struct sim *sim, const struct joint *joint) {
    const joint_kind *kind = kind_of_joint(joint->type);
    joint_geometry geometry = {.local_axis = kind->uses_axis ? vec_unit(joint->axis) : ZERO_VEC,
                               .reference_angle = joint->angle,
                               .weight = {1, 1},
                               .ground = {joint->ground[0], joint->ground[1]}};
    if (joint->type == CAROM_GEAR || joint->type == CAROM_PULLEY) {
        geometry.weight[0] = -1;
        geometry.weight[1] = joint->ratio;
        /* A gear keeps no phase, only its slip, so a body can be placed or the ratio changed at any time. */
        geometry.reference_angle = joint->ratio * sim->bodies.at[joint->body[1]].motion.angle +
                                   sim->bodies.at[joint->body[0]].motion.angle - joint->lag;
    }
    geometry.local_anchor[0] = local_anchor(sim, joint, 0);
    geometry.local_anchor[1] = local_anchor(sim, joint, 1);
    return geometry;
}

joint_frame frame_of_joint(const struct sim *sim, const struct joint *joint, const motion *a,
                           const motion *b) {
    joint_geometry geometry = geometry_of_joint(sim, joint);
    body_placement at_a = placement_in(&sim->bodies.at[joint->body[0]], a);
    body_placement at_b = placement_in(&sim->bodies.at[joint->body[1]], b);
    return place_joint(&geometry, &at_a, &at_b);
}

joint_frame current_joint_frame(const struct sim *sim, const struct joint *joint) {
    return frame_of_joint(sim, joint, &sim->bodies.at[joint->body[0]].motion,
                          &sim->bodies.at[joint->body[1]].motion);
}

void load_of_forces(const struct sim *sim, const struct joint *joint, const float forces[JOINT_FORCES],
                    vec *force, double *torque) {
    joint_frame frame = current_joint_frame(sim, joint);
    row_def defs[MAX_JOINT_ROWS];
    *force = ZERO_VEC;
    *torque = 0;
    for (uint32_t i = 0, count = joint_row_defs(joint, defs); i < count; i++) {
        double amount = forces[defs[i].force];
        *force = vec_mul_add(*force, joint_jacobian(&frame, defs[i].axis).linear, amount);
        *torque += defs[i].axis == AXIS_ANGLE ? amount * frame.weight[1] : 0;
    }
    *torque +=
        cross(rotate(body_rotation(&sim->bodies.at[joint->body[1]]), weld_shift(sim, joint, 1)), *force);
}
