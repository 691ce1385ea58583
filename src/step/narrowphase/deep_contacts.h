/* The few contacts that overlap by more than a resting body sinks. They are looked at again, on one thread,
 * after the rest of the narrow phase:
 *
 * - Dynamic chains that cross are drawn back out of each other.
 * - A body that is sunk into the ground meets its outer surface, never an inner edge (sim/ground.h).
 * - A kinematic body that crushes a body against a static one passes through it.
 * - An overlap that a contact began with is kept from the solver, for step/constraints/overlap.h. */
#ifndef CAROM_STEP_NARROWPHASE_DEEP_CONTACTS_H
#define CAROM_STEP_NARROWPHASE_DEEP_CONTACTS_H

#include "sim/sim.h"

INTERNAL void update_deep_contacts(struct sim *sim);

#endif
