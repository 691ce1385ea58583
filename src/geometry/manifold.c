/* The separating axis test, then clipping of the incident edge to the reference face. The work is done in
 * the frame of the hull that owns that face. */
#include "geometry/manifold.h"

/* One hull's face of greatest separation from the other's points. */
typedef struct face_query {
    const posed_hull *owner, *other;
    pose relative; /* the other's pose in the owner's frame */
    uint32_t face;
    uint32_t deepest;  /* of the other's points */
    double separation; /* without the radii */
} face_query;

/* The nearest points where two corners face each other. */
typedef struct corner_query {
    uint32_t corner; /* of the owner */
    vec other;
} corner_query;

static vec other_point(const face_query *query, uint32_t index) {
    return to_world(query->relative, query->other->shape.points[index]);
}

static double radii_of(const face_query *query) {
    return query->owner->shape.radius + query->other->shape.radius;
}

/* Tries every face against the other's points, two points at a time. `pairs` is a constant. */
ALWAYS_INLINE void query_few_points(face_query *query, uint32_t pairs) {
    const hull *faces = &query->owner->shape;
    const hull *other = &query->other->shape;
    pose relative = query->relative;
    f64x2 xs[FEW_POINTS / 2];
    f64x2 ys[FEW_POINTS / 2];
    for (uint32_t i = 0; i < pairs; i++) {
        vec first = other->points[min_u32(2 * i, other->count - 1)];
        vec second = other->points[min_u32(2 * i + 1, other->count - 1)];
        f64x2 x = f64x2_of((vec){first.x, second.x});
        f64x2 y = f64x2_of((vec){first.y, second.y});
        xs[i] = f64x2_sub(f64x2_scale(x, relative.rotation.cos), f64x2_scale(y, relative.rotation.sin));
        ys[i] = f64x2_add(f64x2_scale(x, relative.rotation.sin), f64x2_scale(y, relative.rotation.cos));
    }
    double separations[FEW_POINTS];
    for (uint32_t face = 0; face < faces->count; face++) {
        vec normal = faces->normals[face];
        f64x2 least = f64x2_mul_add(f64x2_scale(xs[0], normal.x), ys[0], normal.y);
        for (uint32_t i = 1; i < pairs; i++) {
            least = f64x2_min(least, f64x2_mul_add(f64x2_scale(xs[i], normal.x), ys[i], normal.y));
        }
        separations[face] =
            min_f64(vec_of(least).x, vec_of(least).y) +
            f64x2_dot(f64x2_load(&faces->normals[face]),
                      f64x2_sub(f64x2_of(relative.position), f64x2_load(&faces->points[face])));
        query->separation = max_f64(separations[face], query->separation);
    }
    query->face = first_at_least(separations, faces->count, query->separation);
}

static void query_many_points(face_query *query) {
    const hull *faces = &query->owner->shape;
    uint32_t deepest = 0;
    for (uint32_t face = 0; face < faces->count; face++) {
        vec normal = faces->normals[face];
        deepest = hull_support(&query->other->shape, unrotate(query->relative.rotation, vec_negate(normal)),
                               deepest);
        double separation = dot(normal, vec_sub(other_point(query, deepest), faces->points[face]));
        query->face = separation > query->separation ? face : query->face;
        query->separation = max_f64(separation, query->separation);
    }
}

/* Leaves `deepest` for find_deepest. */
static void query_faces(const posed_hull *owner, const posed_hull *other, face_query *query) {
    query->owner = owner;
    query->other = other;
    query->relative = pose_between(owner->frame, other->frame);
    query->face = query->deepest = 0;
    query->separation = -HUGE_VAL;
    if (max_u32(owner->shape.count, other->shape.count) > FEW_POINTS) {
        query_many_points(query);
    } else if (other->shape.count <= 2) {
        query_few_points(query, 1);
    } else if (other->shape.count <= 4) {
        query_few_points(query, 2);
    } else {
        query_few_points(query, FEW_POINTS / 2);
    }
}

static void find_deepest(face_query *query) {
    vec inward = unrotate(query->relative.rotation, vec_negate(query->owner->shape.normals[query->face]));
    query->deepest = hull_support(&query->other->shape, inward, 0);
}

/* The ends of the other's edge that most nearly faces the owner's face. */
static void incident_edge(const face_query *query, vec ends[2]) {
    const hull *other = &query->other->shape;
    uint32_t edge = query->deepest;
    if (other->count > 1) {
        vec normal = unrotate(query->relative.rotation, query->owner->shape.normals[query->face]);
        uint32_t before = hull_previous(other, edge);
        edge = dot(other->normals[before], normal) < dot(other->normals[edge], normal) ? before : edge;
    }
    ends[0] = other_point(query, edge);
    ends[1] = other_point(query, hull_next(other, edge));
}

/* Whether the nearest features are two corners. That matters only for round hulls, and for segments
 * in a line: for the rest a face's plane is a good enough bound. */
static bool corners_face(const face_query *query, corner_query *found) {
    const hull *owner = &query->owner->shape;
    bool has_area = owner->count > 2 || query->other->shape.count > 2;
    if (owner->endless || (has_area && (query->separation <= 0 || radii_of(query) == 0))) {
        return false;
    }
    uint32_t next = hull_next(owner, query->face);
    vec face = vec_sub(owner->points[next], owner->points[query->face]);
    if (query->separation < -1e-9 * vec_norm1(face)) {
        return false;
    }
    double along = dot(face, vec_sub(other_point(query, query->deepest), owner->points[query->face]));
    if (along >= 0 && along <= dot(face, face)) {
        return false;
    }
    vec ends[2];
    incident_edge(query, ends);
    vec edge = vec_sub(ends[1], ends[0]);
    found->corner = along < 0 ? query->face : next;
    double share = dot(edge, vec_sub(owner->points[found->corner], ends[0]));
    found->other = share <= 0 ? ends[0] : ends[1];
    return (share <= 0 || share >= dot(edge, edge)) && !vec_equal(found->other, owner->points[found->corner]);
}

/* A round thing that rolls over the ground's corner onto one of its faces meets that face. */
static vec smooth_corner(const posed_hull *ground, uint32_t corner, vec normal, double distance, double radii,
                         vec velocity, const seam_rules *seams) {
    const hull *shape = &ground->shape;
    if (shape->count < 2) {
        return normal;
    }
    vec before = rotate(ground->frame.rotation, shape->normals[hull_previous(shape, corner)]);
    vec after = rotate(ground->frame.rotation, shape->normals[corner]);
    bool use_after = dot(after, normal) > dot(before, normal);
    vec face = use_after ? after : before;
    double onto_face = use_after ? cross(face, velocity) : -cross(face, velocity);
    bool skims = fabs(distance * dot(face, normal) - radii) < seams->allowance &&
                 fabs(dot(face, velocity)) < seams->skim_speed;
    return skims && onto_face > seams->impact_speed ? face : normal;
}

static void collide_corners(const posed_hull *a, const posed_hull *b, const uint32_t corners[2],
                            const vec at[2], double max_gap, const seam_rules *seams, manifold *out) {
    double distance = vec_distance(at[1], at[0]);
    double radii = a->shape.radius + b->shape.radius;
    out->normal = vec_unit(vec_sub(at[1], at[0]));
    out->gap = distance - radii;
    out->b_owns_plane = seams->b_is_ground;
    out->plane_point = at[out->b_owns_plane];
    if (out->gap > max_gap) {
        return;
    }

    if (seams->a_is_ground) {
        out->normal = smooth_corner(a, corners[0], out->normal, distance, radii, seams->velocity, seams);
    } else if (seams->b_is_ground) {
        out->normal = vec_negate(smooth_corner(b, corners[1], vec_negate(out->normal), distance, radii,
                                               vec_negate(seams->velocity), seams));
    }
    /* The point goes with the smoothed normal. Left at the ground's corner, it would lie ahead of a wheel's
     * axle, and the wheel's spin would pass for closing. */
    vec point = seams->a_is_ground ? vec_mul_add(at[1], out->normal, -(b->shape.radius + out->gap / 2))
                                   : vec_mul_add(at[0], out->normal, a->shape.radius + out->gap / 2);
    out->count = 1;
    out->of_corners = true;
    out->points[0] = (contact_point){point, out->gap};
}

/* The owner's point that is furthest along the face, forward or back. Past a sharp bend the hull no longer
 * counts: that is another surface, such as the slope of a ramp whose side is buried in the floor. */
static vec furthest_of_face(const face_query *query, vec direction, bool forward) {
    const hull *owner = &query->owner->shape;
    uint32_t beyond = forward ? hull_next(owner, query->face) : hull_previous(owner, query->face);
    bool sharp = dot(owner->normals[beyond], owner->normals[query->face]) < 0.8;
    return owner->points[!sharp    ? hull_support(owner, direction, query->face)
                         : forward ? beyond
                                   : query->face];
}

/* How far the hulls would have to slide along the face to clear each other. */
static double sideways_overlap(const face_query *query, vec tangent) {
    const hull *other = &query->other->shape;
    vec theirs = unrotate(query->relative.rotation, tangent);
    vec ahead = vec_sub(furthest_of_face(query, tangent, true),
                        other_point(query, hull_support(other, vec_negate(theirs), query->deepest)));
    vec behind = vec_sub(other_point(query, hull_support(other, theirs, query->deepest)),
                         furthest_of_face(query, vec_negate(tangent), false));
    return min_f64(dot(tangent, ahead), dot(tangent, behind)) + radii_of(query);
}

/* The part of the incident edge that lies over the face, in order along the tangent. */
static uint32_t clip_to_face(const face_query *query, double allowance, bool needs_point, vec ends[2]) {
    const hull *owner = &query->owner->shape;
    vec tangent = vec_perp(owner->normals[query->face]);
    vec edge[2];
    incident_edge(query, edge);
    ends[0] = edge[1];
    ends[1] = edge[0];
    if (query->other->shape.count == 1 || owner->endless) {
        return min_u32(query->other->shape.count, 2);
    }
    double start = dot(tangent, edge[1]);
    double end = dot(tangent, edge[0]);
    double low = max_f64(start, dot(tangent, owner->points[query->face]));
    double high = min_f64(end, dot(tangent, owner->points[hull_next(owner, query->face)]));
    if (high - low < allowance && sideways_overlap(query, tangent) < allowance) {
        return 0;
    }
    if (high > low) {
        ends[0] = vec_lerp(edge[1], edge[0], (low - start) / (end - start));
        ends[1] = vec_lerp(edge[1], edge[0], (high - start) / (end - start));
        return 2;
    }
    ends[0] = other_point(query, query->deepest);
    return needs_point;
}

ALWAYS_INLINE void use_separating_axis(const face_query *query, bool b_owns, manifold *out) {
    vec normal = rotate(query->owner->frame.rotation, query->owner->shape.normals[query->face]);
    out->normal = b_owns ? vec_negate(normal) : normal;
    out->gap = query->separation - radii_of(query);
}

static void use_face(const face_query *query, bool b_owns, manifold *out) {
    const posed_hull *owner = query->owner;
    vec normal = rotate(owner->frame.rotation, owner->shape.normals[query->face]);
    out->normal = b_owns ? vec_negate(normal) : normal;
    out->plane_point = to_world(owner->frame, owner->shape.points[query->face]);
    out->b_owns_plane = b_owns;
}

static void find_face_points(const face_query *query, double allowance, bool needs_point, manifold *out) {
    const hull *owner = &query->owner->shape;
    vec normal = owner->normals[query->face];
    vec ends[2];
    out->count = clip_to_face(query, allowance, needs_point, ends);
    for (uint32_t i = 0; i < out->count; i++) {
        double gap = dot(normal, vec_sub(ends[i], owner->points[query->face])) - radii_of(query);
        vec midway = vec_mul_add(ends[i], normal, -(query->other->shape.radius + gap / 2));
        out->points[out->b_owns_plane ? out->count - 1 - i : i] =
            (contact_point){to_world(query->owner->frame, midway), gap};
    }
}

/* Which of the other's points this is. */
static uint32_t other_corner(const face_query *query, vec point) {
    const hull *other = &query->other->shape;
    uint32_t next = hull_next(other, query->deepest);
    if (vec_equal(point, other_point(query, query->deepest))) {
        return query->deepest;
    }
    return vec_equal(point, other_point(query, next)) ? next : hull_previous(other, query->deepest);
}

/* A circle meets the face that its centre is furthest in front of, or a corner of that face. */
static void collide_with_circle(const posed_hull *a, const posed_hull *b, bool b_owns, double max_gap,
                                const seam_rules *seams, manifold *out) {
    const posed_hull *owner = b_owns ? b : a;
    const posed_hull *circle = b_owns ? a : b;
    const hull *shape = &owner->shape;
    vec center = to_world(circle->frame, circle->shape.points[0]);
    uint32_t corner = 0;
    if (!hull_is_circle(shape)) {
        vec local = to_local(owner->frame, center);
        face_height best = highest_face(shape, local);
        double radii = shape->radius + circle->shape.radius;
        uint32_t next = hull_next(shape, best.face);
        vec edge = vec_sub(shape->points[next], shape->points[best.face]);
        double along = dot(edge, vec_sub(local, shape->points[best.face]));
        out->gap = best.height - radii;
        if ((along >= 0 && along <= dot(edge, edge)) ||
            (shape->count > 2 && (best.height <= 0 || radii == 0)) ||
            (out->gap > max_gap && seams->any_separating_axis)) {
            vec normal = rotate(owner->frame.rotation, shape->normals[best.face]);
            out->normal = b_owns ? vec_negate(normal) : normal;
            out->plane_point = to_world(owner->frame, shape->points[best.face]);
            out->b_owns_plane = b_owns;
            out->count = out->gap <= max_gap;
            out->points[0] = (contact_point){
                vec_mul_add(center, normal, -(circle->shape.radius + out->gap / 2)), out->gap};
            return;
        }
        corner = along < 0 ? best.face : next;
    }
    vec nearest = to_world(owner->frame, shape->points[corner]);
    collide_corners(a, b, (uint32_t[]){corner, corner},
                    (vec[]){b_owns ? center : nearest, b_owns ? nearest : center}, max_gap, seams, out);
}

void collide(const posed_hull *a, const posed_hull *b, double max_gap, const seam_rules *seams,
             manifold *out) {
    out->count = 0;
    out->of_corners = false;
    if (hull_is_circle(&a->shape) || hull_is_circle(&b->shape)) {
        collide_with_circle(a, b, !hull_is_circle(&b->shape), max_gap, seams, out);
        return;
    }
    face_query queries[2];
    bool has_faces[2] = {!b->shape.endless, !a->shape.endless};
    queries[0].separation = queries[1].separation = -HUGE_VAL;
    if (has_faces[0]) {
        query_faces(a, b, &queries[0]);
    }
    double radii = a->shape.radius + b->shape.radius;
    if (seams->any_separating_axis && queries[0].separation - radii > max_gap) {
        use_separating_axis(&queries[0], false, out);
        return;
    }
    if (has_faces[1]) {
        query_faces(b, a, &queries[1]);
    }
    bool best = has_faces[1] && !(queries[0].separation >= queries[1].separation);
    if (!has_faces[best]) { /* two walls */
        *out = (manifold){.normal = {0, 1}, .gap = HUGE_VAL};
        return;
    }

    out->gap = queries[best].separation - radii;
    bool near = out->gap <= max_gap;
    if (!near && seams->any_separating_axis) {
        use_separating_axis(&queries[best], best, out);
        return;
    }
    corner_query nearest;
    find_deepest(&queries[best]);
    if (corners_face(&queries[best], &nearest)) {
        const posed_hull *owner = queries[best].owner;
        uint32_t corners[2];
        vec at[2];
        corners[best] = nearest.corner;
        corners[!best] = other_corner(&queries[best], nearest.other);
        at[best] = to_world(owner->frame, owner->shape.points[nearest.corner]);
        at[!best] = to_world(owner->frame, nearest.other);
        collide_corners(a, b, corners, at, max_gap, seams, out);
        return;
    }

    /* The ground's face is the one to slide on, whenever it parts the two at all. */
    bool rival_is_ground = best ? seams->a_is_ground : seams->b_is_ground;
    bool prefer_rival = near && rival_is_ground && queries[!best].separation - radii > -seams->allowance;
    bool chosen = best != prefer_rival;
    if (prefer_rival) {
        find_deepest(&queries[chosen]);
    }
    use_face(&queries[chosen], chosen, out);
    if (near) {
        find_face_points(&queries[chosen], seams->allowance, !prefer_rival, out);
    }
}

void collide_with_face(const posed_hull *owner, uint32_t face, const posed_hull *other, bool b_owns,
                       manifold *out) {
    face_query query = {owner, other, pose_between(owner->frame, other->frame), face, 0, 0};
    find_deepest(&query);
    use_face(&query, b_owns, out);
    find_face_points(&query, 0, false, out);
    out->gap = out->count > 0 ? min_f64(out->points[0].gap, out->points[out->count - 1].gap) : HUGE_VAL;
}

vec deepest_point(const manifold *found, double tolerance, vec otherwise) {
    if (found->count == 0) {
        return otherwise;
    }
    contact_point first = found->points[0];
    contact_point last = found->points[found->count - 1];
    return vec_lerp(first.at, last.at, fabs(first.gap - last.gap) <= tolerance ? 0.5 : last.gap < first.gap);
}

double gap_between(const posed_hull *a, const posed_hull *b) {
    manifold found;
    collide(a, b, -HUGE_VAL, &(seam_rules){0}, &found);
    return found.gap;
}
