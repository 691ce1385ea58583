#include "scene/loading.h"

static file_bytes saved_after(uint32_t steps) {
    carom_world *world = world_from(every_key_scene());
    take_steps(world, steps);
    file_bytes file = saved(world);
    carom_world_destroy(world);
    return file;
}

static void a_world_saved_and_loaded_at_every_few_steps_keeps_its_bits(void) {
    carom_world *unbroken = world_from(every_key_scene());
    carom_world *resumed = world_from(every_key_scene());
    for (uint32_t round = 0; round < 60 && !test_has_failed(); round++) {
        test_context("round %u", (unsigned)round);
        file_bytes file = saved(resumed);
        carom_world_destroy(resumed);
        resumed = world_from(file);
        take_steps(unbroken, 1 + round % 13);
        take_steps(resumed, 1 + round % 13);
        CHECK(hash_of(resumed) == hash_of(unbroken));
    }
    check_written_alike(resumed, unbroken);
    carom_world_destroy(unbroken);
    carom_world_destroy(resumed);
}

static void check_resumes_at_each_step(const char *scene) {
    carom_world *unbroken = load(scene);
    carom_world_step(unbroken);
    for (int step = 0; step < 20; step++) {
        carom_world *resumed = world_from(saved(unbroken));
        CHECK(hash_of(resumed) == hash_of(unbroken));
        CHECK_EQUAL(carom_world_step(resumed), carom_world_step(unbroken));
        CHECK(hash_of(resumed) == hash_of(unbroken));
        carom_world_destroy(resumed);
    }
    carom_world_destroy(unbroken);
}

static void a_world_at_the_edge_of_its_range_can_be_loaded_again(void) {
    static const char *const scenes[] = {
        "{'carom': 1, 'world': {'time': 1e12}}",
        "{'carom': 1, 'bodies': [{'position': [1e12, 0], 'velocity': [60, 0],"
        " 'shape': {'circle': 1, 'offset': [-9, 0]}}]}",
        "{'carom': 1, 'world': {'gravity': [0, -1e12]}, 'joints': [{'type': 'weld', 'b': 0}],"
        " 'bodies': [{'shape': {'circle': 1e9}, 'material': {'density': 1e12}}]}",
        "{'carom': 1, 'world': {'gravity': [0, -10], 'bounds': {'max': [50, 9]}}, 'bodies': ["
        " {'position': [5, 0.5], 'shape': {'box': [1, 1]}, 'mover': {}},"
        " {'type': 'kinematic', 'position': [8, 1], 'spin': 1e12,"
        "  'shape': {'chain': [[0, 0], [1, 1e12], [1, 1]]}}]}",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        test_context("%s", scenes[i]);
        check_resumes_at_each_step(scenes[i]);
    }
}

/* The wedged ball goes in and out of a row of sensors until their budget is used up, so the other's leaving
 * of the zone waits for the next step. */
static void a_zone_that_was_left_unseen_acts_alike_after_loading(void) {
#define SENSOR "{'segment': [[0, -1], [0, 1]], 'sensor': true},"
    check_resumes_at_each_step(
        "{'carom': 1, 'bodies': ["
        " {'type': 'static', 'material': {'restitution': 1},"
        "  'shapes': [{'segment': [[-0.501, -1], [-0.501, 1]]}, {'segment': [[0.501, -1], [0.501, 1]]}]},"
        " {'type': 'static', 'position': [0.5005, 0], 'shapes': [" SENSOR SENSOR SENSOR SENSOR SENSOR SENSOR
        "]},"
        " {'velocity': [2000, 0], 'shape': {'circle': 0.5}, 'material': {'restitution': 1}},"
        " {'type': 'static', 'position': [8, 10], 'shape': {'box': [0.2, 2], 'zone': {'drag': 1}}},"
        " {'position': [0, 10], 'velocity': [600, 0], 'shape': {'circle': 0.1}}]}");
#undef SENSOR
}

static void the_header_is_as_the_manual_says(void) {
    carom_world *world = load("{'carom': 1}");
    file_bytes file = saved(world);
    CHECK(memcmp(file.at, "\x89\x43\x41\x52\x4F\x4D\x0D\x0A\1\0\0\0\0\0\0\0\21\0\0\0\0\0\0\0", 24) == 0);
    CHECK(memcmp(file.at + 32, "{\n  \"carom\": 1\n}\n", 17) == 0);
    uint64_t hash = 14695981039346656037U;
    for (size_t i = 0; i < file.length - 8; i++) {
        hash = (hash ^ (unsigned char)file.at[i]) * 1099511628211U;
    }
    for (size_t i = 0; i < 8; i++) {
        CHECK_EQUAL((unsigned char)file.at[file.length - 8 + i], hash >> 8 * i & 0xFFU);
    }
    free(file.at);
    carom_world_destroy(world);
}

static void a_missing_or_unknown_cache_leaves_the_scene(void) {
    static const char of_a_later_release[] = "\x7F\x7F\x7F\x7F\x7F\x7F\x7F\x7F and who knows what";
    file_bytes file = saved_after(100);
    carom_world *whole = world_from(copy_of(file.at, file.length));
    carom_world *from_text = world_from(written(whole));
    for (int keeps = 0; keeps < 2; keeps++) {
        carom_world *world =
            world_from(with_cache(file, of_a_later_release, keeps ? sizeof of_a_later_release : 0));
        check_written_alike(world, from_text);
        take_steps(world, 10);
        carom_world_destroy(world);
    }
    carom_world_destroy(whole);
    carom_world_destroy(from_text);
    free(file.at);
}

static uint32_t count_contacts(carom_world *world) {
    uint32_t total = 0;
    CHECK_OK(carom_world_read_contacts(world, NULL, sizeof(carom_contact), 0, &total));
    return total;
}

/* Only the cache holds contacts, and only a reader that goes to its end can miss the last byte. */
static void the_cache_of_release_1_0_is_read_whole(void) {
    file_bytes file = read_file(CAROM_SOURCE_DIR "/tests/compat/1.0/saved.world");
    saved_parts parts = {0};
    CHECK_OK(saved_open(file.at, file.length, &parts, NULL));
    CHECK_EQUAL(parts.cache[0], 1);
    CHECK_CONTAINS(refusal_of(with_cache(file, parts.cache, parts.cache_length - 1)).message, "damaged");
    carom_world *from_scene = world_from(with_cache(file, "", 0));
    carom_world *whole = world_from(file);
    carom_world *resumed = world_from(saved(whole));
    CHECK_EQUAL(count_contacts(from_scene), 0);
    CHECK(count_contacts(whole) > 0);
    CHECK_EQUAL(count_contacts(resumed), count_contacts(whole));
    take_steps(whole, 30);
    take_steps(resumed, 30);
    CHECK(hash_of(resumed) == hash_of(whole));
    carom_world_destroy(from_scene);
    carom_world_destroy(whole);
    carom_world_destroy(resumed);
}

/* The cache ends with its last contact: whether that sleeps, and whether it has a patch. */
static void a_contact_that_a_cache_calls_asleep_is_not_doubled(void) {
    carom_world *world = load("{'carom': 1, 'world': {'gravity': [0, -10], 'bounds': {'max': [4, 4]}},"
                              " 'bodies': [{'position': [2, 1], 'shape': {'circle': 1}}]}");
    take_steps(world, 5);
    file_bytes file = saved(world);
    saved_parts parts = {0};
    CHECK_OK(saved_open(file.at, file.length, &parts, NULL));
    file_bytes cache = copy_of(parts.cache, parts.cache_length);
    cache.at[cache.length - 2] = 1;
    carom_world *forged = world_from(with_cache(file, cache.at, cache.length));
    take_steps(world, 2);
    take_steps(forged, 2);
    carom_world *resumed = world_from(saved(forged));
    CHECK(hash_of(resumed) == hash_of(world));
    carom_world_destroy(world);
    carom_world_destroy(forged);
    carom_world_destroy(resumed);
    free(file.at);
    free(cache.at);
}

static void a_moving_body_that_a_cache_calls_asleep_goes_on(void) {
    carom_world *resting = load("{'carom': 1, 'bodies': [{'name': 'a', 'shape': {'circle': 1}}]}");
    carom_world *moving =
        load("{'carom': 1, 'bodies': [{'name': 'a', 'velocity': [6, 0], 'shape': {'circle': 1}}]}");
    take_steps(resting, 60);
    take_steps(moving, 60);
    file_bytes asleep = saved(resting);
    file_bytes awake = saved(moving);
    saved_parts parts = {0};
    CHECK_OK(saved_open(asleep.at, asleep.length, &parts, NULL));
    carom_world *forged = world_from(with_cache(awake, parts.cache, parts.cache_length));
    take_steps(forged, 10);
    CHECK_NEAR(body_def_of(forged, body_named(forged, "a")).position.x, 1, 1e-9);
    carom_world_destroy(resting);
    carom_world_destroy(moving);
    carom_world_destroy(forged);
    free(asleep.at);
    free(awake.at);
}

static void any_damage_is_refused(void) {
    file_bytes file = saved_after(100);
    for (size_t at = 0; at < file.length && !test_has_failed(); at += at < 48 ? 1 : 61) {
        test_context("byte %u", (unsigned)at);
        file_bytes altered = copy_of(file.at, file.length);
        altered.at[at] = (char)(altered.at[at] ^ 1 << at % 7);
        carom_error error = refusal_of(altered);
        if (at >= 6) {
            CHECK_CONTAINS(error.message, "this saved world");
        }
        CHECK_CONTAINS(refusal_of(copy_of(file.at, file.length - 1 - at / 2)).message, "cut short");
    }
    CHECK_CONTAINS(refusal_of(copy_of(file.at, 3)).message, "cut short");
    CHECK_CONTAINS(refusal_of(copy_of(file.at, file.length + 1)).message, "damaged");

    file_bytes as_text = copy_of(file.at, file.length);
    memmove(as_text.at + 6, as_text.at + 7, --as_text.length - 6);
    CHECK_CONTAINS(refusal_of(as_text).message, "copied as text");
    file.at[8] = 2;
    CHECK_CONTAINS(refusal_of(file).message, "use a newer Carom");
}

TEST_MAIN(TEST(a_world_saved_and_loaded_at_every_few_steps_keeps_its_bits),
          TEST(a_world_at_the_edge_of_its_range_can_be_loaded_again),
          TEST(a_zone_that_was_left_unseen_acts_alike_after_loading), TEST(the_header_is_as_the_manual_says),
          TEST(a_missing_or_unknown_cache_leaves_the_scene), TEST(the_cache_of_release_1_0_is_read_whole),
          TEST(a_contact_that_a_cache_calls_asleep_is_not_doubled),
          TEST(a_moving_body_that_a_cache_calls_asleep_goes_on), TEST(any_damage_is_refused))
