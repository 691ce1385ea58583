/* What the keys of a scene's "stage" do, each in a small scene of its own. */
#include "stage/hands.h"
#include "util/palette.h"

#define BALL "{'name': 'ball', 'position': [2, 5], 'mass': 2, 'shape': {'circle': 0.5}}"
#define ROOM "'world': {'bounds': {'max': [10, 10]}}, "

static stage *open_keys(const char *keys) {
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(self, keys));
    return self;
}

/* To the right, at this fraction of the scene's `aim`. */
static void shoot(stage *self, double power) {
    drag(self, (vec){400, 5}, (vec){400 - 160 * power, 5});
}

static bool exists(const stage *self, const char *name) {
    return state_of(self, name).body.bits != 0;
}

/* The index of the last mark of this kind and colour, at any opacity; or -1. */
static int last_mark(const stage_picture *picture, uint32_t kind, uint32_t color) {
    int found = -1;
    for (uint32_t i = 0; i < picture->mark_count; i++) {
        found = picture->marks[i].kind == kind && picture->marks[i].color >> 8 == color >> 8 ? (int)i : found;
    }
    return found;
}

static void a_block_breaks_at_its_impulse_and_not_below(void) {
    for (int hard = 0; hard <= 1; hard++) {
        stage *self = open_keys(
            ROOM "'bodies': [" BALL
                 ", {'name': 'wall', 'type': 'static', 'position': [4, 5], 'shape': {'box': [1, 4]}}],"
                 "'stage': {'pointer': {'aim': 10}, 'game': {'rules': ["
                 "{'when': 'touch', 'for': 'wall', 'min_impulse': 10, 'remove': true}]}}");
        shoot(self, hard ? 0.51 : 0.49); /* 2 kg stops from about 5 m/s */
        wait_for(self, 1);
        CHECK_EQUAL(exists(self, "wall"), !hard);
        stage_destroy(self);
    }
}

static void a_rule_explodes_its_body_and_a_rewind_undoes_it(void) {
    stage *self = open_keys(
        ROOM "'bodies': [{'name': 'keg', 'position': [5, 1], 'velocity': [0, -1], 'shape': {'circle': 0.5}},"
             "{'name': 'near', 'position': [7, 0.5], 'mass': 1, 'shape': {'circle': 0.1}},"
             "{'name': 'far', 'position': [5, 9], 'shape': {'circle': 0.1}}], 'stage': {'game': {'rules': ["
             "{'when': 'touch', 'for': 'keg', 'remove': true, 'explode': {'radius': 4, 'impulse': 10}}]}}");
    wait_for(self, 0.7);
    CHECK(!exists(self, "keg"));
    CHECK_NEAR(state_of(self, "near").velocity.x, 10 * 0.2 * (1 - 1.9 / 4), 0.03);
    CHECK(vec_is_zero(state_of(self, "far").velocity));
    CHECK(last_mark(stage_draw(self), STAGE_RING, AMBER) >= 0);
    stage_set(self, "timeline", 0.2);
    CHECK(exists(self, "keg") && vec_is_zero(state_of(self, "near").velocity));
    stage_destroy(self);
}

static void a_body_that_reloads_takes_every_kind_of_shot_from_its_start(void) {
    stage *self =
        open_keys(ROOM "'bodies': [" BALL "], 'stage': {'pointer': {'body': 'ball', 'reload': true}}");
    for (int kind = 0; kind < 3; kind++) {
        test_context("kind %d", kind);
        shoot(self, 0.2);
        wait_for(self, 1);
        CHECK_NEAR(state_of(self, "ball").position.x, 5, 0.06);
        if (kind == 0) {
            shoot(self, 0.2);
        } else if (kind == 1) {
            click(self, on_screen(self, (vec){2, 9}));
        } else {
            replay(self, "U1 -0 J0 -0");
        }
        CHECK(vec_equal(state_of(self, "ball").position, (vec){2, 5}));
        CHECK_AT_LEAST(vec_length(state_of(self, "ball").velocity), 2.9);
    }
    stage_destroy(self);
}

static void the_arrows_aim_and_space_shoots_or_else_pauses(void) {
    stage *self = open_keys(ROOM "'bodies': [" BALL "], 'stage': {'pointer': {'body': 'ball', 'aim': 10},"
                                 "'game': {'name': 'test'}}");
    replay(self, "U120 L40 -1");
    CHECK(vec_is_zero(state_of(self, "ball").velocity));
    CHECK(last_mark(stage_draw(self), STAGE_DISC, PAPER) >= 0);
    tap(self, ' ');
    vec shot = state_of(self, "ball").velocity;
    CHECK_NEAR(vec_length(shot), 10, 1e-9);
    CHECK_AT_LEAST(shot.y, 5);
    CHECK_EQUAL(stage_read(self)->shots, 1);
    CHECK_SAME(value_of(self, "pause"), 0);

    tap(self, STAGE_KEY_RIGHT); /* from where the last aim was, and finely */
    stage_gamepad(self, 0, 0, STAGE_PAD_ACTION);
    CHECK_NEAR(cross(vec_unit(state_of(self, "ball").velocity), vec_unit(shot)), 0.0025, 0.001);
    tap(self, STAGE_KEY_RIGHT);
    tap(self, STAGE_KEY_ESCAPE);
    tap(self, ' ');
    CHECK_SAME(value_of(self, "pause"), 1);
    CHECK_EQUAL(stage_read(self)->shots, 2);
    stage_destroy(self);
}

static void a_drawn_path_ends_where_the_body_then_is(void) {
    stage *self = open_keys(
        "'bodies': [{'name': 'moon', 'position': [4, 0], 'velocity': [0, 4], 'shape': {'circle': 0.2}}],"
        "'fields': [{'type': 'gravity', 'strength': 100}], 'stage': {'view': {'min': [-6, -6], 'max': [6, "
        "6]},"
        "'looks': [{'for': 'moon', 'color': 'mint', 'path': 3}]}");
    const stage_picture *picture = stage_draw(self);
    int line = last_mark(picture, STAGE_LINE, MINT);
    REQUIRE(line >= 0);
    stage_point end = picture->points[picture->marks[line].first + picture->marks[line].count - 1];
    for (int step = 0; step < 180; step++) {
        stage_set(self, "step", 1);
    }
    CHECK_AT_MOST(vec_distance(on_screen(self, state_of(self, "moon").position), (vec){end.x, end.y}), 0.01);
    stage_destroy(self);
}

static void an_aim_ends_at_a_touch_that_takes_the_body_away(void) {
    stage *self = open_keys(
        ROOM
        "'bodies': [{'name': 'ball', 'position': [7, 5], 'shape': {'circle': 0.5}, 'material': 'superball'}],"
        "'stage': {'game': {'rules': [{'when': 'touch', 'for': 'ball', 'respawn': true}]}}");
    point(self, STAGE_DOWN, (vec){400, 5});
    point(self, STAGE_MOVE, (vec){240, 5});
    const stage_picture *picture = stage_draw(self);
    int ring = last_mark(picture, STAGE_RING, PAPER);
    REQUIRE(ring >= 0);
    CHECK_NEAR(picture->marks[ring].x, on_screen(self, (vec){9.5, 5}).x, 0.5);
    stage_destroy(self);
}

static void a_liquid_is_in_front_of_what_floats_and_ground_reaches_the_bottom(void) {
    stage *self = open_keys(
        "'bodies': [{'name': 'sea', 'type': 'static', 'shape': {'box': [4, 4], 'zone': {'density': 1}}},"
        "{'name': 'raft', 'shape': {'box': [1, 1]}},"
        "{'name': 'hill', 'type': 'static', 'shape': {'chain': [[3, 0], [4, 1], [5, 0]]}}], 'stage': "
        "{'looks': ["
        "{'for': 'sea', 'color': 'pine'}, {'for': 'raft', 'color': 'earth'},"
        "{'for': 'hill', 'color': 'rose', 'style': 'ground'}]}");
    const stage_picture *picture = stage_draw(self);
    CHECK(last_mark(picture, STAGE_POLYGON, PINE) > last_mark(picture, STAGE_POLYGON, EARTH));
    int hill = last_mark(picture, STAGE_POLYGON, ROSE);
    REQUIRE(hill >= 0);
    CHECK_AT_LEAST(picture->points[picture->marks[hill].first + 3].y, 640);
    stage_destroy(self);
}

static void a_switch_wraps_the_bounds_through_a_reset_a_preset_and_a_save(void) {
    stage *self = open_keys(ROOM "'bodies': [" BALL "], 'stage': {'pointer': {'aim': 10},"
                                 "'sliders': [{'label': 'Wrap', 'key': 'world.bounds.wrap'}]}");
    click_text(self, "Wrap");
    CHECK_SAME(value_of(self, "tune:Wrap"), 1);
    CHECK_OK(stage_save_preset(self, "Open", 0));
    stage_set(self, "preset:Default", 1);
    shoot(self, 0.5);
    wait_for(self, 2.2);
    CHECK_NEAR(state_of(self, "ball").position.x, 9.5, 0.01);
    stage_set(self, "preset:Open", 1);
    tap(self, 'r');
    shoot(self, 0.5);
    wait_for(self, 2.2);
    CHECK_NEAR(state_of(self, "ball").position.x, 3, 0.1);
    stage *copy = open_shipped(NULL);
    const char *text = stage_write_scene(self);
    CHECK(text && stage_load(copy, "copy", text, strlen(text)) == CAROM_OK);
    CHECK_SAME(value_of(copy, "tune:Wrap"), 1);
    stage_destroy(copy);
    stage_destroy(self);
}

static void a_key_that_could_do_nothing_is_refused(void) {
    static const char *const cases[][2] = {
        {"'game': {'rules': [{'when': 'rest', 'for': 'ball', 'min_impulse': 1}]}", "has an impulse"},
        {"'game': {'rules': [{'when': 'rest', 'for': 'ball', 'explode': {'radius': 1}}]}", "needs a"},
        {"'game': {'rules': [{'when': 'gone', 'for': 'ball', 'explode': {'radius': 1, 'impulse': 1}}]}",
         "cannot explode"},
        {"'looks': [{'for': 'post', 'path': 1}]", "only a dynamic body"},
        {"'sliders': [{'label': 'a', 'key': 'fixed_rotation', 'max': 2}]", "only on or off"},
        {"'sliders': [{'label': 'a', 'key': 'fixed_rotation'}], 'presets': {'p': {'a': 0.5}}", "0 or 1"},
    };
    stage *self = open_shipped(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_context("%s", cases[i][0]);
        char keys[400];
        snprintf(keys, sizeof keys, "'bodies': [" BALL ", {'name': 'post', 'type': 'static'}], 'stage': {%s}",
                 cases[i][0]);
        CHECK(load_keys(self, keys) != CAROM_OK && strstr(stage_read(self)->error.message, cases[i][1]));
    }
    stage_destroy(self);
}

TEST_MAIN(TEST(a_block_breaks_at_its_impulse_and_not_below),
          TEST(a_rule_explodes_its_body_and_a_rewind_undoes_it),
          TEST(a_body_that_reloads_takes_every_kind_of_shot_from_its_start),
          TEST(the_arrows_aim_and_space_shoots_or_else_pauses),
          TEST(a_drawn_path_ends_where_the_body_then_is),
          TEST(an_aim_ends_at_a_touch_that_takes_the_body_away),
          TEST(a_liquid_is_in_front_of_what_floats_and_ground_reaches_the_bottom),
          TEST(a_switch_wraps_the_bounds_through_a_reset_a_preset_and_a_save),
          TEST(a_key_that_could_do_nothing_is_refused))
