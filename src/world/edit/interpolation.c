/* Interpolates between keyframes, along a parabola for a ballistic body. */
#include "world/edit/interpolation.h"

bool keep_previous_motions(carom_world *world) {
    game_clock *clock = &world->clock;
    const struct sim *sim = &world->sim;
    uint32_t had = clock->previous.count;
    if (!array_resize(&world->sim.heap, &clock->previous, max_u32(had, sim->bodies.count))) {
        return false;
    }
    for (uint32_t id = had; id < clock->previous.count; id++) {
        clock->previous.at[id].frame = 0;
    }
    EACH (uint32_t, id, sim->awake) {
        clock->previous.at[*id] = (previous_motion){sim->bodies.at[*id].motion, clock->frame + 1};
    }
    return true;
}

static uint32_t first_keyframe_of(const keyframe_array *keyframes, uint32_t id) {
    uint32_t low = 0;
    for (uint32_t high = keyframes->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        low = keyframes->at[middle].body < id ? middle + 1 : low;
        high = keyframes->at[middle].body < id ? high : middle;
    }
    return low;
}

static bool is_interpolated(const game_clock *clock, uint32_t id) {
    return id < clock->previous.count && clock->previous.at[id].frame == clock->frame;
}

static void shift_motion(motion *state, vec offset, double turn) {
    state->center = vec_add(state->center, offset);
    state->angle += turn;
}

void shift_interpolation(carom_world *world, uint32_t id, vec offset, double turn) {
    if (!is_interpolated(&world->clock, id)) {
        return;
    }
    shift_motion(&world->clock.previous.at[id].from, offset, turn);
    keyframe_array *keyframes = &world->sim.keyframes;
    for (uint32_t i = first_keyframe_of(keyframes, id); i < keyframes->count && keyframes->at[i].body == id;
         i++) {
        shift_motion(&keyframes->at[i].after, offset, turn);
    }
}

/* Follows the body from impact to impact, so that it is seen to touch what it hits. */
motion interpolated_motion(const carom_world *world, uint32_t id) {
    const game_clock *clock = &world->clock;
    const struct body *body = &world->sim.bodies.at[id];
    if (!is_interpolated(clock, id)) {
        return body->motion;
    }
    motion from = clock->previous.at[id].from;
    motion to = body->motion;
    double start = 0;
    double end = 1 / world->sim.settings.rate;
    double time = clamp_f64(clock->due, 0, 1) * end;
    const keyframe_array *keyframes = &world->sim.keyframes;
    for (uint32_t i = first_keyframe_of(keyframes, id); i < keyframes->count && keyframes->at[i].body == id;
         i++) {
        if (keyframes->at[i].time > time) {
            to = keyframes->at[i].after;
            end = keyframes->at[i].time;
            break;
        }
        from = keyframes->at[i].after;
        start = keyframes->at[i].time;
    }
    double share = end > start ? (time - start) / (end - start) : 1;
    vec chord = vec_sub(to.center, from.center);
    const wrapping *wrap = &world->sim.broad.wrap;
    chord = point_near(wrap, chord, vec_scale(from.velocity, end - start));
    /* A ballistic body went along a parabola, which its first velocity and its two ends fix. */
    bool flew = body->type == CAROM_DYNAMIC && !(body->flags & BODY_RESTING) && body->pile_slices == 0 &&
                body->drag * (end - start) < 0.5;
    vec bulge = flew ? vec_sub(vec_scale(from.velocity, end - start), chord) : ZERO_VEC;
    vec center = vec_mul_add(vec_mul_add(from.center, chord, share), bulge, share * (1 - share));
    if (wraps(wrap)) { /* bodies that are joined are drawn together */
        center = body->flags & BODY_JOINTED ? point_near(wrap, center, body->motion.center)
                                            : wrapped_point(wrap, center);
    }
    return (motion){.center = center, .angle = from.angle + (to.angle - from.angle) * share};
}
