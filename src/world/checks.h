/* What every call of the API does: look handles up, refuse bad input, and hand results over. */
#ifndef CAROM_WORLD_CHECKS_H
#define CAROM_WORLD_CHECKS_H

#include "base/error.h"
#include "world/world.h"

/* Returns from the caller on any status but CAROM_OK. */
#define TRY(call)                                                                                            \
    do {                                                                                                     \
        carom_status tried = (call);                                                                         \
        if (tried != CAROM_OK) {                                                                             \
            return tried;                                                                                    \
        }                                                                                                    \
    } while (0)

#define REFUSE(world, field, ...)                                                                            \
    (error_set(&(world)->error, CAROM_ERR_ARG, field, __VA_ARGS__), CAROM_ERR_ARG)

/* For what the default web download leaves out: see base/tuning.h. */
#define REFUSE_IN_SMALL_DOWNLOAD(world, field, feature)                                                      \
    REFUSE(world, field, "%s support is not loaded; await init({ scenes: true }) before making the world",   \
           feature)

/* A contact hook may be on any thread, so its error is not written down; carom_world_error supplies it. */
static inline carom_status need_world(const carom_world *world) {
    return !world ? CAROM_ERR_ARG : world->clock.stepping ? CAROM_ERR_BUSY : CAROM_OK;
}

static inline carom_status need_memory(carom_world *world, bool got) {
    return got ? CAROM_OK : (error_no_memory(&world->error), CAROM_ERR_MEMORY);
}

static inline carom_status need_room_for_labels(carom_world *world, bool any) {
    return need_memory(world, !any || labels_make_room(&world->sim, &world->labels));
}

/* Refuses a call from inside a step hook. */
INTERNAL carom_status need_idle(carom_world *world);
/* Refuses to make one more `thing` if the pool is full. */
INTERNAL carom_status need_slot(carom_world *world, const slot_pool *pool, const char *thing);
/* Refuses to give a `holder`, such as "a body", `count` of some `things` if that is over `most`. */
INTERNAL carom_status check_limit(carom_world *world, const char *holder, const char *things, uint32_t count,
                                  uint32_t most);
INTERNAL carom_status check_index(carom_world *world, const char *field, uint32_t index, uint32_t count);
INTERNAL carom_status refuse_stale(carom_world *world, const char *field, uint64_t handle);

static inline carom_status find_slot(carom_world *world, const slot_pool *pool, const char *field,
                                     uint64_t handle, uint32_t *id) {
    *id = slot_of(pool, world->sim.settings.world_id, handle);
    return *id != NONE ? CAROM_OK : (refuse_stale(world, field, handle), CAROM_ERR_STALE);
}

/* These check `world` too. */
static inline carom_status find_body(carom_world *world, carom_body handle, uint32_t *id) {
    TRY(need_world(world));
    return find_slot(world, &world->sim.body_slots, "body", handle.bits, id);
}

static inline carom_status find_shape(carom_world *world, carom_shape handle, uint32_t *id) {
    TRY(need_world(world));
    return find_slot(world, &world->sim.shape_slots, "shape", handle.bits, id);
}

static inline carom_status find_shape_to_change(carom_world *world, carom_shape handle, uint32_t *id) {
    TRY(find_shape(world, handle, id));
    note_edit_of_body(&world->sim, world->sim.shapes.at[*id].body);
    return CAROM_OK;
}

/* For a call that changes it: any body but that of the bounds. */
static inline carom_status find_own_body(carom_world *world, carom_body handle, uint32_t *id) {
    TRY(find_body(world, handle, id));
    note_edit_of_body(&world->sim, *id);
    return *id != GROUND ? CAROM_OK
                         : REFUSE(world, "body", "the bounds are not a body to change; use carom_world_set");
}

/* `purpose` ends the sentence "only a dynamic body can ...". */
static inline carom_status find_dynamic_body(carom_world *world, carom_body handle, const char *purpose,
                                             uint32_t *id) {
    TRY(find_body(world, handle, id));
    return is_dynamic(&world->sim, *id)
               ? CAROM_OK
               : REFUSE(world, "body", "only a dynamic body can %s; change its type first", purpose);
}

/* The null handle gives GROUND. */
static inline carom_status find_body_or_ground(carom_world *world, const char *field, carom_body handle,
                                               uint32_t *id) {
    *id = GROUND;
    return handle.bits == 0 ? CAROM_OK : find_slot(world, &world->sim.body_slots, field, handle.bits, id);
}

/* Null for GROUND. */
INTERNAL carom_body handle_unless_ground(const struct sim *sim, uint32_t id);

/* Fills the caller's `size` bytes, which may be NULL, from a record of ours. With no record, zeroes them. */
INTERNAL void deliver(void *out, size_t size, const void *record, size_t record_size);

#define CLEAR(out) deliver(out, sizeof *(out), NULL, 0)
#define DELIVER(out, value) deliver(out, sizeof *(out), &(value), sizeof(value))

/* A list of the caller's. */
typedef struct listing {
    char *at;
    uint32_t stride, capacity, count;
    uint32_t *total;
} listing;

/* Zeroes the total. */
INTERNAL listing start_listing(void *out, uint32_t stride, uint32_t capacity, uint32_t *total);
INTERNAL carom_status check_listing(carom_world *world, const listing *list);
INTERNAL void list_record(listing *list, const void *record, size_t size);

#endif
