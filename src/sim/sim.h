/* The simulation: all that a step reads and writes, as flat arrays of records. */
#ifndef CAROM_SIM_SIM_H
#define CAROM_SIM_SIM_H

#include "base/slots.h"
#include "collide/broadphase.h"
#include "geometry/outline.h"
#include "geometry/time_of_impact.h"
#include "sim/body.h"
#include "sim/body_scratch.h"
#include "sim/controller.h"
#include "sim/field.h"
#include "sim/joint.h"
#include "sim/shape.h"
#include "sim/slice.h"

#include <string.h>

/* The tolerances of base/tuning.h, in the world's own unit. */
typedef struct tolerances {
    double zero_gap, slop, contact_margin, seam_height;
    double rest_speed, lasting_speed, impact_speed, drift_speed, sleep_speed, max_push_speed;
    double min_pressing;
    double square_meter;
} tolerances;

/* A step is cut into slices of at most 1/50 s, and those again where fast bodies make too many pairs. */
typedef struct step_progress {
    uint32_t ticks_done, ticks; /* `ticks` is 0 between steps */
    uint32_t slice_ticks;
    uint32_t movers_ready; /* for the coming slice */
} step_progress;

typedef struct step_stats {
    uint32_t contacts, impacts, searches, held_back, slices, over_budget;
} step_stats;

typedef struct sim_settings {
    vec gravity;
    double rate, step_seconds; /* each 1 over the other */
    double impact_budget;      /* impacts in 1/60 s for each awake body */
    uint32_t world_id;         /* stamped on handles */
    bool may_sleep;
} sim_settings;

typedef struct sim_clock {
    uint64_t step;
    uint64_t epoch_step; /* time is counted from here, so that rounding does not build up */
    double epoch_time;
    step_progress progress;
} sim_clock;

/* Totals and list heads, kept so that a step need not look for them. */
typedef struct sim_counters {
    uint64_t shapes_made, joints_made;
    uint64_t settlings; /* how often removed contacts have been settled */
    uint32_t sleepers;  /* dynamic bodies that are enabled and asleep */
    uint32_t movers;
    uint32_t zones;                 /* shapes that are zones or pads */
    uint32_t awake_sorted;          /* the first so many of the awake list are in order */
    uint32_t free_sleeping_contact; /* the head of a free list, or NONE */
    bool any_dynamic_zone;          /* a dynamic body has, or once had, a zone */
    bool any_ground_friction;       /* likewise */
    bool any_user;                  /* a body or a shape has, or once had, a user value */
    bool any_target;                /* a kinematic body may have a target */
} sim_counters;

/* Work that an edit or a slice has left for the start of the next slice. */
typedef struct dirty_flags {
    bool awake_stale, joints_stale; /* the lists of awake bodies and joints need bringing up to date */
    bool any_ready_to_sleep, any_overflowed, any_breakable, any_jammed, any_removed_part;
    bool any_severed, any_starts_asleep;
} dirty_flags;

/* The lists that hold parts' numbers from one slice to the next. */
typedef struct part_lists {
    contact_array *contacts, *incoming;
    sleeping_contact_array *sleeping;
    key_array *pairs;
    index_array *moved;
    mark_array *marks;
} part_lists;

struct sim {
    /* The arrays that are used most come first, where an offset takes one byte of code. */
    ARRAY(struct body) bodies;
    ARRAY(struct part) parts;
    ARRAY(struct path) paths; /* of a body that is not awake, this stands still */
    ARRAY(body_scratch) scratch;
    ARRAY(body_cold) cold;
    ARRAY(struct shape) shapes;
    ARRAY(struct joint) joints;
    vec_array points;
    ARRAY(body_controller) controllers;
    ARRAY(shape_extras) extras;
    ARRAY(tile_map) maps;
    ARRAY(legend_entry) legend;
    index_array cell_numbers;
    ARRAY(struct field) fields;
    index_array field_order;
    slot_pool body_slots, shape_slots, joint_slots, field_slots;
    broadphase broad;

    sim_settings settings;
    tolerances tolerance;
    sim_clock clock;
    sim_counters counters;
    dirty_flags dirty;

    index_array awake, woken; /* each has room for every body */
    index_array awake_joints; /* by serial */
    contact_array contacts;   /* by key */
    contact_array incoming;   /* yet to be merged with those */
    removed_contact_array removed_contacts;
    manifold_array manifolds;
    sleeping_contact_array sleeping_contacts;
    index_array first_sleeping_contact; /* a link for each body, or NONE */

    /* Not part of the state. */
    memory heap;
    thread_pool *pool;    /* NULL with one thread */
    thread_pool *workers; /* the same while its workers wait for loops, else NULL */
    slice slice;
    struct solver solver;
    event_array events;
    step_stats stats;
    uint32_t overflowed; /* the last body that was stopped for leaving the range of numbers */
    uint32_t predicted;  /* the launched body during a prediction, else GROUND */
    carom_contact_hook *contact_hook;
    void *contact_user;
    const part_lists *set_aside; /* the world's own during a prediction, else NULL */
    bool keep_keyframes;
    keyframe_array keyframes;
};

#define EACH_PART(id, sim, owner)                                                                            \
    for (uint32_t id = (sim)->bodies.at[owner].first_part; (id) != NONE; (id) = (sim)->parts.at[id].next)

#define EACH_JOINT_FROM(first, id, sim, owner)                                                               \
    for (uint32_t id = (sim)->cold.at[owner].first; (id) != NONE;                                            \
         (id) = (sim)->joints.at[id].next[(sim)->joints.at[id].body[1] == (owner)])

/* A joint is dormant while either of its bodies is disabled. A step sees only the others. */
#define EACH_JOINT(id, sim, owner) EACH_JOINT_FROM(first_joint, id, sim, owner)
#define EACH_DORMANT_JOINT(id, sim, owner) EACH_JOINT_FROM(first_dormant_joint, id, sim, owner)

static inline double step_start_time(const struct sim *sim) {
    return sim->clock.epoch_time + (double)(sim->clock.step - sim->clock.epoch_step) / sim->settings.rate;
}

static inline bool is_dynamic(const struct sim *sim, uint32_t id) {
    return sim->bodies.at[id].type == CAROM_DYNAMIC;
}

static inline bool is_awake(const struct sim *sim, uint32_t id) {
    return sim->bodies.at[id].flags & BODY_AWAKE;
}

static inline bool is_enabled(const struct sim *sim, uint32_t id) {
    return !sim->cold.at[id].disabled;
}

/* Dynamic, enabled and not awake. */
static inline bool is_asleep(const struct sim *sim, uint32_t id) {
    return is_dynamic(sim, id) && !is_awake(sim, id) && is_enabled(sim, id);
}

/* NULL if it has none. */
static inline body_controller *controller_of(const struct sim *sim, uint32_t id) {
    uint32_t index = sim->bodies.at[id].controller;
    return index == NONE ? NULL : &sim->controllers.at[index];
}

/* Stops a kinematic body that is on its way to a target. */
static inline void drop_target(struct sim *sim, uint32_t id) {
    body_controller *controller = controller_of(sim, id);
    if (controller && controller->target_steps > 0) {
        controller->target_steps = 0;
        sim->bodies.at[id].motion.velocity = ZERO_VEC;
        sim->bodies.at[id].motion.spin = 0;
    }
}

/* Whether its controller does anything. */
static inline bool is_controlled(const struct sim *sim, uint32_t id) {
    const body_controller *controller = controller_of(sim, id);
    return controller && (sim->bodies.at[id].flags & BODY_MOVER || !is_idle(controller));
}

static inline void clear_flags(uint16_t *flags, unsigned which) {
    *flags = (uint16_t)(*flags & ~which);
}

static inline void set_flags(uint16_t *flags, unsigned which, bool on) {
    *flags = (uint16_t)(on ? *flags | which : *flags & ~which);
}

/* Its path has gravity for its only force, and no velocity offset. */
static inline bool is_ballistic_ball(const body_scratch *scratch) {
    return scratch->flags & SLICE_BALL && scratch->mode == MODE_BALLISTIC;
}

static inline bool in_resting_contact(const body_scratch *scratch) {
    return scratch->mode == MODE_RESTING || scratch->mode == MODE_PILE;
}

static inline void set_slice_flags(body_scratch *scratch, uint32_t which, bool on) {
    scratch->flags = on ? scratch->flags | which : scratch->flags & ~which;
}

/* Nothing in a step depends on how a round body is turned, unless it has joints. */
static inline bool keeps_rotation(const struct body *body) {
    return (body->flags & (BODY_ROUND | BODY_JOINTED)) != BODY_ROUND;
}

static inline void refresh_rotation(struct body *body) {
    body->rotation = keeps_rotation(body) ? rot_from_angle(body->motion.angle) : IDENTITY_ROT;
}

static inline rot body_rotation(const struct body *body) {
    return keeps_rotation(body) ? body->rotation : rot_from_angle(body->motion.angle);
}

/* Of its origin. */
static inline pose body_pose(const struct body *body) {
    rot rotation = body_rotation(body);
    return (pose){vec_sub(body->motion.center, rotate(rotation, body->local_center)), rotation};
}

/* Where its origin would be in another motion. */
static inline vec origin_at(const struct body *body, const motion *state) {
    if (vec_is_zero(body->local_center)) {
        return state->center;
    }
    rot rotation = state->angle == body->motion.angle ? body->rotation : rot_from_angle(state->angle);
    return vec_sub(state->center, rotate(rotation, body->local_center));
}

ALWAYS_INLINE hull part_hull(const struct sim *sim, const struct part *part) {
    if (part->point_count == 0) {
        return (hull){&part->centroid, &part->centroid, 1, false, part->radius};
    }
    const vec *points = sim->points.at + part->first_point;
    return (hull){points, points + part->point_count, part->point_count, part->flags & PART_WALL,
                  part->radius};
}

/* Measures a part from its body's centre of mass. */
static inline void measure_part(const struct sim *sim, struct part *part) {
    vec center = sim->bodies.at[part->body].local_center;
    hull outline = part_hull(sim, part);
    part->max_extent = outline.endless ? 0 : hull_max_extent(&outline, center);
    set_flags(&part->flags, PART_CENTERED, part->point_count == 0 && vec_equal(part->centroid, center));
}

ALWAYS_INLINE sweep part_sweep(const struct sim *sim, const struct part *part) {
    const struct body *owner = &sim->bodies.at[part->body];
    return (sweep){part_hull(sim, part), &sim->paths.at[part->body].trajectory,
                   owner->local_center,  part->max_extent,
                   owner->motion.angle,  owner->rotation};
}

ALWAYS_INLINE posed_hull posed_part_on(const struct sim *sim, const struct part *part,
                                       const struct body *owner) {
    vec origin = vec_sub(owner->motion.center, rotate(owner->rotation, owner->local_center));
    return (posed_hull){part_hull(sim, part), {origin, owner->rotation}};
}

/* Where it is between steps. */
ALWAYS_INLINE posed_hull posed_part(const struct sim *sim, const struct part *part) {
    return posed_part_on(sim, part, &sim->bodies.at[part->body]);
}

static inline cell_piece piece_of_cell_part(const struct sim *sim, const struct part *part) {
    cell_piece piece;
    memcpy(&piece, sim->points.at + part->first_point + 2 * (size_t)part->point_count, sizeof piece);
    return piece;
}

static inline bool has_tiles(const struct sim *sim) {
    return WITH_TILES && sim->maps.count > 0;
}

/* NONE unless it is a cell part. */
static inline uint32_t cell_of_part(const struct sim *sim, const struct part *part) {
    return part->flags & PART_CELL ? piece_of_cell_part(sim, part).cell : NONE;
}

/* Cells never meet cells, so at most one of two parts that meet has one. */
static inline uint32_t cell_of_pair(const struct sim *sim, const struct part *a, const struct part *b) {
    return cell_of_part(sim, a->flags & PART_CELL ? a : b);
}

/* The shape whose def it has its properties from, which for a cell part may be one of the legend. */
static inline const struct shape *defining_shape(const struct sim *sim, const struct part *part) {
    return &sim->shapes.at[part->flags & PART_CELL ? piece_of_cell_part(sim, part).shape : part->shape];
}

static inline const shape_extras *part_extras(const struct sim *sim, const struct part *part) {
    return &sim->extras.at[defining_shape(sim, part)->extras];
}

/* The link in its body's list that leads to a shape's parts, the last of them first. */
static inline uint32_t *link_to_parts(const struct sim *sim, const struct shape *shape) {
    return shape->newer == NONE ? &sim->bodies.at[shape->body].first_part
                                : &sim->parts.at[sim->shapes.at[shape->newer].first_part].next;
}

static inline uint32_t chunk_end(const struct sim *sim, uint32_t chunk) {
    return min_u32((chunk + 1) * CHUNK_SIZE, sim->broad.pairs.count);
}

static inline double seconds_in(const struct sim *sim, uint32_t ticks) {
    uint32_t whole = sim->clock.progress.ticks;
    return ticks == whole ? sim->settings.step_seconds
           : ticks == 0   ? 0
                          : ticks / (whole * sim->settings.rate);
}

/* NULL unless the solver has the contact of this index, with an input of its own. */
static inline contact_input *solver_input_of(const struct sim *sim, uint32_t index) {
    uint32_t input = sim->slice.refs.at[index].input;
    return input != NONE && sim->slice.inputs.at[input].kind != INPUT_NONE ? &sim->slice.inputs.at[input]
                                                                           : NULL;
}

#endif
