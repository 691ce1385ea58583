#include "ui/ui.h"
#include "util/text.h"

static const struct fixed_control {
    int32_t group, kind;
    uint32_t subject;
    int32_t key;
    const char *id, *label, *shortcut;
} fixed_controls[] = {
    {STAGE_GROUP_PLAY, STAGE_HOLD, INPUT_LEFT, 0, "left", NULL, "←"},
    {STAGE_GROUP_PLAY, STAGE_HOLD, INPUT_RIGHT, 0, "right", NULL, "→"},
    {STAGE_GROUP_PLAY, STAGE_HOLD, INPUT_UP, 0, "up", NULL, "↑"},
    {STAGE_GROUP_PLAY, STAGE_HOLD, INPUT_DOWN, 0, "down", NULL, "↓"},
    {STAGE_GROUP_PLAY, STAGE_HOLD, INPUT_ACTION, 0, "action", NULL, "Space"},
    {STAGE_GROUP_TIME, STAGE_TOGGLE, TOGGLE_PAUSE, 'p', "pause", "Pause", "P"},
    {STAGE_GROUP_TIME, STAGE_COMMAND, COMMAND_STEP, '.', "step", "Step", "."},
    {STAGE_GROUP_TIME, STAGE_TOGGLE, TOGGLE_SLOW, 't', "slow", "Slow motion", "T"},
    {STAGE_GROUP_TIME, STAGE_HOLD, INPUT_REWIND, 0, "rewind", "Rewind", "Z"},
    {STAGE_GROUP_TIME, STAGE_COMMAND, COMMAND_RESET, 'r', "reset", "Reset", "R"},
    {STAGE_GROUP_TIME, STAGE_SLIDER, NONE, 0, "timeline", "Timeline", ""},
    {STAGE_GROUP_GAME, STAGE_COMMAND, COMMAND_NEXT, STAGE_KEY_ENTER, "next", "Continue", "Enter"},
    {STAGE_GROUP_GAME, STAGE_COMMAND, COMMAND_FIRST_LEVEL, 0, "first-level", "First level", ""},
    {STAGE_GROUP_INSPECT, STAGE_TOGGLE, OVERLAY_SPEED, '1', "speed", "Speed colour", "1"},
    {STAGE_GROUP_INSPECT, STAGE_TOGGLE, OVERLAY_ARROWS, '2', "arrows", "Velocity", "2"},
    {STAGE_GROUP_INSPECT, STAGE_TOGGLE, OVERLAY_OUTLINES, '3', "outlines", "Outlines", "3"},
    {STAGE_GROUP_INSPECT, STAGE_TOGGLE, OVERLAY_CONTACTS, '4', "contacts", "Contacts", "4"},
    {STAGE_GROUP_INSPECT, STAGE_TOGGLE, OVERLAY_SLEEP, '5', "sleep", "Sleep", "5"},
    {STAGE_GROUP_INSPECT, STAGE_TOGGLE, OVERLAY_PLOTS, '6', "plots", "Plots", "6"},
    {STAGE_GROUP_INSPECT, STAGE_TOGGLE, OVERLAY_TIMING, '7', "timing", "Timing", "7"},
    {STAGE_GROUP_VIEW, STAGE_TOGGLE, TOGGLE_EFFECTS, 'e', "effects", "Effects", "E"},
    {STAGE_GROUP_VIEW, STAGE_TOGGLE, TOGGLE_SOUND, 'm', "sound", "Sound", "M"},
    {STAGE_GROUP_VIEW, STAGE_TOGGLE, TOGGLE_FOLLOW, 'f', "follow", "Follow", "F"},
    {STAGE_GROUP_VIEW, STAGE_COMMAND, COMMAND_FIT, '0', "fit", "Fit view", "0"},
};

/* The label of a fixed control in this scene, or NULL if the scene has no use for it. */
static const char *label_here(const ui *self, const struct fixed_control *row) {
    const config *config = &self->session->level->config;
    if (row->group == STAGE_GROUP_PLAY) {
        return input_label(self->session, (input)row->subject);
    }
    if (row->group == STAGE_GROUP_GAME) {
        bool used =
            row->subject == COMMAND_NEXT ? config->rules.count > 0 : config->game && config->level_number > 1;
        return used ? row->label : NULL;
    }
    return row->label;
}

static void add_control(ui *self, control made, const char *prefix, const char *name, const char *label) {
    TEXT_FORMAT(made.info.id, "%s%s", prefix, name);
    TEXT_COPY(made.info.label, label);
    made.info.enabled = 1;
    (void)array_push(self->session->heap, &self->controls, made);
}

static void add_fixed_controls(ui *self, int32_t first_group, int32_t last_group) {
    for (size_t i = 0; i < COUNT_OF(fixed_controls); i++) {
        const struct fixed_control *row = &fixed_controls[i];
        const char *label = label_here(self, row);
        if (label && row->group >= first_group && row->group <= last_group) {
            control made = {
                {.max = 1, .step = 1, .kind = row->kind, .group = row->group}, row->subject, row->key};
            made.info.steers =
                row->group == STAGE_GROUP_PLAY && !input_has_motor(self->session, (input)row->subject);
            TEXT_COPY(made.info.shortcut, row->shortcut);
            add_control(self, made, "", row->id, label);
        }
    }
}

void controls_rebuild(ui *self) {
    const tuning *tuning = &self->session->level->tuning;
    self->controls.count = 0;
    add_fixed_controls(self, STAGE_GROUP_PLAY, STAGE_GROUP_GAME);
    for (uint32_t i = 0; i < tuning->sliders.count; i++) {
        const slider *slider = &tuning->sliders.at[i];
        stage_control info = {.initial = slider->initial,
                              .kind = slider->is_switch ? STAGE_TOGGLE : STAGE_SLIDER,
                              .group = STAGE_GROUP_TUNE};
        add_control(self, (control){info, i, 0}, "tune:", slider->label, slider->label);
    }
    for (uint32_t i = 0; tuning->sliders.count > 0 && i < tuning->presets.count; i++) {
        const preset *choice = &tuning->presets.at[i];
        stage_control info = {.max = 1,
                              .step = 1,
                              .kind = STAGE_CHOICE,
                              .group = STAGE_GROUP_PRESETS,
                              .removable = choice->is_users};
        add_control(self, (control){info, i, 0}, "preset:", choice->name, choice->name);
    }
    add_fixed_controls(self, STAGE_GROUP_INSPECT, STAGE_GROUP_VIEW);
    self->session->status.controls_version++;
    controls_refresh(self);
}

static void refresh_slider(const ui *self, control *item) {
    const level *level = self->session->level;
    stage_control *info = &item->info;
    if (item->subject != NONE) {
        const slider *slider = &level->tuning.sliders.at[item->subject];
        info->value = slider->value;
        info->min = slider->min;
        info->max = slider->max;
        info->step = slider->step;
        TEXT_FORMAT(info->reading, "%s%s%s", text_number(slider->value, 100 * slider->step).text,
                    slider->unit[0] ? " " : "", slider->unit);
        return;
    }
    carom_history_state history;
    carom_history_read(level->world, &history, sizeof history);
    carom_world_stats stats = level_stats(level);
    info->step = 1 / level->settings.rate;
    info->value = stats.time;
    info->min =
        min_f64(stats.time, stats.time + ((double)history.first_step - (double)stats.step) * info->step);
    info->max =
        max_f64(stats.time, stats.time + ((double)history.last_step - (double)stats.step) * info->step);
    TEXT_FORMAT(info->reading, "%.2f s", stats.time);
}

/* Several presets may have the same values, so the one last chosen goes first. */
static uint32_t matching_preset(const tuning *tuning) {
    for (uint32_t i = 0; i < tuning->presets.count; i++) {
        uint32_t index = (tuning->chosen + i) % tuning->presets.count;
        if (tuning_matches(tuning, &tuning->presets.at[index])) {
            return index;
        }
    }
    return NONE;
}

static bool *toggle_state(const ui *self, uint32_t toggle) {
    switch (toggle) {
    case TOGGLE_PAUSE:
        return &self->session->playback.paused;
    case TOGGLE_SLOW:
        return &self->session->playback.slow_motion;
    case TOGGLE_EFFECTS:
        return &self->view->effects.enabled;
    case TOGGLE_SOUND:
        return &self->sound->enabled;
    case TOGGLE_FOLLOW:
        return &self->view->camera.follows;
    default:
        return &self->view->overlays[toggle];
    }
}

void controls_refresh(ui *self) {
    uint32_t chosen = matching_preset(&self->session->level->tuning);
    EACH (control, item, self->controls) {
        stage_control *info = &item->info;
        if (info->kind == STAGE_SLIDER || info->group == STAGE_GROUP_TUNE) {
            refresh_slider(self, item);
        } else if (info->kind == STAGE_TOGGLE) {
            info->value = *toggle_state(self, item->subject);
        } else if (info->kind == STAGE_HOLD) {
            info->value = input_is_held(self->session, (input)item->subject);
        } else if (info->kind == STAGE_CHOICE) {
            info->value = item->subject == chosen;
        } else if (item->subject == COMMAND_NEXT) {
            info->enabled = self->session->game.score.outcome != STAGE_PLAYING;
        }
    }
    self->session->status.time = level_stats(self->session->level).time;
    self->session->status.outcome = self->session->game.score.outcome;
    self->session->status.shots = self->session->game.score.shots;
    self->session->status.best = progress_best(self->session);
}

static void set_slider(ui *self, uint32_t index, double value) {
    level *level = self->session->level;
    slider *slider = &level->tuning.sliders.at[index];
    carom_error error;
    /* A link may hold a value from a range that a preset of the sender's had widened. */
    if (!slider_set(slider, level->world, slider_include(slider, value), &error)) {
        session_notify(self->session, error.message);
    }
    level_refresh(level, self->session->heap);
}

static void choose_preset(ui *self, uint32_t index) {
    level *level = self->session->level;
    bool still = level_stats(level).awake_bodies == 0;
    level->tuning.chosen = index;
    for (uint32_t i = 0; i < level->tuning.sliders.count; i++) {
        set_slider(self, i, level->tuning.presets.at[index].values[i]);
    }
    /* Bodies at rest would show nothing of the change. */
    if (still && level->config.rules.count == 0 && !level->player) {
        playback_reset(self->session);
    }
}

static void set_toggle(ui *self, uint32_t toggle, bool enabled) {
    if (toggle == TOGGLE_FOLLOW && enabled && !self->view->camera.follows) {
        self->session->level->camera_target = self->session->level->selected;
    }
    *toggle_state(self, toggle) = enabled;
    if (toggle == TOGGLE_EFFECTS) {
        effects_clear(self->view);
    }
}

static void do_command(ui *self, command which) {
    switch (which) {
    case COMMAND_STEP:
        self->session->playback.paused = true;
        gesture_advance(self, 0);
        playback_step_once(self->session);
        effects_advance(self->view, 1 / self->session->level->settings.rate);
        break;
    case COMMAND_RESET:
        playback_reset(self->session);
        break;
    case COMMAND_NEXT:
        game_continue(self->session);
        break;
    case COMMAND_FIRST_LEVEL:
        game_go_to_first_level(self->session);
        break;
    case COMMAND_FIT:
        camera_fit(&self->view->camera, self->session->level);
        break;
    }
}

void controls_set(ui *self, const control *which, double value) {
    uint32_t subject = which->subject;
    int32_t kind = which->info.kind;
    if (kind == STAGE_SLIDER && subject == NONE) {
        carom_world_stats stats = level_stats(self->session->level);
        self->session->playback.paused = true; /* or the next frame would give up the future */
        playback_seek(self->session,
                      (double)stats.step + (value - stats.time) * self->session->level->settings.rate);
    } else if (which->info.group == STAGE_GROUP_TUNE) {
        set_slider(self, subject, value);
    } else if (kind == STAGE_TOGGLE) {
        set_toggle(self, subject, value != 0);
    } else if (kind == STAGE_HOLD) {
        uint32_t others = self->session->held.inputs[FROM_CONTROLS] & ~(1U << subject);
        input_hold(self->session, FROM_CONTROLS, others | (value != 0 ? 1U << subject : 0));
    } else if (kind == STAGE_CHOICE && value != 0) {
        choose_preset(self, subject);
    } else if (value != 0 && which->info.enabled) {
        do_command(self, (command)subject);
    }
    controls_refresh(self);
}

void controls_press(ui *self, const control *which) {
    if (which) {
        controls_set(self, which, which->info.kind != STAGE_TOGGLE || which->info.value == 0);
    }
}

control *controls_find(const ui *self, const char *id) {
    EACH (control, item, self->controls) {
        if (text_equal(item->info.id, id)) {
            return item;
        }
    }
    return NULL;
}
