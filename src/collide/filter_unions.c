/* A removal leaves the unions above it too wide until the next rebuild, which changes no result. */
#include "collide/filter_unions.h"

#include "base/sort.h"

static collision_filter filter_union(collision_filter a, collision_filter b) {
    int32_t group = a.group == b.group || b.group == EMPTY_GROUP ? a.group
                    : a.group == EMPTY_GROUP                     ? b.group
                    : a.group > 0 || b.group > 0                 ? SEVERAL_GROUPS
                                                                 : 0;
    return (collision_filter){a.layers | b.layers, a.mask | b.mask, group, a.sees_sensors || b.sees_sensors,
                              a.exclusive || b.exclusive};
}

/* The proxy in a child of a bottom node, or NONE. */
static uint32_t proxy_in_child(const tree *boxes, uint32_t child) {
    uint32_t leaf = child - tree_first_leaf(boxes);
    return leaf < boxes->items.count ? boxes->items.at[leaf] : NONE;
}

static void unite_children(const broadphase *broad, tree *boxes, uint32_t node) {
    collision_filter all = {.group = EMPTY_GROUP};
    for (uint32_t child = LANES * node + 1; child <= LANES * node + LANES; child++) {
        if (child < boxes->nodes.count) {
            all = filter_union(all, boxes->filters.at[child]);
        } else if (proxy_in_child(boxes, child) != NONE) {
            all = filter_union(all, filter_of_proxy(broad, proxy_in_child(boxes, child)));
        }
    }
    boxes->filters.at[node] = all;
}

void unite_filters_above(const broadphase *broad, tree *boxes, uint32_t leaf) {
    boxes->filters.count = boxes->nodes.count;
    for (uint32_t node = tree_first_leaf(boxes) + leaf; node > 0;) {
        node = (node - 1) / LANES;
        unite_children(broad, boxes, node);
    }
}

void unite_all_filters(const broadphase *broad, tree *boxes) {
    boxes->filters.count = boxes->nodes.count;
    for (uint32_t node = boxes->nodes.count; node-- > 0;) {
        unite_children(broad, boxes, node);
    }
}

/* A stable sort of a run of leaves, by a hash of their filters. */
static void sort_leaves_by_filter(broadphase *broad, tree *boxes, uint32_t first, uint32_t count) {
    uint64_t *keys = broad->scratch.keys.at;
    uint32_t *items = boxes->items.at + first;
    for (uint32_t i = 0; i < count; i++) {
        collision_filter filter = filter_of_proxy(broad, items[i]);
        uint64_t hash = mix_bits(mix_bits(key_of(filter.layers, filter.mask)) + (uint32_t)filter.group);
        keys[i] = key_of(key_high(hash), i);
        broad->scratch.boxes.at[i] = tree_box(boxes, first + i);
    }
    sort_keys_by_high(keys, broad->scratch.spare.at, count);
    for (uint32_t i = 0; i < count; i++) {
        tree_shift(boxes, first + i, broad->scratch.boxes.at[key_low(keys[i])]);
        keys[i] = items[key_low(keys[i])];
    }
    for (uint32_t i = 0; i < count; i++) {
        items[i] = key_low(keys[i]);
    }
}

/* A crowd is a run of leaves whose boxes share a point, so their order by place is of no use. */
void sort_crowds_by_filter(broadphase *broad, tree *boxes) {
    for (uint32_t first = 0, end = 0; first < boxes->items.count; first = end) {
        aabb shared = tree_box(boxes, end++);
        for (; end < boxes->items.count && aabb_overlap(shared, tree_box(boxes, end)); end++) {
            aabb box = tree_box(boxes, end);
            shared = aabb_of(max_f32(shared.min_x, box.min_x), max_f32(shared.min_y, box.min_y),
                             min_f32(shared.max_x, box.max_x), min_f32(shared.max_y, box.max_y));
        }
        if (end - first > 2 * LANES) {
            sort_leaves_by_filter(broad, boxes, first, end - first);
        }
    }
    tree_refit(boxes);
}

typedef struct filtered_query {
    const broadphase *broad;
    const tree *boxes;
    collision_filter filter;
    aabb box;
    index_array found;
} filtered_query;

static void query_node(filtered_query *query, uint32_t node) {
    const tree *boxes = query->boxes;
    if (!filters_may_meet(query->filter, boxes->filters.at[node])) {
        return;
    }
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t child = LANES * node + 1 + lane;
        if (!aabb_overlap(query->box, node_box(&boxes->nodes.at[node], lane))) {
            continue;
        }
        if (node < boxes->first_bottom) {
            query_node(query, child);
            continue;
        }
        uint32_t id = proxy_in_child(boxes, child);
        query->found.at[query->found.count] = id;
        query->found.count += aabb_overlap(query->box, query->broad->proxies.at[id].swept) &&
                              filters_may_meet(query->filter, filter_of_proxy(query->broad, id));
    }
}

index_array query_by_filter(broadphase *broad, collision_filter filter, aabb box, uint32_t trees) {
    box = wraps(&broad->wrap) ? wrapped_aabb(&broad->wrap, box) : box;
    filtered_query query = {broad, NULL, filter, box, {.at = broad->queue.at}};
    for (; trees != 0; trees &= trees - 1) {
        query.boxes = &broad->trees[lowest_bit(trees)];
        if (query.boxes->living > 0) {
            query_node(&query, 0);
        }
    }
    return query.found;
}
