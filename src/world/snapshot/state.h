/* Everything that a world holds, listed once: to copy its state, and to free it. */
#ifndef CAROM_WORLD_SNAPSHOT_STATE_H
#define CAROM_WORLD_SNAPSHOT_STATE_H

#include "world/world.h"

INTERNAL size_t state_size(const carom_world *world);
INTERNAL void state_copy_out(const carom_world *world, char *bytes);

/* A copy starts with a header, which has all of the state but the arrays' items. */
INTERNAL size_t state_header_size(void);
INTERNAL void state_copy_header_out(const carom_world *world, char *bytes);
/* Takes a header that the same world gave, and leaves the items for the caller to put back. False, with
 * nothing changed, if out of memory. */
INTERNAL bool state_copy_header_in(carom_world *world, const char *bytes);

/* One of the state's arrays, and where a copy has it. */
typedef struct copied_array {
    raw_array *now; /* the world's own */
    size_t item_size;
    size_t start, size; /* in the copy, in bytes */
    uint32_t next;
} copied_array;

/* Goes through them in order, from all zero. */
INTERNAL bool next_copied_array(const carom_world *world, const char *copy, copied_array *array);

INTERNAL void free_arrays(carom_world *world);

#endif
