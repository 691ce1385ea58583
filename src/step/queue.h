/* What has been foreseen in a slice, in time order. Ties go by the parts, so the order in which things
 * were found does not matter. */
#ifndef CAROM_STEP_QUEUE_H
#define CAROM_STEP_QUEUE_H

#include "step/sim.h"

INTERNAL void queue_due(sim *world, due_kind kind, uint64_t key, uint32_t body_a, uint32_t body_b,
                        double time);
/* For when a body's forces next change. */
INTERNAL void queue_renewal(sim *world, uint32_t id, double time);
/* The earliest thing foreseen that still holds. False if there is none. */
INTERNAL bool take_next_due(sim *world, due *next);

#endif
