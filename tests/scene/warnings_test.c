/* Warnings of likely mistakes, on scenes that are written with ' for ". */
#include "support/lab.h"

#include <stdio.h>
#include <string.h>

#define FALLING "'world': {'gravity': [0, -10], 'bounds': {'min': [-9, -1], 'max': [9, 9]}}, "
#define BALL_WITH(keys) "'bodies': [{'shape': {'circle': 0.5}, 'velocity': [1, 2]" keys "}]"
#define JOINT_WITH(keys) BALL_WITH("") ", 'joints': [{'b': 0, 'pivot': [1, 0], " keys "}]"

static carom_world *load(const char *members, const char *key) {
    char filled[1024];
    char text[1100];
    const char *gap = strchr(members, '@'); /* where the key goes */
    snprintf(filled, sizeof filled, "%.*s%s%s", (int)strcspn(members, "@"), members, key, gap ? gap + 1 : "");
    snprintf(text, sizeof text, "{'carom': 1, %s}", filled);
    test_context("%s", text);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    carom_world *world = NULL;
    carom_error error;
    carom_scene_load(text, strlen(text), NULL, &world, &error);
    CHECK_TEXT(error.message, "");
    return world;
}

/* Zero if there is none. */
static carom_warning only_warning(carom_world *world) {
    carom_warning warning = {0};
    uint32_t count = 0;
    CHECK_OK(carom_world_read_warnings(world, &warning, sizeof warning, 1, &count));
    CHECK_AT_MOST(count, 1);
    return warning;
}

static void check_message(const char *members, int32_t kind, const char *message) {
    carom_world *world = load(members, "");
    carom_warning warning = only_warning(world);
    CHECK_EQUAL(warning.kind, kind);
    CHECK_CONTAINS(warning.message, message);
    CHECK(warning.key[0] != '\0' && strstr(warning.message, warning.key));
    carom_world_destroy(world);
}

static void pixels_with_no_unit_are_noticed(void) {
    static const char *const scenes[] = {
        "'world': {'gravity': [0, 980]}, 'bodies': [{'shape': {'circle': 20}}]",
        "'world': {'gravity': [0, 600]}, 'bodies': [{'shape': {'box': [3, 3]}}]",
        "'world': {'gravity': [0, 9.8]}, 'bodies': [{'shape': {'box': [32, 32]}}]",
        ("'bodies': [{'shape': {'circle': 8}}, {'shape': {'box': [80, 12]}}, {'shape': {'circle': 9}},"
         "           {'shape': {'circle': 2}}, {'type': 'static', 'shape': {'segment': [[0, 0], [9, 0]]}}]"),
    };
    for (size_t i = 0; i < LENGTH_OF(scenes); i++) {
        check_message(scenes[i], CAROM_WARNING_UNITS, "if lengths are pixels, set units_per_meter");
    }
}

static void degrees_are_noticed(void) {
    check_message("'bodies': [{}, {'angle': 45}, {'angle': -90}]", CAROM_WARNING_DEGREES,
                  "body 1 and 1 more: angle is 45, which looks like degrees; in radians that is 0.785");
    check_message("'bodies': [{'name': 'ramp', 'shape': {'box': [1, 1], 'angle': -22.5}}]",
                  CAROM_WARNING_DEGREES, "a shape of body \"ramp\": angle is -22.5");
    check_message(JOINT_WITH("'type': 'hinge', 'limits': {'upper': 30}"), CAROM_WARNING_DEGREES,
                  "joint 0: limits.upper is 30");
    check_message(JOINT_WITH("'type': 'weld', 'angle': 180"), CAROM_WARNING_DEGREES, "that is 3.142");
    check_message(JOINT_WITH("'type': 'hinge', 'spring': {'frequency': 2, 'target': 90}"),
                  CAROM_WARNING_DEGREES, "spring.target is 90");
}

static uint64_t hash_after_a_while(carom_world *world) {
    lab_run(world, 0.5);
    uint64_t hash = lab_hash(world);
    carom_world_destroy(world);
    return hash;
}

/* The warning must be true: the scene runs the same with the key and without. */
static void check_no_effect(const char *members, const char *key, const char *message) {
    carom_world *plain = load(members, "");
    carom_world *keyed = load(members, key);
    CHECK_TEXT(only_warning(plain).message, "");
    CHECK_EQUAL(only_warning(keyed).kind, CAROM_WARNING_NO_EFFECT);
    CHECK_CONTAINS(only_warning(keyed).message, message);
    CHECK(hash_after_a_while(keyed) == hash_after_a_while(plain));
}

static void keys_with_no_effect_are_noticed(void) {
    static const char *const cases[][3] = {
        {FALLING JOINT_WITH("'type': 'hinge'@"), ", 'stiffness': 50",
         "joint 0: stiffness has no effect on a hinge; use spring.frequency"},
        {FALLING JOINT_WITH("'type': 'weld'@"), ", 'motor': {'force': 5}", "on a weld; leave it out"},
        {FALLING JOINT_WITH("'type': 'hinge'@"), ", 'motor': {'speed': 5}", "by itself; set motor.force"},
        {FALLING JOINT_WITH("'type': 'hinge'@"), ", 'spring': {'target': 1}", "set spring.frequency"},
        {"'bodies': [{'type': 'static'@}]", ", 'velocity': [1, 0]", "on a static body; make it kinematic"},
        {"'bodies': [{'type': 'static'@}]", ", 'spin': 2", "body 0: spin has no effect"},
        {FALLING "'bodies': [{'shape': {'polygon': [[0, 0], [1, 0], [0, 1]]@}}]", ", 'closed': true",
         "closed"},
        {FALLING "'bodies': [{'shape': {'circle': 1, 'sensor': true@}}]", ", 'one_way': [0, 1]",
         "on a sensor"},
        {BALL_WITH(", 'thruster': {'force': [1, 0]@}"), ", 'burn_rate': 1", "set thruster.fuel"},
        {BALL_WITH(", 'mover': {'jump': true@}"), ", 'jump_height': 2", "with no gravity"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        check_no_effect(cases[i][0], cases[i][1], cases[i][2]);
    }
    static const char *const of_dynamic_bodies[] = {
        ", 'mass': 2",         ", 'inertia': 2",          ", 'drag': 2",
        ", 'angular_drag': 2", ", 'max_speed': 1",        ", 'ground_friction': 2",
        ", 'magnus': 1",       ", 'quadratic_drag': 1",   ", 'gravity_scale': 2",
        ", 'stop_speed': 9",   ", 'acceleration': [1, 0]"};
    for (size_t i = 0; i < LENGTH_OF(of_dynamic_bodies); i++) {
        check_no_effect(FALLING BALL_WITH(", 'type': 'kinematic', 'spin': 1@"), of_dynamic_bodies[i],
                        "has no effect unless the body is dynamic");
    }
}

static void ordinary_games_get_no_warning(void) {
    static const char *const scenes[] = {
        "'world': {'units_per_meter': 32, 'gravity': [0, 980]}, 'bodies': [{'shape': {'circle': 20}}]",
        "'world': {'gravity': [0, -60]}, 'bodies': [{'shape': {'box': [16, 4]}}]",
        "'bodies': [{'shape': {'circle': 50}}, {'shape': {'box': [1, 2]}}]",
        "'bodies': [{'type': 'static', 'shape': {'box': [500, 50]}}]",
        "'bodies': [{'shapes': [{'circle': 0.5}, {'circle': 30, 'sensor': true}]}]",
        "'bodies': [{'angle': 6}, {'angle': 12.566}, {'angle': -3}, {'angle': 1000}]",
        "'world': {'step': 600}, 'bodies': [{'type': 'kinematic', 'angle': 10, 'spin': 1}]",
        "'bodies': [{'type': 'kinematic', 'gravity_scale': 0, 'fixed_rotation': true, 'velocity': [1, 0]}]",
        "'bodies': [{'type': 'static', 'material': 'wood', 'shape': {'box': [1, 1], 'sensor': true}}]",
        "'bodies': [{'type': 'static', 'shape': {'circle': 1, 'zone': {'on': false, 'drag': 2}}}]",
        BALL_WITH(", 'mover': {'jump_height': 2, 'up': [0, 1]}"),
        JOINT_WITH("'type': 'hinge', 'limits': {'upper': 100}, 'motor': {'force': 5}"),
        JOINT_WITH("'type': 'slider', 'limits': {'lower': -45, 'upper': 90}"),
    };
    for (size_t i = 0; i < LENGTH_OF(scenes); i++) {
        carom_world *world = load(scenes[i], "");
        CHECK_TEXT(only_warning(world).message, "");
        carom_world_destroy(world);
    }
}

static void a_warning_names_the_thing_and_goes_with_the_mistake(void) {
    carom_world *world = WORLD(.rate = 60);
    carom_body ramp = BOX(world, 4, 1, .type = CAROM_STATIC, .velocity = {1, 0});
    CHECK(only_warning(world).body.bits == ramp.bits && only_warning(world).shape.bits == 0);
    EDIT(body, world, ramp, def.type = CAROM_KINEMATIC);
    CHECK_EQUAL(only_warning(world).count, 0);
    EDIT_SHAPE(world, ramp, def.angle = 30);
    CHECK(only_warning(world).shape.bits == lab_shape(world, ramp).bits && only_warning(world).count == 1);
    CHECK_OK(carom_body_destroy(world, ramp));
    CHECK_EQUAL(only_warning(world).count, 0);
    CHECK_EQUAL(carom_world_read_warnings(world, NULL, sizeof(carom_warning), 1, NULL), CAROM_ERR_ARG);
    CHECK_EQUAL(carom_world_read_warnings(NULL, NULL, 0, 0, NULL), CAROM_ERR_ARG);
    carom_world_destroy(world);
}

TEST_MAIN(TEST(pixels_with_no_unit_are_noticed), TEST(degrees_are_noticed),
          TEST(keys_with_no_effect_are_noticed), TEST(ordinary_games_get_no_warning),
          TEST(a_warning_names_the_thing_and_goes_with_the_mistake))
