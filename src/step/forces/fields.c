/* Discrete gradients: the mean force over a short time is chosen so that its work is the change of the
 * field's potential, which keeps energy exactly. */
#include "step/forces/fields.h"

#include "base/kinds.h"
#include "sim/sleep.h"

/* A field's mean acceleration between two offsets from it is their sum times -pull, where the pull is the
 * change of potential over that of the squared distance (Greenspan's discrete gradient). So no energy is
 * gained or lost, even across its centre or its edge. `near` and `far` are the two distances. */
static double magnet_pull(const struct field *field, double near, double far, double seconds) {
    if (near >= field->radius) {
        return 0;
    }
    double inside = far <= field->radius ? 1 : (field->radius - near) / (far - near);
    double to_edge = field->radius - (near + min_f64(far, field->radius)) / 2;
    /* So near the centre that one sub-step would overshoot it, the pull fades to nothing. */
    double core = 4 * fabs(field->strength) * squared(min_f64(seconds, 1 / SUBSTEP_RATE)) + 1e-100;
    return field->strength * inside * to_edge / (field->radius * max_f64(near + far, core));
}

static double magnet_steady_for(const struct field *field, double distance, double speed, double travel) {
    distance = clamp_f64(distance, 1e-100, field->radius + travel);
    return distance < field->radius + travel
               ? steady_interval(max_f64(sqrt(fabs(field->strength) * distance), speed) / distance,
                                 SUBSTEP_RATE)
               : HUGE_VAL;
}

/* The field of a uniform ball: the potential is -strength / distance outside, and a parabola inside. */
static double gravity_pull(const struct field *field, double near, double far, double seconds) {
    (void)seconds;
    double radius = field->radius;
    if (near >= radius) {
        return field->strength / (near * far * (near + far));
    }
    double inner = field->strength / (2 * radius * radius * radius);
    if (far <= radius) {
        return inner;
    }
    return (inner * (radius - near) * (radius + near) + field->strength * (far - radius) / (far * radius)) /
           ((far - near) * (far + near));
}

static double gravity_steady_for(const struct field *field, double distance, double speed, double travel) {
    (void)travel;
    distance = max_f64(distance, field->radius);
    return steady_interval(max_f64(sqrt(fabs(field->strength) / distance), speed) / distance, MAX_FORCE_RATE);
}

/* All that the engine needs to know of a kind of field. */
typedef struct field_kind {
    bool endless; /* else it does nothing beyond its radius */
    double (*pull)(const struct field *field, double near, double far, double seconds);
    /* For a body at this distance and relative speed, which goes no further than `travel` in the slice. */
    double (*steady_for)(const struct field *field, double distance, double speed, double travel);
} field_kind;

static const field_kind field_kinds[] = {
    [CAROM_MAGNET] = {false, magnet_pull, magnet_steady_for},
    [CAROM_GRAVITY] = {true, gravity_pull, gravity_steady_for},
};

_Static_assert(COUNT_OF(field_kinds) == FIELD_KINDS, "each kind of field needs a row");

/* A body with no shape is in the first layer. */
static uint32_t layers_of_body(const struct sim *sim, uint32_t id) {
    uint32_t layers = sim->bodies.at[id].first_part == NONE;
    EACH_PART (part_id, sim, id) {
        layers |= sim->broad.proxies.at[part_id].layers;
    }
    return layers;
}

static bool field_acts_on(const struct field *field, uint32_t id, uint32_t layers) {
    return field->on && field->body != id && (layers & field->mask) != 0;
}

/* A carrier is taken to keep the velocity that it began the slice with, so that the pull does not depend
 * on the order in which bodies are seen to. */
ALWAYS_INLINE motion field_motion(const struct sim *sim, const struct field *field, double time) {
    if (field->body == GROUND) {
        return (motion){.center = field->position};
    }
    const struct body *carrier = &sim->bodies.at[field->body];
    vec at = to_world(body_pose(carrier), field->position);
    vec velocity = point_velocity(&carrier->motion, at);
    return (motion){.center = vec_mul_add(at, velocity, time), .velocity = velocity};
}

/* Where the world wraps, only a field's nearest image acts. */
ALWAYS_INLINE motion field_near(const struct sim *sim, const struct field *field, double time, vec point) {
    motion source = field_motion(sim, field, time);
    source.center = point_near(&sim->broad.wrap, source.center, point);
    return source;
}

static void wake_if_pulled(struct sim *sim, const struct field *field, uint32_t id) {
    if (!is_awake(sim, id) && field_acts_on(field, id, layers_of_body(sim, id))) {
        wake_body(sim, id);
    }
}

void wake_in_field(struct sim *sim, const struct field *field, uint32_t only) {
    vec at = field_motion(sim, field, 0).center;
    aabb box = aabb_around(at, at, field_kinds[field->type].endless ? 4 * INPUT_LIMIT : field->radius);
    if (only != NONE) {
        EACH_PART (part_id, sim, only) {
            if (aabb_overlap(wraps(&sim->broad.wrap) ? wrapped_aabb(&sim->broad.wrap, box) : box,
                             sim->broad.proxies.at[part_id].swept)) {
                wake_if_pulled(sim, field, only);
            }
        }
    } else if (sim->counters.sleepers > 0) {
        index_array near = broadphase_query(&sim->broad, box, DYNAMIC_TREES);
        EACH (uint32_t, part_id, near) {
            wake_if_pulled(sim, field, sim->parts.at[*part_id].body);
        }
    }
}

double fields_steady_for(const struct sim *sim, uint32_t id, const motion *state, vec acceleration,
                         double time) {
    uint32_t layers = layers_of_body(sim, id);
    double left = sim->slice.seconds - time;
    double seconds = HUGE_VAL;
    EACH (uint32_t, index, sim->field_order) {
        const struct field *field = &sim->fields.at[*index];
        if (field_acts_on(field, id, layers)) {
            motion source = field_near(sim, field, time, state->center);
            double speed = vec_distance(state->velocity, source.velocity) + vec_norm1(acceleration) * left;
            seconds =
                min_f64(seconds, field_kinds[field->type].steady_for(
                                     field, vec_distance(state->center, source.center), speed, speed * left));
        }
    }
    return seconds;
}

/* Of all fields on a body that goes from `center` by `travel`. `*stiffness` is how fast that falls off with
 * the travel, as far as the fields attract. */
ALWAYS_INLINE vec sum_pulls(const struct sim *sim, uint32_t id, uint32_t layers, vec center, vec travel,
                            double time, double seconds, double *stiffness) {
    vec sum = ZERO_VEC;
    *stiffness = 0;
    EACH (uint32_t, index, sim->field_order) {
        const struct field *field = &sim->fields.at[*index];
        if (field_acts_on(field, id, layers)) {
            motion source = field_near(sim, field, time, center);
            vec from = vec_sub(center, source.center);
            vec to = vec_mul_add(vec_add(from, travel), source.velocity, -seconds);
            double first = vec_length(from);
            double last = vec_length(to);
            double pull =
                field_kinds[field->type].pull(field, min_f64(first, last), max_f64(first, last), seconds);
            sum = vec_mul_add(sum, vec_add(from, to), -pull);
            *stiffness += max_f64(pull, 0);
        }
    }
    return sum;
}

/* The pull depends on where the body ends, which depends on the pull. A damped fixed-point iteration finds
 * both, in two rounds unless the body is about to pass very near a centre. */
vec field_acceleration(const struct sim *sim, uint32_t id, const motion *state, const force_sum *others,
                       double time, double seconds) {
    uint32_t layers = layers_of_body(sim, id);
    drag_factors factors = drag_factors_for(others->drag, seconds);
    vec coasted = vec_mul_add(vec_scale(state->velocity, factors.once), others->acceleration, factors.twice);
    vec sum = ZERO_VEC;
    for (int round = 0; round < MAX_FIELD_ROUNDS; round++) {
        double stiffness;
        vec error = vec_sub(sum_pulls(sim, id, layers, state->center,
                                      vec_mul_add(coasted, sum, factors.twice), time, seconds, &stiffness),
                            sum);
        sum = vec_mul_add(sum, error,
                          (round < MAX_FIELD_ROUNDS / 8 ? 1 : 0.5) / (1 + stiffness * factors.twice));
        if (vec_norm1(error) <= FIELD_TOLERANCE * vec_norm1(sum)) {
            break;
        }
    }
    return sum;
}

void correct_field_work(const struct sim *sim, uint32_t id, double time, vec *velocity) {
    const struct trajectory *flown = &sim->paths.at[id].trajectory;
    const body_scratch *scratch = &sim->scratch.at[id];
    if (scratch->mode != MODE_BALLISTIC || scratch->flags & (SLICE_BALL | SLICE_IN_ZONE) ||
        sim->bodies.at[id].flags & BODY_JOINTED || is_controlled(sim, id)) {
        return;
    }
    double stiffness;
    vec travel = vec_of(trajectory_travel(flown, drag_factors_for(flown->drag, time - flown->start)));
    vec due = sum_pulls(sim, id, layers_of_body(sim, id), flown->initial.center, travel, flown->start,
                        time - flown->start, &stiffness);
    double owed = dot(vec_sub(due, vec_sub(flown->acceleration, sim->settings.gravity)), travel);
    double square = dot(*velocity, *velocity);
    if (fabs(owed) < squared(FORCE_PHASE) * square) { /* more is no error of the interval's making */
        *velocity = vec_scale(*velocity, sqrt(1 + 2 * owed / square));
    }
}

vec gravity_of_fields(const struct sim *sim, uint32_t id, vec point, double time) {
    vec sum = ZERO_VEC;
    EACH (uint32_t, index, sim->field_order) {
        const struct field *field = &sim->fields.at[*index];
        if (field->type == CAROM_GRAVITY && field_acts_on(field, id, layers_of_body(sim, id))) {
            vec offset = vec_sub(point, field_near(sim, field, time, point).center);
            double distance = vec_length(offset);
            sum = vec_mul_add(sum, offset, -2 * gravity_pull(field, distance, distance, 0));
        }
    }
    return sum;
}
