/* Where contacts are kept. Those with an awake body are in one sorted list, which each slice writes
 * afresh. Those made during the impacts wait beside it, and those that sleep are out of its way. */
#ifndef CAROM_STEP_CONTACT_STORE_H
#define CAROM_STEP_CONTACT_STORE_H

#include "step/sim.h"

/* The index of the first contact in a sorted list whose key is not less than this. */
INTERNAL uint32_t contact_place(const contact_array *contacts, uint64_t key);

/* A pair's contact, awake or dormant; NULL if it has none. */
INTERNAL const contact *find_contact(const sim *world, uint64_t key);

static inline uint32_t contact_flags(const sim *world, uint64_t key) {
    const contact *pair = find_contact(world, key);
    return pair ? pair->flags : 0;
}

/* For use during the impacts: the pair's contact, made if need be. NULL if out of memory. */
INTERNAL contact *claim_contact(sim *world, uint64_t key);
/* Keeps the contacts that claim_contact made. `incoming` must have room for them. */
INTERNAL void keep_met_contacts(sim *world);
INTERNAL bool merge_incoming_contacts(sim *world);

/* Moves the contacts that no longer have an awake body out of the list. There must be room. */
INTERNAL void shelve_contacts(sim *world);
INTERNAL void shelve_contact(sim *world, contact pair);
/* Moves a body's first dormant contact to `incoming`, which must have room. */
INTERNAL contact unshelve_contact(sim *world, uint32_t id);

/* Calls `visit` for every contact, between steps. */
INTERNAL void visit_contacts(sim *world, void (*visit)(sim *world, contact *pair, void *context),
                             void *context);

#endif
