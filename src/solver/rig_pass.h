/* One pass over one rig, on the velocities and displacements that its links hold. */
#ifndef CAROM_SOLVER_RIG_PASS_H
#define CAROM_SOLVER_RIG_PASS_H

#include "kernels/kernels.h"
#include "solver/rig.h"

/* After aim_rig. The links come warm-started: their velocities include the last sub-step's `applied` again.
 */
INTERNAL void solve_rig(const rig_set *set, rig *group, const solver_context *context);

/* After place_rig. */
INTERNAL void relax_rig(const rig_set *set, rig *group, const solver_context *context);

/* Solves again for the targets of the last pass, after the velocities have been changed. */
INTERNAL void settle_rig(const rig_set *set, rig *group, const solver_context *context, solver_pass pass);

#endif
