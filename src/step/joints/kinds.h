/* The kinds of joint, each as a list of one-dimensional constraint rows. */
#ifndef CAROM_STEP_JOINTS_KINDS_H
#define CAROM_STEP_JOINTS_KINDS_H

#include "sim/joint.h"
#include "solver/jacobian.h"

typedef struct row_def {
    uint8_t axis, kind;
    uint8_t force; /* where the joint keeps it */
    double target;
} row_def;

enum { MAX_JOINT_ROWS = 6 };

/* All that the engine needs to know of a kind of joint. */
typedef struct joint_kind {
    /* Writes a joint's rows, and returns how many it has. */
    uint32_t (*build_rows)(const struct joint *joint, row_def out[MAX_JOINT_ROWS]);
    row_axis reported_axis; /* whose value is carom_joint_state.position */
    bool has_point;         /* its first two rows hold the anchors together, and go to the SIMD kernel */
    bool is_weld;           /* it holds every point of the two bodies alike, unless it has a spring */
    bool turns_freely;      /* it holds no angle, unless it is limited */
    bool is_rigid;          /* an impact passes through it at once */
    bool reels;             /* its first row holds a length, which may change */
    bool uses_axis, uses_angle;
} joint_kind;

/* For a type that has been checked. */
INTERNAL const joint_kind *kind_of_joint(int32_t type);

static inline uint32_t joint_row_defs(const struct joint *joint, row_def out[MAX_JOINT_ROWS]) {
    return kind_of_joint(joint->type)->build_rows(joint, out);
}

/* Whether a motor is nearer to its speed than to a stall. */
static inline bool motor_is_turning(double speed, double motor_speed) {
    return fabs(speed - motor_speed) < fabs(motor_speed) / 2;
}

#endif
