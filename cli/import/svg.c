/* An SVG drawing: each shape that it draws becomes a body. A fill is solid, and a line with no fill is a
 * chain as thick as its stroke. */
#include "import/svg.h"

#include "import/text.h"

#define UNITS_PER_METER 100.0
/* How far a curve's chords may stray from it: in pixels, and as a share of a small drawing's size. */
#define TOLERANCE 0.1
#define RELATIVE_TOLERANCE (1 / 2000.0)

typedef struct svg_reader {
    draft *draft;
    import_job *job;
    table ids;
    style_sheet sheet;
    double tolerance;
} svg_reader;

/* An element, with what it has from those around it. */
typedef struct svg_context {
    const node *element;
    const struct svg_context *parent;
    uint32_t depth;
    affine map;   /* to pixels */
    vec viewport; /* what percentages are of */
    svg_style style;
    settings settings;
    const char *name, *class;
    bool is_named_by_use; /* since every copy has the same ids */
} svg_context;

static const char *const shape_names[] = {"path", "rect",     "circle",  "ellipse",
                                          "line", "polyline", "polygon", NULL};
static const char *const picture_names[] = {"text", "image", "foreignObject", "flowRoot", NULL};
static const char *const animation_names[] = {"animate", "animateMotion", "animateTransform",
                                              "set",     "script",        NULL};

static bool says(const svg_context *here, svg_property which, const char *value) {
    return here->style.of[which] && same_ignoring_case(here->style.of[which], value);
}

static bool has(const svg_context *here, svg_property which) {
    return here->style.of[which] && !says(here, which, "none");
}

/* What a note calls it. */
static const char *label_of(const node *element) {
    const char *id = node_text(element, "id");
    return *id ? id
               : job_format(element->file->job, "%s on line %u", element->name,
                            (unsigned)element->place.line);
}

/* Two attributes, one along each axis. */
static vec lengths(const svg_context *here, const char *x, const char *y, vec otherwise) {
    const node *element = here->element;
    return (vec){svg_length(element, node_text(element, x), here->viewport.x, otherwise.x),
                 svg_length(element, node_text(element, y), here->viewport.y, otherwise.y)};
}

/* For a length that is along neither axis. */
static double diagonal_of(const svg_context *here) {
    return vec_length(here->viewport) / sqrt(2);
}

/* A rectangle with elliptic corners, which is what a rect, a circle and an ellipse each are. */
typedef struct rounded_box {
    vec corner, size, radii;
} rounded_box;

static rounded_box rounded_box_of(const svg_context *here, const char *kind) {
    vec radii = lengths(here, "rx", "ry", (vec){-1, -1});
    radii = vec_max((vec){radii.x < 0 ? radii.y : radii.x, radii.y < 0 ? radii.x : radii.y}, (vec){0, 0});
    if (same(kind, "rect")) {
        vec size = lengths(here, "width", "height", (vec){0, 0});
        radii = radii.x * radii.y > 0 ? vec_min(radii, vec_scale(size, 0.5)) : (vec){0, 0};
        return (rounded_box){lengths(here, "x", "y", (vec){0, 0}), size, radii};
    }
    if (same(kind, "circle")) {
        radii.x = radii.y = svg_length(here->element, node_text(here->element, "r"), diagonal_of(here), 0);
    }
    return (rounded_box){vec_sub(lengths(here, "cx", "cy", (vec){0, 0}), radii), vec_scale(radii, 2), radii};
}

/* Path data for it: each side, and then the corner after that side. */
static const char *rounded_box_path(import_job *job, rounded_box box) {
    vec r = box.radii;
    vec side = vec_mul_add(box.size, r, -2);
    const vec sides[] = {{side.x, 0}, {0, side.y}, {-side.x, 0}, {0, -side.y}};
    const vec corners[] = {{r.x, r.y}, {-r.x, r.y}, {-r.x, -r.y}, {r.x, -r.y}};
    const char *data = job_format(job, "M%.17g %.17g", box.corner.x + r.x, box.corner.y);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        data = job_format(job, "%s l%.17g %.17g a%.17g %.17g 0 0 1 %.17g %.17g", data, sides[i].x, sides[i].y,
                          r.x, r.y, corners[i].x, corners[i].y);
    }
    return job_format(job, "%s z", data);
}

static figure_list path_figures(svg_reader *self, const svg_context *here, const char *data) {
    import_job *job = self->job;
    figure_list lines = svg_flatten_path(here->element, data, here->map, self->tolerance);
    figure_list polygons = {0};
    if (!says(here, SVG_FILL, "none") && lines.count > 0) {
        fill_rule rule = says(here, SVG_FILL_RULE, "evenodd") ? FILL_EVEN_ODD : FILL_NONZERO;
        fill_outlines(self->draft, lines.at, lines.count, rule, &polygons);
    }
    if (polygons.count > 0) {
        array_free(&job->heap, &lines);
        return polygons;
    }
    double width = has(here, SVG_STROKE)
                       ? svg_length(here->element, here->style.of[SVG_STROKE_WIDTH], diagonal_of(here), 1)
                       : 0;
    EACH (figure, line, lines) {
        line->radius = width / 2 * affine_scale(here->map);
    }
    return lines;
}

static figure_list box_figures(svg_reader *self, const svg_context *here, rounded_box box) {
    figure_list figures = {0};
    bool is_ellipse = vec_equal(vec_scale(box.radii, 2), box.size);
    if (!(box.size.x > 0 && box.size.y > 0)) {
        return figures;
    }
    if (says(here, SVG_FILL, "none") || !(is_ellipse || vec_is_zero(box.radii))) {
        return path_figures(self, here, rounded_box_path(self->job, box));
    }
    figure whole = figure_in_rectangle(is_ellipse ? FIGURE_ELLIPSE : FIGURE_BOX, box.corner, box.size);
    whole.frame = affine_compose(here->map, whole.frame);
    if (tidy(vec_length(whole.frame.x)) > 0 && tidy(vec_length(whole.frame.y)) > 0) {
        JOB_PUSH(self->job, &figures, whole);
    }
    return figures;
}

static figure_list figures_of(svg_reader *self, const svg_context *here) {
    const char *kind = svg_name(here->element);
    if (same(kind, "path")) {
        return path_figures(self, here, node_text(here->element, "d"));
    }
    if (same(kind, "line")) {
        vec from = lengths(here, "x1", "y1", (vec){0, 0});
        vec to = lengths(here, "x2", "y2", (vec){0, 0});
        return path_figures(self, here,
                            job_format(self->job, "M%.17g %.17g %.17g %.17g", from.x, from.y, to.x, to.y));
    }
    if (starts_with(kind, "poly")) {
        const char *points = skip_space(node_text(here->element, "points"));
        return path_figures(self, here,
                            *points ? job_format(self->job, "M%s%s", points, same(kind, "polygon") ? "z" : "")
                                    : "");
    }
    return box_figures(self, here, rounded_box_of(here, kind));
}

/* Of their bounding box. */
static vec centre_of(const figure_list *figures) {
    const figure *first = figures->at;
    vec least = first->points ? first->points[0] : first->frame.origin;
    vec most = least;
    EACH (const figure, each, *figures) {
        for (uint32_t i = 0; i < each->point_count; i++) {
            least = vec_min(least, each->points[i]);
            most = vec_max(most, each->points[i]);
        }
    }
    return tidy_point(vec_lerp(least, most, 0.5));
}

static void read_shape(svg_reader *self, const svg_context *here) {
    figure_list figures = figures_of(self, here);
    if (figures.count == 0) {
        job_note(self->job, "shapes left out, as they have no size", label_of(here->element));
        return;
    }
    if (has(here, SVG_STROKE) && figures.at->kind != FIGURE_CHAIN && figures.at->kind != FIGURE_LOOP) {
        job_note(self->job, "filled shapes whose stroke was left out", label_of(here->element));
    }
    vec centre = centre_of(&figures);
    draft_body *body = draft_add_body(self->draft, (draft_body){.source = here->element,
                                                                .name = here->name,
                                                                .tag = here->class,
                                                                .position = centre,
                                                                .settings = here->settings});
    if (!settings_say_not_solid(here->settings)) {
        draft_add_figures(self->draft, body, &figures, affine_move(vec_negate(centre)), here->settings);
    }
    array_free(&self->job->heap, &figures);
}

static settings data_attributes(const node *element, unsigned owners) {
    settings found = {0};
    EACH_CHILD(each, element, NULL) {
        if (each->kind == NODE_VALUE && starts_with(each->name, "data-") && !same(each->name, "data-name")) {
            settings_read(&found, owners, each->name + strlen("data-"), each);
        }
    }
    return found;
}

/* What the user called it in Inkscape or Illustrator, or else its id. */
static const char *name_of(const node *element) {
    const node *label = node_child(element, "inkscape:label");
    label = label ? label : node_child(element, "data-name");
    return label ? label->text : node_text(element, "id");
}

static svg_context enter(svg_reader *self, const svg_context *parent, const node *element) {
    svg_context here = *parent;
    here.element = element;
    here.parent = parent;
    if (++here.depth > IMPORT_MAX_DEPTH) {
        node_fail(element, "with what it uses, this is nested deeper than the limit of %d", IMPORT_MAX_DEPTH);
    }
    here.style = svg_style_of(&self->sheet, element, &parent->style);
    here.map = affine_compose(parent->map, svg_transform(element, here.style.of[SVG_TRANSFORM]));
    unsigned owners = FOR_BODY | FOR_SHAPE | (parent->element ? 0 : FOR_WORLD);
    here.settings = settings_merge(self->job, parent->settings, data_attributes(element, owners));
    here.name = parent->is_named_by_use ? parent->name : name_of(element);
    here.is_named_by_use |= same(svg_name(element), "use") && *here.name;
    here.class = node_child(element, "class") ? node_text(element, "class") : parent->class;
    for (svg_property which = SVG_CLIP_PATH; which <= SVG_MARKER_END; which++) {
        if (has(&here, which)) {
            job_note(self->job, "imported without their clip, mask, dashes or markers", label_of(element));
        }
    }
    if (has(&here, SVG_TRANSFORM) && has(&here, SVG_TRANSFORM_ORIGIN)) {
        node_fail(element,
                  "transform-origin cannot be imported; put it into the transform, as in rotate(30 8 8)");
    }
    return here;
}

/* For an svg or a symbol, whose viewport has this size. */
static void enter_viewport(svg_context *here, vec size) {
    vec corner;
    here->viewport = size;
    if (svg_view_box(here->element, &corner, &here->viewport)) {
        here->map = affine_compose(here->map, svg_fit(here->element, corner, here->viewport, size));
    }
}

static void read_element(svg_reader *self, const svg_context *parent, const node *element);

static void read_children(svg_reader *self, const svg_context *here) {
    EACH_CHILD(child, here->element, NULL) {
        if (child->kind == NODE_PARENT && !same(svg_name(child), "symbol")) {
            read_element(self, here, child);
        }
    }
}

static void read_use(svg_reader *self, svg_context *here) {
    const node *element = here->element;
    const char *link = svg_link(element);
    const node *target = svg_target(&self->ids, element);
    if (!target) {
        node_fail(element, "this uses \"%.80s\", which is not the #id of anything in this file", link);
    }
    for (const svg_context *outer = here; outer; outer = outer->parent) {
        if (outer->element == target) {
            node_fail(element, "this uses \"%.80s\", which it is a part of", link);
        }
    }
    here->map = affine_compose(here->map, affine_move(lengths(here, "x", "y", (vec){0, 0})));
    read_element(self, here, target);
}

/* The use element that brings it in may give it another size. */
static void read_inner_svg(svg_reader *self, svg_context *here) {
    vec size = lengths(here, "width", "height", here->viewport);
    if (same(svg_name(here->parent->element), "use")) {
        size = lengths(here->parent, "width", "height", size);
    }
    here->map = affine_compose(here->map, affine_move(lengths(here, "x", "y", (vec){0, 0})));
    enter_viewport(here, size);
    read_children(self, here);
}

/* A switch draws the first child that asks for no extension. */
static void read_switch(svg_reader *self, const svg_context *here) {
    EACH_CHILD(child, here->element, NULL) {
        if (child->kind == NODE_PARENT && !node_child(child, "requiredExtensions")) {
            read_element(self, here, child);
            return;
        }
    }
}

/* Other elements draw nothing by themselves: defs, gradients, metadata and editors' own. */
static void read_element(svg_reader *self, const svg_context *parent, const node *element) {
    const char *kind = svg_name(element);
    bool is_shape = is_among(kind, shape_names);
    svg_context here = enter(self, parent, element);
    if (says(&here, SVG_DISPLAY, "none") ||
        (is_shape && (says(&here, SVG_VISIBILITY, "hidden") || says(&here, SVG_VISIBILITY, "collapse")))) {
        job_note(self->job, "left out, as they are hidden", label_of(element));
    } else if (is_shape) {
        read_shape(self, &here);
    } else if (same(kind, "g") || same(kind, "a")) {
        read_children(self, &here);
    } else if (same(kind, "use")) {
        read_use(self, &here);
    } else if (same(kind, "svg") || same(kind, "symbol")) {
        read_inner_svg(self, &here);
    } else if (same(kind, "switch")) {
        read_switch(self, &here);
    } else if (is_among(kind, picture_names)) {
        job_note(self->job, "text and images left out (convert them to paths)", label_of(element));
    }
}

/* Finds the ids and the style sheets, which count wherever they are. */
static void index_elements(svg_reader *self, const node *element) {
    void **slot = table_slot_of_text(self->job, &self->ids, node_text(element, "id"));
    if (!*slot && *node_text(element, "id")) {
        *slot = (void *)element;
    }
    if (same(svg_name(element), "style")) {
        svg_read_style_sheet(&self->sheet, element);
    } else if (is_among(svg_name(element), animation_names)) {
        job_note(self->job, "animations and scripts left out", label_of(element));
    }
    EACH_CHILD(child, element, NULL) {
        if (child->kind == NODE_PARENT) {
            index_elements(self, child);
        }
    }
}

/* In pixels. What the drawing does not say comes from its viewBox, and is 0 if it has none. */
static vec page_size(const node *drawing) {
    vec corner;
    vec box = {0, 0};
    vec size = {svg_length(drawing, node_text(drawing, "width"), 0, 0),
                svg_length(drawing, node_text(drawing, "height"), 0, 0)};
    if (!svg_view_box(drawing, &corner, &box) || (size.x > 0 && size.y > 0)) {
        return size;
    }
    return vec_scale(box, size.x > 0 ? size.x / box.x : size.y > 0 ? size.y / box.y : 1);
}

void read_svg(draft *self, const node *drawing) {
    svg_reader reader = {.draft = self, .job = self->job, .tolerance = TOLERANCE};
    index_elements(&reader, drawing);
    svg_check_size(&reader.ids, drawing);
    svg_context outside = {.map = affine_identity(), .class = ""};
    svg_context root = enter(&reader, &outside, drawing);
    draft_set_world(self, root.settings, UNITS_PER_METER);
    vec size = page_size(drawing);
    if (tidy(size.x) > 0 && tidy(size.y) > 0) {
        draft_show(self, (vec){0, 0}, size);
        reader.tolerance = min_f64(TOLERANCE, RELATIVE_TOLERANCE * max_f64(size.x, size.y));
    }
    enter_viewport(&root, size);
    read_children(&reader, &root);
}
