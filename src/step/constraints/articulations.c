/* Articulations are sorted by a hash of their shape, and each run of alike ones is cut into blocks. */
#include "step/constraints/articulations.h"

#include "base/sort.h"
#include "solver/rig_substeps.h"
#include "step/constraints/articulation_records.h"
#include "step/constraints/bodies.h"
#include "step/constraints/rig_order.h"
#include "step/joints/frame.h"
#include "step/joints/kinds.h"

#include <string.h>

static articulation_link link_through(const struct sim *sim, uint32_t id, uint32_t joint_id,
                                      uint32_t parent) {
    const struct joint *joint = &sim->joints.at[joint_id];
    int side = id == joint->body[1];
    return (articulation_link){
        id, joint_id, parent, 0, {lever_of_joint(sim, joint, side), lever_of_joint(sim, joint, !side)}};
}

void add_articulation(struct sim *sim, const rig_survey *survey) {
    articulation_set *set = &sim->solver.articulations;
    const index_array *queue = &sim->slice.rig_queue;
    uint32_t anchored = survey->anchor != NONE;
    articulation made = {set->links.count, queue->count + anchored, .has_soft_joint = survey->has_soft_joint,
                         .has_motor = survey->driven};
    if (!array_make_room(&sim->heap, &set->links, made.link_count) ||
        !array_make_room(&sim->heap, &set->all, 1)) {
        return;
    }
    const uint32_t *ends = anchored ? sim->joints.at[survey->anchor].body : NULL;
    uint32_t root = anchored ? ends[0] + ends[1] - queue->at[0] : queue->at[0];
    array_append(&set->links, ((articulation_link){.id = root, .joint = NONE}));
    for (uint32_t i = 0; i < queue->count; i++) {
        uint32_t id = queue->at[i];
        const rig_member *member = &sim->slice.rig_members.at[id];
        if (i > 0 || anchored) {
            array_append(&set->links, i > 0 ? link_through(sim, id, member->joint, member->parent + anchored)
                                            : link_through(sim, id, survey->anchor, 0));
        }
        sim->scratch.at[id].flags |= SLICE_DIRECT | SLICE_HARD_CONSTRAINED;
        EACH_RIG_CONTACT (index, sim, id) {
            contact_input *input = solver_input_of(sim, index);
            input->direct = has_rows_for(sim, survey, contact_partner(sim, index, id));
            set->links.at[set->links.count - 1].contacts += input->direct;
            made.two_points |= input->direct && input->two_points;
            made.rolls |= input->direct && input->rolling > 0;
        }
    }
    array_append(&set->all, made);
}

static bool shares_bodies(const struct sim *sim, const articulation *group) {
    const articulation_link *links = sim->solver.articulations.links.at + group->first_link;
    bool shares = group->has_soft_joint;
    for (uint32_t i = !is_dynamic(sim, links[0].id); i < group->link_count && !shares; i++) {
        shares = is_shared_link(sim, links[i].id);
    }
    return shares;
}

/* A link bears the loads of about two pivots. */
static void measure_pivot(const struct sim *sim, const articulation_link *link, uint32_t parent,
                          rig_motion *extremes) {
    const struct joint *joint = &sim->joints.at[link->joint];
    double load = vec_length((vec){joint->forces[FORCE_X], joint->forces[FORCE_Y]});
    bool both_swing = true;
    for (int end = 0; end < 2; end++) {
        const struct body *body = &sim->bodies.at[end ? parent : link->id];
        double lever = vec_length(link->lever[end]);
        both_swing &= lever > 0;
        if (lever > 0) {
            extremes->turning = max_f64(extremes->turning, fabs(body->motion.spin));
            extremes->shortest = min_f64(extremes->shortest, lever);
            extremes->swing = max_f64(extremes->swing, 2 * load * lever * body->inverse_inertia *
                                                           squared(sim->solver.context.seconds));
        }
    }
    double driven = joint->motor_force > 0 && both_swing ? fabs(joint->motor_speed) : 0;
    extremes->turning = joint->spring_frequency > 0 ? HUGE_VAL : max_f64(extremes->turning, driven);
}

static void measure_contact(const struct sim *sim, uint32_t index, rig_motion *extremes) {
    const contact_input *input = solver_input_of(sim, index);
    const motion *a = &sim->paths.at[sim->slice.refs.at[index].body_a].trajectory.initial;
    const motion *b = &sim->paths.at[sim->slice.refs.at[index].body_b].trajectory.initial;
    double linear = dot((vec){input->normal_x, input->normal_y}, vec_sub(a->velocity, b->velocity));
    for (int point = 0; point <= input->two_points; point++) {
        double approach = linear + a->spin * input->rn_a[point] - b->spin * input->rn_b[point];
        measure_blow(&sim->solver, approach, input->gap[point], input->restitution, extremes);
    }
}

static uint32_t own_substeps(const struct sim *sim, const articulation *group) {
    const articulation_link *links = sim->solver.articulations.links.at + group->first_link;
    rig_motion extremes = {.shortest = HUGE_VAL};
    for (const articulation_link *link = links; link < links + group->link_count; link++) {
        const struct trajectory *path = &sim->paths.at[link->id].trajectory;
        extremes.loss =
            max_f64(extremes.loss, max_f64(path->drag, path->angular_drag) * sim->solver.context.seconds);
        if (link > links) {
            measure_pivot(sim, link, links[link->parent].id, &extremes);
        }
        EACH_DIRECT_CONTACT (index, sim, link) {
            measure_contact(sim, index, &extremes);
        }
    }
    return substeps_for_motion(&sim->solver, extremes);
}

/* A hash of its shape (FNV-1a), above its count of contacts. Lanes with as many waste few rows on one
 * another, and tend to need as many Newton steps. */
static uint32_t sort_key_of(const articulation_set *set, const articulation *group) {
    uint32_t hash = group->substeps;
    uint32_t contacts = 0;
    for (uint32_t i = 0; i < group->link_count; i++) {
        hash = (hash ^ (set->links.at[group->first_link + i].parent + 1)) * 16777619U;
        contacts += set->links.at[group->first_link + i].contacts;
    }
    return hash << 8 | min_u32(contacts, UINT8_MAX);
}

static bool are_alike(const articulation_set *set, const articulation *a, const articulation *b) {
    bool alike = a->link_count == b->link_count && a->substeps == b->substeps;
    for (uint32_t i = 0; alike && i < a->link_count; i++) {
        alike = set->links.at[a->first_link + i].parent == set->links.at[b->first_link + i].parent;
    }
    return alike;
}

static articulation *in_order(const articulation_set *set, uint32_t rank) {
    return &set->all.at[key_low(set->order.at[rank])];
}

/* For the articulation of this rank and the alike ones after it. Returns the next rank. */
static uint32_t add_block(articulation_set *set, uint32_t first, uint32_t width) {
    const articulation *model = in_order(set, first);
    articulation_block block = {.nodes = set->nodes.at + set->nodes.count,
                                .link_count = model->link_count,
                                .substeps = model->substeps,
                                .first_rank = first};
    bool two_points = false;
    bool rolls = false;
    do {
        articulation *group = in_order(set, first + block.lanes);
        group->block = set->blocks.count;
        group->lane = block.lanes++;
        two_points |= group->two_points;
        rolls |= group->rolls;
    } while (block.lanes < width && first + block.lanes < set->all.count &&
             are_alike(set, model, in_order(set, first + block.lanes)));
    block.points = 1U + two_points;
    block.contact_rows = block.points + 1 + rolls;
    for (uint32_t i = 0, rows = 0; i < block.link_count; i++) {
        uint32_t contacts = 0;
        for (uint32_t lane = 0; lane < block.lanes; lane++) {
            contacts = max_u32(contacts, set->links.at[in_order(set, first + lane)->first_link + i].contacts);
        }
        link_node node = {
            set->links.at[model->first_link + i].parent, rows, rows + contacts * block.contact_rows, {0}};
        array_append(&set->nodes, node);
        rows = node.end_row;
    }
    array_append(&set->blocks, block);
    return first + block.lanes;
}

static uint64_t numbers_in_block(const articulation_block *block, uint32_t width) {
    uint64_t rows = block->nodes[block->link_count - 1].end_row;
    return (ARTICULATION_NUMBERS + (uint64_t)block->link_count * LINK_NUMBERS + rows * ROW_NUMBERS) * width;
}

static bool lay_out_articulations(struct sim *sim) {
    articulation_set *set = &sim->solver.articulations;
    uint32_t width = sim->solver.kernels->width64;
    for (uint32_t rank = 0; rank < set->all.count;) {
        rank = add_block(set, rank, width);
    }
    uint64_t numbers = 0;
    uint64_t most_links = 0;
    EACH (const articulation_block, block, set->blocks) {
        numbers += numbers_in_block(block, width);
        most_links = block->link_count > most_links ? block->link_count : most_links;
    }
    set->shares =
        has_workers(sim->workers) ? min_u32(set->blocks.count, 4 * thread_pool_size(sim->workers)) : 1;
    if (!array_reserve(&sim->heap, &set->records, numbers) ||
        !array_resize(&sim->heap, &set->scratch, set->shares * most_links * LINK_SCRATCH_NUMBERS * width)) {
        return false;
    }
    double *records = set->records.at;
    EACH (articulation_block, block, set->blocks) {
        block->records = records;
        records += numbers_in_block(block, width);
    }
    return true;
}

static uint32_t fill_some_blocks(void *context, uint32_t first, uint32_t end) {
    const struct sim *sim = context;
    const articulation_set *set = &sim->solver.articulations;
    uint32_t width = sim->solver.kernels->width64;
    for (const articulation_block *block = set->blocks.at + first; block < set->blocks.at + end; block++) {
        memset(block->records, 0, (size_t)numbers_in_block(block, width) * sizeof(double));
        for (uint32_t lane = 0; lane < block->lanes; lane++) {
            fill_articulation(sim, in_order(set, block->first_rank + lane));
        }
    }
    return 0;
}

bool prepare_articulations(struct sim *sim) {
    articulation_set *set = &sim->solver.articulations;
    uint32_t count = set->all.count;
    if (count == 0) {
        return true;
    }
    if (!array_reserve(&sim->heap, &set->order, count) || !array_reserve(&sim->heap, &set->spare, count) ||
        !array_reserve(&sim->heap, &set->blocks, count) ||
        !array_reserve(&sim->heap, &set->nodes, set->links.count) ||
        !array_make_room(&sim->heap, &sim->solver.body_ids, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        articulation *group = &set->all.at[i];
        group->root_index = solver_index_for(sim, set->links.at[group->first_link].id);
        group->substeps = shares_bodies(sim, group) ? 0 : own_substeps(sim, group);
        set->order.at[i] = key_of(sort_key_of(set, group), i);
    }
    sort_keys_by_high(set->order.at, set->spare.at, count);
    if (!lay_out_articulations(sim)) {
        return false;
    }
    parallel_for(sim->workers, fill_some_blocks, sim, set->blocks.count, RIG_GRAIN);
    EACH (const articulation_link, link, set->links) {
        sim->stats.contacts += link->contacts;
    }
    return true;
}

static void keep_driven_links_awake(struct sim *sim, const articulation *group) {
    const articulation_link *links = sim->solver.articulations.links.at + group->first_link;
    for (uint32_t i = 1; i < group->link_count; i++) {
        const struct joint *joint = &sim->joints.at[links[i].joint];
        uint32_t parent = links[i].parent == 0 ? group->root_index
                                               : sim->scratch.at[links[links[i].parent].id].solver_index;
        body_scratch *own = &sim->scratch.at[links[i].id];
        double spin =
            (double)sim->solver.velocity.at[own->solver_index].z - sim->solver.velocity.at[parent].z;
        bool turning = joint->type == CAROM_HINGE && joint->motor_force > 0 &&
                       motor_is_turning(links[i].id == joint->body[1] ? spin : -spin, joint->motor_speed);
        own->flags |= turning ? SLICE_KEEP_AWAKE : 0;
    }
}

void finish_articulations(struct sim *sim) {
    EACH (const articulation, group, sim->solver.articulations.all) {
        store_articulation_contacts(sim, group);
        if (group->has_motor) {
            keep_driven_links_awake(sim, group);
        }
    }
}
