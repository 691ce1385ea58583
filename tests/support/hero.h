/* The character of docs/tuning.md, in metres with y up: 0.6 by 1.6, of 70 kg, with a top speed of 6 m/s and a
 * jump of 2 m. */
#ifndef CAROM_TESTS_SUPPORT_HERO_H
#define CAROM_TESTS_SUPPORT_HERO_H

#include "support/lab.h"

#define HERO_GRAVITY 25.0
#define HERO_MASS 70.0
#define HERO_DRAG 15.0
#define HERO_SPEED 6.0
#define HERO_TAKE_OFF 10.0 /* m/s, for 2 m */

typedef enum hero_shape { HERO_BOX, HERO_CAPSULE, HERO_SHAPES } hero_shape;

typedef struct hero {
    carom_world *world;
    carom_body body;
} hero;

#define EDIT_HERO(player, ...)                                                                               \
    do {                                                                                                     \
        carom_mover_def def = carom_mover_def_default();                                                     \
        CHECK_OK(carom_mover_get((player).world, (player).body, &def, NULL));                                \
        __VA_ARGS__;                                                                                         \
        CHECK_OK(carom_mover_set((player).world, (player).body, &def));                                      \
    } while (0)

/* In a new world that holds nothing else. A rate of 0 is the default. */
hero hero_new(hero_shape shape, carom_vec feet, double rate);
/* The same, standing on a FLOOR at the origin. */
hero hero_on_floor(hero_shape shape, double rate);

/* A static box. */
carom_body hero_block(hero player, double left, double bottom, double right, double top);
/* A one-way one, 0.1 thick. */
carom_body hero_ledge(hero player, double left, double right, double top);

void hero_hold(hero player, carom_vec stick, carom_bool jump, double seconds);
/* Runs, and gives the greatest height of its feet. */
double hero_peak(hero player, double seconds);

carom_vec hero_feet(hero player);
carom_vec hero_velocity(hero player);
carom_mover_state hero_touch(hero player);

#endif
