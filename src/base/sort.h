/* Sorting keys, indices and records. The C library's qsort differs between platforms, and is slower. */
#ifndef CAROM_BASE_SORT_H
#define CAROM_BASE_SORT_H

#include "base/memory.h"

static inline uint64_t key_of(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

/* The same for two things in either order. */
static inline uint64_t pair_key(uint32_t a, uint32_t b) {
    return key_of(min_u32(a, b), max_u32(a, b));
}

static inline uint32_t key_high(uint64_t key) {
    return (uint32_t)(key >> 32);
}

static inline uint32_t key_low(uint64_t key) {
    return (uint32_t)key;
}

/* Ascending, in linear time. `spare` has room for as many keys. */
INTERNAL void sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count);
/* The same, and quicker, for keys whose low halves are in order already. */
INTERNAL void sort_keys_by_high(uint64_t *keys, uint64_t *spare, uint32_t count);
/* Ascending, in place: for short lists, and where memory must not be asked for. */
INTERNAL void sort_indices(uint32_t *indices, uint32_t count);
/* The same, and leaves each only once. */
INTERNAL void sort_without_repeats(index_array *indices);

/* A stable merge sort of any records. `spare` has room for as many. */
INTERNAL void sort_records(void *records, void *spare, uint32_t count, size_t size,
                           bool (*before)(const void *a, const void *b));

#endif
