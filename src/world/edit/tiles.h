/* What a tiles shape and the shapes of its legend have beyond other shapes. */
#ifndef CAROM_WORLD_EDIT_TILES_H
#define CAROM_WORLD_EDIT_TILES_H

#include "world/world.h"

enum { MAX_MAP_SIDE = 1 << 15, MAX_MAP_CELLS = 1 << 24, MAX_LEGEND_NUMBERS = 1024, MAX_LEGEND_SHAPES = 8192 };

/* Checks the fields of a def that are about tiles, for any kind of shape, and makes room for its records.
 * `id` is the shape that is to be changed, or NONE. */
INTERNAL carom_status check_tiles(carom_world *world, uint32_t owner, uint32_t id,
                                  const carom_shape_def *def);
/* The def's cells may be the world's own, which move, so it is pointed at their new place. */
INTERNAL bool make_room_for_numbers(struct sim *sim, uint32_t id, carom_shape_def *def);

/* For a shape that has just been built or changed: stores its cells, or enters it in its legend. */
INTERNAL void store_tiles(carom_world *world, uint32_t id, bool is_new, const carom_shape_def *def);
/* For a shape that is being removed. A tiles shape takes its legend with it. */
INTERNAL void forget_tiles(carom_world *world, uint32_t id);
/* After a shape of its legend has changed or gone. There must be room for its parts. */
INTERNAL void renew_tiles(carom_world *world, uint32_t tiles_id);

/* Wakes what is near the cell. */
INTERNAL void set_cell(struct sim *sim, uint32_t tiles_id, uint32_t cell, uint32_t number);

#endif
