/* A pool of strings with a copying collector, and an open-addressing hash table with linear probing. */
#include "world/labels.h"

#include "sim/static_edits.h"

#include <string.h>

label_copy copy_label(const char *text) {
    label_copy copy;
    copy.given = text != NULL;
    memcpy(copy.text, text ? text : "", text ? strlen(text) + 1 : 1);
    return copy;
}

/* FNV-1a, with its high bits folded down. */
static uint32_t home_of_name(const labels *pool, const char *name) {
    uint32_t hash = 2166136261U;
    for (; *name; name++) {
        hash = (hash ^ (unsigned char)*name) * 16777619U;
    }
    return (hash ^ hash >> 15) & (pool->named.count - 1);
}

static const char *name_in_cell(const struct sim *sim, const labels *pool, uint32_t cell) {
    return label_text(pool, sim->cold.at[pool->named.at[cell]].name);
}

/* Where the name is, or would go. */
static uint32_t cell_of_name(const struct sim *sim, const labels *pool, const char *name) {
    uint32_t cell = home_of_name(pool, name);
    while (pool->named.at[cell] != NONE && strcmp(name_in_cell(sim, pool, cell), name) != 0) {
        cell = (cell + 1) & (pool->named.count - 1);
    }
    return cell;
}

uint32_t find_named_body(const struct sim *sim, const labels *pool, const char *name) {
    return pool->name_count == 0 ? NONE : pool->named.at[cell_of_name(sim, pool, name)];
}

static bool grow_name_table(struct sim *sim, labels *pool) {
    uint32_t size = max_u32(2 * pool->named.count, 16);
    if (!array_resize(&sim->heap, &pool->named, size)) {
        return false;
    }
    memset(pool->named.at, 0xFF, size * sizeof *pool->named.at);
    for (uint32_t id = 0; id < sim->cold.count; id++) {
        if (sim->cold.at[id].name != NONE) {
            pool->named.at[cell_of_name(sim, pool, label_text(pool, sim->cold.at[id].name))] = id;
        }
    }
    return true;
}

static uint32_t append_text(byte_array *texts, const char *text) {
    uint32_t label = texts->count;
    size_t size = strlen(text) + 1;
    memcpy(texts->at + label, text, size);
    texts->count += (uint32_t)size;
    return label;
}

static void move_label(const labels *pool, byte_array *to, uint32_t *label) {
    *label = *label == NONE ? NONE : append_text(to, label_text(pool, *label));
}

/* Destroyed things have dropped their labels. A joint that broke keeps its own until its slot is reused. */
static void collect_labels(struct sim *sim, labels *pool) {
    byte_array *kept = &sim->slice.spare;
    kept->count = 0;
    note_static_edit(sim);
    EACH (body_cold, cold, sim->cold) {
        move_label(pool, kept, &cold->name);
        move_label(pool, kept, &cold->tag);
    }
    EACH (struct joint, joint, sim->joints) {
        move_label(pool, kept, &joint->name);
    }
    EACH (struct field, field, sim->fields) {
        move_label(pool, kept, &field->name);
    }
    memcpy(pool->texts.at, kept->at, kept->count);
    pool->texts.count = pool->collected = kept->count;
    kept->count = 0;
}

bool labels_make_room(struct sim *sim, labels *pool) {
    uint32_t added = pool->texts.count - pool->collected; /* enough of them pay for a collection */
    bool due = added > 1024 + pool->collected + sim->cold.count + sim->joints.count;
    bool roomy = (2 * (pool->name_count + 1) <= pool->named.count || grow_name_table(sim, pool)) &&
                 (!due || array_reserve(&sim->heap, &sim->slice.spare, pool->texts.count)) &&
                 array_make_room(&sim->heap, &pool->texts, 2 * sizeof(label_copy));
    if (roomy && due) {
        collect_labels(sim, pool);
    }
    return roomy;
}

static bool label_is(const labels *pool, uint32_t label, const label_copy *text) {
    bool given = text && text->given;
    return label == NONE ? !given : given && strcmp(label_text(pool, label), text->text) == 0;
}

void set_label(labels *pool, uint32_t *label, const label_copy *text) {
    if (!label_is(pool, *label, text)) {
        *label = text && text->given ? append_text(&pool->texts, text->text) : NONE;
    }
}

/* Moves back each later name that can then be found sooner, so that no search stops short at the hole. */
static void empty_cell(const struct sim *sim, labels *pool, uint32_t hole) {
    uint32_t mask = pool->named.count - 1;
    for (uint32_t cell = (hole + 1) & mask; pool->named.at[cell] != NONE; cell = (cell + 1) & mask) {
        uint32_t home = home_of_name(pool, name_in_cell(sim, pool, cell));
        if (((cell - home) & mask) >= ((cell - hole) & mask)) {
            pool->named.at[hole] = pool->named.at[cell];
            hole = cell;
        }
    }
    pool->named.at[hole] = NONE;
    pool->name_count--;
}

void set_body_name(struct sim *sim, labels *pool, uint32_t id, const label_copy *name) {
    uint32_t *label = &sim->cold.at[id].name;
    if (label_is(pool, *label, name)) {
        return;
    }
    if (*label != NONE) {
        empty_cell(sim, pool, cell_of_name(sim, pool, label_text(pool, *label)));
    }
    set_label(pool, label, name);
    if (*label != NONE) {
        pool->named.at[cell_of_name(sim, pool, name->text)] = id;
        pool->name_count++;
    }
}
