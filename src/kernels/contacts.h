/* Sequential impulses for contacts, WIDTH at a time. Normals and lever arms stay as they were when the
 * slice began, so a gap is a linear function of the bodies' displacements. Each pass is compiled twice:
 * with `polygon` NULL, all that a circle does not need drops out. */
#include "kernels/lanes.h"

/* WIDTH contacts of a block, with their bodies fetched. */
typedef struct contact_lanes {
    contact_block *block;
    polygon_block *polygon;
    uint32_t lane;
    wide_body a, b;
    wide normal_x, normal_y;
} contact_lanes;

#define ROW(name) wide_load(c->block->name + c->lane)
#define POLYGON_ROW(name, point) wide_load(c->polygon->name[point] + c->lane)

ALWAYS_INLINE contact_lanes gather_contacts(const f32x4 *vectors, contact_block *block,
                                            polygon_block *polygon, uint32_t lane) {
    return (contact_lanes){block,
                           polygon,
                           lane,
                           gather(vectors, block->a + lane),
                           gather(vectors, block->b + lane),
                           wide_load(block->normal_x + lane),
                           wide_load(block->normal_y + lane)};
}

ALWAYS_INLINE void scatter_contacts(f32x4 *vectors, const contact_lanes *c) {
    scatter(vectors, c->block->a + c->lane, c->a);
    scatter(vectors, c->block->b + c->lane, c->b);
}

ALWAYS_INLINE point_rows *rows_of(const contact_lanes *c, int point) {
    return point == 0 ? &c->block->point : &c->polygon->second;
}

ALWAYS_INLINE wide second_impulse(const contact_lanes *c) {
    return c->polygon ? wide_load(c->polygon->second.impulse + c->lane) : wide_zero();
}

/* Of b relative to a, along the normal: a speed if the lanes hold velocities, a distance if displacements. */
ALWAYS_INLINE wide along_normal(const contact_lanes *c, int point) {
    wide linear =
        add_product(wide_mul(wide_sub(c->b.x, c->a.x), c->normal_x), wide_sub(c->b.y, c->a.y), c->normal_y);
    if (!c->polygon) {
        return linear;
    }
    return wide_add(
        linear, sub_product(wide_mul(c->b.z, POLYGON_ROW(rn_b, point)), c->a.z, POLYGON_ROW(rn_a, point)));
}

ALWAYS_INLINE void apply_linear(contact_lanes *c, wide x, wide y) {
    c->a.x = sub_product(c->a.x, c->a.w, x);
    c->a.y = sub_product(c->a.y, c->a.w, y);
    c->b.x = add_product(c->b.x, c->b.w, x);
    c->b.y = add_product(c->b.y, c->b.w, y);
}

ALWAYS_INLINE void apply_angular(contact_lanes *c, wide on_a, wide on_b) {
    c->a.z = sub_product(c->a.z, ROW(inv_inertia_a), on_a);
    c->b.z = add_product(c->b.z, ROW(inv_inertia_b), on_b);
}

/* Turns the bodies by an impulse at each point; a circle has only the first. Returns their sum, for one of
 * the two below to move the centres by. Pushing once, not thrice, is what keeps a pass short. */
ALWAYS_INLINE wide apply_normal_torques(contact_lanes *c, wide first, wide second) {
    if (!c->polygon) {
        return first;
    }
    apply_angular(c, add_product(wide_mul(POLYGON_ROW(rn_a, 0), first), POLYGON_ROW(rn_a, 1), second),
                  add_product(wide_mul(POLYGON_ROW(rn_b, 0), first), POLYGON_ROW(rn_b, 1), second));
    return wide_add(first, second);
}

ALWAYS_INLINE void apply_normal(contact_lanes *c, wide normal) {
    apply_linear(c, wide_mul(c->normal_x, normal), wide_mul(c->normal_y, normal));
}

ALWAYS_INLINE void apply_normal_and_tangent(contact_lanes *c, wide normal, wide tangent) {
    apply_linear(c, sub_product(wide_mul(c->normal_x, normal), c->normal_y, tangent),
                 add_product(wide_mul(c->normal_y, normal), c->normal_x, tangent));
    apply_angular(c, wide_mul(ROW(rt_a), tangent), wide_mul(ROW(rt_b), tangent));
}

ALWAYS_INLINE wide effective_mass(const contact_lanes *c, wide rn_a, wide rn_b) {
    wide turning = add_product(wide_mul(wide_mul(ROW(inv_inertia_a), rn_a), rn_a),
                               wide_mul(ROW(inv_inertia_b), rn_b), rn_b);
    return inverse_or_zero(wide_add(wide_add(c->a.w, c->b.w), turning));
}

ALWAYS_INLINE void collide_circle_lanes(const solver_context *context, contact_lanes *c) {
    contact_block *block = c->block;
    wide_mask from_centers = wide_less(wide_zero(), ROW(from_centers));
    wide distance = wide_sqrt(add_product(wide_mul(c->normal_x, c->normal_x), c->normal_y, c->normal_y));
    wide scale = inverse_or_zero(distance);
    wide gap = wide_sub(distance, wide_sub(ROW(rt_a), ROW(rt_b)));
    wide half_gap = wide_select(from_centers, wide_mul(gap, wide_splat(0.5F)), wide_zero());
    wide normal_y =
        wide_select(wide_less(wide_zero(), scale), wide_mul(c->normal_y, scale), wide_splat(1.0F));
    c->normal_x = wide_select(from_centers, wide_mul(c->normal_x, scale), c->normal_x);
    c->normal_y = wide_select(from_centers, normal_y, c->normal_y);
    wide_store(block->normal_x + c->lane, c->normal_x);
    wide_store(block->normal_y + c->lane, c->normal_y);
    wide_store(block->rt_a + c->lane, wide_add(ROW(rt_a), half_gap));
    wide_store(block->rt_b + c->lane, wide_sub(ROW(rt_b), half_gap));
    wide_store(
        block->point.initial_gap + c->lane,
        wide_select(from_centers, wide_add(gap, wide_splat(context->zero_gap)), ROW(point.initial_gap)));
}

ALWAYS_INLINE void prepare_lanes(contact_lanes *c) {
    wide_store(c->block->tangent_mass + c->lane, effective_mass(c, ROW(rt_a), ROW(rt_b)));
    wide_store(c->block->total_impulse + c->lane, wide_zero());
    wide_store(c->block->point.gap + c->lane, ROW(point.initial_gap));
    if (!c->polygon) {
        wide_store(c->block->point.mass + c->lane, inverse_or_zero(wide_add(c->a.w, c->b.w)));
        return;
    }
    point_rows *second = &c->polygon->second;
    wide present = wide_load(c->polygon->has_second + c->lane);
    wide_store(c->block->point.mass + c->lane, effective_mass(c, POLYGON_ROW(rn_a, 0), POLYGON_ROW(rn_b, 0)));
    wide_store(second->mass + c->lane,
               wide_mul(present, effective_mass(c, POLYGON_ROW(rn_a, 1), POLYGON_ROW(rn_b, 1))));
    wide_store(second->gap + c->lane, wide_load(second->initial_gap + c->lane));
    wide turning =
        add_product(wide_mul(wide_mul(ROW(inv_inertia_a), POLYGON_ROW(rn_a, 0)), POLYGON_ROW(rn_a, 1)),
                    wide_mul(ROW(inv_inertia_b), POLYGON_ROW(rn_b, 0)), POLYGON_ROW(rn_b, 1));
    wide_store(c->polygon->coupling + c->lane, wide_add(wide_add(c->a.w, c->b.w), turning));
}

/* Subtracted from the free velocities, last slice's impulses look like those of a sub-step before the
 * first, and integrate_body_velocities applies them. */
ALWAYS_INLINE void warm_start_lanes(contact_lanes *c) {
    wide normal = apply_normal_torques(c, wide_negate(ROW(point.impulse)), wide_negate(second_impulse(c)));
    apply_normal_and_tangent(c, normal, wide_negate(ROW(tangent_impulse)));
    apply_angular(c, wide_negate(ROW(rolling_impulse)), wide_negate(ROW(rolling_impulse)));
}

ALWAYS_INLINE uint8_t flags_of_block(const contact_block *block) {
    unsigned block_flags = 0;
    EACH_WIDE (lane) {
        block_flags |=
            wide_bits(wide_less(wide_zero(), wide_load(block->restitution + lane))) ? BLOCK_BOUNCES : 0;
        block_flags |= wide_bits(wide_less(wide_zero(), wide_load(block->rolling + lane))) ? BLOCK_ROLLS : 0;
    }
    return (uint8_t)block_flags;
}

/* A bounce is over at once, so it goes into the free velocity too, and is not repeated as part of
 * the next warm start. */
ALWAYS_INLINE void apply_restitution(const solver_context *context, contact_lanes *c, int point) {
    const point_rows *rows = rows_of(c, point);
    wide approach = wide_negate(along_normal(c, point));
    wide rebound = wide_mul(approach, ROW(restitution));
    wide_mask closes =
        wide_less(wide_load(rows->gap + c->lane), wide_mul(approach, wide_splat(context->seconds)));
    wide_mask bounces = wide_both(closes, wide_less(wide_splat(context->rest_speed), rebound));
    if (wide_bits(bounces) == 0) {
        return;
    }
    wide impulse = wide_select(
        bounces, wide_mul(wide_load(rows->mass + c->lane), wide_add(approach, rebound)), wide_zero());
    wide_store(c->block->total_impulse + c->lane, wide_add(ROW(total_impulse), impulse));
    wide first = point == 0 ? impulse : wide_zero();
    wide second = point == 0 ? wide_zero() : impulse;
    apply_normal(c, apply_normal_torques(c, first, second));
    scatter_contacts(context->bodies.velocity, c);
    contact_lanes free_velocity =
        gather_contacts(context->bodies.free_velocity, c->block, c->polygon, c->lane);
    apply_normal(&free_velocity, apply_normal_torques(&free_velocity, first, second));
    scatter_contacts(context->bodies.free_velocity, &free_velocity);
}

/* What one point would do if it were alone. */
typedef struct point_solution {
    wide impulse; /* accumulated so far */
    wide wanted;  /* in its place, which may be negative */
    wide mass;    /* how much less it would want for each unit of speed that it were given */
} point_solution;

/* A speculative contact, across a gap, may close just so far as to touch. In overlap it is a soft
 * constraint if `biased`, and else a rigid one. The relax pass uses the gap from before the move, so it
 * leaves a fast approach for the restitution pass to see. */
ALWAYS_INLINE point_solution solve_point(const solver_context *context, const contact_lanes *c, int point,
                                         bool biased) {
    const point_rows *rows = rows_of(c, point);
    wide gap = wide_load(rows->gap + c->lane);
    wide impulse = wide_load(rows->impulse + c->lane);
    wide mass = wide_load(rows->mass + c->lane);
    wide bias = wide_mul(wide_max(gap, wide_zero()), wide_splat(context->rate));
    if (!biased) {
        return (point_solution){impulse, sub_product(impulse, mass, wide_add(along_normal(c, point), bias)),
                                mass};
    }
    softness soft = c->polygon ? context->polygon_contact : context->circle_contact;
    wide_mask apart = wide_less(wide_zero(), gap);
    wide push = wide_max(wide_mul(gap, wide_splat(soft.bias_rate)), wide_splat(-context->max_push_speed));
    wide scale = wide_select(apart, wide_splat(1.0F), wide_splat(soft.mass_scale));
    wide rigid = sub_product(impulse, mass, wide_add(along_normal(c, point), wide_select(apart, bias, push)));
    return (point_solution){impulse, wide_mul(rigid, scale), wide_mul(mass, scale)};
}

/* Returns the change. */
ALWAYS_INLINE wide store_impulse(const contact_lanes *c, int point, point_solution solution, wide impulse) {
    wide_store(rows_of(c, point)->impulse + c->lane, impulse);
    return wide_sub(impulse, solution.impulse);
}

/* No more is added than a share of the load that the point already has, so that a landing is not overdone. */
ALWAYS_INLINE wide over_relaxed(point_solution solution, wide impulse) {
    wide change = wide_min(wide_sub(impulse, solution.impulse), solution.impulse);
    return wide_max(add_product(impulse, wide_splat(OVER_RELAXATION - 1), change), wide_zero());
}

/* A 2 x 2 block solve. Solved in turn, the two points would tilt a level stack and hold a thin post only
 * loosely. The first is tried as if both pushed, and then each answers the other, which finds the case of the
 * complementarity problem without a branch. Returns what apply_normal_torques does. */
ALWAYS_INLINE wide solve_normals(const solver_context *context, contact_lanes *c, bool biased) {
    point_solution one = solve_point(context, c, 0, biased);
    if (!c->polygon) {
        return store_impulse(c, 0, one, wide_max(one.wanted, wide_zero()));
    }
    point_solution two = solve_point(context, c, 1, biased);
    wide coupling = wide_load(c->polygon->coupling + c->lane);
    wide on_one = wide_mul(one.mass, coupling);
    wide on_two = wide_mul(two.mass, coupling);
    wide determinant =
        wide_max(sub_product(wide_splat(1.0F), on_one, on_two), wide_splat(MIN_BLOCK_DETERMINANT));
    wide both = sub_product(wide_sub(one.wanted, one.impulse), on_one, wide_sub(two.wanted, two.impulse));
    wide tried = wide_max(wide_div(both, determinant), wide_negate(one.impulse));
    wide second = wide_max(sub_product(two.wanted, on_two, tried), wide_zero());
    wide first = wide_max(sub_product(one.wanted, on_one, wide_sub(second, two.impulse)), wide_zero());
    return apply_normal_torques(c, store_impulse(c, 0, one, over_relaxed(one, first)),
                                store_impulse(c, 1, two, over_relaxed(two, second)));
}

ALWAYS_INLINE void update_gaps(const solver_context *context, contact_block *block, polygon_block *polygon,
                               uint32_t lane) {
    contact_lanes moves = gather_contacts(context->bodies.displacement, block, polygon, lane);
    for (int point = 0; point < (polygon ? 2 : 1); point++) {
        point_rows *rows = rows_of(&moves, point);
        wide_store(rows->gap + lane,
                   wide_add(wide_load(rows->initial_gap + lane), along_normal(&moves, point)));
    }
}

ALWAYS_INLINE void solve_rolling(contact_lanes *c, wide load) {
    wide mass = inverse_or_zero(wide_add(ROW(inv_inertia_a), ROW(inv_inertia_b)));
    wide before = ROW(rolling_impulse);
    wide impulse = within(sub_product(before, mass, wide_sub(c->b.z, c->a.z)), wide_mul(ROW(rolling), load));
    wide_store(c->block->rolling_impulse + c->lane, impulse);
    apply_angular(c, wide_sub(impulse, before), wide_sub(impulse, before));
}

/* Returns the change of impulse. */
ALWAYS_INLINE wide solve_friction_lanes(const contact_lanes *c, wide load) {
    wide linear =
        sub_product(wide_mul(wide_sub(c->b.y, c->a.y), c->normal_x), wide_sub(c->b.x, c->a.x), c->normal_y);
    wide slip = wide_add(linear, sub_product(wide_mul(c->b.z, ROW(rt_b)), c->a.z, ROW(rt_a)));
    if (c->polygon) {
        slip = wide_sub(slip, wide_load(c->polygon->surface_speed + c->lane));
    }
    wide before = ROW(tangent_impulse);
    wide impulse = within(sub_product(before, ROW(tangent_mass), slip), wide_mul(ROW(friction), load));
    wide_store(c->block->tangent_impulse + c->lane, impulse);
    return wide_sub(impulse, before);
}

ALWAYS_INLINE wide load_of(const contact_lanes *c) {
    return c->polygon ? wide_add(ROW(point.impulse), second_impulse(c)) : ROW(point.impulse);
}

ALWAYS_INLINE void relax_lanes(const solver_context *context, contact_lanes *c, bool rolls) {
    wide softly = load_of(c);
    wide normal = solve_normals(context, c, false);
    wide load = load_of(c);
    /* An impulse that this pass takes back has still moved the bodies, so it leaves a trace, by which the
     * contact counts as loaded. */
    wide_store(c->block->total_impulse + c->lane,
               wide_add(ROW(total_impulse), wide_max(load, wide_mul(softly, wide_splat(1e-6F)))));
    if (rolls) {
        solve_rolling(c, load);
    }
    apply_normal_and_tangent(c, normal, solve_friction_lanes(c, load));
}

ALWAYS_INLINE void run_pass_on_lanes(const solver_context *context, solver_pass pass, contact_lanes *c,
                                     uint8_t *block_flags) {
    if (pass == PASS_PREPARE) {
        *block_flags = flags_of_block(c->block);
        if (!c->polygon) {
            collide_circle_lanes(context, c);
        }
        prepare_lanes(c);
        warm_start_lanes(c);
    } else if (pass == PASS_SOLVE) {
        apply_normal(c, solve_normals(context, c, true));
        /* In the relax pass alone it would lag, and rock a heavy ball on a light body for ever. */
        if (*block_flags & BLOCK_ROLLS) {
            solve_rolling(c, load_of(c));
        }
    } else {
        relax_lanes(context, c, *block_flags & BLOCK_ROLLS);
        update_gaps(context, c->block, c->polygon, c->lane);
    }
}

enum { FETCHES_IN_BLOCK = LANES / WIDTH };

ALWAYS_INLINE contact_lanes gather_nth(const f32x4 *vectors, contact_batch batch, size_t nth) {
    size_t block = nth / FETCHES_IN_BLOCK;
    return gather_contacts(vectors, batch.blocks + block,
                           batch.polygon_blocks ? batch.polygon_blocks + block : NULL,
                           nth % FETCHES_IN_BLOCK * WIDTH);
}

/* Solving is one long chain of arithmetic, so the next lanes are fetched while it is still under way. */
ALWAYS_INLINE void solve_blocks(const solver_context *context, solver_pass pass, contact_batch batch) {
    f32x4 *vectors = pass == PASS_PREPARE ? context->bodies.free_velocity : context->bodies.velocity;
    contact_lanes c = gather_nth(vectors, batch, 0);
    for (size_t nth = 0, last = (size_t)batch.count * FETCHES_IN_BLOCK - 1; nth <= last; nth++) {
        prefetch_later(c.block, offsetof(contact_block, restitution), sizeof(contact_block));
        if (batch.polygon_blocks) {
            PREFETCH_LATER(c.polygon);
        }
        run_pass_on_lanes(context, pass, &c, batch.block_flags + nth / FETCHES_IN_BLOCK);
        contact_lanes next = gather_nth(vectors, batch, nth + (nth < last));
        scatter_contacts(vectors, &c);
        c = next;
    }
}

ALWAYS_INLINE void restitution_blocks(const solver_context *context, contact_batch batch) {
    for (size_t nth = 0; nth < (size_t)batch.count * FETCHES_IN_BLOCK; nth++) {
        if (batch.block_flags[nth / FETCHES_IN_BLOCK] & BLOCK_BOUNCES) {
            contact_lanes c = gather_nth(context->bodies.velocity, batch, nth);
            apply_restitution(context, &c, 0);
            if (batch.polygon_blocks) {
                apply_restitution(context, &c, 1);
            }
        }
    }
}

ALWAYS_INLINE void pass_over_blocks(const solver_context *context, solver_pass pass, contact_batch batch) {
    if (pass == PASS_RESTITUTION) {
        restitution_blocks(context, batch);
    } else {
        solve_blocks(context, pass, batch);
    }
}

/* In a download, the passes that take little of the time are compiled only once. */
#ifdef __OPTIMIZE_SIZE__
#define FOR_SIZE 1
#else
#define FOR_SIZE 0
#endif

ALWAYS_INLINE void solve_batch(const solver_context *shared, solver_pass pass, const contact_batch *batch) {
    const solver_context context = *shared; /* a copy, which the compiler knows that no store can change */
    if (batch->polygon_blocks || (FOR_SIZE && (pass == PASS_PREPARE || pass == PASS_RESTITUTION))) {
        pass_over_blocks(&context, pass, *batch);
    } else {
        pass_over_blocks(&context, pass,
                         (contact_batch){.blocks = batch->blocks,
                                         .block_flags = batch->block_flags,
                                         .count = batch->count});
    }
}

static void solve_contacts(const solver_context *context, solver_pass pass, const contact_batch *batch) {
    switch (pass) {
    case PASS_PREPARE:
        solve_batch(context, PASS_PREPARE, batch);
        break;
    case PASS_RESTITUTION:
        solve_batch(context, PASS_RESTITUTION, batch);
        break;
    case PASS_SOLVE:
        solve_batch(context, PASS_SOLVE, batch);
        break;
    case PASS_RELAX:
        solve_batch(context, PASS_RELAX, batch);
        break;
    }
}

#undef ROW
#undef POLYGON_ROW
