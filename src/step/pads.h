/* Spring pads. A pad stores stiffness * depth^2 / 2, where the depth is the overlap along the shortest way
 * out. That is so from any side, so there is no way in that gains energy. */
#ifndef CAROM_STEP_PADS_H
#define CAROM_STEP_PADS_H

#include "step/forces.h"

/* One part pressing on one pad. */
typedef struct pad_press {
    vec normal;                              /* out of the pad */
    double lever;                            /* of that, about the body's centre of mass */
    double depth, speed;                     /* inward */
    double inverse_mass, stiffness, damping; /* along the normal */
    double steady_for;                       /* seconds for which one force will do */
    bool lively;                             /* more than resting on it */
} pad_press;

/* `key` holds the sensor's part and the body's. False if the sensor is no pad. */
INTERNAL bool press_pad(const sim *world, uint64_t key, const motion *now, double time, vec acceleration,
                        pad_press *out);

/* Adds the steady force that, over `seconds`, does just the work that the spring would. */
INTERNAL void apply_pad(const body *item, const pad_press *press, const motion *now, double seconds,
                        push *sum);

#endif
