/* memcpy and its kin. WebAssembly's instructions for them are calls out of the module, which cost more than
 * copying a record does. So only this file is compiled with them, and it keeps them for long blocks. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t chunk __attribute__((vector_size(16), aligned(1), may_alias));

enum { LONGEST_LOOP = 512 }; /* bytes */

static bool suits_a_loop(size_t bytes) {
    return bytes >= sizeof(chunk) && bytes <= LONGEST_LOOP;
}

/* The last chunk may overlap the one before it. */
void *memcpy(void *restrict to, const void *restrict from, size_t bytes) {
    if (!suits_a_loop(bytes)) {
        return __builtin_memcpy(to, from, bytes);
    }
    size_t last = bytes - sizeof(chunk);
    for (size_t at = 0; at < last; at += sizeof(chunk)) {
        *(chunk *)((char *)to + at) = *(const chunk *)((const char *)from + at);
    }
    *(chunk *)((char *)to + last) = *(const chunk *)((const char *)from + last);
    return to;
}

void *memset(void *to, int value, size_t bytes) {
    if (value != 0 || !suits_a_loop(bytes)) {
        return __builtin_memset(to, value, bytes);
    }
    size_t last = bytes - sizeof(chunk);
    for (size_t at = 0; at < last; at += sizeof(chunk)) {
        *(chunk *)((char *)to + at) = (chunk){0};
    }
    *(chunk *)((char *)to + last) = (chunk){0};
    return to;
}

void *memmove(void *to, const void *from, size_t bytes) {
    return __builtin_memmove(to, from, bytes);
}
