/* What the last slice and any edits since have left to do before the next: stopping bodies that have
 * overflowed, breaking joints, waking, settling the contacts of removed parts, and sleeping.
 *
 * Reads: the dirty flags. Writes: the awake lists, the contact cache, and the events of those things. */
#ifndef CAROM_STEP_PENDING_H
#define CAROM_STEP_PENDING_H

#include "sim/sim.h"

INTERNAL bool flush_pending_slow(struct sim *sim);

/* False if out of memory. */
ALWAYS_INLINE bool flush_pending(struct sim *sim) {
    uint32_t flagged = sim->dirty.awake_stale | sim->dirty.joints_stale | sim->dirty.any_ready_to_sleep |
                       sim->dirty.any_overflowed | sim->dirty.any_breakable | sim->dirty.any_removed_part |
                       sim->dirty.any_starts_asleep;
    return (flagged | sim->woken.count | sim->incoming.count |
            (sim->counters.awake_sorted ^ sim->awake.count)) == 0 ||
           flush_pending_slow(sim);
}

#endif
