/* A tree of boxes, LANES to a node, with no links: a node's place in the array says who its children
 * are. Leaves lie along a Hilbert curve, which keeps each node's children close together. Changes only
 * stretch boxes and append leaves; when that has cost enough, the leaves are sorted afresh. */
#ifndef CAROM_COLLIDE_TREE_H
#define CAROM_COLLIDE_TREE_H

#include "base/memory.h"
#include "kernels/kernels.h"

typedef struct tree {
    ARRAY(tree_node) nodes;
    index_array items;   /* what is in each slot, or NONE. Slot s is lane s % LANES of leaf s / LANES */
    uint32_t first_leaf; /* node */
    uint32_t living;
    uint32_t appended;  /* since the last sort */
    uint32_t disorder;  /* moves and removals since then */
    uint32_t stretched; /* moves and removals since the boxes were last made tight */
} tree;

typedef struct tree_scratch {
    key_array keys, spare;
    ARRAY(aabb) boxes;
} tree_scratch;

static inline aabb node_box(const tree_node *node, uint32_t lane) {
    return (aabb){node->min_x[lane], node->min_y[lane], node->max_x[lane], node->max_y[lane]};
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
/* Like tree_move, for many at once: the tree is wrong until tree_refit. */
INTERNAL void tree_move_leaf(tree *boxes, uint32_t slot, aabb box);
INTERNAL void tree_refit(tree *boxes);

static inline bool tree_needs_sorting(const tree *boxes) {
    /* Every search looks at the appended leaves, so fewer of them are put up with than of moves. */
    return (uint64_t)boxes->appended * boxes->appended > 16 * (uint64_t)boxes->living + 64 ||
           (boxes->items.count > LANES && boxes->disorder > 8 * (uint64_t)boxes->living);
}

/* Gives every item a new slot. The order depends only on the items and their boxes. */
INTERNAL bool tree_sort(memory *heap, tree *boxes, tree_scratch *scratch);

#endif
