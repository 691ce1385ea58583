/* soak SECONDS SCENE...: runs each scene for that long, with a kick now and then so that it does not just
 * sleep. Nothing may leave the bounds, and in a run of ten minutes or more, the memory that was enough for
 * the first half must do for the second. */
#include "scene/loading.h"
#include "support/lab.h"

#include <stdio.h>
#include <stdlib.h>

enum { SECONDS_BETWEEN_KICKS = 5 };
/* Lists keep the size of their busiest moment, and a shorter run may not have met that by halfway. */
enum { SECONDS_TO_JUDGE_MEMORY = 600 };

static void check_in_bounds(const carom_world_def *room, const carom_body_state *state) {
    carom_vec at = state->center;
    CHECK(isfinite(at.x + at.y + state->angle));
    CHECK(!room->bounded || state->type != CAROM_DYNAMIC ||
          (at.x > room->bounds_min.x && at.x < room->bounds_max.x && at.y > room->bounds_min.y &&
           at.y < room->bounds_max.y));
}

/* With no bounds, bodies would fall for ever. All go back at once, or a joint would be torn across the level.
 */
static void put_back(carom_world *world, const carom_body_state *began, uint32_t count) {
    for (const carom_body_state *body = began; body < began + count; body++) {
        if (body->type == CAROM_DYNAMIC) {
            CHECK_OK(carom_body_place(world, body->body, body->position, body->angle));
            CHECK_OK(carom_body_set_velocity(world, body->body, body->velocity, body->spin));
        }
    }
}

/* A character is steered instead. */
static void kick(carom_world *world, test_random *random, const carom_body_state *began) {
    carom_world_def room = lab_settings(world);
    carom_bool is_mover = 0;
    CHECK_OK(carom_mover_get(world, began->body, NULL, &is_mover));
    if (is_mover) {
        carom_vec stick = lab_gauss_vec(random, 1);
        CHECK_OK(carom_mover_steer(world, began->body, stick, (carom_bool)test_random_below(random, 2)));
    } else {
        CHECK_OK(
            carom_body_set_velocity(world, began->body, lab_gauss_vec(random, 3 * room.units_per_meter), 0));
    }
}

static uint64_t run_kicked(carom_world *world, double seconds, test_random *random,
                           const carom_body_state *began, uint32_t count) {
    carom_world_def room = lab_settings(world);
    for (long left = lround(ceil(seconds)); left > 0 && !test_has_failed(); left--) {
        uint32_t chosen = test_random_below(random, count);
        for (uint32_t tries = 0; tries < count && began[chosen].type != CAROM_DYNAMIC; tries++) {
            chosen = (chosen + 1) % count;
        }
        if (left % SECONDS_BETWEEN_KICKS == 1) {
            put_back(world, began, room.bounded ? 0 : count);
            kick(world, random, &began[chosen]);
        }
        lab_run(world, fmin(seconds, 1));
        for (uint32_t i = 0; i < count; i++) {
            carom_body_state now = lab_state(world, began[i].body);
            check_in_bounds(&room, &now);
        }
    }
    return lab_stats(world).bytes;
}

static void soak(const char *path, double seconds) {
    test_context("%s", path);
    carom_world *world = world_from(read_file(path));
    REQUIRE(world);
    uint32_t count = lab_stats(world).bodies;
    carom_body_state *began = calloc(count + 1, sizeof *began);
    REQUIRE(began);
    CHECK_OK(carom_world_read_bodies(world, began, sizeof *began, count, NULL));
    test_random random = {1};
    uint64_t halfway = run_kicked(world, seconds / 2, &random, began, count);
    uint64_t at_end = run_kicked(world, seconds / 2, &random, began, count);
    bool judged = seconds >= SECONDS_TO_JUDGE_MEMORY;
    printf("%s: %g s, %llu bytes halfway and %llu at the end%s\n", path, lab_stats(world).time,
           (unsigned long long)halfway, (unsigned long long)at_end, judged ? "" : " (too short to judge)");
    CHECK(!judged || at_end <= halfway + halfway / 10);
    free(began);
    carom_world_destroy(world);
}

int main(int argc, char **argv) {
    double seconds = argc > 2 ? strtod(argv[1], NULL) : 0;
    if (!(seconds > 0)) {
        fputs("Usage: soak SECONDS SCENE...\n", stderr);
        return 2;
    }
    for (int i = 2; i < argc; i++) {
        soak(argv[i], seconds);
    }
    return test_has_failed();
}
