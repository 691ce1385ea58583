/* Joints between two bodies, or between a body and the world. */
#ifndef CAROM_JOINT_H
#define CAROM_JOINT_H

#include "base.h"

enum {
    CAROM_SPRING = 0, /* pulls the anchors toward `length` apart: stiffness, damping */
    CAROM_ROD = 1,    /* holds them `length` apart */
    CAROM_ROPE = 2,   /* holds them at most `length` apart */
    CAROM_HINGE = 3,  /* holds them together; limits and motor are of the angle */
    CAROM_SLIDER = 4, /* lets b's move along `axis` without turning; limits and motor are of the travel */
    CAROM_WELD = 5,   /* holds anchors and angle */
    CAROM_GRAB = 6    /* draws b's anchor to a's, as a pointer would: move it by changing anchor_a */
};

typedef struct carom_joint_def {
    uint32_t size;
    int32_t type;                 /* CAROM_SPRING */
    carom_bool collide;           /* the two bodies still collide; 0 */
    carom_bool limited;           /* keep between `lower` and `upper`; 0 */
    const char *name;             /* NULL */
    uint64_t user;                /* yours; 0 */
    carom_body a, b;              /* either may be null, for the world. Fixed once the joint exists */
    carom_vec anchor_a, anchor_b; /* each in its body's frame; 0 */
    double angle;                 /* b's angle less a's where the joint reads zero; 0 */
    carom_vec axis;               /* of a slider, in a's frame; (1, 0) */
    double length;                /* CAROM_AUTO: the distance between the anchors now */
    double stiffness;             /* force for each unit of stretch; 0 */
    double damping;               /* force for each unit of speed; 0 */
    double lower, upper;          /* 0 */
    double motor_speed;           /* rad/s or units/s; 0 */
    double motor_force;           /* the most force or torque that the motor has; 0 is no motor */
    double break_force;           /* CAROM_UNLIMITED */
    double break_torque;          /* CAROM_UNLIMITED */
} carom_joint_def;

CAROM_API void carom_joint_def_init(carom_joint_def *def, uint32_t size);

static inline carom_joint_def carom_joint_def_default(void) {
    carom_joint_def def;
    carom_joint_def_init(&def, sizeof def);
    return def;
}

/* Puts both anchors at a point in the world, and sets `angle`, from where def->a and def->b are now. */
CAROM_API carom_status carom_joint_def_pin(carom_world *world, carom_joint_def *def, carom_vec pivot);

/* A body has at most 1,024; the world may have any number. */
CAROM_API carom_status carom_joint_create(carom_world *world, const carom_joint_def *def, carom_joint *joint);
CAROM_API carom_status carom_joint_destroy(carom_world *world, carom_joint joint);
CAROM_API carom_status carom_joint_get(carom_world *world, carom_joint joint, carom_joint_def *def);
CAROM_API carom_status carom_joint_set(carom_world *world, carom_joint joint, const carom_joint_def *def);
/* Every joint, in the order of their creation. */
CAROM_API carom_status carom_world_joints(carom_world *world, carom_joint *joints, uint32_t capacity,
                                          uint32_t *total);

typedef struct carom_joint_state {
    carom_vec point_a, point_b; /* the anchors, in the world */
    double position;            /* a hinge's or weld's angle, a slider's travel, else the length */
    carom_vec force;            /* on b, at the end of the last step */
    double torque;
} carom_joint_state;

CAROM_API carom_status carom_joint_read(carom_world *world, carom_joint joint, carom_joint_state *state,
                                        uint32_t size);

#endif
