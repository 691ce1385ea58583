/* The solve pass aims each joint at being closed after the move, and the relax pass at having no speed where
 * it then is. Together that is RATTLE, which keeps a swing's energy. */
#include "solver/rig_rows.h"

#include "math/elementary.h"

static body_placement moved_by(const body_placement *from, double x, double y, double turn) {
    double angle = from->angle + turn;
    return (body_placement){vec_add(from->center, (vec){x, y}), angle,
                            turn == 0 ? from->rotation : rot_from_angle(angle)};
}

static void place_bodies(const rig_set *set, index_range bodies) {
    EACH_IN (rig_link, body, set->bodies, bodies) {
        const double *moved = body->displacement.at;
        body->now = moved_by(&body->initial, moved[0], moved[1], moved[2]);
    }
}

void place_rig(const rig_set *set, rig *group) {
    place_bodies(set, group->bodies);
    place_bodies(set, group->immovables);
    EACH_IN (rigid_joint, joint, set->joints, group->joints) {
        rig_row *first = &set->rows.at[joint->first_row];
        joint->frame = place_joint(&joint->geometry, &set->bodies.at[first->body[0]].now,
                                   &set->bodies.at[first->body[1]].now);
        for (rig_row *row = first; row < set->rows.at + joint->end_row; row++) {
            set_row_jacobian(row, joint_jacobian(&joint->frame, row->axis));
        }
    }
    group->factored = false;
}

/* The turn is capped, since a spin that the joints are about to stop says little of where a body will be. */
static void look_ahead(const rig_set *set, index_range bodies, double seconds) {
    EACH_IN (rig_link, body, set->bodies, bodies) {
        const double *velocity = body->velocity.at;
        body->ahead = moved_by(&body->now, velocity[0] * seconds, velocity[1] * seconds,
                               clamp_f64(velocity[2] * seconds, -MAX_PREDICTED_TURN, MAX_PREDICTED_TURN));
    }
}

/* How much more a row's value will grow in the sub-step than its Jacobian says, as the bodies turn. */
static double curvature_of(const rig_set *set, const rig_row *row, const joint_frame *ahead) {
    double growth = joint_jacobian(ahead, row->axis).value - row->value;
    for (int side = 0; side < 2; side++) {
        const rig_link *body = &set->bodies.at[row->body[side]];
        vec travel = vec_sub(body->ahead.center, body->now.center);
        growth -=
            dot3(&row->jacobian[side], &(vec3){{travel.x, travel.y, body->ahead.angle - body->now.angle}});
    }
    return growth;
}

/* Short of a limit, the bodies may close just so far as to reach it. Any other error is undone in part by
 * each solve pass. */
static double closing_speed(const rig_row *row, const solver_context *context, solver_pass pass) {
    double error = row->value - row->goal;
    if (row->kind == ROW_LOWER_LIMIT ? error > 0 : row->kind == ROW_UPPER_LIMIT && error < 0) {
        return -error * context->rate;
    }
    error -= row->axis == AXIS_ANGLE ? 0 : clamp_f64(error, -context->zero_gap, context->zero_gap);
    double max = RIG_PUSH_FACTOR * (row->axis == AXIS_ANGLE ? MAX_BIAS_SPIN : context->max_push_speed);
    return pass == PASS_SOLVE ? clamp_f64(-error * RIG_JOINT_BIAS * context->rate, -max, max) : 0;
}

/* A row under load slips a little, which the solve pass's bias makes up for. The relax pass has none, so it
 * takes the load that it starts with as free of slip, as an augmented Lagrangian does. */
static double slip_allowance(const rig_row *row, solver_pass pass) {
    return pass == PASS_RELAX ? row->impulse / row->stiffness : 0;
}

static void aim_joint(const rig_set *set, const rigid_joint *joint, const solver_context *context,
                      solver_pass pass) {
    rig_row *first = &set->rows.at[joint->first_row];
    joint_frame ahead = pass == PASS_SOLVE
                            ? place_joint(&joint->geometry, &set->bodies.at[first->body[0]].ahead,
                                          &set->bodies.at[first->body[1]].ahead)
                            : joint->frame;
    if (pass == PASS_RELAX && joint->reel.max_impulse > 0) {
        first->goal = reel_advance(&joint->reel, first->goal, first->value, first->impulse, context->seconds);
    }
    rig_row *motor = NULL;
    for (rig_row *row = first; row < set->rows.at + joint->end_row; row++) {
        if (row->kind == ROW_SPRING) { /* a true force, so the relax pass keeps it */
            row->target = pass == PASS_SOLVE ? (row->goal - row->value) * joint->spring_rate : row->target;
            continue;
        }
        if (row->kind == ROW_MOTOR || row->kind == ROW_SWAY) {
            row->target = row->goal;
            motor = row->kind == ROW_MOTOR ? row : motor;
            continue;
        }
        row->target = closing_speed(row, context, pass) + slip_allowance(row, pass);
        if (pass == PASS_SOLVE && row->axis != AXIS_ANGLE) {
            row->target -= curvature_of(set, row, &ahead) * context->rate;
        }
        if (motor &&
            row->axis == motor->axis) { /* it asks for no more than its limits allow, so they never fight */
            motor->target = (row->kind == ROW_LOWER_LIMIT ? max_f64 : min_f64)(motor->target, row->target);
        }
    }
    first->target += reel_speed(&joint->reel, pass);
}

/* As in the contact kernel, the gap is linear in the displacements, and a bounce is found a sub-step ahead.
 */
static void aim_contact(const rig_set *set, rig_contact *contact, const solver_context *context,
                        solver_pass pass) {
    for (uint32_t point = 0; point < contact->points; point++) {
        rig_row *row = &set->rows.at[contact->first_row + point];
        double gap = row->value + dot3(&row->jacobian[0], &set->bodies.at[row->body[0]].displacement) +
                     dot3(&row->jacobian[1], &set->bodies.at[row->body[1]].displacement);
        if (pass == PASS_SOLVE) {
            double approach = -rig_row_speed(set, row);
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

void aim_rig(const rig_set *set, const rig *group, const solver_context *context, solver_pass pass) {
    if (pass == PASS_SOLVE) {
        look_ahead(set, group->bodies, context->seconds);
        look_ahead(set, group->immovables, context->seconds);
    }
    EACH_IN (const rigid_joint, joint, set->joints, group->joints) {
        aim_joint(set, joint, context, pass);
    }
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

/* A rod under tension T resists being swung aside as a spring of T / length does. Returns the stiffness that
 * its sway row needs. */
static double needed_sway(const rig_set *set, const rigid_joint *joint, const rig_row *sway, double load,
                          double *mass) {
    double a = sway->axis == AXIS_SIDEWAYS_B ? 0 : set->bodies.at[sway->body[0]].mass;
    double b = sway->axis == AXIS_SIDEWAYS_A ? 0 : set->bodies.at[sway->body[1]].mass;
    *mass = a > 0 && b > 0 ? a * b / (a + b) : a + b;
    load /= sway->axis == AXIS_SIDEWAYS_A ? joint->geometry.weight[1] : 1;
    return sway->value > 0 ? min_f64(2 * load / sway->value, set->rows.at[joint->first_row].stiffness) : 0;
}

static double linear_load(const rig_set *set, const rigid_joint *joint) {
    vec sum = ZERO_VEC;
    for (uint32_t i = joint->first_row; i < joint->end_row; i++) {
        const rig_row *row = &set->rows.at[i];
        sum = vec_mul_add(sum, (vec){row->jacobian[1].at[0], row->jacobian[1].at[1]}, row->impulse);
    }
    return vec_length(sum);
}

/* A light link under a great pull would swing faster than a sub-step can follow, and the chain would tear
 * itself apart. So the stiffness of that swing is taken implicitly (Tournier and others, "Stable Constrained
 * Dynamics"). That damps it, so only so much is taken as the link's own inertia cannot cover. Joints that
 * contradict each other have loads without bound, so it is never stiffer than a joint. */
bool stiffen_rig(const rig_set *set, rig *group, double seconds, double margin) {
    bool changed = false;
    group->stiffened = false;
    EACH_IN (rig_link, body, set->bodies, group->bodies) {
        body->moment = 0;
    }
    EACH_IN (const rigid_joint, joint, set->joints, group->joints) {
        double load = linear_load(set, joint);
        rig_row *last = &set->rows.at[joint->end_row - 1];
        bool slides = !vec_is_zero(joint->geometry.local_axis);
        vec lever_a = slides ? vec_add(joint->frame.anchor[0], joint->frame.span) : joint->frame.anchor[0];
        set->bodies.at[last->body[0]].moment += load * vec_length(lever_a);
        set->bodies.at[last->body[1]].moment += load * vec_length(joint->frame.anchor[1]);
        for (rig_row *sway = last; sway->kind == ROW_SWAY; sway--) {
            double mass = 0;
            double needed = needed_sway(set, joint, sway, load * seconds, &mass);
            if (needed >= margin * (mass + sway->stiffness)) {
                changed |= sway->stiffness != max_f64(needed - mass, 0);
                sway->stiffness = max_f64(needed - mass, 0);
            }
            group->stiffened |= sway->stiffness > 0;
        }
    }
    EACH_IN (rig_link, body, set->bodies, group->bodies) {
        double needed = min_f64(body->moment * seconds, group->max_added_inertia);
        if (body->inertia > 0 && needed >= margin * (body->inertia + body->added_inertia)) {
            changed |= body->added_inertia != max_f64(needed - body->inertia, 0);
            body->added_inertia = max_f64(needed - body->inertia, 0);
        }
        group->stiffened |= body->added_inertia > 0;
    }
    group->factored &= !changed;
    return changed;
}
