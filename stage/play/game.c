#include "math/elementary.h"
#include "play/session.h"
#include "util/text.h"

#include <string.h>

enum { MAX_SCORE_HISTORY = 1024 };

void game_begin(session *self) {
    const config *config = &self->level->config;
    game *game = &self->game;
    game->score = (score){0};
    game->history.count = game->state_rules = 0;
    game->counts_shots = config->game && self->level->pointer_target;
    game->counts_points = false;
    for (uint32_t i = 0; i < config->rules.count; i++) {
        game->counts_points |= config->rules.at[i].points != 0;
        int32_t when = config->rules.at[i].when;
        game->state_rules |= when == WHEN_OUTSIDE || when == WHEN_STRANDED ? 1U << i : 0;
    }
    (void)array_reserve(self->heap, &game->history, MAX_SCORE_HISTORY);
}

static void record_score(session *self, uint64_t step) {
    game *game = &self->game;
    if (game->history.count == MAX_SCORE_HISTORY) {
        game->history.count /= 2;
        memmove(game->history.at, game->history.at + game->history.count,
                game->history.count * sizeof(score));
    }
    game->score.step = step;
    (void)array_push(self->heap, &game->history, game->score);
}

/* It holds from the next step, since the history's state for this one is from before the player acted. */
static void record_player_change(session *self) {
    record_score(self, level_stats(self->level).step + 1);
}

static uint32_t scores_until_now(const session *self) {
    uint64_t step = level_stats(self->level).step;
    uint32_t count = self->game.history.count;
    while (count > 0 && self->game.history.at[count - 1].step > step) {
        count--;
    }
    return count;
}

void game_restore_score(session *self) {
    uint32_t count = scores_until_now(self);
    self->game.score = count > 0 ? self->game.history.at[count - 1] : (score){0};
}

void game_truncate_history(session *self) {
    self->game.history.count = scores_until_now(self);
}

void game_count_shot(session *self) {
    if (self->game.counts_shots && self->game.score.outcome == STAGE_PLAYING) {
        self->game.score.shots++;
        record_player_change(self);
    }
}

void game_disqualify(session *self, disqualification reason) {
    score *score = &self->game.score;
    if (score->disqualified == QUALIFIED && score->outcome == STAGE_PLAYING) {
        score->disqualified = reason;
        record_player_change(self);
    }
}

/* ---- Levels ---- */

static void request_level(session *self, const char *name) {
    if (name && !text_equal(name, self->status.name)) {
        self->request = STAGE_WANTS_SCENE;
        TEXT_COPY(self->status.wanted, name);
    }
}

bool game_has_next_level(const session *self) {
    return self->game.score.outcome == STAGE_WON && self->level->config.next;
}

void game_continue(session *self) {
    if (game_has_next_level(self) && !text_equal(self->level->config.next, self->status.name)) {
        request_level(self, self->level->config.next);
    } else {
        playback_reset(self);
    }
}

void game_go_to_first_level(session *self) {
    progress_restart(self);
    request_level(self, self->level->config.game);
}

/* ---- Rules ---- */

double game_safe_speed(const session *self, const actor *actor) {
    double least = 0;
    for (uint32_t rules = actor->subject_rules; rules; rules &= rules - 1) {
        const rule *rule = &self->level->config.rules.at[lowest_bit(rules)];
        if (rule->outcome == STAGE_LOST && rule->min_speed > 0 && (least == 0 || rule->min_speed < least)) {
            least = rule->min_speed;
        }
    }
    return least;
}

bool game_takes_away(const session *self, const actor *actor, const struct actor *touched) {
    for (uint32_t rules = actor->subject_rules; rules; rules &= rules - 1) {
        uint32_t index = lowest_bit(rules);
        const rule *rule = &self->level->config.rules.at[index];
        bool is_certain = rule->min_speed + rule->min_impulse + rule->min_tilt == 0 && rule->max_tilt == PI;
        if (rule->when == WHEN_TOUCH && (rule->remove || rule->respawn) && is_certain &&
            (!json_exists(rule->others) || (touched && touched->partner_rules >> index & 1U))) {
            return true;
        }
    }
    return false;
}

static void end_game(session *self, int32_t outcome, const char *message) {
    if (!tuning_is_default(&self->level->tuning)) {
        self->game.score.disqualified = DISQUALIFIED_BY_TUNING;
    }
    self->game.score.outcome = outcome;
    self->game.score.message = message;
    self->game.since_outcome = 0;
    pointer_release(self);
    progress_record_outcome(self);
}

static bool is_present(const level *level, const actor *actor, carom_body_state *state) {
    return carom_body_read(level->world, actor->body, state, sizeof *state) == CAROM_OK;
}

static void evaluate_gone_rules(session *self);

static void explode(session *self, const rule *rule, const actor *actor, vec place) {
    carom_explosion_def blast = carom_explosion_def_default();
    blast.body = actor->body;
    blast.radius = rule->blast_radius;
    blast.impulse = rule->blast_impulse;
    carom_world_explode(self->level->world, &blast);
    session_emit(self, (session_event){SESSION_EXPLODED, actor, place, .radius = blast.radius});
}

/* `state` is NULL for a rule about bodies that are gone. */
static void apply_rule(session *self, const rule *rule, const actor *actor, const carom_body_state *state) {
    const level *level = self->level;
    score *score = &self->game.score;
    bool last_life = rule->respawn && level->config.lives > 0 && ++score->lives_lost >= level->config.lives;
    bool removed = state && (rule->remove || last_life);
    score->points = (int32_t)clamp_f64((double)score->points + rule->points, -1e9, 1e9);
    if (state && rule->blast_radius > 0) {
        explode(self, rule, actor, state->position);
    }
    if (removed) {
        carom_body_destroy(level->world, actor->body);
    } else if (state && rule->respawn) {
        actor_respawn(actor, level->world);
    }
    if (rule->outcome != STAGE_PLAYING || last_life) {
        end_game(self, last_life ? STAGE_LOST : rule->outcome, last_life ? NULL : rule->message);
    } else if (rule->message) {
        session_notify(self, rule->message);
    }
    session_emit(self, (session_event){SESSION_RULE_APPLIED, actor, state ? state->position : ZERO_VEC,
                                       .removed = removed, .respawned = rule->respawn});
    record_score(self, level_stats(level).step);
    if (removed) {
        evaluate_gone_rules(self);
    }
}

static void evaluate_gone_rules(session *self) {
    const level *level = self->level;
    for (uint32_t i = 0; i < level->config.rules.count && self->game.score.outcome == STAGE_PLAYING; i++) {
        bool gone = level->config.rules.at[i].when == WHEN_GONE && !(self->game.score.fired_rules >> i & 1U);
        for (uint32_t k = 0; gone && k < level->actors.list.count; k++) {
            carom_body_state state;
            gone = !(level->actors.list.at[k].subject_rules >> i & 1U) ||
                   !is_present(level, &level->actors.list.at[k], &state);
        }
        if (gone) {
            self->game.score.fired_rules |= 1U << i;
            apply_rule(self, &level->config.rules.at[i], NULL, NULL);
        }
    }
}

/* A bit for each rule that is "with" something that the body lies on. */
static uint32_t partner_rules_at_rest(session *self, const actor *actor) {
    const level *level = self->level;
    level_read_contacts(self->level, self->heap);
    uint32_t partner_rules = 0;
    EACH (carom_contact, contact, level->contacts) {
        if (contact->a.bits == actor->body.bits || contact->b.bits == actor->body.bits) {
            const struct actor *other =
                actors_find(&level->actors, contact->a.bits == actor->body.bits ? contact->b : contact->a);
            partner_rules |= other ? other->partner_rules : 0;
        }
    }
    return partner_rules;
}

/* What a rule asks of the body itself. True for the rules that events set off. */
static bool is_in_state(const level *level, int32_t when, const actor *actor, const carom_body_state *state) {
    if (when == WHEN_STRANDED) {
        carom_thruster_def thruster = carom_thruster_def_default();
        carom_thruster_get(level->world, actor->body, &thruster, NULL);
        return state->asleep && thruster.fuel == 0;
    }
    return when != WHEN_OUTSIDE ||
           !rect_contains(rect_inflate(level->extent, actor->bounding_radius), state->position);
}

/* `speed` is CAROM_AUTO for the body's own. `impulse` is that of a touch. */
static void evaluate_rules(session *self, int32_t when, const actor *actor, uint32_t partner_rules,
                           double speed, double impulse) {
    const level *level = self->level;
    for (uint32_t rules = actor->subject_rules; rules && self->game.score.outcome == STAGE_PLAYING;
         rules &= rules - 1) {
        uint32_t index = lowest_bit(rules);
        const rule *rule = &level->config.rules.at[index];
        carom_body_state state;
        if (rule->when != when || (json_exists(rule->others) && !(partner_rules >> index & 1U)) ||
            !is_present(level, actor, &state)) {
            continue;
        }
        rot turn = rot_from_angle(state.angle);
        double tilt = min_f64(fabs(angle_of((vec){turn.cos, turn.sin})), PI);
        bool fast = (speed == CAROM_AUTO ? vec_length(state.velocity) : fabs(speed)) >= rule->min_speed;
        if (fast && fabs(impulse) >= rule->min_impulse && is_in_state(level, when, actor, &state) &&
            tilt >= rule->min_tilt && tilt <= rule->max_tilt) {
            apply_rule(self, rule, actor, &state);
        }
    }
}

void game_handle_event(session *self, const carom_event *event) {
    const level *level = self->level;
    if (level->config.rules.count == 0) {
        return;
    }
    const actor *a = actors_find(&level->actors, event->a);
    if (event->kind == CAROM_EVENT_SLEEP && a && a->subject_rules) {
        evaluate_rules(self, WHEN_REST, a, partner_rules_at_rest(self, a), 0, 0);
    }
    if (event->kind != CAROM_EVENT_IMPACT && event->kind != CAROM_EVENT_BEGIN &&
        event->kind != CAROM_EVENT_ENTER) {
        return;
    }
    const actor *b = actors_find(&level->actors, event->b);
    double speed = event->kind == CAROM_EVENT_ENTER ? CAROM_AUTO : event->speed;
    if (a) {
        evaluate_rules(self, WHEN_TOUCH, a, b ? b->partner_rules : 0, speed, event->impulse);
    }
    if (b) {
        evaluate_rules(self, WHEN_TOUCH, b, a ? a->partner_rules : 0, speed, event->impulse);
    }
}

void game_check_states(session *self) {
    const actor_table *actors = &self->level->actors;
    for (uint32_t i = 0; self->game.state_rules && i < actors->list.count; i++) {
        if (actors->list.at[i].subject_rules & self->game.state_rules) {
            evaluate_rules(self, WHEN_OUTSIDE, &actors->list.at[i], 0, CAROM_AUTO, 0);
            evaluate_rules(self, WHEN_STRANDED, &actors->list.at[i], 0, CAROM_AUTO, 0);
        }
    }
}
