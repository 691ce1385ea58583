/* Sliders and presets. A slider names a scene key, and sets that property on each of its targets, so any
 * number that the engine has can be tuned. */
#ifndef CAROM_STAGE_TUNING_H
#define CAROM_STAGE_TUNING_H

#include "defs/property.h"
#include "script/cast.h"

typedef struct slider {
    const char *label;
    char unit[16];
    def_kind kind;
    const property *what;
    range targets;
    double min, max, step;
    double initial, value; /* of a vector, its length */
    bool touched;
} slider;

typedef struct slider_target {
    uint64_t handle;
    vec initial; /* a number is in x */
} slider_target;

typedef struct preset {
    char name[LONGEST_LABEL + 1];
    bool own; /* the player's, not the scene's */
    double values[MOST_SLIDERS];
} preset;

typedef struct tuning {
    ARRAY(slider) sliders;
    ARRAY(slider_target) targets;
    ARRAY(preset) presets; /* the first is the scene as written */
    uint32_t chosen;       /* the last preset to be */
    vec down;              /* the direction of a vector that starts as zero */
} tuning;

/* Fails through the script's document. Free it even then. */
bool tuning_create(tuning *out, memory *heap, carom_world *world, const script *plan, const cast *all);
void tuning_free(tuning *dials, memory *heap);

/* False if the engine refuses the value. */
bool tuning_set(tuning *dials, carom_world *world, slider *moved, double value);
/* Sets the touched sliders again, on a world that has gone back in time. */
void tuning_restate(const tuning *dials, carom_world *world);
/* Whether a slider that changes what is drawn has been touched. */
bool tuning_has_resized(const tuning *dials);

slider *tuning_find_slider(const tuning *dials, const char *label);
preset *tuning_find_preset(const tuning *dials, const char *name);
/* One with the scene's own values; NULL if memory runs out. */
preset *tuning_add_preset(tuning *dials, memory *heap, const char *name);
bool tuning_matches(const tuning *dials, const preset *option);

#endif
