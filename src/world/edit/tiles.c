/* Any change to a legend gives the tiles shape new parts, as a change of outline does for other shapes. */
#include "world/edit/tiles.h"

#include "base/sort.h"
#include "defs/property.h"
#include "sim/cell_parts.h"
#include "sim/sleep.h"
#include "sim/swept_aabb.h"
#include "world/checks.h"
#include "world/edit/parts.h"
#include "world/edit/shapes.h"

#include <string.h>

static carom_status check_grid(carom_world *world, uint32_t owner, const carom_shape_def *def) {
    if (is_dynamic(&world->sim, owner) || def->tile != 0 || def->radius != 0 || def->angle != 0) {
        return REFUSE(world, "kind",
                      "tiles have no radius or angle, and cannot be in a legend or on a dynamic body");
    }
    TRY(check_number("columns", def->columns, 1, MAX_MAP_SIDE, &world->error));
    TRY(check_number("rows", def->rows, 1, MAX_MAP_SIDE, &world->error));
    TRY(check_limit(world, "a tiles shape", "cells", def->columns * def->rows, MAX_MAP_CELLS));
    TRY(check_vec("extent", (vec){def->columns * def->extent.x, def->rows * def->extent.y}, &world->error));
    return need_memory(world, array_make_room(&world->sim.heap, &world->sim.maps, 1));
}

static carom_status check_new_entry(carom_world *world, uint32_t owner, const carom_shape_def *def) {
    struct sim *sim = &world->sim;
    uint32_t tiles_id;
    TRY(find_slot(world, &sim->shape_slots, "legend_of", def->legend_of.bits, &tiles_id));
    if (sim->shapes.at[tiles_id].kind != CAROM_TILES || sim->shapes.at[tiles_id].body != owner ||
        def->tile == 0) {
        return REFUSE(world, "legend_of",
                      "a legend's shape needs tiles on the same body, and a tile above 0");
    }
    uint32_t first = legend_lower_bound(sim, key_of(tiles_id, 0));
    uint32_t end = legend_lower_bound(sim, key_of(tiles_id + 1, 0));
    uint32_t numbers = 1;
    for (uint32_t i = first; i < end; i++) {
        uint64_t key = sim->legend.at[i].key;
        numbers += key_low(key) != def->tile && (i == first || key != sim->legend.at[i - 1].key);
    }
    TRY(check_limit(world, "a legend", "numbers", numbers, MAX_LEGEND_NUMBERS));
    TRY(check_limit(world, "a legend", "shapes", end - first + 1, MAX_LEGEND_SHAPES));
    return need_memory(world, array_make_room(&sim->heap, &sim->legend, 1));
}

carom_status check_tiles(carom_world *world, uint32_t owner, uint32_t id, const carom_shape_def *def) {
    const struct sim *sim = &world->sim;
    if (!WITH_TILES) {
        return def->kind == CAROM_TILES || def->tile != 0 ? REFUSE_IN_SMALL_DOWNLOAD(world, "kind", "tile")
                                                          : CAROM_OK;
    }
    const struct shape *was = id == NONE ? NULL : &sim->shapes.at[id];
    uint64_t legend_of =
        was && was->tile != 0 ? slot_handle(&sim->shape_slots, sim->settings.world_id, was->legend_of) : 0;
    if (was && ((was->kind == CAROM_TILES) != (def->kind == CAROM_TILES) || was->tile != def->tile ||
                def->legend_of.bits != legend_of)) {
        return REFUSE(world, "kind", "a shape keeps being tiles, or in a legend, or neither; make a new one");
    }
    if (def->kind == CAROM_TILES) {
        TRY(check_grid(world, owner, def));
    } else if (def->cells || def->columns > 0 || def->rows > 0) {
        return REFUSE(world, "cells", "only tiles have cells, columns and rows; use CAROM_TILES");
    }
    if (def->tile != 0 && def->pad_stiffness > 0) {
        return REFUSE(world, "pad_stiffness", "a legend's shape cannot be a pad; use a box of its own");
    }
    return id == NONE && (def->tile != 0 || def->legend_of.bits != 0) ? check_new_entry(world, owner, def)
                                                                      : CAROM_OK;
}

static bool keeps_cell_count(const struct sim *sim, uint32_t id, const carom_shape_def *def) {
    return id != NONE && map_of(sim, id)->columns * map_of(sim, id)->rows == def->columns * def->rows;
}

bool make_room_for_numbers(struct sim *sim, uint32_t id, carom_shape_def *def) {
    index_array *numbers = &sim->cell_numbers;
    if (!WITH_TILES || def->kind != CAROM_TILES || keeps_cell_count(sim, id, def)) {
        return true;
    }
    uintptr_t place = ((uintptr_t)def->cells - (uintptr_t)numbers->at) / sizeof *numbers->at;
    if (!array_make_room(&sim->heap, numbers, (uint64_t)def->columns * def->rows)) {
        return false;
    }
    def->cells = def->cells && place < numbers->count ? numbers->at + place : def->cells;
    return true;
}

static void remove_numbers(struct sim *sim, uint32_t first, uint32_t count) {
    index_array *numbers = &sim->cell_numbers;
    numbers->count -= count;
    memmove(numbers->at + first, numbers->at + first + count, (numbers->count - first) * sizeof *numbers->at);
    EACH (tile_map, map, sim->maps) {
        map->first_number -= map->first_number > first ? count : 0;
    }
}

static void store_numbers(struct sim *sim, uint32_t id, bool is_new, const carom_shape_def *def) {
    uint32_t count = def->columns * def->rows;
    bool in_place = !is_new && keeps_cell_count(sim, id, def);
    if (is_new) {
        sim->shapes.at[id].map = sim->maps.count;
        array_append(&sim->maps, (tile_map){0});
    }
    tile_map *map = map_of(sim, id);
    tile_map was = *map;
    *map = (tile_map){id, def->columns, def->rows,
                      .first_number = in_place ? was.first_number : sim->cell_numbers.count};
    uint32_t *numbers = sim->cell_numbers.at + map->first_number;
    sim->cell_numbers.count += in_place ? 0 : count;
    if (!def->cells) {
        memset(numbers, 0, count * sizeof *numbers);
    } else if (def->cells != numbers) {
        memmove(numbers, def->cells, count * sizeof *numbers);
    }
    if (!is_new && !in_place) {
        remove_numbers(sim, was.first_number, was.columns * was.rows);
    }
}

static void add_to_reach(const struct sim *sim, tile_map *map, uint32_t part_id) {
    hull outline = part_hull(sim, &sim->parts.at[part_id]);
    vec radius = {outline.radius, outline.radius};
    for (uint32_t i = 0; i < outline.count; i++) {
        map->reach_min = vec_min(map->reach_min, vec_sub(outline.points[i], radius));
        map->reach_max = vec_max(map->reach_max, vec_add(outline.points[i], radius));
    }
    map->has_sensors |= (sim->parts.at[part_id].flags & PART_SENSOR) != 0;
}

/* Measures the legend, and fits the map's box to it. The shape has just had its parts made. */
static void fit_map(struct sim *sim, uint32_t tiles_id) {
    const struct shape *tiles = &sim->shapes.at[tiles_id];
    tile_map *map = map_of(sim, tiles_id);
    *map = (tile_map){tiles_id, map->columns, map->rows, .first_number = map->first_number};
    add_to_reach(sim, map, tiles->first_part + WHOLE_CELL_PART);
    for (uint32_t i = legend_lower_bound(sim, key_of(tiles_id, 0));
         i < sim->legend.count && key_high(sim->legend.at[i].key) == tiles_id; i++) {
        const struct shape *entry = &sim->shapes.at[sim->legend.at[i].shape];
        for (uint32_t piece = 0; piece < entry->part_count; piece++) {
            add_to_reach(sim, map, entry->first_part + piece);
        }
    }
    vec min = vec_add(center_of_cell(sim, map, 0), map->reach_min);
    vec max = vec_add(center_of_cell(sim, map, cell_at(map->columns - 1, map->rows - 1)), map->reach_max);
    uint32_t id = tiles->first_part + MAP_BOX_PART;
    struct part *box = &sim->parts.at[id];
    memcpy(sim->points.at + box->first_point, (vec[]){min, {max.x, min.y}, max, {min.x, max.y}},
           4 * sizeof(vec));
    measure_part(sim, box);
    sim->broad.proxies.at[id].swept = static_aabb(sim, box);
    broadphase_move(&sim->broad, id, sim->broad.proxies.at[id].swept);
    wake_near_part(sim, id);
}

void renew_tiles(carom_world *world, uint32_t tiles_id) {
    move_parts_last(world, tiles_id);
    fit_map(&world->sim, tiles_id);
}

/* The body lists a legend just after its tiles, by number, which is the order in which a scene makes it. */
static void enter_legend(struct sim *sim, uint32_t id) {
    const struct shape *entry = &sim->shapes.at[id];
    legend_entry added = {key_of(entry->legend_of, entry->tile), id};
    uint32_t place = legend_lower_bound(sim, added.key);
    while (place < sim->legend.count && sim->legend.at[place].key == added.key) {
        place++;
    }
    bool follows = place > 0 && key_high(sim->legend.at[place - 1].key) == entry->legend_of;
    unlink_shape(sim, id);
    link_shape_after(sim, id, follows ? sim->legend.at[place - 1].shape : entry->legend_of);
    memmove(sim->legend.at + place + 1, sim->legend.at + place, (sim->legend.count++ - place) * sizeof added);
    sim->legend.at[place] = added;
}

void store_tiles(carom_world *world, uint32_t id, bool is_new, const carom_shape_def *def) {
    struct sim *sim = &world->sim;
    if (WITH_TILES && def->kind == CAROM_TILES) {
        note_static_edit(sim);
        store_numbers(sim, id, is_new, def);
        fit_map(sim, id);
    } else if (WITH_TILES && def->tile != 0) {
        if (is_new) {
            enter_legend(sim, id);
        }
        renew_tiles(world, sim->shapes.at[id].legend_of);
    }
}

void forget_tiles(carom_world *world, uint32_t id) {
    struct sim *sim = &world->sim;
    const struct shape *shape = &sim->shapes.at[id];
    if (!has_tiles(sim)) {
        return;
    }
    if (shape->tile != 0) {
        legend_entry *gone = sim->legend.at + legend_lower_bound(sim, key_of(shape->legend_of, shape->tile));
        while (gone->shape != id) {
            gone++;
        }
        memmove(gone, gone + 1, (size_t)(sim->legend.at + --sim->legend.count - gone) * sizeof *gone);
    } else if (shape->kind == CAROM_TILES) {
        while (shape->next != NONE && sim->shapes.at[shape->next].tile != 0) {
            remove_shape(world, shape->next);
        }
        tile_map *map = map_of(sim, id);
        note_static_edit(sim);
        remove_numbers(sim, map->first_number, map->columns * map->rows);
        *map = sim->maps.at[--sim->maps.count];
        sim->shapes.at[map->shape].map = shape->map;
    }
}

static bool wake_near_piece(void *context, const placed_part *found) {
    struct sim *sim = context;
    posed_hull at = posed_placed_part(sim, found);
    wake_in_box(sim, found->id, posed_hull_aabb(&at, 2 * sim->tolerance.contact_margin));
    return false;
}

void set_cell(struct sim *sim, uint32_t tiles_id, uint32_t cell, uint32_t number) {
    const tile_map *map = map_of(sim, tiles_id);
    uint32_t column = (uint32_t)column_of(cell);
    uint32_t row = (uint32_t)row_of(cell);
    cell_range own = {sim->shapes.at[tiles_id].map, column, column + 1, row, row + 1};
    uint32_t *kept = number_of_cell(sim, map, cell);
    if (*kept != number) {
        visit_cells(sim, own, wake_near_piece, sim);
        *kept = number;
        note_static_edit(sim);
        visit_cells(sim, own, wake_near_piece, sim);
        refilter_cell(sim, map, cell);
    }
}
