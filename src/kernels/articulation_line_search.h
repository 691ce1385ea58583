/* An exact line search along a Newton step, for the convex function of solver/rig_newton.h. Its slope is
 * piecewise linear, with a corner wherever a row or a drive changes its state. Each corner within the bracket
 * narrows that, and then the root is on a straight line. */
#include "kernels/articulation_step.h"

#include <float.h>

/* Shares of the step between which the slope turns positive. */
typedef struct wide_bracket {
    wide64 constant, linear; /* the terms of the slope that the links' inertia and the springs give */
    wide64 ends[2], slopes[2];
} wide_bracket;

static wide64 slope_along_step(const articulation_lanes *a, const wide_bracket *root, wide64 share) {
    wide64 slope = add_product64(root->constant, root->linear, share);
    for (uint32_t i = 0; i < a->count; i++) {
        const link_scratch *own = &a->scratch[i];
        if (i > 0) {
            wide64 due = drive_impulse_due(a, i, add_product64(own->spin, own->spin_step, share));
            slope = add_product64(slope, own->spin_step, sub64(a->links[i].rigid, due));
        }
        EACH_ROW (row, a, i, 1) {
            wide64 wanted = mul64(row->stiffness, sub_product64(row->error, row->step, share));
            slope =
                add_product64(slope, row->step, sub64(row->impulse, clamp64(wanted, row->lower, row->upper)));
        }
    }
    return slope;
}

/* At the share of the step that changes a speed by `distance`, if a whole step changes it by `step`. */
static void try_corner(const articulation_lanes *a, wide_bracket *root, wide64 distance, wide64 step) {
    wide64 share = div64(distance, step);
    mask64 inside = both64(less64(root->ends[0], share), less64(share, root->ends[1]));
    if (any64(inside)) {
        wide64 slope = slope_along_step(a, root, share);
        mask64 past = both64(inside, less64(zero64(), slope));
        const mask64 sides[] = {except64(inside, past), past};
        for (int side = 0; side < 2; side++) {
            set64(sides[side], &root->ends[side], share);
            set64(sides[side], &root->slopes[side], slope);
        }
    }
}

/* The share of the step at which the function is least, in the lanes given. The pivots must be met already.
 */
static wide64 search_along_step(const articulation_lanes *a, mask64 lanes) {
    const wide64 finite = splat64(DBL_MAX);
    wide_bracket root = {zero64(), zero64(), {zero64(), splat64(1.0)}, {zero64(), zero64()}};
    for (uint32_t i = 0; i < a->count; i++) {
        const wide_link *link = &a->links[i];
        const link_scratch *own = &a->scratch[i];
        spatial64 step = own->unknown;
        wide64 inertia = min64(add64(link->inertia, link->added_inertia), finite);
        root.linear = add_product64(root.linear, min64(link->mass, finite), dot64(step.linear, step.linear));
        root.linear = add_product64(root.linear, inertia, mul64(step.angular, step.angular));
        root.constant = sub_product64(root.constant, step.angular, unbalanced_stiffness(link, own));
        if (i > 0) {
            root.linear = add_product64(root.linear, link->damping, mul64(own->spin_step, own->spin_step));
            root.constant = sub_product64(root.constant, own->spin_step, unbalanced_spring(link, own->spin));
        }
    }
    root.slopes[0] = slope_along_step(a, &root, zero64());
    root.slopes[1] = slope_along_step(a, &root, splat64(1.0));
    mask64 descends = less64(root.slopes[0], zero64());
    lanes = both64(lanes, both64(descends, less64(zero64(), root.slopes[1])));
    root.ends[1] = select64(lanes, splat64(1.0), zero64());
    for (uint32_t i = 0; i < a->count; i++) {
        const link_scratch *own = &a->scratch[i];
        wide64 slip = div64(a->links[i].max_impulse, a->whole->stiffness);
        for (int corner = 0; i > 0 && corner < 4; corner++) {
            wide64 spin = add_product64(own->spins[(corner + 1) / 2], slip, splat64(corner < 2 ? -1.0 : 1.0));
            try_corner(a, &root, sub64(spin, own->spin), own->spin_step);
        }
        EACH_ROW (row, a, i, 1) {
            try_corner(a, &root, sub64(row->error, div64(row->lower, row->stiffness)), row->step);
            try_corner(a, &root, sub64(row->error, div64(row->upper, row->stiffness)), row->step);
        }
    }
    wide64 between = div64(root.slopes[0], sub64(root.slopes[0], root.slopes[1]));
    return select64(lanes, add_product64(root.ends[0], sub64(root.ends[1], root.ends[0]), between),
                    select64(descends, splat64(1.0), zero64()));
}
