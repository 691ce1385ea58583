/* From the leaves inward, each link hands its parent the inertia and the impulse of all that hangs from it.
 * The root is then a lone body, and the links follow from it outward. */
#include "solver/articulation.h"

#include "math/elementary.h"
#include "solver/rig_matrix.h"
#include "solver/rig_rows.h"

/* All links but the root, which is the last. */
static index_range children_of(const rig *group) {
    return (index_range){group->links.first, group->links.end - 1};
}

void place_pivots(const rig_set *set, const rig *group) {
    EACH_IN (rig_link, link, set->links, children_of(group)) {
        rig_pivot *pivot = &link->pivot;
        pivot->lever[0] = rotate(link->now.rotation, pivot->local_lever[0]);
        pivot->lever[1] = rotate(set->links.at[pivot->parent].now.rotation, pivot->local_lever[1]);
    }
}

/* How far a lever's end strays from its tangent, as the link turns for a sub-step. */
ALWAYS_INLINE vec curvature_of_lever(const rig_link *link, vec lever, double seconds) {
    double turn = predicted_turn(link, seconds);
    rot rotation = rot_from_small_angle(turn);
    return rotate((rot){rotation.cos - 1, rotation.sin - turn}, lever);
}

void aim_pivots(const rig_set *set, const rig *group, const solver_context *context, solver_pass pass) {
    EACH_IN (rig_link, link, set->links, children_of(group)) {
        rig_pivot *pivot = &link->pivot;
        pivot->target = ZERO_VEC;
        if (pass == PASS_SOLVE) {
            const rig_link *parent = &set->links.at[pivot->parent];
            vec gap = vec_add(vec_sub(link->now.center, parent->now.center),
                              vec_sub(pivot->lever[0], pivot->lever[1]));
            vec curvature = vec_sub(curvature_of_lever(link, pivot->lever[0], context->seconds),
                                    curvature_of_lever(parent, pivot->lever[1], context->seconds));
            pivot->target = vec_mul_add((vec){linear_bias(gap.x, context), linear_bias(gap.y, context)},
                                        curvature, -context->rate);
        }
    }
}

/* The linear 2 x 2 block of a link's inertia, times a velocity. */
ALWAYS_INLINE vec linear_momentum(const mat3 *inertia, vec velocity) {
    return (vec){inertia->at[0][0] * velocity.x + inertia->at[1][0] * velocity.y,
                 inertia->at[1][0] * velocity.x + inertia->at[1][1] * velocity.y};
}

/* Of the point at the end of a lever. */
ALWAYS_INLINE vec velocity_at(const vec3 *velocity, vec lever) {
    return vec_mul_add((vec){velocity->at[0], velocity->at[1]}, vec_perp(lever), velocity->at[2]);
}

/* Takes the link's inertia and impulse about its pivot, where they stay, with the inverse of its angular
 * term. Its spin is then eliminated, and what is left goes to the parent. The pivot's stiffness is a damper
 * between their spins. */
ALWAYS_INLINE void hand_to_parent(rig_link *link, rig_link *parent) {
    rig_pivot *pivot = &link->pivot;
    double(*own)[3] = link->diagonal.at;
    double *impulse = link->unknown.at;
    vec swing = vec_negate(vec_perp(pivot->lever[0]));
    vec centered = {own[2][0], own[2][1]};
    vec coupling = vec_add(centered, linear_momentum(&link->diagonal, swing));
    double inertia = max_f64(own[2][2] + dot(swing, vec_add(centered, coupling)), link->inertia);
    double inverse = link->inertia > 0 ? 1 / (inertia + pivot->stiffness) : 0;
    impulse[2] += swing.x * impulse[0] + swing.y * impulse[1];
    own[2][0] = coupling.x;
    own[2][1] = coupling.y;
    own[2][2] = inverse;
    pivot->error = vec_sub(pivot->target, vec_sub(velocity_at(&link->velocity, pivot->lever[0]),
                                                  velocity_at(&parent->velocity, pivot->lever[1])));

    vec share = vec_scale(coupling, inverse);
    mat3 left = {{{own[0][0] - share.x * coupling.x, 0, 0},
                  {own[1][0] - share.y * coupling.x, own[1][1] - share.y * coupling.y, 0}}};
    vec left_coupling = vec_scale(share, pivot->stiffness);
    double left_inertia = pivot->stiffness * (link->inertia > 0 ? inertia * inverse : 1);
    vec linear = vec_sub(vec_mul_add((vec){impulse[0], impulse[1]}, share, -impulse[2]),
                         linear_momentum(&left, pivot->error));
    double angular = pivot->stiffness * inverse * impulse[2] - dot(left_coupling, pivot->error);

    double(*sum)[3] = parent->diagonal.at;
    vec arm = vec_perp(pivot->lever[1]);
    vec moved_coupling = vec_add(left_coupling, linear_momentum(&left, arm));
    sum[0][0] += left.at[0][0];
    sum[1][0] += left.at[1][0];
    sum[1][1] += left.at[1][1];
    sum[2][0] += moved_coupling.x;
    sum[2][1] += moved_coupling.y;
    sum[2][2] += left_inertia + dot(arm, vec_add(left_coupling, moved_coupling));
    parent->unknown.at[0] += linear.x;
    parent->unknown.at[1] += linear.y;
    parent->unknown.at[2] += angular + dot(arm, linear);
}

ALWAYS_INLINE void follow_parent(rig_link *link, const rig_link *parent) {
    rig_pivot *pivot = &link->pivot;
    const double *impulse = link->unknown.at;
    vec coupling = {link->diagonal.at[2][0], link->diagonal.at[2][1]};
    vec change = vec_add(velocity_at(&parent->unknown, pivot->lever[1]), pivot->error);
    double spin = link->diagonal.at[2][2] *
                  (impulse[2] + pivot->stiffness * parent->unknown.at[2] - dot(coupling, change));
    pivot->step = vec_sub(vec_mul_add(linear_momentum(&link->diagonal, change), coupling, spin),
                          (vec){impulse[0], impulse[1]});
    change = vec_mul_add(change, vec_perp(pivot->lever[0]), -spin);
    link->unknown = (vec3){{change.x, change.y, spin}};
}

void solve_articulation(const rig_set *set, const rig *group) {
    rig_link *links = set->links.at;
    EACH_IN (rig_link, link, set->links, group->links) {
        reset_diagonal(link);
        link->pivot.stiffness = 0;
    }
    EACH_IN (const rig_row, row, set->rows, group->rows) {
        if (row->state != HOLDING) {
            continue;
        }
        if (row->block != NONE) {
            links[row->block].pivot.stiffness += row->stiffness;
        } else {
            int side = row->link[1] < row->link[0];
            add_square(&links[row->link[side]].diagonal, row->jacobian[side], row->stiffness);
        }
    }
    EACH_IN (rig_link, link, set->links, children_of(group)) {
        hand_to_parent(link, &links[link->pivot.parent]);
    }
    solve_lone_link(&links[group->links.end - 1]);
    for (uint32_t place = group->links.end - 1; place-- > group->links.first;) {
        follow_parent(&links[place], &links[links[place].pivot.parent]);
    }
}
