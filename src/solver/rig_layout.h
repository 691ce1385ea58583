/* Which blocks a rig's matrix has, and how stiff its rows are. */
#ifndef CAROM_SOLVER_RIG_LAYOUT_H
#define CAROM_SOLVER_RIG_LAYOUT_H

#include "base/tuning.h"
#include "solver/rig.h"

/* The later bodies in a column, in order. */
typedef struct column_pattern {
    uint32_t count;
    uint32_t links[MAX_RIG_COLUMN];
} column_pattern;

/* False if the column is full. */
INTERNAL bool add_to_pattern(column_pattern *pattern, uint32_t link);

/* Gives each of the bodies its blocks. Its pattern comes in with its later neighbours. False, with no block
 * added, if a column is too long or out of memory. */
INTERNAL bool lay_out_blocks(memory *heap, rig_set *set, index_range links, column_pattern *patterns);

/* The block that couples two neighbours. */
static inline uint32_t block_between(const rig_set *set, uint32_t a, uint32_t b) {
    uint32_t block = set->links.at[min_u32(a, b)].first_block;
    while (set->blocks.at[block].link != max_u32(a, b)) {
        block++;
    }
    return block;
}

/* Of a rigid row, as a mass and as an inertia. */
typedef struct rig_stiffness {
    double linear, angular;
} rig_stiffness;

/* A rig's dynamic bodies, summed about the centre of one of them. */
typedef struct rig_masses {
    vec origin;
    double mass, inertia, lightest;
} rig_masses;

static inline rig_masses no_masses(vec origin) {
    return (rig_masses){origin, 0, 0, HUGE_VAL};
}

static inline void add_link_mass(rig_masses *sum, double mass, double inertia, vec center) {
    vec arm = vec_sub(center, sum->origin);
    sum->mass += mass;
    sum->inertia += inertia + mass * dot(arm, arm);
    sum->lightest = min_f64(sum->lightest, mass);
}

INTERNAL rig_stiffness stiffness_for(rig_masses masses);

/* From the bodies' masses and initial centres. */
INTERNAL rig_stiffness stiffness_of_rig(const rig_set *set, index_range links);

#endif
