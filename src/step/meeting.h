/* A close look at one near pair as the slice begins. */
#ifndef CAROM_STEP_MEETING_H
#define CAROM_STEP_MEETING_H

#include "step/sim.h"

static inline bool may_have_patch(const part *a, const part *b) {
    return !((a->flags | b->flags) & PART_CENTERED);
}

/* Brings the pair's last contact up to date, or fills in an empty one. Besides that, it writes only the
 * fit and the patch that it is given, so any thread may call it. */
INTERNAL verdict meet_pair(sim *world, contact *next, uint32_t fit_index, uint32_t patch_index);

#endif
