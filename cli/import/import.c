/* Picks the reader, and checks what it made. */
#include "import/import.h"

#include "import/draft.h"
#include "import/text.h"

static void read_level(draft *self) {
    import_job *job = self->job;
    const import_request *request = job->request;
    const node *root = document_parse(job, request->path, request->bytes, request->length);
    bool is_ldtk = node_child(root, "jsonVersion") || node_child(root, "pxWid");
    if (request->level && !is_ldtk) {
        job_fail(job, "--level is for LDtk projects, and this is not one");
    }
    if (is_ldtk) {
        read_ldtk(self, root);
    } else if (same(root->name, "svg") || same(root->name, "svg:svg")) {
        read_svg(self, root);
    } else if (same(root->name, "map") || (root->file->is_json && node_child(root, "orientation"))) {
        read_tiled(self, root);
    } else if (node_child(root, "carom")) {
        job_fail(job, "this is a scene already");
    } else if (node_child(root, "maps") || node_child(root, "patterns")) {
        job_fail(job, "this is a world of Tiled's; import each of its maps");
    } else if (node_child(root, "tilewidth") || node_child(root, "object")) {
        job_fail(job, "this is a tileset or a template of Tiled's; give the map that uses it");
    } else {
        job_fail(job, "this is not a Tiled map, an LDtk project or an SVG drawing");
    }
    job_check_solid_names(job);
}

/* The body that is written on a line of the scene, or NULL. */
static const draft_body *body_on_line(const draft *self, const byte_array *scene, uint32_t line) {
    uint32_t end = 0;
    for (; end < scene->count && line > 0; end++) {
        line -= scene->at[end] == '\n';
    }
    const draft_body *found = NULL;
    for (const draft_body *body = self->first_body; body && body->text_start < end; body = body->next) {
        found = body;
    }
    return found;
}

/* Whatever the engine refuses is reported at its place in the editor's file. */
static void check_scene(const draft *self, const byte_array *scene) {
    carom_world *world = NULL;
    carom_error error;
    carom_status status = carom_scene_load(scene->at, scene->count, NULL, &world, &error);
    carom_world_destroy(world);
    JOB_NEED(self->job, status != CAROM_ERR_MEMORY);
    if (status != CAROM_OK) {
        const draft_body *body = body_on_line(self, scene, error.line);
        if (body) {
            node_fail(body->source, "this cannot be a body: %s", error.message);
        }
        job_fail(self->job, "%s", error.message);
    }
}

static void convert(import_job *job, memory *heap) {
    draft made = {.job = job};
    read_level(&made);
    byte_array scene = draft_write_scene(&made);
    check_scene(&made, &scene);
    const char *notes = job_notes_text(job);
    import_result *result = job->result;
    result->bodies = made.body_count;
    result->shapes = made.shape_count;
    JOB_NEED(job, array_resize(heap, &result->scene, scene.count) &&
                      array_resize(heap, &result->notes, strlen(notes) + 1));
    memcpy(result->scene.at, scene.at, scene.count);
    memcpy(result->notes.at, notes, result->notes.count);
}

/* The job lives in the caller's frame, where longjmp leaves its value defined. */
static bool try_to_convert(import_job *job, memory *heap) {
    if (setjmp(job->on_failure) != 0) {
        return false;
    }
    convert(job, heap);
    return true;
}

bool import_level(const import_request *request, memory *heap, import_result *result) {
    *result = (import_result){0};
    import_job job;
    job_start(&job, request, result);
    bool converted = try_to_convert(&job, heap);
    job_free(&job);
    if (!converted) {
        array_free(heap, &result->scene);
    }
    return converted;
}
