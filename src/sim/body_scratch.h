/* What each body has for the length of a slice: its mode, its path, and the flags by which the stages
 * talk. docs/architecture.md has a diagram of the modes. */
#ifndef CAROM_SIM_BODY_SCRATCH_H
#define CAROM_SIM_BODY_SCRATCH_H

#include "geometry/trajectory.h"

typedef enum body_mode {
    MODE_BALLISTIC, /* on an exact path */
    MODE_RESTING,   /* on the solver's path, until an impact frees it */
    MODE_PILE,      /* on the solver's path, whatever hits it */
    MODE_IMMOVABLE  /* static or kinematic */
} body_mode;

/* Where a body goes in the rest of a slice. Its true velocity is the trajectory's plus the offset. Time of
 * impact uses trajectories and impulses use true velocities, so a path can be bent or stopped with no
 * momentum lost. */
struct path {
    struct trajectory trajectory;
    vec velocity_offset;
    double spin_offset;
    uint32_t version; /* slice.version at its last change; events queued before that are void */
    float traction;   /* of the zones that it is in */
};

_Static_assert(sizeof(struct path) == 128, "two cache lines");

/* Grouped by the stage that sets them. */
enum {
    /* predict_paths, and the sum of forces wherever that is taken again: */
    SLICE_ASLEEP = 1 << 0,        /* not awake; cleared if something hits it */
    SLICE_PLAIN = 1 << 16,        /* gravity is its only force; cleared if it enters a zone */
    SLICE_BALL = 1 << 1,          /* and it is one plain circle; likewise */
    SLICE_FRICTIONLESS = 1 << 2,  /* a mover, whose contacts have no friction or restitution */
    SLICE_IN_ZONE = 1 << 3,       /* or on a pad */
    SLICE_VARYING_FORCE = 1 << 4, /* its forces change within the slice */
    SLICE_STIFF_FORCE = 1 << 5,   /* and too quickly for the solver to follow */
    SLICE_IN_LIQUID = 1 << 28,

    /* update_contacts: */
    SLICE_SUNK = 1 << 6,        /* it is in the ground by more than the seam rules allow for */
    SLICE_OVERLAPPING = 1 << 7, /* a contact of it has an overlap to undo */

    /* solve_constraints: */
    SLICE_IN_SOLVER = 1 << 8,
    SLICE_JOINTED = 1 << 9,           /* the solver has its joints */
    SLICE_HARD_CONSTRAINED = 1 << 10, /* by more than soft springs */
    SLICE_SOLVER_MOVED = 1 << 11,     /* a constraint changed its motion */
    SLICE_FAST = 1 << 12,             /* the solver's path is long enough to need the guard */
    SLICE_LEFT_AABB = 1 << 13,        /* the solver's path leaves its swept AABBs */
    SLICE_UNCONVERGED = 1 << 14,      /* the solver ended in the middle of a blow */
    SLICE_TOUCHES_DYNAMIC = 1 << 15,  /* it rests on, or is joined to, another dynamic body */
    SLICE_DIRECT = 1 << 17,           /* the direct solver has its rig */
    SLICE_ITERATED = 1 << 18,         /* it has contacts in SIMD lanes */
    SLICE_SHIFTED = 1 << 30,          /* the projection that undoes overlaps has moved it */

    /* solve_impacts: */
    SLICE_NEEDS_TOI = 1 << 19, /* it is in slice.changed */
    SLICE_LANDED = 1 << 20,    /* an impact left it in resting contact */
    SLICE_CLAMPED = 1 << 21,   /* it gave up its path */

    /* Any stage from the solver on: */
    SLICE_OVERFLOWED = 1 << 22,
    SLICE_KEEP_AWAKE = 1 << 23, /* it is not at rest, or touches a kinematic body that moves */

    /* wrap_bodies, which clears it again: */
    SLICE_WRAP_LISTED = 1 << 29,

    /* finish_slice: */
    SLICE_JAMMED = 1 << 24,            /* it is clamped or unconverged, in a small island */
    SLICE_ISLAND_AWAKE = 1 << 25,      /* on an island's root: some body of it has SLICE_KEEP_AWAKE */
    SLICE_ISLAND_JAMMED = 1 << 26,     /* likewise, SLICE_JAMMED */
    SLICE_ISLAND_UNCONVERGED = 1 << 27 /* likewise, SLICE_UNCONVERGED */
};

typedef struct body_scratch {
    uint32_t flags;
    uint8_t mode;
    uint8_t clamp_count;        /* stops at its largest value */
    uint16_t island_size;       /* at the finish, of the island whose root it is; likewise */
    uint32_t island;            /* its parent in the union-find forest, which has a lower index, or itself */
    uint32_t colors;            /* a bit for each colour that it has a constraint of */
    uint32_t solver_index;      /* if SLICE_IN_SOLVER */
    uint32_t leader;            /* if SLICE_CLAMPED: the body whose path it follows, or NONE */
    float collapse_count;       /* see step/toi/fallback.h */
    uint32_t first_new_contact; /* of those that it has made in this slice, or NONE */
} body_scratch;

_Static_assert(sizeof(body_scratch) == 32, "two to a cache line");

#endif
