/* From the leaves inward, each link hands its parent the inertia and the impulse of all that hangs from it.
 * The root is then a lone body, and the links follow from it outward. */
#include "solver/articulation.h"

#include "math/elementary.h"
#include "solver/rig_matrix.h"
#include "solver/rig_rows.h"

void place_pivots(const rig_set *set, const rig *group) {
    EACH_IN (rig_link, link, set->links, group->children) {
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

/* Short of a limit, the link may turn just so far as to reach it. The motor asks for no more than that, so
 * they never fight. */
ALWAYS_INLINE void aim_drive(pivot_drive *drive, double angle, double bias, double slip, double rate) {
    double least = min_f64(drive->lower - angle, 0) * rate + max_f64(bias, 0) + slip;
    double most = max_f64(drive->upper - angle, 0) * rate + min_f64(bias, 0) + slip;
    drive->targets[0] = least;
    drive->targets[1] = clamp_f64(drive->motor_speed + slip, least, most);
    drive->targets[2] = most;
}

ALWAYS_INLINE double angle_of_pivot(const rig_link *link, const rig_link *parent) {
    return link->now.angle - parent->now.angle - link->pivot.drive.reference_angle;
}

void aim_pivots_to_solve(const rig_set *set, rig *group, const solver_context *context) {
    const solver_context at = *context;
    double max_bias = 0;
    EACH_IN (rig_link, link, set->links, group->children) {
        rig_pivot *pivot = &link->pivot;
        const rig_link *parent = &set->links.at[pivot->parent];
        vec gap =
            vec_add(vec_sub(link->now.center, parent->now.center), vec_sub(pivot->lever[0], pivot->lever[1]));
        vec curvature = vec_sub(curvature_of_lever(link, pivot->lever[0], at.seconds),
                                curvature_of_lever(parent, pivot->lever[1], at.seconds));
        pivot->target =
            vec_mul_add((vec){linear_bias(gap.x, &at), linear_bias(gap.y, &at)}, curvature, -at.rate);

        pivot_drive *drive = &pivot->drive;
        double angle = angle_of_pivot(link, parent);
        double bias = angular_bias(angle - clamp_f64(angle, drive->lower, drive->upper), &at);
        aim_drive(drive, angle, bias, 0, at.rate);
        drive->spring_target = (drive->spring_angle - angle) * drive->spring_rate;
        max_bias = max_f64(max_bias, fabs(bias));
    }
    group->needs_relax |= max_bias > NEGLIGIBLE_BIAS * MAX_BIAS_SPIN;
}

void aim_pivots_to_relax(const rig_set *set, const rig *group, const solver_context *context) {
    EACH_IN (rig_link, link, set->links, group->children) {
        pivot_drive *drive = &link->pivot.drive;
        link->pivot.target = ZERO_VEC;
        aim_drive(drive, angle_of_pivot(link, &set->links.at[link->pivot.parent]), 0,
                  drive->impulse.rigid / drive->stiffness, context->rate);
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

void measure_pivots(const rig_set *set, const rig *group) {
    EACH_IN (rig_link, link, set->links, group->children) {
        rig_pivot *pivot = &link->pivot;
        const vec3 *parent = &set->links.at[pivot->parent].velocity;
        pivot->error = vec_sub(pivot->target, vec_sub(velocity_at(&link->velocity, pivot->lever[0]),
                                                      velocity_at(parent, pivot->lever[1])));
        pivot->drive.spin = link->velocity.at[2] - parent->at[2];
    }
}

/* What a drive adds to the Newton system: a damper between the two spins, and an impulse on the link. */
ALWAYS_INLINE double damper_of(const pivot_drive *drive) {
    return drive_holds(drive) * drive->stiffness + drive->damping;
}

ALWAYS_INLINE double unbalanced_impulse(const pivot_drive *drive) {
    return (rigid_impulse_in_state(drive, drive->spin) - drive->impulse.rigid) +
           (spring_impulse_at(drive, drive->spin) - drive->impulse.spring);
}

/* Takes the link's inertia and impulse about its pivot, and eliminates its spin. What is left goes to the
 * parent. The link keeps what follow_parent needs: its inertia and impulse, with the angular terms divided
 * through, and in place of its own angular inertia, the share of its parent's spin that it takes. */
ALWAYS_INLINE void hand_to_parent(rig_link *restrict link, rig_link *restrict parent) {
    const rig_pivot *pivot = &link->pivot;
    double(*own)[3] = link->diagonal.at;
    vec impulse = {link->unknown.at[0], link->unknown.at[1]};
    vec swing = vec_negate(vec_perp(pivot->lever[0]));
    vec centered = {own[2][0], own[2][1]};
    vec coupling = vec_add(centered, linear_momentum(&link->diagonal, swing));
    double inertia = max_f64(own[2][2] + dot(swing, vec_add(centered, coupling)), link->inertia);
    double damper = damper_of(&pivot->drive);
    double driven = unbalanced_impulse(&pivot->drive);
    double inverse = 1 / (inertia + damper);

    /* With the pivot's error closed, and the parent held still. */
    vec unbalanced = vec_sub(impulse, linear_momentum(&link->diagonal, pivot->error));
    double torque = link->unknown.at[2] + dot(swing, impulse) - dot(coupling, pivot->error);
    double spin = (torque + driven) * inverse;
    vec linear = vec_mul_add(unbalanced, coupling, -spin);
    double angular = damper * spin - driven;

    vec share = vec_scale(coupling, inverse);
    own[0][0] -= share.x * coupling.x;
    own[1][0] -= share.y * coupling.x;
    own[1][1] -= share.y * coupling.y;
    own[2][0] = share.x;
    own[2][1] = share.y;
    own[2][2] = damper * inverse;
    own[0][2] = damper * share.x;
    own[1][2] = damper * share.y;
    link->unknown = (vec3){{linear.x, linear.y, spin}};

    double(*sum)[3] = parent->diagonal.at;
    vec arm = vec_perp(pivot->lever[1]);
    vec left_coupling = {own[0][2], own[1][2]};
    vec moved_coupling = vec_add(left_coupling, linear_momentum(&link->diagonal, arm));
    sum[0][0] += own[0][0];
    sum[1][0] += own[1][0];
    sum[1][1] += own[1][1];
    sum[2][0] += moved_coupling.x;
    sum[2][1] += moved_coupling.y;
    sum[2][2] += inertia * own[2][2] + dot(arm, vec_add(left_coupling, moved_coupling));
    parent->unknown.at[0] += linear.x;
    parent->unknown.at[1] += linear.y;
    parent->unknown.at[2] += angular + dot(arm, linear);
}

ALWAYS_INLINE void follow_parent(rig_link *restrict link, const rig_link *restrict parent) {
    rig_pivot *pivot = &link->pivot;
    double(*own)[3] = link->diagonal.at;
    double parent_spin = parent->unknown.at[2];
    vec carried = velocity_at(&parent->unknown, pivot->lever[1]);
    double spin = link->unknown.at[2] + own[2][2] * parent_spin - dot((vec){own[2][0], own[2][1]}, carried);
    pivot->step = vec_sub(
        vec_mul_add(linear_momentum(&link->diagonal, carried), (vec){own[0][2], own[1][2]}, parent_spin),
        (vec){link->unknown.at[0], link->unknown.at[1]});
    pivot->drive.step = spin - parent_spin;
    vec change = vec_mul_add(vec_add(carried, pivot->error), vec_perp(pivot->lever[0]), -spin);
    link->unknown = (vec3){{change.x, change.y, spin}};
}

void find_articulation_step(const rig_set *set, const rig *group) {
    rig_link *links = set->links.at;
    EACH_IN (rig_link, link, set->links, group->links) {
        reset_diagonal(link);
        link->unknown = (vec3){{0, 0, unbalanced_added_impulse(link)}};
    }
    EACH_IN (const rig_row, row, set->rows, group->rows) {
        int side = row->link[1] < row->link[0];
        rig_link *link = &links[row->link[side]];
        add_scaled3(&link->unknown, &row->jacobian[side], impulse_in_state(row, row->error) - row->impulse);
        if (row->state == HOLDING) {
            add_square(&link->diagonal, row->jacobian[side], row->stiffness);
        }
    }
    EACH_IN (rig_link, link, set->links, group->children) {
        hand_to_parent(link, &links[link->pivot.parent]);
    }
    solve_lone_link(&links[group->children.end]);
    for (uint32_t place = group->children.end; place-- > group->children.first;) {
        follow_parent(&links[place], &links[links[place].pivot.parent]);
    }
}
