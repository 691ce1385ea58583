/* The ways in which a body's path changes during a slice. */
#ifndef CAROM_STEP_COURSE_H
#define CAROM_STEP_COURSE_H

#include "step/sim.h"

/* Brings a sleeper into the slice. It wakes when the slice is kept. */
INTERNAL void stir_sleeper(sim *world, uint32_t id);

/* Gives a dynamic body a new true motion. One in a crowd banks the change; any other takes a new path. */
INTERNAL void change_course(sim *world, uint32_t id, motion now, double time);

/* Gives a jointed body at once the velocity that the rest of the slice would. Its course must then change. */
INTERNAL void spend_acceleration(sim *world, uint32_t id, double time);

/* Charges one event to the slice's budget, and heats the pair's bodies. False if either has run out. */
INTERNAL bool spend_effort(sim *world, uint64_t key, double heat);

typedef struct impact_outcome {
    uint64_t key;
    double time;
    vec point, normal;
    double speed, impulse; /* of 0 if it is not to be reported */
    double loss;           /* of speed, from 0 to 1 */
    bool lands, sticks;
} impact_outcome;

/* Once the bodies have their new courses: reports the impact, charges for it, and sees to the contact. */
INTERNAL void conclude_impact(sim *world, const impact_outcome *hit);

/* Gives up on a pair: for the rest of the slice one follows the other's path, and banks the
 * difference. Both join the crowd. */
INTERNAL void stick_together(sim *world, uint64_t key, double time);
/* A milder way, at an immovable wall: the body loses only the speed with which `point` goes into it. */
INTERNAL void fend_off(sim *world, uint32_t id, uint32_t wall, vec point, vec outward, double time);

#endif
