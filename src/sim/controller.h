/* What acts on a body besides gravity and drag: its own acceleration, speed limits, friction with the
 * ground and the air, applied forces, a
 * thruster and a mover. Few bodies have any, so these are records of their own. */
#ifndef CAROM_SIM_CONTROLLER_H
#define CAROM_SIM_CONTROLLER_H

#include "carom/carom.h"
#include "geometry/trajectory.h"

/* A mover on stairs counts as on the ground between two treads. */
typedef enum mover_stepping {
    STEPPING_NONE,
    STEPPING_UP,  /* lifted to the height of a ledge that it has yet to reach */
    STEPPING_DOWN /* it is coming off the corner of a stair */
} mover_stepping;

/* What a mover remembers. */
typedef struct mover_state {
    vec up;                /* zero where it is seen from above */
    vec gravity;           /* what it stands and jumps against */
    vec ground_normal;     /* zero in the air */
    vec ground_velocity;   /* of what it last stood on */
    vec platform_velocity; /* of the ground's body, as the last slice ended */
    vec steep_slope;       /* the normal of a slope too steep to walk into, or zero */
    vec wall_ahead;        /* the normal of a wall that it is braking for, or zero */
    vec last_wall;         /* the normal of the last wall that it touched */
    vec resistance;        /* the acceleration that a body which it is pushing gives it */
    double wall_distance;
    double ground_speed;             /* its speed over the ground as the slice began */
    double since_ground, since_wall; /* seconds */
    double since_press;              /* seconds since a press that has not yet made a jump */
    double launch_time_left, launch_gravity_scale;
    uint32_t ground; /* body, or NONE */
    uint32_t air_jumps_used;
    uint8_t rising; /* from a jump that can still be cut short */
    uint8_t stepping;
    uint8_t sliding;  /* down a wall, at no more than its wall slide speed */
    uint8_t dropping; /* through one-way platforms */
    uint8_t grips;    /* it stands on a dynamic body, and so walks by friction; see sim/mover_rules.h */
} mover_state;

typedef struct body_controller {
    uint32_t body;
    uint8_t mirrors, has_thruster;
    double gravity_scale;
    vec acceleration;
    vec mirrored; /* `acceleration`, as this slice's bounces have left it */
    double max_speed, stop_speed;
    double ground_friction, quadratic_drag, magnus;
    spatial_vec friction_in_path; /* the acceleration that ground friction adds to this slice's path */
    vec force;                    /* for the next step */
    double torque;
    vec target; /* of a kinematic body; see step/targets.h */
    double target_angle;
    uint32_t target_steps; /* in which it is to get there; 0 if it has none */
    carom_thruster_def thruster;
    carom_mover_def mover;
    mover_state mover_state;
} body_controller;

#define LONG_AGO 1e9 /* seconds */

#define INITIAL_MOVER_STATE                                                                                  \
    ((mover_state){.since_ground = LONG_AGO, .since_wall = LONG_AGO, .since_press = LONG_AGO, .ground = NONE})

/* Its mover aside, it does nothing. A saved world keeps no such controller, so it must count as none. */
static inline bool is_idle(const body_controller *controller) {
    return controller->gravity_scale == 1 && vec_is_zero(controller->acceleration) && !controller->mirrors &&
           controller->max_speed == CAROM_UNLIMITED && controller->stop_speed == 0 &&
           controller->ground_friction == 0 && controller->quadratic_drag == 0 && controller->magnus == 0 &&
           vec_is_zero(controller->force) && controller->torque == 0 && !controller->has_thruster;
}

#endif
