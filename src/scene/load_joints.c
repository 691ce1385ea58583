/* Reading the things that refer to bodies: joints, fields and actions. */
#include "scene/loader.h"
#include "step/joints/kinds.h"
#include "json/read.h"

/* Sets what a scene leaves to follow from where the bodies lie: a pivot's anchors, and the angle. */
static bool scene_pin_joint(scene_loader *loader, json_value source, carom_joint_def *def) {
    json_value given_pivot = json_member(source, "pivot");
    carom_vec pivot = {0, 0};
    if (!scene_refuse_both(source, "pivot", "anchor_a") || !scene_refuse_both(source, "pivot", "anchor_b") ||
        (json_exists(given_pivot) && !json_read_vec(given_pivot, "pivot", &pivot))) {
        return false;
    }
    carom_joint_def pinned = *def;
    if (!scene_accepted(loader, carom_joint_def_pin(loader->world, &pinned, pivot), source, FORM_JOINT)) {
        return false;
    }
    if (json_exists(given_pivot)) {
        def->anchor_a = pinned.anchor_a;
        def->anchor_b = pinned.anchor_b;
    }
    if (kind_of_joint(def->type)->uses_angle && !json_exists(json_member(source, "angle"))) {
        def->angle = pinned.angle;
    }
    return true;
}

bool scene_load_joint(scene_loader *loader, json_value source) {
    carom_joint_def def = carom_joint_def_default();
    return json_bind(source, &loader->forms[FORM_JOINT], &def) &&
           scene_read_switch(json_member(source, "limits"), &def.limited) &&
           scene_pin_joint(loader, source, &def) &&
           scene_accepted(loader, carom_joint_create(loader->world, &def, NULL), source, FORM_JOINT);
}

bool scene_load_field(scene_loader *loader, json_value source) {
    carom_field_def def = carom_field_def_default();
    return json_bind(source, &loader->forms[FORM_FIELD], &def) &&
           scene_accepted(loader, carom_field_create(loader->world, &def, NULL), source, FORM_FIELD);
}

static bool scene_read_deed(json_value value, carom_action_def *def) {
    const char *key = scene_action_key(def->type);
    carom_error *error = value.document->error;
    if (def->type == CAROM_ACTION_EXPLODE) { /* its keys are in the form */
        return true;
    }
    if (def->type == CAROM_ACTION_JUMP) {
        carom_bool held = 0;
        bool read = json_read_flag(value, key, &held);
        def->amount = held;
        return read;
    }
    if (def->type == CAROM_ACTION_THROTTLE) {
        return json_read_number(value, key, &def->amount) &&
               (check_number(key, def->amount, 0, 1, error) == CAROM_OK || json_blame(value, error));
    }
    return json_read_vec(value, key, &def->vector) &&
           (check_vec(key, def->vector, error) == CAROM_OK || json_blame(value, error));
}

bool scene_load_action(scene_loader *loader, json_value source) {
    carom_action_def def = carom_action_def_default();
    json_value deed;
    if (!json_bind(source, &loader->forms[FORM_ACTION], &def) ||
        !scene_read_one_of(source, "an action", scene_action_key, &def.type, &deed) ||
        !scene_read_deed(deed, &def)) {
        return false;
    }
    if (def.type != CAROM_ACTION_EXPLODE && !json_exists(json_member(source, "body"))) {
        return json_fail(source,
                         "an action needs a \"body\": the name or index of the one that it is done to");
    }
    return scene_accepted(loader, carom_world_schedule(loader->world, &def), source, FORM_ACTION);
}
