#include "step/forces.h"

#include "step/contact_store.h"
#include "step/pads.h"
#include "step/sleep.h"
#include "step/steering.h"

vec steady_acceleration(const sim *world, uint32_t id) {
    uint32_t index = world->bodies.at[id].drive;
    if (index == NONE) {
        return world->state.gravity;
    }
    return vec_along(world->drives.at[index].acceleration, world->state.gravity,
                     world->drives.at[index].gravity_scale);
}

double loaded_mass(const sim *world, uint32_t id) {
    const drive *engine = drive_of(world, id);
    return world->details.at[id].mass +
           (engine && engine->has_thruster ? greater(engine->thruster.fuel, 0) : 0);
}

void weigh_body(sim *world, uint32_t id) {
    body *item = &world->bodies.at[id];
    const body_detail *detail = &world->details.at[id];
    double mass = loaded_mass(world, id);
    bool turns = detail->inertia > 0 && !(item->flags & (BODY_FIXED_ROTATION | BODY_MOVER));
    item->inverse_mass = item->type == CAROM_DYNAMIC ? 1 / mass : 0;
    item->inverse_inertia = item->type == CAROM_DYNAMIC && turns ? detail->mass / mass / detail->inertia : 0;
}

static double burn_rate_of(const carom_thruster_def *thruster) {
    return thruster->on && thruster->fuel > 0 ? thruster->burn_rate * thruster->throttle : 0;
}

static bool is_firing(const drive *engine, double time) {
    const carom_thruster_def *thruster = &engine->thruster;
    return engine->has_thruster && thruster->on && thruster->throttle > 0 &&
           (thruster->fuel == CAROM_UNLIMITED || thruster->fuel > burn_rate_of(thruster) * time);
}

/* The mean over `seconds`: by the rocket equation where the mass falls. */
static vec thrust_acceleration(const body *item, const carom_thruster_def *thruster, const motion *now,
                               double time, double seconds) {
    vec force = rotate(rot_from_angle(now->angle + now->spin * seconds / 2),
                       vec_scale(thruster->force, thruster->throttle));
    double rate = burn_rate_of(thruster);
    if (rate == 0) {
        return vec_scale(force, item->inverse_mass);
    }
    double mass = 1 / item->inverse_mass - rate * time;
    double burning = lesser(seconds, thruster->fuel / rate - time);
    double share = lesser(rate * burning / mass, 1 - 1e-15);
    double gain = share < 1e-6 ? 1 + share / 2 : -natural_log(1 - share) / share;
    return vec_scale(force, gain * burning / (mass * seconds));
}

/* A body with no shape is in the first layer. */
static uint32_t layers_of_body(const sim *world, uint32_t id) {
    uint32_t layers = world->bodies.at[id].first_part == NONE;
    EACH_PART (piece, world, id) {
        layers |= world->broad.proxies.at[piece].layers;
    }
    return layers;
}

static bool field_acts_on(const field *magnet, uint32_t id, uint32_t layers) {
    return magnet->on && magnet->body != id && (layers & magnet->mask) != 0;
}

/* A carrier is taken to keep the velocity that it began the slice with, so that the pull does not depend
 * on the order in which bodies are seen to. */
static vec field_position(const sim *world, const field *magnet, double time) {
    if (magnet->body == GROUND) {
        return magnet->position;
    }
    const body *carrier = &world->bodies.at[magnet->body];
    vec at = to_world(body_pose(carrier), magnet->position);
    return vec_along(at, point_velocity(&carrier->now, at), time);
}

void wake_in_field(sim *world, const field *magnet, uint32_t only) {
    vec at = field_position(world, magnet, 0);
    aabb box = aabb_around(at, at, magnet->radius);
    if (only == NONE) {
        wake_in_box(world, box, magnet->body);
        return;
    }
    EACH_PART (piece, world, only) {
        if (!is_awake(world, only) && aabb_overlap(box, world->broad.proxies.at[piece].reach)) {
            rouse_body(world, only);
        }
    }
}

static bool may_reach_field(const sim *world, uint32_t id, const motion *now, vec acceleration, double time) {
    uint32_t layers = layers_of_body(world, id);
    double left = world->now.seconds - time;
    double travel = (vec_taxicab(now->velocity) + vec_taxicab(acceleration) * left) * left;
    EACH (uint32_t, index, world->field_order) {
        const field *magnet = &world->fields.at[*index];
        vec at = field_position(world, magnet, time);
        double reach =
            magnet->radius + travel + vec_distance(field_position(world, magnet, world->now.seconds), at);
        vec apart = vec_sub(at, now->center);
        if (dot(apart, apart) < reach * reach && field_acts_on(magnet, id, layers)) {
            return true;
        }
    }
    return false;
}

/* The steady pull that does just the work that a magnet would, between two offsets from it (Greenspan's
 * discrete gradient). So no energy is gained or lost, even across the magnet's centre or its edge. */
static vec magnet_pull(const field *magnet, vec from, vec to, double seconds) {
    double first = vec_length(from);
    double last = vec_length(to);
    double near = lesser(first, last);
    double far = greater(first, last);
    if (near >= magnet->radius) {
        return ZERO_VEC;
    }
    double inside = far <= magnet->radius ? 1 : (magnet->radius - near) / (far - near);
    double mean =
        magnet->strength * inside * (1 - (near + lesser(far, magnet->radius)) / (2 * magnet->radius));
    /* So near the centre that one push would overshoot it, the pull fades to nothing. */
    double core = 4 * fabs(magnet->strength) * seconds * seconds + 1e-100;
    return vec_scale(vec_add(from, to), -mean / greater(near + far, core));
}

/* The pull depends on where the body ends, which depends a little on the pull: so it is found twice. */
static vec field_acceleration(const sim *world, uint32_t id, const motion *now, const push *others,
                              double time, double seconds) {
    uint32_t layers = layers_of_body(world, id);
    drag_factors factors = drag_factors_for(others->drag, seconds);
    vec coasted = vec_along(now->center, now->velocity, factors.once);
    vec sum = ZERO_VEC;
    for (int round = 0; round == 0 || (round == 1 && !vec_is_zero(sum)); round++) {
        vec end = vec_along(coasted, vec_add(others->acceleration, sum), factors.twice);
        sum = ZERO_VEC;
        EACH (uint32_t, index, world->field_order) {
            const field *magnet = &world->fields.at[*index];
            if (field_acts_on(magnet, id, layers)) {
                sum = vec_add(
                    sum, magnet_pull(magnet, vec_sub(now->center, field_position(world, magnet, time)),
                                     vec_sub(end, field_position(world, magnet, time + seconds)), seconds));
            }
        }
    }
    return sum;
}

enum { MOST_ZONES = 16 }; /* and presses on pads, that act on one body at once: the earliest made */

typedef struct zone_list {
    uint64_t keys[MOST_ZONES + 1]; /* a zone's first part, or a pad's and the body's; sorted */
    uint32_t count;
} zone_list;

static void add_zone(zone_list *zones, uint64_t key) {
    for (uint32_t i = 0; i < zones->count; i++) {
        if (zones->keys[i] == key) {
            return;
        }
    }
    uint32_t at = zones->count;
    for (; at > 0 && zones->keys[at - 1] > key; at--) {
        zones->keys[at] = zones->keys[at - 1];
    }
    zones->keys[at] = key;
    zones->count = min_u32(zones->count + 1, MOST_ZONES);
}

static zone_list zones_around(sim *world, uint32_t id) {
    zone_list zones = {.count = 0};
    uint32_t trees = world->now.trees & (world->state.any_dynamic_zone ? ALL_TREES : IMMOVABLE_TREES);
    EACH_PART (piece, world, id) {
        index_array near = broadphase_search(&world->broad, world->broad.proxies.at[piece].reach, trees);
        EACH (uint32_t, other, near) {
            const part *zone = &world->parts.at[*other];
            if (zone->flags & (PART_ZONE | PART_PAD) &&
                contact_flags(world, pair_key(piece, *other)) & CONTACT_TOUCHING) {
                add_zone(&zones, key_of(world->shapes.at[zone->shape].first_part,
                                        zone->flags & PART_PAD ? piece : 0));
            }
        }
    }
    return zones;
}

static void apply_zones(sim *world, uint32_t id, const zone_list *zones, push *sum) {
    double traction = 1;
    for (uint32_t i = 0; i < zones->count; i++) {
        const part *zone = &world->parts.at[key_high(zones->keys[i])];
        if (zone->flags & PART_ZONE) {
            const effect *inside = part_effect(world, zone);
            sum->acceleration = vec_add(sum->acceleration, inside->zone_acceleration);
            sum->drag += inside->zone_drag;
            traction *= inside->zone_traction;
        }
    }
    world->paths.at[id].traction = (float)lesser(traction, 1e6);
    set_tally_flags(&world->tallies.at[id], TALLY_ZONED, zones->count > 0);
}

static void apply_drive(const sim *world, uint32_t id, const drive *engine, push *sum) {
    const body *item = &world->bodies.at[id];
    vec own = vec_along(engine->mirrored, world->state.gravity, engine->gravity_scale);
    sum->acceleration = vec_add(sum->acceleration, vec_along(own, engine->force, item->inverse_mass));
    sum->angular_acceleration = engine->torque * item->inverse_inertia;
}

static void hold_to_top_speed(push *sum, vec velocity, double top_speed, double seconds) {
    vec reached = velocity_after(sum, velocity, seconds);
    vec excess = vec_sub(reached, vec_shortened(reached, top_speed));
    sum->acceleration = vec_along(sum->acceleration, excess, -1 / drag_factors_for(sum->drag, seconds).once);
}

/* For how long the forces that change can be taken as steady, or infinity if none does. */
static double steady_for(const sim *world, uint32_t id, const drive *engine, const motion *now,
                         const push *sum, double time) {
    bool pulled = world->field_order.count > 0 && may_reach_field(world, id, now, sum->acceleration, time);
    double seconds = pulled ? 1 / SUBSTEP_RATE : HUGE_VAL;
    if (!engine) {
        return seconds;
    }
    bool firing = is_firing(engine, time);
    bool limited = engine->max_speed != CAROM_UNLIMITED;
    double rate = firing ? burn_rate_of(&engine->thruster) : 0;
    if ((firing && (rate > 0 || now->spin != 0 || sum->angular_acceleration != 0 || limited)) ||
        (limited &&
         vec_length(velocity_after(sum, now->velocity, world->now.seconds - time)) > engine->max_speed)) {
        seconds = 1 / SUBSTEP_RATE;
    }
    double fuel_lasts = rate > 0 ? engine->thruster.fuel / rate - time : HUGE_VAL;
    return fuel_lasts > 1e-9 ? lesser(seconds, fuel_lasts) : seconds;
}

push push_on(sim *world, uint32_t id, motion *now, double time, bool whole) {
    const body *item = &world->bodies.at[id];
    drive *engine = drive_of(world, id);
    push sum = {engine ? ZERO_VEC : world->state.gravity, item->drag, 0, HUGE_VAL};
    bool limited = engine && engine->max_speed != CAROM_UNLIMITED;
    if (engine) {
        engine->mirrored = whole ? engine->acceleration : engine->mirrored;
        now->velocity = limited ? vec_shortened(now->velocity, engine->max_speed) : now->velocity;
        apply_drive(world, id, engine, &sum);
    }
    zone_list zones = {.count = 0};
    if (world->tallies.at[id].flags & TALLY_ZONED) {
        zones = zones_around(world, id);
        apply_zones(world, id, &zones, &sum);
    }
    if (engine && item->flags & BODY_MOVER) {
        double traction = zones.count > 0 ? world->paths.at[id].traction : 1;
        steer_mover(world, engine, now->velocity, traction, world->now.seconds - time, &sum);
    }

    double seconds = steady_for(world, id, engine, now, &sum, time);
    pad_press presses[MOST_ZONES];
    uint32_t pads = 0;
    for (uint32_t i = 0; i < zones.count; i++) {
        if (press_pad(world, zones.keys[i], now, time, sum.acceleration, &presses[pads])) {
            seconds = lesser(seconds, presses[pads].steady_for);
            world->tallies.at[id].flags |= presses[pads++].lively ? TALLY_LIVELY : 0;
        }
    }
    double left = world->now.seconds - time;
    world->tallies.at[id].flags |= seconds < HUGE_VAL ? TALLY_VARYING : 0;
    sum.until = whole || seconds > left * (1 - 1e-9) ? HUGE_VAL : time + seconds;
    seconds = sum.until < HUGE_VAL ? seconds : left;
    if (!(seconds > 0)) {
        return sum;
    }

    if (engine && is_firing(engine, time)) {
        sum.acceleration =
            vec_add(sum.acceleration, thrust_acceleration(item, &engine->thruster, now, time, seconds));
    }
    if (world->field_order.count > 0) {
        sum.acceleration = vec_add(sum.acceleration, field_acceleration(world, id, now, &sum, time, seconds));
    }
    apply_pads(item, presses, pads, now, seconds, &sum);
    if (limited) {
        hold_to_top_speed(&sum, now->velocity, engine->max_speed, seconds);
    }
    return sum;
}

void mirror_acceleration(sim *world, uint32_t id, vec away) {
    uint32_t index = world->bodies.at[id].drive;
    if (index != NONE && world->drives.at[index].mirrors) {
        vec *own = &world->drives.at[index].mirrored;
        *own = vec_along(*own, away, -2 * lesser(dot(*own, away), 0));
    }
}

void finish_drive(sim *world, uint32_t id, motion *end) {
    body *item = &world->bodies.at[id];
    drive *engine = &world->drives.at[item->drive];
    engine->acceleration = engine->mirrored;
    if (is_firing(engine, 0) || (item->flags & BODY_MOVER && !vec_is_zero(engine->mover.move))) {
        item->rest_time = 0;
    }
    if (engine->has_thruster && burn_rate_of(&engine->thruster) > 0) {
        engine->thruster.fuel =
            greater(engine->thruster.fuel - burn_rate_of(&engine->thruster) * world->now.seconds, 0);
        weigh_body(world, id);
    }
    if (engine->max_speed != CAROM_UNLIMITED) {
        end->velocity = vec_shortened(end->velocity, engine->max_speed);
    }
    /* The top of a throw is slow too, so only a body that is coasting or lying on something stops. */
    bool coasting = item->flags & BODY_HELD || vec_is_zero(world->paths.at[id].way.acceleration);
    double speed = vec_length(end->velocity);
    if (coasting && speed < engine->stop_speed && speed <= vec_length(item->now.velocity)) {
        end->velocity = ZERO_VEC;
        end->spin = 0;
    }
}
