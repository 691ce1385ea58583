/* Disabled bodies, bullets that stop at their first hit, and the user values in events. */
#include "support/lab.h"

static carom_body make_bullet(carom_world *world, carom_shape_def shape, lab_thing thing) {
    shape.stop_on_hit = 1;
    return lab_body(world, shape, thing);
}

static uint32_t count_at(carom_world *world, carom_vec point) {
    carom_query_def query = carom_query_def_default();
    query.from = point;
    query.sensors = 1;
    uint32_t count = 0;
    CHECK_OK(carom_world_overlap(world, &query, NULL, NULL, 0, &count));
    return count;
}

static void a_disabled_body_waits_and_then_goes_on(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body pooled = BOX(world, 1, 1, .velocity = {3, 0}, .mass = 1);
    EDIT(body, world, pooled, def.enabled = 0);
    carom_body falling = BALL(world, 0.2, .at = {0, 2});
    CHECK_OK(carom_body_apply_force(world, pooled, XY(100, 0), NULL));
    CHECK_EQUAL(lab_record(world, 1, CAROM_EVENT_IMPACT).count, 0);
    CHECK_VEC(lab_state(world, falling).position, 0, 2 - G / 2, 1e-9);
    CHECK(!lab_state(world, pooled).enabled && !lab_state(world, pooled).asleep);
    CHECK(count_at(world, XY(0, 0)) == 0 && lab_stats(world).awake_bodies == 1);

    EDIT(body, world, pooled, def.enabled = 1);
    CHECK_EQUAL(count_at(world, XY(0, 0)), 1);
    CHECK_EQUAL(lab_record(world, 1, CAROM_EVENT_WAKE).count, 0);
    CHECK_VEC(lab_state(world, pooled).position, 3, -G / 2, 1e-9);
    carom_world_destroy(world);
}

static void what_slept_on_a_disabled_body_falls(void) {
    for (int32_t type = CAROM_DYNAMIC; type <= CAROM_KINEMATIC; type++) {
        carom_world *world = WORLD(.gravity = EARTH);
        FLOOR(world, .mu = 0.5);
        carom_body stool = BOX(world, 1, 6, .type = type, .at = {0, 3}, .mu = 0.5);
        carom_body crate = BOX(world, 1, 1, .at = {0, 6.5}, .mu = 0.5);
        lab_run(world, 2);
        CHECK(lab_state(world, crate).asleep);
        EDIT(body, world, stool, def.enabled = 0);
        uint32_t contacts = 1;
        CHECK_OK(carom_world_read_contacts(world, NULL, 0, 0, &contacts));
        CHECK_EQUAL(contacts, 0);
        CHECK_EQUAL(lab_record(world, 1, CAROM_EVENT_END).count, type == CAROM_DYNAMIC ? 2 : 1);
        CHECK_NEAR(lab_state(world, crate).position.y, 6.5 - G / 2, 0.01);
        carom_world_destroy(world);
    }
}

/* A bullet that is fired again from the same spot must be seen again. */
static void a_body_that_is_enabled_again_at_once_enters_afresh(void) {
    carom_world *world = WORLD(.rate = 60);
    carom_body goal = BOX(world, 4, 4, .type = CAROM_STATIC);
    EDIT_SHAPE(world, goal, def.sensor = 1);
    carom_body ball = BALL(world, 0.2, .mass = 1);
    lab_run(world, 1);
    EDIT(body, world, ball, def.enabled = 0);
    EDIT(body, world, ball, def.enabled = 1);
    lab_step(world);
    lab_log told = {0};
    lab_note(world, CAROM_EVENT_LEAVE, &told);
    lab_note(world, CAROM_EVENT_ENTER, &told);
    CHECK(told.count == 2 && told.events[0].kind != told.events[1].kind);
    carom_world_destroy(world);
}

static void joints_and_fields_wait_for_their_bodies(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body hook = BALL(world, 0.1, .type = CAROM_KINEMATIC);
    carom_body bob = BALL(world, 0.1, .at = {0, -1});
    carom_joint rod = lab_joint(world, lab_joint_def(CAROM_ROD, hook, bob));
    carom_field magnet = lab_magnet(world, XY(0, 0), 100, 5);
    EDIT(field, world, magnet, def.body = hook);
    lab_run(world, 2);
    EDIT(body, world, hook, def.enabled = 0);
    EDIT(field, world, magnet, CHECK(def.on));
    lab_run(world, 1);
    CHECK_VEC(lab_state(world, bob).position, 0, -1 - G / 2, 1e-3);

    EDIT(body, world, bob, def.enabled = 0);
    EDIT(body, world, hook, def.enabled = 1, def.position = XY(7, 0));
    EDIT(body, world, bob, def.enabled = 1, def.position = XY(7, -1), def.velocity = XY(0, 0));
    lab_run(world, 1);
    CHECK_VEC(lab_state(world, bob).position, 7, -1, 1e-3);
    carom_joint_state held;
    CHECK_OK(carom_joint_read(world, rod, &held, sizeof held));
    CHECK_PERCENT(fabs(held.force.y), lab_state(world, bob).mass * (G - 5 * 0.99), 1);

    EDIT(body, world, hook, def.enabled = 0);
    uint32_t joints = 0;
    CHECK_OK(carom_body_joints(world, bob, NULL, 0, &joints));
    CHECK_EQUAL(joints, 1);
    CHECK_OK(carom_body_destroy(world, bob));
    CHECK_EQUAL(lab_stats(world).joints, 0);
    lab_step(world);
    carom_world_destroy(world);
}

/* Without the flag it would bounce between the two, many times in one step. */
static void a_bullet_stops_where_it_first_hits(void) {
    static const double rates[] = {5, 60, 240};
    for (size_t i = 0; i < 2 * LENGTH_OF(rates); i++) {
        carom_world *world = WORLD(.rate = rates[i / 2]);
        carom_body behind = BALL(world, 0.5, .at = {-2, 0}, .mass = 99);
        carom_body ahead = BALL(world, 0.5, .at = {2, 0}, .mass = 99);
        carom_body bullet = make_bullet(world, i % 2 ? carom_box(0.2, 0.2) : carom_circle(0.1),
                                        (lab_thing){.velocity = {1000, 0}, .mass = 1, .e = 1});
        lab_log hits = lab_record(world, 0.2, CAROM_EVENT_IMPACT);
        CHECK_EQUAL(hits.count, 1);
        CHECK_NEAR(hits.events[0].time, 1.4e-3, 1e-8);
        CHECK(!lab_state(world, bullet).enabled && lab_speed(world, bullet) == 0);
        CHECK_VEC(lab_state(world, bullet).position, 1.4, 0, 1e-5);
        CHECK_VEC(lab_state(world, ahead).velocity, 20, 0, 1e-6);
        CHECK_EQUAL(lab_speed(world, behind), 0);
        carom_world_destroy(world);
    }
}

static void a_bullet_that_is_fired_inside_something_hits_it(void) {
    carom_world *world = WORLD(.rate = 60);
    BOX(world, 2, 2, .type = CAROM_STATIC);
    carom_body bullet =
        make_bullet(world, carom_circle(0.1), (lab_thing){.at = {-0.95, 0}, .velocity = {50, 0}});
    CHECK_EQUAL(lab_record(world, 0.1, CAROM_EVENT_IMPACT).count, 1);
    CHECK(!lab_state(world, bullet).enabled);
    CHECK_VEC(lab_state(world, bullet).position, -0.95, 0, 0.2);
    carom_world_destroy(world);
}

static void a_sensor_stops_at_what_enters_it_and_a_solid_passes_sensors(void) {
    for (int sensor = 0; sensor <= 1; sensor++) {
        carom_world *world = WORLD(.rate = 60);
        for (int i = 1; i <= 2; i++) {
            EDIT_SHAPE(world, BALL(world, 0.5, .type = CAROM_KINEMATIC, .at = {2.0 * i, 0}), def.sensor = 1);
        }
        BOX(world, 1, 1, .type = CAROM_STATIC, .at = {6, 0});
        carom_shape_def shape = carom_circle(0.1);
        shape.sensor = shape.sees_sensors = sensor;
        carom_body bullet = make_bullet(world, shape, (lab_thing){.velocity = {1000, 0}});
        CHECK_EQUAL(lab_record(world, 0.1, CAROM_EVENT_ENTER).count, sensor ? 1 : 2);
        CHECK_VEC(lab_state(world, bullet).position, sensor ? 1.4 : 5.4, 0, 1e-5);
        carom_world_destroy(world);
    }
}

static void a_bullet_is_predicted_and_drawn_up_to_its_hit(void) {
    carom_world *world = WORLD(.rate = 10);
    BOX(world, 1, 9, .type = CAROM_STATIC, .at = {3.6, 0});
    carom_body bullet = make_bullet(world, carom_circle(0.1), (lab_thing){.velocity = {20, 0}, .e = 1});
    carom_launch_def launch = carom_launch_def_default();
    launch.body = bullet;
    launch.velocity = XY(20, 0);
    carom_waypoint path[4];
    uint32_t count = 0;
    CHECK_OK(carom_world_predict(world, &launch, path, sizeof *path, 4, &count));
    CHECK(count == 2 && path[1].hit.bits != 0 && lab_state(world, bullet).enabled);
    CHECK_VEC(path[1].position, 3, 0, 1e-9);
    for (int frame = 1; frame <= 40; frame++) {
        CHECK_OK(carom_world_advance(world, 0.01, NULL, NULL, NULL));
        CHECK_VEC(lab_state(world, bullet).drawn_position, fmin(fmax(0.2 * (frame - 10), 0), 3), 0, 1e-6);
    }
    CHECK_EQUAL(carom_world_predict(world, &launch, NULL, 0, 0, NULL), CAROM_ERR_ARG);
    carom_world_destroy(world);
}

static void destroy_and_replace(const carom_step_info *info, void *user) {
    if (info->step == 1) {
        CHECK_OK(carom_body_destroy(info->world, *(carom_body *)user));
    } else if (info->step == 2) {
        EDIT(body, info->world, BALL(info->world, 1, .at = {50, 0}), def.user = 99);
    }
}

/* By the time that they are read, another body has taken the slot. */
static void events_keep_the_user_values_of_what_is_gone(void) {
    carom_world *world = WORLD(.rate = 60);
    carom_body goal = BOX(world, 4, 4, .type = CAROM_STATIC);
    carom_body ball = BALL(world, 0.2, .mass = 1);
    EDIT(body, world, goal, def.user = 1);
    EDIT(body, world, ball, def.user = UINT64_MAX);
    EDIT_SHAPE(world, goal, def.sensor = 1, def.user = 3);
    EDIT_SHAPE(world, ball, def.user = 4);
    CHECK_OK(carom_world_advance(world, 4.0 / 60, destroy_and_replace, &ball, NULL));
    lab_log told = {0};
    lab_note(world, CAROM_EVENT_ENTER, &told);
    lab_note(world, CAROM_EVENT_LEAVE, &told);
    CHECK_EQUAL(told.count, 2);
    for (const carom_event *event = told.events; event < told.events + 2; event++) {
        CHECK(event->user_a == 1 && event->user_b == UINT64_MAX);
        CHECK(event->shape_user_a == 3 && event->shape_user_b == 4);
    }
    carom_world_destroy(world);
}

TEST_MAIN(TEST(a_disabled_body_waits_and_then_goes_on), TEST(what_slept_on_a_disabled_body_falls),
          TEST(a_body_that_is_enabled_again_at_once_enters_afresh),
          TEST(joints_and_fields_wait_for_their_bodies), TEST(a_bullet_stops_where_it_first_hits),
          TEST(a_bullet_that_is_fired_inside_something_hits_it),
          TEST(a_sensor_stops_at_what_enters_it_and_a_solid_passes_sensors),
          TEST(a_bullet_is_predicted_and_drawn_up_to_its_hit),
          TEST(events_keep_the_user_values_of_what_is_gone))
