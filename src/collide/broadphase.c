/* Proxies in and out of the trees, and AABB queries. */
#include "collide/broadphase.h"

#include "collide/filter_unions.h"

#include <string.h>

enum { LEAF_MASK = (1 << LEAF_BITS) - 1 };

static void note_tree_edit(broadphase *broad, const tree *changed) {
    broad->static_edits += changed == &broad->trees[TREE_STATIC];
}

bool broadphase_fit_scratch(memory *heap, broadphase *broad, uint32_t proxies, uint32_t leaves) {
    /* A query keeps what it has found so far, and walks one more tree's nodes and leaves. */
    return array_reserve(heap, &broad->moved, proxies + 1ULL) &&
           array_reserve(heap, &broad->queue, (uint64_t)leaves + leaves / 4 + 16 * (uint64_t)LANES);
}

bool broadphase_make_room(memory *heap, broadphase *broad, uint32_t more,
                          const uint32_t entering[TREE_KINDS]) {
    uint32_t leaves = 0;
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        tree *tree = &broad->trees[kind];
        uint32_t first_bottom = tree->first_bottom;
        if (entering[kind] > 0) {
            note_tree_edit(broad, tree);
        }
        if (entering[kind] > LEAF_MASK - tree->items.count ||
            (entering[kind] > 0 && !tree_make_room(heap, tree, entering[kind]))) {
            return false;
        }
        if (tree->first_bottom != first_bottom) {
            unite_all_filters(broad, tree);
        }
        leaves += tree->items.count + entering[kind];
    }
    return array_make_room(heap, &broad->proxies, more) && array_make_room(heap, &broad->marks, more) &&
           array_make_room(heap, &broad->groups, more) &&
           broadphase_fit_scratch(heap, broad, broad->proxies.count + more, leaves);
}

static void enter_tree(broadphase *broad, uint32_t id, tree_kind kind) {
    proxy *entering = &broad->proxies.at[id];
    note_tree_edit(broad, &broad->trees[kind]);
    entering->tree = kind & TREE_MASK;
    entering->leaf = tree_insert(&broad->trees[kind], id, entering->swept) & LEAF_MASK;
    unite_filters_above(broad, &broad->trees[kind], entering->leaf);
    broadphase_mark_moved(broad, id);
}

static void set_group(broadphase *broad, uint32_t id, int32_t group, bool sees_sensors) {
    proxy_group *kept = &broad->groups.at[id];
    broad->grouped += (uint32_t)((group != 0) - (kept->group != 0));
    broad->seeing += (uint32_t)(sees_sensors - kept->sees_sensors);
    *kept = (proxy_group){group, sees_sensors};
}

bool grouped_proxies_may_collide(const broadphase *broad, uint32_t first, uint32_t second) {
    const proxy *a = &broad->proxies.at[first];
    const proxy *b = &broad->proxies.at[second];
    collision_filter of_a = filter_of_proxy(broad, first);
    collision_filter of_b = filter_of_proxy(broad, second);
    return a->owner != b->owner && filters_may_meet(of_a, of_b) &&
           ((1U << a->tree | 1U << b->tree) & SOLID_TREES || of_a.sees_sensors || of_b.sees_sensors);
}

void broadphase_set_filter(broadphase *broad, uint32_t id, collision_filter filter) {
    proxy *own = &broad->proxies.at[id];
    note_tree_edit(broad, &broad->trees[own->tree]);
    own->layers = filter.layers;
    own->mask = filter.mask;
    set_group(broad, id, filter.group, filter.sees_sensors);
    unite_filters_above(broad, &broad->trees[own->tree], own->leaf);
    broadphase_mark_moved(broad, id);
}

void broadphase_place(broadphase *broad, uint32_t id, proxy made, collision_filter filter) {
    made.layers = filter.layers;
    made.mask = filter.mask;
    broad->proxies.at[id] = made;
    set_group(broad, id, filter.group, filter.sees_sensors);
    enter_tree(broad, id, (tree_kind)made.tree);
}

void broadphase_add(broadphase *broad, proxy made, collision_filter filter) {
    array_append(&broad->groups, (proxy_group){0});
    array_append(&broad->marks, 0);
    broadphase_place(broad, broad->proxies.count++, made, filter);
}

void broadphase_relocate(broadphase *broad, uint32_t from, uint32_t to, bool in_tree) {
    proxy moving = broad->proxies.at[to] = broad->proxies.at[from];
    broad->groups.at[to] = broad->groups.at[from];
    if (in_tree) {
        note_tree_edit(broad, &broad->trees[moving.tree]);
        broad->trees[moving.tree].items.at[moving.leaf] = to;
    }
}

void broadphase_vacate(broadphase *broad, uint32_t id) {
    broad->proxies.at[id] = (proxy){.tree = TREE_DISABLED};
    broad->groups.at[id] = (proxy_group){0};
}

void broadphase_remove(broadphase *broad, uint32_t id) {
    const proxy *leaving = &broad->proxies.at[id];
    note_tree_edit(broad, &broad->trees[leaving->tree]);
    tree_remove(&broad->trees[leaving->tree], leaving->leaf);
    set_group(broad, id, 0, false);
    broadphase_mark_moved(broad, id);
    broad->marks.at[id] = PROXY_MOVED | PROXY_REMOVED;
}

void broadphase_change_tree(broadphase *broad, uint32_t id, tree_kind kind) {
    const proxy *leaving = &broad->proxies.at[id];
    note_tree_edit(broad, &broad->trees[leaving->tree]);
    tree_remove(&broad->trees[leaving->tree], leaving->leaf);
    enter_tree(broad, id, kind);
}

void broadphase_move(broadphase *broad, uint32_t id, aabb fat) {
    const proxy *moving = &broad->proxies.at[id];
    note_tree_edit(broad, &broad->trees[moving->tree]);
    tree_move(&broad->trees[moving->tree], moving->leaf, fat);
    broadphase_mark_moved(broad, id);
}

void broadphase_gather_shifts(broadphase *broad) {
    uint8_t *marks = broad->marks.at;
    uint32_t *moved = broad->moved.at;
    uint32_t count = broad->moved.count;
    uint32_t end = broad->marks.count;
    uint64_t seen = 0;
    for (uint32_t first = 0; first < end; first += 8) {
        uint64_t eight = ~0ULL;
        if (first + 8 <= end) {
            memcpy(&eight, marks + first, 8);
        }
        for (uint32_t id = first; eight & PROXY_SHIFTED * EACH_BYTE && id < min_u32(first + 8, end); id++) {
            uint32_t mark = marks[id];
            moved[count] = id;
            count += mark == PROXY_SHIFTED;
            marks[id] = (uint8_t)((mark | mark / PROXY_SHIFTED) & (PROXY_MOVED | PROXY_REMOVED));
            seen |= mark;
        }
    }
    broad->moved.count = count;
    for (uint32_t trees = seen & PROXY_SHIFTED ? MOVING_TREES | 1U << TREE_TILES : 0; trees != 0;
         trees &= trees - 1) {
        tree_refit(&broad->trees[lowest_bit(trees)]);
    }
}

void broadphase_renumber(broadphase *broad, const uint32_t *new_id) {
    broad->static_edits++;
    broad->pairs.count = 0;
    broad->moved.count = 0;
    broad->marks.count = broad->proxies.count;
    memset(broad->marks.at, 0, broad->marks.count);
    for (uint32_t kind = 0; kind < TREE_KINDS; kind++) {
        EACH (uint32_t, item, broad->trees[kind].items) {
            *item = *item == NONE ? NONE : new_id[*item];
            if (*item != NONE && tree_is_among(kind, MOVING_TREES)) {
                broadphase_mark_moved(broad, *item);
            }
        }
    }
}

static bool rebuild_tree(memory *heap, broadphase *broad, tree *tree, bool canonical) {
    note_tree_edit(broad, tree);
    if (!tree_rebuild(heap, tree, &broad->scratch, canonical)) {
        return false;
    }
    unite_all_filters(broad, tree);
    if (tree->living > 0 && tree->filters.at[0].exclusive) {
        sort_crowds_by_filter(broad, tree);
        unite_all_filters(broad, tree);
    }
    for (uint32_t leaf = 0; leaf < tree->items.count; leaf++) {
        broad->proxies.at[tree->items.at[leaf]].leaf = leaf & LEAF_MASK;
    }
    return true;
}

void broadphase_rebuild_if_needed(memory *heap, broadphase *broad) {
    for (tree *tree = broad->trees; tree < broad->trees + TREE_KINDS; tree++) {
        if (tree_needs_rebuild(tree) && rebuild_tree(heap, broad, tree, false)) {
            continue;
        }
        if (tree->first_bottom > 0 && tree->quality.stretched > tree->living / 8) {
            note_tree_edit(broad, tree);
            tree_refit(tree);
        }
    }
}

bool broadphase_shrink_fat_aabbs(memory *heap, broadphase *broad) {
    tree *tree = &broad->trees[TREE_DYNAMIC];
    EACH (uint32_t, item, tree->items) {
        if (*item != NONE) {
            broadphase_move(broad, *item, broad->proxies.at[*item].swept);
        }
    }
    return rebuild_tree(heap, broad, tree, true);
}

ALWAYS_INLINE index_array query_trees(broadphase *broad, aabb box, uint32_t trees, bool rooms) {
    index_array found = {.at = broad->queue.at};
    for (; trees != 0; trees &= trees - 1) {
        const tree *tree = &broad->trees[lowest_bit(trees)];
        if (tree->living == 0) {
            continue;
        }
        uint32_t *queue = found.at + found.count;
        uint32_t level = tree_first_leaf(tree);
        uint32_t first;
        uint32_t end = broad->kernels->query(tree->nodes.at, level, box, queue, &first);
        for (uint32_t i = first; i < end; i++) {
            uint32_t id = tree->items.at[queue[i] - level];
            found.at[found.count] = id;
            found.count += rooms || aabb_overlap(box, broad->proxies.at[id].swept);
        }
    }
    return found;
}

index_array broadphase_query(broadphase *broad, aabb box, uint32_t trees) {
    return query_trees(broad, wraps(&broad->wrap) ? wrapped_aabb(&broad->wrap, box) : box, trees, false);
}

index_array broadphase_query_fat(broadphase *broad, aabb box, uint32_t trees) {
    return query_trees(broad, box, trees, true);
}
