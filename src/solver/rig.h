/* What the direct solver works on. A rig is a group of bodies that rigid joints connect. Its joints, and its
 * contacts with itself and with immovable bodies, are rows of one system, so each of them bears on the whole
 * rig's mass. */
#ifndef CAROM_SOLVER_RIG_H
#define CAROM_SOLVER_RIG_H

#include "base/memory.h"
#include "base/tuning.h"
#include "solver/jacobian.h"
#include "solver/reel.h"

/* A body's three freedoms: x, y and angle. */
typedef struct vec3 {
    double at[3];
} vec3;

typedef struct mat3 {
    double at[3][3];
} mat3;

/* A run of an array. */
typedef struct index_range {
    uint32_t first, end;
} index_range;

typedef struct rig_link {
    uint32_t id, index;   /* the caller's, and the solver index */
    bool swings;          /* it has a joint away from its centre of mass */
    double mass, inertia; /* 0 for a freedom that no impulse changes */
    body_placement initial, now;

    vec3 velocity;
    vec3 displacement;
    vec3 applied; /* the change of velocity that the rows have made in this sub-step */
    /* Geometric stiffness, as an inertia that resists all spin, and its impulse in this sub-step. */
    double added_inertia, added_impulse;
    double moment; /* the sum of its joints' impulses, each times its lever's length; 0 between uses */

    /* Its column of the matrix: the diagonal, and blocks for some later bodies, in their order. */
    mat3 diagonal;
    uint32_t first_block, end_block;
    vec3 unknown; /* an impulse before substitution, and a change of velocity after */
} rig_link;

typedef struct rig_block {
    uint32_t link;
    mat3 value;
} rig_block;

/* The active set. */
typedef enum row_state { AT_LOWER_BOUND, HOLDING, AT_UPPER_BOUND } row_state;

/* From an impulse in the last slice. */
static inline row_state guess_row_state(double impulse, double lower, double upper) {
    return impulse <= lower * ACTIVE_SET_MARGIN   ? AT_LOWER_BOUND
           : impulse >= upper * ACTIVE_SET_MARGIN ? AT_UPPER_BOUND
                                                  : HOLDING;
}

/* Its impulse is stiffness * (target - speed), kept between the bounds. */
typedef struct rig_row {
    uint32_t link[2];
    uint32_t block;          /* that couples the two; NONE if one is immovable */
    uint8_t state;           /* a row_state */
    uint8_t axis, kind;      /* of a joint's row */
    uint8_t force;           /* the caller's: where it keeps the result */
    vec3 jacobian[2];        /* the speed is the sum of each one's product with its body's velocity */
    double value, goal;      /* a joint's coordinate, and what that or its speed should be */
    double stiffness;        /* as a mass */
    double target;           /* a speed */
    double lower, upper;     /* of the impulse */
    double impulse, earlier; /* in this sub-step, and in those before */
    double error, step;      /* the target less the speed, and what a Newton step adds to the speed */
} rig_row;

typedef struct rigid_joint {
    uint32_t id; /* the caller's */
    uint32_t link[2];
    index_range rows;
    bool breakable, broken;
    joint_geometry geometry;
    double lever[2]; /* each anchor's distance from its centre of mass */
    reel reel;
    double spring_rate;                      /* its spring's target speed for each unit of error */
    double max_impulse, max_angular_impulse; /* over the whole run */
    vec torque_shift;                        /* in b's frame, from where torque is rated to b's anchor */
} rigid_joint;

/* Its rows are the normal at each point, then friction, and rolling resistance if it has any. */
typedef struct rig_contact {
    uint32_t id; /* the caller's */
    uint32_t first_row, points;
    double friction, restitution, rolling;
    double rebound[2]; /* the speed of a bounce in this sub-step, or 0 */
} rig_contact;

typedef struct rig {
    index_range links;      /* the dynamic ones, in the order of elimination */
    index_range immovables; /* copies, for its joints and contacts */
    index_range joints, contacts, rows;
    double max_added_inertia;
    double swing; /* the square of the phase, in a sub-step, of the fastest swing that its loads cause */
    double steady_swing; /* the square of that swing's angular frequency, under the last run's mean loads */
    bool breakable;      /* some joint of it is */
    bool factored;       /* the matrix is factored, for the rows as they are */
    bool stiffened;      /* some body or rod has geometric stiffness */
    bool shares_bodies;  /* other constraints act on its bodies too */
} rig;

typedef struct rig_set {
    ARRAY(rig) rigs;
    ARRAY(rig_link) links;
    ARRAY(rig_block) blocks;
    ARRAY(rig_row) rows;
    ARRAY(rigid_joint) joints;
    ARRAY(rig_contact) contacts;
} rig_set;

/* EACH, for a run of an array. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH_IN(type, item, array, range)                                                                    \
    for (type *item = (range).first < (range).end ? (array).at + (range).first : NULL,                       \
              *item##_end = item ? (array).at + (range).end : NULL;                                          \
         item != item##_end; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline double dot3(const vec3 *a, const vec3 *b) {
    return a->at[0] * b->at[0] + a->at[1] * b->at[1] + a->at[2] * b->at[2];
}

static inline void add_scaled3(vec3 *sum, const vec3 *term, double scale) {
    *sum = (vec3){{sum->at[0] + term->at[0] * scale, sum->at[1] + term->at[1] * scale,
                   sum->at[2] + term->at[2] * scale}};
}

/* The row's Jacobian, times a velocity or a displacement of each body. */
static inline double row_product(const rig_row *row, const vec3 *a, const vec3 *b) {
    return dot3(&row->jacobian[0], a) + dot3(&row->jacobian[1], b);
}

/* For a given error of its speed, with the row in its present state. */
ALWAYS_INLINE double impulse_in_state(const rig_row *row, double error) {
    const double impulses[] = {
        [AT_LOWER_BOUND] = row->lower, [HOLDING] = row->stiffness * error, [AT_UPPER_BOUND] = row->upper};
    return impulses[row->state];
}

/* What geometric stiffness would add to a link's angular impulse, if its spin stayed as it is. */
ALWAYS_INLINE double unbalanced_added_impulse(const rig_link *link) {
    return -link->added_inertia * link->velocity.at[2] - link->added_impulse;
}

static inline double rig_row_speed(const rig_set *set, const rig_row *row) {
    return row_product(row, &set->links.at[row->link[0]].velocity, &set->links.at[row->link[1]].velocity);
}

static inline void set_row_jacobian(rig_row *row, jacobian along) {
    row->jacobian[0] = (vec3){{-along.linear_a.x, -along.linear_a.y, -along.angular_a}};
    row->jacobian[1] = (vec3){{along.linear.x, along.linear.y, along.angular_b}};
    row->value = along.value;
}

#endif
