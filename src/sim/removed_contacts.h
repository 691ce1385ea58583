/* The contacts of parts that an edit has removed. Before the next slice each is taken for a contact of two
 * shapes: if one is gone it ends, and if one was reshaped it passes to whichever new parts touch. So no slice
 * sees a removed part, and a saved world need not hold any.
 *
 * The contacts of a body that is disabled are severed: they end in the same way, even if it is enabled again
 * before the next slice. The body is stamped with the number of the settling that is to end them. */
#ifndef CAROM_SIM_REMOVED_CONTACTS_H
#define CAROM_SIM_REMOVED_CONTACTS_H

#include "base/sort.h"
#include "sim/sim.h"

static inline void sever_contacts(struct sim *sim, uint32_t id) {
    sim->cold.at[id].severed_in = sim->counters.settlings + 1;
    sim->dirty.any_severed = sim->dirty.any_removed_part = true;
}

static inline bool is_severed(const struct sim *sim, uint32_t body_a, uint32_t body_b) {
    return sim->dirty.any_severed && (sim->cold.at[body_a].severed_in > sim->counters.settlings ||
                                      sim->cold.at[body_b].severed_in > sim->counters.settlings);
}

/* Or a severed one. */
static inline bool has_removed_part(const struct sim *sim, const struct contact *pair) {
    const struct part *a = &sim->parts.at[key_high(pair->key)];
    const struct part *b = &sim->parts.at[key_low(pair->key)];
    return (a->flags | b->flags) & PART_REMOVED || is_severed(sim, a->body, b->body);
}

/* Gives, in order, all that settle_removed_contacts will have to deal with. False if out of memory. */
INTERNAL bool list_removed_contacts(struct sim *sim, removed_contact_array *list);

/* For after waking has spread and the incoming contacts have been merged; it adds more of those. It can be
 * called again after running out of memory. */
INTERNAL bool settle_removed_contacts(struct sim *sim);

#endif
