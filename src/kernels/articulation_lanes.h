/* A block of articulations, as the kernel sees it. No lane affects another: where they disagree on a branch,
 * all take it, and a mask keeps the result from those that did not ask for it. */
#ifndef CAROM_KERNELS_ARTICULATION_LANES_H
#define CAROM_KERNELS_ARTICULATION_LANES_H

#include "kernels/lanes64.h"

typedef struct wide_articulation {
    ARTICULATION_MEMBERS(wide64)
} wide_articulation;

typedef struct wide_link {
    LINK_MEMBERS(wide64, vec64, spatial64)
} wide_link;

typedef struct wide_row {
    CONTACT_ROW_MEMBERS(wide64, spatial64)
} wide_row;

/* A symmetric 3 x 3 matrix. */
typedef struct spatial_inertia {
    wide64 xx, xy, yy;
    vec64 coupling;
    wide64 angular;
} spatial_inertia;

/* What a drive aims at: the least spin that the limits allow, the motor's, and the most. */
enum { LEAST_SPIN, MOTOR_SPIN, MOST_SPIN };

typedef struct link_scratch {
    spatial64 velocity, displacement;
    vec64 turn; /* a rotation, for the link's children to read */
    vec64 lever[2];
    wide64 angle;
    wide64 moment; /* the sum of its pivots' impulses, each times its lever's length */

    vec64 target, error; /* for the pivot's velocity on the link, less that on its parent */
    wide64 spins[3];
    wide64 spin;

    /* A Newton step. The drive is a damper in it, and gives an impulse besides. */
    wide64 drive_target, drive_stiffness, drive_bound;
    spatial_inertia inertia; /* of the link and all that hangs from it */
    spatial64 unknown;       /* an impulse on that, and at last the link's change of velocity */
    wide64 damper;
    vec64 impulse; /* what the pivot's grows by */
    wide64 spin_step, rigid;
} link_scratch;

_Static_assert(sizeof(link_scratch) <= LINK_SCRATCH_NUMBERS * sizeof(wide64), "the caller's room");

typedef struct articulation_lanes {
    wide64 seconds, rate; /* of a sub-step */
    wide64 zero_gap, max_push_speed, rest_speed;
    mask64 used;
    wide_articulation *whole;
    wide_link *links;
    wide_row *rows;
    link_scratch *scratch;
    const link_node *nodes;
    uint32_t lanes, count, points, contact_rows;
} articulation_lanes;

/* A link's rows, `step` at a time. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH_ROW(row, a, link, step)                                                                         \
    for (wide_row *row = (a)->rows + (a)->nodes[link].first_row,                                             \
                  *last_row = (a)->rows + (a)->nodes[link].end_row;                                          \
         row < last_row; row += (step))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
