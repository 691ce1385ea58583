/* What a character does between slices: it jumps, steps up, rides platforms and keeps to the ground. */
#ifndef CAROM_STEP_MOVERS_H
#define CAROM_STEP_MOVERS_H

#include "step/sim.h"

#define LONG_AGO 1e9 /* seconds */
#define NO_FOOTING ((footing){.since_ground = LONG_AGO, .since_press = LONG_AGO, .ground = NONE})

/* Before a slice of about this length, and after it. They ask for no memory. */
INTERNAL void ready_movers(sim *world, uint32_t trees, double seconds);
INTERNAL void settle_movers(sim *world, uint32_t trees);

#endif
