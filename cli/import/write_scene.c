/* Writes a draft as a scene, each figure as the simplest shape that it is. */
#include "base/number.h"
#include "import/draft.h"
#include "scene/tiles.h"

/* In metres: about what a platform game shows at once. */
static const vec camera_size = {40, 24};

static void write_length(json_writer *json, const char *key, double length) {
    if (tidy(length) != 0) {
        json_write_key(json, key);
        json_write_number(json, tidy(length));
    }
}

static void write_pair(json_writer *json, const char *key, vec pair) {
    json_write_key(json, key);
    json_write_vec(json, tidy_point(pair));
}

static void write_text(json_writer *json, const char *key, const char *text) {
    if (*text) {
        json_write_key(json, key);
        json_write_string(json, text);
    }
}

static void write_pose(json_writer *json, const char *key, vec position, double angle) {
    if (!vec_is_zero(tidy_point(position))) {
        write_pair(json, key, position);
    }
    if (angle != 0) {
        json_write_key(json, "angle");
        json_write_number(json, angle);
    }
}

static void write_points(json_writer *json, affine frame, const vec *points, uint32_t count) {
    json_open_array(json, JSON_INLINE);
    for (uint32_t i = 0; i < count; i++) {
        json_write_vec(json, tidy_point(affine_point(frame, points[i])));
    }
    json_close(json);
}

static void write_box(json_writer *json, affine frame) {
    static const vec corners[] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    if (affine_is_upright(frame)) {
        write_pair(json, "box", affine_extent(frame));
        write_pose(json, "offset", frame.origin, 0);
    } else if (is_right_angle(frame.x, frame.y)) {
        write_pair(json, "box", (vec){vec_length(frame.x), vec_length(frame.y)});
        write_pose(json, "offset", frame.origin, angle_of(frame.x));
    } else {
        json_write_key(json, "polygon");
        write_points(json, frame, corners, COUNT_OF(corners));
    }
}

/* An affine image of a circle is an ellipse. Its axes are the images of the two diameters that stay
 * perpendicular, which a Jacobi rotation finds. */
static void write_ellipse(json_writer *json, affine frame) {
    if (!is_right_angle(frame.x, frame.y)) {
        vec twice = {dot(frame.x, frame.x) - dot(frame.y, frame.y), 2 * dot(frame.x, frame.y)};
        frame = affine_compose(frame, affine_turn(angle_of(twice) / 2, (vec){0, 0}));
    }
    bool is_upright = affine_is_upright(frame);
    vec size =
        tidy_point(is_upright ? affine_extent(frame) : (vec){vec_length(frame.x), vec_length(frame.y)});
    if (size.x == size.y) {
        json_write_key(json, "circle");
        json_write_number(json, size.x / 2);
    } else {
        write_pair(json, "ellipse", size);
    }
    write_pose(json, "offset", frame.origin, is_upright || size.x == size.y ? 0 : angle_of(frame.x));
}

static void write_polygon(json_writer *json, const figure *polygon) {
    for (uint32_t ring = 0, start = 0; ring <= polygon->hole_count; ring++) {
        if (ring == 0) {
            json_write_key(json, "polygon");
        } else if (ring == 1) {
            json_write_key(json, "holes");
            json_open_array(json, JSON_LINES);
        }
        uint32_t end = ring < polygon->hole_count ? polygon->hole_starts[ring] : polygon->point_count;
        write_points(json, polygon->frame, polygon->points + start, end - start);
        start = end;
    }
    if (polygon->hole_count > 0) {
        json_close(json);
    }
}

static void write_chain(json_writer *json, const figure *chain) {
    double radius = tidy(chain->radius * affine_scale(chain->frame));
    json_write_key(json, chain->point_count > 2 ? "chain" : radius > 0 ? "capsule" : "segment");
    write_points(json, chain->frame, chain->points, chain->point_count);
    write_length(json, "radius", radius);
    if (chain->kind == FIGURE_LOOP) {
        json_write_key(json, "closed");
        json_write_boolean(json, true);
    }
}

static void write_outline(json_writer *json, const figure *shape) {
    switch (shape->kind) {
    case FIGURE_BOX:
        write_box(json, shape->frame);
        break;
    case FIGURE_ELLIPSE:
        write_ellipse(json, shape->frame);
        break;
    case FIGURE_POLYGON:
        write_polygon(json, shape);
        break;
    default:
        write_chain(json, shape);
    }
}

/* A legend's outlines are about the cell's centre, and one that fills the cell is left unsaid. */
static void write_entry(import_job *job, json_writer *json, const grid *cells, const cell_entry *entry) {
    json_write_key(json, count_text(entry->number).text);
    if (entry->figures.count > 1) {
        json_open_array(json, JSON_LINES);
    }
    EACH (figure, each, entry->figures) {
        json_open_object(json, JSON_INLINE);
        if (!fills_cell(cells, each)) {
            figure centred = *each;
            centred.frame.origin = vec_mul_add(each->frame.origin, cells->cell_size, -0.5);
            write_outline(json, &centred);
        }
        settings_write(job, json, each->settings, FOR_SHAPE);
        json_close(json);
    }
    if (entry->figures.count > 1) {
        json_close(json);
    }
}

static void write_tiles(import_job *job, json_writer *json, const draft_tiles *tiles) {
    const grid *cells = tiles->grid;
    index_array numbers = {0};
    JOB_NEED(job, array_resize(&job->heap, &numbers, cells->cells.count));
    for (uint32_t i = 0; i < numbers.count; i++) {
        const cell_entry *entry = &cells->legend.at[cells->cells.at[i]];
        numbers.at[i] = entry->tiles == tiles ? entry->number : 0;
    }
    carom_shape_def def =
        carom_tiles(cells->cell_size.x, cells->cell_size.y, cells->columns, cells->rows, numbers.at);
    json_open_member(json, "tiles", JSON_LINES);
    scene_write_cells(json, &def, (const bool[128]){false});
    array_free(&job->heap, &numbers);
    if (tiles->legend.count > 0) {
        json_open_member(json, "legend", JSON_LINES);
        EACH (uint32_t, index, tiles->legend) {
            write_entry(job, json, cells, &cells->legend.at[*index]);
        }
        json_close(json);
    }
    json_close(json);
    write_pose(json, "offset", cells->origin, 0);
}

static void write_figure(import_job *job, json_writer *json, const figure *shape) {
    json_open_object(json, shape->kind == FIGURE_BOX ? JSON_UNBROKEN : JSON_INLINE);
    if (shape->kind == FIGURE_TILES) {
        write_tiles(job, json, shape->tiles);
    } else {
        write_outline(json, shape);
    }
    settings_write(job, json, shape->settings, FOR_SHAPE);
    json_close(json);
}

static void write_body(import_job *job, json_writer *json, draft_body *body) {
    json_open_object(json, JSON_INLINE);
    body->text_start = json->out->count;
    write_text(json, "name", body->name);
    write_text(json, "tag", body->tag);
    if (!*settings_get(body->settings, "type") && !settings_say_moving(body->settings)) {
        write_text(json, "type", "static");
    }
    write_pose(json, "position", body->position, body->angle);
    settings_write(job, json, body->settings, FOR_BODY);
    if (body->figures.count == 1) {
        json_write_key(json, "shape");
        write_figure(job, json, body->figures.at);
    } else if (body->figures.count > 1) {
        json_write_key(json, "shapes");
        json_open_array(json, JSON_LINES);
        EACH (figure, each, body->figures) {
            write_figure(job, json, each);
        }
        json_close(json);
    }
    json_close(json);
}

/* The first character that has a name, or NULL. */
static const char *player_name(const draft *self) {
    for (const draft_body *body = self->first_body; body; body = body->next) {
        if (*body->name && settings_have(body->settings, FOR_BODY, "mover.")) {
            return body->name;
        }
    }
    return NULL;
}

/* The playground shows the whole level, or follows the character through a large one. */
static void write_stage(const draft *self, json_writer *json) {
    json_open_member(json, "stage", JSON_LINES);
    json_open_member(json, "view", JSON_INLINE);
    write_pair(json, "min", self->view_min);
    write_pair(json, "max", self->view_max);
    json_close(json);
    vec whole = vec_sub(self->view_max, self->view_min);
    vec shown = vec_min(whole, vec_scale(camera_size, self->units_per_meter));
    const char *player = player_name(self);
    if (player && !vec_equal(shown, whole)) {
        json_open_member(json, "camera", JSON_INLINE);
        write_text(json, "follow", player);
        write_pair(json, "size", shown);
        json_close(json);
    }
    json_close(json);
}

byte_array draft_write_scene(draft *self) {
    import_job *job = self->job;
    byte_array text = {0};
    json_writer json = {.heap = &job->heap, .out = &text};
    json_open_object(&json, JSON_LINES);
    json_write_key(&json, "carom");
    json_write_number(&json, 1);
    json_open_member(&json, "world", JSON_INLINE);
    settings_write(job, &json, self->world, FOR_WORLD);
    json_close(&json);
    json_write_key(&json, "bodies");
    json_open_array(&json, JSON_LINES);
    for (draft_body *body = self->first_body; body; body = body->next) {
        write_body(job, &json, body);
    }
    json_close(&json);
    if (self->has_view) {
        write_stage(self, &json);
    }
    json_close(&json);
    JOB_NEED(job, !json.failed);
    return text;
}
