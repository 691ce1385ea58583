/* A rig that shares no body with another constraint need not keep the solver's sub-steps. A direct solve is
 * as rigid in a long one, so it takes only as many as its motion needs. */
#ifndef CAROM_SOLVER_RIG_SUBSTEPS_H
#define CAROM_SOLVER_RIG_SUBSTEPS_H

#include "solver/solver.h"

/* For a rig that has been prepared. Leaves the results in its links, and its rows as a sub-step of the
 * solver's would. */
INTERNAL void take_rig_substeps(const struct solver *solver, rig *group);

#endif
