/* A slider names a scene key, and sets that property on each of its targets, so any number that the engine
 * has can be tuned. */
#ifndef CAROM_STAGE_LEVEL_SLIDER_H
#define CAROM_STAGE_LEVEL_SLIDER_H

#include "defs/property.h"
#include "level/actors.h"

typedef struct slider_target {
    uint64_t handle;
    vec initial; /* a number is in x */
} slider_target;

typedef struct slider {
    const char *label;
    char unit[16];
    def_kind kind;
    const property *property;
    ARRAY(slider_target) targets;
    vec down; /* the direction of a vector that starts as zero */
    double min, max, step;
    double lowest,
        highest; /* how far a preset may widen that range: to the scene's min and max, or else the engine's */
    double initial, value;   /* of a vector, its length */
    double in_older_presets; /* its value in a preset that the player saved before the scene had it */
    bool is_switch;          /* its value is 0 or 1 */
    bool modified;
} slider;

struct level;

/* Fails through the config's document. Free its targets even then. One of the default sliders that the scene
 * has no use for comes back with none. */
bool slider_create(slider *out, memory *heap, const struct level *level, const slider_config *given);
/* Widens the range toward `value`, as far as it may go. Returns the nearest value in the new range. */
double slider_include(slider *slider, double value);
/* Moves the slider, and applies it. If the engine refuses the value, nothing changes, and this returns false
 * and fills in `error`. */
bool slider_set(slider *slider, carom_world *world, double value, carom_error *error);
/* Gives each target the slider's value. False at the first that the engine refuses. */
bool slider_apply(const slider *slider, carom_world *world);
/* Whether it changes what is drawn. */
bool slider_resizes(const slider *slider);

#endif
