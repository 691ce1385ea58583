/* Two passes over the pairs, a chunk at a time. The first classifies and counts them, so that a prefix sum
 * tells each chunk of the second where its contacts go, whichever thread takes it. */
#include "step/narrowphase/classify.h"

#include "geometry/circle_polygon.h"
#include "sim/circles.h"
#include "sim/contact_cache.h"
#include "sim/events.h"
#include "sim/pair_rules.h"
#include "sim/pair_treatment.h"
#include "sim/sleep.h"
#include "step/narrowphase/deep_contacts.h"
#include "step/narrowphase/update_contact.h"

ALWAYS_INLINE unsigned classify_pile_circles(const struct sim *sim, uint32_t first, uint32_t second) {
    const struct part *a = &sim->parts.at[first];
    const struct part *b = &sim->parts.at[second];
    const motion *state_a = &sim->bodies.at[sim->broad.proxies.at[first].owner].motion;
    const motion *state_b = &sim->bodies.at[sim->broad.proxies.at[second].owner].motion;
    f64x2 apart = f64x2_between(&state_a->center, &state_b->center);
    double speed = f64x2_norm1(f64x2_between(&state_a->velocity, &state_b->velocity));
    unsigned near = circles_within(apart, a, b, speculative_distance(sim, a->radius + b->radius, speed));
    unsigned close = circles_within(apart, a, b, sim->tolerance.contact_margin);
    return PAIR_SOLVER + near * (PAIR_PILE_CIRCLES - PAIR_SOLVER) +
           close * (PAIR_TOUCHING_CIRCLES - PAIR_PILE_CIRCLES);
}

NEVER_INLINE bool starts_clear(const struct sim *sim, const struct part *a, const struct part *b) {
    const struct part *ball = ball_against_static_faces(sim, a, b);
    if (!ball) {
        return false;
    }
    posed_hull fixed = posed_part(sim, ball == a ? b : a);
    vec center = sim->bodies.at[ball->body].motion.center;
    return is_clear_of_faces(&fixed, center, ball->radius + sim->tolerance.contact_margin);
}

/* Two circles that are apart, and not both in a pile, need no manifold. */
ALWAYS_INLINE unsigned classify_other_pair(const struct sim *sim, uint32_t first, uint32_t second) {
    const struct part *a = &sim->parts.at[first];
    const struct part *b = &sim->parts.at[second];
    if (!FAST_PATHS || a->flags != PART_CENTERED || b->flags != PART_CENTERED) {
        return starts_clear(sim, a, b) ? PAIR_TOI : PAIR_NEEDS_MANIFOLD;
    }
    uint32_t id_a = sim->broad.proxies.at[first].owner;
    uint32_t id_b = sim->broad.proxies.at[second].owner;
    const struct body *body_a = &sim->bodies.at[id_a];
    const struct body *body_b = &sim->bodies.at[id_b];
    bool needs_toi =
        (treatment_of_pair(&sim->scratch.at[id_a], &sim->scratch.at[id_b], false) == TREAT_EXACTLY) &
        !(body_a->flags & body_b->flags & BODY_JOINTED);
    f64x2 apart = f64x2_between(&body_a->motion.center, &body_b->motion.center);
    return (needs_toi & !circles_within(apart, a, b, sim->tolerance.contact_margin)) ? PAIR_TOI
                                                                                     : PAIR_NEEDS_MANIFOLD;
}

/* Neighbouring links of a rig overlap for good. The fast path for piles does not ask the filter again. */
ALWAYS_INLINE bool are_joined_in_pile(const struct sim *sim, const proxy *a, const proxy *b) {
    return (a->role & b->role) != ROLE_NONE && sim->awake_joints.count > 0 &&
           sim->bodies.at[a->owner].flags & sim->bodies.at[b->owner].flags & BODY_JOINTED &&
           joined_without_collision(sim, a->owner, b->owner);
}

ALWAYS_INLINE void prefetch_body(const struct sim *sim, uint32_t part_id) {
    PREFETCH(&sim->parts.at[part_id].radius);
    PREFETCH(&sim->bodies.at[sim->broad.proxies.at[part_id].owner].motion);
}

/* Returns whether any pair needs a contact. */
static uint32_t classify_chunks(void *restrict context, uint32_t first, uint32_t end) {
    const struct sim *sim = context;
    const proxy *proxies = sim->broad.proxies.at;
    const uint64_t *pairs = sim->broad.pairs.at;
    uint8_t *classes = sim->slice.classes.at;
    bool any_contact = false;
    for (uint32_t chunk = first; chunk < end; chunk++) {
        uint32_t others[CHUNK_SIZE];
        uint32_t count = 0;
        uint32_t circles = 0;
        unsigned any = 0;
        for (uint32_t i = chunk * CHUNK_SIZE, last = chunk_end(sim, chunk); i < last; i++) {
            const proxy *a = &proxies[key_high(pairs[i])];
            const proxy *b = &proxies[key_low(pairs[i])];
            unsigned near = aabb_overlap(a->swept, b->swept);
            unsigned found = PAIR_DISJOINT;
            if ((a->role & b->role) == ROLE_CIRCLE) {
                prefetch_body(sim, key_low(pairs[min_u32(i + PREFETCH_DISTANCE, last - 1)]));
                found = near * classify_pile_circles(sim, key_high(pairs[i]), key_low(pairs[i]));
                circles += found >= PAIR_PILE_CIRCLES;
                any |= found;
            } else {
                if ((a->role & b->role) == ROLE_NONE) {
                    prefetch_body(sim, key_high(pairs[i]));
                    prefetch_body(sim, key_low(pairs[i]));
                }
                others[count] = i;
                count += near & !are_joined_in_pile(sim, a, b);
            }
            classes[i] = (uint8_t)found;
        }
        uint32_t pending_count = 0;
        uint32_t manifolds = 0;
        for (const uint32_t *i = others; i < others + count; i++) {
            uint64_t key = pairs[*i];
            bool cacheable = can_cache_manifold(&sim->parts.at[key_high(key)], &sim->parts.at[key_low(key)]);
            unsigned found =
                cacheable ? PAIR_NEEDS_MANIFOLD : classify_other_pair(sim, key_high(key), key_low(key));
            classes[*i] = (uint8_t)found;
            pending_count += found == PAIR_NEEDS_MANIFOLD;
            manifolds += cacheable;
        }
        pair_class max_class = count > pending_count ? PAIR_TOI : any ? PAIR_SOLVER : PAIR_DISJOINT;
        sim->slice.chunks.at[chunk] =
            (pair_chunk){circles + pending_count, pending_count, manifolds, .max_class = (uint8_t)max_class};
        any_contact |= circles + pending_count > 0;
    }
    return any_contact;
}

static bool lay_out_chunks(struct sim *sim, uint32_t chunks) {
    pair_chunk total = {0};
    for (pair_chunk *chunk = sim->slice.chunks.at; chunk < sim->slice.chunks.at + chunks; chunk++) {

        chunk->first_contact = total.first_contact;
        chunk->first_input = total.first_input;
        chunk->first_manifold = total.first_manifold;
        total.first_manifold += chunk->manifold_count;
        total.first_contact += chunk->contact_count;
        total.first_input += chunk->input_count;
    }
    sim->slice.chunks.at[chunks] = total;
    /* The old lists are the next slice's new ones, so they grow in step. Each has a sentinel at its end. */
    uint64_t max = max_u32(total.first_contact, sim->slice.old_contacts.count) + 1ULL;
    return array_reserve(&sim->heap, &sim->slice.old_contacts, max) &&
           array_reserve(&sim->heap, &sim->contacts, max) &&
           array_reserve(&sim->heap, &sim->slice.refs, max) &&
           array_reserve(&sim->heap, &sim->slice.old_manifolds, total.first_manifold) &&
           array_resize(&sim->heap, &sim->contacts, total.first_contact) &&
           array_resize(&sim->heap, &sim->slice.refs, total.first_contact) &&
           array_resize(&sim->heap, &sim->slice.inputs, total.first_input) &&
           array_resize(&sim->heap, &sim->manifolds, total.first_manifold);
}

/* The old contacts from here to the next chunk's are this chunk's to carry on or to end. */
static uint32_t first_old_contact(const struct sim *sim, uint32_t chunk) {
    const contact_array *old = &sim->slice.old_contacts;
    if (chunk == 0 || chunk * CHUNK_SIZE >= sim->broad.pairs.count) {
        return chunk == 0 ? 0 : old->count;
    }
    return contact_lower_bound(old, sim->broad.pairs.at[(size_t)chunk * CHUNK_SIZE]);
}

/* Lists the chunk's pairs that get a contact, without a branch for each. */
ALWAYS_INLINE void list_contacts(const struct sim *sim, uint32_t chunk, uint32_t *listed) {
    const uint8_t *classes = sim->slice.classes.at;
    for (uint32_t i = chunk * CHUNK_SIZE, last = chunk_end(sim, chunk); i < last; i++) {
        *listed = i;
        listed += classes[i] >= PAIR_PILE_CIRCLES;
    }
}

/* A merge of two sorted lists, which carries each old contact over to the new list or ends it. Returns the
 * flags of the pile circles' contacts and of the ended ones. */
NEVER_INLINE uint32_t carry_contacts(const struct sim *restrict sim, const pair_chunk *chunk,
                                     const uint32_t *listed, struct contact *old,
                                     const struct contact *old_end, pending_pair *pending) {
    const uint64_t *pairs = sim->broad.pairs.at;
    const proxy *proxies = sim->broad.proxies.at;
    uint8_t *classes = sim->slice.classes.at;
    contact_ref *ref = sim->slice.refs.at + chunk->first_contact;
    const struct contact *end = sim->contacts.at + chunk[1].first_contact;
    uint32_t input_index = chunk->first_input;
    struct contact none = {.manifold = NONE};
    bool starts_step = sim->clock.progress.ticks_done == 0;
    uint32_t flags = 0;
    for (struct contact *contact = sim->contacts.at + chunk->first_contact; contact < end;
         contact++, ref++, listed++) {
        uint32_t pair = *listed;
        uint64_t key = pairs[pair];
        while (old->key < key) {
            flags |= end_contact(old++);
        }
        struct contact *was = old->key == key ? old++ : &none;
        *contact = *was;
        contact->key = key;
        contact->mean_force = starts_step ? 0 : contact->mean_force;
        ref->body_a = proxies[key_high(key)].owner;
        ref->body_b = proxies[key_low(key)].owner;
        if (classes[pair] == PAIR_NEEDS_MANIFOLD) {
            ref->input = input_index++;
            *pending++ = (pending_pair){contact, was == &none ? NULL : was, &classes[pair]};
            continue;
        }
        uint32_t touching = classes[pair] == PAIR_TOUCHING_CIRCLES ? CONTACT_TOUCHING : 0;
        contact->manifold = ref->input = NONE;
        contact->flags = (was->flags & touching) | CONTACT_IN_SOLVER;
        classes[pair] = PAIR_SOLVER;
        flags |= CONTACT_IN_SOLVER | (was->flags & ~touching & CONTACT_TOUCHING ? end_contact(was) : 0);
    }
    while (old < old_end) {
        flags |= end_contact(old++);
    }
    return flags;
}

static uint32_t make_contacts(void *context, uint32_t first, uint32_t end) {
    struct sim *sim = context;
    struct contact *olds = sim->slice.old_contacts.at;
    uint32_t all_flags = 0;
    for (uint32_t index = first, from = first_old_contact(sim, first); index < end; index++) {
        pair_chunk *chunk = &sim->slice.chunks.at[index];
        uint32_t to = first_old_contact(sim, index + 1);
        uint32_t listed[CHUNK_SIZE + 1];
        listed[0] = 0;
        if (chunk[1].first_contact > chunk[0].first_contact) {
            list_contacts(sim, index, listed);
        }
        pending_pair pending[CHUNK_SIZE];
        uint32_t flags = carry_contacts(sim, chunk, listed, olds + from, olds + to, pending);
        flags |= chunk[1].first_input > chunk[0].first_input ? update_pending_pairs(sim, chunk, pending) : 0;
        chunk->has_deferred = flags & (CONTACT_ENDED | CONTACT_WAKES);
        all_flags |= flags;
        from = to;
    }
    return all_flags;
}

static void apply_deferred(struct sim *sim, uint32_t chunk) {
    slice *slice = &sim->slice;
    for (uint32_t i = first_old_contact(sim, chunk), end = first_old_contact(sim, chunk + 1); i < end; i++) {
        if (slice->old_contacts.at[i].flags & CONTACT_ENDED) {
            slice->old_contacts.at[i].flags &= ~(uint32_t)CONTACT_ENDED;
            report_contact_end(sim, &slice->old_contacts.at[i]);
        }
    }
    for (uint32_t i = slice->chunks.at[chunk].first_contact;
         sim->counters.sleepers > 0 && i < slice->chunks.at[chunk + 1].first_contact; i++) {
        if (sim->contacts.at[i].flags & CONTACT_WAKES) {
            sim->contacts.at[i].flags &= ~(uint32_t)CONTACT_WAKES;
            wake_in_slice(sim, slice->refs.at[i].body_a);
            wake_in_slice(sim, slice->refs.at[i].body_b);
        }
    }
}

static void swap_contacts(struct sim *sim) {
    array_swap(&sim->contacts, &sim->slice.old_contacts);
    array_swap(&sim->manifolds, &sim->slice.old_manifolds);
}

NEVER_INLINE void make_all_contacts(struct sim *sim, uint32_t chunks) {
    if (!lay_out_chunks(sim, chunks)) {
        return;
    }
    sim->slice.old_contacts.at[sim->slice.old_contacts.count].key = UINT64_MAX;
    uint32_t flags = parallel_for(sim->workers, make_contacts, sim, chunks, 1);
    sim->slice.any_in_solver = flags & CONTACT_IN_SOLVER;
    sim->slice.any_deep = flags & CONTACT_DEEP;
    for (uint32_t chunk = 0; flags & (CONTACT_ENDED | CONTACT_WAKES) && chunk < chunks; chunk++) {
        if (sim->slice.chunks.at[chunk].has_deferred) {
            apply_deferred(sim, chunk);
        }
    }
}

NEVER_INLINE void update_chunks(struct sim *sim) {
    slice *slice = &sim->slice;
    uint32_t chunks = max_u32((sim->broad.pairs.count + CHUNK_SIZE - 1) / CHUNK_SIZE, 1);
    if (!array_resize(&sim->heap, &slice->chunks, chunks + 1) ||
        !array_resize(&sim->heap, &slice->classes, sim->broad.pairs.count)) {
        return;
    }
    if (parallel_for(sim->workers, classify_chunks, sim, chunks, 2) || sim->contacts.count > 0) {
        swap_contacts(sim);
        sim->contacts.count = sim->manifolds.count = 0;
        slice->contacts_remade = true;
        make_all_contacts(sim, chunks);
    }
}

void update_contacts(struct sim *sim) {
    slice *slice = &sim->slice;
    slice->any_in_solver = slice->any_deep = slice->any_overlap = false;
    slice->chunks.count = slice->refs.count = slice->inputs.count = slice->old_contacts.count = 0;
    if (!sim->heap.failed && !nothing_is_near(sim)) {
        update_chunks(sim);
    }
    if (slice->any_deep) {
        update_deep_contacts(sim);
    }
}

void restore_old_contacts(struct sim *sim) {
    if (sim->slice.contacts_remade) {
        swap_contacts(sim);
    }
}
