/* Waking bodies, and putting them to sleep. Waking asks for no memory, so any edit can do it; what
 * follows from it is seen to before the next slice. */
#ifndef CAROM_STEP_SLEEP_H
#define CAROM_STEP_SLEEP_H

#include "step/sim.h"

/* Wakes a body, and soon whatever leans on it or is joined to it. For an immovable body, only the latter. */
INTERNAL void rouse_body(sim *world, uint32_t id);
/* Wakes the dynamic bodies that overlap a box, but for one. */
INTERNAL void wake_in_box(sim *world, aabb box, uint32_t except);
/* Takes a body that is destroyed, or changes type, out of the counts of the awake and the asleep.
 * Whatever touched it wakes. */
INTERNAL void withdraw_body(sim *world, uint32_t id);

/* Each of these can be called again after running out of memory. */
INTERNAL bool spread_waking(sim *world);
INTERNAL bool put_drowsy_to_sleep(sim *world);
INTERNAL bool tidy_awake_list(sim *world);

#endif
