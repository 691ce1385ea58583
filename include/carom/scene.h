/* Scenes and saved worlds, to and from memory. */
#ifndef CAROM_SCENE_H
#define CAROM_SCENE_H

#include "base.h"
#include "world.h"

/* Creates a world from the bytes of a scene or of a saved world. `host` (NULL for the defaults) gives what
 * a file does not hold: id, simd, threads, job runner, allocator and contact hook.
 * Errors: FORMAT if the bytes cannot be read, with the line and column in `error`; ARG if `bytes` is NULL
 * and `length` is not 0; MEMORY. */
CAROM_API carom_status carom_scene_load(const void *bytes, size_t length, const carom_world_def *host,
                                        carom_world **world, carom_error *error);

/* Writes the world as a scene: UTF-8 JSON, with no closing zero. `total` is the length that it needs; the
 * text is whole only if that is no more than `capacity`.
 * Errors: LIMIT if the world is larger than a scene may be; MEMORY. */
CAROM_API carom_status carom_scene_write(carom_world *world, char *text, size_t capacity, size_t *total);

/* Writes a saved world, as carom_scene_write does a scene. It holds the scene, a checksum, and what the
 * world needs to go on with the same bits, events and handles. Any platform and any later release can load
 * it. Errors: LIMIT if the world is larger than a scene may be; MEMORY. */
CAROM_API carom_status carom_scene_save(carom_world *world, void *bytes, size_t capacity, size_t *total);

#endif
