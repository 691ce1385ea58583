#include "script/tuning.h"

#include "text.h"
#include "json/advice.h"
#include "json/read.h"

#include <string.h>

typedef union any_def {
    carom_world_def world;
    carom_body_def body;
    carom_shape_def shape;
    carom_thruster_def thruster;
    carom_mover_def mover;
    carom_joint_def joint;
    carom_field_def field;
} any_def;

/* False if the thing is gone, or has no such part. */
static bool get_def(carom_world *world, def_kind kind, uint64_t handle, any_def *def) {
    memcpy(def, def_table_of(kind)->defaults, def_table_of(kind)->size);
    carom_bool fitted = 0;
    switch (kind) {
    case DEF_WORLD:
        return carom_world_get(world, &def->world) == CAROM_OK;
    case DEF_BODY:
        return carom_body_get(world, (carom_body){handle}, &def->body) == CAROM_OK;
    case DEF_SHAPE:
        return carom_shape_get(world, (carom_shape){handle}, &def->shape) == CAROM_OK;
    case DEF_THRUSTER:
        return carom_thruster_get(world, (carom_body){handle}, &def->thruster, &fitted) == CAROM_OK && fitted;
    case DEF_MOVER:
        return carom_mover_get(world, (carom_body){handle}, &def->mover, &fitted) == CAROM_OK && fitted;
    case DEF_JOINT:
        return carom_joint_get(world, (carom_joint){handle}, &def->joint) == CAROM_OK;
    default:
        return carom_field_get(world, (carom_field){handle}, &def->field) == CAROM_OK;
    }
}

static carom_status set_def(carom_world *world, def_kind kind, uint64_t handle, const any_def *def) {
    switch (kind) {
    case DEF_WORLD:
        return carom_world_set(world, &def->world);
    case DEF_BODY:
        return carom_body_set(world, (carom_body){handle}, &def->body);
    case DEF_SHAPE:
        return carom_shape_set(world, (carom_shape){handle}, &def->shape);
    case DEF_THRUSTER:
        return carom_thruster_set(world, (carom_body){handle}, &def->thruster);
    case DEF_MOVER:
        return carom_mover_set(world, (carom_body){handle}, &def->mover);
    case DEF_JOINT:
        return carom_joint_set(world, (carom_joint){handle}, &def->joint);
    default:
        return carom_field_set(world, (carom_field){handle}, &def->field);
    }
}

static size_t value_size(const property *what) {
    return what->type == PROPERTY_VEC ? sizeof(vec) : sizeof(double);
}

static vec value_in(const any_def *def, const property *what) {
    vec value = ZERO_VEC;
    memcpy(&value, (const char *)def + what->offset, value_size(what));
    return value;
}

/* At the slider's first value each target has its own back, so "as written" is exact where they differ. */
static vec value_for(const tuning *dials, const slider *dial, const slider_target *target) {
    if (dial->value == dial->initial) {
        return target->initial;
    }
    if (dial->what->type != PROPERTY_VEC) {
        return (vec){dial->value, 0};
    }
    return vec_scale(vec_is_zero(target->initial) ? dials->down : vec_unit(target->initial), dial->value);
}

static bool apply_slider(const tuning *dials, carom_world *world, const slider *dial) {
    bool accepted = true;
    for (uint32_t i = 0; i < dial->targets.count; i++) {
        const slider_target *target = &dials->targets.at[dial->targets.first + i];
        vec value = value_for(dials, dial, target);
        any_def def;
        if (get_def(world, dial->kind, target->handle, &def) &&
            !vec_equal(value_in(&def, dial->what), value)) {
            memcpy((char *)&def + dial->what->offset, &value, value_size(dial->what));
            accepted &= set_def(world, dial->kind, target->handle, &def) == CAROM_OK;
        }
    }
    return accepted;
}

bool tuning_set(tuning *dials, carom_world *world, slider *moved, double value) {
    value = clamped(value, moved->min, moved->max);
    if (value == moved->value) {
        return true;
    }
    moved->value = value;
    moved->touched = true;
    return apply_slider(dials, world, moved);
}

void tuning_restate(const tuning *dials, carom_world *world) {
    EACH (slider, dial, dials->sliders) {
        if (dial->touched) {
            apply_slider(dials, world, dial);
        }
    }
}

bool tuning_has_resized(const tuning *dials) {
    EACH (slider, dial, dials->sliders) {
        if (dial->touched && dial->kind == DEF_SHAPE && strncmp(dial->what->key, "material.", 9) != 0) {
            return true;
        }
    }
    return false;
}

/* ---- From a script to sliders ---- */

static bool is_listed(const char *words, const char *word) {
    char spaced[64];
    TEXT_FORMAT(spaced, " %s ", word);
    return strstr(words, spaced) != NULL;
}

/* What the simulation itself changes, or the playground relies on, is no setting. */
static bool is_tunable(const property *what) {
    static const char barred[] =
        " position velocity angle spin offset fuel throttle move time rate time_scale"
        " max_frame_time units_per_meter bounds_min bounds_max ";
    bool numeric =
        what->type == PROPERTY_NUMBER || what->type == PROPERTY_OPTIONAL || what->type == PROPERTY_VEC;
    return what->key && numeric && !is_listed(barred, what->name);
}

static bool find_property(const slider_script *given, slider *dial) {
    static const struct {
        const char *prefix;
        def_kind kind;
    } homes[] = {{"world.", DEF_WORLD},       {"", DEF_BODY},        {"", DEF_SHAPE},
                 {"thruster.", DEF_THRUSTER}, {"mover.", DEF_MOVER}, {"joint.", DEF_JOINT},
                 {"field.", DEF_FIELD}};
    json_advice advice = {.word = given->key};
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        const def_table *table = def_table_of(homes[i].kind);
        for (const property *what = table->properties; what < table->properties + table->count; what++) {
            if (!is_tunable(what)) {
                continue;
            }
            char key[64];
            TEXT_FORMAT(key, "%s%s", homes[i].prefix, what->key);
            if (text_equal(key, given->key)) {
                dial->kind = homes[i].kind;
                dial->what = what;
                return true;
            }
            json_advice_offer(&advice, key);
        }
    }
    json_value key = json_member(given->source, "key");
    return json_fail(key, "no slider can change %s; %s", json_describe(key).text, json_advice_text(&advice));
}

typedef struct search {
    tuning *dials;
    memory *heap;
    carom_world *world;
    const slider *dial;
    json_value names;
} search;

static bool suits(const search *hunt, const any_def *def) {
    const char *key = hunt->dial->what->key;
    switch (hunt->dial->kind) {
    case DEF_SHAPE:
        if (strncmp(key, "material.", 9) == 0) {
            return !def->shape.sensor && !def->shape.zone;
        }
        return strncmp(key, "zone.", 5) == 0  ? def->shape.zone != 0
               : strncmp(key, "pad.", 4) == 0 ? def->shape.pad_stiffness > 0
                                              : def->shape.kind != CAROM_WALL;
    case DEF_JOINT:
        return !json_exists(hunt->names) || script_names(hunt->names, def->joint.name, NULL);
    case DEF_FIELD:
        return !json_exists(hunt->names) || script_names(hunt->names, def->field.name, NULL);
    default:
        return true;
    }
}

/* Running out of memory shows in heap->failed. */
static void consider(const search *hunt, uint64_t handle) {
    any_def def;
    if (get_def(hunt->world, hunt->dial->kind, handle, &def) && suits(hunt, &def)) {
        slider_target target = {handle, value_in(&def, hunt->dial->what)};
        (void)array_push(hunt->heap, &hunt->dials->targets, target);
    }
}

static void consider_actors(const search *hunt, const cast *all, bool dynamic) {
    EACH (actor, who, all->actors) {
        if ((who->type == CAROM_DYNAMIC) != dynamic ||
            (json_exists(hunt->names) && !cast_is_named(hunt->world, who, hunt->names))) {
            continue;
        }
        if (hunt->dial->kind != DEF_SHAPE) {
            consider(hunt, who->body.bits);
        }
        for (uint32_t i = 0; hunt->dial->kind == DEF_SHAPE && i < who->figures.count; i++) {
            consider(hunt, cast_figures(all, who)[i].shape.bits);
        }
    }
}

static void consider_joints_and_fields(const search *hunt) {
    ARRAY(carom_joint) joints = {0};
    ARRAY(carom_field) fields = {0};
    uint32_t count = 0;
    if (hunt->dial->kind == DEF_JOINT && carom_world_joints(hunt->world, NULL, 0, &count) == CAROM_OK &&
        array_resize(hunt->heap, &joints, count)) {
        carom_world_joints(hunt->world, joints.at, count, NULL);
    }
    if (hunt->dial->kind == DEF_FIELD && carom_world_fields(hunt->world, NULL, 0, &count) == CAROM_OK &&
        array_resize(hunt->heap, &fields, count)) {
        carom_world_fields(hunt->world, fields.at, count, NULL);
    }
    EACH (carom_joint, joint, joints) {
        consider(hunt, joint->bits);
    }
    EACH (carom_field, field, fields) {
        consider(hunt, field->bits);
    }
    array_free(hunt->heap, &joints);
    array_free(hunt->heap, &fields);
}

/* Dynamic bodies come first, since the first target gives the slider its value. */
static bool find_targets(const search *hunt, const cast *all) {
    def_kind kind = hunt->dial->kind;
    if (kind == DEF_WORLD) {
        consider(hunt, 0);
    } else if (kind == DEF_JOINT || kind == DEF_FIELD) {
        consider_joints_and_fields(hunt);
    } else if (cast_look_up(all, hunt->world, hunt->names, NULL)) {
        consider_actors(hunt, all, true);
    } else {
        return false;
    }
    if (kind == DEF_SHAPE) {
        consider_actors(hunt, all, false);
        carom_shape wall;
        for (int32_t side = 0; side < 4 && !json_exists(hunt->names); side++) {
            if (carom_world_wall(hunt->world, side, &wall) == CAROM_OK) {
                consider(hunt, wall.bits);
            }
        }
    }
    return true;
}

static void choose_scale(slider *dial, const slider_script *given, const script *plan,
                         double units_per_meter) {
    const char *name = dial->what->name;
    bool acceleration = is_listed(" gravity acceleration zone_acceleration strength ", name);
    if (given->unit) {
        TEXT_COPY(dial->unit, given->unit);
    } else if (acceleration || is_listed(" radius jump_height step_height length ", name)) {
        TEXT_FORMAT(dial->unit, "%s%s", plan->unit, acceleration ? "/s²" : "");
    } else if (strstr(name, "drag")) {
        TEXT_COPY(dial->unit, "/s");
    }
    double least_reach = acceleration ? 20 * units_per_meter : dial->initial == 0 ? 3 : 0;
    double max = given->max == CAROM_AUTO ? greater(3 * fabs(dial->initial), least_reach) : given->max;
    dial->max = clamped(greater(max, dial->initial), dial->what->min, dial->what->max);
    dial->min = clamped(lesser(given->min, dial->initial), dial->what->min, dial->max);
    dial->step = round_step(greater(dial->max - dial->min, INPUT_LEAST) / 100);
}

static bool add_slider(search hunt, const slider_script *given, const script *plan, const cast *all,
                       double units_per_meter) {
    slider dial = {.label = given->label, .targets.first = hunt.dials->targets.count};
    hunt.dial = &dial;
    hunt.names = given->bodies;
    hunt.heap->failed = false;
    if (!find_property(given, &dial) || !find_targets(&hunt, all)) {
        return false;
    }
    if (hunt.heap->failed) {
        return json_fail_for_memory(&plan->document);
    }
    bool usual = given->source.document == &plan->usual_sliders;
    dial.targets.count = hunt.dials->targets.count - dial.targets.first;
    if (dial.targets.count == 0) {
        return usual || json_fail(given->source, "nothing that this slider is for has a \"%s\"", given->key);
    }
    vec first = hunt.dials->targets.at[dial.targets.first].initial;
    dial.value = dial.initial = dial.what->type == PROPERTY_VEC ? vec_length(first) : first.x;
    if (usual && dial.kind == DEF_MOVER && dial.initial == 0) {
        return true;
    }
    if (dial.what->type == PROPERTY_OPTIONAL && dial.initial == CAROM_AUTO) {
        return json_fail(given->source,
                         "this slider has no value to start from; give \"%s\" one in the scene", given->key);
    }
    choose_scale(&dial, given, plan, units_per_meter);
    return array_push(hunt.heap, &hunt.dials->sliders, dial) || json_fail_for_memory(&plan->document);
}

/* ---- Presets ---- */

slider *tuning_find_slider(const tuning *dials, const char *label) {
    EACH (slider, dial, dials->sliders) {
        if (text_equal(dial->label, label)) {
            return dial;
        }
    }
    return NULL;
}

preset *tuning_find_preset(const tuning *dials, const char *name) {
    EACH (preset, option, dials->presets) {
        if (text_equal(option->name, name)) {
            return option;
        }
    }
    return NULL;
}

preset *tuning_add_preset(tuning *dials, memory *heap, const char *name) {
    preset made = {.own = false};
    TEXT_COPY(made.name, name);
    for (uint32_t i = 0; i < dials->sliders.count; i++) {
        made.values[i] = dials->sliders.at[i].initial;
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it supposes an array with room and no block */
    return array_push(heap, &dials->presets, made) ? &dials->presets.at[dials->presets.count - 1] : NULL;
}

bool tuning_matches(const tuning *dials, const preset *option) {
    for (uint32_t i = 0; i < dials->sliders.count; i++) {
        if (dials->sliders.at[i].value != option->values[i]) {
            return false;
        }
    }
    return true;
}

static bool read_setting(const tuning *dials, json_value setting, preset *made) {
    const char *label = json_string(json_key(setting));
    const slider *dial = tuning_find_slider(dials, label);
    if (!dial) {
        json_advice advice = {.word = label};
        EACH (slider, other, dials->sliders) {
            json_advice_offer(&advice, other->label);
        }
        return json_fail(json_key(setting), "no slider has the label %s; %s",
                         json_describe(json_key(setting)).text, json_advice_text(&advice));
    }
    double *value = &made->values[dial - dials->sliders.at];
    carom_error *error = setting.document->error;
    return json_read_number(setting, label, value) &&
           (check_number(label, *value, dial->min, dial->max, error) == CAROM_OK ||
            json_blame(setting, error));
}

static bool read_preset(tuning *dials, memory *heap, json_value settings) {
    const char *name = json_string(json_key(settings));
    if (name[0] == '\0' || strlen(name) > LONGEST_LABEL || tuning_find_preset(dials, name)) {
        return json_fail(json_key(settings), "a preset needs a name of its own, of 1 to %d bytes",
                         LONGEST_LABEL);
    }
    if (dials->presets.count > MOST_PRESETS) {
        return json_fail(json_key(settings), "there are too many presets; use at most %d", MOST_PRESETS);
    }
    preset *made = tuning_add_preset(dials, heap, name);
    if (!made) {
        return json_fail_for_memory(settings.document);
    }
    JSON_EACH(setting, json_type_of(settings) == JSON_OBJECT ? settings : (json_value){0}) {
        if (!read_setting(dials, setting, made)) {
            return false;
        }
    }
    return json_expect_object(settings, "a preset");
}

bool tuning_create(tuning *out, memory *heap, carom_world *world, const script *plan, const cast *all) {
    carom_world_def def = carom_world_def_default();
    carom_world_get(world, &def);
    out->down = (vec){0, def.y_axis == CAROM_Y_DOWN ? 1 : -1};
    EACH (slider_script, given, plan->sliders) {
        if (!add_slider((search){.dials = out, .heap = heap, .world = world}, given, plan, all,
                        def.units_per_meter)) {
            return false;
        }
    }
    if (!tuning_add_preset(out, heap, "Default")) {
        return json_fail_for_memory(&plan->document);
    }
    JSON_EACH(settings, plan->presets) {
        if (!read_preset(out, heap, settings)) {
            return false;
        }
    }
    return true;
}

void tuning_free(tuning *dials, memory *heap) {
    array_free(heap, &dials->sliders);
    array_free(heap, &dials->targets);
    array_free(heap, &dials->presets);
}
