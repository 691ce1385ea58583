/* Sets up the linear system of the rigs that an impact passes through. */
#ifndef CAROM_STEP_TOI_STRUCK_RIG_H
#define CAROM_STEP_TOI_STRUCK_RIG_H

#include "sim/sim.h"

/* Fills in slice.struck for an impact of two bodies, with a row for all that each joint holds at that time.
 * It has no rows if there are none, if the rigs are too wide to factor, or if out of memory. */
INTERNAL void find_struck_rig(struct sim *sim, const uint32_t pair[2], double time);

#endif
