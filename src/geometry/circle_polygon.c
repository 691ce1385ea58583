/* The distance from a circle on a parabola to a face's plane is a quadratic in time, so each plane is
 * reached in closed form. */
#include "geometry/circle_polygon.h"

face_contact circle_face_contact(const posed_hull *fixed, vec center, double radius) {
    const hull *shape = &fixed->shape;
    vec point = to_local(fixed->frame, center);
    face_height best = highest_face(shape, point);
    return (face_contact){rotate(fixed->frame.rotation, shape->normals[best.face]),
                          best.height - (radius + shape->radius), is_over_face(shape, best.face, point)};
}

/* Each face's plane keeps the circle out until the circle reaches it, so the last to be reached decides. */
toi_result circle_face_toi(const posed_hull *fixed, const struct trajectory *trajectory, double radius,
                           const toi_input *input, double *time) {
    const hull *shape = &fixed->shape;
    motion state = dragless_trajectory_at(trajectory, input->from);
    vec from = to_local(fixed->frame, state.center);
    vec velocity = unrotate(fixed->frame.rotation, state.velocity);
    vec acceleration = unrotate(fixed->frame.rotation, trajectory->acceleration);
    uint32_t last = NONE;
    double wait = 0;
    for (uint32_t face = 0; face < shape->count; face++) {
        double gap = height_over(shape, face, from) - (radius + shape->radius);
        double speed = dot(shape->normals[face], velocity);
        if (gap <= (speed < 0 ? input->zero_gap : -input->zero_gap)) {
            continue;
        }
        double safe =
            safe_time(gap, speed, dot(shape->normals[face], acceleration), input->slop, input->zero_gap);
        if (input->from + safe > input->until) {
            return TOI_MISS;
        }
        last = safe > wait ? face : last;
        wait = max_f64(safe, wait);
    }
    *time = input->from + wait;
    vec arrival = vec_mul_add(from, vec_mul_add(velocity, acceleration, wait / 2), wait);
    bool hits = last != NONE && is_over_face(shape, last, arrival) &&
                is_closing(shape->normals[last], ZERO_VEC, vec_mul_add(velocity, acceleration, wait), input);
    return hits ? TOI_HIT : TOI_UNFINISHED;
}
