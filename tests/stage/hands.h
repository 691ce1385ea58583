/* What the stage's tests share: a host with no window, which plays at 60 frames a second. */
#ifndef CAROM_TESTS_STAGE_HANDS_H
#define CAROM_TESTS_STAGE_HANDS_H

#include "harness.h"
#include "math/vec.h"
#include "stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FRAME (1.0 / 60)

enum { LONGEST_SCENE = 1 << 16, EVERY_PART = STAGE_PANEL | STAGE_HUD };

/* The text of one of scenes/. It lasts until the next call. */
static inline char *shipped_text(const char *name) {
    static char text[LONGEST_SCENE];
    snprintf(text, sizeof text, "%s/scenes/%s.json", CAROM_SOURCE_DIR, name);
    FILE *file = fopen(text, "rb");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = '\0';
    CHECK(file && fclose(file) == 0);
    return text;
}

static inline void load_shipped(stage *self, const char *name) {
    const char *text = shipped_text(name);
    CHECK_OK(stage_load(self, name, text, strlen(text)));
}

/* An apostrophe in `keys` stands for a double quote. The text lasts until the next call. */
static inline const char *scene_text(const char *keys) {
    static char text[LONGEST_SCENE];
    snprintf(text, sizeof text, "{'carom': 1, %s}", keys);
    for (char *at = strchr(text, '\''); at; at = strchr(at, '\'')) {
        *at = '"';
    }
    return text;
}

static inline carom_status load_keys(stage *self, const char *keys) {
    const char *text = scene_text(keys);
    return stage_load(self, "test", text, strlen(text));
}

static inline carom_status edit_keys(stage *self, const char *keys) {
    const char *text = scene_text(keys);
    return stage_edit(self, "test", text, strlen(text));
}

static inline stage *open_with(const char *name, const carom_world_def *host) {
    stage *self = stage_create(EVERY_PART, host);
    stage_resize(self, 1100, 740);
    if (name) {
        load_shipped(self, name);
    }
    return self;
}

static inline stage *open_shipped(const char *name) {
    return open_with(name, NULL);
}

static inline void wait_for(stage *self, double seconds) {
    for (long frame = lround(seconds / FRAME); frame > 0; frame--) {
        stage_advance(self, FRAME);
    }
}

static inline void tap(stage *self, int32_t key) {
    stage_key(self, key, 1);
    stage_key(self, key, 0);
}

/* Each word holds keys for a number of frames: Left, Right, Up, Down, J for Space, or - for none. */
static inline void replay(stage *self, const char *recording) {
    static const int32_t keys[] = {STAGE_KEY_LEFT, STAGE_KEY_RIGHT, STAGE_KEY_UP, STAGE_KEY_DOWN, ' '};
    while (*recording) {
        size_t letters = strspn(recording, " LRUDJ-");
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            stage_key(self, keys[i], memchr(recording, "LRUDJ"[i], letters) != NULL);
        }
        char *end = NULL;
        wait_for(self, (double)strtol(recording + letters, &end, 10) * FRAME);
        recording = end;
    }
}

static inline void point(stage *self, int32_t phase, vec at) {
    stage_pointer(self, phase, STAGE_PRIMARY, at.x, at.y);
}

static inline void click(stage *self, vec at) {
    point(self, STAGE_DOWN, at);
    point(self, STAGE_UP, at);
}

static inline void drag(stage *self, vec from, vec to) {
    point(self, STAGE_DOWN, from);
    point(self, STAGE_MOVE, to);
    point(self, STAGE_UP, to);
}

static inline vec on_screen(const stage *self, vec place) {
    stage_point at;
    stage_project(self, place.x, place.y, &at);
    return (vec){at.x, at.y};
}

/* All zero if it is gone. */
static inline carom_body_state state_of(const stage *self, const char *name) {
    carom_body body = {0};
    carom_body_state state;
    carom_body_find(stage_world(self), name, &body);
    carom_body_read(stage_world(self), body, &state, sizeof state);
    return state;
}

static inline uint64_t hash_of(const stage *self) {
    uint64_t hash = 0;
    CHECK_OK(carom_world_hash(stage_world(self), &hash));
    return hash;
}

/* NaN if there is no such control. */
static inline double value_of(const stage *self, const char *id) {
    for (uint32_t i = 0; stage_control_at(self, i); i++) {
        if (strcmp(stage_control_at(self, i)->id, id) == 0) {
            return stage_control_at(self, i)->value;
        }
    }
    return NAN;
}

/* The first text in the picture that has this in it, or NULL. */
static inline const stage_mark *find_text(stage *self, const char *piece) {
    const stage_picture *picture = stage_draw(self);
    for (const stage_mark *mark = picture->marks; mark < picture->marks + picture->mark_count; mark++) {
        if (mark->kind == STAGE_TEXT && strstr(picture->text + mark->first, piece)) {
            return mark;
        }
    }
    return NULL;
}

static inline void click_text(stage *self, const char *piece) {
    const stage_mark *mark = find_text(self, piece);
    REQUIRE(mark);
    click(self, (vec){mark->x, mark->y});
}

#endif
