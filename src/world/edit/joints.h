/* Removing and listing joints. */
#ifndef CAROM_WORLD_EDIT_JOINTS_H
#define CAROM_WORLD_EDIT_JOINTS_H

#include "world/world.h"

INTERNAL void destroy_joint(carom_world *world, uint32_t id);
/* Lists every joint in world->found, in the order of creation. False if out of memory. */
INTERNAL bool list_joints(carom_world *world);
/* The same for one body's joints. */
INTERNAL bool list_joints_on(carom_world *world, uint32_t owner);

#endif
