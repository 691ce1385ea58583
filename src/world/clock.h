/* Taking steps, and drawing between them. */
#ifndef CAROM_WORLD_CLOCK_H
#define CAROM_WORLD_CLOCK_H

#include "world/world.h"

/* Where a body was at the moment that is being drawn. Its velocities mean nothing. */
INTERNAL motion drawn_motion(const carom_world *world, uint32_t id);

/* For a body that has jumped. */
static inline void draw_where_it_is(carom_world *world, uint32_t id) {
    if (id < world->clock.departures.count) {
        world->clock.departures.at[id].frame = 0;
    }
}

#endif
