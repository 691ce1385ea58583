/* Thrusters, fields, explosions and timed actions. Zones and spring pads are shapes. */
#ifndef CAROM_FORCE_H
#define CAROM_FORCE_H

#include "base.h"

/* A rocket motor on a dynamic body. */
typedef struct carom_thruster_def {
    uint32_t size;
    carom_bool on;    /* it is firing; default 1 */
    carom_vec force;  /* at full throttle, in the body's frame, through the centre of mass; default (0, 0) */
    double throttle;  /* scales the force and the burn rate; default 1 */
    double fuel;      /* mass left, on top of the body's; weightless if unlimited; default CAROM_UNLIMITED */
    double burn_rate; /* mass a second at full throttle; default 0 */
} carom_thruster_def;

CAROM_API void carom_thruster_def_init(carom_thruster_def *def, uint32_t size);

static inline carom_thruster_def carom_thruster_def_default(void) {
    carom_thruster_def def;
    carom_thruster_def_init(&def, sizeof def);
    return def;
}

/* Fits or changes a body's thruster. A NULL def takes it off.
 * Errors: ARG if there is a def and the body is not dynamic; MEMORY. */
CAROM_API carom_status carom_thruster_set(carom_world *world, carom_body body, const carom_thruster_def *def);
/* Fills `def` with the body's thruster. `fitted` says whether it has one; if not, the def is left as it
 * is. */
CAROM_API carom_status carom_thruster_get(carom_world *world, carom_body body, carom_thruster_def *def,
                                          carom_bool *fitted);

/* The types of field. */
enum {
    CAROM_MAGNET = 0, /* acceleration of strength * (1 - distance / radius) toward the position */
    CAROM_GRAVITY = 1 /* strength / distance^2 at any distance; inside the radius it falls linearly to 0 */
};

typedef struct carom_field_def {
    uint32_t size;
    int32_t type;       /* default CAROM_MAGNET */
    uint32_t mask;      /* it acts on bodies with a shape in one of these layers; default UINT32_MAX */
    carom_bool on;      /* it is acting; default 1 */
    const char *name;   /* any label; default NULL */
    carom_body body;    /* that it rides on and does not act on; default null */
    carom_vec position; /* in that body's frame, or the world's; default (0, 0) */
    double radius;      /* of a magnet's reach, or of a planet; default 1 */
    double strength;    /* as its type says; negative repels; default 0 */
} carom_field_def;

CAROM_API void carom_field_def_init(carom_field_def *def, uint32_t size);

static inline carom_field_def carom_field_def_default(void) {
    carom_field_def def;
    carom_field_def_init(&def, sizeof def);
    return def;
}

/* Creates a force field. A body with no shape counts as in layer 0, and no field wakes it.
 * Errors: STALE if the def's body is gone; LIMIT if the world has 256 already; MEMORY. */
CAROM_API carom_status carom_field_create(carom_world *world, const carom_field_def *def, carom_field *field);
/* Destroys a field, and wakes the bodies in its reach. */
CAROM_API carom_status carom_field_destroy(carom_world *world, carom_field field);
/* Fills `def` with the field's properties. */
CAROM_API carom_status carom_field_get(carom_world *world, carom_field field, carom_field_def *def);
/* Changes the field to match `def`, and wakes the bodies in its reach.
 * Errors: STALE if the def's body is gone; MEMORY. */
CAROM_API carom_status carom_field_set(carom_world *world, carom_field field, const carom_field_def *def);
/* Lists every field, in the order of their creation. */
CAROM_API carom_status carom_world_fields(carom_world *world, carom_field *fields, uint32_t capacity,
                                          uint32_t *total);

typedef struct carom_explosion_def {
    uint32_t size;
    uint32_t mask;      /* it acts on the solid shapes in these layers; default UINT32_MAX */
    carom_body body;    /* that it goes off on and does not act on; default null */
    carom_vec position; /* in that body's frame, or the world's; default (0, 0) */
    double radius;      /* of its reach; default 1 */
    double impulse;     /* for each unit of a body's width, close by; negative pulls in; default 0 */
} carom_explosion_def;

CAROM_API void carom_explosion_def_init(carom_explosion_def *def, uint32_t size);

static inline carom_explosion_def carom_explosion_def_default(void) {
    carom_explosion_def def;
    carom_explosion_def_init(&def, sizeof def);
    return def;
}

/* Gives each dynamic body in reach an impulse at once, and wakes it. The impulse is in proportion to the
 * width that the body shows to the explosion, and falls linearly with distance, to zero at the radius.
 * Nothing gives cover. Errors: STALE if the def's body is gone. */
CAROM_API carom_status carom_world_explode(carom_world *world, const carom_explosion_def *def);

/* The types of action. */
enum {
    CAROM_ACTION_IMPULSE = 0,  /* `vector`, at the centre of mass */
    CAROM_ACTION_MOVE = 1,     /* sets a mover's input to `vector` */
    CAROM_ACTION_JUMP = 2,     /* holds a mover's jump button if `amount` is not 0, else lets it go */
    CAROM_ACTION_THROTTLE = 3, /* sets a thruster's throttle to `amount` */
    CAROM_ACTION_EXPLODE = 4,  /* sets off an explosion, on the body or with none */
    CAROM_ACTION_LAUNCH = 5    /* launches a mover at the velocity `vector` */
};

/* Something done to a body before the first step that starts at or after `at`. */
typedef struct carom_action_def {
    uint32_t size;
    int32_t type;     /* default CAROM_ACTION_IMPULSE */
    carom_body body;  /* that it is done to; default null */
    double at;        /* simulated seconds; default 0 */
    carom_vec vector; /* the impulse, the stick or the velocity; default (0, 0) */
    double amount;    /* the throttle, or the jump button; default 0 */

    /* Of an explosion, as in carom_explosion_def. */
    uint32_t explosion_mask;      /* the layers that it acts on; default UINT32_MAX */
    carom_vec explosion_position; /* in the body's frame, or the world's; default (0, 0) */
    double explosion_radius;      /* of its reach; default 1 */
    double explosion_impulse;     /* for each unit of a body's width; default 0 */

    /* Of a launch, as in carom_mover_launch. */
    double duration;      /* seconds; default 0 */
    double gravity_scale; /* while it lasts; default 1 */
} carom_action_def;

CAROM_API void carom_action_def_init(carom_action_def *def, uint32_t size);

static inline carom_action_def carom_action_def_default(void) {
    carom_action_def def;
    carom_action_def_init(&def, sizeof def);
    return def;
}

/* Schedules an impulse, an input, a launch or an explosion for a later time.
 * Errors: ARG if the body lacks what the action needs, which is the dynamic type, a mover or a thruster,
 * or if any but a launch has a duration or a gravity_scale; STALE if the def's body is gone, or is null for
 * anything but an explosion; MEMORY. */
CAROM_API carom_status carom_world_schedule(carom_world *world, const carom_action_def *def);
/* Lists the actions still to come, in the order they will be taken. */
CAROM_API carom_status carom_world_read_actions(carom_world *world, carom_action_def *actions,
                                                uint32_t stride, uint32_t capacity, uint32_t *total);

#endif
