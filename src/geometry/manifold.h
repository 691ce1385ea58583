/* Contact manifolds: the plane that best separates two hulls, and up to two points where they touch. */
#ifndef CAROM_GEOMETRY_MANIFOLD_H
#define CAROM_GEOMETRY_MANIFOLD_H

#include "geometry/hull.h"
#include "math/aabb.h"

typedef struct posed_hull {
    hull shape;
    pose frame;
} posed_hull;

/* The box around it, grown by a margin. */
static inline aabb posed_hull_aabb(const posed_hull *at, double margin) {
    f64x2 min;
    f64x2 max;
    hull_span_f64x2(&at->shape, at->frame, &min, &max);
    return aabb_around_f64x2(min, max, at->shape.radius + margin);
}

typedef struct contact_point {
    vec at; /* midway between the two surfaces */
    double gap;
} contact_point;

typedef struct manifold {
    vec normal;      /* from a to b */
    double gap;      /* negative where they overlap; never more than their distance */
    vec plane_point; /* on the parting plane, which touches its owner's points */
    bool b_owns_plane;
    bool of_corners; /* the nearest features are two corners, or circles; valid if it has a point */
    uint32_t count;
    contact_point points[2]; /* in order along the normal's perpendicular */
} manifold;

/* Ghost collisions: bodies rest a hair inside the ground, so the edge of the next tile stands in their
 * way. These rules look past such edges. All zero turns them off. */
typedef struct seam_rules {
    double allowance;  /* how deep an edge may reach and still be passed over */
    double skim_speed; /* slower than this across a face is along it */
    double impact_speed;
    vec velocity; /* of b relative to a */
    bool a_is_ground, b_is_ground;
    bool any_separating_axis; /* beyond the greatest gap, only some normal and the gap along it are wanted */
} seam_rules;

/* Finds points only if the gap is at most `max_gap`. There are none at a seam. */
INTERNAL void collide(const posed_hull *a, const posed_hull *b, double max_gap, const seam_rules *seams,
                      manifold *out);

/* The same with a given reference face. The owner is a, unless `b_owns`. A polygon that is not over the face
 * gets no points. */
INTERNAL void collide_with_face(const posed_hull *owner, uint32_t face, const posed_hull *other, bool b_owns,
                                manifold *out);

/* The corner that leads, or the middle of a face that meets flat within the tolerance. */
INTERNAL vec deepest_point(const manifold *found, double tolerance, vec otherwise);

/* Just the gap. */
INTERNAL double gap_between(const posed_hull *a, const posed_hull *b);

#endif
