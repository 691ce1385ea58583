/* Delta compression of the state. A baseline is a whole copy, with a dirty bit for each of its pages that the
 * world may since have changed. A delta holds only those pages, so in a large level it is small.
 *
 * The pages that can change are marked when the baseline is written, and nothing is tracked as the world
 * steps. After a static edit the other pages are compared once. Debug builds compare them every time. */
#ifndef CAROM_WORLD_SNAPSHOT_BASELINE_H
#define CAROM_WORLD_SNAPSHOT_BASELINE_H

#include "world/world.h"

/* It holds no pointers, so it can be moved. It must be aligned to 8 bytes. */
typedef struct baseline baseline;

INTERNAL size_t baseline_size(const carom_world *world);
INTERNAL void baseline_write(const carom_world *world, baseline *base);

/* Brings the dirty bits up to date. Returns the size of a delta, or 0 if a new baseline would do better. */
INTERNAL size_t delta_prepare(const carom_world *world, baseline *base);
/* Straight after that. */
INTERNAL void delta_write(const carom_world *world, const baseline *base, char *delta);

/* Puts the world back to a delta from this baseline, or with NULL to the baseline itself. False, with nothing
 * changed, if out of memory. */
INTERNAL bool baseline_restore(carom_world *world, baseline *base, const char *delta);

#endif
