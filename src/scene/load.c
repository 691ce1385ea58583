/* From the text of a scene to a world. */
#include "scene/loader.h"
#include "scene/text.h"
#include "json/advice.h"
#include "json/read.h"

#include <string.h>

bool scene_accepted(scene_loader *loader, carom_status status, json_value object, form_kind kind) {
    if (status == CAROM_OK) {
        return true;
    }
    const carom_error *cause = carom_world_error(loader->world);
    return json_blame(json_find_field(object, &loader->forms[kind], cause->field, object), cause);
}

bool scene_refuse_both(json_value object, const char *key, const char *rival) {
    json_value second = json_member(object, rival);
    return !json_exists(second) || !json_exists(json_member(object, key)) ||
           json_fail(json_key(second), "\"%s\" cannot go with \"%s\"; remove one", rival, key);
}

bool scene_read_switch(json_value group, carom_bool *on) {
    json_value flag = json_member(group, "on");
    *on = json_exists(group);
    return !json_exists(flag) || json_read_flag(flag, "on", on);
}

bool scene_read_one_of(json_value object, const char *noun, const char *(*key_at)(int32_t), int32_t *index,
                       json_value *value) {
    *value = (json_value){0};
    for (int32_t i = 0; key_at(i); i++) {
        json_value found = json_member(object, key_at(i));
        if (json_exists(found)) {
            if (json_exists(*value)) {
                return scene_refuse_both(object, key_at(*index), key_at(i));
            }
            *index = i;
            *value = found;
        }
    }
    if (json_exists(*value)) {
        return true;
    }
    json_advice advice = {.word = ""};
    for (int32_t i = 0; key_at(i); i++) {
        json_advice_offer(&advice, key_at(i));
    }
    return json_fail(object, "%s needs a key that says what it is; %s", noun, json_advice_text(&advice));
}

/* This comes before all else, since a newer scene may have keys that this release lacks. */
static bool scene_check_version(json_value root) {
    json_value version = json_member(root, "carom");
    if (!json_exists(version)) {
        return json_fail(root, "this is not a Carom scene; a scene is an object that starts { \"carom\": %d,",
                         SCENE_VERSION);
    }
    double number = json_type_of(version) == JSON_NUMBER ? json_number(version) : 0;
    if (number > SCENE_VERSION) {
        return json_fail(version,
                         "the scene is in format %s, and Carom %s reads format %d; use a newer Carom",
                         json_describe(version).text, CAROM_VERSION, SCENE_VERSION);
    }
    return number == SCENE_VERSION ||
           json_fail(version, "carom is %s; use the number %d, the format's version",
                     json_describe(version).text, SCENE_VERSION);
}

static bool scene_check_size(scene_loader *loader, json_value root) {
    json_value bodies = json_member(root, "bodies");
    json_value scatters = json_member(root, "scatter");
    if (!json_expect_array(bodies, "bodies") || !json_expect_array(scatters, "scatter")) {
        return false;
    }
    if (json_count(scatters) > SCENE_MAX_SCATTERS) {
        return json_fail(scatters, "there are more than the limit of %d scatters", SCENE_MAX_SCATTERS);
    }
    uint32_t count = json_count(bodies);
    json_value last = bodies;
    for (json_value item = json_first(scatters); json_exists(item) && count <= SCENE_MAX_BODIES;
         item = json_next(item)) {
        scatter_def def;
        if (!scene_read_scatter(loader, item, &def)) {
            return false;
        }
        count += (uint32_t)def.count;
        last = item;
    }
    if (count > SCENE_MAX_BODIES) {
        return json_fail(last, "this makes %u bodies, and the limit is %d", (unsigned)count,
                         SCENE_MAX_BODIES);
    }
    return array_reserve(loader->heap, &loader->bodies, count) || json_fail_for_memory(loader->document);
}

static bool scene_load_settings(scene_loader *loader, json_value root) {
    carom_world_def def = carom_world_def_default();
    carom_world_get(loader->world, &def);
    json_value source = json_member(root, "world");
    json_value stage = json_member(root, "stage");
    json_value bounds = json_member(source, "bounds");
    if (!json_bind(source, &loader->forms[FORM_WORLD], &def) || !json_expect_object(stage, "stage") ||
        !scene_read_switch(bounds, &def.bounded)) {
        return false;
    }

    char *stage_text = NULL;
    if (json_exists(stage)) {
        size_t length = 0;
        const char *start = json_source(stage, &length);
        stage_text = memory_allocate(loader->heap, length + 1);
        if (!stage_text) {
            return json_fail_for_memory(loader->document);
        }
        memcpy(stage_text, start, length);
        stage_text[length] = '\0';
    }
    def.stage = stage_text;
    carom_status status = carom_world_set(loader->world, &def);
    memory_release(loader->heap, stage_text);
    if (status == CAROM_OK) {
        return true;
    }
    const carom_error *cause = carom_world_error(loader->world);
    json_value near =
        json_find_field(root, &loader->forms[FORM_SCENE], cause->field, def.bounded ? bounds : root);
    return json_blame(json_find_field(source, &loader->forms[FORM_WORLD], cause->field, near), cause);
}

static bool scene_load_walls(scene_loader *loader, json_value bounds) {
    carom_bool bounded = 0;
    scene_read_switch(bounds, &bounded);
    for (int32_t side = 0; bounded && scene_wall_key(side); side++) {
        json_value source = json_member(bounds, scene_wall_key(side));
        carom_shape wall;
        carom_shape_def def = carom_shape_def_default();
        bool loaded =
            scene_accepted(loader, carom_world_wall(loader->world, side, &wall), bounds, FORM_WALL) &&
            scene_accepted(loader, carom_shape_get(loader->world, wall, &def), bounds, FORM_WALL) &&
            scene_read_material(loader, json_member(bounds, "material"), &def) &&
            json_bind(source, &loader->forms[FORM_WALL], &def) &&
            scene_read_material(loader, json_member(source, "material"), &def) &&
            scene_accepted(loader, carom_shape_set(loader->world, wall, &def), bounds, FORM_WALL);
        if (!loaded) {
            return false;
        }
    }
    return true;
}

static bool scene_load_body(scene_loader *loader, json_value source) {
    return scene_plan_body(loader, source) && scene_build_body(loader, &loader->plan.def, 1);
}

static bool scene_load_list(scene_loader *loader, json_value root, const char *key,
                            bool (*load)(scene_loader *, json_value)) {
    json_value list = json_member(root, key);
    if (!json_expect_array(list, key)) {
        return false;
    }
    JSON_EACH(item, list) {
        if (!load(loader, item)) {
            return false;
        }
    }
    return true;
}

static bool scene_load_root(scene_loader *loader, json_value root) {
    return scene_check_version(root) && json_bind(root, &loader->forms[FORM_SCENE], NULL) &&
           scene_check_size(loader, root) && scene_read_layer_names(loader, json_member(root, "layers")) &&
           scene_read_named_materials(loader, json_member(root, "materials")) &&
           scene_load_settings(loader, root) && scene_load_walls(loader, json_member(root, "world.bounds")) &&
           scene_load_list(loader, root, "bodies", scene_load_body) &&
           scene_load_list(loader, root, "scatter", scene_load_scatter) &&
           scene_load_list(loader, root, "joints", scene_load_joint) &&
           scene_load_list(loader, root, "fields", scene_load_field) &&
           scene_load_list(loader, root, "actions", scene_load_action);
}

bool scene_load_text(carom_world *world, memory *heap, const void *bytes, size_t length, carom_error *error) {
    json_document document;
    scene_loader loader = {.heap = heap, .document = &document, .world = world};
    for (int kind = 0; kind < FORM_KINDS; kind++) {
        loader.forms[kind] = scene_form_of((form_kind)kind).json;
        loader.forms[kind].read_named = scene_read_named;
        loader.forms[kind].user = &loader;
    }
    bool loaded =
        json_parse(&document, heap, bytes, length, error) && scene_load_root(&loader, json_root(&document));
    array_free(heap, &loader.materials);
    array_free(heap, &loader.bodies);
    array_free(heap, &loader.plan.shapes);
    array_free(heap, &loader.plan.points);
    array_free(heap, &loader.plan.hole_starts);
    array_free(heap, &loader.plan.cells);
    array_free(heap, &loader.scaled_points);
    json_free(&document);
    return loaded;
}
