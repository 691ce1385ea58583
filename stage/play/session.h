/* A session is a level being played: its clock, its score, the player's input and what is stored between
 * runs. It knows nothing of how it is shown or heard. It reports what happens to one listener, which must not
 * change the world. */
#ifndef CAROM_STAGE_PLAY_SESSION_H
#define CAROM_STAGE_PLAY_SESSION_H

#include "level/level.h"
#include "play/controllers.h"
#include "play/game.h"
#include "play/playback.h"
#include "play/pointer.h"
#include "play/progress.h"
#include "play/store.h"

typedef enum session_event_kind {
    SESSION_STEPPED,        /* the world has taken one step */
    SESSION_ADVANCED,       /* a frame's steps are over, and playback.events holds their events */
    SESSION_TIME_JUMPED,    /* by a seek or a reset */
    SESSION_RESET,          /* after its SESSION_TIME_JUMPED */
    SESSION_LAUNCHED,       /* `actor` was kicked or shot from `position` */
    SESSION_RELOADED,       /* `actor` went back to its start, for a shot */
    SESSION_EXPLODED,       /* `actor` did, at `position`, out to `radius` */
    SESSION_RULE_APPLIED,   /* to `actor` at `position`; or to none, for a rule about bodies that are gone */
    SESSION_PRESETS_CHANGED /* in level.tuning */
} session_event_kind;

typedef struct session_event {
    session_event_kind kind;
    const actor *actor;
    vec position;
    bool removed, respawned; /* by a rule */
    double radius;
} session_event;

struct session {
    memory *heap;
    level *level; /* never NULL after the first session_begin */
    stage_status status;
    bool is_touch;     /* as STAGE_TOUCH */
    double notice_age; /* real seconds */
    int32_t request;   /* which the next session_advance passes on to the status */

    held_inputs held;
    pointer_drag drag;
    playback playback;
    game game;
    progress progress;
    store store;

    void (*listener)(void *user, const session_event *event);
    void *listener_user;
};

/* Takes over `loaded`, which is stored under `name`, and destroys the level before it. An edit is as in
 * stage_edit. */
void session_begin(session *self, level *loaded, const char *name, bool is_edit);
void session_free(session *self);
/* Runs the world for a frame of `seconds`. Returns how long it ran forward, after slow motion. */
double session_advance(session *self, double seconds);
/* Shows a passing message. */
void session_notify(session *self, const char *message);

static inline void session_emit(const session *self, session_event event) {
    self->listener(self->listener_user, &event);
}

#endif
