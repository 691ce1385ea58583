/* A pivot measures its link against the parent, and a joint measures b against a. So where the link is a, all
 * signs are turned round. */
#include "step/constraints/pivots.h"

#include "step/joints/frame.h"
#include "step/joints/kinds.h"
#include "step/joints/springs.h"

static double sign_of_pivot(const rig_link *link, const struct joint *joint) {
    return link->id == joint->body[1] ? 1 : -1;
}

/* What bore a load in the last slice is likely to go on as it ended. */
static drive_state guess_drive_state(const pivot_drive *drive, const struct joint *joint, double sign,
                                     double spin) {
    double limit_force = sign * (joint->forces[FORCE_LOWER] + joint->forces[FORCE_UPPER]);
    if (joint->limited && limit_force != 0 && fabs(spin) < HELD_SPIN) {
        return limit_force > 0 ? AT_LOWER_LIMIT : AT_UPPER_LIMIT;
    }
    bool strained = fabsf(joint->forces[FORCE_MOTOR]) >= joint->motor_force / 8;
    double lag = drive->motor_speed - spin;
    return drive->max_impulse > 0 && (!strained || fabs(lag) < HELD_SPIN) ? AT_MOTOR_SPEED
           : lag > 0                                                      ? LAGGING
                                                                          : LEADING;
}

static void prepare_drive(const struct sim *sim, pivot_drive *drive, const struct joint *joint, double sign) {
    bool is_weld = kind_of_joint(joint->type)->is_weld;
    drive->reference_angle = sign * joint->angle;
    drive->impulse = drive->earlier = (drive_impulses){0, 0, 0};
    drive->spring_angle = drive->spring_rate = drive->damping = 0;
    if (is_weld && joint->spring_frequency == 0) {
        drive->lower = drive->upper = drive->motor_speed = 0;
        drive->max_impulse = HUGE_VAL;
        drive->state = AT_MOTOR_SPEED;
        return;
    }
    bool limited = !is_weld && joint->limited;
    drive->lower = !limited ? -HUGE_VAL : sign > 0 ? joint->lower : -joint->upper;
    drive->upper = !limited ? HUGE_VAL : sign > 0 ? joint->upper : -joint->lower;
    drive->max_impulse = is_weld ? 0 : joint->motor_force * sim->solver.context.seconds;
    drive->motor_speed = sign * joint->motor_speed;
    double spin = sim->bodies.at[joint->body[1]].motion.spin - sim->bodies.at[joint->body[0]].motion.spin;
    drive->state = is_weld ? LEADING : guess_drive_state(drive, joint, sign, sign * spin);
    if (joint->spring_frequency > 0) { /* no stiffer than a weld */
        spring_step spring = spring_of_joint(sim, joint);
        drive->spring_angle = sign * joint->spring_target;
        drive->spring_rate = spring.damping > 0 ? spring.stiffness / spring.damping : 0;
        drive->damping = min_f64(spring.damping, drive->stiffness);
    }
}

void prepare_pivots(const struct sim *sim, const rig *group, double stiffness) {
    const rig_set *set = &sim->solver.rigs;
    EACH_IN (rig_link, link, set->links, group->children) {
        rig_pivot *pivot = &link->pivot;
        pivot->id = sim->slice.rig_members.at[link->id].joint;
        const struct joint *joint = &sim->joints.at[pivot->id];
        int side = link->id == joint->body[1];
        pivot->parent = sim->slice.rig_members.at[joint->body[!side]].place;
        for (int end = 0; end < 2; end++) {
            pivot->local_lever[end] = local_anchor(sim, joint, side ^ end);
            pivot->lever_length[end] = vec_length(pivot->local_lever[end]);
        }
        link->swings |= pivot->lever_length[0] > 0;
        set->links.at[pivot->parent].swings |= pivot->lever_length[1] > 0;

        /* The last slice's force sets the geometric stiffness, and is no part of this slice's total. */
        double sign = sign_of_pivot(link, joint);
        pivot->impulse = vec_scale((vec){joint->forces[FORCE_X], joint->forces[FORCE_Y]},
                                   sign * sim->solver.context.seconds);
        pivot->earlier = vec_negate(pivot->impulse);
        pivot->drive.stiffness = stiffness;
        prepare_drive(sim, &pivot->drive, joint, sign);
    }
}

void keep_driven_pivots_awake(struct sim *sim, const rig *group) {
    EACH_IN (const rig_link, link, sim->solver.rigs.links, group->children) {
        const pivot_drive *drive = &link->pivot.drive;
        if (drive->max_impulse > 0 && motor_is_turning(drive->spin, drive->motor_speed)) {
            sim->scratch.at[link->id].flags |= SLICE_KEEP_AWAKE;
        }
    }
}

void store_pivot_forces(struct sim *sim, const rig *group) {
    double rate = 1 / sim->slice.seconds;
    EACH_IN (const rig_link, link, sim->solver.rigs.links, group->children) {
        const rig_pivot *pivot = &link->pivot;
        struct joint *joint = &sim->joints.at[pivot->id];
        double scale = sign_of_pivot(link, joint) * rate;
        vec force = vec_scale(vec_add(pivot->earlier, pivot->impulse), scale);
        drive_impulses total = total_impulses(&pivot->drive);
        bool is_weld = kind_of_joint(joint->type)->is_weld;
        /* Adding zero turns -0 into 0. */
        joint->forces[FORCE_X] = (float)force.x + 0.0F;
        joint->forces[FORCE_Y] = (float)force.y + 0.0F;
        joint->forces[FORCE_MAIN] = (float)((total.spring + is_weld * total.rigid) * scale) + 0.0F;
        joint->forces[FORCE_MOTOR] = (float)(!is_weld * (total.rigid - total.limit) * scale) + 0.0F;
        joint->forces[FORCE_LOWER] = (float)max_f64(total.limit * scale, 0) + 0.0F;
        joint->forces[FORCE_UPPER] = (float)min_f64(total.limit * scale, 0) + 0.0F;
    }
}
