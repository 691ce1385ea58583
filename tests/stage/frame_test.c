/* What holds of every frame, whatever the scene and the input. */
#include "base/utf8.h"
#include "stage/hands.h"

/* All but the two crowds, which are too slow to play for long. */
static const char *const small_scenes[] = {
    "asteroids", "billiards",  "bouncing-ball", "cradle",     "hero",     "marble",
    "marble-2",  "marble-3",   "pinball",       "platformer", "rocket",   "tower",
    "harbour",   "hill-climb", "planets",       "ragdolls",   "slingshot"};

static void turn_on_overlays(stage *self) {
    for (int32_t key = '1'; key <= '7'; key++) {
        tap(self, key);
    }
}

static void check_picture(const stage_picture *picture) {
    for (const stage_mark *mark = picture->marks; mark < picture->marks + picture->mark_count; mark++) {
        REQUIRE(isfinite(mark->x + mark->y) && mark->width >= 0 && mark->height >= 0 && mark->radius >= 0);
        if (mark->kind == STAGE_TEXT) {
            REQUIRE(utf8_valid_length(picture->text + mark->first, mark->count) == mark->count);
        }
        for (uint32_t i = 0; mark->kind != STAGE_TEXT && i < mark->count; i++) {
            REQUIRE(isfinite(picture->points[mark->first + i].x + picture->points[mark->first + i].y));
        }
    }
}

static void present(stage *self) {
    float samples[2 * 200];
    stage_draw(self);
    stage_mix(self, samples, 200, 12000);
}

/* Some keys, and an aim that is pulled by `pull` points and let go. It starts in the header, where no body is
 * under it however the overlays shift the view. */
static void play_a_round(stage *self, int frames, vec pull, bool shown) {
    const vec grip = {700, 5};
    for (int frame = 0; frame < frames; frame++) {
        stage_key(self, STAGE_KEY_RIGHT, frame % 80 < 50);
        stage_key(self, STAGE_KEY_UP, frame % 60 < 30);
        if (frame == frames / 12) {
            point(self, STAGE_DOWN, grip);
            point(self, STAGE_MOVE, vec_add(grip, pull));
        } else if (frame == frames / 8 + 1) {
            point(self, STAGE_UP, vec_add(grip, pull));
        }
        stage_advance(self, FRAME);
        if (shown) {
            present(self);
        }
    }
}

static carom_world_def counted_by(test_allocator *counter) {
    carom_world_def host = carom_world_def_default();
    host.allocate = test_allocate;
    host.release = test_release;
    host.allocator_user = counter;
    return host;
}

/* Effects, sound and overlays never change the physics, and once warmed up they allocate nothing. */
static void check_showing_is_free(const char *scene, int frames, vec pull) {
    test_context("%s", scene);
    test_allocator counter = {0};
    carom_world_def host = counted_by(&counter);
    stage *lively = open_with(scene, &host);
    stage *bare = open_shipped(scene);
    turn_on_overlays(lively);
    stage_set(bare, "effects", 0);
    stage_set(bare, "sound", 0);
    play_a_round(lively, frames, pull, true);
    play_a_round(bare, frames, pull, false);
    CHECK(hash_of(lively) == hash_of(bare));

    tap(lively, 'r');
    uint64_t warmed_up = counter.requests;
    play_a_round(lively, frames, pull, true);
    CHECK_EQUAL(counter.requests - warmed_up, 0);
    stage_destroy(lively);
    stage_destroy(bare);
    CHECK_EQUAL(counter.live_blocks, 0);
}

static void showing_a_scene_changes_no_physics_and_allocates_nothing(void) {
    for (size_t i = 0; i < COUNT_OF(small_scenes); i++) {
        check_showing_is_free(small_scenes[i], 240, (vec){-130, 40});
    }
    check_showing_is_free("galton", 30, (vec){0, -160});
    check_showing_is_free("pit", 6, (vec){0, -160}); /* the boulder is shot down into the balls */
}

static void a_scene_that_is_only_watched_runs_as_it_does_alone(void) {
    stage *self = open_shipped("asteroids");
    const char *text = stage_write_scene(self);
    carom_world *alone = NULL;
    REQUIRE(carom_scene_load(text, strlen(text), NULL, &alone, NULL) == CAROM_OK);
    for (int step = 0; step < 300; step++) {
        stage_set(self, "step", 1);
        present(self);
        carom_world_step(alone);
    }
    uint64_t hash = 0;
    carom_world_hash(alone, &hash);
    CHECK(hash == hash_of(self));
    carom_world_destroy(alone);
    stage_destroy(self);
}

static void a_long_run_allocates_nothing_as_its_history_fills_and_wraps(void) {
    test_allocator counter = {0};
    carom_world_def host = counted_by(&counter);
    stage *self = open_with(NULL, &host);
    /* It bounces every 61 steps, so the first bounce shows the engine all that it will need room for. */
    CHECK_OK(load_keys(
        self,
        "'world': {'gravity': [0, -10], 'bounds': {'max': [4, 4]}},"
        "'bodies': [{'position': [2, 1.492014], 'shape': {'circle': 0.2}, 'material': {'restitution': 1}}]"));
    turn_on_overlays(self);
    wait_for(self, 2);
    present(self);
    uint64_t before = counter.requests;
    carom_history_state history = {0};
    for (int round = 0; round < 10000 && history.first_step == 0; round++) {
        wait_for(self, 0.1);
        present(self);
        carom_history_read(stage_world(self), &history, sizeof history);
    }
    CHECK_AT_LEAST((double)history.first_step, 1);
    CHECK_AT_LEAST((double)(history.last_step - history.first_step), 45 * 60);
    CHECK_EQUAL(counter.requests - before, 0);
    stage_destroy(self);
}

static void any_allocation_may_fail(void) {
    for (test_allocator counter = {.refuse_at = 1};;
         counter = (test_allocator){.refuse_at = counter.refuse_at + 1}) {
        test_context("request %d", (int)counter.refuse_at);
        carom_world_def host = counted_by(&counter);
        stage *self = stage_create(EVERY_PART, &host);
        if (self) {
            carom_status status = load_keys(self, "'world': {'gravity': [0, -9], 'bounds': {'max': [4, 4]}}, "
                                                  "'bodies': [{'name': 'b', 'position': [1, 0.5],"
                                                  "'shape': {'box': [1, 1]}}], 'stage': {'looks': [{'for': "
                                                  "'b', 'art': [{'chain': [[0, 0], [1, 1]]}]}]}");
            CHECK(status == CAROM_OK || status == CAROM_ERR_MEMORY);
            turn_on_overlays(self);
            wait_for(self, 0.05);
            check_picture(stage_draw(self));
            stage_save_preset(self, "mine", 0);
            stage_write_store(self);
            stage_write_scene(self);
        }
        stage_destroy(self);
        REQUIRE(counter.live_blocks == 0);
        if (counter.requests < counter.refuse_at) {
            break;
        }
    }
}

static void do_something(stage *self, test_random *random) {
    static const char keys[] = "wasd zprt.1234567emf0+-\t\r\b\x1B";
    vec at = {test_random_between(random, -50, 1150), test_random_between(random, -50, 800)};
    const stage_control *control = stage_control_at(self, test_random_below(random, 40));
    uint32_t choice = test_random_below(random, 40);
    if (choice < 22) {
        stage_pointer(self, (int32_t)choice % 3 + (choice == 20), choice == 1, at.x, at.y);
    } else if (choice < 32) {
        stage_key(self, keys[test_random_below(random, sizeof keys - 1)], choice < 26);
    } else if (choice < 36 && control) {
        stage_set(self, control->id, test_random_between(random, control->min, control->max));
    } else if (choice == 36) {
        stage_zoom(self, test_random_between(random, 0.1, 6), at.x, at.y);
    } else if (choice == 37) {
        stage_resize(self, 1.5 * at.x, 1.5 * at.y);
    } else if (choice == 38) {
        stage_type(self, "мяч ");
    } else {
        stage_release(self);
        stage_set(self, "pause", 0);
    }
}

static void random_input_gives_valid_pictures(void) {
    stage *self = open_shipped(NULL);
    for (size_t i = 0; i < COUNT_OF(small_scenes) && !test_has_failed(); i++) {
        test_random random = {i};
        load_shipped(self, small_scenes[i]);
        for (int frame = 0; frame < 500 && !test_has_failed(); frame++) {
            test_context("%s, frame %d", small_scenes[i], frame);
            do_something(self, &random);
            do_something(self, &random);
            stage_advance(self, test_random_between(&random, 0, 0.04));
            check_picture(stage_draw(self));
        }
    }
    stage_destroy(self);
}

/* ---- Looks ---- */

/* The darkest glow is the shadow. */
static stage_mark shadow_at(stage *self, double time) {
    wait_for(self, time - stage_read(self)->time);
    const stage_picture *picture = stage_draw(self);
    for (const stage_mark *mark = picture->marks; mark < picture->marks + picture->mark_count; mark++) {
        if (mark->kind == STAGE_GLOW && mark->color >> 24 < 0x20) {
            return *mark;
        }
    }
    return (stage_mark){0};
}

static void the_shadow_lies_on_the_floor_and_grows_darker_as_the_ball_falls(void) {
    stage *self = open_shipped("bouncing-ball");
    stage_mark high = shadow_at(self, 0.1);
    stage_mark low = shadow_at(self, 0.85);
    CHECK_NEAR(high.y, on_screen(self, (vec){0, 580}).y, 0.01);
    CHECK_AT_LEAST(low.width, 1.4 * high.width);
    CHECK_AT_LEAST(low.color & 0xFFU, 2 * (high.color & 0xFFU));
    stage_destroy(self);
}

static uint32_t count_marks(stage *self, uint32_t kind) {
    const stage_picture *picture = stage_draw(self);
    uint32_t count = 0;
    for (uint32_t i = 0; i < picture->mark_count; i++) {
        count += picture->marks[i].kind == kind;
    }
    return count;
}

static void an_impact_throws_a_ripple_and_sparks_which_pass(void) {
    stage *self = open_shipped("bouncing-ball");
    wait_for(self, 0.85);
    uint32_t discs = count_marks(self, STAGE_DISC);
    CHECK_EQUAL(count_marks(self, STAGE_RING), 0);
    wait_for(self, 0.15);
    CHECK_EQUAL(count_marks(self, STAGE_RING), 1);
    CHECK_AT_LEAST(count_marks(self, STAGE_DISC), discs + 8);
    wait_for(self, 0.7);
    CHECK_EQUAL(count_marks(self, STAGE_RING), 0);
    stage_destroy(self);
}

static void a_pile_that_was_saved_asleep_is_still_a_crowd(void) {
    static char saved[LONGEST_SCENE];
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(self,
                       "'world': {'bounds': {'max': [9, 9]}}, 'scatter': [{'count': 25, 'gap': 0.1,"
                       "'area': {'min': [1, 1], 'max': [8, 8]}, 'body': {'shape': {'box': [0.5, 0.5]}}}]"));
    wait_for(self, 1);
    carom_world_stats stats;
    size_t length = 0;
    carom_world_read(stage_world(self), &stats, sizeof stats);
    CHECK_EQUAL(stats.awake_bodies, 0);
    CHECK_OK(carom_scene_save(stage_world(self), saved, sizeof saved, &length));
    CHECK_OK(stage_load(self, "saved", saved, length));
    CHECK_EQUAL(count_marks(self, STAGE_GLOW), 0); /* no shadows */
    stage_destroy(self);
}

TEST_MAIN(TEST(showing_a_scene_changes_no_physics_and_allocates_nothing),
          TEST(a_scene_that_is_only_watched_runs_as_it_does_alone),
          TEST(a_long_run_allocates_nothing_as_its_history_fills_and_wraps), TEST(any_allocation_may_fail),
          TEST(random_input_gives_valid_pictures),
          TEST(the_shadow_lies_on_the_floor_and_grows_darker_as_the_ball_falls),
          TEST(an_impact_throws_a_ripple_and_sparks_which_pass),
          TEST(a_pile_that_was_saved_asleep_is_still_a_crowd))
