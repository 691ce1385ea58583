#include "levels.h"

#include <math.h>
#include <stdlib.h>

enum { BODIES = 100, FRAMES = 240, FRAMES_BACK = 8, KEPT = FRAMES_BACK + 1 };

const level levels[] = {
    {"100 by 100 tiles", AS_TILES, 100, 100},
    {"1,000 by 1,000 tiles", AS_TILES, 1000, 1000},
    {"40,000 boxes on one body", AS_SHAPES_OF_ONE_BODY, 400, 1000},
    {"40,000 boxes, a body each", AS_BODIES, 400, 1000},
    {0},
};

/* Cells are a metre wide, and every tenth row is a floor. */
static bool is_floor(uint32_t row) {
    return row % 10 == 0;
}

static carom_body add_body(carom_world *world, int32_t type, carom_vec position, carom_vec velocity) {
    carom_body_def def = carom_body_def_default();
    def.type = type;
    def.position = position;
    def.velocity = velocity;
    carom_body made;
    insist(world, carom_body_create(world, &def, &made));
    return made;
}

static carom_body add_fixed_body(carom_world *world, carom_vec position) {
    return add_body(world, CAROM_STATIC, position, (carom_vec){0, 0});
}

static void add_boxes(carom_world *world, const level *map) {
    carom_body shared = add_fixed_body(world, (carom_vec){0, 0});
    for (uint32_t row = 0; row < map->rows; row++) {
        for (uint32_t column = 0; is_floor(row) && column < map->columns; column++) {
            carom_vec center = {column + 0.5, row + 0.5};
            carom_shape_def box = carom_box(1, 1);
            box.offset = map->form == AS_BODIES ? box.offset : center;
            carom_body owner = map->form == AS_BODIES ? add_fixed_body(world, center) : shared;
            insist(world, carom_shape_create(world, owner, &box, NULL));
        }
    }
}

/* Balls and boxes that bounce, slide and roll along the lowest five floors. */
static void add_crowd(carom_world *world) {
    for (int i = 0; i < BODIES; i++) {
        int storey = i / 20;
        carom_vec position = {20 + 3 * (i % 20), 10 * storey + 2 + i % 7};
        carom_shape_def shape = i % 2 ? carom_circle(0.4) : carom_box(0.8, 0.8);
        shape.restitution = 0.3 * (i % 3);
        carom_body body = add_body(world, CAROM_DYNAMIC, position, (carom_vec){i % 5 - 2, 0});
        insist(world, carom_shape_create(world, body, &shape, NULL));
    }
}

static carom_world *make_level(const level *map, const uint32_t *cells) {
    carom_world_def def = carom_world_def_default();
    def.gravity = (carom_vec){0, -10};
    def.sleep = false;
    carom_world *world;
    carom_error error;
    if (carom_world_create(&def, &world, &error) != CAROM_OK) {
        give_up(error.message);
    }
    if (map->form == AS_TILES) {
        carom_shape_def tiles = carom_tiles(1, 1, map->columns, map->rows, cells);
        insist(world, carom_shape_create(world, add_fixed_body(world, (carom_vec){0, 0}), &tiles, NULL));
    } else {
        add_boxes(world, map);
    }
    add_crowd(world);
    insist(world, carom_world_step(world));
    return world;
}

/* As a networked game does at worst: every frame, it goes back and takes the last eight steps again. */
static void play(const method *how, carom_world *world, int run, level_costs *costs) {
    carom_checkpoint *kept[KEPT] = {0};
    int frames = (int)fmax(fmin(FRAMES, how->seconds * RATE), 1);
    double stepping = 0;
    double taking = 0;
    double rolling_back = 0;
    for (int frame = -KEPT; frame < frames; frame++) {
        double start = clock_seconds(how);
        insist(world, carom_world_step(world));
        double stepped = clock_seconds(how);
        insist(world, carom_checkpoint_take(world, &kept[(frame + KEPT) % KEPT]));
        double taken = clock_seconds(how);
        if (frame < 0) {
            continue;
        }
        insist(world, carom_checkpoint_restore(world, kept[(frame + 1) % KEPT]));
        for (int again = 2; again <= KEPT; again++) {
            insist(world, carom_world_step(world));
            insist(world, carom_checkpoint_take(world, &kept[(frame + again) % KEPT]));
        }
        stepping += stepped - start;
        taking += taken - stepped;
        rolling_back += clock_seconds(how) - taken;
    }
    costs->step[run] = stepping / frames;
    costs->checkpoint[run] = taking / frames;
    costs->rollback[run] = rolling_back / frames;
}

void time_level(const method *how, const level *map, level_costs *costs) {
    uint32_t *cells = zeroed((size_t)map->columns * map->rows, sizeof *cells);
    for (uint32_t i = 0; i < map->columns * map->rows; i++) {
        cells[i] = is_floor(i / map->columns);
    }
    for (int run = 0; run < how->runs; run++) {
        double start = clock_seconds(how);
        carom_world *world = make_level(map, cells);
        costs->making[run] = clock_seconds(how) - start;
        carom_world_stats stats;
        insist(world, carom_world_read(world, &stats, sizeof stats));
        costs->bytes = (double)stats.bytes;
        play(how, world, run, costs);
        carom_world_destroy(world);
    }
    free(cells);
}
