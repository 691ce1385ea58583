/* The four walls of a bounded world, and its wrapping. */
#ifndef CAROM_WORLD_EDIT_BOUNDS_H
#define CAROM_WORLD_EDIT_BOUNDS_H

#include "world/world.h"

INTERNAL bool make_room_for_bounds(carom_world *world, const carom_world_def *def);
/* Builds, moves or removes the walls. Call it before the settings take the def's units. */
INTERNAL void set_bounds(carom_world *world, const carom_world_def *def);

/* Two parts have one contact, so a solid piece of a dynamic body may be at most half as wide as bounds that
 * wrap: a wider one could touch another at both ends. `field` is blamed. */
INTERNAL carom_status check_piece_fits(carom_world *world, const wrapping *wrap, const hull *piece,
                                       const char *field);
INTERNAL carom_status check_body_fits(carom_world *world, const wrapping *wrap, uint32_t id,
                                      const char *field);
INTERNAL carom_status check_bodies_fit_bounds(carom_world *world, const carom_world_def *def);

#endif
