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

/* How a body moves from the start of its path to the end of the slice. */
typedef struct journey {
    duo travel;
    duo low, high; /* the box that its centre of mass stays in, about where it starts */
} journey;

ALWAYS_INLINE journey journey_of(const flight *way, double seconds) {
    duo travel = flight_travel(way, drag_factors_for(way->drag, seconds));
    /* Each coordinate bends one way only, so it stays between its chord and its first tangent. Without
     * drag it is a parabola, which gets a quarter as far from the chord. */
    duo bulge = duo_scale(duo_sub(duo_scale(duo_load(&way->first.velocity), seconds), travel),
                          way->drag == 0 ? 0.25 : 1);
    duo zero = duo_splat(0);
    return (journey){travel, duo_add(duo_min(travel, zero), duo_min(bulge, zero)),
                     duo_add(duo_max(travel, zero), duo_max(bulge, zero))};
}

/* A point of the part stays within arm * turn of where it is, and within `arm` of the centre of mass. */
static void turning_span(const sim *world, const part *piece, vec *min, vec *max) {
    sweep moving = part_sweep(world, piece);
    const motion *from = &moving.way->first;
    double seconds = world->now.seconds - moving.way->start;
    duo sway = duo_splat(piece->arm * (most_spin(moving.way, from, seconds) * seconds));
    duo arm = duo_splat(piece->arm);
    duo low;
    duo high;
    hull_span_duos(&moving.shape, sweep_frame(&moving, from), &low, &high);
    duo_store(min, duo_max(duo_sub(low, sway), duo_sub(duo_load(&from->center), arm)));
    duo_store(max, duo_min(duo_add(high, sway), duo_add(duo_load(&from->center), arm)));
}

ALWAYS_INLINE aabb swept_box(const sim *world, const part *piece, const flight *way, journey trip,
                             double margin) {
    duo min = duo_load(&way->first.center);
    duo max = min;
    if (!(piece->flags & PART_CENTERED)) {
        vec span[2];
        turning_span(world, piece, &span[0], &span[1]);
        min = duo_load(&span[0]);
        max = duo_load(&span[1]);
    }
    return aabb_around_duos(duo_add(min, trip.low), duo_add(max, trip.high), piece->radius + margin);
}

/* Room for the next few slices, so that the pairs need not be looked for in each. Where there are few
 * bodies, few pairs come of a larger box. */
static aabb roomy_box(const sim *world, aabb reach, const part *piece, vec travel) {
    double size = piece->inner + world->state.limits.skin;
    bool few = world->awake.count <= LANES;
    duo most = duo_splat((few ? 16 : 2) * size);
    duo zero = duo_splat(0);
    duo ahead = duo_max(duo_sub(zero, most), duo_min(duo_scale(duo_of(travel), few ? 8 : 2), most));
    return aabb_around_duos(duo_add(duo_of((vec){reach.min_x, reach.min_y}), duo_min(ahead, zero)),
                            duo_add(duo_of((vec){reach.max_x, reach.max_y}), duo_max(ahead, zero)),
                            0.15 * size);
}

/* One of many bodies that fly freely is soon knocked out of any box, so room only makes it more pairs. */
ALWAYS_INLINE bool gains_from_room(const sim *world, const tally *note, const part *piece, duo travel) {
    return note->mode != MODE_FREE || world->awake.count <= LANES ||
           duo_taxicab(travel) < 0.02 * piece->inner;
}

void refit_body(sim *world, uint32_t id) {
    EACH_PART (piece, world, id) {
        aabb reach = resting_reach(world, &world->parts.at[piece]);
        world->broad.proxies.at[piece].reach = reach;
        world->broad.proxies.at[piece].active = is_awake(world, id);
        world->broad.proxies.at[piece].packs = false;
        if (!aabb_contains(broadphase_roomy_box(&world->broad, piece), reach)) {
            broadphase_move(&world->broad, piece, reach);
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
                                    .island = id,
                                    .first_met = NONE};
    refit_body(world, id);
    if (item->drive != NONE) {
        world->drives.at[item->drive].mirrored = world->drives.at[item->drive].acceleration;
    }
}

ALWAYS_INLINE void set_path(sim *world, uint32_t id, const motion *from, double time, const push *pushed) {
    path *route = &world->paths.at[id];
    set_motion(&route->way.first, from);
    route->way.acceleration = pushed->acceleration;
    route->way.start = time;
    route->way.drag = pushed->drag;
    route->way.angular_acceleration = pushed->angular_acceleration;
    route->way.angular_drag = world->bodies.at[id].angular_drag;
    route->banked = ZERO_VEC;
    route->banked_spin = 0;
}

static double set_driven_path(sim *world, uint32_t id, const motion *from, double time, bool whole) {
    motion now = *from;
    push pushed = push_on(world, id, &now, time, whole);
    set_path(world, id, &now, time, &pushed);
    return pushed.until;
}

/* Returns when its forces next change. */
ALWAYS_INLINE double set_free_path(sim *world, uint32_t id, const motion *from, double time, bool whole) {
    const body *item = &world->bodies.at[id];
    if (item->drive != NONE || world->tallies.at[id].flags & TALLY_ZONED || world->field_order.count > 0) {
        return set_driven_path(world, id, from, time, whole);
    }
    set_path(world, id, from, time, &(push){world->state.gravity, item->drag, 0, HUGE_VAL});
    return HUGE_VAL;
}

double relaunch_body(sim *world, uint32_t id, const motion *from, double time) {
    return set_free_path(world, id, from, time, false);
}

/* A body's forces may depend on where others are, and finding zones uses a list that there is one of. */
static bool forces_look_around(const sim *world) {
    return world->effects.count > 0 || world->field_order.count > 0;
}

ALWAYS_INLINE void launch_body(sim *world, uint32_t id, bool may_be_zoned) {
    const body *item = &world->bodies.at[id];
    body_mode mode = item->crowd_slices > 0 ? MODE_CROWD : item->flags & BODY_HELD ? MODE_HELD : MODE_FREE;
    tally *note = &world->tallies.at[id];
    note->flags = (uint16_t)((may_be_zoned && item->flags & BODY_ZONED ? TALLY_ZONED : 0) |
                             (item->flags & BODY_MOVER ? TALLY_SLICK : 0));
    note->mode = (uint8_t)(item->type == CAROM_DYNAMIC ? mode : MODE_FIXED);
    note->sticks = 0;
    note->island = id;
    note->colors = 0;
    world->paths.at[id].changed = 0;
    if (item->type == CAROM_DYNAMIC) {
        set_free_path(world, id, &item->now, 0, true);
    } else {
        world->paths.at[id] = (path){.way.first = item->now};
    }
}

/* The solver may take a crowd's bodies well off their free paths, and needs to know what they could
 * meet there. */
ALWAYS_INLINE void reach_for_slice(sim *world, uint32_t id, bool in_bulk) {
    const unsigned special = PART_SENSOR | PART_ONE_WAY | PART_CONVEYOR;
    const flight *way = &world->paths.at[id].way;
    const tally *note = &world->tallies.at[id];
    journey trip = journey_of(way, world->now.seconds);
    bool crowded = note->mode == MODE_CROWD;
    bool may_pack = crowded && !(world->bodies.at[id].flags & BODY_JOINTED);
    EACH_PART (piece, world, id) {
        const part *moving = &world->parts.at[piece];
        proxy *own = &world->broad.proxies.at[piece];
        double margin =
            world->state.limits.skin + (crowded ? 0.1 * moving->inner + 0.2 * duo_taxicab(trip.travel) : 0);
        aabb box = swept_box(world, moving, way, trip, margin);
        own->reach = box;
        own->packs = may_pack && (moving->flags & (PART_CENTERED | special)) == PART_CENTERED;
        if (gains_from_room(world, note, moving, trip.travel)) {
            aabb roomy = broadphase_roomy_box(&world->broad, piece);
            if (aabb_contains(roomy, box) &&
                (aabb_girth(roomy) <= 2 * aabb_girth(box) || world->awake.count <= LANES)) {
                continue;
            }
            box = roomy_box(world, box, moving, vec_of(trip.travel));
        }
        if (in_bulk) {
            broadphase_shift(&world->broad, piece, box);
        } else {
            broadphase_move(&world->broad, piece, box);
        }
    }
}

static bool launches_in_bulk(const sim *world) {
    return world->awake.count > LANES && world->awake.count > world->broad.proxies.count / 8;
}

static uint32_t launch_bodies(void *context, uint32_t first, uint32_t end) {
    sim *world = context;
    bool launched = forces_look_around(world);
    bool in_bulk = launches_in_bulk(world);
    for (uint32_t i = first; i < end; i++) {
        if (!launched) {
            launch_body(world, world->awake.at[i], false);
        }
        reach_for_slice(world, world->awake.at[i], in_bulk);
    }
    return 0;
}

void launch_awake_bodies(sim *world) {
    if (forces_look_around(world)) { /* so all go back to the start before any is asked */
        EACH (uint32_t, id, world->awake) {
            world->paths.at[*id].way = (flight){.first = world->bodies.at[*id].now};
        }
        EACH (uint32_t, id, world->awake) {
            launch_body(world, *id, true);
        }
    }
    bool in_bulk = launches_in_bulk(world);
    share_out(in_bulk ? world->hands : NULL, launch_bodies, world, world->awake.count, BODY_GRAIN);
    if (in_bulk) {
        broadphase_gather_shifts(&world->broad);
    }
    if (world->broad.moved.count > 0) {
        broadphase_tidy(&world->heap, &world->broad);
    }
}

void update_reach(sim *world, uint32_t id) {
    const flight *way = &world->paths.at[id].way;
    journey trip = journey_of(way, world->now.seconds - way->start);
    EACH_PART (piece, world, id) {
        const part *moving = &world->parts.at[piece];
        aabb box = swept_box(world, moving, way, trip, world->state.limits.slack);
        world->broad.proxies.at[piece].reach = box;
        duo travel = duo_scale(duo_load(&way->first.velocity), world->now.seconds);
        if (!gains_from_room(world, &world->tallies.at[id], moving, travel)) {
            broadphase_move(&world->broad, piece, box);
        } else if (!aabb_contains(broadphase_roomy_box(&world->broad, piece), box)) {
            broadphase_move(&world->broad, piece, roomy_box(world, box, moving, vec_of(travel)));
        }
    }
}

uint32_t judge_solved_path(const sim *world, uint32_t id) {
    const flight *way = &world->paths.at[id].way;
    double seconds = world->now.seconds;
    double travel = duo_sum(duo_along(duo_abs(duo_load(&way->first.velocity)),
                                      duo_abs(duo_load(&way->acceleration)), seconds / 2)) *
                    seconds;
    uint32_t flags = 0;
    EACH_PART (piece, world, id) {
        const part *moving = &world->parts.at[piece];
        double furthest = travel + most_spin(way, &way->first, seconds) * seconds * moving->arm;
        flags |= 3 * furthest > moving->inner ? TALLY_FAST : 0;
        if (furthest > world->state.limits.skin / 2) {
            aabb box = swept_box(world, moving, way, journey_of(way, seconds), 0);
            flags |= aabb_contains(world->broad.proxies.at[piece].reach, box) ? 0 : TALLY_STRAYED;
        }
    }
    return flags;
}
