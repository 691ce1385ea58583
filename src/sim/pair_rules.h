/* The rules of a pair of parts: whether they collide at all, and with what material. */
#ifndef CAROM_SIM_PAIR_RULES_H
#define CAROM_SIM_PAIR_RULES_H

#include "sim/sim.h"

typedef struct pair_rules {
    bool collides;
    float restitution, friction;
    float rolling; /* the most torque for each unit of normal force */
    double
        surface_speed; /* at which b should slide past a, along the normal's perpendicular, if they gripped */
} pair_rules;

INTERNAL float combine_values(float a, float b, uint32_t mode);

/* rules_of_pair for a fast path, which knows that the two pass the filter and have no PART_SPECIAL_RULES. */
ALWAYS_INLINE pair_rules plain_rules(const struct sim *sim, const struct part *a, const struct part *b,
                                     uint32_t body_a, uint32_t body_b) {
    pair_rules rules = {true, max_f32(a->restitution, b->restitution), a->friction, 0, 0};
    if (a->friction != b->friction) {
        rules.friction = sqrtf(a->friction * b->friction);
    }
    if (a->restitution_combine | b->restitution_combine) {
        rules.restitution = combine_values(a->restitution, b->restitution,
                                           max_u32(a->restitution_combine, b->restitution_combine));
    }
    if (a->friction_combine | b->friction_combine) {
        rules.friction =
            combine_values(a->friction, b->friction, max_u32(a->friction_combine, b->friction_combine));
    }
    const body_scratch *scratch_a = &sim->scratch.at[body_a];
    const body_scratch *scratch_b = &sim->scratch.at[body_b];
    float resistance = max_f32(a->rolling_resistance, b->rolling_resistance);
    if (resistance > 0) { /* the radius is that of whatever rolls: the smaller, if both do */
        double radius_a = scratch_a->mode == MODE_IMMOVABLE ? 0 : a->radius;
        double radius_b = scratch_b->mode == MODE_IMMOVABLE ? 0 : b->radius;
        double min = min_f64(radius_a, radius_b);
        rules.rolling = resistance * (float)(min > 0 ? min : max_f64(radius_a, radius_b));
    }
    uint32_t flags = scratch_a->flags | scratch_b->flags;
    if (flags & SLICE_IN_ZONE) {
        rules.friction *=
            min_f32(scratch_a->flags & SLICE_IN_ZONE ? sim->paths.at[body_a].traction : FAR_AWAY,
                    scratch_b->flags & SLICE_IN_ZONE ? sim->paths.at[body_b].traction : FAR_AWAY);
    }
    return flags & SLICE_FRICTIONLESS ? (pair_rules){.collides = true} : rules;
}

ALWAYS_INLINE seam_rules seams_between(const struct sim *sim, const struct part *a, const struct part *b) {
    const tolerances *tolerance = &sim->tolerance;
    seam_rules rules = {
        .allowance = tolerance->seam_height,
        .skim_speed = tolerance->lasting_speed,
        .impact_speed = tolerance->impact_speed,
        .a_is_ground = !is_dynamic(sim, a->body),
        .b_is_ground = !is_dynamic(sim, b->body),
    };
    rules.allowance = rules.a_is_ground ? rules.allowance : min_f64(rules.allowance, a->inscribed_radius / 4);
    rules.allowance = rules.b_is_ground ? rules.allowance : min_f64(rules.allowance, b->inscribed_radius / 4);
    /* To a mover, planks and crates are ground too. */
    bool a_walks = sim->bodies.at[a->body].flags & BODY_MOVER;
    bool b_walks = sim->bodies.at[b->body].flags & BODY_MOVER;
    rules.a_is_ground |= b_walks && !a_walks;
    rules.b_is_ground |= a_walks && !b_walks;
    return rules;
}

INTERNAL bool joined_without_collision(const struct sim *sim, uint32_t body_a, uint32_t body_b);

/* The filter. It needs no geometry, so it can be asked first. The broad phase has seen to layers and groups.
 */
static inline bool parts_ignore_each_other(const struct sim *sim, const struct part *a,
                                           const struct part *b) {
    if ((a->flags | b->flags) & PART_SENSOR) {
        /* A pad's spring is a sensor only to the engine, so none sees it. */
        return (a->flags & b->flags & PART_SENSOR &&
                ((a->flags | b->flags) & (PART_SEES_SENSORS | PART_PAD)) != PART_SEES_SENSORS) ||
               a->flags & b->flags & PART_CELL; /* and cells never meet cells */
    }
    const struct body *body_a = &sim->bodies.at[a->body];
    const struct body *body_b = &sim->bodies.at[b->body];
    if (body_a->type != CAROM_DYNAMIC && body_b->type != CAROM_DYNAMIC) {
        return true;
    }
    return (body_a->flags & body_b->flags & BODY_JOINTED) && joined_without_collision(sim, a->body, b->body);
}

static inline double surface_speed_of(const struct sim *sim, const struct part *part) {
    return part->flags & PART_CONVEYOR ? part_extras(sim, part)->surface_speed : 0;
}

INTERNAL void apply_special_rules(const struct sim *sim, const struct part *a, const struct part *b,
                                  vec normal, double gap, pair_rules *rules);
/* In sim/mover_rules.c. It does nothing unless `foot` is a mover's. `outward` is out of `ground`. */
INTERNAL void apply_mover_rules(const struct sim *sim, const struct part *ground, const struct part *foot,
                                vec outward, pair_rules *rules);

/* For a pair that collides by its rules so far, in a world that has a hook. A zero normal is worked out. */
INTERNAL void ask_contact_hook(const struct sim *sim, const struct part *first, const struct part *second,
                               vec normal, bool touching, pair_rules *rules);
/* The same for a part that may be a prototype in a cell. */
struct placed_part;
INTERNAL void ask_hook_about_placed(const struct sim *sim, const struct placed_part *placed,
                                    const struct part *rider, vec normal, bool touching, pair_rules *rules);

static inline bool is_hooked(const struct sim *sim, const struct part *a, const struct part *b) {
    return (a->flags | b->flags) & PART_HOOKED && sim->contact_hook;
}

/* For two parts that meet with this normal, from a to b, and this gap, before the hook or a mover has a say.
 * Once they are touching, a one-way part holds the other however deep it is. */
ALWAYS_INLINE pair_rules rules_of_shapes(const struct sim *sim, const struct part *a, const struct part *b,
                                         vec normal, double gap, bool touching) {
    pair_rules rules = plain_rules(sim, a, b, a->body, b->body);
    rules.collides = !parts_ignore_each_other(sim, a, b);
    if ((a->flags | b->flags) & PART_SPECIAL_RULES) {
        apply_special_rules(sim, a, b, normal, touching ? 0 : gap, &rules);
    }
    return rules;
}

/* A mover's rules come last, since it walks on whatever surface the hook has made. */
ALWAYS_INLINE pair_rules rules_of_pair(const struct sim *sim, const struct part *a, const struct part *b,
                                       vec normal, double gap, bool touching) {
    pair_rules rules = rules_of_shapes(sim, a, b, normal, gap, touching);
    if (is_hooked(sim, a, b) && rules.collides) {
        ask_contact_hook(sim, a, b, normal, touching, &rules);
    }
    if ((sim->bodies.at[a->body].flags | sim->bodies.at[b->body].flags) & BODY_MOVER) {
        apply_mover_rules(sim, a, b, normal, &rules);
        apply_mover_rules(sim, b, a, vec_negate(normal), &rules);
    }
    return rules;
}

/* Whether a contact with the ground is too deep for its seam rules to be relied on. */
ALWAYS_INLINE bool is_sunk(const struct sim *sim, const struct part *a, const struct part *b, double gap) {
    return gap < -seams_between(sim, a, b).allowance / 2;
}

#endif
