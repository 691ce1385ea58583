/* Persistent contacts: what a pair of parts keeps between slices, for warm starting and for events. */
#ifndef CAROM_SIM_CONTACT_H
#define CAROM_SIM_CONTACT_H

#include "solver/contacts.h"

enum {
    CONTACT_TOUCHING = 1 << 0,  /* its begin event has been reported; for a sensor, its enter event */
    CONTACT_LOADED = 1 << 1,    /* it carried load, or the two have just landed on each other */
    CONTACT_IN_SOLVER = 1 << 2, /* the solver has it in this slice, or had it in the last */
    CONTACT_SENSOR = 1 << 3,
    CONTACT_TWO_POINTS = 1 << 4,
    /* The narrow phase's threads set these three, and the main worker then acts on them and clears them. */
    CONTACT_ENDED = 1 << 5,
    CONTACT_WAKES = 1 << 6, /* it presses into a sleeper */
    CONTACT_DEEP = 1 << 7,  /* step/narrowphase/deep_contacts.h must look at it */

    CONTACT_CRUSHING = 1 << 8 /* its kinematic body passes through the other, until they part */
};

/* What is remembered of a pair of parts from one slice to the next. */
struct contact {
    uint64_t key; /* the lower part in the high half */
    contact_forces forces;
    float mean_force;  /* along the normal: all impulses of the step that no impact event tells of, over its
                          length */
    float overlap;     /* the depth that it began with and still has, which is undone without momentum */
    uint32_t manifold; /* or NONE */
    uint32_t flags;
};

/* Two shapes that were touching when an edit removed the parts of one. See removed_contacts.h. */
typedef struct removed_contact {
    uint64_t shapes; /* a key, in the order in which events name them */
    uint32_t cell;   /* of tiles, or NONE */
    bool by_cell;    /* that cell is a sensor, so its visit is one of its own */
    uint8_t sensors; /* how many of the two sensed the other */
    bool loaded;
    bool severed; /* one was disabled, so it ends whatever touches now */
} removed_contact;

/* A manifold of two polygons, in the frame of the first body, or of the ground. It is reused for as
 * long as they hardly move
 * against each other, which saves the separating axis test. */
typedef struct cached_manifold {
    vec offset; /* from the first centre of mass to the second */
    double angle;
    float normal[2];
    float world_normal[2]; /* as it was made */
    float gap[2];
    float rn[2], rt; /* the second body's lever arms: r x n at each point, and r x t */
    uint32_t count;
} cached_manifold;

_Static_assert(sizeof(cached_manifold) == 64, "a cache line");

/* A contact between bodies that are not awake, in a doubly linked list of each. A link is twice an index,
 * plus the side that the list's body is on. */
typedef struct sleeping_contact {
    struct contact contact;
    uint32_t next[2], previous[2];
} sleeping_contact;

#endif
