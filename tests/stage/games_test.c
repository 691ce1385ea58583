/* The shipped games, won from recorded input. Each recording is also played a little off, so that it wins by
 * a margin and not by the last bits of a trajectory. */
#include "stage/hands.h"

static void shoot(stage *self, vec pull) {
    const vec from = {400, 360};
    drag(self, from, vec_add(from, pull));
}

static const struct marble_shot {
    const char *level, *next;
    vec pull;
} marble_shots[] = {
    {"marble", "marble-2", {50, 37}},
    {"marble-2", "marble-3", {-80, 120}},
    {"marble-3", "", {-50, 135}},
};

static void win_marble_level(stage *self, vec pull) {
    wait_for(self, 0.5);
    shoot(self, pull);
    wait_for(self, 8);
    CHECK_EQUAL(stage_read(self)->outcome, STAGE_WON);
}

static void each_marble_level_is_won_in_one_shot(void) {
    static const vec slips[] = {{0, 0}, {0.5, 0}, {-0.5, 0}, {0, 0.5}, {0, -0.5}};
    for (size_t level = 0; level < COUNT_OF(marble_shots); level++) {
        for (size_t i = 0; i < COUNT_OF(slips); i++) {
            test_context("%s, slip %d", marble_shots[level].level, (int)i);
            stage *self = open_shipped(marble_shots[level].level);
            win_marble_level(self, vec_add(marble_shots[level].pull, slips[i]));
            CHECK_EQUAL(stage_read(self)->shots, 1);
            click_text(self, marble_shots[level].next[0] ? "Next level" : "Play again");
            stage_advance(self, FRAME);
            CHECK_TEXT(stage_read(self)->wanted, marble_shots[level].next);
            stage_destroy(self);
        }
    }
}

static void the_level_and_the_best_score_survive_a_restart(void) {
    stage *self = open_shipped("marble");
    shoot(self, (vec){0, -20}); /* into the ground: a wasted shot */
    wait_for(self, 3);
    win_marble_level(self, marble_shots[0].pull);
    CHECK_EQUAL(stage_read(self)->best, 2);
    tap(self, 'r');
    win_marble_level(self, marble_shots[0].pull);
    CHECK_EQUAL(stage_read(self)->best, 1);

    stage *later = open_shipped(NULL);
    const char *memory = stage_write_store(self);
    CHECK_OK(stage_read_store(later, memory, strlen(memory)));
    CHECK_EQUAL(stage_read_store(later, "{\"carom_playground\": 2}", 23), CAROM_ERR_FORMAT);
    load_shipped(later, "marble");
    stage_advance(later, FRAME);
    CHECK_EQUAL(stage_read(later)->best, 1);
    CHECK_TEXT(stage_level_reached(later), "marble-2");
    stage_destroy(self);
    stage_destroy(later);
}

static void a_finished_game_opens_at_its_first_level(void) {
    stage *self = open_shipped(NULL);
    for (size_t level = 0; level < COUNT_OF(marble_shots); level++) {
        load_shipped(self, marble_shots[level].level);
        win_marble_level(self, marble_shots[level].pull);
    }
    load_shipped(self, "marble");
    CHECK(!stage_level_reached(self));
    stage_destroy(self);
}

static void a_copy_of_a_built_in_level_keeps_its_own_records(void) {
    static const char *const names[] = {"marble", "mine"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        test_context("%s", names[i]);
        stage *self = open_shipped(NULL);
        char *text = shipped_text("marble");
        CHECK_OK(stage_add_builtin(self, "marble", text, strlen(text)));
        strstr(text, "Level 1")[0] = 'l';
        CHECK_OK(stage_load(self, names[i], text, strlen(text)));
        win_marble_level(self, marble_shots[0].pull);
        CHECK_EQUAL(stage_read(self)->best, 1);
        load_shipped(self, "marble");
        CHECK_EQUAL(stage_read(self)->best, 0);
        CHECK(!stage_level_reached(self));
        stage_destroy(self);
    }
}

static void a_shot_under_other_physics_sets_no_record_even_if_they_are_put_back(void) {
    stage *self = open_shipped("marble");
    stage_set(self, "tune:Drag", 0.481);
    wait_for(self, 0.5);
    shoot(self, marble_shots[0].pull);
    wait_for(self, 0.1);
    stage_set(self, "preset:Default", 1);
    wait_for(self, 8);
    CHECK_EQUAL(stage_read(self)->outcome, STAGE_WON);
    CHECK_EQUAL(stage_read(self)->best, 0);
    CHECK(find_text(self, "No record"));
    tap(self, 'r');
    win_marble_level(self, marble_shots[0].pull);
    CHECK_EQUAL(stage_read(self)->best, 1);
    stage_destroy(self);
}

static void dragging_the_hero_to_the_flag_sets_no_record(void) {
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(
        self,
        "'world': {'bounds': {'max': [10, 10]}}, 'bodies': ["
        "{'name': 'hero', 'position': [2, 5], 'shape': {'circle': 0.5}, 'mover': {'acceleration': 20}},"
        "{'name': 'flag', 'type': 'static', 'position': [8, 5], 'shape': {'circle': 1, 'sensor': true}}],"
        "'stage': {'game': {'name': 'test', 'rules': ["
        "{'when': 'touch', 'for': 'hero', 'with': 'flag', 'points': 5, 'outcome': 'win'}]}}"));
    point(self, STAGE_DOWN, on_screen(self, (vec){2, 5}));
    point(self, STAGE_MOVE, on_screen(self, (vec){8, 5}));
    wait_for(self, 2);
    CHECK_EQUAL(stage_read(self)->outcome, STAGE_WON);
    CHECK_EQUAL(stage_read(self)->best, 0);
    tap(self, 'r');
    replay(self, "R120");
    CHECK_EQUAL(stage_read(self)->best, 5);
    stage_destroy(self);
}

static void a_marble_out_of_bounds_goes_back_to_the_tee(void) {
    stage *self = open_shipped("marble-3");
    shoot(self, (vec){-60, 12});
    for (int frame = 0; frame < 600 && !stage_read(self)->notice[0]; frame++) {
        stage_advance(self, FRAME);
    }
    CHECK_TEXT(stage_read(self)->notice, "Out of bounds");
    CHECK_NEAR(vec_distance(state_of(self, "marble").position, (vec){50, 568}), 0, 1);
    CHECK_EQUAL(stage_read(self)->outcome, STAGE_PLAYING);
    stage_destroy(self);
}

static void check_wins(const char *name, const char *slider, const char *recording) {
    for (int slip = -1; slip <= 1; slip++) {
        test_context("slip %d", slip);
        stage *self = open_shipped(name);
        CHECK_OK(stage_set(self, slider, value_of(self, slider) * (1 + 0.002 * slip)));
        replay(self, recording);
        CHECK_EQUAL(stage_read(self)->outcome, STAGE_WON);
        stage_destroy(self);
    }
}

static void the_platformer_is_finished(void) {
    check_wins("platformer", "tune:Gravity",
               "R210 RJ20 R30 RJ20 R32 -30 R22 -160 " /* up the slope, off the crate, and over on the ferry */
               "R100 -10 DJ5 -40 "                    /* down through the ledge */
               "R150 RJ20 R1 LJ20 L1 RJ20 R1 LJ20 L1 RJ20 R60 RJ20 R90"); /* up the shaft */
}

static void the_car_is_driven_to_the_flag(void) {
    check_wins("hill-climb", "tune:Gravity", "R600 -20 R60 -20 R60 -20 R60 R600");
}

static void the_pointer_works_the_pedals_in_the_panel(void) {
    stage *self = open_shipped("hill-climb");
    const stage_mark *pedal = find_text(self, "Brake");
    REQUIRE(pedal);
    point(self, STAGE_DOWN, (vec){pedal->x, pedal->y});
    wait_for(self, 1);
    CHECK_AT_MOST(state_of(self, "car").velocity.x, -3);
    point(self, STAGE_UP, ZERO_VEC);
    CHECK_SAME(value_of(self, "left"), 0);
    stage_destroy(self);
}

/* Flat shots first, and then lobs on to whatever is left. It usually takes the first four. */
static void the_slingshot_knocks_out_every_imp(void) {
    static const vec pulls[] = {{-160, 10}, {-160, 0},  {-150, 25}, {-145, 40}, {-90, 10},
                                {-110, 10}, {-130, 20}, {-140, 30}, {-45, 110}, {-50, 115},
                                {-55, 120}, {-60, 125}, {-65, 130}, {-70, 135}, {-75, 135},
                                {-70, 10},  {-50, 10},  {-100, 30}, {-120, 40}, {-135, 50}};
    for (int slip = -1; slip <= 1; slip++) {
        test_context("slip %d", slip);
        stage *self = open_shipped("slingshot");
        wait_for(self, 0.5);
        uint32_t shots = 0;
        for (; shots < COUNT_OF(pulls) && stage_read(self)->outcome == STAGE_PLAYING; shots++) {
            shoot(self, vec_add(pulls[shots], (vec){0, 0.5 * slip}));
            wait_for(self, 4);
        }
        CHECK_EQUAL(stage_read(self)->outcome, STAGE_WON);
        CHECK_EQUAL(stage_read(self)->best, shots);
        stage_destroy(self);
    }
}

static void the_slingshots_towers_stand_until_they_are_hit(void) {
    stage *self = open_shipped("slingshot");
    carom_world_stats before;
    carom_world_stats after;
    carom_world_read(stage_world(self), &before, sizeof before);
    vec top = state_of(self, "floor-3").position;
    wait_for(self, 10);
    carom_world_read(stage_world(self), &after, sizeof after);
    CHECK_EQUAL(after.bodies, before.bodies);
    CHECK_EQUAL(after.joints, before.joints);
    CHECK_EQUAL(after.awake_bodies, 0);
    CHECK_AT_MOST(vec_distance(state_of(self, "floor-3").position, top), 0.01);
    stage_destroy(self);
}

static void the_crane_sets_its_load_on_the_boat_which_sinks_by_its_weight(void) {
    stage *self = open_shipped("harbour");
    replay(self, "U40 R345 -200");
    CHECK_NEAR(vec_distance(state_of(self, "link-1").position, state_of(self, "link-10").position), 2.7,
               0.01);
    double unladen = state_of(self, "boat").position.y;
    replay(self, "D200 -400");
    CHECK_NEAR(unladen - state_of(self, "boat").position.y, 10000 / (1000 * 10.5),
               0.1); /* it is 10.5 m long */
    stage_destroy(self);
}

static void the_ragdolls_stand_until_they_are_bowled_down_the_stairs(void) {
    stage *self = open_shipped("ragdolls");
    wait_for(self, 2);
    CHECK_AT_LEAST(state_of(self, "gold head").position.y, 5.2);
    shoot(self, (vec){-150, 50});
    wait_for(self, 4);
    CHECK_AT_MOST(state_of(self, "gold head").position.y, 3);
    stage_destroy(self);
}

static void the_probe_stays_in_orbit_until_it_is_shot_into_the_sun(void) {
    stage *self = open_shipped("planets");
    wait_for(self, 60);
    CHECK_EQUAL(stage_read(self)->outcome, STAGE_PLAYING);
    tap(self, 'r');
    shoot(self, (vec){0, 100});
    wait_for(self, 2);
    CHECK(find_text(self, "Burned up"));
    stage_destroy(self);
}

static void a_billiard_ball_stops_where_the_cloth_says(void) {
    stage *self = open_shipped("billiards");
    shoot(self, (vec){-16, 0}); /* a tenth of 2,200 px/s */
    wait_for(self, 3);
    CHECK_NEAR(state_of(self, "cue ball").position.x, 200 + 220.0 * 220 / (2 * 100), 0.01);
    stage_destroy(self);
}

static void down_and_jump_drops_a_character_through_a_ledge(void) {
    stage *self = open_shipped(NULL);
    CHECK_OK(load_keys(
        self, "'world': {'gravity': [0, -10], 'bounds': {'max': [10, 10]}}, 'bodies': ["
              "{'name': 'hero', 'position': [5, 3.5], 'shape': {'box': [1, 1]},"
              " 'mover': {'jump_height': 1, 'drop_through': true}},"
              "{'type': 'static', 'position': [5, 2.9], 'shape': {'box': [4, 0.2], 'one_way': [0, 1]}}]"));
    replay(self, "D20 J5 -90");
    CHECK_NEAR(state_of(self, "hero").position.y, 3.5, 0.01);
    replay(self, "DJ1 -90");
    CHECK_NEAR(state_of(self, "hero").position.y, 0.5, 0.01);
    stage_destroy(self);
}

static void the_rocket_is_landed(void) {
    check_wins(
        "rocket", "tune:Drag",
        "RJ12 J120 R6 RJ12 -6 J12 -6 J18 -18 J6 -18 J6 -12 J6 -12 J6 -12 J6 -6 J6 -6 J6 -12 J6 -6 J6 -6 J6 "
        "-6 "
        "J6 -6 J6 -12 J6 -6 J6 -6 J6 -6 J6 -6 J6 -6 J6 -6 J6 -6 J6 -6 J6 -6 J6 -6 J6 -6 J6 -6 J6 -6 J6 -6 "
        "J6 -6 J6 -6 J6 L6 J6 -6 J6 L6 J6 -6 L6 -30 L6 -30 L6 -24 J6 -12 LJ6 -18 J6 -12 J6 -18 J6 -6 L6 J6 "
        "-12 J12 -6 J6 -6 J6 -6 J6 -6 J6 R6 J6 -6 J6 -6 J6 -6 RJ6 -6 J6 -6 J6 -6 J6 -6 J6 -12 J6 -6 J6 -300");
}

static void a_rocket_that_drops_is_lost_until_it_is_rewound(void) {
    stage *self = open_shipped("rocket");
    replay(self, "J90");
    CHECK(find_text(self, "m/s") && find_text(self, "FUEL"));
    replay(self, "-360");
    CHECK_EQUAL(stage_read(self)->outcome, STAGE_LOST);
    CHECK(find_text(self, "Too fast"));
    stage_set(self, "timeline", 2);
    CHECK_EQUAL(stage_read(self)->outcome, STAGE_PLAYING);
    CHECK_AT_LEAST(state_of(self, "rocket").position.y, 15);
    stage_destroy(self);
}

static void a_rocket_that_is_out_of_fuel_on_the_ground_is_lost(void) {
    stage *self = open_shipped("rocket");
    stage_set(self, "tune:Thrust", 20); /* too little to lift it */
    stage_set(self, "tune:Burn rate", 1);
    replay(self, "J120 -120");
    CHECK_EQUAL(stage_read(self)->outcome, STAGE_PLAYING);
    replay(self, "J300");
    CHECK_EQUAL(stage_read(self)->outcome, STAGE_LOST);
    CHECK(find_text(self, "Out of fuel"));
    stage_destroy(self);
}

static void a_double_tap_on_next_level_costs_no_shot(void) {
    stage *self = open_shipped("marble");
    win_marble_level(self, marble_shots[0].pull);
    const stage_mark *button = find_text(self, "Next level");
    REQUIRE(button);
    vec at = {button->x, button->y};
    click(self, at);
    stage_advance(self, FRAME);
    load_shipped(self, "marble-2");
    wait_for(self, 0.2);
    click(self, at);
    CHECK_EQUAL(stage_read(self)->shots, 0);
    wait_for(self, 0.5);
    click(self, at);
    CHECK_EQUAL(stage_read(self)->shots, 1);
    stage_destroy(self);
}

static void the_hero_is_quick_on_the_floor_slides_on_ice_and_wades_in_mud(void) {
    stage *self = open_shipped("hero");
    replay(self, "R100");
    CHECK_NEAR(state_of(self, "hero").velocity.x, 300, 1);
    CHECK(find_text(self, "SCORE"));
    replay(self, "R15 RD20 -16");
    CHECK_AT_LEAST(state_of(self, "hero").velocity.x, 150); /* on the floor it would be under 40 */
    stage_set(self, "reset", 1);
    replay(self, "D30 R28 -30 D70 R25 D50");
    CHECK_NEAR(state_of(self, "hero").velocity.y, 2400.0 / (8 + 14), 2);
    stage_destroy(self);
}

static void a_tap_launches_the_pinball_and_three_drains_end_the_game(void) {
    stage *self = open_shipped("pinball");
    replay(self, "-10 J1 -50");
    CHECK_AT_MOST(state_of(self, "ball").position.y, 200);
    replay(self, "L10");
    CHECK_NEAR(state_of(self, "left").angle, -0.45, 0.02);
    CHECK_NEAR(state_of(self, "right").angle, -0.5, 0.02);
    for (int turn = 0; turn < 60 && stage_read(self)->outcome == STAGE_PLAYING; turn++) {
        replay(self, "J1 -120");
    }
    CHECK_EQUAL(stage_read(self)->outcome, STAGE_LOST);
    stage_destroy(self);
}

static void the_galton_board_fills_to_a_bell(void) {
    static carom_body_state states[1024];
    stage *self = open_shipped("galton");
    wait_for(self, 12);
    uint32_t count = 0;
    carom_world_read_bodies(stage_world(self), states, sizeof *states, COUNT_OF(states), &count);
    int bands[4] = {0}; /* of 48 px, out from the middle */
    for (uint32_t i = 0; i < count; i++) {
        bands[(int)min_f64(fabs(states[i].position.x - 260) / 48, 3)] += states[i].position.y > 475;
    }
    CHECK_AT_LEAST(bands[0], 50);
    CHECK(bands[0] > bands[1] && bands[1] > bands[2] && bands[2] >= bands[3]);
    stage_destroy(self);
}

TEST_MAIN(
    TEST(each_marble_level_is_won_in_one_shot), TEST(the_level_and_the_best_score_survive_a_restart),
    TEST(a_finished_game_opens_at_its_first_level), TEST(a_copy_of_a_built_in_level_keeps_its_own_records),
    TEST(a_shot_under_other_physics_sets_no_record_even_if_they_are_put_back),
    TEST(dragging_the_hero_to_the_flag_sets_no_record), TEST(a_marble_out_of_bounds_goes_back_to_the_tee),
    TEST(the_platformer_is_finished), TEST(down_and_jump_drops_a_character_through_a_ledge),
    TEST(the_car_is_driven_to_the_flag), TEST(the_pointer_works_the_pedals_in_the_panel),
    TEST(the_slingshot_knocks_out_every_imp), TEST(the_slingshots_towers_stand_until_they_are_hit),
    TEST(the_crane_sets_its_load_on_the_boat_which_sinks_by_its_weight),
    TEST(the_ragdolls_stand_until_they_are_bowled_down_the_stairs),
    TEST(the_probe_stays_in_orbit_until_it_is_shot_into_the_sun),
    TEST(a_billiard_ball_stops_where_the_cloth_says), TEST(the_rocket_is_landed),
    TEST(a_rocket_that_drops_is_lost_until_it_is_rewound),
    TEST(a_rocket_that_is_out_of_fuel_on_the_ground_is_lost), TEST(a_double_tap_on_next_level_costs_no_shot),
    TEST(the_hero_is_quick_on_the_floor_slides_on_ice_and_wades_in_mud),
    TEST(a_tap_launches_the_pinball_and_three_drains_end_the_game), TEST(the_galton_board_fills_to_a_bell))
