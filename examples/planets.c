/* A walker goes once round a small planet with the stick held right, jumps across to its moon, and lands on
 * its feet. The game knows nothing of which way is up. Lengths are in metres. */
#include <carom/carom.h>
#include <math.h>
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

static carom_body add_planet(carom_world *world, carom_vec position, double radius) {
    carom_field_def gravity = carom_field_def_default();
    gravity.type = CAROM_GRAVITY;
    gravity.body = add_body(world, CAROM_STATIC, position, carom_circle(radius));
    gravity.radius = radius;
    gravity.strength = 20 * radius * radius; /* 20 m/s^2 at the surface */
    carom_field_create(world, &gravity, NULL);
    return gravity.body;
}

int main(void) {
    carom_world_def settings = carom_world_def_default();
    carom_world *world;
    carom_world_create(&settings, &world, NULL);
    carom_body planet = add_planet(world, (carom_vec){0, 0}, 5);
    add_planet(world, (carom_vec){0, 13}, 3);

    carom_body hero = add_body(world, CAROM_DYNAMIC, (carom_vec){0, 5.5}, carom_box(0.6, 1));
    carom_mover_def mover = carom_mover_def_default();
    mover.acceleration = 50; /* over a drag of 10, a top speed of 5 m/s */
    mover.jump_height = 2;
    mover.up = (carom_vec){0, 1}; /* its head, in its own frame */
    mover.align_to_gravity = 1;
    carom_mover_set(world, hero, &mover);

    /* Its centre goes round a circle of 5.5 m in 6.9 s. */
    for (int step = 1; step <= 720; step++) {
        carom_mover_steer(world, hero, (carom_vec){step <= 415, 0}, step > 480);
        carom_world_step(world);
        carom_body_state body;
        carom_mover_state feet;
        carom_body_read(world, hero, &body, sizeof body);
        carom_mover_read(world, hero, &feet, sizeof feet);
        if (step % 60 == 0) {
            printf("%2d s: %s, %.1f m from the planet's centre, turned %.1f\n", step / 60,
                   !feet.on_ground                   ? "in flight"
                   : feet.ground.bits == planet.bits ? "on the planet"
                                                     : "on the moon",
                   hypot(body.position.x, body.position.y), body.angle);
        }
    }

    carom_error error = *carom_world_error(world);
    fputs(error.message, stderr);
    carom_world_destroy(world);
    return error.status;
}
