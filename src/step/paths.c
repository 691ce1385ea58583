#include "step/paths.h"

#include "step/forces.h"

static aabb wall_box(const hull *wall, double margin) {
    vec inward = wall->normals[0];
    vec min = {inward.x < 0 ? wall->points[0].x : 0, inward.y < 0 ? wall->points[0].y : 0};
    vec max = {inward.x > 0 ? wall->points[0].x : 0, inward.y > 0 ? wall->points[0].y : 0};
    aabb box = aabb_around(min, max, margin);
    return (aabb){inward.x < 0 ? box.min_x : -FAR_AWAY, inward.y < 0 ? box.min_y : -FAR_AWAY,
                  inward.x > 0 ? box.max_x : FAR_AWAY, inward.y > 0 ? box.max_y : FAR_AWAY};
}

aabb resting_reach(const sim *world, const part *piece) {
    placed at = part_placed(world, piece);
    double margin = piece->radius + world->state.limits.skin;
    if (at.shape.endless) {
        return wall_box(&at.shape, margin);
    }
    vec min;
    vec max;
    hull_span(&at.shape, at.frame, &min, &max);
    return aabb_around(min, max, margin);
}

/* How a body moves in the rest of a slice. */
typedef struct journey {
    motion from;
    vec travel;
    vec low, high; /* the box that its centre of mass stays in, about where it starts */
    double turn;   /* the most that it turns */
} journey;

ALWAYS_INLINE journey journey_from(const flight *way, motion from, double until, double seconds) {
    journey trip = {.from = from, .travel = vec_sub(flight_at(way, until).center, from.center)};
    /* Each coordinate bends one way only, so it stays between its chord and its first tangent. Without
     * drag it is a parabola, which gets a quarter as far from the chord. */
    vec bulge = vec_scale(vec_sub(vec_scale(from.velocity, seconds), trip.travel), way->drag == 0 ? 0.25 : 1);
    trip.low = vec_add(vec_min(trip.travel, ZERO_VEC), vec_min(bulge, ZERO_VEC));
    trip.high = vec_add(vec_max(trip.travel, ZERO_VEC), vec_max(bulge, ZERO_VEC));
    trip.turn = most_spin(way, &from, seconds) * seconds;
    return trip;
}

/* A point of the part stays within arm * turn of where it is, and within `arm` of the centre of mass. */
static void turning_span(const sim *world, const part *piece, const journey *trip, vec *min, vec *max) {
    sweep moving = part_sweep(world, piece);
    hull_span(&moving.shape, sweep_place(&moving, &trip->from).frame, min, max);
    vec sway = {piece->arm * trip->turn, piece->arm * trip->turn};
    vec arm = {piece->arm, piece->arm};
    *min = vec_max(vec_sub(*min, sway), vec_sub(trip->from.center, arm));
    *max = vec_min(vec_add(*max, sway), vec_add(trip->from.center, arm));
}

ALWAYS_INLINE aabb swept_box(const sim *world, const part *piece, const journey *trip, double margin) {
    vec min = trip->from.center;
    vec max = min;
    if (!(piece->flags & PART_CENTERED)) {
        turning_span(world, piece, trip, &min, &max);
    }
    return aabb_around(vec_add(min, trip->low), vec_add(max, trip->high), piece->radius + margin);
}

/* Room for the next few slices, so that the pairs need not be looked for in each. Where there are few
 * bodies, few pairs come of a larger box. */
static aabb roomy_box(const sim *world, aabb reach, const part *piece, vec travel) {
    double size = piece->inner + world->state.limits.skin;
    bool few = world->awake.count <= LANES;
    vec ahead = vec_scale(travel, few ? 8 : 2);
    double most = (few ? 16 : 2) * size;
    float x = (float)clamped(ahead.x, -most, most);
    float y = (float)clamped(ahead.y, -most, most);
    float margin = (float)(0.15 * size);
    return (aabb){reach.min_x + lesser_float(x, 0) - margin, reach.min_y + lesser_float(y, 0) - margin,
                  reach.max_x + greater_float(x, 0) + margin, reach.max_y + greater_float(y, 0) + margin};
}

ALWAYS_INLINE void set_reach(sim *world, uint32_t id, aabb reach, vec travel, bool in_bulk) {
    world->broad.proxies.at[id].reach = reach;
    aabb roomy = broadphase_roomy_box(&world->broad, id);
    bool too_roomy = world->awake.count > LANES && aabb_girth(roomy) > 2 * aabb_girth(reach);
    if (!aabb_contains(roomy, reach) || too_roomy) {
        broadphase_move(&world->broad, id, roomy_box(world, reach, &world->parts.at[id], travel), in_bulk);
    }
}

void refit_body(sim *world, uint32_t id) {
    EACH_PART (piece, world, id) {
        aabb reach = resting_reach(world, &world->parts.at[piece]);
        world->broad.proxies.at[piece].reach = reach;
        world->broad.proxies.at[piece].active = is_awake(world, id);
        if (!aabb_contains(broadphase_roomy_box(&world->broad, piece), reach)) {
            broadphase_move(&world->broad, piece, reach, false);
        }
    }
}

void stand_still(sim *world, uint32_t id) {
    const body *item = &world->bodies.at[id];
    world->paths.at[id] = (path){.way.first = {item->now.center, {0, 0}, item->now.angle, 0}};
    body_mode mode = item->type != CAROM_DYNAMIC ? MODE_FIXED
                     : item->crowd_slices > 0    ? MODE_CROWD
                                                 : MODE_HELD;
    world->tallies.at[id] = (tally){.flags = TALLY_ASLEEP | (item->flags & BODY_MOVER ? TALLY_SLICK : 0),
                                    .mode = (uint8_t)mode,
                                    .first_met = NONE};
    refit_body(world, id);
    if (item->drive != NONE) {
        world->drives.at[item->drive].mirrored = world->drives.at[item->drive].acceleration;
    }
}

ALWAYS_INLINE void set_path(sim *world, uint32_t id, motion from, double time, push pushed) {
    path *route = &world->paths.at[id];
    route->way = (flight){from,        pushed.acceleration,         time,
                          pushed.drag, pushed.angular_acceleration, world->bodies.at[id].angular_drag};
    route->banked = ZERO_VEC;
    route->banked_spin = 0;
}

ALWAYS_INLINE bool feels_only_gravity(const sim *world, uint32_t id) {
    return world->bodies.at[id].drive == NONE && !(world->tallies.at[id].flags & TALLY_ZONED) &&
           world->field_order.count == 0;
}

double relaunch_body(sim *world, uint32_t id, motion from, double time) {
    push pushed = {world->state.gravity, world->bodies.at[id].drag, 0, HUGE_VAL};
    if (!feels_only_gravity(world, id)) {
        pushed = push_on(world, id, &from, time, false);
    }
    set_path(world, id, from, time, pushed);
    return pushed.until;
}

ALWAYS_INLINE void launch_body(sim *world, uint32_t id) {
    const body *item = &world->bodies.at[id];
    body_mode mode = item->crowd_slices > 0 ? MODE_CROWD : item->flags & BODY_HELD ? MODE_HELD : MODE_FREE;
    unsigned flags =
        (item->flags & BODY_ZONED ? TALLY_ZONED : 0) | (item->flags & BODY_MOVER ? TALLY_SLICK : 0);
    world->tallies.at[id] = (tally){.flags = (uint16_t)flags, .mode = (uint8_t)mode, .first_met = NONE};
    world->paths.at[id].changed = 0;
    if (item->type != CAROM_DYNAMIC) {
        world->tallies.at[id].mode = MODE_FIXED;
        world->paths.at[id] = (path){.way.first = item->now};
    } else if (feels_only_gravity(world, id)) {
        set_path(world, id, item->now, 0, (push){world->state.gravity, item->drag, 0, HUGE_VAL});
    } else {
        motion from = item->now;
        push pushed = push_on(world, id, &from, 0, true);
        set_path(world, id, from, 0, pushed);
    }
}

/* The solver may take a crowd's bodies well off their free paths, and needs to know what they could
 * meet there. */
ALWAYS_INLINE void reach_for_slice(sim *world, uint32_t id, bool in_bulk) {
    const flight *way = &world->paths.at[id].way;
    journey trip = journey_from(way, way->first, world->now.seconds, world->now.seconds);
    bool crowded = world->tallies.at[id].mode == MODE_CROWD;
    EACH_PART (piece, world, id) {
        const part *moving = &world->parts.at[piece];
        double margin =
            world->state.limits.skin + (crowded ? 0.1 * moving->inner + 0.2 * vec_taxicab(trip.travel) : 0);
        set_reach(world, piece, swept_box(world, moving, &trip, margin), trip.travel, in_bulk);
    }
}

void launch_awake_bodies(sim *world) {
    /* A body's forces may depend on where others are, so all go back to the start before any is asked. */
    bool forces_look_around = world->effects.count > 0 || world->field_order.count > 0;
    if (forces_look_around) {
        EACH (uint32_t, id, world->awake) {
            world->paths.at[*id].way = (flight){.first = world->bodies.at[*id].now};
        }
        EACH (uint32_t, id, world->awake) {
            launch_body(world, *id);
        }
    }
    bool in_bulk = world->awake.count > LANES && world->awake.count > world->broad.proxies.count / 8;
    EACH (uint32_t, id, world->awake) {
        if (!forces_look_around) {
            launch_body(world, *id);
        }
        reach_for_slice(world, *id, in_bulk);
    }
    if (world->broad.moved.count > 0) {
        broadphase_tidy(&world->heap, &world->broad, in_bulk);
    }
}

void update_reach(sim *world, uint32_t id, double time) {
    const flight *way = &world->paths.at[id].way;
    journey trip = journey_from(way, flight_at(way, time), world->now.seconds, world->now.seconds - time);
    EACH_PART (piece, world, id) {
        aabb reach = swept_box(world, &world->parts.at[piece], &trip, world->state.limits.slack);
        world->broad.proxies.at[piece].reach = reach;
        if (!aabb_contains(broadphase_roomy_box(&world->broad, piece), reach)) {
            vec travel = vec_scale(trip.from.velocity, world->now.seconds);
            broadphase_move(&world->broad, piece, roomy_box(world, reach, &world->parts.at[piece], travel),
                            false);
        }
    }
}

bool leaves_reach(sim *world, uint32_t id) {
    const flight *way = &world->paths.at[id].way;
    double seconds = world->now.seconds;
    double travel = vec_taxicab(way->first.velocity) * seconds;
    bool leaves = false;
    EACH_PART (piece, world, id) {
        const part *moving = &world->parts.at[piece];
        double furthest = travel + fabs(way->first.spin) * seconds * moving->arm;
        world->tallies.at[id].flags |= furthest > moving->inner / 3 ? TALLY_FAST : 0;
        if (!leaves && furthest > world->state.limits.skin / 2) {
            journey trip = journey_from(way, way->first, seconds, seconds);
            leaves = !aabb_contains(world->broad.proxies.at[piece].reach, swept_box(world, moving, &trip, 0));
        }
    }
    return leaves;
}
