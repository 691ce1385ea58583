#include "base/sort.h"

#include <string.h>

enum { MOST_DIGIT_BITS = 11, FEW_KEYS = 48, MANY_KEYS = 1024 };

static void insertion_sort_keys(uint64_t *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t to = i;
        for (; to > 0 && keys[to - 1] > key; to--) {
            keys[to] = keys[to - 1];
        }
        keys[to] = key;
    }
}

static void radix_pass(const uint64_t *from, uint64_t *to, uint32_t count, uint32_t shift, uint32_t bits) {
    uint32_t place[1 << MOST_DIGIT_BITS];
    uint32_t mask = (1U << bits) - 1;
    memset(place, 0, sizeof *place << bits);
    for (uint32_t i = 0; i < count; i++) {
        place[from[i] >> shift & mask]++;
    }
    uint32_t total = 0;
    for (uint32_t digit = 0; digit <= mask; digit++) {
        uint32_t here = place[digit];
        place[digit] = total;
        total += here;
    }
    for (uint32_t i = 0; i < count; i++) {
        to[place[from[i] >> shift & mask]++] = from[i];
    }
}

static void sort_keys_from(uint64_t *keys, uint64_t *spare, uint32_t count, uint32_t least_bit) {
    if (count <= FEW_KEYS) {
        insertion_sort_keys(keys, count);
        return;
    }
    uint64_t varying = 0;
    for (uint32_t i = 1; i < count; i++) {
        varying |= keys[i] ^ keys[0];
    }
    uint64_t *from = keys;
    uint64_t *to = spare;
    for (varying = varying >> least_bit << least_bit; varying != 0;) {
        uint32_t shift = lowest_bit_64(varying);
        uint32_t bits = count < MANY_KEYS ? 8 : MOST_DIGIT_BITS;
        uint64_t digit = varying >> shift & ((1U << bits) - 1);
        varying ^= digit << shift;
        while (digit >> (bits - 1) == 0) {
            bits--;
        }
        radix_pass(from, to, count, shift, bits);
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != keys) {
        memcpy(keys, from, count * sizeof *keys);
    }
}

void sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count) {
    sort_keys_from(keys, spare, count, 0);
}

void sort_keys_by_high(uint64_t *keys, uint64_t *spare, uint32_t count) {
    sort_keys_from(keys, spare, count, 32);
}

static void sift_index_down(uint32_t *heap, uint32_t at, uint32_t count) {
    uint32_t value = heap[at];
    for (uint32_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= value) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = value;
}

void sort_indices(uint32_t *indices, uint32_t count) {
    uint32_t in_order = 1;
    while (in_order < count && indices[in_order - 1] <= indices[in_order]) {
        in_order++;
    }
    if (in_order >= count) {
        return;
    }
    for (uint32_t at = count / 2; at-- > 0;) {
        sift_index_down(indices, at, count);
    }
    while (count > 1) {
        uint32_t largest = indices[0];
        indices[0] = indices[--count];
        indices[count] = largest;
        sift_index_down(indices, 0, count);
    }
}

void sort_without_repeats(index_array *indices) {
    sort_indices(indices->at, indices->count);
    uint32_t kept = 0;
    EACH (uint32_t, index, *indices) {
        if (kept == 0 || indices->at[kept - 1] != *index) {
            indices->at[kept++] = *index;
        }
    }
    indices->count = kept;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the count */
void sort_records(void *records, void *spare, uint32_t count, size_t size,
                  bool (*before)(const void *a, const void *b)) {
    if (count < 2) {
        return;
    }
    uint32_t half = count / 2;
    char *out = records;
    char *right = out + half * size;
    const char *end = out + count * size;
    sort_records(out, spare, half, size, before);
    sort_records(right, spare, count - half, size, before);
    if (!before(right, right - size)) {
        return;
    }
    const char *left = memcpy(spare, out, half * size);
    for (; out < right; out += size) {
        if (right < end && before(right, left)) {
            memcpy(out, right, size);
            right += size;
        } else {
            memcpy(out, left, size);
            left += size;
        }
    }
}
