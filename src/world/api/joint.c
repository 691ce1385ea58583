/* Creating, changing, reading and destroying joints. */
#include "base/number.h"
#include "defs/joint_fields.h"
#include "sim/joint_list.h"
#include "sim/sleep.h"
#include "solver/jacobian.h"
#include "step/joints/frame.h"
#include "step/joints/kinds.h"
#include "world/checks.h"
#include "world/edit/joints.h"

#include <string.h>

/* A body's joints are gone through at each of its contacts and impacts. The ground keeps no list of them. */
enum { MAX_JOINTS_PER_BODY = 1024 };

static carom_joint joint_handle(const struct sim *sim, uint32_t id) {
    return (carom_joint){slot_handle(&sim->joint_slots, sim->settings.world_id, id)};
}

static carom_status find_joint(carom_world *world, carom_joint handle, uint32_t *id) {
    TRY(need_world(world));
    return find_slot(world, &world->sim.joint_slots, "joint", handle.bits, id);
}

static carom_status find_ends(carom_world *world, const carom_joint_def *def, carom_joint_def *full,
                              uint32_t ends[2]) {
    TRY(def_accept(DEF_JOINT, def, full, &world->error));
    TRY(find_body_or_ground(world, "a", full->a, &ends[0]));
    return find_body_or_ground(world, "b", full->b, &ends[1]);
}

static carom_status refuse_field(carom_world *world, int32_t type, const char *name, const char *instead) {
    return REFUSE(world, name, "a %s has no %s; %s %s", def_table_of(DEF_JOINT)->properties[0].choices[type],
                  name, instead ? "use" : "leave it", instead ? instead : "out");
}

static carom_status check_kind_fields(carom_world *world, const carom_joint_def *def) {
    for (unused_joint_field unused = next_unused_joint_field(def, NULL); unused.field;
         unused = next_unused_joint_field(def, unused.field)) {
        if (unused.refused) {
            return refuse_field(world, def->type, unused.field->name, unused.instead);
        }
    }
    return check_number("ratio", def->type == CAROM_GEAR ? fabs(def->ratio) : def->ratio, 0.001, 1000,
                        &world->error);
}

static carom_status accept_joint_def(carom_world *world, const carom_joint_def *def, carom_joint_def *full,
                                     uint32_t ends[2], label_copy *name) {
    TRY(find_ends(world, def, full, ends));
    if (ends[0] == ends[1]) {
        return REFUSE(world, "b", "a and b are the same; join two bodies, or a body and the world");
    }
    if (kind_of_joint(full->type)->uses_axis && vec_length(full->axis) < INPUT_LEAST) {
        return REFUSE(world, "axis", "axis has no length; give the direction to slide in");
    }
    if (full->limited && full->lower > full->upper) {
        return REFUSE(world, "upper", "upper is %s; use at least lower, which is %s",
                      number_text(full->upper).text, number_text(full->lower).text);
    }
    *name = copy_label(full->name);
    return check_kind_fields(world, full);
}

static vec anchor_in_world(const struct sim *sim, const struct joint *joint, int side) {
    return to_world(body_pose(&sim->bodies.at[joint->body[side]]), joint->anchor[side]);
}

static double joint_position(const struct sim *sim, const struct joint *joint) {
    joint_frame frame = current_joint_frame(sim, joint);
    return joint_jacobian(&frame, kind_of_joint(joint->type)->reported_axis).value;
}

/* `was` is the length that the solver last held. What the bodies must travel from there is the lag. */
static void apply_length(const struct sim *sim, struct joint *joint, double length, double was) {
    joint->length = length;
    if (JOINT_USES(joint->type, length)) {
        double now = min_f64(joint_position(sim, joint), INPUT_LIMIT);
        joint->length = length == CAROM_AUTO ? now : length;
        double from = clamp_f64(now, min_f64(was, joint->length), max_f64(was, joint->length));
        joint->lag = kind_of_joint(joint->type)->reels && was >= 0 ? joint->length - from : 0;
    }
}

static void wake_joint(struct sim *sim, const struct joint *joint) {
    for (int side = 0; side < 2; side++) {
        if (is_dynamic(sim, joint->body[side])) {
            wake_body(sim, joint->body[side]);
        }
    }
}

static void apply_joint_def(carom_world *world, struct joint *joint, const carom_joint_def *def,
                            const label_copy *name) {
    double held_length = joint->length - joint->lag;
    if (def->type != joint->type) {
        memset(joint->forces, 0, sizeof joint->forces);
        joint->lag = joint->last_reel_speed = 0;
        held_length = CAROM_AUTO;
        world->sim.dirty.joints_stale = true;
    }
    joint->forces[FORCE_MOTOR] = def->motor_force > 0 ? joint->forces[FORCE_MOTOR] : 0;
    set_label(&world->labels, &joint->name, name);
    joint->type = (uint8_t)def->type;
    joint->collide = (uint8_t)def->collide;
    joint->limited = (uint8_t)def->limited;
    joint->breakable = def->break_force != CAROM_UNLIMITED || def->break_torque != CAROM_UNLIMITED;
    joint->user = def->user;
    joint->anchor[0] = def->anchor_a;
    joint->anchor[1] = def->anchor_b;
    joint->angle = def->angle;
    joint->axis = def->axis;
    joint->stiffness = def->stiffness;
    joint->damping = def->damping;
    joint->lower = def->lower;
    joint->upper = def->upper;
    joint->motor_speed = def->motor_speed;
    joint->motor_force = def->motor_force;
    joint->break_force = def->break_force;
    joint->break_torque = def->break_torque;
    joint->spring_frequency = def->spring_frequency;
    joint->spring_damping_ratio = def->spring_damping_ratio;
    joint->spring_target = def->spring_target;
    joint->spring_mass = def->spring_mass;
    joint->max_force = def->max_force;
    joint->ratio = def->ratio;
    joint->ground[0] = def->ground_a;
    joint->ground[1] = def->ground_b;
    apply_length(&world->sim, joint, def->length, held_length);
}

carom_status carom_joint_def_pin(carom_world *world, carom_joint_def *def, carom_vec pivot) {
    carom_joint_def full;
    uint32_t ends[2];
    TRY(need_world(world));
    TRY(find_ends(world, def, &full, ends));
    TRY(check_vec("pivot", pivot, &world->error));
    const struct body *a = &world->sim.bodies.at[ends[0]];
    const struct body *b = &world->sim.bodies.at[ends[1]];
    full.anchor_a = to_local(body_pose(a), pivot);
    full.anchor_b = to_local(body_pose(b), pivot);
    full.angle = b->motion.angle - a->motion.angle;
    return def_deliver(DEF_JOINT, &full, def, &world->error);
}

static carom_status check_room_for_joint(carom_world *world, uint32_t owner) {
    uint32_t count = 1;
    EACH_JOINT (id, &world->sim, owner) {
        count++;
    }
    EACH_DORMANT_JOINT (id, &world->sim, owner) {
        count++;
    }
    return check_limit(world, "a body", "joints", count, MAX_JOINTS_PER_BODY);
}

carom_status carom_joint_create(carom_world *world, const carom_joint_def *def, carom_joint *joint) {
    carom_joint_def full;
    uint32_t ends[2];
    label_copy name;
    CLEAR(joint);
    TRY(need_world(world));
    struct sim *sim = &world->sim;
    TRY(accept_joint_def(world, def, &full, ends, &name));
    TRY(check_room_for_joint(world, ends[0]));
    TRY(check_room_for_joint(world, ends[1]));
    TRY(need_slot(world, &sim->joint_slots, "joints"));
    TRY(need_memory(world, pool_make_room(&sim->heap, &sim->joint_slots, &sim->joints)));
    TRY(need_room_for_labels(world, name.given));
    uint32_t id = pool_take(&sim->joint_slots, &sim->joints);
    sim->joints.at[id] = (struct joint){.body = {ends[0], ends[1]},
                                        .next = {NONE, NONE},
                                        .serial = sim->counters.joints_made++,
                                        .name = NONE,
                                        .length = CAROM_AUTO};
    note_edit_of_body(sim, ends[0]);
    note_edit_of_body(sim, ends[1]);
    apply_joint_def(world, &sim->joints.at[id], &full, &name);
    link_joint(sim, id);
    carom_joint handle = joint_handle(sim, id);
    DELIVER(joint, handle);
    return CAROM_OK;
}

carom_status carom_joint_destroy(carom_world *world, carom_joint joint) {
    uint32_t id;
    TRY(find_joint(world, joint, &id));
    destroy_joint(world, id);
    return CAROM_OK;
}

carom_status carom_joint_get(carom_world *world, carom_joint joint, carom_joint_def *def) {
    uint32_t id;
    TRY(find_joint(world, joint, &id));
    const struct joint *record = &world->sim.joints.at[id];
    carom_joint_def full = {
        .type = record->type,
        .collide = record->collide,
        .limited = record->limited,
        .name = label_text(&world->labels, record->name),
        .user = record->user,
        .a = handle_unless_ground(&world->sim, record->body[0]),
        .b = handle_unless_ground(&world->sim, record->body[1]),
        .anchor_a = record->anchor[0],
        .anchor_b = record->anchor[1],
        .angle = record->angle,
        .axis = record->axis,
        .length = record->length,
        .stiffness = record->stiffness,
        .damping = record->damping,
        .lower = record->lower,
        .upper = record->upper,
        .motor_speed = record->motor_speed,
        .motor_force = record->motor_force,
        .break_force = record->break_force,
        .break_torque = record->break_torque,
        .spring_frequency = record->spring_frequency,
        .spring_damping_ratio = record->spring_damping_ratio,
        .spring_target = record->spring_target,
        .spring_mass = record->spring_mass,
        .max_force = record->max_force,
        .ratio = record->ratio,
        .ground_a = record->ground[0],
        .ground_b = record->ground[1],
    };
    return def_deliver(DEF_JOINT, &full, def, &world->error);
}

carom_status carom_joint_set(carom_world *world, carom_joint joint, const carom_joint_def *def) {
    uint32_t id;
    carom_joint_def full;
    uint32_t ends[2];
    label_copy name;
    TRY(find_joint(world, joint, &id));
    TRY(accept_joint_def(world, def, &full, ends, &name));
    struct joint *record = &world->sim.joints.at[id];
    if (ends[0] != record->body[0] || ends[1] != record->body[1]) {
        return REFUSE(world, ends[0] != record->body[0] ? "a" : "b",
                      "a joint's bodies are fixed; destroy it and make another");
    }
    TRY(need_room_for_labels(world, name.given));
    apply_joint_def(world, record, &full, &name);
    wake_joint(&world->sim, record);
    return CAROM_OK;
}

carom_status carom_joint_set_motor(carom_world *world, carom_joint joint, double speed, double force) {
    uint32_t id;
    TRY(find_joint(world, joint, &id));
    struct joint *record = &world->sim.joints.at[id];
    if (!JOINT_USES(record->type, motor_speed)) {
        return refuse_field(world, record->type, "motor", NULL);
    }
    double least = force == CAROM_AUTO && speed != 0 ? INPUT_LEAST : 0;
    force = force == CAROM_AUTO ? record->motor_force : force;
    TRY(check_number("speed", speed, -INPUT_LIMIT, INPUT_LIMIT, &world->error));
    TRY(check_number("force", force, least, INPUT_LIMIT, &world->error));
    if (speed != record->motor_speed || force != record->motor_force) {
        record->motor_speed = speed;
        record->motor_force = force;
        record->forces[FORCE_MOTOR] = force > 0 ? record->forces[FORCE_MOTOR] : 0;
        wake_joint(&world->sim, record);
    }
    return CAROM_OK;
}

carom_status carom_joint_set_target(carom_world *world, carom_joint joint, double target) {
    uint32_t id;
    TRY(find_joint(world, joint, &id));
    struct joint *record = &world->sim.joints.at[id];
    if (!JOINT_USES(record->type, spring_target)) {
        return refuse_field(world, record->type, "target", NULL);
    }
    TRY(check_number("target", target, -INPUT_LIMIT, INPUT_LIMIT, &world->error));
    if (target != record->spring_target) {
        record->spring_target = target;
        wake_joint(&world->sim, record);
    }
    return CAROM_OK;
}

/* Lists those of `owner`, or all of them if that is NONE. */
static carom_status deliver_joints(carom_world *world, uint32_t owner, listing *list) {
    TRY(check_listing(world, list));
    TRY(need_memory(world, owner == NONE ? list_joints(world) : list_joints_on(world, owner)));
    EACH (uint32_t, id, world->found) {
        carom_joint handle = joint_handle(&world->sim, *id);
        list_record(list, &handle, sizeof handle);
    }
    return CAROM_OK;
}

carom_status carom_body_joints(carom_world *world, carom_body body, carom_joint *joints, uint32_t capacity,
                               uint32_t *total) {
    uint32_t owner;
    listing list = start_listing(joints, sizeof *joints, capacity, total);
    TRY(find_body(world, body, &owner));
    return deliver_joints(world, owner, &list);
}

carom_status carom_world_joints(carom_world *world, carom_joint *joints, uint32_t capacity, uint32_t *total) {
    listing list = start_listing(joints, sizeof *joints, capacity, total);
    TRY(need_world(world));
    return deliver_joints(world, NONE, &list);
}

carom_status carom_joint_read(carom_world *world, carom_joint joint, carom_joint_state *state,
                              uint32_t size) {
    uint32_t id;
    deliver(state, size, NULL, 0);
    TRY(find_joint(world, joint, &id));
    const struct sim *sim = &world->sim;
    const struct joint *record = &sim->joints.at[id];
    carom_joint_state read = {.point_a = anchor_in_world(sim, record, 0),
                              .point_b = anchor_in_world(sim, record, 1),
                              .position = joint_position(sim, record)};
    joint_load(sim, record, &read.force, &read.torque);
    deliver(state, size, &read, sizeof read);
    return CAROM_OK;
}
