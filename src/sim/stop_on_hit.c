/* A stopped body keeps its path, which nothing looks at. Its keyframe says where it really is. */
#include "sim/stop_on_hit.h"

#include "sim/enabling.h"
#include "sim/events.h"
#include "sim/path.h"
#include "sim/sleep.h"

static bool stop_body(struct sim *sim, const struct part *own, const struct part *other, double time,
                      vec point) {
    uint32_t id = own->body;
    bool hits = senses(own, other) || !((own->flags | other->flags) & PART_SENSOR);
    if (!(own->flags & PART_STOPS_ON_HIT) || !hits || !is_dynamic(sim, id) || is_stopped(sim, id)) {
        return false;
    }
    motion at = true_motion(&sim->paths.at[id], time);
    at.center =
        sim->bodies.at[id].flags & BODY_JOINTED ? at.center : wrapped_point(&sim->broad.wrap, at.center);
    keyframe stop = {id,    other->body, sim->slice.start + time, {.center = at.center, .angle = at.angle},
                     point, true};
    wake_in_slice(sim, id);
    if (!is_in_range(&stop.after) || sim->heap.failed || !array_push(&sim->heap, &sim->slice.stopped, stop)) {
        return false;
    }
    sim->paths.at[id].version = STOPPED_VERSION;
    return !sim->keep_keyframes || array_push(&sim->heap, &sim->keyframes, stop);
}

bool stop_bodies_of_pair(struct sim *sim, uint64_t key, double time, vec point) {
    const struct part *a = &sim->parts.at[key_high(key)];
    const struct part *b = &sim->parts.at[key_low(key)];
    bool stops_a = stop_body(sim, a, b, time, point);
    return stop_body(sim, b, a, time, point) || stops_a;
}

void make_room_for_stopped_bodies(struct sim *sim) {
    uint32_t entering[TREE_KINDS] = {0};
    EACH (keyframe, stop, sim->slice.stopped) {
        entering[TREE_DISABLED] += sim->cold.at[stop->body].part_count;
    }
    sim->heap.failed |= !broadphase_make_room(&sim->heap, &sim->broad, 0, entering);
}

void disable_stopped_bodies(struct sim *sim) {
    EACH (keyframe, stop, sim->slice.stopped) {
        if (stop->body != sim->predicted) { /* a prediction ends at the hit, and must leave no trace */
            sim->bodies.at[stop->body].motion = stop->after;
            refresh_rotation(&sim->bodies.at[stop->body]);
            set_enabled(sim, stop->body, false);
        }
    }
}
