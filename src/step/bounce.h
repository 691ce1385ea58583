/* The commonest impact, in closed form: a free ball bouncing off another, off an immovable disc, or off a
 * static face. */
#ifndef CAROM_STEP_BOUNCE_H
#define CAROM_STEP_BOUNCE_H

#include "step/sim.h"

/* False, with nothing done, for any other impact. */
INTERNAL bool bounce_balls(sim *world, const due *next);

#endif
