/* The solve pass aims each joint at being closed after the move, and the relax pass at having no speed where
 * it then is. Together that is RATTLE, which keeps a swing's energy. */
#include "solver/rig_rows.h"

#include "math/elementary.h"

/* The turn is capped, since a spin that the joints are about to stop says little of where a body will be. */
static double predicted_turn(const rig_link *link, double seconds) {
    return clamp_f64(link->velocity.at[2] * seconds, -MAX_PREDICTED_TURN, MAX_PREDICTED_TURN);
}

/* The speed with which a solve pass undoes a part of a joint's error of length. */
static double linear_bias(double error, const solver_context *context) {
    double max = RIG_PUSH_FACTOR * context->max_push_speed;
    error -= clamp_f64(error, -context->zero_gap, context->zero_gap);
    return clamp_f64(-error * RIG_JOINT_BIAS * context->rate, -max, max);
}

static double angular_bias(double error, const solver_context *context) {
    const double max = RIG_PUSH_FACTOR * MAX_BIAS_SPIN;
    return clamp_f64(-error * RIG_JOINT_BIAS * context->rate, -max, max);
}

spatial_vec impulse_of_joint(const rig_set *set, const rigid_joint *joint, bool with_earlier) {
    spatial_vec sum = {{0, 0}, 0};
    EACH_IN (const rig_row, row, set->rows, joint->rows) {
        double impulse = row->kind == ROW_SWAY ? 0 : row->impulse + (with_earlier ? row->earlier : 0);
        const double *on_b = row->jacobian[1].at;
        sum.linear = vec_mul_add(sum.linear, (vec){on_b[0], on_b[1]}, impulse);
        sum.angular += row->axis == AXIS_ANGLE ? impulse * on_b[2] : 0;
    }
    return sum;
}

ALWAYS_INLINE rot turned_by(rot rotation, double small_angle) {
    rot turn = rot_from_small_angle(small_angle);
    vec turned = rotate(rotation, (vec){turn.cos, turn.sin});
    return (rot){turned.x, turned.y};
}

ALWAYS_INLINE void place_links(const rig_set *set, index_range links) {
    EACH_IN (rig_link, link, set->links, links) {
        const double *moved = link->displacement.at;
        link->now.center = vec_add(link->initial.center, (vec){moved[0], moved[1]});
        link->now.angle = link->initial.angle + moved[2];
        link->now.rotation = fabs(moved[2]) < MAX_PREDICTED_TURN || !link->swings
                                 ? turned_by(link->initial.rotation, link->swings * moved[2])
                                 : rot_from_angle(link->now.angle);
    }
}

void place_rig(const rig_set *set, rig *group) {
    place_links(set, group->links);
    place_links(set, group->immovables);
    EACH_IN (rigid_joint, joint, set->joints, group->joints) {
        const body_placement *a = &set->links.at[joint->link[0]].now;
        const body_placement *b = &set->links.at[joint->link[1]].now;
        joint_frame frame = place_joint(&joint->geometry, a, b);
        EACH_IN (rig_row, row, set->rows, joint->rows) {
            set_row_jacobian(row, joint_jacobian(&frame, row->axis));
        }
        if (!vec_is_zero(frame.axis)) {
            joint->lever[0] = vec_length(vec_add(frame.anchor[0], frame.span));
        }
    }
    group->factored = false;
}

/* Takes from each target how much more the row's value will grow in the sub-step than its Jacobian says, as
 * the bodies go on at their velocities. */
static void allow_for_curvature(const rig_set *set, const rigid_joint *joint, const solver_context *context) {
    vec3 travel[2];
    body_placement ahead[2];
    for (int side = 0; side < 2; side++) {
        const rig_link *link = &set->links.at[joint->link[side]];
        vec shift = vec_scale((vec){link->velocity.at[0], link->velocity.at[1]}, context->seconds);
        double turn = predicted_turn(link, context->seconds);
        travel[side] = (vec3){{shift.x, shift.y, turn}};
        ahead[side] = (body_placement){vec_add(link->now.center, shift), link->now.angle + turn,
                                       turned_by(link->now.rotation, turn)};
    }
    joint_frame frame = place_joint(&joint->geometry, &ahead[0], &ahead[1]);
    EACH_IN (rig_row, row, set->rows, joint->rows) {
        if (row->kind <= ROW_UPPER_LIMIT && row->axis != AXIS_ANGLE) {
            double growth = joint_jacobian(&frame, row->axis).value - row->value;
            row->target -= (growth - row_product(row, &travel[0], &travel[1])) * context->rate;
        }
    }
}

/* Short of a limit, the bodies may close just so far as to reach it. Any other error is undone in part by
 * each solve pass. */
ALWAYS_INLINE double closing_speed(const rig_row *row, const solver_context *context, solver_pass pass) {
    double error = row->value - row->goal;
    if (row->kind == ROW_LOWER_LIMIT ? error > 0 : row->kind == ROW_UPPER_LIMIT && error < 0) {
        return -error * context->rate;
    }
    if (pass != PASS_SOLVE) {
        return 0;
    }
    return row->axis == AXIS_ANGLE ? angular_bias(error, context) : linear_bias(error, context);
}

/* A row under load slips a little, which the solve pass's bias makes up for. The relax pass has none, so it
 * takes the load that it starts with as free of slip, as an augmented Lagrangian does. */
static double slip_allowance(const rig_row *row, solver_pass pass) {
    return pass == PASS_RELAX ? row->impulse / row->stiffness : 0;
}

/* A motor asks for no more than its limits allow, so they never fight. */
static void aim_motor(rig_row *motor, const rig_row *end) {
    motor->target = motor->goal;
    for (const rig_row *limit = motor + 1; limit < end && limit->axis == motor->axis; limit++) {
        motor->target = limit->kind == ROW_LOWER_LIMIT ? max_f64(motor->target, limit->target)
                                                       : min_f64(motor->target, limit->target);
    }
}

static void aim_joint(const rig_set *set, const rigid_joint *joint, const solver_context *context,
                      solver_pass pass) {
    rig_row *first = &set->rows.at[joint->rows.first];
    if (joint->reel.max_impulse > 0 && pass == PASS_RELAX) { /* its length moves on */
        first->goal = reel_advance(&joint->reel, first->goal, first->value, first->impulse, context->seconds);
    }
    rig_row *motor = NULL;
    EACH_IN (rig_row, row, set->rows, joint->rows) {
        if (row->kind <= ROW_UPPER_LIMIT) {
            row->target = closing_speed(row, context, pass) + slip_allowance(row, pass);
        } else if (row->kind == ROW_SPRING &&
                   pass == PASS_SOLVE) { /* a true force, so the relax pass keeps it */
            row->target = (row->goal - row->value) * joint->spring_rate;
        }
        motor = row->kind == ROW_MOTOR ? row : motor;
    }
    if (pass == PASS_SOLVE) {
        allow_for_curvature(set, joint, context);
    }
    if (motor) {
        aim_motor(motor, set->rows.at + joint->rows.end);
    }
    first->target += reel_speed(&joint->reel, pass);
}

/* As in the contact kernel, the gap is linear in the displacements, and a bounce is found a sub-step ahead.
 */
static void aim_contact(const rig_set *set, rig_contact *contact, const solver_context *context,
                        solver_pass pass) {
    for (uint32_t point = 0; point < contact->points; point++) {
        rig_row *row = &set->rows.at[contact->first_row + point];
        double gap = row->value + row_product(row, &set->links.at[row->link[0]].displacement,
                                              &set->links.at[row->link[1]].displacement);
        if (pass == PASS_SOLVE) {
            double approach = contact->restitution > 0 ? -rig_row_speed(set, row) : 0;
            bool bounces =
                gap < approach * context->seconds && approach * contact->restitution > context->rest_speed;
            contact->rebound[point] = bounces ? approach * contact->restitution : 0;
            row->goal = min_f64(-max_f64(gap, 0) * context->rate, 0);
        }
        double push = pass == PASS_SOLVE
                          ? clamp_f64(-gap * RIG_CONTACT_BIAS * context->rate, 0, context->max_push_speed)
                          : 0;
        row->target = contact->rebound[point] > 0 ? contact->rebound[point]
                                                  : row->goal + push + slip_allowance(row, pass);
    }
}

void aim_joints(const rig_set *set, const rig *group, const solver_context *context, solver_pass pass) {
    EACH_IN (const rigid_joint, joint, set->joints, group->joints) {
        aim_joint(set, joint, context, pass);
    }
}

void aim_rig(const rig_set *set, const rig *group, const solver_context *context, solver_pass pass) {
    aim_joints(set, group, context, pass);
    EACH_IN (rig_contact, contact, set->contacts, group->contacts) {
        aim_contact(set, contact, context, pass);
    }
}

static bool set_bound(rig_row *row, double bound) {
    bool slips = row->state != HOLDING;
    if (slips && fabs(bound - row->upper) <= FRICTION_TOLERANCE * bound) {
        return false;
    }
    row->lower = -bound;
    row->upper = bound;
    return slips;
}

bool bound_friction(const rig_set *set, const rig *group) {
    bool changed = false;
    EACH_IN (const rig_contact, contact, set->contacts, group->contacts) {
        rig_row *row = &set->rows.at[contact->first_row];
        double load = 0;
        for (uint32_t point = 0; point < contact->points; point++, row++) {
            load += max_f64(row->impulse, 0);
        }
        changed |= set_bound(row, contact->friction * load);
        changed |= contact->rolling > 0 && set_bound(row + 1, contact->rolling * load);
    }
    return changed;
}
