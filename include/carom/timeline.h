/* Real time, and going back: the game loop, checkpoints and history. */
#ifndef CAROM_TIMELINE_H
#define CAROM_TIMELINE_H

#include "base.h"

typedef struct carom_step_info {
    carom_world *world;
    uint64_t step;  /* steps taken so far */
    double time;    /* at which the coming step starts */
    double seconds; /* that it lasts */
} carom_step_info;

/* Runs before a step. It may read and change the world, but not step, restore or destroy it. */
typedef void carom_step_hook(const carom_step_info *info, void *user);

/* Call once a frame, with the real seconds since the last. It takes the fixed steps that are due, up to
 * 10,000, calling `hook` (which may be NULL) before each, keeps the events of them all, and sets each
 * body's drawn_position and drawn_angle for this moment, which lags the newest step by less than one. */
CAROM_API carom_status carom_world_advance(carom_world *world, double seconds, carom_step_hook *hook,
                                           void *user, uint32_t *steps);

/* A fingerprint of the step count and of every body's motion. Equal worlds give equal hashes on every
 * platform, within a release. */
CAROM_API carom_status carom_world_hash(carom_world *world, uint64_t *hash);

/* A copy of all of a world's state. It belongs to that world, and is freed with it at the latest. */
typedef struct carom_checkpoint carom_checkpoint;

/* Makes a checkpoint if *checkpoint is NULL; otherwise overwrites that one, reusing its memory. */
CAROM_API carom_status carom_checkpoint_take(carom_world *world, carom_checkpoint **checkpoint);
/* Puts the world back. Handles mean what they meant then, and the future is the same, bit for bit.
 * Pause, time scale, the frame clamp and the stage are the player's, and stay as they are. */
CAROM_API carom_status carom_checkpoint_restore(carom_world *world, const carom_checkpoint *checkpoint);
CAROM_API void carom_checkpoint_destroy(carom_world *world, carom_checkpoint *checkpoint);

/* Gives the world a history of at most this many bytes; 0 frees it. The oldest moments make way. */
CAROM_API carom_status carom_history_limit(carom_world *world, uint64_t bytes);
/* Remembers this moment, and forgets any that are later. Call it from a step hook, or every frame. */
CAROM_API carom_status carom_history_record(carom_world *world);
/* Goes to the last remembered moment at or before `step`, or to the oldest. The later ones stay
 * until the next carom_history_record, so a timeline can be scrubbed both ways. */
CAROM_API carom_status carom_history_seek(carom_world *world, uint64_t step);

typedef struct carom_history_state {
    uint64_t first_step, last_step;
    uint64_t moments;
    uint64_t bytes;
} carom_history_state;

CAROM_API carom_status carom_history_read(carom_world *world, carom_history_state *state, uint32_t size);

#endif
