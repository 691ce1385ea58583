/* A fast path: a circle against the faces of a small static hull, which is what a ball in a level mostly
 * meets. Corners are left to the general code. */
#ifndef CAROM_GEOMETRY_CIRCLE_POLYGON_H
#define CAROM_GEOMETRY_CIRCLE_POLYGON_H

#include "geometry/time_of_impact.h"

ALWAYS_INLINE bool is_over_face(const hull *shape, uint32_t face, vec point) {
    vec edge = vec_sub(shape->points[hull_next(shape, face)], shape->points[face]);
    double along = dot(edge, vec_sub(point, shape->points[face]));
    return shape->endless || (along > 0 && along < dot(edge, edge));
}

/* Whether some face has the point further in front of it than this. */
ALWAYS_INLINE bool is_clear_of_faces(const posed_hull *fixed, vec center, double height) {
    return highest_face(&fixed->shape, to_local(fixed->frame, center)).height > height + fixed->shape.radius;
}

typedef struct face_contact {
    vec normal; /* out of the hull */
    double gap; /* never more than the distance */
    bool flat;  /* the nearest point is on the face, not at a corner */
} face_contact;

INTERNAL face_contact circle_face_contact(const posed_hull *fixed, vec center, double radius);

/* Like time_of_impact, for a trajectory with no drag. It is unfinished if the first touch may be at a corner.
 */
INTERNAL toi_result circle_face_toi(const posed_hull *fixed, const struct trajectory *trajectory,
                                    double radius, const toi_input *input, double *time);

#endif
