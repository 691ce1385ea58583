/* A world: the simulation, and what the API keeps around it. */
#ifndef CAROM_WORLD_WORLD_H
#define CAROM_WORLD_WORLD_H

#include "sim/static_edits.h"
#include "world/labels.h"

/* State that a step does not need. */
typedef struct world_settings {
    double units_per_meter;
    double rest_speed; /* as given */
    vec bounds_min, bounds_max;
    carom_axes wrap;
    uint32_t walls[4]; /* shapes */
    uint32_t removed_parts;
    uint32_t next_action;
    int32_t y_axis;
    uint8_t bounded;
    uint8_t actions_unsorted;
} world_settings;

/* A body as a step began. */
typedef struct previous_motion {
    motion from;
    uint64_t frame; /* it counts only if this is the clock's */
} previous_motion;

typedef struct game_clock {
    double time_scale, max_frame_time;
    bool paused;
    bool in_hook;
    bool stepping;  /* with a contact hook, which is then the only code that could make a call */
    double due;     /* steps that real time has paid for and that are not yet taken */
    uint64_t frame; /* changes whenever the previous motions and keyframes stop describing the last step */
    ARRAY(previous_motion) previous;
} game_clock;

/* The lists that a prediction puts in place of the simulation's own. */
typedef struct prediction_lists {
    index_array awake, woken, awake_joints, first_sleeping_contact, moved;
    contact_array contacts, old_contacts, incoming;
    removed_contact_array removed_contacts;
    manifold_array manifolds, old_manifolds;
    sleeping_contact_array sleeping_contacts;
    key_array pairs;
    mark_array marks;
    part_lists set_aside; /* those of these lists that hold parts, while they are the world's own */
    event_array events;
    keyframe_array keyframes;
    byte_array saved_bodies; /* what is put back afterwards */
} prediction_lists;

/* Moments lie in one block, which is used as a ring. */
typedef struct history {
    char *block;
    size_t size;
    struct history_entry *oldest, *newest;
    uint64_t moments, bytes;
} history;

/* A hit, with what breaks a tie. */
typedef struct part_hit {
    carom_hit hit;
    uint32_t part_id;
} part_hit;

struct carom_world {
    struct sim sim;
    world_settings settings;
    labels labels;
    ARRAY(carom_action_def) actions; /* has room for twice its count, to sort in */

    /* Not part of the state. */
    carom_world_def host; /* for the fields that are fixed */
    byte_array stage;
    carom_error error;
    /* For warnings: the last bodies that were made static with a velocity, and with a spin. */
    carom_body dropped_velocity, dropped_spin;
    game_clock clock;
    prediction_lists prediction;
    history history;
    carom_checkpoint *checkpoints;    /* a list */
    struct shared_baseline *baseline; /* that the next checkpoint may share, or NULL */
    vec_array outline;                /* these five are scratch */
    vec_array normals;
    piece_list pieces;
    index_array found;
    ARRAY(part_hit) hits;
};

#endif
