/* A level is all that is loaded from one scene file: its world, config, actors and sliders. It is built whole
 * before it replaces the last level, so a broken file disturbs nothing. */
#ifndef CAROM_STAGE_LEVEL_LEVEL_H
#define CAROM_STAGE_LEVEL_LEVEL_H

#include "level/tuning.h"

/* A joint that buttons drive. */
typedef struct driven_joint {
    carom_joint joint;
    uint32_t buttons; /* a bit for each of the config's that names it */
    bool forced;      /* one of them has a force of its own */
    double idle_speed, idle_force;
} driven_joint;

typedef struct level {
    carom_world *world;
    carom_checkpoint *start;
    uint64_t source_hash;     /* of the file */
    carom_world_def settings; /* as the scene starts, but `wrap` is as now and `stage` is NULL */
    config config;
    actor_table actors;
    tuning tuning;
    carom_error error; /* where the config's document reports */

    rect extent;            /* that the scene takes up */
    bool has_fixed_extent;  /* the scene's view or bounds give the extent, and nothing outside is drawn */
    vec camera_size;        /* the size of what the camera shows at once */
    double reference_speed; /* that looks fast in this level; effects and sounds are scaled by it */

    bool crowded;        /* of so many moving bodies that trails and particles would only be noise */
    double initial_fuel; /* the fuel that the player starts with */

    actor *player;         /* each of these may be NULL */
    actor *pointer_target; /* that the pointer kicks; if NULL, the selected body */
    actor *camera_target;  /* by the camera */
    actor *selected;

    ARRAY(driven_joint) driven;
    ARRAY(carom_contact) contacts; /* as of the last level_read_contacts */
} level;

/* NULL, with `error` filled in, if the scene is refused. */
level *level_create(memory *heap, const carom_world_def *host, const void *bytes, size_t length,
                    carom_error *error);
void level_destroy(level *old, memory *heap);

/* Toward the bottom of the screen, in the world. */
static inline vec level_screen_down(const level *level) {
    return (vec){0, level->settings.y_axis == CAROM_Y_DOWN ? 1 : -1};
}

/* The direction of gravity now, or else of the bottom of the screen; and its strength. */
vec level_down(const level *level, double *gravity);
carom_world_stats level_stats(const level *level);
/* From 0 to 1, as a fraction of the reference speed; 0 for an event that is no collision. */
double level_impact_strength(const level *level, const carom_event *event);
/* Brings the actors up to date, after a slider has acted or after a seek. */
void level_refresh(level *level, memory *heap);
/* If memory runs out, there are none. */
void level_read_contacts(level *level, memory *heap);

/* Where a thruster's flame starts and which way it points, in the world. */
typedef struct nozzle {
    vec at, direction;
    double throttle;
} nozzle;

/* False unless the body's thruster is firing. */
bool level_nozzle(const level *level, const actor *actor, nozzle *jet);
/* Writes the scene as it starts, with the sliders' values, and a closing zero. False if memory runs out. */
bool level_write_scene(const level *level, memory *heap, byte_array *text);

/* The size of the bounds along each axis that wraps, and 0 along any other. */
static inline vec level_period(const level *level) {
    const carom_world_def *def = &level->settings;
    vec size = vec_sub(def->bounds_max, def->bounds_min);
    return (vec){def->bounded && def->wrap.x ? size.x : 0, def->bounded && def->wrap.y ? size.y : 0};
}

/* The whole periods that take a place as near to another as it can be. */
static inline vec level_shift_toward(const level *level, vec place, vec other) {
    vec period = level_period(level);
    return (vec){period.x > 0 ? period.x * round((other.x - place.x) / period.x) : 0,
                 period.y > 0 ? period.y * round((other.y - place.y) / period.y) : 0};
}

#endif
