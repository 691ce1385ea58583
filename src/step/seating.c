#include "step/seating.h"

#include "step/report.h"

#include <string.h>

static void add_slot(solver *work, const motion *start, double inverse_mass, quad kept, quad gained) {
    uint32_t slot = work->velocity.count++;
    quad velocity = {(float)start->velocity.x, (float)start->velocity.y, (float)start->spin,
                     (float)inverse_mass};
    work->velocity.at[slot] = velocity;
    work->coasting.at[slot] = velocity;
    work->moved.at[slot] = (quad){0, 0, 0, 0};
    work->kept.at[slot] = kept;
    work->gained.at[slot] = gained;
}

uint32_t slot_for(sim *world, uint32_t id) {
    if (world->tallies.at[id].mode != MODE_FIXED) {
        return world->tallies.at[id].slot;
    }
    add_slot(&world->solver, &world->paths.at[id].way.first, 0, (quad){1, 1, 1, 1}, (quad){0, 0, 0, 0});
    return world->solver.velocity.count - 1;
}

static bool enrol_bodies(sim *world, uint32_t dynamic, uint64_t stand_ins) {
    solver *work = &world->solver;
    memory *heap = &world->heap;
    uint64_t most = dynamic + stand_ins + 1; /* the passes over bodies take them in twos */
    work->velocity.count = 0;
    work->owners.count = 0;
    if (!array_reserve(heap, &work->velocity, most) || !array_reserve(heap, &work->coasting, most) ||
        !array_reserve(heap, &work->moved, most) || !array_reserve(heap, &work->kept, most) ||
        !array_reserve(heap, &work->gained, most) || !array_reserve(heap, &work->owners, dynamic)) {
        return false;
    }
    work->context.bodies =
        (solver_bodies){work->velocity.at, work->coasting.at, work->moved.at, work->kept.at, work->gained.at};
    EACH (uint32_t, id, world->awake) {
        tally *note = &world->tallies.at[*id];
        if (!(note->flags & TALLY_SEATED)) {
            continue;
        }
        const flight *way = &world->paths.at[*id].way;
        drag_factors linear = drag_factors_for(way->drag, work->context.seconds);
        drag_factors angular = drag_factors_for(way->angular_drag, work->context.seconds);
        vec gained = vec_scale(way->acceleration, linear.once);
        note->slot = work->owners.count;
        note->colors = 0;
        array_append(&work->owners, *id);
        add_slot(
            work, &way->first, world->bodies.at[*id].inverse_mass,
            (quad){(float)linear.kept, (float)linear.kept, (float)angular.kept, 1},
            (quad){(float)gained.x, (float)gained.y, (float)(way->angular_acceleration * angular.once), 0});
    }
    return true;
}

/* Batch 2c has the discs of colour c, and batch 2c + 1 its other contacts. Turns the counts of seats
 * into each batch's first lane. */
static bool lay_out_batches(sim *world, uint32_t lanes[CONTACT_BATCHES]) {
    solver *work = &world->solver;
    uint32_t blocks[CONTACT_BATCHES];
    uint32_t total[2] = {0, 0};
    for (uint32_t i = 0; i < CONTACT_BATCHES; i++) {
        blocks[i] = (lanes[i] * lanes_taken(i / 2) + LANES - 1) / LANES;
        total[i % 2] += blocks[i];
    }
    uint32_t count = total[0] + total[1];
    if (!array_resize(&world->heap, &work->blocks, count) ||
        !array_resize(&world->heap, &work->traits, count) ||
        !array_resize(&world->heap, &work->levers, total[1]) ||
        !array_resize(&world->heap, &work->occupants, (uint64_t)count * LANES)) {
        return false;
    }
    /* Blocks with levers come first, so that both arrays have the same index. */
    uint32_t next[2] = {total[1], 0};
    work->batch_count = 0;
    for (uint32_t i = 0; i < CONTACT_BATCHES; i++) {
        uint32_t first = next[i % 2];
        lanes[i] = first * LANES;
        next[i % 2] += blocks[i];
        if (blocks[i] > 0) {
            work->batches[work->batch_count++] =
                (contact_batch){work->blocks.at + first, i % 2 ? work->levers.at + first : NULL,
                                work->traits.at + first, blocks[i]};
        }
    }
    if (count > 0) {
        memset(work->occupants.at, 0xFF, work->occupants.count * sizeof(uint32_t));
    }
    return true;
}

static void fill_lever_lane(lever_block *block, uint32_t lane, const lever_seat *from, const contact *pair,
                            float seconds) {
    for (int point = 0; point < 2; point++) {
        block->lever_a[point][lane] = from->lever_a[point];
        block->lever_b[point][lane] = from->lever_b[point];
    }
    block->second.first_gap[lane] = from->second_gap;
    block->second.mass[lane] = pair->flags & CONTACT_TWO_POINTS ? 1.0F : 0.0F;
    block->second.impulse[lane] = pair->normal_force[1] * seconds;
    block->surface_speed[lane] = from->surface_speed;
}

static void fill_block(sim *world, const seat *seats, uint32_t index) {
    solver *work = &world->solver;
    contact_block *block = &work->blocks.at[index];
    const uint32_t *occupants = work->occupants.at + (size_t)index * LANES;
    float seconds = work->context.seconds;
    uint32_t empty = NONE;
    if (occupants[LANES - 1] == NONE) { /* empty lanes join a thing of no mass to itself */
        empty = slot_for(world, GROUND);
        memset(block, 0, sizeof *block);
        if (index < work->levers.count) {
            memset(&work->levers.at[index], 0, sizeof(lever_block));
        }
    }
    unsigned traits = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        if (occupants[lane] == NONE) {
            block->a[lane] = empty;
            block->b[lane] = empty;
            continue;
        }
        const seat *from = &seats[occupants[lane]];
        const contact *pair = &world->contacts.at[from->contact];
        block->a[lane] = slot_for(world, from->body_a);
        block->b[lane] = slot_for(world, from->body_b);
        block->turn_a[lane] = (float)world->bodies.at[from->body_a].inverse_inertia;
        block->turn_b[lane] = (float)world->bodies.at[from->body_b].inverse_inertia;
        block->normal_x[lane] = from->normal_x;
        block->normal_y[lane] = from->normal_y;
        block->point.first_gap[lane] = from->gap;
        block->rim_a[lane] = from->rim_a;
        block->rim_b[lane] = from->rim_b;
        block->friction[lane] = from->friction;
        block->restitution[lane] = from->restitution;
        block->rolling[lane] = from->rolling;
        block->point.impulse[lane] = pair->normal_force[0] * seconds;
        block->tangent_impulse[lane] = pair->tangent_force * seconds;
        block->rolling_impulse[lane] = from->rolling > 0 ? pair->rolling_torque * seconds : 0;
        traits |= (from->restitution > 0 ? BLOCK_BOUNCES : 0) | (from->rolling > 0 ? BLOCK_ROLLS : 0);
        if (from->lever != NONE) {
            fill_lever_lane(&work->levers.at[index], lane, &world->now.lever_seats.at[from->lever], pair,
                            seconds);
        }
    }
    work->traits.at[index] = (uint8_t)traits;
}

bool seat_contacts(sim *world, const seat *seats, uint32_t count, uint32_t more_slots) {
    solver *work = &world->solver;
    if (!array_reserve(&world->heap, &work->colors, count)) {
        return false;
    }
    uint32_t lanes[CONTACT_BATCHES] = {0};
    uint64_t stand_ins = (uint64_t)more_slots + CONTACT_BATCHES;
    for (uint32_t i = 0; i < count; i++) {
        tally *a = &world->tallies.at[seats[i].body_a];
        tally *b = &world->tallies.at[seats[i].body_b];
        uint32_t color = take_color(a, b);
        work->colors.at[i] = (uint8_t)(2 * color + (seats[i].lever != NONE));
        lanes[work->colors.at[i]]++;
        stand_ins += (uint32_t)(a->mode == MODE_FIXED || b->mode == MODE_FIXED) + (color == COLORS);
    }
    if (!lay_out_batches(world, lanes) ||
        !enrol_bodies(world, min_u32(world->awake.count, 2 * count + more_slots), stand_ins)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t batch = work->colors.at[i];
        work->occupants.at[lanes[batch]] = i;
        lanes[batch] += lanes_taken(batch / 2);
    }
    for (uint32_t index = 0; index < work->blocks.count; index++) {
        fill_block(world, seats, index);
    }
    return true;
}

static void report_touch(sim *world, const seat *taken, uint64_t key, double impulse) {
    vec normal = {taken->normal_x, taken->normal_y};
    bool from_b = is_dynamic(world, taken->body_b);
    double lever = 0;
    if (taken->lever != NONE) {
        const lever_seat *levers = &world->now.lever_seats.at[taken->lever];
        lever = (from_b ? levers->lever_b : levers->lever_a)[levers->second_gap < taken->gap];
    }
    const motion *a = &world->bodies.at[taken->body_a].now;
    const motion *b = &world->bodies.at[taken->body_b].now;
    vec point = vec_along(from_b ? b->center : a->center, normal, from_b ? taken->rim_b : taken->rim_a);
    point = vec_along(point, vec_perp(normal), -lever);
    double speed = dot(normal, vec_sub(point_velocity(a, point), point_velocity(b, point)));
    carom_event *impact = speed > world->state.limits.calm_speed
                              ? report_pair(world, CAROM_EVENT_IMPACT, key, 0, point, normal)
                              : NULL;
    if (impact) {
        impact->speed = speed;
        impact->impulse = impulse;
    }
    report_pair(world, CAROM_EVENT_BEGIN, key, 0, point, normal);
}

void unseat_contacts(sim *world) {
    const solver *work = &world->solver;
    float rate = work->context.rate;
    for (uint32_t place = 0; place < work->occupants.count; place++) {
        if (work->occupants.at[place] == NONE) {
            continue;
        }
        const contact_block *block = &work->blocks.at[place / LANES];
        uint32_t lane = place % LANES;
        const seat *taken = &world->now.seats.at[work->occupants.at[place]];
        contact *pair = &world->contacts.at[taken->contact];
        pair->normal_force[0] = block->point.impulse[lane] * rate;
        pair->normal_force[1] =
            taken->lever != NONE ? work->levers.at[place / LANES].second.impulse[lane] * rate : 0;
        pair->tangent_force = block->tangent_impulse[lane] * rate;
        pair->rolling_torque = block->rolling_impulse[lane] * rate;

        bool loaded = !(block->carried[lane] <= 0);
        uint16_t pushed = loaded ? TALLY_PUSHED : 0;
        world->tallies.at[taken->body_a].flags |= pushed;
        world->tallies.at[taken->body_b].flags |= pushed;
        pair->flags = (pair->flags & ~(uint32_t)CONTACT_LOADED) | (loaded ? CONTACT_LOADED : 0);
        if ((pair->flags & (CONTACT_LOADED | CONTACT_TOUCHING)) == CONTACT_LOADED) {
            pair->flags |= CONTACT_TOUCHING;
            report_touch(world, taken, pair->key, block->carried[lane]);
        }
    }
}
