/* Finding likely mistakes. A rule must be silent on any ordinary game, so a key that a material or a switch
 * may have left there is not reported, and nor is one that asks for what happens anyway. */
#include "base/number.h"
#include "defs/joint_fields.h"
#include "sim/events.h"
#include "world/checks.h"

#include <stdio.h>
#include <string.h>

enum { MAX_WARNINGS = 64 };

/* With units_per_meter at 1, a body is taken to be in pixels if it holds a circle of this radius: few things
 * in a game are 8 m thick. A smaller one will do under a gravity of ten times the Earth's. */
#define PIXEL_RADIUS 4.0
#define PIXEL_RADIUS_IF_FALLING_FAST 1.0
#define PIXEL_GRAVITY 100.0

/* A thing that is being looked at. */
typedef struct suspect {
    const char *noun; /* that goes before its name in a message */
    const char *name; /* or NULL, and it goes by its index */
    uint32_t index;   /* in its list */
    carom_body body;
    carom_shape shape;
    carom_joint joint;
} suspect;

typedef struct finding {
    int32_t kind;
    uint32_t count;
    suspect first;
    const char *key;
    const char *where, *cure; /* of a key with no effect; `cure` may be NULL */
    double value;             /* an angle, or a body's width */
} finding;

typedef struct inspection {
    carom_world *world;
    suspect at;
    uint32_t count;
    finding found[MAX_WARNINGS];
} inspection;

/* The texts are constants, so the same mistake has the same pointers. */
static void add_finding(inspection *look, finding made) {
    for (finding *old = look->found; old < look->found + look->count; old++) {
        if (old->key == made.key && old->where == made.where && old->first.noun == look->at.noun) {
            old->count++;
            return;
        }
    }
    if (look->count < MAX_WARNINGS) {
        made.count = 1;
        made.first = look->at;
        look->found[look->count++] = made;
    }
}

static void note_no_effect(inspection *look, bool is_so, const char *key, const char *where,
                           const char *cure) {
    if (is_so) {
        add_finding(look,
                    (finding){.kind = CAROM_WARNING_NO_EFFECT, .key = key, .where = where, .cure = cure});
    }
}

/* Angles count whole turns, so a large one is no mistake. But one that was worked out is seldom round. */
static void inspect_angle(inspection *look, const char *key, double angle) {
    if (fabs(angle) >= 7 && fabs(angle) <= 360 && 2 * angle == floor(2 * angle)) {
        add_finding(look, (finding){.kind = CAROM_WARNING_DEGREES, .key = key, .value = angle});
    }
}

static void inspect_shape(inspection *look, uint32_t id) {
    const struct sim *sim = &look->world->sim;
    const struct shape *shape = &sim->shapes.at[id];
    look->at.noun = "a shape of body";
    look->at.shape = shape_handle(sim, id);
    inspect_angle(look, "angle", shape->angle);
    note_no_effect(look, shape->closed && shape->kind != CAROM_CHAIN, "closed", "except on a chain", NULL);
    if (shape->extras != NONE) {
        const shape_extras *extras = &sim->extras.at[shape->extras];
        note_no_effect(look, (shape->sensor || shape->zone) && !vec_is_zero(extras->one_way), "one_way",
                       "on a sensor", NULL);
        note_no_effect(look, extras->pad_damping != 0 && extras->pad_stiffness == 0, "pad.damping",
                       "by itself", "set pad.stiffness");
    }
}

/* Every number of the def from the mass on is about how forces move a body. */
static void inspect_immovable(inspection *look, carom_body_def *def) {
    const def_table *table = def_table_of(DEF_BODY);
    def->gravity_scale = def->gravity_scale == 0 ? 1 : def->gravity_scale;
    for (const property *field = table->properties; field < table->properties + table->count; field++) {
        if (field->offset >= offsetof(carom_body_def, mass) && field->type <= PROPERTY_VEC) {
            note_no_effect(look, differs_from_default(table, def, field), field->key,
                           "unless the body is dynamic", NULL);
        }
    }
}

static void inspect_controller(inspection *look, uint32_t id, const body_controller *controller) {
    const struct sim *sim = &look->world->sim;
    const carom_thruster_def *thruster = &controller->thruster;
    note_no_effect(look,
                   controller->has_thruster && thruster->burn_rate > 0 && thruster->fuel == CAROM_UNLIMITED,
                   "thruster.burn_rate", "by itself", "set thruster.fuel");
    bool is_top_down = sim->bodies.at[id].flags & BODY_MOVER && vec_is_zero(sim->settings.gravity) &&
                       vec_is_zero(controller->mover.up);
    note_no_effect(look, is_top_down && controller->mover.jump_height > 0, "mover.jump_height",
                   "with no gravity", "set gravity or mover.up");
}

static void inspect_body(inspection *look, uint32_t id, uint32_t index) {
    const struct sim *sim = &look->world->sim;
    carom_body handle = body_handle(sim, id);
    carom_body_def def = carom_body_def_default();
    carom_body_get(look->world, handle, &def);
    look->at = (suspect){.noun = "body", .name = def.name, .index = index, .body = handle};
    /* A steady spin does come to round angles. */
    inspect_angle(look, "angle", def.spin == 0 || sim->clock.step == 0 ? def.angle : 0);
    if (def.type == CAROM_STATIC) {
        note_no_effect(look, handle.bits == look->world->dropped_velocity.bits, "velocity",
                       "on a static body", "make it kinematic");
        note_no_effect(look, handle.bits == look->world->dropped_spin.bits, "spin", "on a static body",
                       "make it kinematic");
    }
    if (def.type != CAROM_DYNAMIC) {
        inspect_immovable(look, &def);
    } else if (controller_of(sim, id)) {
        inspect_controller(look, id, controller_of(sim, id));
    }
    for (uint32_t shape_id = sim->cold.at[id].first_shape; shape_id != NONE;
         shape_id = sim->shapes.at[shape_id].next) {
        inspect_shape(look, shape_id);
    }
}

static void inspect_joint(inspection *look, uint32_t id, uint32_t index) {
    const struct sim *sim = &look->world->sim;
    carom_joint handle = {slot_handle(&sim->joint_slots, sim->settings.world_id, id)};
    carom_joint_def def = carom_joint_def_default();
    carom_joint_get(look->world, handle, &def);
    const char *noun = def_table_of(DEF_JOINT)->properties[0].choices[def.type];
    look->at = (suspect){.noun = noun, .name = def.name, .index = index, .joint = handle};
    for (unused_joint_field unused = next_unused_joint_field(&def, NULL); unused.field;
         unused = next_unused_joint_field(&def, unused.field)) {
        note_no_effect(look, true, unused.field->key, NULL, unused.instead);
    }
    note_no_effect(look, JOINT_USES(def.type, motor_speed) && def.motor_speed != 0 && def.motor_force == 0,
                   "motor.speed", "by itself", "set motor.force");
    note_no_effect(look, def.spring_target != 0 && def.spring_frequency == 0, "spring.target", "by itself",
                   "set spring.frequency");
    if (def.type == CAROM_HINGE || def.type == CAROM_WELD) {
        inspect_angle(look, "angle", def.angle);
        inspect_angle(look, "spring.target", def.spring_target);
    }
    /* A limit of 100 is the usual way to have only the other one. */
    if (def.type == CAROM_HINGE && def.limited) {
        inspect_angle(look, "limits.lower", def.lower == -100 ? 0 : def.lower);
        inspect_angle(look, "limits.upper", def.upper == 100 ? 0 : def.upper);
    }
}

/* It goes by the most of the dynamic bodies, since a game in metres may have a planet or two. */
static void inspect_units(inspection *look) {
    const struct sim *sim = &look->world->sim;
    bool falls_fast = vec_length(sim->settings.gravity) >= PIXEL_GRAVITY;
    uint32_t large = 0;
    uint32_t small = 0;
    double least = HUGE_VAL; /* of the large radii */
    for (uint32_t id = GROUND + 1; id < sim->bodies.count; id++) {
        if (!slot_is_live(&sim->body_slots, id) || !is_dynamic(sim, id)) {
            continue;
        }
        double radius = 0;
        EACH_PART (part_id, sim, id) {
            const struct part *part = &sim->parts.at[part_id];
            radius = part->flags & PART_SENSOR ? radius : max_f64(radius, part->inscribed_radius);
        }
        bool is_large = radius >= (falls_fast ? PIXEL_RADIUS_IF_FALLING_FAST : PIXEL_RADIUS);
        large += is_large;
        small += !is_large && radius > 0;
        least = is_large ? min_f64(least, radius) : least;
    }
    if (large > 2 * small) {
        look->at = (suspect){0};
        add_finding(look,
                    (finding){.kind = CAROM_WARNING_UNITS, .key = "units_per_meter", .value = 2 * least});
    }
}

static number_string rounded_text(double value) {
    return number_text(floor(value * 1000 + 0.5) / 1000);
}

static carom_warning word_warning(const finding *found) {
    const suspect *who = &found->first;
    carom_warning made = {found->kind, found->count, who->body, who->shape, who->joint, "", ""};
    (void)snprintf(made.key, sizeof made.key, "%s", found->key);
    if (found->kind == CAROM_WARNING_UNITS) {
        (void)snprintf(
            made.message, sizeof made.message,
            "most moving bodies are at least %s m thick; if lengths are pixels, set units_per_meter, "
            "such as to 100, or piles will not sleep",
            rounded_text(found->value).text);
        return made;
    }
    char others[32] = "";
    char fault[128];
    if (found->count > 1) {
        (void)snprintf(others, sizeof others, " and %u more", (unsigned)found->count - 1);
    }
    if (found->kind == CAROM_WARNING_DEGREES) {
        (void)snprintf(fault, sizeof fault, "is %s, which looks like degrees; in radians that is %s",
                       number_text(found->value).text, rounded_text(found->value * PI / 180).text);
    } else if (found->where) {
        (void)snprintf(fault, sizeof fault, "has no effect %s; %s", found->where,
                       found->cure ? found->cure : "leave it out");
    } else {
        (void)snprintf(fault, sizeof fault, "has no effect on a %s; %s %s", who->noun,
                       found->cure ? "use" : "leave it", found->cure ? found->cure : "out");
    }
    const char *quote = who->name ? "\"" : "";
    (void)snprintf(made.message, sizeof made.message, "%s %s%s%s%s: %s %s",
                   who->joint.bits ? "joint" : who->noun, quote,
                   who->name ? who->name : count_text(who->index).text, quote, others, found->key, fault);
    return made;
}

carom_status carom_world_read_warnings(carom_world *world, carom_warning *warnings, uint32_t stride,
                                       uint32_t capacity, uint32_t *total) {
    listing list = start_listing(warnings, stride, capacity, total);
    TRY(need_world(world));
    TRY(check_listing(world, &list));
    const struct sim *sim = &world->sim;
    inspection look = {.world = world};
    if (world->settings.units_per_meter == 1) {
        inspect_units(&look);
    }
    for (uint32_t id = GROUND + 1, index = 0; id < sim->bodies.count; id++) {
        if (slot_is_live(&sim->body_slots, id)) {
            inspect_body(&look, id, index++);
        }
    }
    for (uint32_t id = 0, index = 0; id < sim->joints.count; id++) {
        if (slot_is_live(&sim->joint_slots, id)) {
            inspect_joint(&look, id, index++);
        }
    }
    for (uint32_t i = 0; i < look.count; i++) {
        carom_warning made = word_warning(&look.found[i]);
        list_record(&list, &made, sizeof made);
    }
    return CAROM_OK;
}
