/* The order does not change, so every sorted list stays sorted. */
#include "sim/renumber.h"

#include "base/sort.h"

typedef struct renumbering {
    struct sim *sim;
    uint32_t first, count;
    const uint32_t *new_id;
    part_lists lists[2];
    uint32_t list_count;
} renumbering;

uint32_t all_part_lists(struct sim *sim, part_lists lists[2]) {
    lists[0] = (part_lists){&sim->contacts,    &sim->incoming,    &sim->sleeping_contacts,
                            &sim->broad.pairs, &sim->broad.moved, &sim->broad.marks};
    lists[1] = sim->set_aside ? *sim->set_aside : lists[0];
    return sim->set_aside ? 2 : 1;
}

static uint32_t renumbered(const renumbering *change, uint32_t id) {
    return id - change->first < change->count ? change->new_id[id - change->first] : id;
}

static uint64_t renumbered_key(const renumbering *change, uint64_t key) {
    return key_of(renumbered(change, key_high(key)), renumbered(change, key_low(key)));
}

static void renumber_lists(const renumbering *change, const part_lists *lists) {
    EACH (struct contact, pair, *lists->contacts) {
        pair->key = renumbered_key(change, pair->key);
    }
    EACH (struct contact, pair, *lists->incoming) {
        pair->key = renumbered_key(change, pair->key);
    }
    EACH (sleeping_contact, sleeping, *lists->sleeping) {
        sleeping->contact.key = sleeping->contact.key ? renumbered_key(change, sleeping->contact.key) : 0;
    }
    uint32_t kept = 0;
    EACH (uint64_t, pair, *lists->pairs) {
        uint64_t key = lists->pairs->at[kept] = renumbered_key(change, *pair);
        kept += key_high(key) != NONE && key_low(key) != NONE;
    }
    lists->pairs->count = kept;
    kept = 0;
    EACH (uint32_t, id, *lists->moved) {
        lists->moved->at[kept] = renumbered(change, *id);
        kept += lists->moved->at[kept] != NONE;
    }
    lists->moved->count = kept;
}

static void vacate(const renumbering *change, uint32_t id) {
    change->sim->parts.at[id].flags = PART_REMOVED;
    broadphase_vacate(&change->sim->broad, id);
    for (uint32_t i = 0; i < change->list_count; i++) {
        change->lists[i].marks->at[id] = 0;
    }
}

static void move_part(const renumbering *change, uint32_t from, uint32_t to) {
    struct sim *sim = change->sim;
    struct part *part = &sim->parts.at[to];
    *part = sim->parts.at[from];
    bool lives = !(part->flags & PART_REMOVED);
    broadphase_relocate(&sim->broad, from, to, lives);
    for (uint32_t i = 0; i < change->list_count; i++) {
        change->lists[i].marks->at[to] = change->lists[i].marks->at[from];
    }
    vacate(change, from);
    if (lives) {
        uint32_t *of_shape = &sim->shapes.at[part->shape].first_part;
        uint32_t *of_body = &sim->bodies.at[part->body].first_part;
        *of_shape = *of_shape == from ? to : *of_shape;
        *of_body = *of_body == from ? to : *of_body;
        part->next = renumbered(change, part->next);
    }
}

/* Those that move down go first to last, and those that move up last to first, so none lands on another. */
void renumber_parts(struct sim *sim, uint32_t first, const index_array *new_id) {
    renumbering change = {sim, first, new_id->count, new_id->at, .list_count = 0};
    change.list_count = all_part_lists(sim, change.lists);
    for (uint32_t i = 0; i < change.count; i++) {
        if (new_id->at[i] == NONE) {
            vacate(&change, first + i);
        } else if (new_id->at[i] < first + i) {
            move_part(&change, first + i, new_id->at[i]);
        }
    }
    for (uint32_t i = change.count; i-- > 0;) {
        if (new_id->at[i] != NONE && new_id->at[i] > first + i) {
            move_part(&change, first + i, new_id->at[i]);
        }
    }
    for (uint32_t i = 0; i < change.list_count; i++) {
        renumber_lists(&change, &change.lists[i]);
    }
}

bool insert_empty_parts(struct sim *sim, uint32_t before, uint32_t count) {
    memory *heap = &sim->heap;
    index_array *new_id = &sim->slice.new_part_ids;
    renumbering change = {.sim = sim};
    change.list_count = all_part_lists(sim, change.lists);
    uint32_t total = sim->parts.count + count;
    const part_lists *last = &change.lists[change.list_count - 1];
    if (!array_resize(heap, new_id, sim->parts.count - before) || !array_reserve(heap, &sim->parts, total) ||
        !broadphase_make_room(heap, &sim->broad, count, (uint32_t[TREE_KINDS]){0}) ||
        !array_reserve(heap, last->marks, total) || !array_reserve(heap, last->moved, total + 1ULL)) {
        return false;
    }
    for (uint32_t i = 0; i < new_id->count; i++) {
        new_id->at[i] = before + i + count;
    }
    while (sim->parts.count < total) {
        vacate(&change, sim->parts.count++);
    }
    sim->broad.proxies.count = sim->broad.groups.count = last->marks->count = total;
    sim->broad.marks.count = max_u32(sim->broad.marks.count, total);
    sim->broad.static_edits++;
    renumber_parts(sim, before, new_id);
    return true;
}
