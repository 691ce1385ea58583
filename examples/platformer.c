/* A character runs over a kerb and jumps up through a one-way ledge, driven by a game loop whose frames
 * are uneven. Lengths are in pixels, with y down. */
#include <carom/carom.h>
#include <stdio.h>

static carom_body add_body(carom_world *world, int32_t type, carom_vec position, carom_shape_def shape) {
    carom_body_def def = carom_body_def_default();
    def.type = type;
    def.position = position;
    def.drag = type == CAROM_DYNAMIC ? 10 : 0;
    carom_body body;
    carom_body_create(world, &def, &body);
    carom_shape_create(world, body, &shape, NULL);
    return body;
}

/* Runs before each fixed step, so the input lands on the same steps at any frame rate. */
static void steer(const carom_step_info *info, void *hero) {
    carom_vec stick = {info->time < 1.5 ? 1 : 0, 0};
    carom_bool jump = info->time >= 2;
    carom_mover_steer(info->world, *(carom_body *)hero, stick, jump);
}

int main(void) {
    carom_world_def settings = carom_world_def_default();
    settings.units_per_meter = 100;
    settings.y_axis = CAROM_Y_DOWN;
    settings.gravity.y = carom_gravity_for_fall(600, 1);
    carom_world *world;
    carom_world_create(&settings, &world, NULL);

    carom_shape_def ledge = carom_box(120, 10);
    ledge.one_way = (carom_vec){0, -1};
    add_body(world, CAROM_STATIC, (carom_vec){400, 550}, carom_box(800, 100));
    add_body(world, CAROM_STATIC, (carom_vec){200, 496}, carom_box(60, 8));
    add_body(world, CAROM_STATIC, (carom_vec){350, 425}, ledge);

    carom_body hero = add_body(world, CAROM_DYNAMIC, (carom_vec){50, 480}, carom_box(20, 40));
    carom_mover_def mover = carom_mover_def_default();
    mover.acceleration = 2000; /* over a drag of 10, a top speed of 200 px/s */
    mover.jump_height = 96;
    mover.step_height = 10;
    carom_mover_set(world, hero, &mover);

    for (int frame = 1; frame <= 200; frame++) {
        carom_world_advance(world, frame % 2 ? 0.007 : 0.033, steer, &hero, NULL);
        carom_body_state body;
        carom_mover_state feet;
        carom_body_read(world, hero, &body, sizeof body);
        carom_mover_read(world, hero, &feet, sizeof feet);
        if (frame % 20 == 0) {
            printf("draw at (%.0f, %.0f), %s\n", body.drawn_position.x, body.drawn_position.y,
                   feet.on_ground ? "standing" : "in the air");
        }
    }

    carom_error error = *carom_world_error(world);
    fputs(error.message, stderr);
    carom_world_destroy(world);
    return error.status;
}
