/* Checkpoints and the history copy only the pages that may have changed. What they restore must be what a
 * whole copy holds, byte for byte. */
#include "support/calls.h"
#include "support/random_scene.h"
#include "world/snapshot/changes.h"
#include "world/snapshot/state.h"

#include <stdlib.h>

enum { KEPT = 6, SIDE = 96 };

typedef struct whole_copy {
    char *bytes;
    size_t size;
    uint64_t step;
} whole_copy;

static void copy_whole(carom_world *world, whole_copy *copy) {
    free(copy->bytes);
    *copy = (whole_copy){NULL, state_size(world), lab_stats(world).step};
    copy->bytes = malloc(copy->size);
    REQUIRE(copy->bytes);
    state_copy_out(world, copy->bytes);
}

static void check_is_as(carom_world *world, const whole_copy *expected) {
    whole_copy now = {0};
    copy_whole(world, &now);
    CHECK(now.bytes && now.size == expected->size && memcmp(now.bytes, expected->bytes, now.size) == 0);
    free(now.bytes);
}

/* Rows of pegs on a floor of tiles. Of every `kinds` pegs, one is a sensor and one is one-way. */
static carom_world *make_level(int bodies, int shapes_each, int kinds, test_allocator *memory) {
    static uint32_t cells[SIDE * SIDE];
    carom_world *world = WORLD(.gravity = EARTH, .room = {6, 6}, .mu = 0.5, .allocator = memory);
    EDIT_WORLD(world, def.bounds_min = XY(-6, -6));
    for (int i = 0; i < bodies; i++) {
        carom_body_def fixed = carom_body_def_default();
        fixed.type = CAROM_STATIC;
        fixed.position = XY(i % 8 * 1.5 - 5, (i >> 3) * 1.5 - 4);
        fixed.user = 1000000U + (uint64_t)i;
        fixed.tag = "a peg, with a tag that is long enough to fill pages";
        carom_body body;
        CHECK_OK(carom_body_create(world, &fixed, &body));
        for (int k = 0; k < shapes_each; k++) {
            carom_shape_def def = carom_box(0.4, 0.2);
            def.offset.x = 20 * k;
            def.sensor = (i + k) % kinds == 0;
            def.one_way.y = (i + k) % kinds == 1;
            CHECK_OK(carom_shape_create(world, body, &def, NULL));
        }
        if (i == bodies / 2) {
            for (int cell = 0; cell < SIDE * SIDE; cell++) {
                cells[cell] = cell < SIDE;
            }
            BODY(world, carom_tiles(0.5, 0.5, SIDE, SIDE, cells), .type = CAROM_STATIC, .at = {-6, -6});
        }
    }
    return world;
}

static void call_at_random(carom_world *world, test_random *random, uint64_t serial) {
    uint8_t bytes[CALL_BYTES];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)test_random_below(random, 256);
    }
    dice choices = {bytes, 0, serial, false};
    if (test_random_below(random, 4) == 0) {
        ask_a_question(world, &choices);
    } else {
        make_a_change(world, &choices);
    }
}

static void seek_one_of(carom_world *world, const whole_copy *moment) {
    carom_history_state past;
    CHECK_OK(carom_history_read(world, &past, sizeof past));
    if (moment->bytes && past.moments > 0 && moment->step >= past.first_step) {
        CHECK_OK(carom_history_seek(world, moment->step));
        CHECK(lab_stats(world).step <= moment->step);
        if (lab_stats(world).step == moment->step) { /* a history that shrank may have kept only its key */
            check_is_as(world, moment);
        }
    }
}

static void go_back_and_forth(uint64_t seed) {
    test_random random = {seed};
    test_allocator memory = {0};
    carom_world *world = make_level(40, 12, 9, &memory);
    carom_checkpoint *checkpoints[KEPT] = {0};
    whole_copy taken[KEPT] = {{0}};
    whole_copy recorded[KEPT] = {{0}};
    CHECK_OK(carom_history_limit(world, 4 << 20));
    for (uint64_t call = 1; call <= 300 && !test_has_failed(); call++) {
        test_context("seed %d, call %d", (int)seed, (int)call);
        call_at_random(world, &random, call);
        for (uint32_t steps = test_random_below(&random, 5); steps > 0; steps--) {
            carom_world_step(world);
        }
        uint32_t which = test_random_below(&random, KEPT);
        uint32_t move = test_random_below(&random, 24);
        if (move < 8) {
            CHECK_OK(carom_checkpoint_take(world, &checkpoints[which]));
            copy_whole(world, &taken[which]);
        } else if (move < 12 && checkpoints[which]) {
            CHECK_OK(carom_checkpoint_restore(world, checkpoints[which]));
            check_is_as(world, &taken[which]);
        } else if (move == 12) {
            carom_checkpoint_destroy(world, checkpoints[which]);
            checkpoints[which] = NULL;
        } else if (move == 13) {
            CHECK_OK(carom_history_limit(world, (uint64_t)ONE_OF(&random, 7e5, 1.2e6, 3e6)));
        } else if (move < 18) {
            seek_one_of(world, &recorded[which]);
        } else if (carom_history_record(world) == CAROM_OK) {
            copy_whole(world, &recorded[which]);
            for (uint32_t i = 0; i < KEPT; i++) { /* the later moments are forgotten */
                if (i != which && recorded[i].step >= recorded[which].step) {
                    free(recorded[i].bytes);
                    recorded[i].bytes = NULL;
                }
            }
        }
    }
    for (int i = 0; i < KEPT; i++) {
        free(taken[i].bytes);
        free(recorded[i].bytes);
    }
    carom_world_destroy(world);
    CHECK_EQUAL(memory.live_blocks, 0);
}

static void what_is_restored_is_what_was_there(void) {
    for_each_seed(8, go_back_and_forth);
}

/* A whole copy, and which of its bytes are said to be able to change. */
typedef struct promise {
    carom_world *world;
    whole_copy copy;
    bool *can_change;
    uint64_t static_edits;
} promise;

static void allow_items(void *context, item_kind kind, uint32_t first, uint32_t count) {
    promise *made = context;
    for (copied_array array = {0}; count > 0 && next_copied_array(made->world, made->copy.bytes, &array);) {
        if (kind_of_items(made->world, array.now) == kind) {
            REQUIRE(first + count <= array.now->count);
            memset(made->can_change + array.start + first * array.item_size, true, count * array.item_size);
        }
    }
}

static void make_promise(promise *made) {
    copy_whole(made->world, &made->copy);
    free(made->can_change);
    made->can_change = calloc(made->copy.size, sizeof(bool));
    REQUIRE(made->can_change);
    visit_items_that_can_change(&made->world->sim, allow_items, made);
    made->static_edits = made->world->sim.broad.static_edits;
}

/* Item by item, since in a delta a page that is dirty for one record would hide a write to the next. */
static void check_promise(promise *made) {
    if (made->static_edits != made->world->sim.broad.static_edits) {
        make_promise(made);
    }
    for (copied_array array = {0}; next_copied_array(made->world, made->copy.bytes, &array);) {
        const char *now = array.now->at;
        size_t end = kind_of_items(made->world, array.now) == CHANGING_ITEMS ? 0 : array.size;
        const bool *allowed = made->can_change + array.start;
        for (size_t first = 0; first < end;) {
            const bool *next = memchr(allowed + first, true, end - first);
            size_t stop = next ? (size_t)(next - allowed) : end;
            bool unchanged = stop <= first ||
                             (stop <= array.now->count * array.item_size &&
                              memcmp(now + first, made->copy.bytes + array.start + first, stop - first) == 0);
            if (!unchanged) {
                test_context("array %u of the state, from item %zu", array.next - 1, first / array.item_size);
            }
            REQUIRE(unchanged);
            first = stop + array.item_size;
        }
    }
}

static void play_and_watch(uint64_t seed) {
    test_random random = {seed};
    promise made = {.world = seed % 2 ? random_playroom(seed, (lab_setting){0}) : make_level(24, 2, 5, NULL)};
    make_promise(&made);
    for (uint64_t call = 1; call <= 150; call++) {
        call_at_random(made.world, &random, call);
        check_promise(&made);
        for (uint32_t steps = test_random_below(&random, 8); steps > 0; steps--) {
            carom_world_step(made.world);
            check_promise(&made);
        }
    }
    free(made.copy.bytes);
    free(made.can_change);
    carom_world_destroy(made.world);
}

static void nothing_else_changes_between_static_edits(void) {
    for_each_seed(10, play_and_watch);
}

static carom_world *make_game(void) {
    carom_world *world = make_level(64, 60, 60, NULL);
    for (int i = 0; i < 20; i++) {
        BALL(world, 0.2, .at = {i * 0.5 - 5, 5.5}, .e = 0.5);
    }
    lab_run(world, 2);
    return world;
}

static void checkpoints_share_the_level(void) {
    carom_world *world = make_game();
    carom_checkpoint *checkpoints[20] = {0};
    uint64_t before = lab_stats(world).bytes;
    for (size_t i = 0; i < LENGTH_OF(checkpoints); i++) {
        CHECK_OK(carom_checkpoint_take(world, &checkpoints[i]));
        carom_body bullet = BALL(world, 0.1, .at = {0, 5});
        lab_step(world);
        CHECK_OK(carom_body_destroy(world, bullet));
    }
    uint64_t held = lab_stats(world).bytes;
    CHECK(held - before < 3 * state_size(world));
    for (size_t i = 0; i < LENGTH_OF(checkpoints); i++) {
        carom_checkpoint_destroy(world, checkpoints[i]);
    }
    CHECK(held - lab_stats(world).bytes > state_size(world));
    carom_world_destroy(world);
}

static void a_history_of_a_large_level_stays_long(void) {
    carom_world *world = make_game();
    uint64_t limit = 4 * state_size(world);
    CHECK_OK(carom_history_limit(world, limit));
    for (uint64_t frame = 1; frame <= 300; frame++) {
        CHECK_OK(carom_history_record(world));
        carom_history_state past;
        CHECK_OK(carom_history_read(world, &past, sizeof past));
        CHECK(past.bytes <= limit && past.moments >= (frame < 16 ? frame : 16));
        lab_step(world);
    }
    carom_world_destroy(world);
}

TEST_MAIN(TEST(what_is_restored_is_what_was_there), TEST(nothing_else_changes_between_static_edits),
          TEST(checkpoints_share_the_level), TEST(a_history_of_a_large_level_stays_long))
