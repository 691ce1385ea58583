/* A bounding volume hierarchy of AABBs, LANES to a node, with no links: as in a binary heap, a node's
 * index says who its children are. The lanes of the bottom nodes are the leaves. They lie along a Hilbert
 * curve, which keeps each node's children close together. Edits only stretch boxes and append leaves; when
 * that has cost enough, the tree is rebuilt. */
#ifndef CAROM_COLLIDE_TREE_H
#define CAROM_COLLIDE_TREE_H

#include "base/memory.h"
#include "collide/filter.h"
#include "kernels/kernels.h"

/* How far a tree has degraded since it was rebuilt. */
typedef struct tree_quality {
    uint32_t appended;
    uint32_t stretched;   /* moves and removals since the boxes were last made tight */
    float best_perimeter; /* of all bottom nodes together */
    float waste;          /* how much more than that they have had at each refit, as a share of it */
} tree_quality;

typedef struct tree {
    ARRAY(tree_node) nodes;
    ARRAY(collision_filter) filters; /* of each node; see filter_unions.h */
    index_array
        items; /* the proxy in each leaf, or NONE. Leaf i is lane i % LANES of bottom node i / LANES */
    uint32_t first_bottom; /* index of the first bottom node */
    uint32_t living;
    tree_quality quality;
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

static inline aabb tree_box(const tree *tree, uint32_t leaf) {
    return node_box(&tree->nodes.at[tree->first_bottom + leaf / LANES], leaf % LANES);
}

/* Leaves are numbered as the bottom nodes' children would be, from here. */
static inline uint32_t tree_first_leaf(const tree *tree) {
    return LANES * tree->first_bottom + 1;
}

INTERNAL bool tree_make_room(memory *heap, tree *tree, uint32_t more);
/* Returns its leaf. There must be room. */
INTERNAL uint32_t tree_insert(tree *tree, uint32_t item, aabb box);
INTERNAL void tree_remove(tree *tree, uint32_t leaf);
INTERNAL void tree_move(tree *tree, uint32_t leaf, aabb box);
INTERNAL void tree_refit(tree *tree);

/* Like tree_move, for many at once and from any thread: the tree is wrong until tree_refit. */
static inline void tree_shift(const tree *tree, uint32_t leaf, aabb box) {
    set_node_box(&tree->nodes.at[tree->first_bottom + leaf / LANES], leaf % LANES, box);
}

static inline bool tree_needs_rebuild(const tree *tree) {
    /* Every query looks at the appended leaves. Otherwise, rebuild once the waste would have paid for it. */
    return (uint64_t)tree->quality.appended * tree->quality.appended > 16 * (uint64_t)tree->living + 64 ||
           (tree->items.count > LANES && (tree->quality.waste > 3 || tree->items.count / 2 > tree->living));
}

/* Gives every item a new leaf. With `canonical`, the order depends only on the items and their boxes. */
INTERNAL bool tree_rebuild(memory *heap, tree *tree, tree_scratch *scratch, bool canonical);

#endif
