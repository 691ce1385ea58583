#include "level/config.h"

#include "level/config_schema.h"
#include "math/elementary.h"
#include "util/palette.h"
#include "util/text.h"
#include "json/advice.h"
#include "json/read.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LOOKS = 256, MAX_PATROLS = 256, MAX_DRAWINGS = 10000 };

/* The sliders of a scene that lists none. One that finds no target is dropped. */
static const char default_sliders[] =
    "[{\"label\": \"Gravity\", \"key\": \"world.gravity\"},"
    " {\"label\": \"Restitution\", \"key\": \"material.restitution\", \"max\": 1},"
    " {\"label\": \"Friction\", \"key\": \"material.friction\", \"max\": 1.5},"
    " {\"label\": \"Drag\", \"key\": \"drag\"},"
    " {\"label\": \"Thrust\", \"key\": \"thruster.force\"},"
    " {\"label\": \"Magnet\", \"key\": \"field.strength\"},"
    " {\"label\": \"Acceleration\", \"key\": \"mover.acceleration\"},"
    " {\"label\": \"Jump height\", \"key\": \"mover.jump_height\"}]";

static const struct named_color {
    const char *name;
    uint32_t color;
} named_colors[] = {
    {"ink", INK},     {"night", NIGHT},   {"shade", SHADE}, {"dusk", DUSK},
    {"slate", SLATE}, {"steel", STEEL},   {"mist", MIST},   {"paper", PAPER},
    {"coral", CORAL}, {"amber", AMBER},   {"mint", MINT},   {"sky", SKY},
    {"rose", ROSE},   {"violet", VIOLET}, {"earth", EARTH}, {"pine", PINE},
};

/* An absent value leaves the colour as it is. */
static bool read_color(json_value value, uint32_t *color) {
    const char *text = NULL;
    if (!json_exists(value)) {
        return true;
    }
    if (!json_read_text(value, "a colour", &text)) {
        return false;
    }
    if (text[0] == '#') {
        if (strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
            return json_fail(value, "%s is not a colour; use six hex digits, like \"#ff7262\"",
                             json_describe(value).text);
        }
        *color = (uint32_t)strtoul(text + 1, NULL, 16) << 8 | 0xFFU;
        return true;
    }
    json_advice advice = {.word = text};
    for (size_t i = 0; i < COUNT_OF(named_colors); i++) {
        if (text_equal(text, named_colors[i].name)) {
            *color = named_colors[i].color;
            return true;
        }
        json_advice_offer(&advice, named_colors[i].name);
    }
    return json_fail(value, "there is no colour %s; %s", json_describe(value).text,
                     json_advice_text(&advice));
}

static bool read_names(json_value object, const char *key, json_value *names) {
    const char *text = NULL;
    *names = json_member(object, key);
    if (json_type_of(*names) != JSON_ARRAY) {
        return !json_exists(*names) || json_read_text(*names, key, &text);
    }
    JSON_EACH(item, *names) {
        if (!json_read_text(item, key, &text)) {
            return false;
        }
    }
    return true;
}

bool names_match(json_value names, const char *name, const char *tag) {
    if (json_type_of(names) == JSON_STRING) {
        return text_equal(json_string(names), name) || text_equal(json_string(names), tag);
    }
    JSON_EACH(item, names) {
        if (names_match(item, name, tag)) {
            return true;
        }
    }
    return false;
}

static bool require_key(json_value object, form_kind kind, const char *key) {
    return json_exists(json_member(object, key)) ||
           json_fail(object, "%s needs a \"%s\"", config_form(kind)->noun, key);
}

typedef bool item_reader(config *config, json_value item);

static bool read_list(config *config, json_value list, const char *name, uint32_t most, item_reader *read) {
    if (!json_expect_array(list, name)) {
        return false;
    }
    if (json_count(list) > most) {
        return json_fail(list, "%s has %u items; use at most %u", name, (unsigned)json_count(list),
                         (unsigned)most);
    }
    JSON_EACH(item, list) {
        if (!read(config, item)) {
            return false;
        }
    }
    return true;
}

#define KEEP(config, array, item)                                                                            \
    (array_push((config)->document.heap, &(config)->array, item) || json_fail_for_memory(&(config)->document))

typedef ARRAY(vec) vec_array;

static bool read_points(config *config, json_value list, uint32_t fewest, vec_array *points) {
    if (json_type_of(list) != JSON_ARRAY || json_count(list) < fewest) {
        return json_fail(list, "use a list of at least %u points here", (unsigned)fewest);
    }
    JSON_EACH(item, list) {
        vec point = ZERO_VEC;
        if (!json_read_vec(item, "a point", &point)) {
            return false;
        }
        if (check_vec("a point", point, config->document.error) != CAROM_OK) {
            return json_blame(item, config->document.error);
        }
        if (!array_push(config->document.heap, points, point)) {
            return json_fail_for_memory(&config->document);
        }
    }
    return true;
}

static bool add_drawing(config *config, const drawing *given, carom_shape_def outline, uint32_t color) {
    outline.radius = given->text ? given->size / 2 : given->circle > 0 ? given->circle : given->radius;
    outline.extent = given->box;
    outline.offset = given->offset;
    outline.angle = given->angle;
    drawable *made = drawable_add(config->document.heap, &config->art, &outline);
    if (!made) {
        return json_fail_for_memory(&config->document);
    }
    made->kind = given->text ? DRAWABLE_TEXT : made->kind;
    made->text = given->text;
    made->stroke = given->stroke;
    made->color = color_faded(color, given->opacity);
    return true;
}

static bool read_drawing(config *config, json_value item) {
    drawing given = {.opacity = 1, .size = 16};
    uint32_t color = PAPER;
    if (!json_bind(item, config_form(FORM_DRAWING), &given) ||
        !read_color(json_member(item, "color"), &color)) {
        return false;
    }
    json_value polygon = json_member(item, "polygon");
    json_value chain = json_member(item, "chain");
    if ((given.circle > 0) + (given.box.x > 0) + (given.text != NULL) + json_exists(polygon) +
            json_exists(chain) !=
        1) {
        return json_fail(item, "a drawing needs exactly one of circle, box, polygon, chain and text");
    }
    if (!json_exists(polygon) && !json_exists(chain)) {
        return add_drawing(config, &given, carom_outline(given.box.x > 0 ? CAROM_BOX : CAROM_CIRCLE, NULL, 0),
                           color);
    }
    bool filled = json_exists(polygon);
    vec_array points = {0};
    bool read =
        read_points(config, filled ? polygon : chain, filled ? 3 : 2, &points) &&
        add_drawing(config, &given,
                    carom_outline(filled ? CAROM_POLYGON : CAROM_CHAIN, points.at, points.count), color);
    array_free(config->document.heap, &points);
    return read;
}

static bool read_art(config *config, json_value list, range *art) {
    art->first = config->art.items.count;
    bool read = read_list(config, list, "art", MAX_DRAWINGS, read_drawing);
    art->count = config->art.items.count - art->first;
    return read;
}

static bool read_listed_color(config *config, json_value item) {
    uint32_t color = NO_COLOR;
    return !json_exists(item) || (read_color(item, &color) && KEEP(config, colors, color));
}

static bool read_look(config *config, json_value item) {
    look made = config->looks.at[0];
    json_value colors = json_member(item, "color");
    made.colors.first = config->colors.count;
    bool read =
        json_bind(item, config_form(FORM_LOOK), &made) && require_key(item, FORM_LOOK, "for") &&
        read_names(item, "for", &made.bodies) && read_color(json_member(item, "edge"), &made.edge_color) &&
        read_art(config, json_member(item, "art"), &made.art) &&
        (json_type_of(colors) == JSON_ARRAY ? read_list(config, colors, "color", 256, read_listed_color)
                                            : read_listed_color(config, colors));
    made.colors.count = config->colors.count - made.colors.first;
    return read && KEEP(config, looks, made);
}

static bool read_button(config *config, json_value item) {
    motor_button made = {.input = INPUT_ACTION, .force = CAROM_AUTO};
    return json_bind(item, config_form(FORM_BUTTON), &made) && require_key(item, FORM_BUTTON, "label") &&
           require_key(item, FORM_BUTTON, "joint") && read_names(item, "joint", &made.joint_name) &&
           KEEP(config, buttons, made);
}

static bool read_patrol(config *config, json_value item) {
    patrol made = {.period = 4};
    return json_bind(item, config_form(FORM_PATROL), &made) && require_key(item, FORM_PATROL, "for") &&
           read_names(item, "for", &made.bodies) && KEEP(config, patrols, made);
}

static bool read_slider(config *config, json_value item) {
    slider_config made = {.source = item, .max = CAROM_AUTO};
    if (!json_bind(item, config_form(FORM_SLIDER), &made) || !require_key(item, FORM_SLIDER, "label") ||
        !require_key(item, FORM_SLIDER, "key") || !read_names(item, "for", &made.bodies)) {
        return false;
    }
    EACH (slider_config, earlier, config->sliders) {
        if (text_equal(earlier->label, made.label)) {
            return json_fail(json_member(item, "label"), "two sliders have this label; change one");
        }
    }
    return KEEP(config, sliders, made);
}

static bool read_sliders(config *config, json_value list) {
    if (!json_exists(list)) {
        if (!json_parse(&config->default_sliders, config->document.heap, default_sliders,
                        sizeof default_sliders - 1, config->document.error)) {
            return false;
        }
        list = json_root(&config->default_sliders);
    }
    return read_list(config, list, "sliders", MAX_SLIDERS, read_slider);
}

static bool check_rule(json_value item, const rule *made) {
    json_value explode = json_member(item, "explode");
    if (made->min_impulse > 0 && made->when != WHEN_TOUCH) {
        return json_fail(json_member(item, "min_impulse"), "only a \"touch\" has an impulse");
    }
    if (json_exists(explode) && made->when == WHEN_GONE) {
        return json_fail(explode, "a body that is gone cannot explode; put this in the rule that removes it");
    }
    return !json_exists(explode) || (made->blast_radius > 0 && made->blast_impulse != 0) ||
           json_fail(explode, "an explosion needs a \"radius\" and an \"impulse\"");
}

static bool read_rule(config *config, json_value item) {
    rule made = {.max_tilt = PI};
    return json_bind(item, config_form(FORM_RULE), &made) && require_key(item, FORM_RULE, "when") &&
           require_key(item, FORM_RULE, "for") && read_names(item, "for", &made.bodies) &&
           read_names(item, "with", &made.others) && check_rule(item, &made) && KEEP(config, rules, made);
}

bool is_scene_name(const char *name) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    return name[0] && name[strspn(name, allowed)] == '\0';
}

static bool check_scene_name(json_value name) {
    return !json_exists(name) || is_scene_name(json_string(name)) ||
           json_fail(name, "use a scene's name without folder or ending: letters, digits, - and _");
}

static bool read_root(config *config, json_value root) {
    json_value view = json_member(root, "view");
    config->presets = json_member(root, "presets");
    return json_bind(root, config_form(FORM_CONFIG), config) &&
           check_scene_name(json_member(root, "game.name")) &&
           check_scene_name(json_member(root, "game.next")) &&
           (!json_exists(view) || rect_has_area(config->view) ||
            json_fail(view, "the view has no area; make its max more than its min, in x and in y")) &&
           read_color(json_member(root, "backdrop.color"), &config->backdrop_color) &&
           read_color(json_member(root, "backdrop.walls"), &config->wall_color) &&
           read_art(config, json_member(root, "backdrop.art"), &config->backdrop_art) &&
           read_names(root, "camera.follow", &config->follow) &&
           read_names(root, "pointer.body", &config->pointer_names) &&
           read_names(root, "player.body", &config->player_names) &&
           read_list(config, json_member(root, "looks"), "looks", MAX_LOOKS, read_look) &&
           read_list(config, json_member(root, "buttons"), "buttons", MAX_BUTTONS, read_button) &&
           read_list(config, json_member(root, "patrols"), "patrols", MAX_PATROLS, read_patrol) &&
           read_list(config, json_member(root, "game.rules"), "rules", MAX_RULES, read_rule) &&
           read_sliders(config, json_member(root, "sliders")) &&
           json_expect_object(config->presets, "presets");
}

bool config_read(config *out, memory *heap, const char *text, bool crowded, carom_error *error) {
    *out = (config){
        .backdrop_color = DUSK,
        .wall_color = SLATE,
        .kick = CAROM_AUTO,
        .pull = CAROM_AUTO,
        .aim = CAROM_AUTO,
        .aim_time = 1.5,
        .grab = 1,
        .turn = 6,
    };
    const look with_effects = {
        .trail = 0.35, .squash = 1, .shadow = 1, .ripple = 1, .particles = 1, .flash = -1};
    const look without_effects = {0};

    /* The world's copy of the text lasts only until the world changes. */
    text = text ? text : "{}";
    size_t length = strlen(text);
    if (!array_resize(heap, &out->text, length + 1) ||
        !array_push(heap, &out->looks, crowded ? without_effects : with_effects)) {
        error_no_memory(error);
        return false;
    }
    memcpy(out->text.at, text, length + 1);
    return json_parse(&out->document, heap, out->text.at, length, error) &&
           read_root(out, json_root(&out->document));
}

void config_free(config *config, memory *heap) {
    config->document.heap = config->default_sliders.heap = heap; /* either may never have been parsed */
    json_free(&config->document);
    json_free(&config->default_sliders);
    array_free(heap, &config->looks);
    array_free(heap, &config->buttons);
    array_free(heap, &config->patrols);
    array_free(heap, &config->sliders);
    array_free(heap, &config->rules);
    array_free(heap, &config->colors);
    array_free(heap, &config->text);
    drawable_list_free(heap, &config->art);
}
