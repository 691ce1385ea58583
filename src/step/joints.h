/* What each type of joint measures and holds, and the lists that joints are in. */
#ifndef CAROM_STEP_JOINTS_H
#define CAROM_STEP_JOINTS_H

#include "step/sim.h"

typedef enum gauge {
    GAUGE_X, /* from a's anchor to b's */
    GAUGE_Y,
    GAUGE_DISTANCE,
    GAUGE_ALONG, /* the same, along a's axis and across it */
    GAUGE_ACROSS,
    GAUGE_ANGLE
} gauge;

typedef enum duty { DUTY_HOLD, DUTY_AT_LEAST, DUTY_AT_MOST, DUTY_MOTOR, DUTY_SPRING, DUTY_GRAB } duty;

typedef struct constraint {
    uint8_t gauge, duty;
    uint8_t force; /* where the joint keeps it */
    double target;
} constraint;

enum { MOST_CONSTRAINTS = 5 };

/* Returns how many the joint has. */
INTERNAL uint32_t joint_constraints(const joint *link, constraint out[MOST_CONSTRAINTS]);

/* Its first two constraints hold the anchors together, and go to the wide kernel. */
static inline bool joint_has_pin(const joint *link) {
    return link->type == CAROM_HINGE || link->type == CAROM_WELD;
}

static inline bool is_only_a_pin(const joint *link) {
    return link->type == CAROM_HINGE && !link->limited && !(link->motor_force > 0);
}

/* A joint's anchors with its bodies in given places. */
typedef struct joint_frame {
    vec arm[2]; /* from each centre of mass */
    vec span;   /* from a's anchor to b's */
    vec axis;
    double angle;
} joint_frame;

INTERNAL joint_frame frame_of_joint(const sim *world, const joint *link, const motion *a, const motion *b);
/* Where they are as the slice begins. */
INTERNAL joint_frame present_frame(const sim *world, const joint *link);
INTERNAL jacobian measure_joint(const joint_frame *frame, gauge what);

/* The force and the torque on b, from the last slice. */
INTERNAL void joint_load(const sim *world, const joint *link, vec *force, double *torque);

/* Counts no further than `most`. */
INTERNAL uint32_t joints_on(const sim *world, uint32_t owner, uint32_t most);
/* Aiming for the arc keeps such a one's energy. In a whipping chain it would add some. */
INTERNAL bool is_lone_pendulum(const sim *world, const joint *link);

INTERNAL void link_joint(sim *world, uint32_t id);
/* Wakes its bodies and frees its slot. */
INTERNAL void remove_joint(sim *world, uint32_t id);

/* Into the order of their creation. False if out of memory. */
INTERNAL bool sort_joints(sim *world, index_array *ids);

/* Each of these can be called again after running out of memory. */
INTERNAL bool list_awake_joints(sim *world);
INTERNAL bool break_overloaded_joints(sim *world);

#endif
