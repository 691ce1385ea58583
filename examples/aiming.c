/* Finds the throw that reaches a target against drag, lists its bounces as an aiming guide would draw them,
 * and then throws. Lengths are in pixels, with y down. */
#include <carom/carom.h>
#include <stdio.h>

enum { MOST_WAYPOINTS = 256 };

static void show_bounces(carom_world *world, carom_body ball, carom_vec velocity) {
    carom_launch_def launch = carom_launch_def_default();
    launch.body = ball;
    launch.velocity = velocity;
    launch.duration = 3;
    carom_waypoint path[MOST_WAYPOINTS];
    uint32_t count;
    carom_world_predict(world, &launch, path, sizeof *path, MOST_WAYPOINTS, &count);
    for (uint32_t i = 0; i < count && i < MOST_WAYPOINTS; i++) {
        if (path[i].hit.bits != 0) {
            printf("it will bounce at (%.1f, %.1f) after %.3f s\n", path[i].point.x, path[i].point.y,
                   path[i].time);
        }
    }
}

int main(void) {
    carom_world_def room = carom_world_def_default();
    room.units_per_meter = 100;
    room.y_axis = CAROM_Y_DOWN;
    room.gravity.y = 1200;
    room.bounded = 1;
    room.bounds_max = (carom_vec){800, 600};
    carom_body_def start = carom_body_def_default();
    start.position = (carom_vec){100, 500};
    start.drag = carom_drag_for_factor(0.992, 60);
    carom_shape_def disc = carom_circle(12);
    carom_shape_def_use_preset(&disc, "basketball");

    carom_world *world;
    carom_body ball;
    carom_world_create(&room, &world, NULL);
    carom_body_create(world, &start, &ball);
    carom_shape_create(world, ball, &disc, NULL);

    carom_vec velocity;
    carom_body_aim(world, ball, (carom_vec){500, 400}, 1, &velocity);
    printf("throw at (%.1f, %.1f)\n", velocity.x, velocity.y);
    show_bounces(world, ball, velocity);

    carom_body_set_velocity(world, ball, velocity, 0);
    for (int step = 0; step < 60; step++) {
        carom_world_step(world);
    }
    carom_body_state now;
    carom_body_read(world, ball, &now, sizeof now);
    printf("after 1 s it is at (%.3f, %.3f)\n", now.position.x, now.position.y);

    carom_error error = *carom_world_error(world);
    fputs(error.message, stderr);
    carom_world_destroy(world);
    return error.status;
}
