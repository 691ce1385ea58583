/* Archimedes' principle, on the part of a body that is in a liquid half way through each interval. That is
 * Verlet's method, so bobbing neither grows nor fades by itself. */
#include "step/forces/liquids.h"

#include "base/sort.h"
#include "geometry/clip.h"
#include "sim/cells.h"
#include "sim/containment.h"
#include "sim/images.h"
#include "sim/pair_rules.h"
#include "sim/swept_aabb.h"
#include "step/forces/fields.h"

/* The first part of the zone with this place in the list, or NULL unless it is a liquid. */
static const struct part *liquid_at(const struct sim *sim, const zone_list *zones, uint32_t place) {
    const struct part *zone = &sim->parts.at[key_high(zones->keys[place])];
    return zone->flags & PART_ZONE && is_liquid(part_extras(sim, zone)) ? zone : NULL;
}

static double density_of_liquid(const struct sim *sim, const struct part *zone) {
    return part_extras(sim, zone)->zone_density / sim->tolerance.square_meter;
}

floating_body measure_floating_body(const struct sim *sim, uint32_t id, const zone_list *zones,
                                    const motion *state, double time) {
    const struct body *body = &sim->bodies.at[id];
    const body_controller *controller = controller_of(sim, id);
    floating_body afloat = {id, .gravity = vec_mul_add(gravity_of_fields(sim, id, state->center, time),
                                                       sim->settings.gravity,
                                                       controller ? controller->gravity_scale : 1)};
    double width = 0;
    EACH_PART (part_id, sim, id) {
        const struct part *part = &sim->parts.at[part_id];
        if (!(part->flags & PART_SENSOR)) {
            hull outline = part_hull(sim, part);
            afloat.area += hull_mass(&outline).area;
            width = max_f64(width, 2 * (part->max_extent + part->radius));
        }
    }
    double density = 0;
    for (uint32_t i = 0; i < zones->count; i++) {
        const struct part *zone = liquid_at(sim, zones, i);
        density += zone ? density_of_liquid(sim, zone) : 0;
    }
    /* The waterline is a spring, and is no longer than the body is wide. */
    afloat.frequency = sqrt(density * vec_length(afloat.gravity) * width *
                            max_f64(body->inverse_mass, body->inverse_inertia * squared(width) / 12));
    double speed =
        vec_length(state->velocity) + (body->flags & BODY_ROUND ? 0 : fabs(state->spin) * width / 2);
    double crossing = afloat.area / (2 * width * speed + 1e-100); /* half of its mean thickness */
    afloat.steady_for = min_f64(max_f64(crossing, 1 / SUBSTEP_RATE),
                                max_f64(LIQUID_PHASE / (afloat.frequency + 1e-100), 1 / MAX_FORCE_RATE));
    return afloat;
}

/* The area in a liquid, and its first and second moments about the body's centre of mass. */
typedef struct submerged {
    double area;
    vec first;
    double second;
} submerged;

/* One part of a body, as it is clipped by each piece of a liquid. */
typedef struct dipping {
    struct sim *sim;
    const struct shape *liquid;
    const motion *state, *carrier;
    const struct part *part;
    posed_hull at;
    submerged sum;
} dipping;

static bool dip_in_piece(void *context, const placed_part *piece) {
    dipping *dip = context;
    struct sim *sim = dip->sim;
    if (&sim->shapes.at[sim->parts.at[piece->id].shape] == dip->liquid) { /* and not another cell's shape */
        sweep flowing = placed_sweep(sim, piece);
        posed_hull window = posed_sweep(&flowing, dip->carrier);
        window = piece->cell == NONE ? image_near(sim, &sim->parts.at[piece->id], window, &dip->at) : window;
        mass_data shared =
            clipped_mass(&sim->heap, sim->slice.clipped, &dip->at, dip->part->centroid, &window);
        vec arm = vec_sub(shared.centroid, dip->state->center);
        dip->sum.area += shared.area;
        dip->sum.first = vec_mul_add(dip->sum.first, arm, shared.area);
        dip->sum.second += shared.inertia + shared.area * dot(arm, arm);
    }
    return false;
}

static void dip_in_cells(dipping *dip) {
    const struct sim *sim = dip->sim;
    const tile_map *map = map_of(sim, public_shape(sim, dip->liquid->first_part));
    sweep outline = part_sweep(sim, &sim->parts.at[sim->shapes.at[map->shape].first_part + MAP_BOX_PART]);
    visit_map(sim, map, sweep_frame(&outline, dip->carrier),
              &(part_search){posed_hull_aabb(&dip->at, 0), .visit = dip_in_piece, .context = dip});
}

static submerged submerged_in(struct sim *sim, uint32_t id, const motion *state, const struct shape *liquid,
                              const motion *carrier) {
    dipping dip = {sim, liquid, state, carrier, .part = NULL};
    bool fixed = sim->bodies.at[liquid->body].type == CAROM_STATIC;
    EACH_PART (part_id, sim, id) {
        const struct part *part = &sim->parts.at[part_id];
        if (part->flags & PART_SENSOR || !proxies_may_collide(&sim->broad, part_id, liquid->first_part) ||
            parts_ignore_each_other(sim, part, &sim->parts.at[liquid->first_part])) {
            continue;
        }
        sweep moving = part_sweep(sim, part);
        dip.part = part;
        dip.at = posed_sweep(&moving, state);
        if (sim->parts.at[liquid->first_part].flags & PART_PROTOTYPE) {
            dip_in_cells(&dip);
            continue;
        }
        bool culls = fixed && liquid->part_count > 1;
        aabb box = culls ? proxy_aabb(sim, part, posed_hull_aabb(&dip.at, 0)) : (aabb){0};
        for (uint32_t piece = liquid->first_part; piece < liquid->first_part + liquid->part_count; piece++) {
            if (!culls || aabb_overlap(box, sim->broad.proxies.at[piece].swept)) {
                dip_in_piece(&dip, &(placed_part){piece, NONE, ZERO_VEC});
            }
        }
    }
    return dip.sum;
}

static motion coasted(motion state, double seconds) {
    state.center = vec_mul_add(state.center, state.velocity, seconds);
    state.angle += state.spin * seconds;
    return state;
}

/* Each bit of the body is dragged toward the liquid's own velocity there. What a freedom does to itself goes
 * in as drag, which is stable however strong, and the rest as an acceleration. */
static void add_liquid_drag(const struct body *body, const motion *state, const motion *liquid,
                            submerged dragged, force_sum *sum) {
    double turning = body->inverse_inertia / body->inverse_mass;
    sum->drag += dragged.area;
    sum->acceleration =
        vec_add(sum->acceleration, vec_mul_add(vec_scale(liquid->velocity, dragged.area),
                                               vec_perp(dragged.first), liquid->spin - state->spin));
    sum->angular_drag += turning * dragged.second;
    sum->angular_acceleration += turning * (dragged.second * liquid->spin +
                                            cross(dragged.first, vec_sub(liquid->velocity, state->velocity)));
}

/* Per second, for each unit of area that is under. */
static double drag_of_liquid(const struct sim *sim, const struct part *zone, const struct body *body,
                             double area) {
    return part_extras(sim, zone)->zone_drag *
           max_f64(1 / area, MIN_DRAGGED_DENSITY * density_of_liquid(sim, zone) * body->inverse_mass);
}

bool apply_liquid_to_sunken_ball(const struct sim *sim, uint32_t id, const zone_list *zones,
                                 const motion *state, double time, force_sum *sum) {
    const struct body *body = &sim->bodies.at[id];
    const struct part *ball = &sim->parts.at[body->first_part];
    if (zones->count > 1 || !(ball->flags & PART_CENTERED) || ball->next != NONE || is_controlled(sim, id) ||
        sim->field_order.count > 0) {
        return false;
    }
    const struct part *zone = &sim->parts.at[key_high(zones->keys[0])];
    double area = PI * squared(ball->radius);
    double drag = area * drag_of_liquid(sim, zone, body, area);
    vec gained = vec_mul_add(vec_scale(part_extras(sim, zone)->zone_flow, drag), sim->settings.gravity,
                             -density_of_liquid(sim, zone) * area * body->inverse_mass);
    double left = sim->slice.seconds - time;
    double travel =
        (vec_norm1(state->velocity) + vec_norm1(vec_add(sum->acceleration, gained)) * left) * left;
    if (!holds_disc(sim, zone, state->center, ball->radius + travel)) {
        return false;
    }
    sum->acceleration = vec_add(sum->acceleration, gained);
    sum->drag += drag;
    sum->angular_drag += drag * squared(ball->radius) / 2 * body->inverse_inertia / body->inverse_mass;
    sim->scratch.at[id].flags |= SLICE_IN_LIQUID;
    return true;
}

void apply_liquids(struct sim *sim, const floating_body *afloat, const zone_list *zones, const motion *state,
                   double time, double seconds, force_sum *sum) {
    const struct body *body = &sim->bodies.at[afloat->id];
    /* An interval too long for its bobbing gets the damping of an implicit step, which leaves it afloat at
     * the same depth. That is for a very light body in the solver, which takes a slice at a time. */
    double damping = 2 * max_f64(squared(afloat->frequency) * seconds - 1 / seconds, 0);
    motion midway = coasted(*state, drag_factors_for(damping, seconds / 2).once);
    for (uint32_t i = 0; i < zones->count && afloat->area > 0; i++) {
        const struct part *zone = liquid_at(sim, zones, i);
        if (!zone) {
            continue;
        }
        motion carrier = coasted(sim->bodies.at[zone->body].motion, time + seconds / 2);
        submerged under = submerged_in(sim, afloat->id, &midway, &sim->shapes.at[zone->shape], &carrier);
        double density = density_of_liquid(sim, zone);
        sum->acceleration =
            vec_mul_add(sum->acceleration, afloat->gravity, -density * under.area * body->inverse_mass);
        sum->angular_acceleration -= density * cross(under.first, afloat->gravity) * body->inverse_inertia;

        const shape_extras *extras = part_extras(sim, zone);
        motion liquid = {.velocity = vec_add(extras->zone_flow, velocity_near(sim, &carrier, midway.center)),
                         .spin = carrier.spin};
        double drag = drag_of_liquid(sim, zone, body, afloat->area);
        double implicit = damping / zones->count;
        add_liquid_drag(
            body, state, &liquid,
            (submerged){drag * under.area + implicit, vec_scale(under.first, drag), drag * under.second},
            sum);
        sum->angular_drag += body->inverse_inertia > 0 ? implicit : 0;
        /* However slowly a tide rises, what floats on it must not fall asleep. */
        bool moves = !is_dynamic(sim, zone->body) && (!vec_is_zero(carrier.velocity) || carrier.spin != 0);
        sim->scratch.at[afloat->id].flags |= SLICE_IN_LIQUID | (moves ? SLICE_KEEP_AWAKE : 0);
    }
}
