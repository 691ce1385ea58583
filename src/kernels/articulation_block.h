/* An articulation is a tree of hinges and welds that cannot break, and its contacts with immovable bodies.
 * Those of one shape are solved side by side, one to a lane.
 *
 * Each record is declared once, for two uses. Over doubles, it is what the caller fills in and reads back.
 * Over SIMD values, it is the same record of every lane, interleaved number by number. A record starts
 * as zeros, and a lane that has no articulation stays so. */
#ifndef CAROM_KERNELS_ARTICULATION_BLOCK_H
#define CAROM_KERNELS_ARTICULATION_BLOCK_H

#include "base/internal.h"

enum { MAX_WIDTH64 = 4 };

/* NOLINTBEGIN(bugprone-macro-parentheses) */
/* clang-format off */

#define ARTICULATION_MEMBERS(number)                                                                         \
    number stiffness;   /* as an inertia, of a drive that holds */                                           \
    number swing;       /* as in solver/rig.h, under the last slice's loads */                               \
    number added;       /* the most geometric stiffness that a link has */                                   \
    number bias;        /* the most of this sub-step, as a share of what is allowed */

/* The pivot is the hinge or weld that holds a link to its parent. Its drive is all that acts on its angle: a
 * motor, two limits and a spring. A weld is a brake of unlimited force, between limits that coincide. Angles
 * and spins are the link's less its parent's, and impulses are on the link. */
#define LINK_MEMBERS(number, vector, spatial)                                                                \
    vector impulse, earlier;                /* of the pivot: in this sub-step, and in those before */        \
    number rigid, spring;                   /* of the motor and the limits, and of the spring, likewise */   \
    number earlier_rigid, earlier_limit, earlier_spring;                                                     \
    number max_impulse;                     /* of the motor */                                               \
    spatial velocity;                       /* as the last pass left it */                                   \
    spatial applied;                        /* the change of that which this sub-step's impulses make */     \
    number mass, inertia;                   /* infinite for a freedom that no impulse changes */             \
    number added_inertia, added_impulse;    /* geometric stiffness: see solver/rig_stiffness.h */            \
    vector lever[2];                        /* as the slice began: from its centre, and its parent's */      \
    vector apart;                           /* likewise, its centre from its parent's */                     \
    number lever_length[2];                                                                                  \
    number angle, lower, upper;                                                                              \
    number motor_speed;                                                                                      \
    number mobility;                        /* the sum of its inverse inertia and its parent's */            \
    number state;                           /* a drive_state */                                              \
    number spring_angle, spring_rate;       /* the spring asks for a spin of the rate times its error */     \
    number damping, spring_target;          /* its impulse for each unit of spin short of that target */

/* Of a contact, like a rig_row. One that is all zeros does nothing. */
#define CONTACT_ROW_MEMBERS(number, spatial)                                                                 \
    number impulse, earlier;                                                                                 \
    spatial jacobian;                       /* the link's */                                                 \
    number ground_speed;                    /* what the immovable body adds to the row's speed */            \
    number stiffness, lower, upper;                                                                          \
    number state;                           /* -1 at its lower bound, 0 holding, 1 at its upper bound */     \
    number coefficient;                     /* of restitution, friction or rolling resistance */             \
    number damper, bound;                   /* in that state: its stiffness if it holds, else its impulse */ \
    number target, error;                                                                                    \
    number step, next_impulse;              /* what a Newton step adds to the speed, and then the impulse */ \
    number gap, closing, rebound;           /* of a point: at first; the speeds to touch, and to bounce */

/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

/* Motor and limits are one constraint. Its impulse falls as the spin grows, in three steep parts where
 * something holds, and two level ones between them where the motor gives all that it has. */
typedef enum drive_state {
    AT_LOWER_LIMIT = -2,
    LAGGING,
    AT_MOTOR_SPEED,
    LEADING,
    AT_UPPER_LIMIT
} drive_state;

/* What a link has in common across the lanes. The root is the first, and a parent comes before its child. */
typedef struct link_node {
    uint32_t parent;
    uint32_t first_row, end_row;
    uint32_t body[MAX_WIDTH64]; /* where each lane's body starts in the solver's arrays, in floats */
} link_node;

/* The rows of a contact are the normal at each point, then friction, and rolling resistance. A link has as
 * many contacts in every lane, and a contact as many rows. */
typedef struct articulation_block {
    link_node *nodes;
    double *records; /* the articulation's own, then its links', then its rows' */
    uint32_t link_count;
    uint32_t points, contact_rows;
    uint32_t substeps;   /* its own; 0 if it shares bodies with other constraints */
    uint32_t lanes;      /* that are in use */
    uint32_t first_rank; /* the caller's: which articulations it has */
} articulation_block;

/* Numbers that a pass needs for each link in each lane, and does not keep. */
enum { LINK_SCRATCH_NUMBERS = 41 };

#endif
