/* The exact part of a slice: impacts, sensor crossings and changes of force, in time order. */
#ifndef CAROM_STEP_IMPACTS_H
#define CAROM_STEP_IMPACTS_H

#include "step/sim.h"

INTERNAL void run_impacts(sim *world);

#endif
