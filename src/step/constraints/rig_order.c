/* Reverse Cuthill-McKee: bodies are eliminated in the reverse order of a breadth-first search. A tree then
 * fills in nothing, and a ring or a truss only across its width. */
#include "step/constraints/rig_order.h"

#include "sim/joint_list.h"
#include "solver/rig_layout.h"
#include "step/constraints/articulations.h"
#include "step/joints/kinds.h"

#include <string.h>

bool is_in_rig(const struct sim *sim, const struct joint *joint) {
    return kind_of_joint(joint->type)->is_rigid &&
           (sim->scratch.at[joint->body[0]].flags | sim->scratch.at[joint->body[1]].flags) & SLICE_DIRECT;
}

/* The dynamic body that a rigid joint connects to `owner`, or NONE. */
static uint32_t neighbour_through(const struct sim *sim, uint32_t id, uint32_t owner) {
    const struct joint *joint = &sim->joints.at[id];
    uint32_t other = joint->body[0] + joint->body[1] - owner;
    return kind_of_joint(joint->type)->is_rigid && is_dynamic(sim, other) ? other : NONE;
}

static void enqueue_link(struct sim *sim, uint32_t id, uint32_t joint, uint32_t parent, rig_survey *survey) {
    const struct body *body = &sim->bodies.at[id];
    rig_member *member = &sim->slice.rig_members.at[id];
    array_append(&sim->slice.rig_queue, id);
    member->seed = survey->seed;
    member->joint = joint;
    member->parent = parent;
    survey->needs_matrix |= joint != NONE && body->inverse_inertia == 0;
    survey->min_inverse_mass = min_f64(survey->min_inverse_mass, body->inverse_mass);
    survey->max_inverse_mass = max_f64(survey->max_inverse_mass, body->inverse_mass);
}

/* From the body at this place in the queue. */
static void follow_joint(struct sim *sim, uint32_t id, uint32_t place, rig_survey *survey) {
    const struct joint *joint = &sim->joints.at[id];
    const joint_kind *kind = kind_of_joint(joint->type);
    uint32_t owner = sim->slice.rig_queue.at[place];
    uint32_t other = joint->body[0] + joint->body[1] - owner;
    survey->driven |= (joint->motor_force > 0 && joint->motor_speed != 0) || joint->spring_frequency > 0 ||
                      (kind->reels && joint->lag != 0);
    survey->needs_matrix |= kind->is_rigid && (!kind->has_point || joint->breakable);
    if (!kind->is_rigid) {
        survey->has_soft_joint = true;
    } else if (!is_dynamic(sim, other)) {
        survey->needs_matrix |= survey->anchor != NONE || sim->bodies.at[owner].inverse_inertia == 0;
        survey->anchor = id;
    } else if (sim->slice.rig_members.at[other].seed == survey->seed) {
        survey->has_loop = true;
    } else {
        enqueue_link(sim, other, id, place, survey);
    }
}

/* Fills slice.rig_queue. */
static rig_survey search_from(struct sim *sim, uint32_t seed) {
    const index_array *queue = &sim->slice.rig_queue;
    rig_survey survey = {.seed = seed, .anchor = NONE, .min_inverse_mass = HUGE_VAL};
    sim->slice.rig_queue.count = 0;
    enqueue_link(sim, seed, NONE, 0, &survey);
    for (uint32_t i = 0; i < queue->count; i++) {
        uint32_t owner = queue->at[i];
        EACH_JOINT (id, sim, owner) {
            if (id != sim->slice.rig_members.at[owner].joint) {
                follow_joint(sim, id, i, &survey);
            }
        }
    }
    return survey;
}

static bool in_one_rig(const struct sim *sim, uint32_t id, uint32_t other) {
    return is_dynamic(sim, other) &&
           sim->slice.rig_members.at[other].seed == sim->slice.rig_members.at[id].seed;
}

/* False if a column is too long. */
static bool add_own_contacts(const struct sim *sim, index_range links, column_pattern *patterns) {
    bool fits = true;
    for (uint32_t place = links.first; place < links.end; place++) {
        uint32_t owner = sim->solver.rigs.links.at[place].id;
        EACH_RIG_CONTACT (index, sim, owner) {
            uint32_t other = contact_partner(sim, index, owner);
            if (in_one_rig(sim, owner, other)) {
                uint32_t its = sim->slice.rig_members.at[other].place;
                fits &= add_to_pattern(&patterns[min_u32(place, its) - links.first], max_u32(place, its));
            }
        }
    }
    return fits;
}

/* False if a column is too long, or out of memory. */
static bool lay_out_columns(struct sim *sim, index_range links, bool own_contacts) {
    rig_set *set = &sim->solver.rigs;
    column_pattern *patterns = memset(sim->slice.spare.at, 0, (links.end - links.first) * sizeof *patterns);
    bool fits = !own_contacts || add_own_contacts(sim, links, patterns);
    for (uint32_t place = links.first; fits && place < links.end; place++) {
        uint32_t owner = set->links.at[place].id;
        EACH_JOINT (id, sim, owner) {
            uint32_t other = neighbour_through(sim, id, owner);
            if (other != NONE && sim->slice.rig_members.at[other].place > place) {
                fits &=
                    add_to_pattern(&patterns[place - links.first], sim->slice.rig_members.at[other].place);
            }
        }
    }
    return fits && lay_out_blocks(&sim->heap, set, links, patterns);
}

/* In a passive tree of alike links, such as a rope or a ragdoll, two of them press on each other no harder
 * than on those of another rig. So the iterative solver can take those contacts too, at a steady cost, while
 * the many that a coil has would take Newton's method many steps. */
static bool is_passive_tree(const rig_survey *survey) {
    return !survey->has_loop && !survey->driven &&
           survey->max_inverse_mass <= MAX_PASSIVE_MASS_RATIO * survey->min_inverse_mass;
}

/* Likewise, a small one that lies among other bodies presses on the ground no harder than they do, as long
 * as no link is fast enough to sink to its core. */
static bool can_iterate_ground(const struct sim *sim, const rig_survey *survey) {
    if (!is_passive_tree(survey) || survey->anchor != NONE) {
        return false;
    }
    bool touches_dynamic = false;
    double mass = 0;
    EACH (const uint32_t, id, sim->slice.rig_queue) {
        const struct body *body = &sim->bodies.at[*id];
        double travel = vec_norm1(body->motion.velocity) * sim->slice.seconds;
        if (body->first_part != NONE && 2 * travel > sim->parts.at[body->first_part].inscribed_radius) {
            return false;
        }
        touches_dynamic |= sim->slice.rig_members.at[*id].touches_dynamic;
        mass += 1 / body->inverse_mass;
    }
    return touches_dynamic && mass * survey->max_inverse_mass <= MAX_ITERATED_RIG_MASS;
}

static bool touches_itself(const struct sim *sim) {
    EACH (const uint32_t, id, sim->slice.rig_queue) {
        EACH_RIG_CONTACT (index, sim, *id) {
            if (in_one_rig(sim, *id, contact_partner(sim, index, *id))) {
                return true;
            }
        }
    }
    return false;
}

/* A rig that is too tangled to have its contacts with itself leaves them to the iterative solver. */
static void add_matrix_rig(struct sim *sim, const rig_survey *survey, bool own_contacts) {
    rig_set *set = &sim->solver.rigs;
    const index_array *queue = &sim->slice.rig_queue;
    index_range links = {set->links.count, set->links.count + queue->count};
    if (!array_make_room(&sim->heap, &set->links, queue->count) ||
        !array_make_room(&sim->heap, &set->rigs, 1) ||
        !array_reserve(&sim->heap, &sim->slice.spare, queue->count * sizeof(column_pattern))) {
        return;
    }
    for (uint32_t i = 0; i < queue->count; i++) {
        set->links.at[links.end - 1 - i].id = queue->at[i];
        sim->slice.rig_members.at[queue->at[i]].place = links.end - 1 - i;
    }
    own_contacts = own_contacts && lay_out_columns(sim, links, true);
    if (!own_contacts && !lay_out_columns(sim, links, false)) {
        EACH (uint32_t, id, *queue) {
            set_flags(&sim->bodies.at[*id].flags, BODY_IN_NET, !sim->heap.failed);
        }
        return;
    }
    array_append(&set->rigs, ((rig){.links = links, .shares_bodies = survey->has_soft_joint}));
    set->links.count = links.end;
    EACH (uint32_t, id, *queue) {
        sim->scratch.at[*id].flags |= SLICE_DIRECT | SLICE_HARD_CONSTRAINED;
        EACH_RIG_CONTACT (index, sim, *id) {
            uint32_t other = contact_partner(sim, index, *id);
            solver_input_of(sim, index)->direct =
                has_rows_for(sim, survey, other) || (own_contacts && in_one_rig(sim, *id, other));
        }
    }
}

/* An articulation that has an anchor grows from there. A lone body is as quick by its matrix. */
static void add_rig(struct sim *sim, uint32_t seed) {
    rig_survey survey = search_from(sim, seed);
    survey.iterates_ground = can_iterate_ground(sim, &survey);
    bool own_contacts = !is_passive_tree(&survey) && touches_itself(sim);
    bool articulated = FAST_PATHS && !survey.has_loop && !survey.needs_matrix && !own_contacts &&
                       sim->slice.rig_queue.count > 1;
    uint32_t root = survey.anchor == NONE ? seed : dynamic_end(sim, &sim->joints.at[survey.anchor]);
    if (articulated && root != seed) {
        articulated = !search_from(sim, root).needs_matrix;
    }
    if (articulated) {
        add_articulation(sim, &survey);
    } else {
        add_matrix_rig(sim, &survey, own_contacts);
    }
}

static bool link_contacts(struct sim *sim) {
    slice *slice = &sim->slice;
    if (!array_reserve(&sim->heap, &slice->rig_members, sim->bodies.count) ||
        !array_reserve(&sim->heap, &slice->next_rig_contacts, slice->refs.count)) {
        return false;
    }
    EACH (uint32_t, id, sim->awake) {
        slice->rig_members.at[*id] = (rig_member){.seed = NONE, .first_contact = NONE};
    }
    for (uint32_t i = slice->refs.count; i-- > 0;) {
        const contact_ref *ref = &slice->refs.at[i];
        const body_scratch *a = &sim->scratch.at[ref->body_a];
        const body_scratch *b = &sim->scratch.at[ref->body_b];
        if (!((a->flags | b->flags) & SLICE_JOINTED) || !solver_input_of(sim, i)) {
            continue;
        }
        uint32_t owner = a->mode != MODE_IMMOVABLE ? ref->body_a : ref->body_b;
        slice->next_rig_contacts.at[i] = slice->rig_members.at[owner].first_contact;
        slice->rig_members.at[owner].first_contact = i;
        if (a->mode != MODE_IMMOVABLE && b->mode != MODE_IMMOVABLE) {
            slice->rig_members.at[ref->body_a].touches_dynamic = true;
            slice->rig_members.at[ref->body_b].touches_dynamic = true;
        }
    }
    return true;
}

bool find_rigs(struct sim *sim) {
    if (sim->awake_joints.count == 0) {
        return true;
    }
    if (!array_reserve(&sim->heap, &sim->slice.rig_queue, sim->awake.count) || !link_contacts(sim)) {
        return false;
    }
    EACH (uint32_t, id, sim->awake_joints) {
        const struct joint *joint = &sim->joints.at[*id];
        uint32_t seed = dynamic_end(sim, joint);
        if (kind_of_joint(joint->type)->is_rigid && sim->slice.rig_members.at[seed].seed == NONE &&
            !(sim->bodies.at[seed].flags & BODY_IN_NET)) {
            add_rig(sim, seed);
        }
    }
    return !sim->heap.failed;
}
