/* Moved proxies are searched for a leaf at a time: one walk of each tree serves all that share the leaf,
 * and two leaves are then crossed in one go. */
#include "collide/pairs.h"

#include "base/sort.h"

#include <string.h>

enum { RATION = 16 * LANES }; /* pairs for each leaf */

typedef struct pair_search {
    memory *heap;
    broadphase *broad;
    key_array *found;
    uint64_t allowance; /* of dynamic pairs still to be found */
} pair_search;

/* Notes, for each leaf, which of its lanes have moved. */
static bool mark_moved_lanes(memory *heap, broadphase *broad) {
    broad->moved_leaves.count = 0;
    if (!array_reserve(heap, &broad->moved_leaves, broad->moved.count)) {
        return false;
    }
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        uint32_t had = broad->moved_lanes[kind].count;
        uint32_t leaves = broad->trees[kind].items.count / LANES + 1;
        if (leaves > had) {
            if (!array_resize(heap, &broad->moved_lanes[kind], leaves)) {
                return false;
            }
            memset(broad->moved_lanes[kind].at + had, 0, leaves - had);
        }
    }
    EACH (uint32_t, id, broad->moved) {
        const proxy *moved = &broad->proxies.at[*id];
        if (!(broad->marks.at[*id] & PROXY_GONE)) {
            uint8_t *lanes = &broad->moved_lanes[moved->tree].at[moved->slot / LANES];
            broad->moved_leaves.at[broad->moved_leaves.count] = key_of(moved->tree, moved->slot / LANES);
            broad->moved_leaves.count += *lanes == 0;
            *lanes = (uint8_t)(*lanes | 1U << moved->slot % LANES);
        }
    }
    return true;
}

/* Spreads each of eight bits over a byte. */
static uint64_t bytes_from_bits(uint32_t bits) {
    uint64_t one_each = bits * 0x0101010101010101ULL & 0x8040201008040201ULL;
    return ((one_each + 0x7F7F7F7F7F7F7F7FULL) >> 7 & 0x0101010101010101ULL) * 0xFF;
}

/* Which crossings of two leaves the first should report, laid out as kernels.cross does. Where both
 * proxies have moved, the earlier reports. */
static uint64_t crossings_to_report(const broadphase *broad, uint64_t own_leaf, uint64_t other_leaf) {
    const uint64_t own_lane_is_earlier = 0x7F3F1F0F07030100ULL;
    uint32_t own = broad->moved_lanes[key_high(own_leaf)].at[key_low(own_leaf)];
    uint32_t other = broad->moved_lanes[key_high(other_leaf)].at[key_low(other_leaf)];
    uint64_t earlier = own_leaf < other_leaf ? ~0ULL : own_leaf == other_leaf ? own_lane_is_earlier : 0;
    return own * 0x0101010101010101ULL & (earlier | ~bytes_from_bits(other));
}

static uint32_t lowest_bit_64(uint64_t bits) {
    return key_low(bits) != 0 ? lowest_bit(key_low(bits)) : 32 + lowest_bit(key_high(bits));
}

static void report_crossings(pair_search *search, const uint32_t *own, const uint32_t *other, uint64_t bits) {
    const proxy *proxies = search->broad->proxies.at;
    uint64_t *found = search->found->at;
    uint32_t count = search->found->count;
    for (; bits != 0; bits &= bits - 1) {
        uint32_t bit = lowest_bit_64(bits);
        uint32_t a = own[bit % LANES];
        uint32_t b = other[bit / LANES];
        found[count] = key_of(min_u32(a, b), max_u32(a, b));
        count += proxies_may_meet(&proxies[a], &proxies[b]) & (proxies[a].active | proxies[b].active);
    }
    search->found->count = count;
}

static pairs_outcome search_tree(pair_search *search, uint64_t leaf, aabb around, tree_kind kind) {
    broadphase *broad = search->broad;
    const tree *own = &broad->trees[key_high(leaf)];
    const tree *other = &broad->trees[kind];
    bool counted = own == other && kind == TREE_DYNAMIC;
    uint32_t first;
    uint32_t end = broad->code->descend(other->nodes.at, other->first_leaf, around, broad->queue.at, &first);
    for (uint32_t i = first; i < end; i++) {
        uint32_t other_leaf = broad->queue.at[i] - other->first_leaf;
        uint64_t wanted = crossings_to_report(broad, leaf, key_of(kind, other_leaf));
        if (wanted == 0) {
            continue;
        }
        if (!array_make_room(search->heap, search->found, LANES * LANES)) {
            return PAIRS_NO_MEMORY;
        }
        uint32_t before = search->found->count;
        uint64_t bits = broad->code->cross(own->nodes.at + own->first_leaf + key_low(leaf),
                                           other->nodes.at + broad->queue.at[i]);
        report_crossings(search, own->items.at + (size_t)LANES * key_low(leaf),
                         other->items.at + (size_t)LANES * other_leaf, bits & wanted);
        uint32_t spent = counted ? search->found->count - before : 0;
        if (spent > search->allowance) {
            return PAIRS_TOO_MANY;
        }
        search->allowance -= spent;
    }
    return PAIRS_FOUND;
}

static pairs_outcome search_leaf(pair_search *search, uint64_t leaf, uint32_t trees, bool ration) {
    const broadphase *broad = search->broad;
    const tree *own = &broad->trees[key_high(leaf)];
    aabb around = EMPTY_AABB;
    for (uint32_t lanes = broad->moved_lanes[key_high(leaf)].at[key_low(leaf)]; lanes != 0;
         lanes &= lanes - 1) {
        around = aabb_union(around, tree_box(own, LANES * key_low(leaf) + lowest_bit(lanes)));
    }
    if (key_high(leaf) >= TREE_STATIC) {
        trees &= 1U << TREE_DYNAMIC | 1U << TREE_KINEMATIC;
    }
    search->allowance = ration ? RATION : search->allowance;
    for (; trees != 0; trees &= trees - 1) {
        tree_kind kind = (tree_kind)lowest_bit(trees);
        pairs_outcome outcome =
            broad->trees[kind].living > 0 ? search_tree(search, leaf, around, kind) : PAIRS_FOUND;
        if (outcome == PAIRS_NO_MEMORY || (outcome == PAIRS_TOO_MANY && !ration)) {
            return outcome;
        }
    }
    return PAIRS_FOUND;
}

static void drop_moved_pairs(broadphase *broad) {
    const uint8_t *marks = broad->marks.at;
    uint64_t *pairs = broad->pairs.at;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = broad->pairs.count; i < count; i++) {
        uint64_t pair = pairs[i];
        pairs[kept] = pair;
        kept += (marks[key_high(pair)] | marks[key_low(pair)]) == 0;
    }
    broad->pairs.count = kept;
}

void drop_inactive_pairs(broadphase *broad) {
    uint32_t kept = 0;
    EACH (uint64_t, pair, broad->pairs) {
        broad->pairs.at[kept] = *pair;
        kept += broad->proxies.at[key_high(*pair)].active | broad->proxies.at[key_low(*pair)].active;
    }
    broad->pairs.count = kept;
}

/* From the back, so that it needs no second list. */
static void merge_pairs(key_array *pairs, const key_array *found) {
    uint64_t *at = pairs->at;
    uint32_t old = pairs->count;
    uint32_t fresh = found->count;
    while (old > 0 && fresh > 0) {
        bool take_old = at[old - 1] > found->at[fresh - 1];
        at[old + fresh - 1] = take_old ? at[old - 1] : found->at[fresh - 1];
        old -= take_old;
        fresh -= !take_old;
    }
    if (fresh > 0) {
        memcpy(at, found->at, fresh * sizeof *at);
    }
    pairs->count += found->count;
}

static uint32_t count_dynamic_pairs(const broadphase *broad) {
    uint32_t count = 0;
    EACH (uint64_t, pair, broad->pairs) {
        count += broad->proxies.at[key_high(*pair)].tree == TREE_DYNAMIC &&
                 broad->proxies.at[key_low(*pair)].tree == TREE_DYNAMIC;
    }
    return count;
}

pairs_outcome update_pairs(memory *heap, broadphase *broad, uint32_t trees, uint32_t limit, bool ration) {
    if (broad->moved.count > 0) {
        if (!mark_moved_lanes(heap, broad)) {
            return PAIRS_NO_MEMORY;
        }
        key_array *found = &broad->scratch.keys;
        found->count = 0;
        pair_search search = {heap, broad, found, limit};
        pairs_outcome outcome = PAIRS_FOUND;
        for (uint32_t i = 0; i < broad->moved_leaves.count && outcome == PAIRS_FOUND; i++) {
            outcome = search_leaf(&search, broad->moved_leaves.at[i], trees, ration);
        }
        EACH (uint64_t, leaf, broad->moved_leaves) {
            broad->moved_lanes[key_high(*leaf)].at[key_low(*leaf)] = 0;
        }
        if (outcome != PAIRS_FOUND) {
            return outcome;
        }
        drop_moved_pairs(broad);
        if (!array_reserve(heap, &broad->scratch.spare, found->count) ||
            !array_make_room(heap, &broad->pairs, found->count)) {
            return PAIRS_NO_MEMORY;
        }
        sort_keys(found->at, broad->scratch.spare.at, found->count);
        merge_pairs(&broad->pairs, found);
    }
    if (ration) {
        return PAIRS_FOUND;
    }
    EACH (uint32_t, id, broad->moved) {
        broad->marks.at[*id] &= PROXY_GONE;
    }
    broad->moved.count = 0;
    return broad->pairs.count > limit && count_dynamic_pairs(broad) > limit ? PAIRS_TOO_MANY : PAIRS_FOUND;
}
