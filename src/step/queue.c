#include "step/queue.h"

ALWAYS_INLINE bool due_before(const due *a, const due *b) {
    if (a->time == b->time) {
        return a->key < b->key || (a->key == b->key && a->kind < b->kind);
    }
    return a->time < b->time;
}

/* Fills a hole in the heap, from there upward. */
ALWAYS_INLINE void raise_due(due *heap, uint32_t hole, due item) {
    for (; hole > 0 && due_before(&item, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = item;
}

void queue_due(sim *world, due_kind kind, uint64_t key, uint32_t body_a, uint32_t body_b, double time) {
    slice *now = &world->now;
    if (array_make_room(&world->heap, &now->queue, 1)) {
        raise_due(now->queue.at, now->queue.count++, (due){time, key, body_a, body_b, now->stamp, kind});
    }
}

void queue_renewal(sim *world, uint32_t id, double time) {
    uint32_t piece = world->bodies.at[id].first_part;
    queue_due(world, DUE_RENEWAL, key_of(piece, piece), id, id, time);
}

/* The hole sinks all the way, which takes no branch that is hard to foresee, and the last item fills it. */
static void drop_first_due(slice *now) {
    due *heap = now->queue.at;
    uint32_t count = --now->queue.count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += due_before(&heap[child + 1], &heap[child]) & (child + 1 < count);
        heap[hole] = heap[child];
        hole = child;
    }
    raise_due(heap, hole, heap[count]);
}

/* In a large world each impact is among records that have long left the cache. */
static void prefetch_side(const sim *world, uint32_t id, uint32_t piece) {
    PREFETCH(&world->paths.at[id].way);
    PREFETCH(&world->paths.at[id].banked);
    PREFETCH(&world->bodies.at[id].now);
    PREFETCH(&world->bodies.at[id].inverse_mass);
    PREFETCH(&world->tallies.at[id]);
    PREFETCH(&world->body_slots.generations.at[id]);
    if (piece != NONE) {
        PREFETCH(&world->parts.at[piece].body);
        PREFETCH(&world->parts.at[piece].next);
        PREFETCH(&world->broad.proxies.at[piece]);
    }
}

bool take_next_due(sim *world, due *next) {
    slice *now = &world->now;
    while (now->queue.count > 0) {
        *next = now->queue.at[0];
        drop_first_due(now);
        if (now->queue.count > LANES) {
            prefetch_side(world, now->queue.at[0].body_a, key_high(now->queue.at[0].key));
            prefetch_side(world, now->queue.at[0].body_b, key_low(now->queue.at[0].key));
        }
        if (max_u32(world->paths.at[next->body_a].changed, world->paths.at[next->body_b].changed) <=
            next->stamp) {
            return true;
        }
    }
    return false;
}
