/* One list of fields, passed to or from bytes. A part goes by its rank among those not removed, which is its
 * index in a world that has just been loaded. */
#include "world/snapshot/solver_cache.h"

#include "base/sort.h"
#include "sim/contact_cache.h"
#include "sim/path.h"
#include "sim/removed_contacts.h"
#include "world/checks.h"
#include "world/edit/controllers.h"
#include "world/edit/joints.h"
#include "world/edit/parts.h"
#include "world/snapshot/edit_traces.h"
#include "world/snapshot/handles.h"
#include "world/snapshot/saved_cells.h"

/* Goes up when a release changes what follows. Every earlier version is still read, so a field is passed only
 * from the version that added it. Release 1.0 wrote version 1. */
enum { CACHE_VERSION = 2 };

enum {
    CACHED_BODY_FLAGS = BODY_AWAKE | BODY_WOKEN | BODY_REPORT_WAKE | BODY_RESTING | BODY_JAMMED |
                        BODY_UNCONVERGED | BODY_IN_ZONE | BODY_OVERLAPPING,
    CACHED_CONTACT_FLAGS =
        CONTACT_TOUCHING | CONTACT_LOADED | CONTACT_IN_SOLVER | CONTACT_SENSOR | CONTACT_TWO_POINTS
};

typedef struct cache {
    codec stream;
    carom_world *world;
    uint32_t version;
    index_array part_rank; /* of each index, or NONE */
    uint32_t parts, contacts;
} cache;

static bool is_reading(const cache *cache) {
    return !cache->stream.out;
}

static void expect_count(cache *cache, uint32_t count) {
    cache->stream.failed |= pass_u32(&cache->stream, count, UINT32_MAX) != count;
}

/* Cell parts are left for pass_cell_parts. */
static bool rank_parts(cache *cache) {
    struct sim *sim = &cache->world->sim;
    bool has_gaps = is_reading(cache) && cache->world->settings.removed_parts > 0; /* as a legend leaves */
    if ((has_gaps && !compact_parts(cache->world)) ||
        !array_resize(&sim->heap, &cache->part_rank, sim->parts.count)) {
        return false;
    }
    for (uint32_t id = 0; id < sim->parts.count; id++) {
        cache->part_rank.at[id] =
            sim->parts.at[id].flags & (PART_REMOVED | PART_CELL) ? NONE : cache->parts++;
    }
    return true;
}

/* Each shape's first part, for the shapes as the API lists them. The parts are then put in that order. */
static bool pass_part_order(cache *cache) {
    struct sim *sim = &cache->world->sim;
    index_array order = {0};
    uint32_t parts = cache->parts;
    expect_count(cache, parts);
    if (!array_resize(&sim->heap, &order, parts)) {
        return false;
    }
    EACH (uint32_t, place, order) {
        *place = NONE;
    }
    bool in_order = true;
    EACH (body_cold, cold, sim->cold) {
        for (uint32_t id = cold->first_shape; id != NONE; id = sim->shapes.at[id].next) {
            uint32_t now = cache->part_rank.at[sim->shapes.at[id].first_part];
            uint32_t wanted = pass_u32(&cache->stream, now, parts - 1);
            cache->stream.failed |= order.at[wanted] != NONE;
            order.at[wanted] = id;
            in_order &= wanted == now;
        }
    }
    uint32_t count = 0;
    EACH (uint32_t, place, order) {
        order.at[count] = *place;
        count += *place != NONE;
    }
    bool done = in_order || cache->stream.failed || reorder_parts(cache->world, order.at, count);
    array_free(&sim->heap, &order);
    return done;
}

/* Version 1 named the shapes of a contact in the order of their parts. */
static void pass_shape_serials(cache *cache) {
    struct sim *sim = &cache->world->sim;
    uint64_t made =
        cache->version >= 2 ? pass_u64(&cache->stream, sim->counters.shapes_made) : sim->parts.count;
    sim->counters.shapes_made = made;
    for (uint32_t id = 0; id < sim->shapes.count; id++) {
        struct shape *shape = &sim->shapes.at[id];
        if (slot_is_live(&sim->shape_slots, id)) {
            shape->serial = cache->version >= 2 ? pass_u64(&cache->stream, shape->serial) : shape->first_part;
            cache->stream.failed |= shape->serial >= made || made > INT64_MAX;
        }
    }
}

static void pass_mover_state(cache *cache, mover_state *state) {
    codec *stream = &cache->stream;
    state->ground = pass_u32(stream, state->ground + 1, cache->world->sim.bodies.count) - 1;
    state->ground_normal = pass_vec(stream, state->ground_normal);
    state->ground_velocity = pass_vec(stream, state->ground_velocity);
    state->platform_velocity = pass_vec(stream, state->platform_velocity);
    state->since_ground = pass_double(stream, state->since_ground);
    state->since_press = pass_double(stream, state->since_press);
    state->air_jumps_used = pass_u32(stream, state->air_jumps_used, UINT32_MAX);
    state->rising = pass_u8(stream, state->rising, 1);
    state->stepping = pass_u8(stream, state->stepping, STEPPING_DOWN);
    if (cache->version >= 2) {
        state->up = pass_vec(stream, state->up);
        state->gravity = pass_vec(stream, state->gravity);
        state->last_wall = pass_vec(stream, state->last_wall);
        state->since_wall = pass_double(stream, state->since_wall);
        state->launch_time_left = pass_double(stream, state->launch_time_left);
        state->launch_gravity_scale = pass_double(stream, state->launch_gravity_scale);
        state->dropping = pass_u8(stream, state->dropping, 1);
        state->grips = pass_u8(stream, state->grips, 1);
    }
}

/* The awake and woken lists have been emptied, and are filled again in order. Whatever the cache says, a
 * body to which the scene gives a velocity is awake. */
static void restore_awake_flags(struct sim *sim, uint32_t id, unsigned flags) {
    struct body *body = &sim->bodies.at[id];
    bool moves = is_enabled(sim, id) && (!vec_is_zero(body->motion.velocity) || body->motion.spin != 0);
    flags |= moves && !(flags & BODY_AWAKE) ? BODY_AWAKE | BODY_WOKEN : 0;
    flags &= body->type == CAROM_STATIC || !is_enabled(sim, id) ? BODY_WOKEN
             : body->type == CAROM_KINEMATIC                    ? BODY_AWAKE | BODY_WOKEN
                                                                : CACHED_BODY_FLAGS;
    flags &= flags & BODY_WOKEN ? ~0U : ~(unsigned)BODY_REPORT_WAKE;
    clear_flags(&body->flags, CACHED_BODY_FLAGS | BODY_LISTED);
    body->flags |= (uint16_t)(flags | (flags & BODY_AWAKE ? BODY_LISTED : 0));
    if (flags & BODY_AWAKE) {
        array_append(&sim->awake, id);
    }
    if (flags & BODY_WOKEN) {
        array_append(&sim->woken, id);
    }
    sim->counters.sleepers += is_asleep(sim, id);
    sim->dirty.any_jammed |= (flags & BODY_JAMMED) != 0;
    set_static_path(sim, id);
}

static bool pass_target(cache *cache, uint32_t id) {
    struct sim *sim = &cache->world->sim;
    codec *stream = &cache->stream;
    const body_controller *old = controller_of(sim, id);
    uint32_t steps = pass_u32(stream, old ? old->target_steps : 0, is_enabled(sim, id) ? UINT32_MAX : 0);
    if (steps == 0 || !make_room_for_controller(sim)) {
        return steps == 0;
    }
    body_controller *controller = claim_controller(sim, id);
    controller->target_steps = steps;
    controller->target = pass_vec(stream, controller->target);
    controller->target_angle = pass_double(stream, controller->target_angle);
    sim->counters.any_target = true;
    return true;
}

static bool pass_body(cache *cache, uint32_t id) {
    struct sim *sim = &cache->world->sim;
    codec *stream = &cache->stream;
    struct body *body = &sim->bodies.at[id];
    unsigned flags = pass_u32(stream, body->flags & CACHED_BODY_FLAGS, UINT16_MAX);
    if (body->type == CAROM_DYNAMIC) {
        body->motion.center = pass_vec(stream, body->motion.center);
        stream->failed |= is_reading(cache) && vec_norm1(body->motion.center) > 8 * INPUT_LIMIT;
        body->rest_time = pass_float(stream, body->rest_time);
        if (cache->version >= 2 && body->rest_time > 0) {
            spatial_vec *rested = &sim->cold.at[id].rest_pose;
            rested->linear = pass_vec(stream, rested->linear);
            rested->angular = pass_double(stream, rested->angular);
        }
        body->pile_slices = pass_u8(stream, body->pile_slices, UINT8_MAX);
    }
    const body_controller *old = controller_of(sim, id);
    if (pass_u8(stream, old && (!vec_is_zero(old->force) || old->torque != 0), body->type == CAROM_DYNAMIC)) {
        if (!make_room_for_controller(sim)) {
            return false;
        }
        body_controller *controller = claim_controller(sim, id);
        controller->force = pass_vec(stream, controller->force);
        controller->torque = pass_double(stream, controller->torque);
    }
    if (body->type == CAROM_KINEMATIC && cache->version >= 2 && !pass_target(cache, id)) {
        return false;
    }
    if (body->flags & BODY_MOVER) {
        pass_mover_state(cache, &controller_of(sim, id)->mover_state);
    }
    if (is_reading(cache)) {
        restore_awake_flags(sim, id, flags);
    }
    return true;
}

static bool pass_bodies(cache *cache) {
    struct sim *sim = &cache->world->sim;
    expect_count(cache, sim->body_slots.living);
    if (is_reading(cache)) {
        sim->awake.count = sim->woken.count = 0;
        sim->counters.awake_sorted = sim->counters.sleepers = 0;
    }
    for (uint32_t id = 0; id < sim->bodies.count && !cache->stream.failed; id++) {
        if (slot_is_live(&sim->body_slots, id) && !pass_body(cache, id)) {
            return false;
        }
    }
    return true;
}

static bool pass_joints(cache *cache) {
    if (!list_joints(cache->world)) {
        return false;
    }
    expect_count(cache, cache->world->found.count);
    EACH (uint32_t, id, cache->world->found) {
        struct joint *joint = &cache->world->sim.joints.at[*id];
        for (int i = 0; i < JOINT_FORCES; i++) {
            joint->forces[i] = pass_float(&cache->stream, joint->forces[i]);
        }
        joint->overloaded = cache->version >= 2 && pass_u8(&cache->stream, joint->overloaded, 1);
        if (cache->version >= 2) {
            joint->lag = pass_double(&cache->stream, joint->lag);
            joint->last_reel_speed = pass_double(&cache->stream, joint->last_reel_speed);
        }
    }
    return true;
}

/* The format has doubles for these. */
static void pass_widened(codec *stream, float *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        values[i] = (float)clamp_f64(pass_double(stream, values[i]), -FAR_AWAY, FAR_AWAY);
    }
}

static void pass_manifold(codec *stream, cached_manifold *cached) {
    cached->offset = pass_vec(stream, cached->offset);
    cached->angle = pass_double(stream, cached->angle);
    pass_widened(stream, cached->normal, 2);
    pass_widened(stream, &cached->rt, 1);
    cached->count = 1U + pass_u8(stream, (uint8_t)(cached->count - 1), 1);
    for (int i = 0; i < 2; i++) {
        pass_widened(stream, &cached->gap[i], 1);
        pass_widened(stream, &cached->rn[i], 1);
    }
}

/* A contact with its key in ranks. */
typedef struct cached_contact {
    struct contact contact;
    bool sleeping, has_manifold;
    cached_manifold manifold;
} cached_contact;

static void pass_contact(cache *cache, cached_contact *item) {
    codec *stream = &cache->stream;
    struct contact *pair = &item->contact;
    bool crushing = pair->flags & CONTACT_CRUSHING;
    pair->key = pass_u64(stream, pair->key);
    pair->flags = pass_u8(stream, (uint8_t)(pair->flags & CACHED_CONTACT_FLAGS), UINT8_MAX) &
                  (unsigned)CACHED_CONTACT_FLAGS;
    pair->forces.normal[0] = pass_float(stream, pair->forces.normal[0]);
    pair->forces.normal[1] = pass_float(stream, pair->forces.normal[1]);
    pair->forces.tangent = pass_float(stream, pair->forces.tangent);
    pair->forces.rolling = pass_float(stream, pair->forces.rolling);
    item->sleeping = pass_u8(stream, item->sleeping, 1);
    item->has_manifold = pass_u8(stream, item->has_manifold, !item->sleeping);
    if (item->has_manifold) {
        pass_manifold(stream, &item->manifold);
    }
    if (cache->version == 1) { /* with no world normal, its manifold is found afresh */
        pair->mean_force = pair->forces.normal[0] + pair->forces.normal[1];
        item->has_manifold = false;
        return;
    }
    if (item->has_manifold) {
        pass_widened(stream, item->manifold.world_normal, 2);
    }
    pair->mean_force = pass_float(stream, pair->mean_force);
    pair->overlap = pass_float(stream, pair->overlap);
    pair->flags |= pass_u8(stream, crushing, 1) ? CONTACT_CRUSHING : 0;
}

static bool contact_in_ranks(const void *a, const void *b) {
    return ((const cached_contact *)a)->contact.key < ((const cached_contact *)b)->contact.key;
}

/* Gathers them in the slice's spare bytes. */
static void gather_contact(struct sim *sim, struct contact *pair, void *context) {
    cache *cache = context;
    uint32_t a = cache->part_rank.at[key_high(pair->key)];
    uint32_t b = cache->part_rank.at[key_low(pair->key)];
    if (has_removed_part(sim, pair)) {
        return;
    }
    uint32_t place = contact_lower_bound(&sim->contacts, pair->key);
    cached_contact item = {
        *pair, place == sim->contacts.count || sim->contacts.at[place].key != pair->key, false, {.count = 1}};
    item.contact.key = key_of(a, b);
    item.has_manifold = !item.sleeping && pair->manifold != NONE;
    item.manifold = item.has_manifold ? sim->manifolds.at[pair->manifold] : item.manifold;
    ((cached_contact *)(void *)sim->slice.spare.at)[cache->contacts++] = item;
}

static bool write_contacts(cache *cache) {
    struct sim *sim = &cache->world->sim;
    uint64_t most = (uint64_t)sim->contacts.count + sim->incoming.count + sim->sleeping_contacts.count;
    if (!array_reserve(&sim->heap, &sim->slice.spare, (2 * most + 1) * sizeof(cached_contact))) {
        return false;
    }
    cached_contact *items = (cached_contact *)(void *)sim->slice.spare.at;
    visit_contacts(sim, gather_contact, cache);
    sort_records(items, items + most, cache->contacts, sizeof *items, contact_in_ranks);
    pass_u32(&cache->stream, cache->contacts, UINT32_MAX);
    for (uint32_t i = 0; i < cache->contacts; i++) {
        pass_contact(cache, &items[i]);
    }
    return true;
}

static bool is_possible_contact(const struct sim *sim, const struct contact *pair, uint64_t last_key) {
    uint32_t a = key_high(pair->key);
    uint32_t b = key_low(pair->key);
    return pair->key > last_key && a < b && b < sim->parts.count &&
           sim->parts.at[a].body != sim->parts.at[b].body &&
           !((sim->parts.at[a].flags | sim->parts.at[b].flags) & PART_PROTOTYPE);
}

/* A body that has been woken takes back all its contacts before the next slice. */
static bool may_be_asleep(const struct sim *sim, uint64_t key) {
    unsigned a = sim->bodies.at[sim->parts.at[key_high(key)].body].flags & (BODY_AWAKE | BODY_WOKEN);
    unsigned b = sim->bodies.at[sim->parts.at[key_low(key)].body].flags & (BODY_AWAKE | BODY_WOKEN);
    return (a | b) & BODY_WOKEN ? a != BODY_AWAKE && b != BODY_AWAKE : can_contact_sleep(sim, key);
}

static bool read_contacts(cache *cache) {
    struct sim *sim = &cache->world->sim;
    uint64_t last_key = 0;
    for (uint32_t left = pass_u32(&cache->stream, 0, UINT32_MAX); left > 0; left--) {
        cached_contact item = {.contact.manifold = NONE};
        pass_contact(cache, &item);
        cache->stream.failed |= !is_possible_contact(sim, &item.contact, last_key);
        if (cache->stream.failed) {
            return true;
        }
        last_key = item.contact.key;
        item.sleeping &= may_be_asleep(sim, last_key);
        item.contact.manifold = item.has_manifold ? sim->manifolds.count : NONE;
        if ((item.has_manifold && !array_push(&sim->heap, &sim->manifolds, item.manifold)) ||
            !(item.sleeping ? array_make_room(&sim->heap, &sim->sleeping_contacts, 1)
                            : array_push(&sim->heap, &sim->contacts, item.contact))) {
            return false;
        }
        if (item.sleeping) {
            sleep_contact(sim, item.contact);
        }
    }
    return true;
}

static bool pass_edit_history(cache *cache) {
    pass_shape_serials(cache);
    if (cache->version < 2) {
        return true;
    }
    pass_vacant_slots(&cache->stream, &cache->world->sim);
    return pass_removed_contacts(&cache->stream, &cache->world->sim) &&
           pass_blocked_actions(&cache->stream, cache->world);
}

/* False if out of memory. */
static bool pass_world(cache *cache) {
    struct sim *sim = &cache->world->sim;
    double time = step_start_time(sim);
    sim->clock.epoch_step = pass_u64(&cache->stream, sim->clock.epoch_step);
    sim->clock.epoch_time = pass_double(&cache->stream, sim->clock.epoch_time);
    cache->stream.failed |= is_reading(cache) && min_f64(step_start_time(sim), INPUT_LIMIT) != time;
    bool done = rank_parts(cache) && pass_part_order(cache) &&
                pass_cell_parts(&cache->stream, cache->world, &cache->part_rank) &&
                pass_edit_history(cache) && pass_bodies(cache) && pass_joints(cache) &&
                (is_reading(cache) ? read_contacts(cache) : write_contacts(cache));
    array_free(&sim->heap, &cache->part_rank);
    return done;
}

bool cache_write(carom_world *world, memory *heap, byte_array *out) {
    cache cache = {.stream = {.heap = heap, .out = out}, .world = world, .version = CACHE_VERSION};
    pass_u32(&cache.stream, cache.version, UINT32_MAX);
    return pass_slots(&cache.stream, world) && pass_world(&cache) && !cache.stream.failed;
}

static carom_status refuse_if(carom_world *world, bool damaged) {
    return damaged ? error_set(&world->error, CAROM_ERR_FORMAT, "",
                               "the saved world is damaged: its cache does not fit its scene")
                   : CAROM_OK;
}

carom_status cache_open(carom_world *world, const void *bytes, size_t length, cache_reader *reader) {
    *reader = (cache_reader){.stream = {.in = bytes, .left = length}};
    if (length == 0) {
        return CAROM_OK;
    }
    uint32_t version = pass_u32(&reader->stream, 0, UINT32_MAX);
    reader->version = version <= CACHE_VERSION ? version : 0;
    TRY(need_memory(world, reader->version < 2 || pass_slots(&reader->stream, world)));
    return refuse_if(world, reader->stream.failed || version == 0);
}

carom_status cache_read(carom_world *world, const cache_reader *reader) {
    cache cache = {.stream = reader->stream, .world = world, .version = reader->version};
    if (cache.version == 0) {
        return CAROM_OK;
    }
    TRY(need_memory(world, pass_world(&cache)));
    return refuse_if(world, cache.stream.failed || cache.stream.left > 0);
}
