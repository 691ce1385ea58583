/* A delta is the state's header, and then for each array its dirty spans, each with its bytes, and an empty
 * span. Dirty bits are never cleared, so they cover every delta that was ever made from the baseline. */
#include "world/snapshot/baseline.h"

#include "world/snapshot/changes.h"
#include "world/snapshot/state.h"

enum {
    PAGE_BYTES = 128,
    COMPARED_BYTES = 1024, /* at a time */
    MAX_ARRAYS_OF_A_KIND = 8,
    MIN_FIXED_BYTES = 32 << 10 /* less than this is copied in the time that it takes to mark the rest */
};

struct baseline {
    uint64_t copy_size;
    uint64_t max_delta;    /* 0 if it has no use for deltas; its bits are then not set up */
    uint64_t static_edits; /* the world's count, when the bits were last up to date */
    uint64_t dirty[];      /* the copy follows these */
};

/* Bytes of one array. */
typedef struct span {
    uint64_t first, end;
} span;

static size_t size_of_bits(size_t copy_size) {
    return (copy_size / PAGE_BYTES / 64 + 1) * sizeof(uint64_t);
}

static bool has_deltas(const baseline *base) {
    return WITH_DELTAS && base->max_delta > 0;
}

static char *copy_in(const baseline *base) {
    return (char *)base->dirty + size_of_bits((size_t)base->copy_size);
}

static size_t size_now(const copied_array *array) {
    return array->now->count * array->item_size;
}

/* The bytes that both the world and the copy have of it. */
static size_t shared_size(const copied_array *array) {
    return size_now(array) < array->size ? size_now(array) : array->size;
}

/* ---- Dirty bits ---- */

/* The pages that hold any of these bytes of the copy. */
static void mark_dirty(baseline *base, size_t first, size_t end) {
    for (size_t page = first / PAGE_BYTES; first < end && page * PAGE_BYTES < end; page++) {
        base->dirty[page / 64] |= 1ULL << page % 64;
    }
}

/* The first byte of the copy from `first` on whose page is dirty, or clean; at most `end`. */
static size_t seek(const baseline *base, size_t first, size_t end, bool dirty) {
    for (size_t page = first / PAGE_BYTES; page * PAGE_BYTES < end; page = (page / 64 + 1) * 64) {
        uint64_t word = (dirty ? base->dirty[page / 64] : ~base->dirty[page / 64]) >> page % 64;
        if (word != 0) {
            size_t found = (page + lowest_bit_64(word)) * PAGE_BYTES;
            return found < first ? first : found < end ? found : end;
        }
    }
    return end;
}

/* Goes on from `run` to the next span that both have and that is dirty, or clean. */
static bool next_span(const baseline *base, const copied_array *array, bool dirty, span *run) {
    size_t end = array->start + shared_size(array);
    size_t first = seek(base, array->start + (size_t)run->end, end, dirty);
    *run = (span){first - array->start, seek(base, first, end, !dirty) - array->start};
    return first < end;
}

typedef struct marker {
    baseline *base;
    copied_array arrays[FIXED_ITEMS][MAX_ARRAYS_OF_A_KIND];
    uint32_t counts[FIXED_ITEMS];
} marker;

static void mark_items(void *context, item_kind kind, uint32_t first, uint32_t count) {
    const marker *pen = context;
    for (uint32_t i = 0; count > 0 && i < pen->counts[kind]; i++) {
        const copied_array *array = &pen->arrays[kind][i];
        size_t end = (first + (size_t)count) * array->item_size;
        mark_dirty(pen->base, array->start + first * array->item_size,
                   array->start + (end < array->size ? end : array->size));
    }
}

static void mark_what_can_change(const carom_world *world, baseline *base) {
    marker pen = {.base = base};
    for (copied_array array = {0}; next_copied_array(world, copy_in(base), &array);) {
        item_kind kind = kind_of_items(world, array.now);
        if (kind < FIXED_ITEMS && pen.counts[kind] < MAX_ARRAYS_OF_A_KIND) {
            pen.arrays[kind][pen.counts[kind]++] = array;
        } else if (kind != FIXED_ITEMS) {
            mark_dirty(base, array.start, array.start + array.size);
        }
    }
    visit_items_that_can_change(&world->sim, mark_items, &pen);
    base->static_edits = world->sim.broad.static_edits;
}

/* Compares the clean pages with the world. Returns whether any differed. */
static bool mark_what_differs(const carom_world *world, baseline *base) {
    bool any = false;
    for (copied_array array = {0}; next_copied_array(world, copy_in(base), &array);) {
        const char *now = array.now->at;
        const char *kept = copy_in(base) + array.start;
        for (span run = {0}; next_span(base, &array, false, &run);) {
            for (size_t at = (size_t)run.first; at < run.end; at += COMPARED_BYTES) {
                size_t size = run.end - at < COMPARED_BYTES ? (size_t)run.end - at : COMPARED_BYTES;
                if (memcmp(now + at, kept + at, size) != 0) {
                    mark_dirty(base, array.start + at, array.start + at + size);
                    any = true;
                }
            }
        }
        size_t gone = array.start + shared_size(&array); /* it may grow back with other items */
        any |= seek(base, gone, array.start + array.size, false) < array.start + array.size;
        mark_dirty(base, gone, array.start + array.size);
    }
    return any;
}

/* ---- Writing ---- */

/* Returns the size that it takes. With NULL it writes nothing. */
static size_t write_span(char *delta, size_t at, const raw_array *array, span run) {
    size_t size = (size_t)(run.end - run.first);
    if (delta) {
        memcpy(delta + at, &run, sizeof run);
    }
    if (delta && size > 0) {
        memcpy(delta + at + sizeof run, (const char *)array->at + run.first, size);
    }
    return sizeof run + size;
}

/* Likewise. */
static size_t write_spans(const carom_world *world, const baseline *base, char *delta) {
    size_t size = state_header_size();
    for (copied_array array = {0}; next_copied_array(world, copy_in(base), &array);) {
        for (span run = {0}; next_span(base, &array, true, &run);) {
            size += write_span(delta, size, array.now, run);
        }
        if (size_now(&array) > array.size) {
            size += write_span(delta, size, array.now, (span){array.size, size_now(&array)});
        }
        size += write_span(delta, size, array.now, (span){0});
    }
    return size;
}

size_t baseline_size(const carom_world *world) {
    size_t size = state_size(world);
    return sizeof(baseline) + size_of_bits(size) + size;
}

void baseline_write(const carom_world *world, baseline *base) {
    size_t size = state_size(world);
    *base = (baseline){.copy_size = size};
    state_copy_out(world, copy_in(base));
    size_t fixed = estimate_fixed_size(&world->sim);
    if (WITH_DELTAS && fixed >= MIN_FIXED_BYTES && fixed >= size / 4) {
        memset(base->dirty, 0, size_of_bits(size));
        mark_what_can_change(world, base);
        size_t drifted = 2 * write_spans(world, base, NULL) + size / 64;
        base->max_delta = drifted < size / 4 * 3 ? drifted : size / 4 * 3;
    }
}

size_t delta_prepare(const carom_world *world, baseline *base) {
    if (!has_deltas(base)) {
        return 0;
    }
    if (base->static_edits != world->sim.broad.static_edits) {
        mark_what_can_change(world, base);
        mark_what_differs(world, base);
    }
    ASSERT(!mark_what_differs(world, base));
    size_t size = write_spans(world, base, NULL);
    return size <= base->max_delta ? size : 0;
}

void delta_write(const carom_world *world, const baseline *base, char *delta) {
    state_copy_header_out(world, delta);
    write_spans(world, base, delta);
}

/* ---- Restoring ---- */

static void revert_array(const baseline *base, const copied_array *array, bool wholly) {
    char *now = array->now->at;
    const char *kept = copy_in(base) + array->start;
    if (wholly && shared_size(array) > 0) {
        memcpy(now, kept, shared_size(array));
    }
    for (span run = {0}; !wholly && next_span(base, array, true, &run);) {
        memcpy(now + run.first, kept + run.first, (size_t)(run.end - run.first));
    }
}

/* Returns where the next array's spans start. */
static const char *apply_spans(const raw_array *array, const char *spans) {
    for (;;) {
        span run;
        memcpy(&run, spans, sizeof run);
        spans += sizeof run;
        if (run.end == 0) {
            return spans;
        }
        memcpy((char *)array->at + run.first, spans, (size_t)(run.end - run.first));
        spans += run.end - run.first;
    }
}

bool baseline_restore(carom_world *world, baseline *base, const char *delta) {
    bool wholly = !has_deltas(base) || base->static_edits != world->sim.broad.static_edits;
    ASSERT(wholly || !mark_what_differs(world, base));
    if (!state_copy_header_in(world, delta ? delta : copy_in(base))) {
        return false;
    }
    const char *spans = WITH_DELTAS && delta ? delta + state_header_size() : NULL;
    for (copied_array array = {0}; next_copied_array(world, copy_in(base), &array);) {
        revert_array(base, &array, wholly);
        spans = spans ? apply_spans(array.now, spans) : NULL;
    }
    base->static_edits = ++world->sim.broad.static_edits; /* to any other baseline, this is a static edit */
    return true;
}
