/* Contacts into the solver's lanes, and their impulses back out. */
#ifndef CAROM_STEP_CONSTRAINTS_CONTACTS_H
#define CAROM_STEP_CONSTRAINTS_CONTACTS_H

#include "sim/sim.h"

/* Gives a lane to each contact that the solver has, or only to those of jammed bodies, and a solver index
 * to each body that they name or that is marked SLICE_IN_SOLVER. Makes room for `more_dummies` further
 * dummy bodies. */
INTERNAL bool prepare_contacts(struct sim *sim, bool only_jammed, uint32_t more_dummies);

/* Stores the contacts' forces, marks the bodies that they moved and links their islands, and reports what
 * began to touch. */
INTERNAL void store_contacts(struct sim *sim);

/* For one that has no lane, before store_contacts. `impulse` is along its normal, over the whole slice. */
INTERNAL void store_direct_contact(struct sim *sim, uint32_t index, contact_forces forces, float impulse);

#endif
