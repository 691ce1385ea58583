/* A rig that shares no body with another constraint need not keep the solver's sub-steps. A direct solve is
 * as rigid in a long one, so it takes only as many as its motion needs. */
#ifndef CAROM_SOLVER_RIG_SUBSTEPS_H
#define CAROM_SOLVER_RIG_SUBSTEPS_H

#include "solver/solver.h"

/* What decides how many sub-steps such a rig takes. */
typedef struct rig_motion {
    double turning;  /* rad/s: how fast a joint turns, or is about to */
    double blow;     /* the greatest speed at which a contact will close */
    double shortest; /* of the levers, on which that may act */
    double swing;    /* as a rig's */
    double loss;     /* the greatest share of a speed that drag takes in a sub-step of the solver */
} rig_motion;

/* A bounce is found a whole sub-step ahead, so it counts as an infinite blow. */
INTERNAL void measure_blow(const struct solver *solver, double approach, double gap, double restitution,
                           rig_motion *extremes);

INTERNAL uint32_t substeps_for_motion(const struct solver *solver, rig_motion extremes);

/* For a rig that has been prepared. Leaves the results in its links, and its rows as a sub-step of the
 * solver's would. */
INTERNAL void take_rig_substeps(const struct solver *solver, rig *group);

#endif
