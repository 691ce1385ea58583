/* Reading the things that a scene refers to by name: layers, materials and bodies. */
#include "scene/loader.h"
#include "json/advice.h"
#include "json/read.h"

#include <stdlib.h>
#include <string.h>

static uint32_t scene_layer_named(const scene_loader *loader, const char *name) {
    uint32_t layer = 0;
    JSON_EACH(item, loader->layer_names) {
        if (strcmp(json_string(item), name) == 0) {
            return layer;
        }
        layer++;
    }
    return NONE;
}

bool scene_read_layer_names(scene_loader *loader, json_value list) {
    if (!json_expect_array(list, "layers")) {
        return false;
    }
    loader->layer_names = list;
    uint32_t layer = 0;
    JSON_EACH(item, list) {
        const char *name = NULL;
        if (layer == SCENE_LAYERS) {
            return json_fail(item, "this names more than the limit of %d layers", SCENE_LAYERS);
        }
        if (!json_read_text(item, "a layer's name", &name)) {
            return false;
        }
        if (scene_layer_named(loader, name) != layer++) {
            return json_fail(item, "two layers are named %s; rename one", json_describe(item).text);
        }
    }
    return true;
}

static bool scene_read_layer(const scene_loader *loader, json_value item, uint32_t *layer) {
    if (json_type_of(item) != JSON_STRING) {
        int32_t number = 0;
        if (!json_read_integer(item, "a layer", &number)) {
            return false;
        }
        *layer = (uint32_t)number;
        return *layer < SCENE_LAYERS ||
               json_fail(item, "there is no layer %d; use one from 0 to %d", (int)number, SCENE_LAYERS - 1);
    }
    *layer = scene_layer_named(loader, json_string(item));
    if (*layer != NONE) {
        return true;
    }
    json_advice advice = {.word = json_string(item)};
    JSON_EACH(name, loader->layer_names) {
        json_advice_offer(&advice, json_string(name));
    }
    return json_fail(item, "no layer is named %s; %s", json_describe(item).text,
                     json_count(loader->layer_names) > 0 ? json_advice_text(&advice)
                                                         : "list it in the scene's \"layers\"");
}

static bool scene_read_layers(const scene_loader *loader, json_value value, const char *name,
                              uint32_t *bits) {
    json_value exceptions = json_member(value, "except");
    bool inverted = json_exists(exceptions) && json_count(value) == 1;
    json_value list = inverted ? exceptions : value;
    if (json_type_of(list) != JSON_ARRAY) {
        return json_fail(list, "%s is %s; use a list of layers, like [0, \"player\"], or { \"except\": [0] }",
                         name, json_describe(list).text);
    }
    uint32_t listed = 0;
    JSON_EACH(item, list) {
        uint32_t layer = 0;
        if (!scene_read_layer(loader, item, &layer)) {
            return false;
        }
        listed |= 1U << layer % SCENE_LAYERS;
    }
    *bits = inverted ? ~listed : listed;
    return true;
}

/* The one that is being read does not count, so that "ice" can be based on the preset of that name. */
static named_material *scene_material_named(const scene_loader *loader, const char *name) {
    EACH (named_material, known, loader->materials) {
        if (known != loader->material_in_hand && strcmp(known->name, name) == 0) {
            return known;
        }
    }
    return NULL;
}

static bool scene_use_named_material(scene_loader *loader, json_value value, carom_shape_def *def) {
    const json_form *form = &loader->forms[FORM_MATERIAL];
    const char *name = NULL;
    if (!json_read_text(value, "base", &name)) {
        return false;
    }
    const named_material *named = scene_material_named(loader, name);
    if (named) {
        json_copy_fields(form, def, &named->values);
        return true;
    }
    carom_shape_def preset = carom_shape_def_default();
    if (carom_shape_def_use_preset(&preset, name) == CAROM_OK) {
        json_copy_fields(form, def, &preset);
        return true;
    }
    json_advice advice = {.word = name};
    EACH (named_material, known, loader->materials) {
        if (known != loader->material_in_hand) {
            json_advice_offer(&advice, known->name);
        }
    }
    for (uint32_t i = 0; carom_preset_name(i); i++) {
        json_advice_offer(&advice, carom_preset_name(i));
    }
    return json_fail(value, "no material is named %s; %s", json_describe(value).text,
                     json_advice_text(&advice));
}

bool scene_read_material(scene_loader *loader, json_value material, carom_shape_def *def) {
    if (json_type_of(material) == JSON_STRING) {
        return scene_use_named_material(loader, material, def);
    }
    json_value base = json_member(material, "base");
    return (!json_exists(base) || scene_use_named_material(loader, base, def)) &&
           json_bind(material, &loader->forms[FORM_MATERIAL], def);
}

/* Reads the material at the bottom of those that `wanted` is waiting for, or `wanted` itself. */
static bool scene_read_deepest_material(scene_loader *loader, named_material *wanted) {
    named_material *next = wanted;
    for (uint32_t depth = 0; next->base && !next->base->is_read; depth++) {
        if (depth == loader->materials.count) {
            return json_fail(next->source,
                             "the material \"%s\" is based on itself, by way of \"%s\"; change one",
                             next->name, next->base->name);
        }
        next = next->base;
    }
    loader->material_in_hand = next;
    next->is_read = scene_read_material(loader, next->source, &next->values);
    return next->is_read;
}

/* They may come in any order, since many tools sort the keys of an object. */
bool scene_read_named_materials(scene_loader *loader, json_value map) {
    if (!json_expect_object(map, "materials")) {
        return false;
    }
    JSON_EACH(member, map) {
        named_material named = {json_string(json_key(member)), member, carom_shape_def_default(), NULL,
                                false};
        if (!array_push(loader->heap, &loader->materials, named)) {
            return json_fail_for_memory(loader->document);
        }
    }
    EACH (named_material, named, loader->materials) {
        json_value base = named->source;
        base = json_type_of(base) == JSON_STRING ? base : json_member(base, "base");
        loader->material_in_hand = named;
        named->base =
            json_type_of(base) == JSON_STRING ? scene_material_named(loader, json_string(base)) : NULL;
    }
    EACH (named_material, named, loader->materials) {
        while (!named->is_read) {
            if (!scene_read_deepest_material(loader, named)) {
                return false;
            }
        }
    }
    loader->material_in_hand = NULL;
    return true;
}

static const char *scene_body_name(const scene_loader *loader, carom_body handle) {
    carom_body_def def = carom_body_def_default();
    return carom_body_get(loader->world, handle, &def) == CAROM_OK ? def.name : NULL;
}

static bool scene_read_body_name(const scene_loader *loader, json_value value, carom_body *handle) {
    const char *name = json_string(value);
    if (carom_body_find(loader->world, name, handle) == CAROM_OK) {
        return true;
    }
    /* A body with no name is named by its index. */
    if (*name && name[strspn(name, "0123456789")] == '\0') {
        unsigned long index = strtoul(name, NULL, 10);
        if (index < loader->bodies.count && !scene_body_name(loader, loader->bodies.at[index])) {
            *handle = loader->bodies.at[index];
            return true;
        }
    }
    json_advice advice = {.word = name};
    bool any_named = false;
    EACH (carom_body, other, loader->bodies) {
        const char *known = scene_body_name(loader, *other);
        if (known) {
            json_advice_offer(&advice, known);
            any_named = true;
        }
    }
    return json_fail(value, "no body is named %s; %s", json_describe(value).text,
                     any_named ? json_advice_text(&advice) : "give one that name, or use its index");
}

static bool scene_read_body(const scene_loader *loader, json_value value, const char *name,
                            carom_body *handle) {
    if (json_type_of(value) == JSON_STRING) {
        return scene_read_body_name(loader, value, handle);
    }
    if (json_type_of(value) != JSON_NUMBER) {
        return json_fail(value, "%s is %s; use a body's name or index", name, json_describe(value).text);
    }
    int32_t index = 0;
    if (!json_read_integer(value, name, &index)) {
        return false;
    }
    if ((uint32_t)index >= loader->bodies.count) {
        return json_fail(value, "there is no body %d; the scene has %u, counted from 0", (int)index,
                         (unsigned)loader->bodies.count);
    }
    *handle = loader->bodies.at[index];
    return true;
}

bool scene_read_named(json_value value, const property *what, void *target, void *loader) {
    return what->type == PROPERTY_LAYERS ? scene_read_layers(loader, value, what->name, target)
                                         : scene_read_body(loader, value, what->name, target);
}
