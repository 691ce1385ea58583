/* Joints know nothing of images, so bodies that are joined move as one, when the first of them leaves. Those
 * that are joined to something that stays where it is never move. */
#include "step/wrap.h"

#include "sim/events.h"
#include "sim/swept_aabb.h"

static bool list_member(struct sim *sim, uint32_t id) {
    if (sim->scratch.at[id].flags & SLICE_WRAP_LISTED) {
        return true;
    }
    bool listed = array_push(&sim->heap, &sim->slice.wrapped, id);
    set_slice_flags(&sim->scratch.at[id], SLICE_WRAP_LISTED, listed);
    return listed;
}

/* Breadth first, onto the end of the list. Returns the group's first body, or NONE if it is tied down. */
static uint32_t list_joined_bodies(struct sim *sim, uint32_t start) {
    index_array *list = &sim->slice.wrapped;
    uint32_t leader = start;
    bool tied = false;
    uint32_t next = list->count;
    for (list_member(sim, start); next < list->count; next++) {
        uint32_t id = list->at[next];
        leader = min_u32(leader, id);
        EACH_JOINT (link, sim, id) {
            const struct joint *joint = &sim->joints.at[link];
            uint32_t other = joint->body[0] + joint->body[1] - id;
            tied |= !is_awake(sim, other) || !list_member(sim, other) || joint->type == CAROM_PULLEY;
        }
    }
    return tied ? NONE : leader;
}

static void wrap_group(struct sim *sim, uint32_t start) {
    uint32_t first = sim->slice.wrapped.count;
    uint32_t leader = list_joined_bodies(sim, start);
    if (leader == NONE || sim->heap.failed) {
        return;
    }
    vec inside = wrapped_point(&sim->broad.wrap, sim->bodies.at[leader].motion.center);
    vec shift = vec_sub(inside, sim->bodies.at[leader].motion.center);
    for (uint32_t i = first; i < sim->slice.wrapped.count && !vec_is_zero(shift); i++) {
        uint32_t id = sim->slice.wrapped.at[i];
        vec *center = &sim->bodies.at[id].motion.center;
        *center = id == leader ? inside : vec_add(*center, shift);
        reset_aabbs(sim, id);
    }
}

bool wrap_bodies(struct sim *sim) {
    const wrapping *wrap = &sim->broad.wrap;
    sim->slice.wrapped.count = 0;
    EACH (uint32_t, id, sim->awake) {
        vec center = sim->bodies.at[*id].motion.center;
        if (is_awake(sim, *id) && !(sim->scratch.at[*id].flags & SLICE_WRAP_LISTED) &&
            !vec_equal(center, wrapped_point(wrap, center))) {
            wrap_group(sim, *id);
        }
    }
    EACH (uint32_t, id, sim->slice.wrapped) {
        set_slice_flags(&sim->scratch.at[*id], SLICE_WRAP_LISTED, false);
    }
    for (uint32_t i = sim->slice.first_keyframe; i < sim->keyframes.count; i++) {
        keyframe *bounce = &sim->keyframes.at[i];
        bounce->point = wrapped_point(wrap, bounce->point);
        bounce->after.center = wrapped_point(wrap, bounce->after.center);
    }
    return !sim->heap.failed;
}

void wrap_events(struct sim *sim) {
    for (uint32_t i = first_event_of_step(sim); i < sim->events.count; i++) {
        sim->events.at[i].point = wrapped_point(&sim->broad.wrap, sim->events.at[i].point);
    }
}
