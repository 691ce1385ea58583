#include "calls.h"

#include <stdlib.h>

void time_loading(const method *how, const plan *scene, double *seconds) {
    void *built = our_engine.build(scene, 1);
    size_t length = 0;
    insist(our_world(built), carom_scene_write(our_world(built), NULL, 0, &length));
    char *text = zeroed(length, 1);
    insist(our_world(built), carom_scene_write(our_world(built), text, length, NULL));
    our_engine.destroy(built);
    for (int run = 0; run < how->runs; run++) {
        carom_world *world;
        carom_error error;
        double start = clock_seconds(how);
        if (carom_scene_load(text, length, NULL, &world, &error) != CAROM_OK) {
            give_up(error.message);
        }
        insist(world, carom_world_step(world));
        seconds[run] = clock_seconds(how) - start;
        carom_world_destroy(world);
    }
    free(text);
}

typedef struct rewinder {
    carom_world *world;
    carom_checkpoint *checkpoint;
    carom_launch_def launch;
} rewinder;

static carom_status take_step(rewinder *subject) {
    return carom_world_step(subject->world);
}

static carom_status take_checkpoint(rewinder *subject) {
    return carom_checkpoint_take(subject->world, &subject->checkpoint);
}

static carom_status restore_checkpoint(rewinder *subject) {
    return carom_checkpoint_restore(subject->world, subject->checkpoint);
}

static carom_status predict(rewinder *subject) {
    carom_waypoint path[256];
    return carom_world_predict(subject->world, &subject->launch, path, sizeof *path, LENGTH_OF(path), NULL);
}

static void time_calls(const method *how, carom_status (*call)(rewinder *), rewinder *subject,
                       double *seconds) {
    enum { CALLS = 30 };
    insist(subject->world, call(subject));
    for (int run = 0; run < how->runs; run++) {
        double start = clock_seconds(how);
        for (int i = 0; i < CALLS; i++) {
            insist(subject->world, call(subject));
        }
        seconds[run] = (clock_seconds(how) - start) / CALLS;
    }
}

/* The pit, once it has settled, and a ball thrown down into it from above. */
static void *build_range(const method *how, bool crowded, rewinder *subject) {
    plan scene = plan_for(&(workload){.draw_up = draw_up_pit}, how->scale);
    scene.thing_count = crowded ? scene.thing_count : 0;
    void *built = our_engine.build(&scene, 1);
    for (int step = 0; step < 4 * RATE && step < how->seconds * RATE; step++) {
        our_engine.step(built);
    }
    *subject = (rewinder){our_world(built), NULL, carom_launch_def_default()};
    subject->launch.velocity = (carom_vec){30, -30};
    subject->launch.duration = 3;
    carom_body_def ball = carom_body_def_default();
    ball.position = (carom_vec){scene.room.x / 2, 50};
    carom_shape_def shape = carom_circle(0.1);
    shape.restitution = 0.8;
    insist(subject->world, carom_body_create(subject->world, &ball, &subject->launch.body));
    insist(subject->world, carom_shape_create(subject->world, subject->launch.body, &shape, NULL));
    plan_free(&scene);
    return built;
}

void time_timeline(const method *how, timeline_costs *costs) {
    rewinder empty;
    rewinder full;
    void *built[] = {build_range(how, false, &empty), build_range(how, true, &full)};
    time_calls(how, predict, &empty, costs->empty_prediction);
    time_calls(how, predict, &full, costs->full_prediction);
    time_calls(how, take_step, &full, costs->step);
    time_calls(how, take_checkpoint, &full, costs->checkpoint);
    time_calls(how, restore_checkpoint, &full, costs->restore);
    our_engine.destroy(built[0]);
    our_engine.destroy(built[1]);
}
