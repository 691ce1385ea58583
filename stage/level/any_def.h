/* Gets and sets the def of a body, shape, joint or other object whose kind is known only at run time. */
#ifndef CAROM_STAGE_LEVEL_ANY_DEF_H
#define CAROM_STAGE_LEVEL_ANY_DEF_H

#include "carom/carom.h"
#include "defs/property.h"
#include "math/vec.h"

typedef union any_def {
    carom_world_def world;
    carom_body_def body;
    carom_shape_def shape;
    carom_thruster_def thruster;
    carom_mover_def mover;
    carom_joint_def joint;
    carom_field_def field;
} any_def;

/* `handle` is the bits of the thing's handle, or of its body's. False if it is gone, or has no such part. */
bool any_def_get(carom_world *world, def_kind kind, uint64_t handle, any_def *def);
carom_status any_def_set(carom_world *world, def_kind kind, uint64_t handle, const any_def *def);

/* Of a property that is a pair, or a number, which is then in x. */
vec any_def_value(const any_def *def, const property *property);
void any_def_put(any_def *def, const property *property, vec value);
/* Whether it is only on or off: a flag, which is 0 or 1 in x, or one for each axis. */
bool is_switch(const property *property);

#endif
