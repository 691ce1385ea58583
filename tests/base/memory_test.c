#include "base/memory.h"
#include "harness.h"

static memory heap_over(test_allocator *allocator) {
    return (memory){.allocate = test_allocate, .release = test_release, .user = allocator};
}

static void blocks_are_aligned_and_counted(void) {
    test_allocator allocator = {0};
    memory heap = heap_over(&allocator);
    for (size_t bytes = 0; bytes < 200; bytes += 7) {
        void *block = memory_allocate(&heap, bytes);
        CHECK(block && (uintptr_t)block % 64 == 0);
        CHECK(heap.held >= bytes);
        memory_release(&heap, block);
    }
    CHECK_EQUAL(heap.held, 0);
    CHECK_EQUAL(allocator.live_blocks, 0);
}

static void a_size_that_would_wrap_is_refused_unasked(void) {
    test_allocator allocator = {0};
    memory heap = heap_over(&allocator);
    index_array numbers = {0};
    CHECK(memory_allocate(&heap, SIZE_MAX - 8) == NULL);
    CHECK(!array_make_room(&heap, &numbers, UINT32_MAX));
    CHECK(heap.failed);
    CHECK_EQUAL(allocator.requests, 0);
}

static void an_array_keeps_its_items_through_growth_and_refusal(void) {
    test_allocator allocator = {.refuse_at = 8};
    memory heap = heap_over(&allocator);
    index_array numbers = {0};
    uint32_t pushed = 0;
    while (array_push(&heap, &numbers, 3 * pushed)) {
        pushed++;
    }
    CHECK(pushed > 100);
    CHECK_EQUAL(numbers.count, pushed);
    for (uint32_t i = 0; i < numbers.count; i++) {
        CHECK_EQUAL(numbers.at[i], 3 * i);
    }
    array_free(&heap, &numbers);
    CHECK_EQUAL(allocator.live_blocks, 0);
}

TEST_MAIN(TEST(blocks_are_aligned_and_counted), TEST(a_size_that_would_wrap_is_refused_unasked),
          TEST(an_array_keeps_its_items_through_growth_and_refusal))
