#include "step/roster.h"

#include "step/paths.h"

bool assign_slots(sim *world, uint32_t stand_ins) {
    solver *work = &world->solver;
    if (!array_make_room(&world->heap, &work->owners, (uint64_t)world->awake.count + stand_ins + 1)) {
        return false;
    }
    uint32_t *owners = work->owners.at;
    uint32_t count = work->owners.count;
    work->first_dynamic = count;
    EACH (uint32_t, id, world->awake) {
        tally *note = &world->tallies.at[*id];
        note->flags |= note->colors != 0 ? TALLY_SEATED | TALLY_BOUND : 0;
        note->slot = count;
        note->colors = 0;
        owners[count] = *id;
        count += (note->flags & TALLY_SEATED) != 0;
    }
    work->end_dynamic = work->owners.count = count;
    return true;
}

/* An immovable body's path has no forces, so its stand-in needs no case of its own. */
static uint32_t fill_some_slots(void *context, uint32_t first, uint32_t end) {
    const sim *world = context;
    const solver_bodies to = world->solver.context.bodies;
    double seconds = world->solver.context.seconds;
    for (uint32_t slot = first; slot < end; slot++) {
        uint32_t id = world->solver.owners.at[slot];
        const flight *way = &world->paths.at[id].way;
        drag_factors linear = drag_factors_for(way->drag, seconds);
        drag_factors angular = drag_factors_for(way->angular_drag, seconds);
        quad velocity =
            quad_of(duo_load(&way->first.velocity), way->first.spin, world->bodies.at[id].inverse_mass);
        to.velocity[slot] = velocity;
        to.coasting[slot] = velocity;
        to.moved[slot] = (quad){0, 0, 0, 0};
        to.kept[slot] = quad_of(duo_splat(linear.kept), angular.kept, 1);
        to.gained[slot] = quad_of(duo_scale(duo_load(&way->acceleration), linear.once),
                                  way->angular_acceleration * angular.once, 0);
    }
    return 0;
}

bool fill_slots(sim *world) {
    solver *work = &world->solver;
    memory *heap = &world->heap;
    if (work->owners.count % 2 != 0) { /* the passes over bodies take them in twos */
        slot_for(world, GROUND);
    }
    uint32_t count = work->owners.count;
    if (!array_reserve(heap, &work->velocity, count) || !array_reserve(heap, &work->coasting, count) ||
        !array_reserve(heap, &work->moved, count) || !array_reserve(heap, &work->kept, count) ||
        !array_reserve(heap, &work->gained, count)) {
        return false;
    }
    work->context.bodies =
        (solver_bodies){work->velocity.at, work->coasting.at, work->moved.at, work->kept.at, work->gained.at};
    share_out(world->hands, fill_some_slots, world, count, BODY_GRAIN);
    return true;
}

ALWAYS_INLINE void follow_slot(const solver *work, uint32_t slot, double rate, bool exact, path *route,
                               tally *note) {
    /* Adding zero turns -0 into 0. A zero's sign is all that may differ between SIMD widths. */
    const quad *moved = &work->moved.at[slot];
    const quad *end = &work->velocity.at[slot];
    duo chord = duo_along(duo_splat(0), duo_of_quad(moved), rate);
    double spin = moved->z * rate + 0.0;
    if (exact) { /* each sub-step moved at its last velocity, where the mean is what is true */
        double half = work->context.seconds * rate / 2;
        chord = duo_along(chord, duo_sub(duo_load(&route->way.first.velocity), duo_of_quad(end)), half);
        spin += (route->way.first.spin - end->z) * half;
    }
    duo banked = duo_sub(duo_add(duo_of_quad(end), duo_splat(0)), chord);
    double banked_spin = (end->z + 0.0) - spin;
    if (!(duo_sum(duo_add(duo_abs(chord), duo_abs(banked))) + fabs(spin) + fabs(banked_spin) < 1e20)) {
        note->flags |= TALLY_RUNAWAY;
        chord = banked = duo_splat(0);
        spin = banked_spin = 0;
    }
    flight *way = &route->way;
    duo_store(&way->first.velocity, chord);
    way->first.spin = spin;
    way->acceleration = ZERO_VEC;
    way->drag = way->angular_acceleration = way->angular_drag = 0;
    duo_store(&route->banked, banked);
    route->banked_spin = banked_spin;
}

static uint32_t follow_some_slots(void *context, uint32_t first, uint32_t end) {
    sim *world = context;
    const solver *work = &world->solver;
    double rate = 1 / world->now.seconds;
    for (uint32_t slot = work->first_dynamic + first; slot < work->first_dynamic + end; slot++) {
        uint32_t id = work->owners.at[slot];
        tally *note = &world->tallies.at[id];
        note->heat = 0;
        if (note->flags & TALLY_PUSHED) {
            bool alone = note->mode != MODE_CROWD && !(world->bodies.at[id].flags & BODY_JOINTED);
            follow_slot(work, slot, rate, alone, &world->paths.at[id], note);
        }
        if (note->flags & TALLY_PUSHED || note->mode == MODE_CROWD) {
            note->flags |= judge_solved_path(world, id);
        }
    }
    return 0;
}

void follow_solver(sim *world) {
    const solver *work = &world->solver;
    share_out(world->hands, follow_some_slots, world, work->end_dynamic - work->first_dynamic, BODY_GRAIN);
}
