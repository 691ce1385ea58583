/* Buoyancy and drag in the zones that are liquids. */
#ifndef CAROM_STEP_FORCES_LIQUIDS_H
#define CAROM_STEP_FORCES_LIQUIDS_H

#include "step/forces/zones.h"

/* A body in its liquids. */
typedef struct floating_body {
    uint32_t id;
    vec gravity;       /* that the liquids' pressure comes of */
    double area;       /* of its solid parts */
    double frequency;  /* rad/s: a bound on that of its bobbing and rocking */
    double steady_for; /* seconds */
} floating_body;

/* A fast path, for a ball that stays wholly under one static liquid for the rest of the slice, on which its
 * forces are constant. Adds them and returns true if the body is such a one. */
INTERNAL bool apply_liquid_to_sunken_ball(const struct sim *sim, uint32_t id, const zone_list *zones,
                                          const motion *state, double time, force_sum *sum);

INTERNAL floating_body measure_floating_body(const struct sim *sim, uint32_t id, const zone_list *zones,
                                             const motion *state, double time);
/* Adds their mean over `seconds` from `time`. */
INTERNAL void apply_liquids(struct sim *sim, const floating_body *afloat, const zone_list *zones,
                            const motion *state, double time, double seconds, force_sum *sum);

#endif
