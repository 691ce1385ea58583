/* Waking bodies, and putting them to sleep. Waking allocates nothing, so any edit can do it; it spreads to
 * the rest of the island before the next slice. */
#ifndef CAROM_SIM_SLEEP_H
#define CAROM_SIM_SLEEP_H

#include "sim/sim.h"

/* Wakes a body, and before the next slice whatever rests on it or is joined to it. For a static or disabled
 * body, only the latter. */
INTERNAL void wake_body(struct sim *sim, uint32_t id);
/* Wakes a body and, at once, all that it touches: for one that is moved, and may then be far from them. */
INTERNAL void wake_with_partners(struct sim *sim, uint32_t id);
/* For a part that an edit adds, moves, changes or removes: wakes the other dynamic bodies around it, and any
 * kinematic body that a sensor would otherwise miss. */
INTERNAL void wake_near_part(struct sim *sim, uint32_t part_id);
/* The same for a prototype in a cell, which this box holds. */
INTERNAL void wake_in_box(struct sim *sim, uint32_t part_id, aabb box);
/* The same for each part of a body. */
INTERNAL void wake_near_body(struct sim *sim, uint32_t id);
/* Takes a body that is destroyed, disabled or given another type out of the counts of the awake and the
 * asleep. Whatever touched it wakes. */
INTERNAL void remove_from_awake_set(struct sim *sim, uint32_t id);

/* Each of these can be called again after running out of memory. */
INTERNAL bool propagate_waking(struct sim *sim);
INTERNAL bool sleep_ready_bodies(struct sim *sim);
INTERNAL bool sort_awake_list(struct sim *sim);

/* Brings a sleeper into the slice. It wakes when the slice is kept. */
INTERNAL void wake_in_slice(struct sim *sim, uint32_t id);

#endif
