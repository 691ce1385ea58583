/* What an SVG's use elements bring in. */
#include "import/svg.h"

#include "import/text.h"

const char *svg_link(const node *use) {
    return node_text(use, node_child(use, "href") ? "href" : "xlink:href");
}

const node *svg_target(table *ids, const node *use) {
    const char *link = svg_link(use);
    return *link == '#' ? *table_slot_of_text(use->file->job, ids, link + 1) : NULL;
}

/* A depth-first count, memoised in `counts` for each link. One that leads nowhere, back to itself or too deep
 * counts as nothing, and is refused when it is read. */
static double count_elements(table *ids, table *counts, const node *element, uint32_t depth) {
    import_job *job = element->file->job;
    const node *target = same(svg_name(element), "use") ? svg_target(ids, element) : NULL;
    if (depth > IMPORT_MAX_DEPTH) {
        return 0;
    }
    if (target) {
        void **slot = table_slot_of_text(job, counts, svg_link(element));
        double *count = *slot;
        if (!count) {
            *slot = count = JOB_NEW(job, double);
            *count = count_elements(ids, counts, target, depth + 1);
        }
        return 1 + *count;
    }
    double total = 1;
    EACH_CHILD(child, element, NULL) {
        if (child->kind == NODE_PARENT && !same(svg_name(child), "defs") &&
            !same(svg_name(child), "symbol")) {
            total += count_elements(ids, counts, child, depth + 1);
        }
    }
    return total;
}

void svg_check_size(table *ids, const node *drawing) {
    table counts = {0};
    if (count_elements(ids, &counts, drawing, 0) > IMPORT_MAX_SHAPES) {
        node_fail(drawing, "with what it uses, this has more than the limit of %d elements",
                  IMPORT_MAX_SHAPES);
    }
}
