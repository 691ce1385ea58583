/* Bodies that stop at their first hit. From that moment one meets nothing more; once the slice is kept, it is
 * put back where it hit, and disabled. */
#ifndef CAROM_SIM_STOP_ON_HIT_H
#define CAROM_SIM_STOP_ON_HIT_H

#include "base/sort.h"
#include "sim/sim.h"

/* No event is as new as this version of a path, so all that are queued for the body, then or later, are void.
 */
#define STOPPED_VERSION UINT32_MAX

static inline bool is_stopped(const struct sim *sim, uint32_t id) {
    return sim->paths.at[id].version == STOPPED_VERSION;
}

INTERNAL bool stop_bodies_of_pair(struct sim *sim, uint64_t key, double time, vec point);

/* For two parts that have just hit, begun to touch or entered each other. Returns whether that stops a body.
 */
ALWAYS_INLINE bool stop_on_hit(struct sim *sim, uint64_t key, double time, vec point) {
    return (sim->parts.at[key_high(key)].flags | sim->parts.at[key_low(key)].flags) & PART_STOPS_ON_HIT &&
           stop_bodies_of_pair(sim, key, time, point);
}

/* For disable_stopped_bodies, while the slice can still be dropped. It sets heap.failed if there is none. */
INTERNAL void make_room_for_stopped_bodies(struct sim *sim);
INTERNAL void disable_stopped_bodies(struct sim *sim);

#endif
