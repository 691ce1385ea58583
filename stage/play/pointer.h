/* What a pointer can do to the world: launch a body, pull it with a force, or grab it with a joint. */
#ifndef CAROM_STAGE_PLAY_POINTER_H
#define CAROM_STAGE_PLAY_POINTER_H

#include "level/actors.h"

typedef struct session session;

typedef enum drag_kind { DRAG_NONE, DRAG_PULL, DRAG_GRAB } drag_kind;

typedef struct pointer_drag {
    drag_kind kind;
    vec target;                /* where the pointer is, in the world */
    double full_pull_distance; /* nearer than this, a pull weakens like a spring */
    vec image_shift;           /* of a grab, if the bounds wrap: from the image that was picked to the body */
    carom_joint joint;         /* of a grab */
    ARRAY(carom_joint) joints; /* scratch */
} pointer_drag;

/* The dynamic body at a place, or else one within `radius` of it, or NULL. */
actor *pointer_pick(const session *self, vec place, double radius);
/* The body that launches and pulls act on, or NULL. */
const actor *pointer_body(const session *self);

/* Before a kick or an aim: if the scene asks for it, puts that body back at its start. */
void pointer_reload(session *self);
/* Each of these two counts as a shot. */
void pointer_launch(session *self, vec velocity);
void pointer_pull(session *self);
/* False if the joint cannot be made. */
bool pointer_grab(session *self, const actor *actor, vec place);
void pointer_release(session *self);

/* Before each step of the world. */
void pointer_step(session *self);
/* A state out of the history may hold a grab joint that was released long ago. */
void pointer_remove_stale_grabs(session *self);

#endif
