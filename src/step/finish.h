/* The end of a slice: bodies arrive, and their islands say who is in a crowd and who may sleep. */
#ifndef CAROM_STEP_FINISH_H
#define CAROM_STEP_FINISH_H

#include "step/sim.h"

/* Until this, a slice has changed nothing that cannot be undone. It asks for no memory. */
INTERNAL void finish_slice(sim *world);
/* The part of that which is left when no body has met another. */
INTERNAL void finish_flights(sim *world);

#endif
