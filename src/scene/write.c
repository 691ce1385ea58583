/* From a world to the text of a scene. The handles here all come from the world's own lists, so reading
 * them cannot fail; running out of memory is noted by the heap, and checked once at the end. */
#include "geometry/trapezoids.h"
#include "scene/body_index.h"
#include "scene/forms.h"
#include "scene/text.h"
#include "scene/tiles.h"
#include "step/joints/kinds.h"

#include <math.h>
#include <string.h>

typedef struct scene_writer {
    carom_world *world;
    json_writer json;
    scene_form forms[FORM_KINDS];
    body_index order;
    ARRAY(carom_shape) shapes, legend;
    ARRAY(carom_joint) joints;
    ARRAY(carom_field) fields;
    ARRAY(carom_action_def) actions;
} scene_writer;

void scene_write_layers(json_writer *json, uint32_t bits) {
    uint32_t count = 0;
    for (uint32_t rest = bits; rest; rest &= rest - 1) {
        count++;
    }
    bool inverted = count > SCENE_LAYERS / 2;
    if (inverted) {
        json_open_object(json, JSON_INLINE);
        json_write_key(json, "except");
    }
    json_open_array(json, JSON_INLINE);
    for (uint32_t rest = inverted ? ~bits : bits; rest; rest &= rest - 1) {
        json_write_word(json, lowest_bit(rest));
    }
    json_close(json);
    if (inverted) {
        json_close(json);
    }
}

static void scene_write_named(json_writer *json, const property *what, const void *value, void *user) {
    const scene_writer *writer = user;
    if (what->type == PROPERTY_LAYERS) {
        scene_write_layers(json, *(const uint32_t *)value);
        return;
    }
    carom_body handle = *(const carom_body *)value;
    carom_body_def def = carom_body_def_default();
    carom_body_get(writer->world, handle, &def);
    if (def.name) {
        json_write_string(json, def.name);
    } else {
        json_write_word(json, body_index_find(&writer->order, handle));
    }
}

/* The fields that differ from `baseline`, or from the defaults if that is NULL. A baseline of NaN makes
 * sure that a field is written. */
static void scene_write_fields(scene_writer *writer, form_kind kind, const void *def, const void *baseline) {
    const scene_form *form = &writer->forms[kind];
    json_write_fields(&writer->json, &form->json, def, baseline ? baseline : form->defaults);
}

static void scene_write_member(scene_writer *writer, const char *key, form_kind kind, const void *def) {
    json_open_member(&writer->json, key, JSON_INLINE);
    scene_write_fields(writer, kind, def, NULL);
    json_close(&writer->json);
}

/* Writes the material of `def` for the shapes that follow to start from, and returns such a start. */
static carom_shape_def scene_write_shared_material(scene_writer *writer, const carom_shape_def *def) {
    const json_form *form = &writer->forms[FORM_MATERIAL].json;
    carom_shape_def start = carom_shape_def_default();
    if (!json_same_fields(form, def, &start)) {
        scene_write_member(writer, "material", FORM_MATERIAL, def);
        json_copy_fields(form, &start, def);
    }
    return start;
}

static carom_shape_def scene_shape_def(const scene_writer *writer, carom_shape handle) {
    carom_shape_def def = carom_shape_def_default();
    carom_shape_get(writer->world, handle, &def);
    return def;
}

/* Writes the fields of a def, the group that can be switched off last, and leaves that group open if it has
 * anything to say. Its values are kept even while it is off, since a game may switch it on again. */
static bool scene_open_group(scene_writer *writer, form_kind kind, const char *key, bool on, const void *def,
                             void *baseline) {
    json_form group = scene_group_form(kind);
    json_copy_fields(&group, baseline, def);
    scene_write_fields(writer, kind, def, baseline);
    if (!on && json_same_fields(&group, def, writer->forms[kind].defaults)) {
        return false;
    }
    json_open_member(&writer->json, key, JSON_INLINE);
    if (!on) {
        json_write_key(&writer->json, "on");
        json_write_boolean(&writer->json, false);
    }
    json_write_fields(&writer->json, &group, def, writer->forms[kind].defaults);
    return true;
}

static void scene_write_walls(scene_writer *writer) {
    carom_shape_def start;
    for (int32_t side = 0; scene_wall_key(side); side++) {
        carom_shape handle;
        carom_world_wall(writer->world, side, &handle);
        carom_shape_def wall = scene_shape_def(writer, handle);
        if (side == 0) {
            start = scene_write_shared_material(writer, &wall);
        }
        if (!json_same_fields(&writer->forms[FORM_WALL].json, &wall, &start)) {
            json_open_member(&writer->json, scene_wall_key(side), JSON_INLINE);
            scene_write_fields(writer, FORM_WALL, &wall, &start);
            json_close(&writer->json);
        }
    }
}

static void scene_write_world(scene_writer *writer, const carom_world_def *def) {
    carom_world_def baseline = carom_world_def_default();
    if (!def->bounded && json_same_fields(&writer->forms[FORM_WORLD].json, def, &baseline)) {
        return;
    }
    json_open_member(&writer->json, "world", JSON_LINES);
    if (scene_open_group(writer, FORM_WORLD, "bounds", def->bounded, def, &baseline)) {
        if (def->bounded) {
            scene_write_walls(writer);
        }
        json_close(&writer->json);
    }
    json_close(&writer->json);
}

static void scene_write_ring(json_writer *json, const ring_list *rings, uint32_t ring) {
    json_open_array(json, JSON_INLINE);
    for (uint32_t i = ring_start(rings, ring); i < ring_start(rings, ring + 1); i++) {
        json_write_vec(json, rings->corners[i]);
    }
    json_close(json);
}

static void scene_write_outline(json_writer *json, const carom_shape_def *def) {
    ring_list rings = {def->points, def->point_count, def->hole_starts, def->hole_count};
    json_write_key(json, scene_key_of_kind(def->kind));
    if (def->kind == CAROM_CIRCLE) {
        json_write_number(json, def->radius);
    } else if (def->kind == CAROM_BOX || def->kind == CAROM_ELLIPSE) {
        json_write_vec(json, def->extent);
    } else {
        scene_write_ring(json, &rings, 0);
    }
    if (def->hole_count > 0) {
        json_write_key(json, "holes");
        json_open_array(json, JSON_INLINE);
        for (uint32_t ring = 1; ring <= def->hole_count; ring++) {
            scene_write_ring(json, &rings, ring);
        }
        json_close(json);
    }
}

static void scene_write_shape(scene_writer *writer, carom_shape handle, carom_shape_def baseline);

/* 0 past its end. */
static uint32_t scene_tile_in_legend(const scene_writer *writer, uint32_t index) {
    return index < writer->legend.count ? scene_shape_def(writer, writer->legend.at[index]).tile : 0;
}

static void scene_write_legend(scene_writer *writer, carom_shape_def start) {
    json_writer *json = &writer->json;
    json_open_member(json, "legend", JSON_LINES);
    for (uint32_t i = 0; i < writer->legend.count;) {
        uint32_t tile = scene_tile_in_legend(writer, i);
        bool is_list = scene_tile_in_legend(writer, i + 1) == tile;
        scene_write_tile_number(json, tile);
        if (is_list) {
            json_open_array(json, JSON_LINES);
        }
        for (; scene_tile_in_legend(writer, i) == tile; i++) {
            json_open_object(json, JSON_INLINE);
            scene_write_shape(writer, writer->legend.at[i], start);
            json_close(json);
        }
        if (is_list) {
            json_close(json);
        }
    }
    json_close(json);
}

static void scene_write_tiles(scene_writer *writer, carom_shape handle, const carom_shape_def *def) {
    json_writer *json = &writer->json;
    uint32_t count = 0;
    carom_tiles_legend(writer->world, handle, NULL, 0, &count);
    if (!array_resize(json->heap, &writer->legend, count)) {
        return;
    }
    carom_tiles_legend(writer->world, handle, writer->legend.at, count, NULL);
    bool in_legend[128] = {false};
    for (uint32_t i = 0; i < count && scene_tile_in_legend(writer, i) < 128; i++) {
        in_legend[scene_tile_in_legend(writer, i)] = true;
    }
    json_open_member(json, "tiles", JSON_LINES);
    scene_write_cells(json, def, in_legend);
    if (count > 0) {
        scene_write_legend(writer, scene_start_of_legend(def));
    }
    json_close(json);
}

static void scene_write_shape(scene_writer *writer, carom_shape handle, carom_shape_def baseline) {
    carom_shape_def own = scene_shape_def(writer, handle);
    const carom_shape_def *def = &own;
    baseline.radius = def->kind == CAROM_CIRCLE ? def->radius : baseline.radius;
    if (def->kind == CAROM_TILES) {
        scene_write_tiles(writer, handle, def);
    } else {
        scene_write_outline(&writer->json, def);
    }
    if (scene_open_group(writer, FORM_SHAPE, "zone", def->zone, def, &baseline)) {
        json_close(&writer->json);
    }
}

static void scene_write_shapes(scene_writer *writer, carom_body owner) {
    json_writer *json = &writer->json;
    uint32_t count = 0;
    carom_body_shapes(writer->world, owner, NULL, 0, &count);
    if (count == 0 || !array_resize(json->heap, &writer->shapes, count)) {
        return;
    }
    carom_body_shapes(writer->world, owner, writer->shapes.at, count, NULL);
    carom_shape_def def = scene_shape_def(writer, writer->shapes.at[0]);
    carom_shape_def start = scene_write_shared_material(writer, &def);
    if (count == 1) {
        json_open_member(json, "shape", JSON_INLINE);
        scene_write_shape(writer, writer->shapes.at[0], start);
    } else {
        json_write_key(json, "shapes");
        json_open_array(json, JSON_LINES);
        EACH (carom_shape, handle, writer->shapes) {
            json_open_object(json, JSON_INLINE);
            scene_write_shape(writer, *handle, start);
            json_close(json);
        }
    }
    json_close(json);
}

static void scene_write_body(scene_writer *writer, uint32_t index) {
    carom_body handle = writer->order.states.at[index].body;
    carom_body_def def = carom_body_def_default();
    carom_body_get(writer->world, handle, &def);
    scene_write_fields(writer, FORM_BODY, &def, NULL);
    scene_write_shapes(writer, handle);

    carom_bool fitted = 0;
    carom_thruster_def thruster = carom_thruster_def_default();
    carom_thruster_get(writer->world, handle, &thruster, &fitted);
    if (fitted) {
        scene_write_member(writer, "thruster", FORM_THRUSTER, &thruster);
    }
    carom_mover_def mover = carom_mover_def_default();
    carom_mover_get(writer->world, handle, &mover, &fitted);
    if (fitted) {
        scene_write_member(writer, "mover", FORM_MOVER, &mover);
    }
}

static void scene_write_joint(scene_writer *writer, uint32_t index) {
    carom_joint_def baseline = carom_joint_def_default();
    carom_joint_def def = baseline;
    carom_joint_get(writer->world, writer->joints.at[index], &def);
    baseline.type = -1;
    baseline.angle = kind_of_joint(def.type)->uses_angle ? NAN : baseline.angle;
    if (scene_open_group(writer, FORM_JOINT, "limits", def.limited, &def, &baseline)) {
        json_close(&writer->json);
    }
}

static void scene_write_field(scene_writer *writer, uint32_t index) {
    carom_field_def baseline = carom_field_def_default();
    carom_field_def def = baseline;
    carom_field_get(writer->world, writer->fields.at[index], &def);
    baseline.type = -1;
    scene_write_fields(writer, FORM_FIELD, &def, &baseline);
}

static void scene_write_action(scene_writer *writer, uint32_t index) {
    const carom_action_def *def = &writer->actions.at[index];
    carom_action_def baseline = carom_action_def_default();
    if (def->type == CAROM_ACTION_EXPLODE) {
        baseline.explosion_radius = NAN;
        scene_write_fields(writer, FORM_ACTION, def, &baseline);
        return;
    }
    carom_action_def timing = baseline;
    timing.at = def->at;
    timing.body = def->body;
    timing.duration = def->duration;
    timing.gravity_scale = def->gravity_scale;
    scene_write_fields(writer, FORM_ACTION, &timing, NULL);
    json_write_key(&writer->json, scene_action_key(def->type));
    if (def->type == CAROM_ACTION_JUMP) {
        json_write_boolean(&writer->json, def->amount != 0);
    } else if (def->type == CAROM_ACTION_THROTTLE) {
        json_write_number(&writer->json, def->amount);
    } else {
        json_write_vec(&writer->json, def->vector);
    }
}

static void scene_write_list(scene_writer *writer, const char *key, uint32_t count,
                             void (*write_keys)(scene_writer *, uint32_t index)) {
    if (count == 0) {
        return;
    }
    json_write_key(&writer->json, key);
    json_open_array(&writer->json, JSON_LINES);
    for (uint32_t i = 0; i < count && !writer->json.heap->failed; i++) {
        json_open_object(&writer->json, JSON_INLINE);
        write_keys(writer, i);
        json_close(&writer->json);
    }
    json_close(&writer->json);
}

/* The engine takes any text as the stage, but only a JSON object can be read back. */
static carom_status scene_write_stage(json_writer *json, const char *stage, carom_error *error) {
    if (!stage) {
        return CAROM_OK;
    }
    json_document document;
    carom_error cause;
    carom_status status = CAROM_OK;
    if (!json_parse(&document, json->heap, stage, strlen(stage), &cause)) {
        status = error_set(error, CAROM_ERR_ARG, "stage", "stage is not JSON: at line %u, column %u, %s",
                           (unsigned)cause.line, (unsigned)cause.column, cause.message);
    } else if (json_type_of(json_root(&document)) != JSON_OBJECT || document.depth == JSON_MAX_DEPTH) {
        status = error_set(error, CAROM_ERR_ARG, "stage",
                           "stage cannot go in a scene; use a JSON object, nested less than %d deep",
                           JSON_MAX_DEPTH);
    } else {
        size_t length = 0;
        const char *source = json_source(json_root(&document), &length);
        json_write_key(json, "stage");
        json_write_source(json, source, length);
    }
    json_free(&document);
    return status;
}

static bool scene_gather_lists(scene_writer *writer) {
    carom_world *world = writer->world;
    memory *heap = writer->json.heap;
    uint32_t joints = 0;
    uint32_t fields = 0;
    uint32_t actions = 0;
    heap->failed |= carom_world_joints(world, NULL, 0, &joints) != CAROM_OK;
    carom_world_fields(world, NULL, 0, &fields);
    carom_world_read_actions(world, NULL, sizeof(carom_action_def), 0, &actions);
    if (!body_index_build(&writer->order, heap, world) || !array_resize(heap, &writer->joints, joints) ||
        !array_resize(heap, &writer->fields, fields) || !array_resize(heap, &writer->actions, actions)) {
        return false;
    }
    carom_world_joints(world, writer->joints.at, joints, NULL);
    carom_world_fields(world, writer->fields.at, fields, NULL);
    carom_world_read_actions(world, writer->actions.at, sizeof(carom_action_def), actions, NULL);
    return true;
}

static carom_status scene_write_root(scene_writer *writer, carom_error *error) {
    if (writer->order.states.count > SCENE_MAX_BODIES) {
        return error_set(error, CAROM_ERR_LIMIT, "", "the world has %u bodies, and a scene holds at most %d",
                         (unsigned)writer->order.states.count, SCENE_MAX_BODIES);
    }
    carom_world_def def = carom_world_def_default();
    carom_world_get(writer->world, &def);
    json_open_object(&writer->json, JSON_LINES);
    json_write_key(&writer->json, "carom");
    json_write_word(&writer->json, SCENE_VERSION);
    scene_write_world(writer, &def);
    scene_write_list(writer, "bodies", writer->order.states.count, scene_write_body);
    scene_write_list(writer, "joints", writer->joints.count, scene_write_joint);
    scene_write_list(writer, "fields", writer->fields.count, scene_write_field);
    scene_write_list(writer, "actions", writer->actions.count, scene_write_action);
    carom_status status = scene_write_stage(&writer->json, def.stage, error);
    json_close(&writer->json);
    if (status == CAROM_OK && writer->json.out->count > JSON_MAX_BYTES) {
        return error_set(error, CAROM_ERR_LIMIT, "", "the scene would be larger than the limit of %d MiB",
                         JSON_MAX_BYTES >> 20);
    }
    return status;
}

carom_status scene_write_text(carom_world *world, memory *heap, byte_array *text, carom_error *error) {
    scene_writer writer = {.world = world, .json = {.heap = heap, .out = text}};
    for (int kind = 0; kind < FORM_KINDS; kind++) {
        writer.forms[kind] = scene_form_of((form_kind)kind);
        writer.forms[kind].json.write_named = scene_write_named;
        writer.forms[kind].json.user = &writer;
    }
    carom_status status = scene_gather_lists(&writer) ? scene_write_root(&writer, error) : CAROM_ERR_MEMORY;
    body_index_free(&writer.order, heap);
    array_free(heap, &writer.shapes);
    array_free(heap, &writer.legend);
    array_free(heap, &writer.joints);
    array_free(heap, &writer.fields);
    array_free(heap, &writer.actions);
    return heap->failed ? error_no_memory(error) : status;
}
