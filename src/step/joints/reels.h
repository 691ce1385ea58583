/* The length of a rod, rope or pulley as a winch or the game changes it, and the slip of a gear. */
#ifndef CAROM_STEP_JOINTS_REELS_H
#define CAROM_STEP_JOINTS_REELS_H

#include "sim/sim.h"

/* For this slice. The solver must have been begun. */
INTERNAL reel reel_of_joint(const struct sim *sim, const struct joint *joint);

/* Whether a winch whose length the solver left at `length` is turning. */
INTERNAL bool is_reeling(const struct sim *sim, const struct joint *joint, double length);

/* Once the bodies have moved. `geometry` is what the solver was given, and `goal` where it left the goal of
 * the joint's first row. */
INTERNAL void store_joint_lag(const struct sim *sim, struct joint *joint, const joint_geometry *geometry,
                              double goal);

#endif
