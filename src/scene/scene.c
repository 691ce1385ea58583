/* The public calls for scenes and saved worlds. */
#include "base/error.h"
#include "base/float_mode.h"
#include "defs/property.h"
#include "scene/saved.h"
#include "scene/text.h"
#include "world/snapshot/solver_cache.h"

#include <string.h>

/* A file holds the rest of the def. */
static carom_world_def scene_host_def(const carom_world_def *host) {
    carom_world_def def = carom_world_def_default();
    def.id = host->id;
    def.simd = host->simd;
    def.threads = host->threads;
    def.allocate = host->allocate;
    def.release = host->release;
    def.allocator_user = host->allocator_user;
    def.run_jobs = host->run_jobs;
    def.jobs_user = host->jobs_user;
    def.contact_hook = host->contact_hook;
    def.contact_user = host->contact_user;
    return def;
}

static carom_status scene_fill_world(carom_world *world, memory *heap, const saved_parts *parts,
                                     carom_error *error) {
    cache_reader cache;
    if (cache_open(world, parts->cache, parts->cache_length, &cache) == CAROM_OK) {
        if (!scene_load_text(world, heap, parts->scene, parts->scene_length, error)) {
            return error->status;
        }
        if (cache_read(world, &cache) == CAROM_OK) {
            return CAROM_OK;
        }
    }
    *error = *carom_world_error(world);
    return error->status;
}

/* A scene is loaded as a saved world with no cache. */
static carom_status scene_load_any(const void *bytes, size_t length, const carom_world_def *given,
                                   carom_world **world, carom_error *error) {
    if (!bytes && length > 0) {
        return error_set(error, CAROM_ERR_ARG, "bytes", "bytes is NULL; pass the contents of the file");
    }
    carom_world_def host;
    saved_parts parts = {.scene = bytes, .scene_length = length};
    if (def_accept_new_world(given, &host, error) != CAROM_OK ||
        (saved_is_container(bytes, length) && saved_open(bytes, length, &parts, error) != CAROM_OK)) {
        return error->status;
    }
    host = scene_host_def(&host);
    memory heap = scene_heap(&host);
    if (carom_world_create(&host, world, error) == CAROM_OK &&
        scene_fill_world(*world, &heap, &parts, error) != CAROM_OK) {
        carom_world_destroy(*world);
        *world = NULL;
    }
    return error->status;
}

carom_status carom_scene_load(const void *bytes, size_t length, const carom_world_def *host,
                              carom_world **world, carom_error *error) {
    carom_world *loaded = NULL;
    carom_error fault = {0};
    float_mode games_mode = float_mode_enter();
    carom_status status = scene_load_any(bytes, length, host, &loaded, &fault);
    float_mode_leave(games_mode);
    if (error) {
        *error = fault;
    }
    if (world) {
        *world = loaded;
    } else {
        carom_world_destroy(loaded);
    }
    return status;
}

static carom_status scene_write_saved(carom_world *world, memory *heap, byte_array *file,
                                      carom_error *error) {
    if (!array_resize(heap, file, SAVED_HEADER_SIZE)) {
        return error_no_memory(error);
    }
    carom_status status = scene_write_text(world, heap, file, error);
    if (status != CAROM_OK) {
        return status;
    }
    size_t scene_length = file->count - SAVED_HEADER_SIZE;
    bool sealed = cache_write(world, heap, file) && saved_seal(heap, file, scene_length);
    return sealed ? CAROM_OK : error_no_memory(error);
}

typedef carom_status scene_producer(carom_world *world, memory *heap, byte_array *out, carom_error *error);

static carom_status scene_deliver(carom_world *world, scene_producer *produce, void *out, size_t capacity,
                                  size_t *total) {
    if (total) {
        *total = 0;
    }
    carom_world_def def = carom_world_def_default();
    carom_status status = carom_world_get(world, &def);
    if (status != CAROM_OK) {
        return status;
    }
    /* The error lies inside the world, which is ours to change. */
    carom_error *error = (carom_error *)carom_world_error(world);
    if (!out && capacity > 0) {
        return error_set(error, CAROM_ERR_ARG, "capacity",
                         "there is no buffer; pass a capacity of 0 to measure");
    }
    memory heap = scene_heap(&def);
    byte_array made = {0};
    float_mode games_mode = float_mode_enter();
    status = produce(world, &heap, &made, error);
    float_mode_leave(games_mode);
    if (status == CAROM_OK && capacity > 0) {
        memcpy(out, made.at, made.count < capacity ? made.count : capacity);
    }
    if (status == CAROM_OK && total) {
        *total = made.count;
    }
    array_free(&heap, &made);
    return status;
}

carom_status carom_scene_write(carom_world *world, char *text, size_t capacity, size_t *total) {
    return scene_deliver(world, scene_write_text, text, capacity, total);
}

carom_status carom_scene_save(carom_world *world, void *bytes, size_t capacity, size_t *total) {
    return scene_deliver(world, scene_write_saved, bytes, capacity, total);
}
