/* One table, with a set of kinds for each field that not all of them use. */
#include "defs/joint_fields.h"

#define KIND(name) (1 << CAROM_##name)
#define AT(field) offsetof(carom_joint_def, field)

enum {
    WITH_WINCH = KIND(ROD) | KIND(ROPE),
    WITH_MOTOR = KIND(HINGE) | KIND(SLIDER) | KIND(WHEEL) | WITH_WINCH,
    WITH_TARGET = KIND(HINGE) | KIND(SLIDER) | KIND(WHEEL) | KIND(WELD),
    WITH_SPRING = WITH_TARGET | KIND(GRAB)
};

typedef struct field_use {
    uint16_t offset, kinds;
    uint16_t other; /* the offset of the field that does its job on other kinds, or 0 */
} field_use;

/* The angle is not here, since carom_joint_def_pin sets it on every kind. */
static const field_use field_uses[] = {
    {AT(axis), KIND(SLIDER) | KIND(WHEEL), 0},
    {AT(length), KIND(SPRING) | WITH_WINCH | KIND(PULLEY), AT(spring_target)},
    {AT(stiffness), KIND(SPRING), AT(spring_frequency)},
    {AT(damping), KIND(SPRING), AT(spring_damping_ratio)},
    {AT(lower), WITH_MOTOR, AT(length)},
    {AT(upper), WITH_MOTOR, AT(length)},
    {AT(motor_speed), WITH_MOTOR, 0},
    {AT(motor_force), WITH_MOTOR, AT(max_force)},
    {AT(spring_frequency), WITH_SPRING, AT(stiffness)},
    {AT(spring_damping_ratio), WITH_SPRING, AT(damping)},
    {AT(spring_target), WITH_TARGET, AT(length)},
    {AT(spring_mass), WITH_SPRING, 0},
    {AT(max_force), KIND(GRAB), AT(motor_force)},
    {AT(ratio), KIND(GEAR) | KIND(PULLEY), 0},
    {AT(ground_a), KIND(PULLEY), 0},
    {AT(ground_b), KIND(PULLEY), 0},
};

static field_use use_of_field(size_t offset) {
    for (size_t i = 0; i < COUNT_OF(field_uses); i++) {
        if (field_uses[i].offset == offset) {
            return field_uses[i];
        }
    }
    return (field_use){.kinds = UINT16_MAX};
}

bool joint_uses(int32_t type, size_t offset) {
    return use_of_field(offset).kinds >> type & 1;
}

static const char *key_in_place_of(const def_table *table, int32_t type, const property *field) {
    size_t other = use_of_field(field->offset).other;
    for (uint32_t i = 0; i < table->count; i++) {
        if (table->properties[i].offset == other && joint_uses(type, other)) {
            return table->properties[i].key;
        }
    }
    return NULL;
}

unused_joint_field next_unused_joint_field(const carom_joint_def *def, const property *after) {
    const def_table *table = def_table_of(DEF_JOINT);
    for (const property *field = after ? after + 1 : table->properties;
         field < table->properties + table->count; field++) {
        if (!joint_uses(def->type, field->offset) && differs_from_default(table, def, field)) {
            return (unused_joint_field){field, key_in_place_of(table, def->type, field),
                                        field->offset >= AT(spring_frequency) || def->type > CAROM_GRAB};
        }
    }
    return (unused_joint_field){NULL, NULL, false};
}

#undef AT
#undef KIND
