/* The list of parts. New ones go at its end, and removed ones are compacted away now and then, which keeps
 * their order. A shape's points lie just before those of its parts, and are compacted with them. */
#ifndef CAROM_WORLD_EDIT_PARTS_H
#define CAROM_WORLD_EDIT_PARTS_H

#include "sim/enabling.h"
#include "world/world.h"

/* For so many new parts in each tree. */
INTERNAL bool make_room_for_parts(struct sim *sim, const uint32_t entering[TREE_KINDS], uint64_t points);
/* Adds a part to a shape, with no material, and with `flags` that choose its tree. The hull's normals are
 * worked out, unless it is a wall. */
INTERNAL void add_part(struct sim *sim, uint32_t shape_id, const hull *outline, collision_filter filter,
                       unsigned flags);
/* Marks a shape's parts as removed. Their contacts are settled before the next slice. */
INTERNAL void drop_parts(carom_world *world, uint32_t shape_id);
/* Sets or clears BODY_ROUND, after parts have gone. */
INTERNAL void update_roundness(struct sim *sim, uint32_t id);

/* Has a body's contacts measured afresh, after its outline has moved against its centre. */
INTERNAL void forget_manifolds(struct sim *sim, uint32_t id);

/* Gives a shape a copy of its points and parts, at the ends of their lists, and removes the old ones. Cell
 * parts are not copied. There must be room. */
INTERNAL void move_parts_last(carom_world *world, uint32_t shape_id);
/* Puts the parts in a given order of their shapes, in a world with no removed parts and no contacts. */
INTERNAL bool reorder_parts(carom_world *world, const uint32_t *shapes, uint32_t count);
/* For when no contact names a removed part, as after a step. False if out of memory. */
INTERNAL bool compact_parts(carom_world *world);

#endif
