/* A body that is squeezed against a static one is blocked in that direction, as is one that is squeezed
 * against a blocked body. That spreads along the squeezed contacts until it reaches a kinematic body. */
#include "step/narrowphase/crushing.h"

#include "base/sort.h"
#include "step/narrowphase/update_contact.h"

static bool is_kinematic(const struct sim *sim, uint32_t id) {
    return sim->bodies.at[id].type == CAROM_KINEMATIC;
}

static bool has_kinematic_body(const struct sim *sim, const contact_ref *ref) {
    return is_kinematic(sim, ref->body_a) || is_kinematic(sim, ref->body_b);
}

/* A kinematic body need only touch, since time of impact keeps a body out of it until that is clamped. */
ALWAYS_INLINE bool is_squeezed(const struct sim *sim, uint32_t index) {
    const contact_input *input = solver_input_of(sim, index);
    if (!input || has_kinematic_body(sim, &sim->slice.refs.at[index])) {
        return input && depth_of(input) > -sim->tolerance.contact_margin;
    }
    const struct part *a = &sim->parts.at[key_high(sim->contacts.at[index].key)];
    const struct part *b = &sim->parts.at[key_low(sim->contacts.at[index].key)];
    double size = min_f64(is_dynamic(sim, a->body) ? a->inscribed_radius : HUGE_VAL,
                          is_dynamic(sim, b->body) ? b->inscribed_radius : HUGE_VAL);
    return depth_of(input) > max_f64(CRUSH_DEPTH * size, sim->tolerance.contact_margin);
}

static bool any_squeezes(const struct sim *sim, uint8_t type) {
    for (uint32_t i = 0; i < sim->contacts.count; i++) {
        const contact_ref *ref = &sim->slice.refs.at[i];
        bool on_ground = sim->scratch.at[ref->body_a].mode == MODE_IMMOVABLE ||
                         sim->scratch.at[ref->body_b].mode == MODE_IMMOVABLE;
        if (on_ground && solver_input_of(sim, i) &&
            (sim->bodies.at[ref->body_a].type == type || sim->bodies.at[ref->body_b].type == type) &&
            is_squeezed(sim, i)) {
            return true;
        }
    }
    return false;
}

/* `direction` goes from `pusher` into `pushed`. Returns whether that has newly blocked the pusher. */
static bool pass_block(struct sim *sim, uint32_t index, uint32_t pusher, uint32_t pushed, vec direction) {
    vec *blocked = sim->slice.blocked.at;
    if (sim->bodies.at[pushed].type != CAROM_STATIC && dot(blocked[pushed], direction) < CRUSH_MIN_COS) {
        return false;
    }
    if (is_kinematic(sim, pusher)) {
        sim->contacts.at[index].flags |= CONTACT_CRUSHING;
        replace_manifold(sim, index, &(manifold){.count = 0});
    }
    bool fresh = is_dynamic(sim, pusher) && vec_is_zero(blocked[pusher]);
    blocked[pusher] = fresh ? direction : blocked[pusher];
    return fresh;
}

void release_crushed_bodies(struct sim *sim) {
    if (sim->broad.trees[TREE_KINEMATIC].living == 0 || !any_squeezes(sim, CAROM_STATIC) ||
        !any_squeezes(sim, CAROM_KINEMATIC) ||
        !array_reserve(&sim->heap, &sim->slice.blocked, sim->bodies.count)) {
        return;
    }
    EACH (contact_ref, ref, sim->slice.refs) {
        sim->slice.blocked.at[ref->body_a] = sim->slice.blocked.at[ref->body_b] = ZERO_VEC;
    }
    bool spreading = true;
    for (int pass = 0; pass <= MAX_CRUSHED_ROW && spreading; pass++) {
        spreading = false;
        for (uint32_t i = 0; i < sim->contacts.count; i++) {
            if (is_squeezed(sim, i)) {
                const contact_ref *ref = &sim->slice.refs.at[i];
                vec normal = {solver_input_of(sim, i)->normal_x, solver_input_of(sim, i)->normal_y};
                spreading |= pass_block(sim, i, ref->body_a, ref->body_b, normal);
                spreading |= pass_block(sim, i, ref->body_b, ref->body_a, vec_negate(normal));
            }
        }
    }
}
