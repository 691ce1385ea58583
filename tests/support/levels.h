/* Seeded scenes of the kinds that games have, each of which a law decides. A scene is described in metres,
 * and can be built in several ways that must not matter. */
#ifndef CAROM_TESTS_SUPPORT_LEVELS_H
#define CAROM_TESTS_SUPPORT_LEVELS_H

#include "support/lab.h"

enum { MAX_LEVEL_BODIES = 160, MAX_LEVEL_CORNERS = 4 };

typedef struct level_body {
    carom_shape_def shape;
    carom_vec corners[MAX_LEVEL_CORNERS]; /* if the shape has points */
    lab_thing thing;
    int hinged_to; /* 1 + the index of a body that it is hinged to at its own origin, or 0 */
} level_body;

typedef enum ground_kind {
    GROUND_SLAB,
    GROUND_TILE_BODIES,
    GROUND_TILE_SHAPES,
    GROUND_KINEMATIC_TILES,
    GROUND_CHAIN,
    GROUND_ROUND_CHAIN,
    GROUND_SEGMENTS,
    GROUND_CONCAVE, /* level on top, with teeth beneath */
    GROUND_TILE_MAP,
    GROUND_KINEMATIC_MAP,
    GROUND_KINDS
} ground_kind;

/* The ground's top is y = 0, from x = -length to length. A slope is gravity that leans. */
typedef struct level {
    double size; /* of its bodies */
    carom_vec gravity;
    double length, pitch, friction; /* the pitch is the width of a piece of ground */
    double seconds;                 /* that it needs to play out */
    int count;
    level_body bodies[MAX_LEVEL_BODIES];
} level;

typedef struct level_variant {
    ground_kind ground;
    bool mirrored, reversed; /* in x; in the order of creation */
    bool pixels;
    carom_vec origin;
} level_variant;

typedef struct built_level {
    carom_world *world;
    level_variant variant;
    carom_body bodies[MAX_LEVEL_BODIES];
} built_level;

/* A disc, box, capsule or cart that rolls, slides or lands. It starts `sunk` into the ground, times its size.
 */
void level_of_rider(level *made, test_random *random, double sunk);

typedef enum structure_kind {
    COLUMN,
    BRICK_WALL,
    POSTS_AND_PLANKS,
    PYRAMID,
    ARCH,
    STRUCTURE_KINDS
} structure_kind;

/* Set down exactly, in equilibrium, of pieces from 3 cm to 10 m under up to three times Earth's gravity. */
void level_of_structure(level *made, test_random *random, structure_kind kind);

level_body *level_add_box(level *made, double width, double height, double x, double y);
built_level level_build(const level *plan, level_variant variant);
/* As the level describes it: in metres, and not mirrored or shifted. */
carom_body_state level_state(const built_level *built, int index);
/* Whether no body moves at all, as when all are asleep. */
bool level_is_still(const level *plan, const built_level *built);

#endif
