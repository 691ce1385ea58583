/* One step. */
#ifndef CAROM_STEP_STEP_H
#define CAROM_STEP_STEP_H

#include "step/sim.h"

static inline bool is_mid_step(const sim *world) {
    return world->state.progress.ticks != 0;
}

/* Takes a step, or the rest of one that ran out of memory. Looks only in the given trees. False if out
 * of memory. Events are added to the log. */
INTERNAL bool take_step(sim *world, uint32_t trees);

#endif
