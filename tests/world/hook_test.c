/* The contact hook. */
#include "support/hero.h"
#include "support/random_scene.h"

#include <stdlib.h>

static void hook_up(carom_world *world, carom_body body, carom_contact_hook *hook, void *user) {
    EDIT_SHAPE(world, body, def.hooked = 1);
    EDIT_WORLD(world, def.contact_hook = hook, def.contact_user = user);
}

/* Glass that only a fast blow gets through. */
static void give_way(carom_contact_info *info, void *limit) {
    info->collides = hypot(info->velocity.x, info->velocity.y) < *(const double *)limit;
}

static void a_hook_cancels_a_contact(void) {
    double limit = 8;
    for (int fast = 0; fast <= 1; fast++) {
        carom_world *world = WORLD(.gravity = EARTH);
        hook_up(world, BOX(world, 9, 0.5, .type = CAROM_STATIC, .at = {0, -0.25}), give_way, &limit);
        carom_body ball = BALL(world, 0.5, .at = {0, fast ? 5.5 : 1.5});
        carom_body crate = BOX(world, 1, 1, .at = {2, fast ? 5.5 : 1.5});
        CHECK_EQUAL(lab_record(world, 2, CAROM_EVENT_IMPACT).count, fast ? 0 : 2);
        CHECK_NEAR(lab_state(world, ball).position.y, fast ? 5.5 - 2 * G : 0.5, 2e-3);
        CHECK_NEAR(lab_state(world, crate).position.y, fast ? 5.5 - 2 * G : 0.5, 2e-3);
        carom_world_destroy(world);
    }
}

static void set_material(carom_contact_info *info, void *values) {
    info->restitution = ((const double *)values)[0];
    info->friction = ((const double *)values)[1];
    info->surface_speed = ((const double *)values)[2];
}

static void a_hook_sets_restitution_friction_and_surface_speed(void) {
    double values[] = {0.5, 0.4, 0};
    carom_world *world = WORLD(.gravity = EARTH, .sleepless = true);
    hook_up(world, FLOOR(world, .mu = 0), set_material, values);
    carom_body ball = BALL(world, 0.5, .at = {-9, 5.5});
    carom_body crate = BOX(world, 1, 0.5, .at = {0, 0.25}, .velocity = {4, 0});
    lab_run(world, 1.5);
    CHECK_NEAR(lab_state(world, ball).position.y, 0.5 + 1.25, 1e-9);
    CHECK_NEAR(lab_state(world, crate).position.x, 16 / (2 * 0.4 * G), 2e-3);

    values[0] = NAN;
    values[2] = -2;
    lab_run(world, 3);
    CHECK_VEC(lab_state(world, crate).velocity, 2, 0, 1e-3);
    carom_body_state rolling = lab_state(world, ball);
    CHECK_NEAR(rolling.velocity.x + 0.5 * rolling.spin, 2, 1e-2);
    carom_world_destroy(world);
}

static void run_belt(carom_contact_info *info, void *user) {
    (void)user;
    info->surface_speed = -2;
}

static void a_character_rides_and_walks_on_a_hooks_conveyor(void) {
    for (int loose = 0; loose <= 1; loose++) {
        hero player = hero_new(HERO_BOX, XY(0, 0.5), 0);
        FLOOR(player.world, .mu = 1);
        BOX(player.world, 40, 0.5, .type = loose ? CAROM_DYNAMIC : CAROM_STATIC, .at = {0, 0.25},
            .mass = 1000, .mu = 1);
        hook_up(player.world, player.body, run_belt, NULL);
        hero_hold(player, XY(0, 0), 0, 1);
        CHECK_VEC(hero_velocity(player), 2, 0, 0.01);
        hero_hold(player, XY(-1, 0), 0, 1);
        CHECK_VEC(hero_velocity(player), 2 - HERO_SPEED, 0, 0.01);
        carom_world_destroy(player.world);
    }
}

typedef struct witness {
    carom_world *world;
    carom_contact_info info;
    uint32_t calls;
} witness;

static void meddle(carom_contact_info *info, void *user) {
    witness *seen = user;
    seen->info = *info;
    seen->calls++;
    CHECK_EQUAL(carom_body_destroy(seen->world, info->a), CAROM_ERR_BUSY);
    CHECK_EQUAL(carom_shape_read(seen->world, info->shape_b, NULL, 0), CAROM_ERR_BUSY);
    CHECK_EQUAL(carom_world_step(seen->world), CAROM_ERR_BUSY);
    CHECK_EQUAL(carom_scene_save(seen->world, NULL, 0, NULL), CAROM_ERR_BUSY);
    CHECK_CONTAINS(carom_world_error(seen->world)->message, "contact hook");
    carom_world_destroy(seen->world);
}

static void a_hook_is_told_the_pair_and_may_not_use_the_world(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    witness seen = {.world = world};
    carom_body floor = FLOOR(world, .e = 1);
    carom_body ball = BALL(world, 0.5, .at = {0, 5.5}, .velocity = {2, 0});
    BALL(world, 0.5, .at = {-9, 5.5});
    EDIT(body, world, floor, def.user = 7);
    EDIT_SHAPE(world, ball, def.user = 8);
    hook_up(world, ball, meddle, &seen);
    carom_launch_def launch = carom_launch_def_default();
    launch.body = ball;
    launch.duration = 1.2;
    CHECK_OK(carom_world_predict(world, &launch, NULL, 0, 0, NULL));
    CHECK(seen.calls > 0);
    CHECK_OK(carom_body_set_velocity(world, ball, XY(2, -0.1), 0));
    lab_run(world, 1.2);
    double landing = sqrt(100.01);
    CHECK(seen.info.a.bits == ball.bits && seen.info.shape_user_a == 8 && seen.info.user_b == 7);
    CHECK_VEC(seen.info.point, 2 * (landing - 0.1) / G, 0, 1e-6);
    CHECK_VEC(seen.info.normal, 0, -1, 1e-12);
    CHECK_VEC(seen.info.velocity, -2, landing, 1e-6);
    CHECK(seen.info.restitution == 1 && !seen.info.touching);
    CHECK_EQUAL(carom_world_error(world)->status, CAROM_OK);
    carom_world_destroy(world);
}

static void pass_walls(carom_contact_info *info, void *user) {
    (void)user;
    info->collides = info->user_b == 0;
}

/* A wall hides the floor beneath it only from what it stops. */
static void a_ghost_stands_on_the_floor_inside_a_wall(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    FLOOR(world, .mu = 0);
    EDIT(body, world, BOX(world, 4, 4, .type = CAROM_STATIC, .at = {0, 2}), def.user = 1);
    carom_body ghost = BOX(world, 1, 1, .at = {0, 0.45});
    hook_up(world, ghost, pass_walls, NULL);
    lab_run(world, 1);
    CHECK_VEC(lab_state(world, ghost).position, 0, 0.5, 2e-3);
    carom_world_destroy(world);
}

static void slippery_on_the_left(carom_contact_info *info, void *user) {
    (void)user;
    info->friction = info->point.x < 20 ? 0 : 1;
}

static uint64_t hash_of_hooked_heap(int32_t threads) {
    carom_world *world = random_heap(1, (lab_setting){.threads = threads});
    uint32_t count = lab_stats(world).bodies;
    carom_body_state *states = malloc(count * sizeof *states);
    CHECK_OK(carom_world_read_bodies(world, states, sizeof *states, count, NULL));
    for (uint32_t i = 0; states && i < count; i += 3) {
        hook_up(world, states[i].body, slippery_on_the_left, NULL);
    }
    lab_run(world, 0.1);
    uint64_t hash = lab_hash(world);
    free(states);
    carom_world_destroy(world);
    return hash;
}

static void a_pure_hook_gives_the_same_bits_on_any_threads(void) {
    CHECK(hash_of_hooked_heap(1) == hash_of_hooked_heap(2));
}

TEST_MAIN(TEST(a_hook_cancels_a_contact), TEST(a_hook_sets_restitution_friction_and_surface_speed),
          TEST(a_character_rides_and_walks_on_a_hooks_conveyor),
          TEST(a_hook_is_told_the_pair_and_may_not_use_the_world),
          TEST(a_ghost_stands_on_the_floor_inside_a_wall),
          TEST(a_pure_hook_gives_the_same_bits_on_any_threads))
