/* What each row of a rig asks for: its Jacobian, its target speed, and the bounds and stiffness that follow
 * its load. */
#ifndef CAROM_SOLVER_RIG_ROWS_H
#define CAROM_SOLVER_RIG_ROWS_H

#include "geometry/trajectory.h"
#include "kernels/kernels.h"
#include "solver/rig.h"

/* The impulse of a joint on b, in this sub-step or with the earlier ones too. */
INTERNAL spatial_vec impulse_of_joint(const rig_set *set, const rigid_joint *joint, bool with_earlier);

/* Places the bodies by their displacements, and works out the joints' Jacobians there. */
INTERNAL void place_rig(const rig_set *set, rig *group);

/* Sets the targets for a pass. The bodies have the velocities with which the last pass left them: a warm
 * start would repeat a blow, and aim the joints at where the bodies will never be. */
INTERNAL void aim_rig(const rig_set *set, const rig *group, const solver_context *context, solver_pass pass);

/* The same for its joints alone. */
INTERNAL void aim_joints(const rig_set *set, const rig *group, const solver_context *context,
                         solver_pass pass);

/* Coulomb's bounds, from the normal impulses. Returns whether that changes an impulse by much. */
INTERNAL bool bound_friction(const rig_set *set, const rig *group);

#endif
