/* A drawable is a shape or a piece of a scene's artwork, tessellated once into the points that are drawn. */
#ifndef CAROM_STAGE_LEVEL_DRAWABLE_H
#define CAROM_STAGE_LEVEL_DRAWABLE_H

#include "base/memory.h"
#include "carom/shape.h"
#include "util/rect.h"

typedef struct range {
    uint32_t first, count;
} range;

typedef enum drawable_kind {
    DRAWABLE_DISC,    /* at, radius */
    DRAWABLE_POLYGON, /* points, turning from +x toward +y; the last is the first again */
    DRAWABLE_LINE,    /* points, and radius as half its width */
    DRAWABLE_PAD,     /* points, as of a polygon: a box from its corner of least x and y */
    DRAWABLE_TILES,   /* points, as of a polygon, round the map; and legend. See view/tiles.h */
    DRAWABLE_TEXT     /* at, and radius as half its height */
} drawable_kind;

/* In its body's frame. */
typedef struct drawable {
    drawable_kind kind;
    uint32_t color; /* NO_COLOR for the body's */
    range points;
    uint32_t hole_points; /* the last so many go to and round its holes */
    vec at;
    double radius;
    double stroke; /* only its outline is drawn, this wide; 0 to fill it */
    const char *text;
    carom_shape shape; /* null for artwork */
    bool sensor, liquid;
    bool in_no_layer;
    vec wind;        /* of a zone */
    range legend;    /* of tiles, in the list of legends: a whole cell, and then their legend's shapes */
    double overhang; /* how far those may reach from a cell's centre */
    uint32_t tile;   /* of one of those: its number, or 0 for the whole cell */
} drawable;

typedef struct drawable_list {
    ARRAY(drawable) items;
    ARRAY(vec) points;
} drawable_list;

/* The new drawable, or NULL if memory runs out. */
drawable *drawable_add(memory *heap, drawable_list *list, const carom_shape_def *outline);
/* Whether the way from one point to the next is an edge, and not the way to or from a hole. */
bool drawable_has_edge(const drawable_list *list, const drawable *item, uint32_t index);
void drawable_list_free(memory *heap, drawable_list *list);
/* Grows `area` to hold a drawable whose body is at `frame`. */
rect drawable_bounds(const drawable_list *list, const drawable *item, pose frame, rect area);

#endif
