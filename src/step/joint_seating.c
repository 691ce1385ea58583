#include "step/joint_seating.h"

#include "step/islands.h"
#include "step/joint_rows.h"
#include "step/joints.h"
#include "step/roster.h"
#include "step/seating.h"

#include <string.h>

uint32_t mark_jointed_bodies(sim *world) {
    EACH (uint32_t, id, world->awake_joints) {
        const joint *link = &world->joints.at[*id];
        PREFETCH_LATER(link);
        for (int side = 0; side < 2; side++) {
            tally *note = &world->tallies.at[link->body[side]];
            note->flags |= note->mode != MODE_FIXED ? TALLY_JOINTED | TALLY_SEATED | TALLY_PUSHED : 0;
        }
        lean_together(world, link->body[0], link->body[1]);
    }
    return world->awake_joints.count > 0 ? 3 * world->awake_joints.count + COLORS : 0;
}

static void fill_pin_lane(const sim *world, pin_block *block, uint32_t lane, const joint *link) {
    const body *a = &world->bodies.at[link->body[0]];
    const body *b = &world->bodies.at[link->body[1]];
    joint_frame frame = present_frame(world, link);
    /* An immovable body's centre may be far off, and floats are short: unless it turns, use its anchor. */
    for (int side = 0; side < 2; side++) {
        const body *item = side ? b : a;
        frame.arm[side] = item->type != CAROM_DYNAMIC && item->now.spin == 0 ? ZERO_VEC : frame.arm[side];
    }
    vec apart = vec_sub(frame.span, vec_sub(frame.arm[1], frame.arm[0]));
    float seconds = world->solver.context.seconds;
    block->turn_a[lane] = (float)a->inverse_inertia;
    block->turn_b[lane] = (float)b->inverse_inertia;
    block->first_ax[lane] = (float)frame.arm[0].x;
    block->first_ay[lane] = (float)frame.arm[0].y;
    block->first_bx[lane] = (float)frame.arm[1].x;
    block->first_by[lane] = (float)frame.arm[1].y;
    block->apart_x[lane] = (float)apart.x;
    block->apart_y[lane] = (float)apart.y;
    block->impulse_x[lane] = link->forces[FORCE_X] * seconds;
    block->impulse_y[lane] = link->forces[FORCE_Y] * seconds;
    block->foresight[lane] = a->type != b->type && is_lone_pendulum(world, link) ? seconds / 2 : 0;
}

static bool assign_pin_lanes(sim *world) {
    solver *work = &world->solver;
    if (!array_reserve(&world->heap, &work->pin_colors, world->awake_joints.count)) {
        return false;
    }
    uint32_t lanes[COLORS + 2] = {0};
    for (uint32_t i = 0; i < world->awake_joints.count; i++) {
        const joint *link = &world->joints.at[world->awake_joints.at[i]];
        uint32_t color = COLORS + 1;
        if (joint_has_pin(link)) {
            tally *a = &world->tallies.at[link->body[0]];
            tally *b = &world->tallies.at[link->body[1]];
            color = take_bodies_color(a, b);
            a->flags |= TALLY_BOUND;
            b->flags |= TALLY_BOUND;
        }
        work->pin_colors.at[i] = (uint8_t)color;
        lanes[color] += lanes_taken(color);
    }
    uint32_t blocks = 0;
    for (uint32_t color = 0; color <= COLORS; color++) {
        work->first_pins[color] = blocks;
        blocks += (lanes[color] + LANES - 1) / LANES;
        lanes[color] = work->first_pins[color] * LANES;
    }
    work->first_pins[COLORS + 1] = blocks;
    if (!array_resize(&world->heap, &work->pins, blocks) ||
        !array_resize(&world->heap, &work->pinned, (uint64_t)blocks * LANES)) {
        return false;
    }
    EACH (uint32_t, lane, work->pinned) {
        *lane = NONE;
    }
    for (uint32_t i = 0; i < world->awake_joints.count; i++) {
        uint32_t color = work->pin_colors.at[i];
        if (color <= COLORS) {
            work->pinned.at[lanes[color]] = world->awake_joints.at[i];
            lanes[color] += lanes_taken(color);
        }
    }
    return true;
}

/* Empty lanes join a thing of no mass to itself. */
static void name_pinned_slots(sim *world) {
    solver *work = &world->solver;
    for (uint32_t index = 0; index < work->pins.count; index++) {
        pin_block *block = &work->pins.at[index];
        const uint32_t *pinned = work->pinned.at + (size_t)index * LANES;
        uint32_t empty = NONE;
        if (pinned[LANES - 1] == NONE) {
            empty = slot_for(world, GROUND);
            memset(block, 0, sizeof *block);
        }
        for (uint32_t lane = 0; lane < LANES; lane++) {
            const joint *link = pinned[lane] == NONE ? NULL : &world->joints.at[pinned[lane]];
            block->a[lane] = slot_offset(link ? slot_for(world, link->body[0]) : empty);
            block->b[lane] = slot_offset(link ? slot_for(world, link->body[1]) : empty);
        }
    }
}

static uint32_t fill_pin_blocks(void *restrict context, uint32_t first, uint32_t end) {
    const sim *world = context;
    const solver *work = &world->solver;
    for (uint32_t place = first * LANES; place < end * LANES; place++) {
        if (work->pinned.at[place] != NONE) {
            fill_pin_lane(world, &work->pins.at[place / LANES], place % LANES,
                          &world->joints.at[work->pinned.at[place]]);
        }
    }
    return 0;
}

bool seat_joints(sim *world) {
    world->solver.rows.count = 0;
    world->solver.pins.count = 0;
    if (world->awake_joints.count == 0) {
        return true;
    }
    if (!assign_pin_lanes(world)) {
        return false;
    }
    name_pinned_slots(world);
    share_out(world->hands, fill_pin_blocks, world, world->solver.pins.count, CONTACT_GRAIN / LANES);
    EACH (uint32_t, id, world->awake_joints) {
        if (!is_only_a_pin(&world->joints.at[*id]) && !add_joint_rows(world, *id)) {
            return false;
        }
    }
    return true;
}

void keep_joint_forces(sim *world) {
    const solver *work = &world->solver;
    float rate = work->context.rate;
    for (uint32_t place = 0; place < work->pins.count * LANES; place++) {
        if (work->pinned.at[place] != NONE) {
            joint *link = &world->joints.at[work->pinned.at[place]];
            link->forces[FORCE_X] = work->pins.at[place / LANES].impulse_x[place % LANES] * rate + 0.0F;
            link->forces[FORCE_Y] = work->pins.at[place / LANES].impulse_y[place % LANES] * rate + 0.0F;
            world->state.any_breakable |= link->breakable;
        }
    }
    EACH (joint_row, row, work->rows) {
        joint *link = &world->joints.at[row->joint];
        link->forces[row->force] = (float)(row->impulse * rate) + 0.0F;
        world->state.any_breakable |= link->breakable;
    }
    EACH (uint32_t, id, world->now.snapped) {
        world->joints.at[*id].snapped = true;
    }
}
