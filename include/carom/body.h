/* Rigid bodies, which carry shapes. */
#ifndef CAROM_BODY_H
#define CAROM_BODY_H

#include "base.h"

/* The types of body. */
enum {
    CAROM_DYNAMIC = 0,  /* moved by forces and collisions */
    CAROM_STATIC = 1,   /* never moves by itself */
    CAROM_KINEMATIC = 2 /* keeps its velocity and spin about its origin; pushes, is never pushed */
};

typedef struct carom_body_def {
    uint32_t size;
    int32_t type;                   /* default CAROM_DYNAMIC */
    carom_bool fixed_rotation;      /* collisions and torques do not turn it; default 0 */
    carom_bool mirror_acceleration; /* a bounce reflects `acceleration` away from the hit; default 0 */
    const char *name;               /* unique in the world; default NULL */
    const char *tag;                /* any label, such as "enemy"; default NULL */
    uint64_t user;                  /* for the game's own use; default 0 */
    carom_vec position;             /* of the body's origin; default (0, 0) */
    double angle;                   /* radians; default 0 */
    carom_vec velocity;             /* of the centre of mass; default (0, 0) */
    double spin;                    /* angular velocity, rad/s; default 0 */
    double mass;                    /* CAROM_AUTO is the shapes', or 1 with none; default CAROM_AUTO */
    double inertia;                 /* about the centre of mass; default CAROM_AUTO */
    double drag;                    /* linear damping, 1/s: acceleration = -drag * velocity; default 0 */
    double angular_drag;            /* angular damping, 1/s; default 0 */
    double gravity_scale;           /* multiplies the world's gravity; default 1 */
    carom_vec acceleration;         /* its own, on top of gravity; default (0, 0) */
    double max_speed;               /* its top speed; default CAROM_UNLIMITED */
    double stop_speed;              /* slowing to less than this, it stops dead; default 0 */
    double ground_friction;         /* units/s^2: seen from above, it slides and spins to a stop; default 0 */
    double quadratic_drag;          /* 1/unit: acceleration = -this * speed * velocity; default 0 */
    double magnus;                  /* a curve ball: acceleration = this * spin * (-vy, vx); default 0 */
    carom_bool enabled;       /* 0 keeps the body, but out of the simulation and of queries; default 1 */
    carom_bool can_sleep;     /* 0 keeps it awake, and all that it rests on or carries; default 1 */
    carom_bool start_asleep;  /* if it is at rest, the next step first puts it to sleep; default 0 */
    carom_vec center_of_mass; /* in its frame, while it is dynamic; default (CAROM_AUTO_XY, CAROM_AUTO_XY) */
} carom_body_def;

CAROM_API void carom_body_def_init(carom_body_def *def, uint32_t size);

static inline carom_body_def carom_body_def_default(void) {
    carom_body_def def;
    carom_body_def_init(&def, sizeof def);
    return def;
}

/* Creates a body with no shapes.
 * Errors: ARG if another body has the name; LIMIT if the world is full; MEMORY. */
CAROM_API carom_status carom_body_create(carom_world *world, const carom_body_def *def, carom_body *body);
/* Destroys a body with its shapes, joints, fields and actions. Whatever rested on it wakes. */
CAROM_API carom_status carom_body_destroy(carom_world *world, carom_body body);
/* Fills `def` with the body's properties. */
CAROM_API carom_status carom_body_get(carom_world *world, carom_body body, carom_body_def *def);
/* Changes any of the body's properties, its type included, and wakes it.
 * Errors: ARG if another body has the name, if a body with a thruster or a mover would stop being dynamic,
 * or if one with a spring pad would become dynamic; LIMIT if it has too many convex pieces to become
 * dynamic; MEMORY. */
CAROM_API carom_status carom_body_set(carom_world *world, carom_body body, const carom_body_def *def);
/* The body with this name.
 * Errors: ARG if there is none. */
CAROM_API carom_status carom_body_find(carom_world *world, const char *name, carom_body *body);

/* Teleports the body, with no collision test along the way. If only its angle changes, its drawn position
 * goes on smoothly; otherwise it is drawn at its new place at once. */
CAROM_API carom_status carom_body_place(carom_world *world, carom_body body, carom_vec position,
                                        double angle);
/* Teleports the body by an offset, and shifts its drawn position by as much, so that it goes on smoothly. */
CAROM_API carom_status carom_body_shift(carom_world *world, carom_body body, carom_vec offset);
/* Drives a kinematic body to a pose, pushing what is in the way, and stops it there. It goes and turns the
 * shorter way round. It arrives at the end of the next step; or, if carom_world_advance is called first and
 * takes several steps, at the end of the last. A teleport or a new velocity calls the move off.
 * Errors: ARG if the body is not kinematic or is disabled, or if its speed would pass 1e12; MEMORY. */
CAROM_API carom_status carom_body_move_to(carom_world *world, carom_body body, carom_vec position,
                                          double angle);
/* Sets the body's linear and angular velocity, and wakes it.
 * Errors: ARG if the body is static. */
CAROM_API carom_status carom_body_set_velocity(carom_world *world, carom_body body, carom_vec velocity,
                                               double spin);
/* Wakes a sleeping body. Every change to a body does so too. */
CAROM_API carom_status carom_body_wake(carom_world *world, carom_body body);

/* Changes the body's momentum at once. `point` is in the world; NULL means the centre of mass.
 * Errors: ARG if the body is not dynamic, or if its speed would pass 1e12. */
CAROM_API carom_status carom_body_apply_impulse(carom_world *world, carom_body body, carom_vec impulse,
                                                const carom_vec *point);
/* Changes the body's angular momentum at once.
 * Errors: ARG if the body is not dynamic, or if its spin would pass 1e12. */
CAROM_API carom_status carom_body_apply_angular_impulse(carom_world *world, carom_body body, double impulse);
/* Adds a force that acts throughout the next step only, so not at all on a disabled body. `point` is in the
 * world; NULL means the centre of mass.
 * Errors: ARG if the body is not dynamic; MEMORY. */
CAROM_API carom_status carom_body_apply_force(carom_world *world, carom_body body, carom_vec force,
                                              const carom_vec *point);
/* Adds a torque that acts throughout the next step only, so not at all on a disabled body.
 * Errors: ARG if the body is not dynamic; MEMORY. */
CAROM_API carom_status carom_body_apply_torque(carom_world *world, carom_body body, double torque);

typedef struct carom_body_state {
    carom_body body;          /* its handle */
    uint64_t user;            /* as in its def */
    carom_vec position;       /* of the origin */
    double angle;             /* not wrapped: it counts whole turns */
    carom_vec velocity;       /* of the centre of mass */
    double spin;              /* angular velocity, rad/s */
    carom_vec drawn_position; /* interpolated between steps; see carom_world_advance */
    double drawn_angle;       /* interpolated likewise */
    carom_vec center;         /* the centre of mass, in the world */
    double mass;              /* fuel included; 0 unless dynamic */
    double inertia;           /* about the centre of mass; 0 where it cannot be turned */
    int32_t type;             /* as in its def */
    carom_bool asleep;        /* only a dynamic body sleeps, and only while it is enabled */
    carom_bool enabled;       /* as in its def */
} carom_body_state;

/* Fills `state` with the body's pose, velocity and mass, and where to draw it. */
CAROM_API carom_status carom_body_read(carom_world *world, carom_body body, carom_body_state *state,
                                       uint32_t size);
/* Lists the state of every body. They come in the order of their creation, until one is destroyed and its
 * place reused. */
CAROM_API carom_status carom_world_read_bodies(carom_world *world, carom_body_state *states, uint32_t stride,
                                               uint32_t capacity, uint32_t *total);

#endif
