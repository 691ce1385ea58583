/* Each allocation is refused in turn: an error, no leak, and a world that still works. */
#include "scene/loading.h"

static carom_status load_counted(file_bytes file, test_allocator *allocator, carom_world **world) {
    carom_world_def host = carom_world_def_default();
    host.allocate = test_allocate;
    host.release = test_release;
    host.allocator_user = allocator;
    carom_error error;
    carom_status status = carom_scene_load(file.at, file.length, &host, world, &error);
    CHECK_EQUAL(error.status, status);
    return status;
}

static void check_loading(file_bytes file) {
    carom_world *expected = world_from(copy_of(file.at, file.length));
    take_steps(expected, 3);
    bool was_refused = true;
    for (uint64_t refused = 1; was_refused && !test_has_failed(); refused++) {
        test_context("request %u", (unsigned)refused);
        test_allocator allocator = {.refuse_at = refused};
        carom_world *world = NULL;
        carom_status status = load_counted(file, &allocator, &world);
        was_refused = allocator.requests >= refused;
        allocator.refuse_at = 0;
        if (status == CAROM_OK) {
            take_steps(world, 3);
            CHECK(hash_of(world) == hash_of(expected));
            CHECK_AT_LEAST((double)refused, 20);
        } else {
            CHECK(status == CAROM_ERR_MEMORY && was_refused && !world);
        }
        carom_world_destroy(world);
        CHECK_EQUAL(allocator.live_blocks, 0);
    }
    carom_world_destroy(expected);
    free(file.at);
}

static void loading_a_scene(void) {
    check_loading(every_key_scene());
}

static void loading_a_saved_world(void) {
    carom_world *world = world_from(every_key_scene());
    take_steps(world, 150);
    check_loading(saved(world));
    carom_world_destroy(world);
}

static void writing_and_saving(void) {
    test_allocator allocator = {0};
    carom_world *world = NULL;
    file_bytes scene = every_key_scene();
    CHECK_OK(load_counted(scene, &allocator, &world));
    take_steps(world, 150);
    file_bytes before = saved(world);
    for (int saving = 0; saving < 2; saving++) {
        carom_status status = CAROM_ERR_MEMORY;
        for (uint64_t refused = 1; status != CAROM_OK && !test_has_failed(); refused++) {
            int64_t live_blocks = allocator.live_blocks;
            size_t total = 1;
            allocator.refuse_at = allocator.requests + refused;
            status =
                saving ? carom_scene_save(world, NULL, 0, &total) : carom_scene_write(world, NULL, 0, &total);
            CHECK_EQUAL(status, allocator.requests >= allocator.refuse_at ? CAROM_ERR_MEMORY : CAROM_OK);
            CHECK_EQUAL(total == 0, status != CAROM_OK);
            CHECK_EQUAL(carom_world_error(world)->status, CAROM_ERR_MEMORY);
            CHECK_EQUAL(allocator.live_blocks, live_blocks);
        }
    }
    allocator.refuse_at = 0;
    file_bytes after = saved(world);
    CHECK(after.length == before.length && memcmp(after.at, before.at, before.length) == 0);
    carom_world_destroy(world);
    free(scene.at);
    free(before.at);
    free(after.at);
}

TEST_MAIN(TEST(loading_a_scene), TEST(loading_a_saved_world), TEST(writing_and_saving))
