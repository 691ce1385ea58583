/* Articulations into the lanes of the solver, and their forces out again. */
#ifndef CAROM_STEP_CONSTRAINTS_ARTICULATIONS_H
#define CAROM_STEP_CONSTRAINTS_ARTICULATIONS_H

#include "step/constraints/rig_order.h"

/* Lists the bodies of slice.rig_queue as one. Its anchor, if it has one, is on the first of them. */
INTERNAL void add_articulation(struct sim *sim, const rig_survey *survey);

/* Once their bodies have solver indices. False if out of memory. */
INTERNAL bool prepare_articulations(struct sim *sim);

/* Stores the forces of their contacts, and keeps those awake whose motors turn. */
INTERNAL void finish_articulations(struct sim *sim);

#endif
