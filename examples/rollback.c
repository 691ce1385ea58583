/* Rollback, as in a networked game. One peer hears of a kick ten steps late, so it goes back to the step
 * of the kick and plays forward again. It then has the same bits as the peer that kicked. */
#include <carom/carom.h>
#include <stdio.h>

enum { KICK_STEP = 50, HEARD_STEP = 60, LAST_STEP = 120 };

static const char scene[] =
    "{ \"carom\": 1, \"world\": { \"gravity\": [0, -10], \"bounds\": { \"max\": [8, 6] } },"
    "  \"bodies\": [{ \"name\": \"ball\", \"position\": [0.5, 0.3], \"shape\": { \"circle\": 0.3 }, "
    "\"mass\": 2 }],"
    "  \"scatter\": [{ \"count\": 40, \"area\": { \"min\": [2, 0], \"max\": [8, 6] },"
    "                  \"body\": { \"shape\": { \"box\": [0.4, 0.4] }, \"material\": \"wood\" } }] }";

static carom_world *join_game(void) {
    carom_world *world;
    carom_scene_load(scene, sizeof scene - 1, NULL, &world, NULL);
    carom_history_limit(world, 8 << 20);
    return world;
}

static void play_until(carom_world *world, uint64_t last_step, carom_bool knows_of_kick) {
    carom_body ball;
    carom_world_stats now;
    carom_body_find(world, "ball", &ball);
    carom_world_read(world, &now, sizeof now);
    for (uint64_t step = now.step; step < last_step; step++) {
        carom_history_record(world);
        if (step == KICK_STEP && knows_of_kick) {
            carom_body_apply_impulse(world, ball, (carom_vec){30, 4}, NULL);
        }
        carom_world_step(world);
    }
}

static void compare(const char *when, carom_world *a, carom_world *b) {
    uint64_t hashes[2];
    carom_world_hash(a, &hashes[0]);
    carom_world_hash(b, &hashes[1]);
    printf("%s, the peers %s\n", when, hashes[0] == hashes[1] ? "agree" : "differ");
}

int main(void) {
    carom_world *near = join_game();
    carom_world *far = join_game();
    play_until(near, HEARD_STEP, 1);
    play_until(far, HEARD_STEP, 0);
    compare("before the news", near, far);

    carom_history_seek(far, KICK_STEP);
    play_until(near, LAST_STEP, 1);
    play_until(far, LAST_STEP, 1);
    compare("after the rollback", near, far);

    carom_error error = *carom_world_error(far);
    fputs(error.message, stderr);
    carom_world_destroy(near);
    carom_world_destroy(far);
    return error.status;
}
