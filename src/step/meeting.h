/* A close look at one near pair as the slice begins. */
#ifndef CAROM_STEP_MEETING_H
#define CAROM_STEP_MEETING_H

#include "step/sim.h"

/* Brings the pair's last contact up to date, or fills in an empty one. Besides that, it writes only the
 * fit and the patch at `index`, so any thread may call it. */
INTERNAL verdict meet_pair(sim *world, contact *next, uint32_t index);

#endif
