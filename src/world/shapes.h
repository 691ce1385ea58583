/* Making, changing and removing shapes. */
#ifndef CAROM_WORLD_SHAPES_H
#define CAROM_WORLD_SHAPES_H

#include "world/world.h"

/* There must be room. Returns the shape. */
INTERNAL uint32_t add_wall(carom_world *world, const hull *wall);
INTERNAL void remove_shape(carom_world *world, uint32_t id);
/* For a body that is going too. */
INTERNAL void remove_all_shapes(carom_world *world, uint32_t owner);

/* Refuses what a body's shapes would not allow if it were dynamic. */
INTERNAL carom_status check_shapes_can_move(carom_world *world, uint32_t owner);

#endif
