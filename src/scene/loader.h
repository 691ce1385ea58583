/* What the files that read a scene share. As in src/json, whatever fails fills in the error and returns
 * false. */
#ifndef CAROM_SCENE_LOADER_H
#define CAROM_SCENE_LOADER_H

#include "scene/forms.h"

typedef struct named_material {
    const char *name;
    json_value source;
    carom_shape_def values;
    struct named_material *base; /* NULL for a preset or none */
    bool is_read;
} named_material;

typedef struct shape_plan {
    carom_shape_def def; /* without its pointers, since the lists that hold them may move */
    uint32_t first_point, first_hole, first_cell;
    json_value source;
} shape_plan;

/* A body that has been read, and can be built any number of times. */
typedef struct body_plan {
    json_value source;
    carom_body_def def;
    ARRAY(shape_plan) shapes;
    ARRAY(carom_vec) points;
    index_array hole_starts, cells;
    json_value thruster_source, mover_source; /* absent if it has none */
    carom_thruster_def thruster;
    carom_mover_def mover;
} body_plan;

typedef struct scene_loader {
    memory *heap;
    const json_document *document;
    json_form forms[FORM_KINDS];
    carom_world *world;
    json_value layer_names;
    ARRAY(named_material) materials;
    const named_material *material_in_hand; /* while the named ones are read */
    ARRAY(carom_body) bodies;
    body_plan plan;
    carom_shape last_tiles; /* whose legend follows them in the plan */
    ARRAY(carom_vec) scaled_points;
    uint64_t scattered; /* shapes and corners so far */
    uint64_t obstacles; /* pieces that scatters have had to look at so far */
} scene_loader;

/* load.c */
/* True if a call succeeded. Otherwise blames the key of `object` that the world's error names. */
INTERNAL bool scene_accepted(scene_loader *loader, carom_status status, json_value object, form_kind kind);
/* Finds the one key that `object` has among key_at(0), key_at(1) and so on. */
INTERNAL bool scene_read_one_of(json_value object, const char *noun, const char *(*key_at)(int32_t),
                                int32_t *index, json_value *value);
/* Whether the object is there, and does not say "on": false. */
INTERNAL bool scene_read_switch(json_value group, carom_bool *on);
/* Fails if `object` has both keys. */
INTERNAL bool scene_refuse_both(json_value object, const char *key, const char *rival);

/* names.c */
INTERNAL bool scene_read_layer_names(scene_loader *loader, json_value list);
INTERNAL bool scene_read_named_materials(scene_loader *loader, json_value map);
/* Changes the material in `def` as a scene's "material" says; not at all if that is absent. */
INTERNAL bool scene_read_material(scene_loader *loader, json_value material, carom_shape_def *def);
/* The hook for properties that are layers or bodies. */
INTERNAL bool scene_read_named(json_value value, const property *what, void *target, void *loader);

/* bodies.c: fills in loader->plan, and builds it with another def and with its shapes scaled. */
INTERNAL bool scene_plan_body(scene_loader *loader, json_value source);
INTERNAL bool scene_build_body(scene_loader *loader, const carom_body_def *def, double scale);

/* scatter.c */
INTERNAL bool scene_read_scatter(scene_loader *loader, json_value source, scatter_def *def);
INTERNAL bool scene_load_scatter(scene_loader *loader, json_value source);

/* links.c: things that refer to bodies. */
INTERNAL bool scene_load_joint(scene_loader *loader, json_value source);
INTERNAL bool scene_load_field(scene_loader *loader, json_value source);
INTERNAL bool scene_load_action(scene_loader *loader, json_value source);

#endif
