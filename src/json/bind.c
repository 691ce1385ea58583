/* From an object to a struct, through a form. */
#include "json/advice.h"
#include "json/form.h"
#include "json/read.h"

#include <stdio.h>
#include <string.h>

/* Where in a form's nesting an object is: the first `length` bytes of some key, up to a dot and with it. */
typedef struct json_scope {
    const char *key;
    size_t length;
} json_scope;

/* Keys by number: the form's other keys, then its properties. */
static uint32_t json_other_count(const json_form *form) {
    uint32_t count = 0;
    while (form->others && form->others[count].key) {
        count++;
    }
    return count;
}

static const char *json_key_number(const json_form *form, uint32_t others, uint32_t number) {
    return number < others ? form->others[number].key
                           : json_form_key(form, &form->properties[number - others]);
}

bool json_form_has_key(const json_form *form, const char *key) {
    size_t length = strlen(key);
    uint32_t others = json_other_count(form);
    for (uint32_t i = 0; i < others + form->count; i++) {
        const char *known = json_key_number(form, others, i);
        if (known && strcspn(known, ".") == length && strncmp(known, key, length) == 0) {
            return true;
        }
    }
    return false;
}

/* The rest of a key that lies in the scope, or NULL. */
static const char *json_key_within(const char *key, json_scope scope) {
    return key && (scope.length == 0 || strncmp(key, scope.key, scope.length) == 0) ? key + scope.length
                                                                                    : NULL;
}

static bool json_fail_on_key(json_value key, const json_form *form, json_scope scope) {
    json_phrase owner;
    if (scope.length > 0) {
        (void)snprintf(owner.text, sizeof owner.text, "%.*s", (int)scope.length - 1, scope.key);
    } else {
        (void)snprintf(owner.text, sizeof owner.text, "%s", form->noun);
    }
    const char *home = form->home_of && scope.length == 0 ? form->home_of(json_string(key)) : NULL;
    if (home) {
        return json_fail(key, "%s has no key %s; it belongs in %s", owner.text, json_describe(key).text,
                         home);
    }
    json_advice advice = {.word = json_string(key)};
    uint32_t others = json_other_count(form);
    for (uint32_t i = 0; i < others + form->count; i++) {
        const char *rest = json_key_within(json_key_number(form, others, i), scope);
        if (rest) {
            json_phrase allowed;
            (void)snprintf(allowed.text, sizeof allowed.text, "%.*s", (int)strcspn(rest, "."), rest);
            json_advice_offer(&advice, allowed.text);
        }
    }
    return json_fail(key, "%s has no key %s; %s", owner.text, json_describe(key).text,
                     json_advice_text(&advice));
}

static bool json_read_axes(json_value value, const char *name, carom_axes *axes) {
    static const char *const names[] = {"x", "y", NULL};
    if (!json_expect_array(value, name)) {
        return false;
    }
    *axes = (carom_axes){0, 0};
    JSON_EACH(item, value) {
        int32_t axis = 0;
        if (!json_read_choice(item, name, names, &axis)) {
            return false;
        }
        *(axis == 0 ? &axes->x : &axes->y) = 1;
    }
    return true;
}

static bool json_read_property(json_value value, const json_form *form, const property *what, void *field) {
    switch (what->type) {
    case PROPERTY_NUMBER:
    case PROPERTY_OPTIONAL:
        return json_read_number(value, what->name, field);
    case PROPERTY_VEC:
        return json_read_vec(value, what->name, field);
    case PROPERTY_FLAG:
        return json_read_flag(value, what->name, field);
    case PROPERTY_CHOICE:
        return json_read_choice(value, what->name, what->choices, field);
    case PROPERTY_INTEGER:
        return json_read_integer(value, what->name, field);
    case PROPERTY_AXES:
        return json_read_axes(value, what->name, field);
    case PROPERTY_WORD:
        return json_read_word(value, what->name, field);
    case PROPERTY_TEXT:
        return json_read_text(value, what->name, field);
    default:
        return form->read_named(value, what, field, form->user);
    }
}

static bool json_bind_property(json_value value, const json_form *form, const property *row, void *target) {
    /* Messages name the key, not the C field. And a file leaves an optional number out, so there the
     * -1 that C uses for that is only a number out of range. */
    property what = *row;
    what.name = json_form_key(form, row);
    what.type = row->type == PROPERTY_OPTIONAL       ? PROPERTY_NUMBER
                : row->type == PROPERTY_OPTIONAL_VEC ? PROPERTY_VEC
                                                     : row->type;
    void *field = (char *)target + what.offset;
    carom_error *error = value.document->error;
    return json_read_property(value, form, &what, field) &&
           (property_check(&what, field, error) == CAROM_OK || json_blame(value, error));
}

static bool json_bind_scope(json_value object, const json_form *form, json_scope scope, void *target);

static bool json_bind_member(json_value member, const json_form *form, json_scope scope, void *target) {
    const char *name = json_string(json_key(member));
    size_t length = strcspn(name, ".");
    uint32_t others = json_other_count(form);
    const char *nested = NULL;
    for (uint32_t i = 0; i < others + form->count && name[length] == '\0'; i++) {
        const char *key = json_key_number(form, others, i);
        const char *rest = json_key_within(key, scope);
        if (!rest || rest[0] != name[0] || strncmp(rest, name, length) != 0) {
            continue;
        }
        if (rest[length] == '\0') {
            return i < others || json_bind_property(member, form, &form->properties[i - others], target);
        }
        nested = rest[length] == '.' ? key : nested;
    }
    if (!nested) {
        return json_fail_on_key(json_key(member), form, scope);
    }
    return json_expect_object(member, name) &&
           json_bind_scope(member, form, (json_scope){nested, scope.length + length + 1}, target);
}

static bool json_bind_scope(json_value object, const json_form *form, json_scope scope, void *target) {
    JSON_EACH(member, object) {
        if (!json_bind_member(member, form, scope, target)) {
            return false;
        }
    }
    return true;
}

bool json_bind(json_value object, const json_form *form, void *target) {
    return json_expect_object(object, form->noun) &&
           json_bind_scope(object, form, (json_scope){"", 0}, target);
}

json_value json_find_field(json_value object, const json_form *form, const char *field,
                           json_value otherwise) {
    const char *key = field;
    for (uint32_t i = 0; i < form->count; i++) {
        if (form->properties[i].key && strcmp(form->properties[i].name, field) == 0) {
            key = json_form_key(form, &form->properties[i]);
        }
    }
    json_value found = json_member(object, key);
    return json_exists(found) ? found : otherwise;
}
