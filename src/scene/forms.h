/* The scene format: a form for each kind of object that a scene may hold. */
#ifndef CAROM_SCENE_FORMS_H
#define CAROM_SCENE_FORMS_H

#include "json/form.h"

enum {
    SCENE_VERSION = 1,
    SCENE_LAYERS = 32,
    SCENE_MAX_BODIES = 2000000,
    SCENE_MAX_SCATTERS = 256,
    SCENE_MAX_SCATTERED = 16000000 /* shapes and corners */
};

/* In the order of the manual. */
typedef enum form_kind {
    FORM_SCENE,
    FORM_WORLD,
    FORM_WALL,
    FORM_BODY,
    FORM_SHAPE,
    FORM_MATERIAL,
    FORM_TILES,
    FORM_THRUSTER,
    FORM_MOVER,
    FORM_SCATTER,
    FORM_JOINT,
    FORM_FIELD,
    FORM_ACTION,
    FORM_KINDS
} form_kind;

typedef struct scene_form {
    const char *type;     /* what the other keys of a form call this one */
    const void *defaults; /* of the struct that it fills; NULL if it has no properties */
    json_form json;       /* with no hooks for names */
} scene_form;

INTERNAL scene_form scene_form_of(form_kind kind);
/* The part of a form that can be switched off: a world's bounds, a shape's zone or a joint's limits. */
INTERNAL json_form scene_group_form(form_kind kind);

/* The keys that give a shape its outline; NULL past the last. They skip the wall, which no scene can make. */
INTERNAL const char *scene_outline_key(int32_t index);

static inline int32_t scene_kind_of_outline(int32_t index) {
    return index + (index >= CAROM_WALL);
}

static inline const char *scene_key_of_kind(int32_t kind) {
    return scene_outline_key(kind - (kind > CAROM_WALL));
}

/* The key that says what an action of this type does. NULL past the last. */
INTERNAL const char *scene_action_key(int32_t type);
/* The key of a wall, inside "bounds". NULL past the last. */
INTERNAL const char *scene_wall_key(int32_t side);

/* A range is a carom_vec of its low and high ends. */
typedef struct scatter_def {
    int32_t count;
    uint64_t seed;
    carom_vec area_min, area_max;
    double gap;
    carom_vec scale, speed;
    carom_vec velocity_min, velocity_max;
    carom_vec angle, spin, acceleration;
} scatter_def;

#endif
