/* Casts, overlaps and the closest point. */
#include "world/api/query.h"

#include "base/sort.h"
#include "defs/property.h"
#include "sim/events.h"
#include "sim/ground.h"
#include "sim/images.h"
#include "sim/shape_cast.h"
#include "world/checks.h"
#include "world/edit/decompose.h"

typedef struct query_input {
    carom_query_def def;
    uint32_t ignored; /* body, or NONE */
    uint32_t pieces;  /* of the outline, which are in world->pieces unless it is a point */
    bool is_point;
    double radius;
    double reach; /* max_distance, as a finite number */
    const uint32_t *sizes;
    const vec *corners, *normals;
    carom_world *world;
    part_hit *closest; /* so far, in a search for that */
} query_input;

static bool is_wanted(const struct sim *sim, const query_input *query, uint32_t part_id) {
    const proxy *near = &sim->broad.proxies.at[part_id];
    bool sensor = (sim->parts.at[part_id].flags & (PART_SENSOR | PART_PAD)) == PART_SENSOR;
    bool in_group = query->def.group != 0 && query->def.group == sim->broad.groups.at[part_id].group;
    return (in_group ? query->def.group > 0 : (near->layers & query->def.mask) != 0) &&
           near->owner != query->ignored && (sensor ? query->def.sensors : query->def.solids);
}

static bool cast_filter(const shape_cast *cast, uint32_t part_id) {
    return is_wanted(cast->sim, cast->context, part_id);
}

static bool is_hidden_from(const shape_cast *cast, vec point, vec normal) {
    const query_input *query = cast->context;
    ground surface = {cast->sim, cast->tried,
                      make_filter(UINT32_MAX, query->def.mask, query->def.group, false),
                      cast->sim->tolerance.contact_margin, NULL};
    return is_hidden(&surface, point, normal);
}

/* A hit on an inner edge of the ground is one on the outer face that meets it there. */
static void use_outer_face(const shape_cast *cast, uint32_t part_id, cast_hit *hit) {
    const struct sim *sim = cast->sim;
    if (is_dynamic(sim, sim->parts.at[part_id].body) || sim->parts.at[part_id].flags & PART_SENSOR) {
        return;
    }
    posed_hull at = placed_near_point(sim, &cast->tried, hit->point);
    vec met = hit->normal;
    vec local = to_local(at.frame, hit->point);
    double nearest = sim->tolerance.seam_height;
    for (uint32_t face = 0; face < at.shape.count && !hull_is_circle(&at.shape); face++) {
        if (fabs(height_over(&at.shape, face, local) - at.shape.radius) >= nearest) {
            continue;
        }
        ground_face found = nearest_on_face(&at, face, hit->point, 0);
        double distance = vec_distance(found.point, hit->point);
        if (distance < nearest && dot(found.normal, met) < FLAT_LANDING_MIN_COS &&
            is_hidden_from(cast, hit->point, met) && !is_hidden_from(cast, found.point, found.normal)) {
            nearest = distance;
            hit->normal = found.normal;
        }
    }
}

/* A cast that only touches a surface, going along it or away from it, misses. A point on a line with no
 * thickness is on neither side, so every way is away. */
static bool cast_accepts(const shape_cast *cast, uint32_t part_id, cast_hit *hit) {
    const tolerances *tolerance = &cast->sim->tolerance;
    const struct part *part = &cast->sim->parts.at[part_id];
    const query_input *query = cast->context;
    if (hit->fraction * vec_length(cast->travel) > query->reach) {
        return false;
    }
    if (hit->gap < -tolerance->seam_height || vec_is_zero(cast->travel)) {
        return true;
    }
    use_outer_face(cast, part_id, hit);
    bool sideless = query->is_point && part->point_count == 2 && part->radius == 0 && hit->fraction == 0;
    return !sideless &&
           dot(hit->normal, cast->travel) < -min_f64(tolerance->slop, vec_length(cast->travel) / 1000);
}

static carom_status decompose_query(carom_world *world, const carom_shape_def *outline, query_input *query) {
    carom_shape_def full;
    TRY(def_accept(DEF_SHAPE, outline, &full, &world->error));
    if (full.kind == CAROM_TILES) {
        return REFUSE(world, "kind", "a query cannot look with tiles; use another outline");
    }
    full.pad_stiffness = 0;
    TRY(decompose_shape(world, &full));
    TRY(need_memory(world, array_resize(&world->sim.heap, &world->normals, world->pieces.corners.count)));
    query->pieces = world->pieces.sizes.count;
    query->radius = world->pieces.radius;
    query->sizes = world->pieces.sizes.at;
    query->corners = world->pieces.corners.at;
    query->normals = world->normals.at;
    for (uint32_t i = 0, first = 0; i < query->pieces; first += query->sizes[i++]) {
        hull_find_normals(query->corners + first, query->sizes[i], world->normals.at + first);
    }
    return CAROM_OK;
}

static carom_status accept_query(carom_world *world, const carom_query_def *def,
                                 const carom_shape_def *outline, query_input *query) {
    static const uint32_t one = 1;
    static const vec origin = {0, 0};
    *query = (query_input){.pieces = 1,
                           .is_point = !outline,
                           .sizes = &one,
                           .corners = &origin,
                           .normals = &origin,
                           .world = world};
    TRY(def_accept(DEF_QUERY, def, &query->def, &world->error));
    query->reach = query->def.max_distance == CAROM_UNLIMITED ? 4 * INPUT_LIMIT : query->def.max_distance;
    query->ignored = slot_of(&world->sim.body_slots, world->sim.settings.world_id, query->def.ignore.bits);
    broadphase_rebuild_if_needed(&world->sim.heap, &world->sim.broad);
    return outline ? decompose_query(world, outline, query) : CAROM_OK;
}

/* Takes the next convex piece off the query. */
static posed_hull next_piece(query_input *query) {
    uint32_t size = *query->sizes++;
    posed_hull piece = {{query->corners, query->normals, size, false, query->radius},
                        {query->def.from, IDENTITY_ROT}};
    query->corners += size;
    query->normals += size;
    query->pieces--;
    return piece;
}

static carom_status check_cast_length(carom_world *world, const carom_query_def *def) {
    vec period = world->sim.broad.wrap.period;
    vec travel = vec_sub(def->to, def->from);
    bool too_far = (period.x > 0 && fabs(travel.x) > (MAX_WRAPS - 1) * period.x) ||
                   (period.y > 0 && fabs(travel.y) > (MAX_WRAPS - 1) * period.y);
    return too_far
               ? REFUSE(world, "to", "the cast goes round the world over %d times; shorten it", MAX_WRAPS - 1)
               : CAROM_OK;
}

/* Casts each piece of the query, grown by a margin. */
static shape_cast cast_query(const query_input *query, vec travel, double margin,
                             bool (*accepts)(const shape_cast *cast, uint32_t part_id, cast_hit *hit)) {
    shape_cast cast = {&query->world->sim,    travel, ALL_TREES, cast_filter, accepts, query, NONE,
                       .hit = {.fraction = 1}};
    for (query_input rest = *query; rest.pieces > 0;) {
        posed_hull piece = next_piece(&rest);
        piece.shape.radius += margin;
        run_shape_cast(&cast, &piece);
    }
    return cast;
}

/* The cast's nearest hit, or a miss. */
static carom_hit hit_of_cast(const shape_cast *cast) {
    const struct sim *sim = cast->sim;
    const query_input *query = cast->context;
    carom_hit read = {.point = query->def.to,
                      .fraction = cast->hit.fraction,
                      .distance = cast->hit.fraction * vec_length(cast->travel),
                      .column = -1,
                      .row = -1};
    if (cast->part_id != NONE) {
        const struct part *met = &sim->parts.at[cast->part_id];
        read.body = body_handle(sim, met->body);
        read.shape = shape_handle(sim, public_shape(sim, cast->part_id));
        read.column = column_of(cast->nearest.cell);
        read.row = row_of(cast->nearest.cell);
        read.point = query->is_point && cast->hit.fraction == 0 ? query->def.from : cast->hit.point;
        read.normal = cast->hit.normal;
    }
    return read;
}

/* As if it were the cast's nearest. */
static part_hit hit_on_part(const shape_cast *cast, uint32_t part_id, const cast_hit *hit) {
    shape_cast ended = *cast;
    ended.part_id = part_id;
    ended.nearest = cast->tried;
    ended.hit = *hit;
    return (part_hit){hit_of_cast(&ended), part_id};
}

carom_status carom_world_cast(carom_world *world, const carom_query_def *def, const carom_shape_def *shape,
                              carom_hit *hit, uint32_t size) {
    query_input query;
    deliver(hit, size, NULL, 0);
    TRY(need_world(world));
    TRY(accept_query(world, def, shape, &query));
    TRY(check_cast_length(world, &query.def));
    shape_cast cast = cast_query(&query, vec_sub(query.def.to, query.def.from), 0, cast_accepts);
    carom_hit read = hit_of_cast(&cast);
    deliver(hit, size, &read, sizeof read);
    return CAROM_OK;
}

/* It accepts none, so the cast is never shortened. */
static bool note_hit(const shape_cast *cast, uint32_t part_id, cast_hit *hit) {
    carom_world *world = ((const query_input *)cast->context)->world;
    if (cast_accepts(cast, part_id, hit)) {
        (void)array_push(&world->sim.heap, &world->hits, hit_on_part(cast, part_id, hit));
    }
    return false;
}

static bool is_nearer(const void *first, const void *second) {
    const part_hit *a = first;
    const part_hit *b = second;
    return a->hit.distance != b->hit.distance ? a->hit.distance < b->hit.distance : a->part_id < b->part_id;
}

static bool is_earlier_shape(const void *first, const void *second) {
    const part_hit *a = first;
    const part_hit *b = second;
    return a->hit.shape.bits != b->hit.shape.bits ? a->hit.shape.bits < b->hit.shape.bits : is_nearer(a, b);
}

carom_status carom_world_cast_all(carom_world *world, const carom_query_def *def,
                                  const carom_shape_def *shape, carom_hit *hits, uint32_t stride,
                                  uint32_t capacity, uint32_t *total) {
    query_input query;
    listing list = start_listing(hits, stride, capacity, total);
    TRY(need_world(world));
    TRY(check_listing(world, &list));
    TRY(accept_query(world, def, shape, &query));
    TRY(check_cast_length(world, &query.def));
    memory *heap = &world->sim.heap;
    heap->failed = false;
    world->hits.count = 0;
    cast_query(&query, vec_sub(query.def.to, query.def.from), 0, note_hit);
    uint32_t count = world->hits.count;
    TRY(need_memory(world, !heap->failed && array_make_room(heap, &world->hits, count + 1)));
    part_hit *found = world->hits.at;
    sort_records(found, found + count, count, sizeof *found, is_earlier_shape);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        found[kept] = found[i];
        kept += kept == 0 || found[kept - 1].hit.shape.bits != found[i].hit.shape.bits;
    }
    sort_records(found, found + count, kept, sizeof *found, is_nearer);
    for (uint32_t i = 0; i < kept; i++) {
        list_record(&list, &found[i].hit, sizeof(carom_hit));
    }
    return CAROM_OK;
}

/* Keeps the deepest overlap with the grown outline, with its gap for a distance. */
static bool note_if_closest(const shape_cast *cast, uint32_t part_id, cast_hit *hit) {
    part_hit *closest = ((const query_input *)cast->context)->closest;
    part_hit found = hit_on_part(cast, part_id, hit);
    found.hit.point = vec_mul_add(hit->point, hit->normal, -hit->gap / 2);
    found.hit.distance = hit->gap;
    *closest = closest->part_id == NONE || is_nearer(&found, closest) ? found : *closest;
    return false;
}

/* Grows the outline until it overlaps something. The gap of a rounded hull is exact, even at corners. */
carom_status carom_world_closest(carom_world *world, const carom_query_def *def, const carom_shape_def *shape,
                                 carom_hit *hit, uint32_t size) {
    query_input query;
    deliver(hit, size, NULL, 0);
    TRY(need_world(world));
    TRY(accept_query(world, def, shape, &query));
    query.def.to = query.def.from;
    const carom_hit miss =
        hit_of_cast(&(shape_cast){&world->sim, .context = &query, .part_id = NONE, .hit = {.fraction = 1}});
    part_hit closest = {miss, NONE};
    query.closest = &closest;
    double margin = 0;
    do {
        margin = max_f64(4 * margin, world->settings.units_per_meter / 16);
        cast_query(&query, ZERO_VEC, margin, note_if_closest);
    } while (closest.part_id == NONE && margin < query.reach);
    closest.hit.distance += margin;
    deliver(hit, size, closest.part_id != NONE && closest.hit.distance <= query.reach ? &closest.hit : &miss,
            sizeof miss);
    return CAROM_OK;
}

typedef struct overlap_search {
    carom_world *world;
    const query_input *query;
    const posed_hull *piece;
} overlap_search;

/* Adds the first part of its shape to world->found. One cell is enough for tiles. */
static bool note_overlap(void *context, const placed_part *found) {
    const overlap_search *search = context;
    struct sim *sim = &search->world->sim;
    posed_hull target = placed_near(sim, found, search->piece);
    if (!is_wanted(sim, search->query, found->id) || !(gap_between(&target, search->piece) <= 0)) {
        return false;
    }
    (void)array_push(&sim->heap, &search->world->found,
                     sim->shapes.at[public_shape(sim, found->id)].first_part);
    return true;
}

static bool find_overlaps(carom_world *world, const query_input *query, const posed_hull *piece) {
    struct sim *sim = &world->sim;
    part_search search = {posed_hull_aabb(piece, 0), .visit = note_overlap,
                          .context = &(overlap_search){world, query, piece}};
    index_array near = broadphase_query(&sim->broad, search.box, ALL_TREES | 1U << TREE_TILES);
    sim->heap.failed = false;
    EACH (uint32_t, other, near) {
        visit_part(sim, *other, &search);
    }
    return !sim->heap.failed;
}

carom_status carom_world_overlap(carom_world *world, const carom_query_def *def, const carom_shape_def *shape,
                                 carom_shape *found, uint32_t capacity, uint32_t *total) {
    query_input query;
    listing list = start_listing(found, sizeof *found, capacity, total);
    TRY(need_world(world));
    TRY(check_listing(world, &list));
    TRY(accept_query(world, def, shape, &query));
    world->found.count = 0;
    while (query.pieces > 0) {
        posed_hull piece = next_piece(&query);
        TRY(need_memory(world, find_overlaps(world, &query, &piece)));
    }
    sort_without_repeats(&world->found);
    EACH (uint32_t, part_id, world->found) {
        carom_shape handle = shape_handle(&world->sim, world->sim.parts.at[*part_id].shape);
        list_record(&list, &handle, sizeof handle);
    }
    return CAROM_OK;
}

uint32_t count_parts_near(carom_world *world, carom_vec center, double radius) {
    broadphase_rebuild_if_needed(&world->sim.heap, &world->sim.broad);
    return broadphase_query(&world->sim.broad, aabb_around(center, center, radius),
                            ALL_TREES | 1U << TREE_TILES)
        .count;
}
