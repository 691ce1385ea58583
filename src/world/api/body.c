/* Creating, changing and destroying bodies. */
#include "base/number.h"
#include "defs/property.h"
#include "sim/enabling.h"
#include "sim/events.h"
#include "sim/path.h"
#include "sim/sleep.h"
#include "step/targets.h"
#include "world/checks.h"
#include "world/edit/bodies.h"
#include "world/edit/controllers.h"
#include "world/edit/fields.h"
#include "world/edit/interpolation.h"
#include "world/edit/joints.h"
#include "world/edit/mass.h"
#include "world/edit/shapes.h"

static bool needs_controller(const carom_body_def *def) {
    return def->gravity_scale != 1 || !vec_is_zero(def->acceleration) || def->mirror_acceleration ||
           def->max_speed != CAROM_UNLIMITED || def->stop_speed != 0 || def->ground_friction != 0 ||
           def->quadratic_drag != 0 || def->magnus != 0;
}

/* There must be room for labels, for a controller and in the trees. A body is disabled before it is moved,
 * and enabled afterwards, so that it wakes nothing on the way. */
static void apply_body_def(carom_world *world, uint32_t id, const carom_body_def *def,
                           const label_copy texts[2]) {
    struct sim *sim = &world->sim;
    struct body *body = &sim->bodies.at[id];
    body_cold *cold = &sim->cold.at[id];
    /* Its own velocity, handed back, neither calls off a move to a target nor outlasts that. */
    bool keeps_velocity = def->type == body->type && vec_equal(def->velocity, body->motion.velocity) &&
                          def->spin == body->motion.spin;
    enable_body(sim, id, def->enabled && is_enabled(sim, id));
    if (def->type != body->type) {
        change_type(sim, id, def->type);
    }
    set_body_name(sim, &world->labels, id, &texts[0]);
    set_label(&world->labels, &cold->tag, &texts[1]);
    cold->user = def->user;
    sim->counters.any_user |= def->user != 0;
    cold->sleepless = !def->can_sleep;
    cold->starts_asleep = def->start_asleep;
    sim->dirty.any_starts_asleep |= cold->starts_asleep;
    cold->center_of_mass = def->center_of_mass;
    cold->given_mass = def->mass;
    cold->given_inertia = def->inertia;
    body->drag = def->drag;
    body->angular_drag = def->angular_drag;
    set_flags(&body->flags, BODY_FIXED_ROTATION, def->fixed_rotation);
    if (needs_controller(def) || body->controller != NONE) {
        body_controller *controller = claim_controller(sim, id);
        controller->gravity_scale = def->gravity_scale;
        controller->acceleration = def->acceleration;
        controller->mirrors = (uint8_t)def->mirror_acceleration;
        controller->max_speed = def->max_speed;
        controller->stop_speed = def->stop_speed;
        controller->ground_friction = def->ground_friction;
        controller->quadratic_drag = def->quadratic_drag;
        controller->magnus = def->magnus;
        sim->counters.any_ground_friction |= def->ground_friction != 0;
    }
    place_body(world, id, def->position, def->angle);
    if (!keeps_velocity) {
        drop_target(sim, id);
        set_body_velocity(sim, id, def->velocity, def->spin);
    }
    wake_body(sim, id);
    update_mass(world, id);
    enable_body(sim, id, def->enabled);
}

/* Checks a def for the body `id`, or for a new one, and makes room for all but its texts. */
static carom_status accept_body_def(carom_world *world, uint32_t id, const carom_body_def *def,
                                    carom_body_def *full, label_copy texts[2]) {
    struct sim *sim = &world->sim;
    TRY(def_accept(DEF_BODY, def, full, &world->error));
    uint32_t namesake = full->name ? find_named_body(sim, &world->labels, full->name) : NONE;
    if (namesake != NONE && namesake != id) {
        return REFUSE(world, "name", "there is already a body named \"%s\"; choose another name", full->name);
    }
    texts[0] = copy_label(full->name);
    texts[1] = copy_label(full->tag);
    return need_memory(world, !needs_controller(full) || make_room_for_controller(sim));
}

carom_status carom_body_create(carom_world *world, const carom_body_def *def, carom_body *body) {
    carom_body_def full;
    label_copy texts[2];
    CLEAR(body);
    TRY(need_world(world));
    struct sim *sim = &world->sim;
    TRY(accept_body_def(world, NONE, def, &full, texts));
    TRY(need_slot(world, &sim->body_slots, "bodies"));
    TRY(need_memory(world, make_room_for_body(sim)));
    TRY(need_room_for_labels(world, full.name || full.tag));
    uint32_t id = add_body(sim, full.type);
    apply_body_def(world, id, &full, texts);
    skip_interpolation(world, id);
    clear_flags(&sim->bodies.at[id].flags, BODY_REPORT_WAKE);
    carom_body handle = body_handle(sim, id);
    if (full.type == CAROM_STATIC) {
        world->dropped_velocity = vec_is_zero(full.velocity) ? world->dropped_velocity : handle;
        world->dropped_spin = full.spin == 0 ? world->dropped_spin : handle;
    }
    DELIVER(body, handle);
    return CAROM_OK;
}

carom_status carom_body_destroy(carom_world *world, carom_body body) {
    uint32_t id;
    TRY(find_own_body(world, body, &id));
    struct sim *sim = &world->sim;
    while (sim->cold.at[id].first_joint != NONE) {
        destroy_joint(world, sim->cold.at[id].first_joint);
    }
    while (sim->cold.at[id].first_dormant_joint != NONE) {
        destroy_joint(world, sim->cold.at[id].first_dormant_joint);
    }
    destroy_fields_on(world, id);
    while (sim->cold.at[id].first_shape != NONE) {
        remove_shape(world, sim->cold.at[id].first_shape);
    }
    remove_from_awake_set(sim, id);
    drop_controller(sim, id);
    set_body_name(sim, &world->labels, id, NULL);
    set_label(&world->labels, &sim->cold.at[id].tag, NULL);
    slots_free(&sim->body_slots, id);
    return CAROM_OK;
}

static carom_body_def describe_body(const carom_world *world, uint32_t id) {
    const struct body *body = &world->sim.bodies.at[id];
    const body_cold *cold = &world->sim.cold.at[id];
    carom_body_def def = carom_body_def_default();
    def.type = body->type;
    def.fixed_rotation = (body->flags & BODY_FIXED_ROTATION) != 0;
    def.name = id == GROUND ? "bounds" : label_text(&world->labels, cold->name);
    def.tag = label_text(&world->labels, cold->tag);
    def.user = cold->user;
    def.position = body_pose(body).position;
    def.angle = body->motion.angle;
    def.velocity = body->motion.velocity;
    def.spin = body->motion.spin;
    def.mass = cold->given_mass;
    def.inertia = cold->given_inertia;
    def.enabled = !cold->disabled;
    def.can_sleep = !cold->sleepless;
    def.start_asleep = cold->starts_asleep;
    def.center_of_mass = cold->center_of_mass;
    def.drag = body->drag;
    def.angular_drag = body->angular_drag;
    const body_controller *controller = controller_of(&world->sim, id);
    if (controller) {
        def.gravity_scale = controller->gravity_scale;
        def.acceleration = controller->acceleration;
        def.mirror_acceleration = controller->mirrors;
        def.max_speed = controller->max_speed;
        def.stop_speed = controller->stop_speed;
        def.ground_friction = controller->ground_friction;
        def.quadratic_drag = controller->quadratic_drag;
        def.magnus = controller->magnus;
    }
    return def;
}

carom_status carom_body_get(carom_world *world, carom_body body, carom_body_def *def) {
    uint32_t id;
    TRY(find_body(world, body, &id));
    carom_body_def full = describe_body(world, id);
    return def_deliver(DEF_BODY, &full, def, &world->error);
}

static carom_status accept_type(carom_world *world, uint32_t id, int32_t type) {
    struct sim *sim = &world->sim;
    const body_controller *controller = controller_of(sim, id);
    if (controller && (controller->has_thruster || sim->bodies.at[id].flags & BODY_MOVER)) {
        return REFUSE(world, "type", "only a dynamic body can have a thruster or a mover; take it off first");
    }
    return type == CAROM_DYNAMIC ? check_shapes_can_move(world, id) : CAROM_OK;
}

carom_status carom_body_set(carom_world *world, carom_body body, const carom_body_def *def) {
    uint32_t id;
    carom_body_def full;
    label_copy texts[2];
    TRY(find_own_body(world, body, &id));
    TRY(accept_body_def(world, id, def, &full, texts));
    bool retyped = full.type != world->sim.bodies.at[id].type;
    TRY(retyped ? accept_type(world, id, full.type) : CAROM_OK);
    bool changes_trees = retyped || full.enabled != is_enabled(&world->sim, id);
    TRY(need_memory(world, !changes_trees || make_room_in_trees(&world->sim, id, full.type, full.enabled)));
    TRY(need_room_for_labels(world, full.name || full.tag));
    apply_body_def(world, id, &full, texts);
    return CAROM_OK;
}

carom_status carom_body_find(carom_world *world, const char *name, carom_body *body) {
    CLEAR(body);
    TRY(need_world(world));
    uint32_t id = name ? find_named_body(&world->sim, &world->labels, name) : NONE;
    if (id == NONE) {
        return REFUSE(world, "name", "no body is named \"%s\"", name ? name : "");
    }
    carom_body handle = body_handle(&world->sim, id);
    DELIVER(body, handle);
    return CAROM_OK;
}

carom_status carom_body_place(carom_world *world, carom_body body, carom_vec position, double angle) {
    uint32_t id;
    TRY(find_own_body(world, body, &id));
    TRY(check_vec("position", position, &world->error));
    TRY(check_number("angle", angle, -INPUT_LIMIT, INPUT_LIMIT, &world->error));
    place_body(world, id, position, angle);
    return CAROM_OK;
}

carom_status carom_body_shift(carom_world *world, carom_body body, carom_vec offset) {
    uint32_t id;
    TRY(find_own_body(world, body, &id));
    const struct body *record = &world->sim.bodies.at[id];
    vec position = vec_add(body_pose(record).position, offset);
    TRY(check_vec("offset", offset, &world->error));
    TRY(check_vec("position", position, &world->error));
    if (!vec_is_zero(offset)) {
        move_body(world, id, position, record->motion.angle, true);
    }
    return CAROM_OK;
}

carom_status carom_body_move_to(carom_world *world, carom_body body, carom_vec position, double angle) {
    uint32_t id;
    TRY(find_own_body(world, body, &id));
    struct sim *sim = &world->sim;
    TRY(check_vec("position", position, &world->error));
    TRY(check_number("angle", angle, -INPUT_LIMIT, INPUT_LIMIT, &world->error));
    if (sim->bodies.at[id].type != CAROM_KINEMATIC || !is_enabled(sim, id)) {
        return REFUSE(world, "body", "only an enabled kinematic body can move to a pose; make it one first");
    }
    const motion *now = &sim->bodies.at[id].motion;
    angle += 2 * PI * floor((now->angle - angle) / (2 * PI) + 0.5);
    position = point_near(&sim->broad.wrap, position, now->center);
    motion driven = motion_toward(now, position, angle, sim->settings.rate);
    if (!is_in_range(&driven)) {
        return REFUSE(world, "position", "the move would be faster than %s; use a nearer position",
                      number_text(INPUT_LIMIT).text);
    }
    TRY(need_memory(world, make_room_for_controller(sim)));
    body_controller *controller = claim_controller(sim, id);
    controller->target = position;
    controller->target_angle = angle;
    controller->target_steps = 1;
    sim->counters.any_target = true;
    set_body_velocity(sim, id, driven.velocity, driven.spin);
    return CAROM_OK;
}

carom_status carom_body_set_velocity(carom_world *world, carom_body body, carom_vec velocity, double spin) {
    uint32_t id;
    TRY(find_own_body(world, body, &id));
    TRY(check_vec("velocity", velocity, &world->error));
    TRY(check_number("spin", spin, -INPUT_LIMIT, INPUT_LIMIT, &world->error));
    if (world->sim.bodies.at[id].type == CAROM_STATIC) {
        return REFUSE(world, "body", "a static body has no velocity; make it kinematic first");
    }
    drop_target(&world->sim, id);
    world->sim.cold.at[id].starts_asleep = false;
    set_body_velocity(&world->sim, id, velocity, spin);
    return CAROM_OK;
}

carom_status carom_body_wake(carom_world *world, carom_body body) {
    uint32_t id;
    TRY(find_body(world, body, &id));
    world->sim.cold.at[id].starts_asleep = false;
    wake_body(&world->sim, id);
    return CAROM_OK;
}
