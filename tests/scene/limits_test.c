/* Small files that ask for work without bound, by multiplying one count by another. */
#include "scene/loading.h"

/* The scene's text, with `count` copies of an item of a list in place of its @. */
static file_bytes repeating(const char *text, size_t count, const char *item) {
    size_t before = strcspn(text, "@");
    size_t each = strlen(item) + 1;
    file_bytes made = bytes_of_length(strlen(text) - 1 + count * each);
    memcpy(made.at, text, before);
    for (size_t i = 0; i < count; i++) {
        snprintf(made.at + before + i * each, each + 1, "%s,", item);
    }
    memcpy(made.at + before + count * each, text + before + 1, strlen(text + before + 1));
    file_bytes quoted = with_quotes(made.at);
    free(made.at);
    return quoted;
}

static void check_refused(file_bytes file, const char *reason) {
    carom_error error = refusal_of(file);
    CHECK_CONTAINS(error.message, reason);
}

static void thousands_of_magnets_are_refused(void) {
    check_refused(repeating("{'carom': 1, 'fields': [@]}", 5000, "{'radius': 900}"), "at most 256 fields");
}

static void thousands_of_joints_on_a_body_are_refused(void) {
    check_refused(repeating("{'carom': 1, 'bodies': [{}], 'joints': [@]}", 5000, "{'a': 0}"),
                  "at most 1024 joints");
}

static void thousands_of_shapes_on_a_dynamic_body_are_refused(void) {
    check_refused(repeating("{'carom': 1, 'bodies': [{'shapes': [@]}]}", 5000, "{'circle': 1}"),
                  "at most 4096 convex pieces");
}

static void a_large_polygon_is_not_cut_up_thousands_of_times(void) {
    check_refused(repeating("{'carom': 1, 'scatter': [{'count': 1000, 'area': {'max': [900, 900]},"
                            " 'body': {'shape': {'polygon': [@]}}}]}",
                            2048, "[0, 1]"),
                  "the limit is 16000000");
}

/* They block no cell, but each has to be looked at. */
static void a_scatter_does_not_search_for_ever_among_sensors(void) {
    check_refused(repeating("{'carom': 1, 'bodies': [{'type': 'static', 'shapes': [@]}],"
                            " 'scatter': [{'count': 5000, 'area': {'max': [900, 900]}, 'body': {}}]}",
                            5000, "{'circle': 2000, 'sensor': true}"),
                  "too crowded");
}

/* Such a body is weighed once, and not for each shape. */
static void a_body_of_thousands_of_shapes_loads_as_any_other(void) {
    carom_world *world = world_from(repeating(
        "{'carom': 1, 'world': {'gravity': [0, -10]}, 'bodies': [{'name': 'raft', 'position': [1, 0],"
        " 'velocity': [6, 0], 'thruster': {'fuel': 5}, 'shapes': [@]}]}",
        4096, "{'box': [1, 1], 'offset': [2, 0]}"));
    take_steps(world, 1);
    carom_body_state raft;
    CHECK_OK(carom_body_read(world, body_named(world, "raft"), &raft, sizeof raft));
    CHECK_EQUAL(raft.type, CAROM_DYNAMIC);
    CHECK_NEAR(raft.mass, 4096 + 5, 1e-9);
    CHECK_NEAR(raft.center.x, 3.1, 1e-12);
    CHECK_NEAR(raft.velocity.y, -10.0 / 60, 1e-12);
    uint32_t events = 1;
    CHECK_OK(carom_world_read_events(world, NULL, 0, 0, &events));
    CHECK_EQUAL(events, 0);
    carom_world_destroy(world);
}

TEST_MAIN(TEST(thousands_of_magnets_are_refused), TEST(thousands_of_joints_on_a_body_are_refused),
          TEST(thousands_of_shapes_on_a_dynamic_body_are_refused),
          TEST(a_large_polygon_is_not_cut_up_thousands_of_times),
          TEST(a_scatter_does_not_search_for_ever_among_sensors),
          TEST(a_body_of_thousands_of_shapes_loads_as_any_other))
