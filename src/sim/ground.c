/* AABB queries through the trees' ray kernel, which keeps its own stack, so that they can be nested. */
#include "sim/ground.h"

#include "base/sort.h"
#include "sim/images.h"
#include "sim/pair_rules.h"

typedef struct ground_query {
    const ground *surface;
    const tree *boxes;
    bool (*visit)(struct ground_query *query, const placed_part *found); /* true ends the query */
    part_search search;
    vec point, normal;
    bool ended;
    /* For find_exit: */
    uint32_t visits;
    double range, distance; /* of the query, and of the nearest face so far */
    uint32_t nearest_part;
    ground_face nearest;
} ground_query;

ground ground_under(const struct sim *sim, uint32_t ground_id, uint32_t rider_id) {
    double tolerance = min_f64(sim->tolerance.contact_margin, sim->parts.at[rider_id].inscribed_radius / 4);
    return (ground){sim, place_part(sim, ground_id), filter_of_proxy(&sim->broad, rider_id),
                    max_f64(tolerance, sim->tolerance.zero_gap), &sim->parts.at[rider_id]};
}

static bool belongs_to_ground(const ground *surface, const placed_part *placed) {
    const struct sim *sim = surface->sim;
    uint32_t part_id = placed->id;
    const struct part *part = &sim->parts.at[part_id];
    uint32_t own = sim->parts.at[surface->part.id].body;
    return !(part->flags & (PART_SENSOR | PART_ONE_WAY)) &&
           filters_may_meet(surface->filter, filter_of_proxy(&sim->broad, part_id)) &&
           (part->body == own ||
            (sim->bodies.at[own].type == CAROM_STATIC && sim->bodies.at[part->body].type == CAROM_STATIC)) &&
           !(surface->rider && hook_lets_through(sim, placed, surface->rider));
}

static bool visit_if_ground(void *context, const placed_part *found) {
    ground_query *query = context;
    return belongs_to_ground(query->surface, found) && query->visit(query, found);
}

static float visit_leaf(uint32_t index, void *context) {
    ground_query *query = context;
    uint32_t part_id = query->boxes->items.at[index - tree_first_leaf(query->boxes)];
    query->ended = query->ended || visit_part(query->surface->sim, part_id, &query->search);
    return query->ended ? -1 : 1;
}

/* Returns whether a visit ended it. */
static bool query_ground(ground_query *query, double distance) {
    const struct sim *sim = query->surface->sim;
    const broadphase *broad = &sim->broad;
    bool kinematic = sim->bodies.at[sim->parts.at[query->surface->part.id].body].type == CAROM_KINEMATIC;
    aabb box = aabb_around(query->point, query->point, distance);
    tree_ray ray = {wraps(&broad->wrap) ? wrapped_aabb(&broad->wrap, box) : box, 0, 0, visit_leaf, query};
    query->search = (part_search){box, .visit = visit_if_ground, .context = query};
    for (uint32_t trees =
             1U << TREE_TILES | (kinematic ? 1U << TREE_KINEMATIC : 1U << TREE_STATIC | 1U << TREE_WALLS);
         trees != 0 && !query->ended; trees &= trees - 1) {
        query->boxes = &broad->trees[lowest_bit(trees)];
        if (query->boxes->living > 0) {
            broad->kernels->cast(query->boxes->nodes.at, tree_first_leaf(query->boxes), &ray, 1);
        }
    }
    return query->ended;
}

static double gap_to_point(const posed_hull *at, vec point) {
    return gap_between(at, &(posed_hull){{&point, &point, 1, false, 0}, {ZERO_VEC, IDENTITY_ROT}});
}

static bool hides_point(ground_query *query, const placed_part *other) {
    const ground *surface = query->surface;
    posed_hull at = placed_near_point(surface->sim, other, query->point);
    vec normal = unrotate(at.frame.rotation, query->normal);
    vec furthest = at.shape.points[hull_support(&at.shape, normal, 0)];
    bool beyond = dot(normal, vec_sub(furthest, to_local(at.frame, query->point))) + at.shape.radius >
                      surface->tolerance / 64 ||
                  (at.shape.endless && dot(normal, at.shape.normals[0]) < FLAT_LANDING_MIN_COS);
    return (other->id != surface->part.id || other->cell != surface->part.cell) && beyond &&
           gap_to_point(&at, query->point) <= surface->tolerance;
}

bool is_hidden(const ground *surface, vec point, vec normal) {
    return query_ground(&(ground_query){surface, .visit = hides_point, .point = point, .normal = normal},
                        surface->tolerance);
}

bool is_manifold_hidden(const ground *surface, const manifold *found, double outward) {
    vec normal = vec_scale(found->normal, outward);
    for (const contact_point *point = found->points; point < found->points + found->count; point++) {
        if (point->gap <= max_f64(found->gap, 0) + surface->tolerance &&
            !is_hidden(surface, vec_mul_add(point->at, normal, -point->gap / 2), normal)) {
            return false;
        }
    }
    return found->count > 0;
}

ground_face nearest_on_face(const posed_hull *at, uint32_t face, vec point, double tolerance) {
    const hull *shape = &at->shape;
    vec local = vec_sub(to_local(at->frame, point), shape->points[face]);
    vec normal = hull_is_circle(shape) ? vec_unit(local) : shape->normals[face];
    vec tangent = vec_perp(normal);
    double length = dot(tangent, vec_sub(shape->points[hull_next(shape, face)], shape->points[face]));
    double inset = min_f64(2 * tolerance, length / 2);
    double along =
        shape->endless ? dot(tangent, local) : clamp_f64(dot(tangent, local), inset, length - inset);
    vec nearest = vec_mul_add(vec_mul_add(shape->points[face], tangent, along), normal, shape->radius);
    return (ground_face){to_world(at->frame, nearest), rotate(at->frame.rotation, normal), face};
}

static bool contains_point(ground_query *query, const placed_part *other) {
    const struct sim *sim = query->surface->sim;
    posed_hull at = placed_near_point(sim, other, query->point);
    return (at.shape.count > 2 || at.shape.radius > 0) &&
           gap_to_point(&at, query->point) <= sim->tolerance.zero_gap;
}

bool is_buried(const ground *surface, vec point) {
    return query_ground(&(ground_query){surface, .visit = contains_point, .point = point},
                        surface->tolerance);
}

/* The trees' order and their fat AABBs depend on history. So ties go to the earlier part, and only parts that
 * are really in range count toward the bound. */
static bool offer_faces(ground_query *query, const placed_part *placed) {
    ground other = *query->surface;
    uint32_t part_id = placed->id;
    other.part = *placed;
    posed_hull at = placed_near_point(other.sim, placed, query->point);
    query->visits += gap_to_point(&at, query->point) <= query->range;
    for (uint32_t face = 0; face < at.shape.count; face++) {
        ground_face found = nearest_on_face(&at, face, query->point, other.tolerance);
        double distance = vec_distance(found.point, query->point);
        if ((distance < query->distance || (distance == query->distance && part_id < query->nearest_part)) &&
            dot(found.normal, vec_sub(found.point, query->point)) >= 0 &&
            !is_hidden(&other, found.point, found.normal)) {
            query->distance = distance;
            query->nearest_part = part_id;
            query->nearest = found;
        }
    }
    return query->visits > MAX_EXIT_PARTS;
}

bool find_exit(const ground *surface, vec point, double distance, ground_face *nearest) {
    for (int doubling = 0; doubling < MAX_EXIT_DOUBLINGS; doubling++) {

        ground_query query = {surface,           .visit = offer_faces, .point = point,
                              .range = distance, .distance = distance, .nearest_part = NONE};
        if (query_ground(&query, distance)) {
            return false;
        }
        if (query.nearest_part != NONE) {
            *nearest = query.nearest;
            return true;
        }
        distance *= 2;
    }
    return false;
}

/* The least and the most that a part reaches along a direction, as x and y. */
static vec reach_along(const struct sim *sim, const struct part *part, const motion *state, vec direction) {
    sweep moving = part_sweep(sim, part);
    pose frame = sweep_frame(&moving, state);
    vec local = unrotate(frame.rotation, direction);
    vec reach = {HUGE_VAL, -HUGE_VAL};
    for (uint32_t i = 0; i < moving.shape.count; i++) {
        double along = dot(local, moving.shape.points[i]);
        reach = (vec){min_f64(along, reach.x), max_f64(along, reach.y)};
    }
    double origin = dot(direction, frame.position);
    return (vec){origin + (reach.x - part->radius), origin + (reach.y + part->radius)};
}

/* Whether the two overlap by less than a seam's height, across the way that the rider is going. */
static bool only_grazes(const struct sim *sim, const struct part *parts[2], const motion *states[2],
                        vec velocity) {
    vec left = vec_perp(vec_unit(velocity));
    vec a = reach_along(sim, parts[0], states[0], left);
    vec b = reach_along(sim, parts[1], states[1], left);
    return min_f64(a.y - b.x, b.y - a.x) < seams_between(sim, parts[0], parts[1]).allowance;
}

bool meets_inner_edge(const struct sim *sim, uint64_t key, const motion *a, const motion *b,
                      const manifold *found) {
    const struct part *parts[2] = {&sim->parts.at[key_high(key)], &sim->parts.at[key_low(key)]};
    bool a_rides = is_dynamic(sim, parts[0]->body);
    if (a_rides == is_dynamic(sim, parts[1]->body) || (parts[0]->flags | parts[1]->flags) & PART_WALL) {
        return false;
    }
    vec center = a_rides ? a->center : b->center;
    vec velocity = vec_sub(point_velocity(b, center), point_velocity(a, center));
    bool sunk = sim->scratch.at[parts[!a_rides]->body].flags & SLICE_SUNK;
    double speed = vec_norm1(velocity);
    bool slides = speed < sim->tolerance.impact_speed || fabs(dot(velocity, found->normal)) < speed / 1024;
    if (!sunk && (slides || !only_grazes(sim, parts, (const motion *[]){a, b}, velocity))) {
        return false;
    }
    ground surface =
        ground_under(sim, a_rides ? key_low(key) : key_high(key), a_rides ? key_high(key) : key_low(key));
    return is_manifold_hidden(&surface, found, a_rides ? -1 : 1);
}
