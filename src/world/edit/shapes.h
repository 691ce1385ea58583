/* Making, changing and removing shapes. */
#ifndef CAROM_WORLD_EDIT_SHAPES_H
#define CAROM_WORLD_EDIT_SHAPES_H

#include "world/world.h"

/* There must be room. Returns the shape. */
INTERNAL uint32_t add_wall(carom_world *world, const hull *wall);
INTERNAL void remove_shape(carom_world *world, uint32_t id);

/* Refuses what a body's shapes would not allow if it were dynamic. */
INTERNAL carom_status check_shapes_can_move(carom_world *world, uint32_t owner);

INTERNAL bool is_more_than_a_surface(const carom_shape_def *def);

INTERNAL bool has_extras(const carom_shape_def *def);

/* Stores all but the outline. There must be room for extras. */
INTERNAL void set_shape_properties(struct sim *sim, uint32_t id, const carom_shape_def *def);

/* Stores the outline, from world->outline and world->pieces. There must be room. */
INTERNAL void build_shape(carom_world *world, uint32_t id, const carom_shape_def *def);

/* Cuts the outline and makes room for it. The def's points may be the world's own, which move, so they
 * are copied to world->outline. Nothing may fail after this, or the caller could not pass its def again. */
INTERNAL carom_status prepare_outline(carom_world *world, uint32_t owner, uint32_t parts_replaced,
                                      const carom_shape_def *def);

INTERNAL uint32_t add_shape(struct sim *sim, uint32_t owner);
/* In its body's list of shapes; after NONE is first. */
INTERNAL void link_shape_after(struct sim *sim, uint32_t id, uint32_t previous);
INTERNAL void unlink_shape(struct sim *sim, uint32_t id);
/* For renew_tiles. */
INTERNAL bool make_room_for_map(struct sim *sim, uint32_t owner);

/* After a change to its shapes. A static or kinematic body has no mass, so this does not go through them. */
INTERNAL void refresh_body(carom_world *world, uint32_t owner);

INTERNAL carom_status replace_outline(carom_world *world, uint32_t id, carom_shape_def *def);

#endif
