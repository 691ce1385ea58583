/* Keeping the broad phase's list of pairs up to date. */
#ifndef CAROM_COLLIDE_PAIRS_H
#define CAROM_COLLIDE_PAIRS_H

#include "base/thread_pool.h"
#include "collide/broadphase.h"

typedef enum pairs_outcome { PAIRS_FOUND, PAIRS_TOO_MANY, PAIRS_NO_MEMORY } pairs_outcome;

/* Finds the pairs of the proxies that have moved, in the given trees. If the list would hold more than
 * `limit` pairs of solid dynamic proxies it stays as it was, unless `ration` is set: then each proxy gets
 * only a few of those pairs, and is searched for again next time. Pairs of a dynamic sensor and another
 * dynamic proxy have a limit of their own, past which it sets sensor_overflow. `workers` may be NULL. */
INTERNAL pairs_outcome update_pairs(memory *heap, thread_pool *workers, broadphase *broad, uint32_t trees,
                                    uint32_t limit, bool ration);

/* Lists those pairs afresh from the swept AABBs, for one sensor after another until the limit is reached.
 * Returns whether it was. */
INTERNAL bool ration_sensor_pairs(memory *heap, broadphase *broad);

/* To be called when proxies have stopped being active. */
INTERNAL void drop_inactive_pairs(broadphase *broad);

#endif
