/* Finding the pairs of the proxies that have moved. */
#ifndef CAROM_COLLIDE_PAIR_SEARCH_H
#define CAROM_COLLIDE_PAIR_SEARCH_H

#include "collide/pairs.h"

/* Then it is quicker to find every pair afresh. */
static inline bool most_have_moved(const broadphase *broad, uint32_t trees) {
    return trees & DYNAMIC_TREES && broad->moved.count > max_u32(broad->proxies.count / 2, LANES);
}

/* A limit on pairs that grows with the world. */
INTERNAL uint64_t scaled_limit(const broadphase *broad, uint32_t base);

/* Leaves them in scratch.keys, in no fixed order. The arguments are those of update_pairs. */
INTERNAL pairs_outcome find_moved_pairs(memory *heap, thread_pool *workers, broadphase *broad, uint32_t trees,
                                        uint32_t limit, bool ration);

#endif
