/* Debug drawing. */
#include "support/lab.h"

enum { ROOM = 512 };

typedef struct picture {
    uint32_t count;
    carom_mark marks[ROOM];
} picture;

/* The marks of one role. */
static picture picture_of(carom_world *world, const carom_view_def *view, int32_t role) {
    picture all;
    picture kept = {0};
    CHECK_OK(carom_world_read_marks(world, view, all.marks, sizeof *all.marks, ROOM, &all.count));
    CHECK_AT_MOST(all.count, ROOM);
    for (uint32_t i = 0; i < all.count && i < ROOM; i++) {
        if (all.marks[i].role == role) {
            kept.marks[kept.count++] = all.marks[i];
        }
    }
    return kept;
}

static uint32_t count_of(carom_world *world, const carom_view_def *view, int32_t role) {
    return picture_of(world, view, role).count;
}

static bool has_mark(const picture *drawn, carom_vec from, carom_vec to, double radius) {
    for (const carom_mark *mark = drawn->marks; mark < drawn->marks + drawn->count; mark++) {
        double forward = lab_distance(mark->from, from) + lab_distance(mark->to, to);
        double backward = lab_distance(mark->from, to) + lab_distance(mark->to, from);
        if (fmin(forward, backward) + fabs(mark->radius - radius) < 1e-6) {
            return true;
        }
    }
    return false;
}

static bool has_dot(const picture *drawn, carom_vec at) {
    return has_mark(drawn, at, at, 0.04);
}

static bool is_inside(carom_world *world, carom_vec point, double reach) {
    carom_query_def query = carom_query_def_default();
    query.from = point;
    carom_shape_def probe = carom_circle(reach);
    uint32_t count = 0;
    CHECK_OK(carom_world_overlap(world, &query, &probe, NULL, 0, &count));
    return count > 0;
}

/* The marks of a convex shape are a closed path on its surface, as long as its perimeter. */
static void check_outline(carom_shape_def shape, double perimeter) {
    carom_world *world = WORLD(.rate = 60);
    shape.offset = XY(0.3, -0.2);
    shape.angle = 0.4;
    BODY(world, shape, .at = {5, 7}, .angle = 1);
    picture drawn = picture_of(world, NULL, CAROM_MARK_AWAKE);
    double length = 0;
    for (uint32_t i = 0; i < drawn.count; i++) {
        carom_mark line = drawn.marks[i];
        double span = lab_distance(line.from, line.to);
        carom_vec out = {(line.to.y - line.from.y) / span, (line.from.x - line.to.x) / span};
        length += span;
        CHECK_NEAR(lab_distance(line.to, drawn.marks[(i + 1) % drawn.count].from), 0, 1e-9);
        CHECK(is_inside(world, line.to, 0.002));
        CHECK(span < 1e-6 ||
              !is_inside(world, XY(line.to.x + 0.01 * out.x, line.to.y + 0.01 * out.y), 0.002));
    }
    CHECK_PERCENT(length, perimeter, 0.3);
    carom_world_destroy(world);
}

static void an_outline_is_drawn_where_it_collides(void) {
    check_outline(carom_box(2, 1), 6);
    carom_shape_def shape = carom_box(2, 1);
    shape.radius = 0.25;
    check_outline(shape, 4 + PI / 2);
    shape = carom_outline(CAROM_CAPSULE, (carom_vec[]){{0, 0}, {3, 4}}, 2);
    shape.radius = 0.5;
    check_outline(shape, 10 + PI);
    shape = carom_outline(CAROM_POLYGON, (carom_vec[]){{0, 0}, {0, 3}, {4, 0}}, 3);
    shape.radius = 0.1;
    check_outline(shape, 12 + 0.2 * PI);
    shape = carom_box(4, 2);
    shape.kind = CAROM_ELLIPSE;
    check_outline(shape, 9.6884);
}

static void a_ball_shows_its_turn_and_its_drawn_place(void) {
    carom_world *world = WORLD(.rate = 10);
    carom_body ball = BALL(world, 0.5, .velocity = {10, 0}, .spin = 3);
    for (int frame = 0; frame < 3; frame++) {
        CHECK_OK(carom_world_advance(world, 0.05, NULL, NULL, NULL));
    }
    carom_body_state state = lab_state(world, ball);
    carom_vec at = state.drawn_position;
    CHECK_NEAR(state.position.x - at.x, 0.5, 1e-9);
    picture drawn = picture_of(world, NULL, CAROM_MARK_AWAKE);
    CHECK_EQUAL(drawn.count, 2);
    CHECK(has_mark(&drawn, at, at, 0.5));
    CHECK(has_mark(&drawn, at, XY(at.x + cos(state.drawn_angle) / 2, sin(state.drawn_angle) / 2), 0));
    carom_world_destroy(world);
}

static void roles_tell_of_type_sleep_and_touch(void) {
    carom_world *world = WORLD(.gravity = EARTH, .room = {10, 10});
    BOX(world, 2, 1, .at = {3, 0.5});
    BOX(world, 1, 1, .at = {8, 8}, .type = CAROM_KINEMATIC);
    EDIT_SHAPE(world, BALL(world, 1, .at = {5, 5}, .type = CAROM_STATIC), def.sensor = 1);
    EDIT_SHAPE(world, lab_segment(world, XY(1, 7), XY(3, 7), 0, 0), def.one_way = XY(0, 5));
    lab_magnet(world, XY(8, 5), 1.5, 1);
    CHECK_EQUAL(count_of(world, NULL, CAROM_MARK_AWAKE), 4);
    lab_run(world, 2);
    CHECK_EQUAL(count_of(world, NULL, CAROM_MARK_AWAKE), 0);
    CHECK_EQUAL(count_of(world, NULL, CAROM_MARK_ASLEEP), 4);
    CHECK_EQUAL(count_of(world, NULL, CAROM_MARK_KINEMATIC), 4);
    CHECK_EQUAL(count_of(world, NULL, CAROM_MARK_SENSOR), 1);

    picture drawn = picture_of(world, NULL, CAROM_MARK_STATIC);
    CHECK_EQUAL(drawn.count, 6);
    CHECK(has_mark(&drawn, XY(0, 0), XY(10, 0), 0) && has_mark(&drawn, XY(10, 0), XY(10, 10), 0));
    CHECK(has_mark(&drawn, XY(0, 0), XY(0, 10), 0) && has_mark(&drawn, XY(0, 10), XY(10, 10), 0));
    CHECK(has_mark(&drawn, XY(1, 7), XY(3, 7), 0) && has_mark(&drawn, XY(2, 7), XY(2, 7.16), 0));
    drawn = picture_of(world, NULL, CAROM_MARK_FIELD);
    CHECK(has_mark(&drawn, XY(8, 5), XY(8, 5), 1.5));

    drawn = picture_of(world, NULL, CAROM_MARK_CONTACT);
    REQUIRE(drawn.count == 4);
    CHECK_NEAR(drawn.marks[0].from.x + drawn.marks[2].from.x, 6, 0.01);
    for (int i = 1; i < 4; i += 2) {
        CHECK_VEC(drawn.marks[i].from, drawn.marks[i].to.x < 3 ? 2 : 4, 0, 0.01);
        CHECK_NEAR(drawn.marks[i].to.y, 0.16, 0.01);
    }
    carom_world_destroy(world);
}

static void a_disabled_body_has_its_own_role(void) {
    carom_world *world = WORLD(.rate = 60);
    EDIT(body, world, BOX(world, 1, 1, .at = {3, 3}), def.enabled = 0);
    CHECK_EQUAL(count_of(world, NULL, CAROM_MARK_DISABLED), 4);
    CHECK_EQUAL(count_of(world, NULL, CAROM_MARK_ASLEEP), 0);
    carom_world_destroy(world);
}

static void what_crosses_an_edge_that_wraps_is_drawn_on_both_sides(void) {
    carom_world *world = WORLD(.room = {10, 6});
    EDIT_WORLD(world, def.wrap.x = 1);
    BALL(world, 0.5, .at = {0.2, 0.2}, .type = CAROM_STATIC);
    BALL(world, 0.5, .at = {5, 3}, .type = CAROM_STATIC);
    picture drawn = picture_of(world, NULL, CAROM_MARK_STATIC);
    CHECK(drawn.count == 2 + 3 && has_mark(&drawn, XY(10.2, 0.2), XY(10.2, 0.2), 0.5));
    drawn = picture_of(world, NULL, CAROM_MARK_FIELD);
    CHECK(drawn.count == 2 && has_mark(&drawn, XY(10, 0), XY(10, 6), 0));
    EDIT_WORLD(world, def.wrap.y = 1);
    carom_view_def view = carom_view_def_default();
    view.min = XY(9, 5);
    drawn = picture_of(world, &view, CAROM_MARK_STATIC);
    CHECK(drawn.count == 1 && has_mark(&drawn, XY(10.2, 6.2), XY(10.2, 6.2), 0.5));
    carom_world_destroy(world);
}

static void tiles_are_drawn_cell_by_cell_and_only_once(void) {
    static const uint32_t cells[] = {1, 1, 0, 0, 0, 2};
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body level = BODY(world, carom_tiles(2, 1, 3, 2, cells), .type = CAROM_STATIC, .at = {10, 0});
    carom_shape_def coin = carom_circle(0.25);
    coin.sensor = 1;
    coin.layers = 2;
    coin.legend_of = lab_shape(world, level);
    coin.tile = 2;
    CHECK_OK(carom_shape_create(world, level, &coin, NULL));
    BALL(world, 0.5, .at = {11, 1.5});
    lab_run(world, 0.2); /* the cells under the ball now have parts too */
    picture drawn = picture_of(world, NULL, CAROM_MARK_STATIC);
    CHECK(drawn.count == 8 && has_mark(&drawn, XY(12, 1), XY(14, 1), 0));
    drawn = picture_of(world, NULL, CAROM_MARK_SENSOR);
    CHECK(drawn.count == 1 && has_mark(&drawn, XY(15, 1.5), XY(15, 1.5), 0.25));
    CHECK_EQUAL(count_of(world, NULL, CAROM_MARK_CONTACT), 2);

    carom_view_def view = carom_view_def_default();
    view.mask = 2;
    CHECK(count_of(world, &view, CAROM_MARK_STATIC) == 0 && count_of(world, &view, CAROM_MARK_SENSOR) == 1);
    CHECK_OK(carom_tiles_set_cell(world, coin.legend_of, 0, 0, 0));
    CHECK_EQUAL(count_of(world, NULL, CAROM_MARK_STATIC), 4);

    EDIT(body, world, level, def.angle = PI / 2);
    view = carom_view_def_default();
    view.min = XY(8, 4.5);
    view.max = XY(9, 5.5);
    drawn = picture_of(world, &view, CAROM_MARK_SENSOR);
    CHECK(has_mark(&drawn, XY(8.5, 5), XY(8.5, 5), 0.25) && count_of(world, &view, CAROM_MARK_STATIC) == 0);
    carom_world_destroy(world);
}

static picture picture_of_joint(carom_joint_def def) {
    carom_world *world = WORLD(.rate = 60);
    def.a = BOX(world, 1, 1, .at = {1, 1}, .angle = PI / 2);
    def.b = BOX(world, 1, 1, .at = {5, 1});
    def.anchor_a = XY(0, -1);
    def.anchor_b = XY(-1, 0);
    lab_joint(world, def);
    picture drawn = picture_of(world, NULL, CAROM_MARK_JOINT);
    CHECK(has_dot(&drawn, XY(2, 1)) && has_dot(&drawn, XY(4, 1)));
    CHECK(has_mark(&drawn, XY(1, 1), XY(2, 1), 0) && has_mark(&drawn, XY(5, 1), XY(4, 1), 0));
    carom_world_destroy(world);
    return drawn;
}

static void every_kind_of_joint_is_drawn(void) {
    for (int32_t type = CAROM_SPRING; type <= CAROM_PULLEY; type++) {
        test_context("type %d", type);
        carom_joint_def def = lab_joint_def(type, NO_BODY, NO_BODY);
        bool travels = type == CAROM_SLIDER || type == CAROM_WHEEL;
        def.limited = travels || type == CAROM_HINGE;
        def.upper = def.limited ? PI / 2 : 0;
        def.ground_a = type == CAROM_PULLEY ? XY(2, 6) : def.ground_a;
        def.ground_b = type == CAROM_PULLEY ? XY(4, 6) : def.ground_b;
        picture drawn = picture_of_joint(def);
        CHECK_EQUAL(has_mark(&drawn, XY(2, 1), XY(4, 1), 0), type != CAROM_PULLEY);
        CHECK_EQUAL(has_mark(&drawn, XY(2, 6), XY(4, 6), 0), type == CAROM_PULLEY);
        CHECK_EQUAL(has_mark(&drawn, XY(4, 1), XY(4, 6), 0), type == CAROM_PULLEY);
        CHECK_EQUAL(has_mark(&drawn, XY(2, 1), XY(2, 1 + PI / 2), 0), travels);
        CHECK_EQUAL(has_mark(&drawn, XY(4, 1), XY(4 - 0.32, 1), 0), type == CAROM_HINGE);
    }
}

/* A view gives just those marks of the whole picture that reach into it. */
static void check_view(uint64_t seed) {
    test_random random = {seed};
    carom_world *world = WORLD(.gravity = EARTH, .room = {8, 8});
    for (int i = 0; i < 20; i++) {
        carom_vec at = {test_random_between(&random, 1, 7), test_random_between(&random, 0.5, 3)};
        BODY(world, i % 2 ? carom_circle(0.3) : carom_box(1, 0.4), .at = at, .angle = i, .type = i % 3);
    }
    lab_run(world, 0.3);
    uint64_t hash = lab_hash(world);
    uint64_t bytes = lab_stats(world).bytes;
    carom_view_def view = carom_view_def_default();
    view.min = XY(test_random_between(&random, -1, 6), test_random_between(&random, -1, 2));
    view.max = XY(view.min.x + 2, view.min.y + 1.5);
    for (int32_t role = CAROM_MARK_STATIC; role <= CAROM_MARK_CONTACT; role++) {
        picture all = picture_of(world, NULL, role);
        picture some = picture_of(world, &view, role);
        for (const carom_mark *mark = all.marks; mark < all.marks + all.count; mark++) {
            bool reaches = fmax(mark->from.x, mark->to.x) + mark->radius >= view.min.x &&
                           fmax(mark->from.y, mark->to.y) + mark->radius >= view.min.y &&
                           fmin(mark->from.x, mark->to.x) - mark->radius <= view.max.x &&
                           fmin(mark->from.y, mark->to.y) - mark->radius <= view.max.y;
            CHECK_EQUAL(has_mark(&some, mark->from, mark->to, mark->radius), reaches);
        }
    }
    CHECK(lab_hash(world) == hash && lab_stats(world).bytes == bytes);
    carom_world_destroy(world);
}

static void a_view_leaves_out_only_what_is_outside_it(void) {
    for_each_seed(30, check_view);
}

static void a_view_chooses_what_is_drawn(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    FLOOR(world, .mu = 1);
    carom_body ball = BALL(world, 0.5, .at = {0, 0.5});
    EDIT_SHAPE(world, ball, def.layers = 2);
    lab_joint(world, lab_joint_def(CAROM_ROPE, NO_BODY, ball));
    lab_magnet(world, XY(9, 9), 1, 1);
    lab_run(world, 0.1);
    carom_view_def view = carom_view_def_default();
    carom_bool *switches[] = {&view.shapes, &view.joints, &view.contacts, &view.fields};
    const int32_t roles[] = {CAROM_MARK_AWAKE, CAROM_MARK_JOINT, CAROM_MARK_CONTACT, CAROM_MARK_FIELD};
    for (size_t off = 0; off < LENGTH_OF(roles); off++) {
        *switches[off] = 0;
        for (size_t i = 0; i < LENGTH_OF(roles); i++) {
            CHECK_EQUAL(count_of(world, &view, roles[i]) > 0, i != off);
        }
        *switches[off] = 1;
    }
    view.mask = 2;
    CHECK(count_of(world, &view, CAROM_MARK_STATIC) == 0 && count_of(world, &view, CAROM_MARK_AWAKE) == 2);
    view.mask = 4;
    CHECK_EQUAL(count_of(world, &view, CAROM_MARK_CONTACT), 0);

    uint32_t total = 1;
    view.max.x = view.min.x = 3;
    view.max.x--;
    CHECK_EQUAL(carom_world_read_marks(world, &view, NULL, 0, 0, &total), CAROM_ERR_ARG);
    CHECK_TEXT(carom_world_error(world)->field, "max");
    CHECK_EQUAL(total, 0);
    CHECK_EQUAL(carom_world_read_marks(world, NULL, NULL, sizeof(carom_mark), 1, NULL), CAROM_ERR_ARG);
    CHECK_EQUAL(carom_world_read_marks(NULL, NULL, NULL, 0, 0, NULL), CAROM_ERR_ARG);
    carom_world_destroy(world);
}

TEST_MAIN(TEST(an_outline_is_drawn_where_it_collides), TEST(a_ball_shows_its_turn_and_its_drawn_place),
          TEST(roles_tell_of_type_sleep_and_touch), TEST(a_disabled_body_has_its_own_role),
          TEST(what_crosses_an_edge_that_wraps_is_drawn_on_both_sides),
          TEST(tiles_are_drawn_cell_by_cell_and_only_once), TEST(every_kind_of_joint_is_drawn),
          TEST(a_view_leaves_out_only_what_is_outside_it), TEST(a_view_chooses_what_is_drawn))
