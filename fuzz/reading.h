/* What must hold of any bytes that are given to carom_scene_load. */
#ifndef CAROM_FUZZ_READING_H
#define CAROM_FUZZ_READING_H

#include "base/memory.h"
#include "base/utf8.h"
#include "carom/carom.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define INSIST(condition)                                                                                    \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

/* Large worlds would only slow the search. */
enum { LARGEST_BLOCK = 1 << 20, MOST_SHAPES_STEPPED = 64, STEPS = 2 };

static inline void *allocate_modestly(size_t bytes, void *user) {
    (void)user;
    return bytes <= LARGEST_BLOCK ? malloc(bytes) : NULL;
}

static inline void release_block(void *block, void *user) {
    (void)user;
    free(block);
}

static inline carom_status load_modestly(const void *bytes, size_t length, carom_world **world,
                                         carom_error *error) {
    carom_world_def host = carom_world_def_default();
    host.allocate = allocate_modestly;
    host.release = release_block;
    carom_status status = carom_scene_load(bytes, length, &host, world, error);
    size_t said = strlen(error->message);
    INSIST(status == CAROM_OK || status == CAROM_ERR_FORMAT || status == CAROM_ERR_MEMORY);
    INSIST((status == CAROM_OK) == (*world != NULL) && (status == CAROM_OK) == (said == 0));
    INSIST(utf8_valid_length(error->message, said) == said && !strchr(error->message, '\n'));
    return status;
}

/* NULL if memory ran out. */
static inline carom_world *copy_by_saving(carom_world *world) {
    static char file[LARGEST_BLOCK];
    size_t length = 0;
    carom_world *copy = NULL;
    carom_status status = carom_scene_save(world, file, sizeof file, &length);
    INSIST(status == CAROM_OK || status == CAROM_ERR_MEMORY);
    carom_error error;
    if (status == CAROM_OK && load_modestly(file, length, &copy, &error) == CAROM_ERR_FORMAT) {
        fprintf(stderr, "its own save is refused: %s\n", error.message);
        abort();
    }
    return copy;
}

/* False if memory ran out. */
static inline bool step_and_hash(carom_world *world, uint64_t *hash) {
    for (int i = 0; i < STEPS; i++) {
        if (carom_world_step(world) == CAROM_ERR_MEMORY) {
            return false;
        }
    }
    carom_body_state states[MOST_SHAPES_STEPPED];
    uint32_t count = 0;
    carom_world_read_bodies(world, states, sizeof *states, COUNT_OF(states), &count);
    for (const carom_body_state *one = states; one < states + min_u32(count, COUNT_OF(states)); one++) {
        INSIST(isfinite(one->position.x + one->position.y + one->velocity.x + one->velocity.y + one->spin));
    }
    return carom_world_hash(world, hash) == CAROM_OK;
}

/* They are refused with a message, or give a world that steps, saves, and goes on with the same bits. */
static inline void check_reading(const void *bytes, size_t length) {
    carom_world *world = NULL;
    if (load_modestly(bytes, length, &world, &(carom_error){0}) != CAROM_OK) {
        return;
    }
    carom_world_stats stats;
    carom_world_read(world, &stats, sizeof stats);
    uint64_t hash = 0;
    uint64_t resumed_hash = 0;
    if (stats.shapes > MOST_SHAPES_STEPPED || step_and_hash(world, &hash)) {
        carom_world *resumed = copy_by_saving(world);
        if (resumed && stats.shapes <= MOST_SHAPES_STEPPED && step_and_hash(world, &hash) &&
            step_and_hash(resumed, &resumed_hash)) {
            INSIST(hash == resumed_hash);
        }
        carom_world_destroy(resumed);
    }
    carom_world_destroy(world);
}

#endif
