/* The constants that decide how the simulation behaves. Lengths are in metres, and a world scales them by
 * its units_per_meter. Changing one that is not marked "speed only" changes the bits of a simulation. */
#ifndef CAROM_BASE_TUNING_H
#define CAROM_BASE_TUNING_H

/* A build with CAROM_NO_FAST_PATHS takes the general code everywhere, so a reader may skip whatever stands
 * behind this. A fast path's result may differ from the general one's by rounding, so it is chosen body by
 * body, and only from properties that a saved world keeps. */
#ifdef CAROM_NO_FAST_PATHS
#define FAST_PATHS 0
#else
#define FAST_PATHS 1
#endif

/* The default web download is built with CAROM_SMALL_DOWNLOAD. It refuses tiles, liquids and bounds that
 * wrap, and copies checkpoints whole, and so the compiler drops what stands behind these. Any other world has
 * the same bits there. */
#ifdef CAROM_SMALL_DOWNLOAD
#define WITH_TILES 0
#else
#define WITH_TILES 1
#endif
#define WITH_LIQUIDS WITH_TILES
#define WITH_WRAPPING WITH_TILES
#define WITH_DELTAS WITH_TILES

/* ---- Time ---- */

/* Hz. A longer step is taken as several slices, so that low rates behave as high ones do. */
#define MIN_SLICE_RATE 50.0
/* Hz. The solver's sub-steps, and the intervals for which a thruster's force is taken as constant. */
#define SUBSTEP_RATE 360.0
/* So a slice can be halved six times. */
enum { TICKS_PER_SLICE = 64 };

/* ---- Tolerances ---- */

/* m. A gap that counts as none. It is well above the rounding of doubles. */
#define ZERO_GAP 1e-6
/* m. How far a body that has landed sinks before time of impact catches it again. */
#define SLOP 1e-4
/* m. The gap across which a contact lasts, so that it does not flicker. */
#define CONTACT_MARGIN 2e-3
/* m. The highest edge in the ground that is passed over. Resting bodies sink less than this. */
#define SEAM_HEIGHT 5e-3
/* m. A dynamic segment weighs and collides as a strip this wide, so that it can rest. */
#define SEGMENT_WIDTH 0.01
/* Parts of a polygon's outline that are nearer than this share of its width or height are taken to touch. It
 * is above the rounding of floats, in which many tools keep their points. */
#define OUTLINE_TOLERANCE 1e-6
/* A last corner repeats the first if it is nearer to it than this share of the edges beside them. */
#define OUTLINE_CLOSING_SHARE 1e-2
/* Of the polygon that an ellipse collides as, which is then within 0.12% of the true one. A multiple of 4. */
enum { ELLIPSE_CORNERS = 64 };
/* An ellipse whose width and height differ by less than this share collides as a circle. */
#define ELLIPSE_ROUNDNESS 1e-4
/* m/s. By default a slower rebound is dropped. Under Earth's gravity that is a hop of 2 mm. */
#define REST_SPEED 0.2
/* m/s. A loaded contact that is slower than this, or than the rest speed, stays with the solver. */
#define MIN_LASTING_SPEED 0.05
/* m/s. A slower touch is no impact, unless both bodies are ballistic. */
#define IMPACT_SPEED 0.01
/* m/s. Between two ballistic bodies a slower touch is no impact, and a slower body may sleep in mid-air.
 * Overlaps of a float's rounding leave less than this. */
#define DRIFT_SPEED 1e-4
/* m/s. The fastest that overlapping bodies part, or a strained joint closes. */
#define MAX_PUSH_SPEED 3.0
/* m/s^2. A weaker acceleration does not hold two bodies together, so even a slow impact rebounds. */
#define MIN_PRESSING 0.01

/* ---- Sleep and islands ---- */

/* m/s and s. An island sleeps when all of it has been slower than this for so long. */
#define SLEEP_SPEED 0.005
#define TIME_TO_SLEEP 0.5F
/* A body in contact only jitters if it is slower than so many times SLEEP_SPEED, and stays near to where it
 * came to rest: as near as that speed goes in so many seconds. A share of its time then counts as rest. */
#define JITTER_SPEED 20.0
#define JITTER_REACH 1.5
#define JITTER_SHARE 0.25F

enum {
    /* An island of more bodies is a pile, in which impacts would be too many to take one by one. */
    MAX_EXACT_ISLAND = 16,
    /* Any blow jams an island of up to so many. A heavy body jams a larger one, up to a bound on the cost. */
    SMALL_JAM_ISLAND = 2 * MAX_EXACT_ISLAND,
    MAX_JAM_ISLAND = 4096,
    /* Slices for which a body that has left a pile still counts as in it. Longer, and it bounces roughly. */
    PILE_SLICES = 2,
    /* The same for a body with no restitution. It has no bounce to lose, and rubble would otherwise tumble in
     * and out of piles, with many small impacts. */
    INELASTIC_PILE_SLICES = 30
};

/* ---- Broad and narrow phase ---- */

enum {
    /* Each of the three limits below grows by this for each part. */
    MAX_PAIRS_PER_PART = 16,
    /* Past this many pairs of solid dynamic parts, the slice is shortened. */
    BASE_MAX_PAIRS = 1024,
    /* Past this many pairs of a dynamic sensor and a dynamic solid, the rest are left out. */
    BASE_MAX_SENSOR_PAIRS = 1 << 18,
    /* Pairs with an immovable part cannot be left out, since a body would cross a wall, so the step fails. */
    BASE_MAX_IMMOVABLE_PAIRS = 1 << 20
};

/* The most by which a part's share of the pairs grows far from the origin, where floats round its AABB out.
 */
#define MAX_ROUNDING_GROWTH 32.0
/* The solver may take a pile's bodies well off their ballistic paths, and needs to know what they could meet
 * there. So their swept AABB is wider by this share of their size, and twice this of their travel. */
#define PILE_MARGIN 0.1
/* Two parts of a pile get a speculative contact within this share of their sizes, besides their travel. */
#define SPECULATIVE_SHARE 0.05
/* Speed only. A part gets a fat AABB if it travels less than this share of its size in a slice. */
#define FAT_AABB_TRAVEL 0.4
#define FAT_AABB_BALLISTIC_TRAVEL 0.02
/* Speed only. A fat AABB's margin, as a share of the part's size. */
#define FAT_AABB_MARGIN 0.15
/* Radians. A cached manifold is found afresh once its pair has turned this far in the world. Until then a
 * column that leans under its load cannot buckle. */
#define MAX_MANIFOLD_TURN 0.04
/* The same where a joint or a kinematic body may be tilting the pair, so that a load slips when it should. */
#define MAX_DRIVEN_MANIFOLD_TURN 0.003

/* A buried body looks for its way out within 2^8 times its size, and among so many parts. */
enum { MAX_EXIT_DOUBLINGS = 9, MAX_EXIT_PARTS = 1024 };

/* A slice begins with parts for the cells within this many of each swept AABB, so that a bounce seldom needs
 * more. Where it makes any, it makes them this much further out again, to last for the next few slices. */
#define CELL_MARGIN 0.5
#define SPARE_CELLS 1.5
/* A tiles shape may keep so many cell parts beyond twice what it needs. */
enum { MIN_CELL_PARTS = 64 };
/* A contact is squeezed if it is deeper than this share of its parts' inscribed radius. */
#define CRUSH_DEPTH (1.0 / 8)
/* The least cosine between the normals of squeezed contacts for one to bear on the other: 37 degrees. */
#define CRUSH_MIN_COS 0.8
/* A kinematic body is found to be crushing through a row of up to so many. */
enum { MAX_CRUSHED_ROW = 8 };

/* Two bodies whose lines cross look for their way apart among so many pairs of lines. */
enum { MAX_LINE_PAIRS = 64 };

/* The least cosine between a contact's normal and a one-way part's solid side for it to stop a body. */
#define ONE_WAY_MIN_COS 0.1

/* ---- Solver ---- */

/* Hz. Contacts and joints are springs. On a stack's slow swaying, the two warm-started passes of a sub-step
 * h act as a spring of about 2m/h^2, and a contact must be softer than that or the swaying grows, while a
 * softer one lets a tall column buckle. Circles cannot sway, and a pile of them calms sooner if stiffer. */
#define POLYGON_CONTACT_FREQUENCY 80.0
#define CIRCLE_CONTACT_FREQUENCY (SUBSTEP_RATE / 4)
#define JOINT_FREQUENCY (SUBSTEP_RATE / 4)
/* Successive over-relaxation of polygon contacts, which carries a load down a column in fewer passes. */
#define OVER_RELAXATION 1.3F
/* Of a contact's 2 x 2 block, scaled to a diagonal of 1. It is less where the two points all but coincide. */
#define MIN_BLOCK_DETERMINANT 0.01F
/* Heavily overdamped, so that overlap is undone without a bounce. */
#define CONTACT_DAMPING_RATIO 10.0
#define JOINT_DAMPING_RATIO 2.0
/* A joint closes no faster than MAX_PUSH_SPEED plus this share of its bodies' relative speed. */
#define JOINT_SPEED_SHARE 0.25F
/* rad/s. The same cap for an angle. */
#define MAX_BIAS_SPIN 5.0F
/* How far a joint's compliance is scaled down with its bias; see kernels/joint_softness.h. */
#define MIN_JOINT_BIAS_SCALE 0.25F
/* Passes of the projection that undoes the overlap of bodies made in one another. */
enum { OVERLAP_PASSES = 8 };
/* Times MAX_PUSH_SPEED. Overlap that cannot be undone, as in an overfull jar, is handed to the contact's
 * spring at this speed, so that the projection ends. */
#define OVERLAP_RELEASE (1.0 / 32)

/* Times MAX_PUSH_SPEED, a second: about 10 g. A body that contacts accelerate more in the last sub-step is
 * in the middle of a blow. */
#define UNCONVERGED_ACCELERATION 30.0F
/* Passes for a jam. They are accelerated, so a blow crosses a number of bodies in proportion. */
enum { JAM_PASSES = 128, JAM_CHECK_INTERVAL = 8 };
/* They end early once those of one interval have changed the velocities by less than this share of all
 * so far, both squared and weighted by mass. */
#define JAM_TOLERANCE 1e-3
/* A blow is to a whole island if the body that it strikes has this share of the island's mass. */
#define JAM_MASS_SHARE (1.0F / 32)

/* rad/s. A grab is a critically damped spring of 6 Hz, about as quick as a hand. */
#define GRAB_FREQUENCY (2 * PI * 6)
/* Times MAX_PUSH_SPEED, a second. Its top acceleration, so that it cannot crush what it drags. */
#define GRAB_ACCELERATION 100.0
/* 1/s. It damps the spin, so that what is held off-centre hangs still. */
#define GRAB_SPIN_DRAG 4.0
/* The share of a pulley's rope that cannot be drawn over to the other side. */
#define PULLEY_STOP 0.005

/* ---- Rigs ---- */

/* A joint's stiffness, as a multiple of its rig's mass. It slips by the inverse of this, as a share of the
 * speed that it stops. */
#define RIG_STIFFNESS 1e5
/* A contact's, as a multiple of a joint's. */
#define RIG_CONTACT_STIFFNESS 100.0
/* A rig counts as no heavier than this many of its lightest body, so that doubles hold both. */
#define MAX_RIG_MASS_RATIO 1e5
/* A tree whose links' masses are within this ratio may leave its contacts with itself to iteration. */
#define MAX_PASSIVE_MASS_RATIO 10.0
/* And among other bodies those with the ground, if it weighs no more than so many of its lightest link. */
#define MAX_ITERATED_RIG_MASS 32.0
/* The share of a joint's error, and of a contact's overlap, that a sub-step undoes. */
#define RIG_JOINT_BIAS 0.5
#define RIG_CONTACT_BIAS 0.2
/* Times MAX_PUSH_SPEED or MAX_BIAS_SPIN. The fastest that a joint closes. */
#define RIG_PUSH_FACTOR 3.0
/* Radians in a sub-step. */
#define MAX_PREDICTED_TURN 0.5
/* Of ZERO_GAP in a sub-step. A row that is wrong by less is not brought into the active set. */
#define RIG_SPEED_TOLERANCE 0.1
/* Times MAX_PUSH_SPEED or MAX_BIAS_SPIN. A rig may keep a bias that is slower than this. */
#define NEGLIGIBLE_BIAS 1e-3
/* A rig that takes sub-steps of its own has so many a second, or more: enough that no link turns by more than
 * MAX_RIG_TURN radians in one, and that no swing under load goes through more than MAX_RIG_PHASE. */
#define MIN_RIG_RATE 120.0
#define MAX_RIG_TURN 0.08
#define MAX_RIG_PHASE 0.5
/* A rig whose steady load makes a link swing through more than this in a sub-step is solved twice. */
#define TAUT_RIG_PHASE 0.3
/* A sliding contact's friction is right to within this share. */
#define FRICTION_TOLERANCE 0.002
/* A change of up to this share may wait for the next sub-step, in an articulation that skips its relax pass.
 */
#define MAX_FRICTION_LAG 0.25
/* rad/s. A pivot that ends a slice this near to a target was being held to it. */
#define HELD_SPIN 1e-3
/* A force within this share of its bound was at the bound, before it was rounded to a float. */
#define ACTIVE_SET_MARGIN 0.999

enum {
    /* The most blocks below a diagonal. A net that is wider than about this many bodies is solved
       iteratively. */
    MAX_RIG_COLUMN = 8,
    /* Newton steps for one solve, and how many of the first have no line search. */
    MAX_NEWTON_STEPS = 64,
    WHOLE_NEWTON_STEPS = 6,
    /* Solves in one pass, for new bounds of friction or a new geometric stiffness. */
    MAX_RIG_ROUNDS = 4
};

/* ---- Impacts ---- */

/* Events in 1/60 s that any world may have, besides its impact_budget for each awake body. */
#define BASE_IMPACT_BUDGET 4096.0
/* Each impact adds 1 - restitution to its bodies' collapse counts, and past this the pair is clamped. */
#define MAX_COLLAPSE_COUNT 8.0F
/* A touch is a graze if the two close at under this share of the speed at which they slide. */
#define GRAZING_SLOPE 0.25
/* What an elastic impact adds, and a time of impact that must be resumed, so that those end too. */
#define ELASTIC_COLLAPSE_COUNT (1.0 / 1024)
#define RESUME_COLLAPSE_COUNT 0.25
/* The least cosine between two contacts' normals for them to be one flat landing: 0.8 degrees. */
#define FLAT_LANDING_MIN_COS 0.9999

enum {
    /* Querying so many neighbours is charged as one more impact, so that a body among thousands has few. */
    NEIGHBOURS_PER_IMPACT = 32,
    /* Sensors have a second budget of the same size, so that neither they nor impacts starve the other. A
     * crossing changes no path, and costs as much as so many neighbours. */
    NEIGHBOURS_PER_CROSSING = 4,
    /* A slice's impacts pass through so many links of rigs in all, and after that each through the nearest
     * few. So hail on a long bridge costs no more than on a short one. */
    STRUCK_LINK_BUDGET = 1024,
    MIN_STRUCK_LINKS = 24,
    /* A body clamped this often in a slice is being crushed. The wall wins, and the piston passes through. */
    MAX_CLAMPS = 4
};

/* ---- Forces that vary ---- */

/* Radians. A force is taken as steady while it turns or changes by this much. The error is of second order:
 * an orbit's long axis drifts by about 0.02 degrees in each turn. */
#define FORCE_PHASE 0.02
/* Hz. The most intervals of steady force in a second, which bounds the cost of a close pass by a small star.
 */
#define MAX_FORCE_RATE (16 * SUBSTEP_RATE)
/* The fields' pull is iterated until a round changes it by less than this share; the next would change it by
 * about the square. */
#define FIELD_TOLERANCE 1e-3
enum { MAX_FIELD_ROUNDS = 32 };
/* Radians of a floating body's bobbing in one interval. Its period is then right to 0.2%. */
#define LIQUID_PHASE 0.2
/* A body with less than this share of a liquid's density is dragged as if it had that share, since it has to
 * move the liquid too. Else a balloon would leave a pond like a bullet, and bob for ever. */
#define MIN_DRAGGED_DENSITY 0.25
/* The most by which the solver scales a liquid's forces up, to make good what its drag takes of them. */
#define MAX_BUOYANCY_GAIN 1.5
/* s. A body that ground friction would stop in less time than this has stopped. */
#define STOPPING_TIME 1e-9

/* ---- Bounds that wrap ---- */

enum {
    /* A cast, or a body in one slice, meets the images that lie within so many periods of its start. */
    MAX_WRAPS = 8,
    /* AABBs at an edge span the whole period, so the limit on pairs is this many times as high. */
    WRAPPED_PAIRS_FACTOR = 4
};

/* ---- Pads ---- */

/* rad/s. A stiffer pad is taken as this stiff, which bounds its cost: a bounce still takes under 2 ms. */
#define MAX_PAD_FREQUENCY 2000.0
/* Radians of the spring's oscillation in one interval of constant force. */
#define PAD_PHASE 0.1
/* The same while the body settles. Any longer, and a slow one sinks into a stiff pad and is shot out. */
#define PAD_SETTLING_PHASE 1.0
/* Radians that the body may turn in one interval. */
#define PAD_TURN 0.05

/* ---- Movers ---- */

/* The most that a ceiling's normal points up, as a cosine: within 60 degrees of straight down. */
#define CEILING_TILT (-0.5)
/* The least that a wall's normal points up, as a cosine, for it to be a steep slope: about 1 degree. */
#define STEEP_SLOPE_TILT 0.02
/* The least cosine between two normals for them to be those of one face: 2.6 degrees. */
#define SAME_FACE_MIN_COS 0.999
/* How far down the stick must be for a jump to drop through a one-way platform. */
#define DROP_STICK 0.5
/* rad/s. The fastest that a mover turns to align with gravity: it is the other way up in a quarter second. */
#define MAX_ALIGN_SPIN (4 * PI)
/* Among more dynamic parts a mover queries only immovable ones, which bounds its cost. */
enum { MAX_MOVER_NEIGHBOURS = 64 };

/* ---- Threads and caches: speed only ---- */

enum {
    /* With fewer awake, threads cost more than they save. */
    MIN_BODIES_FOR_THREADS = 400,
    /* Likewise for finding pairs, with fewer parts that have moved. That is cut into at most so many shares.
     */
    MIN_MOVES_FOR_THREADS = 256,
    MAX_PAIR_SHARES = 32,
    /* The fewest items in a thread's chunk of a loop: each is about a microsecond of work. */
    BODY_GRAIN = 128,
    CONTACT_GRAIN = 256,
    BLOCK_GRAIN = 32,
    BODY_PAIR_GRAIN = 512,
    RIG_GRAIN = 4,
    /* How many items ahead a loop prefetches records that are out of order. */
    PREFETCH_DISTANCE = 12
};

#endif
