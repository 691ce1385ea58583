/* Bodies: rigid things that carry shapes. */
#ifndef CAROM_BODY_H
#define CAROM_BODY_H

#include "base.h"

enum {
    CAROM_DYNAMIC = 0,  /* moved by forces and collisions */
    CAROM_STATIC = 1,   /* never moves by itself */
    CAROM_KINEMATIC = 2 /* keeps its velocity and spin about its origin; pushes, is never pushed */
};

typedef struct carom_body_def {
    uint32_t size;
    int32_t type;                   /* CAROM_DYNAMIC */
    carom_bool fixed_rotation;      /* collisions and torques do not turn it; 0 */
    carom_bool mirror_acceleration; /* a bounce reflects `acceleration` away from what was hit; 0 */
    const char *name;               /* unique in the world; NULL */
    const char *tag;                /* any label, such as "enemy"; NULL */
    uint64_t user;                  /* yours; 0 */
    carom_vec position;             /* of the body's origin; 0 */
    double angle;                   /* 0 */
    carom_vec velocity;             /* of the centre of mass; 0 */
    double spin;                    /* rad/s; 0 */
    double mass;                    /* CAROM_AUTO: from the shapes, or 1 with none */
    double inertia;                 /* about the centre of mass; CAROM_AUTO: from shapes and mass */
    double drag;                    /* 1/s: acceleration = -drag * velocity; 0 */
    double angular_drag;            /* 1/s; 0 */
    double gravity_scale;           /* 1 */
    carom_vec acceleration;         /* its own, on top of gravity; 0 */
    double max_speed;               /* CAROM_UNLIMITED */
    double stop_speed;              /* slowing to less than this, it stops dead; 0 */
} carom_body_def;

CAROM_API void carom_body_def_init(carom_body_def *def, uint32_t size);

static inline carom_body_def carom_body_def_default(void) {
    carom_body_def def;
    carom_body_def_init(&def, sizeof def);
    return def;
}

CAROM_API carom_status carom_body_create(carom_world *world, const carom_body_def *def, carom_body *body);
/* Its shapes, joints, fields and actions go with it, and whatever rested on it wakes. */
CAROM_API carom_status carom_body_destroy(carom_world *world, carom_body body);
CAROM_API carom_status carom_body_get(carom_world *world, carom_body body, carom_body_def *def);
CAROM_API carom_status carom_body_set(carom_world *world, carom_body body, const carom_body_def *def);
/* CAROM_ERR_ARG if no body has that name. */
CAROM_API carom_status carom_body_find(carom_world *world, const char *name, carom_body *body);

/* Short cuts for the commonest carom_body_set calls. Placing is a jump: nothing is hit on the way. */
CAROM_API carom_status carom_body_place(carom_world *world, carom_body body, carom_vec position,
                                        double angle);
CAROM_API carom_status carom_body_set_velocity(carom_world *world, carom_body body, carom_vec velocity,
                                               double spin);
CAROM_API carom_status carom_body_wake(carom_world *world, carom_body body);

/* For dynamic bodies. `point` is in the world; NULL means the centre of mass. An impulse acts at
 * once. Forces and torques add up, and act throughout the next step only. */
CAROM_API carom_status carom_body_apply_impulse(carom_world *world, carom_body body, carom_vec impulse,
                                                const carom_vec *point);
CAROM_API carom_status carom_body_apply_angular_impulse(carom_world *world, carom_body body, double impulse);
CAROM_API carom_status carom_body_apply_force(carom_world *world, carom_body body, carom_vec force,
                                              const carom_vec *point);
CAROM_API carom_status carom_body_apply_torque(carom_world *world, carom_body body, double torque);

typedef struct carom_body_state {
    carom_body body;
    uint64_t user;
    carom_vec position; /* of the origin */
    double angle;       /* not wrapped: it counts whole turns */
    carom_vec velocity;
    double spin;
    carom_vec drawn_position; /* where to draw it between steps; see carom_world_advance */
    double drawn_angle;
    carom_vec center; /* of mass, in the world */
    double mass;      /* fuel included; 0 unless dynamic */
    double inertia;   /* 0 where it cannot be turned */
    int32_t type;
    carom_bool asleep;
} carom_body_state;

CAROM_API carom_status carom_body_read(carom_world *world, carom_body body, carom_body_state *state,
                                       uint32_t size);
/* Every body. They come in the order of their creation, until one is destroyed and its place reused. */
CAROM_API carom_status carom_world_read_bodies(carom_world *world, carom_body_state *states, uint32_t stride,
                                               uint32_t capacity, uint32_t *total);

#endif
