/* Dual tree traversal: two trees, or a tree and itself, are walked down together, LANES by LANES boxes at
 * a time. Each node has a bit for each lane with a moved proxy beneath it, and the walk goes only where
 * one side has. */
#include "collide/pair_search.h"

#include "base/sort.h"
#include "collide/filter_unions.h"

#include <string.h>

enum { PAIR_CAP = 16 * LANES }; /* pairs for each bottom node, when pairs are capped */

typedef struct walked_tree {
    const tree *tree;
    uint8_t *moved;
} walked_tree;

typedef struct pair_search {
    memory *heap; /* NULL on a worker, whose list cannot grow */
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
    if (search->found->count + LANES * LANES > search->found->capacity &&
        !(search->heap && array_make_room(search->heap, search->found, (uint64_t)LANES * LANES))) {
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
static void choose_trees(pair_search *search, tree_kind a, tree_kind b) {
    broadphase *broad = search->broad;
    search->a = (walked_tree){&broad->trees[a], broad->moved_lanes[a].at};
    search->b = (walked_tree){&broad->trees[b], broad->moved_lanes[b].at};
    search->a_counts = tree_is_among(a, search->trees) ? ~0ULL : 0;
    search->both_sensors = !((1U << a | 1U << b) & SOLID_TREES);
    search->by_filter = search->both_sensors || broad->trees[a].filters.at[0].exclusive ||
                        broad->trees[b].filters.at[0].exclusive;
}

static void collide_trees(pair_search *search, tree_kind a, tree_kind b) {
    const tree *trees = search->broad->trees;
    if (search->outcome == PAIRS_FOUND && trees[a].living > 0 && trees[b].living > 0 &&
        tree_is_among(b, search->trees)) {
        choose_trees(search, a, b);
        collide_nodes(search, 0, 0);
    }
}

uint64_t scaled_limit(const broadphase *broad, uint32_t base) {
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

/* The dynamic tree against itself, as shares of the nodes of one level, each with a part of the spare list.
 */
typedef struct shared_search {
    pair_search model;
    uint32_t first_node, nodes, shares;
    key_array found[MAX_PAIR_SHARES];
} shared_search;

/* Each node is tried against itself and all the later ones of its level, which a query finds. */
static uint32_t search_shares(void *context, uint32_t first, uint32_t end) {
    shared_search *whole = context;
    pair_search search = whole->model;
    const tree_node *nodes = search.a.tree->nodes.at;
    for (uint32_t share = first; share < end; share++) {
        key_array found = whole->found[share];
        search.found = &found;
        for (uint32_t a = whole->first_node + share; a < whole->first_node + whole->nodes;
             a += whole->shares) {
            uint32_t queue[LANES * LANES + 2 * LANES + 1];
            uint32_t from;
            uint32_t to = search.broad->kernels->query(
                nodes, whole->first_node, node_box(&nodes[(a - 1) / LANES], (a - 1) % LANES), queue, &from);
            for (; from < to && search.outcome == PAIRS_FOUND; from++) {
                if (queue[from] >= a) {
                    collide_nodes(&search, a, queue[from]);
                }
            }
        }
        whole->found[share] = found;
    }
    return search.outcome != PAIRS_FOUND;
}

/* The list is sorted afterward, so it does not matter who finds a pair. False, with nothing found, if a
 * share has many more pairs than the last slice gives reason to expect. */
static bool find_dynamic_pairs_in_parallel(pair_search *search, thread_pool *workers) {
    broadphase *broad = search->broad;
    const tree *tree = &broad->trees[TREE_DYNAMIC];
    shared_search whole = {*search, 1 + LANES, LANES * LANES,
                           .shares = min_u32(2 * thread_pool_size(workers), MAX_PAIR_SHARES)};
    uint32_t room = 2 * (broad->pairs.count / whole.shares) + 4 * LANES * LANES;
    if (tree->first_bottom < whole.first_node || !tree_is_among(TREE_DYNAMIC, search->trees) ||
        !array_reserve(search->heap, &broad->scratch.spare, (uint64_t)room * whole.shares)) {
        return false;
    }
    choose_trees(&whole.model, TREE_DYNAMIC, TREE_DYNAMIC);
    whole.model.heap = NULL;
    for (uint32_t share = 0; share < whole.shares; share++) {
        whole.found[share] =
            (key_array){.at = broad->scratch.spare.at + (size_t)share * room, .capacity = room};
    }
    if (parallel_for(workers, search_shares, &whole, whole.shares, 1)) {
        return false;
    }
    for (const key_array *part = whole.found; part < whole.found + whole.shares; part++) {
        if (!array_make_room(search->heap, search->found, part->count)) {
            search->outcome = PAIRS_NO_MEMORY;
            return true;
        }
        memcpy(search->found->at + search->found->count, part->at, part->count * sizeof *part->at);
        search->found->count += part->count;
    }
    search->outcome = search->found->count > search->most ? PAIRS_TOO_MANY : PAIRS_FOUND;
    return true;
}

static void find_dynamic_pairs(pair_search *search, thread_pool *workers, uint32_t limit, bool ration) {
    broadphase *broad = search->broad;
    search->most = ration ? UINT64_MAX : (uint64_t)search->found->count + limit;
    search->leaf_pairs =
        ration ? memset(broad->queue.at, 0, broad->trees[TREE_DYNAMIC].nodes.count * sizeof(uint32_t)) : NULL;
    bool in_parallel = has_workers(workers) && !ration && search->outcome == PAIRS_FOUND &&
                       broad->moved.count >= MIN_MOVES_FOR_THREADS;
    if (!in_parallel || !find_dynamic_pairs_in_parallel(search, workers)) {
        collide_trees(search, TREE_DYNAMIC, TREE_DYNAMIC);
    }
}

pairs_outcome find_moved_pairs(memory *heap, thread_pool *workers, broadphase *broad, uint32_t trees,
                               uint32_t limit, bool ration) {
    if (!mark_moved_lanes(heap, broad, most_have_moved(broad, trees))) {
        return PAIRS_NO_MEMORY;
    }
    pair_search search = {.heap = heap, .broad = broad, .found = &broad->scratch.keys, .trees = trees};
    search.found->count = 0;
    find_immovable_pairs(&search);
    if (broad->trees[TREE_DYNAMIC_SENSORS].living > 0 && !broad->sensor_overflow) {
        find_dynamic_sensor_pairs(&search);
    }
    find_dynamic_pairs(&search, workers, limit,
                       ration); /* last, since rationing spoils the marks on the lanes */
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        if (most_have_moved(broad, trees)) {
            memset(broad->moved_lanes[kind].at, 0, broad->trees[kind].nodes.count);
        } else {
            clear_moved_lanes(&broad->trees[kind], broad->moved_lanes[kind].at, 0);
        }
    }
    return search.outcome;
}
