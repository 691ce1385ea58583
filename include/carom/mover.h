/* The character controller. A mover makes a dynamic body answer to a stick and a jump button. It never
 * spins, bounces or rubs on walls, and its top speed is acceleration / the body's drag, though anything may
 * throw it faster. With no gravity and no `up` it is seen from above. Otherwise it is seen from the side:
 * input and drag then act across its up only, the jumping fields apply, and it pushes back on dynamic ground.
 *
 * For a mover with an `up`, fields and the body's own acceleration count as gravity too. With
 * align_to_gravity, `up` must be given, and it and `move` are in the body's frame. */
#ifndef CAROM_MOVER_H
#define CAROM_MOVER_H

#include "base.h"

typedef struct carom_mover_def {
    uint32_t size;
    int32_t air_jumps;       /* more jumps before landing; 1 is a double jump; default 0 */
    carom_bool soft_stop;    /* brake, so as to arrive at a wall gently; default 0 */
    carom_bool jump;         /* input: the button is held; default 0 */
    carom_vec move;          /* input: the stick; longer than 1 is shortened to 1; default (0, 0) */
    double acceleration;     /* units/s^2 at full stick; default 0 */
    double jump_height;      /* with the button held; default 0 */
    double jump_cut;         /* share of the rising speed kept when the button is let go early; default 0.5 */
    double coyote_time;      /* seconds after leaving the ground in which a jump still works; default 0.1 */
    double jump_buffer;      /* seconds before landing in which a press is remembered; default 0.1 */
    double air_control;      /* share of acceleration and drag that it has in the air; default 1 */
    double max_slope;        /* radians; steeper ground is a wall; default 0.8727 */
    double step_height;      /* ledges up to this are walked over; default 0 */
    double wall_slide_speed; /* the fastest fall while pushing into a wall; default CAROM_UNLIMITED */
    double wall_jump_speed;  /* away from the wall, in a jump off it; 0 is no wall jump; default 0 */
    double wall_coyote_time; /* seconds after leaving a wall in which a wall jump still works; default 0 */
    double max_fall_speed;   /* default CAROM_UNLIMITED */
    double braking; /* the drag with the stick let go, or held against the motion; default CAROM_AUTO */
    double corner_correction; /* how far it slips aside to rise past a ceiling's corner; default 0 */
    carom_vec up; /* the way that it jumps; (0, 0) is against the world's gravity; default (0, 0) */
    carom_bool align_to_gravity; /* the body turns so that `up` is against its gravity; default 0 */
    carom_bool drop_through;     /* down and jump drops it through a one-way platform; default 0 */
} carom_mover_def;

CAROM_API void carom_mover_def_init(carom_mover_def *def, uint32_t size);

static inline carom_mover_def carom_mover_def_default(void) {
    carom_mover_def def;
    carom_mover_def_init(&def, sizeof def);
    return def;
}

/* Fits or changes a body's mover. A NULL def takes it off.
 * Errors: ARG if there is a def and the body is not dynamic, or align_to_gravity has no `up`; MEMORY. */
CAROM_API carom_status carom_mover_set(carom_world *world, carom_body body, const carom_mover_def *def);
/* Fills `def` with the body's mover. `fitted` says whether it has one; if not, the def is left as it is. */
CAROM_API carom_status carom_mover_get(carom_world *world, carom_body body, carom_mover_def *def,
                                       carom_bool *fitted);
/* Sets the stick and the jump button, which hold until they are set again. A press shorter than a step
 * still counts.
 * Errors: ARG if the body has no mover. */
CAROM_API carom_status carom_mover_steer(carom_world *world, carom_body body, carom_vec move,
                                         carom_bool jump);
/* Gives it a velocity that letting go of the jump button does not cut: a spring, a knock-back or a dash. For
 * `duration` seconds the input, the drag and max_fall_speed do nothing, and its gravity is scaled. This ends
 * any earlier launch.
 * Errors: ARG if the body has no mover. */
CAROM_API carom_status carom_mover_launch(carom_world *world, carom_body body, carom_vec velocity,
                                          double duration, double gravity_scale);

typedef struct carom_mover_state {
    carom_body ground;                         /* what it stands on, or null */
    carom_vec ground_normal;                   /* out of the ground */
    carom_vec wall_normal;                     /* out of the wall */
    carom_bool on_ground, on_wall, on_ceiling; /* what it touches */
    int32_t air_jumps_left;                    /* until it next lands */
    carom_vec up;                              /* a unit vector, or zero if it is seen from above */
    double launch_time_left;                   /* seconds */
    carom_bool crushed;                        /* it is squeezed between things that do not give way */
    carom_bool dropping;                       /* it is starting down through a one-way platform */
} carom_mover_state;

/* Fills `state` with what the character stands on and touches.
 * Errors: ARG if the body has no mover. */
CAROM_API carom_status carom_mover_read(carom_world *world, carom_body body, carom_mover_state *state,
                                        uint32_t size);

#endif
