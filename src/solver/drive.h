/* All that acts on the angle of a pivot: a motor, two limits and a spring. A weld is a brake of unlimited
 * force, between limits that coincide.
 *
 * Motor and limits are one constraint. Its impulse falls as the spin grows, in three steep parts where
 * something holds, and two level ones between them where the motor gives all that it has. */
#ifndef CAROM_SOLVER_DRIVE_H
#define CAROM_SOLVER_DRIVE_H

#include "math/vec.h"

/* In the order of growing spin. The even ones hold. */
typedef enum drive_state { AT_LOWER_LIMIT, LAGGING, AT_MOTOR_SPEED, LEADING, AT_UPPER_LIMIT } drive_state;

typedef struct drive_impulses {
    double rigid; /* of the motor and the limits */
    double limit; /* the limits' part of that */
    double spring;
} drive_impulses;

/* Angles and spins are the link's less its parent's, and impulses are on the link. */
typedef struct pivot_drive {
    double reference_angle, lower, upper;
    double motor_speed, max_impulse;
    double spring_angle, spring_rate; /* its target spin is the rate times the error of its angle */
    double stiffness, damping;        /* as inertias: of what holds, and of the spring */

    uint32_t state;    /* a drive_state */
    double targets[3]; /* spins: the least that the limits allow, the motor's, and the most */
    double spring_target;
    double spin, step;               /* now, and what a Newton step adds to it */
    drive_impulses impulse, earlier; /* in this sub-step, and in those before */
} pivot_drive;

ALWAYS_INLINE bool drive_holds(const pivot_drive *drive) {
    return drive->state % 2 == 0;
}

ALWAYS_INLINE drive_impulses total_impulses(const pivot_drive *drive) {
    return (drive_impulses){drive->earlier.rigid + drive->impulse.rigid,
                            drive->earlier.limit + drive->impulse.limit,
                            drive->earlier.spring + drive->impulse.spring};
}

/* Of the motor and the limits. */
ALWAYS_INLINE double rigid_impulse_at(const pivot_drive *drive, double spin) {
    double motor =
        clamp_f64(drive->stiffness * (drive->targets[1] - spin), -drive->max_impulse, drive->max_impulse);
    return clamp_f64(motor, drive->stiffness * (drive->targets[0] - spin),
                     drive->stiffness * (drive->targets[2] - spin));
}

/* The same if the drive stayed in its present state. */
ALWAYS_INLINE double rigid_impulse_in_state(const pivot_drive *drive, double spin) {
    const double impulses[] = {drive->stiffness * (drive->targets[drive->state / 2] - spin),
                               (AT_MOTOR_SPEED - (int)drive->state) * drive->max_impulse};
    return impulses[drive->state % 2];
}

ALWAYS_INLINE double spring_impulse_at(const pivot_drive *drive, double spin) {
    return drive->damping * (drive->spring_target - spin);
}

/* The spin at which `state` gives way to the next. */
static inline double drive_corner(const pivot_drive *drive, uint32_t state) {
    double slip = drive->max_impulse / drive->stiffness;
    return drive->targets[(state + 1) / 2] + (state < AT_MOTOR_SPEED ? -slip : slip);
}

/* The state in which it would end up, acting on an inertia that has this spin. */
static inline drive_state drive_state_for(const pivot_drive *drive, double inertia, double spin) {
    double motor = inertia * (drive->targets[1] - spin);
    return inertia * (drive->targets[0] - spin) > drive->max_impulse    ? AT_LOWER_LIMIT
           : inertia * (drive->targets[2] - spin) < -drive->max_impulse ? AT_UPPER_LIMIT
           : motor <= -drive->max_impulse                               ? LEADING
           : motor >= drive->max_impulse                                ? LAGGING
                                                                        : AT_MOTOR_SPEED;
}

#endif
