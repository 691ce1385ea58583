/* One articulation's bodies, joints and contacts into a lane of its block, and their forces out again. */
#ifndef CAROM_STEP_CONSTRAINTS_ARTICULATION_RECORDS_H
#define CAROM_STEP_CONSTRAINTS_ARTICULATION_RECORDS_H

#include "sim/sim.h"

/* The first from `index` on, in a body's list of contacts, that is with an immovable body; or NONE. */
static inline uint32_t next_direct_contact(const struct sim *sim, uint32_t index) {
    while (index != NONE && !solver_input_of(sim, index)->direct) {
        index = sim->slice.next_rig_contacts.at[index];
    }
    return index;
}

/* Those of an articulation_link. */
#define EACH_DIRECT_CONTACT(index, sim, link)                                                                \
    for (uint32_t index = next_direct_contact(                                                               \
             sim, (link)->contacts > 0 ? (sim)->slice.rig_members.at[(link)->id].first_contact : NONE);      \
         (index) != NONE; (index) = next_direct_contact(sim, (sim)->slice.next_rig_contacts.at[index]))

/* The block's records start as zeros. Any thread may fill any block. */
INTERNAL void fill_articulation(const struct sim *sim, const articulation *group);

/* After the solver has run. Each joint keeps its mean force over the slice. */
INTERNAL void store_articulation_contacts(struct sim *sim, const articulation *group);
INTERNAL void store_pivots(struct sim *sim, const articulation *group);

#endif
