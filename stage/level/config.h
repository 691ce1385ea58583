/* A level's config is its scene's "stage" object, read and checked. docs/playground.md explains each key.
 *
 * Text points into the config's document. So does each json_value, which names bodies (by name or tag, one
 * or a list) or joints, and is looked up once the world's bodies are known. */
#ifndef CAROM_STAGE_LEVEL_CONFIG_H
#define CAROM_STAGE_LEVEL_CONFIG_H

#include "level/drawable.h"
#include "json/json.h"

enum { MAX_RULES = 32, MAX_SLIDERS = 32, MAX_PRESETS = 32, MAX_BUTTONS = 8 };
/* Of a preset's name, or a slider's or button's label. A character takes up to four bytes. */
enum { MAX_LABEL_CHARACTERS = 40, MAX_LABEL_BYTES = 4 * MAX_LABEL_CHARACTERS };

enum { STYLE_BALL, STYLE_PLAIN, STYLE_EYES, STYLE_TILES, STYLE_GROUND, STYLE_HIDDEN };
enum { SOUND_AUTO, SOUND_RUBBER, SOUND_WOOD, SOUND_GLASS, SOUND_METAL, SOUND_THUD, SOUND_BELL, SOUND_NONE };
enum { BLEND_NONE, BLEND_X, BLEND_Y };

typedef struct look {
    json_value bodies;
    range colors; /* of the config's colours; none for the default ones */
    range art;    /* of the config's art */
    uint32_t edge_color;
    int32_t style, sound, blend;
    double trail, path; /* seconds behind it, and ahead */
    double squash;
    carom_bool shadow, ripple, particles;
    carom_bool flash; /* if negative, only a dynamic body does */
} look;

/* What the player can hold down. */
typedef enum input { INPUT_LEFT, INPUT_RIGHT, INPUT_UP, INPUT_DOWN, INPUT_ACTION, INPUT_REWIND } input;

/* Runs joints' motors while an input is held. */
typedef struct motor_button {
    json_value joint_name;
    const char *label;
    int32_t input;
    double speed;
    double force; /* CAROM_AUTO for each motor's own */
} motor_button;

/* Moves kinematic bodies to and fro. */
typedef struct patrol {
    json_value bodies;
    vec travel;
    double period;
} patrol;

typedef struct slider_config {
    json_value source, bodies;
    const char *label, *key, *unit;
    double min, max; /* max is CAROM_AUTO to suit the value */
    double in_older_presets;
} slider_config;

enum { WHEN_TOUCH, WHEN_REST, WHEN_OUTSIDE, WHEN_GONE, WHEN_STRANDED };

typedef struct rule {
    json_value bodies, others;
    int32_t when;
    double min_speed, min_impulse, min_tilt, max_tilt;
    double blast_radius, blast_impulse; /* the radius is 0 for no explosion */
    int32_t outcome, points;
    carom_bool remove, respawn;
    const char *message;
} rule;

typedef struct config {
    json_document document;
    const char *title, *hint, *touch_hint, *unit;
    rect view;       /* with no area if the scene leaves it out */
    vec camera_size; /* the same */
    double grid;
    uint32_t backdrop_color, wall_color;
    carom_bool stars;
    range backdrop_art; /* of the config's art */

    json_value follow, pointer_names, player_names;
    double kick, pull, aim, aim_time; /* CAROM_AUTO to suit the scene's unit; 0 is off */
    carom_bool grab, reload;
    double turn;

    const char *game, *next;
    int32_t level_number, level_count, lives;

    ARRAY(look) looks; /* the first is for bodies that no other names */
    ARRAY(motor_button) buttons;
    ARRAY(patrol) patrols;
    ARRAY(slider_config) sliders;
    ARRAY(rule) rules;
    json_value presets;
    ARRAY(uint32_t) colors;
    drawable_list art;
    json_document default_sliders; /* read in place of a list that the scene leaves out */
    byte_array text;
} config;

/* `text` may be NULL. If the level is `crowded`, effects are off unless a look asks for them. The config must
 * not move, and is to be freed even if this fails. Later mistakes in it also go to `error`. */
bool config_read(config *out, memory *heap, const char *text, bool crowded, carom_error *error);
void config_free(config *config, memory *heap);

/* Whether a name or list of names has this body's name or tag. */
bool names_match(json_value names, const char *name, const char *tag);
/* A host makes a file name of a scene's name, so that may hold no dots or slashes. */
bool is_scene_name(const char *name);

#endif
