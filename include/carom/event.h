/* What happened in a step, and what is touching now. */
#ifndef CAROM_EVENT_H
#define CAROM_EVENT_H

#include "base.h"

/* The kinds of event. Later releases may add kinds: skip those you do not know. */
enum {
    CAROM_EVENT_IMPACT = 0,   /* a collision. In a pile its time is the start of the step */
    CAROM_EVENT_BEGIN = 1,    /* two shapes came into lasting contact, which a clean bounce is not */
    CAROM_EVENT_END = 2,      /* they parted, or one was destroyed */
    CAROM_EVENT_ENTER = 3,    /* shape b entered the sensor, zone or spring pad a */
    CAROM_EVENT_LEAVE = 4,    /* it left, or one was destroyed */
    CAROM_EVENT_SLEEP = 5,    /* body a fell asleep */
    CAROM_EVENT_WAKE = 6,     /* body a woke */
    CAROM_EVENT_OVERFLOW = 7, /* body a ran out of range, and was stopped */
    CAROM_EVENT_BREAK = 8     /* `joint`, between bodies a and b, broke and is gone */
};

typedef struct carom_event {
    int32_t kind;                 /* a CAROM_EVENT_ constant */
    uint32_t step;                /* the low 32 bits of the step count once the event's step was taken */
    double time;                  /* simulated seconds since the world began */
    carom_body a, b;              /* the bodies; null where the kind has none */
    carom_shape shape_a, shape_b; /* their shapes, likewise */
    carom_joint joint;            /* the one that broke */
    carom_vec point;              /* of contact, in the world */
    carom_vec normal;             /* from a to b */
    double speed;                 /* of approach, along the normal */
    double impulse;               /* along the normal */
    uint64_t user_a, user_b;      /* of the bodies, even if they have been destroyed since */
    uint64_t shape_user_a, shape_user_b; /* of the shapes, likewise */
    int32_t column, row;                 /* of the cell, if one of the shapes is tiles; else -1 */
} carom_event;

/* Lists the events of the last carom_world_step or carom_world_advance, in time order. They stay, whatever
 * is read or changed, until the world next steps or goes back. */
CAROM_API carom_status carom_world_read_events(carom_world *world, carom_event *events, uint32_t stride,
                                               uint32_t capacity, uint32_t *total);
/* Reads one of those events, counted from 0: the way to see them all with no buffer.
 * Errors: ARG if there is no such event. */
CAROM_API carom_status carom_event_read(carom_world *world, uint32_t index, carom_event *event,
                                        uint32_t size);

typedef struct carom_contact {
    carom_body a, b;              /* the bodies */
    carom_shape shape_a, shape_b; /* their shapes */
    carom_vec point;              /* the middle of the contact, in the world */
    carom_vec normal;             /* from a to b */
    double gap;                   /* negative where they overlap */
    double force;                 /* along the normal: the mean over the last step, impact events aside */
    int32_t column, row;          /* of the cell, if one of the shapes is tiles; else -1 */
} carom_contact;

/* Lists every lasting contact, asleep or not: one for each pair of convex pieces that touch. */
CAROM_API carom_status carom_world_read_contacts(carom_world *world, carom_contact *contacts, uint32_t stride,
                                                 uint32_t capacity, uint32_t *total);
/* Lists those of one body, which is `a` in each. */
CAROM_API carom_status carom_body_read_contacts(carom_world *world, carom_body body, carom_contact *contacts,
                                                uint32_t stride, uint32_t capacity, uint32_t *total);
/* Lists the shapes that are in lasting contact with a solid shape, or that are inside a sensor: those that
 * its events have told of beginning or entering, and that have not left or moved well away since.
 * Errors: MEMORY. */
CAROM_API carom_status carom_shape_touching(carom_world *world, carom_shape shape, carom_shape *shapes,
                                            uint32_t capacity, uint32_t *total);

#endif
