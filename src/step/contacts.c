/* Two passes over the pairs, a run at a time. The first sifts them and counts, so that each run of the
 * second knows where its contacts go, whichever thread takes it. */
#include "step/contacts.h"

#include "step/contact_store.h"
#include "step/course.h"
#include "step/discs.h"
#include "step/meeting.h"
#include "step/report.h"

/* Between a verdict's bits and a packed pair's contact: the two are no further apart than the skin. */
enum { WITHIN_SKIN = 0x80 };

typedef struct sieve {
    const sim *world;
    const proxy *proxies;
    const part *parts;
    const body *bodies;
} sieve;

ALWAYS_INLINE unsigned sift_packed(const sieve *mesh, const part *a, const part *b) {
    const motion *now_a = &mesh->bodies[a->body].now;
    const motion *now_b = &mesh->bodies[b->body].now;
    duo apart = duo_between(&now_a->center, &now_b->center);
    double speed = duo_taxicab(duo_between(&now_a->velocity, &now_b->velocity));
    unsigned near = discs_within(apart, a, b, crowd_reach(mesh->world, a->radius + b->radius, speed));
    unsigned close = discs_within(apart, a, b, mesh->world->state.limits.skin);
    return VERDICT_GUARDED + near * (VERDICT_PACKED - VERDICT_GUARDED) + close * WITHIN_SKIN;
}

ALWAYS_INLINE unsigned sift_pair(const sieve *mesh, uint64_t key) {
    const part *a = &mesh->parts[key_high(key)];
    const part *b = &mesh->parts[key_low(key)];
    if (mesh->proxies[key_high(key)].packs & mesh->proxies[key_low(key)].packs) {
        return sift_packed(mesh, a, b);
    }
    if (!(a->flags & b->flags & PART_CENTERED) || (a->flags | b->flags) & PART_SENSOR) {
        return VERDICT_OPEN;
    }
    const body *body_a = &mesh->bodies[a->body];
    const body *body_b = &mesh->bodies[b->body];
    bool plain =
        !((body_a->crowd_slices | body_b->crowd_slices) | (body_a->flags & body_b->flags & BODY_JOINTED)) &
        (body_a->type == CAROM_DYNAMIC || body_b->type == CAROM_DYNAMIC);
    duo apart = duo_between(&body_a->now.center, &body_b->now.center);
    return plain && !discs_within(apart, a, b, mesh->world->state.limits.skin) ? VERDICT_WATCHED
                                                                               : VERDICT_OPEN;
}

/* Leaves each run's counts where its first contact and fit will be. */
static uint32_t sift_runs(void *context, uint32_t first, uint32_t end) {
    const sim *world = context;
    const sieve mesh = {world, world->broad.proxies.at, world->parts.at, world->bodies.at};
    const uint64_t *pairs = world->broad.pairs.at;
    uint8_t *verdicts = world->now.verdicts.at;
    for (uint32_t run = first; run < end; run++) {
        uint32_t near[RUN_LENGTH];
        uint32_t count = 0;
        for (uint32_t i = run * RUN_LENGTH, last = end_of_run(world, run); i < last; i++) {
            verdicts[i] = VERDICT_FAR;
            near[count] = i;
            count +=
                aabb_overlap(mesh.proxies[key_high(pairs[i])].reach, mesh.proxies[key_low(pairs[i])].reach);
        }
        uint32_t contacts = 0;
        uint32_t fits = 0;
        for (uint32_t i = 0; i < count; i++) {
            unsigned found = sift_pair(&mesh, pairs[near[i]]);
            verdicts[near[i]] = (uint8_t)found;
            contacts += found >= VERDICT_PACKED;
            fits += found == VERDICT_OPEN;
        }
        world->now.runs.at[run] = (pair_run){contacts, fits, count > 0, false};
    }
    return 0;
}

static bool lay_out_runs(sim *world, uint32_t runs) {
    pair_run total = {0};
    for (pair_run *run = world->now.runs.at; run < world->now.runs.at + runs; run++) {
        pair_run counted = *run;
        run->first_contact = total.first_contact;
        run->first_fit = total.first_fit;
        total.first_contact += counted.first_contact;
        total.first_fit += counted.first_fit;
    }
    world->now.runs.at[runs] = total;
    return array_resize(&world->heap, &world->contacts, total.first_contact) &&
           array_resize(&world->heap, &world->now.seats, total.first_contact) &&
           array_resize(&world->heap, &world->now.fits, total.first_fit) &&
           array_resize(&world->heap, &world->patches, total.first_fit);
}

/* The old contacts from here to the next run's are this run's to carry on or to end. */
static uint32_t first_old_contact(const sim *world, uint32_t run) {
    const contact_array *old = &world->now.old_contacts;
    if (run == 0 || run * RUN_LENGTH >= world->broad.pairs.count) {
        return run == 0 ? 0 : old->count;
    }
    return contact_place(old, world->broad.pairs.at[(size_t)run * RUN_LENGTH]);
}

ALWAYS_INLINE uint32_t end_contact(contact *old) {
    uint32_t parted = old->flags & CONTACT_TOUCHING ? CONTACT_PARTED : 0;
    old->flags |= parted;
    return parted;
}

/* Lists the run's pairs that get a contact. Returns how many, and the worst verdict of the others. */
ALWAYS_INLINE uint32_t list_contacts(const sim *world, uint32_t run, uint32_t *listed, unsigned *worst) {
    const uint8_t *verdicts = world->now.verdicts.at;
    uint32_t count = 0;
    unsigned seen = 0;
    for (uint32_t i = run * RUN_LENGTH, last = end_of_run(world, run); i < last; i++) {
        listed[count] = i;
        count += verdicts[i] >= VERDICT_PACKED;
        seen |= 1U << (verdicts[i] & 7U);
    }
    *worst = seen & 1U << VERDICT_WATCHED ? VERDICT_WATCHED : VERDICT_GUARDED;
    return count;
}

/* Returns the flags of all its contacts, old and new. */
static uint32_t make_run_contacts(sim *world, uint32_t run, contact *old, const contact *old_end) {
    slice *now = &world->now;
    const uint64_t *pairs = world->broad.pairs.at;
    const proxy *proxies = world->broad.proxies.at;
    uint8_t *verdicts = now->verdicts.at;
    uint32_t listed[RUN_LENGTH];
    unsigned worst;
    uint32_t count = list_contacts(world, run, listed, &worst);
    contact *next = count > 0 ? world->contacts.at + now->runs.at[run].first_contact : NULL;
    seat *taken = count > 0 ? now->seats.at + now->runs.at[run].first_contact : NULL;
    uint32_t next_fit = now->runs.at[run].first_fit;
    uint32_t flags = 0;
    for (uint32_t i = 0; i < count; i++, next++, taken++) {
        uint64_t key = pairs[listed[i]];
        for (; old != old_end && old->key < key; old++) {
            flags |= end_contact(old);
        }
        contact *was = old != old_end && old->key == key ? old++ : NULL;
        *next = was ? *was : (contact){.key = key, .patch = NONE};
        *taken = (seat){proxies[key_high(key)].owner, proxies[key_low(key)].owner, NONE, NONE};
        unsigned found = verdicts[listed[i]];
        if (found == VERDICT_OPEN) {
            taken->fit = next_fit++;
            found = meet_pair(world, next, taken->fit);
            worst = max_u32(worst, found);
        } else {
            next->flags = (next->flags & (found & WITHIN_SKIN ? CONTACT_TOUCHING : 0)) | CONTACT_SEATED;
            next->patch = NONE;
            found = VERDICT_GUARDED;
        }
        verdicts[listed[i]] = (uint8_t)found;
        flags |= next->flags;
        if (was && was->flags & ~next->flags & CONTACT_TOUCHING) {
            flags |= end_contact(was);
        }
    }
    for (; old != old_end; old++) {
        flags |= end_contact(old);
    }
    now->runs.at[run].worst = now->runs.at[run].worst ? (uint8_t)worst : VERDICT_FAR;
    now->runs.at[run].has_news = flags & (CONTACT_PARTED | CONTACT_STIRS);
    return flags;
}

static uint32_t make_contacts(void *context, uint32_t first, uint32_t end) {
    sim *world = context;
    contact *old = world->now.old_contacts.at;
    uint32_t flags = 0;
    for (uint32_t run = first, from = first_old_contact(world, first); run < end; run++) {
        uint32_t to = first_old_contact(world, run + 1);
        flags |= make_run_contacts(world, run, old ? old + from : NULL, old ? old + to : NULL);
        from = to;
    }
    return flags;
}

static void act_on_news(sim *world, uint32_t run) {
    slice *now = &world->now;
    for (uint32_t i = first_old_contact(world, run), end = first_old_contact(world, run + 1); i < end; i++) {
        if (now->old_contacts.at[i].flags & CONTACT_PARTED) {
            now->old_contacts.at[i].flags &= ~(uint32_t)CONTACT_PARTED;
            report_parting(world, &now->old_contacts.at[i]);
        }
    }
    for (uint32_t i = now->runs.at[run].first_contact;
         world->state.sleepers > 0 && i < now->runs.at[run + 1].first_contact; i++) {
        if (world->contacts.at[i].flags & CONTACT_STIRS) {
            world->contacts.at[i].flags &= ~(uint32_t)CONTACT_STIRS;
            stir_sleeper(world, now->seats.at[i].body_a);
            stir_sleeper(world, now->seats.at[i].body_b);
        }
    }
}

void restore_old_contacts(sim *world) {
    array_swap(&world->contacts, &world->now.old_contacts);
    array_swap(&world->patches, &world->now.old_patches);
}

void sort_out_pairs(sim *world) {
    slice *now = &world->now;
    restore_old_contacts(world);
    world->contacts.count = world->patches.count = now->seats.count = now->fits.count = 0;
    now->any_seated = false;
    uint32_t runs = max_u32((world->broad.pairs.count + RUN_LENGTH - 1) / RUN_LENGTH, 1);
    if (!array_resize(&world->heap, &now->runs, runs + 1) ||
        !array_resize(&world->heap, &now->verdicts, world->broad.pairs.count)) {
        return;
    }
    share_out(world->hands, sift_runs, world, runs, 2);
    if ((runs == 1 && now->runs.at[0].worst == VERDICT_FAR && now->old_contacts.count == 0) ||
        !lay_out_runs(world, runs)) {
        return;
    }
    uint32_t flags = share_out(world->hands, make_contacts, world, runs, 1);
    now->any_seated = flags & CONTACT_SEATED;
    for (uint32_t run = 0; flags & (CONTACT_PARTED | CONTACT_STIRS) && run < runs; run++) {
        if (now->runs.at[run].has_news) {
            act_on_news(world, run);
        }
    }
}
