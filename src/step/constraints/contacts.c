/* Colours the contacts in key order, then packs each into its SIMD lane. Only the colouring depends on
 * their order, so the rest is a parallel for. */
#include "step/constraints/contacts.h"

#include "base/sort.h"
#include "sim/events.h"
#include "sim/images.h"
#include "sim/islands.h"
#include "sim/pair_rules.h"
#include "sim/stop_on_hit.h"
#include "step/constraints/bodies.h"

#include <float.h>

static bool is_jammed(const struct sim *sim, uint32_t id) {
    return sim->bodies.at[id].flags & BODY_JAMMED || !is_dynamic(sim, id);
}

/* A contact of an unconverged body forgets its forces, too. */
static bool joins_jam(struct sim *sim, const contact_ref *ref) {
    if (!is_jammed(sim, ref->body_a) || !is_jammed(sim, ref->body_b)) {
        return false;
    }
    if ((sim->bodies.at[ref->body_a].flags | sim->bodies.at[ref->body_b].flags) & BODY_UNCONVERGED) {
        struct contact *pair = &sim->contacts.at[ref - sim->slice.refs.at];
        pair->forces = (contact_forces){0};
    }
    return true;
}

ALWAYS_INLINE uint32_t choose_batch(struct sim *sim, const contact_ref *ref) {
    body_scratch *a = &sim->scratch.at[ref->body_a];
    body_scratch *b = &sim->scratch.at[ref->body_b];
    if (ref->input == NONE) {
        return batch_of(take_color(&a->colors, &b->colors), INPUT_CIRCLE);
    }
    contact_input *input = &sim->slice.inputs.at[ref->input];
    if (input->kind == INPUT_NONE || input->direct) {
        return NO_BATCH;
    }
    if (a->mode == MODE_IMMOVABLE || b->mode == MODE_IMMOVABLE) {
        input->dummy_body = solver_index_for(sim, a->mode == MODE_IMMOVABLE ? ref->body_a : ref->body_b);
    }
    return batch_of(take_bodies_color(a, b), input->kind);
}

/* False if a batch is too large to number. */
static bool color_contacts(struct sim *sim, bool only_jammed, uint32_t sizes[NO_BATCH + 1]) {
    EACH (contact_ref, ref, sim->slice.refs) {
        uint32_t batch = only_jammed && !joins_jam(sim, ref) ? NO_BATCH : choose_batch(sim, ref);
        *ref = (contact_ref){ref->body_a, ref->body_b, ref->input,
                             .rank = sizes[batch]++ & (MAX_BATCH_SIZE - 1), .batch = batch & NO_BATCH};
    }
    sim->stats.contacts = sim->slice.refs.count - sizes[NO_BATCH];
    for (uint32_t batch = 0; batch < CONTACT_BATCHES; batch++) {
        sim->heap.failed |= sizes[batch] > MAX_BATCH_SIZE;
    }
    return !sim->heap.failed;
}

/* The kernel finds the manifold, a block at a time. */
ALWAYS_INLINE contact_input circle_input(const struct sim *sim, const contact_ref *ref, uint64_t key) {
    const struct part *a = &sim->parts.at[key_high(key)];
    const struct part *b = &sim->parts.at[key_low(key)];
    vec apart = vec_of(f64x2_between(&sim->bodies.at[ref->body_a].motion.center,
                                     &sim->bodies.at[ref->body_b].motion.center));
    pair_rules rules = plain_rules(sim, a, b, ref->body_a, ref->body_b);
    return (contact_input){.normal_x = (float)apart.x,
                           .normal_y = (float)apart.y,
                           .rt_a = a->inscribed_radius,
                           .rt_b = -b->inscribed_radius,
                           .friction = rules.friction,
                           .restitution = rules.restitution,
                           .rolling = rules.rolling,
                           .kind = INPUT_CIRCLE,
                           .from_centers = true};
}

ALWAYS_INLINE uint32_t body_of_contact(const struct sim *sim, uint32_t id, const contact_input *input) {
    const body_scratch *scratch = &sim->scratch.at[id];
    return !input->from_centers && scratch->mode == MODE_IMMOVABLE ? input->dummy_body
                                                                   : scratch->solver_index;
}

ALWAYS_INLINE uint32_t lane_of(const struct sim *sim, const contact_ref *ref) {
    return contact_lane(&sim->solver, ref->batch, ref->rank);
}

ALWAYS_INLINE void fill_lane(const struct sim *sim, const contact_ref *ref, const contact_input *input,
                             const struct contact *contact) {
    solver_set_contact(&sim->solver, lane_of(sim, ref), body_of_contact(sim, ref->body_a, input),
                       body_of_contact(sim, ref->body_b, input), input, &contact->forces);
}

/* Contacts are in the order of their first parts, but their second are all over. */
ALWAYS_INLINE void prefetch_second_side(const struct sim *sim, uint32_t index) {
    PREFETCH(&sim->bodies.at[sim->slice.refs.at[index].body_b].motion);
    PREFETCH(&sim->parts.at[key_low(sim->contacts.at[index].key)].friction);
}

static uint32_t fill_lanes(void *restrict context, uint32_t first, uint32_t end) {
    const struct sim *sim = context;
    for (uint32_t i = first; i < end; i++) {
        contact_ref ref = sim->slice.refs.at[i];
        const struct contact *pair = &sim->contacts.at[i];
        if (ref.batch == NO_BATCH) {
            continue;
        }
        if (ref.input == NONE) {
            prefetch_second_side(sim, min_u32(i + PREFETCH_DISTANCE, end - 1));
            contact_input input = circle_input(sim, &ref, pair->key);
            fill_lane(sim, &ref, &input, pair);
        } else {
            fill_lane(sim, &ref, &sim->slice.inputs.at[ref.input], pair);
        }
    }
    return 0;
}

bool prepare_contacts(struct sim *sim, bool only_jammed, uint32_t more_dummies) {
    uint32_t sizes[NO_BATCH + 1] = {0};
    if (!array_reserve(&sim->heap, &sim->solver.body_ids, sim->slice.inputs.count) ||
        !color_contacts(sim, only_jammed, sizes) ||
        !assign_solver_indices(sim, more_dummies + dummies_for_contacts(sizes)) ||
        !solver_lay_out_contacts(&sim->solver, sizes)) {
        return false;
    }
    parallel_for(sim->workers, fill_lanes, sim, sim->slice.refs.count, CONTACT_GRAIN);
    return true;
}

ALWAYS_INLINE void store_contact(const struct sim *sim, uint32_t index, contact_forces forces,
                                 float impulse) {
    contact_ref ref = sim->slice.refs.at[index];
    struct contact *contact = &sim->contacts.at[index];
    contact->forces = forces;
    contact->mean_force += impulse * (float)sim->settings.rate;
    bool loaded = !(impulse <= 0);
    ref.loaded = loaded;
    ref.began = loaded & !(contact->flags & CONTACT_TOUCHING);
    contact->flags =
        (contact->flags & ~(uint32_t)CONTACT_LOADED) | loaded * (uint32_t)(CONTACT_LOADED | CONTACT_TOUCHING);
    sim->slice.refs.at[index] = ref;
}

static uint32_t store_impulses(void *restrict context, uint32_t first, uint32_t end) {
    const struct sim *sim = context;
    for (uint32_t i = first; i < end; i++) {
        const contact_ref *ref = &sim->slice.refs.at[i];
        if (ref->batch != NO_BATCH) {
            uint32_t lane = lane_of(sim, ref);
            store_contact(sim, i, solver_contact_forces(&sim->solver, lane),
                          solver_contact_impulse(&sim->solver, lane));
        }
    }
    return 0;
}

/* `rt` is the tangent's lever arm on each body. */
static void report_begin(struct sim *sim, uint32_t index, vec normal, const float rt[2], float impulse) {
    const contact_ref *ref = &sim->slice.refs.at[index];
    struct contact *contact = &sim->contacts.at[index];
    bool from_b = is_dynamic(sim, ref->body_b);
    const contact_input *input = ref->input == NONE ? NULL : &sim->slice.inputs.at[ref->input];
    double lever = input ? (from_b ? input->rn_b : input->rn_a)[input->gap[1] < input->gap[0]] : 0;
    const motion *a = &sim->bodies.at[ref->body_a].motion;
    const motion *b = &sim->bodies.at[ref->body_b].motion;
    vec point = vec_mul_add(from_b ? b->center : a->center, normal, rt[from_b]);
    point = vec_mul_add(point, vec_perp(normal), -lever);
    double speed = dot(normal, vec_sub(velocity_near(sim, a, point), velocity_near(sim, b, point)));
    if (speed > sim->tolerance.lasting_speed && impulse < FLT_MAX) { /* an overflow is reported as that */
        report_impact(sim, contact->key, 0, point, normal, speed, impulse);
        contact->mean_force -= impulse * (float)sim->settings.rate;
    }
    report_pair(sim, CAROM_EVENT_BEGIN, contact->key, 0, point, normal);
    stop_on_hit(sim, contact->key, 0, point);
}

static void report_lane_begin(struct sim *sim, uint32_t index) {
    uint32_t place = lane_of(sim, &sim->slice.refs.at[index]);
    const contact_block *block = &sim->solver.blocks.at[place / LANES];
    uint32_t lane = place % LANES;
    report_begin(sim, index, (vec){block->normal_x[lane], block->normal_y[lane]},
                 (float[]){block->rt_a[lane], block->rt_b[lane]}, block->total_impulse[lane]);
}

void store_direct_contact(struct sim *sim, uint32_t index, contact_forces forces, float impulse) {
    store_contact(sim, index, forces, impulse);
    if (sim->slice.refs.at[index].began) {
        const contact_input *input = solver_input_of(sim, index);
        report_begin(sim, index, (vec){input->normal_x, input->normal_y}, (float[]){input->rt_a, input->rt_b},
                     impulse);
    }
}

static void store_rig_contact(struct sim *sim, const rig_contact *solved) {
    const rig_row *row = &sim->solver.rigs.rows.at[solved->first_row];
    double rate = sim->solver.context.rate;
    contact_forces forces = {{0, 0}, 0, 0};
    double impulse = 0;
    for (uint32_t point = 0; point < solved->points; point++, row++) {
        forces.normal[point] = (float)(row->impulse * rate);
        impulse += row->earlier + row->impulse;
    }
    forces.tangent = (float)(row->impulse * rate) + 0.0F;
    forces.rolling = solved->rolling > 0 ? (float)(row[1].impulse * rate) + 0.0F : 0;
    store_direct_contact(sim, solved->id, forces, (float)impulse);
}

void store_contacts(struct sim *sim) {
    const contact_ref *refs = sim->slice.refs.at;
    uint32_t count = sim->slice.refs.count;
    body_scratch *scratch = sim->scratch.at;
    parallel_for(sim->workers, store_impulses, sim, count, CONTACT_GRAIN);
    EACH (const rig_contact, contact, sim->solver.rigs.contacts) {
        store_rig_contact(sim, contact);
    }
    for (uint32_t i = 0; i < count; i++) {
        const contact_ref *ref = &refs[i];
        if (!ref->loaded) {
            continue;
        }
        scratch[ref->body_a].flags |= SLICE_SOLVER_MOVED;
        scratch[ref->body_b].flags |= SLICE_SOLVER_MOVED;
        if (ref->input == NONE) {
            merge_islands(scratch, ref->body_a, ref->body_b);
            sim->slice.any_island = true;
        } else {
            link_islands(sim, ref->body_a, ref->body_b);
        }
        if (ref->began && ref->batch != NO_BATCH) {
            report_lane_begin(sim, i);
        }
    }
}
