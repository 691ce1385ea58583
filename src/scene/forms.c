#include "scene/forms.h"

#include <string.h>

/* clang-format off */

static const json_other_key scene_keys[] = {
    {"carom", "version", "The version of the format. A scene needs no other key."},
    {"$schema", "text", "Tells an editor where the JSON Schema is. Carom ignores it."},
    {"world", "world", "Gravity, units, bounds and other settings."},
    {"layers", "list of text", "Names for the layers, from layer 0 up."},
    {"materials", "map of material", "Materials by name. Each may be based on a preset or on another."},
    {"bodies", "list of body", "They keep this order in all output."},
    {"scatter", "list of scatter", "More bodies, made after those of `bodies`."},
    {"joints", "list of joint", "Between two bodies, or a body and the world."},
    {"fields", "list of field", "Magnets, and the gravity of planets."},
    {"actions", "list of action", "Things done to bodies at set times."},
    {"stage", "object", "Looks, controls and rules for the playground. The engine keeps it as written."},
    {0},
};

/* The walls come first, in the order of their sides. */
static const json_other_key world_keys[] = {
    {"bounds.min_x", "wall", "The wall at the least x."},
    {"bounds.max_x", "wall", "The wall at the greatest x."},
    {"bounds.min_y", "wall", "The wall at the least y."},
    {"bounds.max_y", "wall", "The wall at the greatest y."},
    {"bounds.material", "material", "Of all four walls."},
    {"bounds.on", "flag", "False keeps the corners, and leaves the world with no walls."},
    {0},
};

static const json_other_key wall_keys[] = {
    {"material", "material", "Overrides that of the bounds."},
    {0},
};

static const json_other_key body_keys[] = {
    {"shape", "shape", "Its one shape."},
    {"shapes", "list of shape", "Its shapes, in place of `shape`."},
    {"material", "material", "Of all its shapes."},
    {"thruster", "thruster", "A rocket motor."},
    {"mover", "mover", "Makes it a character, which answers to a stick and a jump button."},
    {0},
};

/* The outlines come first, in the order of their kinds. */
static const json_other_key shape_keys[] = {
    {"circle", "number", "A circle of this radius."},
    {"box", "pair", "A box of this width and height."},
    {"capsule", "list of pair", "A capsule with its ends centred on two points. It needs a `radius`."},
    {"polygon", "list of pair", "A polygon with these corners: convex or concave, in either order."},
    {"segment", "list of pair", "A line between two points: two-sided, with no thickness. On a dynamic body it is 1 cm thick."},
    {"chain", "list of pair", "Points joined by segments."},
    {"ellipse", "pair", "An ellipse of this width and height."},
    {"tiles", "tiles", "A grid of cells, on a static or kinematic body."},
    {"holes", "list of list of pair", "Outlines to cut out of a polygon."},
    {"material", "material", "Overrides the body's."},
    {"zone.on", "flag", "False keeps the zone's values, and switches it off."},
    {0},
};

static const json_other_key material_keys[] = {
    {"base", "text", "The preset or named material to start from."},
    {0},
};

static const json_other_key tiles_keys[] = {
    {"size", "pair", "The width and height of a cell."},
    {"rows", "list of row", "From the least y up. Each is text, in which `#` is solid and `.` empty, or a list of numbers."},
    {"legend", "map of tile", "For a character or a number, the shape or shapes in its cells, about a cell's centre. With no outline, a shape fills the cell."},
    {0},
};

static const json_other_key scatter_keys[] = {
    {"body", "body", "What is copied. A name of `rock` gives `rock-0`, `rock-1` and so on."},
    {0},
};

static const json_other_key joint_keys[] = {
    {"pivot", "pair", "A point in the world at which to put both anchors."},
    {"limits.on", "flag", "False keeps the limits, and switches them off."},
    {0},
};

/* In the order of their types, but for an explosion, whose keys are in the def's table. */
static const json_other_key action_keys[] = {
    {"impulse", "pair", "A blow at the centre of mass."},
    {"move", "pair", "Sets a mover's stick, until the next `move`."},
    {"jump", "flag", "Presses and holds a mover's jump button, or lets it go."},
    {"throttle", "number", "Sets a thruster's throttle, from 0 to 1."},
    {"launch", "pair", "Gives a mover this velocity, which letting go of the jump button does not cut."},
    {0},
};

#define SCATTER_ROW(name, key, type, min, max, meaning) {#name, key, offsetof(scatter_def, name), type, min, max, NULL, meaning}
#define SCATTER_PAIR(name, key, min, meaning) SCATTER_ROW(name, key, PROPERTY_VEC, min, INPUT_LIMIT, meaning)

static const scatter_def scatter_defaults = {.count = 1, .scale = {1, 1}};
static const property scatter_properties[] = {
    SCATTER_ROW(count, "count", PROPERTY_INTEGER, 0, SCENE_MAX_BODIES, "How many copies to make."),
    SCATTER_ROW(seed, "seed", PROPERTY_WORD, 0, 0, "The same seed gives the same bodies, on every platform."),
    SCATTER_PAIR(area_min, "area.min", -INPUT_LIMIT, "The corner of the area with the least x and y."),
    SCATTER_PAIR(area_max, "area.max", -INPUT_LIMIT, "The opposite corner."),
    SCATTER_ROW(gap, "gap", PROPERTY_NUMBER, 0, INPUT_LIMIT, "The least space between two copies."),
    SCATTER_PAIR(scale, "scale", INPUT_LEAST, "A range of factors for the size of the shapes."),
    SCATTER_PAIR(speed, "speed", 0, "A range of speeds to add, each in a direction of its own."),
    SCATTER_PAIR(velocity_min, "velocity.min", -INPUT_LIMIT, "The least velocity to add, in x and in y."),
    SCATTER_PAIR(velocity_max, "velocity.max", -INPUT_LIMIT, "The greatest."),
    SCATTER_PAIR(angle, "angle", -INPUT_LIMIT, "A range of angles to add."),
    SCATTER_PAIR(spin, "spin", -INPUT_LIMIT, "A range of spins to add."),
    SCATTER_PAIR(acceleration, "acceleration", 0, "A range of accelerations to add, each in a direction of its own."),
};

/* A form takes the rows of a def's table from `first` to `last`, or all of them. */
static const struct form_recipe {
    const char *type, *noun;
    def_kind def; /* DEF_KINDS for none */
    const json_other_key *others;
    const char *first, *last, *prefix;
} form_recipes[FORM_KINDS] = {
    {"scene", "a scene", DEF_KINDS, scene_keys, NULL, NULL, ""},
    {"world", "the world", DEF_WORLD, world_keys, NULL, NULL, ""},
    {"wall", "a wall", DEF_SHAPE, wall_keys, "user", "hooked", ""},
    {"body", "a body", DEF_BODY, body_keys, NULL, NULL, ""},
    {"shape", "a shape", DEF_SHAPE, shape_keys, NULL, NULL, ""},
    {"material", "a material", DEF_SHAPE, material_keys, "restitution", "friction_combine", "material."},
    {"tiles", "a tiles shape", DEF_KINDS, tiles_keys, NULL, NULL, ""},
    {"thruster", "a thruster", DEF_THRUSTER, NULL, NULL, NULL, ""},
    {"mover", "a mover", DEF_MOVER, NULL, NULL, NULL, ""},
    {"scatter", "a scatter", DEF_KINDS, scatter_keys, NULL, NULL, ""},
    {"joint", "a joint", DEF_JOINT, joint_keys, NULL, NULL, ""},
    {"field", "a field", DEF_FIELD, NULL, NULL, NULL, ""},
    {"action", "an action", DEF_ACTION, action_keys, NULL, NULL, ""},
};

/* clang-format on */

static uint32_t form_row_named(const json_form *form, const char *name) {
    uint32_t row = 0;
    while (row < form->count && strcmp(form->properties[row].name, name) != 0) {
        row++;
    }
    return row;
}

static void form_narrow(json_form *form, const char *first, const char *last, const char *prefix) {
    uint32_t start = form_row_named(form, first);
    form->count = form_row_named(form, last) + 1 - start;
    form->properties += start;
    form->prefix_length = (uint32_t)strlen(prefix);
}

/* Where a key that is out of place was most likely meant to go. */
static const char *form_home_of(const char *key) {
    static const form_kind homes[] = {FORM_SCENE, FORM_WORLD, FORM_MATERIAL, FORM_BODY, FORM_SHAPE};
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        json_form form = scene_form_of(homes[i]).json;
        if (json_form_has_key(&form, key)) {
            return homes[i] == FORM_SCENE ? "the outermost object" : form.noun;
        }
    }
    return NULL;
}

scene_form scene_form_of(form_kind kind) {
    const struct form_recipe *recipe = &form_recipes[kind];
    scene_form form = {recipe->type, NULL, {.noun = recipe->noun, .others = recipe->others}};
    if (kind == FORM_SCATTER) {
        form.defaults = &scatter_defaults;
        form.json.properties = scatter_properties;
        form.json.count = COUNT_OF(scatter_properties);
    } else if (recipe->def != DEF_KINDS) {
        const def_table *table = def_table_of(recipe->def);
        form.defaults = table->defaults;
        form.json.properties = table->properties;
        form.json.count = table->count;
        if (recipe->first) {
            form_narrow(&form.json, recipe->first, recipe->last, recipe->prefix);
        }
    }
    /* In the later forms a stray key is more often another word for one of their own. */
    form.json.home_of = kind <= FORM_MATERIAL ? form_home_of : NULL;
    return form;
}

json_form scene_group_form(form_kind kind) {
    json_form form = scene_form_of(kind).json;
    if (kind == FORM_WORLD) {
        form_narrow(&form, "bounds_min", "wrap", "bounds.");
    } else if (kind == FORM_SHAPE) {
        form_narrow(&form, "zone_acceleration", "zone_traction", "zone.");
    } else {
        form_narrow(&form, "lower", "upper", "limits.");
    }
    return form;
}

const char *scene_outline_key(int32_t index) {
    return index < CAROM_TILES ? shape_keys[index].key : NULL;
}

const char *scene_action_key(int32_t type) {
    return type == CAROM_ACTION_EXPLODE ? "explode" : action_keys[type - (type > CAROM_ACTION_EXPLODE)].key;
}

const char *scene_wall_key(int32_t side) {
    return side <= CAROM_WALL_MAX_Y ? world_keys[side].key + strlen("bounds.") : NULL;
}
