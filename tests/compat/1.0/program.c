/* A program written against Carom 1.0. It is never edited. It asks only for answers that mechanics gives,
 * so it does not depend on any one release's exact trajectories. */
#include <carom/carom.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect(int holds, int line, const char *what) {
    if (!holds) {
        fprintf(stderr, "program.c:%d: %s\n", line, what);
        exit(EXIT_FAILURE);
    }
}

#define EXPECT(condition) expect(condition, __LINE__, #condition)
#define OK(call) EXPECT((call) == CAROM_OK)
#define NEAR(actual, wanted, tolerance) EXPECT(fabs((actual) - (wanted)) < (tolerance))

/* Gravity is 10, and the floor is at y = -0.5. */
static carom_world *new_room(void) {
    carom_world_def def = carom_world_def_default();
    def.gravity = (carom_vec){0, -10};
    def.bounded = 1;
    def.bounds_min = (carom_vec){-50, -0.5};
    def.bounds_max = (carom_vec){50, 50};
    carom_world *world = NULL;
    OK(carom_world_create(&def, &world, NULL));
    return world;
}

static carom_body new_ball(carom_world *world, double height) {
    carom_body_def def = carom_body_def_default();
    def.name = "ball";
    def.position.y = height;
    def.mass = 2;
    carom_shape_def disc = carom_circle(0.5);
    disc.restitution = 0.5;
    disc.friction = 0;
    carom_body ball;
    OK(carom_body_create(world, &def, &ball));
    OK(carom_shape_create(world, ball, &disc, NULL));
    return ball;
}

static carom_body_state after(carom_world *world, carom_body body, int steps) {
    for (int i = 0; i < steps; i++) {
        OK(carom_world_step(world));
    }
    carom_body_state state;
    OK(carom_body_read(world, body, &state, sizeof state));
    return state;
}

static void bounce_and_rewind(carom_world *world) {
    carom_body ball = new_ball(world, 5);
    carom_checkpoint *start = NULL;
    OK(carom_checkpoint_take(world, &start));
    OK(carom_world_advance(world, 0.05, NULL, NULL, NULL));
    NEAR(after(world, ball, 54).position.y, 0.4875, 1e-6);

    carom_event impact;
    uint32_t count = 0;
    OK(carom_world_advance(world, 0.1, NULL, NULL, NULL));
    OK(carom_world_read_events(world, &impact, sizeof impact, 1, &count));
    EXPECT(count == 1 && impact.kind == CAROM_EVENT_IMPACT);
    NEAR(impact.time, 1, 1e-3);
    OK(carom_event_read(world, 0, &impact, sizeof impact));
    NEAR(impact.impulse, 30, 0.1);
    NEAR(after(world, ball, 27).position.y, 1.25, 0.01);

    OK(carom_checkpoint_restore(world, start));
    NEAR(after(world, ball, 0).position.y, 5, 1e-12);
}

static void aim_and_predict(carom_world *world) {
    carom_launch_def launch = carom_launch_def_default();
    launch.body = new_ball(world, 1);
    launch.duration = 2;
    OK(carom_body_aim(world, launch.body, (carom_vec){6, 1}, 2, &launch.velocity));
    NEAR(launch.velocity.y, 10, 1e-6);
    carom_waypoint path[120];
    OK(carom_world_predict(world, &launch, path, sizeof *path, 120, NULL));
    NEAR(path[119].position.x, 6, 1e-6);

    carom_query_def ray = carom_query_def_default();
    ray.from = (carom_vec){-5, 1};
    ray.to = (carom_vec){5, 1};
    carom_hit hit;
    OK(carom_world_cast(world, &ray, NULL, &hit, sizeof hit));
    NEAR(hit.fraction, 0.45, 1e-3);
}

static void hang_from_a_rod(carom_world *world) {
    carom_joint_def def = carom_joint_def_default();
    def.type = CAROM_ROD;
    def.anchor_a.y = 8;
    def.b = new_ball(world, 5);
    carom_joint rod;
    carom_joint_state state;
    OK(carom_joint_create(world, &def, &rod));
    NEAR(after(world, def.b, 20).position.y, 5, 0.01);
    OK(carom_joint_read(world, rod, &state, sizeof state));
    NEAR(state.force.y, 20, 0.5);
    OK(carom_body_destroy(world, def.b));
    EXPECT(carom_joint_destroy(world, rod) == CAROM_ERR_STALE);
}

static void jump(carom_world *world) {
    carom_body hero = new_ball(world, 0);
    carom_mover_def def = carom_mover_def_default();
    def.jump_height = -1;
    EXPECT(carom_mover_set(world, hero, &def) == CAROM_ERR_ARG);
    EXPECT(strcmp(carom_world_error(world)->field, "jump_height") == 0);
    def.jump_height = 5;
    OK(carom_mover_set(world, hero, &def));
    after(world, hero, 10);
    OK(carom_mover_steer(world, hero, (carom_vec){0, 0}, 1));
    NEAR(after(world, hero, 60).position.y, 5, 0.05);
}

static void save_a_rocket(carom_world *world) {
    carom_body rocket = new_ball(world, 1);
    carom_thruster_def def = carom_thruster_def_default();
    def.force.y = 24;
    OK(carom_thruster_set(world, rocket, &def));
    char file[4096];
    size_t length = 0;
    carom_world *loaded = NULL;
    OK(carom_scene_save(world, file, sizeof file, &length));
    EXPECT(length <= sizeof file);
    OK(carom_scene_load(file, length, NULL, &loaded, NULL));
    OK(carom_body_find(loaded, "ball", &rocket));
    NEAR(after(loaded, rocket, 60).position.y, 2, 1e-3);
    carom_world_destroy(loaded);
}

int main(void) {
    void (*const parts[])(carom_world *) = {bounce_and_rewind, aim_and_predict, hang_from_a_rod, jump,
                                            save_a_rocket};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        carom_world *world = new_room();
        parts[i](world);
        carom_world_destroy(world);
    }
    return EXIT_SUCCESS;
}
