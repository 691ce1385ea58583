/* The scene format as a JSON Schema, in draft 7, which editors know best. */
#include "output/schema.h"

#include <stdio.h>
#include <string.h>

/* The types that are no form. */
static const struct plain_type {
    const char *name, *schema;
} plain_types[] = {
    {"version", "{ \"const\": 1 }"},
    {"text", "{ \"type\": \"string\" }"},
    {"number", "{ \"type\": \"number\" }"},
    {"flag", "{ \"type\": \"boolean\" }"},
    {"object", "{ \"type\": \"object\" }"},
    {"integer", "{ \"type\": \"integer\" }"},
    {"digits", "{ \"type\": \"integer\", \"minimum\": 0, \"maximum\": 18446744073709551615 }"},
    {"pair",
     "{ \"type\": \"array\", \"items\": { \"type\": \"number\" }, \"minItems\": 2, \"maxItems\": 2 }"},
    {"row", "{ \"type\": [\"string\", \"array\"], \"items\": { \"type\": \"integer\", \"minimum\": 0 } }"},
    {"tile", "{ \"anyOf\": [{ \"$ref\": \"#/definitions/shape\" }, { \"type\": \"array\", "
             "\"items\": { \"$ref\": \"#/definitions/shape\" } }] }"},
    {"reference", "{ \"type\": [\"string\", \"integer\"], \"minimum\": 0 }"},
    {"axes", "{ \"type\": \"array\", \"items\": { \"enum\": [\"x\", \"y\"] } }"},
    {"layer_list", "{ \"type\": \"array\", \"items\": { \"type\": [\"string\", \"integer\"], \"minimum\": 0, "
                   "\"maximum\": 31 } }"},
    {"layers", "{ \"anyOf\": [{ \"$ref\": \"#/definitions/layer_list\" }, { \"type\": \"object\", "
               "\"properties\": { \"except\": { \"$ref\": \"#/definitions/layer_list\" } }, "
               "\"required\": [\"except\"], \"additionalProperties\": false }] }"},
};

static void write_text(json_writer *json, const char *key, const char *text) {
    json_write_key(json, key);
    json_write_string(json, text);
}

static void write_source(json_writer *json, const char *key, const char *source) {
    json_write_key(json, key);
    json_write_source(json, source, strlen(source));
}

/* Draft 7 ignores whatever stands beside a bare $ref. */
static void write_type(json_writer *json, const char *type) {
    bool is_list = strncmp(type, "list of ", 8) == 0;
    if (is_list || strncmp(type, "map of ", 7) == 0) {
        write_text(json, "type", is_list ? "array" : "object");
        json_open_member(json, is_list ? "items" : "additionalProperties", JSON_UNBROKEN);
        write_type(json, strstr(type, " of ") + strlen(" of "));
        json_close(json);
        return;
    }
    char reference[96];
    snprintf(reference, sizeof reference, "[{ \"$ref\": \"#/definitions/%s\" }]", type);
    write_source(json, "allOf", reference);
}

static void write_range(json_writer *json, const property *what) {
    json_write_key(json, "minimum");
    json_write_number(json, what->min);
    json_write_key(json, "maximum");
    json_write_number(json, what->max);
}

static void write_property(json_writer *json, const scene_form *form, const property *what) {
    static const char *const types[] = {
        [PROPERTY_NUMBER] = "number",  [PROPERTY_OPTIONAL] = "number",   [PROPERTY_VEC] = "pair",
        [PROPERTY_FLAG] = "flag",      [PROPERTY_CHOICE] = "text",       [PROPERTY_INTEGER] = "integer",
        [PROPERTY_LAYERS] = "layers",  [PROPERTY_WORD] = "digits",       [PROPERTY_TEXT] = "text",
        [PROPERTY_BODY] = "reference", [PROPERTY_OPTIONAL_VEC] = "pair", [PROPERTY_AXES] = "axes",
    };
    write_text(json, "description", what->meaning);
    write_type(json, types[what->type]);
    if (is_vec_property(what)) {
        json_open_member(json, "items", JSON_UNBROKEN);
        write_range(json, what);
        json_close(json);
    } else if (has_range(what)) {
        write_range(json, what);
    } else if (what->choices) {
        json_write_key(json, "enum");
        json_open_array(json, JSON_UNBROKEN);
        for (size_t i = 0; what->choices[i]; i++) {
            json_write_string(json, what->choices[i]);
        }
        json_close(json);
    }
    if (has_default(what)) {
        json_write_key(json, "default");
        write_default(json, form, what);
    }
}

/* A form's keys by number: its properties, then its other keys. NULL for one that is not listed. */
static const char *key_at(const json_form *form, uint32_t number) {
    if (number >= form->count) {
        return form->others[number - form->count].key;
    }
    return is_listed(form, &form->properties[number]) ? json_form_key(form, &form->properties[number]) : NULL;
}

static uint32_t count_keys(const json_form *form) {
    uint32_t count = form->count;
    while (form->others && key_at(form, count)) {
        count++;
    }
    return count;
}

static bool is_first_with_prefix(const json_form *form, uint32_t number, size_t length) {
    for (uint32_t i = 0; i < number; i++) {
        if (key_at(form, i) && strncmp(key_at(form, i), key_at(form, number), length) == 0) {
            return false;
        }
    }
    return true;
}

/* The object that holds the keys which start with the first `length` bytes of `prefix`. */
static void write_object(json_writer *json, const scene_form *form, const char *prefix, size_t length) {
    write_source(json, "additionalProperties", "false");
    json_open_member(json, "properties", JSON_LINES);
    for (uint32_t i = 0; i < count_keys(&form->json); i++) {
        const char *key = key_at(&form->json, i);
        if (!key || strncmp(key, prefix, length) != 0) {
            continue;
        }
        size_t end = length + strcspn(key + length, ".");
        bool is_nested = key[end] == '.';
        if (is_nested && !is_first_with_prefix(&form->json, i, end + 1)) {
            continue;
        }
        char head[64];
        snprintf(head, sizeof head, "%.*s", (int)(end - length), key + length);
        json_open_member(json, head, is_nested ? JSON_LINES : JSON_UNBROKEN);
        if (is_nested) {
            write_text(json, "type", "object");
            write_object(json, form, key, end + 1);
        } else if (i < form->json.count) {
            write_property(json, form, &form->json.properties[i]);
        } else {
            write_text(json, "description", form->json.others[i - form->json.count].meaning);
            write_type(json, form->json.others[i - form->json.count].type);
        }
        json_close(json);
    }
    json_close(json);
}

static void write_form(json_writer *json, form_kind kind) {
    scene_form form = scene_form_of(kind);
    write_source(json, "type", kind == FORM_MATERIAL ? "[\"string\", \"object\"]" : "\"object\"");
    write_object(json, &form, "", 0);
}

bool print_json_schema(void) {
    memory heap = {0};
    byte_array text = {0};
    json_writer json = {.heap = &heap, .out = &text};
    json_open_object(&json, JSON_LINES);
    write_text(&json, "$schema", "http://json-schema.org/draft-07/schema#");
    write_text(&json, "title", "A Carom scene");
    write_source(&json, "allowComments", "true");
    write_source(&json, "allowTrailingCommas", "true");
    write_source(&json, "required", "[\"carom\"]");
    write_form(&json, FORM_SCENE);
    json_open_member(&json, "definitions", JSON_LINES);
    for (int kind = FORM_SCENE + 1; kind < FORM_KINDS; kind++) {
        json_open_member(&json, scene_form_of((form_kind)kind).type, JSON_LINES);
        write_form(&json, (form_kind)kind);
        json_close(&json);
    }
    for (size_t i = 0; i < COUNT_OF(plain_types); i++) {
        write_source(&json, plain_types[i].name, plain_types[i].schema);
    }
    json_close(&json);
    json_close(&json);
    if (!json.failed) {
        fwrite(text.at, 1, text.count, stdout);
    }
    array_free(&heap, &text);
    return !json.failed;
}
