/* The sub-stepped solver for resting contacts, joints and crowds. */
#ifndef CAROM_STEP_SOLVER_H
#define CAROM_STEP_SOLVER_H

#include "step/sim.h"

/* Solves the slice's seats and joints. Each body that they push gets a path to where the solver
 * left it, and is marked TALLY_PUSHED. */
INTERNAL void run_solver(sim *world);

#endif
