/* What debug drawing shares with the list of contacts. */
#ifndef CAROM_WORLD_API_EVENT_H
#define CAROM_WORLD_API_EVENT_H

#include "sim/sim.h"

/* Where two solid parts touch, as they now lie. With `swap`, the key's second part comes first. False if the
 * contact is not a lasting one. */
INTERNAL bool find_lasting_manifold(const struct sim *sim, const struct contact *pair, bool swap,
                                    manifold *found);

#endif
