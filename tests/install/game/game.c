/* Both C and C++. It prints how far a ball falls in a second: 5.000. */
#include <carom/carom.h>
#include <stdio.h>

int main(void) {
    carom_world_def settings = carom_world_def_default();
    settings.gravity.y = 10;
    carom_body_def def = carom_body_def_default();
    carom_shape_def disc = carom_circle(0.5);
    carom_world *world = NULL;
    carom_body ball;
    if (carom_world_create(&settings, &world, NULL) || carom_body_create(world, &def, &ball) ||
        carom_shape_create(world, ball, &disc, NULL)) {
        return 1;
    }
    for (int i = 0; i < 60; i++) {
        carom_world_step(world);
    }
    carom_body_state state;
    carom_body_read(world, ball, &state, sizeof state);
    printf("%.3f\n", state.position.y);
    carom_world_destroy(world);
    return 0;
}
