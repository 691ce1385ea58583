/* The solver's contacts: their input, and their layout in SIMD lanes. */
#ifndef CAROM_SOLVER_CONTACTS_H
#define CAROM_SOLVER_CONTACTS_H

#include "solver/solver.h"

typedef enum input_kind {
    INPUT_NONE,
    INPUT_CIRCLE, /* one point, whose normal goes through the centre of whatever can turn */
    INPUT_POLYGON
} input_kind;

/* A contact's manifold and material. The normal goes from a to b, and the tangent is its perpendicular. */
typedef struct contact_input {
    float normal_x, normal_y;
    float gap[2], rn_a[2], rn_b[2]; /* lever arms r x n; a lone point is there twice */
    float rt_a, rt_b;               /* r x t */
    float friction, restitution, rolling, surface_speed;
    uint32_t dummy_body; /* the caller's: the solver index of its immovable body, if it has one */
    float clearance;     /* the caller's: the gap between the two along the normal, or 0 if it is not known */
    uint8_t kind;
    bool two_points;
    bool direct; /* the caller's: it is a part of a rig, and has no lane */
    /* Two circles whose manifold the kernel is to find: `normal` is the whole way from centre to centre,
     * and rt_a and -rt_b are the radii. */
    bool from_centers;
} contact_input;

static inline double depth_of(const contact_input *input) {
    return -min_f32(input->gap[0], input->gap[1]);
}

/* What a contact is warm-started from, and ends with. As forces, they do not depend on the sub-step. */
typedef struct contact_forces {
    float normal[2], tangent, rolling;
} contact_forces;

static inline uint32_t batch_of(uint32_t color, input_kind kind) {
    return 2 * color + (kind == INPUT_POLYGON);
}

/* The most dummy bodies that solver_lay_out_contacts adds, for the empty lanes of so many contacts. */
static inline uint32_t dummies_for_contacts(const uint32_t sizes[CONTACT_BATCHES]) {
    return CONTACT_BATCHES + sizes[batch_of(COLORS, INPUT_CIRCLE)] + sizes[batch_of(COLORS, INPUT_POLYGON)];
}

/* Makes blocks for so many contacts in each batch. False if out of memory. */
INTERNAL bool solver_lay_out_contacts(struct solver *solver, const uint32_t sizes[CONTACT_BATCHES]);

/* Counting through all blocks. */
ALWAYS_INLINE uint32_t contact_lane(const struct solver *solver, uint32_t batch, uint32_t rank) {
    return solver->first_lanes[batch] + rank * lanes_taken(batch / 2);
}

ALWAYS_INLINE void set_polygon_lane(polygon_block *block, uint32_t lane, const contact_input *input,
                                    float second_impulse) {
    for (int point = 0; point < 2; point++) {
        block->rn_a[point][lane] = input->rn_a[point];
        block->rn_b[point][lane] = input->rn_b[point];
    }
    block->second.initial_gap[lane] = input->gap[1];
    block->second.impulse[lane] = second_impulse;
    block->second.mass[lane] = input->two_points;
    block->surface_speed[lane] = input->surface_speed;
}

/* `a` and `b` are solver indices. Any thread may set any lane. */
ALWAYS_INLINE void solver_set_contact(const struct solver *solver, uint32_t place, uint32_t a, uint32_t b,
                                      const contact_input *input, const contact_forces *forces) {
    ASSERT(place / LANES < solver->blocks.count && a != b);
    ASSERT((input->kind == INPUT_POLYGON) == (place / LANES < solver->polygon_blocks.count));
    uint32_t lane = place % LANES;
    contact_block *block = &solver->blocks.at[place / LANES];
    float seconds = solver->context.seconds;
    block->a[lane] = body_offset(a);
    block->b[lane] = body_offset(b);
    block->normal_x[lane] = input->normal_x;
    block->normal_y[lane] = input->normal_y;
    block->point.initial_gap[lane] = input->gap[0];
    block->from_centers[lane] = input->from_centers;
    block->rt_a[lane] = input->rt_a;
    block->rt_b[lane] = input->rt_b;
    block->friction[lane] = input->friction;
    block->restitution[lane] = input->restitution;
    block->rolling[lane] = input->rolling;
    block->point.impulse[lane] = forces->normal[0] * seconds;
    block->tangent_impulse[lane] = forces->tangent * seconds;
    block->rolling_impulse[lane] = input->rolling > 0 ? forces->rolling * seconds : 0;
    if (input->kind == INPUT_POLYGON) {
        set_polygon_lane(&solver->polygon_blocks.at[place / LANES], lane, input, forces->normal[1] * seconds);
    }
}

/* Those of the last sub-step. */
ALWAYS_INLINE contact_forces solver_contact_forces(const struct solver *solver, uint32_t place) {
    uint32_t index = place / LANES;
    uint32_t lane = place % LANES;
    const contact_block *block = &solver->blocks.at[index];
    float rate = solver->context.rate;
    float second = index < solver->polygon_blocks.count
                       ? solver->polygon_blocks.at[index].second.impulse[lane] * rate
                       : 0;
    return (contact_forces){{block->point.impulse[lane] * rate, second},
                            block->tangent_impulse[lane] * rate,
                            block->rolling_impulse[lane] * rate};
}

/* Along the normal, over all sub-steps. */
ALWAYS_INLINE float solver_contact_impulse(const struct solver *solver, uint32_t place) {
    return solver->blocks.at[place / LANES].total_impulse[place % LANES];
}

#endif
