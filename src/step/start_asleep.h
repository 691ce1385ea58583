/* Bodies that start asleep. Making a level wakes all that is in it, so they are put to sleep only as the next
 * step begins. Those that touch get loaded contacts, as if they had come to rest there: a blow to one box of
 * a tower then wakes the rest. Those in a sensor enter it. */
#ifndef CAROM_STEP_START_ASLEEP_H
#define CAROM_STEP_START_ASLEEP_H

#include "sim/sim.h"

/* Marks them as ready to sleep, but for those that are linked to a body that stays awake. It needs no contact
 * to be incoming, adds some, and can be called again after running out of memory. */
INTERNAL bool ready_bodies_that_start_asleep(struct sim *sim);

#endif
