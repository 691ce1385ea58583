/* The pointer, time, the camera, sliders and presets. */
#include "api/measure.h"
#include "stage/hands.h"

static stage *open_settled_ball(void) {
    stage *self = open_shipped("bouncing-ball");
    wait_for(self, 30);
    return self;
}

static void a_click_kicks_at_800_toward_the_pointer(void) {
    stage *self = open_settled_ball();
    click(self, on_screen(self, vec_add(state_of(self, "ball").position, (vec){-150, -200})));
    CHECK_NEAR(state_of(self, "ball").velocity.x, -480, 0.1);
    CHECK_NEAR(state_of(self, "ball").velocity.y, -640, 0.1);
    stage_destroy(self);
}

static void holding_pulls_the_ball_to_the_pointer(void) {
    stage *self = open_settled_ball();
    point(self, STAGE_DOWN, on_screen(self, (vec){200, 200}));
    wait_for(self, 4);
    CHECK_AT_MOST(vec_distance(state_of(self, "ball").position, (vec){200, 200}), 25);
    stage_release(self);
    wait_for(self, 0.5);
    CHECK_AT_LEAST(state_of(self, "ball").position.y, 320);
    stage_destroy(self);
}

static void holding_the_ball_grabs_it_for_a_throw(void) {
    stage *self = open_settled_ball();
    vec hand = state_of(self, "ball").position;
    point(self, STAGE_DOWN, on_screen(self, hand));
    wait_for(self, 0.6); /* or it would be aimed */
    for (int frame = 0; frame < 30; frame++) {
        hand = vec_mul_add(hand, (vec){-400, -600}, FRAME);
        point(self, STAGE_MOVE, on_screen(self, hand));
        stage_advance(self, FRAME);
    }
    point(self, STAGE_UP, on_screen(self, hand));
    CHECK_AT_MOST(vec_distance(state_of(self, "ball").velocity, (vec){-400, -600}), 40);
    uint32_t joints = 1;
    carom_world_joints(stage_world(self), NULL, 0, &joints);
    CHECK_EQUAL(joints, 0);
    stage_destroy(self);
}

static double distance_to_nearest(const stage_picture *picture, uint32_t kind, vec at) {
    double nearest = HUGE_VAL;
    for (const stage_mark *mark = picture->marks; mark < picture->marks + picture->mark_count; mark++) {
        nearest = mark->kind == kind ? min_f64(nearest, vec_distance(at, (vec){mark->x, mark->y})) : nearest;
    }
    return nearest;
}

static void the_ball_takes_the_path_that_the_aim_showed(void) {
    stage *self = open_settled_ball();
    stage *aiming = open_settled_ball();
    point(aiming, STAGE_DOWN, (vec){300, 200});
    point(aiming, STAGE_MOVE, (vec){380, 290});
    drag(self, (vec){300, 200}, (vec){380, 290});
    for (int i = 0; i < 4; i++) {
        wait_for(self, 0.3);
        CHECK_AT_MOST(distance_to_nearest(stage_draw(aiming), STAGE_DISC,
                                          on_screen(self, state_of(self, "ball").position)),
                      10);
    }
    stage_destroy(self);
    stage_destroy(aiming);
}

static void an_aim_ends_at_the_first_ball_that_it_would_hit(void) {
    stage *self = open_shipped("billiards");
    point(self, STAGE_DOWN, (vec){400, 300});
    point(self, STAGE_MOVE, (vec){240, 300});
    CHECK_AT_MOST(distance_to_nearest(stage_draw(self), STAGE_RING, on_screen(self, (vec){580 - 22, 200})),
                  1);
    CHECK_AT_LEAST(distance_to_nearest(stage_draw(self), STAGE_DISC, on_screen(self, (vec){740, 200})), 40);
    stage_destroy(self);
}

static void pulling_back_from_the_ball_itself_aims_it(void) {
    stage *self = open_settled_ball();
    vec ball = on_screen(self, state_of(self, "ball").position);
    point(self, STAGE_DOWN, ball);
    wait_for(self, 0.2);
    point(self, STAGE_MOVE, vec_add(ball, (vec){80, 0}));
    wait_for(self, 1);
    CHECK_SAME(state_of(self, "ball").velocity.x, 0);
    point(self, STAGE_UP, vec_add(ball, (vec){80, 0}));
    CHECK_NEAR(state_of(self, "ball").velocity.x, -750, 1e-3); /* half of a full aim */
    stage_destroy(self);
}

static void a_click_on_a_body_in_a_paused_game_marks_it_and_costs_no_shot(void) {
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(
        self,
        "'bodies': [{'name': 'cue', 'shape': {'circle': 1}}, {'position': [5, 0], 'shape': {'circle': 1}}],"
        "'stage': {'pointer': {'body': 'cue'}, 'game': {'name': 'test'}}"));
    tap(self, 'p');
    click(self, on_screen(self, (vec){5, 0}));
    CHECK_AT_MOST(distance_to_nearest(stage_draw(self), STAGE_RING, on_screen(self, (vec){5, 0})), 0.01);
    point(self, STAGE_DOWN, on_screen(self, (vec){2.5, 2}));
    wait_for(self, 1); /* a hold, which would be a pull */
    point(self, STAGE_CANCEL, ZERO_VEC);
    CHECK_EQUAL(stage_read(self)->shots, 0);
    CHECK(vec_is_zero(state_of(self, "cue").velocity));
    stage_destroy(self);
}

static void only_a_long_swipe_stops_the_camera_following_and_a_reset_starts_it_again(void) {
    stage *self = open_shipped("platformer");
    for (int swipe = 0; swipe < 5; swipe++) {
        drag(self, (vec){500, 200}, (vec){460, 200});
        wait_for(self, 0.5);
    }
    CHECK_EQUAL(value_of(self, "follow"), 1);
    drag(self, (vec){500, 200}, (vec){300, 200});
    CHECK_EQUAL(value_of(self, "follow"), 0);
    tap(self, 'r');
    CHECK_EQUAL(value_of(self, "follow"), 1);
    stage_destroy(self);
}

static void the_page_keys_scroll_the_panel_under_the_pointer(void) {
    stage *self = open_shipped("bouncing-ball");
    stage_resize(self, 700, 360);
    point(self, STAGE_MOVE, (vec){100, 100});
    CHECK(!stage_key(self, STAGE_KEY_PAGE_DOWN, 1));
    point(self, STAGE_MOVE, (vec){600, 100});
    CHECK(stage_key(self, STAGE_KEY_PAGE_DOWN, 1));
    CHECK_AT_MOST(find_text(self, "Gravity")->y, 0);
    stage_destroy(self);
}

static void a_gamepad_steers_and_jumps(void) {
    stage *self = open_shipped("platformer");
    stage_gamepad(self, 0.1, 0, 0);
    wait_for(self, 0.5);
    CHECK_NEAR(state_of(self, "hero").position.x, 90, 0.01);
    stage_gamepad(self, 0.6, 0, 0); /* halfway from the dead zone to full tilt */
    wait_for(self, 0.7);
    CHECK_NEAR(state_of(self, "hero").velocity.x, 140, 1);
    stage_gamepad(self, 0, 0, STAGE_PAD_ACTION);
    wait_for(self, 0.35);
    CHECK_NEAR(state_of(self, "hero").position.y, 620 - 110, 1);
    stage_gamepad(self, 0, 0, STAGE_PAD_PAUSE);
    CHECK_EQUAL(value_of(self, "pause"), 1);
    stage_destroy(self);
}

static void two_buttons_drive_two_motors_which_otherwise_coast(void) {
    stage *self = open_shipped("bouncing-ball");
    CHECK_OK(load_keys(
        self, "'bodies': [{'name': 'a', 'shape': {'circle': 1}},"
              "           {'name': 'b', 'position': [3, 0], 'shape': {'circle': 1}}],"
              "'joints': [{'type': 'wheel', 'name': 'rear', 'b': 'a', 'pivot': [0, 0]},"
              "           {'type': 'wheel', 'name': 'front', 'b': 'b', 'pivot': [3, 0]}],"
              "'stage': {'buttons': ["
              "{'label': 'Back', 'key': 'left', 'joint': ['rear', 'front'], 'speed': 2, 'force': 1e6},"
              "{'label': 'Go', 'key': 'right', 'joint': ['rear', 'front'], 'speed': -5, 'force': 1e6}]}"));
    const uint32_t held[] = {STAGE_PAD_LEFT, 0, STAGE_PAD_RIGHT, STAGE_PAD_LEFT | STAGE_PAD_RIGHT};
    const double spins[] = {2, 2, -5, -3};
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        stage_gamepad(self, 0, 0, held[i]);
        wait_for(self, 0.2);
        CHECK_NEAR(state_of(self, "a").spin, spins[i], 1e-3);
        CHECK_NEAR(state_of(self, "b").spin, spins[i], 1e-3);
    }
    stage_destroy(self);
}

static void time_pauses_steps_and_slows(void) {
    stage *self = open_shipped("bouncing-ball");
    tap(self, 'p');
    wait_for(self, 1);
    CHECK_SAME(stage_read(self)->time, 0);
    tap(self, '.');
    CHECK_NEAR(stage_read(self)->time, FRAME, 1e-12);
    tap(self, 'p');
    tap(self, 't');
    wait_for(self, 5);
    CHECK_NEAR(stage_read(self)->time, FRAME + 1, 1.01 * FRAME);
    stage_destroy(self);
}

static void rewinding_scrubbing_and_resetting_find_the_same_moments(void) {
    stage *self = open_shipped("asteroids");
    uint64_t at_start = hash_of(self);
    wait_for(self, 1);
    uint64_t earlier = hash_of(self);
    double then = stage_read(self)->time;
    wait_for(self, 2);
    uint64_t later = hash_of(self);
    double now = stage_read(self)->time;

    stage_key(self, 'z', 1);
    wait_for(self, 1);
    stage_key(self, 'z', 0);
    CHECK_NEAR(stage_read(self)->time, now - 1.5, FRAME);
    stage_set(self, "timeline", now);
    CHECK(hash_of(self) == later);
    stage_set(self, "timeline", then);
    CHECK(hash_of(self) == earlier);
    while (stage_read(self)->time < now - FRAME / 2) {
        stage_set(self, "step", 1);
    }
    CHECK(hash_of(self) == later);
    tap(self, 'r');
    CHECK(hash_of(self) == at_start);
    stage_destroy(self);
}

static void the_camera_zooms_about_the_pointer_pans_and_follows(void) {
    stage *self = open_shipped("bouncing-ball");
    const vec place = {300, 400};
    vec before = on_screen(self, place);
    double width = on_screen(self, (vec){400, 400}).x - before.x;
    stage_zoom(self, 4, before.x, before.y);
    CHECK_AT_MOST(vec_distance(on_screen(self, place), before), 0.01);
    CHECK_NEAR(on_screen(self, (vec){400, 400}).x - before.x, 4 * width, 0.01);
    stage_pan(self, 30, -20);
    CHECK_AT_MOST(vec_distance(on_screen(self, place), vec_add(before, (vec){30, -20})), 0.01);
    tap(self, 'f');
    wait_for(self, 30);
    CHECK_NEAR(on_screen(self, state_of(self, "ball").position).x, (1100 - STAGE_PANEL_WIDTH) / 2.0, 250);
    tap(self, '0');
    CHECK_AT_MOST(vec_distance(on_screen(self, place), before), 0.01);
    stage_destroy(self);
}

static void an_edit_keeps_the_view_unless_the_scene_has_moved(void) {
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(self, "'world': {'bounds': {'max': [800, 600]}}"));
    vec middle = on_screen(self, (vec){400, 300});
    stage_zoom(self, 3, 100, 100);
    vec zoomed = on_screen(self, (vec){400, 300});
    CHECK_OK(edit_keys(self, "'world': {'bounds': {'max': [800, 600]}, 'gravity': [0, 1]}"));
    CHECK(vec_equal(on_screen(self, (vec){400, 300}), zoomed));
    CHECK_OK(edit_keys(self, "'world': {'bounds': {'max': [10, 10]}}"));
    CHECK_AT_MOST(vec_distance(on_screen(self, (vec){5, 5}), middle), 0.01);
    stage_destroy(self);
}

static void a_slider_acts_at_once_outlasts_a_reset_and_is_saved_with_the_scene(void) {
    stage *self = open_shipped("bouncing-ball");
    const stage_mark *label = find_text(self, "Drag");
    REQUIRE(label);
    vec knob = {label->x + 50, label->y + 17};
    drag(self, knob, (vec){0, knob.y});
    CHECK_SAME(value_of(self, "tune:Drag"), 0);
    stage_set(self, "tune:Gravity", 300);
    wait_for(self, 1);
    tap(self, 'r');
    wait_for(self, 0.5);
    CHECK_NEAR(state_of(self, "ball").velocity.y, 300 * stage_read(self)->time, 1e-6);

    const char *text = stage_write_scene(self);
    stage *copy = open_shipped(NULL);
    CHECK_OK(stage_load(copy, "copy", text, strlen(text)));
    CHECK_SAME(value_of(copy, "tune:Gravity"), 300);
    CHECK_SAME(state_of(copy, "ball").position.y, 100);
    CHECK_EQUAL(stage_set(self, "tune:Gravity", NAN), CAROM_ERR_ARG);
    CHECK_EQUAL(stage_set(self, "tune:Levity", 1), CAROM_ERR_ARG);
    stage_destroy(self);
    stage_destroy(copy);
}

static void a_slider_moves_only_the_joint_that_it_is_for(void) {
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(self,
                       "'bodies': [{'name': 'a', 'position': [1, 0], 'drag': 9, 'shape': {'circle': 0.1}},"
                       "{'name': 'b', 'position': [-1, 0], 'drag': 9, 'shape': {'circle': 0.1}}],"
                       "'joints': [{'type': 'rod', 'b': 'a', 'length': 1},"
                       "{'name': 'arm', 'type': 'rod', 'b': 'b', 'length': 1}],"
                       "'stage': {'sliders': [{'label': 'Arm', 'key': 'joint.length', 'for': 'arm'}]}"));
    CHECK_OK(stage_set(self, "tune:Arm", 2));
    wait_for(self, 2);
    CHECK_NEAR(state_of(self, "a").position.x, 1, 0.01);
    CHECK_NEAR(state_of(self, "b").position.x, -2, 0.01);
    stage_destroy(self);
}

static void name_a_preset(stage *self, const char *name) {
    click_text(self, "Save preset");
    stage_type(self, name);
    stage_type(self, "é");
    tap(self, STAGE_KEY_BACKSPACE);
    tap(self, STAGE_KEY_ENTER);
}

static void a_preset_of_ones_own_is_replaced_only_on_request(void) {
    stage *self = open_shipped("bouncing-ball");
    click_text(self, "Superball");
    CHECK_SAME(value_of(self, "tune:Restitution"), 0.92);
    name_a_preset(self, "Mine");
    stage_set(self, "tune:Restitution", 0.5);
    name_a_preset(self, "Mine");
    tap(self, STAGE_KEY_ESCAPE);
    stage_set(self, "preset:Mine", 1);
    CHECK_SAME(value_of(self, "tune:Restitution"), 0.92);

    stage_set(self, "tune:Restitution", 0.5);
    name_a_preset(self, "Mine");
    tap(self, STAGE_KEY_ENTER);
    load_shipped(self, "bouncing-ball");
    stage_set(self, "preset:Mine", 1);
    CHECK_SAME(value_of(self, "tune:Restitution"), 0.5);
    CHECK_EQUAL(stage_save_preset(self, "Superball", 1), CAROM_ERR_ARG);
    CHECK_OK(stage_remove_preset(self, "Mine"));
    CHECK(isnan(value_of(self, "preset:Mine")));
    stage_destroy(self);
}

static void a_falling_ball_keeps_its_measured_energy(void) {
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(
        self, "'world': {'units_per_meter': 100, 'y_axis': 'down', 'gravity': [0, 1000], 'bounds': {'max': "
              "[500, 500]}},"
              "'bodies': [{'name': 'b', 'position': [50, 100], 'mass': 2, 'shape': {'circle': 5}}]"));
    wait_for(self, 0.5);
    measurement taken;
    REQUIRE(stage_measure(self, state_of(self, "b").body, &taken));
    CHECK_NEAR(taken.values[MEASURE_HEIGHT], 400 - 500 * squared(taken.time), 1e-6);
    CHECK_NEAR(taken.values[MEASURE_SPEED], 1000 * taken.time, 1e-6);
    CHECK_NEAR(taken.values[MEASURE_ENERGY], 2 * 10 * 4, 1e-6);
    tap(self, '6');
    CHECK(find_text(self, "80.0 J"));
    stage_destroy(self);
}

static void a_broken_edit_is_explained_and_the_last_world_runs_on(void) {
    static const struct {
        const char *stage, *message;
    } mistakes[] = {
        {"'looks': [{'for': 'bal'}]", "did you mean \"ball\""},
        {"'looks': [{'for': 'ball', 'color': 'corral'}]", "did you mean \"coral\""},
        {"'looks': [{'for': 'ball', 'art': [{}]}]", "exactly one of"},
        {"'titel': 'x'", "did you mean \"title\""},
        {"'view': {'min': [1, 1], 'max': [0, 2]}", "no area"},
        {"'sliders': [{'label': 'G', 'key': 'world.gravty'}]", "world.gravity"},
        {"'presets': {'p': {'Restitution': 7}}", "Restitution"},
        {"'game': {'next': '../elsewhere'}", "without folder"},
        {"'patrols': [{'for': 'ball'}]", "only kinematic"},
        {"'player': {'body': 'ball'}", "needs a \"mover\""},
        {"'game': {'rules': [{'when': 'stranded', 'for': 'ball'}]}", "only a body with a \"thruster\""},
        {"'buttons': [{'label': 'b', 'joint': 'j'}]", "no joint"},
    };
    stage *self = open_shipped("bouncing-ball");
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        char keys[256];
        snprintf(keys, sizeof keys, "'bodies': [{'name': 'ball', 'shape': {'circle': 1}}],\n'stage': {\n%s}",
                 mistakes[i].stage);
        double before = stage_read(self)->time;
        test_context("%s", mistakes[i].stage);
        CHECK(load_keys(self, keys) != CAROM_OK);
        CHECK_CONTAINS(stage_read(self)->error.message, mistakes[i].message);
        CHECK(find_text(self, "Line 3, column"));
        wait_for(self, 0.1);
        CHECK_AT_LEAST(stage_read(self)->time, before + 0.05);
    }
    CHECK_OK(load_keys(self, "'bodies': []"));
    CHECK(!find_text(self, "Line 3"));
    stage_destroy(self);
}

TEST_MAIN(TEST(a_click_kicks_at_800_toward_the_pointer), TEST(holding_pulls_the_ball_to_the_pointer),
          TEST(holding_the_ball_grabs_it_for_a_throw), TEST(the_ball_takes_the_path_that_the_aim_showed),
          TEST(an_aim_ends_at_the_first_ball_that_it_would_hit),
          TEST(pulling_back_from_the_ball_itself_aims_it),
          TEST(a_click_on_a_body_in_a_paused_game_marks_it_and_costs_no_shot),
          TEST(only_a_long_swipe_stops_the_camera_following_and_a_reset_starts_it_again),
          TEST(the_page_keys_scroll_the_panel_under_the_pointer), TEST(a_gamepad_steers_and_jumps),
          TEST(two_buttons_drive_two_motors_which_otherwise_coast), TEST(time_pauses_steps_and_slows),
          TEST(rewinding_scrubbing_and_resetting_find_the_same_moments),
          TEST(the_camera_zooms_about_the_pointer_pans_and_follows),
          TEST(an_edit_keeps_the_view_unless_the_scene_has_moved),
          TEST(a_slider_acts_at_once_outlasts_a_reset_and_is_saved_with_the_scene),
          TEST(a_slider_moves_only_the_joint_that_it_is_for),
          TEST(a_preset_of_ones_own_is_replaced_only_on_request),
          TEST(a_falling_ball_keeps_its_measured_energy),
          TEST(a_broken_edit_is_explained_and_the_last_world_runs_on))
