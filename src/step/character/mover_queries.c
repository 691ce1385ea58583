/* Manifolds within the contact margin give the ground, walls and ceiling; shape casts look ahead. */
#include "step/character/mover_queries.h"

#include "base/sort.h"
#include "collide/filter_unions.h"
#include "sim/cell_parts.h"
#include "sim/contact_cache.h"
#include "sim/images.h"
#include "sim/pair_rules.h"
#include "sim/path.h"
#include "sim/swept_aabb.h"
#include "step/forces/fields.h"
#include "step/forces/forces.h"

static bool is_obstacle(const struct sim *sim, uint32_t own, uint32_t other) {
    const struct part *a = &sim->parts.at[own];
    const struct part *b = &sim->parts.at[other];
    return !((a->flags | b->flags) & PART_SENSOR) && proxies_may_collide(&sim->broad, own, other) &&
           !parts_ignore_each_other(sim, a, b);
}

/* What may be in the way of one of its parts. A crowd that its filter keeps off costs nothing. */
static index_array query_obstacles(struct sim *sim, uint32_t own, aabb box, uint32_t trees) {
    return broadphase_query_for(&sim->broad, own, box, sim->parts.at[own].flags & PART_SENSOR ? 0 : trees);
}

/* Among so many it queries only what is immovable, so that the work stays bounded. This goes by where parts
 * are, not by their swept AABBs, which a saved world does not keep. */
static bool has_too_many_neighbours(struct sim *sim, uint32_t id) {
    EACH_PART (own, sim, id) {
        uint32_t count = 0;
        aabb box = static_aabb(sim, &sim->parts.at[own]);
        index_array near = query_obstacles(sim, own, box, 1U << TREE_DYNAMIC);
        for (uint32_t i = 0;
             near.count >= MAX_MOVER_NEIGHBOURS && i < near.count && count < MAX_MOVER_NEIGHBOURS; i++) {
            count += is_obstacle(sim, own, near.at[i]) &&
                     aabb_overlap(box, static_aabb(sim, &sim->parts.at[near.at[i]]));
        }
        if (count == MAX_MOVER_NEIGHBOURS) {
            return true;
        }
    }
    return false;
}

/* Of a mover that has an `up`. */
static vec own_gravity(const struct sim *sim, uint32_t id, const motion *state, double time) {
    return vec_add(steady_acceleration(sim, id),
                   field_acceleration(sim, id, state, &(force_sum){.drag = 0}, time, 0));
}

void find_up(const struct sim *sim, uint32_t id, vec *up, vec *gravity) {
    const struct body *body = &sim->bodies.at[id];
    const body_controller *controller = controller_of(sim, id);
    const carom_mover_def *rules = &controller->mover;
    if (vec_is_zero(rules->up)) {
        *gravity = vec_scale(sim->settings.gravity, controller->gravity_scale);
        *up = vec_length(*gravity) > 0 ? vec_unit(vec_negate(*gravity)) : ZERO_VEC;
        return;
    }
    *gravity = own_gravity(sim, id, &body->motion, 0);
    *up = vec_unit(rules->up);
    if (rules->align_to_gravity) { /* with nothing to align to, it stays as it is turned */
        *up = vec_length(*gravity) > sim->tolerance.min_pressing ? vec_unit(vec_negate(*gravity))
                                                                 : rotate(body_rotation(body), *up);
    }
}

mover_context make_mover_context(struct sim *sim, uint32_t id, uint32_t trees) {
    body_controller *controller = controller_of(sim, id);
    trees &= trees != IMMOVABLE_TREES && has_too_many_neighbours(sim, id) ? IMMOVABLE_TREES : ALL_TREES;
    mover_context mover = {
        sim, id, trees, controller, .min_ground_cos = min_ground_cos(&controller->mover), .platform = NONE};
    find_up(sim, id, &mover.up, &mover.gravity);
    return mover;
}

double reach_of(const mover_context *mover, vec direction) {
    double reach = 0;
    EACH_PART (own, mover->sim, mover->id) {
        const struct part *part = &mover->sim->parts.at[own];
        posed_hull at = posed_part(mover->sim, part);
        uint32_t furthest = hull_support(&at.shape, unrotate(at.frame.rotation, direction), 0);
        vec arm = vec_sub(to_world(at.frame, at.shape.points[furthest]), motion_of(mover)->center);
        reach = part->flags & PART_SENSOR ? reach : max_f64(reach, dot(arm, direction) + part->radius);
    }
    return reach;
}

void shift_mover(const mover_context *mover, vec shift, vec velocity) {
    motion next = *motion_of(mover);
    next.center = vec_add(next.center, shift);
    next.velocity = velocity;
    if (is_in_range(&next)) {
        *motion_of(mover) = next;
        reset_aabbs(mover->sim, mover->id);
    }
}

/* A part that the mover touches. */
typedef struct support {
    uint32_t part_id; /* or NONE */
    double score;
    vec point, normal, velocity;
    double force; /* in the last slice */
} support;

/* The best so far of each kind. */
typedef struct support_search {
    support ground, wall;
    support sides[2]; /* the wall that faces up the most, to its left and to its right */
    support press;    /* the kinematic part that is deepest in it, if any is deep */
    vec squeeze;      /* in a second search, the normal of that */
    mover_supports found;
} support_search;

/* Of two surfaces, the one that scores higher wins, and then the one made earlier. */
static void keep_better(support *best, const support *other, double score) {
    if (best->part_id == NONE || score > best->score ||
        (score == best->score && other->part_id < best->part_id)) {
        *best = *other;
        best->score = score;
    }
}

/* rules_of_pair for an obstacle that may be a cell, but with its own surface speed and not that of a stride.
 */
static pair_rules rules_of_obstacle(const struct sim *sim, const placed_part *placed, const struct part *foot,
                                    vec normal, double gap, bool touching) {
    const struct part *obstacle = &sim->parts.at[placed->id];
    pair_rules rules = rules_of_shapes(sim, obstacle, foot, normal, gap, touching);
    if (is_hooked(sim, obstacle, foot) && rules.collides) {
        ask_hook_about_placed(sim, placed, foot, normal, touching, &rules);
    }
    double surface_speed = rules.surface_speed;
    apply_mover_rules(sim, obstacle, foot, normal, &rules);
    apply_mover_rules(sim, foot, obstacle, vec_negate(normal), &rules);
    rules.surface_speed = surface_speed;
    return rules;
}

static void test_support(const mover_context *mover, uint32_t own, const placed_part *placed,
                         support_search *search) {
    uint32_t other = placed->id;
    const struct sim *sim = mover->sim;
    const struct part *foot = &sim->parts.at[own];
    const struct part *obstacle = &sim->parts.at[other];
    const motion *state = motion_of(mover);
    motion image = sim->bodies.at[obstacle->body].motion;
    if (foot->flags & PART_WRAPS && placed->cell == NONE) {
        image.center = vec_add(image.center, image_shift_in_motion(sim, obstacle, &image, foot, state));
    }
    const motion *base = &image;
    sweep below = placed_sweep(sim, placed);
    sweep above = part_sweep(sim, foot);
    manifold found;
    sweep_collide(&below, base, &above, state, sim->tolerance.contact_margin,
                  seams_between(sim, obstacle, foot), &found);
    if (found.count == 0) {
        return;
    }
    uint32_t in_contact = part_of_placed(sim, placed);
    const struct contact *pair = in_contact == NONE ? NULL : find_contact(sim, pair_key(own, in_contact));
    uint32_t flags = pair ? pair->flags : 0;
    search->found.crushed |= (flags & CONTACT_CRUSHING) != 0;
    pair_rules rules =
        rules_of_obstacle(sim, placed, foot, found.normal, found.gap, flags & CONTACT_TOUCHING);
    if (flags & CONTACT_CRUSHING || !rules.collides) {
        return;
    }
    vec point = deepest_point(&found, sim->tolerance.contact_margin, ZERO_VEC);
    support touch = {other,
                     0,
                     point,
                     found.normal,
                     point_velocity(base, point),
                     pair ? (double)pair->forces.normal[0] + pair->forces.normal[1] : 0};
    search->found.crushed |= dot(found.normal, search->squeeze) < -CRUSH_MIN_COS;
    if (sim->bodies.at[obstacle->body].type == CAROM_KINEMATIC &&
        found.gap < -max_f64(CRUSH_DEPTH * foot->inscribed_radius, sim->tolerance.seam_height)) {
        keep_better(&search->press, &touch, -found.gap);
    }
    bool carried = obstacle->body == mover->platform;
    vec relative =
        vec_sub(state->velocity, carried ? mover->controller->mover_state.ground_velocity : touch.velocity);
    if (dot(relative, found.normal) > sim->tolerance.lasting_speed + 0.05 * vec_length(relative)) {
        return;
    }
    double tilt = dot(found.normal, mover->up);
    if (is_walkable(mover, found.normal)) {
        touch.velocity = vec_mul_add(touch.velocity, vec_perp(found.normal), rules.surface_speed);
        keep_better(&search->ground, &touch, tilt);
        search->found.on_dynamic |= is_dynamic(sim, obstacle->body);
    } else if (tilt < CEILING_TILT) {
        search->found.on_ceiling = true;
    } else {
        keep_better(&search->wall, &touch, -dot(found.normal, world_stick(mover->controller, mover->up)));
        keep_better(&search->sides[cross(mover->up, found.normal) < 0], &touch, tilt);
    }
}

/* The search for one of the mover's parts. */
typedef struct foot_search {
    const mover_context *mover;
    uint32_t own;
    support_search *search;
} foot_search;

static bool offer_support(void *context, const placed_part *found) {
    const foot_search *foot = context;
    if (is_obstacle(foot->mover->sim, foot->own, found->id)) {
        test_support(foot->mover, foot->own, found, foot->search);
    }
    return false;
}

static void search_supports(const mover_context *mover, support_search *search) {
    struct sim *sim = mover->sim;
    EACH_PART (own, sim, mover->id) {
        posed_hull at = posed_part(sim, &sim->parts.at[own]);
        part_search around = {posed_hull_aabb(&at, 2 * sim->tolerance.contact_margin), .visit = offer_support,
                              .context = &(foot_search){mover, own, search}};
        index_array near = query_obstacles(sim, own, around.box, mover->trees & SOLID_TREES);
        EACH (uint32_t, other, near) {
            visit_part(sim, *other, &around);
        }
        near =
            broadphase_query(&sim->broad, around.box, 1U << TREE_TILES); /* a legend has filters of its own */
        EACH (uint32_t, map, near) {
            visit_part(sim, *map, &around);
        }
    }
}

/* Radians a second at which its up turns, if it is carried at this velocity. */
static double turning_of_up(const mover_context *mover, vec velocity) {
    const double seconds = 1 / SUBSTEP_RATE;
    motion later = {.center = vec_mul_add(motion_of(mover)->center, velocity, seconds)};
    vec gravity = own_gravity(mover->sim, mover->id, &later, seconds);
    double weight = vec_length(gravity);
    return weight > mover->sim->tolerance.min_pressing ? cross(gravity, mover->up) / (weight * seconds) : 0;
}

/* The velocity that keeps its foot in place. On a planet that spins it turns too, so its centre goes faster.
 */
static vec velocity_to_stand(const mover_context *mover, const support *ground) {
    if (ground->part_id == NONE || !mover->controller->mover.align_to_gravity ||
        body_of_part(mover, ground->part_id)->type != CAROM_KINEMATIC) {
        return ground->velocity;
    }
    vec arm = vec_perp(vec_sub(motion_of(mover)->center, ground->point));
    vec carried = vec_mul_add(ground->velocity, arm, body_of_part(mover, ground->part_id)->motion.spin);
    return vec_mul_add(ground->velocity, arm, turning_of_up(mover, carried));
}

mover_supports find_supports(const mover_context *mover) {
    const support none = {.part_id = NONE};
    support_search search = {none, none, {none, none}, .press = none};
    search_supports(mover, &search);
    /* The narrow phase marks what is crushed against a static body, but not between two kinematic ones. */
    if (search.press.part_id != NONE) {
        search.squeeze = search.press.normal;
        search_supports(mover, &search);
    }
    /* Two walls that close in downward bear its weight between them. A missing side's normal is zero. */
    const support *sides = search.sides;
    if (search.ground.part_id == NONE && cross(sides[1].normal, sides[0].normal) > STEEP_SLOPE_TILT) {
        search.ground = sides[sides[1].score > sides[0].score];
        search.ground.normal = mover->up;
    }
    search.found.ground = search.ground.part_id;
    search.found.ground_normal = search.ground.normal;
    search.found.ground_point = search.ground.point;
    search.found.ground_velocity = velocity_to_stand(mover, &search.ground);
    search.found.wall = search.wall.part_id;
    search.found.wall_normal = search.wall.normal;
    search.found.wall_force = search.wall.force;
    return search.found;
}

mover_supports find_supports_between_steps(mover_context mover) {
    uint32_t ground = mover.controller->mover_state.ground;
    bool rides = ground != NONE && mover.sim->bodies.at[ground].type == CAROM_KINEMATIC;
    mover.platform = rides ? ground : NONE;
    return is_enabled(mover.sim, mover.id) ? find_supports(&mover)
                                           : (mover_supports){.ground = NONE, .wall = NONE};
}

static bool wants_obstacle(const shape_cast *cast, uint32_t part_id) {
    return is_obstacle(cast->sim, *(const uint32_t *)cast->context, part_id);
}

/* What the mover already touches stops it only if it is going further in. */
static bool stops_mover(const shape_cast *cast, uint32_t part_id, cast_hit *hit) {
    (void)part_id;
    const struct part *foot = &cast->sim->parts.at[*(const uint32_t *)cast->context];
    return dot(hit->normal, cast->travel) < -1e-3 * vec_length(cast->travel) &&
           rules_of_obstacle(cast->sim, &cast->tried, foot, hit->normal, hit->gap, false).collides;
}

static shape_cast begin_mover_cast(const mover_context *mover, vec travel) {
    return (shape_cast){mover->sim,
                        travel,
                        mover->trees & IMMOVABLE_TREES & SOLID_TREES,
                        wants_obstacle,
                        stops_mover,
                        NULL,
                        NONE,
                        .hit = {.fraction = 1}};
}

/* On behalf of one of its parts. */
static void run_mover_cast(const mover_context *mover, shape_cast *cast, uint32_t own,
                           const posed_hull *moving) {
    cast->context = &own;
    run_shape_cast(cast, moving);
    cast_against_parts(
        cast, moving,
        query_obstacles(mover->sim, own, box_of_cast(cast, moving), mover->trees & 1U << TREE_DYNAMIC));
    cast->context = NULL;
}

shape_cast cast_mover(const mover_context *mover, vec shift, vec travel) {
    shape_cast cast = begin_mover_cast(mover, travel);
    EACH_PART (own, mover->sim, mover->id) {
        posed_hull at = posed_part(mover->sim, &mover->sim->parts.at[own]);
        at.frame.position = vec_add(at.frame.position, shift);
        run_mover_cast(mover, &cast, own, &at);
    }
    return cast;
}

shape_cast cast_mover_ray(const mover_context *mover, vec from, vec travel) {
    shape_cast cast = begin_mover_cast(mover, travel);
    posed_hull ray = {{&from, &from, 1, false, 0}, {ZERO_VEC, IDENTITY_ROT}};
    EACH_PART (own, mover->sim, mover->id) {
        run_mover_cast(mover, &cast, own, &ray);
    }
    return cast;
}
