/* Appends to the event log, and merges the events of shapes that have several parts. */
#include "sim/events.h"

#include "base/sort.h"
#include "sim/contact_cache.h"

enum { EVENT_DROPPED = -1 };

carom_event *report_body(struct sim *sim, int32_t kind, uint32_t id, double time) {
    if (!array_make_room(&sim->heap, &sim->events, 1)) {
        return NULL;
    }
    carom_event *event = &sim->events.at[sim->events.count++];
    /* Field by field: compilers clear a record of this size with an instruction that is slow to start. */
    event->kind = kind;
    event->step = (uint32_t)(sim->clock.step + 1);
    event->time = step_start_time(sim) + (sim->slice.start + time);
    event->a = body_handle(sim, id);
    event->b.bits = event->shape_a.bits = event->shape_b.bits = event->joint.bits = 0;
    event->point = sim->bodies.at[id].motion.center;
    event->normal = ZERO_VEC;
    event->speed = event->impulse = 0;
    event->user_a = event->user_b = event->shape_user_a = event->shape_user_b = 0;
    event->column = event->row = -1;
    return event;
}

static void name_cell(carom_event *event, uint32_t cell) {
    event->column = column_of(cell);
    event->row = row_of(cell);
}

/* Two shapes' events are merged in separate runs: for each of two sensors that see each other, and for a pad
 * as it is entered and as it is touched. */
enum { RUN_OF_VISITS = 1, RUN_SWAPPED = 2, RUNS_OF_A_PAIR = 4 };

/* The key of the first run of a pair of parts' shapes. */
static uint64_t shapes_of(const struct sim *sim, uint64_t key) {
    return key_of(sim->parts.at[key_high(key)].shape, RUNS_OF_A_PAIR * sim->parts.at[key_low(key)].shape);
}

/* With `swap`, the key's second part is named first. */
static carom_event *report_parts(struct sim *sim, int32_t kind, uint64_t key, bool swap, double time,
                                 vec point, vec normal) {
    const struct part *a = &sim->parts.at[swap ? key_low(key) : key_high(key)];
    const struct part *b = &sim->parts.at[swap ? key_high(key) : key_low(key)];
    if (kind != CAROM_EVENT_IMPACT && (a->flags | b->flags) & PART_SIBLINGS) {
        uint32_t run = (swap ? RUN_SWAPPED : 0) | ((a->flags | b->flags) & PART_SENSOR ? RUN_OF_VISITS : 0);
        part_event noted = {shapes_of(sim, key) + run, sim->events.count, sensor_cell(sim, a, b), 0};
        (void)array_push(&sim->heap, &sim->slice.part_events, noted);
    }
    carom_event *event = report_body(sim, kind, a->body, time);
    if (event) {
        event->b = body_handle(sim, b->body);
        event->shape_a = shape_handle(sim, a->shape);
        event->shape_b = shape_handle(sim, b->shape);
        event->point = point;
        name_cell(event, cell_of_pair(sim, a, b));
        event->normal = swap ? vec_negate(normal) : normal;
    }
    return event;
}

void report_pair(struct sim *sim, int32_t kind, uint64_t key, double time, vec point, vec normal) {
    const struct part *a = &sim->parts.at[key_high(key)];
    const struct part *b = &sim->parts.at[key_low(key)];
    bool swap = is_named_first(sim, b, a);
    report_parts(sim, kind, key, swap, time, point, normal);
    if (sense_each_other(a, b)) {
        report_parts(sim, kind, key, !swap, time, point, normal);
    }
}

void report_impact(struct sim *sim, uint64_t key, double time, vec point, vec normal, double speed,
                   double impulse) {
    carom_event *event = report_parts(sim, CAROM_EVENT_IMPACT, key, false, time, point, normal);
    if (event) {
        event->speed = speed;
        event->impulse = impulse;
    }
}

/* An end has no point of contact, so it is placed at a body that moves. */
static vec point_of_end(const struct sim *sim, uint32_t a, uint32_t b) {
    return sim->bodies.at[is_dynamic(sim, b) ? b : a].motion.center;
}

void report_contact_end(struct sim *sim, const struct contact *pair) {
    vec point =
        point_of_end(sim, sim->parts.at[key_high(pair->key)].body, sim->parts.at[key_low(pair->key)].body);
    report_pair(sim, pair->flags & CONTACT_SENSOR ? CAROM_EVENT_LEAVE : CAROM_EVENT_END, pair->key, 0, point,
                ZERO_VEC);
}

static void report_shapes(struct sim *sim, int32_t kind, uint32_t shape_a, uint32_t shape_b, uint32_t cell) {
    uint32_t a = sim->shapes.at[shape_a].body;
    uint32_t b = sim->shapes.at[shape_b].body;
    carom_event *event = report_body(sim, kind, a, 0);
    if (event) {
        event->b = body_handle(sim, b);
        event->shape_a = shape_handle(sim, shape_a);
        event->shape_b = shape_handle(sim, shape_b);
        event->point = point_of_end(sim, a, b);
        name_cell(event, cell);
    }
}

void report_removed_contact(struct sim *sim, const removed_contact *removed) {
    int32_t kind = removed->sensors > 0 ? CAROM_EVENT_LEAVE : CAROM_EVENT_END;
    report_shapes(sim, kind, key_high(removed->shapes), key_low(removed->shapes), removed->cell);
    if (removed->sensors == 2) {
        report_shapes(sim, kind, key_low(removed->shapes), key_high(removed->shapes), removed->cell);
    }
}

uint32_t first_event_of_step(const struct sim *sim) {
    uint32_t first = sim->events.count;
    while (first > 0 && sim->events.at[first - 1].step == (uint32_t)(sim->clock.step + 1)) {
        first--;
    }
    return first;
}

/* A null body has the index of the ground, whose value is 0. */
void add_user_values(struct sim *sim) {
    for (uint32_t i = first_event_of_step(sim); i < sim->events.count; i++) {
        carom_event *event = &sim->events.at[i];
        event->user_a = sim->cold.at[handle_index(event->a.bits)].user;
        event->user_b = sim->cold.at[handle_index(event->b.bits)].user;
        if (event->shape_a.bits != 0) {
            event->shape_user_a = sim->shapes.at[handle_index(event->shape_a.bits)].user;
            event->shape_user_b = sim->shapes.at[handle_index(event->shape_b.bits)].user;
        }
    }
}

static bool part_event_before(const void *first, const void *second) {
    const part_event *a = first;
    const part_event *b = second;
    return a->shapes != b->shapes ? a->shapes < b->shapes : a->cell < b->cell;
}

/* Binary search: the first of some sorted events whose key is at least `shapes`, or else the last. */
static part_event *part_event_lower_bound(part_event *first, const part_event *end, uint64_t shapes) {
    for (size_t count = (size_t)(end - first); count > 1; count -= count / 2) {
        first += first[count / 2 - 1].shapes < shapes ? count / 2 : 0;
    }
    return first;
}

/* Sets `touching` in sorted events whose first shape is the same. A shape's parts are numbered in a row, so
 * its contacts lie together. They are gone through once for all events, since a chain may have thousands. */
static void count_touching(const struct sim *sim, part_event *events, const part_event *end) {
    const contact_array *old = &sim->slice.old_contacts;
    const struct shape *first = &sim->shapes.at[key_high(events->shapes)];
    uint32_t last = contact_lower_bound(old, key_of(first->first_part + first->part_count, 0));
    for (uint32_t i = contact_lower_bound(old, key_of(first->first_part, 0)); i < last; i++) {
        const struct contact *pair = &old->at[i];
        uint64_t shapes = shapes_of(sim, pair->key);
        part_event *found = part_event_lower_bound(events, end, shapes);
        for (; found < end && found->shapes - shapes < RUNS_OF_A_PAIR; found++) {
            uint32_t sought = CONTACT_TOUCHING | (found->shapes & RUN_OF_VISITS ? CONTACT_SENSOR : 0);
            found->touching += (pair->flags & (CONTACT_TOUCHING | CONTACT_SENSOR)) == sought &&
                               sensor_cell(sim, &sim->parts.at[key_high(pair->key)],
                                           &sim->parts.at[key_low(pair->key)]) == found->cell;
        }
    }
}

static bool is_beginning(const carom_event *event) {
    return event->kind == CAROM_EVENT_BEGIN || event->kind == CAROM_EVENT_ENTER;
}

/* Over the events of one pair of shapes. An end that a beginning follows at once is no end either. */
static void merge_run(struct sim *sim, const part_event *run, uint32_t count) {
    int32_t touching = run[0].touching;
    carom_event *last_end = NULL;
    for (uint32_t i = 0; i < count; i++) {
        carom_event *event = &sim->events.at[run[i].event];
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

void merge_part_events(struct sim *sim) {
    part_event *noted = sim->slice.part_events.at;
    uint32_t count = sim->slice.part_events.count;
    if (sim->heap.failed || !array_reserve(&sim->heap, &sim->slice.spare, (uint64_t)count * sizeof *noted)) {
        return;
    }
    sort_records(noted, sim->slice.spare.at, count, sizeof *noted, part_event_before);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && key_high(noted[end].shapes) == key_high(noted[first].shapes)) {
            end++;
        }
        count_touching(sim, noted + first, noted + end);
    }
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && !part_event_before(&noted[first], &noted[end])) {
            end++;
        }
        merge_run(sim, noted + first, end - first);
    }
    uint32_t kept = sim->slice.first_event;
    for (uint32_t i = kept; i < sim->events.count; i++) {
        if (sim->events.at[i].kind != EVENT_DROPPED) {
            sim->events.at[kept++] = sim->events.at[i];
        }
    }
    sim->events.count = kept;
}
