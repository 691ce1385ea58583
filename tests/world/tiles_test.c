/* The tiles shape: its legend, its cells in hits and events, and changing them. */
#include "scene/loading.h"
#include "support/lab.h"

#define TILES(cells) carom_tiles(1, 1, LENGTH_OF((cells)[0]), LENGTH_OF(cells), (cells)[0])

static carom_shape add_tiles(carom_world *world, carom_shape_def def, int32_t type) {
    return lab_shape(world, BODY(world, def, .type = type, .mu = 0.5));
}

static carom_status try_legend(carom_world *world, carom_shape tiles, uint32_t number, carom_shape_def def,
                               carom_shape *made) {
    def.legend_of = tiles;
    def.tile = number;
    return carom_shape_create(world, lab_shape_state(world, tiles).body, &def, made);
}

static carom_shape add_to_legend(carom_world *world, carom_shape tiles, uint32_t number,
                                 carom_shape_def def) {
    carom_shape made = {0};
    CHECK_OK(try_legend(world, tiles, number, def, &made));
    return made;
}

static carom_hit cast_ray(carom_world *world, carom_vec from, carom_vec to) {
    carom_query_def query = carom_query_def_default();
    query.from = from;
    query.to = to;
    carom_hit hit = {0};
    CHECK_OK(carom_world_cast(world, &query, NULL, &hit, sizeof hit));
    return hit;
}

static const carom_vec slope[] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}};

static void a_hit_names_the_tiles_and_the_cell(void) {
    static const uint32_t cells[2][4] = {{1, 7, 1, 1}, {0, 0, 2, 0}};
    carom_world *world = WORLD(.rate = 60);
    carom_shape tiles = add_tiles(world, TILES(cells), CAROM_STATIC);
    add_to_legend(world, tiles, 2, carom_outline(CAROM_POLYGON, slope, 3));
    carom_hit hit = cast_ray(world, XY(2.25, 5), XY(2.25, -5));
    CHECK(hit.shape.bits == tiles.bits && hit.column == 2 && hit.row == 1);
    CHECK_VEC(hit.point, 2.25, 1.25, 1e-9);
    CHECK_VEC(hit.normal, -sqrt(0.5), sqrt(0.5), 1e-9);
    hit = cast_ray(world, XY(1.5, 5), XY(1.5, -5));
    CHECK(hit.column == 1 && hit.row == 0);
    CHECK_VEC(cast_ray(world, XY(0, 2), XY(2, 0)).normal, 0, 1, 1e-9); /* at a seam */
    hit = cast_ray(world, XY(-1, 2.5), XY(9, 2.5));
    CHECK(hit.shape.bits == 0 && hit.column == -1 && hit.row == -1);
    CHECK_VEC(lab_shape_state(world, tiles).max, 4, 2, 0);
    carom_world_destroy(world);
}

static void every_query_names_the_cell(void) {
    static const uint32_t cells[1][5] = {{0, 1, 0, 1, 1}};
    carom_world *world = WORLD(.gravity = EARTH);
    carom_shape tiles = add_tiles(world, TILES(cells), CAROM_STATIC);
    carom_query_def query = carom_query_def_default();
    query.from = XY(4.5, 9);
    carom_hit hit;
    CHECK_OK(carom_world_closest(world, &query, NULL, &hit, sizeof hit));
    CHECK(hit.shape.bits == tiles.bits && hit.column == 4 && hit.row == 0);
    CHECK_NEAR(hit.distance, 8, 1e-9);
    query.from = XY(9, 0.5);
    query.to = XY(-9, 0.5);
    uint32_t count = 0;
    CHECK_OK(carom_world_cast_all(world, &query, NULL, &hit, sizeof hit, 1, &count));
    CHECK(count == 1 && hit.column == 4);

    carom_body ball = BALL(world, 0.25, .at = {1.5, 1.5});
    lab_run(world, 1);
    carom_contact contact;
    CHECK_OK(carom_body_read_contacts(world, ball, &contact, sizeof contact, 1, &count));
    CHECK(count == 1 && contact.shape_b.bits == tiles.bits && contact.column == 1);
    carom_shape touching;
    CHECK_OK(carom_shape_touching(world, tiles, &touching, 1, &count));
    CHECK(count == 1 && touching.bits == lab_shape(world, ball).bits);
    carom_world_destroy(world);
}

static void a_legend_gives_a_cell_its_material(void) {
    static const uint32_t cells[1][3] = {{1, 5, 1}};
    carom_world *world = WORLD(.gravity = EARTH);
    carom_shape tiles = add_tiles(world, TILES(cells), CAROM_STATIC);
    carom_shape_def bouncy = carom_box(1, 1);
    bouncy.restitution = 0.5;
    carom_shape entry = add_to_legend(world, tiles, 5, bouncy);
    carom_body ball = BALL(world, 0.25, .at = {1.5, 6.25}, .mass = 1);
    lab_log impacts = lab_record(world, 1.1, CAROM_EVENT_IMPACT);
    REQUIRE(impacts.count == 1);
    CHECK(impacts.events[0].column == 1 && impacts.events[0].row == 0);
    CHECK(impacts.events[0].shape_a.bits == tiles.bits);
    CHECK_NEAR(impacts.events[0].impulse, 15, 1e-6);
    EDIT(shape, world, entry, def.restitution = 0.25);
    CHECK_NEAR(lab_record(world, 1, CAROM_EVENT_IMPACT).events[0].impulse, 6.25, 1e-6);
    CHECK_OK(carom_shape_destroy(world, entry));
    lab_run(world, 2);
    CHECK(lab_state(world, ball).asleep);
    carom_contact contact;
    CHECK_OK(carom_world_read_contacts(world, &contact, sizeof contact, 1, NULL));
    CHECK(contact.column == 1 && contact.row == 0);
    carom_world_destroy(world);
}

static void a_one_way_cell_is_solid_from_above_only(void) {
    static const uint32_t cells[1][2] = {{3, 3}};
    carom_world *world = WORLD(.gravity = EARTH);
    carom_shape_def ledge = carom_box(1, 1);
    ledge.one_way = XY(0, 1);
    add_to_legend(world, add_tiles(world, TILES(cells), CAROM_STATIC), 3, ledge);
    carom_body ball = BALL(world, 0.25, .at = {1, -1}, .velocity = {0, 8});
    lab_run(world, 3);
    CHECK_VEC(lab_state(world, ball).position, 1, 1.25, 1e-3);
    carom_world_destroy(world);
}

static void a_floor_is_touched_once_and_each_sensor_cell_is_entered(void) {
    static const uint32_t cells[2][8] = {{1, 1, 1, 1, 1, 1, 1, 1}, {0, 0, 9, 9, 0, 9, 0, 0}};
    carom_world *world = WORLD(.gravity = EARTH);
    carom_shape tiles = add_tiles(world, TILES(cells), CAROM_STATIC);
    carom_shape_def coin = carom_circle(0.4);
    coin.sensor = true;
    add_to_legend(world, tiles, 9, coin);
    add_to_legend(world, tiles, 9, coin); /* two shapes, and still one visit */
    BALL(world, 0.5, .at = {0.5, 1.5}, .velocity = {3, 0});
    lab_log log[CAROM_EVENT_LEAVE + 1] = {{0}};
    while (lab_until(world, 2.3)) {
        for (int32_t kind = 0; kind <= CAROM_EVENT_LEAVE; kind++) {
            lab_note(world, kind, &log[kind]);
        }
    }
    CHECK(log[CAROM_EVENT_BEGIN].count == 1 && log[CAROM_EVENT_END].count == 0);
    REQUIRE(log[CAROM_EVENT_ENTER].count == 3 && log[CAROM_EVENT_LEAVE].count == 3);
    for (int i = 0; i < 3; i++) {
        int column = (int[]){2, 3, 5}[i];
        CHECK_EQUAL(log[CAROM_EVENT_ENTER].events[i].column, column);
        CHECK_EQUAL(log[CAROM_EVENT_LEAVE].events[i].column, column);
        CHECK_NEAR(log[CAROM_EVENT_ENTER].events[i].time, (column - 0.9) / 3, 1e-3);
    }
    carom_world_destroy(world);
}

static void a_body_floats_in_cells_of_liquid(void) {
    static const uint32_t cells[2][4] = {{4, 4, 4, 4}, {4, 4, 4, 4}};
    carom_world *world = WORLD(.gravity = EARTH);
    carom_shape_def water = carom_box(1, 1);
    water.zone = true;
    water.zone_density = 4;
    water.zone_drag = 20;
    add_to_legend(world, add_tiles(world, TILES(cells), CAROM_STATIC), 4, water);
    carom_body raft = BOX(world, 2.5, 0.4, .at = {2, 2.3});
    lab_run(world, 5);
    CHECK_VEC(lab_state(world, raft).position, 2, 2.1, 2e-3);
    carom_world_destroy(world);
}

static void setting_a_cell_wakes_only_what_it_held_up(void) {
    static const uint32_t cells[2][5] = {{1, 1, 1, 1, 1}, {1, 0, 0, 0, 1}};
    carom_world *world = WORLD(.gravity = EARTH);
    carom_shape tiles = add_tiles(world, TILES(cells), CAROM_STATIC);
    carom_body left = BOX(world, 0.5, 0.5, .at = {0.5, 2.25});
    carom_body right = BOX(world, 0.5, 0.5, .at = {4.5, 2.25});
    lab_run(world, 2);
    REQUIRE(lab_state(world, left).asleep);
    CHECK_OK(carom_tiles_set_cell(world, tiles, 0, 1, 0));
    CHECK(!lab_state(world, left).asleep && lab_state(world, right).asleep);
    CHECK_EQUAL(cast_ray(world, XY(0.1, 3), XY(0.1, 0)).row, 0);
    lab_log ends = lab_record(world, 2, CAROM_EVENT_END);
    CHECK(ends.count == 1 && ends.events[0].column == 0 && ends.events[0].row == 1);
    CHECK_VEC(lab_state(world, left).position, 0.5, 1.25, 1e-3);
    CHECK_OK(carom_tiles_set_cell(world, tiles, 0, 1, 6)); /* around it, so it is pushed out */
    lab_run(world, 2);
    CHECK_AT_LEAST(lab_distance(lab_state(world, left).position, XY(0.5, 1.5)), 0.74);
    uint32_t number = 0;
    CHECK_OK(carom_tiles_get_cell(world, tiles, 0, 1, &number));
    CHECK_EQUAL(number, 6);
    carom_world_destroy(world);
}

static void a_contact_outlasts_a_change_of_either_shape(void) {
    static const uint32_t cells[1][9] = {{1, 1, 1, 1, 1, 1, 1, 1, 1}};
    carom_world *world = WORLD(.gravity = EARTH);
    carom_shape tiles = add_tiles(world, TILES(cells), CAROM_STATIC);
    carom_body box = BOX(world, 0.5, 0.5, .at = {4.5, 1.25});
    lab_run(world, 1);
    EDIT(shape, world, tiles, def.friction = 0.1);
    CHECK_EQUAL(lab_record(world, 0.1, CAROM_EVENT_END).count, 0);
    EDIT_SHAPE(world, box, def.extent.x = 8);
    CHECK_EQUAL(lab_record(world, 0.1, CAROM_EVENT_END).count, 0);
    CHECK_OK(carom_shape_destroy(world, tiles));
    CHECK_EQUAL(lab_record(world, 0.1, CAROM_EVENT_END).count, 1);
    carom_world_destroy(world);
}

static void a_moving_map_carries_a_character(void) {
    static const uint32_t cells[1][6] = {{1, 1, 1, 1, 1, 1}};
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body deck = BODY(world, TILES(cells), .type = CAROM_KINEMATIC, .velocity = {2, 1});
    carom_body hero = BOX(world, 0.5, 1, .at = {1, 1.5}, .velocity = {2, 1}, .drag = 8);
    carom_mover_def mover = lab_mover_def(8, 1);
    CHECK_OK(carom_mover_set(world, hero, &mover));
    lab_run(world, 1);
    double start = lab_state(world, hero).position.x;
    CHECK_OK(carom_mover_steer(world, hero, XY(1, 0), 0));
    lab_run(world, 3);
    carom_mover_state state;
    CHECK_OK(carom_mover_read(world, hero, &state, sizeof state));
    CHECK(state.on_ground && state.ground.bits == deck.bits);
    CHECK_VEC(lab_state(world, hero).position, start + 3 * (2 + 1) - 1.0 / 8, 5.5, 0.01);
    carom_world_destroy(world);
}

static void open_third_column(carom_contact_info *info, void *tiles) {
    CHECK(info->shape_a.bits == ((const carom_shape *)tiles)->bits && info->row == 0);
    info->collides = info->column != 2;
}

static void a_hook_is_told_the_cell(void) {
    static const uint32_t cells[1][4] = {{1, 1, 1, 1}};
    carom_world *world = WORLD(.gravity = EARTH);
    carom_shape tiles = add_tiles(world, TILES(cells), CAROM_STATIC);
    EDIT(shape, world, tiles, def.hooked = 1);
    EDIT_WORLD(world, def.contact_hook = open_third_column, def.contact_user = &tiles);
    carom_body held = BOX(world, 0.5, 0.5, .at = {1.5, 2});
    carom_body dropped = BOX(world, 0.5, 0.5, .at = {2.5, 2});
    carom_body walker = BOX(world, 0.5, 0.5, .at = {2.5, 1.25});
    carom_mover_def mover = lab_mover_def(10, 1);
    CHECK_OK(carom_mover_set(world, walker, &mover));
    carom_mover_state feet;
    CHECK_OK(carom_mover_read(world, walker, &feet, sizeof feet));
    CHECK(!feet.on_ground);
    lab_run(world, 1);
    CHECK_NEAR(lab_state(world, walker).position.y, 1.25 - G / 2, 1e-6);
    CHECK_NEAR(lab_state(world, held).position.y, 1.25, 2e-3);
    CHECK_NEAR(lab_state(world, dropped).position.y, 2 - G / 2, 1e-6);
    carom_world_destroy(world);
}

static void what_starts_asleep_on_tiles_falls_when_they_are_disabled(void) {
    static const uint32_t cells[1][4] = {{1, 1, 1, 1}};
    carom_world *world = WORLD(.gravity = EARTH);
    carom_body level = lab_shape_state(world, add_tiles(world, TILES(cells), CAROM_KINEMATIC)).body;
    carom_body crate = BOX(world, 1, 1, .at = {2, 1.5});
    EDIT(body, world, crate, def.start_asleep = 1);
    lab_run(world, 0.1);
    CHECK(lab_state(world, crate).asleep);
    EDIT(body, world, level, def.enabled = false);
    CHECK(cast_ray(world, XY(0.5, 5), XY(0.5, -5)).shape.bits == 0);
    lab_run(world, 1);
    CHECK_NEAR(lab_state(world, crate).position.y, 1.5 - G / 2, 1e-6);
    EDIT(body, world, level, def.enabled = true);
    CHECK_EQUAL(cast_ray(world, XY(0.5, 5), XY(0.5, -5)).column, 0);
    carom_world_destroy(world);
}

static void a_cell_takes_a_few_bytes(void) {
    carom_world *world = WORLD(.gravity = EARTH);
    uint64_t before = lab_stats(world).bytes;
    carom_shape tiles = add_tiles(world, carom_tiles(1, 1, 500, 500, NULL), CAROM_STATIC);
    for (int32_t column = 0; column < 500; column++) {
        CHECK_OK(carom_tiles_set_cell(world, tiles, column, 0, 1));
    }
    carom_body ball = BALL(world, 0.4, .at = {1, 1.4}, .velocity = {240, 0});
    lab_run(world, 2);
    CHECK_VEC(lab_state(world, ball).position, 481, 1.4, 1e-3);
    CHECK_AT_MOST((double)(lab_stats(world).bytes - before), 6 * 500 * 500);
    carom_world_destroy(world);
}

static void bad_tiles_are_refused(void) {
    static const uint32_t cells[1][2] = {{1, 1}};
    carom_world *world = WORLD(.rate = 60);
    carom_shape tiles = add_tiles(world, TILES(cells), CAROM_STATIC);
    carom_body level = lab_shape_state(world, tiles).body;
    carom_body ball = BALL(world, 1, .at = {9, 9});
    carom_shape_def defs[] = {TILES(cells),
                              TILES(cells),
                              carom_tiles(0, 1, 1, 1, NULL),
                              carom_tiles(1, 1, 0, 1, NULL),
                              carom_tiles(1, 1, 1, 40000, NULL),
                              carom_box(1, 1)};
    defs[0].angle = defs[1].radius = defs[5].columns = 1;
    for (size_t i = 0; i < LENGTH_OF(defs); i++) {
        CHECK_EQUAL(carom_shape_create(world, level, &defs[i], NULL), CAROM_ERR_ARG);
    }
    carom_shape_def def = carom_tiles(1, 1, 5000, 5000, NULL);
    CHECK_EQUAL(carom_shape_create(world, level, &def, NULL), CAROM_ERR_LIMIT);
    def = TILES(cells);
    CHECK_EQUAL(carom_shape_create(world, ball, &def, NULL), CAROM_ERR_ARG);
    CHECK_EQUAL(carom_shape_set(world, tiles, &defs[5]), CAROM_ERR_ARG);
    CHECK_EQUAL(try_legend(world, tiles, 0, carom_circle(1), NULL), CAROM_ERR_ARG);
    CHECK_EQUAL(try_legend(world, tiles, 2, TILES(cells), NULL), CAROM_ERR_ARG);
    CHECK_EQUAL(try_legend(world, lab_shape(world, ball), 2, carom_circle(1), NULL), CAROM_ERR_ARG);
    CHECK_EQUAL(carom_tiles_set_cell(world, tiles, 2, 0, 1), CAROM_ERR_ARG);
    CHECK_EQUAL(carom_tiles_set_cell(world, tiles, 0, -1, 1), CAROM_ERR_ARG);
    CHECK_EQUAL(carom_tiles_set_cell(world, lab_shape(world, ball), 0, 0, 1), CAROM_ERR_ARG);
    carom_body_def moving = body_def_of(world, level);
    moving.type = CAROM_DYNAMIC;
    CHECK_EQUAL(carom_body_set(world, level, &moving), CAROM_ERR_ARG);
    for (uint32_t number = 1; number <= 1025; number++) {
        CHECK_EQUAL(try_legend(world, tiles, number, carom_circle(1), NULL),
                    number <= 1024 ? CAROM_OK : CAROM_ERR_LIMIT);
    }
    lab_step(world);
    carom_world_destroy(world);
}

#define SCENE_OF(tiles)                                                                                      \
    "{'carom': 1, 'bodies': [{'name': 'map', 'type': 'static', 'shape': {'tiles': " tiles "}}]}"

static void a_scene_gives_cells_as_characters_or_numbers(void) {
    static const char *const texts[] = {SCENE_OF("{'size': [1, 1], 'rows': ['#/3', '..x'], 'legend': {'/': "
                                                 "[{'circle': 0.25}, {'sensor': true}], 'x': []}}"),
                                        SCENE_OF("{'size': [1, 1], 'rows': [[1, 47, 3], [0, 0, 4294967295]], "
                                                 "'legend': {'47': {'circle': 0.25}, '4294967295': []}}")};
    for (size_t i = 0; i < LENGTH_OF(texts); i++) {
        carom_world *world = load(texts[i]);
        carom_world *copy = world_from(written(world));
        check_written_alike(world, copy);
        carom_shape_def def = shape_def_of(copy, body_named(copy, "map"), 0);
        CHECK(def.columns == 3 && def.rows == 2 && def.cells[0] == 1 && def.cells[1] == '/' &&
              def.cells[2] == 3);
        CHECK_VEC(cast_ray(copy, XY(1.5, 5), XY(1.5, 0)).point, 1.5, 0.75, 1e-9);
        CHECK_VEC(cast_ray(copy, XY(2.5, 5), XY(2.5, 0)).point, 2.5, 1, 1e-9);
        carom_world_destroy(world);
        carom_world_destroy(copy);
    }
    static const char *const mistakes[][2] = {
        {SCENE_OF("{'size': [1, 1], 'rows': ['##', '#']}"), "this row has 1 cells"},
        {SCENE_OF("{'size': [1, 1], 'rows': ['#?']}"), "character 2 of this row"},
        {SCENE_OF("{'size': [1, 1], 'rows': [[1.5]]}"), "a cell is 1.5"},
        {SCENE_OF("{'rows': ['#']}"), "need a size and rows"},
        {SCENE_OF("{'size': [1, 1], 'rows': ['#'], 'legend': {'.': {}}}"), "a legend's key"},
        {SCENE_OF("{'size': [1, 1], 'rows': ['#'], 'legend': {'#': {'tiles': {}}}}"), "cannot hold tiles"}};
    for (size_t i = 0; i < LENGTH_OF(mistakes); i++) {
        CHECK_CONTAINS(refusal_of(with_quotes(mistakes[i][0])).message, mistakes[i][1]);
    }
}

TEST_MAIN(TEST(a_hit_names_the_tiles_and_the_cell), TEST(every_query_names_the_cell),
          TEST(a_legend_gives_a_cell_its_material), TEST(a_one_way_cell_is_solid_from_above_only),
          TEST(a_floor_is_touched_once_and_each_sensor_cell_is_entered),
          TEST(a_body_floats_in_cells_of_liquid), TEST(setting_a_cell_wakes_only_what_it_held_up),
          TEST(a_contact_outlasts_a_change_of_either_shape), TEST(a_moving_map_carries_a_character),
          TEST(a_hook_is_told_the_cell), TEST(what_starts_asleep_on_tiles_falls_when_they_are_disabled),
          TEST(a_cell_takes_a_few_bytes), TEST(bad_tiles_are_refused),
          TEST(a_scene_gives_cells_as_characters_or_numbers))
