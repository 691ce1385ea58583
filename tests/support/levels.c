#include "support/levels.h"

#include <stdlib.h>

#define BETWEEN(low, high) test_random_between(random, low, high)

static level_body *add_shape(level *made, carom_shape_def shape, double x, double y) {
    level_body *added = &made->bodies[made->count++];
    *added = (level_body){shape, .thing = {.at = {x, y}, .mu = made->friction}};
    return added;
}

level_body *level_add_box(level *made, double width, double height, double x, double y) {
    return add_shape(made, carom_box(width, height), x, y);
}

static void add_wheel(level *made, double radius, double x, double speed, int hinged_to) {
    level_body *wheel = add_shape(made, carom_circle(radius), x, radius);
    wheel->thing.velocity.x = speed;
    wheel->thing.spin = -speed / radius;
    wheel->hinged_to = hinged_to;
}

void level_of_rider(level *made, test_random *random, double sunk) {
    double size = ONE_OF(random, 0.1, 0.3, 1, 3) * BETWEEN(0.7, 1.4);
    double speed = sqrt(size) * BETWEEN(1, 14);
    *made = (level){size, {BETWEEN(-1, 1), -G * BETWEEN(1, 3)}, .friction = BETWEEN(0.1, 0.6), .seconds = 2};
    made->pitch = size * BETWEEN(0.3, 2);
    made->length = 2 * speed + 6 * size + 3;
    uint32_t kind = test_random_below(random, sunk > 0 ? 4 : 6);
    if (kind == 0 || kind == 4) {
        add_wheel(made, size / 2, 0, speed, 0);
    } else if (kind == 1) {
        level_add_box(made, 3 * size, size / 2, 0, 1.25 * size);
        add_wheel(made, size / 2, -1.2 * size, speed, 1);
        add_wheel(made, size / 2, 1.2 * size, speed, 1);
    } else if (kind == 2) {
        level_body *capsule = add_shape(made, carom_outline(CAROM_CAPSULE, NULL, 2), 0, size / 2);
        capsule->shape.radius = size / 2;
        capsule->corners[0].x = -size;
        capsule->corners[1].x = size;
    } else {
        level_add_box(made, size * BETWEEN(1.5, 3), size, 0, size / 2);
    }
    lab_thing *first = &made->bodies[0].thing;
    first->velocity.x = speed;
    if (kind >= 4) {
        first->at.y += size * BETWEEN(0.5, 3);
        first->e = kind == 4 ? BETWEEN(0, 0.7) : 0;
    }
    for (int i = 0; i < made->count; i++) {
        made->bodies[i].thing.at.y -= sunk * size;
    }
}

static void add_wall(level *made, test_random *random, double height) {
    int rows = 4 + (int)test_random_below(random, 9);
    int columns = 3 + (int)test_random_below(random, 6);
    double width = height * BETWEEN(1.3, 2.5);
    for (int row = 0; row < rows; row++) {
        for (int half = -(row % 2); half < 2 * columns; half += 2) {
            double from = fmax(half, 0) * width / 2;
            double to = fmin(half + 2, 2 * columns) * width / 2;
            level_add_box(made, to - from, height, (from + to) / 2, height * (row + 0.5));
        }
    }
}

static void add_floors(level *made, test_random *random, double thickness) {
    int floors = 2 + (int)test_random_below(random, 9);
    double tall = thickness * BETWEEN(4, 10);
    double half = tall * BETWEEN(0.35, 0.7);
    for (int i = 0; i < floors; i++) {
        double y = i * (tall + thickness);
        level_add_box(made, thickness, tall, -half, y + tall / 2);
        level_add_box(made, thickness, tall, half, y + tall / 2);
        level_add_box(made, 2 * half + 3 * thickness, thickness, 0, y + tall + thickness / 2);
    }
}

/* A semicircle stands if it is over 0.11 of its radius thick, and its feet do not slide. */
static void add_arch(level *made, test_random *random, double thickness) {
    int stones = 7 + 2 * (int)test_random_below(random, 6);
    double inner = thickness * BETWEEN(2, 4);
    for (int i = 0; i < stones; i++) {
        carom_vec from = {cos(PI * i / stones), sin(PI * i / stones)};
        carom_vec to = {cos(PI * (i + 1) / stones), sin(PI * (i + 1) / stones)};
        carom_vec at = {(from.x + to.x) * (inner + thickness / 2) / 2,
                        (from.y + to.y) * (inner + thickness / 2) / 2};
        level_body *stone = add_shape(made, carom_outline(CAROM_POLYGON, NULL, 4), at.x, at.y);
        for (int corner = 0; corner < 4; corner++) {
            double radius = inner + (corner == 1 || corner == 2 ? thickness : 0);
            carom_vec way = corner < 2 ? from : to;
            stone->corners[corner] = XY(way.x * radius - at.x, way.y * radius - at.y);
        }
    }
}

void level_of_structure(level *made, test_random *random, structure_kind kind) {
    double size = 0.03 * pow(10 / 0.03, BETWEEN(0, 1));
    *made = (level){
        size, {0, -G * BETWEEN(1, 3)}, 30 * size, size * BETWEEN(0.7, 3), BETWEEN(0.55, 0.9), 10, .count = 0};
    int count = 4 + (int)test_random_below(random, 12);
    if (kind == COLUMN) {
        /* The limit in docs/accuracy.md: a taller column of such small boxes buckles on its soft contacts. */
        double tallest = cbrt(5e5 * size / -made->gravity.y);
        for (int i = 0; i < count + 5 && i + 1 <= tallest; i++) {
            level_add_box(made, size, size, size * BETWEEN(-0.02, 0.02), size * (i + 0.5));
        }
    } else if (kind == PYRAMID) {
        for (int row = 0; row < count; row++) {
            for (int i = 0; i < count - row; i++) {
                level_add_box(made, size, size, size * (i + row / 2.0), size * (row + 0.5));
            }
        }
    } else {
        (kind == BRICK_WALL ? add_wall : kind == ARCH ? add_arch : add_floors)(made, random, size);
    }
}

static double scale_of(level_variant variant) {
    return variant.pixels ? 100 : 1;
}

static carom_vec vector_in(level_variant variant, carom_vec vector) {
    return XY(vector.x * scale_of(variant) * (variant.mirrored ? -1 : 1), vector.y * scale_of(variant));
}

static carom_vec point_in(level_variant variant, carom_vec point) {
    carom_vec scaled = vector_in(variant, point);
    return XY(scaled.x + variant.origin.x, scaled.y + variant.origin.y);
}

/* `points` is changed to suit the variant. With a body, this adds a shape to it. */
static carom_body build_shape(built_level *built, carom_body body, carom_shape_def shape, carom_vec *points,
                              lab_thing thing) {
    level_variant variant = built->variant;
    for (uint32_t i = 0; points && i < shape.point_count; i++) {
        points[i] = vector_in(variant, points[i]);
    }
    shape.points = shape.point_count > 0 ? points : NULL;
    shape.radius *= scale_of(variant);
    shape.extent = XY(shape.extent.x * scale_of(variant), shape.extent.y * scale_of(variant));
    shape.offset = vector_in(variant, shape.offset);
    if (body.bits != 0) {
        shape.friction = thing.mu;
        CHECK_OK(carom_shape_create(built->world, body, &shape, NULL));
        return body;
    }
    thing.at = point_in(variant, thing.at);
    thing.velocity = vector_in(variant, thing.velocity);
    thing.spin *= variant.mirrored ? -1 : 1;
    return lab_body(built->world, shape, thing);
}

/* Rows of cells, with a legend for some that is the same as a whole cell. */
static void build_map(built_level *built, const level *plan, uint32_t columns, lab_thing thing) {
    enum { ROWS = 3 };
    uint32_t cells[ROWS * 500];
    for (uint32_t i = 0; i < ROWS * columns; i++) {
        cells[i] = 1 + i % 3;
    }
    carom_vec size = {2 * plan->length / columns, 4 * plan->size / ROWS};
    carom_shape_def tiles = carom_tiles(size.x, size.y, columns, ROWS, cells);
    tiles.offset = XY(built->variant.mirrored ? plan->length : -plan->length, -ROWS * size.y);
    carom_body body = build_shape(built, NO_BODY, tiles, NULL, thing);
    carom_shape_def whole = carom_box(size.x, size.y);
    whole.legend_of = lab_shape(built->world, body);
    whole.tile = 2;
    build_shape(built, body, whole, NULL, thing);
}

static void build_ground(built_level *built, const level *plan) {
    ground_kind kind = built->variant.ground;
    uint32_t pieces = kind == GROUND_SLAB ? 1 : (uint32_t)fmin(2 * plan->length / plan->pitch + 1, 500);
    double pitch = 2 * plan->length / pieces;
    double depth = 4 * plan->size;
    lab_thing thing = {kind == GROUND_KINEMATIC_TILES ? CAROM_KINEMATIC : CAROM_STATIC, .mu = plan->friction};
    if (kind == GROUND_TILE_MAP || kind == GROUND_KINEMATIC_MAP) {
        thing.type = kind == GROUND_TILE_MAP ? CAROM_STATIC : CAROM_KINEMATIC;
        build_map(built, plan, pieces, thing);
        return;
    }
    carom_vec *points = calloc(2 * (size_t)pieces + 2, sizeof *points);
    REQUIRE(points);
    carom_shape_def line = carom_outline(kind == GROUND_CONCAVE ? CAROM_POLYGON : CAROM_CHAIN, NULL,
                                         (pieces + 1) * (kind == GROUND_CONCAVE ? 2 : 1));
    line.radius = kind == GROUND_ROUND_CHAIN ? plan->size : 0;
    for (uint32_t i = 0; i <= pieces; i++) {
        /* The concave one's top zigzags by a hair, or its corners would be dropped as needless. */
        points[i] =
            XY(i * pitch - plan->length, -line.radius - (kind == GROUND_CONCAVE) * (i % 2) * 1e-9 * pitch);
        points[2 * pieces + 1 - i] = XY(points[i].x, -depth - (i % 2) * pitch);
    }
    carom_body body = NO_BODY;
    if (kind == GROUND_CHAIN || kind == GROUND_ROUND_CHAIN || kind == GROUND_CONCAVE) {
        build_shape(built, body, line, points, thing);
        pieces = 0;
    }
    for (uint32_t i = 0; i < pieces; i++) {
        carom_vec ends[2] = {points[i], points[i + 1]};
        carom_shape_def piece =
            kind == GROUND_SEGMENTS ? carom_outline(CAROM_SEGMENT, NULL, 2) : carom_box(pitch, depth);
        piece.offset = kind == GROUND_SEGMENTS ? XY(0, 0) : XY(points[i].x + pitch / 2, -depth / 2);
        body = build_shape(built, kind == GROUND_TILE_BODIES || kind == GROUND_SEGMENTS ? NO_BODY : body,
                           piece, ends, thing);
    }
    free(points);
}

built_level level_build(const level *plan, level_variant variant) {
    built_level built = {
        WORLD(.gravity = vector_in(variant, plan->gravity), .pixels = variant.pixels), variant, {{0}}};
    if (!variant.reversed) {
        build_ground(&built, plan);
    }
    for (int made = 0; made < plan->count; made++) {
        int i = variant.reversed ? plan->count - 1 - made : made;
        level_body body = plan->bodies[i];
        built.bodies[i] = build_shape(&built, NO_BODY, body.shape, body.corners, body.thing);
    }
    if (variant.reversed) {
        build_ground(&built, plan);
    }
    for (int i = 0; i < plan->count; i++) {
        const level_body *body = &plan->bodies[i];
        if (body->hinged_to > 0) {
            lab_pin(built.world,
                    lab_joint_def(CAROM_HINGE, built.bodies[body->hinged_to - 1], built.bodies[i]),
                    point_in(variant, body->thing.at));
        }
    }
    return built;
}

carom_body_state level_state(const built_level *built, int index) {
    level_variant variant = built->variant;
    carom_body_state state = lab_state(built->world, built->bodies[index]);
    double across = (variant.mirrored ? -1 : 1) / scale_of(variant);
    state.position = XY((state.position.x - variant.origin.x) * across,
                        (state.position.y - variant.origin.y) / scale_of(variant));
    state.velocity = XY(state.velocity.x * across, state.velocity.y / scale_of(variant));
    state.angle *= variant.mirrored ? -1 : 1;
    return state;
}

bool level_is_still(const level *plan, const built_level *built) {
    bool still = true;
    for (int i = 0; i < plan->count; i++) {
        carom_body_state state = level_state(built, i);
        still &= state.velocity.x == 0 && state.velocity.y == 0 && state.spin == 0;
    }
    return still;
}
