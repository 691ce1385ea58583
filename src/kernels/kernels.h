/* The inner loops, and the data that they run over. Each is written once over math/wide.h and compiled
 * for every width. Data is laid out LANES at a time whatever the width, and no lane affects another, so
 * all widths give the same bits. */
#ifndef CAROM_KERNELS_KERNELS_H
#define CAROM_KERNELS_KERNELS_H

#include "base/tuning.h"
#include "kernels/articulation_block.h"
#include "math/aabb.h"
#include "math/elementary.h"
#include "math/wide.h"

enum { LANES = 8 };

/* The boxes of a node's children. Child k of node n is node LANES * n + 1 + k. */
typedef struct tree_node {
    float min_x[LANES], min_y[LANES], max_x[LANES], max_y[LANES];
} tree_node;

/* A box on a straight line: it is at `from` plus `travel` times a fraction. */
typedef struct tree_ray {
    aabb from;
    float travel_x, travel_y;
    /* Called for what the box reaches before the fraction that this last returned. */
    float (*visit)(uint32_t index, void *context);
    void *context;
} tree_ray;

/* The solver's bodies. x and y are linear, z is angular. */
typedef struct solver_bodies {
    f32x4 *velocity;      /* w is the inverse mass */
    f32x4 *free_velocity; /* the velocity that it would have had with no contact or joint in this sub-step */
    f32x4 *displacement;  /* since the slice began; until the first sub-step, w is the inverse inertia */
    f32x4 *damping;       /* in a sub-step, velocity becomes velocity * damping + delta_velocity */
    f32x4 *delta_velocity;
} solver_bodies;

/* Lanes name a body by this, which saves a shift in every fetch. */
static inline uint32_t body_offset(uint32_t slot) {
    return slot * (uint32_t)sizeof(f32x4);
}

/* A soft constraint: a damped spring over one implicit sub-step. */
typedef struct softness {
    float bias_rate;  /* 1/s: the speed at which each unit of error is undone */
    float mass_scale; /* of the impulse that a rigid constraint would end the pass with */
} softness;

typedef struct solver_context {
    solver_bodies bodies;
    float seconds, rate; /* of a sub-step */
    softness circle_contact, polygon_contact, joint;

    float max_push_speed;
    float rest_speed;
    float zero_gap; /* a gap that counts as none */
} solver_context;

typedef struct point_rows {
    float gap[LANES], mass[LANES], impulse[LANES], initial_gap[LANES];
} point_rows;

enum { BLOCK_BOUNCES = 1, BLOCK_ROLLS = 2 };

/* LANES contacts that share no body. On its own it is for circles, whose normal goes through their
 * centres; a polygon_block beside it makes it fit for any shape. What more passes read comes first. */
typedef struct contact_block {
    uint32_t a[LANES], b[LANES];
    float normal_x[LANES], normal_y[LANES];
    point_rows point;
    float inv_inertia_a[LANES], inv_inertia_b[LANES];
    float total_impulse[LANES]; /* all normal impulses of the slice */
    float tangent_mass[LANES], tangent_impulse[LANES], friction[LANES];
    float rt_a[LANES], rt_b[LANES]; /* lever arms of the tangent, r x t */
    float restitution[LANES];
    float rolling[LANES], rolling_impulse[LANES]; /* the most torque for each unit of normal force */
    float from_centers[LANES];                    /* 1 or 0, as in contact_input */
} contact_block;

typedef struct polygon_block {
    float rn_a[2][LANES], rn_b[2][LANES]; /* lever arms of the normal at each point, r x n */
    point_rows second;                    /* its mass is 0 if there is one point, else 1 until prepared */
    float coupling[LANES]; /* the second point's change of speed for a unit of impulse at the first */
    float surface_speed[LANES];
} polygon_block;

typedef struct contact_batch {
    contact_block *blocks;
    polygon_block *polygon_blocks; /* NULL for circles */
    uint8_t *block_flags;
    uint32_t count;
    bool independent; /* no two of its blocks share a body */
} contact_batch;

/* LANES point constraints that share no body. A point constraint holds a point of b on a point of a. */
typedef struct point_block {
    uint32_t a[LANES], b[LANES];
    float ra_x[LANES], ra_y[LANES], rb_x[LANES], rb_y[LANES]; /* anchors from the centres of mass, now */
    float error_x[LANES], error_y[LANES];
    float mass_xx[LANES], mass_xy[LANES], mass_yy[LANES];
    float impulse_x[LANES], impulse_y[LANES];
    float inv_inertia_a[LANES], inv_inertia_b[LANES];
    float initial_ra_x[LANES], initial_ra_y[LANES], initial_rb_x[LANES],
        initial_rb_y[LANES];              /* the same as the slice began */
    float apart_x[LANES], apart_y[LANES]; /* centres, likewise */
} point_block;

typedef enum solver_pass {
    PASS_PREPARE,     /* works out masses, and warm-starts from the impulses that the last slice ended with */
    PASS_RESTITUTION, /* a two-body bounce for contacts that are about to close fast */
    PASS_SOLVE,       /* before integrating positions: with a bias that pushes errors out */
    PASS_RELAX        /* after that: with no bias, which takes the pushing speed away, and with friction */
} solver_pass;

/* A rig that shares bodies with other constraints takes each pass after theirs, so that it has the last word.
 * In the first sub-step they have no warm start from it to go by, so there it is solved before them too. Any
 * other rig takes all of its sub-steps once theirs are over. */
typedef enum rig_stage { RIGS_PREPARE, RIGS_WARM_START, RIGS_SOLVE, RIGS_RELAX, RIGS_RUN_UNSHARED } rig_stage;

typedef struct kernels {
    int32_t width;
    uint32_t width64; /* the same in doubles */

    /* Walks down from the root to the nodes numbered `level` and up whose boxes overlap `box`. They end
     * up in `queue` from *first to the index returned; it has room for every node walked, and LANES. */
    uint32_t (*query)(const tree_node *nodes, uint32_t level, aabb box, uint32_t *queue, uint32_t *first);
    /* Bit LANES * j + i is set if a's box i overlaps b's box j. */
    uint64_t (*cross)(const tree_node *a, const tree_node *b);
    /* Visits nodes numbered `level` and up, roughly nearest first. */
    void (*cast)(const tree_node *nodes, uint32_t level, const tree_ray *ray, float fraction);

    /* These take a range of pairs of bodies. */
    void (*integrate_velocities)(const solver_context *context, uint32_t first, uint32_t end);
    void (*integrate_positions)(const solver_context *context, uint32_t first, uint32_t end);
    /* For runs of LANES values, which start `stride` floats apart. `previous` holds them end to end. */
    void (*extrapolate)(float *values, size_t stride, uint32_t runs, float *previous, float share);
    void (*contacts)(const solver_context *context, solver_pass pass, const contact_batch *batches,
                     uint32_t count);
    void (*point_joints)(const solver_context *context, solver_pass pass, point_block *blocks,
                         uint32_t count);
    /* For any stage but the first. `scratch` has room for the block's links. */
    void (*articulations)(const solver_context *context, rig_stage stage, uint32_t substep, uint32_t substeps,
                          const articulation_block *block, void *scratch);
} kernels;

extern const kernels carom_kernels_scalar, carom_kernels_128, carom_kernels_avx2;

#endif
