/* Walks each tree along the ray, nearest child first, and shortens the ray at each hit. */
#include "sim/shape_cast.h"

#include "sim/images.h"

typedef struct cast_traversal {
    shape_cast *cast;
    const posed_hull *moving;
    const tree *tree;
    part_search search;
} cast_traversal;

/* A little beyond the nearest hit, since the tree is walked in floats. */
static float max_tree_fraction(const shape_cast *cast) {
    return (float)cast->hit.fraction * (1 + 0x1p-20F);
}

static void cast_against(shape_cast *cast, const posed_hull *moving, uint32_t part_id,
                         const posed_hull *target) {
    cast_hit hit;
    if (cast_hull(moving, cast->travel, target, cast->hit.fraction, cast->sim->tolerance.zero_gap, &hit) &&
        (hit.fraction < cast->hit.fraction || part_id < cast->part_id) &&
        cast->accepts(cast, part_id, &hit)) {
        cast->part_id = part_id;
        cast->nearest = cast->tried;
        cast->hit = hit;
    }
}

aabb box_of_cast(const shape_cast *cast, const posed_hull *moving) {
    posed_hull end = {moving->shape, {vec_add(moving->frame.position, cast->travel), moving->frame.rotation}};
    double margin = cast->sim->tolerance.zero_gap;
    return aabb_union(posed_hull_aabb(moving, margin), posed_hull_aabb(&end, margin));
}

static void cast_against_images(shape_cast *cast, const posed_hull *moving, uint32_t part_id) {
    posed_hull image = posed_part_near(cast->sim, &cast->sim->parts.at[part_id], moving);
    vec nearest = image.frame.position;
    image_range range =
        images_over(cast->sim, image.shape.endless, posed_hull_aabb(&image, 0), box_of_cast(cast, moving));
    for (int i = 0; i < image_count(&range); i++) {
        image.frame.position = vec_add(nearest, shift_of_image(&range, i));
        cast_against(cast, moving, part_id, &image);
    }
}

static bool try_part(void *context, const placed_part *found) {
    const cast_traversal *walk = context;
    shape_cast *cast = walk->cast;
    if (!cast->filter(cast, found->id)) {
        return false;
    }
    cast->tried = *found;
    if (wraps(&cast->sim->broad.wrap) && found->cell == NONE) {
        cast_against_images(cast, walk->moving, found->id);
    } else {
        posed_hull target = posed_placed_part(cast->sim, found);
        cast_against(cast, walk->moving, found->id, &target);
    }
    return false;
}

static float cast_against_leaf(uint32_t index, void *context) {
    const cast_traversal *walk = context;
    const struct sim *sim = walk->cast->sim;
    uint32_t part_id = walk->tree->items.at[index - tree_first_leaf(walk->tree)];
    const struct body *owner = &sim->bodies.at[sim->broad.proxies.at[part_id].owner];
    PREFETCH(&owner->motion);
    PREFETCH(&owner->rotation);
    visit_part(sim, part_id, &walk->search);
    return max_tree_fraction(walk->cast);
}

void run_shape_cast(shape_cast *cast, const posed_hull *moving) {
    const broadphase *broad = &cast->sim->broad;
    double rounding = 0x1p-21 * vec_norm1(cast->travel);
    aabb box = posed_hull_aabb(moving, cast->sim->tolerance.zero_gap + rounding);
    cast_traversal walk = {cast, moving, NULL, {box, cast->travel, &cast->hit.fraction, try_part, &walk}};
    tree_ray ray = {box, (float)cast->travel.x, (float)cast->travel.y, cast_against_leaf, &walk};
    if (wraps(&broad->wrap)) { /* the ray may leave and come in again, so all that is in its box is tried */
        ray.from = wrapped_aabb(&broad->wrap, box_of_cast(cast, moving));
        ray.travel_x = ray.travel_y = 0;
    }
    for (uint32_t trees = cast->trees | 1U << TREE_TILES; trees != 0; trees &= trees - 1) {
        walk.tree = &broad->trees[lowest_bit(trees)];
        if (walk.tree->living > 0) {
            broad->kernels->cast(walk.tree->nodes.at, tree_first_leaf(walk.tree), &ray,
                                 max_tree_fraction(cast));
        }
    }
}

void cast_against_parts(shape_cast *cast, const posed_hull *moving, index_array parts) {
    cast_traversal walk = {cast, moving, .tree = NULL};
    EACH (uint32_t, id, parts) {
        try_part(&walk, &(placed_part){*id, NONE, ZERO_VEC});
    }
}
