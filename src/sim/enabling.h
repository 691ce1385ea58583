/* Disabled bodies. One is never awake, its parts are in a tree that nothing searches, its joints are dormant
 * and its fields are off. So no stage of a step has a case for it. */
#ifndef CAROM_SIM_ENABLING_H
#define CAROM_SIM_ENABLING_H

#include "sim/sim.h"

/* For a part with these flags, on a body of this type. */
static inline tree_kind tree_for(int32_t type, bool enabled, unsigned flags) {
    if (!enabled) {
        return TREE_DISABLED;
    }
    if (flags & PART_PROTOTYPE) {
        return TREE_TILES;
    }
    if (flags & PART_SENSOR) {
        return type == CAROM_DYNAMIC     ? TREE_DYNAMIC_SENSORS
               : type == CAROM_KINEMATIC ? TREE_KINEMATIC_SENSORS
                                         : TREE_STATIC_SENSORS;
    }
    return type == CAROM_DYNAMIC             ? TREE_DYNAMIC
           : type == CAROM_KINEMATIC         ? TREE_KINEMATIC
           : flags & (PART_WALL | PART_CELL) ? TREE_WALLS
                                             : TREE_STATIC;
}

/* The same for a body as it is. */
static inline tree_kind tree_on_body(const struct sim *sim, uint32_t id, unsigned flags) {
    return tree_for(sim->bodies.at[id].type, is_enabled(sim, id), flags);
}

/* For a body's parts to move to the trees of this type, or to that of the disabled. */
INTERNAL bool make_room_in_trees(struct sim *sim, uint32_t id, int32_t type, bool enabled);
/* Moves a body's parts to the trees that it now belongs in, and forgets what acted on it. There must be room.
 */
INTERNAL void change_trees(struct sim *sim, uint32_t id);

/* There must be room. A disabled body keeps its velocity. Its contacts end, and whatever touched it wakes. */
INTERNAL void set_enabled(struct sim *sim, uint32_t id, bool enabled);

#endif
