/* Giving a body a drive, and what the API and timed actions both do with one. */
#ifndef CAROM_WORLD_DRIVES_H
#define CAROM_WORLD_DRIVES_H

#include "world/world.h"

static inline bool make_room_for_drive(sim *world) {
    return array_make_room(&world->heap, &world->drives, 1);
}

/* The body's drive, made if it has none. There must be room. */
INTERNAL drive *claim_drive(sim *world, uint32_t id);
INTERNAL void drop_drive(sim *world, uint32_t id);

/* For a body that has a mover. */
INTERNAL void set_mover_input(sim *world, uint32_t id, vec move, bool jump);

#endif
