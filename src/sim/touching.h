/* What one part touches between steps. Contacts are kept by pair, so they are found through its neighbours.
 */
#ifndef CAROM_SIM_TOUCHING_H
#define CAROM_SIM_TOUCHING_H

#include "sim/sim.h"

/* The parts that it has a touching contact with, in order, but for those that an edit has removed or that are
 * no longer near it. The list lasts until the broad phase is next queried. */
INTERNAL index_array list_touching_parts(struct sim *sim, uint32_t part_id);

#endif
