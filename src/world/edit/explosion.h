/* Explosions. */
#ifndef CAROM_WORLD_EDIT_EXPLOSION_H
#define CAROM_WORLD_EDIT_EXPLOSION_H

#include "sim/sim.h"

/* Acts on one body, or with NONE on all in reach. `carrier` stands for the def's body, and may be GROUND. */
INTERNAL void explode(struct sim *sim, const carom_explosion_def *def, uint32_t carrier, uint32_t only);

#endif
