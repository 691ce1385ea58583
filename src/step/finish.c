/* A parallel for over the awake bodies, then two serial passes over their islands. */
#include "step/finish.h"

#include "sim/contact_cache.h"
#include "sim/islands.h"
#include "sim/path.h"
#include "sim/sleep.h"
#include "step/constraints/joints.h"
#include "step/forces/forces.h"
#include "step/narrowphase/classify.h"

#include <float.h>

/* What the parallel loop leaves for the main worker to do. */
enum { FINISH_OVERFLOWED = 1, FINISH_STOPPED = 2, FINISH_CHECK_ISLANDS = 4, FINISH_WEIGH_ISLANDS = 8 };

/* Links each awake body straight to its island's root, which counts them. */
NEVER_INLINE void count_islands(struct sim *sim) {
    body_scratch *scratch = sim->scratch.at;
    EACH (uint32_t, id, sim->awake) {
        scratch[*id].island_size = 0;
    }
    EACH (uint32_t, id, sim->awake) {
        uint32_t root = scratch[scratch[*id].island].island;
        while (scratch[root].island != root) {
            root = scratch[root].island;
        }
        scratch[*id].island = root;
        scratch[root].island_size = (uint16_t)min_u32(scratch[root].island_size + 1U, UINT16_MAX);
    }
}

static uint32_t island_size(const struct sim *sim, uint32_t id) {
    return sim->slice.any_island ? sim->scratch.at[sim->scratch.at[id].island].island_size : 1;
}

ALWAYS_INLINE uint32_t advance_body(struct sim *sim, uint32_t id, struct body *body,
                                    const body_scratch *scratch, bool plain) {
    const struct path *path = &sim->paths.at[id];
    double seconds = sim->slice.seconds;
    motion end = with_offset(path, plain ? dragless_trajectory_at(&path->trajectory, seconds)
                                         : trajectory_at(&path->trajectory, seconds));
    bool resting =
        (scratch->mode == MODE_RESTING) | ((scratch->flags & (SLICE_SOLVER_MOVED | SLICE_LANDED)) != 0);
    body->flags =
        (uint16_t)((body->flags &
                    ~(BODY_RESTING | BODY_IN_ZONE | BODY_JAMMED | BODY_UNCONVERGED | BODY_OVERLAPPING)) |
                   (scratch->flags & SLICE_OVERLAPPING && body->type == CAROM_DYNAMIC ? BODY_OVERLAPPING
                                                                                      : 0) |
                   (resting ? BODY_RESTING : 0) |
                   (!plain && scratch->flags & SLICE_IN_ZONE ? BODY_IN_ZONE : 0));
    if (!plain && body->controller != NONE && body->type == CAROM_DYNAMIC) {
        motion driven = end; /* a copy, so that `end` can stay in registers */
        finish_controller(sim, id, &driven);
        end = driven;
    }
    if (!is_in_range(&end) || (!plain && scratch->flags & SLICE_OVERFLOWED)) {
        body->motion.velocity = ZERO_VEC;
        body->motion.spin = 0;
        body->flags |= BODY_OVERFLOWED;
        return FINISH_OVERFLOWED;
    }
    bool rotated = keeps_rotation(body) && end.angle != body->motion.angle;
    set_motion(&body->motion, &end);
    if (rotated) {
        body->rotation = rot_from_angle(body->motion.angle);
    }
    return 0;
}

/* From the centre of mass to the furthest point of any part. */
static double body_extent(const struct sim *sim, uint32_t id) {
    double extent = 0;
    EACH_PART (part_id, sim, id) {
        const struct part *part = &sim->parts.at[part_id];
        extent = max_f64(extent, part->max_extent + part->radius);
    }
    return extent;
}

/* A heap of very unequal masses can jitter for ever, a little too fast to rest. Only a body's way back toward
 * where it came to rest counts, so a slow start never does. */
NEVER_INLINE float rest_time_in_jitter(const struct sim *sim, uint32_t id, double extent) {
    const struct body *body = &sim->bodies.at[id];
    const motion *moves = &sim->paths.at[id].trajectory.initial;
    vec offset = vec_sub(body->motion.center, sim->cold.at[id].rest_pose.linear);
    double turn = (body->motion.angle - sim->cold.at[id].rest_pose.angular) * extent;
    const float just_begun = FLT_MIN; /* any time above 0 has the rest pose taken */
    if (body->rest_time == 0) {
        return just_begun;
    }
    if (vec_norm1(offset) + fabs(turn) > JITTER_REACH * sim->tolerance.sleep_speed) {
        return 0;
    }
    bool returns = dot(offset, moves->velocity) + turn * moves->spin * extent < 0;
    return body->rest_time + (returns ? JITTER_SHARE * (float)sim->slice.seconds : 0);
}

/* A body that touches nothing may be drifting on purpose, so it must be far slower. One in contact goes by
 * its path: where contacts are redundant, the solver's last pass can leave it a speed with which it never
 * moves. */
ALWAYS_INLINE float next_rest_time(const struct sim *sim, uint32_t id) {
    const struct body *body = &sim->bodies.at[id];
    const tolerances *tolerance = &sim->tolerance;
    bool held = body->flags & (BODY_RESTING | BODY_IN_ZONE);
    const motion *moves = held ? &sim->paths.at[id].trajectory.initial : &body->motion;
    double limit = held ? tolerance->sleep_speed : tolerance->drift_speed;
    double jitter =
        (body->flags & (BODY_RESTING | BODY_JOINTED)) == BODY_RESTING ? JITTER_SPEED * limit : limit;
    double speed = vec_norm1(moves->velocity);
    if (speed >= jitter || vec_norm1(body->motion.velocity) >= tolerance->lasting_speed) {
        return 0;
    }
    double extent = body_extent(sim, id) + tolerance->contact_margin;
    speed += fabs(moves->spin) * extent;
    return speed < limit    ? body->rest_time + (float)sim->slice.seconds
           : speed < jitter ? rest_time_in_jitter(sim, id, extent)
                            : 0;
}

/* Returns whether the body has rested for long enough. */
ALWAYS_INLINE bool update_rest_time(struct sim *sim, uint32_t id) {
    struct body *body = &sim->bodies.at[id];
    float rest_time = sim->scratch.at[id].flags & SLICE_KEEP_AWAKE ? 0 : next_rest_time(sim, id);
    if (body->rest_time == 0 && rest_time > 0) {
        sim->cold.at[id].rest_pose = (spatial_vec){body->motion.center, body->motion.angle};
    }
    body->rest_time = rest_time;
    return rest_time >= TIME_TO_SLEEP && !sim->cold.at[id].sleepless;
}

/* For how many more slices a body that has left a pile counts as in it. */
NEVER_INLINE uint8_t pile_slices_left(const struct sim *sim, uint32_t id) {
    uint32_t slices = sim->bodies.at[id].pile_slices;
    EACH_PART (part_id, sim, id) {
        slices = sim->parts.at[part_id].restitution > 0 ? min_u32(slices, PILE_SLICES) : slices;
    }
    return (uint8_t)(slices - 1);
}

/* With the constant `plain`, it is a plain body that is neither clamped nor unconverged, and much drops out.
 */
ALWAYS_INLINE uint32_t finish_body(struct sim *sim, uint32_t id, bool plain) {
    struct body *body = &sim->bodies.at[id];
    body_scratch *scratch = &sim->scratch.at[id];
    uint32_t flags = advance_body(sim, id, body, scratch, plain);
    if (!plain && body->type != CAROM_DYNAMIC) {
        bool stopped = vec_is_zero(body->motion.velocity) && body->motion.spin == 0;
        body->flags |= stopped ? BODY_READY_TO_SLEEP : 0;
        return flags | (stopped ? FINISH_STOPPED : 0);
    }
    uint32_t members = island_size(sim, id);
    bool clamped = !plain && scratch->flags & SLICE_CLAMPED;
    bool jams = (clamped || (!plain && scratch->flags & SLICE_UNCONVERGED && members > 1)) &&
                members <= MAX_JAM_ISLAND;
    bool rested = sim->settings.may_sleep && update_rest_time(sim, id);
    bool in_pile = clamped | (members > MAX_EXACT_ISLAND);
    body->pile_slices = in_pile                 ? INELASTIC_PILE_SLICES
                        : body->pile_slices > 0 ? pile_slices_left(sim, id)
                                                : 0;
    scratch->flags |= (rested ? 0 : SLICE_KEEP_AWAKE) | (jams ? SLICE_JAMMED : 0);
    return flags | ((rested | jams) ? FINISH_CHECK_ISLANDS : 0) |
           (jams && members > SMALL_JAM_ISLAND ? FINISH_WEIGH_ISLANDS : 0);
}

NEVER_INLINE uint32_t finish_any_body(struct sim *sim, uint32_t id) {
    return finish_body(sim, id, false);
}

static uint32_t finish_bodies(void *restrict context, uint32_t first, uint32_t end) {
    const uint32_t kind = SLICE_PLAIN | SLICE_CLAMPED | SLICE_UNCONVERGED | SLICE_OVERFLOWED;
    struct sim *sim = context;
    uint32_t flags = 0;
    for (uint32_t i = first; i < end; i++) {
        uint32_t id = sim->awake.at[i];
        PREFETCH_LATER(&sim->paths.at[id]);
        prefetch_later(&sim->bodies.at[id], sizeof(motion), sizeof(struct body));
        bool plain = (sim->scratch.at[id].flags & kind) == SLICE_PLAIN;
        flags |= plain ? finish_body(sim, id, true) : finish_any_body(sim, id);
    }
    return flags;
}

/* In a large island, only a blow to a heavy body is a jam. */
static void drop_light_jams(struct sim *sim) {
    float *masses = sim->slice.island_masses.at;
    EACH (uint32_t, id, sim->awake) {
        masses[*id] = 0;
    }
    EACH (uint32_t, id, sim->awake) {
        masses[sim->scratch.at[*id].island] +=
            is_dynamic(sim, *id) ? (float)(1 / sim->bodies.at[*id].inverse_mass) : 0;
    }
    EACH (uint32_t, id, sim->awake) {
        body_scratch *scratch = &sim->scratch.at[*id];
        if (scratch->flags & SLICE_JAMMED && island_size(sim, *id) > SMALL_JAM_ISLAND &&
            masses[scratch->island] * JAM_MASS_SHARE * sim->bodies.at[*id].inverse_mass > 1) {
            set_slice_flags(scratch, SLICE_JAMMED, false);
        }
    }
}

/* An island sleeps when all of it has rested, and is jammed if any of it is. */
NEVER_INLINE void update_islands(struct sim *sim) {
    body_scratch *scratch = sim->scratch.at;
    EACH (uint32_t, id, sim->awake) {
        unsigned own = scratch[*id].flags;
        scratch[scratch[*id].island].flags |= (own & SLICE_KEEP_AWAKE ? SLICE_ISLAND_AWAKE : 0) |
                                              (own & SLICE_JAMMED ? SLICE_ISLAND_JAMMED : 0) |
                                              (own & SLICE_UNCONVERGED ? SLICE_ISLAND_UNCONVERGED : 0);
    }
    EACH (uint32_t, id, sim->awake) {
        unsigned shared = scratch[scratch[*id].island].flags;
        if (scratch[*id].mode == MODE_IMMOVABLE) {
            continue;
        }
        if (shared & SLICE_ISLAND_JAMMED) {
            sim->bodies.at[*id].flags |=
                BODY_JAMMED | (shared & SLICE_ISLAND_UNCONVERGED ? BODY_UNCONVERGED : 0);
            sim->dirty.any_jammed = true;
        }
        if (!(shared & SLICE_ISLAND_AWAKE)) {
            sim->bodies.at[*id].flags |= BODY_READY_TO_SLEEP;
            sim->dirty.any_ready_to_sleep = true;
        }
    }
}

void advance_bodies(struct sim *sim) {
    uint32_t flags = parallel_for(sim->workers, finish_bodies, sim, sim->awake.count, BODY_GRAIN);
    sim->dirty.any_jammed = false;
    if (flags != 0) {
        sim->dirty.any_overflowed |= (flags & FINISH_OVERFLOWED) != 0;
        sim->dirty.any_ready_to_sleep |= (flags & FINISH_STOPPED) != 0;
    }
    if (flags & FINISH_WEIGH_ISLANDS) {
        drop_light_jams(sim);
    }
    if (flags & FINISH_CHECK_ISLANDS) {
        update_islands(sim);
    }
}

void finish_slice(struct sim *sim) {
    ASSERT(sim->slice.queue.count == 0 && sim->slice.changed.count == 0);
    EACH (uint32_t, id, sim->slice.woken) {
        wake_body(sim, *id);
    }
    EACH (uint64_t, key, sim->slice.island_edges) {
        link_islands(sim, sim->parts.at[key_high(*key)].body, sim->parts.at[key_low(*key)].body);
    }
    if (sim->slice.any_island) {
        count_islands(sim);
    }
    advance_bodies(sim);
    if (sim->slice.new_contacts.count > 0) {
        keep_new_contacts(sim);
    }
    if (sim->awake_joints.count > 0) {
        store_joint_forces(sim);
    }
    EACH (uint32_t, id, sim->slice.overloaded) {
        sim->joints.at[*id].overloaded |= !slips_before_breaking(&sim->joints.at[*id]);
        sim->dirty.any_breakable = true;
    }
}

void abort_slice(struct sim *sim) {
    restore_old_contacts(sim);
    sim->events.count = sim->slice.first_event;
    sim->keyframes.count = sim->slice.first_keyframe;
    EACH (new_contact, added, sim->slice.new_contacts) {
        sim->scratch.at[sim->parts.at[key_high(added->contact.key)].body].first_new_contact = NONE;
        sim->scratch.at[sim->parts.at[key_low(added->contact.key)].body].first_new_contact = NONE;
    }
    sim->slice.new_contacts.count = 0;
    EACH (uint32_t, id, sim->slice.woken) {
        set_static_path(sim, *id);
    }
    EACH (uint32_t, id, sim->awake) {
        set_static_path(sim, *id);
    }
}
