/* Debug drawing: the world as lines and circles. */
#include "base/sort.h"
#include "defs/property.h"
#include "sim/cells.h"
#include "sim/contact_cache.h"
#include "world/api/event.h"
#include "world/checks.h"
#include "world/edit/interpolation.h"

#define DOT_RADIUS 0.04    /* metres */
#define ARC_STEP (PI / 12) /* the most that one line of a rounded corner turns through */
enum { DOTS_IN_A_TICK = 4 /* the length of a normal, in dot radii */ };

/* By role. */
static const uint32_t mark_colors[] = {0x3FA34D, 0x4C7EF3, 0xF28C28, 0x8A93A3, 0x9C6B4F,
                                       0xC9B400, 0xB06AE0, 0x14B1C7, 0xF0384A};

typedef struct drawing {
    const carom_world *world;
    carom_view_def view;
    aabb box;   /* of the view, with room for a tick */
    vec period; /* at which marks repeat; 0 along an axis that does not wrap */
    listing list;
    int32_t role; /* of the marks being added */
    pose frame;   /* of the body being drawn */
} drawing;

/* The whole mask also shows what is in no layer. */
static bool shows_layers(const drawing *out, uint32_t layers) {
    return layers & out->view.mask || out->view.mask == UINT32_MAX;
}

static bool mark_reaches(const carom_mark *mark, vec min, vec max) {
    vec low = vec_min(mark->from, mark->to);
    vec high = vec_max(mark->from, mark->to);
    return low.x - mark->radius <= max.x && low.y - mark->radius <= max.y && high.x + mark->radius >= min.x &&
           high.y + mark->radius >= min.y;
}

/* What crosses an edge that wraps is drawn again, a period away. */
static void add_mark(drawing *out, vec from, vec to, double radius) {
    const wrapping *wrap = &out->world->sim.broad.wrap;
    int columns = out->period.x > 0;
    int rows = out->period.y > 0;
    for (int row = -rows; row <= rows && (radius > 0 || !vec_equal(from, to)); row++) {
        for (int column = -columns; column <= columns; column++) {
            vec shift = {column * out->period.x, row * out->period.y};
            carom_mark made = {out->role, mark_colors[out->role], vec_add(from, shift), vec_add(to, shift),
                               radius};
            if ((!(row | column) || mark_reaches(&made, wrap->min, wrap->max)) &&
                mark_reaches(&made, out->view.min, out->view.max)) {
                list_record(&out->list, &made, sizeof made);
            }
        }
    }
}

static void mark_line(drawing *out, vec from, vec to) {
    add_mark(out, from, to, 0);
}

static void mark_dot(drawing *out, vec at) {
    add_mark(out, at, at, out->view.dot_radius);
}

static void mark_tick(drawing *out, vec from, vec direction) {
    mark_line(out, from, vec_mul_add(from, direction, DOTS_IN_A_TICK * out->view.dot_radius));
}

static pose drawn_pose(const carom_world *world, uint32_t id) {
    motion drawn = interpolated_motion(world, id);
    return (pose){origin_at(&world->sim.bodies.at[id], &drawn), rot_from_angle(drawn.angle)};
}

/* Each face is moved out by the radius, and an arc about the corner leads to the next. */
static void mark_hull(drawing *out, const hull *outline, pose frame) {
    rot step = rot_from_angle(ARC_STEP);
    for (uint32_t i = 0; i < outline->count; i++) {
        uint32_t next = hull_next(outline, i);
        vec corner = to_world(frame, outline->points[next]);
        vec normal = rotate(frame.rotation, outline->normals[i]);
        vec last = rotate(frame.rotation, outline->normals[next]);
        vec at = vec_mul_add(corner, normal, outline->radius);
        mark_line(out, vec_mul_add(to_world(frame, outline->points[i]), normal, outline->radius), at);
        if (outline->count == 2 && outline->radius == 0) {
            return; /* a segment's two faces are one line */
        }
        for (bool turning = outline->radius > 0; turning;) {
            turning = dot(normal, last) < step.cos;
            normal = turning ? rotate(step, normal) : last;
            vec onward = vec_mul_add(corner, normal, outline->radius);
            mark_line(out, at, onward);
            at = onward;
        }
    }
}

static int32_t role_of_part(const struct sim *sim, const struct part *part) {
    uint8_t type = sim->bodies.at[part->body].type;
    return !is_enabled(sim, part->body) ? CAROM_MARK_DISABLED
           : part->flags & PART_SENSOR  ? CAROM_MARK_SENSOR
           : type == CAROM_STATIC       ? CAROM_MARK_STATIC
           : type == CAROM_KINEMATIC    ? CAROM_MARK_KINEMATIC
           : is_awake(sim, part->body)  ? CAROM_MARK_AWAKE
                                        : CAROM_MARK_ASLEEP;
}

static void mark_part(drawing *out, const struct part *part, pose frame) {
    const struct sim *sim = &out->world->sim;
    hull outline = part_hull(sim, part);
    out->role = role_of_part(sim, part);
    vec middle = to_world(frame, part->centroid);
    if (outline.count > 1) {
        mark_hull(out, &outline, frame);
    } else {
        add_mark(out, middle, middle, outline.radius);
        if (sim->bodies.at[part->body].type != CAROM_STATIC) {
            mark_line(out, middle, vec_add(middle, rotate(frame.rotation, (vec){outline.radius, 0})));
        }
    }
    if (part->flags & PART_ONE_WAY) {
        mark_tick(out, middle, rotate(frame.rotation, vec_unit(part_extras(sim, part)->one_way)));
    }
}

static bool mark_placed(void *context, const placed_part *placed) {
    drawing *out = context;
    const struct sim *sim = &out->world->sim;
    if (shows_layers(out, sim->broad.proxies.at[placed->id].layers)) {
        mark_part(out, &sim->parts.at[placed->id],
                  (pose){to_world(out->frame, placed->shift), out->frame.rotation});
    }
    return false;
}

/* Only the cells in view are read. Where the bounds wrap, any may have an image there. */
static void mark_tiles(drawing *out, const tile_map *map) {
    const struct sim *sim = &out->world->sim;
    vec min = {-HUGE_VAL, -HUGE_VAL};
    vec max = {HUGE_VAL, HUGE_VAL};
    if (!wraps(&sim->broad.wrap)) {
        min = (vec){out->box.min_x, out->box.min_y};
        max = (vec){out->box.max_x, out->box.max_y};
        box_in_frame(out->frame, &min, &max);
    }
    visit_cells(sim, cells_in_box(sim, map, min, max), mark_placed, out);
}

static void mark_body(drawing *out, uint32_t id) {
    const struct sim *sim = &out->world->sim;
    out->frame = drawn_pose(out->world, id);
    EACH_PART (part_id, sim, id) {
        const struct part *part = &sim->parts.at[part_id];
        const proxy *own = &sim->broad.proxies.at[part_id];
        /* Most of a large level is static and out of view, and its AABBs say so at once. */
        bool is_far =
            own->tree == TREE_STATIC && !wraps(&sim->broad.wrap) && !aabb_overlap(own->swept, out->box);
        if (part->flags & PART_PROTOTYPE && is_map_box(sim, part_id)) {
            mark_tiles(out, map_of(sim, part->shape));
        } else if (!is_far && !(part->flags & (PART_CELL | PART_PROTOTYPE))) {
            mark_placed(out, &(placed_part){part_id, NONE, ZERO_VEC});
        }
    }
}

static void mark_bounds(drawing *out) {
    const world_settings *settings = &out->world->settings;
    for (int side = 0; side < 4 && settings->bounded; side++) {
        vec from = settings->bounds_min;
        vec to = settings->bounds_max;
        from.x = side == CAROM_WALL_MAX_X ? to.x : from.x;
        from.y = side == CAROM_WALL_MAX_Y ? to.y : from.y;
        to.x = side == CAROM_WALL_MIN_X ? from.x : to.x;
        to.y = side == CAROM_WALL_MIN_Y ? from.y : to.y;
        bool is_open = side <= CAROM_WALL_MAX_X ? settings->wrap.x : settings->wrap.y;
        out->role = is_open ? CAROM_MARK_FIELD : CAROM_MARK_STATIC;
        mark_line(out, from, to);
    }
}

static void mark_field(drawing *out, const struct field *field) {
    vec center = to_world(drawn_pose(out->world, field->body), field->position);
    out->role = CAROM_MARK_FIELD;
    mark_dot(out, center);
    add_mark(out, center, center, field->radius);
}

/* An angle is shown by a tick from the anchor, along what would be b's x axis. */
static void mark_hinge_limits(drawing *out, const struct joint *joint, const pose frames[2], vec anchor) {
    for (int end = 0; end < 2; end++) {
        rot limit = rot_from_angle(joint->angle + (end ? joint->upper : joint->lower));
        mark_tick(out, anchor, rotate(frames[0].rotation, (vec){2 * limit.cos, 2 * limit.sin}));
    }
    mark_tick(out, anchor, (vec){frames[1].rotation.cos, frames[1].rotation.sin});
}

/* Between the limits, with a stop at each, or else a tick each way. */
static void mark_travel(drawing *out, const struct joint *joint, vec anchor, vec axis) {
    double reach = DOTS_IN_A_TICK * out->view.dot_radius;
    vec stop = vec_scale(vec_perp(axis), joint->limited ? out->view.dot_radius : 0);
    for (int end = 0; end < 2; end++) {
        double travel = joint->limited ? (end ? joint->upper : joint->lower) : (end ? reach : -reach);
        vec at = vec_mul_add(anchor, axis, travel);
        mark_line(out, anchor, at);
        mark_line(out, vec_sub(at, stop), vec_add(at, stop));
    }
}

static void mark_joint(drawing *out, const struct joint *joint) {
    out->role = CAROM_MARK_JOINT;
    pose frames[2];
    vec anchors[2];
    vec ends[2]; /* of the link between them */
    for (int side = 0; side < 2; side++) {
        frames[side] = drawn_pose(out->world, joint->body[side]);
        ends[side] = anchors[side] = to_world(frames[side], joint->anchor[side]);
        mark_dot(out, anchors[side]);
        /* The origin of static ground may be anywhere. */
        if (out->world->sim.bodies.at[joint->body[side]].type != CAROM_STATIC) {
            mark_line(out, frames[side].position, anchors[side]);
        }
        if (joint->type == CAROM_PULLEY) {
            ends[side] = joint->ground[side];
            mark_dot(out, ends[side]);
            mark_line(out, anchors[side], ends[side]);
        }
    }
    mark_line(out, ends[0], ends[1]);
    if (joint->type == CAROM_HINGE && joint->limited) {
        mark_hinge_limits(out, joint, frames, anchors[1]);
    } else if (joint->type == CAROM_SLIDER || joint->type == CAROM_WHEEL) {
        mark_travel(out, joint, anchors[0], rotate(frames[0].rotation, vec_unit(joint->axis)));
    }
}

static void mark_contact(struct sim *sim, struct contact *pair, void *context) {
    drawing *out = context;
    const struct part *a = &sim->parts.at[key_high(pair->key)];
    const struct part *b = &sim->parts.at[key_low(pair->key)];
    uint32_t layers =
        sim->broad.proxies.at[key_high(pair->key)].layers | sim->broad.proxies.at[key_low(pair->key)].layers;
    manifold found;
    if (!shows_layers(out, layers) || !find_lasting_manifold(sim, pair, false, &found)) {
        return;
    }
    /* It is found where the step ended, and moved back with a body to where that is drawn. */
    uint32_t carrier = is_dynamic(sim, b->body) ? b->body : a->body;
    vec lag = vec_sub(interpolated_motion(out->world, carrier).center, sim->bodies.at[carrier].motion.center);
    out->role = CAROM_MARK_CONTACT;
    for (uint32_t i = 0; i < found.count; i++) {
        if (found.points[i].gap <= max_f64(found.gap, 0) + sim->tolerance.contact_margin) {
            vec point = vec_add(found.points[i].at, lag);
            mark_dot(out, point);
            mark_tick(out, point, carrier == b->body ? found.normal : vec_negate(found.normal));
        }
    }
}

carom_status carom_world_read_marks(carom_world *world, const carom_view_def *view, carom_mark *marks,
                                    uint32_t stride, uint32_t capacity, uint32_t *total) {
    drawing out = {.world = world, .list = start_listing(marks, stride, capacity, total)};
    TRY(need_world(world));
    TRY(def_accept(DEF_VIEW, view ? view : def_table_of(DEF_VIEW)->defaults, &out.view, &world->error));
    TRY(check_listing(world, &out.list));
    if (out.view.max.x < out.view.min.x || out.view.max.y < out.view.min.y) {
        return REFUSE(world, "max", "max is less than min; make each part at least that of min");
    }
    if (out.view.dot_radius == CAROM_AUTO) {
        out.view.dot_radius = DOT_RADIUS * world->settings.units_per_meter;
    }
    out.box = aabb_around(out.view.min, out.view.max, DOTS_IN_A_TICK * out.view.dot_radius);

    struct sim *sim = &world->sim;
    if (out.view.shapes) {
        mark_bounds(&out);
    }
    out.period = sim->broad.wrap.period;
    for (uint32_t id = GROUND + 1; id < sim->bodies.count && out.view.shapes; id++) {
        if (slot_is_live(&sim->body_slots, id)) {
            mark_body(&out, id);
        }
    }
    EACH (uint32_t, id, sim->field_order) {
        if (out.view.fields && sim->fields.at[*id].on) {
            mark_field(&out, &sim->fields.at[*id]);
        }
    }
    for (uint32_t id = 0; id < sim->joints.count && out.view.joints; id++) {
        if (slot_is_live(&sim->joint_slots, id)) {
            mark_joint(&out, &sim->joints.at[id]);
        }
    }
    if (out.view.contacts) {
        visit_contacts(sim, mark_contact, &out);
    }
    return CAROM_OK;
}
