/* Things done to bodies at set times. */
#ifndef CAROM_WORLD_ACTIONS_H
#define CAROM_WORLD_ACTIONS_H

#include "world/world.h"

/* Takes the actions that are due before the coming step: those of one body, or with NONE, of all. */
INTERNAL void take_actions(carom_world *world, uint32_t only);
/* Puts the waiting actions in time order. */
INTERNAL void sort_actions(carom_world *world);

#endif
