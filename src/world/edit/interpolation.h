/* Where to draw a body between two steps. */
#ifndef CAROM_WORLD_EDIT_INTERPOLATION_H
#define CAROM_WORLD_EDIT_INTERPOLATION_H

#include "world/world.h"

/* Where a body was at the moment that is being drawn. Its velocities mean nothing. */
INTERNAL motion interpolated_motion(const carom_world *world, uint32_t id);

/* For a body that has been teleported. */
static inline void skip_interpolation(carom_world *world, uint32_t id) {
    if (id < world->clock.previous.count) {
        world->clock.previous.at[id].frame = 0;
    }
}

/* For a body that has been moved and turned, but is to be drawn as if it had always been. */
INTERNAL void shift_interpolation(carom_world *world, uint32_t id, vec offset, double turn);

INTERNAL bool keep_previous_motions(carom_world *world);

#endif
