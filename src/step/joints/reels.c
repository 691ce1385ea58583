/* A change by hand is spread over the rest of the step, and a winch's over each slice. */
#include "step/joints/reels.h"

#include "step/joints/kinds.h"

/* The share of the joint's lag that this slice makes up. */
static double share_of_lag(const struct sim *sim) {
    const step_progress *progress = &sim->clock.progress;
    return (double)progress->slice_ticks / (progress->ticks - progress->ticks_done);
}

/* It stops at its limits, and at no length. From beyond one it can only come back. */
static double winch_speed(const struct sim *sim, const struct joint *joint) {
    double least = joint->limited ? max_f64(joint->lower, 0) : 0;
    double most = joint->limited ? joint->upper : INPUT_LIMIT;
    return clamp_f64(joint->motor_speed, min_f64(least - joint->length, 0) / sim->slice.seconds,
                     max_f64(most - joint->length, 0) / sim->slice.seconds);
}

/* The bodies keep only the speed that the length also had in the last step. So steady reeling is motion,
 * while one great change moves the load and does not fling it. */
reel reel_of_joint(const struct sim *sim, const struct joint *joint) {
    if (!kind_of_joint(joint->type)->reels || (joint->lag == 0 && !is_winch(joint))) {
        return (reel){0, 0, 0};
    }
    double by_hand = joint->lag * share_of_lag(sim) / sim->slice.seconds;
    double kept = clamp_f64(by_hand, min_f64(joint->last_reel_speed, 0), max_f64(joint->last_reel_speed, 0));
    if (!is_winch(joint)) {
        return (reel){by_hand, kept, HUGE_VAL};
    }
    double speed = winch_speed(sim, joint);
    return (reel){speed + by_hand, speed + kept, joint->motor_force * sim->solver.context.seconds};
}

bool is_reeling(const struct sim *sim, const struct joint *joint, double length) {
    double asked = joint->motor_speed * sim->slice.seconds;
    return is_winch(joint) && (length - joint->length) * asked > squared(asked) / 2;
}

void store_joint_lag(const struct sim *sim, struct joint *joint, const joint_geometry *geometry,
                     double goal) {
    if (joint->type == CAROM_GEAR) {
        joint->lag = joint->ratio * sim->bodies.at[joint->body[1]].motion.angle +
                     sim->bodies.at[joint->body[0]].motion.angle - geometry->reference_angle;
    } else if (kind_of_joint(joint->type)->reels) {
        double made = joint->lag * share_of_lag(sim);
        /* A jump within a step of several slices is still one change, so only the last slice counts. */
        joint->last_reel_speed = made == joint->lag ? made / sim->slice.seconds : joint->last_reel_speed;
        joint->lag -= made;
        if (is_winch(joint) && isfinite(goal)) {
            joint->length = clamp_f64(goal + joint->lag, 0, INPUT_LIMIT);
        }
    }
}
