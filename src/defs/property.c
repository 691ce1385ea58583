#include "defs/property.h"

#include "base/error.h"
#include "base/number.h"
#include "base/utf8.h"

#include <string.h>

/* A def grows only at its end, so each size is where the next release's first field begins. */
static size_t size_in_release_1_0(const def_table *table) {
    static const uint16_t sizes[DEF_KINDS] = {
        [DEF_WORLD] = offsetof(carom_world_def, wrap),
        [DEF_BODY] = offsetof(carom_body_def, ground_friction),
        [DEF_SHAPE] = offsetof(carom_shape_def, hole_count),
        [DEF_MOVER] = offsetof(carom_mover_def, wall_coyote_time),
        [DEF_JOINT] = offsetof(carom_joint_def, spring_frequency),
        [DEF_ACTION] = offsetof(carom_action_def, explosion_mask),
        [DEF_QUERY] = offsetof(carom_query_def, group),
    };
    size_t size = sizes[table - def_table_of(DEF_WORLD)];
    return size > 0 ? size : table->size;
}

static carom_status check_def_size(const def_table *table, const void *def, uint32_t *size,
                                   carom_error *error) {
    if (!def) {
        return error_set(error, CAROM_ERR_ARG, "def", "def is NULL; pass one from carom_%s_def_default()",
                         table->name);
    }
    memcpy(size, def, sizeof *size);
    if (*size != table->size && *size != size_in_release_1_0(table)) {
        return error_set(error, CAROM_ERR_ARG, "size",
                         "the def's size is %u; start from carom_%s_def_default(), with headers no newer "
                         "than the library",
                         (unsigned)*size, table->name);
    }
    return CAROM_OK;
}

carom_status def_accept(def_kind kind, const void *given, void *whole, carom_error *error) {
    const def_table *table = def_table_of(kind);
    uint32_t size = 0;
    carom_status status = check_def_size(table, given, &size, error);
    if (status != CAROM_OK) {
        return status;
    }
    memcpy(whole, table->defaults, table->size);
    memcpy((char *)whole + sizeof size, (const char *)given + sizeof size, size - sizeof size);
    for (uint32_t i = 0; i < table->count && status == CAROM_OK; i++) {
        status = property_check(&table->properties[i], (char *)whole + table->properties[i].offset, error);
    }
    return status;
}

bool differs_from_default(const def_table *table, const void *def, const property *field) {
    double given[2] = {0, 0};
    double usual[2] = {0, 0};
    memcpy(given, (const char *)def + field->offset, property_size(field));
    memcpy(usual, (const char *)table->defaults + field->offset, property_size(field));
    return given[0] != usual[0] || given[1] != usual[1];
}

carom_status def_accept_new_world(const carom_world_def *given, carom_world_def *full, carom_error *error) {
    carom_status status =
        def_accept(DEF_WORLD, given ? given : def_table_of(DEF_WORLD)->defaults, full, error);
    if (status == CAROM_OK && !full->allocate != !full->release) {
        return error_set(error, CAROM_ERR_ARG, full->allocate ? "release" : "allocate",
                         "only one of allocate and release is set; set both, or neither");
    }
    return status;
}

carom_status def_deliver(def_kind kind, const void *whole, void *out, carom_error *error) {
    uint32_t size = 0;
    carom_status status = check_def_size(def_table_of(kind), out, &size, error);
    if (status == CAROM_OK) {
        memcpy((char *)out + sizeof size, (const char *)whole + sizeof size, size - sizeof size);
    }
    return status;
}

carom_status check_number(const char *name, double value, double min, double max, carom_error *error) {
    if (value >= min && value <= max) {
        return CAROM_OK;
    }
    if (min == INPUT_LEAST && value <= 0) {
        return error_set(error, CAROM_ERR_ARG, name, "%s is %s; use a number above 0", name,
                         number_text(value).text);
    }
    if (min == 0 && max == INPUT_LIMIT && value < 0) {
        return error_set(error, CAROM_ERR_ARG, name, "%s is %s; use 0 or more", name,
                         number_text(value).text);
    }
    return error_set(error, CAROM_ERR_ARG, name, "%s is %s; use a number from %s to %s", name,
                     number_text(value).text, number_text(min).text, number_text(max).text);
}

static carom_status check_vec_within(const char *name, carom_vec value, double min, double max,
                                     carom_error *error) {
    if (value.x >= min && value.x <= max && value.y >= min && value.y <= max) {
        return CAROM_OK;
    }
    return error_set(error, CAROM_ERR_ARG, name, "%s is (%s, %s); use two numbers from %s to %s", name,
                     number_text(value.x).text, number_text(value.y).text, number_text(min).text,
                     number_text(max).text);
}

carom_status check_vec(const char *name, carom_vec value, carom_error *error) {
    return check_vec_within(name, value, -INPUT_LIMIT, INPUT_LIMIT, error);
}

static carom_status check_choice(const property *what, int32_t value, carom_error *error) {
    int32_t count = 0;
    while (what->choices[count]) {
        count++;
    }
    if (value >= 0 && value < count) {
        return CAROM_OK;
    }
    return error_set(error, CAROM_ERR_ARG, what->name,
                     "%s is %d; use one of its CAROM_ constants, from 0 (%s) to %d (%s)", what->name,
                     (int)value, what->choices[0], (int)count - 1, what->choices[count - 1]);
}

static carom_status check_text(const property *what, const char *text, carom_error *error) {
    size_t length = text ? strlen(text) : 0;
    if ((double)length > what->max) {
        return error_set(error, CAROM_ERR_ARG, what->name, "%s is %s bytes long; use at most %s", what->name,
                         number_text((double)length).text, number_text(what->max).text);
    }
    if (utf8_valid_length(text, length) != length) {
        return error_set(error, CAROM_ERR_ARG, what->name, "%s is not UTF-8; convert it first", what->name);
    }
    return CAROM_OK;
}

size_t property_size(const property *what) {
    if (is_vec_property(what)) {
        return sizeof(carom_vec);
    }
    switch (what->type) {
    case PROPERTY_AXES:
        return sizeof(carom_axes);
    case PROPERTY_TEXT:
        return sizeof(const char *);
    case PROPERTY_NUMBER:
    case PROPERTY_OPTIONAL:
    case PROPERTY_WORD:
    case PROPERTY_BODY:
        return sizeof(uint64_t);
    default:
        return sizeof(uint32_t);
    }
}

carom_status property_check(const property *what, const void *value, carom_error *error) {
    switch (what->type) {
    case PROPERTY_OPTIONAL:
        if (*(const double *)value == CAROM_AUTO) {
            return CAROM_OK;
        }
        return check_number(what->name, *(const double *)value, what->min, what->max, error);
    case PROPERTY_NUMBER:
        return check_number(what->name, *(const double *)value, what->min, what->max, error);
    case PROPERTY_OPTIONAL_VEC:
        if (((const carom_vec *)value)->x == CAROM_AUTO_XY &&
            ((const carom_vec *)value)->y == CAROM_AUTO_XY) {
            return CAROM_OK;
        }
        return check_vec(what->name, *(const carom_vec *)value, error);
    case PROPERTY_VEC:
        return check_vec_within(what->name, *(const carom_vec *)value, what->min, what->max, error);
    case PROPERTY_FLAG:
    case PROPERTY_INTEGER:
        return check_number(what->name, *(const int32_t *)value, what->min, what->max, error);
    case PROPERTY_AXES:
        return check_vec_within(what->name,
                                (carom_vec){((const carom_axes *)value)->x, ((const carom_axes *)value)->y},
                                0, 1, error);
    case PROPERTY_CHOICE:
        return check_choice(what, *(const int32_t *)value, error);
    case PROPERTY_TEXT:
        return check_text(what, *(const char *const *)value, error);
    default:
        return CAROM_OK;
    }
}
