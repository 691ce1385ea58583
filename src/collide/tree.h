/* A tree of boxes, LANES to a node, with no links: a node's place in the array says who its children
 * are. Leaves lie along a Hilbert curve, which keeps each node's children close together. Changes only
 * stretch boxes and append leaves; when that has cost enough, the leaves are sorted afresh. */
#ifndef CAROM_COLLIDE_TREE_H
#define CAROM_COLLIDE_TREE_H

#include "base/memory.h"
#include "kernels/kernels.h"

/* What has happened to a tree since its leaves were sorted. */
typedef struct tree_wear {
    uint32_t appended;
    uint32_t stretched; /* moves and removals since the boxes were last made tight */
    float best_girth;   /* of all leaves together */
    float waste;        /* how much more than that they have had at each refit, as a share of it */
} tree_wear;

typedef struct tree {
    ARRAY(tree_node) nodes;
    index_array items;   /* what is in each slot, or NONE. Slot s is lane s % LANES of leaf s / LANES */
    uint32_t first_leaf; /* node */
    uint32_t living;
    tree_wear wear;
} tree;

typedef struct tree_scratch {
    key_array keys, spare;
    ARRAY(aabb) boxes;
} tree_scratch;

static inline aabb node_box(const tree_node *node, uint32_t lane) {
    return aabb_of(node->min_x[lane], node->min_y[lane], node->max_x[lane], node->max_y[lane]);
}

static inline void set_node_box(tree_node *node, uint32_t lane, aabb box) {
    node->min_x[lane] = box.min_x;
    node->min_y[lane] = box.min_y;
    node->max_x[lane] = box.max_x;
    node->max_y[lane] = box.max_y;
}

static inline aabb tree_box(const tree *boxes, uint32_t slot) {
    return node_box(&boxes->nodes.at[boxes->first_leaf + slot / LANES], slot % LANES);
}

/* Slots are numbered as the leaves' children would be, from here. */
static inline uint32_t tree_slot_level(const tree *boxes) {
    return LANES * boxes->first_leaf + 1;
}

INTERNAL bool tree_make_room(memory *heap, tree *boxes, uint32_t more);
/* Returns its slot. There must be room. */
INTERNAL uint32_t tree_insert(tree *boxes, uint32_t item, aabb box);
INTERNAL void tree_remove(tree *boxes, uint32_t slot);
INTERNAL void tree_move(tree *boxes, uint32_t slot, aabb box);
INTERNAL void tree_refit(tree *boxes);

/* Like tree_move, for many at once and from any thread: the tree is wrong until tree_refit. */
static inline void tree_shift(const tree *boxes, uint32_t slot, aabb box) {
    set_node_box(&boxes->nodes.at[boxes->first_leaf + slot / LANES], slot % LANES, box);
}

static inline bool tree_needs_sorting(const tree *boxes) {
    /* Every search looks at the appended leaves. Otherwise, sort once the waste would have paid for it. */
    return (uint64_t)boxes->wear.appended * boxes->wear.appended > 16 * (uint64_t)boxes->living + 64 ||
           (boxes->items.count > LANES && (boxes->wear.waste > 3 || boxes->items.count / 2 > boxes->living));
}

/* Gives every item a new slot. With `canonical`, the order depends only on the items and their boxes. */
INTERNAL bool tree_sort(memory *heap, tree *boxes, tree_scratch *scratch, bool canonical);

#endif
