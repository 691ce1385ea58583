/* The solver's passes, shared among the threads. Constraints of one colour share no body, so the result
 * is the same however a colour is split. */
#ifndef CAROM_STEP_PASSES_H
#define CAROM_STEP_PASSES_H

#include "step/sim.h"

INTERNAL void pass_over_contacts(sim *world, solver_pass pass);
INTERNAL void pass_over_pins(sim *world, solver_pass pass);
INTERNAL void accelerate_slots(sim *world);
INTERNAL void move_slots(sim *world);

/* After PASS_PREPARE. */
INTERNAL bool any_block_bounces(const solver *work);

#endif
