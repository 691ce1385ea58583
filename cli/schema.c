/* carom schema: the scene format, from the same forms that read it. */
#include "schema.h"

#include "command.h"
#include "console.h"
#include "scene/text.h"

#include <string.h>

enum { SCHEMA_JSON, SCHEMA_MARKDOWN };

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
    return what->type == PROPERTY_NUMBER || what->type == PROPERTY_OPTIONAL || what->type == PROPERTY_VEC ||
           what->type == PROPERTY_INTEGER;
}

bool has_default(const property *what) {
    return what->type != PROPERTY_OPTIONAL && what->type != PROPERTY_TEXT && what->type != PROPERTY_BODY;
}

void write_default(json_writer *json, const scene_form *form, const property *what) {
    const void *value = (const char *)form->defaults + what->offset;
    if (what->type == PROPERTY_LAYERS) {
        scene_write_layers(json, *(const uint32_t *)value);
    } else {
        json_write_field(json, &form->json, what, value);
    }
}

static int print_schema(const void *format, char *const *operands) {
    (void)operands;
    bool printed = *(const int32_t *)format == SCHEMA_JSON ? print_json_schema() : print_key_tables();
    return printed ? EXIT_DONE : fail_for_memory();
}

static const char *const schema_formats[] = {"json", "markdown", NULL};
static const int32_t schema_default = SCHEMA_JSON;

static const option schema_options[] = {
    {"--format", NULL, "A JSON Schema, or tables of keys.", OPTION_CHOICE, 0, 0, 0, schema_formats},
    {0},
};

const command schema_command = {
    .name = "schema",
    .operands = "",
    .summary = "Prints the scene format as a JSON Schema, for editors.",
    .examples = "carom schema > scene.schema.json\n"
                "carom schema --format markdown",
    .options = schema_options,
    .defaults = &schema_default,
    .settings_size = sizeof schema_default,
    .run = print_schema,
};
