/* An allocator a tenth the size of libc's. The engine holds a few large arrays and seldom frees one, so the
 * first fit in one list of gaps is quick enough. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { PAGE_BYTES = 1 << 16, ALIGNMENT = 16 };

/* Stands before each block, and at the start of each gap. */
typedef struct header {
    _Alignas(ALIGNMENT) size_t bytes; /* with this header */
    struct header *next;              /* of a gap: the next one up */
} header;

static header *gaps;

static header *end_of(header *block) {
    return block + block->bytes / sizeof *block;
}

static void join_with_next(header *gap) {
    if (end_of(gap) == gap->next) {
        gap->bytes += gap->next->bytes;
        gap->next = gap->next->next;
    }
}

void free(void *ptr) {
    if (!ptr) {
        return;
    }
    header *block = (header *)ptr - 1;
    header *before = NULL;
    header **link = &gaps;
    for (; *link && *link < block; link = &before->next) {
        before = *link;
    }
    block->next = *link;
    *link = block;
    join_with_next(block);
    if (before) {
        join_with_next(before);
    }
}

/* Each growth makes JavaScript renew its views, so it is by an eighth at least, where that can be had. */
static bool grow(size_t bytes) {
    size_t pages = (bytes + PAGE_BYTES - 1) / PAGE_BYTES;
    size_t ample = pages + __builtin_wasm_memory_size(0) / 8;
    size_t first = __builtin_wasm_memory_grow(0, ample);
    if (first == SIZE_MAX) {
        ample = pages;
        first = __builtin_wasm_memory_grow(0, pages);
    }
    if (first == SIZE_MAX) {
        return false;
    }
    header *block =
        (header *)(first * PAGE_BYTES); /* NOLINT(performance-no-int-to-ptr): pages go by number */
    block->bytes = ample * PAGE_BYTES;
    free(block + 1);
    return true;
}

void *malloc(size_t size) {
    if (size > SIZE_MAX / 2) {
        return NULL;
    }
    size_t bytes = sizeof(header) + (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    do {
        for (header **link = &gaps; *link; link = &(*link)->next) {
            header *block = *link;
            if (block->bytes < bytes) {
                continue;
            }
            header rest = {block->bytes - bytes, block->next};
            block->bytes = bytes;
            *link = rest.bytes > 0 ? end_of(block) : rest.next;
            if (rest.bytes > 0) {
                **link = rest;
            }
            return block + 1;
        }
    } while (grow(bytes));
    return NULL;
}
