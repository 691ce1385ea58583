/* Real time, and going back: the game loop, checkpoints and history. */
#ifndef CAROM_TIMELINE_H
#define CAROM_TIMELINE_H

#include "base.h"

/* What a step hook is told. */
typedef struct carom_step_info {
    carom_world *world; /* that is about to step */
    uint64_t step;      /* steps taken so far */
    double time;        /* at which the coming step starts */
    double seconds;     /* that it lasts */
} carom_step_info;

/* Runs before a step. It may read and change the world, but not step, restore or destroy it. */
typedef void carom_step_hook(const carom_step_info *info, void *user);

/* The game loop: call it once a frame, with the real seconds since the last. It takes the fixed steps that
 * are due, up to 10,000, calls `hook` (which may be NULL) before each, and keeps the events of them all.
 * It then interpolates each body's drawn_position and drawn_angle for this moment, which lags the newest
 * step by less than one.
 * Errors: MEMORY as for carom_world_step; LIMIT likewise; OVERFLOW likewise; BUSY inside a step hook. */
CAROM_API carom_status carom_world_advance(carom_world *world, double seconds, carom_step_hook *hook,
                                           void *user, uint32_t *steps);

/* A hash of the step count and of every body's motion, for finding where two peers diverge. Equal worlds
 * give equal hashes on every platform, within a release. */
CAROM_API carom_status carom_world_hash(carom_world *world, uint64_t *hash);

/* A snapshot of all of a world's state. It belongs to that world, and is freed with it at the latest.
 * Checkpoints share what is static, so a large level adds to the cost only of the first, and of the first
 * take or restore after an edit of something static. */
typedef struct carom_checkpoint carom_checkpoint;

/* Creates a checkpoint if `*checkpoint` is NULL; otherwise overwrites that one, reusing its memory.
 * Errors: ARG if `checkpoint` is NULL, or points to another world's; MEMORY. */
CAROM_API carom_status carom_checkpoint_take(carom_world *world, carom_checkpoint **checkpoint);
/* Puts the world back. Handles mean what they meant then, and the future is the same, bit for bit.
 * `paused`, `time_scale`, `max_frame_time`, `stage` and the contact hook are the player's, and stay as they
 * are. Errors: ARG if the checkpoint is NULL or another world's; BUSY inside a step hook; MEMORY. */
CAROM_API carom_status carom_checkpoint_restore(carom_world *world, const carom_checkpoint *checkpoint);
/* Frees a checkpoint of this world. NULL is allowed. */
CAROM_API void carom_checkpoint_destroy(carom_world *world, carom_checkpoint *checkpoint);

/* Gives the world a history of at most this many bytes; 0 frees it. The oldest moments make way:
 * in a large level, where they share what is static, up to a quarter of the bytes at once. Errors: MEMORY. */
CAROM_API carom_status carom_history_limit(carom_world *world, uint64_t bytes);
/* Remembers this moment, and forgets any that are later. Call it from a step hook, or every frame.
 * Errors: ARG if the world has no history; LIMIT if one moment is larger than the history. */
CAROM_API carom_status carom_history_record(carom_world *world);
/* Goes to the last remembered moment at or before `step`, or to the oldest. The later ones stay until the
 * next carom_history_record, so a timeline can be scrubbed both ways.
 * Errors: ARG if the history is empty; BUSY inside a step hook; MEMORY. */
CAROM_API carom_status carom_history_seek(carom_world *world, uint64_t step);

typedef struct carom_history_state {
    uint64_t first_step, last_step; /* of the oldest and the newest moment */
    uint64_t moments;               /* how many are kept */
    uint64_t bytes;                 /* that they take */
} carom_history_state;

/* Fills `state` with the moments that the history holds. */
CAROM_API carom_status carom_history_read(carom_world *world, carom_history_state *state, uint32_t size);

#endif
