/* Every hit of a cast, the closest point, and what one body or shape touches. */
#include "support/random_scene.h"

static carom_query_def query_between(carom_vec from, carom_vec to) {
    carom_query_def query = carom_query_def_default();
    query.from = from;
    query.to = to;
    return query;
}

static carom_hit closest_to(carom_world *world, carom_query_def query, const carom_shape_def *shape) {
    carom_hit hit;
    CHECK_OK(carom_world_closest(world, &query, shape, &hit, sizeof hit));
    return hit;
}

static void a_cast_lists_each_shape_once_and_in_order(void) {
    static const carom_vec cup[] = {{0, -1}, {3, -1}, {3, 1}, {2, 1}, {2, -0.5}, {1, -0.5}, {1, 1}, {0, 1}};
    carom_world *world = WORLD(.rate = 60);
    carom_body far = BALL(world, 1, .at = {11, 0});
    carom_body near = BOX(world, 2, 2, .at = {3, 0});
    carom_body concave =
        BODY(world, carom_outline(CAROM_POLYGON, cup, 8), .type = CAROM_STATIC, .at = {5, 0});
    BALL(world, 1, .at = {8, 3});
    carom_query_def query = query_between(XY(0, 0), XY(20, 0));
    carom_shape_def ball = carom_circle(0.25);
    carom_hit hits[3];
    uint32_t count = 0;
    for (int thick = 0; thick <= 1; thick++) {
        CHECK_OK(carom_world_cast_all(world, &query, thick ? &ball : NULL, hits, sizeof *hits, 3, &count));
        CHECK(count == 3 && hits[0].body.bits == near.bits && hits[1].body.bits == concave.bits &&
              hits[2].body.bits == far.bits);
        for (uint32_t i = 0; i < 3; i++) {
            double face = (double[]){2, 5, 10}[i];
            CHECK_VEC(hits[i].point, face, 0, 1e-6);
            CHECK_VEC(hits[i].normal, -1, 0, 1e-9);
            CHECK_NEAR(hits[i].distance, face - 0.25 * thick, 1e-6);
        }
    }
    query.max_distance = 9.9;
    CHECK_OK(carom_world_cast_all(world, &query, NULL, NULL, 0, 0, &count));
    CHECK_EQUAL(count, 2);
    query.max_distance = CAROM_UNLIMITED;
    EDIT_SHAPE(world, near, def.group = -4);
    query.group = -4;
    CHECK_OK(carom_world_cast_all(world, &query, NULL, hits, sizeof *hits, 1, &count));
    CHECK(count == 2 && hits[0].body.bits == concave.bits);
    carom_world_destroy(world);
}

static void the_closest_point_is_on_a_face_a_corner_or_a_rim(void) {
    carom_world *world = WORLD(.rate = 60);
    CHECK(closest_to(world, query_between(XY(0, 0), XY(0, 0)), NULL).body.bits == 0);
    carom_body crate = BOX(world, 2, 2, .type = CAROM_STATIC);
    BALL(world, 1, .at = {1000, 0});
    static const struct {
        carom_vec from, point;
        double distance;
    } rows[] = {{{0.5, 4}, {0.5, 1}, 3},
                {{4, 5}, {1, 1}, 5},
                {{0.75, 0}, {1, 0}, -0.25},
                {{1300, 400}, {1000.6, 0.8}, 499}};
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        carom_hit hit = closest_to(world, query_between(rows[i].from, XY(0, 0)), NULL);
        CHECK_VEC(hit.point, rows[i].point.x, rows[i].point.y, 1e-9);
        CHECK_NEAR(hit.distance, rows[i].distance, 1e-9);
        CHECK_VEC(rows[i].from, hit.point.x + hit.distance * hit.normal.x,
                  hit.point.y + hit.distance * hit.normal.y, 1e-9);
    }
    carom_shape_def square = carom_box(2, 2);
    carom_query_def query = query_between(XY(5, 6), XY(0, 0));
    CHECK_NEAR(closest_to(world, query, &square).distance, 5, 1e-9);
    query.max_distance = 5.01;
    CHECK(closest_to(world, query, &square).body.bits == crate.bits);
    query.max_distance = 4.99;
    CHECK(closest_to(world, query, &square).body.bits == 0);
    carom_world_destroy(world);
}

static void both_queries_reach_across_bounds_that_wrap(void) {
    carom_world *world = WORLD(.room = {10, 10});
    EDIT_WORLD(world, def.wrap = (carom_axes){1, 1});
    BALL(world, 0.5, .at = {1, 5});
    BALL(world, 0.5, .at = {5, 5});
    carom_query_def query = query_between(XY(9, 5), XY(16, 5));
    CHECK_NEAR(closest_to(world, query, NULL).distance, 1.5, 1e-9);
    carom_hit hits[2];
    uint32_t count = 0;
    CHECK_OK(carom_world_cast_all(world, &query, NULL, hits, sizeof *hits, 2, &count));
    CHECK_EQUAL(count, 2);
    CHECK_NEAR(hits[1].distance, 5.5, 1e-9);
    carom_world_destroy(world);
}

static void the_closest_point_may_be_on_the_bounds_or_far_along_an_axis_that_does_not_wrap(void) {
    carom_world *world = WORLD(.room = {10, 4000});
    carom_hit wall = closest_to(world, query_between(XY(7, 50), XY(0, 0)), NULL);
    CHECK_VEC(wall.point, 10, 50, 1e-9);
    CHECK_NEAR(wall.distance, 3, 1e-9);
    EDIT_WORLD(world, def.wrap.x = 1);
    BALL(world, 0.5, .at = {1, 2000});
    CHECK_NEAR(closest_to(world, query_between(XY(9, 2900), XY(0, 0)), NULL).distance, hypot(2, 900) - 0.5,
               1e-9);
    carom_world_destroy(world);
}

static uint32_t count_within(carom_world *world, carom_query_def query, carom_shape_def outline,
                             double distance) {
    uint32_t count = 0;
    outline.radius += distance;
    CHECK_OK(carom_world_overlap(world, &query, &outline, NULL, 0, &count));
    return count;
}

static void probe_a_crowd(uint64_t seed) {
    test_random random = {seed};
    carom_world *world = WORLD(.rate = 60);
    random_crowd_add(world, &random,
                     (random_crowd){.columns = 4, .rows = 3, .share_static = 0.5, .heaviest = 1});
    for (int probe = 0; probe < 100; probe++) {
        carom_query_def query = query_between(lab_gauss_vec(&random, 5), XY(0, 0));
        carom_shape_def wedge = carom_outline(CAROM_POLYGON, (carom_vec[]){{0, 0}, {0.4, 0}, {0, 0.3}}, 3);
        carom_hit hit = closest_to(world, query, &wedge);
        if (hit.distance > 1e-5) {
            CHECK_EQUAL(count_within(world, query, wedge, hit.distance - 1e-6), 0);
            CHECK(count_within(world, query, wedge, hit.distance + 1e-6) > 0);
            CHECK_NEAR(closest_to(world, query_between(hit.point, XY(0, 0)), NULL).distance, 0, 1e-6);
        }
    }
    carom_world_destroy(world);
}

static void nothing_is_nearer_than_the_closest_point(void) {
    for_each_seed(5, probe_a_crowd);
}

static void a_body_lists_its_contacts_and_a_sensor_what_is_inside(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body floor = FLOOR(world, .mu = 0.5);
    carom_body below = BOX(world, 1, 1, .at = {0, 0.5}, .mass = 2, .mu = 0.5);
    carom_body above = BOX(world, 1, 1, .at = {0, 1.5}, .mass = 3, .mu = 0.5);
    BOX(world, 1, 1, .at = {4, 0.5});
    carom_body plate = BOX(world, 2, 1.5, .type = CAROM_STATIC, .at = {0, 1});
    EDIT_SHAPE(world, plate, def.sensor = 1);
    carom_contact contacts[2];
    carom_shape inside[2];
    uint32_t count = 0;
    for (int asleep = 0; asleep <= 1; asleep++) {
        lab_run(world, 0.4);
        CHECK_EQUAL(lab_state(world, below).asleep, asleep);
        CHECK_OK(carom_body_read_contacts(world, below, contacts, sizeof *contacts, 2, &count));
        CHECK(count == 2 && contacts[0].a.bits == below.bits && contacts[1].a.bits == below.bits);
        CHECK(contacts[0].b.bits == floor.bits && contacts[1].b.bits == above.bits);
        CHECK_VEC(contacts[0].normal, 0, -1, 1e-6);
        CHECK_PERCENT(contacts[0].force, 5 * G, 1);
        CHECK_PERCENT(contacts[1].force, 3 * G, 1);
        CHECK_OK(carom_shape_touching(world, lab_shape(world, plate), inside, 2, &count));
        CHECK(count == 2 && inside[0].bits == lab_shape(world, below).bits);
    }
    EDIT(body, world, below, def.enabled = 0);
    EDIT(body, world, below, def.enabled = 1);
    CHECK_OK(carom_shape_touching(world, lab_shape(world, plate), inside, 2, &count));
    CHECK(count == 1 && inside[0].bits == lab_shape(world, above).bits);
    carom_world_destroy(world);
}

TEST_MAIN(TEST(a_cast_lists_each_shape_once_and_in_order),
          TEST(the_closest_point_is_on_a_face_a_corner_or_a_rim),
          TEST(the_closest_point_may_be_on_the_bounds_or_far_along_an_axis_that_does_not_wrap),
          TEST(both_queries_reach_across_bounds_that_wrap), TEST(nothing_is_nearer_than_the_closest_point),
          TEST(a_body_lists_its_contacts_and_a_sensor_what_is_inside))
