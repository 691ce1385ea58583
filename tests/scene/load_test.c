/* What a scene says is what the world then holds. */
#include "scene/forms.h"
#include "scene/loading.h"

static carom_shape_def wall_def(carom_world *world, int32_t side) {
    carom_shape wall = {0};
    carom_shape_def def = carom_shape_def_default();
    CHECK_OK(carom_world_wall(world, side, &wall));
    CHECK_OK(carom_shape_get(world, wall, &def));
    return def;
}

static carom_joint_def joint_def(carom_world *world, uint32_t index) {
    carom_joint joints[8] = {{0}};
    carom_joint_def def = carom_joint_def_default();
    CHECK_OK(carom_world_joints(world, joints, 8, NULL));
    CHECK_OK(carom_joint_get(world, joints[index], &def));
    return def;
}

static void check_key_is_used(const char *text, const char *key) {
    char quoted[64];
    snprintf(quoted, sizeof quoted, "\"%s\":", strrchr(key, '.') ? strrchr(key, '.') + 1 : key);
    test_context("%s", key);
    CHECK(strstr(text, quoted) != NULL);
}

static void the_sample_scene_uses_every_key(void) {
    file_bytes text = every_key_scene();
    for (int kind = 0; kind < FORM_KINDS; kind++) {
        json_form form = scene_form_of((form_kind)kind).json;
        for (uint32_t i = 0; i < form.count; i++) {
            if (form.properties[i].key) {
                check_key_is_used(text.at, form.properties[i].key);
            }
        }
        for (const json_other_key *other = form.others; other && other->key; other++) {
            check_key_is_used(text.at, other->key);
        }
    }
    free(text.at);
}

static void a_scene_needs_only_its_version(void) {
    carom_world *world = load("{'carom': 1}");
    carom_world_def def = carom_world_def_default();
    carom_world_stats stats;
    CHECK_OK(carom_world_get(world, &def));
    CHECK_OK(carom_world_read(world, &stats, sizeof stats));
    CHECK_SAME(def.rate, 60);
    CHECK_EQUAL(def.bounded, 0);
    CHECK_EQUAL(stats.bodies, 0);
    carom_world_destroy(world);
}

static void the_world_and_its_walls_are_read(void) {
    carom_world *world = world_from(every_key_scene());
    carom_world_def def = carom_world_def_default();
    CHECK_OK(carom_world_get(world, &def));
    CHECK_EQUAL(def.y_axis, CAROM_Y_DOWN);
    CHECK_SAME(def.gravity.y, 18);
    CHECK_SAME(def.bounds_min.x, -30);
    CHECK_EQUAL(def.step, 90);
    CHECK_TEXT(def.stage, "{ \"title\": \"Every key\" }");
    CHECK_SAME(wall_def(world, CAROM_WALL_MIN_X).friction, 0.02);
    CHECK_EQUAL(wall_def(world, CAROM_WALL_MIN_X).friction_combine, CAROM_COMBINE_DEFAULT);
    CHECK_SAME(wall_def(world, CAROM_WALL_MAX_X).friction, 0.9);
    CHECK_SAME(wall_def(world, CAROM_WALL_MAX_X).restitution, 0.9);
    CHECK_EQUAL(wall_def(world, CAROM_WALL_MIN_Y).mask, ~4U);
    CHECK_EQUAL(wall_def(world, CAROM_WALL_MAX_Y).layers, 0x81);
    carom_world_destroy(world);
}

static void a_body_keeps_its_motion_whatever_its_shapes(void) {
    carom_world *world = world_from(every_key_scene());
    carom_body_def hammer = body_def_of(world, body_named(world, "hammer"));
    CHECK_NEAR(hammer.position.x, -20, 1e-14);
    CHECK_NEAR(hammer.position.y, 0, 1e-14);
    CHECK_SAME(hammer.velocity.x, 3);
    CHECK_SAME(hammer.velocity.y, -1);
    CHECK(hammer.user == UINT64_MAX);
    CHECK_TEXT(hammer.tag, "tool");
    carom_world_destroy(world);
}

static void outlines_and_effects_are_read(void) {
    carom_world *world = world_from(every_key_scene());
    carom_body level = body_named(world, "level");
    CHECK_EQUAL(shape_def_of(world, level, 0).kind, CAROM_SEGMENT);
    CHECK_EQUAL(shape_def_of(world, level, 0).mask, 3);
    CHECK_SAME(shape_def_of(world, level, 1).pad_stiffness, 800);
    CHECK(shape_def_of(world, level, 2).zone && shape_def_of(world, level, 2).zone_drag == 2);
    CHECK(!shape_def_of(world, level, 3).zone && shape_def_of(world, level, 3).sensor);
    carom_shape_def chain = shape_def_of(world, level, 4);
    CHECK(chain.closed && chain.point_count == 3 && chain.points[1].x == 24 && chain.points[1].y == 6);
    carom_world_destroy(world);
}

static void a_name_replaces_a_material_and_an_object_changes_it(void) {
    carom_world *world =
        load("{'carom': 1, 'materials': {'ice': {'base': 'ice', 'density': 4}}, 'bodies': ["
             "{'name': 'b', 'material': {'restitution': 0.3, 'surface_speed': 2}, 'shapes': ["
             "  {'circle': 1},"
             "  {'circle': 1, 'material': {'friction': 0}},"
             "  {'circle': 1, 'material': 'ice'},"
             "  {'circle': 1, 'material': {'friction': 0, 'base': 'steel'}}]}]}");
    static const double expected[4][4] = {
        {0.3, 0.5, 1, 2}, {0.3, 0, 1, 2}, {0.1, 0.02, 4, 0}, {0.6, 0, 7.8, 0}};
    for (uint32_t i = 0; i < 4; i++) {
        carom_shape_def def = shape_def_of(world, body_named(world, "b"), i);
        test_context("shape %u", (unsigned)i);
        CHECK_SAME(def.restitution, expected[i][0]);
        CHECK_SAME(def.friction, expected[i][1]);
        CHECK_SAME(def.density, expected[i][2]);
        CHECK_SAME(def.surface_speed, expected[i][3]);
    }
    carom_world_destroy(world);
}

static void named_materials_may_come_in_any_order(void) {
    carom_world *world =
        load("{'bodies': [{'name': 'b', 'material': 'a', 'shape': {'circle': 1}}], 'carom': 1,"
             " 'materials': {'a': {'base': 'b', 'restitution': 0.3}, 'ice': {'density': 4}, 'b': 'ice'}}");
    carom_shape_def def = shape_def_of(world, body_named(world, "b"), 0);
    CHECK_SAME(def.restitution, 0.3);
    CHECK_SAME(def.density, 4);
    CHECK_SAME(def.friction, 0.5);
    carom_world_destroy(world);
}

static void a_joint_reads_zero_as_the_bodies_lie(void) {
    carom_world *world =
        load("{'carom': 1, 'bodies': [{'position': [1, 0]}, {'position': [3, 0], 'angle': 2}],"
             " 'joints': [{'type': 'hinge', 'a': 0, 'b': '1', 'pivot': [3, 0], 'limits': {}},"
             "  {'type': 'weld', 'b': 1, 'anchor_a': [3, 0]},"
             "  {'type': 'weld', 'b': 1, 'angle': 0}, {'type': 'rod', 'a': 0, 'b': 1}]}");
    CHECK_SAME(joint_def(world, 0).anchor_a.x, 2);
    CHECK_NEAR(joint_def(world, 0).anchor_b.x, 0, 1e-15);
    CHECK_SAME(joint_def(world, 0).angle, 2);
    CHECK_EQUAL(joint_def(world, 0).limited, 1);
    CHECK_SAME(joint_def(world, 1).anchor_a.x, 3);
    CHECK_SAME(joint_def(world, 1).angle, 2);
    CHECK_EQUAL(joint_def(world, 1).a.bits, 0);
    CHECK_SAME(joint_def(world, 2).angle, 0);
    CHECK_SAME(joint_def(world, 3).length, 2);
    carom_world_destroy(world);
}

static void actions_are_read(void) {
    carom_world *world = world_from(every_key_scene());
    carom_action_def actions[7];
    uint32_t count = 0;
    CHECK_OK(carom_world_read_actions(world, actions, sizeof *actions, 7, &count));
    if (CHECK_EQUAL(count, 7)) {
        CHECK(actions[0].type == CAROM_ACTION_IMPULSE && actions[0].vector.x == -2 && actions[0].at == 1.5);
        CHECK(actions[1].type == CAROM_ACTION_MOVE && actions[1].body.bits == body_named(world, "hero").bits);
        CHECK(actions[2].type == CAROM_ACTION_JUMP && actions[2].amount == 0 && actions[3].amount == 1);
        CHECK(actions[4].type == CAROM_ACTION_LAUNCH && actions[4].vector.x == 3);
        CHECK(actions[5].type == CAROM_ACTION_THROTTLE && actions[5].amount == 0.25);
        CHECK(actions[6].type == CAROM_ACTION_EXPLODE && actions[6].explosion_radius == 4);
    }
    carom_world_destroy(world);
}

static void the_host_gives_only_what_a_file_does_not_hold(void) {
    carom_world_def def = carom_world_def_default();
    def.id = 9;
    def.simd = CAROM_SIMD_NONE;
    def.rate = 200;
    carom_world *world = NULL;
    CHECK_OK(carom_scene_load("{\"carom\": 1} and no more", 12, &def, &world, NULL));
    CHECK_OK(carom_world_get(world, &def));
    CHECK(def.id == 9 && def.simd == CAROM_SIMD_NONE && def.rate == 60);
    carom_world_destroy(world);

    carom_error error;
    def.size = 0;
    CHECK_EQUAL(carom_scene_load("{}", 2, &def, &world, &error), CAROM_ERR_ARG);
    CHECK_TEXT(error.field, "size");
    CHECK_EQUAL(carom_scene_load(NULL, 2, NULL, &world, &error), CAROM_ERR_ARG);
    CHECK(world == NULL);
}

TEST_MAIN(TEST(the_sample_scene_uses_every_key), TEST(a_scene_needs_only_its_version),
          TEST(the_world_and_its_walls_are_read), TEST(a_body_keeps_its_motion_whatever_its_shapes),
          TEST(outlines_and_effects_are_read), TEST(a_name_replaces_a_material_and_an_object_changes_it),
          TEST(named_materials_may_come_in_any_order), TEST(a_joint_reads_zero_as_the_bodies_lie),
          TEST(actions_are_read), TEST(the_host_gives_only_what_a_file_does_not_hold))
