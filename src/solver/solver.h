/* The constraint solver: sub-stepped sequential impulses with soft constraints and relaxation, known as the
 * soft step (Catto, "Solver2D"). Each sub-step applies restitution, integrates velocities, solves with a
 * bias, integrates positions, and relaxes with friction. Rigs take the same passes, but each of those is a
 * direct solve: see rig.h.
 *
 * It knows nothing of a world. Its caller gives it bodies and coloured constraints, runs it, and reads back
 * displacements, velocities and impulses. It works in floats, relative to where the bodies start. */
#ifndef CAROM_SOLVER_SOLVER_H
#define CAROM_SOLVER_SOLVER_H

#include "base/thread_pool.h"
#include "geometry/trajectory.h"
#include "math/f32x4.h"
#include "solver/articulation.h"
#include "solver/coloring.h"
#include "solver/rig.h"

/* A batch is the circle contacts of one colour, or its polygon contacts. */
enum { CONTACT_BATCHES = 2 * (COLORS + 1) };

/* In the world's own unit. */
typedef struct solver_tolerances {
    double zero_gap, rest_speed, max_push_speed;
} solver_tolerances;

/* A joint that has rows, and is in no rig of the direct solver. */
typedef struct solver_joint {
    uint32_t id;      /* the caller's */
    uint32_t body[2]; /* solver indices */
    double inverse_mass[2], inverse_inertia[2];
    body_placement initial[2];
    joint_geometry geometry;
    reel reel;
} solver_joint;

/* A constraint of a joint in one dimension. */
typedef struct joint_row {
    uint32_t joint; /* index into solver.joints */
    uint8_t axis, kind;
    uint8_t force; /* the caller's: where it keeps the result */
    bool reels;    /* its target is the length of its joint's reel */
    /* A spring on a rig, until its first solve. A rig's joints have no warm start, so the spring's own is not
     * yet balanced, and its damper must go by the speed from before that. */
    bool unbalanced;
    double target;
    double stiffness, damping, limit; /* as impulses over a sub-step */
    double impulse;
    double initial_speed;
    jacobian jacobian;
} joint_row;

/* A body with ground friction. All of these are changes of velocity in one sub-step. */
typedef struct sliding_body {
    uint32_t index;
    double max_linear, max_angular;
    spatial_vec change;
} sliding_body;

struct solver {
    memory *heap;
    const kernels *kernels;
    thread_pool *workers; /* or NULL */
    solver_context context;
    uint32_t substeps;

    /* The caller's id for each body, by solver index. Those from first_dynamic to end_dynamic can move. The
     * rest are dummy bodies, each a copy of an immovable one for a single constraint, so that no two lanes
     * or threads write to one. */
    index_array body_ids;
    uint32_t first_dynamic, end_dynamic;
    ARRAY(f32x4) velocity, free_velocity, displacement, damping, delta_velocity;

    ARRAY(contact_block) blocks;
    ARRAY(polygon_block) polygon_blocks;
    ARRAY(uint8_t) block_flags;
    contact_batch batches[CONTACT_BATCHES]; /* those that are not empty */
    uint32_t batch_count;
    uint32_t first_lanes[CONTACT_BATCHES];

    ARRAY(float) previous; /* impulses and velocities, for solver_converge */
    ARRAY(f32x4) checked;  /* the velocities at its last test of convergence */

    ARRAY(point_block) point_blocks;
    ARRAY(uint8_t) point_colors;
    index_array point_joints; /* the caller's id of the joint in each lane, or NONE */
    uint32_t first_point_blocks[COLORS + 2];

    ARRAY(solver_joint) joints;
    ARRAY(joint_row) rows;
    ARRAY(sliding_body) sliding;

    rig_set rigs;
    articulation_set articulations;
};

static inline uint32_t substeps_in(double seconds) {
    return max_u32((uint32_t)(seconds * SUBSTEP_RATE + 0.999), 1);
}

/* Empties the solver, for a run of `seconds`. Its heap, kernels and workers must be set. */
INTERNAL void solver_begin(struct solver *solver, double seconds, solver_tolerances tolerance);

/* The id of the body that empty lanes name. The caller must give it no mass and no velocity. */
enum { EMPTY_BODY = 0 };

/* Returns its solver index. There must be room in body_ids. */
static inline uint32_t solver_add_body(struct solver *solver, uint32_t id) {
    return array_append(&solver->body_ids, id);
}

/* Once every body has been added: makes room for solver_set_body. False if out of memory. */
INTERNAL bool solver_reserve_bodies(struct solver *solver);

/* The body starts with the trajectory's velocity, and has its acceleration and drag. */
ALWAYS_INLINE void solver_set_body(const solver_context *context, uint32_t index,
                                   const struct trajectory *trajectory, double inverse_mass,
                                   double inverse_inertia) {
    const solver_bodies *to = &context->bodies;
    drag_factors linear = drag_factors_for(trajectory->drag, context->seconds);
    drag_factors angular = drag_factors_for(trajectory->angular_drag, context->seconds);
    f32x4 velocity =
        f32x4_of(f64x2_load(&trajectory->initial.velocity), trajectory->initial.spin, inverse_mass);
    to->velocity[index] = velocity;
    to->free_velocity[index] = velocity;
    to->displacement[index] = (f32x4){0, 0, 0, (float)inverse_inertia};
    to->damping[index] = f32x4_of(f64x2_splat(linear.decay), angular.decay, 1);
    to->delta_velocity[index] = f32x4_of(f64x2_scale(f64x2_load(&trajectory->acceleration), linear.once),
                                         trajectory->angular_acceleration * angular.once, 0);
}

/* Takes all the sub-steps. */
INTERNAL void solver_run(struct solver *solver);

#endif
