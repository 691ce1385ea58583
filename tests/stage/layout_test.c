/* What is drawn around the world fits any screen, and leaves the world in view. */
#include "stage/hands.h"
#include "util/palette.h"
#include "util/rect.h"

enum { MAX_CARDS = 8 };

static stage *open_sized(uint32_t parts, const char *name, vec size) {
    stage *self = stage_create(parts, NULL);
    stage_resize(self, size.x, size.y);
    load_shipped(self, name);
    return self;
}

/* A card is a rounded box in the panels' colour. Returns how many there are. */
static uint32_t find_cards(stage *self, rect cards[MAX_CARDS]) {
    const stage_picture *picture = stage_draw(self);
    uint32_t count = 0;
    for (const stage_mark *mark = picture->marks; mark < picture->marks + picture->mark_count; mark++) {
        if (mark->kind == STAGE_BOX && mark->color == SHADE && mark->radius == 8 && count < MAX_CARDS) {
            cards[count++] = rect_at(mark->x, mark->y, mark->width, mark->height);
        }
    }
    return count;
}

static void the_inspectors_cards_stay_apart_and_on_the_screen(void) {
    static const vec sizes[] = {{320, 260}, {375, 312}, {375, 579}, {408, 310},
                                {591, 270}, {680, 310}, {828, 690}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        test_context("%g by %g", sizes[i].x, sizes[i].y);
        stage *self = open_sized(STAGE_HUD, "bouncing-ball", sizes[i]);
        tap(self, '1');
        tap(self, '6');
        tap(self, '7');
        rect cards[MAX_CARDS];
        uint32_t count = find_cards(self, cards);
        CHECK_EQUAL(count, 3);
        for (uint32_t a = 0; a < count; a++) {
            CHECK(cards[a].max.x <= sizes[i].x && cards[a].max.y <= sizes[i].y);
            for (uint32_t b = 0; b < a; b++) {
                CHECK(!rect_has_area(rect_intersection(cards[a], cards[b])));
            }
        }
        stage_destroy(self);
    }
}

static void a_long_error_takes_a_small_part_of_a_phone(void) {
    stage *self = open_sized(STAGE_HUD, "bouncing-ball", (vec){375, 245});
    CHECK(edit_keys(self, "'bodies': [{'nothing_like_any_key_that_a_body_has': 1}]") != CAROM_OK);
    rect cards[MAX_CARDS];
    REQUIRE(find_cards(self, cards) == 1);
    CHECK_AT_MOST(rect_size(cards[0]).y, 245 / 4.0);
    CHECK(find_text(self, "Line 1") && find_text(self, "…"));
    stage_destroy(self);
}

static void text_with_no_spaces_is_wrapped_between_its_characters(void) {
    stage *self = open_sized(STAGE_HUD, "cradle", (vec){375, 600});
    CHECK_OK(load_keys(
        self, "'stage': {'hint': "
              "'把小球向后拉然后松手让它飞进洞里用的次数越少越好小心不要碰到红色的墙壁也不要掉到外面去啊'}"));
    const stage_mark *first = find_text(self, "把");
    REQUIRE(first);
    CHECK_AT_MOST(first->count / 3.0 * first->height, first->width); /* each takes three bytes, and an em */
    CHECK(find_text(self, "啊"));
    stage_destroy(self);
}

static void a_touch_screen_is_told_of_no_keys(void) {
    static const char *const scenes[] = {"asteroids", "galton",   "hero",      "pinball", "platformer",
                                         "rocket",    "tower",    "billiards", "harbour", "hill-climb",
                                         "planets",   "ragdolls", "slingshot"};
    static const char *const keys[] = {"ress ", "keys", "Space", "←", " R "};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        test_context("%s", scenes[i]);
        stage *self = open_sized(STAGE_HUD | STAGE_TOUCH, scenes[i], (vec){375, 579});
        for (size_t k = 0; k < COUNT_OF(keys); k++) {
            CHECK(!strstr(stage_read(self)->hint, keys[k]));
        }
        stage_destroy(self);
    }
}

static uint32_t longest_line(stage *self, uint32_t color) {
    const stage_picture *picture = stage_draw(self);
    uint32_t points = 0;
    for (const stage_mark *mark = picture->marks; mark < picture->marks + picture->mark_count; mark++) {
        points = mark->kind == STAGE_LINE && mark->color == color ? max_u32(points, mark->count) : points;
    }
    return points;
}

static void the_plots_go_as_far_back_as_the_timeline(void) {
    stage *self = open_sized(STAGE_HUD, "bouncing-ball", (vec){900, 700});
    tap(self, '6');
    wait_for(self, 400);
    stage_set(self, "timeline", 0);
    stage_set(self, "timeline", stage_read(self)->time + 1);
    CHECK_AT_MOST(stage_read(self)->time, 400 - 30);
    CHECK_AT_LEAST(longest_line(self, SKY), 60);
    stage_destroy(self);
}

static void a_narrow_window_folds_its_panel_and_keeps_its_whole_bar(void) {
    stage *self = open_sized(EVERY_PART, "bouncing-ball", (vec){375, 400});
    CHECK(!find_text(self, "Gravity"));
    click(self, (vec){348, 375}); /* the last button of the bar */
    CHECK(find_text(self, "Gravity"));
    wait_for(self, 1);
    click(self, (vec){178, 385}); /* reset, which lies over "Save preset…" */
    CHECK_SAME(stage_read(self)->time, 0);
    CHECK(!stage_read(self)->typing);
    tap(self, STAGE_KEY_TAB);
    stage_resize(self, 900, 600);
    CHECK(find_text(self, "Gravity"));
    stage_destroy(self);
}

static uint32_t count_polygons(stage *self, uint32_t color, rect area) {
    const stage_picture *picture = stage_draw(self);
    uint32_t count = 0;
    for (const stage_mark *mark = picture->marks; mark < picture->marks + picture->mark_count; mark++) {
        count += mark->kind == STAGE_POLYGON && mark->color == color &&
                 rect_contains(area, (vec){picture->points[mark->first].x, picture->points[mark->first].y});
    }
    return count;
}

static void an_arrow_at_the_edge_points_to_a_ball_that_is_out_of_view(void) {
    stage *self = open_sized(0, "cradle", (vec){400, 400});
    CHECK_OK(load_keys(
        self,
        "'world': {'gravity': [0, -10]},"
        "'bodies': [{'name': 'ball', 'position': [3, 5], 'velocity': [0, 20], 'shape': {'circle': 0.5}}],"
        "'stage': {'view': {'max': [10, 10]}, 'pointer': {'body': 'ball'},"
        " 'looks': [{'for': 'ball', 'color': 'rose', 'style': 'plain', 'trail': 0, 'squash': 0}]}"));
    const rect top_edge = rect_at(110, 0, 20, 20);
    CHECK_EQUAL(count_polygons(self, ROSE, top_edge), 0);
    wait_for(self, 2);
    CHECK_EQUAL(count_polygons(self, ROSE, top_edge), 1);
    wait_for(self, 2);
    CHECK_EQUAL(count_polygons(self, ROSE, top_edge), 0);
    stage_destroy(self);
}

TEST_MAIN(TEST(a_narrow_window_folds_its_panel_and_keeps_its_whole_bar),
          TEST(an_arrow_at_the_edge_points_to_a_ball_that_is_out_of_view),
          TEST(the_inspectors_cards_stay_apart_and_on_the_screen),
          TEST(a_long_error_takes_a_small_part_of_a_phone),
          TEST(text_with_no_spaces_is_wrapped_between_its_characters),
          TEST(a_touch_screen_is_told_of_no_keys), TEST(the_plots_go_as_far_back_as_the_timeline))
