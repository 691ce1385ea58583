/* Dual tree traversal: two trees, or a tree and itself, are walked down together, LANES by LANES boxes at
 * a time. Each node has a bit for each lane with a moved proxy beneath it, and the walk goes only where
 * one side has. */
#include "collide/pairs.h"

#include "base/sort.h"
#include "collide/filter_unions.h"

#include <string.h>

enum { PAIR_CAP = 16 * LANES }; /* pairs for each bottom node, when pairs are capped */

typedef struct walked_tree {
    const tree *tree;
    uint8_t *moved;
} walked_tree;

typedef struct pair_search {
    memory *heap;
    broadphase *broad;
    key_array *found;
    pairs_outcome outcome;
    uint32_t trees; /* those in which moved proxies look for others */
    walked_tree a, b;
    uint64_t a_counts; /* all ones, or 0 where b's moves are not to be looked for in a */
    bool by_filter;    /* the unions of the nodes' filters may rule pairs out */
    bool both_sensors;
    uint64_t most;        /* pairs found, before the search is given up */
    uint32_t *leaf_pairs; /* NULL unless pairs are capped: how many each bottom node has had */
} pair_search;

/* Then it is quicker to find every pair afresh. */
static bool most_have_moved(const broadphase *broad, uint32_t trees) {
    return trees & DYNAMIC_TREES && broad->moved.count > max_u32(broad->proxies.count / 2, LANES);
}

static bool mark_moved_lanes(memory *heap, broadphase *broad, bool all) {
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        uint32_t had = broad->moved_lanes[kind].count;
        uint32_t nodes = broad->trees[kind].nodes.count + 1;
        if (nodes > had) {
            if (!array_resize(heap, &broad->moved_lanes[kind], nodes)) {
                return false;
            }
            memset(broad->moved_lanes[kind].at + had, 0, nodes - had);
        }
    }
    if (all) {
        for (uint32_t trees = MOVING_TREES; trees != 0; trees &= trees - 1) {
            memset(broad->moved_lanes[lowest_bit(trees)].at, 0xFF,
                   broad->trees[lowest_bit(trees)].nodes.count);
        }
        return true;
    }
    EACH (uint32_t, id, broad->moved) {
        const proxy *moved = &broad->proxies.at[*id];
        uint8_t *lanes = broad->moved_lanes[moved->tree].at;
        bool climbs = !(broad->marks.at[*id] & PROXY_REMOVED);
        for (uint32_t child = tree_first_leaf(&broad->trees[moved->tree]) + moved->leaf; climbs;) {
            uint32_t node = (child - 1) / LANES;
            climbs = lanes[node] == 0 && node > 0;
            lanes[node] = (uint8_t)(lanes[node] | 1U << (child - 1) % LANES);
            child = node;
        }
    }
    return true;
}

static void clear_moved_lanes(const tree *tree, uint8_t *moved, uint32_t node) {
    for (uint32_t lanes = node < tree->first_bottom ? moved[node] : 0; lanes != 0; lanes &= lanes - 1) {
        clear_moved_lanes(tree, moved, LANES * node + 1 + lowest_bit(lanes));
    }
    moved[node] = 0;
}

/* Spreads each of eight bits over a byte. */
static uint64_t bytes_from_bits(uint32_t bits) {
    uint64_t one_each = bits * EACH_BYTE & 0x8040201008040201ULL;
    return ((one_each + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE) * 0xFF;
}

/* A bottom node that has reached the cap is closed, as is a node whose children all are. */
static void count_toward_cap(const pair_search *search, uint32_t bottom, uint32_t pairs) {
    uint8_t *open = search->a.moved;
    search->leaf_pairs[bottom] += pairs;
    open[bottom] = search->leaf_pairs[bottom] > PAIR_CAP ? 0 : open[bottom];
    for (uint32_t node = bottom; node > 0 && open[node] == 0; node = (node - 1) / LANES) {
        open[(node - 1) / LANES] &= (uint8_t) ~(1U << (node - 1) % LANES);
    }
}

static void report_crossings(pair_search *search, uint32_t a, uint32_t b, uint64_t bits) {
    if (!array_make_room(search->heap, search->found, (uint64_t)LANES * LANES)) {
        search->outcome = PAIRS_NO_MEMORY;
        return;
    }
    const uint32_t *items_a = search->a.tree->items.at + (size_t)LANES * (a - search->a.tree->first_bottom);
    const uint32_t *items_b = search->b.tree->items.at + (size_t)LANES * (b - search->b.tree->first_bottom);
    const proxy *proxies = search->broad->proxies.at;
    uint64_t *found = search->found->at;
    uint32_t count = search->found->count;
    for (; bits != 0; bits &= bits - 1) {
        uint32_t bit = lowest_bit_64(bits);
        uint32_t one = items_a[bit % LANES];
        uint32_t other = items_b[bit / LANES];
        found[count] = pair_key(one, other);
        count +=
            proxies_may_collide(search->broad, one, other) & (proxies[one].active | proxies[other].active);
    }
    if (search->leaf_pairs) {
        count_toward_cap(search, a, count - search->found->count);
        count_toward_cap(search, b, count - search->found->count);
    }
    search->found->count = count;
    search->outcome = count > search->most ? PAIRS_TOO_MANY : search->outcome;
}

/* The overlaps between two nodes' lanes that are to be followed, laid out as kernels.cross does. */
ALWAYS_INLINE uint64_t crossings_of(const pair_search *search, uint32_t a, uint32_t b) {
    const uint64_t a_is_earlier = 0x7F3F1F0F07030100ULL;
    const uint64_t a_is_no_later = 0xFF7F3F1F0F070301ULL;
    uint64_t a_moved = search->a.moved[a] * EACH_BYTE;
    uint64_t b_moved = bytes_from_bits(search->b.moved[b]) & search->a_counts;
    uint64_t wanted = search->leaf_pairs ? a_moved & b_moved : a_moved | b_moved;
    if (a == b && search->a.tree == search->b.tree) {
        wanted &= a < search->a.tree->first_bottom ? a_is_no_later : a_is_earlier;
    }
    return wanted == 0 ? 0
                       : wanted & search->broad->kernels->cross(search->a.tree->nodes.at + a,
                                                                search->b.tree->nodes.at + b);
}

/* 0 for a bottom node, which cannot be opened. */
static float perimeter_to_open(const tree *tree, uint32_t node) {
    if (node >= tree->first_bottom || node == 0) {
        return node < tree->first_bottom ? 1 : 0;
    }
    return aabb_half_perimeter(node_box(&tree->nodes.at[(node - 1) / LANES], (node - 1) % LANES)) + 1e-30F;
}

static void collide_nodes(pair_search *search, uint32_t a, uint32_t b);

/* Opens both, or only one that is much the larger. */
static void open_nodes(pair_search *search, uint32_t a, uint32_t b, uint64_t bits) {
    float perimeter_a = perimeter_to_open(search->a.tree, a);
    float perimeter_b = perimeter_to_open(search->b.tree, b);
    bool comparable = a != 0 && b != 0;
    bool opens_a = perimeter_a > 0 && !(comparable && perimeter_b > 3 * perimeter_a);
    bool opens_b = perimeter_b > 0 && !(comparable && perimeter_a > 3 * perimeter_b);
    while (bits != 0 && search->outcome == PAIRS_FOUND) {
        uint32_t bit = lowest_bit_64(bits);
        uint64_t lane_of_a = EACH_BYTE << bit % LANES;
        uint64_t lane_of_b = 0xFFULL << bit / LANES * LANES;
        bits &= ~((opens_a ? lane_of_a : ~0ULL) & (opens_b ? lane_of_b : ~0ULL));
        collide_nodes(search, opens_a ? LANES * a + 1 + bit % LANES : a,
                      opens_b ? LANES * b + 1 + bit / LANES : b);
    }
}

static bool nodes_may_meet(const pair_search *search, uint32_t a, uint32_t b) {
    collision_filter of_a = search->a.tree->filters.at[a];
    collision_filter of_b = search->b.tree->filters.at[b];
    return filters_may_meet(of_a, of_b) && (!search->both_sensors || of_a.sees_sensors || of_b.sees_sensors);
}

static void collide_nodes(pair_search *search, uint32_t a, uint32_t b) {
    uint64_t bits = !search->by_filter || nodes_may_meet(search, a, b) ? crossings_of(search, a, b) : 0;
    if (bits == 0) {
        return;
    }
    if (a >= search->a.tree->first_bottom && b >= search->b.tree->first_bottom) {
        report_crossings(search, a, b, bits);
    } else {
        open_nodes(search, a, b, bits);
    }
}

/* If only one of the two is dynamic, it is the first. */
static void collide_trees(pair_search *search, tree_kind a, tree_kind b) {
    broadphase *broad = search->broad;
    if (search->outcome == PAIRS_FOUND && broad->trees[a].living > 0 && broad->trees[b].living > 0 &&
        tree_is_among(b, search->trees)) {
        search->a = (walked_tree){&broad->trees[a], broad->moved_lanes[a].at};
        search->b = (walked_tree){&broad->trees[b], broad->moved_lanes[b].at};
        search->a_counts = tree_is_among(a, search->trees) ? ~0ULL : 0;
        search->both_sensors = !((1U << a | 1U << b) & SOLID_TREES);
        search->by_filter = search->both_sensors || broad->trees[a].filters.at[0].exclusive ||
                            broad->trees[b].filters.at[0].exclusive;
        collide_nodes(search, 0, 0);
    }
}

/* A limit that grows with the world. */
static uint64_t scaled_limit(const broadphase *broad, uint32_t base) {
    uint64_t living = 0;
    for (int kind = 0; kind < TREE_DISABLED; kind++) {
        living += broad->trees[kind].living;
    }
    return base + MAX_PAIRS_PER_PART * living;
}

static void find_immovable_sensor_pairs(pair_search *search) {
    for (tree_kind immovable = TREE_KINEMATIC; immovable <= TREE_WALLS; immovable++) {
        collide_trees(search, TREE_DYNAMIC_SENSORS, immovable);
        collide_trees(search, TREE_KINEMATIC_SENSORS, immovable);
    }
    collide_trees(search, TREE_DYNAMIC, TREE_KINEMATIC_SENSORS);
    collide_trees(search, TREE_DYNAMIC, TREE_STATIC_SENSORS);
    collide_trees(search, TREE_KINEMATIC, TREE_STATIC_SENSORS);
    for (tree_kind other = TREE_KINEMATIC_SENSORS; search->broad->seeing > 0 && other <= TREE_STATIC_SENSORS;
         other++) {
        collide_trees(search, TREE_DYNAMIC_SENSORS, other);
        collide_trees(search, TREE_KINEMATIC_SENSORS, other);
    }
}

static void find_immovable_pairs(pair_search *search) {
    search->most = scaled_limit(search->broad, BASE_MAX_IMMOVABLE_PAIRS);
    for (tree_kind immovable = TREE_KINEMATIC; immovable <= TREE_WALLS; immovable++) {
        collide_trees(search, TREE_DYNAMIC, immovable);
    }
    if (broadphase_has_sensors(search->broad)) {
        find_immovable_sensor_pairs(search);
    }
    if (search->outcome == PAIRS_TOO_MANY) {
        search->outcome = PAIRS_NO_MEMORY;
        search->heap->failed = search->broad->pair_overflow = true;
    }
}

static void find_dynamic_sensor_pairs(pair_search *search) {
    uint32_t others = search->found->count;
    search->most = others + scaled_limit(search->broad, BASE_MAX_SENSOR_PAIRS);
    collide_trees(search, TREE_DYNAMIC_SENSORS, TREE_DYNAMIC);
    collide_trees(search, TREE_DYNAMIC_SENSORS, TREE_DYNAMIC_SENSORS);
    if (search->outcome == PAIRS_TOO_MANY) {
        search->outcome = PAIRS_FOUND;
        search->found->count = others;
        search->broad->sensor_overflow = true;
    }
}

static void find_dynamic_pairs(pair_search *search, uint32_t limit, bool ration) {
    broadphase *broad = search->broad;
    search->most = ration ? UINT64_MAX : (uint64_t)search->found->count + limit;
    search->leaf_pairs =
        ration ? memset(broad->queue.at, 0, broad->trees[TREE_DYNAMIC].nodes.count * sizeof(uint32_t)) : NULL;
    collide_trees(search, TREE_DYNAMIC, TREE_DYNAMIC);
}

static pairs_outcome find_moved_pairs(memory *heap, broadphase *broad, uint32_t trees, uint32_t limit,
                                      bool ration) {
    if (!mark_moved_lanes(heap, broad, most_have_moved(broad, trees))) {
        return PAIRS_NO_MEMORY;
    }
    pair_search search = {.heap = heap, .broad = broad, .found = &broad->scratch.keys, .trees = trees};
    search.found->count = 0;
    find_immovable_pairs(&search);
    if (broad->trees[TREE_DYNAMIC_SENSORS].living > 0 && !broad->sensor_overflow) {
        find_dynamic_sensor_pairs(&search);
    }
    find_dynamic_pairs(&search, limit, ration); /* last, since rationing spoils the marks on the lanes */
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        if (most_have_moved(broad, trees)) {
            memset(broad->moved_lanes[kind].at, 0, broad->trees[kind].nodes.count);
        } else {
            clear_moved_lanes(&broad->trees[kind], broad->moved_lanes[kind].at, 0);
        }
    }
    return search.outcome;
}

/* The same by a plain search, which is quicker where a lone body moves, as in a prediction. */
static pairs_outcome find_lone_pairs(memory *heap, broadphase *broad, uint32_t trees) {
    uint32_t id = broad->moved.at[0];
    index_array near = broadphase_query_fat(broad, broadphase_fat_aabb(broad, id), trees);
    key_array *found = &broad->scratch.keys;
    found->count = 0;
    if (!array_reserve(heap, found, near.count)) {
        return PAIRS_NO_MEMORY;
    }
    EACH (uint32_t, other, near) {
        found->at[found->count] = pair_key(id, *other);
        found->count += proxies_may_collide(broad, id, *other);
    }
    return PAIRS_FOUND;
}

static bool one_has_moved(const broadphase *broad) {
    const proxy *first = &broad->proxies.at[broad->moved.at[0]];
    return broad->moved.count == 1 && first->tree == TREE_DYNAMIC && first->active &&
           !(broad->marks.at[broad->moved.at[0]] & PROXY_REMOVED);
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

/* Sorts the pairs that a search has found into the list. */
static bool list_found_pairs(memory *heap, broadphase *broad) {
    const key_array *found = &broad->scratch.keys;
    if (!array_reserve(heap, &broad->scratch.spare, found->count) ||
        !array_make_room(heap, &broad->pairs, found->count)) {
        return false;
    }
    sort_keys(found->at, broad->scratch.spare.at, found->count);
    merge_pairs(&broad->pairs, found);
    return true;
}

/* Each kind has a limit of its own. In a dynamic sensor pair both are dynamic, and one or both are sensors.
 */
typedef enum pair_kind { IMMOVABLE_PAIR, DYNAMIC_SOLID_PAIR, DYNAMIC_SENSOR_PAIR } pair_kind;

static pair_kind kind_of_pair(const broadphase *broad, uint64_t pair) {
    uint32_t trees =
        1U << broad->proxies.at[key_high(pair)].tree | 1U << broad->proxies.at[key_low(pair)].tree;
    return trees & IMMOVABLE_TREES ? IMMOVABLE_PAIR
           : trees & SENSOR_TREES  ? DYNAMIC_SENSOR_PAIR
                                   : DYNAMIC_SOLID_PAIR;
}

static bool has_more_pairs(const broadphase *broad, pair_kind kind, uint64_t limit) {
    uint32_t count = 0;
    for (uint32_t i = 0; broad->pairs.count > limit && i < broad->pairs.count; i++) {
        count += kind_of_pair(broad, broad->pairs.at[i]) == kind;
    }
    return count > limit;
}

pairs_outcome update_pairs(memory *heap, broadphase *broad, uint32_t trees, uint32_t limit, bool ration) {
    if (broad->moved.count > 0) {
        pairs_outcome outcome = one_has_moved(broad) && !ration
                                    ? find_lone_pairs(heap, broad, trees)
                                    : find_moved_pairs(heap, broad, trees, limit, ration);
        if (outcome != PAIRS_FOUND) {
            return outcome;
        }
        broad->pairs.count = most_have_moved(broad, trees) ? 0 : broad->pairs.count;
        drop_moved_pairs(broad);
        if (!list_found_pairs(heap, broad)) {
            return PAIRS_NO_MEMORY;
        }
    }
    broad->sensor_overflow |=
        broad->pairs.count > BASE_MAX_SENSOR_PAIRS &&
        has_more_pairs(broad, DYNAMIC_SENSOR_PAIR, scaled_limit(broad, BASE_MAX_SENSOR_PAIRS));
    if (ration) {
        return PAIRS_FOUND;
    }
    EACH (uint32_t, id, broad->moved) {
        broad->marks.at[*id] &= PROXY_REMOVED;
    }
    broad->moved.count = 0;
    return has_more_pairs(broad, DYNAMIC_SOLID_PAIR, limit) ? PAIRS_TOO_MANY : PAIRS_FOUND;
}

static bool find_pairs_of_sensor(memory *heap, broadphase *broad, uint32_t id) {
    const proxy *sensor = &broad->proxies.at[id];
    index_array near =
        broadphase_query_for(broad, id, sensor->swept, trees_crossed_by(broad, sensor) & DYNAMIC_TREES);
    EACH (uint32_t, other_id, near) {
        const proxy *other = &broad->proxies.at[*other_id];
        if ((other->tree == TREE_DYNAMIC || id < *other_id) && proxies_may_collide(broad, id, *other_id) &&
            (sensor->active || other->active) &&
            !array_push(heap, &broad->scratch.keys, pair_key(id, *other_id))) {
            return false;
        }
    }
    return true;
}

bool ration_sensor_pairs(memory *heap, broadphase *broad) {
    uint32_t kept = 0;
    EACH (uint64_t, pair, broad->pairs) {
        broad->pairs.at[kept] = *pair;
        kept += kind_of_pair(broad, *pair) != DYNAMIC_SENSOR_PAIR;
    }
    broad->pairs.count = kept;
    broad->sensor_overflow = false;
    broad->scratch.keys.count = 0;
    uint64_t limit = scaled_limit(broad, BASE_MAX_SENSOR_PAIRS);
    bool room = true;
    for (uint32_t id = 0; id < broad->proxies.count; id++) {
        if (broad->proxies.at[id].tree == TREE_DYNAMIC_SENSORS && !(broad->marks.at[id] & PROXY_REMOVED)) {
            broadphase_mark_moved(broad, id); /* these pairs hold for one slice only */
            room = room && find_pairs_of_sensor(heap, broad, id) && broad->scratch.keys.count <= limit;
        }
    }
    return list_found_pairs(heap, broad) && !room;
}
