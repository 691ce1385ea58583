/* The broad phase: for each type of body an AABB tree of solid parts and one of sensors, and a persistent
 * list of overlapping pairs. A proxy has a swept AABB, which holds its part for the rest of the slice, and a
 * fat AABB in a tree, which has room for several slices. Pairs are searched for again only where a fat AABB
 * has moved.
 *
 * Fat AABBs depend on history. Whoever uses a pair first checks that the swept AABBs overlap, so results
 * do not: all of this can be rebuilt without changing a bit. */
#ifndef CAROM_COLLIDE_BROADPHASE_H
#define CAROM_COLLIDE_BROADPHASE_H

#include "collide/tree.h"
#include "collide/wrapping.h"

typedef enum tree_kind {
    TREE_DYNAMIC,
    TREE_KINEMATIC,
    TREE_STATIC,
    TREE_WALLS, /* and the cell parts of static tiles, which come and go too often for the last */
    TREE_DYNAMIC_SENSORS,
    TREE_KINEMATIC_SENSORS,
    TREE_STATIC_SENSORS,
    TREE_DISABLED, /* the parts of disabled bodies: it is in no set of trees, so nothing finds them */
    TREE_TILES,    /* the boxes of maps, and prototypes: see sim/cells.h. It is in no set either */
    TREE_KINDS
} tree_kind;

/* Sets of trees. */
enum {
    ALL_TREES = (1 << TREE_DISABLED) - 1,
    SOLID_TREES = (1 << TREE_DYNAMIC_SENSORS) - 1,
    SENSOR_TREES = ALL_TREES & ~SOLID_TREES,
    DYNAMIC_TREES = 1 << TREE_DYNAMIC | 1 << TREE_DYNAMIC_SENSORS,
    KINEMATIC_TREES = 1 << TREE_KINEMATIC | 1 << TREE_KINEMATIC_SENSORS,
    MOVING_TREES = DYNAMIC_TREES | KINEMATIC_TREES,
    IMMOVABLE_TREES = ALL_TREES & ~DYNAMIC_TREES
};

static inline bool tree_is_among(uint32_t kind, uint32_t trees) {
    return trees >> kind & 1U;
}

enum { LEAF_BITS = 25, TREE_MASK = 15 };

typedef struct proxy {
    aabb swept;
    uint32_t owner; /* proxies with the same owner never pair */
    uint32_t layers, mask;
    uint32_t leaf : LEAF_BITS; /* in its tree */
    uint32_t tree : 4;
    uint32_t active : 1; /* only pairs with an active proxy are listed */
    uint32_t role : 2; /* a pile_role, kept here because the narrow phase reads each pair's proxies anyway */
} proxy;

/* The part of a filter that few proxies have, kept apart so that a proxy stays half a cache line. */
typedef struct proxy_group {
    int32_t group;
    bool sees_sensors;
} proxy_group;

/* Times a byte, eight copies of it. */
#define EACH_BYTE 0x0101010101010101ULL

enum { PROXY_MOVED = 1, PROXY_REMOVED = 2, PROXY_SHIFTED = 4 };

typedef ARRAY(uint8_t) mark_array;

typedef struct broadphase {
    const kernels *kernels;
    wrapping wrap;
    tree trees[TREE_KINDS];
    ARRAY(proxy) proxies;
    ARRAY(proxy_group) groups; /* of each proxy */
    uint32_t grouped, seeing;  /* how many proxies have a group, and how many see sensors */
    mark_array marks;          /* of each proxy */
    index_array moved;         /* those with a mark; has room for them all, and one more */
    key_array pairs;           /* lower proxy in the high half; sorted */

    index_array queue;                      /* for searches; has room for any */
    ARRAY(uint8_t) moved_lanes[TREE_KINDS]; /* of each node; all 0 but while pairs are looked for */
    tree_scratch scratch;
    uint64_t static_edits; /* rises with each change to TREE_STATIC; see sim/static_edits.h */
    bool pair_overflow;    /* there were too many pairs with immovable proxies, so the step was given up */
    bool sensor_overflow;  /* dynamic sensors had too many pairs, so ration_sensor_pairs is due */
} broadphase;

ALWAYS_INLINE collision_filter filter_of_proxy(const broadphase *broad, uint32_t id) {
    proxy_group extra = broad->grouped | broad->seeing ? broad->groups.at[id] : (proxy_group){0};
    return make_filter(broad->proxies.at[id].layers, broad->proxies.at[id].mask, extra.group,
                       extra.sees_sensors);
}

/* For a world in which some proxy has a group or sees sensors. */
INTERNAL bool grouped_proxies_may_collide(const broadphase *broad, uint32_t first, uint32_t second);

/* Two sensors are asked about only while some proxy sees sensors. */
ALWAYS_INLINE bool proxies_may_collide(const broadphase *broad, uint32_t first, uint32_t second) {
    if (broad->grouped | broad->seeing) {
        return grouped_proxies_may_collide(broad, first, second);
    }
    const proxy *a = &broad->proxies.at[first];
    const proxy *b = &broad->proxies.at[second];
    return (a->owner != b->owner) & ((a->layers & b->mask) != 0) & ((b->layers & a->mask) != 0);
}

/* The trees in which a proxy can be entered or enter. */
static inline uint32_t trees_crossed_by(const broadphase *broad, const proxy *own) {
    return !tree_is_among(own->tree, SENSOR_TREES) ? SENSOR_TREES
           : broad->seeing > 0                     ? ALL_TREES
                                                   : SOLID_TREES;
}

static inline bool broadphase_has_sensors(const broadphase *broad) {
    return (broad->trees[TREE_DYNAMIC_SENSORS].living | broad->trees[TREE_KINEMATIC_SENSORS].living |
            broad->trees[TREE_STATIC_SENSORS].living) != 0;
}

static inline aabb broadphase_fat_aabb(const broadphase *broad, uint32_t id) {
    return tree_box(&broad->trees[broad->proxies.at[id].tree], broad->proxies.at[id].leaf);
}

/* Has the proxy's pairs searched for again. */
static inline void broadphase_mark_moved(broadphase *broad, uint32_t id) {
    if (broad->marks.at[id] == 0) {
        broad->marks.at[id] = PROXY_MOVED;
        array_append(&broad->moved, id);
    }
}

/* Like broadphase_move, for a good share of all the proxies and from any thread. */
static inline void broadphase_shift(const broadphase *broad, uint32_t id, aabb fat) {
    tree_shift(&broad->trees[broad->proxies.at[id].tree], broad->proxies.at[id].leaf, fat);
    broad->marks.at[id] |= PROXY_SHIFTED;
}

/* Room for `more` new proxies, and for so many to be put in each tree. */
INTERNAL bool broadphase_make_room(memory *heap, broadphase *broad, uint32_t more,
                                   const uint32_t entering[TREE_KINDS]);
/* Makes the lists that searches and marks rely on large enough for what the broad phase holds. */
INTERNAL bool broadphase_fit_scratch(memory *heap, broadphase *broad, uint32_t proxies, uint32_t leaves);
/* Its id is the count of proxies before it. There must be room. */
INTERNAL void broadphase_add(broadphase *broad, proxy made, collision_filter filter);
/* The same at an id that is vacant. */
INTERNAL void broadphase_place(broadphase *broad, uint32_t id, proxy made, collision_filter filter);
INTERNAL void broadphase_set_filter(broadphase *broad, uint32_t id, collision_filter filter);
/* Its id is not used again until broadphase_renumber. */
INTERNAL void broadphase_remove(broadphase *broad, uint32_t id);
INTERNAL void broadphase_change_tree(broadphase *broad, uint32_t id, tree_kind kind);
/* For renumbering in place, which sees to the marks and the pairs. The first copies a proxy to another id. */
INTERNAL void broadphase_relocate(broadphase *broad, uint32_t from, uint32_t to, bool in_tree);
INTERNAL void broadphase_vacate(broadphase *broad, uint32_t id);
/* Gives a proxy a new fat AABB. */
INTERNAL void broadphase_move(broadphase *broad, uint32_t id, aabb fat);
/* After any broadphase_shift, and before the next search. */
INTERNAL void broadphase_gather_shifts(broadphase *broad);
/* Follows a renumbering of the proxies, which the caller has already put in their new places. */
INTERNAL void broadphase_renumber(broadphase *broad, const uint32_t *new_id);

/* Brings the trees back into good shape. Out of memory, they are slow but still right. */
INTERNAL void broadphase_rebuild_if_needed(memory *heap, broadphase *broad);
/* Shrinks every solid dynamic proxy's fat AABB to its swept one, and rebuilds that tree. */
INTERNAL bool broadphase_shrink_fat_aabbs(memory *heap, broadphase *broad);

/* The proxies in a set of trees whose swept AABB overlaps a box, in no fixed order. The list lasts until
 * the next query. */
INTERNAL index_array broadphase_query(broadphase *broad, aabb box, uint32_t trees);
/* The same for their fat AABBs. */
INTERNAL index_array broadphase_query_fat(broadphase *broad, aabb box, uint32_t trees);

#endif
