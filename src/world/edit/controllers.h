/* Giving a body a controller, and what the API and timed actions both do with one. */
#ifndef CAROM_WORLD_EDIT_CONTROLLERS_H
#define CAROM_WORLD_EDIT_CONTROLLERS_H

#include "sim/sim.h"

static inline bool make_room_for_controller(struct sim *sim) {
    return array_make_room(&sim->heap, &sim->controllers, 1);
}

/* The body's controller, made if it has none. There must be room. */
INTERNAL body_controller *claim_controller(struct sim *sim, uint32_t id);
INTERNAL void drop_controller(struct sim *sim, uint32_t id);

/* For a body that has a mover. */
INTERNAL void set_mover_input(struct sim *sim, uint32_t id, vec move, bool jump);
INTERNAL void launch_mover(struct sim *sim, uint32_t id, vec velocity, double duration, double gravity_scale);

INTERNAL void set_mover_flag(struct sim *sim, uint32_t id, bool fitted);

#endif
