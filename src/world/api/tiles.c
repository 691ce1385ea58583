/* The cells and the legend of a tiles shape. */
#include "world/edit/tiles.h"

#include "defs/property.h"
#include "sim/cells.h"
#include "sim/events.h"
#include "world/checks.h"

static carom_status find_tiles(carom_world *world, carom_shape handle, uint32_t *id) {
    TRY(find_shape(world, handle, id));
    return world->sim.shapes.at[*id].kind == CAROM_TILES
               ? CAROM_OK
               : REFUSE(world, "shape", "the shape has no cells; use a tiles shape");
}

static carom_status find_cell(carom_world *world, carom_shape handle, int32_t column, int32_t row,
                              uint32_t *id) {
    TRY(find_tiles(world, handle, id));
    const tile_map *map = map_of(&world->sim, *id);
    TRY(check_number("column", column, 0, map->columns - 1, &world->error));
    return check_number("row", row, 0, map->rows - 1, &world->error);
}

carom_status carom_tiles_set_cell(carom_world *world, carom_shape tiles, int32_t column, int32_t row,
                                  uint32_t number) {
    uint32_t id;
    TRY(find_cell(world, tiles, column, row, &id));
    set_cell(&world->sim, id, cell_at((uint32_t)column, (uint32_t)row), number);
    return CAROM_OK;
}

carom_status carom_tiles_get_cell(carom_world *world, carom_shape tiles, int32_t column, int32_t row,
                                  uint32_t *number) {
    uint32_t id;
    CLEAR(number);
    TRY(find_cell(world, tiles, column, row, &id));
    const struct sim *sim = &world->sim;
    DELIVER(number, *number_of_cell(sim, map_of(sim, id), cell_at((uint32_t)column, (uint32_t)row)));
    return CAROM_OK;
}

carom_status carom_tiles_legend(carom_world *world, carom_shape tiles, carom_shape *shapes, uint32_t capacity,
                                uint32_t *total) {
    uint32_t id;
    listing list = start_listing(shapes, sizeof *shapes, capacity, total);
    TRY(find_tiles(world, tiles, &id));
    TRY(check_listing(world, &list));
    const struct sim *sim = &world->sim;
    for (id = sim->shapes.at[id].next; id != NONE && sim->shapes.at[id].tile != 0;
         id = sim->shapes.at[id].next) {
        carom_shape handle = shape_handle(sim, id);
        list_record(&list, &handle, sizeof handle);
    }
    return CAROM_OK;
}
