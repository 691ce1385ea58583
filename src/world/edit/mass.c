/* Sums the parts' masses, with the parallel axis theorem for inertia. */
#include "world/edit/mass.h"

#include "sim/mass.h"
#include "sim/path.h"
#include "world/edit/parts.h"

/* So that their inverses fit the solver's floats. */
#define MIN_MASS 1e-18
#define MIN_INERTIA 1e-30

static mass_data part_mass(const struct sim *sim, const struct part *part, double meter) {
    hull outline = part_hull(sim, part);
    outline.radius = outline.count == 2 ? sim->shapes.at[part->shape].radius : outline.radius;
    mass_data made = hull_mass(&outline);
    if (made.area == 0 && outline.count == 2) {
        double length = vec_distance(outline.points[0], outline.points[1]);
        made.area = length * SEGMENT_WIDTH * meter;
        made.inertia = made.area * length * length / 12;
    }
    return made;
}

/* Of the solids or of the sensors, with density taken in: `area` is the mass. Sums are taken about the
 * first piece, so that a lone one's centroid comes back unrounded. */
static mass_data sum_shape_masses(const struct sim *sim, uint32_t id, bool sensors, double meter) {
    mass_data sum = {0};
    vec moment = ZERO_VEC;
    for (uint32_t each = sim->cold.at[id].first_shape; each != NONE; each = sim->shapes.at[each].next) {
        const struct shape *shape = &sim->shapes.at[each];
        for (uint32_t i = 0; i < shape->part_count && (shape->sensor || shape->zone) == sensors; i++) {
            mass_data piece = part_mass(sim, &sim->parts.at[shape->first_part + i], meter);
            double density = shape->density / (meter * meter);
            sum.centroid = sum.area > 0 ? sum.centroid : piece.centroid;
            vec arm = vec_sub(piece.centroid, sum.centroid);
            moment = vec_mul_add(moment, arm, piece.area * density);
            sum.inertia += (piece.inertia + piece.area * dot(arm, arm)) * density;
            sum.area += piece.area * density;
        }
    }
    vec shift = vec_scale(moment, sum.area > 0 ? 1 / sum.area : 0);
    return (mass_data){sum.area, vec_add(sum.centroid, shift),
                       max_f64(sum.inertia - sum.area * dot(shift, shift), 0)};
}

/* The solver lets bodies overlap a little, which two things of no thickness cannot do without crossing. */
static void thicken_segments(struct sim *sim, uint32_t id, double meter) {
    EACH_PART (part_id, sim, id) {
        struct part *own = &sim->parts.at[part_id];
        const struct shape *shape = &sim->shapes.at[own->shape];
        if (own->point_count == 2 && shape->radius == 0 && !(own->flags & PART_CELL)) {
            double length =
                vec_distance(sim->points.at[own->first_point], sim->points.at[own->first_point + 1]);
            bool solid = is_dynamic(sim, id) && !shape->sensor && !shape->zone;
            own->radius = solid ? min_f64(SEGMENT_WIDTH * meter, length) / 2 : 0;
            own->inscribed_radius = (float)own->radius;
        }
    }
}

static void move_center(struct sim *sim, uint32_t id, vec local_center) {
    struct body *body = &sim->bodies.at[id];
    if (!vec_equal(local_center, body->local_center)) {
        body->motion.center = to_world(body_pose(body), local_center);
        body->local_center = local_center;
        if (body->flags & BODY_RESTING || body->pile_slices > 0) {
            forget_manifolds(sim, id);
        }
    }
    EACH_PART (part_id, sim, id) {
        struct part *own = &sim->parts.at[part_id];
        measure_part(sim, own);
        sim->counters.any_dynamic_zone |= own->flags & PART_ZONE && body->type == CAROM_DYNAMIC;
    }
    update_roundness(sim, id);
}

void update_mass(carom_world *world, uint32_t id) {
    struct sim *sim = &world->sim;
    body_cold *cold = &sim->cold.at[id];
    mass_data sum = {0};
    if (is_dynamic(sim, id)) {
        sum = sum_shape_masses(sim, id, false, world->settings.units_per_meter);
        sum = sum.area > 0 ? sum : sum_shape_masses(sim, id, true, world->settings.units_per_meter);
    }
    if (is_dynamic(sim, id) && cold->center_of_mass.x != CAROM_AUTO_XY) {
        vec arm = vec_sub(sum.centroid, cold->center_of_mass);
        sum.inertia += sum.area * dot(arm, arm);
        sum.centroid = cold->center_of_mass;
    }
    cold->mass = cold->given_mass != CAROM_AUTO ? cold->given_mass
                 : sum.area > 0                 ? max_f64(sum.area, MIN_MASS)
                                                : 1;
    cold->inertia = cold->given_inertia != CAROM_AUTO ? cold->given_inertia
                    : sum.inertia > 0 ? max_f64(sum.inertia * (cold->mass / sum.area), MIN_INERTIA)
                                      : 0;
    thicken_segments(sim, id, world->settings.units_per_meter);
    move_center(sim, id, sum.centroid);
    update_inverse_mass(sim, id);
    set_static_path(sim, id);
}
