/* Finds the rigs among the awake bodies, and the shape of each one's matrix. */
#ifndef CAROM_STEP_CONSTRAINTS_RIG_ORDER_H
#define CAROM_STEP_CONSTRAINTS_RIG_ORDER_H

#include "sim/sim.h"

#define EACH_RIG_CONTACT(index, sim, owner)                                                                  \
    for (uint32_t index = (sim)->slice.rig_members.at[owner].first_contact; (index) != NONE;                 \
         (index) = (sim)->slice.next_rig_contacts.at[index])

/* What a search along its joints finds out about a rig. */
typedef struct rig_survey {
    uint32_t seed;
    uint32_t anchor; /* a rigid joint to an immovable body, or NONE */
    bool has_loop;
    bool needs_matrix;    /* some joint can be no pivot, or it has a second anchor */
    bool driven;          /* by a motor that is no brake, a spring or a change of length */
    bool has_soft_joint;  /* which the iterative solver takes */
    bool iterates_ground; /* which takes its contacts with static bodies too */
    double min_inverse_mass, max_inverse_mass;
} rig_survey;

/* Whether a rig's contacts with this immovable body are among its rows. False for a dynamic one. */
static inline bool has_rows_for(const struct sim *sim, const rig_survey *survey, uint32_t id) {
    return sim->bodies.at[id].type == CAROM_KINEMATIC ||
           (sim->bodies.at[id].type == CAROM_STATIC && !survey->iterates_ground);
}

/* The other body of a contact in `owner`'s list. */
static inline uint32_t contact_partner(const struct sim *sim, uint32_t index, uint32_t owner) {
    return sim->slice.refs.at[index].body_a + sim->slice.refs.at[index].body_b - owner;
}

/* Once the contacts are coloured: whether an iterated contact or ground friction acts on a body of a rig. */
static inline bool is_shared_link(const struct sim *sim, uint32_t id) {
    const body_controller *controller = controller_of(sim, id);
    return sim->scratch.at[id].flags & SLICE_ITERATED || (controller && controller->ground_friction != 0);
}

/* Lists each rig's dynamic bodies in the order of elimination, and flags them SLICE_DIRECT and its contacts
 * `direct`. A rig whose matrix would fill in too much is left to the iterative solver. False if out of
 * memory. */
INTERNAL bool find_rigs(struct sim *sim);

/* Whether the direct solver has this joint. */
INTERNAL bool is_in_rig(const struct sim *sim, const struct joint *joint);

#endif
