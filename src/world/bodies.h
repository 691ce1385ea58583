/* Making, changing and removing bodies. */
#ifndef CAROM_WORLD_BODIES_H
#define CAROM_WORLD_BODIES_H

#include "world/world.h"

INTERNAL bool make_room_for_body(sim *world);
/* A bare body at the origin, not yet awake. There must be room. */
INTERNAL uint32_t add_body(sim *world, int32_t type);

/* Wakes the body too. A static one stays still, and a mover does not spin. */
INTERNAL void set_body_velocity(sim *world, uint32_t id, vec velocity, double spin);

#endif
