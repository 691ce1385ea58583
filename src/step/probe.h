/* Casting a hull through the parts as they lie between slices. */
#ifndef CAROM_STEP_PROBE_H
#define CAROM_STEP_PROBE_H

#include "geometry/cast.h"
#include "step/sim.h"

typedef struct probe {
    const sim *world;
    vec travel;
    uint32_t trees;
    /* Asked before a part is tried, and after it is hit; the second may be NULL. */
    bool (*wants)(const struct probe *asking, uint32_t piece);
    bool (*stops_at)(const struct probe *asking, uint32_t piece, const cast_hit *hit);
    const void *context;

    uint32_t piece; /* the nearest so far, or NONE; of two as near, the earlier made */
    cast_hit hit;   /* its fraction starts as the furthest to look */
} probe;

/* Updates the probe's nearest hit. Call it for each piece of what is cast. */
INTERNAL void run_probe(probe *search, const placed *moving);

#endif
