/* A close look at one near pair as the slice begins. */
#ifndef CAROM_STEP_MEETING_H
#define CAROM_STEP_MEETING_H

#include "step/sim.h"

static inline bool may_have_patch(const part *a, const part *b) {
    return !((a->flags | b->flags) & PART_CENTERED);
}

/* Returns the news, if there is any. */
ALWAYS_INLINE uint32_t end_contact(contact *old) {
    uint32_t parted = old->flags & CONTACT_TOUCHING ? CONTACT_PARTED : 0;
    old->flags |= parted;
    return parted;
}

/* A pair that needs a close look. */
typedef struct opening {
    contact *next; /* a copy of the old, or an empty one */
    contact *old;  /* or NULL */
    uint8_t *verdict;
} opening;

/* Brings a run's openings up to date, one for each of its fits. It writes only what is the run's own, so any
 * thread may call it. Returns the flags of their contacts, old and new. */
INTERNAL uint32_t meet_open_pairs(sim *world, pair_run *run, const opening *openings);

#endif
