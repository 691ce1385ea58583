/* Refitting, and rebuilding by a radix sort along a Hilbert curve (a packed Hilbert R-tree). */
#include "collide/tree.h"

#include "base/sort.h"

#include <string.h>

static aabb box_around_node(const tree_node *node) {
    aabb box = node_box(node, 0);
    for (uint32_t lane = 1; lane < LANES; lane++) {
        box = aabb_union(box, node_box(node, lane));
    }
    return box;
}

static void clear_nodes(tree_node *nodes, uint32_t count) {
    for (uint32_t i = 0; i < count * LANES; i++) {
        set_node_box(&nodes[i / LANES], i % LANES, EMPTY_AABB);
    }
}

static uint32_t bottom_nodes_for(uint32_t leaves) {
    return (leaves + LANES - 1) / LANES;
}

/* The first node of the highest level that is wide enough. */
static uint32_t first_bottom_for(uint32_t leaves) {
    uint32_t first = 0;
    for (uint32_t width = 1; width < bottom_nodes_for(leaves); width *= LANES) {
        first += width;
    }
    return first;
}

void tree_refit(tree *tree) {
    uint32_t first = tree->first_bottom;
    float perimeter = 0;
    for (uint32_t count = bottom_nodes_for(tree->items.count); first > 0; count = bottom_nodes_for(count)) {
        uint32_t parents = (first - 1) / LANES;
        for (uint32_t i = 0; i < count; i++) {
            aabb around = box_around_node(&tree->nodes.at[first + i]);
            set_node_box(&tree->nodes.at[parents + i / LANES], i % LANES, around);
            perimeter += first == tree->first_bottom ? max_f32(aabb_half_perimeter(around), 0) : 0;
        }
        first = parents;
    }
    tree_quality *quality = &tree->quality;
    quality->stretched = 0;
    quality->best_perimeter =
        quality->best_perimeter > 0 ? min_f32(quality->best_perimeter, perimeter) : perimeter;
    quality->waste += perimeter > 0 ? perimeter / quality->best_perimeter - 1 + 1.0F / 64 : 0;
}

bool tree_make_room(memory *heap, tree *tree, uint32_t more) {
    uint32_t leaves = tree->items.count + more;
    uint32_t first_bottom = max_u32(first_bottom_for(leaves), tree->first_bottom);
    if (!array_reserve(heap, &tree->items, leaves) ||
        !array_reserve(heap, &tree->nodes, first_bottom + bottom_nodes_for(leaves)) ||
        !array_reserve(heap, &tree->filters, tree->nodes.capacity)) {
        return false;
    }
    if (first_bottom > tree->first_bottom) {
        uint32_t bottoms = bottom_nodes_for(tree->items.count);
        memmove(tree->nodes.at + first_bottom, tree->nodes.at + tree->first_bottom,
                bottoms * sizeof(tree_node));
        clear_nodes(tree->nodes.at, first_bottom);
        tree->first_bottom = first_bottom;
        tree->nodes.count = first_bottom + bottoms;
        tree_refit(tree);
    }
    return true;
}

void tree_move(tree *tree, uint32_t leaf, aabb box) {
    tree_shift(tree, leaf, box);
    tree->quality.stretched++;
    for (uint32_t node = tree->first_bottom + leaf / LANES; node > 0; node = (node - 1) / LANES) {
        tree_node *parent = &tree->nodes.at[(node - 1) / LANES];
        aabb around = node_box(parent, (node - 1) % LANES);
        if (aabb_contains(around, box)) {
            break;
        }
        set_node_box(parent, (node - 1) % LANES, aabb_union(around, box));
    }
}

uint32_t tree_insert(tree *tree, uint32_t item, aabb box) {
    uint32_t leaf = tree->items.count;
    if (leaf % LANES == 0) {
        clear_nodes(tree->nodes.at + tree->nodes.count++, 1);
    }
    array_append(&tree->items, item);
    tree_move(tree, leaf, box);
    tree->living++;
    tree->quality.appended++;
    return leaf;
}

void tree_remove(tree *tree, uint32_t leaf) {
    ASSERT(tree->items.at[leaf] != NONE);
    tree_shift(tree, leaf, EMPTY_AABB);
    tree->quality.stretched++;
    tree->items.at[leaf] = NONE;
    tree->living--;
}

enum { CURVE_BITS = 11 };

/* How far along a Hilbert curve over a square of 2^CURVE_BITS cells a side. */
static uint32_t hilbert_distance(uint32_t x, uint32_t y) {
    uint32_t distance = 0;
    for (uint32_t bit = CURVE_BITS; bit-- > 0;) {
        uint32_t right = x >> bit & 1;
        uint32_t upper = y >> bit & 1;
        distance = 4 * distance + ((3 * right) ^ upper);
        /* The two lower quarters hold the curve mirrored about one diagonal or the other. */
        uint32_t lower = upper - 1;
        uint32_t change = ((x ^ y) ^ (0 - right)) & lower;
        x ^= change;
        y ^= change;
    }
    return distance;
}

/* Sorts keys, whose low halves index `boxes`, along the curve. Boxes that share a cell, as a cluster
 * far from the others does, are sorted again on a finer curve of their own; floats allow few such levels. */
static void sort_along_curve(uint64_t *keys, uint64_t *spare, uint32_t count, const aabb *boxes) {
    vec low = {HUGE_VAL, HUGE_VAL};
    vec high = {-HUGE_VAL, -HUGE_VAL};
    for (uint32_t i = 0; i < count; i++) {
        aabb box = boxes[key_low(keys[i])];
        vec middle = {(double)box.min_x + box.max_x, (double)box.min_y + box.max_y};
        low = vec_min(low, middle);
        high = vec_max(high, middle);
    }
    double side = max_f64(high.x - low.x, high.y - low.y);
    if (!(side > 0)) {
        return;
    }
    double cells = ((1 << CURVE_BITS) - 1) / side;
    for (uint32_t i = 0; i < count; i++) {
        aabb box = boxes[key_low(keys[i])];
        uint32_t x = (uint32_t)(((double)box.min_x + box.max_x - low.x) * cells);
        uint32_t y = (uint32_t)(((double)box.min_y + box.max_y - low.y) * cells);
        keys[i] = key_of(hilbert_distance(x, y), key_low(keys[i]));
    }
    sort_keys_by_high(keys, spare, count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && key_high(keys[end]) == key_high(keys[first])) {
            end++;
        }
        if (end - first > LANES) {
            sort_along_curve(keys + first, spare, end - first, boxes);
        }
    }
}

bool tree_rebuild(memory *heap, tree *tree, tree_scratch *scratch, bool canonical) {
    uint32_t count = tree->living;
    if (!array_reserve(heap, &scratch->keys, count) || !array_reserve(heap, &scratch->spare, count) ||
        !array_reserve(heap, &scratch->boxes, count)) {
        return false;
    }
    uint64_t *keys = scratch->keys.at;
    for (uint32_t leaf = 0, i = 0; leaf < tree->items.count; leaf++) {
        if (tree->items.at[leaf] != NONE) {
            keys[i++] = key_of(tree->items.at[leaf], leaf);
        }
    }
    if (canonical) { /* ties on the curve then fall by number, whatever the order was before */
        sort_keys(keys, scratch->spare.at, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        scratch->boxes.at[i] = tree_box(tree, key_low(keys[i]));
        tree->items.at[i] = key_high(keys[i]);
        keys[i] = i;
    }
    sort_along_curve(keys, scratch->spare.at, count, scratch->boxes.at);

    tree->first_bottom = first_bottom_for(count);
    tree->nodes.count = tree->first_bottom + bottom_nodes_for(count);
    clear_nodes(tree->nodes.at, tree->nodes.count);
    for (uint32_t leaf = 0; leaf < count; leaf++) {
        tree_shift(tree, leaf, scratch->boxes.at[key_low(keys[leaf])]);
        keys[leaf] = tree->items.at[key_low(keys[leaf])];
    }
    for (uint32_t leaf = 0; leaf < count; leaf++) {
        tree->items.at[leaf] = key_low(keys[leaf]);
    }
    tree->items.count = count;
    tree->quality = (tree_quality){0};
    tree_refit(tree);
    return true;
}
