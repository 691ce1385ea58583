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
} contact_lanes;

#define ROW(name) wide_load(c->block->name + c->lane)
#define POLYGON_ROW(name, point) wide_load(c->polygon->name[point] + c->lane)

ALWAYS_INLINE void gather_contacts(const f32x4 *vectors, contact_lanes *c) {
    c->a = gather(vectors, c->block->a + c->lane);
    c->b = gather(vectors, c->block->b + c->lane);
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
    wide linear = add_product(wide_mul(wide_sub(c->b.x, c->a.x), ROW(normal_x)), wide_sub(c->b.y, c->a.y),
                              ROW(normal_y));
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
    apply_linear(c, wide_mul(ROW(normal_x), normal), wide_mul(ROW(normal_y), normal));
}

ALWAYS_INLINE void apply_normal_and_tangent(contact_lanes *c, wide normal, wide tangent) {
    apply_linear(c, sub_product(wide_mul(ROW(normal_x), normal), ROW(normal_y), tangent),
                 add_product(wide_mul(ROW(normal_y), normal), ROW(normal_x), tangent));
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
    wide distance =
        wide_sqrt(add_product(wide_mul(ROW(normal_x), ROW(normal_x)), ROW(normal_y), ROW(normal_y)));
    wide scale = inverse_or_zero(distance);
    wide gap = wide_sub(distance, wide_sub(ROW(rt_a), ROW(rt_b)));
    wide half_gap = wide_select(from_centers, wide_mul(gap, wide_splat(0.5F)), wide_zero());
    wide normal_y =
        wide_select(wide_less(wide_zero(), scale), wide_mul(ROW(normal_y), scale), wide_splat(1.0F));
    wide_store(block->normal_x + c->lane,
               wide_select(from_centers, wide_mul(ROW(normal_x), scale), ROW(normal_x)));
    wide_store(block->normal_y + c->lane, wide_select(from_centers, normal_y, ROW(normal_y)));
    wide_store(block->rt_a + c->lane, wide_add(ROW(rt_a), half_gap));
    wide_store(block->rt_b + c->lane, wide_sub(ROW(rt_b), half_gap));
    wide_store(
        block->point.initial_gap + c->lane,
        wide_select(from_centers, wide_add(gap, wide_splat(context->zero_gap)), ROW(point.initial_gap)));
}

ALWAYS_INLINE void prepare_lanes(const solver_context *context, contact_lanes *c) {
    contact_lanes still = *c;
    gather_contacts(context->bodies.displacement, &still);
    wide_store(c->block->inv_inertia_a + c->lane, still.a.w);
    wide_store(c->block->inv_inertia_b + c->lane, still.b.w);
    wide_store(c->block->tangent_mass + c->lane, effective_mass(c, ROW(rt_a), ROW(rt_b)));
    wide_store(c->block->total_impulse + c->lane, wide_zero());
    wide_store(c->block->point.gap + c->lane, ROW(point.initial_gap));
    if (!c->polygon) {
        wide_store(c->block->point.mass + c->lane, inverse_or_zero(wide_add(c->a.w, c->b.w)));
        return;
    }
    point_rows *second = &c->polygon->second;
    wide present = wide_load(second->mass + c->lane);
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
    contact_lanes free_velocity = {c->block, c->polygon, .lane = c->lane};
    gather_contacts(context->bodies.free_velocity, &free_velocity);
    apply_normal(&free_velocity, apply_normal_torques(&free_velocity, first, second));
    scatter_contacts(context->bodies.free_velocity, &free_velocity);
}

/* What one point would do if it were alone. */
typedef struct point_solution {
    wide wanted; /* in place of its accumulated impulse; it may be negative */
    wide mass;   /* how much less it would want for each unit of speed that it were given */
} point_solution;

/* What the stages of a pass hand on, for WIDTH contacts. */
typedef struct pass_progress {
    wide_body a, b;
    point_solution points[2];
    wide changes[2]; /* of the normal impulses */
} pass_progress;

/* A speculative contact, across a gap, may close just so far as to touch. In overlap it is a soft
 * constraint if `biased`, and else a rigid one. The relax pass uses the gap from before the move, so it
 * leaves a fast approach for the restitution pass to see. */
ALWAYS_INLINE point_solution solve_point(const solver_context *context, const contact_lanes *c, int point,
                                         bool biased) {
    const point_rows *rows = rows_of(c, point);
    wide gap = wide_load(rows->gap + c->lane);
    wide impulse = wide_load(rows->impulse + c->lane);
    wide mass = wide_load(rows->mass + c->lane);
    wide closing = wide_mul(gap, wide_splat(context->rate));
    if (!biased) {
        wide speed = wide_add(along_normal(c, point), wide_max(closing, wide_zero()));
        return (point_solution){sub_product(impulse, mass, speed), mass};
    }
    softness soft = c->polygon ? context->polygon_contact : context->circle_contact;
    wide push = wide_max(wide_mul(gap, wide_splat(soft.bias_rate)), wide_splat(-context->max_push_speed));
    wide scale = wide_select(wide_less(wide_zero(), gap), wide_splat(1.0F), wide_splat(soft.mass_scale));
    wide rigid = sub_product(impulse, mass, wide_add(along_normal(c, point), wide_max(closing, push)));
    return (point_solution){wide_mul(rigid, scale), wide_mul(mass, scale)};
}

/* Returns the change. */
ALWAYS_INLINE wide store_impulse(const contact_lanes *c, int point, wide impulse) {
    float *accumulated = rows_of(c, point)->impulse + c->lane;
    wide change = wide_sub(impulse, wide_load(accumulated));
    wide_store(accumulated, impulse);
    return change;
}

/* No more is added than a share of the load that the point already has, so that a landing is not overdone. */
ALWAYS_INLINE wide over_relaxed(wide before, wide impulse) {
    wide change = wide_min(wide_sub(impulse, before), before);
    return wide_max(add_product(impulse, wide_splat(OVER_RELAXATION - 1), change), wide_zero());
}

/* A 2 x 2 block solve. Solved in turn, the two points would tilt a level stack and hold a thin post only
 * loosely. The first is tried as if both pushed, and then each answers the other, which finds the case of the
 * complementarity problem without a branch. */
ALWAYS_INLINE void solve_normals(const contact_lanes *c, pass_progress *progress) {
    point_solution one = progress->points[0];
    if (!c->polygon) {
        progress->changes[0] = store_impulse(c, 0, wide_max(one.wanted, wide_zero()));
        return;
    }
    point_solution two = progress->points[1];
    wide before[2] = {ROW(point.impulse), second_impulse(c)};
    wide coupling = wide_load(c->polygon->coupling + c->lane);
    wide on_one = wide_mul(one.mass, coupling);
    wide on_two = wide_mul(two.mass, coupling);
    wide determinant =
        wide_max(sub_product(wide_splat(1.0F), on_one, on_two), wide_splat(MIN_BLOCK_DETERMINANT));
    wide both = sub_product(wide_sub(one.wanted, before[0]), on_one, wide_sub(two.wanted, before[1]));
    wide tried = wide_max(wide_div(both, determinant), wide_negate(before[0]));
    wide second = wide_max(sub_product(two.wanted, on_two, tried), wide_zero());
    wide first = wide_max(sub_product(one.wanted, on_one, wide_sub(second, before[1])), wide_zero());
    progress->changes[0] = store_impulse(c, 0, over_relaxed(before[0], first));
    progress->changes[1] = store_impulse(c, 1, over_relaxed(before[1], second));
}

ALWAYS_INLINE void update_gaps(const solver_context *context, const contact_lanes *c) {
    contact_lanes moves = {c->block, c->polygon, .lane = c->lane};
    gather_contacts(context->bodies.displacement, &moves);
    for (int point = 0; point < (c->polygon ? 2 : 1); point++) {
        point_rows *rows = rows_of(c, point);
        wide_store(rows->gap + c->lane,
                   wide_add(wide_load(rows->initial_gap + c->lane), along_normal(&moves, point)));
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
    wide linear = sub_product(wide_mul(wide_sub(c->b.y, c->a.y), ROW(normal_x)), wide_sub(c->b.x, c->a.x),
                              ROW(normal_y));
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

ALWAYS_INLINE void gather_stage(const solver_context *context, solver_pass pass, contact_lanes c,
                                pass_progress *progress) {
    gather_contacts(context->bodies.velocity, &c);
    progress->a = c.a;
    progress->b = c.b;
    for (int point = 0; point < (c.polygon ? 2 : 1); point++) {
        progress->points[point] = solve_point(context, &c, point, pass == PASS_SOLVE);
    }
}

ALWAYS_INLINE void solve_stage(solver_pass pass, contact_lanes c, pass_progress *progress) {
    prefetch_later(c.block,
                   pass == PASS_RELAX ? offsetof(contact_block, restitution)
                   : c.polygon        ? offsetof(contact_block, total_impulse)
                                      : offsetof(contact_block, inv_inertia_a),
                   sizeof(contact_block));
    if (c.polygon) {
        PREFETCH_LATER(c.polygon);
    }
    wide softly = load_of(&c);
    solve_normals(&c, progress);
    /* An impulse that the relax pass takes back has still moved the bodies, so it leaves a trace, by which
     * the contact counts as loaded. */
    if (pass == PASS_RELAX) {
        float *total = c.block->total_impulse + c.lane;
        wide_store(total,
                   wide_add(wide_load(total), wide_max(load_of(&c), wide_mul(softly, wide_splat(1e-6F)))));
    }
}

ALWAYS_INLINE void scatter_stage(const solver_context *context, solver_pass pass, contact_lanes c,
                                 const pass_progress *progress, bool rolls) {
    c.a = progress->a;
    c.b = progress->b;
    wide normal = c.polygon ? apply_normal_torques(&c, progress->changes[0], progress->changes[1])
                            : progress->changes[0];
    /* In the relax pass alone it would lag, and rock a heavy ball on a light body for ever. */
    if (rolls) {
        solve_rolling(&c, load_of(&c));
    }
    if (pass == PASS_SOLVE) {
        apply_normal(&c, normal);
    } else {
        apply_normal_and_tangent(&c, normal, solve_friction_lanes(&c, load_of(&c)));
    }
    scatter_contacts(context->bodies.velocity, &c);
    if (pass == PASS_RELAX) {
        update_gaps(context, &c);
    }
}

enum { FETCHES_IN_BLOCK = LANES / WIDTH, FETCHES_IN_STAGE = 4 };

ALWAYS_INLINE contact_lanes nth_lanes(contact_batch batch, size_t nth) {
    size_t block = nth / FETCHES_IN_BLOCK;
    return (contact_lanes){batch.blocks + block, batch.polygon_blocks ? batch.polygon_blocks + block : NULL,
                           .lane = nth % FETCHES_IN_BLOCK * WIDTH};
}

/* Loop fission. A polygon contact is one chain of arithmetic, too long for the processor to see the next
 * behind it. So the chain is cut into stages, and each is taken for several blocks in a row. */
ALWAYS_INLINE void solve_blocks(const solver_context *context, solver_pass pass, contact_batch batch) {
    size_t total = (size_t)batch.count * FETCHES_IN_BLOCK;
    for (size_t first = 0, count; first < total; first += count) {
        pass_progress progress[FETCHES_IN_STAGE];
        count = batch.polygon_blocks && batch.independent
                    ? min_u32((uint32_t)(total - first), FETCHES_IN_STAGE)
                    : 1;
        for (size_t i = 0; i < count; i++) {
            gather_stage(context, pass, nth_lanes(batch, first + i), &progress[i]);
        }
        for (size_t i = 0; i < count; i++) {
            solve_stage(pass, nth_lanes(batch, first + i), &progress[i]);
        }
        for (size_t i = 0; i < count; i++) {
            scatter_stage(context, pass, nth_lanes(batch, first + i), &progress[i],
                          batch.block_flags[(first + i) / FETCHES_IN_BLOCK] & BLOCK_ROLLS);
        }
    }
}

ALWAYS_INLINE void prepare_blocks(const solver_context *context, contact_batch batch) {
    for (size_t nth = 0; nth < (size_t)batch.count * FETCHES_IN_BLOCK; nth++) {
        contact_lanes c = nth_lanes(batch, nth);
        gather_contacts(context->bodies.free_velocity, &c);
        batch.block_flags[nth / FETCHES_IN_BLOCK] = flags_of_block(c.block);
        if (!c.polygon) {
            collide_circle_lanes(context, &c);
        }
        prepare_lanes(context, &c);
        warm_start_lanes(&c);
        scatter_contacts(context->bodies.free_velocity, &c);
    }
}

ALWAYS_INLINE void restitution_blocks(const solver_context *context, contact_batch batch) {
    for (size_t nth = 0; nth < (size_t)batch.count * FETCHES_IN_BLOCK; nth++) {
        if (batch.block_flags[nth / FETCHES_IN_BLOCK] & BLOCK_BOUNCES) {
            contact_lanes c = nth_lanes(batch, nth);
            gather_contacts(context->bodies.velocity, &c);
            apply_restitution(context, &c, 0);
            if (batch.polygon_blocks) {
                apply_restitution(context, &c, 1);
            }
        }
    }
}

ALWAYS_INLINE void pass_over_blocks(const solver_context *context, solver_pass pass, contact_batch batch) {
    if (pass == PASS_PREPARE) {
        prepare_blocks(context, batch);
    } else if (pass == PASS_RESTITUTION) {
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

ALWAYS_INLINE void solve_batches(const solver_context *shared, solver_pass pass, const contact_batch *batches,
                                 uint32_t count) {
    const solver_context context = *shared; /* a copy, which the compiler knows that no store can change */
    for (const contact_batch *batch = batches; batch < batches + count; batch++) {
        if (batch->polygon_blocks || (FOR_SIZE && (pass == PASS_PREPARE || pass == PASS_RESTITUTION))) {
            pass_over_blocks(&context, pass, *batch);
        } else {
            pass_over_blocks(&context, pass,
                             (contact_batch){.blocks = batch->blocks,
                                             .block_flags = batch->block_flags,
                                             .count = batch->count});
        }
    }
}

static void solve_contacts(const solver_context *context, solver_pass pass, const contact_batch *batches,
                           uint32_t count) {
    switch (pass) {
    case PASS_PREPARE:
        solve_batches(context, PASS_PREPARE, batches, count);
        break;
    case PASS_RESTITUTION:
        solve_batches(context, PASS_RESTITUTION, batches, count);
        break;
    case PASS_SOLVE:
        solve_batches(context, PASS_SOLVE, batches, count);
        break;
    case PASS_RELAX:
        solve_batches(context, PASS_RELAX, batches, count);
        break;
    }
}

#undef ROW
#undef POLYGON_ROW
