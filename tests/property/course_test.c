/* A box and a capsule cross random courses of stairs, slopes, pits, platforms and loose planks. They hold the
 * stick, and jump only where the course was built to need it. */
#include "support/hero.h"

enum { OBSTACLES = 7 };

#define STEP_HEIGHT 0.3
#define DEPTH (-40.0) /* of the underside of the ground */

typedef struct course {
    hero player;
    test_random random;
    double speed;                /* at which it is crossed */
    carom_vec end;               /* of the ground so far */
    double jumps[2 * OBSTACLES]; /* the x of each, in order */
    int jump_count;
} course;

static double between(course *self, double low, double high) {
    return test_random_between(&self->random, low, high);
}

/* Each piece of ground is a body of its own, so there are seams everywhere. */
static void extend(course *self, double run, double rise) {
    carom_vec from = self->end;
    self->end = XY(from.x + run, from.y + rise);
    const carom_vec corners[] = {{from.x, DEPTH}, {self->end.x, DEPTH}, self->end, from};
    BODY(self->player.world, carom_outline(CAROM_POLYGON, corners, 4), .type = CAROM_STATIC, .mu = 0.6);
}

static void lay_stairs(course *self) {
    double rise = between(self, 0.05, STEP_HEIGHT) * ONE_OF(&self->random, -1, 1, 1);
    double tread = between(self, 0.2, 0.8);
    for (uint32_t left = 1 + test_random_below(&self->random, 6); left > 0; left--) {
        self->end.y += rise;
        extend(self, tread, 0);
    }
}

/* Up to 42 degrees, some with a kerb at the foot. */
static void lay_slopes(course *self) {
    self->end.y += test_random_below(&self->random, 3) == 0 ? between(self, 0, STEP_HEIGHT) : 0;
    for (int i = 0; i < 2; i++) {
        double run = between(self, 0.7, 2);
        extend(self, run, run * between(self, -0.9, 0.9));
    }
}

static void lay_loose_planks(course *self) {
    double length = between(self, 1.5, 3);
    double top = self->end.y;
    for (uint32_t i = 0, count = 1 + test_random_below(&self->random, 2); i < count; i++) {
        double thick = between(self, 0.03, STEP_HEIGHT / 2);
        BOX(self->player.world, length, thick, .at = {self->end.x + 2 + 0.4 * i, top + thick / 2},
            .mass = ONE_OF(&self->random, 3, 20, 500), .mu = 0.6);
        top += thick;
    }
    extend(self, 6, 0);
}

static void lay_plank_over_a_pit(course *self) {
    double width = between(self, 0.8, 2);
    double thick = between(self, 0.05, 0.2);
    extend(self, 1, 0);
    BOX(self->player.world, width + 2, thick, .at = {self->end.x + width / 2, self->end.y + thick / 2},
        .mass = ONE_OF(&self->random, 20, 100), .mu = 0.6);
    self->end.x += width;
    extend(self, 1.5, 0);
}

/* A jump lasts 0.8 s on the level. It lands on a one-way platform, which may be sinking or rising, and jumps
 * again. */
static void lay_platform_in_a_pit(course *self) {
    double range = 0.8 * self->speed;
    self->jumps[self->jump_count++] = self->end.x - 0.1;
    double left = self->end.x + 0.4 * range;
    carom_body platform = hero_ledge(self->player, left, left + range, self->end.y + between(self, 0, 0.8));
    double drift = ONE_OF(&self->random, 0, -0.02, 0.02);
    EDIT(body, self->player.world, platform, def.type = CAROM_KINEMATIC, def.velocity.y = drift);
    self->jumps[self->jump_count++] = left + range - 0.1;
    self->end.x = left + 1.4 * range;
    extend(self, 0.6 * range, 0);
}

/* Sheer, or a slope too steep to walk up. */
static void lay_cliff(course *self) {
    double height = between(self, 0.6, 1.5);
    self->jumps[self->jump_count++] = self->end.x - 0.4;
    if (test_random_below(&self->random, 2)) {
        extend(self, height * between(self, 0.1, 0.5), height);
    } else {
        self->end.y += height;
    }
    extend(self, 0.7 * self->speed, 0);
}

static void lay_course(course *self) {
    static void (*const obstacles[])(course *) = {lay_stairs,
                                                  lay_stairs,
                                                  lay_slopes,
                                                  lay_slopes,
                                                  lay_loose_planks,
                                                  lay_plank_over_a_pit,
                                                  lay_platform_in_a_pit,
                                                  lay_cliff};
    extend(self, 2, 0);
    for (int i = 0; i < OBSTACLES; i++) {
        obstacles[test_random_below(&self->random, LENGTH_OF(obstacles))](self);
        extend(self, between(self, 1.5, 2.5), 0);
    }
}

static void cross_a_course(uint64_t seed) {
    course self = {.random = {seed}};
    double rate = ONE_OF(&self.random, 30, 60, 60, 144);
    double stick = ONE_OF(&self.random, 0.4, 0.7, 1, 1);
    test_context("seed %d: shape %d at %g Hz, stick %g", (int)seed, (int)(seed % HERO_SHAPES), rate, stick);
    hero player = self.player = hero_new((hero_shape)(seed % HERO_SHAPES), XY(0.5, 0), rate);
    self.speed = stick * HERO_SPEED;
    EDIT_HERO(player, def.step_height = STEP_HEIGHT);
    lay_course(&self);

    int jumps = 0;
    double last_grounded = 0;
    while (hero_feet(player).x < self.end.x - 0.5 && lab_until(player.world, 1.3 * self.end.x / self.speed)) {
        double time = lab_stats(player.world).time;
        bool grounded = hero_touch(player).on_ground;
        bool jumping = time < last_grounded && !grounded;
        if (grounded && jumps < self.jump_count &&
            hero_feet(player).x > self.jumps[jumps] - self.speed / rate) {
            hero_hold(player, XY(stick, 0), 0, 0);
            jumping = true;
            jumps++;
            last_grounded = time + 1; /* a jump's flight */
        }
        hero_hold(player, XY(stick, 0), jumping, 0);
        last_grounded = grounded ? fmax(time, last_grounded) : last_grounded;
        CHECK_AT_MOST(time - last_grounded, 0.1); /* within coyote time, so a jump would always work */
    }
    CHECK_AT_LEAST(hero_feet(player).x, self.end.x - 0.5);
    CHECK_NEAR(hero_feet(player).y, self.end.y, 0.01);
    carom_world_destroy(player.world);
}

static void a_character_crosses_any_course(void) {
    for_each_seed(40, cross_a_course);
}

TEST_MAIN(TEST(a_character_crosses_any_course))
