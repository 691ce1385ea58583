/* Manifolds within the contact margin give the ground, walls and ceiling; shape casts look ahead. */
#include "step/character/mover_queries.h"

#include "base/sort.h"
#include "sim/contact_cache.h"
#include "sim/pair_rules.h"
#include "sim/swept_aabb.h"

/* With more, it queries only what is immovable, so that the work stays bounded. This goes by where parts
 * are, not by their swept AABBs, which a saved world does not keep. */
static bool has_too_many_neighbours(struct sim *sim, uint32_t id) {
    EACH_PART (own, sim, id) {
        uint32_t count = 0;
        aabb box = static_aabb(sim, &sim->parts.at[own]);
        index_array near = broadphase_query(&sim->broad, box, 1U << TREE_DYNAMIC);
        for (uint32_t i = 0;
             near.count > MAX_MOVER_NEIGHBOURS && i < near.count && count <= MAX_MOVER_NEIGHBOURS; i++) {
            count += aabb_overlap(box, static_aabb(sim, &sim->parts.at[near.at[i]]));
        }
        if (count > MAX_MOVER_NEIGHBOURS) {
            return true;
        }
    }
    return false;
}

mover_context make_mover_context(struct sim *sim, uint32_t id, uint32_t trees) {
    body_controller *controller = controller_of(sim, id);
    vec gravity = vec_scale(sim->settings.gravity, controller->gravity_scale);
    double size = vec_length(gravity);
    vec up = size > 0 ? vec_scale(gravity, -1 / size) : ZERO_VEC;
    trees &= trees != IMMOVABLE_TREES && has_too_many_neighbours(sim, id) ? IMMOVABLE_TREES : ALL_TREES;
    return (mover_context){
        sim, id, trees, controller, up, size, rot_from_angle(controller->mover.max_slope).cos - 1e-9};
}

static bool is_obstacle(const struct sim *sim, uint32_t own, uint32_t other) {
    const struct part *a = &sim->parts.at[own];
    const struct part *b = &sim->parts.at[other];
    return !((a->flags | b->flags) & PART_SENSOR) && proxies_may_collide(&sim->broad, own, other) &&
           !parts_ignore_each_other(sim, a, b);
}

/* Of two surfaces, the one that scores higher wins, and then the one made earlier. */
static bool beats(double score, uint32_t part_id, double best_score, uint32_t best) {
    return best == NONE || score > best_score || (score == best_score && part_id < best);
}

static void test_support(const mover_context *mover, uint32_t own, uint32_t other, mover_supports *supports) {
    const struct sim *sim = mover->sim;
    const struct part *foot = &sim->parts.at[own];
    const struct part *obstacle = &sim->parts.at[other];
    const motion *state = &sim->bodies.at[mover->id].motion;
    const motion *base = &sim->bodies.at[obstacle->body].motion;
    sweep below = part_sweep(sim, obstacle);
    sweep above = part_sweep(sim, foot);
    manifold found;
    sweep_collide(&below, base, &above, state, sim->tolerance.contact_margin,
                  seams_between(sim, obstacle, foot), &found);
    if (found.count == 0) {
        return;
    }
    const struct contact *pair = find_contact(sim, pair_key(own, other));
    pair_rules rules =
        rules_of_pair(sim, obstacle, foot, found.normal, found.gap, pair && pair->flags & CONTACT_TOUCHING);
    if (!rules.collides) {
        return;
    }
    vec velocity = point_velocity(base, found.points[0].at);
    vec relative = vec_sub(state->velocity, velocity);
    if (dot(relative, found.normal) > sim->tolerance.lasting_speed + 0.05 * vec_length(relative)) {
        return;
    }
    double tilt = dot(found.normal, mover->up);
    vec stick = mover->controller->mover.move;
    if (is_walkable(mover, found.normal)) {
        if (beats(tilt, other, dot(supports->ground_normal, mover->up), supports->ground)) {
            supports->ground = other;
            supports->ground_normal = found.normal;
            supports->ground_velocity = vec_mul_add(velocity, vec_perp(found.normal), rules.surface_speed);
        }
    } else if (tilt < CEILING_TILT) {
        supports->on_ceiling = true;
    } else if (beats(-dot(found.normal, stick), other, -dot(supports->wall_normal, stick), supports->wall)) {
        supports->wall = other;
        supports->wall_normal = found.normal;
        supports->wall_force = pair ? (double)pair->forces.normal[0] + pair->forces.normal[1] : 0;
    }
}

mover_supports find_supports(const mover_context *mover) {
    struct sim *sim = mover->sim;
    mover_supports supports = {.ground = NONE, .wall = NONE};
    EACH_PART (own, sim, mover->id) {
        posed_hull at = posed_part(sim, &sim->parts.at[own]);
        index_array near = broadphase_query(
            &sim->broad, posed_hull_aabb(&at, 2 * sim->tolerance.contact_margin), mover->trees);
        EACH (uint32_t, other, near) {
            if (is_obstacle(sim, own, *other)) {
                test_support(mover, own, *other, &supports);
            }
        }
    }
    return supports;
}

static bool wants_obstacle(const shape_cast *cast, uint32_t part_id) {
    return is_obstacle(cast->sim, *(const uint32_t *)cast->context, part_id);
}

/* What the mover already touches stops it only if it is going further in. */
static bool stops_mover(const shape_cast *cast, uint32_t part_id, cast_hit *hit) {
    const struct part *parts = cast->sim->parts.at;
    return dot(hit->normal, cast->travel) < -1e-3 * vec_length(cast->travel) &&
           rules_of_pair(cast->sim, &parts[part_id], &parts[*(const uint32_t *)cast->context], hit->normal,
                         hit->gap, false)
               .collides;
}

static shape_cast begin_mover_cast(const mover_context *mover, vec travel) {
    return (shape_cast){mover->sim,  travel, mover->trees, wants_obstacle,
                        stops_mover, NULL,   NONE,         {.fraction = 1}};
}

shape_cast cast_mover(const mover_context *mover, vec shift, vec travel) {
    shape_cast cast = begin_mover_cast(mover, travel);
    EACH_PART (own, mover->sim, mover->id) {
        posed_hull at = posed_part(mover->sim, &mover->sim->parts.at[own]);
        at.frame.position = vec_add(at.frame.position, shift);
        cast.context = &own;
        run_shape_cast(&cast, &at);
        cast.context = NULL;
    }
    return cast;
}

shape_cast cast_mover_ray(const mover_context *mover, vec travel) {
    const struct body *body = &mover->sim->bodies.at[mover->id];
    shape_cast cast = begin_mover_cast(mover, travel);
    posed_hull ray = {{&body->motion.center, &body->motion.center, 1, false, 0}, {ZERO_VEC, IDENTITY_ROT}};
    EACH_PART (own, mover->sim, mover->id) {
        cast.context = &own;
        run_shape_cast(&cast, &ray);
        cast.context = NULL;
    }
    return cast;
}
