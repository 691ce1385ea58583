#include "import/draft.h"

#include <string.h>

#define GRAVITY 10.0 /* m/s², downward */

void draft_set_world(draft *self, settings world, double units_per_meter) {
    import_job *job = self->job;
    self->units_per_meter = units_per_meter;
    parse_numbers(settings_get(world, "units_per_meter"), &self->units_per_meter, 1);
    const setting defaults[] = {
        {FOR_WORLD, "gravity", job_format(job, "[0, %.15g]", GRAVITY * self->units_per_meter)},
        {FOR_WORLD, "units_per_meter", job_format(job, "%.15g", units_per_meter)},
        {FOR_WORLD, "y_axis", "\"down\""},
    };
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        self->world = settings_with(job, self->world, defaults[i]);
    }
    self->world = settings_merge(job, self->world, world);
}

void draft_show(draft *self, vec corner, vec size) {
    vec far = vec_add(corner, size);
    self->view_min = self->has_view ? vec_min(self->view_min, corner) : corner;
    self->view_max = self->has_view ? vec_max(self->view_max, far) : far;
    self->has_view = true;
}

/* The table keeps, for each name, how many bodies have asked for it. */
static const char *unique_name(draft *self, const char *wanted) {
    import_job *job = self->job;
    void **slot = table_slot_of_text(job, &self->names, wanted);
    if (!*slot) {
        *slot = JOB_NEW(job, unsigned);
    }
    unsigned *askers = *slot;
    if (++*askers == 1) {
        return wanted;
    }
    job_note(job, "names used twice, which go on as NAME-2, NAME-3", wanted);
    return unique_name(self, job_format(job, "%s-%u", wanted, *askers));
}

draft_body *draft_add_body(draft *self, draft_body body) {
    enum { MAX_NAME_BYTES = 255 };
    if (++self->body_count > IMPORT_MAX_SHAPES) {
        node_fail(body.source, "this makes more than the limit of %d bodies", IMPORT_MAX_SHAPES);
    }
    if (strlen(body.name) > MAX_NAME_BYTES || strlen(body.tag) > MAX_NAME_BYTES) {
        node_fail(body.source, "this has a name or class longer than the limit of %d bytes", MAX_NAME_BYTES);
    }
    draft_body *added = JOB_NEW(self->job, draft_body);
    *added = body;
    added->name = *body.name ? unique_name(self, body.name) : "";
    *(self->last_body ? &self->last_body->next : &self->first_body) = added;
    self->last_body = added;
    return added;
}

void draft_count_figure(draft *self, const draft_body *body, const figure *counted) {
    self->corner_count += counted->point_count;
    if (++self->shape_count > IMPORT_MAX_SHAPES || self->corner_count > IMPORT_MAX_CORNERS) {
        node_fail(body->source, "this makes more than the limit of %d shapes or %d corners",
                  IMPORT_MAX_SHAPES, IMPORT_MAX_CORNERS);
    }
}

void draft_add_figure(draft *self, draft_body *body, figure added, affine map, settings inherited) {
    draft_count_figure(self, body, &added);
    added.frame = affine_compose(map, added.frame);
    added.settings = settings_merge(self->job, inherited, added.settings);
    JOB_PUSH(self->job, &body->figures, added);
}

void draft_add_figures(draft *self, draft_body *body, const figure_list *added, affine map,
                       settings inherited) {
    EACH (figure, each, *added) {
        draft_add_figure(self, body, *each, map, inherited);
    }
}

figure figure_in_rectangle(figure_kind kind, vec corner, vec size) {
    return (figure){.kind = kind, .frame = affine_place(size, vec_mul_add(corner, size, 0.5))};
}

figure figure_through(import_job *job, figure_kind kind, const vec *points, uint32_t count) {
    vec *kept = job_allocate(job, count * sizeof *kept);
    uint32_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        kept[length] = tidy_point(points[i]);
        length += length == 0 || !vec_equal(kept[length], kept[length - 1]);
    }
    if (length > 2 && vec_equal(kept[0], kept[length - 1])) {
        length--;
        kind = kind == FIGURE_CHAIN ? FIGURE_LOOP : kind;
    }
    kind = kind == FIGURE_LOOP && length < 3 ? FIGURE_CHAIN : kind;
    return (figure){.kind = kind, .points = kept, .point_count = length, .frame = affine_identity()};
}
