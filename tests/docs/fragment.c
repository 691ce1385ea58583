/* The world that a fragment of C in the manual runs in. snippets_test.sh supplies fragment.inc. */
#include <carom/carom.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    const char *scene = "{\"carom\": 1, \"world\": {\"gravity\": [0, -10]}, \"bodies\": ["
                        "{\"name\": \"ground\", \"type\": \"static\", \"shape\": {\"box\": [20, 1]}},"
                        "{\"name\": \"ball\", \"position\": [0, 1], \"shape\": {\"circle\": 0.2}},"
                        "{\"name\": \"hero\", \"position\": [2, 1], \"shape\": {\"box\": [0.5, 1]}}]}";
    carom_world *world;
    carom_body ground;
    carom_body ball;
    carom_body hero;
    carom_scene_load(scene, strlen(scene), NULL, &world, NULL);
    carom_body_find(world, "ground", &ground);
    carom_body_find(world, "ball", &ball);
    carom_body_find(world, "hero", &hero);
    do {
#include "fragment.inc"
    } while (0);
    carom_world_step(world);
    carom_error error = *carom_world_error(world);
    fputs(error.message, stderr);
    carom_world_destroy(world);
    return error.status;
}
