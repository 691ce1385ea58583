/* How a walking mover keeps to ground that is not level: up ledges, over crests and down stairs. */
#ifndef CAROM_STEP_CHARACTER_FOOTING_H
#define CAROM_STEP_CHARACTER_FOOTING_H

#include "step/character/mover_queries.h"

/* Before a slice: lifts it to the top of a low ledge that it is about to walk into. Returns whether it must
 * be held at that height, which is until it is over the ledge, so that a round foot does not slide back off
 * the corner. */
INTERNAL bool step_up(const mover_context *mover, const mover_supports *supports, double seconds);

/* After a slice in which it has lost the ground: puts it back, unless it was thrown or has gone over an edge.
 * Returns whether it did. It may then be on a corner that is no support, and yet counts as on the ground. */
INTERNAL bool snap_to_ground(const mover_context *mover);

#endif
