/* Giving parts new numbers, in the same order, in the middle of a step. */
#ifndef CAROM_SIM_RENUMBER_H
#define CAROM_SIM_RENUMBER_H

#include "sim/sim.h"

/* The simulation's own, and then any that a prediction has set aside. Returns how many. */
INTERNAL uint32_t all_part_lists(struct sim *sim, part_lists lists[2]);

/* Part `first + i` becomes part `new_id[i]`. One that becomes NONE must have no contact and be in no tree.
 * The places that are left empty hold removed parts. Only links from outside the run are not followed. */
INTERNAL void renumber_parts(struct sim *sim, uint32_t first, const index_array *new_id);

/* Puts `count` empty places before a part, or at the end. False if out of memory. */
INTERNAL bool insert_empty_parts(struct sim *sim, uint32_t before, uint32_t count);

#endif
