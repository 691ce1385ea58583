/* The container of a saved world, which docs/scenes.md lays out. */
#ifndef CAROM_SCENE_SAVED_H
#define CAROM_SCENE_SAVED_H

#include "base/memory.h"
#include "carom/base.h"

enum { SAVED_HEADER_SIZE = 32, SAVED_CHECKSUM_SIZE = 8 };

typedef struct saved_parts {
    const char *scene, *cache;
    size_t scene_length, cache_length;
} saved_parts;

/* Whether the bytes start as a saved world does, whole or not. */
INTERNAL bool saved_is_container(const void *bytes, size_t length);
INTERNAL carom_status saved_open(const void *bytes, size_t length, saved_parts *parts, carom_error *error);

/* `file` holds room for the header, then the scene, then the cache. This fills in the header and adds
 * the checksum. False if the allocator refuses. */
INTERNAL bool saved_seal(memory *heap, byte_array *file, size_t scene_length);

#endif
