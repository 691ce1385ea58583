/* From a shape's def to the convex pieces that it collides as. */
#ifndef CAROM_WORLD_EDIT_DECOMPOSE_H
#define CAROM_WORLD_EDIT_DECOMPOSE_H

#include "world/world.h"

/* Checks the outline, and leaves its pieces, in the body's frame, in world->pieces. A pad's are its box
 * and its middle line. Tiles get two boxes the size of a cell, the second to be fitted to the map. */
INTERNAL carom_status decompose_shape(carom_world *world, const carom_shape_def *def);

static inline bool uses_extent(int32_t kind) {
    return kind == CAROM_BOX || kind == CAROM_ELLIPSE || kind == CAROM_TILES;
}

/* How many of the def's points its kind of outline uses. */
static inline uint32_t points_used(const carom_shape_def *def) {
    return def->kind == CAROM_CIRCLE || uses_extent(def->kind) || def->kind == CAROM_WALL ? 0
                                                                                          : def->point_count;
}

#endif
