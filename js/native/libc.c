/* The package's own malloc and snprintf. Those of wasi-libc would be 8 KB of the gzipped download. */
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Address-ordered first fit, with coalescing. That is enough for an engine that holds a few large arrays. */

enum { PAGE = 65536, GRAIN = 16 };

typedef struct block {
    _Alignas(GRAIN) size_t size; /* with this header */
    struct block *next;          /* while it is free */
} block;

static block *free_blocks;

static block *block_after(block *at, size_t bytes) {
    return at + bytes / sizeof *at;
}

static void merge_with_next(block *at) {
    if (block_after(at, at->size) == at->next) {
        at->size += at->next->size;
        at->next = at->next->next;
    }
}

void free(void *ptr) {
    if (!ptr) {
        return;
    }
    block *freed = (block *)ptr - 1;
    block *previous = NULL;
    block **link = &free_blocks;
    for (; *link && *link < freed; link = &previous->next) {
        previous = *link;
    }
    freed->next = *link;
    *link = freed;
    merge_with_next(freed);
    if (previous) {
        merge_with_next(previous);
    }
}

/* Makes the free space at the end of memory at least `size`. `last` is the last free block, if any. */
static bool grow_memory(block *last, size_t size) {
    block *end = (block *)(__builtin_wasm_memory_size(0) * PAGE); /* NOLINT(performance-no-int-to-ptr) */
    size_t had = last && block_after(last, last->size) == end ? last->size : 0;
    size_t pages = (size - had + PAGE - 1) / PAGE;
    if (__builtin_wasm_memory_grow(0, pages) == SIZE_MAX) {
        return false;
    }
    end->size = pages * PAGE;
    free(end + 1);
    return true;
}

void *malloc(size_t size) {
    if (size > SIZE_MAX / 2) {
        return NULL;
    }
    size_t wanted = (size + GRAIN - 1) / GRAIN * GRAIN + sizeof(block);
    block *found = NULL;
    do {
        for (block **link = &free_blocks; *link; link = &found->next) {
            found = *link;
            if (found->size < wanted) {
                continue;
            }
            *link = found->next;
            if (found->size > wanted) {
                *link = block_after(found, wanted);
                **link = (block){found->size - wanted, found->next};
                found->size = wanted;
            }
            return found + 1;
        }
    } while (grow_memory(found, wanted));
    return NULL;
}

/* The conversions are %s, %.*s, %c, %d, %u, %02X, %04X and %%. tests/shrink.test.ts checks that the library
 * has no other. */

typedef struct sink {
    char *text;
    size_t room, length;
} sink;

static void put(sink *out, char letter) {
    if (++out->length < out->room) {
        out->text[out->length - 1] = letter;
    }
}

static void put_digits(sink *out, unsigned value, unsigned base, int width) {
    if (value >= base || width > 1) {
        put_digits(out, value / base, base, width - 1);
    }
    put(out, "0123456789ABCDEF"[value % base]);
}

int vsnprintf(char *restrict text, size_t room, const char *restrict format, va_list arguments) {
    sink out = {text, room, 0};
    for (const char *at = format; *at; at++) {
        if (*at != '%' || *++at == '%') {
            put(&out, *at);
        } else if (*at == 's' || *at == '.') {
            unsigned limit = *at == '.' ? va_arg(arguments, unsigned) : UINT32_MAX;
            at += *at == '.' ? 2 : 0;
            for (const char *string = va_arg(arguments, const char *); limit > 0 && *string; limit--) {
                put(&out, *string++);
            }
        } else if (*at == 'c') {
            put(&out, (char)va_arg(arguments, int));
        } else if (*at == '0') {
            put_digits(&out, va_arg(arguments, unsigned), 16, at[1] - '0');
            at += 2;
        } else {
            unsigned value = va_arg(arguments, unsigned);
            if (*at == 'd' && value > INT32_MAX) {
                put(&out, '-');
                value = 0U - value;
            }
            put_digits(&out, value, 10, 0);
        }
    }
    if (room > 0) {
        text[out.length < room ? out.length : room - 1] = '\0';
    }
    return (int)out.length;
}

int snprintf(char *restrict text, size_t room, const char *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, room, format, arguments);
    va_end(arguments);
    return length;
}
