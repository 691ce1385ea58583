/* The pairs of proxies that have moved are dropped from the sorted list, found again, and merged into it. */
#include "collide/pairs.h"

#include "base/sort.h"
#include "collide/filter_unions.h"
#include "collide/pair_search.h"

#include <string.h>

/* find_moved_pairs by a plain query, which is quicker where a lone body moves, as in a prediction. */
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

pairs_outcome update_pairs(memory *heap, thread_pool *workers, broadphase *broad, uint32_t trees,
                           uint32_t limit, bool ration) {
    if (broad->moved.count > 0) {
        pairs_outcome outcome = one_has_moved(broad) && !ration
                                    ? find_lone_pairs(heap, broad, trees)
                                    : find_moved_pairs(heap, workers, broad, trees, limit, ration);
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
