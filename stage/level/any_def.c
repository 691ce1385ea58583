#include "level/any_def.h"

#include <string.h>

bool any_def_get(carom_world *world, def_kind kind, uint64_t handle, any_def *def) {
    memcpy(def, def_table_of(kind)->defaults, def_table_of(kind)->size);
    carom_bool present = 0;
    switch (kind) {
    case DEF_WORLD:
        return carom_world_get(world, &def->world) == CAROM_OK;
    case DEF_BODY:
        return carom_body_get(world, (carom_body){handle}, &def->body) == CAROM_OK;
    case DEF_SHAPE:
        return carom_shape_get(world, (carom_shape){handle}, &def->shape) == CAROM_OK;
    case DEF_THRUSTER:
        return carom_thruster_get(world, (carom_body){handle}, &def->thruster, &present) == CAROM_OK &&
               present;
    case DEF_MOVER:
        return carom_mover_get(world, (carom_body){handle}, &def->mover, &present) == CAROM_OK && present;
    case DEF_JOINT:
        return carom_joint_get(world, (carom_joint){handle}, &def->joint) == CAROM_OK;
    default:
        return carom_field_get(world, (carom_field){handle}, &def->field) == CAROM_OK;
    }
}

carom_status any_def_set(carom_world *world, def_kind kind, uint64_t handle, const any_def *def) {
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

bool is_switch(const property *property) {
    return property->type == PROPERTY_FLAG || property->type == PROPERTY_AXES;
}

static size_t value_count(const property *property) {
    return property->type == PROPERTY_VEC || property->type == PROPERTY_AXES ? 2 : 1;
}

vec any_def_value(const any_def *def, const property *property) {
    const char *field = (const char *)def + property->offset;
    if (is_switch(property)) {
        carom_axes flags = {0, 0};
        memcpy(&flags, field, value_count(property) * sizeof flags.x);
        return (vec){flags.x, flags.y};
    }
    vec value = ZERO_VEC;
    memcpy(&value, field, value_count(property) * sizeof value.x);
    return value;
}

void any_def_put(any_def *def, const property *property, vec value) {
    char *field = (char *)def + property->offset;
    if (is_switch(property)) {
        carom_axes flags = {value.x != 0, value.y != 0};
        memcpy(field, &flags, value_count(property) * sizeof flags.x);
    } else {
        memcpy(field, &value, value_count(property) * sizeof value.x);
    }
}
