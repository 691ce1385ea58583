/* Joints between two bodies, or between a body and the world. */
#ifndef CAROM_JOINT_H
#define CAROM_JOINT_H

#include "base.h"

/* The types of joint. */
enum {
    CAROM_SPRING = 0, /* pulls the anchors toward `length` apart: stiffness, damping */
    CAROM_ROD = 1,    /* distance joint: holds them `length` apart; its motor is a winch */
    CAROM_ROPE = 2,   /* holds them at most `length` apart; its motor is a winch */
    CAROM_HINGE = 3,  /* revolute joint: holds them together; limits, motor and spring are of the angle */
    CAROM_SLIDER = 4, /* prismatic joint: b only moves along `axis`; they are of the travel */
    CAROM_WELD = 5,   /* holds anchors and angle; a spring makes the angle soft */
    CAROM_GRAB = 6,   /* mouse joint: pulls b's anchor to a's; move it by changing anchor_a */
    CAROM_WHEEL = 7,  /* b travels along `axis`, with limits and a spring, and turns, with a motor */
    CAROM_GEAR = 8,   /* a's spin + `ratio` * b's spin stays zero */
    CAROM_PULLEY = 9  /* a's distance from ground_a + `ratio` * b's from ground_b is at most `length` */
};

typedef struct carom_joint_def {
    uint32_t size;
    int32_t type;                 /* default CAROM_SPRING */
    carom_bool collide;           /* the two bodies still collide; default 0 */
    carom_bool limited;           /* keep between `lower` and `upper`; default 0 */
    const char *name;             /* any label; default NULL */
    uint64_t user;                /* for the game's own use; default 0 */
    carom_body a, b;              /* the bodies, fixed once it exists; null is the world; default null */
    carom_vec anchor_a, anchor_b; /* each in its body's frame; default (0, 0) */
    double angle;                 /* b's angle less a's where the joint reads zero; default 0 */
    carom_vec axis;               /* of a slider or wheel, in a's frame; default (1, 0) */
    double length;                /* CAROM_AUTO is the anchors' distance now; default CAROM_AUTO */
    double stiffness;             /* a spring's force for each unit of stretch; default 0 */
    double damping;               /* a spring's force for each unit of speed; default 0 */
    double lower, upper;          /* the limits of an angle, a travel or a winch's length; default 0 */
    double motor_speed;           /* rad/s or units/s; default 0 */
    double motor_force;           /* the motor's greatest force or torque; 0 is no motor; default 0 */
    double break_force;           /* a greater force breaks it; default CAROM_UNLIMITED */
    double break_torque;          /* a greater torque breaks it; default CAROM_UNLIMITED */
    double spring_frequency;      /* Hz; 0 is none, or 6 on a grab; default 0 */
    double spring_damping_ratio;  /* 0 swings for ever, and 1 just does not overshoot; default 1 */
    double spring_target;         /* the angle or travel that the spring pulls toward; default 0 */
    double spring_mass;           /* the mass or inertia that the frequency is for; default CAROM_AUTO */
    double max_force;             /* a grab's greatest force; CAROM_AUTO suits b's mass; default CAROM_AUTO */
    double ratio;                 /* of a gear, not 0, or of a pulley, above 0; default 1 */
    carom_vec ground_a, ground_b; /* the points in the world that a pulley's rope runs over; default (0, 0) */
} carom_joint_def;

CAROM_API void carom_joint_def_init(carom_joint_def *def, uint32_t size);

static inline carom_joint_def carom_joint_def_default(void) {
    carom_joint_def def;
    carom_joint_def_init(&def, sizeof def);
    return def;
}

/* Puts both anchors at a point in the world, and sets `angle`, from where the def's bodies are now.
 * Errors: STALE if one of the def's bodies is gone. */
CAROM_API carom_status carom_joint_def_pin(carom_world *world, carom_joint_def *def, carom_vec pivot);

/* Creates a joint.
 * Errors: ARG if `a` and `b` are the same, if an axis has no length, if `lower` is above `upper`, or if
 * the type has no use for a field that is set (what release 1.0 ignored is still ignored); STALE if one of
 * the def's bodies is gone; LIMIT if a body has 1,024 joints already, or if the world is full; MEMORY. */
CAROM_API carom_status carom_joint_create(carom_world *world, const carom_joint_def *def, carom_joint *joint);
/* Destroys a joint. */
CAROM_API carom_status carom_joint_destroy(carom_world *world, carom_joint joint);
/* Fills `def` with the joint's properties. */
CAROM_API carom_status carom_joint_get(carom_world *world, carom_joint joint, carom_joint_def *def);
/* Changes the joint to match `def`, and wakes its bodies. A rod, rope or pulley reaches a new `length` in
 * the next step. If it changes step after step, that is motion, and the load keeps its speed when it stops.
 * Errors: ARG as for carom_joint_create, or if `a` or `b` would change; MEMORY. */
CAROM_API carom_status carom_joint_set(carom_world *world, carom_joint joint, const carom_joint_def *def);
/* Sets the motor's speed and its greatest force or torque, which CAROM_AUTO leaves as it is. It wakes the
 * bodies only if that changes something, so it can be called every frame.
 * Errors: ARG if the type has no motor, or if CAROM_AUTO would leave it a speed and no force. */
CAROM_API carom_status carom_joint_set_motor(carom_world *world, carom_joint joint, double speed,
                                             double force);
/* Sets the angle or travel that the spring pulls toward. It too wakes the bodies only on a change.
 * Errors: ARG if it is not a hinge, slider, weld or wheel. */
CAROM_API carom_status carom_joint_set_target(carom_world *world, carom_joint joint, double target);
/* Lists a body's joints, in the order of their creation.
 * Errors: MEMORY. */
CAROM_API carom_status carom_body_joints(carom_world *world, carom_body body, carom_joint *joints,
                                         uint32_t capacity, uint32_t *total);
/* Lists every joint, in the order of their creation.
 * Errors: MEMORY. */
CAROM_API carom_status carom_world_joints(carom_world *world, carom_joint *joints, uint32_t capacity,
                                          uint32_t *total);

typedef struct carom_joint_state {
    carom_vec point_a, point_b; /* the anchors, in the world */
    double position; /* a hinge's or weld's angle, a slider's or wheel's travel, a gear's slip, else the
                        length */
    carom_vec force; /* on b, as the last step ended; a rigid joint gives its mean */
    double torque;   /* on b, likewise */
} carom_joint_state;

/* Fills `state` with the joint's anchors, its angle or length, and its load. */
CAROM_API carom_status carom_joint_read(carom_world *world, carom_joint joint, carom_joint_state *state,
                                        uint32_t size);

#endif
