/* A scene's rules, and the score. The score is kept beside the world's history, so it rewinds too. */
#ifndef CAROM_STAGE_PLAY_GAME_H
#define CAROM_STAGE_PLAY_GAME_H

#include "level/actors.h"
#include "stage.h"

typedef struct session session;

/* Why a score is no record: it was made under other physics, or by moving bodies with the pointer. */
typedef enum disqualification { QUALIFIED, DISQUALIFIED_BY_TUNING, DISQUALIFIED_BY_POINTER } disqualification;

typedef struct score {
    uint64_t step; /* from which it holds */
    int32_t outcome, points, lives_lost;
    uint32_t shots;
    disqualification disqualified;
    uint32_t fired_rules; /* a bit for each "gone" rule that has fired, which each does once */
    const char *message;  /* of the outcome, or NULL */
} score;

typedef struct game {
    score score;
    ARRAY(score) history;
    bool counts_shots, counts_points;
    uint32_t state_rules; /* a bit for each rule that game_check_states evaluates */
    double since_outcome; /* real seconds */
} game;

void game_begin(session *self);
void game_count_shot(session *self);
/* Keeps this attempt from setting a best score, until it is rewound or reset. */
void game_disqualify(session *self, disqualification reason);
void game_handle_event(session *self, const carom_event *event);
/* After each step: the rules about where a body is and what it has left, for which there are no events. */
void game_check_states(session *self);
/* After the outcome: on to the next level, or this one again. */
void game_continue(session *self);
void game_go_to_first_level(session *self);
bool game_has_next_level(const session *self);
/* The least speed at which a touch loses the game for this body; 0 if no rule says. */
double game_safe_speed(const session *self, const actor *actor);
/* Whether any touch of these two removes or respawns the first. `touched` is NULL for the bounds. */
bool game_takes_away(const session *self, const actor *actor, const struct actor *touched);

/* After a seek, restores the score as it was at the world's step. */
void game_restore_score(session *self);
void game_truncate_history(session *self);

#endif
