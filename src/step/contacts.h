/* Gives each near pair to the solver or to the search for impacts. */
#ifndef CAROM_STEP_CONTACTS_H
#define CAROM_STEP_CONTACTS_H

#include "step/sim.h"

/* Writes the slice's contacts, seats and watched pairs from the broad phase's pairs and the last slice's
 * contacts, which it leaves as old_contacts. */
INTERNAL void sort_out_pairs(sim *world);

/* Undoes that, for a slice that is given up. */
INTERNAL void restore_old_contacts(sim *world);

#endif
