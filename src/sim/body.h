/* A rigid body, split into what every slice reads and what few do. Like all of the state it holds indices,
 * never pointers, so a copy of the arrays is a copy of the world. */
#ifndef CAROM_SIM_BODY_H
#define CAROM_SIM_BODY_H

#include "geometry/trajectory.h"

/* The static body that owns the walls, and that a joint to the world is joined to. */
enum { GROUND = 0 };

enum {
    BODY_AWAKE = 1 << 0,
    BODY_LISTED = 1 << 1,         /* in the awake list, which may lag behind BODY_AWAKE */
    BODY_WOKEN = 1 << 2,          /* in sim.woken: its neighbours have yet to be woken */
    BODY_REPORT_WAKE = 1 << 3,    /* its wake event has yet to be reported */
    BODY_READY_TO_SLEEP = 1 << 4, /* it is put to sleep before the next slice */
    BODY_OVERFLOWED = 1 << 5,     /* stopped for leaving the range of numbers, and not yet reported */
    BODY_RESTING = 1 << 6,        /* it was in resting contact, or held by a joint, in the last slice */
    BODY_JAMMED = 1 << 7,         /* its island needs the extra passes of step/constraints/jam.h */
    BODY_IN_ZONE = 1 << 8,        /* it may be in a zone or a pad */
    BODY_ROUND = 1 << 9,          /* only circles about its origin, which is its centre of mass */
    BODY_JOINTED = 1 << 10,
    BODY_MOVER = 1 << 11,
    BODY_FIXED_ROTATION = 1 << 12,
    BODY_UNCONVERGED = 1 << 13, /* jammed by a blow, so its contacts must not be warm-started */
    BODY_OVERLAPPING = 1 << 14, /* a contact of it has an overlap to undo */
    BODY_IN_NET = 1 << 15 /* its rig was found too wide for a matrix, since the awake joints were listed */
};

/* What a step needs of every body. */
struct body {
    motion motion;
    uint32_t first_part;
    uint32_t controller; /* or NONE */
    float rest_time;
    uint16_t flags;
    uint8_t type;
    uint8_t pile_slices; /* for which it still counts as part of a pile */
    double drag, angular_drag;
    double inverse_mass, inverse_inertia;
    rot rotation; /* if keeps_rotation; else the identity */
    vec local_center;
};

_Static_assert(sizeof(struct body) == 128, "two cache lines");

/* The rest of a body. */
typedef struct body_cold {
    uint64_t user;
    double given_mass, given_inertia; /* as in the def */
    double mass, inertia;             /* without fuel */
    uint32_t name, tag;               /* labels */
    uint32_t first_shape, last_shape;
    uint32_t first_joint;
    uint32_t part_count;
    uint32_t first_dormant_joint; /* of those that have a disabled body */
    bool disabled, sleepless, starts_asleep;
    uint64_t severed_in;   /* see removed_contacts.h */
    vec center_of_mass;    /* as in the def */
    spatial_vec rest_pose; /* its centre and angle when its rest_time began */
} body_cold;

#endif
