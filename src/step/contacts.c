/* The solver gets a pair that rests, slides or rolls, one that overlaps deeply, and one in a crowd that
 * could close. Any other is watched, and meets in an exact impact if it meets at all. */
#include "step/contacts.h"

#include "step/course.h"
#include "step/report.h"
#include "step/surface.h"

/* A pair as the slice begins. */
typedef struct meeting {
    const part *a, *b;
    const body *body_a, *body_b;
    contact next; /* the last slice's, or a new one, on its way to this slice's list */
    bool crowded;
    double reach; /* the largest gap that is of interest */

    vec normal;
    uint32_t count;
    double gap[2], lever_a[2], lever_b[2];
    double rim_a, rim_b;
} meeting;

static patch make_patch(const meeting *pair, const manifold *found, vec offset) {
    const motion *b = &pair->body_b->now;
    patch made = {offset, b->angle - pair->body_a->now.angle, found->normal, {0, 0}, {0, 0}, 0, found->count};
    for (uint32_t i = 0; i < found->count; i++) {
        vec arm = vec_sub(found->points[i].at, b->center);
        made.gap[i] = found->points[i].gap;
        made.lever[i] = cross(arm, found->normal);
        made.rim = i == 0 || made.gap[1] < made.gap[0] ? dot(arm, found->normal) : made.rim;
    }
    return made;
}

/* `shift` and `turn` are how b has moved against a since the patch was made. */
static void read_patch(meeting *pair, const patch *kept, vec offset, vec shift, double turn) {
    pair->count = (uint32_t)kept->count;
    pair->rim_b = kept->rim;
    pair->rim_a = kept->rim + dot(offset, kept->normal);
    for (uint32_t i = 0; i < 2; i++) {
        pair->gap[i] = kept->gap[i] + dot(shift, kept->normal) + turn * kept->lever[i];
        pair->lever_b[i] = kept->lever[i];
        pair->lever_a[i] = kept->lever[i] + cross(offset, kept->normal);
    }
}

/* Two polygons that have hardly moved against each other touch where they did. */
static bool reuse_patch(const sim *world, meeting *pair, patch *kept) {
    *kept = world->now.old_patches.at[pair->next.patch];
    vec offset =
        unrotate(pair->body_a->rotation, vec_sub(pair->body_b->now.center, pair->body_a->now.center));
    vec shift = vec_sub(offset, kept->offset);
    double turn = pair->body_b->now.angle - pair->body_a->now.angle - kept->angle;
    if (vec_taxicab(shift) + fabs(turn) * lesser(pair->a->arm, pair->b->arm) > world->state.limits.skin ||
        turn * turn * pair->b->arm > world->state.limits.slack / 8) {
        return false;
    }
    read_patch(pair, kept, offset, shift, turn);
    pair->normal = rotate(pair->body_a->rotation, kept->normal);
    return true;
}

/* Returns whether `kept` is worth keeping. */
static bool measure_hulls(const sim *world, meeting *pair, patch *kept) {
    if (pair->next.patch != NONE && reuse_patch(world, pair, kept)) {
        return true;
    }
    vec offset = vec_sub(pair->body_b->now.center, pair->body_a->now.center);
    double furthest = pair->a->arm + pair->a->radius + pair->b->arm + pair->b->radius + pair->reach;
    if (dot(offset, offset) > furthest * furthest && !((pair->a->flags | pair->b->flags) & PART_WALL)) {
        return false;
    }
    sweep a = part_sweep(world, pair->a);
    sweep b = part_sweep(world, pair->b);
    manifold found;
    sweep_collide(&a, &pair->body_a->now, &b, &pair->body_b->now, pair->reach,
                  seams_between(world, pair->a, pair->b), &found);
    if (found.count == 0) {
        return false;
    }
    *kept = make_patch(pair, &found, offset);
    read_patch(pair, kept, offset, ZERO_VEC, 0);
    pair->normal = found.normal;
    kept->offset = unrotate(pair->body_a->rotation, offset);
    kept->normal = unrotate(pair->body_a->rotation, found.normal);
    return !((pair->a->flags | pair->b->flags) & PART_CENTERED);
}

ALWAYS_INLINE void measure_discs(meeting *pair) {
    vec apart = vec_sub(pair->body_b->now.center, pair->body_a->now.center);
    double radii = pair->a->radius + pair->b->radius;
    if (dot(apart, apart) > squared(radii + pair->reach)) {
        return;
    }
    double distance = vec_length(apart);
    pair->normal = distance > 1e-100 ? vec_scale(apart, 1 / distance) : (vec){0, 1};
    pair->count = 1;
    pair->gap[0] = distance - radii;
    pair->lever_a[0] = 0;
    pair->lever_b[0] = 0;
    pair->rim_a = pair->a->radius + pair->gap[0] / 2;
    pair->rim_b = -(pair->b->radius + pair->gap[0] / 2);
}

ALWAYS_INLINE double parting_speed(const meeting *pair, uint32_t point) {
    const motion *a = &pair->body_a->now;
    const motion *b = &pair->body_b->now;
    return dot(pair->normal, vec_sub(b->velocity, a->velocity)) + b->spin * pair->lever_b[point] -
           a->spin * pair->lever_a[point];
}

/* The least of those, over the points within a gap; infinity if there are none. */
ALWAYS_INLINE double slowest_within(const meeting *pair, double gap) {
    double first = pair->gap[0] < gap ? parting_speed(pair, 0) : HUGE_VAL;
    return pair->count > 1 && pair->gap[1] < gap ? lesser(first, parting_speed(pair, 1)) : first;
}

ALWAYS_INLINE double least_gap(const meeting *pair) {
    return pair->count > 1 ? lesser(pair->gap[0], pair->gap[1]) : pair->gap[0];
}

ALWAYS_INLINE bool belongs_to_solver(const sim *world, const meeting *pair, double restitution) {
    const tolerances *limits = &world->state.limits;
    if (pair->crowded || least_gap(pair) < -limits->skin) {
        return true;
    }
    if (pair->next.flags & CONTACT_LOADED) {
        double speed = slowest_within(pair, limits->skin);
        return speed < limits->calm_speed && -restitution * speed < limits->calm_speed;
    }
    /* Between free bodies, even the slowest touch is an impact. */
    uint8_t mode_a = world->tallies.at[pair->a->body].mode;
    uint8_t mode_b = world->tallies.at[pair->b->body].mode;
    bool leaning = mode_a == MODE_HELD || mode_a == MODE_CROWD || mode_b == MODE_HELD || mode_b == MODE_CROWD;
    double noise = 1e-7 * (limits->still_speed + vec_taxicab(pair->body_a->now.velocity));
    return fabs(slowest_within(pair, limits->slack)) < (leaning ? limits->still_speed : noise);
}

/* When a contact gains or loses its second point, the nearer point takes the load. */
ALWAYS_INLINE void share_load(meeting *pair) {
    if ((pair->count == 2) != ((pair->next.flags & CONTACT_TWO_POINTS) != 0)) {
        float *force = pair->next.normal_force;
        float total = force[0] + force[1];
        bool second = pair->count == 2 && pair->gap[1] < pair->gap[0];
        force[second] = total;
        force[!second] = 0;
        pair->next.flags ^= CONTACT_TWO_POINTS;
    }
}

ALWAYS_INLINE bool needs_lever(const part *piece, const body *owner) {
    return piece->flags & PART_CONVEYOR || (!(piece->flags & PART_CENTERED) && owner->type != CAROM_STATIC);
}

ALWAYS_INLINE void take_seat(sim *world, meeting *pair, surface mixed) {
    slice *now = &world->now;
    double touch = world->state.limits.touch; /* a touch that is only rounding carries no load */
    share_load(pair);
    pair->next.flags |= CONTACT_SEATED;
    seat *taken = &now->seats.at[now->seats.count++];
    *taken = (seat){pair->a->body,
                    pair->b->body,
                    world->contacts.count,
                    NONE,
                    (float)pair->normal.x,
                    (float)pair->normal.y,
                    (float)(pair->gap[0] + touch),
                    (float)pair->rim_a,
                    (float)pair->rim_b,
                    mixed.friction,
                    mixed.restitution,
                    mixed.rolling};
    if (needs_lever(pair->a, pair->body_a) || needs_lever(pair->b, pair->body_b)) {
        uint32_t last = pair->count - 1;
        taken->lever = now->lever_seats.count;
        lever_seat levers = {{(float)pair->lever_a[0], (float)pair->lever_a[last]},
                             {(float)pair->lever_b[0], (float)pair->lever_b[last]},
                             (float)(pair->gap[last] + touch),
                             (pair->a->flags | pair->b->flags) & PART_CONVEYOR
                                 ? (float)conveyor_speed(world, pair->a, pair->b)
                                 : 0};
        (void)array_push(&world->heap, &now->lever_seats, levers);
    }
}

/* A sleeper is woken by an impact, or by being pressed into. Until then it keeps the contacts it had. */
static bool meet_sleeper(sim *world, const meeting *pair) {
    if (least_gap(pair) < -world->state.limits.slack &&
        !(pair->next.flags & CONTACT_TOUCHING && least_gap(pair) > -world->state.limits.skin)) {
        stir_sleeper(world, pair->a->body);
        stir_sleeper(world, pair->b->body);
    }
    return pair->next.flags & CONTACT_TOUCHING;
}

ALWAYS_INLINE bool is_sleeper(const body *item) {
    return item->type == CAROM_DYNAMIC && !(item->flags & BODY_AWAKE);
}

/* Between two crowd bodies, as far as they might close; but a far contact's straight-line gap is a poor
 * guess, so no more than their own size. */
ALWAYS_INLINE double crowd_reach(const sim *world, const meeting *pair) {
    const motion *a = &pair->body_a->now;
    const motion *b = &pair->body_b->now;
    double size_a = pair->body_a->type == CAROM_DYNAMIC ? pair->a->inner : pair->b->inner;
    double size_b = pair->body_b->type == CAROM_DYNAMIC ? pair->b->inner : pair->a->inner;
    double speed = vec_taxicab(vec_sub(b->velocity, a->velocity)) + fabs(a->spin) * pair->a->arm +
                   fabs(b->spin) * pair->b->arm;
    return world->state.limits.skin +
           lesser(0.05 * (size_a + size_b) + speed * world->now.seconds, size_a + size_b);
}

/* Returns whether the pair has a contact in this slice. */
ALWAYS_INLINE bool meet_solids(sim *world, meeting *pair, bool discs) {
    const tally *note_a = &world->tallies.at[pair->a->body];
    const tally *note_b = &world->tallies.at[pair->b->body];
    bool sleeper = is_sleeper(pair->body_a) || is_sleeper(pair->body_b);
    pair->crowded = note_a->mode >= MODE_CROWD && note_b->mode >= MODE_CROWD && !sleeper;
    pair->reach = pair->crowded ? crowd_reach(world, pair) : world->state.limits.skin;
    pair->count = 0;
    patch kept;
    bool keep_patch = false;
    if (discs) {
        measure_discs(pair);
    } else {
        keep_patch = measure_hulls(world, pair, &kept);
    }
    pair->next.patch = NONE;
    bool touching = pair->next.flags & CONTACT_TOUCHING;
    if (pair->count == 0 ||
        ((pair->a->flags | pair->b->flags) & PART_ONE_WAY &&
         passes_one_way(world, pair->a, pair->b, pair->normal, least_gap(pair), touching))) {
        return false;
    }
    if (sleeper) {
        return meet_sleeper(world, pair);
    }
    if ((note_a->flags | note_b->flags) & TALLY_LIVELY && !pair->crowded &&
        least_gap(pair) > -world->state.limits.skin) {
        return touching;
    }
    surface mixed = combine_surfaces(world, pair->a, pair->b);
    if (!belongs_to_solver(world, pair, mixed.restitution)) {
        /* An unloaded touch that is slow stays a touch, so that its events do not flicker. */
        bool slow = fabs(slowest_within(pair, world->state.limits.skin)) < world->state.limits.calm_speed;
        pair->next =
            (contact){.key = pair->next.key, .patch = NONE, .flags = pair->next.flags & CONTACT_TOUCHING};
        return touching && slow;
    }
    if (touching && least_gap(pair) > world->state.limits.skin) {
        report_parting(world, &pair->next);
        pair->next.flags &= ~(uint32_t)CONTACT_TOUCHING;
    }
    if (keep_patch) {
        pair->next.patch = world->patches.count;
        (void)array_push(&world->heap, &world->patches, kept);
    }
    take_seat(world, pair, mixed);
    return true;
}

static bool meet_hulls(sim *world, meeting *pair) {
    return meet_solids(world, pair, false);
}

/* `next` is the pair's last contact, or an empty one. */
ALWAYS_INLINE void sort_out_pair(sim *world, contact next) {
    meeting pair;
    pair.a = &world->parts.at[key_high(next.key)];
    pair.b = &world->parts.at[key_low(next.key)];
    pair.body_a = &world->bodies.at[pair.a->body];
    pair.body_b = &world->bodies.at[pair.b->body];
    pair.next = next;
    pair.next.flags &= ~(uint32_t)CONTACT_SEATED;

    bool lasts = false;
    if (!parts_ignore_each_other(world, pair.a, pair.b)) {
        if ((pair.a->flags | pair.b->flags) & PART_SENSOR) {
            lasts = next.flags & CONTACT_TOUCHING;
        } else if (pair.a->flags & pair.b->flags & PART_CENTERED) {
            lasts = meet_solids(world, &pair, true);
        } else {
            meeting copy = pair; /* so that the discs' meeting never has to leave the registers */
            lasts = meet_hulls(world, &copy);
            pair.next = copy.next;
        }
        world->now.watched.at[world->now.watched.count] = next.key;
        world->now.watched.count += !(pair.next.flags & CONTACT_SEATED);
    }
    if (lasts) {
        array_append(&world->contacts, pair.next);
    } else if (next.flags & CONTACT_TOUCHING) {
        report_parting(world, &next);
    }
}

/* Steps over the old contacts before `key`, whose pairs are no longer near. */
ALWAYS_INLINE uint32_t end_contacts_before(sim *world, uint32_t old, uint64_t key) {
    const contact_array *list = &world->now.old_contacts;
    for (; old < list->count && list->at[old].key < key; old++) {
        if (list->at[old].flags & CONTACT_TOUCHING) {
            report_parting(world, &list->at[old]);
        }
    }
    return old;
}

static bool make_room_for_pairs(sim *world, uint32_t count) {
    return array_make_room(&world->heap, &world->contacts, count) &&
           array_make_room(&world->heap, &world->now.seats, count) &&
           array_make_room(&world->heap, &world->now.watched, count);
}

void restore_old_contacts(sim *world) {
    array_swap(&world->contacts, &world->now.old_contacts);
    array_swap(&world->patches, &world->now.old_patches);
}

void sort_out_pairs(sim *world) {
    enum { BATCH = 64 };
    slice *now = &world->now;
    restore_old_contacts(world);
    world->contacts.count = 0;
    world->patches.count = 0;
    now->seats.count = 0;
    now->lever_seats.count = 0;
    now->watched.count = 0;

    const key_array pairs = world->broad.pairs;
    const proxy *proxies = world->broad.proxies.at;
    uint32_t old = 0;
    for (uint32_t first = 0; first < pairs.count && make_room_for_pairs(world, BATCH); first += BATCH) {
        /* Which reaches overlap is hard to foresee, so sift a batch without branching. */
        uint64_t near[BATCH];
        uint32_t count = 0;
        for (uint32_t i = first; i < min_u32(first + BATCH, pairs.count); i++) {
            const proxy *a = &proxies[key_high(pairs.at[i])];
            const proxy *b = &proxies[key_low(pairs.at[i])];
            near[count] = pairs.at[i];
            count += aabb_overlap(a->reach, b->reach);
        }
        for (uint32_t i = 0; i < count; i++) {
            old = end_contacts_before(world, old, near[i]);
            bool known = old < now->old_contacts.count && now->old_contacts.at[old].key == near[i];
            sort_out_pair(world,
                          known ? now->old_contacts.at[old++] : (contact){.key = near[i], .patch = NONE});
        }
    }
    end_contacts_before(world, old, UINT64_MAX);
}
