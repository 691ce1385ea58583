/* A joint between two bodies. */
#ifndef CAROM_SIM_JOINT_H
#define CAROM_SIM_JOINT_H

#include "carom/joint.h"
#include "math/vec.h"

/* Where a joint keeps the force of each of its rows, for warm starting. Each kind uses a few. */
enum { FORCE_X, FORCE_Y, FORCE_MAIN, FORCE_MOTOR, FORCE_LOWER, FORCE_UPPER, JOINT_FORCES };

/* What every slice reads of a hinge comes first, and fills two cache lines. */
struct joint {
    uint32_t body[2], next[2];
    uint8_t type, collide, limited;
    uint8_t breakable : 1, overloaded : 1;
    uint32_t name;
    double motor_speed, motor_force, spring_frequency, lower, upper;
    vec anchor[2];
    double angle;
    float forces[JOINT_FORCES];

    _Alignas(64) uint64_t serial; /* the order of creation, in which joints are solved */
    vec axis;
    double length, stiffness, damping, break_force, break_torque;
    uint64_t user;
    double spring_damping_ratio, spring_target, spring_mass, max_force, ratio;
    vec ground[2];
    /* How far a gear has slipped, or how much of a change to `length` is yet to be made in this step. */
    double lag;
    double last_reel_speed; /* at which such a change was made in the last step */
};

/* A rod or rope whose motor changes its length. */
static inline bool is_winch(const struct joint *joint) {
    return joint->motor_force > 0 && (joint->type == CAROM_ROD || joint->type == CAROM_ROPE);
}

/* A blow that is too much for such a winch makes it slip, and not break. */
static inline bool slips_before_breaking(const struct joint *joint) {
    return is_winch(joint) &&
           (joint->break_force == CAROM_UNLIMITED || joint->break_force >= joint->motor_force);
}

#endif
