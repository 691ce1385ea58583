/* What the files that read SVG share. */
#ifndef CAROM_CLI_IMPORT_SVG_H
#define CAROM_CLI_IMPORT_SVG_H

#include "import/draft.h"

/* The CSS properties that bear on an outline. */
typedef enum svg_property {
    SVG_DISPLAY,
    SVG_VISIBILITY,
    SVG_FILL,
    SVG_FILL_RULE,
    SVG_STROKE,
    SVG_STROKE_WIDTH,
    SVG_CLIP_PATH, /* from here to SVG_MARKER_END, they are only noted */
    SVG_MASK,
    SVG_DASHES,
    SVG_MARKER,
    SVG_MARKER_START,
    SVG_MARKER_MID,
    SVG_MARKER_END,
    SVG_TRANSFORM,
    SVG_TRANSFORM_ORIGIN,
    SVG_PROPERTIES
} svg_property;

/* NULL where nothing is said. */
typedef struct svg_style {
    const char *of[SVG_PROPERTIES];
} svg_style;

typedef ARRAY(struct css_rule) style_sheet;

/* svg_style.c */
void svg_read_style_sheet(style_sheet *sheet, const node *element);
/* From the element's attributes, the sheet, its style attribute and its parent, by CSS's cascade. */
svg_style svg_style_of(const style_sheet *sheet, const node *element, const svg_style *parent);
/* An element's name, without the prefix of SVG's own namespace. */
const char *svg_name(const node *element);

/* svg_geometry.c */
/* Text such as "3mm" in user units. `whole` is what 100% is. `otherwise` is for no text, and for "auto". */
double svg_length(const node *element, const char *text, double whole, double otherwise);
affine svg_transform(const node *element, const char *text);
/* Reads the element's viewBox, if it has one. */
bool svg_view_box(const node *element, vec *corner, vec *size);
/* Fits a viewBox into a viewport at the origin, as the element's preserveAspectRatio says. */
affine svg_fit(const node *element, vec corner, vec size, vec viewport);

/* svg_use.c. `ids` has the drawing's elements by their ids. */
const char *svg_link(const node *use);
/* The element that its link names, or NULL. */
const node *svg_target(table *ids, const node *use);
/* Refuses a drawing of too many elements before any is made: a few nested uses can stand for billions. */
void svg_check_size(table *ids, const node *drawing);

/* svg_path.c: a chain or a loop for each subpath, under `map`, within `tolerance` pixels of its curves. */
figure_list svg_flatten_path(const node *element, const char *data, affine map, double tolerance);

#endif
