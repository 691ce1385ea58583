/* Comparing, copying and writing the fields of a struct, through a form. */
#include "json/form.h"

#include "math/vec.h"

#include <string.h>

static const void *json_field_in(const void *record, const property *what) {
    return (const char *)record + what->offset;
}

static bool json_field_differs(const property *what, const void *a, const void *b) {
    if (!what->key) {
        return false;
    }
    if (what->type == PROPERTY_TEXT) {
        const char *text_a = *(const char *const *)json_field_in(a, what);
        const char *text_b = *(const char *const *)json_field_in(b, what);
        return text_a && text_b ? strcmp(text_a, text_b) != 0 : text_a != text_b;
    }
    return memcmp(json_field_in(a, what), json_field_in(b, what), property_size(what)) != 0;
}

bool json_same_fields(const json_form *form, const void *a, const void *b) {
    for (uint32_t i = 0; i < form->count; i++) {
        if (json_field_differs(&form->properties[i], a, b)) {
            return false;
        }
    }
    return true;
}

void json_copy_fields(const json_form *form, void *to, const void *from) {
    for (uint32_t i = 0; i < form->count; i++) {
        const property *what = &form->properties[i];
        if (what->key) {
            memcpy((char *)to + what->offset, json_field_in(from, what), property_size(what));
        }
    }
}

/* A clock, or the origin of a body whose centre is in range, can creep past what may be read back. */
static double json_within_limit(double number) {
    return clamp_f64(number, -INPUT_LIMIT, INPUT_LIMIT);
}

static void json_write_axes(json_writer *writer, const carom_axes *axes) {
    json_open_array(writer, JSON_INLINE);
    if (axes->x) {
        json_write_string(writer, "x");
    }
    if (axes->y) {
        json_write_string(writer, "y");
    }
    json_close(writer);
}

void json_write_field(json_writer *writer, const json_form *form, const property *what, const void *field) {
    switch (what->type) {
    case PROPERTY_NUMBER:
    case PROPERTY_OPTIONAL:
        json_write_number(writer, json_within_limit(*(const double *)field));
        break;
    case PROPERTY_VEC:
    case PROPERTY_OPTIONAL_VEC:
        json_write_vec(writer, (carom_vec){json_within_limit(((const carom_vec *)field)->x),
                                           json_within_limit(((const carom_vec *)field)->y)});
        break;
    case PROPERTY_FLAG:
        json_write_boolean(writer, *(const carom_bool *)field);
        break;
    case PROPERTY_CHOICE:
        json_write_string(writer, what->choices[*(const int32_t *)field]);
        break;
    case PROPERTY_INTEGER:
        json_write_number(writer, *(const int32_t *)field);
        break;
    case PROPERTY_AXES:
        json_write_axes(writer, field);
        break;
    case PROPERTY_WORD:
        json_write_word(writer, *(const uint64_t *)field);
        break;
    case PROPERTY_TEXT:
        json_write_string(writer, *(const char *const *)field);
        break;
    default:
        form->write_named(writer, what, field, form->user);
    }
}

/* Closes the objects that hold the key `from` but not the key `to`, opens those that hold only `to`,
 * and returns the last part of `to`. Keys that share an object are neighbours in a table. */
static const char *json_move_between(json_writer *writer, const char *from, const char *to) {
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '.' ? i + 1 : shared;
    }
    for (const char *dot = strchr(from + shared, '.'); dot; dot = strchr(dot + 1, '.')) {
        json_close(writer);
    }
    to += shared;
    for (const char *dot = strchr(to, '.'); dot; dot = strchr(to, '.')) {
        json_phrase head = {{0}};
        memcpy(head.text, to, min_u32((uint32_t)(dot - to), sizeof head.text - 1));
        json_open_member(writer, head.text, JSON_INLINE);
        to = dot + 1;
    }
    return to;
}

void json_write_fields(json_writer *writer, const json_form *form, const void *source, const void *baseline) {
    const char *previous = "";
    for (uint32_t i = 0; i < form->count; i++) {
        const property *what = &form->properties[i];
        if (json_field_differs(what, source, baseline)) {
            const char *key = json_form_key(form, what);
            json_write_key(writer, json_move_between(writer, previous, key));
            json_write_field(writer, form, what, json_field_in(source, what));
            previous = key;
        }
    }
    json_move_between(writer, previous, "");
}
