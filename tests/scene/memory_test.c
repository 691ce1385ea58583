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

/* A call may fail only for the one refusal, and must then work when it is made again. */
#define AT_SECOND_TRY(call)                                                                                  \
    do {                                                                                                     \
        uint64_t before = allocator->requests;                                                               \
        carom_status status = (call);                                                                        \
        bool was_refused = before < allocator->refuse_at && allocator->refuse_at <= allocator->requests;     \
        CHECK_OK(status == CAROM_ERR_MEMORY && was_refused ? (call) : status);                               \
    } while (0)

static void edit_and_ask(carom_world *world, const test_allocator *allocator) {
    static const carom_vec arrow[] = {{0, -1}, {1, 1}, {0, 0.5}, {-1, 1}};
    carom_shape_def outline = carom_outline(CAROM_POLYGON, arrow, 4);
    carom_body_def def = carom_body_def_default();
    def.name = "newcomer";
    carom_launch_def launch = carom_launch_def_default();
    carom_shape shape;
    AT_SECOND_TRY(carom_body_create(world, &def, &launch.body));
    AT_SECOND_TRY(carom_shape_create(world, launch.body, &outline, &shape));
    outline.kind = CAROM_CHAIN;
    AT_SECOND_TRY(carom_shape_set(world, shape, &outline));
    AT_SECOND_TRY(carom_body_apply_force(world, launch.body, (carom_vec){50, 0}, NULL));
    AT_SECOND_TRY(carom_body_destroy(world, body_named(world, "bob")));
    carom_query_def query = carom_query_def_default();
    AT_SECOND_TRY(carom_world_overlap(world, &query, &outline, NULL, 0, NULL));
    launch.velocity.y = 30;
    AT_SECOND_TRY(carom_world_predict(world, &launch, NULL, sizeof(carom_waypoint), 0, NULL));
}

/* Returns the last hash. */
static uint64_t play(carom_world *world, const test_allocator *allocator) {
    carom_checkpoint *start = NULL;
    AT_SECOND_TRY(carom_history_limit(world, 1 << 18));
    AT_SECOND_TRY(carom_checkpoint_take(world, &start));
    for (int step = 0; step < 60; step++) {
        AT_SECOND_TRY(carom_world_step(world));
        AT_SECOND_TRY(carom_history_record(world));
        if (step == 5) {
            AT_SECOND_TRY(carom_checkpoint_restore(world, start));
        } else if (step == 20) {
            edit_and_ask(world, allocator);
        } else if (step == 40) {
            AT_SECOND_TRY(carom_history_seek(world, 124));
        }
    }
    return hash_of(world);
}

static void playing(void) {
    file_bytes scene = every_key_scene();
    uint64_t expected = 0;
    bool was_refused = true;
    for (uint64_t refused = 0; was_refused && !test_has_failed(); refused++) {
        test_context("request %u", (unsigned)refused);
        test_allocator allocator = {0};
        carom_world *world = NULL;
        CHECK_OK(load_counted(scene, &allocator, &world));
        allocator.refuse_at = refused > 0 ? allocator.requests + refused : 0;
        uint64_t hash = play(world, &allocator);
        expected = refused > 0 ? expected : hash;
        CHECK(hash == expected);
        was_refused = allocator.requests >= allocator.refuse_at;
        CHECK(was_refused || refused > 20);
        carom_world_destroy(world);
        CHECK_EQUAL(allocator.live_blocks, 0);
    }
    free(scene.at);
}

TEST_MAIN(TEST(playing), TEST(loading_a_scene), TEST(loading_a_saved_world), TEST(writing_and_saving))
