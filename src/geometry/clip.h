/* The region that two hulls share. */
#ifndef CAROM_GEOMETRY_CLIP_H
#define CAROM_GEOMETRY_CLIP_H

#include "base/memory.h"
#include "geometry/manifold.h"
#include "geometry/outline.h"

/* Its mass properties at density 1, with the centroid in the world. `inside` is a point near the middle of
 * `shape`, in its frame. Polygons, and a circle that one face or another circle cuts, are exact; other curves
 * are right to about 0.1% of their radius. Out of memory, it sets heap.failed. */
INTERNAL mass_data clipped_mass(memory *heap, vec_array scratch[2], const posed_hull *shape, vec inside,
                                const posed_hull *window);

#endif
