#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

/* Sits just before each aligned block. */
typedef struct block_header {
    void *start;
    size_t bytes;
} block_header;

void *memory_allocate(memory *heap, size_t bytes) {
    size_t padded = bytes + sizeof(block_header) + CACHE_LINE;
    char *start = NULL;
    if (padded > bytes) {
        start = heap->allocate ? heap->allocate(padded, heap->user) : malloc(padded);
    }
    if (!start) {
        heap->failed = true;
        return NULL;
    }
    char *block = start + sizeof(block_header);
    block += (CACHE_LINE - (uintptr_t)block % CACHE_LINE) % CACHE_LINE;
    ((block_header *)(void *)block)[-1] = (block_header){start, padded};
    heap->held += padded;
    return block;
}

void memory_release(memory *heap, void *block) {
    if (!block) {
        return;
    }
    block_header header = ((block_header *)block)[-1];
    heap->held -= header.bytes;
    if (heap->release) {
        heap->release(header.start, heap->user);
    } else {
        free(header.start);
    }
}

bool raw_array_grow(memory *heap, raw_array *array, size_t item_size, uint64_t wanted) {
    /* Large arrays grow by an eighth, since their slack is what a big world's memory is made of. */
    uint64_t capacity = wanted + (wanted * item_size < 16384 ? wanted : wanted / 8) + 4;
    if (capacity >= NONE || capacity > SIZE_MAX / item_size) {
        heap->failed = true;
        return false;
    }
    void *items = memory_allocate(heap, (size_t)capacity * item_size);
    if (!items) {
        return false;
    }
    if (array->count > 0) {
        memcpy(items, array->at, array->count * item_size);
    }
    memory_release(heap, array->at);
    array->at = items;
    array->capacity = (uint32_t)capacity;
    return true;
}

void raw_array_free(memory *heap, raw_array *array) {
    memory_release(heap, array->at);
    *array = (raw_array){0};
}
