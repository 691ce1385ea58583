/* Copies of a world's state that it keeps itself, in a fixed amount of memory. As in a video, a key
 * moment is a baseline, and those after it are deltas from that. */
#include "base/number.h"
#include "world/checks.h"
#include "world/snapshot/baseline.h"

#include <string.h>

/* Its baseline or its delta follows it. */
typedef struct history_entry {
    struct history_entry *earlier, *later;
    struct history_entry *key; /* itself, or the last key before it */
    uint64_t step;
    uint64_t size;      /* with this header; a multiple of 8 */
    uint64_t since_key; /* the size of the deltas from its key, up to its own */
} history_entry;

static void remove_entry(history *past, history_entry *gone) {
    *(gone->earlier ? &gone->earlier->later : &past->oldest) = gone->later;
    *(gone->later ? &gone->later->earlier : &past->newest) = gone->earlier;
    past->moments--;
    past->bytes -= gone->size;
}

/* It is a key, and takes its deltas with it. */
static void remove_oldest(history *past) {
    const history_entry *key = past->oldest;
    while (past->oldest && past->oldest->key == key) {
        remove_entry(past, past->oldest);
    }
}

static baseline *baseline_of(const history_entry *kept) {
    return (baseline *)(void *)(kept->key + 1);
}

static size_t entry_size(size_t contents) {
    return (sizeof(history_entry) + contents + 7) / 8 * 8;
}

static size_t offset_of(const history *past, const history_entry *kept) {
    return (size_t)((const char *)kept - past->block);
}

/* Goes just after the newest, or back at the start of the block, over the oldest. It must fit the block. */
static history_entry *add_key(history *past, uint64_t step, size_t size) {
    size_t end = past->newest ? offset_of(past, past->newest) + (size_t)past->newest->size : 0;
    size_t start = size <= past->size - end ? end : 0;
    while (past->oldest) {
        size_t oldest = offset_of(past, past->oldest);
        if (start == end ? oldest < start || oldest >= start + size : oldest < end && oldest >= size) {
            break;
        }
        remove_oldest(past);
    }
    history_entry *added = (history_entry *)(void *)(past->block + start);
    *added = (history_entry){.earlier = past->newest, .key = added, .step = step, .size = size};
    *(past->newest ? &past->newest->later : &past->oldest) = added;
    past->newest = added;
    past->moments++;
    past->bytes += size;
    return added;
}

/* The same for a delta from the newest's key. NULL, with the history empty, if that key had to make way. */
static history_entry *add_delta(history *past, uint64_t step, size_t size) {
    history_entry *added = add_key(past, step, size);
    if (!added->earlier) {
        remove_entry(past, added);
        return NULL;
    }
    added->key = added->earlier->key;
    added->since_key = added->earlier->since_key + size;
    return added;
}

static void copy_entry(history *to, const history_entry *kept) {
    size_t size = (size_t)kept->size;
    history_entry *added =
        kept->key == kept ? add_key(to, kept->step, size) : add_delta(to, kept->step, size);
    memcpy(added + 1, kept + 1, size - sizeof *kept);
}

/* As many of the newest as fit an empty history, with the key that the first of them needs. */
static void copy_newest(history *to, const history *from) {
    const history_entry *first = NULL;
    uint64_t size = 0;
    for (const history_entry *kept = from->newest; kept; kept = kept->earlier) {
        size += kept->size;
        if (size + (kept->key == kept ? 0 : kept->key->size) > to->size) {
            break;
        }
        first = kept;
    }
    if (first && first->key != first) {
        copy_entry(to, first->key);
    }
    for (const history_entry *kept = first; kept; kept = kept->later) {
        copy_entry(to, kept);
    }
}

carom_status carom_history_limit(carom_world *world, uint64_t bytes) {
    TRY(need_world(world));
    if (bytes == world->history.size) {
        return CAROM_OK;
    }
    history made = {.size = (size_t)bytes};
    made.block = bytes > 0 && made.size == bytes ? memory_allocate(&world->sim.heap, made.size) : NULL;
    TRY(need_memory(world, made.block || bytes == 0));
    copy_newest(&made, &world->history);
    memory_release(&world->sim.heap, world->history.block);
    world->history = made;
    return CAROM_OK;
}

/* A key's deltas make way all at once, so they may take only a quarter of the history. */
static bool record_delta(carom_world *world) {
    history *past = &world->history;
    const history_entry *last = past->newest;
    size_t size = last && last->since_key < past->size / 4 ? delta_prepare(world, baseline_of(last)) : 0;
    history_entry *added = size > 0 ? add_delta(past, world->sim.clock.step, entry_size(size)) : NULL;
    if (added) {
        delta_write(world, baseline_of(added), (char *)(added + 1));
    }
    return added != NULL;
}

carom_status carom_history_record(carom_world *world) {
    TRY(need_world(world));
    history *past = &world->history;
    size_t size = entry_size(baseline_size(world));
    if (size > past->size) {
        return error_set(
            &world->error, past->size == 0 ? CAROM_ERR_ARG : CAROM_ERR_LIMIT, "bytes",
            "one moment takes %s bytes and the history has %s; give it more with carom_history_limit",
            number_text((double)size).text, number_text((double)past->size).text);
    }
    while (past->newest && past->newest->step >= world->sim.clock.step) {
        remove_entry(past, past->newest);
    }
    if (!record_delta(world)) {
        baseline_write(world, baseline_of(add_key(past, world->sim.clock.step, size)));
    }
    return CAROM_OK;
}

carom_status carom_history_seek(carom_world *world, uint64_t step) {
    TRY(need_world(world));
    TRY(need_idle(world));
    const history_entry *found = world->history.newest;
    if (!found) {
        return REFUSE(world, "step", "the history is empty; call carom_history_record first");
    }
    while (found->step > step && found->earlier) {
        found = found->earlier;
    }
    const char *delta = found->key == found ? NULL : (const char *)(found + 1);
    return need_memory(world, baseline_restore(world, baseline_of(found), delta));
}

carom_status carom_history_read(carom_world *world, carom_history_state *state, uint32_t size) {
    deliver(state, size, NULL, 0);
    TRY(need_world(world));
    const history *past = &world->history;
    if (past->newest) {
        carom_history_state read = {past->oldest->step, past->newest->step, past->moments, past->bytes};
        deliver(state, size, &read, sizeof read);
    }
    return CAROM_OK;
}
