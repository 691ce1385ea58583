/* Each node of a tree has the union of the filters beneath it. A search passes over a node that holds nothing
 * it could meet, so a crowd that its filters keep apart costs no more on one spot than spread out. */
#ifndef CAROM_COLLIDE_FILTER_UNIONS_H
#define CAROM_COLLIDE_FILTER_UNIONS_H

#include "collide/broadphase.h"

/* For when a leaf has been added, or its filter has changed. */
INTERNAL void unite_filters_above(const broadphase *broad, tree *boxes, uint32_t leaf);
/* For when all the leaves or nodes have moved. */
INTERNAL void unite_all_filters(const broadphase *broad, tree *boxes);

/* Just after a rebuild: where many leaves lie on one spot, puts those with the same filter side by side. */
INTERNAL void sort_crowds_by_filter(broadphase *broad, tree *boxes);

/* broadphase_query, for only the proxies that a filter meets. */
INTERNAL index_array query_by_filter(broadphase *broad, collision_filter filter, aabb box, uint32_t trees);

/* broadphase_query on behalf of a proxy. If its filter is exclusive, what it cannot meet is left out. */
ALWAYS_INLINE index_array broadphase_query_for(broadphase *broad, uint32_t id, aabb box, uint32_t trees) {
    collision_filter filter = filter_of_proxy(broad, id);
    return filter.exclusive ? query_by_filter(broad, filter, box, trees)
                            : broadphase_query(broad, box, trees);
}

#endif
