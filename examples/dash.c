/* A precise platformer, in metres, played from a script. The hero dashes over a pit that is too wide to jump,
 * is thrown onto a ledge by a spring, drops through it, and climbs a shaft by jumping from wall to wall. */
#include <carom/carom.h>
#include <stdio.h>

static const char level[] =
    "{ \"carom\": 1, \"world\": { \"gravity\": [0, -40] }, \"bodies\": ["
    "  { \"name\": \"hero\", \"position\": [0, 0.5], \"drag\": 20, \"shape\": { \"box\": [0.6, 1] },"
    "    \"mover\": { \"acceleration\": 160, \"braking\": 40, \"air_control\": 0.6, \"jump_height\": 2,"
    "               \"max_fall_speed\": 16, \"wall_slide_speed\": 3, \"wall_jump_speed\": 10,"
    "               \"wall_coyote_time\": 0.1, \"corner_correction\": 0.2, \"drop_through\": true } },"
    "  { \"type\": \"static\", \"position\": [2, -1], \"shape\": { \"box\": [8, 2] } },"
    "  { \"type\": \"static\", \"position\": [23, -1], \"shape\": { \"box\": [20, 2] } },"
    "  { \"name\": \"spring\", \"type\": \"static\", \"position\": [17, 0.1],"
    "    \"shape\": { \"box\": [1, 0.2], \"sensor\": true } },"
    "  { \"type\": \"static\", \"position\": [22, 3.9],"
    "    \"shape\": { \"box\": [6, 0.2], \"one_way\": [0, 1] } },"
    "  { \"type\": \"static\", \"position\": [27, 5], \"shape\": { \"box\": [1, 6] } },"
    "  { \"type\": \"static\", \"position\": [32, 3], \"shape\": { \"box\": [4, 6] } } ] }";

typedef struct input {
    int steps; /* for which it is held */
    carom_vec stick;
    carom_bool jump, dash;
} input;

static const input script[] = {
    {48, {1, 0}, 0, 0},  {20, {1, 0}, 1, 0}, {1, {1, 0}, 0, 1},  {90, {1, 0}, 0, 0},  {20, {0, 0}, 0, 0},
    {40, {0, -1}, 1, 0}, {50, {1, 0}, 0, 0}, {19, {1, 0}, 1, 0}, {2, {-1, 0}, 0, 0},  {16, {-1, 0}, 1, 0},
    {2, {1, 0}, 0, 0},   {16, {1, 0}, 1, 0}, {2, {-1, 0}, 0, 0}, {16, {-1, 0}, 1, 0}, {2, {1, 0}, 0, 0},
    {28, {1, 0}, 1, 0},  {30, {0, 0}, 0, 0}};

typedef struct game {
    carom_world *world;
    carom_body hero, spring;
    carom_bool may_dash, on_ground;
} game;

static void play_step(game *play, input held) {
    carom_mover_steer(play->world, play->hero, held.stick, held.jump);
    if (held.dash && play->may_dash) { /* 3 m along the stick, with no gravity */
        carom_mover_launch(play->world, play->hero, (carom_vec){20 * held.stick.x, 20 * held.stick.y}, 0.15,
                           0);
        play->may_dash = 0;
    }
    carom_world_step(play->world);

    uint32_t count;
    carom_world_read_events(play->world, NULL, 0, 0, &count);
    carom_body_state body;
    carom_body_read(play->world, play->hero, &body, sizeof body);
    for (uint32_t i = 0; i < count; i++) {
        carom_event event;
        carom_event_read(play->world, i, &event, sizeof event);
        if (event.kind == CAROM_EVENT_ENTER && event.a.bits == play->spring.bits) {
            carom_mover_launch(play->world, play->hero, (carom_vec){body.velocity.x, 20}, 0, 1);
        }
    }

    carom_mover_state feet;
    carom_mover_read(play->world, play->hero, &feet, sizeof feet);
    if (feet.on_ground && !play->on_ground) {
        printf("lands at (%.0f, %.1f)\n", body.position.x, body.position.y);
    }
    play->on_ground = feet.on_ground;
    play->may_dash |= feet.on_ground;
}

int main(void) {
    game play = {.on_ground = 1};
    carom_error error;
    if (carom_scene_load(level, sizeof level - 1, NULL, &play.world, &error) != CAROM_OK) {
        fprintf(stderr, "%u:%u: %s\n", (unsigned)error.line, (unsigned)error.column, error.message);
        return error.status;
    }
    carom_body_find(play.world, "hero", &play.hero);
    carom_body_find(play.world, "spring", &play.spring);
    for (size_t line = 0; line < sizeof script / sizeof script[0]; line++) {
        for (int step = 0; step < script[line].steps; step++) {
            play_step(&play, script[line]);
        }
    }
    error = *carom_world_error(play.world);
    fputs(error.message, stderr);
    carom_world_destroy(play.world);
    return error.status;
}
