/* Gives each near pair to the solver or to the search for impacts. */
#ifndef CAROM_STEP_CONTACTS_H
#define CAROM_STEP_CONTACTS_H

#include "step/sim.h"

/* Writes the slice's verdicts, contacts and seats from the broad phase's pairs and the last slice's
 * contacts, which it leaves as old_contacts. */
INTERNAL void sort_out_pairs(sim *world);

/* Undoes that, for a slice that is given up. */
INTERNAL void restore_old_contacts(sim *world);

/* There is no contact, and no pair whose reaches overlap. */
ALWAYS_INLINE bool nothing_is_near(const sim *world) {
    const proxy *proxies = world->broad.proxies.at;
    if (world->contacts.count > 0) {
        return false;
    }
    EACH (const uint64_t, pair, world->broad.pairs) {
        if (aabb_overlap(proxies[key_high(*pair)].reach, proxies[key_low(*pair)].reach)) {
            return false;
        }
    }
    return true;
}

static inline uint32_t end_of_run(const sim *world, uint32_t run) {
    return min_u32((run + 1) * RUN_LENGTH, world->broad.pairs.count);
}

#endif
