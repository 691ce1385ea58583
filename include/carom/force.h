/* Forces that last: thrusters, fields and timed actions. Zones and spring pads are shapes. */
#ifndef CAROM_FORCE_H
#define CAROM_FORCE_H

#include "base.h"

typedef struct carom_thruster_def {
    uint32_t size;
    carom_bool on;    /* 1 */
    carom_vec force;  /* at full throttle, in the body's frame, through the centre of mass; 0 */
    double throttle;  /* 0 to 1; 1 */
    double fuel;      /* mass left, on top of the body's; CAROM_UNLIMITED is also weightless */
    double burn_rate; /* mass a second at full throttle; 0 */
} carom_thruster_def;

CAROM_API void carom_thruster_def_init(carom_thruster_def *def, uint32_t size);

static inline carom_thruster_def carom_thruster_def_default(void) {
    carom_thruster_def def;
    carom_thruster_def_init(&def, sizeof def);
    return def;
}

/* Fits or changes a dynamic body's thruster. A NULL def takes it off. */
CAROM_API carom_status carom_thruster_set(carom_world *world, carom_body body, const carom_thruster_def *def);
/* `fitted` says whether the body has one; if not, the def is left as it is. */
CAROM_API carom_status carom_thruster_get(carom_world *world, carom_body body, carom_thruster_def *def,
                                          carom_bool *fitted);

enum {
    CAROM_MAGNET = 0 /* acceleration of strength * (1 - distance / radius) toward the position */
};

typedef struct carom_field_def {
    uint32_t size;
    int32_t type;       /* CAROM_MAGNET */
    uint32_t mask;      /* acts on bodies with a shape in one of these layers; all bits */
    carom_bool on;      /* 1 */
    const char *name;   /* NULL */
    carom_body body;    /* that it rides on and does not act on; null */
    carom_vec position; /* in that body's frame, or the world's; 0 */
    double radius;      /* 1 */
    double strength;    /* units/s^2 near the centre; negative repels; 0 */
} carom_field_def;

CAROM_API void carom_field_def_init(carom_field_def *def, uint32_t size);

static inline carom_field_def carom_field_def_default(void) {
    carom_field_def def;
    carom_field_def_init(&def, sizeof def);
    return def;
}

/* A world has at most 256. A body with no shape counts as in layer 0, and no field wakes it. */
CAROM_API carom_status carom_field_create(carom_world *world, const carom_field_def *def, carom_field *field);
CAROM_API carom_status carom_field_destroy(carom_world *world, carom_field field);
CAROM_API carom_status carom_field_get(carom_world *world, carom_field field, carom_field_def *def);
CAROM_API carom_status carom_field_set(carom_world *world, carom_field field, const carom_field_def *def);
/* Every field, in the order of their creation. */
CAROM_API carom_status carom_world_fields(carom_world *world, carom_field *fields, uint32_t capacity,
                                          uint32_t *total);

enum {
    CAROM_ACTION_IMPULSE = 0, /* `vector`, at the centre of mass */
    CAROM_ACTION_MOVE = 1,    /* sets a mover's input to `vector` */
    CAROM_ACTION_JUMP = 2,    /* holds a mover's jump button if `amount` is not 0, else lets it go */
    CAROM_ACTION_THROTTLE = 3 /* sets a thruster's throttle to `amount` */
};

/* Something done to a body before the first step that starts at or after `at`. */
typedef struct carom_action_def {
    uint32_t size;
    int32_t type; /* CAROM_ACTION_IMPULSE */
    carom_body body;
    double at;        /* simulated seconds; 0 */
    carom_vec vector; /* 0 */
    double amount;    /* 0 */
} carom_action_def;

CAROM_API void carom_action_def_init(carom_action_def *def, uint32_t size);

static inline carom_action_def carom_action_def_default(void) {
    carom_action_def def;
    carom_action_def_init(&def, sizeof def);
    return def;
}

CAROM_API carom_status carom_world_schedule(carom_world *world, const carom_action_def *def);
/* The actions still to come, in the order they will be taken. */
CAROM_API carom_status carom_world_read_actions(carom_world *world, carom_action_def *actions,
                                                uint32_t stride, uint32_t capacity, uint32_t *total);

#endif
