/* A world: its settings, its step and its statistics. */
#ifndef CAROM_WORLD_H
#define CAROM_WORLD_H

#include "base.h"

/* Which way +y is drawn. */
enum { CAROM_Y_UP = 0, CAROM_Y_DOWN = 1 };

/* Which instructions the kernels use. All give the same bits. */
enum {
    CAROM_SIMD_BEST = 0, /* the widest that this processor has */
    CAROM_SIMD_NONE = 1, /* plain C */
    CAROM_SIMD_128 = 2   /* SSE2, NEON or WebAssembly SIMD, if built in; else plain C */
};

/* The walls of a bounded world. */
enum { CAROM_WALL_MIN_X = 0, CAROM_WALL_MAX_X = 1, CAROM_WALL_MIN_Y = 2, CAROM_WALL_MAX_Y = 3 };

/* A choice among the two axes. */
typedef struct carom_axes {
    carom_bool x, y;
} carom_axes;

/* A share of a step's work, which the world hands to a carom_job_runner. */
typedef void carom_job(uint32_t index, void *context);
/* For a game's own job system: call job(index, context) once for each index below `count`, in any order
 * and on any threads, and return when all have returned. It is called at most once a step. The first job
 * to start takes the step, and may call the allocator; the others help it until it is done. */
typedef void carom_job_runner(carom_job *job, void *context, uint32_t count, void *user);

/* What a contact hook is told of two solid shapes that touch or are about to. It may change the last four. */
typedef struct carom_contact_info {
    carom_body a, b;                     /* the bodies */
    carom_shape shape_a, shape_b;        /* shape_a is hooked; if both are, it is the older */
    uint64_t user_a, user_b;             /* of the bodies */
    uint64_t shape_user_a, shape_user_b; /* of the shapes */
    carom_vec point;                     /* where they are nearest, in the world */
    carom_vec normal;                    /* from a to b */
    carom_vec velocity;                  /* of b relative to a, at that point */
    double gap;                          /* negative where they overlap */
    int32_t column, row;                 /* of the cell, if one of the shapes is tiles; else -1 */
    carom_bool touching;                 /* they are in lasting contact already */
    carom_bool collides;                 /* 0 lets them pass through each other */
    double restitution, friction;        /* of the pair; clamped to a material's range afterwards */
    double surface_speed;                /* of the two surfaces together; clamped likewise */
} carom_contact_info;

/* Decides a contact of a `hooked` shape. It is called during steps and predictions, any number of times for
 * one contact, and from several threads at once if the world has them. So it must be pure: it changes only
 * `info`, and its answer depends only on `info` and on data that stays the same throughout the step. */
typedef void carom_contact_hook(carom_contact_info *info, void *user);

typedef struct carom_world_def {
    uint32_t size;

    /* Fixed once the world exists, and not part of a scene. */
    uint32_t id;     /* stamped on handles, to catch those of another world; default 0 */
    int32_t simd;    /* default CAROM_SIMD_BEST */
    int32_t threads; /* the most that a step may use; default 1 */
    void *(*allocate)(size_t bytes, void *user); /* NULL is malloc; default NULL */
    void (*release)(void *block, void *user);    /* NULL is free; default NULL */
    void *allocator_user;                        /* passed to those two; default NULL */
    carom_job_runner *run_jobs;                  /* NULL starts the world's own threads; default NULL */
    void *jobs_user;                             /* passed to run_jobs; default NULL */

    /* Settings. */
    const char *stage;      /* a JSON object for the playground, which the engine only keeps; default NULL */
    int32_t y_axis;         /* which way +y is drawn; default CAROM_Y_UP */
    carom_bool sleep;       /* resting groups of bodies stop costing time; default 1 */
    carom_bool bounded;     /* four solid walls enclose the world; default 0 */
    carom_bool paused;      /* carom_world_advance takes no steps; default 0 */
    double units_per_meter; /* scales tolerances and defaults; fixed once there are bodies; default 1 */
    carom_vec gravity;      /* units/s^2; default (0, 0) */
    double rate;            /* steps a second; default 60 */
    double rest_speed;      /* a slower rebound is dropped; CAROM_AUTO is 0.2 m/s; default CAROM_AUTO */
    double impact_budget;   /* exact impacts for each awake body in 1/60 s, on top of 4096; default 16 */
    carom_vec bounds_min, bounds_max; /* the corners of the walls; default (0, 0) */
    double time_scale;     /* simulated seconds for each real second in carom_world_advance; default 1 */
    double max_frame_time; /* real seconds that one carom_world_advance accepts; default 0.1 */
    uint64_t step;         /* steps taken so far; default 0 */
    double time;           /* simulated seconds so far; default 0 */
    carom_axes wrap;       /* along these, what leaves the bounds comes in opposite; default (0, 0) */

    /* Not part of a scene or a checkpoint. Changing either wakes every body. */
    carom_contact_hook *contact_hook; /* default NULL */
    void *contact_user;               /* passed to it; default NULL */
} carom_world_def;

CAROM_API void carom_world_def_init(carom_world_def *def, uint32_t size);

static inline carom_world_def carom_world_def_default(void) {
    carom_world_def def;
    carom_world_def_init(&def, sizeof def);
    return def;
}

/* Creates a world; a NULL def means the defaults. There is no world yet to hold an error, so it goes to
 * `error`, which may be NULL.
 * Errors: ARG if `world` is NULL, or if the bounds enclose nothing; MEMORY. */
CAROM_API carom_status carom_world_create(const carom_world_def *def, carom_world **world,
                                          carom_error *error);
/* Frees the world and all that is in it. NULL is allowed. Inside a step hook it does nothing, and records
 * CAROM_ERR_BUSY. */
CAROM_API void carom_world_destroy(carom_world *world);
/* Fills `def` with the world's settings. */
CAROM_API carom_status carom_world_get(carom_world *world, carom_world_def *def);
/* Changes the world's settings to match `def`.
 * Errors: ARG if a fixed field differs, if the bounds enclose nothing, or if they wrap and a dynamic body is
 * too large for them; MEMORY. */
CAROM_API carom_status carom_world_set(carom_world *world, const carom_world_def *def);

/* The last error. Calls that succeed leave it as it is. */
CAROM_API const carom_error *carom_world_error(const carom_world *world);

/* One wall of a bounded world, by its CAROM_WALL_ constant. carom_shape_set changes its material and
 * layers. The walls belong to a static body named "bounds", which is in no list and cannot be changed. A wall
 * across an axis that wraps keeps its properties, but is out of everything's reach.
 * Errors: ARG if the world is not bounded. */
CAROM_API carom_status carom_world_wall(carom_world *world, int32_t side, carom_shape *wall);

/* Simulates 1 / rate seconds.
 * Errors: MEMORY, after which nothing is lost: call it again, and the step ends exactly as it would have;
 * LIMIT if too many shapes are near one another: the same, but some must be removed first; OVERFLOW if the
 * step was taken, but a runaway body had to be stopped; BUSY inside a step hook. */
CAROM_API carom_status carom_world_step(carom_world *world);

typedef struct carom_world_stats {
    uint64_t step;                                 /* steps taken so far */
    double time;                                   /* simulated seconds so far */
    uint64_t bytes;                                /* held from the allocator */
    uint32_t bodies, awake_bodies, shapes, joints; /* how many there are, without the bounds */
    /* The work of the last step, which another release may do differently. */
    uint32_t contacts;      /* pairs that the contact solver had */
    uint32_t impacts;       /* impacts solved exactly, each at its own time */
    uint32_t searches;      /* searches for a time of impact */
    uint32_t held_back;     /* times that a body's motion was clamped, as in a pile */
    uint32_t slices;        /* equal parts that the step was cut into */
    carom_bool over_budget; /* work ran out: motion was approximate, but nothing crossed a wall */
    int32_t simd_width;     /* floats in one instruction: 1, 4 or 8 */
    int32_t threads;        /* threads in use */
} carom_world_stats;

/* Fills `stats` with the world's time, counts and memory, and the work of its last step. */
CAROM_API carom_status carom_world_read(carom_world *world, carom_world_stats *stats, uint32_t size);

#endif
