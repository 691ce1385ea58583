/* A level is loaded from JSON, and played with one shot after another until the marble drops in the hole.
 * Lengths are in pixels, with y down. */
#include <carom/carom.h>
#include <stdio.h>

static const char level[] =
    "{ \"carom\": 1,"
    "  \"world\": { \"units_per_meter\": 100, \"y_axis\": \"down\", \"gravity\": [0, 1000],"
    "               \"bounds\": { \"max\": [400, 600] } },"
    "  \"bodies\": ["
    "    { \"name\": \"marble\", \"position\": [40, 138], \"mass\": 1, \"drag\": 0.5,"
    "      \"shape\": { \"circle\": 12 }, \"material\": \"marble\" },"
    "    { \"type\": \"static\", \"position\": [30, 158], \"shape\": { \"box\": [60, 16] } },"
    "    { \"type\": \"static\", \"position\": [150, 580], \"angle\": 0.2,"
    "      \"shape\": { \"box\": [120, 30], \"pad\": { \"stiffness\": 5000 } } },"
    "    { \"type\": \"static\", \"shape\": { \"segment\": [[260, 420], [260, 600]] } },"
    "    { \"name\": \"hole\", \"type\": \"static\", \"position\": [330, 570],"
    "      \"shape\": { \"circle\": 8, \"sensor\": true } } ],"
    "  \"fields\": [{ \"type\": \"magnet\", \"position\": [330, 480], \"radius\": 80, \"strength\": 540 }] }";

/* Plays for three seconds. Returns when the marble entered the hole, or 0. */
static double play_shot(carom_world *world, carom_body marble, carom_body hole, double speed) {
    carom_body_set_velocity(world, marble, (carom_vec){speed, 0}, 0);
    for (int step = 0; step < 180; step++) {
        uint32_t count;
        carom_world_step(world);
        carom_world_read_events(world, NULL, 0, 0, &count);
        for (uint32_t i = 0; i < count; i++) {
            carom_event event;
            carom_event_read(world, i, &event, sizeof event);
            if (event.kind == CAROM_EVENT_ENTER && event.a.bits == hole.bits) {
                return event.time;
            }
        }
    }
    return 0;
}

int main(void) {
    carom_world *world;
    carom_error error;
    if (carom_scene_load(level, sizeof level - 1, NULL, &world, &error) != CAROM_OK) {
        fprintf(stderr, "%u:%u: %s\n", (unsigned)error.line, (unsigned)error.column, error.message);
        return error.status;
    }
    carom_body marble;
    carom_body hole;
    carom_checkpoint *tee = NULL;
    carom_body_find(world, "marble", &marble);
    carom_body_find(world, "hole", &hole);
    carom_checkpoint_take(world, &tee);

    double sunk = 0;
    for (int speed = 50; speed <= 500 && sunk == 0; speed += 25) {
        carom_checkpoint_restore(world, tee);
        sunk = play_shot(world, marble, hole, speed);
        printf("%d px/s: %s\n", speed, sunk > 0 ? "in the hole" : "a miss");
    }

    error = *carom_world_error(world);
    fputs(error.message, stderr);
    carom_world_destroy(world);
    return error.status;
}
