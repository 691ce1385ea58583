/* A joint's geometry, and the one-dimensional rows that constrain it. A row keeps one scalar C of the two
 * bodies' poses, such as a length or an angle, and its Jacobian gives dC/dt from their velocities. */
#ifndef CAROM_SOLVER_JACOBIAN_H
#define CAROM_SOLVER_JACOBIAN_H

#include "math/vec.h"

typedef enum row_axis {
    AXIS_X, /* from a's anchor to b's */
    AXIS_Y,
    AXIS_DISTANCE,
    AXIS_SIDEWAYS, /* across that; its value is the distance too */
    AXIS_ALONG,    /* the same, along a's axis and across it */
    AXIS_ACROSS,
    AXIS_ANGLE,
    AXIS_PULLEY,   /* the sum of a pulley's two strands, with b's counted `ratio` times */
    AXIS_STRAND_A, /* the length of each strand alone */
    AXIS_STRAND_B,
    AXIS_SIDEWAYS_A, /* across each strand; the value is its length too */
    AXIS_SIDEWAYS_B
} row_axis;

typedef enum row_kind {
    ROW_EQUAL,
    ROW_LOWER_LIMIT,
    ROW_UPPER_LIMIT,
    ROW_MOTOR,
    ROW_SPRING,
    ROW_GRAB,
    ROW_SWAY /* the geometric stiffness of a rod, rope or strand */
} row_kind;

/* What stays the same as the bodies move. */
typedef struct joint_geometry {
    vec local_anchor[2]; /* from each centre of mass, in that body's frame */
    vec local_axis;      /* of unit length in a's frame, or zero */
    double reference_angle;
    double weight[2]; /* of each body's angle, or of its strand: 1 but in a gear or a pulley */
    vec ground[2];    /* of a pulley, in the world */
} joint_geometry;

/* A body's centre of mass, and how it is turned. */
typedef struct body_placement {
    vec center;
    double angle;
    rot rotation;
} body_placement;

/* A joint's anchors with its bodies in given places. */
typedef struct joint_frame {
    vec anchor[2]; /* from each centre of mass */
    vec span;      /* from a's anchor to b's */
    vec axis;
    double angle;
    double weight[2];
    vec strand[2]; /* from a pulley's ground points to the anchors */
} joint_frame;

/* How a row's value changes as its two bodies move. */
typedef struct jacobian {
    vec linear; /* b's */
    double angular_a, angular_b;
    double value;
    vec linear_a; /* a's terms count negatively; but for a pulley, this is the same as b's */
} jacobian;

ALWAYS_INLINE joint_frame place_joint(const joint_geometry *geometry, const body_placement *a,
                                      const body_placement *b) {
    vec anchor_a = rotate(a->rotation, geometry->local_anchor[0]);
    vec anchor_b = rotate(b->rotation, geometry->local_anchor[1]);
    return (joint_frame){
        .anchor = {anchor_a, anchor_b},
        .span = vec_add(vec_sub(b->center, a->center), vec_sub(anchor_b, anchor_a)),
        .axis = rotate(a->rotation, geometry->local_axis),
        .angle = geometry->weight[1] * b->angle - geometry->weight[0] * a->angle - geometry->reference_angle,
        .weight = {geometry->weight[0], geometry->weight[1]},
        .strand = {vec_add(vec_sub(a->center, geometry->ground[0]), anchor_a),
                   vec_add(vec_sub(b->center, geometry->ground[1]), anchor_b)},
    };
}

static inline jacobian pulley_jacobian(const joint_frame *frame, row_axis axis) {
    vec a = vec_negate(vec_unit(frame->strand[0]));
    vec b = vec_unit(frame->strand[1]);
    a = axis == AXIS_STRAND_B || axis == AXIS_SIDEWAYS_B ? ZERO_VEC : a;
    b = vec_scale(b,
                  axis == AXIS_PULLEY ? frame->weight[1] : axis == AXIS_STRAND_B || axis == AXIS_SIDEWAYS_B);
    double value = dot(frame->strand[1], b) - dot(frame->strand[0], a);
    if (axis >= AXIS_SIDEWAYS_A) {
        a = vec_perp(a);
        b = vec_perp(b);
    }
    return (jacobian){b, cross(frame->anchor[0], a), cross(frame->anchor[1], b), value, a};
}

static inline jacobian joint_jacobian(const joint_frame *frame, row_axis axis) {
    vec direction = {axis == AXIS_X, axis == AXIS_Y};
    vec anchor_a = frame->anchor[0];
    if (axis == AXIS_ANGLE) {
        return (jacobian){{0, 0}, frame->weight[0], frame->weight[1], frame->angle, {0, 0}};
    }
    if (axis >= AXIS_PULLEY) {
        return pulley_jacobian(frame, axis);
    }
    if (axis == AXIS_DISTANCE || axis == AXIS_SIDEWAYS) {
        direction = vec_unit(frame->span);
    } else if (axis == AXIS_ALONG || axis == AXIS_ACROSS) {
        direction = axis == AXIS_ALONG ? frame->axis : vec_perp(frame->axis);
        anchor_a = vec_add(anchor_a, frame->span); /* the axis turns with a */
    }
    double value = dot(frame->span, direction);
    direction = axis == AXIS_SIDEWAYS ? vec_perp(direction) : direction;
    return (jacobian){direction, cross(anchor_a, direction), cross(frame->anchor[1], direction), value,
                      direction};
}

#endif
