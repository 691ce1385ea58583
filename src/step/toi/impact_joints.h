/* The response of a rig to an impact. */
#ifndef CAROM_STEP_TOI_IMPACT_JOINTS_H
#define CAROM_STEP_TOI_IMPACT_JOINTS_H

#include "sim/sim.h"
#include "step/toi/impact_law.h"

/* The bodies that an impact moves, and how a unit impulse in each of its directions changes each one's
 * velocity. It points at its own room for a and b, or at slice.struck. */
typedef struct impact_response {
    uint32_t count;
    const uint32_t *bodies; /* a and b come first */
    spatial_vec *changes[IMPACT_ROWS];
    spatial_vec pair_changes[IMPACT_ROWS][2]; /* with no joints */
} impact_response;

static inline spatial_vec sum_of_rows(const double impulse[IMPACT_ROWS], spatial_vec first,
                                      spatial_vec second, spatial_vec tangent) {
    vec linear = vec_mul_add(
        vec_mul_add(vec_scale(first.linear, impulse[FIRST_NORMAL]), second.linear, impulse[SECOND_NORMAL]),
        tangent.linear, impulse[TANGENT]);
    return (spatial_vec){linear, first.angular * impulse[FIRST_NORMAL] +
                                     second.angular * impulse[SECOND_NORMAL] +
                                     tangent.angular * impulse[TANGENT]};
}

/* `response` comes in as that of a and b alone. This adds the bodies joined to them, and takes out of the
 * changes whatever would pull a joint apart. */
INTERNAL void project_onto_joints(struct sim *sim, double time, impact_response *response);

/* For the response that was last projected. Lists the joint that these impulses would overload most in
 * slice.overloaded, and returns whether there is one. The impact must then be solved again. */
INTERNAL bool break_a_struck_joint(struct sim *sim, const impact_response *response,
                                   const double impulse[IMPACT_ROWS]);

#endif
