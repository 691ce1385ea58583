/* Ray and shape casts through the parts, as they lie between slices. */
#ifndef CAROM_SIM_SHAPE_CAST_H
#define CAROM_SIM_SHAPE_CAST_H

#include "geometry/cast.h"
#include "sim/cells.h"

typedef struct shape_cast {
    const struct sim *sim;
    vec travel;
    uint32_t trees;
    /* Asked before a part is tried, and after it is hit. The second may change the hit's normal. */
    bool (*filter)(const struct shape_cast *cast, uint32_t part_id);
    bool (*accepts)(const struct shape_cast *cast, uint32_t part_id, cast_hit *hit);
    const void *context;

    uint32_t
        part_id;  /* the nearest so far, or NONE; of two as near, the earlier made. For a cell, a prototype */
    cast_hit hit; /* its fraction starts as the furthest to look */
    placed_part nearest, tried; /* that part, and the one that `accepts` is asked about, with their cells */
} shape_cast;

/* Updates the cast's nearest hit. Call it for each convex piece of what is cast. */
INTERNAL void run_shape_cast(shape_cast *cast, const posed_hull *moving);
/* The same against a list of parts, none of tiles, in place of the trees. */
INTERNAL void cast_against_parts(shape_cast *cast, const posed_hull *moving, index_array parts);
/* Around the hull's whole travel. */
INTERNAL aabb box_of_cast(const shape_cast *cast, const posed_hull *moving);

#endif
