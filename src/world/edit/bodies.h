/* Making, changing and removing bodies. */
#ifndef CAROM_WORLD_EDIT_BODIES_H
#define CAROM_WORLD_EDIT_BODIES_H

#include "world/world.h"

INTERNAL bool make_room_for_body(struct sim *sim);
/* A bare body at the origin, not yet awake. There must be room. */
INTERNAL uint32_t add_body(struct sim *sim, int32_t type);

/* Wakes the body too. A static one stays still, and a mover does not spin. */
INTERNAL void set_body_velocity(struct sim *sim, uint32_t id, vec velocity, double spin);

INTERNAL void place_body(carom_world *world, uint32_t id, vec position, double angle);

/* There must be room in the trees. */
INTERNAL void change_type(struct sim *sim, uint32_t id, int32_t type);
/* Teleports a body. If `smooth`, where it is drawn and where it is bound move with it. */
INTERNAL void move_body(carom_world *world, uint32_t id, vec position, double angle, bool smooth);
/* Or disables it. There must be room in the trees. */
INTERNAL void enable_body(struct sim *sim, uint32_t id, bool enabled);

#endif
