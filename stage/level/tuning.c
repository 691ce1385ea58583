#include "level/tuning.h"

#include "base/utf8.h"
#include "level/level.h"
#include "util/text.h"
#include "json/advice.h"
#include "json/read.h"

#include <string.h>

void tuning_reapply(const tuning *tuning, carom_world *world) {
    EACH (slider, slider, tuning->sliders) {
        if (slider->modified) {
            slider_apply(slider, world);
        }
    }
}

bool tuning_has_resized(const tuning *tuning) {
    EACH (slider, slider, tuning->sliders) {
        if (slider->modified && slider_resizes(slider)) {
            return true;
        }
    }
    return false;
}

slider *tuning_find_slider(const tuning *tuning, const char *label) {
    EACH (slider, slider, tuning->sliders) {
        if (text_equal(slider->label, label)) {
            return slider;
        }
    }
    return NULL;
}

preset *tuning_find_preset(const tuning *tuning, const char *name) {
    EACH (preset, entry, tuning->presets) {
        if (text_equal(entry->name, name)) {
            return entry;
        }
    }
    return NULL;
}

preset *tuning_add_preset(tuning *tuning, memory *heap, const char *name) {
    preset made = {.is_users = false};
    TEXT_COPY(made.name, name);
    for (uint32_t i = 0; i < tuning->sliders.count; i++) {
        made.values[i] = tuning->sliders.at[i].initial;
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it supposes an array with room and no block */
    return array_push(heap, &tuning->presets, made) ? &tuning->presets.at[tuning->presets.count - 1] : NULL;
}

bool tuning_matches(const tuning *tuning, const preset *entry) {
    for (uint32_t i = 0; i < tuning->sliders.count; i++) {
        if (tuning->sliders.at[i].value != entry->values[i]) {
            return false;
        }
    }
    return true;
}

bool tuning_is_default(const tuning *tuning) {
    return tuning_matches(tuning, &tuning->presets.at[0]);
}

/* By its label; or, while that is being retyped, by its place in the list. */
static const slider *earlier_slider(const tuning *old, const tuning *edited, uint32_t index) {
    const slider *found = tuning_find_slider(old, edited->sliders.at[index].label);
    if (!found && old->sliders.count == edited->sliders.count &&
        !tuning_find_slider(edited, old->sliders.at[index].label)) {
        found = &old->sliders.at[index];
    }
    return found;
}

void tuning_carry_over(tuning *edited, const tuning *old, carom_world *world) {
    for (uint32_t i = 0; i < edited->sliders.count; i++) {
        const slider *earlier = earlier_slider(old, edited, i);
        slider *later = &edited->sliders.at[i];
        if (earlier && earlier->property == later->property && earlier->initial == later->initial) {
            carom_error ignored; /* the slider then shows the scene's own value */
            slider_set(later, world, slider_include(later, earlier->value), &ignored);
        }
    }
}

bool is_preset_name(const char *name) {
    size_t length = strlen(name);
    return length > 0 && utf8_valid_length(name, length) == length &&
           text_character_count(name) <= MAX_LABEL_CHARACTERS;
}

static bool read_setting(const tuning *tuning, json_value setting, preset *made) {
    const char *label = json_string(json_key(setting));
    slider *slider = tuning_find_slider(tuning, label);
    if (!slider) {
        json_advice advice = {.word = label};
        EACH (struct slider, other, tuning->sliders) {
            json_advice_offer(&advice, other->label);
        }
        return json_fail(json_key(setting), "no slider has the label %s; %s",
                         json_describe(json_key(setting)).text, json_advice_text(&advice));
    }
    double *value = &made->values[slider - tuning->sliders.at];
    carom_error *error = setting.document->error;
    if (!json_read_number(setting, label, value)) {
        return false;
    }
    if (check_number(label, *value, slider->lowest, slider->highest, error) != CAROM_OK) {
        return json_blame(setting, error);
    }
    return slider_include(slider, *value) == *value || json_fail(setting, "a switch is 0 or 1");
}

static bool read_preset(tuning *tuning, memory *heap, json_value settings) {
    const char *name = json_string(json_key(settings));
    if (!is_preset_name(name) || tuning_find_preset(tuning, name)) {
        return json_fail(json_key(settings), "a preset needs a name of its own, of 1 to %d characters",
                         MAX_LABEL_CHARACTERS);
    }
    if (tuning->presets.count > MAX_PRESETS) {
        return json_fail(json_key(settings), "there are too many presets; use at most %d", MAX_PRESETS);
    }
    preset *made = tuning_add_preset(tuning, heap, name);
    if (!made) {
        return json_fail_for_memory(settings.document);
    }
    JSON_EACH(setting, json_type_of(settings) == JSON_OBJECT ? settings : (json_value){0}) {
        if (!read_setting(tuning, setting, made)) {
            return false;
        }
    }
    return json_expect_object(settings, "a preset");
}

static bool add_slider(tuning *tuning, memory *heap, const level *level, const slider_config *given) {
    slider slider;
    bool made = slider_create(&slider, heap, level, given);
    if (made && slider.targets.count > 0) {
        bool is_newer = json_exists(json_member(given->source, "in_older_presets"));
        slider.in_older_presets =
            is_newer ? slider_include(&slider, given->in_older_presets) : slider.initial;
        array_append(&tuning->sliders, slider);
    } else {
        array_free(heap, &slider.targets);
    }
    return made;
}

bool tuning_create(tuning *out, memory *heap, const level *level) {
    const config *config = &level->config;
    if (!array_reserve(heap, &out->sliders, config->sliders.count)) {
        return json_fail_for_memory(&config->document);
    }
    EACH (slider_config, given, config->sliders) {
        if (!add_slider(out, heap, level, given)) {
            return false;
        }
    }
    if (!tuning_add_preset(out, heap, "Default")) {
        return json_fail_for_memory(&config->document);
    }
    JSON_EACH(settings, config->presets) {
        if (!read_preset(out, heap, settings)) {
            return false;
        }
    }
    return true;
}

void tuning_free(tuning *tuning, memory *heap) {
    EACH (slider, slider, tuning->sliders) {
        array_free(heap, &slider->targets);
    }
    array_free(heap, &tuning->sliders);
    array_free(heap, &tuning->presets);
}
