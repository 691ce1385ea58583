/* What pivots, drives and contacts ask for in a pass, by the laws of solver/rig_rows.c. */
#include "kernels/articulation_lanes.h"

#include <float.h>

/* Turns the levers by the links' displacements. */
static void place_pivots(const articulation_lanes *a) {
    for (uint32_t i = 0; i < a->count; i++) {
        const wide_link *link = &a->links[i];
        link_scratch *own = &a->scratch[i];
        const link_scratch *parent = &a->scratch[a->nodes[i].parent];
        own->turn = rotation64(own->displacement.angular);
        own->lever[0] = rotate64(own->turn, link->lever[0]);
        own->lever[1] = rotate64(parent->turn, link->lever[1]);
        own->angle = add64(link->angle, sub64(own->displacement.angular, parent->displacement.angular));
    }
}

/* The speed with which a solve pass undoes a part of an error. */
ALWAYS_INLINE wide64 pivot_bias(const articulation_lanes *a, wide64 error, wide64 max_speed) {
    return within64(mul64(error, mul64(a->rate, splat64(-RIG_JOINT_BIAS))),
                    mul64(max_speed, splat64(RIG_PUSH_FACTOR)));
}

ALWAYS_INLINE wide64 pivot_gap_bias(const articulation_lanes *a, wide64 gap) {
    return pivot_bias(a, sub64(gap, within64(gap, a->zero_gap)), a->max_push_speed);
}

/* Short of a limit, the link may turn just so far as to reach it. The motor asks for no more than that, so
 * they never fight. */
ALWAYS_INLINE void aim_drive(const articulation_lanes *a, uint32_t i, wide64 bias, wide64 slip) {
    const wide_link *link = &a->links[i];
    link_scratch *own = &a->scratch[i];
    own->spins[LEAST_SPIN] = add_product64(add64(max64(bias, zero64()), slip),
                                           min64(sub64(link->lower, own->angle), zero64()), a->rate);
    own->spins[MOST_SPIN] = add_product64(add64(min64(bias, zero64()), slip),
                                          max64(sub64(link->upper, own->angle), zero64()), a->rate);
    own->spins[MOTOR_SPIN] =
        clamp64(add64(link->motor_speed, slip), own->spins[LEAST_SPIN], own->spins[MOST_SPIN]);
}

/* A pivot is aimed at being closed after the move, in which each lever's end strays from its tangent. */
static void aim_pivots_to_solve(const articulation_lanes *a) {
    wide64 max_bias = zero64();
    for (uint32_t i = 0; i < a->count; i++) {
        wide_link *link = &a->links[i];
        link_scratch *own = &a->scratch[i];
        const link_scratch *parent = &a->scratch[a->nodes[i].parent];
        own->turn = beyond_first_order(
            within64(mul64(link->velocity.angular, a->seconds), splat64(MAX_PREDICTED_TURN)));
        if (i == 0) {
            continue;
        }
        vec64 gap = vec64_add(vec64_add(link->apart, vec64_sub(own->lever[0], own->lever[1])),
                              vec64_sub(own->displacement.linear, parent->displacement.linear));
        vec64 curvature =
            vec64_sub(rotate64(own->turn, own->lever[0]), rotate64(parent->turn, own->lever[1]));
        own->target = vec64_sub((vec64){pivot_gap_bias(a, gap.x), pivot_gap_bias(a, gap.y)},
                                vec64_scale(curvature, a->rate));

        wide64 overshoot = sub64(own->angle, clamp64(own->angle, link->lower, link->upper));
        wide64 bias = pivot_bias(a, overshoot, splat64(MAX_BIAS_SPIN));
        aim_drive(a, i, bias, zero64());
        link->spring_target = mul64(sub64(link->spring_angle, own->angle), link->spring_rate);
        max_bias = max64(max_bias, abs64(bias));
    }
    a->whole->bias = max64(a->whole->bias, mul64(max_bias, splat64(1.0 / MAX_BIAS_SPIN)));
}

/* The gap is linear in the displacements, and a bounce is found a sub-step ahead. */
static void aim_contacts_to_solve(const articulation_lanes *a, wide64 elapsed) {
    wide64 max_push = zero64();
    for (uint32_t i = 0; i < a->count; i++) {
        EACH_ROW (contact, a, i, a->contact_rows) {
            for (wide_row *row = contact; row < contact + a->points; row++) {
                wide64 gap = add64(add_product64(row->gap, row->ground_speed, elapsed),
                                   spatial64_dot(row->jacobian, a->scratch[i].displacement));
                wide64 approach =
                    negate64(add64(row->ground_speed, spatial64_dot(row->jacobian, a->links[i].velocity)));
                wide64 rebound = mul64(approach, row->coefficient);
                mask64 bounces =
                    both64(less64(gap, mul64(approach, a->seconds)), less64(a->rest_speed, rebound));
                wide64 speed = negate64(mul64(gap, a->rate));
                wide64 push = clamp64(mul64(speed, splat64(RIG_CONTACT_BIAS)), zero64(), a->max_push_speed);
                row->rebound = select64(bounces, rebound, zero64());
                row->closing = min64(speed, zero64());
                row->target = select64(bounces, rebound, add64(row->closing, push));
                max_push = max64(max_push, push);
            }
        }
    }
    a->whole->bias = div64(max_push, a->max_push_speed);
}

/* There is no bias now to make up for a loaded row's slip, so its load so far is taken as free of slip. */
static void aim_to_relax(const articulation_lanes *a) {
    wide64 compliance = div64(splat64(1.0), a->whole->stiffness);
    for (uint32_t i = 0; i < a->count; i++) {
        a->scratch[i].target = (vec64){zero64(), zero64()};
        aim_drive(a, i, zero64(), mul64(a->links[i].rigid, compliance));
        EACH_ROW (contact, a, i, a->contact_rows) {
            for (wide_row *row = contact; row < contact + a->points; row++) {
                wide64 slip = div64(row->impulse, max64(row->stiffness, splat64(DBL_MIN)));
                row->target =
                    select64(less64(zero64(), row->rebound), row->rebound, add64(row->closing, slip));
            }
        }
    }
}

/* Coulomb's bounds, from the normal impulses. Returns the lanes in which that changes an impulse by more than
 * a share, `tolerance`. */
static mask64 bound_friction_lanes(const articulation_lanes *a, mask64 lanes, double tolerance) {
    mask64 changed = lanes_if(false);
    for (wide_row *row = a->rows, *end = a->rows + a->nodes[a->count - 1].end_row; row < end;) {
        const wide_row *contact = row;
        wide64 load = zero64();
        for (; row < contact + a->points; row++) {
            load = add64(load, max64(row->impulse, zero64()));
        }
        for (; row < contact + a->contact_rows; row++) {
            wide64 bound = mul64(row->coefficient, load);
            mask64 slips = both64(lanes, less64(zero64(), abs64(row->state)));
            mask64 differs = less64(mul64(bound, splat64(tolerance)), abs64(sub64(bound, row->upper)));
            set64(lanes, &row->upper, bound);
            row->lower = negate64(row->upper);
            changed = either64(changed, both64(slips, differs));
        }
    }
    return changed;
}

/* Fits the geometric stiffness to the pivots' impulses, where a link needs over `margin` times what it has.
 * Returns the lanes in which one did. */
static mask64 stiffen_links(const articulation_lanes *a, mask64 lanes, wide64 margin) {
    for (uint32_t i = 0; i < a->count; i++) {
        const wide_link *link = &a->links[i];
        wide64 load = mul64(sqrt64(dot64(link->impulse, link->impulse)), a->seconds);
        link_scratch *parent = &a->scratch[a->nodes[i].parent];
        a->scratch[i].moment = mul64(load, link->lever_length[0]);
        parent->moment = add_product64(parent->moment, load, link->lever_length[1]);
    }
    mask64 changed = lanes_if(false);
    wide64 most = zero64();
    for (uint32_t i = 0; i < a->count; i++) {
        wide_link *link = &a->links[i];
        wide64 needed = min64(a->scratch[i].moment, a->whole->stiffness);
        mask64 lacks =
            except64(lanes, less64(needed, mul64(margin, add64(link->inertia, link->added_inertia))));
        set64(lacks, &link->added_inertia, max64(sub64(needed, link->inertia), zero64()));
        changed = either64(changed, lacks);
        most = max64(most, link->added_inertia);
    }
    a->whole->added = most;
    return changed;
}
