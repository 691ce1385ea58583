/* Every def's defaults and properties. */
#include "base/kinds.h"
#include "defs/property.h"

#include <string.h>

/* Only the command shows the meanings, so a build that is downloaded leaves them out. */
#ifdef CAROM_NO_MEANINGS
#define RANGE_AND_MEANING(type, min, max, choices, meaning) type, min, max, choices, NULL
#else
#define RANGE_AND_MEANING(...) __VA_ARGS__
#endif

/* Each row is of the def that DEF names at that point. */
#define ROW(field, key, ...)                                                                                 \
    { #field, key, offsetof(DEF, field), RANGE_AND_MEANING(__VA_ARGS__) }
#define NUMBER(min, max) PROPERTY_NUMBER, min, max, NULL
#define ANY_NUMBER NUMBER(-INPUT_LIMIT, INPUT_LIMIT)
#define NOT_NEGATIVE NUMBER(0, INPUT_LIMIT)
#define POSITIVE NUMBER(INPUT_LEAST, INPUT_LIMIT)
#define SHARE NUMBER(0, 1)
#define OPTIONAL_FROM(min) PROPERTY_OPTIONAL, min, INPUT_LIMIT, NULL
#define VECTOR PROPERTY_VEC, -INPUT_LIMIT, INPUT_LIMIT, NULL
#define OPTIONAL_VECTOR PROPERTY_OPTIONAL_VEC, -INPUT_LIMIT, INPUT_LIMIT, NULL
#define FLAG PROPERTY_FLAG, 0, 1, NULL
#define CHOICE(names) PROPERTY_CHOICE, 0, 0, names
#define INTEGER(min, max) PROPERTY_INTEGER, min, max, NULL
#define LAYERS PROPERTY_LAYERS, 0, 0, NULL
#define WHOLE_WORD PROPERTY_WORD, 0, 0, NULL
#define LABEL PROPERTY_TEXT, 0, 255, NULL
#define BODY PROPERTY_BODY, 0, 0, NULL

/* clang-format off */

static const char *const simd_names[] = {"best", "none", "128", NULL};
static const char *const y_axis_names[] = {"up", "down", NULL};
static const char *const body_type_names[] = {"dynamic", "static", "kinematic", NULL};
static const char *const shape_kind_names[] = {"circle", "box", "capsule", "polygon", "segment", "chain", "wall", "ellipse", "tiles", NULL};
static const char *const combine_names[] = {"default", "average", "minimum", "product", "maximum", NULL};
static const char *const joint_type_names[] = {"spring", "rod", "rope", "hinge", "slider", "weld", "grab", "wheel", "gear", "pulley", NULL};
static const char *const field_type_names[] = {"magnet", "gravity", NULL};
_Static_assert(COUNT_OF(joint_type_names) == JOINT_KINDS + 1, "each kind of joint needs a name");
_Static_assert(COUNT_OF(field_type_names) == FIELD_KINDS + 1, "each kind of field needs a name");
static const char *const action_type_names[] = {"impulse", "move", "jump", "throttle", "explode", "launch", NULL};

#define DEF carom_world_def
static const DEF world_defaults = {
    .size = sizeof(DEF), .threads = 1, .sleep = 1, .units_per_meter = 1, .rate = 60, .rest_speed = CAROM_AUTO,
    .impact_budget = 16, .time_scale = 1, .max_frame_time = 0.1,
};
static const property world_properties[] = {
    ROW(id, NULL, INTEGER(0, 255), "Stamped on handles, so that another world's are caught."),
    ROW(simd, NULL, CHOICE(simd_names), "Which instructions the kernels use."),
    ROW(threads, NULL, INTEGER(1, 64), "The most threads that a step may use."),
    ROW(stage, NULL, PROPERTY_TEXT, 0, 1 << 24, NULL, "Looks, controls and rules for the playground."),
    ROW(units_per_meter, "units_per_meter", NUMBER(1e-6, 1e6), "Scales tolerances and defaults; nothing else is converted."),
    ROW(y_axis, "y_axis", CHOICE(y_axis_names), "Which way +y is drawn."),
    ROW(gravity, "gravity", VECTOR, "Acceleration of every dynamic body."),
    ROW(rate, "rate", NUMBER(1, 1e5), "Steps a second."),
    ROW(rest_speed, "rest_speed", OPTIONAL_FROM(0), "A slower rebound is dropped, where a steady force presses the two together. 0.2 m/s if absent."),
    ROW(sleep, "sleep", FLAG, "Resting groups of bodies stop costing time."),
    ROW(impact_budget, "impact_budget", NUMBER(0, 1e4), "Exact impacts for each awake body in 1/60 s, on top of 4096."),
    ROW(bounded, NULL, FLAG, "The world has four walls."),
    ROW(bounds_min, "bounds.min", VECTOR, "The corner of the bounds with the least x and y."),
    ROW(bounds_max, "bounds.max", VECTOR, "The opposite corner."),
    ROW(wrap, "bounds.wrap", PROPERTY_AXES, 0, 1, NULL, "Along these the walls are gone: what leaves comes in opposite, and bodies meet across the edge."),
    ROW(paused, NULL, FLAG, "Real time moves nothing."),
    ROW(time_scale, "time_scale", NUMBER(0, 1000), "Simulated seconds for each real second."),
    ROW(max_frame_time, "max_frame_time", NUMBER(0, 10), "The most real seconds that one frame counts for."),
    ROW(step, "step", WHOLE_WORD, "Steps already taken."),
    ROW(time, "time", NOT_NEGATIVE, "Seconds already simulated."),
};
#undef DEF

#define DEF carom_body_def
static const DEF body_defaults = {
    .size = sizeof(DEF), .mass = CAROM_AUTO, .inertia = CAROM_AUTO, .gravity_scale = 1, .max_speed = CAROM_UNLIMITED,
    .enabled = 1, .can_sleep = 1, .center_of_mass = {CAROM_AUTO_XY, CAROM_AUTO_XY},
};
static const property body_properties[] = {
    ROW(name, "name", LABEL, "Unique. A body without one goes by its index."),
    ROW(tag, "tag", LABEL, "Any label. Bodies may share one."),
    ROW(user, "user", WHOLE_WORD, "A number for the game's own use."),
    ROW(type, "type", CHOICE(body_type_names), "A kinematic body keeps its velocity and spin, pushes, and is never pushed."),
    ROW(position, "position", VECTOR, "Of the body's origin."),
    ROW(angle, "angle", ANY_NUMBER, "Radians; positive turns +x toward +y."),
    ROW(velocity, "velocity", VECTOR, "Of the centre of mass."),
    ROW(spin, "spin", ANY_NUMBER, "Radians a second."),
    ROW(mass, "mass", OPTIONAL_FROM(INPUT_LEAST), "Scales the inertia with it. From the shapes if absent."),
    ROW(inertia, "inertia", OPTIONAL_FROM(INPUT_LEAST), "About the centre of mass. From the shapes if absent."),
    ROW(drag, "drag", NOT_NEGATIVE, "Per second: acceleration = -drag * velocity."),
    ROW(angular_drag, "angular_drag", NOT_NEGATIVE, "The same for spin."),
    ROW(fixed_rotation, "fixed_rotation", FLAG, "Collisions and torques do not turn it."),
    ROW(gravity_scale, "gravity_scale", NUMBER(-1e6, 1e6), "Multiplies the world's gravity."),
    ROW(acceleration, "acceleration", VECTOR, "Its own, on top of gravity."),
    ROW(mirror_acceleration, "mirror_acceleration", FLAG, "A bounce reflects its own acceleration away from what it hit."),
    ROW(max_speed, "max_speed", OPTIONAL_FROM(0), "Its top speed. None if absent."),
    ROW(stop_speed, "stop_speed", NOT_NEGATIVE, "Slowing to less than this, it stops dead."),
    ROW(ground_friction, "ground_friction", NOT_NEGATIVE, "Seen from above, it slides on a table: its speed falls by this much each second, its spin stops too, and a weaker push does not start it."),
    ROW(quadratic_drag, "quadratic_drag", NOT_NEGATIVE, "Acceleration = -this * speed * velocity."),
    ROW(magnus, "magnus", ANY_NUMBER, "A curve ball: acceleration = this * spin * (-vy, vx)."),
    ROW(enabled, "enabled", FLAG, "False keeps the body, and takes it out of the simulation and of queries."),
    ROW(can_sleep, "can_sleep", FLAG, "False keeps it awake, and all that it rests on or carries."),
    ROW(start_asleep, "start_asleep", FLAG, "If it is at rest, the next step first puts it to sleep."),
    ROW(center_of_mass, "center_of_mass", OPTIONAL_VECTOR, "In the body's frame. From the shapes if absent."),
};
#undef DEF

#define DEF carom_shape_def
static const DEF shape_defaults = {
    .size = sizeof(DEF), .friction = 0.5, .density = 1, .layers = 1, .mask = UINT32_MAX, .zone_traction = 1,
};
static const property shape_properties[] = {
    ROW(kind, NULL, CHOICE(shape_kind_names), "What sort of outline it has."),
    ROW(extent, NULL, PROPERTY_VEC, 0, INPUT_LIMIT, NULL, "A box's or an ellipse's width and height."),
    ROW(radius, "radius", NOT_NEGATIVE, "Of a capsule. Rounds a box's corners; grows a polygon or chain outward."),
    ROW(closed, "closed", FLAG, "A chain's last point joins its first."),
    ROW(offset, "offset", VECTOR, "Moves the outline in the body's frame."),
    ROW(angle, "angle", ANY_NUMBER, "Turns the outline, before the offset."),
    ROW(user, "user", WHOLE_WORD, "A number for the game's own use."),
    ROW(restitution, "material.restitution", NUMBER(0, 100), "Rebound speed over approach speed. Above 1 is a bumper."),
    ROW(friction, "material.friction", NUMBER(0, 1e6), "Coulomb's coefficient."),
    ROW(density, "material.density", POSITIVE, "Mass for each square metre."),
    ROW(rolling_resistance, "material.rolling_resistance", NUMBER(0, 1e6), "Resisting torque = this * normal force * radius."),
    ROW(surface_speed, "material.surface_speed", ANY_NUMBER, "A conveyor: the skin runs this fast, the way a positive spin turns."),
    ROW(restitution_combine, "material.restitution_combine", CHOICE(combine_names), "The default takes the larger. Of two modes, the later in this list wins."),
    ROW(friction_combine, "material.friction_combine", CHOICE(combine_names), "The default takes the geometric mean."),
    ROW(layers, "layers", LAYERS, "The layers that it is in."),
    ROW(mask, "mask", LAYERS, "The layers that it meets. Both shapes must agree."),
    ROW(group, "group", INTEGER(-1e9, 1e9), "Whatever their layers, shapes of one negative group never meet, and those of one positive group do."),
    ROW(hooked, "hooked", FLAG, "The program's contact hook, if it has one, is asked about its contacts."),
    ROW(stop_on_hit, "stop_on_hit", FLAG, "When it hits something, or as a sensor is entered, its dynamic body stops there and is disabled."),
    ROW(one_way, "one_way", VECTOR, "Solid only to what lands on the side facing this way, in the body's frame."),
    ROW(sensor, "sensor", FLAG, "Stops nothing, and reports what enters and leaves."),
    ROW(sees_sensors, "sees_sensors", FLAG, "This sensor also reports the sensors that enter it."),
    ROW(zone, NULL, FLAG, "A sensor that acts on the dynamic bodies that touch it."),
    ROW(zone_acceleration, "zone.acceleration", VECTOR, "Wind, in the world's frame."),
    ROW(zone_drag, "zone.drag", NOT_NEGATIVE, "Per second, added to the body's: mud or water."),
    ROW(zone_density, "zone.density", NOT_NEGATIVE, "Makes it a liquid, which lifts and drags the part of a body that is in it. As a material's density."),
    ROW(zone_flow, "zone.flow", VECTOR, "A liquid's current: the velocity that its drag pulls toward, in the world's frame."),
    ROW(zone_traction, "zone.traction", NUMBER(0, 1e3), "Scales friction, and a mover's grip: ice is near 0."),
    ROW(pad_stiffness, "pad.stiffness", NOT_NEGATIVE, "Makes a box a spring pad: force for each unit that it is pressed in."),
    ROW(pad_damping, "pad.damping", NOT_NEGATIVE, "Force for each unit of speed."),
};
#undef DEF

#define DEF carom_thruster_def
static const DEF thruster_defaults = {.size = sizeof(DEF), .on = 1, .throttle = 1, .fuel = CAROM_UNLIMITED};
static const property thruster_properties[] = {
    ROW(force, "force", VECTOR, "At full throttle, in the body's frame, through the centre of mass."),
    ROW(on, "on", FLAG, "It is firing."),
    ROW(throttle, "throttle", SHARE, "Scales the force and the burn rate."),
    ROW(fuel, "fuel", OPTIONAL_FROM(0), "Mass on top of the body's. Unlimited and weightless if absent."),
    ROW(burn_rate, "burn_rate", NOT_NEGATIVE, "Mass a second at full throttle."),
};
#undef DEF

#define DEF carom_mover_def
static const DEF mover_defaults = {
    .size = sizeof(DEF), .jump_cut = 0.5, .coyote_time = 0.1, .jump_buffer = 0.1, .air_control = 1,
    .max_slope = 0.8727, .wall_slide_speed = CAROM_UNLIMITED, .max_fall_speed = CAROM_UNLIMITED,
    .braking = CAROM_AUTO,
};
static const property mover_properties[] = {
    ROW(acceleration, "acceleration", NOT_NEGATIVE, "At full stick. The top speed is this over the body's drag."),
    ROW(soft_stop, "soft_stop", FLAG, "Brake, so as to arrive at a wall gently."),
    ROW(jump_height, "jump_height", NOT_NEGATIVE, "With the button held."),
    ROW(jump_cut, "jump_cut", SHARE, "Share of the rising speed kept when the button is let go early."),
    ROW(coyote_time, "coyote_time", NUMBER(0, 60), "Seconds after leaving the ground in which a jump still works."),
    ROW(jump_buffer, "jump_buffer", NUMBER(0, 60), "Seconds before landing in which a press is remembered."),
    ROW(air_jumps, "air_jumps", INTEGER(0, 1e6), "More jumps before landing; 1 is a double jump."),
    ROW(air_control, "air_control", SHARE, "Share of acceleration and drag that it has in the air."),
    ROW(max_slope, "max_slope", NUMBER(0, 1.5), "Radians. Steeper ground is a wall."),
    ROW(step_height, "step_height", NOT_NEGATIVE, "Ledges up to this are walked over."),
    ROW(wall_slide_speed, "wall_slide_speed", OPTIONAL_FROM(0), "The fastest fall while pushing into a wall. No limit if absent."),
    ROW(wall_jump_speed, "wall_jump_speed", NOT_NEGATIVE, "Away from the wall, in a jump off it. 0 is no wall jump."),
    ROW(wall_coyote_time, "wall_coyote_time", NUMBER(0, 60), "Seconds after leaving a wall in which a wall jump still works."),
    ROW(max_fall_speed, "max_fall_speed", OPTIONAL_FROM(0), "No limit if absent."),
    ROW(braking, "braking", OPTIONAL_FROM(0), "The drag while the stick is let go, or held against the motion. The body's if absent."),
    ROW(corner_correction, "corner_correction", NOT_NEGATIVE, "How far it slips aside to rise past a ceiling's corner."),
    ROW(up, "up", VECTOR, "The way that it jumps, with or without gravity. If given, fields and the body's own acceleration count as gravity too."),
    ROW(align_to_gravity, "align_to_gravity", FLAG, "The body turns so that `up` points against gravity. `up` must be given, and it and `move` are in the body's frame."),
    ROW(drop_through, "drop_through", FLAG, "A jump with the stick down drops through a one-way platform."),
    ROW(move, "move", VECTOR, "Input: the stick. Longer than 1 is shortened to 1."),
    ROW(jump, "jump", FLAG, "Input: the jump button is held."),
};
#undef DEF

#define DEF carom_joint_def
static const DEF joint_defaults = {
    .size = sizeof(DEF), .axis = {1, 0}, .length = CAROM_AUTO, .break_force = CAROM_UNLIMITED,
    .break_torque = CAROM_UNLIMITED, .spring_damping_ratio = 1, .spring_mass = CAROM_AUTO,
    .max_force = CAROM_AUTO, .ratio = 1,
};
static const property joint_properties[] = {
    ROW(type, "type", CHOICE(joint_type_names), "What the joint holds."),
    ROW(name, "name", LABEL, "Any label."),
    ROW(user, "user", WHOLE_WORD, "A number for the game's own use."),
    ROW(a, "a", BODY, "The first body. The world if absent."),
    ROW(b, "b", BODY, "The second body. The world if absent."),
    ROW(anchor_a, "anchor_a", VECTOR, "In a's frame."),
    ROW(anchor_b, "anchor_b", VECTOR, "In b's frame."),
    ROW(angle, "angle", ANY_NUMBER, "b's angle less a's where a hinge, slider or weld reads zero."),
    ROW(axis, "axis", VECTOR, "Of a slider or wheel, in a's frame."),
    ROW(length, "length", OPTIONAL_FROM(0), "Of a spring, rod, rope or pulley. As the bodies lie if absent."),
    ROW(stiffness, "stiffness", NOT_NEGATIVE, "Of a spring: force for each unit of stretch."),
    ROW(damping, "damping", NOT_NEGATIVE, "Of a spring: force for each unit of speed."),
    ROW(limited, NULL, FLAG, "Keep between the limits."),
    ROW(lower, "limits.lower", ANY_NUMBER, "A hinge's least angle, a slider's or wheel's least travel, or a winch's least length."),
    ROW(upper, "limits.upper", ANY_NUMBER, "Its greatest."),
    ROW(motor_speed, "motor.speed", ANY_NUMBER, "That the motor of a hinge, slider or wheel aims for. On a rod or rope it is a winch, which changes the length."),
    ROW(motor_force, "motor.force", NOT_NEGATIVE, "The most torque or force that the motor has."),
    ROW(spring_frequency, "spring.frequency", NOT_NEGATIVE, "In Hz, of a spring on a hinge's or weld's angle, a slider's or wheel's travel, or a grab. 0 is none, or 6 on a grab."),
    ROW(spring_damping_ratio, "spring.damping_ratio", NOT_NEGATIVE, "0 swings for ever, and 1 just does not overshoot."),
    ROW(spring_target, "spring.target", ANY_NUMBER, "The angle or travel that it pulls toward. A grab's target is `anchor_a`."),
    ROW(spring_mass, "spring.mass", OPTIONAL_FROM(INPUT_LEAST), "The mass that would swing at that frequency, or for an angle the inertia. That of the two bodies alone if absent."),
    ROW(max_force, "max_force", OPTIONAL_FROM(0), "The most force that a grab has. It suits b's mass if absent."),
    ROW(ratio, "ratio", NUMBER(-1000, 1000), "A gear keeps a's spin + ratio * b's at zero. A pulley counts b's side of the rope so many times."),
    ROW(ground_a, "ground_a", VECTOR, "The point in the world from which a pulley's rope runs to a."),
    ROW(ground_b, "ground_b", VECTOR, "The same for b."),
    ROW(break_force, "break_force", OPTIONAL_FROM(0), "More force than this breaks it. Unbreakable if absent."),
    ROW(break_torque, "break_torque", OPTIONAL_FROM(0), "The same for torque."),
    ROW(collide, "collide", FLAG, "The two bodies still collide."),
};
#undef DEF

#define DEF carom_field_def
static const DEF field_defaults = {.size = sizeof(DEF), .mask = UINT32_MAX, .on = 1, .radius = 1};
static const property field_properties[] = {
    ROW(type, "type", CHOICE(field_type_names), "A magnet gives strength * (1 - distance / radius) toward its position. Gravity gives strength / distance^2, which inside the radius falls linearly to zero."),
    ROW(name, "name", LABEL, "Any label."),
    ROW(body, "body", BODY, "That it rides on, and does not act on."),
    ROW(position, "position", VECTOR, "In that body's frame, or the world's."),
    ROW(radius, "radius", POSITIVE, "Of a magnet's reach, or of the planet that gravity comes from."),
    ROW(strength, "strength", ANY_NUMBER, "A magnet's acceleration near the centre, or gravity's times distance squared. Negative repels."),
    ROW(mask, "mask", LAYERS, "It acts on bodies with a shape in one of these layers."),
    ROW(on, "on", FLAG, "It is acting."),
};
#undef DEF

#define DEF carom_explosion_def
static const DEF explosion_defaults = {.size = sizeof(DEF), .mask = UINT32_MAX, .radius = 1};
static const property explosion_properties[] = {
    ROW(body, "body", BODY, "That it goes off on, and does not act on."),
    ROW(position, "position", VECTOR, "In that body's frame, or the world's."),
    ROW(radius, "radius", POSITIVE, "Of its reach."),
    ROW(impulse, "impulse", ANY_NUMBER, "For each unit of a body's width, close by. Negative pulls in."),
    ROW(mask, "mask", LAYERS, "It acts on the solid shapes in these layers."),
};
#undef DEF

#define DEF carom_action_def
static const DEF action_defaults = {.size = sizeof(DEF), .explosion_radius = 1, .explosion_mask = UINT32_MAX, .gravity_scale = 1};
static const property action_properties[] = {
    ROW(at, "at", NOT_NEGATIVE, "It is taken before the first step that starts at or after this time."),
    ROW(body, "body", BODY, "That it is done to. An explosion needs none."),
    ROW(type, NULL, CHOICE(action_type_names), "What is done."),
    ROW(vector, NULL, VECTOR, "The impulse, the stick or the velocity."),
    ROW(amount, NULL, SHARE, "The throttle, or whether the jump button is held."),
    ROW(explosion_position, "explode.position", VECTOR, "Of an explosion: in the body's frame, or the world's."),
    ROW(explosion_radius, "explode.radius", POSITIVE, "Of its reach."),
    ROW(explosion_impulse, "explode.impulse", ANY_NUMBER, "For each unit of a body's width, close by. Negative pulls in."),
    ROW(explosion_mask, "explode.mask", LAYERS, "It acts on the solid shapes in these layers."),
    ROW(duration, "duration", NOT_NEGATIVE, "Seconds for which a launch is free of the input and the drag."),
    ROW(gravity_scale, "gravity_scale", ANY_NUMBER, "Scales gravity while a launch lasts."),
};
#undef DEF

#define DEF carom_query_def
static const DEF query_defaults = {.size = sizeof(DEF), .mask = UINT32_MAX, .solids = 1, .max_distance = CAROM_UNLIMITED};
static const property query_properties[] = {
    ROW(mask, NULL, LAYERS, "The layers to look in."),
    ROW(solids, NULL, FLAG, "Find solid shapes."),
    ROW(sensors, NULL, FLAG, "Find sensors."),
    ROW(ignore, NULL, BODY, "A body to pass over."),
    ROW(from, NULL, VECTOR, "Where the point or shape starts."),
    ROW(to, NULL, VECTOR, "Where a cast ends."),
    ROW(group, NULL, INTEGER(-1e9, 1e9), "Passes over this negative group, or finds this positive one in any layer."),
    ROW(max_distance, NULL, OPTIONAL_FROM(0), "What is further than this is not found."),
};
#undef DEF

#define DEF carom_launch_def
static const DEF launch_defaults = {.size = sizeof(DEF), .duration = 1};
static const property launch_properties[] = {
    ROW(body, NULL, BODY, "That is launched, from where it is."),
    ROW(velocity, NULL, VECTOR, "Of the launch."),
    ROW(spin, NULL, ANY_NUMBER, "Of the launch."),
    ROW(duration, NULL, NUMBER(0, 3600), "Seconds to look ahead."),
    ROW(max_bounces, NULL, INTEGER(0, 1e9), "Stop at this impact; 0 for no limit."),
};
#undef DEF

#define DEF carom_view_def
static const DEF view_defaults = {
    .size = sizeof(DEF), .mask = UINT32_MAX, .shapes = 1, .joints = 1, .contacts = 1, .fields = 1,
    .min = {-INPUT_LIMIT, -INPUT_LIMIT}, .max = {INPUT_LIMIT, INPUT_LIMIT}, .dot_radius = CAROM_AUTO,
};
static const property view_properties[] = {
    ROW(mask, NULL, LAYERS, "The layers whose shapes and contacts are drawn."),
    ROW(shapes, NULL, FLAG, "Draw each convex piece."),
    ROW(joints, NULL, FLAG, "Draw anchors, links, axes and limits."),
    ROW(contacts, NULL, FLAG, "Draw the points and normals of lasting contacts."),
    ROW(fields, NULL, FLAG, "Draw the centre and radius of each field that is on."),
    ROW(min, NULL, VECTOR, "The corner of the view with the least x and y."),
    ROW(max, NULL, VECTOR, "The opposite corner."),
    ROW(dot_radius, NULL, OPTIONAL_FROM(0), "Of an anchor or a contact, in the world's unit."),
};
#undef DEF

#define TABLE(name) {#name, &name##_defaults, name##_properties, sizeof name##_defaults, COUNT_OF(name##_properties)}
static const def_table def_tables[DEF_KINDS] = {
    TABLE(world), TABLE(body),  TABLE(shape),  TABLE(thruster), TABLE(mover),
    TABLE(joint), TABLE(field), TABLE(action), TABLE(query),    TABLE(launch),
    TABLE(explosion), TABLE(view),
};

/* clang-format on */

const def_table *def_table_of(def_kind kind) {
    return &def_tables[kind];
}

static void def_init(def_kind kind, void *def, uint32_t size) {
    if (def && size >= sizeof size) {
        memset(def, 0, size);
        memcpy(def, def_tables[kind].defaults, min_u32(size, def_tables[kind].size));
        memcpy(def, &size, sizeof size);
    }
}

#define DEFINE_INIT(name, kind)                                                                              \
    void carom_##name##_def_init(carom_##name##_def *def, uint32_t size) {                                   \
        def_init(kind, def, size);                                                                           \
    }

DEFINE_INIT(world, DEF_WORLD)
DEFINE_INIT(body, DEF_BODY)
DEFINE_INIT(shape, DEF_SHAPE)
DEFINE_INIT(thruster, DEF_THRUSTER)
DEFINE_INIT(mover, DEF_MOVER)
DEFINE_INIT(joint, DEF_JOINT)
DEFINE_INIT(field, DEF_FIELD)
DEFINE_INIT(action, DEF_ACTION)
DEFINE_INIT(explosion, DEF_EXPLOSION)
DEFINE_INIT(query, DEF_QUERY)
DEFINE_INIT(launch, DEF_LAUNCH)
DEFINE_INIT(view, DEF_VIEW)

/* The library is compiled as one unit, and these names are short. */
#undef ROW
#undef NUMBER
#undef ANY_NUMBER
#undef NOT_NEGATIVE
#undef POSITIVE
#undef SHARE
#undef OPTIONAL_FROM
#undef VECTOR
#undef OPTIONAL_VECTOR
#undef FLAG
#undef CHOICE
#undef INTEGER
#undef LAYERS
#undef WHOLE_WORD
#undef LABEL
#undef BODY
#undef TABLE
#undef DEFINE_INIT
