#include "level/config_schema.h"

#include "math/elementary.h"

/* Each row is of the struct that RECORD names at that point. */
#define ROW(field, key, ...)                                                                                 \
    { #field, key, offsetof(RECORD, field), __VA_ARGS__, NULL }
#define NUMBER(min, max) PROPERTY_NUMBER, min, max, NULL
#define ANY_NUMBER NUMBER(-INPUT_LIMIT, INPUT_LIMIT)
#define NOT_NEGATIVE NUMBER(0, INPUT_LIMIT)
#define POSITIVE NUMBER(INPUT_LEAST, INPUT_LIMIT)
#define PAIR PROPERTY_VEC, -INPUT_LIMIT, INPUT_LIMIT, NULL
#define SIZE PROPERTY_VEC, INPUT_LEAST, INPUT_LIMIT, NULL
#define FLAG PROPERTY_FLAG, 0, 1, NULL
#define CHOICE(...) PROPERTY_CHOICE, 0, 0, ((const char *const[]){__VA_ARGS__, NULL})
#define INTEGER(min, max) PROPERTY_INTEGER, min, max, NULL
#define TEXT(bytes) PROPERTY_TEXT, 0, bytes, NULL

/* clang-format off */

#define RECORD config
static const property config_properties[] = {
    ROW(title, "title", TEXT(60)),
    ROW(hint, "hint", TEXT(190)),
    ROW(touch_hint, "touch_hint", TEXT(190)),
    ROW(unit, "unit", TEXT(6)),
    ROW(view.min, "view.min", PAIR),
    ROW(view.max, "view.max", PAIR),
    ROW(camera_size, "camera.size", SIZE),
    ROW(grid, "backdrop.grid", NOT_NEGATIVE),
    ROW(stars, "backdrop.stars", FLAG),
    ROW(kick, "pointer.kick", NOT_NEGATIVE),
    ROW(pull, "pointer.pull", NOT_NEGATIVE),
    ROW(aim, "pointer.aim", NOT_NEGATIVE),
    ROW(aim_time, "pointer.aim_time", NUMBER(0, 10)),
    ROW(grab, "pointer.grab", FLAG),
    ROW(reload, "pointer.reload", FLAG),
    ROW(turn, "player.turn", NOT_NEGATIVE),
    ROW(game, "game.name", TEXT(60)),
    ROW(level_number, "game.level", INTEGER(1, 1e6)),
    ROW(level_count, "game.levels", INTEGER(1, 1e6)),
    ROW(next, "game.next", TEXT(60)),
    ROW(lives, "game.lives", INTEGER(1, 1e6)),
};
static const json_other_key config_others[] = {
    {.key = "camera.follow"}, {.key = "backdrop.color"}, {.key = "backdrop.walls"}, {.key = "backdrop.art"},
    {.key = "pointer.body"}, {.key = "player.body"}, {.key = "looks"}, {.key = "buttons"}, {.key = "patrols"},
    {.key = "sliders"}, {.key = "presets"}, {.key = "game.rules"}, {0},
};
#undef RECORD

#define RECORD look
static const property look_properties[] = {
    ROW(style, "style", CHOICE("ball", "plain", "eyes", "tiles", "ground", "hidden")),
    ROW(sound, "sound", CHOICE("auto", "rubber", "wood", "glass", "metal", "thud", "bell", "none")),
    ROW(blend, "blend", CHOICE("none", "x", "y")),
    ROW(trail, "trail", NUMBER(0, 2)),
    ROW(path, "path", NUMBER(0, 10)),
    ROW(squash, "squash", NUMBER(0, 2)),
    ROW(shadow, "shadow", FLAG),
    ROW(ripple, "ripple", FLAG),
    ROW(particles, "particles", FLAG),
    ROW(flash, "flash", FLAG),
};
static const json_other_key look_others[] = {{.key = "for"}, {.key = "color"}, {.key = "edge"}, {.key = "art"}, {0}};
#undef RECORD

#define RECORD drawing
static const property drawing_properties[] = {
    ROW(circle, "circle", POSITIVE),
    ROW(box, "box", SIZE),
    ROW(text, "text", TEXT(190)),
    ROW(size, "size", POSITIVE),
    ROW(radius, "radius", NOT_NEGATIVE),
    ROW(offset, "offset", PAIR),
    ROW(angle, "angle", ANY_NUMBER),
    ROW(stroke, "stroke", NOT_NEGATIVE),
    ROW(opacity, "opacity", NUMBER(0, 1)),
};
static const json_other_key drawing_others[] = {{.key = "polygon"}, {.key = "chain"}, {.key = "color"}, {0}};
#undef RECORD

#define RECORD motor_button
static const property button_properties[] = {
    ROW(label, "label", TEXT(MAX_LABEL_BYTES)),
    ROW(input, "key", CHOICE("left", "right", "up", "down", "action")),
    ROW(speed, "speed", ANY_NUMBER),
    ROW(force, "force", NOT_NEGATIVE),
};
static const json_other_key button_others[] = {{.key = "joint"}, {0}};
#undef RECORD

static const json_other_key only_for[] = {{.key = "for"}, {0}};

#define RECORD patrol
static const property patrol_properties[] = {
    ROW(travel, "travel", PAIR),
    ROW(period, "period", NUMBER(0.01, 1e6)),
};
#undef RECORD

#define RECORD slider_config
static const property slider_properties[] = {
    ROW(label, "label", TEXT(MAX_LABEL_BYTES)),
    ROW(key, "key", TEXT(60)),
    ROW(unit, "unit", TEXT(12)),
    ROW(min, "min", ANY_NUMBER),
    ROW(max, "max", NOT_NEGATIVE),
    ROW(in_older_presets, "in_older_presets", ANY_NUMBER),
};
#undef RECORD

#define RECORD rule
static const property rule_properties[] = {
    ROW(when, "when", CHOICE("touch", "rest", "outside", "gone", "stranded")),
    ROW(min_speed, "min_speed", NOT_NEGATIVE),
    ROW(min_impulse, "min_impulse", NOT_NEGATIVE),
    ROW(min_tilt, "min_tilt", NUMBER(0, PI)),
    ROW(max_tilt, "max_tilt", NUMBER(0, PI)),
    ROW(outcome, "outcome", CHOICE("none", "win", "lose")),
    ROW(points, "points", INTEGER(-1e6, 1e6)),
    ROW(remove, "remove", FLAG),
    ROW(respawn, "respawn", FLAG),
    ROW(blast_radius, "explode.radius", POSITIVE),
    ROW(blast_impulse, "explode.impulse", ANY_NUMBER),
    ROW(message, "message", TEXT(120)),
};
static const json_other_key rule_others[] = {{.key = "for"}, {.key = "with"}, {0}};
#undef RECORD

#define FORM(words, rows, other_keys) {.noun = (words), .properties = (rows), .count = COUNT_OF(rows), .others = (other_keys)}
static const json_form forms[FORM_KINDS] = {
    [FORM_CONFIG] = FORM("the stage", config_properties, config_others),
    [FORM_LOOK] = FORM("a look", look_properties, look_others),
    [FORM_DRAWING] = FORM("a drawing", drawing_properties, drawing_others),
    [FORM_BUTTON] = FORM("a button", button_properties, button_others),
    [FORM_PATROL] = FORM("a patrol", patrol_properties, only_for),
    [FORM_SLIDER] = FORM("a slider", slider_properties, only_for),
    [FORM_RULE] = FORM("a rule", rule_properties, rule_others),
};

/* clang-format on */

const json_form *config_form(form_kind kind) {
    return &forms[kind];
}
