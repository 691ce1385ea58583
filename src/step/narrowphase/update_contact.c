/* Finds a pair's manifold, or reuses the cached one. The solver gets a pair that rests, slides or rolls,
 * one that overlaps deeply, and one in a pile that could close. Any other is left to time of impact. */
#include "step/narrowphase/update_contact.h"

#include "base/sort.h"
#include "sim/circles.h"
#include "sim/containment.h"
#include "sim/ground.h"
#include "sim/images.h"
#include "sim/pair_rules.h"
#include "sim/pair_treatment.h"
#include "step/narrowphase/crossed_lines.h"

/* A pair as the slice begins. */
typedef struct contact_update {
    const struct part *a, *b;
    const struct body *body_a, *body_b;
    struct contact *contact;
    bool in_pile;
    bool simple; /* a constant: both parts have a pile_role */

    vec normal;
    uint32_t count;
    double gap[2], rn_a[2], rn_b[2]; /* a lone point is there twice; with none, only the gap is known */
    double rt_a, rt_b;
} contact_update;

/* The size used for the speculative distance. For a polygon it is at least half its extent, since a thin
 * plank's inscribed radius is too small. */
ALWAYS_INLINE double speculative_size(const struct part *part) {
    return max_f64(part->inscribed_radius, part->point_count > 0 ? part->max_extent / 2 : 0);
}

/* The largest gap at which the pair gets contact points. */
ALWAYS_INLINE double max_contact_gap(const struct sim *sim, const contact_update *pair) {
    if (!pair->in_pile) {
        return sim->tolerance.contact_margin;
    }
    const motion *a = &pair->body_a->motion;
    const motion *b = &pair->body_b->motion;
    double size_a = speculative_size(pair->simple || pair->body_a->type == CAROM_DYNAMIC ? pair->a : pair->b);
    double size_b = speculative_size(pair->simple || pair->body_b->type == CAROM_DYNAMIC ? pair->b : pair->a);
    double speed = f64x2_norm1(f64x2_between(&a->velocity, &b->velocity)) +
                   fabs(a->spin) * pair->a->max_extent + fabs(b->spin) * pair->b->max_extent;
    /* A link that the solver let sink in would be held there by the rest of its rig. */
    bool jointed = (pair->body_a->flags | pair->body_b->flags) & BODY_JOINTED;
    return speculative_distance(sim, size_a + size_b, speed) + (jointed ? speed * sim->slice.seconds : 0);
}

/* A cached manifold is in the frame of the reference body, with its normal and lever arms toward the other.
 * That is a, unless b is ground: seen from a body on it, the ground's centre swings far for the least tilt.
 */
typedef struct cache_sides {
    bool flipped;
    const struct body *reference, *other;
    const struct part *other_part;
} cache_sides;

ALWAYS_INLINE cache_sides sides_of(const contact_update *pair) {
    return !pair->simple && pair->body_b->type != CAROM_DYNAMIC
               ? (cache_sides){true, pair->body_b, pair->body_a, pair->a}
               : (cache_sides){false, pair->body_a, pair->body_b, pair->b};
}

/* The same contact with a and b exchanged. */
ALWAYS_INLINE void flip_contact(contact_update *pair) {
    contact_update was = *pair;
    pair->normal = vec_negate(was.normal);
    pair->rt_a = -was.rt_b;
    pair->rt_b = -was.rt_a;
    for (int i = 0; i < 2; i++) {
        pair->rn_a[i] = -was.rn_b[i];
        pair->rn_b[i] = -was.rn_a[i];
    }
}

/* `shift` and `turn` are how the two have moved against each other since the manifold was made. Only the gaps
 * follow them. If the normal and the lever arms did, a tall column would buckle on its soft contacts, as
 * Euler's strut does.
 */
ALWAYS_INLINE void read_cached_manifold(contact_update *pair, const cached_manifold *cached, vec shift,
                                        double turn) {
    vec normal = {cached->normal[0], cached->normal[1]};
    pair->normal = (vec){cached->world_normal[0], cached->world_normal[1]};
    pair->count = cached->count;
    pair->rt_b = cached->rt;
    pair->rt_a = cached->rt + dot(cached->offset, normal);
    for (uint32_t i = 0; i < 2; i++) {
        pair->gap[i] = cached->gap[i] + dot(shift, normal) + turn * cached->rn[i];
        pair->rn_b[i] = cached->rn[i];
        pair->rn_a[i] = cached->rn[i] + cross(cached->offset, normal);
    }
}

/* Two polygons that have hardly moved against each other touch where they did. A pile is less strict. */
ALWAYS_INLINE bool reuse_manifold(const struct sim *sim, contact_update *pair,
                                  const cached_manifold *cached) {
    cache_sides sides = sides_of(pair);
    vec offset = unrotate(sides.reference->rotation,
                          vec_sub(sides.other->motion.center, sides.reference->motion.center));
    vec shift = vec_sub(offset, cached->offset);
    double turn = sides.other->motion.angle - sides.reference->motion.angle - cached->angle;
    const tolerances *tolerance = &sim->tolerance;
    double extent = min_f64(pair->a->max_extent, pair->b->max_extent);
    double max_shift = tolerance->contact_margin +
                       (pair->simple ? min_f32(pair->a->inscribed_radius, pair->b->inscribed_radius) / 8 : 0);
    bool driven =
        (pair->body_a->flags | pair->body_b->flags) & BODY_JOINTED ||
        (!pair->simple && (pair->body_a->type == CAROM_KINEMATIC || pair->body_b->type == CAROM_KINEMATIC));
    if (vec_norm1(shift) + fabs(turn) * extent > max_shift ||
        turn * turn * sides.other_part->max_extent >
            (pair->simple ? tolerance->contact_margin : tolerance->slop) / 8 ||
        vec_norm1(vec_sub(rotate(sides.reference->rotation, (vec){cached->normal[0], cached->normal[1]}),
                          (vec){cached->world_normal[0], cached->world_normal[1]})) >
            (driven ? MAX_DRIVEN_MANIFOLD_TURN : MAX_MANIFOLD_TURN)) {
        return false;
    }
    read_cached_manifold(pair, cached, shift, turn);
    if (sides.flipped) {
        flip_contact(pair);
    }
    return true;
}

/* Copies the pair's last cached manifold to its new place, if that still holds. */
ALWAYS_INLINE bool carry_manifold(const struct sim *sim, contact_update *pair, uint32_t index) {
    uint32_t old = pair->contact->manifold;
    if (old == NONE || !can_cache_manifold(pair->a, pair->b) ||
        !reuse_manifold(sim, pair, &sim->slice.old_manifolds.at[old])) {
        return false;
    }
    sim->manifolds.at[index] = sim->slice.old_manifolds.at[old];
    return true;
}

ALWAYS_INLINE void find_manifold(const struct sim *sim, const contact_update *pair, double max_gap,
                                 manifold *found) {
    posed_hull at_a = posed_part_on(sim, pair->a, pair->body_a);
    posed_hull at_b = posed_part_on(sim, pair->b, pair->body_b);
    seam_rules seams = {.allowance =
                            min_f64(sim->tolerance.seam_height,
                                    min_f32(pair->a->inscribed_radius, pair->b->inscribed_radius) / 4)};
    if (!pair->simple) {
        seams = seams_between(sim, pair->a, pair->b);
        set_seam_velocity(&seams, &pair->body_a->motion, &pair->body_b->motion);
    }
    seams.any_separating_axis = true;
    collide(&at_a, &at_b, max_gap, &seams, found);
}

ALWAYS_INLINE void read_manifold(contact_update *pair, const manifold *found) {
    vec center = pair->body_b->motion.center;
    vec offset = vec_sub(center, pair->body_a->motion.center);
    pair->normal = found->normal;
    pair->count = found->count;
    for (uint32_t i = 0; i < 2; i++) {
        const contact_point *point = &found->points[min_u32(i, found->count - 1)];
        pair->gap[i] = point->gap;
        pair->rn_b[i] = cross(vec_sub(point->at, center), found->normal);
        pair->rn_a[i] = pair->rn_b[i] + cross(offset, found->normal);
    }
    pair->rt_b = dot(vec_sub(found->points[pair->gap[1] < pair->gap[0]].at, center), found->normal);
    pair->rt_a = pair->rt_b + dot(offset, found->normal);
}

ALWAYS_INLINE void cache_manifold(contact_update pair, cached_manifold *cached) {
    cache_sides sides = sides_of(&pair);
    if (sides.flipped) {
        flip_contact(&pair);
    }
    const motion *from = &sides.reference->motion;
    const motion *to = &sides.other->motion;
    vec normal = unrotate(sides.reference->rotation, pair.normal);
    *cached = (cached_manifold){unrotate(sides.reference->rotation, vec_sub(to->center, from->center)),
                                to->angle - from->angle,
                                {(float)normal.x, (float)normal.y},
                                {(float)pair.normal.x, (float)pair.normal.y},
                                {(float)pair.gap[0], (float)pair.gap[1]},
                                {(float)pair.rn_b[0], (float)pair.rn_b[1]},
                                (float)pair.rt_b,
                                pair.count};
}

ALWAYS_INLINE void set_clearance(contact_input *input, vec normal, double gap) {
    input->normal_x = (float)normal.x;
    input->normal_y = (float)normal.y;
    input->clearance = (float)gap;
}

/* Whether a lone body stands on one point of a round part that is off its centre of mass, as a weighted toy
 * does. Its lever arm changes as it rolls, and one that lagged behind would pump energy into its rocking. */
ALWAYS_INLINE bool rocks_on_ground(const struct sim *sim, const contact_update *pair) {
    bool a_rides = pair->body_a->type == CAROM_DYNAMIC;
    const struct part *rider = a_rides ? pair->a : pair->b;
    return !pair->simple && a_rides != (pair->body_b->type == CAROM_DYNAMIC) && rider->radius > 0 &&
           !(rider->flags & PART_CENTERED) &&
           !((a_rides ? pair->body_a : pair->body_b)->flags & BODY_JOINTED) &&
           (pair->count == 1 || fabs(pair->gap[0] - pair->gap[1]) > 2 * sim->tolerance.contact_margin);
}

/* Whether a circle has rolled off a corner of the ground, as a wheel does at each point of a chain. It needs
 * no speculative contact with that. */
ALWAYS_INLINE bool has_passed_corner(const struct sim *sim, const contact_update *pair,
                                     const manifold *found) {
    bool a_rides = pair->body_b->type == CAROM_STATIC;
    vec velocity = vec_sub(pair->body_b->motion.velocity, pair->body_a->motion.velocity);
    return found->of_corners && found->gap > sim->tolerance.contact_margin &&
           (a_rides || pair->body_a->type == CAROM_STATIC) &&
           (a_rides ? pair->a : pair->b)->flags & PART_CENTERED &&
           dot(velocity, found->normal) * sim->slice.seconds > found->gap / 4;
}

/* Returns whether it made a cached manifold to keep. */
ALWAYS_INLINE bool collide_hulls(const struct sim *sim, contact_update *pair, contact_input *input,
                                 uint32_t index) {
    if (!pair->simple && carry_manifold(sim, pair, index)) {
        return true;
    }
    uint32_t flags = pair->a->flags | pair->b->flags;
    f64x2 offset = f64x2_between(&pair->body_a->motion.center, &pair->body_b->motion.center);
    double max_gap = max_contact_gap(sim, pair);
    double furthest = pair->a->max_extent + pair->a->radius + pair->b->max_extent + pair->b->radius + max_gap;
    if (f64x2_dot(offset, offset) > furthest * furthest && !(flags & PART_WALL)) {
        double distance = sqrt(f64x2_dot(offset, offset));
        set_clearance(input, vec_of(f64x2_scale(offset, 1 / distance)), distance - furthest + max_gap);
        return false;
    }
    manifold found;
    find_manifold(sim, pair, max_gap, &found);
    /* Near the ground, the seam rules may choose a normal that the gap is not along. */
    if (found.gap > max_gap || pair->simple || pair->body_a->type == pair->body_b->type) {
        set_clearance(input, found.normal, found.gap);
    }
    pair->gap[0] = pair->gap[1] = found.gap;
    /* A deep one is left for deep_contacts.h, which finds the outer face. */
    if (found.count == 0 || (!pair->simple && has_passed_corner(sim, pair, &found)) ||
        (!pair->simple && !is_sunk(sim, pair->a, pair->b, found.gap) &&
         meets_inner_edge(sim, pair->contact->key, &pair->body_a->motion, &pair->body_b->motion, &found))) {
        return false;
    }
    read_manifold(pair, &found);
    if (!can_cache_manifold(pair->a, pair->b) || rocks_on_ground(sim, pair)) {
        return false;
    }
    cache_manifold(*pair, &sim->manifolds.at[index]);
    return true;
}

ALWAYS_INLINE void collide_circles(const struct sim *sim, contact_update *pair) {
    f64x2 apart = f64x2_between(&pair->body_a->motion.center, &pair->body_b->motion.center);
    if (circles_within(apart, pair->a, pair->b, max_contact_gap(sim, pair))) {
        circle_contact touch = contact_of_circles(apart, pair->a, pair->b);
        pair->normal = touch.normal;
        pair->count = 1;
        pair->gap[0] = pair->gap[1] = touch.gap;
        pair->rn_a[0] = pair->rn_a[1] = pair->rn_b[0] = pair->rn_b[1] = 0;
        pair->rt_a = touch.rt_a;
        pair->rt_b = touch.rt_b;
    }
}

ALWAYS_INLINE double normal_velocity(const contact_update *pair, uint32_t point) {
    const motion *a = &pair->body_a->motion;
    const motion *b = &pair->body_b->motion;
    return dot(pair->normal, vec_sub(b->velocity, a->velocity)) + b->spin * pair->rn_b[point] -
           a->spin * pair->rn_a[point];
}

/* The least of those, over the points within a gap; infinity if there are none. */
ALWAYS_INLINE double min_normal_velocity(const contact_update *pair, double gap) {
    double first = pair->gap[0] < gap ? normal_velocity(pair, 0) : HUGE_VAL;
    return pair->count > 1 && pair->gap[1] < gap ? min_f64(first, normal_velocity(pair, 1)) : first;
}

ALWAYS_INLINE double min_gap(const contact_update *pair) {
    return min_f64(pair->gap[0], pair->gap[1]);
}

/* The solver keeps one lever arm for the whole slice, so it gets that of the slice's middle (the midpoint
 * rule). */
static void advance_lever_arm(const struct sim *sim, contact_update *pair) {
    bool a_rides = pair->body_a->type == CAROM_DYNAMIC;
    double turn = (a_rides ? pair->body_a : pair->body_b)->motion.spin * sim->slice.seconds / 2;
    double along_normal = a_rides ? pair->rt_a - pair->a->radius : pair->rt_b + pair->b->radius;
    double *arms = a_rides ? pair->rn_a : pair->rn_b;
    for (int i = 0; i < 2; i++) {
        arms[i] -= pair->gap[i] == min_gap(pair) ? clamp_f64(turn, -0.25, 0.25) * along_normal : 0;
    }
}

/* Whether the two rest, slide or roll on each other, or overlap. */
ALWAYS_INLINE bool is_lasting(const struct sim *sim, const contact_update *pair, double restitution) {
    const tolerances *tolerance = &sim->tolerance;
    if (min_gap(pair) < -tolerance->contact_margin) {
        return true;
    }
    if (pair->contact->flags & CONTACT_LOADED) {
        double speed = min_normal_velocity(pair, tolerance->contact_margin);
        return speed < tolerance->lasting_speed && -restitution * speed < tolerance->lasting_speed;
    }
    /* Between ballistic bodies, a far slower touch is an impact. */
    bool resting = in_resting_contact(&sim->scratch.at[pair->a->body]) ||
                   in_resting_contact(&sim->scratch.at[pair->b->body]);
    /* The top of a stack that has just been made falls freely, until the load has come up from the ground. */
    if (resting && pair->contact->flags & CONTACT_IN_SOLVER) {
        return fabs(min_normal_velocity(pair, tolerance->contact_margin)) < tolerance->lasting_speed;
    }
    return fabs(min_normal_velocity(pair, tolerance->slop)) <
           (resting ? tolerance->impact_speed : tolerance->drift_speed);
}

/* When a contact gains or loses its second point, the nearer point takes the load. */
ALWAYS_INLINE void transfer_forces(contact_update *pair) {
    if ((pair->count == 2) != ((pair->contact->flags & CONTACT_TWO_POINTS) != 0)) {
        float *force = pair->contact->forces.normal;
        float total = force[0] + force[1];
        bool second = pair->gap[1] < pair->gap[0];
        force[second] = total;
        force[!second] = 0;
        pair->contact->flags ^= CONTACT_TWO_POINTS;
    }
}

ALWAYS_INLINE bool has_lever_arm(const struct part *part, const struct body *owner) {
    return part->flags & (PART_CONVEYOR | PART_HOOKED) ||
           (!(part->flags & PART_CENTERED) && owner->type != CAROM_STATIC);
}

ALWAYS_INLINE void write_solver_input(const struct sim *sim, const contact_update *pair, pair_rules rules,
                                      contact_input *out) {
    double zero_gap = sim->tolerance.zero_gap; /* a touch that is only rounding carries no load */
    bool polygon = pair->simple ? !(pair->a->flags & pair->b->flags & PART_CENTERED)
                                : has_lever_arm(pair->a, pair->body_a) ||
                                      has_lever_arm(pair->b, pair->body_b) || rules.surface_speed != 0;
    out->kind = polygon ? INPUT_POLYGON : INPUT_CIRCLE;
    out->two_points = pair->count == 2;
    out->from_centers = out->direct = false;
    out->normal_x = (float)pair->normal.x;
    out->normal_y = (float)pair->normal.y;
    for (int i = 0; i < 2; i++) {
        out->gap[i] = (float)(pair->gap[i] + zero_gap);
        out->rn_a[i] = (float)pair->rn_a[i];
        out->rn_b[i] = (float)pair->rn_b[i];
    }
    out->rt_a = (float)pair->rt_a;
    out->rt_b = (float)pair->rt_b;
    out->friction = rules.friction;
    out->restitution = rules.restitution;
    out->rolling = rules.rolling;
    out->surface_speed = (float)rules.surface_speed;
}

ALWAYS_INLINE void give_to_solver(const struct sim *sim, const contact_update *pair, pair_rules rules,
                                  uint32_t input_index) {
    pair->contact->flags &= min_gap(pair) > sim->tolerance.contact_margin ? ~(uint32_t)CONTACT_TOUCHING : ~0U;
    pair->contact->flags |= CONTACT_IN_SOLVER;
    write_solver_input(sim, pair, rules, &sim->slice.inputs.at[input_index]);
}

/* The solver might let a body through something immovable that it is already deep in, or that moves. */
ALWAYS_INLINE bool may_sink_through(const contact_update *pair) {
    if (pair->body_a->type == CAROM_DYNAMIC && pair->body_b->type == CAROM_DYNAMIC) {
        return false;
    }
    bool a_rides = pair->body_a->type == CAROM_DYNAMIC;
    return (a_rides ? pair->body_b : pair->body_a)->flags & BODY_AWAKE ||
           min_gap(pair) < -(a_rides ? pair->a : pair->b)->inscribed_radius / 8;
}

/* Keeps only these of a contact's flags, and none of its forces. */
ALWAYS_INLINE pair_class give_to_toi(struct contact *contact, uint32_t flags) {
    *contact = (struct contact){.key = contact->key,
                                .mean_force = contact->mean_force,
                                .manifold = NONE,
                                .flags = contact->flags & flags};
    return PAIR_TOI;
}

/* A sleeper is woken by an impact, or by being pressed into. Until then it keeps the contacts it had. */
ALWAYS_INLINE pair_class update_sleeping_pair(const struct sim *sim, const contact_update *pair) {
    bool touching = pair->contact->flags & CONTACT_TOUCHING;
    pair->contact->flags &= ~(uint32_t)CONTACT_IN_SOLVER;
    if (!touching) {
        give_to_toi(pair->contact, CONTACT_LOADED); /* which links bodies that started asleep */
    }
    if (min_gap(pair) < -(touching ? sim->tolerance.contact_margin : sim->tolerance.slop)) {
        pair->contact->flags |= CONTACT_WAKES;
    }
    return PAIR_TOI;
}

/* Time of impact lets no contact begin deep, so one that does was made so by an edit. Between bodies of a
 * pile it may be the solver's own doing, and a joint would be torn by what undoes it. */
ALWAYS_INLINE void note_depth(const struct sim *sim, const contact_update *pair) {
    struct contact *contact = pair->contact;
    uint32_t flags = pair->body_a->flags | pair->body_b->flags;
    bool begins_deep = !(contact->flags & (CONTACT_TOUCHING | CONTACT_LOADED)) &&
                       min_gap(pair) < -sim->tolerance.contact_margin;
    if (begins_deep && !(flags & BODY_JOINTED) && (!pair->in_pile || flags & BODY_OVERLAPPING)) {
        contact->overlap = FAR_AWAY;
    }
    bool on_ground = pair->body_a->type != CAROM_DYNAMIC || pair->body_b->type != CAROM_DYNAMIC;
    if (contact->overlap > 0 || (on_ground && is_sunk(sim, pair->a, pair->b, min_gap(pair)))) {
        contact->flags |= CONTACT_DEEP;
    }
}

ALWAYS_INLINE pair_class update_solid_pair(struct sim *sim, contact_update *pair, uint32_t input_index,
                                           uint32_t manifold_index) {
    const tolerances *tolerance = &sim->tolerance;
    const body_scratch *scratch_a = &sim->scratch.at[pair->a->body];
    const body_scratch *scratch_b = &sim->scratch.at[pair->b->body];
    struct contact *contact = pair->contact;
    pair->in_pile = pair->simple || treatment_of_pair(scratch_a, scratch_b, false) == TREAT_IN_SOLVER;
    bool cached = false;
    if (both_centered(pair->a, pair->b)) {
        collide_circles(sim, pair);
    } else {
        cached = collide_hulls(sim, pair, &sim->slice.inputs.at[input_index], manifold_index);
    }
    contact->manifold = NONE;
    bool touching = contact->flags & CONTACT_TOUCHING;
    bool plain = pair->simple || !((pair->a->flags | pair->b->flags) & PART_SPECIAL_RULES ||
                                   (pair->body_a->flags | pair->body_b->flags) & BODY_MOVER);
    pair_rules rules = {.collides = false};
    if (pair->count > 0) {
        rules = plain ? plain_rules(sim, pair->a, pair->b, pair->a->body, pair->b->body)
                      : rules_of_pair(sim, pair->a, pair->b, pair->normal, min_gap(pair), touching);
    }
    if (!rules.collides) {
        give_to_toi(contact, 0);
        bool guarded =
            pair->in_pile && (scratch_a->mode == scratch_b->mode || (plain && !may_sink_through(pair)));
        return guarded ? PAIR_SOLVER : PAIR_TOI;
    }
    if (!pair->simple && contact->flags & CONTACT_CRUSHING && min_gap(pair) < 0) {
        give_to_toi(contact, CONTACT_TOUCHING | CONTACT_CRUSHING);
        return PAIR_DISJOINT;
    }
    contact->flags &= ~(uint32_t)CONTACT_CRUSHING;
    if (!pair->simple && (is_sleeping(scratch_a) || is_sleeping(scratch_b))) {
        return update_sleeping_pair(sim, pair);
    }
    if ((scratch_a->flags | scratch_b->flags) & SLICE_STIFF_FORCE && !pair->in_pile &&
        min_gap(pair) > -tolerance->contact_margin) {
        contact->flags &= ~(uint32_t)CONTACT_IN_SOLVER;
        return touching ? PAIR_TOI : give_to_toi(contact, 0);
    }
    if (!pair->in_pile &&
        treatment_of_pair(scratch_a, scratch_b, is_lasting(sim, pair, rules.restitution)) == TREAT_EXACTLY) {
        /* An unloaded touch that is slow stays a touch, so that its events do not flicker. */
        return give_to_toi(contact, fabs(min_normal_velocity(pair, tolerance->contact_margin)) <
                                            tolerance->lasting_speed
                                        ? CONTACT_TOUCHING
                                        : 0);
    }
    contact->manifold = cached ? manifold_index : NONE;
    transfer_forces(pair);
    if (!pair->simple) {
        note_depth(sim, pair);
    }
    contact->flags |= lines_cross(pair->a, pair->b, min_gap(pair)) ? CONTACT_DEEP : 0;
    if (rocks_on_ground(sim, pair)) {
        advance_lever_arm(sim, pair);
    }
    give_to_solver(sim, pair, rules, input_index);
    return !pair->simple && may_sink_through(pair) ? PAIR_SOLVER_AND_GUARD : PAIR_SOLVER;
}

/* Field by field: compilers clear a record of this size with an instruction that is slow to start. */
ALWAYS_INLINE void begin_update(const struct sim *sim, struct contact *contact, bool simple,
                                contact_update *pair) {
    pair->a = &sim->parts.at[key_high(contact->key)];
    pair->b = &sim->parts.at[key_low(contact->key)];
    pair->body_a = &sim->bodies.at[pair->a->body];
    pair->body_b = &sim->bodies.at[pair->b->body];
    pair->contact = contact;
    pair->simple = simple;
    pair->count = 0;
    pair->gap[0] = pair->gap[1] = HUGE_VAL;
}

/* Where the world wraps, has the pair use copies of its bodies, as their nearest images. */
ALWAYS_INLINE void use_nearest_images(const struct sim *sim, contact_update *pair, struct body images[2]) {
    if (pair->a->flags & PART_WRAPS) {
        images[0] = *pair->body_a;
        images[1] = *pair->body_b;
        bring_together(sim, pair->a, &images[0].motion, pair->b, &images[1].motion);
        pair->body_a = &images[0];
        pair->body_b = &images[1];
    }
}

NEVER_INLINE pair_class update_any_pair(struct sim *restrict sim, struct contact *contact,
                                        uint32_t input_index, uint32_t manifold_index) {
    contact_update pair;
    begin_update(sim, contact, false, &pair);
    if (parts_ignore_each_other(sim, pair.a, pair.b)) {
        give_to_toi(contact, 0);
        return PAIR_DISJOINT;
    }
    if ((pair.a->flags | pair.b->flags) & PART_SENSOR) {
        give_to_toi(contact, CONTACT_TOUCHING | CONTACT_SENSOR);
        bool stays = contact->flags & CONTACT_TOUCHING && is_deep_in_sensor(sim, contact->key);
        return stays ? PAIR_DISJOINT : PAIR_TOI;
    }
    struct body images[2];
    use_nearest_images(sim, &pair, images);
    return update_solid_pair(sim, &pair, input_index, manifold_index);
}

NEVER_INLINE pair_class update_pile_pair(struct sim *restrict sim, struct contact *contact,
                                         uint32_t input_index, uint32_t manifold_index) {
    contact_update pair;
    begin_update(sim, contact, true, &pair);
    return update_solid_pair(sim, &pair, input_index, manifold_index);
}

/* Most pairs of a stack are simple, and lie as they did. */
ALWAYS_INLINE pair_class update_pair(struct sim *sim, struct contact *contact, uint32_t input_index,
                                     uint32_t manifold_index) {
    const proxy *proxies = sim->broad.proxies.at;
    bool simple = (proxies[key_high(contact->key)].role & proxies[key_low(contact->key)].role) != ROLE_NONE;
    contact_update pair;
    begin_update(sim, contact, true, &pair);
    sim->slice.inputs.at[input_index].clearance = 0;
    if (simple && carry_manifold(sim, &pair, manifold_index)) {
        contact->manifold = manifold_index;
        give_to_solver(sim, &pair, plain_rules(sim, pair.a, pair.b, pair.a->body, pair.b->body), input_index);
        return PAIR_SOLVER;
    }
    sim->slice.inputs.at[input_index].kind = INPUT_NONE;
    return (simple ? update_pile_pair : update_any_pair)(sim, contact, input_index, manifold_index);
}

uint32_t update_pending_pairs(struct sim *restrict sim, pair_chunk *chunk, const pending_pair *pending) {
    uint32_t flags = 0;
    uint32_t max_class = chunk->max_class;
    uint32_t manifold_index = chunk->first_manifold;
    for (uint32_t input_index = chunk[0].first_input, end = chunk[1].first_input; input_index < end;
         input_index++, pending++) {
        struct contact *contact = pending->contact;
        uint32_t old_flags = contact->flags;
        pair_class found = update_pair(sim, contact, input_index, manifold_index);
        manifold_index += contact->manifold != NONE;
        max_class = max_u32(max_class, found);
        flags |=
            contact->flags | (old_flags & ~contact->flags & CONTACT_TOUCHING ? end_contact(pending->old) : 0);
        *pending->pair_class = (uint8_t)found;
    }
    chunk->max_class = (uint8_t)max_class;
    return flags;
}

void replace_manifold(struct sim *sim, uint32_t index, const manifold *found) {
    struct contact *contact = &sim->contacts.at[index];
    contact_input *input = &sim->slice.inputs.at[sim->slice.refs.at[index].input];
    if (found->count == 0) {
        give_to_toi(contact, CONTACT_TOUCHING | CONTACT_CRUSHING);
        input->kind = INPUT_NONE;
        return;
    }
    contact_update pair;
    begin_update(sim, contact, false, &pair);
    struct body images[2];
    use_nearest_images(sim, &pair, images);
    read_manifold(&pair, found);
    transfer_forces(&pair);
    write_solver_input(sim, &pair, rules_of_pair(sim, pair.a, pair.b, pair.normal, found->gap, true), input);
    contact->manifold = NONE;
}
