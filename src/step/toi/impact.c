/* Finds the manifold at the time of impact, builds the 3 x 3 problem of impact_law.h, and applies its
 * impulses. */
#include "step/toi/impact.h"

#include "base/sort.h"
#include "sim/circles.h"
#include "sim/contact_cache.h"
#include "sim/ground.h"
#include "sim/images.h"
#include "sim/pair_rules.h"
#include "sim/path.h"
#include "step/forces/fields.h"
#include "step/forces/forces.h"
#include "step/toi/fallback.h"
#include "step/toi/impact_joints.h"
#include "step/toi/impact_law.h"
#include "step/toi/impact_outcome.h"
#include "step/toi/pendulum.h"
#include "step/toi/redirect.h"
#include "step/toi/search.h"

typedef struct impact_state {
    uint64_t key;
    double time;
    const struct part *parts[2];
    uint32_t id[2];
    motion states[2]; /* with their true velocities */
    vec shift;        /* that has taken one of them to its nearest image */
    manifold manifold;
    pair_rules rules;
    spatial_vec direction[IMPACT_ROWS][2]; /* a unit impulse, as each body gets it */
} impact_state;

static void collide_parts(const struct sim *sim, const struct part *a, const struct part *b, double time,
                          manifold *out) {
    sweep sweep_a = part_sweep(sim, a);
    sweep sweep_b = part_sweep(sim, b);
    motion state_a = trajectory_at(sweep_a.trajectory, time);
    motion state_b = trajectory_at(sweep_b.trajectory, time);
    bring_together(sim, a, &state_a, b, &state_b);
    sweep_collide(&sweep_a, &state_a, &sweep_b, &state_b, sim->tolerance.slop, seams_between(sim, a, b), out);
}

/* Keeps the outermost two of the points that touch. */
static void widen_contact(const struct sim *sim, manifold *where, const manifold *more) {
    vec tangent = vec_perp(where->normal);
    for (uint32_t i = 0; i < more->count; i++) {
        contact_point point = more->points[i];
        if (point.gap > sim->tolerance.slop) {
            continue;
        }
        for (int end = 0; end < 2; end++) {
            double further = (end ? 1 : -1) * dot(tangent, vec_sub(point.at, where->points[end].at));
            if (where->count == 0 || further > 0 || (further == 0 && point.gap < where->points[end].gap)) {
                where->points[end] = point;
            }
        }
        where->count = 2;
    }
}

/* A table lands on both legs, and a box on two tiles, as one impact. All static bodies count as one. */
static void add_flat_points(struct sim *sim, impact_state *impact) {
    int own = !is_dynamic(sim, impact->id[0]);
    const struct body *other = &sim->bodies.at[impact->id[!own]];
    uint32_t trees = other->type == CAROM_STATIC ? 1U << TREE_STATIC | 1U << TREE_WALLS : sim->slice.trees;
    EACH_PART (part_id, sim, impact->id[own]) {
        sweep moving = part_sweep(sim, &sim->parts.at[part_id]);
        posed_hull at = posed_sweep(&moving, &impact->states[own]);
        index_array near = broadphase_query(&sim->broad, posed_hull_aabb(&at, sim->tolerance.slop), trees);
        EACH (uint32_t, found, near) {
            const struct part *sides[2];
            sides[own] = &sim->parts.at[part_id];
            sides[!own] = &sim->parts.at[*found];
            if ((other->type != CAROM_STATIC && sides[!own]->body != impact->id[!own]) ||
                pair_key(part_id, *found) == impact->key ||
                (sides[0]->flags | sides[1]->flags) & PART_SENSOR ||
                !proxies_may_collide(&sim->broad, part_id, *found)) {
                continue;
            }
            manifold more;
            collide_parts(sim, sides[0], sides[1], impact->time, &more);
            if (more.count > 0 && dot(more.normal, impact->manifold.normal) > FLAT_LANDING_MIN_COS &&
                rules_of_pair(sim, sides[0], sides[1], more.normal, more.gap, false).collides) {
                widen_contact(sim, &impact->manifold, &more);
            }
        }
    }
}

static bool may_touch_elsewhere(const struct sim *sim, const impact_state *impact) {
    bool several = false;
    for (int side = 0; side < 2; side++) {
        const struct body *body = &sim->bodies.at[impact->id[side]];
        if (body->type == CAROM_DYNAMIC && body->flags & BODY_ROUND) {
            return false;
        }
        several |= body->type == CAROM_STATIC || sim->parts.at[body->first_part].next != NONE;
    }
    return several;
}

/* False if the two only pass each other, at a seam or through a one-way part. */
static bool locate_impact(struct sim *sim, impact_state *impact) {
    manifold *where = &impact->manifold;
    if (both_centered(impact->parts[0], impact->parts[1])) {
        circle_contact touch =
            contact_of_circles(f64x2_between(&impact->states[0].center, &impact->states[1].center),
                               impact->parts[0], impact->parts[1]);
        where->normal = touch.normal;
        where->gap = touch.gap;
        where->count = 1;
        where->points[0] =
            (contact_point){vec_mul_add(impact->states[0].center, touch.normal, touch.rt_a), touch.gap};
    } else {
        manifold found;
        collide_parts(sim, impact->parts[0], impact->parts[1], impact->time, &found);
        *where = (manifold){.normal = found.normal, .gap = found.gap};
        widen_contact(sim, where, &found);
        if (where->count > 0 && may_touch_elsewhere(sim, impact)) {
            add_flat_points(sim, impact);
        }
        where->count -=
            where->count == 2 && vec_distance(where->points[0].at, where->points[1].at) < sim->tolerance.slop;
    }
    bool touching = (impact->parts[0]->flags | impact->parts[1]->flags) & PART_SPECIAL_RULES &&
                    contact_flags(sim, impact->key) & CONTACT_TOUCHING;
    impact->rules =
        rules_of_pair(sim, impact->parts[0], impact->parts[1], where->normal, where->gap, touching);
    if (where->count == 0 || !impact->rules.collides) {
        return false;
    }
    if (meets_inner_edge(sim, impact->key, &impact->states[0], &impact->states[1], where)) {
        schedule_guard(sim, impact->key, impact->time); /* it may yet meet an outer face of the same part */
        return false;
    }
    return true;
}

static vec middle_of(const manifold *where) {
    return vec_lerp(where->points[0].at, where->points[where->count - 1].at, 0.5);
}

static double work_of(spatial_vec impulse, vec velocity, double spin) {
    return dot(impulse.linear, velocity) + impulse.angular * spin;
}

/* Fills in the directions, the speeds along them, and the response of the two bodies alone. */
static void build_problem(const struct sim *sim, impact_state *impact, impact_problem *problem,
                          impact_response *response) {
    response->count = 2;
    response->bodies = impact->id;
    for (int row = 0; row < IMPACT_ROWS; row++) {
        response->changes[row] = response->pair_changes[row];
        vec along = row == TANGENT ? vec_perp(impact->manifold.normal) : impact->manifold.normal;
        vec at = row == TANGENT
                     ? middle_of(&impact->manifold)
                     : impact->manifold.points[row == FIRST_NORMAL ? 0 : impact->manifold.count - 1].at;
        problem->speed[row] = 0;
        for (int side = 0; side < 2; side++) {
            const struct body *body = &sim->bodies.at[impact->id[side]];
            vec linear = side ? along : vec_negate(along);
            bool through_center =
                row != TANGENT && impact->parts[side]->flags & PART_CENTERED && impact->manifold.count == 1;
            spatial_vec unit = {linear,
                                through_center ? 0 : cross(vec_sub(at, impact->states[side].center), linear)};
            impact->direction[row][side] = unit;
            problem->speed[row] += work_of(unit, impact->states[side].velocity, impact->states[side].spin);
            response->changes[row][side] =
                (spatial_vec){vec_scale(linear, body->inverse_mass), unit.angular * body->inverse_inertia};
        }
    }
    problem->speed[TANGENT] -= impact->rules.surface_speed;
}

static void measure_response(const impact_state *impact, const impact_response *response,
                             impact_problem *problem) {
    for (int i = 0; i < IMPACT_ROWS; i++) {
        for (int j = i; j < IMPACT_ROWS; j++) {
            const spatial_vec *change = response->changes[j];
            problem->response[i][j] = work_of(impact->direction[i][0], change[0].linear, change[0].angular) +
                                      work_of(impact->direction[i][1], change[1].linear, change[1].angular);
            problem->response[j][i] = problem->response[i][j];
        }
    }
}

/* Along a direction that joints all but lock, the least stretch of theirs would pass for a huge impulse.
 * Such a contact is left to the solver. */
static void measure_jointed_response(const impact_state *impact, const impact_response *response,
                                     impact_problem *problem) {
    impact_problem alone = *problem;
    measure_response(impact, response, problem);
    for (int i = 0; i < IMPACT_ROWS; i++) {
        bool locked = problem->response[i][i] < 1e-3 * alone.response[i][i];
        for (int j = 0; locked && j < IMPACT_ROWS; j++) {
            problem->response[i][j] = problem->response[j][i] = 0;
        }
    }
}

static void build_jointed_problem(struct sim *sim, impact_state *impact, bool jointed,
                                  impact_problem *problem, impact_response *response) {
    build_problem(sim, impact, problem, response);
    measure_response(impact, response, problem);
    if (jointed) {
        project_onto_joints(sim, impact->time, response);
        measure_jointed_response(impact, response, problem);
    }
}

/* So that a landing takes in the whole slice's pull, and is not repeated again and again. */
static void apply_remaining_joint_forces(struct sim *sim, impact_state *impact,
                                         const impact_response *response) {
    for (uint32_t i = 0; i < response->count; i++) {
        uint32_t id = response->bodies[i];
        if (sim->scratch.at[id].flags & SLICE_JOINTED && sim->scratch.at[id].mode != MODE_PILE) {
            apply_remaining_acceleration(sim, id, impact->time);
        }
    }
    for (int side = 0; side < 2; side++) {
        impact->states[side] = true_motion(&sim->paths.at[impact->id[side]], impact->time);
    }
    bring_together(sim, impact->parts[0], &impact->states[0], impact->parts[1], &impact->states[1]);
}

/* For a body that the solver has moved, this is what its contacts left of its forces. */
static vec acting_acceleration(const struct sim *sim, uint32_t id, const motion *state) {
    vec on_path = sim->paths.at[id].trajectory.acceleration;
    if (sim->scratch.at[id].mode != MODE_RESTING || !vec_is_zero(on_path)) {
        return on_path;
    }
    return vec_scale(vec_sub(state->velocity, sim->bodies.at[id].motion.velocity), 1 / sim->slice.seconds);
}

/* The acceleration with which the two are pressed together. */
static double pressing_of(const struct sim *sim, const impact_state *impact) {
    vec closing = vec_sub(acting_acceleration(sim, impact->id[0], &impact->states[0]),
                          acting_acceleration(sim, impact->id[1], &impact->states[1]));
    return dot(closing, impact->manifold.normal);
}

/* A landed body falls by the slop again and again until the slice ends. Lifting it back off the ground
 * each time returns no more energy than the landing took. */
static vec lift_for(const struct sim *sim, const impact_state *impact, uint32_t side, bool resting) {
    if (!resting || side > 1 || is_dynamic(sim, impact->id[!side])) {
        return ZERO_VEC;
    }
    double lift = clamp_f64(-impact->manifold.gap, 0, sim->tolerance.slop);
    return vec_scale(impact->manifold.normal, side ? lift : -lift);
}

static spatial_vec change_at(const impact_response *response, const double impulse[IMPACT_ROWS],
                             uint32_t place) {
    return sum_of_rows(impulse, response->changes[FIRST_NORMAL][place],
                       response->changes[SECOND_NORMAL][place], response->changes[TANGENT][place]);
}

static void apply_impulses(struct sim *sim, const impact_state *impact, const impact_response *response,
                           const double impulse[IMPACT_ROWS], bool resting) {
    for (uint32_t i = 0; i < response->count; i++) {
        uint32_t id = response->bodies[i];
        if (is_dynamic(sim, id)) {
            spatial_vec change = change_at(response, impulse, i);
            motion state = i < 2 ? impact->states[i] : true_motion(&sim->paths.at[id], impact->time);
            state.center = vec_add(state.center, lift_for(sim, impact, i, resting));
            if (i == 1 && is_dynamic(sim, impact->id[0])) { /* of two dynamic bodies, the second is shifted */
                state.center = vec_sub(state.center, impact->shift);
            }
            state.velocity = vec_add(state.velocity, change.linear);
            state.spin += change.angular;
            set_motion_at(sim, id, state, impact->time);
        }
    }
}

static double closing_speed_of_paths(const struct sim *sim, const impact_state *impact) {
    motion a = trajectory_at(&sim->paths.at[impact->id[0]].trajectory, impact->time);
    motion b = trajectory_at(&sim->paths.at[impact->id[1]].trajectory, impact->time);
    double min = HUGE_VAL;
    for (uint32_t row = 0; row < impact->manifold.count; row++) {
        min = min_f64(min, work_of(impact->direction[row][0], a.velocity, a.spin) +
                               work_of(impact->direction[row][1], b.velocity, b.spin));
    }
    return -min;
}

/* The side that only grazes the other as it slides or rolls onto it, like the next plank of a bridge; or -1.
 * It is sent straight on, where clamping would take it into a pile and end its exact impacts. That is the
 * risk when the other is in a pile, whose path no impact changes, or when a mover wakes a crate and the two
 * bounce to rest. */
static int grazing_side(const struct sim *sim, const impact_state *impact, double approach) {
    vec relative = vec_sub(impact->states[0].velocity, impact->states[1].velocity);
    bool grazes = approach < GRAZING_SLOPE * fabs(cross(impact->manifold.normal, relative));
    for (int side = 0; side < 2 && grazes; side++) {
        uint32_t flags = sim->bodies.at[impact->id[side]].flags;
        unsigned own = sim->scratch.at[impact->id[side]].mode;
        unsigned other = sim->scratch.at[impact->id[!side]].mode;
        bool slides = flags & BODY_MOVER ? own != MODE_PILE && other != MODE_IMMOVABLE
                                         : own == MODE_RESTING && other == MODE_PILE;
        if (slides && !(flags & BODY_JOINTED)) {
            return side;
        }
    }
    return -1;
}

/* After the impulses. Returns whether the pair must be clamped. */
static bool part_paths(struct sim *sim, const impact_state *impact, int grazing) {
    if (grazing >= 0) {
        double closing = max_f64(closing_speed_of_paths(sim, impact), 0);
        vec change = vec_scale(impact->manifold.normal, grazing ? closing : -closing);
        bend_path(sim, impact->id[grazing], change, impact->time);
        return false;
    }
    bool in_crowd =
        sim->scratch.at[impact->id[0]].mode == MODE_PILE || sim->scratch.at[impact->id[1]].mode == MODE_PILE;
    return in_crowd && closing_speed_of_paths(sim, impact) > sim->tolerance.impact_speed / 2;
}

/* A body that only settles under its load, which is no event. It was touching already, and closes no faster
 * than one slice of falling explains; or it rests on the ground, and creeps onto another piece of that. */
static bool is_settling(const struct sim *sim, const impact_state *impact, double approach, bool lands,
                        uint32_t contact) {
    /* A body that the solver had, and did not load, has fallen freely since the slice began. */
    double falling = contact & CONTACT_IN_SOLVER ? vec_length(sim->settings.gravity) * sim->slice.seconds : 0;
    if (contact & (CONTACT_TOUCHING | CONTACT_IN_SOLVER) && (lands || impact->rules.restitution == 0)) {
        return approach < 2 * sim->tolerance.lasting_speed + falling;
    }
    const body_scratch *a = &sim->scratch.at[impact->id[0]];
    const body_scratch *b = &sim->scratch.at[impact->id[1]];
    bool on_ground = (in_resting_contact(a) && b->mode == MODE_IMMOVABLE) ||
                     (in_resting_contact(b) && a->mode == MODE_IMMOVABLE);
    double downward =
        dot(sim->settings.gravity, impact->manifold.normal) * (b->mode == MODE_IMMOVABLE ? 1 : -1);
    return on_ground && impact->rules.restitution == 0 &&
           approach < 5 * sim->tolerance.impact_speed + max_f64(downward, 0) * sim->slice.seconds;
}

/* Bodies that lose energy on one another within one slice are a cluster, which is on its way to inelastic
 * collapse. It counts as an island, so a large one becomes a pile before its impacts run into thousands.
 * Circles cost little and are left exact. So are bodies that would pass each other within a slice, for which
 * the solver holds a contact's geometry fixed. */
static void link_cluster(struct sim *sim, const impact_state *impact) {
    double speed = vec_distance(impact->states[0].velocity, impact->states[1].velocity);
    if (!both_centered(impact->parts[0], impact->parts[1]) &&
        speed * sim->slice.seconds < impact->parts[0]->max_extent + impact->parts[1]->max_extent &&
        sim->scratch.at[impact->id[0]].mode == MODE_BALLISTIC &&
        sim->scratch.at[impact->id[1]].mode == MODE_BALLISTIC) {
        (void)array_push(&sim->heap, &sim->slice.island_edges, impact->key);
    }
}

void resolve_impact(struct sim *sim, uint64_t key, double time) {
    impact_state impact;
    impact.key = key;
    impact.time = time;
    for (int side = 0; side < 2; side++) {
        impact.parts[side] = &sim->parts.at[side ? key_low(key) : key_high(key)];
        impact.id[side] = impact.parts[side]->body;
        impact.states[side] = motion_on_arc(sim, impact.id[side], time);
        if (sim->field_order.count > 0) {
            correct_field_work(sim, impact.id[side], time, &impact.states[side].velocity);
        }
    }
    impact.shift =
        bring_together(sim, impact.parts[0], &impact.states[0], impact.parts[1], &impact.states[1]);
    if (!locate_impact(sim, &impact)) {
        return;
    }
    impact_problem problem;
    problem.points = impact.manifold.count;
    problem.restitution = impact.rules.restitution;
    problem.friction = impact.rules.friction;
    impact_response response;
    bool jointed = (sim->bodies.at[impact.id[0]].flags | sim->bodies.at[impact.id[1]].flags) & BODY_JOINTED;
    build_jointed_problem(sim, &impact, jointed, &problem, &response);

    double approach = -min_f64(problem.speed[FIRST_NORMAL], problem.speed[SECOND_NORMAL]);
    /* A joint may press so hard that a bounce is over within the slice. */
    double pulled = jointed ? pressing_of(sim, &impact) * sim->slice.seconds / 2 : 0;
    bool slow = problem.restitution * approach <= max_f64(sim->tolerance.rest_speed, pulled);
    uint32_t known = slow ? contact_flags(sim, key) : 0;
    bool lands = slow && (known & CONTACT_LOADED || pressing_of(sim, &impact) > sim->tolerance.min_pressing);
    bool resting = is_settling(sim, &impact, approach, lands, known);
    problem.restitution = lands ? 0 : problem.restitution;
    if (lands && jointed) {
        apply_remaining_joint_forces(sim, &impact, &response);
        build_jointed_problem(sim, &impact, jointed, &problem, &response);
    }
    double impulse[IMPACT_ROWS];
    solve_impact(&problem, impulse);
    /* A joint that cannot carry its part of the blow breaks first, and takes none of it. */
    while (jointed && break_a_struck_joint(sim, &response, impulse)) {
        build_jointed_problem(sim, &impact, true, &problem, &response);
        solve_impact(&problem, impulse);
    }

    bool reported = !resting && impulse[FIRST_NORMAL] + impulse[SECOND_NORMAL] > 0;
    impact_outcome outcome = {key,
                              time,
                              middle_of(&impact.manifold),
                              impact.manifold.normal,
                              approach,
                              reported ? impulse[FIRST_NORMAL] + impulse[SECOND_NORMAL] : 0,
                              .lands = lands};
    if (!lands) {
        mirror_acceleration(sim, impact.id[0], vec_negate(impact.manifold.normal));
        mirror_acceleration(sim, impact.id[1], impact.manifold.normal);
    }
    int grazing = grazing_side(sim, &impact, approach);
    apply_impulses(sim, &impact, &response, impulse, resting);

    outcome.loss = resting ? 0.5 : reported ? max_f64(1 - problem.restitution, 0) : 1;
    outcome.clamps = part_paths(sim, &impact, grazing);
    finish_impact(sim, &outcome);
    if (problem.restitution < 1 || impulse[TANGENT] != 0) {
        link_cluster(sim, &impact);
    }
}
