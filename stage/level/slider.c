#include "level/slider.h"

#include "level/any_def.h"
#include "level/level.h"
#include "util/text.h"
#include "json/advice.h"

#include <string.h>

/* At the slider's first value each target has its own back, so "as written" is exact where they differ. */
static vec value_for(const slider *slider, const slider_target *target) {
    if (slider->value == slider->initial) {
        return target->initial;
    }
    if (slider->property->type != PROPERTY_VEC) {
        return (vec){slider->value, slider->property->type == PROPERTY_AXES ? slider->value : 0};
    }
    return vec_scale(vec_is_zero(target->initial) ? slider->down : vec_unit(target->initial), slider->value);
}

bool slider_apply(const slider *slider, carom_world *world) {
    EACH (slider_target, target, slider->targets) {
        vec value = value_for(slider, target);
        any_def def;
        if (any_def_get(world, slider->kind, target->handle, &def) &&
            !vec_equal(any_def_value(&def, slider->property), value)) {
            any_def_put(&def, slider->property, value);
            if (any_def_set(world, slider->kind, target->handle, &def) != CAROM_OK) {
                return false;
            }
        }
    }
    return true;
}

bool slider_set(slider *slider, carom_world *world, double value, carom_error *error) {
    double before = slider->value;
    slider->value = clamp_f64(value, slider->min, slider->max);
    if (slider->value == before) {
        return true;
    }
    slider->modified = true;
    if (slider_apply(slider, world)) {
        return true;
    }
    *error = *carom_world_error(world);
    slider->value = before;
    slider_apply(slider, world);
    return false;
}

double slider_include(slider *slider, double value) {
    if (slider->is_switch) {
        return value != 0;
    }
    value = clamp_f64(value, slider->lowest, slider->highest);
    slider->min = min_f64(slider->min, value);
    slider->max = max_f64(slider->max, value);
    slider->step = round_step(max_f64(slider->max - slider->min, INPUT_LEAST) / 100);
    return value;
}

static bool is_under(const slider *slider, const char *prefix) {
    return strncmp(slider->property->key, prefix, strlen(prefix)) == 0;
}

bool slider_resizes(const slider *slider) {
    return slider->kind == DEF_SHAPE && !is_under(slider, "material.");
}

/* ---- From a config ---- */

static bool is_listed(const char *words, const char *word) {
    char spaced[64];
    TEXT_FORMAT(spaced, " %s ", word);
    return strstr(words, spaced) != NULL;
}

/* A slider may not set what the simulation itself changes, or what the playground relies on. */
static bool is_tunable(const property *property) {
    static const char excluded[] =
        " position velocity angle spin offset fuel throttle move time rate time_scale"
        " max_frame_time units_per_meter bounds_min bounds_max bounded enabled start_asleep jump closed "
        "hooked ";
    bool numeric = property->type == PROPERTY_NUMBER || property->type == PROPERTY_OPTIONAL ||
                   property->type == PROPERTY_VEC;
    return property->key && (numeric || is_switch(property)) && !is_listed(excluded, property->name);
}

static bool find_property(const slider_config *given, slider *slider) {
    static const struct {
        const char *prefix;
        def_kind kind;
    } prefixes[] = {{"world.", DEF_WORLD},       {"", DEF_BODY},        {"", DEF_SHAPE},
                    {"thruster.", DEF_THRUSTER}, {"mover.", DEF_MOVER}, {"joint.", DEF_JOINT},
                    {"field.", DEF_FIELD}};
    json_advice advice = {.word = given->key};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        const def_table *table = def_table_of(prefixes[i].kind);
        for (const property *property = table->properties; property < table->properties + table->count;
             property++) {
            if (!is_tunable(property)) {
                continue;
            }
            char key[64];
            TEXT_FORMAT(key, "%s%s", prefixes[i].prefix, property->key);
            if (text_equal(key, given->key)) {
                slider->kind = prefixes[i].kind;
                slider->property = property;
                return true;
            }
            json_advice_offer(&advice, key);
        }
    }
    json_value key = json_member(given->source, "key");
    return json_fail(key, "no slider can change %s; %s", json_describe(key).text, json_advice_text(&advice));
}

typedef struct target_search {
    slider *slider;
    memory *heap;
    carom_world *world;
    const actor_table *actors;
    json_value names;
} target_search;

static bool is_target(const target_search *search, const any_def *def) {
    switch (search->slider->kind) {
    case DEF_SHAPE:
        if (is_under(search->slider, "material.")) {
            return !def->shape.sensor && !def->shape.zone;
        }
        return is_under(search->slider, "zone.")  ? def->shape.zone != 0
               : is_under(search->slider, "pad.") ? def->shape.pad_stiffness > 0
                                                  : def->shape.kind != CAROM_WALL;
    case DEF_JOINT:
        return !json_exists(search->names) || names_match(search->names, def->joint.name, NULL);
    case DEF_FIELD:
        return !json_exists(search->names) || names_match(search->names, def->field.name, NULL);
    default:
        return true;
    }
}

/* Running out of memory shows in heap->failed. */
static void add_target(const target_search *search, uint64_t handle) {
    any_def def;
    if (any_def_get(search->world, search->slider->kind, handle, &def) && is_target(search, &def)) {
        slider_target target = {handle, any_def_value(&def, search->slider->property)};
        (void)array_push(search->heap, &search->slider->targets, target);
    }
}

static void add_actor_targets(const target_search *search, bool dynamic) {
    EACH (actor, actor, search->actors->list) {
        if ((actor->type == CAROM_DYNAMIC) != dynamic ||
            (json_exists(search->names) && !actor_is_named(search->world, actor, search->names))) {
            continue;
        }
        if (search->slider->kind != DEF_SHAPE) {
            add_target(search, actor->body.bits);
        }
        for (uint32_t i = 0; search->slider->kind == DEF_SHAPE && i < actor->drawables.count; i++) {
            add_target(search, actor_drawables(search->actors, actor)[i].shape.bits);
        }
    }
}

/* Dynamic bodies come first, since the first target gives the slider its value. */
static bool find_targets(const target_search *search) {
    def_kind kind = search->slider->kind;
    if (kind == DEF_WORLD) {
        add_target(search, 0);
    } else if (kind == DEF_JOINT) {
        EACH (carom_joint, joint, search->actors->joints) {
            add_target(search, joint->bits);
        }
    } else if (kind == DEF_FIELD) {
        EACH (carom_field, field, search->actors->fields) {
            add_target(search, field->bits);
        }
    } else if (actors_look_up(search->actors, search->world, search->names, NULL)) {
        add_actor_targets(search, true);
    } else {
        return false;
    }
    if (kind == DEF_SHAPE) {
        add_actor_targets(search, false);
        carom_shape wall;
        for (int32_t side = 0; side < 4 && !json_exists(search->names); side++) {
            if (carom_world_wall(search->world, side, &wall) == CAROM_OK) {
                add_target(search, wall.bits);
            }
        }
    }
    return true;
}

static void choose_range(slider *slider, const slider_config *given, const level *level) {
    const char *name = slider->property->name;
    bool acceleration = is_listed(" gravity acceleration zone_acceleration strength ", name);
    if (given->unit) {
        TEXT_COPY(slider->unit, given->unit);
    } else if (acceleration || is_listed(" radius jump_height step_height length ", name)) {
        TEXT_FORMAT(slider->unit, "%s%s", level->config.unit, acceleration ? "/s²" : "");
    } else if (strstr(name, "drag")) {
        TEXT_COPY(slider->unit, "/s");
    }
    double least_max = acceleration ? 20 * level->settings.units_per_meter : slider->initial == 0 ? 3 : 0;
    double max = given->max == CAROM_AUTO ? max_f64(3 * fabs(slider->initial), least_max) : given->max;
    slider->max = clamp_f64(max_f64(max, slider->initial), slider->property->min, slider->property->max);
    slider->min = clamp_f64(min_f64(given->min, slider->initial), slider->property->min, slider->max);
    slider->lowest = json_exists(json_member(given->source, "min")) ? slider->min : slider->property->min;
    slider->highest = given->max != CAROM_AUTO ? slider->max : slider->property->max;
    slider_include(slider, slider->initial);
}

static bool make_switch(slider *slider, const slider_config *given) {
    static const char *const range_keys[] = {"min", "max", "unit"};
    for (size_t i = 0; i < COUNT_OF(range_keys); i++) {
        json_value value = json_member(given->source, range_keys[i]);
        if (json_exists(value)) {
            return json_fail(value, "\"%s\" is only on or off, so it takes no \"%s\"", given->key,
                             range_keys[i]);
        }
    }
    slider->is_switch = true;
    slider->value = slider->initial = !vec_is_zero(slider->targets.at[0].initial);
    slider->max = slider->highest = slider->step = 1;
    return true;
}

static bool is_in_a_preset(const config *config, const char *label) {
    JSON_EACH(settings, config->presets) {
        if (json_exists(json_member(settings, label))) {
            return true;
        }
    }
    return false;
}

bool slider_create(slider *out, memory *heap, const level *level, const slider_config *given) {
    *out = (slider){.label = given->label, .down = level_screen_down(level)};
    heap->failed = false;
    if (!find_property(given, out) ||
        !find_targets(&(target_search){out, heap, level->world, &level->actors, given->bodies})) {
        return false;
    }
    if (heap->failed) {
        return json_fail_for_memory(&level->config.document);
    }
    bool is_default = given->source.document == &level->config.default_sliders;
    if (out->targets.count == 0) {
        return is_default ||
               json_fail(given->source, "nothing that this slider is for has a \"%s\"", given->key);
    }
    if (is_switch(out->property)) {
        return make_switch(out, given);
    }
    vec first = out->targets.at[0].initial;
    out->value = out->initial = out->property->type == PROPERTY_VEC ? vec_length(first) : first.x;
    if (out->property->type == PROPERTY_OPTIONAL && out->initial == CAROM_AUTO) {
        return json_fail(given->source,
                         "this slider has no value to start from; give \"%s\" one in the scene", given->key);
    }
    /* A character that does not jump needs no slider for it. */
    if (is_default && out->kind == DEF_MOVER && out->initial == 0 &&
        !is_in_a_preset(&level->config, given->label)) {
        out->targets.count = 0;
    }
    choose_range(out, given, level);
    return true;
}
