/* A boat, in metres. It floats, takes a crate aboard, motors up a river, and is capsized by a mine. */
#include <carom/carom.h>
#include <math.h>
#include <stdio.h>

static carom_body add_body(carom_world *world, int32_t type, carom_vec position, carom_shape_def shape) {
    carom_body_def def = carom_body_def_default();
    def.type = type;
    def.position = position;
    carom_body body;
    carom_body_create(world, &def, &body);
    carom_shape_create(world, body, &shape, NULL);
    return body;
}

static void sail(carom_world *world, carom_body boat, int seconds, const char *when) {
    for (int step = 0; step < 60 * seconds; step++) {
        carom_world_step(world);
    }
    carom_body_state now;
    carom_body_read(world, boat, &now, sizeof now);
    if (cos(now.angle) < 0) {
        printf("%s: capsized\n", when);
    } else {
        printf("%s: draws %.2f m, at %.2f m/s\n", when, -now.position.y, now.velocity.x);
    }
}

int main(void) {
    carom_world_def def = carom_world_def_default();
    def.gravity.y = -10;
    carom_world *world;
    carom_world_create(&def, &world, NULL);

    carom_shape_def water = carom_box(400, 10);
    water.zone = 1;
    water.zone_density = 1000;
    water.zone_drag = 4;
    water.zone_flow.x = -0.5;
    add_body(world, CAROM_STATIC, (carom_vec){0, -5}, water);

    /* The hull is solid and light, and its origin is on its bottom. */
    const carom_vec outline[] = {{-1.5, 0}, {1.5, 0}, {2.3, 0.8}, {-2.3, 0.8}};
    carom_shape_def hull = carom_outline(CAROM_POLYGON, outline, 4);
    hull.density = 300;
    carom_body boat = add_body(world, CAROM_DYNAMIC, (carom_vec){0, 0}, hull);
    sail(world, boat, 10, "adrift");

    carom_body_state now;
    carom_body_read(world, boat, &now, sizeof now);
    carom_shape_def crate = carom_box(1, 0.5);
    crate.density = 896;
    add_body(world, CAROM_DYNAMIC, (carom_vec){now.position.x, 0.8}, crate);
    sail(world, boat, 10, "loaded");

    carom_thruster_def motor = carom_thruster_def_default();
    motor.force.x = 2500;
    carom_thruster_set(world, boat, &motor);
    sail(world, boat, 10, "under way");
    carom_thruster_set(world, boat, NULL);

    carom_body_read(world, boat, &now, sizeof now);
    carom_explosion_def mine = carom_explosion_def_default();
    mine.position = (carom_vec){now.position.x + 1.4, -0.8};
    mine.radius = 2;
    mine.impulse = 4500;
    carom_world_explode(world, &mine);
    sail(world, boat, 10, "mined");

    carom_error error = *carom_world_error(world);
    fputs(error.message, stderr);
    carom_world_destroy(world);
    return error.status;
}
