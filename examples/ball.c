/* A ball bounces to rest, and each bounce is reported at its own time inside the step. */
#include <carom/carom.h>
#include <stdio.h>

int main(void) {
    carom_world_def room = carom_world_def_default();
    room.gravity = (carom_vec){0, -10};
    room.bounded = 1;
    room.bounds_max = (carom_vec){8, 6};
    carom_body_def start = carom_body_def_default();
    start.position = (carom_vec){4, 5.2};
    carom_shape_def disc = carom_circle(0.2);
    disc.restitution = 0.5;

    carom_world *world;
    carom_body ball;
    carom_world_create(&room, &world, NULL);
    carom_body_create(world, &start, &ball);
    carom_shape_create(world, ball, &disc, NULL);

    for (int step = 0; step < 240; step++) {
        uint32_t count;
        carom_world_step(world);
        carom_world_read_events(world, NULL, 0, 0, &count);
        for (uint32_t i = 0; i < count; i++) {
            carom_event event;
            carom_event_read(world, i, &event, sizeof event);
            if (event.kind == CAROM_EVENT_IMPACT) {
                printf("%.4f s: lands at %.4f m/s\n", event.time, event.speed);
            }
        }
    }

    /* The world keeps its last error, so one look covers every call above. */
    carom_error error = *carom_world_error(world);
    fputs(error.message, stderr);
    carom_world_destroy(world);
    return error.status;
}
