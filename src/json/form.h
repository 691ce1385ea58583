/* A form says which keys an object may have, and which field of a struct each one fills. It is a table
 * of properties, whose keys nest at their dots, and a list of other keys that the caller reads. */
#ifndef CAROM_JSON_FORM_H
#define CAROM_JSON_FORM_H

#include "defs/property.h"
#include "json/json.h"
#include "json/writer.h"

typedef struct json_other_key {
    const char *key;  /* with a dot for nesting. It hides any properties nested under it */
    const char *type; /* for a schema or a manual */
    const char *meaning;
} json_other_key;

typedef struct json_form {
    const char *noun; /* for messages: "a body" */
    const property *properties;
    uint32_t count;
    uint32_t prefix_length;       /* of the start that every property's key has, and the object's lack */
    const json_other_key *others; /* ends with a NULL key; may be NULL */

    /* Layers and bodies go by names that only the caller knows. A form with neither needs no hooks. */
    bool (*read_named)(json_value value, const property *what, void *field, void *user);
    void (*write_named)(json_writer *writer, const property *what, const void *field, void *user);
    /* Optional: the noun of another form that has this key, or NULL. */
    const char *(*home_of)(const char *key);
    void *user;
} json_form;

/* The key of a property in this form, or NULL if it has none. */
static inline const char *json_form_key(const json_form *form, const property *what) {
    return what->key ? what->key + form->prefix_length : NULL;
}

/* Whether the form allows this key in its outermost object. */
INTERNAL bool json_form_has_key(const json_form *form, const char *key);

/* Reads each key of `object` into its field of `target`, checks its range, and refuses keys that the
 * form lacks. Other fields stay as they are, and all do if the object is absent. */
INTERNAL bool json_bind(json_value object, const json_form *form, void *target);

/* The value that filled the field with this C name, or that has this as its key; else `otherwise`. */
INTERNAL json_value json_find_field(json_value object, const json_form *form, const char *field,
                                    json_value otherwise);

INTERNAL void json_write_field(json_writer *writer, const json_form *form, const property *what,
                               const void *field);
/* Adds a member to the writer's open object for each field of `source` that differs from `baseline`. */
INTERNAL void json_write_fields(json_writer *writer, const json_form *form, const void *source,
                                const void *baseline);

/* Of the fields that a form has keys for. Numbers are the same only if their bits are. */
INTERNAL bool json_same_fields(const json_form *form, const void *a, const void *b);
INTERNAL void json_copy_fields(const json_form *form, void *to, const void *from);

#endif
