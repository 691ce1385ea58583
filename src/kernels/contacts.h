/* The solver's passes over contacts. Normals and lever arms stay as they were when the slice began, so
 * a gap is a linear function of how far the bodies have moved. Each pass is compiled twice: with
 * `levers` NULL, all that a disc does not need drops out. */
#include "kernels/lanes.h"

/* WIDTH contacts of a block, with their bodies fetched. */
typedef struct contact_lanes {
    contact_block *block;
    lever_block *levers;
    uint32_t lane;
    wide_quad a, b;
    wide normal_x, normal_y;
    /* Impulses turn the bodies at once, but their linear parts wait, and go in as one. */
    wide parting; /* of the centres along the normal, with what is waiting counted in */
    wide waiting; /* normal impulse */
} contact_lanes;

#define ROW(name) wide_load(c->block->name + c->lane)
#define LEVER(name, point) wide_load(c->levers->name[point] + c->lane)

ALWAYS_INLINE contact_lanes fetch_contacts(const quad *quads, contact_block *block, lever_block *levers,
                                           uint32_t lane) {
    contact_lanes c = {block,
                       levers,
                       lane,
                       gather(quads, block->a + lane),
                       gather(quads, block->b + lane),
                       wide_load(block->normal_x + lane),
                       wide_load(block->normal_y + lane),
                       wide_zero(),
                       wide_zero()};
    c.parting = add_product(wide_mul(wide_sub(c.b.x, c.a.x), c.normal_x), wide_sub(c.b.y, c.a.y), c.normal_y);
    return c;
}

ALWAYS_INLINE void put_back(quad *quads, const contact_lanes *c) {
    scatter(quads, c->block->a + c->lane, c->a);
    scatter(quads, c->block->b + c->lane, c->b);
}

ALWAYS_INLINE point_rows *rows_of(const contact_lanes *c, int point) {
    return point == 0 ? &c->block->point : &c->levers->second;
}

/* Of b relative to a, along the normal: a speed if the quads are velocities, a distance if moves. */
ALWAYS_INLINE wide along_normal(const contact_lanes *c, int point) {
    if (!c->levers) {
        return c->parting;
    }
    return wide_add(c->parting,
                    sub_product(wide_mul(c->b.z, LEVER(lever_b, point)), c->a.z, LEVER(lever_a, point)));
}

ALWAYS_INLINE void push_centers(contact_lanes *c, wide x, wide y) {
    c->a.x = sub_product(c->a.x, c->a.w, x);
    c->a.y = sub_product(c->a.y, c->a.w, y);
    c->b.x = add_product(c->b.x, c->b.w, x);
    c->b.y = add_product(c->b.y, c->b.w, y);
}

ALWAYS_INLINE void push_angular(contact_lanes *c, wide on_a, wide on_b) {
    c->a.z = sub_product(c->a.z, ROW(turn_a), on_a);
    c->b.z = add_product(c->b.z, ROW(turn_b), on_b);
}

/* The first point comes first. */
ALWAYS_INLINE void push_normal(contact_lanes *c, int point, wide impulse) {
    c->waiting = point == 0 ? impulse : wide_add(c->waiting, impulse);
    c->parting = add_product(c->parting, wide_add(c->a.w, c->b.w), impulse);
    if (c->levers) {
        push_angular(c, wide_mul(LEVER(lever_a, point), impulse), wide_mul(LEVER(lever_b, point), impulse));
    }
}

/* One of these two ends every run of pushes. */
ALWAYS_INLINE void push_waiting(contact_lanes *c) {
    push_centers(c, wide_mul(c->normal_x, c->waiting), wide_mul(c->normal_y, c->waiting));
    c->waiting = wide_zero();
}

ALWAYS_INLINE void push_waiting_and_tangent(contact_lanes *c, wide impulse) {
    push_centers(c, sub_product(wide_mul(c->normal_x, c->waiting), c->normal_y, impulse),
                 add_product(wide_mul(c->normal_y, c->waiting), c->normal_x, impulse));
    push_angular(c, wide_mul(ROW(rim_a), impulse), wide_mul(ROW(rim_b), impulse));
}

ALWAYS_INLINE wide mass_along(const contact_lanes *c, wide lever_a, wide lever_b) {
    wide turning = add_product(wide_mul(wide_mul(ROW(turn_a), lever_a), lever_a),
                               wide_mul(ROW(turn_b), lever_b), lever_b);
    return inverse_or_zero(wide_add(wide_add(c->a.w, c->b.w), turning));
}

ALWAYS_INLINE void measure_disc_lanes(const solver_context *context, contact_lanes *c) {
    contact_block *block = c->block;
    wide_mask unmeasured = wide_less(wide_zero(), ROW(tangent_mass));
    wide distance = wide_sqrt(add_product(wide_mul(c->normal_x, c->normal_x), c->normal_y, c->normal_y));
    wide scale = inverse_or_zero(distance);
    wide gap = wide_sub(distance, wide_sub(ROW(rim_a), ROW(rim_b)));
    wide half_gap = wide_select(unmeasured, wide_mul(gap, wide_splat(0.5F)), wide_zero());
    wide normal_y =
        wide_select(wide_less(wide_zero(), scale), wide_mul(c->normal_y, scale), wide_splat(1.0F));
    c->normal_x = wide_select(unmeasured, wide_mul(c->normal_x, scale), c->normal_x);
    c->normal_y = wide_select(unmeasured, normal_y, c->normal_y);
    wide_store(block->normal_x + c->lane, c->normal_x);
    wide_store(block->normal_y + c->lane, c->normal_y);
    wide_store(block->rim_a + c->lane, wide_add(ROW(rim_a), half_gap));
    wide_store(block->rim_b + c->lane, wide_sub(ROW(rim_b), half_gap));
    wide_store(block->point.first_gap + c->lane,
               wide_select(unmeasured, wide_add(gap, wide_splat(context->touch)), ROW(point.first_gap)));
}

ALWAYS_INLINE void prepare_lanes(contact_lanes *c) {
    wide_store(c->block->tangent_mass + c->lane, mass_along(c, ROW(rim_a), ROW(rim_b)));
    wide_store(c->block->carried + c->lane, wide_zero());
    wide_store(c->block->point.gap + c->lane, ROW(point.first_gap));
    if (!c->levers) {
        wide_store(c->block->point.mass + c->lane, inverse_or_zero(wide_add(c->a.w, c->b.w)));
        return;
    }
    point_rows *second = &c->levers->second;
    wide present = wide_load(second->mass + c->lane); /* comes in as 1 or 0 */
    wide_store(c->block->point.mass + c->lane, mass_along(c, LEVER(lever_a, 0), LEVER(lever_b, 0)));
    wide_store(second->mass + c->lane,
               wide_mul(present, mass_along(c, LEVER(lever_a, 1), LEVER(lever_b, 1))));
    wide_store(second->gap + c->lane, wide_load(second->first_gap + c->lane));
}

/* Taken off the coasting velocities, the impulses look like those of a sub-step before the first. */
ALWAYS_INLINE void warm_lanes(contact_lanes *c) {
    push_normal(c, 0, wide_negate(ROW(point.impulse)));
    if (c->levers) {
        push_normal(c, 1, wide_negate(wide_load(c->levers->second.impulse + c->lane)));
    }
    push_waiting_and_tangent(c, wide_negate(ROW(tangent_impulse)));
    push_angular(c, wide_negate(ROW(rolling_impulse)), wide_negate(ROW(rolling_impulse)));
}

ALWAYS_INLINE uint8_t traits_of(const contact_block *block) {
    unsigned traits = 0;
    EACH_WIDE (lane) {
        traits |= wide_bits(wide_less(wide_zero(), wide_load(block->restitution + lane))) ? BLOCK_BOUNCES : 0;
        traits |= wide_bits(wide_less(wide_zero(), wide_load(block->rolling + lane))) ? BLOCK_ROLLS : 0;
    }
    return (uint8_t)traits;
}

/* A bounce is over at once, so it goes into the coasting velocity too, and is not repeated as part of
 * the next warm start. */
ALWAYS_INLINE void bounce_point(const solver_context *context, contact_lanes *c, int point) {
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
    wide_store(c->block->carried + c->lane, wide_add(ROW(carried), impulse));
    push_normal(c, point, impulse);
    push_waiting(c);
    put_back(context->bodies.velocity, c);
    contact_lanes coasting = fetch_contacts(context->bodies.coasting, c->block, c->levers, c->lane);
    push_normal(&coasting, point, impulse);
    push_waiting(&coasting);
    put_back(context->bodies.coasting, &coasting);
}

/* Sets a point's impulse for the sub-step, which can only push. Returns it. */
ALWAYS_INLINE wide settle_point(contact_lanes *c, int point, wide wanted) {
    float *stored = rows_of(c, point)->impulse + c->lane;
    wide impulse = wide_max(wanted, wide_zero());
    push_normal(c, point, wide_sub(impulse, wide_load(stored)));
    wide_store(stored, impulse);
    return impulse;
}

/* Across a gap the bodies may close just so far as to touch. In overlap they are a stiff spring. */
ALWAYS_INLINE void soften_point(const solver_context *context, contact_lanes *c, int point) {
    const point_rows *rows = rows_of(c, point);
    wide gap = wide_load(rows->gap + c->lane);
    wide_mask apart = wide_less(wide_zero(), gap);
    wide push =
        wide_max(wide_mul(gap, wide_splat(context->contact.push_rate)), wide_splat(-context->max_push_speed));
    wide allowed = wide_select(apart, wide_mul(gap, wide_splat(context->rate)), push);
    wide wanted = sub_product(wide_load(rows->impulse + c->lane), wide_load(rows->mass + c->lane),
                              wide_add(along_normal(c, point), allowed));
    settle_point(c, point,
                 wide_mul(wanted, wide_select(apart, wide_splat(1.0F), wide_splat(context->contact.share))));
}

/* This uses the gap from before the move, so it leaves a fast approach for the bounce pass to see. */
ALWAYS_INLINE wide harden_point(const solver_context *context, contact_lanes *c, const contact_lanes *moves,
                                int point) {
    point_rows *rows = rows_of(c, point);
    wide allowed = wide_mul(wide_max(wide_load(rows->gap + c->lane), wide_zero()), wide_splat(context->rate));
    wide_store(rows->gap + c->lane,
               wide_add(wide_load(rows->first_gap + c->lane), along_normal(moves, point)));
    return settle_point(c, point,
                        sub_product(wide_load(rows->impulse + c->lane), wide_load(rows->mass + c->lane),
                                    wide_add(along_normal(c, point), allowed)));
}

ALWAYS_INLINE void resist_rolling(contact_lanes *c, wide load) {
    wide mass = inverse_or_zero(wide_add(ROW(turn_a), ROW(turn_b)));
    wide before = ROW(rolling_impulse);
    wide impulse = within(sub_product(before, mass, wide_sub(c->b.z, c->a.z)), wide_mul(ROW(rolling), load));
    wide_store(c->block->rolling_impulse + c->lane, impulse);
    push_angular(c, wide_sub(impulse, before), wide_sub(impulse, before));
}

ALWAYS_INLINE void resist_sliding(contact_lanes *c, wide load) {
    wide linear =
        sub_product(wide_mul(wide_sub(c->b.y, c->a.y), c->normal_x), wide_sub(c->b.x, c->a.x), c->normal_y);
    wide slip = wide_add(linear, sub_product(wide_mul(c->b.z, ROW(rim_b)), c->a.z, ROW(rim_a)));
    if (c->levers) {
        slip = wide_sub(slip, wide_load(c->levers->surface_speed + c->lane));
    }
    wide before = ROW(tangent_impulse);
    wide impulse = within(sub_product(before, ROW(tangent_mass), slip), wide_mul(ROW(friction), load));
    wide_store(c->block->tangent_impulse + c->lane, impulse);
    push_waiting_and_tangent(c, wide_sub(impulse, before));
}

ALWAYS_INLINE void harden_lanes(const solver_context *context, contact_lanes *c, bool rolls) {
    contact_lanes moves = fetch_contacts(context->bodies.moved, c->block, c->levers, c->lane);
    /* A push that this pass takes back has still moved the bodies, and must leave a trace. */
    wide softly = ROW(point.impulse);
    wide load = harden_point(context, c, &moves, 0);
    if (c->levers) {
        softly = wide_add(softly, wide_load(c->levers->second.impulse + c->lane));
        load = wide_add(load, harden_point(context, c, &moves, 1));
    }
    wide_store(c->block->carried + c->lane, wide_add(ROW(carried), wide_max(load, softly)));
    if (rolls) {
        resist_rolling(c, load);
    }
    resist_sliding(c, load);
}

ALWAYS_INLINE void solve_lanes(const solver_context *context, solver_pass pass, contact_block *block,
                               lever_block *levers, uint32_t lane, bool rolls) {
    quad *quads = pass == PASS_PREPARE ? context->bodies.coasting : context->bodies.velocity;
    contact_lanes c = fetch_contacts(quads, block, levers, lane);
    switch (pass) {
    case PASS_PREPARE:
        if (!levers) {
            measure_disc_lanes(context, &c);
        }
        prepare_lanes(&c);
        warm_lanes(&c);
        break;
    case PASS_BOUNCE:
        bounce_point(context, &c, 0);
        if (levers) {
            bounce_point(context, &c, 1);
        }
        return;
    case PASS_SOFT:
        soften_point(context, &c, 0);
        if (levers) {
            soften_point(context, &c, 1);
        }
        push_waiting(&c);
        break;
    case PASS_RIGID:
        harden_lanes(context, &c, rolls);
        break;
    }
    put_back(quads, &c);
}

ALWAYS_INLINE void solve_batch(const solver_context *shared, solver_pass pass, const contact_batch *batch) {
    /* Copies, which the compiler knows that the stores below cannot change. */
    const solver_context context = *shared;
    const contact_batch own = *batch;
    for (uint32_t i = 0; i < own.count; i++) {
        if (pass == PASS_PREPARE) {
            own.traits[i] = traits_of(own.blocks + i);
        } else if (pass == PASS_BOUNCE && !(own.traits[i] & BLOCK_BOUNCES)) {
            continue;
        }
        bool rolls = own.traits[i] & BLOCK_ROLLS;
        prefetch_later(own.blocks + i, offsetof(contact_block, restitution), sizeof(contact_block));
        if (own.levers) {
            PREFETCH_LATER(own.levers + i);
        }
        EACH_WIDE (lane) {
            if (own.levers) {
                solve_lanes(&context, pass, own.blocks + i, own.levers + i, lane, rolls);
            } else {
                solve_lanes(&context, pass, own.blocks + i, NULL, lane, rolls);
            }
        }
    }
}

static void solve_contacts(const solver_context *context, solver_pass pass, const contact_batch *batch) {
    switch (pass) {
    case PASS_PREPARE:
        solve_batch(context, PASS_PREPARE, batch);
        break;
    case PASS_BOUNCE:
        solve_batch(context, PASS_BOUNCE, batch);
        break;
    case PASS_SOFT:
        solve_batch(context, PASS_SOFT, batch);
        break;
    case PASS_RIGID:
        solve_batch(context, PASS_RIGID, batch);
        break;
    }
}

#undef ROW
#undef LEVER
