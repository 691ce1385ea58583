/* A pool table seen from above, in metres. It pots a ball with a cut shot, and then breaks a rack. */
#include <carom/carom.h>
#include <math.h>
#include <stdio.h>

#define RADIUS 0.0286
#define CLOTH 0.25 /* m/s^2 */

static carom_body add_ball(carom_world *world, double x, double y) {
    carom_body_def def = carom_body_def_default();
    def.position = (carom_vec){x, y};
    def.ground_friction = CLOTH;
    carom_shape_def disc = carom_circle(RADIUS);
    disc.restitution = 0.95;
    disc.friction = 0;
    carom_body ball;
    carom_body_create(world, &def, &ball);
    carom_shape_create(world, ball, &disc, NULL);
    return ball;
}

static void add_cushions_and_pockets(carom_world *world, carom_vec size) {
    carom_body_def fixed = carom_body_def_default();
    fixed.type = CAROM_STATIC;
    carom_body table;
    carom_body_create(world, &fixed, &table);
    for (int i = 0; i < 6; i++) {
        carom_shape_def pocket = carom_circle(RADIUS);
        pocket.offset = (carom_vec){size.x / 2 * (i % 3), i < 3 ? 0 : size.y};
        pocket.sensor = 1;
        carom_shape_create(world, table, &pocket, NULL);
    }
    for (int32_t side = CAROM_WALL_MIN_X; side <= CAROM_WALL_MAX_Y; side++) {
        carom_shape wall;
        carom_shape_def cushion = carom_shape_def_default();
        carom_world_wall(world, side, &wall);
        carom_shape_get(world, wall, &cushion);
        cushion.restitution = 0.75;
        cushion.restitution_combine = CAROM_COMBINE_MINIMUM;
        carom_shape_set(world, wall, &cushion);
    }
}

/* Steps until every ball sleeps, and takes off those that reach a pocket. */
static void shoot(carom_world *world, carom_body cue, carom_vec velocity) {
    carom_body_set_velocity(world, cue, velocity, 0);
    carom_world_stats stats;
    int potted = 0;
    do {
        carom_world_step(world);
        carom_event events[256];
        uint32_t count;
        carom_world_read_events(world, events, sizeof *events, 256, &count);
        for (uint32_t i = 0; i < count && i < 256; i++) {
            if (events[i].kind == CAROM_EVENT_ENTER) {
                carom_body_destroy(world, events[i].b);
                potted++;
            }
        }
        carom_world_read(world, &stats, sizeof stats);
    } while (stats.awake_bodies > 0);
    printf("%d potted, and all at rest after %.1f s\n", potted, stats.time);
}

int main(void) {
    carom_world_def def = carom_world_def_default();
    def.bounded = 1;
    def.bounds_max = (carom_vec){2.54, 1.27};
    carom_world *world;
    carom_world_create(&def, &world, NULL);
    add_cushions_and_pockets(world, def.bounds_max);

    /* The cue ball must touch the other on its far side from the pocket. */
    carom_body cue = add_ball(world, 1, 0.4);
    add_ball(world, 0.4, 0.4);
    carom_vec touch = {0.4 + RADIUS * sqrt(2), 0.4 + RADIUS * sqrt(2)};
    carom_vec aim = {touch.x - 1, touch.y - 0.4};
    double distance = hypot(aim.x, aim.y);
    double speed = sqrt(1 + 2 * CLOTH * distance); /* to arrive at 1 m/s */
    shoot(world, cue, (carom_vec){aim.x * speed / distance, aim.y * speed / distance});

    for (int row = 0; row < 5; row++) {
        for (int i = 0; i <= row; i++) {
            add_ball(world, 1.9 + row * RADIUS * sqrt(3), 0.635 + (2 * i - row) * RADIUS);
        }
    }
    carom_body_place(world, cue, (carom_vec){0.635, 0.64}, 0);
    shoot(world, cue, (carom_vec){9, 0});

    carom_error error = *carom_world_error(world);
    fputs(error.message, stderr);
    carom_world_destroy(world);
    return error.status;
}
