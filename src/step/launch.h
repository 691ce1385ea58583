/* The start of a slice. */
#ifndef CAROM_STEP_LAUNCH_H
#define CAROM_STEP_LAUNCH_H

#include "step/sim.h"

/* Starts every awake body on the path that it would take if it met nothing, and fits its boxes to that. */
INTERNAL void launch_awake_bodies(sim *world);

#endif
