/* A player's tuning, presets and saved scenes are neither lost nor misstated. */
#include "stage/hands.h"

#define BALL "'bodies': [{'name': 'ball', 'drag': 1, 'shape': {'circle': 1}}]"

static void an_edit_keeps_each_slider_whose_value_it_does_not_change(void) {
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(self, "'world': {'gravity': [0, -10]}, " BALL));
    stage_set(self, "tune:Gravity", 4);
    stage_set(self, "tune:Drag", 0);
    CHECK(edit_keys(self, "'world': {'gravity': [0, -1") != CAROM_OK);
    CHECK_OK(edit_keys(self, "'world': {'gravity': [0, -12]}, " BALL));
    CHECK_SAME(value_of(self, "tune:Gravity"), 12);
    CHECK_SAME(value_of(self, "tune:Drag"), 0);
    tap(self, 'r');
    wait_for(self, 1);
    CHECK_NEAR(state_of(self, "ball").velocity.y, -12 * stage_read(self)->time, 1e-6);
    CHECK_OK(load_keys(self, BALL));
    CHECK_SAME(value_of(self, "tune:Drag"), 1);
    stage_destroy(self);
}

static void a_slider_outlasts_a_new_label_and_a_preset_a_new_name(void) {
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(self, BALL ", 'stage': {'sliders': [{'label': 'Air', 'key': 'drag'}]}"));
    stage_set(self, "tune:Air", 2);
    CHECK_OK(stage_save_preset(self, "Thick", 0));
    const char *text = scene_text(BALL ", 'stage': {'sliders': [{'label': 'Air', 'key': 'drag'}]}");
    CHECK_OK(stage_edit(self, "renamed", text, strlen(text)));
    CHECK_SAME(value_of(self, "preset:Thick"), 1);
    CHECK_OK(edit_keys(self, BALL ", 'stage': {'sliders': [{'label': 'Ai', 'key': 'drag'}]}"));
    CHECK_SAME(value_of(self, "tune:Ai"), 2);
    stage_destroy(self);
}

static void a_saved_scene_loads_wherever_its_sliders_were(void) {
    static const struct {
        const char *keys, *slider;
        double saved, preset;
    } cases[] = {
        {BALL ", 'stage': {'presets': {'p': {'Drag': 2.5}}}", "tune:Drag", 0.5, 2.5},
        {"'bodies': [{'drag': 4, 'shape': {'circle': 1}}], 'stage': {'presets': {'p': {'Drag': 9}}}",
         "tune:Drag", 0, 9},
        {BALL ", 'fields': [{'type': 'magnet', 'radius': 1, 'strength': -5}], 'stage': {'presets': {'p': "
              "{'Magnet': -4}}}",
         "tune:Magnet", 1, -4},
        {"'bodies': [{'shape': {'circle': 1}, 'mover': {'jump_height': 1}}], 'stage': {'presets': {'p': "
         "{'Jump height': 2}}}",
         "tune:Jump height", 0, 2},
    };
    stage *self = open_shipped(NULL);
    stage *copy = open_shipped(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_context("%s", cases[i].keys);
        CHECK_OK(load_keys(self, cases[i].keys));
        CHECK_OK(stage_set(self, cases[i].slider, cases[i].saved));
        const char *text = stage_write_scene(self);
        CHECK(text && stage_load(copy, "copy", text, strlen(text)) == CAROM_OK);
        CHECK_SAME(value_of(copy, cases[i].slider), cases[i].saved);
        stage_set(copy, "preset:p", 1);
        CHECK_SAME(value_of(copy, cases[i].slider), cases[i].preset);
    }
    stage_destroy(self);
    stage_destroy(copy);
}

static void a_scene_that_would_not_load_again_is_not_saved(void) {
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(self, BALL
                       ", 'joints': [{'name': 'j', 'type': 'hinge', 'b': 'ball', 'motor': {'force': 5}}],"
                       "'stage': {'buttons': [{'label': 'Go', 'joint': 'j'}], 'sliders': [{'label': 'Force', "
                       "'key': 'joint.motor.force'}]}"));
    stage_set(self, "tune:Force", 0);
    CHECK(!stage_write_scene(self));
    CHECK_CONTAINS(stage_read(self)->notice, "cannot be saved: this joint needs");
    stage_destroy(self);
}

static void a_scene_whose_text_has_a_mistake_is_not_saved(void) {
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(self, BALL));
    CHECK(edit_keys(self, "'bodys': []") != CAROM_OK);
    CHECK(!stage_write_scene(self));
    CHECK_CONTAINS(stage_read(self)->notice, "mend the mistake");
    CHECK_OK(edit_keys(self, BALL));
    CHECK(stage_write_scene(self));
    stage_destroy(self);
}

static void a_slider_does_not_show_a_value_that_the_engine_refused(void) {
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(self, BALL ", 'stage': {'sliders': [{'label': 'Radius', 'key': 'radius'}]}"));
    stage_set(self, "tune:Radius", 0);
    CHECK_CONTAINS(stage_read(self)->notice, "radius");
    CHECK_SAME(value_of(self, "tune:Radius"), 1);
    stage_destroy(self);
}

static void a_players_preset_is_not_cut_to_a_range_that_has_shrunk(void) {
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(self, BALL));
    stage_set(self, "tune:Drag", 3);
    CHECK_OK(stage_save_preset(self, "Thick", 0));
    CHECK_OK(load_keys(self, "'bodies': [{'drag': 0.1, 'shape': {'circle': 1}}]"));
    stage_set(self, "preset:Thick", 1);
    CHECK_SAME(value_of(self, "tune:Drag"), 3);
    stage_destroy(self);
}

static void a_presets_name_is_limited_in_characters(void) {
#define TEN "月の重力で跳ねる小球"
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(self, BALL ", 'stage': {'presets': {'" TEN TEN "': {}}}"));
    stage_set(self, "tune:Drag", 2);
    CHECK_EQUAL(stage_save_preset(self, TEN TEN TEN TEN "!", 0), CAROM_ERR_ARG);
    CHECK_OK(stage_save_preset(self, TEN TEN TEN TEN, 0));

    stage *later = open_shipped(NULL);
    const char *stored = stage_write_store(self);
    CHECK_OK(stage_read_store(later, stored, strlen(stored)));
    CHECK_OK(load_keys(later, BALL));
    CHECK_OK(stage_set(later, "preset:" TEN TEN TEN TEN, 1));
    CHECK_SAME(value_of(later, "tune:Drag"), 2);
    stage_destroy(self);
    stage_destroy(later);
}

/* The sliders that these scenes had in release 1.0. A preset holds them all, and a link names them. */
static void what_was_stored_for_a_scene_that_has_since_changed_opens_whole(void) {
    static const struct {
        const char *scene, *newer, *labels[8];
        double values[8];
    } cases[] = {
        {"billiards",
         "tune:Cloth",
         {"Drag", "Restitution", "Cushions", "Friction", "Gravity"},
         {2, 1, 0.5, 1, 500}},
        {"asteroids",
         "tune:Wrap round",
         {"Friction", "Drag", "Spin drag", "Restitution", "Acceleration", "Top speed", "Gravity"},
         {1.5, 2, 2, 1, 400, 20, 600}},
        {"platformer",
         NULL,
         {"Gravity", "Jump height", "Acceleration", "Drag", "Air control", "Friction"},
         {200, 250, 8000, 25, 1, 1.5}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_context("%s", cases[i].scene);
        char text[2000];
        int length = snprintf(
            text, sizeof text,
            "{\"carom_playground\": 1, \"records\": [{\"kind\": \"best\", \"of\": \"%s\", \"value\": 7}",
            cases[i].scene);
        for (int k = 0; cases[i].labels[k]; k++) {
            length += snprintf(text + length, sizeof text - (size_t)length,
                               ", {\"kind\": \"preset\", \"of\": \"%s\", \"name\": \"Mine\", \"slider\": "
                               "\"%s\", \"value\": %g}",
                               cases[i].scene, cases[i].labels[k], cases[i].values[k]);
        }
        snprintf(text + length, sizeof text - (size_t)length, "]}");
        stage *self = open_shipped(NULL);
        CHECK_OK(stage_read_store(self, text, strlen(text)));
        load_shipped(self, cases[i].scene);
        CHECK_OK(stage_set(self, "preset:Mine", 1));
        CHECK_EQUAL(stage_read(self)->best, 7);
        for (int k = 0; cases[i].labels[k]; k++) {
            snprintf(text, sizeof text, "tune:%s", cases[i].labels[k]);
            CHECK_SAME(value_of(self, text), cases[i].values[k]);
        }
        CHECK(!cases[i].newer || value_of(self, cases[i].newer) == 0);
        stage_destroy(self);
    }
}

TEST_MAIN(TEST(what_was_stored_for_a_scene_that_has_since_changed_opens_whole),
          TEST(an_edit_keeps_each_slider_whose_value_it_does_not_change),
          TEST(a_slider_outlasts_a_new_label_and_a_preset_a_new_name),
          TEST(a_saved_scene_loads_wherever_its_sliders_were),
          TEST(a_scene_that_would_not_load_again_is_not_saved),
          TEST(a_scene_whose_text_has_a_mistake_is_not_saved),
          TEST(a_slider_does_not_show_a_value_that_the_engine_refused),
          TEST(a_players_preset_is_not_cut_to_a_range_that_has_shrunk),
          TEST(a_presets_name_is_limited_in_characters))
