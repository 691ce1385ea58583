/* Tells the game's hook of a pair as it is at this moment of the slice, and takes its answer. It writes
 * nothing else, so the narrow phase's threads can call it. */
#include "sim/cells.h"
#include "sim/events.h"
#include "sim/ground.h"
#include "sim/images.h"
#include "sim/pair_rules.h"
#include "sim/path.h"

/* NaN counts as 0. */
static double clamp_answer(double value, double min, double max) {
    return isnan(value) ? 0 : clamp_f64(value, min, max);
}

static motion motion_now(const struct sim *sim, uint32_t id) {
    return sim->slice.event ? true_motion(&sim->paths.at[id], sim->slice.event->time)
                            : sim->bodies.at[id].motion;
}

/* Makes it the motion of a prototype's cell. */
static void move_to_cell(motion *state, vec shift) {
    if (!vec_is_zero(shift)) {
        vec center = vec_add(state->center, rotate(rot_from_angle(state->angle), shift));
        state->velocity = point_velocity(state, center);
        state->center = center;
    }
}

/* The first part is moved by `shift`, in its body's frame. */
static void ask_about_parts(const struct sim *sim, const struct part *first, const struct part *second,
                            uint32_t cell, vec shift, vec normal, bool touching, pair_rules *rules) {
    bool swap = first->flags & second->flags & PART_HOOKED ? is_named_first(sim, second, first)
                                                           : second->flags & PART_HOOKED;
    const struct part *a = swap ? second : first;
    const struct part *b = swap ? first : second;
    sweep sweep_a = part_sweep(sim, a);
    sweep sweep_b = part_sweep(sim, b);
    motion state_a = motion_now(sim, a->body);
    motion state_b = motion_now(sim, b->body);
    move_to_cell(swap ? &state_b : &state_a, shift);
    bring_together(sim, a, &state_a, b, &state_b);
    manifold found;
    sweep_collide(&sweep_a, &state_a, &sweep_b, &state_b, HUGE_VAL, (seam_rules){0}, &found);
    vec point = deepest_point(&found, sim->tolerance.slop, found.plane_point);
    carom_contact_info info = {
        .a = body_handle(sim, a->body),
        .b = body_handle(sim, b->body),
        .shape_a = shape_handle(sim, a->shape),
        .shape_b = shape_handle(sim, b->shape),
        .user_a = sim->cold.at[a->body].user,
        .user_b = sim->cold.at[b->body].user,
        .shape_user_a = sim->shapes.at[a->shape].user,
        .shape_user_b = sim->shapes.at[b->shape].user,
        .point = point,
        .normal = vec_is_zero(normal) ? found.normal
                  : swap              ? vec_negate(normal)
                                      : normal,
        .velocity = vec_sub(point_velocity(&state_b, point), point_velocity(&state_a, point)),
        .gap = found.gap,
        .column = column_of(cell),
        .row = row_of(cell),
        .touching = touching,
        .collides = true,
        .restitution = rules->restitution,
        .friction = rules->friction,
        .surface_speed = rules->surface_speed,
    };
    sim->contact_hook(&info, sim->contact_user);
    rules->collides = info.collides != 0;
    rules->restitution = (float)clamp_answer(info.restitution, 0, 100);
    rules->friction = (float)clamp_answer(info.friction, 0, 1e6);
    rules->surface_speed = clamp_answer(info.surface_speed, -INPUT_LIMIT, INPUT_LIMIT);
}

void ask_contact_hook(const struct sim *sim, const struct part *first, const struct part *second, vec normal,
                      bool touching, pair_rules *rules) {
    ask_about_parts(sim, first, second, cell_of_pair(sim, first, second), ZERO_VEC, normal, touching, rules);
}

void ask_hook_about_placed(const struct sim *sim, const placed_part *placed, const struct part *rider,
                           vec normal, bool touching, pair_rules *rules) {
    struct part own = sim->parts.at[placed->id];
    own.shape = public_shape(sim, placed->id);
    ask_about_parts(sim, &own, rider, placed->cell, placed->shift, normal, touching, rules);
}

bool hook_lets_through(const struct sim *sim, const placed_part *placed, const struct part *rider) {
    const struct part *own = &sim->parts.at[placed->id];
    if (!is_hooked(sim, own, rider)) {
        return false;
    }
    pair_rules rules = plain_rules(sim, own, rider, own->body, rider->body);
    ask_hook_about_placed(sim, placed, rider, ZERO_VEC, false, &rules);
    return !rules.collides;
}
