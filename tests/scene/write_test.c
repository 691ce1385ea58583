#include "scene/loading.h"

static void a_scene_is_written_without_its_defaults(void) {
    carom_world *world =
        load("{'carom': 1, 'world': {'rate': 60, 'gravity': [0, -9.81]}, 'bodies': ["
             "{'name': 'a \\'ball\\'', 'drag': 0, 'shapes': [{'circle': 0.1, 'zone': {}}]}, {}],"
             "'joints': [{'type': 'hinge', 'a': 0, 'b': 1}], 'stage': {/* kept */}}");
    file_bytes text = written(world);
    file_bytes expected =
        with_quotes("{\n"
                    "  'carom': 1,\n"
                    "  'world': {\n"
                    "    'gravity': [0, -9.81]\n"
                    "  },\n"
                    "  'bodies': [\n"
                    "    { 'name': 'a \\'ball\\'', 'shape': { 'circle': 0.1, 'zone': {} } },\n"
                    "    {}\n"
                    "  ],\n"
                    "  'joints': [\n"
                    "    { 'type': 'hinge', 'a': 'a \\'ball\\'', 'b': 1, 'angle': 0 }\n"
                    "  ],\n"
                    "  'stage': {/* kept */}\n"
                    "}\n");
    CHECK_TEXT(text.at, expected.at);
    free(text.at);
    free(expected.at);
    carom_world_destroy(world);
}

static void what_is_switched_off_keeps_its_values(void) {
    carom_world *world =
        load("{'carom': 1, 'world': {'bounds': {'max': [3, 4], 'on': false}},"
             " 'bodies': [{'name': 'b', 'shape': {'circle': 1, 'zone': {'drag': 2, 'on': false}}}],"
             " 'joints': [{'type': 'hinge', 'b': 0, 'limits': {'upper': 5, 'on': false}}]}");
    carom_world *again = world_from(written(world));
    carom_world_def settings = carom_world_def_default();
    carom_shape_def disc = shape_def_of(again, body_named(again, "b"), 0);
    carom_joint_def def = carom_joint_def_default();
    carom_joint hinge = {0};
    CHECK_OK(carom_world_get(again, &settings));
    CHECK_OK(carom_world_joints(again, &hinge, 1, NULL));
    CHECK_OK(carom_joint_get(again, hinge, &def));
    CHECK(!settings.bounded && settings.bounds_max.y == 4);
    CHECK(!disc.zone && !disc.sensor && disc.zone_drag == 2);
    CHECK(!def.limited && def.upper == 5);
    carom_world_destroy(world);
    carom_world_destroy(again);
}

static void a_written_scene_has_the_same_future(void) {
    carom_world *world = world_from(every_key_scene());
    carom_world *again = world_from(written(world));
    check_written_alike(world, again);
    take_steps(world, 200);
    take_steps(again, 200);
    check_written_alike(world, again);
    carom_world_destroy(world);
    carom_world_destroy(again);
}

static void a_joint_keeps_its_angle_once_its_bodies_have_turned(void) {
    carom_world *world = load("{'carom': 1, 'bodies': [{'spin': 3, 'shape': {'box': [1, 1]}}],"
                              " 'joints': [{'type': 'hinge', 'b': 0}]}");
    take_steps(world, 60);
    carom_world *again = world_from(written(world));
    carom_joint hinge = {0};
    carom_joint_state state;
    CHECK_OK(carom_world_joints(again, &hinge, 1, NULL));
    CHECK_OK(carom_joint_read(again, hinge, &state, sizeof state));
    CHECK_NEAR(state.position, 3, 1e-5);
    carom_world_destroy(world);
    carom_world_destroy(again);
}

static void nameless_bodies_are_numbered_as_they_are_now_listed(void) {
    carom_world *world = load("{'carom': 1, 'bodies': [{'name': 'gone'}, {}, {'position': [1, 0]}],"
                              " 'joints': [{'type': 'rod', 'a': 1, 'b': 2}]}");
    CHECK_OK(carom_body_destroy(world, body_named(world, "gone")));
    file_bytes text = written(world);
    CHECK_CONTAINS(text.at, "\"a\": 0, \"b\": 1");
    free(text.at);
    carom_world_destroy(world);
}

static void a_short_buffer_is_not_overrun(void) {
    carom_world *world = load("{'carom': 1}");
    char text[8] = "......!";
    size_t total = 0;
    CHECK_OK(carom_scene_write(world, text, 6, &total));
    CHECK_TEXT(text, "{\n  \"c!");
    CHECK_EQUAL(total, strlen("{\n  \"carom\": 1\n}\n"));
    CHECK_EQUAL(carom_scene_write(world, NULL, 6, &total), CAROM_ERR_ARG);
    CHECK_EQUAL(total, 0);
    CHECK_EQUAL(carom_scene_write(NULL, text, 6, &total), CAROM_ERR_ARG);
    carom_world_destroy(world);
}

static void a_stage_that_could_not_be_read_back_is_refused(void) {
    static const char *const stages[] = {"{\"title\": }", "[]", "{}, \"bodies\": []"};
    for (size_t i = 0; i < sizeof stages / sizeof *stages; i++) {
        carom_world_def def = carom_world_def_default();
        def.stage = stages[i];
        carom_world *world = NULL;
        CHECK_OK(carom_world_create(&def, &world, NULL));
        CHECK_EQUAL(carom_scene_write(world, NULL, 0, NULL), CAROM_ERR_ARG);
        CHECK_TEXT(carom_world_error(world)->field, "stage");
        carom_world_destroy(world);
    }
}

TEST_MAIN(TEST(a_scene_is_written_without_its_defaults), TEST(what_is_switched_off_keeps_its_values),
          TEST(a_written_scene_has_the_same_future),
          TEST(a_joint_keeps_its_angle_once_its_bodies_have_turned),
          TEST(nameless_bodies_are_numbered_as_they_are_now_listed), TEST(a_short_buffer_is_not_overrun),
          TEST(a_stage_that_could_not_be_read_back_is_refused))
