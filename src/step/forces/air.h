/* Quadratic drag and the Magnus force. */
#ifndef CAROM_STEP_FORCES_AIR_H
#define CAROM_STEP_FORCES_AIR_H

#include "sim/controller.h"
#include "step/forces/force_sum.h"

static inline bool feels_air(const body_controller *controller) {
    return controller->quadratic_drag != 0 || controller->magnus != 0;
}

/* For how long they can be taken as steady, on a body that `others` act on too. */
INTERNAL double air_steady_for(const body_controller *controller, const motion *state,
                               const force_sum *others);
/* Adds their mean over `seconds`. */
INTERNAL void apply_air(const body_controller *controller, const motion *state, double seconds,
                        force_sum *sum);

#endif
