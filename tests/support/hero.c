/* Short ways to steer a character and look at it, through the public API. */
#include "support/hero.h"

#define HALF_HEIGHT 0.8

hero hero_new(hero_shape shape, carom_vec feet, double rate) {
    static const carom_vec spine[] = {{0, -0.5}, {0, 0.5}};
    carom_shape_def capsule = carom_outline(CAROM_CAPSULE, spine, 2);
    capsule.radius = 0.3;
    hero player = {.world = WORLD(.gravity = {0, -HERO_GRAVITY}, .rate = rate)};
    player.body = BODY(player.world, shape == HERO_BOX ? carom_box(0.6, 2 * HALF_HEIGHT) : capsule,
                       .at = {feet.x, feet.y + HALF_HEIGHT}, .mass = HERO_MASS, .drag = HERO_DRAG);
    carom_mover_def mover = lab_mover_def(HERO_SPEED * HERO_DRAG, 2);
    CHECK_OK(carom_mover_set(player.world, player.body, &mover));
    return player;
}

hero hero_on_floor(hero_shape shape, double rate) {
    hero player = hero_new(shape, XY(0, 0), rate);
    FLOOR(player.world, .mu = 0.5);
    return player;
}

carom_body hero_block(hero player, double left, double bottom, double right, double top) {
    return BOX(player.world, right - left, top - bottom, .type = CAROM_STATIC,
               .at = {(left + right) / 2, (bottom + top) / 2}, .mu = 0.5);
}

carom_body hero_ledge(hero player, double left, double right, double top) {
    carom_body ledge = hero_block(player, left, top - 0.1, right, top);
    EDIT_SHAPE(player.world, ledge, def.one_way = XY(0, 1));
    return ledge;
}

void hero_hold(hero player, carom_vec stick, carom_bool jump, double seconds) {
    CHECK_OK(carom_mover_steer(player.world, player.body, stick, jump));
    lab_run(player.world, seconds);
}

double hero_peak(hero player, double seconds) {
    double peak = hero_feet(player).y;
    for (double end = lab_stats(player.world).time + seconds; lab_until(player.world, end);) {
        peak = fmax(peak, hero_feet(player).y);
    }
    return peak;
}

carom_vec hero_feet(hero player) {
    carom_vec position = lab_state(player.world, player.body).position;
    return XY(position.x, position.y - HALF_HEIGHT);
}

carom_vec hero_velocity(hero player) {
    return lab_state(player.world, player.body).velocity;
}

carom_mover_state hero_touch(hero player) {
    carom_mover_state state = {0};
    CHECK_OK(carom_mover_read(player.world, player.body, &state, sizeof state));
    return state;
}
