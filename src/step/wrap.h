/* Between slices, in a world that wraps: brings what has left the bounds back in. */
#ifndef CAROM_STEP_WRAP_H
#define CAROM_STEP_WRAP_H

#include "sim/sim.h"

/* Moves each awake body whose centre of mass is outside by whole periods, and does the same for the last
 * slice's keyframes. Doing so twice changes nothing. False if out of memory. */
INTERNAL bool wrap_bodies(struct sim *sim);
/* As a step ends: brings the points of its events within the bounds. */
INTERNAL void wrap_events(struct sim *sim);

#endif
