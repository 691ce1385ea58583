/* One row of a table for each kind of joint. */
#include "step/joints/kinds.h"

#include "base/kinds.h"
#include "base/tuning.h"

static uint32_t add_motor(const struct joint *joint, row_axis axis, row_def *out) {
    out[0] = (row_def){(uint8_t)axis, ROW_MOTOR, FORCE_MOTOR, joint->motor_speed};
    return joint->motor_force > 0;
}

static uint32_t add_limits(const struct joint *joint, row_axis axis, row_def *out) {
    out[0] = (row_def){(uint8_t)axis, ROW_LOWER_LIMIT, FORCE_LOWER, joint->lower};
    out[1] = (row_def){(uint8_t)axis, ROW_UPPER_LIMIT, FORCE_UPPER, joint->upper};
    return joint->limited ? 2 : 0;
}

/* Adds to `count` rows. The motor comes before the limits, so that they have the last word. */
static uint32_t add_drives(const struct joint *joint, row_axis axis, row_axis motor_axis, row_def *out,
                           uint32_t count) {
    out[count] =
        (row_def){(uint8_t)axis, ROW_SPRING, axis == AXIS_ANGLE ? FORCE_MAIN : FORCE_Y, joint->spring_target};
    count += joint->spring_frequency > 0;
    count += add_motor(joint, motor_axis, out + count);
    return count + add_limits(joint, axis, out + count);
}

static uint32_t add_point(row_kind kind, row_def *out) {
    out[0] = (row_def){AXIS_X, (uint8_t)kind, FORCE_X, 0};
    out[1] = (row_def){AXIS_Y, (uint8_t)kind, FORCE_Y, 0};
    return 2;
}

static uint32_t spring_rows(const struct joint *joint, row_def out[MAX_JOINT_ROWS]) {
    out[0] = (row_def){AXIS_DISTANCE, ROW_SPRING, FORCE_MAIN, joint->length};
    return 1;
}

/* A winch can slip, so its limits are rows of their own. */
static uint32_t rod_rows(const struct joint *joint, row_def out[MAX_JOINT_ROWS]) {
    out[0] = (row_def){AXIS_DISTANCE, ROW_EQUAL, FORCE_MAIN, joint->length - joint->lag};
    return 1 + (is_winch(joint) ? add_limits(joint, AXIS_DISTANCE, out + 1) : 0);
}

static uint32_t rope_rows(const struct joint *joint, row_def out[MAX_JOINT_ROWS]) {
    out[0] = (row_def){AXIS_DISTANCE, ROW_UPPER_LIMIT, FORCE_UPPER, joint->length - joint->lag};
    out[1] = (row_def){AXIS_DISTANCE, ROW_UPPER_LIMIT, FORCE_MAIN, joint->upper};
    return is_winch(joint) && joint->limited ? 2 : 1;
}

static uint32_t hinge_rows(const struct joint *joint, row_def out[MAX_JOINT_ROWS]) {
    return add_drives(joint, AXIS_ANGLE, AXIS_ANGLE, out, add_point(ROW_EQUAL, out));
}

static uint32_t slider_rows(const struct joint *joint, row_def out[MAX_JOINT_ROWS]) {
    out[0] = (row_def){AXIS_ANGLE, ROW_EQUAL, FORCE_MAIN, 0};
    out[1] = (row_def){AXIS_ACROSS, ROW_EQUAL, FORCE_X, 0};
    return add_drives(joint, AXIS_ALONG, AXIS_ALONG, out, 2);
}

static uint32_t weld_rows(const struct joint *joint, row_def out[MAX_JOINT_ROWS]) {
    bool soft = joint->spring_frequency > 0;
    out[2] =
        (row_def){AXIS_ANGLE, soft ? ROW_SPRING : ROW_EQUAL, FORCE_MAIN, soft ? joint->spring_target : 0};
    return add_point(ROW_EQUAL, out) + 1;
}

static uint32_t grab_rows(const struct joint *joint, row_def out[MAX_JOINT_ROWS]) {
    (void)joint;
    out[2] = (row_def){AXIS_ANGLE, ROW_GRAB, FORCE_MAIN, 0};
    return add_point(ROW_GRAB, out) + 1;
}

static uint32_t wheel_rows(const struct joint *joint, row_def out[MAX_JOINT_ROWS]) {
    out[0] = (row_def){AXIS_ACROSS, ROW_EQUAL, FORCE_X, 0};
    return add_drives(joint, AXIS_ALONG, AXIS_ANGLE, out, 1);
}

static uint32_t gear_rows(const struct joint *joint, row_def out[MAX_JOINT_ROWS]) {
    (void)joint;
    out[0] = (row_def){AXIS_ANGLE, ROW_EQUAL, FORCE_MAIN, 0};
    return 1;
}

/* A strand of no length has no direction, and the other weight would shake its body for ever. So the rope
 * stops just short of that, as a knot would stop it, and the stop takes the load. */
static uint32_t pulley_rows(const struct joint *joint, row_def out[MAX_JOINT_ROWS]) {
    out[0] = (row_def){AXIS_PULLEY, ROW_UPPER_LIMIT, FORCE_UPPER, joint->length - joint->lag};
    double longest = (1 - PULLEY_STOP) * max_f64(joint->length, out[0].target);
    out[1] = (row_def){AXIS_STRAND_A, ROW_UPPER_LIMIT, FORCE_X, longest};
    out[2] = (row_def){AXIS_STRAND_B, ROW_UPPER_LIMIT, FORCE_Y, longest / joint->ratio};
    return 3;
}

static const joint_kind joint_kinds[] = {
    [CAROM_SPRING] = {spring_rows, AXIS_DISTANCE, .is_rigid = false},
    [CAROM_ROD] = {rod_rows, AXIS_DISTANCE, .turns_freely = true, .is_rigid = true, .reels = true},
    [CAROM_ROPE] = {rope_rows, AXIS_DISTANCE, .turns_freely = true, .is_rigid = true, .reels = true},
    [CAROM_HINGE] = {hinge_rows, AXIS_ANGLE, .turns_freely = true, .has_point = true, .is_rigid = true,
                     .uses_angle = true},
    [CAROM_SLIDER] = {slider_rows, AXIS_ALONG, .is_rigid = true, .uses_axis = true, .uses_angle = true},
    [CAROM_WELD] = {weld_rows, AXIS_ANGLE, .has_point = true, .is_weld = true, .is_rigid = true,
                    .uses_angle = true},
    [CAROM_GRAB] = {grab_rows, AXIS_DISTANCE, .is_rigid = false},
    [CAROM_WHEEL] = {wheel_rows, AXIS_ALONG, .turns_freely = true, .is_rigid = true, .uses_axis = true},
    [CAROM_GEAR] = {gear_rows, AXIS_ANGLE, .is_rigid = true},
    [CAROM_PULLEY] = {pulley_rows, AXIS_PULLEY, .turns_freely = true, .is_rigid = true, .reels = true},
};

_Static_assert(COUNT_OF(joint_kinds) == JOINT_KINDS, "each kind of joint needs a row");

const joint_kind *kind_of_joint(int32_t type) {
    ASSERT(type >= 0 && type < JOINT_KINDS);
    return &joint_kinds[type];
}
