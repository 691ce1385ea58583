#include "import/settings.h"

#include "base/number.h"
#include "import/text.h"
#include "scene/forms.h"
#include "json/advice.h"

#include <math.h>

static const struct key_source {
    form_kind form;
    setting_owner owner;
    const char *nesting; /* of the form's keys in the owner */
    const char *prefix;  /* of a property's name */
} key_sources[] = {
    {FORM_WORLD, FOR_WORLD, "", ""},
    {FORM_BODY, FOR_BODY, "", ""},
    {FORM_SHAPE, FOR_SHAPE, "", ""},
    {FORM_MATERIAL, FOR_SHAPE, "material.", ""},
    {FORM_MOVER, FOR_BODY, "mover.", "mover."},
    {FORM_THRUSTER, FOR_BODY, "thruster.", "thruster."},
};

/* The drawing decides these. A property with such a name is the game's own. */
static const char *const drawn_keys[] = {"name",   "tag",    "position", "angle", "offset", "radius",
                                         "closed", "y_axis", "step",     "time",  NULL};

/* LDtk capitalizes names and allows no dot in them, and SVG uses hyphens. */
static int folded(char c) {
    return c == '.' || c == '-' ? '_' : tolower((unsigned char)c);
}

static bool is_spelling_of(const char *name, const char *prefix, const char *key) {
    for (; *prefix || *key; name++) {
        if (folded(*name) != folded(*(*prefix ? prefix++ : key++))) {
            return false;
        }
    }
    return *name == '\0';
}

static const char *flag_json(const char *name, const node *value) {
    if (same_ignoring_case(value->text, "true") || same(value->text, "1")) {
        return "true";
    }
    if (!same_ignoring_case(value->text, "false") && !same(value->text, "0")) {
        node_fail(value, "the property %s is \"%.40s\"; use true or false", name, value->text);
    }
    return "false";
}

/* NULL for a "type" that is none of a body's, since many games have a property of that name. */
static const char *choice_json(const property *what, const char *name, const node *value) {
    json_advice advice = {.word = value->text};
    for (const char *const *choice = what->choices; *choice; choice++) {
        if (same_ignoring_case(value->text, *choice)) {
            return job_format(value->file->job, "\"%s\"", *choice);
        }
        json_advice_offer(&advice, *choice);
    }
    if (!same(what->key, "type")) {
        node_fail(value, "the property %s is \"%.40s\"; %s", name, value->text, json_advice_text(&advice));
    }
    return NULL;
}

static void check_range(const property *what, const char *name, const node *value, double number) {
    carom_error error;
    if (check_number(name, number, what->min, what->max, &error) != CAROM_OK) {
        node_fail(value, "the property %s", error.message);
    }
}

static const char *number_json(const property *what, const char *name, const node *value) {
    double number = 0;
    bool is_whole = what->type == PROPERTY_INTEGER || what->type == PROPERTY_WORD;
    if (!parse_numbers(value->text, &number, 1) || (is_whole && number != floor(number))) {
        node_fail(value, "the property %s is \"%.40s\"; use a %s", name, value->text,
                  is_whole ? "whole number" : "number like 12 or 0.5, with a decimal point");
    }
    if (what->type != PROPERTY_WORD) {
        check_range(what, name, value, number);
    }
    return job_format(value->file->job, "%s", number_text(number).text);
}

/* Numbers with commas or spaces between them, in square brackets or not. */
static const char *list_json(const property *what, const char *name, const node *value) {
    import_job *job = value->file->job;
    const char *rest = skip_space(value->text);
    rest += *rest == '[';
    const char *json = "";
    int count = 0;
    for (double number = 0; count < SCENE_LAYERS && take_number(&rest, &number); count++) {
        json = job_format(job, "%s%s%s", json, count > 0 ? ", " : "", number_text(number).text);
    }
    rest = skip_space(rest + (*rest == ']'));
    if (*rest || (is_vec_property(what) && count != 2)) {
        node_fail(value, "the property %s is \"%.40s\"; use %s", name, value->text,
                  is_vec_property(what) ? "two numbers, like 0, -1" : "numbers of layers, like 0, 2");
    }
    return job_format(job, "[%s]", json);
}

static const char *value_json(const property *what, const char *name, const node *value) {
    if (same(what->key, "one_way") && !strpbrk(value->text, ", ")) {
        return same(flag_json(name, value), "true") ? "[0, -1]" : "[0, 0]";
    }
    switch (what->type) {
    case PROPERTY_FLAG:
        return flag_json(name, value);
    case PROPERTY_CHOICE:
        return choice_json(what, name, value);
    case PROPERTY_VEC:
    case PROPERTY_OPTIONAL_VEC:
    case PROPERTY_LAYERS:
        return list_json(what, name, value);
    default:
        return number_json(what, name, value);
    }
}

/* NULL unless it is a preset's name: games have materials of their own, for footsteps and the like. */
static const char *preset_json(const node *value) {
    for (uint32_t i = 0; carom_preset_name(i); i++) {
        if (same_ignoring_case(value->text, carom_preset_name(i))) {
            return job_format(value->file->job, "\"%s\"", carom_preset_name(i));
        }
    }
    return NULL;
}

/* Its JSON is NULL if the property is no key of the owners. */
static setting setting_of(unsigned owners, const char *name, const node *value) {
    if ((owners & FOR_SHAPE) && (same_ignoring_case(name, "solid") || same_ignoring_case(name, "collides"))) {
        return (setting){FOR_IMPORTER, "solid", flag_json(name, value)};
    }
    if ((owners & FOR_SHAPE) && same_ignoring_case(name, "material")) {
        return (setting){FOR_SHAPE, "material.base", preset_json(value)};
    }
    for (const struct key_source *source = key_sources; source < key_sources + COUNT_OF(key_sources);
         source++) {
        json_form form = scene_form_of(source->form).json;
        job_spend(value->file->job, form.count);
        for (uint32_t i = 0; (owners & source->owner) && i < form.count; i++) {
            const char *key = json_form_key(&form, &form.properties[i]);
            if (key && is_spelling_of(name, source->prefix, key) && !is_among(key, drawn_keys)) {
                return (setting){source->owner, job_format(value->file->job, "%s%s", source->nesting, key),
                                 value_json(&form.properties[i], name, value)};
            }
        }
    }
    return (setting){0};
}

void settings_read(settings *self, unsigned owners, const char *name, const node *value) {
    import_job *job = value->file->job;
    node trimmed = *value;
    trimmed.text = job_copy_trimmed(job, value->text, strlen(value->text));
    setting found = *trimmed.text ? setting_of(owners, name, &trimmed) : (setting){0};
    if (found.json) {
        *self = settings_with(job, *self, found);
    } else {
        job_note(job, "properties left out, as they set no scene key", name);
    }
}

settings settings_with(import_job *job, settings base, setting added) {
    setting *kept = JOB_NEW(job, setting);
    *kept = added;
    return settings_merge(job, base, (settings){kept, 1});
}

settings settings_merge(import_job *job, settings base, settings over) {
    if (base.count == 0 || over.count == 0) {
        return base.count == 0 ? over : base;
    }
    setting *merged = job_allocate(job, (base.count + over.count) * sizeof *merged);
    uint32_t count = 0;
    for (uint32_t b = 0, o = 0; b < base.count || o < over.count;) {
        int order = b == base.count ? 1 : o == over.count ? -1 : strcmp(base.at[b].key, over.at[o].key);
        merged[count++] = order < 0 ? base.at[b] : over.at[o];
        b += order <= 0;
        o += order >= 0;
    }
    return (settings){merged, count};
}

const char *settings_get(settings self, const char *key) {
    for (uint32_t i = 0; i < self.count; i++) {
        if (same(self.at[i].key, key)) {
            return self.at[i].json;
        }
    }
    return "";
}

/* Whether `b` says all that `a` says of a shape. */
static bool is_within(settings a, settings b) {
    for (uint32_t i = 0; i < a.count; i++) {
        if (a.at[i].owner == FOR_SHAPE && !same(a.at[i].json, settings_get(b, a.at[i].key))) {
            return false;
        }
    }
    return true;
}

bool settings_same_for_shape(settings a, settings b) {
    return is_within(a, b) && is_within(b, a);
}

bool settings_have(settings self, setting_owner owner, const char *start) {
    for (uint32_t i = 0; i < self.count; i++) {
        if (self.at[i].owner == owner && starts_with(self.at[i].key, start)) {
            return true;
        }
    }
    return false;
}

bool settings_say_solid(settings self) {
    return same(settings_get(self, "solid"), "true");
}

bool settings_say_not_solid(settings self) {
    return same(settings_get(self, "solid"), "false");
}

bool settings_say_one_way(settings self) {
    const char *direction = settings_get(self, "one_way");
    return *direction && !same(direction, "[0, 0]");
}

bool settings_say_moving(settings self) {
    const char *type = settings_get(self, "type");
    return *type ? !same(type, "\"static\"")
                 : settings_have(self, FOR_BODY, "mover.") || settings_have(self, FOR_BODY, "thruster.");
}

void settings_write(import_job *job, json_writer *writer, settings self, setting_owner owner) {
    const char *group = NULL; /* the key of the nested object that is open, with its dot */
    for (uint32_t i = 0; i < self.count; i++) {
        const setting *each = &self.at[i];
        if (each->owner != owner) {
            continue;
        }
        if (group && !starts_with(each->key, group)) {
            json_close(writer);
            group = NULL;
        }
        const char *dot = strchr(each->key, '.');
        if (dot && !group) {
            size_t length = (size_t)(dot - each->key);
            group = job_copy(job, each->key, length + 1);
            json_open_member(writer, job_copy(job, each->key, length), JSON_INLINE);
        }
        json_write_key(writer, dot ? dot + 1 : each->key);
        json_write_source(writer, each->json, strlen(each->json));
    }
    if (group) {
        json_close(writer);
    }
}
