/* Moving bodies into the solver's slots, and back onto paths. */
#ifndef CAROM_STEP_ROSTER_H
#define CAROM_STEP_ROSTER_H

#include "step/sim.h"

/* An immovable body gets a new stand-in for each constraint, so that no two lanes share it. There must be
 * room among the owners. */
static inline uint32_t slot_for(sim *world, uint32_t id) {
    if (world->tallies.at[id].mode != MODE_FIXED) {
        return world->tallies.at[id].slot;
    }
    return array_append(&world->solver.owners, id);
}

/* Gives a slot to each body that has a colour or is marked TALLY_SEATED, and makes room for more
 * stand-ins. */
INTERNAL bool assign_slots(sim *world, uint32_t stand_ins);
/* Once there will be no more. */
INTERNAL bool fill_slots(sim *world);

/* Gives each body that was pushed a path to where the solver left it. */
INTERNAL void follow_solver(sim *world);

#endif
