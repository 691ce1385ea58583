/* A rocket gets lighter as it burns its fuel, and ends at the speed that Tsiolkovsky's equation gives. */
#include <carom/carom.h>
#include <math.h>
#include <stdio.h>

int main(void) {
    carom_world_def earth = carom_world_def_default();
    earth.gravity.y = -10;
    carom_body_def empty = carom_body_def_default();
    empty.mass = 4;
    carom_shape_def hull = carom_box(0.5, 3);
    carom_thruster_def engine = carom_thruster_def_default();
    engine.force.y = 500;
    engine.fuel = 6;
    engine.burn_rate = 2;

    carom_world *world;
    carom_body rocket;
    carom_world_create(&earth, &world, NULL);
    carom_body_create(world, &empty, &rocket);
    carom_shape_create(world, rocket, &hull, NULL);
    carom_thruster_set(world, rocket, &engine);

    for (int second = 1; second <= 3; second++) {
        for (int step = 0; step < 60; step++) {
            carom_world_step(world);
        }
        carom_body_state now;
        carom_body_read(world, rocket, &now, sizeof now);
        double exhaust_speed = engine.force.y / engine.burn_rate;
        double expected =
            exhaust_speed * log((empty.mass + engine.fuel) / now.mass) + earth.gravity.y * second;
        printf("%d s: %.0f kg, %.3f m/s; the equation says %.3f\n", second, now.mass, now.velocity.y,
               expected);
    }

    carom_error error = *carom_world_error(world);
    fputs(error.message, stderr);
    carom_world_destroy(world);
    return error.status;
}
