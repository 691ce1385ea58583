#include "level/level.h"

#include "defs/joint_fields.h"
#include "math/elementary.h"
#include "util/hash.h"

enum { MIN_CROWDED_BODIES = 25 };

carom_world_stats level_stats(const level *level) {
    carom_world_stats stats;
    carom_world_read(level->world, &stats, sizeof stats);
    return stats;
}

vec level_down(const level *level, double *gravity) {
    carom_world_def def = carom_world_def_default();
    carom_world_get(level->world, &def);
    *gravity = vec_length(def.gravity);
    return *gravity > 0 ? vec_unit(def.gravity) : level_screen_down(level);
}

double level_impact_strength(const level *level, const carom_event *event) {
    return event->kind == CAROM_EVENT_IMPACT ? clamp_f64(event->speed / (0.75 * level->reference_speed), 0, 1)
                                             : 0;
}

void level_refresh(level *level, memory *heap) {
    carom_world_def now = carom_world_def_default();
    carom_world_get(level->world, &now);
    level->settings.wrap = now.wrap;
    actors_refresh(&level->actors, level->world);
    if (tuning_has_resized(&level->tuning)) {
        actors_read_shapes(&level->actors, heap, level->world);
    }
}

void level_read_contacts(level *level, memory *heap) {
    uint32_t count = level->contacts.count = 0;
    carom_world_read_contacts(level->world, NULL, sizeof(carom_contact), 0, &count);
    if (array_reserve(heap, &level->contacts, max_u32(count, 64))) {
        carom_world_read_contacts(level->world, level->contacts.at, sizeof(carom_contact), count,
                                  &level->contacts.count);
    }
}

bool level_nozzle(const level *level, const actor *actor, nozzle *jet) {
    if (!actor->has_thruster || !actor->state || !actor->state->enabled) {
        return false;
    }
    carom_thruster_def thruster = carom_thruster_def_default();
    carom_thruster_get(level->world, actor->body, &thruster, NULL);
    if (!thruster.on || thruster.throttle == 0 || thruster.fuel == 0 || vec_is_zero(thruster.force)) {
        return false;
    }
    /* The body's first shape is taken for its hull. */
    vec back = vec_unit(vec_negate(thruster.force));
    const drawable *hull = actor_drawables(&level->actors, actor);
    double tail =
        hull ? drawable_bounds(&level->actors.shapes, hull, (pose){ZERO_VEC, {back.x, -back.y}}, EMPTY_RECT)
                   .max.x
             : 0;
    jet->direction = rotate(rot_from_angle(actor->state->drawn_angle), back);
    jet->at = vec_mul_add(actor->state->drawn_position, jet->direction, tail);
    jet->throttle = thruster.throttle;
    return true;
}

static bool write_world(carom_world *world, memory *heap, byte_array *text) {
    size_t length = 0;
    if (carom_scene_write(world, NULL, 0, &length) != CAROM_OK || !array_resize(heap, text, length + 1)) {
        return false;
    }
    text->at[length] = '\0';
    return carom_scene_write(world, text->at, length, &length) == CAROM_OK;
}

bool level_write_scene(const level *level, memory *heap, byte_array *text) {
    carom_checkpoint *now = NULL;
    if (carom_checkpoint_take(level->world, &now) != CAROM_OK) {
        return false;
    }
    bool written = carom_checkpoint_restore(level->world, level->start) == CAROM_OK;
    if (written) {
        tuning_reapply(&level->tuning, level->world);
        written = write_world(level->world, heap, text);
        carom_checkpoint_restore(level->world, now);
    }
    carom_checkpoint_destroy(level->world, now);
    return written;
}

/* ---- Loading ---- */

static rect area_of_bodies(const level *level) {
    rect area = EMPTY_RECT;
    EACH (actor, actor, level->actors.list) {
        pose frame = {actor->start_position, rot_from_angle(actor->start_angle)};
        area = rect_including(area, actor->start_position, 0);
        for (uint32_t i = 0; i < actor->drawables.count; i++) {
            area = drawable_bounds(&level->actors.shapes, &actor_drawables(&level->actors, actor)[i], frame,
                                   area);
        }
    }
    area = level->actors.list.count > 0 ? area : (rect){ZERO_VEC, ZERO_VEC};
    vec size = rect_size(area);
    double height = 1.2 * max_f64(max_f64(0.75 * size.x, size.y), 2 * level->settings.units_per_meter);
    vec half = {height * 2 / 3, height / 2};
    return (rect){vec_sub(rect_center(area), half), vec_add(rect_center(area), half)};
}

static void choose_extent(level *level) {
    rect bounds = {level->settings.bounds_min, level->settings.bounds_max};
    level->has_fixed_extent = rect_has_area(level->config.view) || level->settings.bounded;
    if (rect_has_area(level->config.view)) {
        level->extent = level->config.view;
    } else if (level->settings.bounded) {
        level->extent = rect_inflate(bounds, max_f64(rect_size(bounds).x, rect_size(bounds).y) / 64);
    } else {
        level->extent = area_of_bodies(level);
    }
    level->camera_size =
        level->config.camera_size.x > 0 ? level->config.camera_size : rect_size(level->extent);
    level->reference_speed = level->camera_size.x + level->camera_size.y;
}

static bool find_dynamic(level *level, json_value names, actor **found) {
    return actors_look_up(&level->actors, level->world, names, found) &&
           (!*found || (*found)->type == CAROM_DYNAMIC || json_fail(names, "this must be a dynamic body"));
}

static bool assign_roles(level *level) {
    if (!actors_look_up(&level->actors, level->world, level->config.follow, &level->camera_target) ||
        !find_dynamic(level, level->config.pointer_names, &level->pointer_target) ||
        !find_dynamic(level, level->config.player_names, &level->player)) {
        return false;
    }
    if (level->player && !level->player->has_mover && !level->player->has_thruster) {
        return json_fail(level->config.player_names, "the player's body needs a \"mover\" or a \"thruster\"");
    }
    actor *first_dynamic = NULL;
    EACH (actor, actor, level->actors.list) {
        level->player = !level->player && (actor->has_mover || actor->has_thruster) ? actor : level->player;
        first_dynamic = !first_dynamic && actor->type == CAROM_DYNAMIC ? actor : first_dynamic;
    }
    carom_thruster_def thruster = carom_thruster_def_default();
    if (level->player) {
        carom_thruster_get(level->world, level->player->body, &thruster, NULL);
    }
    level->initial_fuel = thruster.fuel;
    level->selected = level->pointer_target ? level->pointer_target
                      : level->player       ? level->player
                                            : first_dynamic;
    return true;
}

/* Adds the bits of the buttons that name it to `bound`. */
static bool bind_joint(level *level, memory *heap, carom_joint joint, uint32_t *bound) {
    carom_joint_def def = carom_joint_def_default();
    carom_joint_get(level->world, joint, &def);
    driven_joint made = {joint, .idle_speed = def.motor_speed, .idle_force = def.motor_force};
    for (uint32_t i = 0; i < level->config.buttons.count; i++) {
        const motor_button *button = &level->config.buttons.at[i];
        if (!names_match(button->joint_name, def.name, NULL)) {
            continue;
        }
        if (!(def.motor_force > 0 || button->force > 0)) {
            return json_fail(button->joint_name, "this joint needs a \"motor\" with a \"force\"");
        }
        if (button->force > 0 && !JOINT_USES(def.type, motor_speed)) {
            return json_fail(button->joint_name, "this type of joint has no motor");
        }
        made.buttons |= 1U << i;
        made.forced |= button->force != CAROM_AUTO;
    }
    *bound |= made.buttons;
    return made.buttons == 0 || array_push(heap, &level->driven, made) ||
           json_fail_for_memory(&level->config.document);
}

static bool bind_buttons(level *level, memory *heap) {
    uint32_t bound = 0;
    EACH (carom_joint, joint, level->actors.joints) {
        if (!bind_joint(level, heap, *joint, &bound)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < level->config.buttons.count; i++) {
        json_value name = level->config.buttons.at[i].joint_name;
        if (!(bound >> i & 1U)) {
            return json_fail(name, "no joint has the name %s", json_describe(name).text);
        }
    }
    return true;
}

static void fill_in_defaults(config *config, double meter) {
    config->unit = config->unit ? config->unit : meter == 1 ? "m" : "px";
    config->kick = config->kick == CAROM_AUTO ? 8 * meter : config->kick;
    config->pull = config->pull == CAROM_AUTO ? 40 * meter : config->pull;
    config->aim = config->aim == CAROM_AUTO ? 15 * meter : config->aim;
}

/* Sleepers count, or a pile that was saved at rest would get a shadow and a trail for every ball. */
static bool is_crowded(const actor_table *actors) {
    uint32_t moving = 0;
    EACH (actor, actor, actors->list) {
        moving += actor->type != CAROM_STATIC;
    }
    return moving >= MIN_CROWDED_BODIES;
}

static bool build(level *level, memory *heap) {
    if (!actors_create(&level->actors, heap, level->world)) {
        error_no_memory(&level->error);
        return false;
    }
    level->settings = carom_world_def_default();
    carom_world_get(level->world, &level->settings);
    level->crowded = is_crowded(&level->actors);
    bool read = config_read(&level->config, heap, level->settings.stage, level->crowded, &level->error);
    level->settings.stage = NULL;
    fill_in_defaults(&level->config, level->settings.units_per_meter);
    if (!read || !actors_configure(&level->actors, level->world, &level->config) || !assign_roles(level) ||
        !bind_buttons(level, heap) || !tuning_create(&level->tuning, heap, level)) {
        return false;
    }
    choose_extent(level);
    return carom_checkpoint_take(level->world, &level->start) == CAROM_OK ||
           json_fail_for_memory(&level->config.document);
}

/* An error's line and column count from the start of the config. This makes them count from the start of the
 * file. */
static void locate_error_in_file(carom_error *error, memory *heap, const void *bytes, size_t length) {
    json_document file;
    carom_error ignored;
    if (json_parse(&file, heap, bytes, length, &ignored)) {
        json_value object = json_member(json_root(&file), "stage");
        json_place start = json_exists(object) ? json_place_of(object) : (json_place){1, 1};
        error->column += error->line == 1 ? start.column - 1 : 0;
        error->line += start.line - 1;
    } else {
        error->line = error->column = 0; /* a saved world */
    }
    json_free(&file);
}

level *level_create(memory *heap, const carom_world_def *host, const void *bytes, size_t length,
                    carom_error *error) {
    level *made = memory_allocate(heap, sizeof *made);
    if (!made) {
        error_no_memory(error);
        return NULL;
    }
    *made = (level){.source_hash = hash_bytes(bytes, length)};
    if (carom_scene_load(bytes, length, host, &made->world, error) == CAROM_OK) {
        if (build(made, heap)) {
            return made;
        }
        *error = made->error;
        if (error->line > 0) {
            locate_error_in_file(error, heap, bytes, length);
        }
    }
    level_destroy(made, heap);
    return NULL;
}

void level_destroy(level *old, memory *heap) {
    if (old) {
        array_free(heap, &old->driven);
        array_free(heap, &old->contacts);
        tuning_free(&old->tuning, heap);
        actors_free(&old->actors, heap);
        config_free(&old->config, heap);
        carom_world_destroy(old->world);
        memory_release(heap, old);
    }
}
