#include "output/schema.h"

#include "scene/text.h"

#include <string.h>

bool is_listed(const json_form *form, const property *what) {
    const char *key = json_form_key(form, what);
    for (const json_other_key *other = form->others; key && other && other->key; other++) {
        size_t length = strlen(other->key);
        if (strncmp(key, other->key, length) == 0 && key[length] == '.') {
            return false;
        }
    }
    return key != NULL;
}

bool has_range(const property *what) {
    return what->type == PROPERTY_NUMBER || what->type == PROPERTY_OPTIONAL || is_vec_property(what) ||
           what->type == PROPERTY_INTEGER;
}

bool has_default(const property *what) {
    return what->type != PROPERTY_OPTIONAL && what->type != PROPERTY_OPTIONAL_VEC &&
           what->type != PROPERTY_TEXT && what->type != PROPERTY_BODY;
}

void write_default(json_writer *json, const scene_form *form, const property *what) {
    const void *value = (const char *)form->defaults + what->offset;
    if (what->type == PROPERTY_LAYERS) {
        scene_write_layers(json, *(const uint32_t *)value);
    } else {
        json_write_field(json, &form->json, what, value);
    }
}
