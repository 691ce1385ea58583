/* The scene format as the Markdown tables that end docs/scenes.md. */
#include "base/number.h"
#include "output/schema.h"

#include <stdio.h>

static void print_range(const property *what) {
    if (what->max < INPUT_LIMIT) {
        printf(", %s to %s", number_text(what->min).text, number_text(what->max).text);
    } else if (what->min == INPUT_LEAST) {
        printf(", above 0");
    } else if (what->min > -INPUT_LIMIT) {
        printf(", %s or more", number_text(what->min).text);
    }
}

static void print_type(const property *what) {
    static const char *const names[] = {
        [PROPERTY_NUMBER] = "number",
        [PROPERTY_OPTIONAL] = "number",
        [PROPERTY_VEC] = "pair",
        [PROPERTY_OPTIONAL_VEC] = "pair",
        [PROPERTY_FLAG] = "flag",
        [PROPERTY_CHOICE] = "",
        [PROPERTY_INTEGER] = "whole number",
        [PROPERTY_LAYERS] = "layers",
        [PROPERTY_WORD] = "digits",
        [PROPERTY_TEXT] = "text",
        [PROPERTY_BODY] = "name or index",
        [PROPERTY_AXES] = "list of `\"x\"`, `\"y\"`",
    };
    fputs(names[what->type], stdout);
    for (size_t i = 0; what->choices && what->choices[i]; i++) {
        printf("%s`\"%s\"`", i > 0 ? ", " : "", what->choices[i]);
    }
    if (has_range(what)) {
        print_range(what);
    }
}

static bool print_default(const scene_form *form, const property *what) {
    if (!has_default(what)) {
        return true;
    }
    memory heap = {0};
    byte_array text = {0};
    json_writer json = {.heap = &heap, .out = &text};
    write_default(&json, form, what);
    if (!json.failed) {
        printf("`%.*s`", (int)text.count - (text.at[text.count - 1] == '\n'), text.at);
    }
    array_free(&heap, &text);
    return !json.failed;
}

static void print_other_keys(const json_form *form) {
    for (const json_other_key *other = form->others; other && other->key; other++) {
        printf("| `%s` | %s |  | %s |\n", other->key, other->type, other->meaning);
    }
}

static bool print_key_table(form_kind kind) {
    scene_form form = scene_form_of(kind);
    printf("\n### Keys of %s\n\n| key | type | default | meaning |\n| --- | --- | --- | --- |\n",
           form.json.noun);
    /* A shape's outline matters more than anything else about it. */
    if (kind == FORM_SHAPE) {
        print_other_keys(&form.json);
    }
    bool printed = true;
    for (uint32_t i = 0; i < form.json.count && printed; i++) {
        const property *what = &form.json.properties[i];
        if (is_listed(&form.json, what)) {
            printf("| `%s` | ", json_form_key(&form.json, what));
            print_type(what);
            printf(" | ");
            printed = print_default(&form, what);
            printf(" | %s |\n", what->meaning);
        }
    }
    if (kind != FORM_SHAPE) {
        print_other_keys(&form.json);
    }
    return printed;
}

bool print_markdown_schema(void) {
    bool printed = true;
    for (int kind = 0; kind < FORM_KINDS && printed; kind++) {
        printed = print_key_table((form_kind)kind);
    }
    return printed;
}
