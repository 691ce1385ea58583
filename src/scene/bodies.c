/* Reading a body and its shapes into a plan, and building the plan. */
#include "math/vec.h"
#include "scene/tiles.h"
#include "json/read.h"

enum { SCENE_FEW_SHAPES = 16 };

static bool scene_plan_points(scene_loader *loader, json_value list, const char *key, shape_plan *planned) {
    if (json_type_of(list) != JSON_ARRAY || json_type_of(json_first(list)) != JSON_ARRAY) {
        return json_fail(list, "%s needs a list of points, like [[0, 0], [2, 1]]", key);
    }
    JSON_EACH(item, list) {
        carom_vec point;
        if (!json_read_vec(item, "a point", &point)) {
            return false;
        }
        if (!array_push(loader->heap, &loader->plan.points, point)) {
            return json_fail_for_memory(loader->document);
        }
        planned->def.point_count++;
    }
    return true;
}

static bool scene_check_size_of(json_value outline, const char *key, double size) {
    carom_error *error = outline.document->error;
    return check_number(key, size, INPUT_LEAST, INPUT_LIMIT, error) == CAROM_OK || json_blame(outline, error);
}

static bool scene_plan_outline(scene_loader *loader, shape_plan *planned) {
    carom_shape_def *def = &planned->def;
    json_value outline;
    int32_t index = 0;
    while (scene_outline_key(index) && !json_exists(json_member(planned->source, scene_outline_key(index)))) {
        index++;
    }
    if (def->tile != 0 && !scene_outline_key(index)) { /* it stays the box of a whole cell */
        return true;
    }
    if (!scene_read_one_of(planned->source, "a shape", scene_outline_key, &index, &outline)) {
        return false;
    }
    const char *key = scene_outline_key(index);
    def->kind = scene_kind_of_outline(index);
    switch (def->kind) {
    case CAROM_CIRCLE:
        return scene_refuse_both(planned->source, key, "radius") &&
               json_read_number(outline, "a circle's radius", &def->radius) &&
               scene_check_size_of(outline, "a circle's radius", def->radius);
    case CAROM_BOX:
        return json_read_vec(outline, key, &def->extent) &&
               scene_check_size_of(json_first(outline), "a box's width", def->extent.x) &&
               scene_check_size_of(json_next(json_first(outline)), "a box's height", def->extent.y);
    case CAROM_ELLIPSE:
        return json_read_vec(outline, key, &def->extent) &&
               scene_check_size_of(json_first(outline), "an ellipse's width", def->extent.x) &&
               scene_check_size_of(json_next(json_first(outline)), "an ellipse's height", def->extent.y);
    case CAROM_TILES:
        return def->tile == 0 ? scene_plan_cells(loader, outline, def)
                              : json_fail(outline, "a legend cannot hold tiles; use another outline");
    default:
        return scene_plan_points(loader, outline, key, planned);
    }
}

static bool scene_plan_holes(scene_loader *loader, json_value holes, shape_plan *planned) {
    if (!json_expect_array(holes, "holes")) {
        return false;
    }
    if (json_exists(holes) && planned->def.kind != CAROM_POLYGON) {
        return json_fail(json_key(holes), "only a polygon can have holes; remove them, or use a polygon");
    }
    JSON_EACH(hole, holes) {
        if (!array_push(loader->heap, &loader->plan.hole_starts, planned->def.point_count)) {
            return json_fail_for_memory(loader->document);
        }
        planned->def.hole_count++;
        if (!scene_plan_points(loader, hole, "a hole", planned)) {
            return false;
        }
    }
    return true;
}

static bool scene_plan_shape(scene_loader *loader, json_value source, const carom_shape_def *start);

/* An empty list of shapes makes a number empty, by a shape that is in no layer. */
static bool scene_plan_legend(scene_loader *loader, json_value legend, const carom_shape_def *tiles) {
    carom_shape_def start = scene_start_of_legend(tiles);
    start.kind = CAROM_BOX;
    start.extent = tiles->extent;
    JSON_EACH(member, legend) {
        bool is_list = json_type_of(member) == JSON_ARRAY;
        bool is_empty = is_list && json_count(member) == 0;
        carom_shape_def own = start;
        own.layers = is_empty ? 0 : own.layers;
        own.group = is_empty ? 0 : own.group;
        json_value item = is_list ? json_first(member) : member;
        do {
            if (!scene_read_tile_number(member, &own.tile) || !scene_plan_shape(loader, item, &own)) {
                return false;
            }
            loader->plan.shapes.at[loader->plan.shapes.count - 1].source = is_empty ? member : item;
        } while (is_list && !is_empty && json_exists(item = json_next(item)));
    }
    return true;
}

static bool scene_plan_shape(scene_loader *loader, json_value source, const carom_shape_def *start) {
    shape_plan planned = {*start, loader->plan.points.count, loader->plan.hole_starts.count,
                          loader->plan.cells.count, source};
    if (!json_bind(source, &loader->forms[FORM_SHAPE], &planned.def) ||
        !scene_plan_outline(loader, &planned) ||
        !scene_plan_holes(loader, json_member(source, "holes"), &planned) ||
        !scene_read_material(loader, json_member(source, "material"), &planned.def) ||
        !scene_read_switch(json_member(source, "zone"), &planned.def.zone)) {
        return false;
    }
    if (!array_push(loader->heap, &loader->plan.shapes, planned)) {
        return json_fail_for_memory(loader->document);
    }
    return planned.def.kind != CAROM_TILES ||
           scene_plan_legend(loader, json_member(source, "tiles.legend"), &planned.def);
}

static bool scene_plan_shapes(scene_loader *loader, json_value source) {
    carom_shape_def start = carom_shape_def_default();
    json_value only = json_member(source, "shape");
    json_value list = json_member(source, "shapes");
    if (!scene_read_material(loader, json_member(source, "material"), &start) ||
        !scene_refuse_both(source, "shape", "shapes") || !json_expect_array(list, "shapes")) {
        return false;
    }
    JSON_EACH(item, list) {
        if (!scene_plan_shape(loader, item, &start)) {
            return false;
        }
    }
    return !json_exists(only) || scene_plan_shape(loader, only, &start);
}

bool scene_plan_body(scene_loader *loader, json_value source) {
    body_plan *plan = &loader->plan;
    plan->source = source;
    plan->def = carom_body_def_default();
    plan->shapes.count = 0;
    plan->points.count = 0;
    plan->hole_starts.count = 0;
    plan->cells.count = 0;
    plan->thruster_source = json_member(source, "thruster");
    plan->mover_source = json_member(source, "mover");
    plan->thruster = carom_thruster_def_default();
    plan->mover = carom_mover_def_default();
    return json_bind(source, &loader->forms[FORM_BODY], &plan->def) && scene_plan_shapes(loader, source) &&
           json_bind(plan->thruster_source, &loader->forms[FORM_THRUSTER], &plan->thruster) &&
           json_bind(plan->mover_source, &loader->forms[FORM_MOVER], &plan->mover);
}

static bool scene_build_shape(scene_loader *loader, carom_body owner, const shape_plan *planned,
                              double scale) {
    carom_shape_def def = planned->def;
    if (!array_resize(loader->heap, &loader->scaled_points, def.point_count)) {
        return json_fail_for_memory(loader->document);
    }
    for (uint32_t i = 0; i < def.point_count; i++) {
        loader->scaled_points.at[i] = vec_scale(loader->plan.points.at[planned->first_point + i], scale);
    }
    def.points = def.point_count > 0 ? loader->scaled_points.at : NULL;
    def.hole_starts = def.hole_count > 0 ? loader->plan.hole_starts.at + planned->first_hole : NULL;
    def.radius *= scale;
    def.extent = vec_scale(def.extent, scale);
    def.offset = vec_scale(def.offset, scale);
    def.cells = def.kind == CAROM_TILES ? loader->plan.cells.at + planned->first_cell : NULL;
    def.legend_of = def.tile != 0 ? loader->last_tiles : def.legend_of;
    if (carom_shape_create(loader->world, owner, &def, def.cells ? &loader->last_tiles : NULL) == CAROM_OK) {
        return true;
    }
    /* The fields that have no key of their own are those of the outline. */
    const carom_error *cause = carom_world_error(loader->world);
    json_value outline = json_member(planned->source, scene_key_of_kind(def.kind));
    outline = json_exists(outline) ? outline : planned->source;
    return json_blame(json_find_field(planned->source, &loader->forms[FORM_SHAPE], cause->field, outline),
                      cause);
}

bool scene_build_body(scene_loader *loader, const carom_body_def *def, double scale) {
    const body_plan *plan = &loader->plan;
    carom_world *world = loader->world;
    /* A dynamic body weighs all its shapes as each is added, so one with many becomes dynamic afterwards. */
    carom_body_def at_first = *def;
    at_first.type =
        def->type == CAROM_DYNAMIC && plan->shapes.count > SCENE_FEW_SHAPES && plan->cells.count == 0
            ? CAROM_KINEMATIC
            : def->type;
    carom_body made;
    if (!scene_accepted(loader, carom_body_create(world, &at_first, &made), plan->source, FORM_BODY)) {
        return false;
    }
    array_append(&loader->bodies, made);
    EACH (shape_plan, planned, plan->shapes) {
        if (!scene_build_shape(loader, made, planned, scale)) {
            return false;
        }
    }
    if (at_first.type != def->type &&
        !scene_accepted(loader, carom_body_set(world, made, def), plan->source, FORM_BODY)) {
        return false;
    }
    if (json_exists(plan->thruster_source) &&
        !scene_accepted(loader, carom_thruster_set(world, made, &plan->thruster), plan->thruster_source,
                        FORM_THRUSTER)) {
        return false;
    }
    return !json_exists(plan->mover_source) ||
           scene_accepted(loader, carom_mover_set(world, made, &plan->mover), plan->mover_source, FORM_MOVER);
}
