#include "step/foresight.h"

#include "step/contact_store.h"
#include "step/paths.h"
#include "step/surface.h"

/* A body that has stuck this often is being crushed. The wall wins, and the piston passes through it. */
enum { MOST_STICKS = 4 };

static bool due_before(const due *a, const due *b) {
    return a->time < b->time ||
           (a->time == b->time && (a->key < b->key || (a->key == b->key && a->kind < b->kind)));
}

static void queue_due(sim *world, due item) {
    if (!array_make_room(&world->heap, &world->now.queue, 1)) {
        return;
    }
    due *heap = world->now.queue.at;
    uint32_t at = world->now.queue.count++;
    item.stamp = world->now.stamp;
    for (; at > 0 && due_before(&item, &heap[(at - 1) / 2]); at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = item;
}

static due pop_due(slice *now) {
    due *heap = now->queue.at;
    due first = heap[0];
    uint32_t count = --now->queue.count;
    due last = heap[count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; child = 2 * at + 1) {
        child += due_before(&heap[child + 1], &heap[child]) & (child + 1 < count);
        if (!due_before(&heap[child], &last)) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return first;
}

bool take_next_due(sim *world, due *next) {
    while (world->now.queue.count > 0) {
        *next = pop_due(&world->now);
        if (max_u32(world->paths.at[next->body_a].changed, world->paths.at[next->body_b].changed) <=
            next->stamp) {
            return true;
        }
    }
    return false;
}

void queue_renewal(sim *world, uint32_t id, double time) {
    uint32_t piece = world->bodies.at[id].first_part;
    queue_due(world, (due){time, key_of(piece, piece), id, id, 0, DUE_RENEWAL});
}

static double core_radius(const sim *world, const part *piece) {
    return greater(piece->inner / 2, lesser(world->state.limits.skin / 4, piece->arm));
}

sweep core_sweep(const sim *world, const part *piece) {
    sweep moving = part_sweep(world, piece);
    if (is_dynamic(world, piece->body)) {
        moving.shape = (hull){&piece->centroid, &piece->centroid, 1, false, core_radius(world, piece)};
        moving.arm = vec_distance(piece->centroid, moving.local_center);
    }
    return moving;
}

static bool is_guarded_from(const sim *world, const tally *rider, uint32_t wall) {
    if (world->bodies.at[wall].type == CAROM_STATIC) {
        return true;
    }
    return rider->sticks < MOST_STICKS && !(rider->flags & TALLY_STUCK && rider->leader == wall);
}

/* Between two dynamic bodies, the guard only keeps one from passing right through the other. */
static bool needs_guard(const sim *world, const part *a, const part *b, double time) {
    const tally *note_a = &world->tallies.at[a->body];
    const tally *note_b = &world->tallies.at[b->body];
    if (note_a->mode == MODE_FIXED || note_b->mode == MODE_FIXED) {
        return note_a->mode == MODE_FIXED ? is_guarded_from(world, note_b, a->body)
                                          : is_guarded_from(world, note_a, b->body);
    }
    vec velocity =
        vec_sub(world->paths.at[b->body].way.first.velocity, world->paths.at[a->body].way.first.velocity);
    return !(note_a->flags & note_b->flags & TALLY_STUCK) &&
           dot(velocity, velocity) * squared(world->now.seconds - time) > squared((a->inner + b->inner) / 2);
}

static bool is_sleeping(const tally *note) {
    return note->flags & TALLY_ASLEEP && note->mode != MODE_FIXED;
}

static due_kind kind_of_search(const sim *world, uint64_t key, const tally *a, const tally *b,
                               seating seated) {
    if (a->mode == MODE_FREE || b->mode == MODE_FREE || is_sleeping(a) || is_sleeping(b)) {
        return DUE_IMPACT;
    }
    bool solved = (a->mode >= MODE_CROWD && b->mode >= MODE_CROWD) || seated == SEATED ||
                  (seated == MAYBE_SEATED && contact_flags(world, key) & CONTACT_SEATED);
    return solved ? DUE_GUARD : DUE_IMPACT;
}

static sweep_outcome search_hulls(const sim *world, uint64_t key, due_kind kind, sweep_rules *rules,
                                  double *time) {
    const part *a = &world->parts.at[key_high(key)];
    const part *b = &world->parts.at[key_low(key)];
    sweep sweep_a = kind == DUE_GUARD ? core_sweep(world, a) : part_sweep(world, a);
    sweep sweep_b = kind == DUE_GUARD ? core_sweep(world, b) : part_sweep(world, b);
    if (kind == DUE_CROSSING) {
        return contact_flags(world, key) & CONTACT_TOUCHING ? find_exit(&sweep_a, &sweep_b, rules, time)
                                                            : find_entry(&sweep_a, &sweep_b, rules, time);
    }
    rules->seams = kind == DUE_IMPACT ? seams_between(world, a, b) : rules->seams;
    return find_impact(&sweep_a, &sweep_b, rules, time);
}

/* Returns the least gap that it came across. */
ALWAYS_INLINE double search_pair(sim *world, uint64_t key, due_kind kind, double time) {
    const part *a = &world->parts.at[key_high(key)];
    const part *b = &world->parts.at[key_low(key)];
    const tolerances *limits = &world->state.limits;
    bool leaning = is_leaning(&world->tallies.at[a->body]) | is_leaning(&world->tallies.at[b->body]);
    double least_gap = 0;
    sweep_rules rules = {time,
                         world->now.seconds,
                         limits->touch,
                         limits->slack,
                         limits->still_speed * (leaning && kind == DUE_IMPACT ? 1 : 1e-7),
                         {.allowance = 0},
                         &least_gap};
    world->counts.searches++;
    sweep_outcome outcome;
    if (a->flags & b->flags & PART_CENTERED && kind == DUE_IMPACT) {
        outcome = find_disc_impact(&world->paths.at[a->body].way, &world->paths.at[b->body].way,
                                   a->radius + b->radius, &rules, &time);
    } else {
        outcome = search_hulls(world, key, kind, &rules, &time);
    }
    if (outcome != SWEEP_MISS) {
        queue_due(world, (due){time, key, a->body, b->body, 0, outcome == SWEEP_HIT ? kind : DUE_RECHECK});
    }
    return least_gap;
}

static void guard_pair(sim *world, uint64_t key, double time) {
    if (needs_guard(world, &world->parts.at[key_high(key)], &world->parts.at[key_low(key)], time)) {
        search_pair(world, key, DUE_GUARD, time);
    }
}

void foresee_pair(sim *world, uint64_t key, double time, seating seated) {
    const part *a = &world->parts.at[key_high(key)];
    const part *b = &world->parts.at[key_low(key)];
    const tally *note_a = &world->tallies.at[a->body];
    const tally *note_b = &world->tallies.at[b->body];
    uint32_t flags = a->flags | b->flags;
    due_kind kind = flags & PART_SENSOR ? DUE_CROSSING : kind_of_search(world, key, note_a, note_b, seated);
    if (kind == DUE_GUARD) {
        guard_pair(world, key, time);
    } else if (kind == DUE_IMPACT || world->now.budget >= 0) {
        /* A part that is well into a thin wall has no telling which side is out, and might miss it. */
        bool buried = search_pair(world, key, kind, time) < -world->state.limits.skin;
        if (buried && !(flags & (PART_SENSOR | PART_ONE_WAY)) &&
            (note_a->mode == MODE_FIXED || note_b->mode == MODE_FIXED)) {
            guard_pair(world, key, time);
        }
    }
}

void mark_changed(sim *world, uint32_t id) {
    world->paths.at[id].changed = ++world->now.stamp;
    if (!(world->tallies.at[id].flags & TALLY_PENDING) && array_push(&world->heap, &world->now.changed, id)) {
        world->tallies.at[id].flags |= TALLY_PENDING;
    }
}

static void foresee_part(sim *world, uint32_t piece, double time) {
    const proxy *proxies = world->broad.proxies.at;
    index_array near = broadphase_search(&world->broad, proxies[piece].reach, world->now.trees);
    EACH (uint32_t, other, near) {
        /* Of two bodies that have both changed, the second to look sees to their pair. */
        if (proxies_may_meet(&proxies[piece], &proxies[*other]) &&
            !(world->tallies.at[proxies[*other].owner].flags & TALLY_PENDING) &&
            !parts_ignore_each_other(world, &world->parts.at[piece], &world->parts.at[*other])) {
            foresee_pair(world, pair_key(piece, *other), time, MAYBE_SEATED);
        }
    }
}

void look_again(sim *world, double time) {
    EACH (uint32_t, id, world->now.changed) {
        update_reach(world, *id);
        EACH_PART (piece, world, *id) {
            foresee_part(world, piece, time);
        }
        set_tally_flags(&world->tallies.at[*id], TALLY_PENDING, false);
    }
    world->now.changed.count = 0;
}
