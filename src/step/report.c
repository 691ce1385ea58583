#include "step/report.h"

#include "step/contact_store.h"

enum { EVENT_DROPPED = -1 };

carom_event *report_body(sim *world, int32_t kind, uint32_t id, double time) {
    if (!array_make_room(&world->heap, &world->events, 1)) {
        return NULL;
    }
    carom_event *event = &world->events.at[world->events.count++];
    /* Field by field: compilers clear a record of this size with an instruction that is slow to start. */
    event->kind = kind;
    event->step = (uint32_t)(world->state.step + 1);
    event->time = step_start_time(&world->state) + (world->now.start + time);
    event->a = body_handle(world, id);
    event->b.bits = event->shape_a.bits = event->shape_b.bits = event->joint.bits = 0;
    event->point = world->bodies.at[id].now.center;
    event->normal = ZERO_VEC;
    event->speed = event->impulse = 0;
    return event;
}

carom_event *report_pair(sim *world, int32_t kind, uint64_t key, double time, vec point, vec normal) {
    bool swap = world->parts.at[key_low(key)].flags & PART_SENSOR;
    const part *a = &world->parts.at[swap ? key_low(key) : key_high(key)];
    const part *b = &world->parts.at[swap ? key_high(key) : key_low(key)];
    if (kind != CAROM_EVENT_IMPACT && (a->flags | b->flags) & PART_SIBLINGS) {
        /* A pad is both entered and touched, and those are two stories. */
        piece_event noted = {key_of(2 * a->shape + ((a->flags & PART_SENSOR) != 0), b->shape), key,
                             world->events.count};
        (void)array_push(&world->heap, &world->now.piece_events, noted);
    }
    carom_event *event = report_body(world, kind, a->body, time);
    if (event) {
        event->b = body_handle(world, b->body);
        event->shape_a = shape_handle(world, a->shape);
        event->shape_b = shape_handle(world, b->shape);
        event->point = point;
        event->normal = swap ? vec_negate(normal) : normal;
    }
    return event;
}

void report_impact(sim *world, uint64_t key, double time, vec point, vec normal, double speed,
                   double impulse) {
    carom_event *event = report_pair(world, CAROM_EVENT_IMPACT, key, time, point, normal);
    if (event) {
        event->speed = speed;
        event->impulse = impulse;
    }
}

void report_parting(sim *world, const contact *pair) {
    uint32_t a = world->parts.at[key_high(pair->key)].body;
    uint32_t b = world->parts.at[key_low(pair->key)].body;
    vec point = world->bodies.at[is_dynamic(world, b) ? b : a].now.center;
    report_pair(world, pair->flags & CONTACT_SENSOR ? CAROM_EVENT_LEAVE : CAROM_EVENT_END, pair->key, 0,
                point, ZERO_VEC);
}

static bool piece_event_before(const void *a, const void *b) {
    return ((const piece_event *)a)->shapes < ((const piece_event *)b)->shapes;
}

/* How many pairs of the two shapes' pieces touched as the slice began. A shape's parts are numbered in
 * a row, so those contacts lie around this pair's place in the list. */
static int32_t pieces_touching(const sim *world, uint64_t key) {
    const contact_array *old = &world->now.old_contacts;
    const part *parts = world->parts.at;
    uint32_t first = contact_place(old, key);
    while (first > 0 && parts[key_high(old->at[first - 1].key)].shape == parts[key_high(key)].shape) {
        first--;
    }
    bool visit = (parts[key_high(key)].flags | parts[key_low(key)].flags) & PART_SENSOR;
    uint32_t sought = CONTACT_TOUCHING | (visit ? CONTACT_SENSOR : 0);
    int32_t count = 0;
    for (uint32_t i = first;
         i < old->count && parts[key_high(old->at[i].key)].shape == parts[key_high(key)].shape; i++) {
        count += (old->at[i].flags & (CONTACT_TOUCHING | CONTACT_SENSOR)) == sought &&
                 parts[key_low(old->at[i].key)].shape == parts[key_low(key)].shape;
    }
    return count;
}

static bool is_beginning(const carom_event *event) {
    return event->kind == CAROM_EVENT_BEGIN || event->kind == CAROM_EVENT_ENTER;
}

/* Over the events of one pair of shapes. An end that a beginning follows at once is no end either. */
static void merge_run(sim *world, const piece_event *run, uint32_t count) {
    int32_t touching = pieces_touching(world, run[0].parts);
    carom_event *last_end = NULL;
    for (uint32_t i = 0; i < count; i++) {
        carom_event *event = &world->events.at[run[i].event];
        bool begins = is_beginning(event);
        touching += begins ? 1 : -1;
        bool resumes = begins && last_end && last_end->time == event->time;
        if (resumes) {
            last_end->kind = EVENT_DROPPED;
        }
        last_end = !begins && touching == 0 ? event : NULL;
        event->kind = resumes || touching != (begins ? 1 : 0) ? EVENT_DROPPED : event->kind;
    }
}

void merge_piece_events(sim *world) {
    piece_event *noted = world->now.piece_events.at;
    uint32_t count = world->now.piece_events.count;
    if (world->heap.failed ||
        !array_reserve(&world->heap, &world->now.spare, (uint64_t)count * sizeof *noted)) {
        return;
    }
    sort_records(noted, world->now.spare.at, count, sizeof *noted, piece_event_before);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && noted[end].shapes == noted[first].shapes) {
            end++;
        }
        merge_run(world, noted + first, end - first);
    }
    uint32_t kept = world->now.first_event;
    for (uint32_t i = kept; i < world->events.count; i++) {
        if (world->events.at[i].kind != EVENT_DROPPED) {
            world->events.at[kept++] = world->events.at[i];
        }
    }
    world->events.count = kept;
}
