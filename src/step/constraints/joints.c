/* Colours the point constraints, and packs each into its SIMD lane. */
#include "step/constraints/joints.h"

#include "sim/islands.h"
#include "sim/joint_list.h"
#include "step/constraints/bodies.h"
#include "step/constraints/joint_rows.h"
#include "step/constraints/rig_order.h"
#include "step/constraints/rigs.h"
#include "step/joints/frame.h"
#include "step/joints/kinds.h"
#include "step/joints/reels.h"

#include <string.h>

uint32_t mark_jointed_bodies(struct sim *sim) {
    EACH (uint32_t, id, sim->awake_joints) {
        const struct joint *joint = &sim->joints.at[*id];
        prefetch_later(joint, offsetof(struct joint, serial), sizeof *joint);
        for (int side = 0; side < 2; side++) {
            body_scratch *scratch = &sim->scratch.at[joint->body[side]];
            scratch->flags |=
                scratch->mode != MODE_IMMOVABLE ? SLICE_JOINTED | SLICE_IN_SOLVER | SLICE_SOLVER_MOVED : 0;
        }
        link_islands(sim, joint->body[0], joint->body[1]);
    }
    return sim->awake_joints.count > 0 ? 3 * sim->awake_joints.count + COLORS : 0;
}

static void fill_point_lane(const struct sim *sim, point_block *block, uint32_t lane,
                            const struct joint *joint) {
    const struct body *a = &sim->bodies.at[joint->body[0]];
    const struct body *b = &sim->bodies.at[joint->body[1]];
    vec levers[2] = {lever_of_joint(sim, joint, 0), lever_of_joint(sim, joint, 1)};
    vec apart = vec_sub(b->motion.center, a->motion.center);
    /* An immovable body's centre may be far off, and floats are short: unless it turns, use its anchor. */
    for (int side = 0; side < 2; side++) {
        const struct body *body = side ? b : a;
        if (body->type != CAROM_DYNAMIC && body->motion.spin == 0) {
            apart = vec_mul_add(apart, levers[side], side ? 1 : -1);
            levers[side] = ZERO_VEC;
        }
    }
    float seconds = sim->solver.context.seconds;
    block->inv_inertia_a[lane] = (float)a->inverse_inertia;
    block->inv_inertia_b[lane] = (float)b->inverse_inertia;
    block->initial_ra_x[lane] = (float)levers[0].x;
    block->initial_ra_y[lane] = (float)levers[0].y;
    block->initial_rb_x[lane] = (float)levers[1].x;
    block->initial_rb_y[lane] = (float)levers[1].y;
    block->apart_x[lane] = (float)apart.x;
    block->apart_y[lane] = (float)apart.y;
    block->impulse_x[lane] = joint->forces[FORCE_X] * seconds;
    block->impulse_y[lane] = joint->forces[FORCE_Y] * seconds;
}

/* Gives each joint that is in no rig its rows, and its point constraint a lane. */
static bool lay_out_joints(struct sim *sim) {
    struct solver *solver = &sim->solver;
    if (!array_reserve(&sim->heap, &solver->point_colors, sim->awake_joints.count)) {
        return false;
    }
    uint32_t lanes[COLORS + 2] = {0};
    for (uint32_t i = 0; i < sim->awake_joints.count; i++) {
        const struct joint *joint = &sim->joints.at[sim->awake_joints.at[i]];
        uint32_t color = COLORS + 1;
        bool iterated = !is_in_rig(sim, joint);
        if (iterated && !add_joint_rows(sim, sim->awake_joints.at[i])) {
            return false;
        }
        if (iterated && kind_of_joint(joint->type)->has_point) {
            body_scratch *a = &sim->scratch.at[joint->body[0]];
            body_scratch *b = &sim->scratch.at[joint->body[1]];
            color = take_bodies_color(a, b);
            a->flags |= SLICE_HARD_CONSTRAINED;
            b->flags |= SLICE_HARD_CONSTRAINED;
        }
        solver->point_colors.at[i] = (uint8_t)color;
        lanes[color] += lanes_taken(color);
    }
    uint32_t blocks = 0;
    for (uint32_t color = 0; color <= COLORS; color++) {
        solver->first_point_blocks[color] = blocks;
        blocks += (lanes[color] + LANES - 1) / LANES;
        lanes[color] = solver->first_point_blocks[color] * LANES;
    }
    solver->first_point_blocks[COLORS + 1] = blocks;
    if (!array_resize(&sim->heap, &solver->point_blocks, blocks) ||
        !array_resize(&sim->heap, &solver->point_joints, (uint64_t)blocks * LANES)) {
        return false;
    }
    EACH (uint32_t, lane, solver->point_joints) {
        *lane = NONE;
    }
    for (uint32_t i = 0; i < sim->awake_joints.count; i++) {
        uint32_t color = solver->point_colors.at[i];
        if (color <= COLORS) {
            solver->point_joints.at[lanes[color]] = sim->awake_joints.at[i];
            lanes[color] += lanes_taken(color);
        }
    }
    return true;
}

/* An empty lane joins a dummy body to itself. */
static void set_point_bodies(struct sim *sim) {
    struct solver *solver = &sim->solver;
    for (uint32_t index = 0; index < solver->point_blocks.count; index++) {
        point_block *block = &solver->point_blocks.at[index];
        const uint32_t *joint_ids = solver->point_joints.at + (size_t)index * LANES;
        uint32_t empty = NONE;
        if (joint_ids[LANES - 1] == NONE) {
            empty = solver_index_for(sim, GROUND);
            memset(block, 0, sizeof *block);
        }
        for (uint32_t lane = 0; lane < LANES; lane++) {
            const struct joint *joint = joint_ids[lane] == NONE ? NULL : &sim->joints.at[joint_ids[lane]];
            block->a[lane] = body_offset(joint ? solver_index_for(sim, joint->body[0]) : empty);
            block->b[lane] = body_offset(joint ? solver_index_for(sim, joint->body[1]) : empty);
        }
    }
}

static uint32_t fill_point_blocks(void *restrict context, uint32_t first, uint32_t end) {
    const struct sim *sim = context;
    const struct solver *solver = &sim->solver;
    for (uint32_t place = first * LANES; place < end * LANES; place++) {
        if (solver->point_joints.at[place] != NONE) {
            fill_point_lane(sim, &solver->point_blocks.at[place / LANES], place % LANES,
                            &sim->joints.at[solver->point_joints.at[place]]);
        }
    }
    return 0;
}

bool prepare_joints(struct sim *sim) {
    if (sim->awake_joints.count == 0) {
        return true;
    }
    if (!lay_out_joints(sim)) {
        return false;
    }
    set_point_bodies(sim);
    parallel_for(sim->workers, fill_point_blocks, sim, sim->solver.point_blocks.count, CONTACT_GRAIN / LANES);
    return true;
}

void store_joint_forces(struct sim *sim) {
    const struct solver *solver = &sim->solver;
    float rate = solver->context.rate;
    for (uint32_t place = 0; place < solver->point_blocks.count * LANES; place++) {
        if (solver->point_joints.at[place] != NONE) {
            struct joint *joint = &sim->joints.at[solver->point_joints.at[place]];
            joint->forces[FORCE_X] =
                solver->point_blocks.at[place / LANES].impulse_x[place % LANES] * rate + 0.0F;
            joint->forces[FORCE_Y] =
                solver->point_blocks.at[place / LANES].impulse_y[place % LANES] * rate + 0.0F;
            sim->dirty.any_breakable |= joint->breakable;
        }
    }
    EACH (joint_row, row, solver->rows) {
        const solver_joint *solved = &solver->joints.at[row->joint];
        struct joint *joint = &sim->joints.at[solved->id];
        if (row == solver->rows.at || row[-1].joint != row->joint) {
            store_joint_lag(sim, joint, &solved->geometry, row->target);
        }
        joint->forces[row->force] = (float)(row->impulse * rate) + 0.0F;
        sim->dirty.any_breakable |= joint->breakable;
    }
    store_rig_forces(sim);
}
