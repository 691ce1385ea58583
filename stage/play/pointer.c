#include "play/session.h"

#define PULL_DAMPING 4.0 /* 1/s, so that a pulled body settles instead of orbiting */
/* The `user` of the pointer's joint, which tells it from a grab joint of the scene's own. */
#define GRAB_USER_TAG 0x67726162U

actor *pointer_pick(const session *self, vec place, double radius) {
    carom_query_def query = carom_query_def_default();
    query.from = place;
    carom_shape_def fingertip = carom_circle(radius);
    const carom_shape_def *probes[] = {NULL, &fingertip};
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        carom_shape found[32];
        uint32_t total = 0;
        carom_world_overlap(self->level->world, &query, probes[i], found, COUNT_OF(found), &total);
        for (uint32_t k = 0; k < min_u32(total, COUNT_OF(found)); k++) {
            carom_shape_state state;
            carom_shape_read(self->level->world, found[k], &state, sizeof state);
            actor *actor = actors_find(&self->level->actors, state.body);
            if (actor && actor->type == CAROM_DYNAMIC) {
                return actor;
            }
        }
    }
    return NULL;
}

const actor *pointer_body(const session *self) {
    const actor *actor = self->level->pointer_target ? self->level->pointer_target : self->level->selected;
    return actor && actor->state && actor->type == CAROM_DYNAMIC && self->game.score.outcome == STAGE_PLAYING
               ? actor
               : NULL;
}

/* A game that counts shots is played with launches and pulls, and one with a player or buttons with keys. In
 * any other, the pointer is all there is. */
static void count_use(session *self, bool is_shot) {
    const level *level = self->level;
    if (self->game.counts_shots && is_shot) {
        game_count_shot(self);
    } else if (self->game.counts_shots || level->player || level->config.buttons.count > 0) {
        game_disqualify(self, DISQUALIFIED_BY_POINTER);
    }
}

void pointer_reload(session *self) {
    const actor *actor = pointer_body(self);
    if (actor && self->level->config.reload) {
        playback_branch(self);
        actor_respawn(actor, self->level->world);
        actors_refresh(&self->level->actors, self->level->world);
        session_emit(self, (session_event){.kind = SESSION_RELOADED, .actor = actor});
    }
}

void pointer_launch(session *self, vec velocity) {
    const actor *actor = pointer_body(self);
    if (!actor || vec_is_zero(velocity)) {
        return;
    }
    playback_branch(self);
    carom_body_set_velocity(self->level->world, actor->body, velocity, 0);
    count_use(self, true);
    session_emit(
        self,
        (session_event){.kind = SESSION_LAUNCHED, .actor = actor, .position = actor->state->drawn_position});
    actors_refresh(&self->level->actors, self->level->world);
}

void pointer_pull(session *self) {
    self->drag.kind = DRAG_PULL;
    playback_branch(self);
    count_use(self, true);
}

bool pointer_grab(session *self, const actor *actor, vec place) {
    playback_branch(self);
    carom_joint_def def = carom_joint_def_default();
    def.type = CAROM_GRAB;
    def.user = GRAB_USER_TAG;
    def.collide = 1;
    def.b = actor->body;
    self->drag.image_shift =
        level_shift_toward(self->level, place, actor->state ? actor->state->center : place);
    bool made =
        carom_joint_def_pin(self->level->world, &def, vec_add(place, self->drag.image_shift)) == CAROM_OK &&
        carom_joint_create(self->level->world, &def, &self->drag.joint) == CAROM_OK;
    if (made) {
        self->drag.kind = DRAG_GRAB;
        count_use(self, false);
    }
    return made;
}

void pointer_release(session *self) {
    if (self->drag.kind == DRAG_GRAB) {
        carom_joint_destroy(self->level->world, self->drag.joint);
    }
    self->drag.kind = DRAG_NONE;
}

/* A damped spring whose force is capped, at the scene's `pull` times the body's mass. */
static void apply_pull(const session *self, const actor *actor) {
    carom_body_state state;
    if (carom_body_read(self->level->world, actor->body, &state, sizeof state) == CAROM_OK) {
        double limit = self->drag.full_pull_distance;
        vec stretch = vec_clamp_length(vec_sub(self->drag.target, state.center), limit);
        vec acceleration =
            vec_mul_add(vec_scale(stretch, self->level->config.pull / limit), state.velocity, -PULL_DAMPING);
        carom_body_apply_force(self->level->world, actor->body, vec_scale(acceleration, state.mass), NULL);
    }
}

void pointer_step(session *self) {
    carom_world *world = self->level->world;
    carom_joint_def def = carom_joint_def_default();
    const actor *actor = pointer_body(self);
    if (self->drag.kind == DRAG_PULL && actor) {
        apply_pull(self, actor);
    } else if (self->drag.kind == DRAG_GRAB && carom_joint_get(world, self->drag.joint, &def) == CAROM_OK) {
        def.anchor_a = vec_add(self->drag.target, self->drag.image_shift);
        carom_joint_set(world, self->drag.joint, &def);
    }
}

void pointer_remove_stale_grabs(session *self) {
    carom_world *world = self->level->world;
    uint32_t count = 0;
    carom_world_joints(world, NULL, 0, &count);
    if (!array_resize(self->heap, &self->drag.joints, count)) {
        return;
    }
    carom_world_joints(world, self->drag.joints.at, count, NULL);
    EACH (carom_joint, joint, self->drag.joints) {
        carom_joint_def def = carom_joint_def_default();
        if (carom_joint_get(world, *joint, &def) == CAROM_OK && def.type == CAROM_GRAB &&
            def.user == GRAB_USER_TAG) {
            carom_joint_destroy(world, *joint);
        }
    }
}
