/* One pass over the awake bodies: sum the forces, set the path, and sweep the AABBs along it. */
#include "step/begin.h"

#include "sim/swept_aabb.h"
#include "step/forces/forces.h"
#include "step/joints/frame.h"
#include "step/joints/kinds.h"

#include <string.h>

ALWAYS_INLINE bool is_in_zone(const struct sim *sim, const struct body *body) {
    return body->flags & BODY_IN_ZONE && sim->counters.zones > 0;
}

static bool updates_tree_in_bulk(const struct sim *sim) {
    return !few_are_awake(sim) && sim->awake.count > sim->broad.proxies.count / 8;
}

ALWAYS_INLINE body_mode dynamic_mode(const struct body *body) {
    return body->pile_slices > 0 ? MODE_PILE : body->flags & BODY_RESTING ? MODE_RESTING : MODE_BALLISTIC;
}

ALWAYS_INLINE void reset_scratch(struct sim *sim, uint32_t id, body_mode mode, uint32_t flags) {
    body_scratch *scratch = &sim->scratch.at[id];
    scratch->flags = flags;
    scratch->mode = (uint8_t)mode;
    scratch->clamp_count = 0;
    scratch->island = id;
    scratch->colors = 0;
    scratch->collapse_count = 0;
}

/* What the solver finds for a jointed body must outlast an impact. It does not if the body is one link of
 * several, nor if the force follows its speed, as that of a grab does, or of a joint that is far from closed.
 */
static bool has_no_exact_path(const struct sim *sim, uint32_t owner) {
    EACH_JOINT (id, sim, owner) {
        const struct joint *joint = &sim->joints.at[id];
        const joint_kind *kind = kind_of_joint(joint->type);
        if (joint->type == CAROM_GRAB || joint->type == CAROM_PULLEY || is_winch(joint) || joint->lag != 0 ||
            (kind->is_rigid && is_dynamic(sim, joint->body[0] + joint->body[1] - owner)) ||
            (kind->has_point &&
             vec_norm1(current_joint_frame(sim, joint).span) > 8 * sim->tolerance.seam_height)) {
            return true;
        }
    }
    return false;
}

ALWAYS_INLINE body_mode mode_of(const struct sim *sim, uint32_t id) {
    const struct body *body = &sim->bodies.at[id];
    bool coupled = body->flags & BODY_JOINTED && body->pile_slices == 0 && has_no_exact_path(sim, id);
    return coupled ? MODE_PILE : dynamic_mode(body);
}

ALWAYS_INLINE void predict_path(struct sim *sim, uint32_t id) {
    const struct body *body = &sim->bodies.at[id];
    ASSERT(body->flags & BODY_AWAKE);
    if (body->type != CAROM_DYNAMIC) {
        reset_scratch(sim, id, MODE_IMMOVABLE, 0);
        sim->paths.at[id] = (struct path){.trajectory.initial = body->motion};
        return;
    }
    bool in_zone = is_in_zone(sim, body);
    reset_scratch(sim, id, mode_of(sim, id),
                  (in_zone ? SLICE_IN_ZONE : 0) | (body->flags & BODY_MOVER ? SLICE_FRICTIONLESS : 0));
    sim->paths.at[id].version = 0;
    set_ballistic_path(sim, id, &body->motion, 0, true);
}

ALWAYS_INLINE double margin_for(const struct sim *sim, body_mode mode, const struct part *part,
                                f64x2 travel) {
    return sim->tolerance.contact_margin +
           (mode == MODE_PILE ? PILE_MARGIN * (part->inscribed_radius + 2 * f64x2_norm1(travel)) : 0);
}

ALWAYS_INLINE void set_swept_aabb(struct sim *sim, uint32_t part_id, aabb box, body_mode mode, f64x2 travel,
                                  pile_role role, bool in_bulk) {
    proxy *own = &sim->broad.proxies.at[part_id];
    own->swept = box;
    if (own->role != role) { /* writing these bits would stall the reading of those beside them */
        own->role = role;
    }
    bool few = !in_bulk && few_are_awake(sim);
    if (needs_fat_aabb(few, mode, &sim->parts.at[part_id], travel)) {
        aabb fat = broadphase_fat_aabb(&sim->broad, part_id);
        if (aabb_contains(fat, box) && (few || aabb_half_perimeter(fat) <= 2 * aabb_half_perimeter(box))) {
            return;
        }
        box = fatten_aabb(sim, box, &sim->parts.at[part_id], travel);
    }
    if (in_bulk) {
        broadphase_shift(&sim->broad, part_id, box);
    } else {
        broadphase_move(&sim->broad, part_id, box);
    }
}

/* A path starts from the body's own pose. */
ALWAYS_INLINE void sweep_parts(struct sim *sim, uint32_t id, body_mode mode, swept_bounds bounds, double spin,
                               bool in_bulk) {
    const uint32_t special = PART_SENSOR | PART_SPECIAL_RULES | PART_WRAPS;
    const struct body *body = &sim->bodies.at[id];
    f64x2 center = f64x2_load(&body->motion.center);
    bool in_pile = FAST_PATHS && mode == MODE_PILE && !(body->flags & (BODY_OVERLAPPING | BODY_MOVER));
    EACH_PART (part_id, sim, id) {
        const struct part *moving = &sim->parts.at[part_id];
        double margin = margin_for(sim, mode, moving, bounds.travel);
        aabb box = moving->flags & PART_CENTERED
                       ? swept_circle_aabb(center, bounds, moving->radius + margin)
                       : swept_hull_aabb(sim, moving, posed_part_on(sim, moving, body).frame, center,
                                         spin * sim->slice.seconds, bounds, margin);
        pile_role role = !in_pile || moving->flags & special                              ? ROLE_NONE
                         : moving->flags & PART_CENTERED && !(body->flags & BODY_JOINTED) ? ROLE_CIRCLE
                                                                                          : ROLE_SOLID;
        set_swept_aabb(sim, part_id, proxy_aabb(sim, moving, box), mode, bounds.travel, role, in_bulk);
    }
}

/* Zones and pads are found by queries, which share one buffer, and a pad reads the path of the body that
 * carries it. So these paths are set first, on one thread. */
NEVER_INLINE void predict_paths_in_zones(struct sim *sim) {
    EACH (uint32_t, id, sim->awake) {
        if (!is_dynamic(sim, *id)) {
            predict_path(sim, *id);
        }
    }
    EACH (uint32_t, id, sim->awake) {
        if (is_in_zone(sim, &sim->bodies.at[*id])) {
            predict_path(sim, *id);
        }
    }
}

/* But for fields, gravity is its only force. */
ALWAYS_INLINE bool only_falls(const struct sim *sim, const struct body *body) {
    return FAST_PATHS && body->type == CAROM_DYNAMIC && !(body->drag + body->angular_drag > 0) &&
           !is_in_zone(sim, body) &&
           (body->controller == NONE ||
            (!(body->flags & BODY_MOVER) && is_idle(&sim->controllers.at[body->controller])));
}

/* A ball is a body of one plain circle on which only gravity acts. */
ALWAYS_INLINE bool is_ball(const struct sim *sim, const struct body *body) {
    if (keeps_rotation(body) || !only_falls(sim, body) || body->first_part == NONE ||
        body->flags & BODY_OVERLAPPING) {
        return false;
    }
    const struct part *circle = &sim->parts.at[body->first_part];
    return circle->flags == PART_CENTERED && circle->next == NONE &&
           !(sim->broad.proxies.at[body->first_part].layers & sim->slice.field_mask);
}

/* From the slice's start, with no drag and no velocity offset. All that is zero lies together, at the end. */
ALWAYS_INLINE void set_falling_path(struct path *path, const motion *from, f64x2 gravity) {
    set_motion(&path->trajectory.initial, from);
    f64x2_store(&path->trajectory.acceleration, gravity);
    memset((char *)path + offsetof(struct path, trajectory.start), 0,
           sizeof *path - offsetof(struct path, trajectory.start));
}

ALWAYS_INLINE swept_bounds bounds_of_fall(const motion *from, f64x2 gravity, double seconds) {
    f64x2 fall = f64x2_scale(gravity, seconds * seconds / 2);
    return bounds_along(f64x2_mul_add(fall, f64x2_load(&from->velocity), seconds), f64x2_scale(fall, -0.25));
}

NEVER_INLINE void begin_any_body(struct sim *restrict sim, uint32_t id, bool in_bulk) {
    const struct body *body = &sim->bodies.at[id];
    const struct trajectory *trajectory = &sim->paths.at[id].trajectory;
    if (in_bulk && body->first_part != NONE) {
        PREFETCH_LATER(body);
        PREFETCH_LATER(&sim->paths.at[id]);
        PREFETCH_LATER(&sim->parts.at[body->first_part]);
    }
    swept_bounds bounds;
    double spin = fabs(body->motion.spin);
    if (only_falls(sim, body) && sim->slice.field_mask == 0) {
        f64x2 gravity = f64x2_load(&sim->settings.gravity);
        bounds = bounds_of_fall(&body->motion, gravity, sim->slice.seconds);
        reset_scratch(sim, id, mode_of(sim, id), SLICE_PLAIN);
        set_falling_path(&sim->paths.at[id], &body->motion, gravity);
    } else {
        if (!is_in_zone(sim, body)) {
            predict_path(sim, id);
        }
        bounds = bounds_of(trajectory, sim->slice.seconds);
        spin = max_spin(trajectory, &trajectory->initial, sim->slice.seconds);
    }
    sweep_parts(sim, id, (body_mode)sim->scratch.at[id].mode, bounds, spin, in_bulk);
}

/* A fast path: predict_path and sweep_parts in one, for balls. Returns the place in the awake list of the
 * first body that is not a ball. */
ALWAYS_INLINE uint32_t begin_balls(struct sim *sim, uint32_t first, uint32_t end, bool in_bulk,
                                   uint32_t *modes) {
    const double seconds = sim->slice.seconds;
    const f64x2 gravity = f64x2_load(&sim->settings.gravity);
    for (; first < end; first++) {
        uint32_t id = sim->awake.at[first];
        const struct body *body = &sim->bodies.at[id];
        if (!is_ball(sim, body)) {
            break;
        }
        uint32_t part_id = body->first_part;
        if (in_bulk) {
            PREFETCH_LATER(body);
            PREFETCH_LATER(&sim->paths.at[id]);
            PREFETCH_LATER(&sim->parts.at[part_id]);
        }
        const struct part *circle = &sim->parts.at[part_id];
        body_mode mode = dynamic_mode(body);
        swept_bounds bounds = bounds_of_fall(&body->motion, gravity, seconds);
        aabb box = swept_circle_aabb(f64x2_load(&body->motion.center), bounds,
                                     circle->radius + margin_for(sim, mode, circle, bounds.travel));
        *modes |= mode;
        reset_scratch(sim, id, mode, SLICE_PLAIN | SLICE_BALL);
        set_falling_path(&sim->paths.at[id], &body->motion, gravity);
        set_swept_aabb(sim, part_id, box, mode, bounds.travel, mode == MODE_PILE ? ROLE_CIRCLE : ROLE_NONE,
                       in_bulk);
    }
    return first;
}

NEVER_INLINE uint32_t begin_many_balls(struct sim *restrict sim, uint32_t first, uint32_t end,
                                       uint32_t *restrict modes) {
    return begin_balls(sim, first, end, true, modes);
}

/* Returns 0 if all are ballistic balls. */
NEVER_INLINE uint32_t begin_bodies(void *restrict context, uint32_t first, uint32_t end) {
    struct sim *sim = context;

    bool in_bulk = updates_tree_in_bulk(sim);
    uint32_t modes = MODE_BALLISTIC;
    for (; first < end; first++) {
        if (!in_bulk) {
            first = begin_balls(sim, first, end, false, &modes);
        } else if (is_ball(sim, &sim->bodies.at[sim->awake.at[first]])) {
            first = begin_many_balls(sim, first, end, &modes);
        }
        if (first == end) {
            break;
        }
        begin_any_body(sim, sim->awake.at[first], in_bulk);
        modes = NONE;
    }
    return modes;
}

void predict_paths(struct sim *sim) {
    if (sim->counters.zones > 0) {
        predict_paths_in_zones(sim);
    }
    bool in_bulk = updates_tree_in_bulk(sim);
    sim->slice.only_ballistic_balls =
        !parallel_for(in_bulk ? sim->workers : NULL, begin_bodies, sim, sim->awake.count, BODY_GRAIN);
    if (in_bulk) {
        broadphase_gather_shifts(&sim->broad);
    }
    if (sim->broad.moved.count > 0) {
        broadphase_rebuild_if_needed(&sim->heap, &sim->broad);
    }
}

void begin_slice(struct sim *sim, uint32_t trees) {
    slice *slice = &sim->slice;
    slice->trees = trees & SOLID_TREES;
    slice->sensor_trees = broadphase_has_sensors(&sim->broad) ? trees : 0;
    slice->seconds = seconds_in(sim, sim->clock.progress.slice_ticks);
    slice->version = 0;
    slice->first_event = sim->events.count;
    slice->first_keyframe = sim->keyframes.count;
    slice->contacts_remade = false;
    slice->queue.count = 0;
    slice->woken.count = 0;
    slice->changed.count = 0;
    slice->overloaded.count = 0;
    slice->part_events.count = 0;
    slice->island_edges.count = 0;
    slice->stopped.count = 0;
    slice->any_island = false;
    slice->field_mask = 0;
    EACH (uint32_t, id, sim->field_order) {
        slice->field_mask |= sim->fields.at[*id].on ? sim->fields.at[*id].mask : 0;
    }
}
