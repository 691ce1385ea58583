/* A twin-stick shooter seen from above, in metres: a gun with a pool of bullets, a piercing beam and a sword.
 */
#include <carom/carom.h>
#include <math.h>
#include <stdio.h>

enum { WALLS = 1, HERO = 2, DRONES = 4, SHOTS = 8 }; /* layers */
enum { HEROS_OWN = -1 };                             /* the group of the hero, its sword and its bullets */
enum { BULLET_COUNT = 8, DRONE_COUNT = 6 };

typedef struct game {
    carom_world *world;
    carom_body hero, bullets[BULLET_COUNT], drones[DRONE_COUNT];
    carom_shape sword;
    int health[1 + DRONE_COUNT]; /* by a body's `user`: 0 for all but a drone */
    int shots, hits, kills;
} game;

static carom_body add_body(game *play, carom_body_def def, carom_shape_def shape, uint32_t layer) {
    shape.layers = layer;
    shape.group = layer & (HERO | SHOTS) ? HEROS_OWN : 0;
    carom_body body;
    carom_body_create(play->world, &def, &body);
    carom_shape_create(play->world, body, &shape, NULL);
    return body;
}

static void set_up(game *play) {
    carom_world_def arena = carom_world_def_default();
    arena.bounded = 1;
    arena.bounds_min = (carom_vec){-16, -9};
    arena.bounds_max = (carom_vec){16, 9};
    carom_world_create(&arena, &play->world, NULL);

    carom_body_def pillar = carom_body_def_default();
    pillar.type = CAROM_STATIC;
    pillar.position.x = 10;
    add_body(play, pillar, carom_box(1, 2), WALLS);

    carom_body_def walker = carom_body_def_default();
    walker.mass = 1;
    walker.drag = 10; /* so a force of 10 N gives a top speed of 1 m/s */
    walker.fixed_rotation = 1;
    play->hero = add_body(play, walker, carom_circle(0.4), HERO);
    carom_shape_def sword = carom_box(1.5, 2);
    sword.offset.x = 1;
    sword.sensor = 1;
    sword.mask = DRONES;
    carom_shape_create(play->world, play->hero, &sword, &play->sword);

    walker.enabled = 0;
    for (int i = 0; i < DRONE_COUNT; i++) {
        walker.user++;
        play->drones[i] = add_body(play, walker, carom_box(0.8, 0.8), DRONES);
    }

    carom_body_def bullet = carom_body_def_default();
    bullet.mass = 0.02;
    bullet.enabled = 0;
    carom_shape_def slug = carom_circle(0.05);
    slug.stop_on_hit = 1;
    for (int i = 0; i < BULLET_COUNT; i++) {
        play->bullets[i] = add_body(play, bullet, slug, SHOTS);
    }
}

static carom_body_state state_of(const game *play, carom_body body) {
    carom_body_state now;
    carom_body_read(play->world, body, &now, sizeof now);
    return now;
}

/* Takes a body out of its pool, or puts it back. */
static void set_in_play(game *play, carom_body body, carom_bool enabled, carom_vec at, carom_vec velocity) {
    carom_body_def def = carom_body_def_default();
    carom_body_get(play->world, body, &def);
    def.enabled = enabled;
    def.position = at;
    def.velocity = velocity;
    carom_body_set(play->world, body, &def);
}

static void spawn_drone(game *play, int index, double x, double y) {
    play->health[1 + index] = 3;
    set_in_play(play, play->drones[index], 1, (carom_vec){x, y}, (carom_vec){0, 0});
}

static void hurt(game *play, uint64_t user, int damage) {
    if (play->health[user] <= 0) {
        return;
    }
    play->hits++;
    play->health[user] -= damage;
    if (play->health[user] <= 0) {
        play->kills++;
        set_in_play(play, play->drones[user - 1], 0, (carom_vec){0, 0}, (carom_vec){0, 0});
    }
}

/* From the hero's centre: the group keeps the two apart. A bullet goes back to the pool by itself. */
static void fire(game *play) {
    carom_body_state hero = state_of(play, play->hero);
    for (int i = 0; i < BULLET_COUNT; i++) {
        if (!state_of(play, play->bullets[i]).enabled) {
            carom_vec velocity = {120 * cos(hero.angle), 120 * sin(hero.angle)};
            set_in_play(play, play->bullets[i], 1, hero.position, velocity);
            play->shots++;
            return;
        }
    }
}

/* It goes through drones, as far as the first wall. */
static void fire_beam(game *play) {
    carom_body_state hero = state_of(play, play->hero);
    carom_query_def beam = carom_query_def_default();
    beam.group = HEROS_OWN;
    beam.from = hero.position;
    beam.to = (carom_vec){beam.from.x + 40 * cos(hero.angle), beam.from.y + 40 * sin(hero.angle)};
    carom_hit hits[DRONE_COUNT + 1];
    uint32_t count;
    carom_world_cast_all(play->world, &beam, NULL, hits, sizeof *hits, DRONE_COUNT + 1, &count);
    for (uint32_t i = 0; i < count && state_of(play, hits[i].body).type != CAROM_STATIC; i++) {
        hurt(play, state_of(play, hits[i].body).user, 3);
    }
}

static void swing_sword(game *play) {
    carom_shape reached[DRONE_COUNT];
    uint32_t count;
    carom_shape_touching(play->world, play->sword, reached, DRONE_COUNT, &count);
    for (uint32_t i = 0; i < count; i++) {
        carom_shape_state shape;
        carom_shape_read(play->world, reached[i], &shape, sizeof shape);
        hurt(play, state_of(play, shape.body).user, 3);
    }
}

/* The script's right stick points at the nearest drone. Setting only the angle keeps the drawing smooth. */
static void aim(game *play) {
    carom_query_def query = carom_query_def_default();
    query.mask = DRONES;
    query.from = state_of(play, play->hero).position;
    carom_hit nearest;
    carom_world_closest(play->world, &query, NULL, &nearest, sizeof nearest);
    if (nearest.body.bits != 0) {
        carom_vec at = state_of(play, nearest.body).position;
        carom_body_place(play->world, play->hero, query.from,
                         atan2(at.y - query.from.y, at.x - query.from.x));
    }
}

static void walk(game *play, carom_body body, double heading, double speed) {
    carom_vec force = {10 * speed * cos(heading), 10 * speed * sin(heading)};
    carom_body_apply_force(play->world, body, force, NULL);
}

static void take_step(game *play) {
    carom_vec hero = state_of(play, play->hero).position;
    for (int i = 0; i < DRONE_COUNT; i++) {
        carom_vec at = state_of(play, play->drones[i]).position;
        walk(play, play->drones[i], atan2(hero.y - at.y, hero.x - at.x), 1);
    }
    carom_world_step(play->world);
    uint32_t count;
    carom_world_read_events(play->world, NULL, 0, 0, &count);
    for (uint32_t i = 0; i < count; i++) {
        carom_event event;
        carom_event_read(play->world, i, &event, sizeof event);
        for (int j = 0; j < BULLET_COUNT && event.kind == CAROM_EVENT_IMPACT; j++) {
            if (event.a.bits == play->bullets[j].bits || event.b.bits == play->bullets[j].bits) {
                hurt(play, event.user_a + event.user_b, 1); /* a bullet's is 0 */
            }
        }
    }
}

int main(void) {
    game play = {0};
    set_up(&play);

    for (int i = 0; i < DRONE_COUNT; i++) {
        spawn_drone(&play, i, 7 * cos(i), 7 * sin(i));
    }
    for (int step = 0; step < 600 && play.kills < DRONE_COUNT; step++) {
        walk(&play, play.hero, step / 30.0, 3); /* the left stick goes round and round */
        aim(&play);
        if (step % 6 == 0) {
            fire(&play);
        }
        take_step(&play);
    }
    printf("gun: %d shots from %d bullets, %d hits, %d down\n", play.shots, BULLET_COUNT, play.hits,
           play.kills);

    set_in_play(&play, play.hero, 1, (carom_vec){0, 0}, (carom_vec){0, 0});
    for (int i = 0; i < 4; i++) {
        spawn_drone(&play, i, 3 + 3 * i, 0); /* the last is behind the pillar */
    }
    play.kills = 0;
    aim(&play);
    fire_beam(&play);
    printf("beam: %d of 4 down\n", play.kills);

    spawn_drone(&play, 0, 4, 0);
    spawn_drone(&play, 1, -4, 0);
    play.kills = 0;
    for (int step = 0; step < 180; step++) {
        take_step(&play);
    }
    swing_sword(&play);
    printf("sword: %d down in front, and the one behind has %d health\n", play.kills, play.health[2]);

    carom_error error = *carom_world_error(play.world);
    fputs(error.message, stderr);
    carom_world_destroy(play.world);
    return error.status;
}
