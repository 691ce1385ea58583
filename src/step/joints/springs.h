/* Springs that are given by a frequency and a damping ratio. */
#ifndef CAROM_STEP_JOINTS_SPRINGS_H
#define CAROM_STEP_JOINTS_SPRINGS_H

#include "sim/sim.h"

/* Its impulse in a sub-step is -(stiffness * error + damping * speed), at the speed that results. */
typedef struct spring_step {
    double stiffness, damping;
} spring_step;

/* The most joints that a dynamic body of this one has, counted no further than MAX_SPRING_SHARING. */
INTERNAL uint32_t spring_sharing(const struct sim *sim, const struct joint *joint);

enum { MAX_SPRING_SHARING = 64 };

/* The joint's spring at an angular frequency, on a row of this inverse mass. The solver must have been begun.
 */
INTERNAL spring_step spring_on_row(const struct sim *sim, const struct joint *joint, double frequency,
                                   double inverse_mass);

/* The spring of a hinge, slider, weld or wheel. */
INTERNAL spring_step spring_of_joint(const struct sim *sim, const struct joint *joint);

#endif
