/* Impulses, forces, torques, explosions and thrusters. */
#include "base/number.h"
#include "defs/property.h"
#include "sim/mass.h"
#include "sim/sleep.h"
#include "world/checks.h"
#include "world/edit/bodies.h"
#include "world/edit/controllers.h"
#include "world/edit/explosion.h"

/* Checks a force or impulse at a point, and gives its moment about the centre of mass. */
static carom_status torque_about_center(carom_world *world, uint32_t id, const char *field, vec amount,
                                        const vec *point, double *moment) {
    TRY(check_vec(field, amount, &world->error));
    TRY(point ? check_vec("point", *point, &world->error) : CAROM_OK);
    vec center = world->sim.bodies.at[id].motion.center;
    *moment = point ? cross(vec_sub(point_near(&world->sim.broad.wrap, *point, center), center), amount) : 0;
    return CAROM_OK;
}

static carom_status apply_impulse(carom_world *world, uint32_t id, vec linear, double angular) {
    const struct body *body = &world->sim.bodies.at[id];
    vec velocity = vec_mul_add(body->motion.velocity, linear, body->inverse_mass);
    double spin = body->motion.spin + angular * body->inverse_inertia;
    if (!(max_f64(max_f64(fabs(velocity.x), fabs(velocity.y)), fabs(spin)) <= INPUT_LIMIT)) {
        return REFUSE(world, "impulse", "the impulse would send the body faster than %s; use a smaller one",
                      number_text(INPUT_LIMIT).text);
    }
    set_body_velocity(&world->sim, id, velocity, spin);
    return CAROM_OK;
}

static carom_status apply_force(carom_world *world, uint32_t id, vec force, double torque) {
    if (!is_enabled(&world->sim, id)) { /* it takes no part in the next step */
        return CAROM_OK;
    }
    TRY(need_memory(world, make_room_for_controller(&world->sim)));
    body_controller *controller = claim_controller(&world->sim, id);
    controller->force = vec_add(controller->force, force);
    controller->torque += torque;
    wake_body(&world->sim, id);
    return CAROM_OK;
}

carom_status carom_body_apply_impulse(carom_world *world, carom_body body, carom_vec impulse,
                                      const carom_vec *point) {
    uint32_t id;
    double moment;
    TRY(find_dynamic_body(world, body, "take an impulse", &id));
    TRY(torque_about_center(world, id, "impulse", impulse, point, &moment));
    return apply_impulse(world, id, impulse, moment);
}

carom_status carom_body_apply_angular_impulse(carom_world *world, carom_body body, double impulse) {
    uint32_t id;
    TRY(find_dynamic_body(world, body, "take an impulse", &id));
    TRY(check_number("impulse", impulse, -INPUT_LIMIT, INPUT_LIMIT, &world->error));
    return apply_impulse(world, id, ZERO_VEC, impulse);
}

carom_status carom_body_apply_force(carom_world *world, carom_body body, carom_vec force,
                                    const carom_vec *point) {
    uint32_t id;
    double moment;
    TRY(find_dynamic_body(world, body, "take a force", &id));
    TRY(torque_about_center(world, id, "force", force, point, &moment));
    return apply_force(world, id, force, moment);
}

carom_status carom_body_apply_torque(carom_world *world, carom_body body, double torque) {
    uint32_t id;
    TRY(find_dynamic_body(world, body, "take a torque", &id));
    TRY(check_number("torque", torque, -INPUT_LIMIT, INPUT_LIMIT, &world->error));
    return apply_force(world, id, ZERO_VEC, torque);
}

carom_status carom_world_explode(carom_world *world, const carom_explosion_def *def) {
    carom_explosion_def full;
    uint32_t carrier;
    TRY(need_world(world));
    TRY(def_accept(DEF_EXPLOSION, def, &full, &world->error));
    TRY(find_body_or_ground(world, "body", full.body, &carrier));
    explode(&world->sim, &full, carrier, NONE);
    return CAROM_OK;
}

carom_status carom_thruster_set(carom_world *world, carom_body body, const carom_thruster_def *def) {
    uint32_t id;
    carom_thruster_def full = {0};
    TRY(def ? find_dynamic_body(world, body, "have a thruster", &id) : find_own_body(world, body, &id));
    struct sim *sim = &world->sim;
    TRY(def ? def_accept(DEF_THRUSTER, def, &full, &world->error) : CAROM_OK);
    TRY(need_memory(world, make_room_for_controller(sim)));
    body_controller *controller = claim_controller(sim, id);
    controller->has_thruster = def != NULL;
    controller->thruster = full;
    update_inverse_mass(sim, id);
    wake_body(sim, id);
    return CAROM_OK;
}

carom_status carom_thruster_get(carom_world *world, carom_body body, carom_thruster_def *def,
                                carom_bool *fitted) {
    uint32_t id;
    CLEAR(fitted);
    TRY(find_body(world, body, &id));
    const body_controller *controller = controller_of(&world->sim, id);
    carom_bool has_one = controller && controller->has_thruster;
    TRY(has_one && def ? def_deliver(DEF_THRUSTER, &controller->thruster, def, &world->error) : CAROM_OK);
    DELIVER(fitted, has_one);
    return CAROM_OK;
}
