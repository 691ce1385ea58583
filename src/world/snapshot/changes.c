/* All that belongs to a body that is not static, the free slots, and the few records of static bodies that
 * are written for another's sake. */
#include "world/snapshot/changes.h"

item_kind kind_of_items(const carom_world *world, const raw_array *array) {
    const struct sim *sim = &world->sim;
    const tree *level = &sim->broad.trees[TREE_STATIC];
    const struct {
        const raw_array *array;
        item_kind kind;
    } known[] = {
        {&sim->bodies.raw, BODY_ITEMS},
        {&sim->cold.raw, BODY_ITEMS},
        {&sim->paths.raw, BODY_ITEMS},
        {&sim->scratch.raw, BODY_ITEMS},
        {&sim->body_slots.generations.raw, BODY_ITEMS},
        {&sim->shapes.raw, SHAPE_ITEMS},
        {&sim->shape_slots.generations.raw, SHAPE_ITEMS},
        {&sim->extras.raw, EXTRAS_ITEMS},
        {&sim->parts.raw, PART_ITEMS},
        {&sim->broad.groups.raw, PART_ITEMS},
        {&sim->broad.proxies.raw, PROXY_ITEMS},
        {&sim->points.raw, POINT_ITEMS},
        {&level->nodes.raw, FIXED_ITEMS},
        {&level->items.raw, FIXED_ITEMS},
        {&level->filters.raw, FIXED_ITEMS},
        {&sim->cell_numbers.raw, FIXED_ITEMS},
        {&world->labels.texts.raw, FIXED_ITEMS},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (known[i].array == array) {
            return known[i].kind;
        }
    }
    return CHANGING_ITEMS;
}

/* An outline is never written twice: a new one goes at the end of sim.points. */
static void visit_shapes_of(const struct sim *sim, uint32_t owner, items_visitor *visit, void *context) {
    for (uint32_t id = sim->cold.at[owner].first_shape; id != NONE; id = sim->shapes.at[id].next) {
        const struct shape *shape = &sim->shapes.at[id];
        visit(context, SHAPE_ITEMS, id, 1);
        visit(context, EXTRAS_ITEMS, shape->extras, shape->extras != NONE);
        visit(context, PART_ITEMS, shape->first_part, shape->part_count);
    }
}

/* Cell parts come and go in a step, and are linked in among the other parts of their body. */
static void visit_cell_parts(const struct sim *sim, const tile_map *map, items_visitor *visit,
                             void *context) {
    const struct shape *tiles = &sim->shapes.at[map->shape];
    visit(context, BODY_ITEMS, tiles->body, 1);
    visit(context, SHAPE_ITEMS, map->shape, 1);
    visit(context, PART_ITEMS, tiles->first_part, FIRST_CELL_PART + map->part_room);
    visit(context, PROXY_ITEMS, tiles->first_part, FIRST_CELL_PART + map->part_room);
    visit(context, POINT_ITEMS, map->first_point, map->end_point - map->first_point);
    if (tiles->newer != NONE) {
        visit(context, PART_ITEMS, sim->shapes.at[tiles->newer].first_part, 1);
    }
}

/* Waking its neighbours, or removing a joint or another body's controller, rewrites it. */
static bool is_rewritten(const struct sim *sim, uint32_t id) {
    return sim->bodies.at[id].flags & BODY_WOKEN || sim->bodies.at[id].controller != NONE ||
           sim->cold.at[id].first_joint != NONE || sim->cold.at[id].first_dormant_joint != NONE;
}

void visit_items_that_can_change(const struct sim *sim, items_visitor *visit, void *context) {
    for (uint32_t id = 0; id < sim->bodies.count; id++) {
        bool vacant = !slot_is_live(&sim->body_slots, id);
        bool moves = !vacant && (id == GROUND || sim->bodies.at[id].type != CAROM_STATIC);
        if (vacant || moves || is_rewritten(sim, id)) {
            visit(context, BODY_ITEMS, id, 1);
        }
        if (moves) {
            visit_shapes_of(sim, id, visit, context);
        }
    }
    EACH (uint32_t, id, sim->shape_slots.vacant) {
        visit(context, SHAPE_ITEMS, *id, 1);
    }
    for (int kind = 0; kind < TREE_KINDS; kind++) { /* a tree that is rebuilt gives its proxies new leaves */
        const index_array *items = &sim->broad.trees[kind].items;
        for (uint32_t leaf = 0; kind != TREE_STATIC && leaf < items->count; leaf++) {
            visit(context, PROXY_ITEMS, items->at[leaf], items->at[leaf] != NONE);
        }
    }
    EACH (tile_map, map, sim->maps) {
        visit_cell_parts(sim, map, visit, context);
    }
}

size_t estimate_fixed_size(const struct sim *sim) {
    size_t parts = sim->broad.trees[TREE_STATIC].living + sim->broad.trees[TREE_STATIC_SENSORS].living;
    return parts * (sizeof(struct shape) + sizeof(struct part) + sizeof(proxy)) +
           sim->cell_numbers.count * sizeof *sim->cell_numbers.at;
}
