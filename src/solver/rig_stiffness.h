/* Geometric stiffness. A light link under a great pull would swing faster than a sub-step can follow, and the
 * chain would tear itself apart. So the stiffness of that swing is taken implicitly (Tournier and others,
 * "Stable Constrained Dynamics"). */
#ifndef CAROM_SOLVER_RIG_STIFFNESS_H
#define CAROM_SOLVER_RIG_STIFFNESS_H

#include "solver/rig.h"

/* Fits the geometric stiffness to the joints' impulses, and returns true, if some body or rod needs over
 * `margin` times what it has. */
INTERNAL bool stiffen_rig(const rig_set *set, rig *group, double seconds, double margin);

#endif
