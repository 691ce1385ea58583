#include "step/finish.h"

#include "defs/property.h"
#include "step/contact_store.h"
#include "step/forces.h"
#include "step/joint_solver.h"
#include "step/paths.h"
#include "step/sleep.h"

enum {
    LARGEST_EXACT_ISLAND = 16, /* more bodies than this, leaning on one another, are a crowd */
    LARGEST_JAM = 32,
    CROWD_SLICES = 2 /* any longer costs accuracy: balls that have left a crowd still bounce roughly */
};

#define TIME_TO_SLEEP 0.5F

static uint32_t island_of(tally *notes, uint32_t id) {
    while (notes[id].island != id) {
        notes[id].island = notes[notes[id].island].island;
        id = notes[id].island;
    }
    return id;
}

ALWAYS_INLINE void join_islands(sim *world, uint32_t a, uint32_t b) {
    tally *notes = world->tallies.at;
    if (notes[a].mode == MODE_FIXED || notes[b].mode == MODE_FIXED ||
        (notes[a].flags | notes[b].flags) & TALLY_ASLEEP) {
        if (!((notes[a].flags | notes[b].flags) & TALLY_ASLEEP)) { /* it leans on something that moves */
            world->bodies.at[notes[a].mode == MODE_FIXED ? b : a].rest_time = 0;
        }
        return;
    }
    a = island_of(notes, a);
    b = island_of(notes, b);
    if (a != b) {
        uint32_t larger = notes[a].members >= notes[b].members ? a : b;
        notes[larger].members = notes[a].members + notes[b].members;
        notes[a + b - larger].island = larger;
    }
}

ALWAYS_INLINE void join_if_loaded(sim *world, const contact *pair) {
    if (pair->flags & CONTACT_LOADED) {
        join_islands(world, world->broad.proxies.at[key_high(pair->key)].owner,
                     world->broad.proxies.at[key_low(pair->key)].owner);
    }
}

static void find_islands(sim *world) {
    EACH (uint32_t, id, world->awake) {
        if (world->tallies.at[*id].mode != MODE_FIXED) {
            world->tallies.at[*id].island = *id;
            world->tallies.at[*id].members = 1;
        }
    }
    EACH (contact, pair, world->contacts) {
        join_if_loaded(world, pair);
    }
    EACH (met_contact, met, world->now.met) {
        join_if_loaded(world, &met->made);
    }
    EACH (uint32_t, id, world->awake_joints) {
        join_islands(world, world->joints.at[*id].body[0], world->joints.at[*id].body[1]);
    }
}

static bool is_in_range(const motion *now) {
    return (fabs(now->center.x) <= INPUT_LIMIT) & (fabs(now->center.y) <= INPUT_LIMIT) &
           (fabs(now->angle) <= INPUT_LIMIT) & (fabs(now->velocity.x) <= INPUT_LIMIT) &
           (fabs(now->velocity.y) <= INPUT_LIMIT) & (fabs(now->spin) <= INPUT_LIMIT);
}

static void stop_runaway(sim *world, uint32_t id, motion *end) {
    body *item = &world->bodies.at[id];
    *end = (motion){item->now.center, {0, 0}, item->now.angle, 0};
    item->flags |= BODY_RUNAWAY;
    world->state.any_runaway = true;
}

ALWAYS_INLINE void arrive(sim *world, uint32_t id) {
    body *item = &world->bodies.at[id];
    const tally *note = &world->tallies.at[id];
    motion end = true_motion(&world->paths.at[id], world->now.seconds);
    bool held = note->mode == MODE_HELD || note->flags & (TALLY_PUSHED | TALLY_LANDED);
    clear_flags(&item->flags, BODY_HELD | BODY_ZONED | BODY_JAMMED);
    item->flags |= (held ? BODY_HELD : 0) | (note->flags & TALLY_ZONED ? BODY_ZONED : 0);
    if (item->drive != NONE && item->type == CAROM_DYNAMIC) {
        finish_drive(world, id, &end);
    }
    if (!is_in_range(&end) || note->flags & TALLY_RUNAWAY) {
        stop_runaway(world, id, &end);
    }
    if (!(item->flags & BODY_ROUND) && end.angle != item->now.angle) {
        item->rotation = rot_from_angle(end.angle);
    }
    item->now = end;
}

/* A body that leans on nothing may be drifting on purpose, however slowly, unless drag is ending that. */
static bool is_resting(const sim *world, uint32_t id) {
    const body *item = &world->bodies.at[id];
    const flight *way = &world->paths.at[id].way;
    double size = item->first_part == NONE
                      ? 0
                      : world->parts.at[item->first_part].arm + world->parts.at[item->first_part].radius;
    double turning = fabs(item->now.spin) * (size + world->state.limits.skin);
    double speed = vec_taxicab(item->now.velocity) + turning;
    if (item->flags & (BODY_HELD | BODY_ZONED)) {
        return greater(speed, vec_taxicab(way->first.velocity)) < world->state.limits.sleep_speed;
    }
    return speed < world->state.limits.sleep_speed / 50 &&
           (way->drag > 0 || vec_is_zero(item->now.velocity)) && (way->angular_drag > 0 || turning == 0);
}

/* Returns whether the body has rested for long enough. */
static bool count_rest(sim *world, uint32_t id) {
    body *item = &world->bodies.at[id];
    item->rest_time = is_resting(world, id) ? item->rest_time + (float)world->now.seconds : 0;
    return item->rest_time >= TIME_TO_SLEEP;
}

static void make_drowsy(sim *world, uint32_t id) {
    world->bodies.at[id].flags |= BODY_DROWSY;
    world->state.any_drowsy = true;
}

static void judge_islands(sim *world, bool joined) {
    tally *notes = world->tallies.at;
    EACH (uint32_t, id, world->awake) {
        if (notes[*id].mode == MODE_FIXED) {
            continue;
        }
        const tally *root = &notes[joined ? island_of(notes, *id) : *id];
        if (root->flags & TALLY_ISLAND_STUCK && joined && root->members <= LARGEST_JAM) {
            world->bodies.at[*id].flags |= BODY_JAMMED;
            world->state.any_jammed = true;
        }
        if (!(root->flags & TALLY_ISLAND_RESTLESS)) {
            make_drowsy(world, *id);
        }
    }
}

void finish_slice(sim *world) {
    EACH (uint32_t, id, world->now.stirred) {
        rouse_body(world, *id);
    }
    bool joined = world->contacts.count + world->now.met.count + world->awake_joints.count > 0;
    if (joined) {
        find_islands(world);
    }
    tally *notes = world->tallies.at;
    bool worth_judging = false;
    world->state.any_jammed = false;
    EACH (uint32_t, id, world->awake) {
        arrive(world, *id);
        body *item = &world->bodies.at[*id];
        if (item->type != CAROM_DYNAMIC) {
            if (vec_is_zero(item->now.velocity) && item->now.spin == 0) {
                make_drowsy(world, *id);
            }
            continue;
        }
        tally *root = &notes[joined ? island_of(notes, *id) : *id];
        bool stuck = notes[*id].flags & TALLY_STUCK;
        bool rested = world->state.may_sleep && count_rest(world, *id);
        bool crowded = stuck || (joined && root->members > LARGEST_EXACT_ISLAND);
        item->crowd_slices =
            crowded ? CROWD_SLICES : (uint8_t)(item->crowd_slices - (item->crowd_slices > 0));
        root->flags |= (stuck ? TALLY_ISLAND_STUCK : 0) | (rested ? 0 : TALLY_ISLAND_RESTLESS);
        worth_judging |= rested || (stuck && joined && root->members <= LARGEST_JAM);
    }
    if (worth_judging) {
        judge_islands(world, joined);
    }
    if (world->now.met.count > 0) {
        keep_met_contacts(world);
    }
    if (world->awake_joints.count > 0) {
        keep_joint_forces(world);
    }
}
