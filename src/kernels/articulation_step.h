/* A Newton step by Featherstone's articulated-body algorithm. From the leaves inward, each link hands its
 * parent the inertia and the impulse of all that hangs from it. The root is then a lone body, and the links
 * follow from it outward. The pivots are kept exactly. */
#include "kernels/articulation_lanes.h"

ALWAYS_INLINE vec64 linear_momentum(const spatial_inertia *inertia, vec64 velocity) {
    return (vec64){add_product64(mul64(inertia->xx, velocity.x), inertia->xy, velocity.y),
                   add_product64(mul64(inertia->xy, velocity.x), inertia->yy, velocity.y)};
}

/* For a given error of its speed, with the row in its present state. */
ALWAYS_INLINE wide64 row_impulse_at(const wide_row *row, wide64 error) {
    return add_product64(row->bound, row->damper, error);
}

/* Likewise, of the motor and the limits. */
ALWAYS_INLINE wide64 drive_impulse_at(const link_scratch *own, wide64 spin) {
    return add_product64(own->drive_bound, own->drive_stiffness, sub64(own->drive_target, spin));
}

/* The same in whichever state is right for this spin. */
ALWAYS_INLINE wide64 drive_impulse_due(const articulation_lanes *a, uint32_t i, wide64 spin) {
    const wide64 *spins = a->scratch[i].spins;
    wide64 stiffness = a->whole->stiffness;
    return clamp64(within64(mul64(stiffness, sub64(spins[MOTOR_SPIN], spin)), a->links[i].max_impulse),
                   mul64(stiffness, sub64(spins[LEAST_SPIN], spin)),
                   mul64(stiffness, sub64(spins[MOST_SPIN], spin)));
}

/* What the impulse of a link's spring has yet to gain at this spin, and that of its geometric stiffness. */
ALWAYS_INLINE wide64 unbalanced_spring(const wide_link *link, wide64 spin) {
    return sub64(mul64(link->damping, sub64(link->spring_target, spin)), link->spring);
}

ALWAYS_INLINE wide64 unbalanced_stiffness(const wide_link *link, const link_scratch *own) {
    return negate64(add_product64(link->added_impulse, link->added_inertia, own->velocity.angular));
}

/* A link by itself. A row that holds is a stiff damper, and each row gives what its impulse has yet to gain.
 */
ALWAYS_INLINE void assemble_link(const articulation_lanes *a, uint32_t i) {
    const wide_link *link = &a->links[i];
    link_scratch *own = &a->scratch[i];
    spatial_inertia sum = {
        link->mass, zero64(), link->mass, {zero64(), zero64()}, add64(link->inertia, link->added_inertia)};
    spatial64 impulse = {{zero64(), zero64()}, unbalanced_stiffness(link, own)};
    EACH_ROW (row, a, i, 1) {
        wide64 change = sub64(row_impulse_at(row, row->error), row->impulse);
        spatial64 along = row->jacobian;
        spatial64 damped = spatial64_scale(along, row->damper);
        impulse = spatial64_add(impulse, spatial64_scale(along, change));
        sum.xx = add_product64(sum.xx, damped.linear.x, along.linear.x);
        sum.xy = add_product64(sum.xy, damped.linear.x, along.linear.y);
        sum.yy = add_product64(sum.yy, damped.linear.y, along.linear.y);
        sum.coupling = vec64_add(sum.coupling, vec64_scale(along.linear, damped.angular));
        sum.angular = add_product64(sum.angular, damped.angular, along.angular);
    }
    own->inertia = sum;
    own->unknown = impulse;
}

/* Takes the link's inertia and impulse about its pivot, and eliminates its spin. What is left goes to the
 * parent. The link keeps what follow_parent needs: its inertia and impulse with the angular terms divided
 * through, and in place of its angular inertia, the share of its parent's spin that it takes. */
ALWAYS_INLINE void hand_to_parent(const wide_link *link, link_scratch *own, link_scratch *parent) {
    spatial_inertia left = own->inertia;
    vec64 swing = {own->lever[0].y, negate64(own->lever[0].x)};
    vec64 coupling = vec64_add(left.coupling, linear_momentum(&left, swing));
    wide64 inertia =
        max64(add64(left.angular, dot64(swing, vec64_add(left.coupling, coupling))), link->inertia);
    wide64 damper = add64(own->drive_stiffness, link->damping);
    wide64 inverse = div64(splat64(1.0), add64(inertia, damper));
    wide64 driven =
        add64(sub64(drive_impulse_at(own, own->spin), link->rigid), unbalanced_spring(link, own->spin));

    /* With the pivot's error closed, and the parent held still. */
    wide64 torque =
        sub64(add64(own->unknown.angular, dot64(swing, own->unknown.linear)), dot64(coupling, own->error));
    wide64 spin = mul64(add64(torque, driven), inverse);
    vec64 linear = vec64_sub(vec64_sub(own->unknown.linear, linear_momentum(&left, own->error)),
                             vec64_scale(coupling, spin));
    wide64 angular = mul64(sub_product64(mul64(damper, torque), inertia, driven), inverse);

    left.coupling = vec64_scale(coupling, inverse);
    left.xx = sub_product64(left.xx, left.coupling.x, coupling.x);
    left.xy = sub_product64(left.xy, left.coupling.y, coupling.x);
    left.yy = sub_product64(left.yy, left.coupling.y, coupling.y);
    left.angular = mul64(damper, inverse);
    own->inertia = left;
    own->damper = damper;
    own->unknown = (spatial64){linear, spin};

    spatial_inertia *sum = &parent->inertia;
    vec64 arm = {negate64(own->lever[1].y), own->lever[1].x};
    vec64 at_pivot = vec64_scale(left.coupling, damper);
    vec64 at_center = vec64_add(at_pivot, linear_momentum(&left, arm));
    sum->xx = add64(sum->xx, left.xx);
    sum->xy = add64(sum->xy, left.xy);
    sum->yy = add64(sum->yy, left.yy);
    sum->coupling = vec64_add(sum->coupling, at_center);
    sum->angular =
        add64(sum->angular, add_product64(dot64(arm, vec64_add(at_pivot, at_center)), inertia, left.angular));
    parent->unknown = spatial64_add(parent->unknown, (spatial64){linear, add64(angular, dot64(arm, linear))});
}

/* By LDL^T. Rounding must not leave a pivot of that below the link's own mass. */
ALWAYS_INLINE void solve_root(const wide_link *link, link_scratch *own) {
    const spatial_inertia *m = &own->inertia;
    wide64 first = div64(splat64(1.0), max64(m->xx, link->mass));
    wide64 yx = mul64(m->xy, first);
    wide64 zx = mul64(m->coupling.x, first);
    wide64 second = div64(splat64(1.0), max64(sub_product64(m->yy, yx, m->xy), link->mass));
    wide64 rest = sub_product64(m->coupling.y, zx, m->xy);
    wide64 zy = mul64(rest, second);
    wide64 third =
        max64(sub_product64(sub_product64(m->angular, zx, m->coupling.x), zy, rest), link->inertia);

    wide64 x = own->unknown.linear.x;
    wide64 y = sub_product64(own->unknown.linear.y, yx, x);
    wide64 z = div64(sub_product64(sub_product64(own->unknown.angular, zx, x), zy, y), third);
    y = sub_product64(mul64(y, second), zy, z);
    own->unknown = (spatial64){{sub_product64(sub_product64(mul64(x, first), yx, y), zx, z), y}, z};
}

ALWAYS_INLINE void follow_parent(link_scratch *own, const link_scratch *parent) {
    const spatial_inertia *left = &own->inertia;
    wide64 parent_spin = parent->unknown.angular;
    vec64 carried = point_velocity64(parent->unknown, own->lever[1]);
    wide64 spin = sub64(add_product64(own->unknown.angular, left->angular, parent_spin),
                        dot64(left->coupling, carried));
    own->impulse = vec64_add(vec64_sub(linear_momentum(left, carried), own->unknown.linear),
                             vec64_scale(left->coupling, mul64(own->damper, parent_spin)));
    own->spin_step = sub64(spin, parent_spin);
    spatial64 at_pivot = {vec64_add(carried, own->error), negate64(spin)};
    own->unknown = (spatial64){point_velocity64(at_pivot, own->lever[0]), spin};
}

/* For the active set as it is. Leaves each link's `unknown`, `impulse` and `spin_step`. */
ALWAYS_INLINE void find_newton_step(const articulation_lanes *a) {
    for (uint32_t i = 0; i < a->count; i++) {
        assemble_link(a, i);
    }
    for (uint32_t i = a->count - 1; i > 0; i--) {
        hand_to_parent(&a->links[i], &a->scratch[i], &a->scratch[a->nodes[i].parent]);
    }
    solve_root(a->links, a->scratch);
    for (uint32_t i = 1; i < a->count; i++) {
        follow_parent(&a->scratch[i], &a->scratch[a->nodes[i].parent]);
    }
}
