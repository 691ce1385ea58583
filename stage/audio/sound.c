#include "audio/sound.h"

#include "util/noise.h"

#include <string.h>

#define QUIETEST_IMPACT 0.015 /* as a fraction of the level's reference speed */

/* Of the impacts in one frame, only so many of the strongest are heard. */
enum { IMPACTS_A_FRAME = 4 };

typedef enum jingle {
    JINGLE_KICK,
    JINGLE_JUMP,
    JINGLE_PRIZE,
    JINGLE_RESPAWN,
    JINGLE_WON,
    JINGLE_LOST
} jingle;

static const timbre timbres[] = {
    [SOUND_RUBBER] = {190, 0.05, {1, 1.59, 2.3}, {1, 0.4, 0.15}, 0.1},
    [SOUND_WOOD] = {420, 0.022, {1, 2.4, 4.1}, {1, 0.5, 0.25}, 0.4},
    [SOUND_GLASS] = {1150, 0.02, {1, 2.3, 3.9}, {0.8, 0.4, 0.2}, 0.35},
    [SOUND_METAL] = {900, 0.07, {1, 2.76, 5.4}, {0.7, 0.45, 0.25}, 0.3},
    [SOUND_THUD] = {95, 0.045, {1, 1.5, 2.2}, {1.2, 0.5, 0.2}, 0.15},
    [SOUND_BELL] = {660, 0.14, {1, 2, 3.01}, {0.8, 0.25, 0.1}, 0},
};

static const timbre blast = {48, 0.3, {1, 1.37, 2.1}, {1.4, 0.9, 0.5}, 1.5};

static void start_voice(sound *self, voice started) {
    if (self->enabled) {
        synth_start_voice(&self->synth, started);
    }
}

static void play_jingle(sound *self, jingle which) {
    static const struct {
        int32_t timbre;
        double gain, beat;
        double hertz[4];
    } jingles[] = {
        [JINGLE_KICK] = {SOUND_RUBBER, 0.3, 0, {260}},
        [JINGLE_JUMP] = {SOUND_RUBBER, 0.14, 0.04, {330, 494}},
        [JINGLE_PRIZE] = {SOUND_BELL, 0.16, 0.07, {988, 1319}},
        [JINGLE_RESPAWN] = {SOUND_RUBBER, 0.25, 0.09, {294, 220}},
        [JINGLE_WON] = {SOUND_BELL, 0.22, 0.11, {523, 659, 784, 1047}},
        [JINGLE_LOST] = {SOUND_BELL, 0.22, 0.17, {311, 262, 196}},
    };
    for (int i = 0; i < 4 && jingles[which].hertz[i] > 0; i++) {
        start_voice(self, (voice){&timbres[jingles[which].timbre], jingles[which].hertz[i],
                                  jingles[which].gain, 0.5, -i * jingles[which].beat, 0});
    }
}

static int32_t sound_of_material(carom_world *world, carom_shape shape) {
    carom_shape_def def = carom_shape_def_default();
    carom_shape_get(world, shape, &def);
    if (def.restitution < 0.25) {
        return def.density < 1 ? SOUND_WOOD : SOUND_THUD;
    }
    if (def.density >= 5) {
        return SOUND_METAL;
    }
    return def.restitution < 0.6 ? SOUND_WOOD : def.friction < 0.4 ? SOUND_GLASS : SOUND_RUBBER;
}

/* A static body that has been given a sound is heard first, and otherwise the smaller dynamic body. */
static double sound_priority(const actor *actor) {
    if (!actor) {
        return 0;
    }
    return actor->type == CAROM_DYNAMIC       ? 1 + 1 / (1 + actor->bounding_radius)
           : actor->look->sound != SOUND_AUTO ? 3
                                              : 0;
}

static void sound_impact(sound *self, const carom_event *impact) {
    const level *level = self->session->level;
    const actor *a = actors_find(&level->actors, impact->a);
    const actor *b = actors_find(&level->actors, impact->b);
    const actor *actor = sound_priority(a) >= sound_priority(b) ? a : b;
    if (!actor || actor->look->sound == SOUND_NONE) {
        return;
    }
    int32_t timbre = actor->look->sound != SOUND_AUTO
                         ? actor->look->sound
                         : sound_of_material(level->world, actor == a ? impact->shape_a : impact->shape_b);
    double meters = max_f64(actor->bounding_radius / level->settings.units_per_meter, 1e-9);
    double detune =
        0.98 + 0.04 * noise_at(self->synth.noise_seed++); /* or repeats would sound like a machine */
    double across = (camera_to_screen(self->camera, impact->point).x - self->camera->viewport.min.x) /
                    rect_size(self->camera->viewport).x;
    start_voice(self,
                (voice){.timbre = &timbres[timbre],
                        .hertz = timbres[timbre].hertz * clamp_f64(sqrt(0.2 / meters), 0.4, 2.5) * detune,
                        .gain = 0.45 * level_impact_strength(level, impact),
                        .pan = 0.2 + 0.6 * clamp_f64(across, 0, 1)});
}

/* The engine has no event for a jump, so it is detected by the sudden rise. */
static void sound_jump(sound *self) {
    const actor *actor = self->session->level->player;
    double gravity = 0;
    vec down = level_down(self->session->level, &gravity);
    double rising = actor && actor->has_mover && actor->state ? -dot(actor->state->velocity, down) : 0;
    bool asked = input_is_held(self->session, INPUT_ACTION) || input_is_held(self->session, INPUT_UP);
    if (asked && gravity > 0 && rising > max_f64(self->rising_speed, 0) + 0.15 * gravity) {
        play_jingle(self, JINGLE_JUMP);
    }
    self->rising_speed = rising;
}

static void sound_impacts(sound *self, const carom_event *events, uint32_t count) {
    const carom_event *strongest[IMPACTS_A_FRAME] = {NULL};
    for (uint32_t i = 0; i < count; i++) {
        const carom_event *candidate =
            level_impact_strength(self->session->level, &events[i]) > QUIETEST_IMPACT ? &events[i] : NULL;
        for (int rank = 0; candidate && rank < IMPACTS_A_FRAME; rank++) {
            if (!strongest[rank] || candidate->speed > strongest[rank]->speed) {
                const carom_event *weaker = strongest[rank];
                strongest[rank] = candidate;
                candidate = weaker;
            }
        }
    }
    for (int rank = 0; rank < IMPACTS_A_FRAME && strongest[rank]; rank++) {
        sound_impact(self, strongest[rank]);
    }
}

void sound_handle_event(sound *self, const session_event *event) {
    const session *session = self->session;
    int32_t outcome = session->game.score.outcome;
    if (event->kind == SESSION_ADVANCED) {
        sound_impacts(self, session->playback.events.at, session->playback.events.count);
        sound_jump(self);
    } else if (event->kind == SESSION_LAUNCHED) {
        play_jingle(self, JINGLE_KICK);
    } else if (event->kind == SESSION_EXPLODED) {
        start_voice(self, (voice){.timbre = &blast, .hertz = blast.hertz, .gain = 0.5, .pan = 0.5});
    } else if (event->kind == SESSION_RULE_APPLIED && outcome != STAGE_PLAYING) {
        play_jingle(self, outcome == STAGE_WON ? JINGLE_WON : JINGLE_LOST);
    } else if (event->respawned || event->removed) {
        play_jingle(self, event->respawned ? JINGLE_RESPAWN : JINGLE_PRIZE);
    }
}

void sound_advance(sound *self, double seconds) {
    synth *synth = &self->synth;
    synth_age_voices(synth, seconds);
    nozzle jet;
    bool running = !self->session->playback.paused && !self->session->playback.in_past;
    synth->throttle = running && self->session->level->player &&
                              level_nozzle(self->session->level, self->session->level->player, &jet)
                          ? jet.throttle
                          : 0;
}

void sound_mix(sound *self, float *samples, uint32_t frames, double rate) {
    memset(samples, 0, 2 * sizeof *samples * frames);
    if (self->enabled && rate >= 1000 && rate <= 1e6) {
        synth_mix(&self->synth, samples, frames, rate);
    } else {
        memset(self->synth.voices, 0, sizeof self->synth.voices);
    }
}
