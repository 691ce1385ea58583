/* The friction of a body that is seen from above with the table that it lies on. */
#ifndef CAROM_SIM_GROUND_FRICTION_H
#define CAROM_SIM_GROUND_FRICTION_H

#include "sim/sim.h"

/* The most that it slows a body, and its spin, in a second. */
typedef struct friction_limits {
    double linear, angular;
} friction_limits;

/* A uniform disc's spin falls at 4/3 of the linear rate over its radius. Any other body is taken for the disc
 * with its radius of gyration, which is right for a square to 1% and for a rod to 9%. */
static inline friction_limits ground_friction_limits(const struct sim *sim,
                                                     const body_controller *controller) {
    const struct body *body = &sim->bodies.at[controller->body];
    bool in_zone = sim->scratch.at[controller->body].flags & SLICE_IN_ZONE;
    double linear = controller->ground_friction * (in_zone ? sim->paths.at[controller->body].traction : 1);
    return (friction_limits){linear, linear * sqrt(8 * body->inverse_inertia / (9 * body->inverse_mass))};
}

#endif
