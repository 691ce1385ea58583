/* The force with which a mover follows its stick. */
#ifndef CAROM_STEP_STEERING_H
#define CAROM_STEP_STEERING_H

#include "step/forces.h"

/* `sum` comes in with gravity and the body's drag, and is to hold for `seconds`. */
INTERNAL void steer_mover(const sim *world, const drive *engine, vec velocity, double traction,
                          double seconds, push *sum);

#endif
