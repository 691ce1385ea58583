/* A mover's contacts have no friction of their own. These rules lend them some, as a bound on the force, and
 * a surface speed, as the speed to reach. */
#include "sim/mover_rules.h"

#include "sim/images.h"
#include "sim/pair_rules.h"

vec world_stick(const body_controller *controller, vec up) {
    const carom_mover_def *rules = &controller->mover;
    vec own_up = vec_unit(rules->up);
    return rules->align_to_gravity ? rotate((rot){dot(own_up, up), cross(own_up, up)}, rules->move)
                                   : rules->move;
}

double mover_drag(const struct sim *sim, const body_controller *controller, bool steered, double headway) {
    bool brakes = controller->mover.braking != CAROM_AUTO && (!steered || headway < 0);
    return brakes ? controller->mover.braking : sim->bodies.at[controller->body].drag;
}

/* A trajectory's drag is the same in all directions, so this one goes in as the steady acceleration that ends
 * at the same speed. */
double walking_acceleration(const struct sim *sim, const body_controller *controller, vec along, double speed,
                            double grip, double seconds) {
    const mover_state *state = &controller->mover_state;
    vec across = vec_perp(state->up);
    double stick = dot(world_stick(controller, state->up), across);
    /* A stick that is straight up or down is let go, however the turn into the world's frame has rounded. */
    stick = fabs(stick) < 1e-9 || stick * dot(across, state->steep_slope) < 0 ? 0 : stick;
    double drag = mover_drag(sim, controller, stick != 0, stick * speed);
    double mean_share = drag_factors_for(drag * grip, seconds).once / seconds;
    return (controller->mover.acceleration * stick - drag * speed) * grip * mean_share -
           dot(state->resistance, along) * (1 - mean_share); /* speed that a load takes meets no drag */
}

bool is_face_normal(const struct sim *sim, const struct part *part, vec normal) {
    hull shape = part_hull(sim, part);
    normal = unrotate(body_rotation(&sim->bodies.at[part->body]), normal);
    bool found = false;
    for (uint32_t face = 0; face < part->point_count; face++) {
        found |= dot(shape.normals[face], normal) > SAME_FACE_MIN_COS;
    }
    return found;
}

void apply_mover_rules(const struct sim *sim, const struct part *ground, const struct part *foot, vec outward,
                       pair_rules *rules) {
    const struct body *body = &sim->bodies.at[foot->body];
    if (!(body->flags & BODY_MOVER)) {
        return;
    }
    const body_controller *controller = controller_of(sim, foot->body);
    const mover_state *state = &controller->mover_state;
    const struct body *base = &sim->bodies.at[ground->body];
    double tilt = dot(outward, state->up);
    bool walkable = tilt >= min_ground_cos(&controller->mover);
    /* A round foot meets a one-way platform's corner where a box would meet its side, and pass. */
    if (ground->flags & PART_ONE_WAY &&
        dot(rotate(body_rotation(base), vec_unit(part_extras(sim, ground)->one_way)), state->up) >
            ONE_WAY_MIN_COS) {
        rules->collides &= !state->dropping && (walkable || is_face_normal(sim, ground, outward));
    }
    if (!walkable || (state->ground != NONE && !state->grips)) {
        return;
    }

    /* This much friction makes the ground's push vertical, so the mover neither slides nor lands downhill. */
    double traction =
        sim->scratch.at[foot->body].flags & SLICE_IN_ZONE ? sim->paths.at[foot->body].traction : 1;
    double friction = fabs(cross(outward, state->up)) / tilt * min_f64(traction, 1);
    vec along = vec_perp(outward);
    if (!state->grips) {
        vec velocity = vec_sub(body->motion.velocity, velocity_near(sim, &base->motion, body->motion.center));
        rules->surface_speed =
            dot(along, vec_mul_add(velocity, state->up, -min_f64(dot(velocity, state->up), 0)));
    } else {
        double seconds = sim->slice.seconds;
        double grip = traction * (1 - launched_share(state, seconds));
        double speed = dot(along, vec_sub(body->motion.velocity, state->ground_velocity));
        double pull = walking_acceleration(sim, controller, along, speed, grip, seconds);
        /* With the stick let go, it keeps its place on ground that speeds up. */
        double hold = vec_is_zero(controller->mover.move) ? controller->mover.acceleration * grip : 0;
        friction += (fabs(pull) + hold) / max_f64(-dot(state->gravity, outward), sim->tolerance.min_pressing);
        rules->surface_speed += speed + pull * seconds;
    }
    rules->friction = (float)min_f64(friction, 1e6);
}
