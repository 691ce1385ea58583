/* Asking a world what is where, and what would happen. None of these changes it. */
#ifndef CAROM_QUERY_H
#define CAROM_QUERY_H

#include "base.h"
#include "shape.h"

typedef struct carom_query_def {
    uint32_t size;
    uint32_t mask;      /* the layers to look in; default UINT32_MAX */
    carom_bool solids;  /* find solid shapes; default 1 */
    carom_bool sensors; /* find sensors; default 0 */
    carom_body ignore;  /* a body to pass over; default null */
    carom_vec from;     /* where the point or shape starts; default (0, 0) */
    carom_vec to;       /* where a cast ends; default (0, 0) */
    int32_t group; /* passes over this negative group, or finds this positive one in any layer; default 0 */
    double max_distance; /* what is further than this is not found; default CAROM_UNLIMITED */
} carom_query_def;

CAROM_API void carom_query_def_init(carom_query_def *def, uint32_t size);

static inline carom_query_def carom_query_def_default(void) {
    carom_query_def def;
    carom_query_def_init(&def, sizeof def);
    return def;
}

typedef struct carom_hit {
    carom_body body;     /* null if nothing was hit */
    carom_shape shape;   /* of that body */
    carom_vec point;     /* of contact, in the world */
    carom_vec normal;    /* out of the shape that was hit */
    double fraction;     /* of the way to `to`: 0 if it started inside, 1 if nothing was hit */
    double distance;     /* that the cast went; or to what is closest, and negative if that overlaps */
    int32_t column, row; /* of the cell, if the shape is tiles; else -1 */
} carom_hit;

/* Finds the first thing on the way from the query's `from` to its `to`: a shape cast with the outline of
 * `shape`, or a ray cast if that is NULL. Starting inside something is a hit at fraction 0. A cast that
 * starts on a surface and goes along it or away from it misses it.
 * Errors: ARG for an outline that carom_shape_create would refuse; MEMORY. */
CAROM_API carom_status carom_world_cast(carom_world *world, const carom_query_def *query,
                                        const carom_shape_def *shape, carom_hit *hit, uint32_t size);
/* Lists all that such a cast would pass through, nearest first: the first hit on each shape.
 * Errors: ARG for an outline that carom_shape_create would refuse; MEMORY. */
CAROM_API carom_status carom_world_cast_all(carom_world *world, const carom_query_def *query,
                                            const carom_shape_def *shape, carom_hit *hits, uint32_t stride,
                                            uint32_t capacity, uint32_t *total);
/* Finds the point of any shape that is closest to the outline of `shape` placed at the query's `from`, or to
 * that point if `shape` is NULL. The hit's fraction is 0 if there is one.
 * Errors: ARG for an outline that carom_shape_create would refuse; MEMORY. */
CAROM_API carom_status carom_world_closest(carom_world *world, const carom_query_def *query,
                                           const carom_shape_def *shape, carom_hit *hit, uint32_t size);
/* Lists the shapes that overlap the outline of `shape` placed at the query's `from`, or that point if
 * `shape` is NULL.
 * Errors: ARG for an outline that carom_shape_create would refuse; MEMORY. */
CAROM_API carom_status carom_world_overlap(carom_world *world, const carom_query_def *query,
                                           const carom_shape_def *shape, carom_shape *found,
                                           uint32_t capacity, uint32_t *total);

typedef struct carom_launch_def {
    uint32_t size;
    int32_t max_bounces; /* stop at this impact; 0 is no limit; default 0 */
    carom_body body;     /* a dynamic body, which starts from where it is; default null */
    carom_vec velocity;  /* at the launch; default (0, 0) */
    double spin;         /* at the launch, rad/s; default 0 */
    double duration;     /* seconds to look ahead; default 1 */
} carom_launch_def;

CAROM_API void carom_launch_def_init(carom_launch_def *def, uint32_t size);

static inline carom_launch_def carom_launch_def_default(void) {
    carom_launch_def def;
    carom_launch_def_init(&def, sizeof def);
    return def;
}

typedef struct carom_waypoint {
    double time;        /* seconds after the launch */
    carom_vec position; /* of the body's origin */
    double angle;       /* radians */
    carom_vec velocity; /* after the impact, if there is one */
    carom_body hit;     /* what it hit; null at the end of a step */
    carom_vec point;    /* of the impact */
} carom_waypoint;

/* Lists the path that a launch would take: a waypoint at each impact and at the end of each step. It is
 * just what then happens, as long as the body meets no other dynamic body and has no joints. It ends at
 * a hit that stops the body.
 * Errors: ARG if the body is not dynamic, or is disabled; STALE if it is null or gone; MEMORY. */
CAROM_API carom_status carom_world_predict(carom_world *world, const carom_launch_def *launch,
                                           carom_waypoint *path, uint32_t stride, uint32_t capacity,
                                           uint32_t *total);

/* The velocity that takes a body's centre of mass to `target` in `seconds` of ballistic flight, under its
 * gravity, own acceleration and drag.
 * Errors: ARG if the body is not dynamic. */
CAROM_API carom_status carom_body_aim(carom_world *world, carom_body body, carom_vec target, double seconds,
                                      carom_vec *velocity);
/* The velocity of a given speed that reaches `target`: by the quicker of the two arcs, or the slower if
 * `lob`.
 * Errors: ARG if the body is not dynamic, or if the target is out of reach. */
CAROM_API carom_status carom_body_aim_at_speed(carom_world *world, carom_body body, carom_vec target,
                                               double speed, carom_bool lob, carom_vec *velocity);

#endif
