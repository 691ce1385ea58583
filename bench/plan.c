#include "plan.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

_Noreturn void give_up(const char *why) {
    fprintf(stderr, "carom-bench: %s\n", why);
    exit(EXIT_FAILURE);
}

static void *checked(void *block) {
    if (!block) {
        give_up("out of memory; try a smaller --scale");
    }
    return block;
}

void *zeroed(size_t count, size_t size) {
    return checked(calloc(count + 1, size));
}

/* A list's capacity is the power of two at or above its count. */
static void *with_room(void *list, size_t count, size_t size) {
    return count & (count - 1) ? list : checked(realloc(list, (count ? 2 * count : 1) * size));
}

void plan_add(plan *scene, thing item) {
    scene->things = with_room(scene->things, scene->thing_count, sizeof item);
    scene->things[scene->thing_count++] = item;
}

hinge *plan_join(plan *scene, size_t a, size_t b, carom_vec pivot) {
    scene->hinges = with_room(scene->hinges, scene->hinge_count, sizeof(hinge));
    scene->hinges[scene->hinge_count] = (hinge){.a = a, .b = b, .pivot = pivot};
    return &scene->hinges[scene->hinge_count++];
}

void plan_kick(plan *scene, double seconds, size_t target, carom_vec impulse) {
    scene->kicks = with_room(scene->kicks, scene->kick_count, sizeof(kick));
    scene->kicks[scene->kick_count++] = (kick){(size_t)lround(seconds * RATE), target, impulse};
}

void plan_free(plan *scene) {
    free(scene->ground);
    free(scene->kicks);
    free(scene->things);
    free(scene->hinges);
}

/* The top bits of Knuth's MMIX generator. */
double plan_uniform(plan *scene, double low, double high) {
    scene->random = scene->random * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(scene->random >> 11) * 0x1p-53;
}

/* Box and Muller's transform. */
double plan_gauss(plan *scene, double deviation) {
    double length = sqrt(-2 * log(1 - plan_uniform(scene, 0, 1)));
    return deviation * length * cos(plan_uniform(scene, 0, 2 * PI));
}

carom_vec polar_from(carom_vec origin, double distance, double angle) {
    return (carom_vec){origin.x + distance * cos(angle), origin.y + distance * sin(angle)};
}

thing thing_between(carom_vec start, carom_vec end, double radius, double friction) {
    return (thing){.radius = radius,
                   .length = hypot(end.x - start.x, end.y - start.y),
                   .position = {(start.x + end.x) / 2, (start.y + end.y) / 2},
                   .angle = atan2(end.y - start.y, end.x - start.x),
                   .friction = friction};
}

carom_vec thing_corner(const thing *item, int index) {
    double angle = 2 * PI * index / item->corners;
    return (carom_vec){item->radius * cos(angle), item->radius * sin(angle)};
}

int thing_slab_count(const thing *item) {
    return item->hollow ? 4 : item->l_shaped ? 2 : 1;
}

void thing_slab(const thing *item, int index, carom_vec *extent, carom_vec *offset) {
    double side = index % 2 ? -0.5 : 0.5;
    *extent = item->extent;
    *offset = (carom_vec){0, 0};
    if (item->hollow && index < 2) {
        *extent = (carom_vec){1, item->extent.y + 1};
        offset->x = side * item->extent.x;
    } else if (item->hollow) {
        *extent = (carom_vec){item->extent.x + 1, 1};
        offset->y = side * item->extent.y;
    } else if (item->l_shaped && index == 0) {
        extent->y /= 3;
        offset->y = -extent->y;
    } else if (item->l_shaped) {
        *extent = (carom_vec){item->extent.x / 3, item->extent.y * 2 / 3};
        *offset = (carom_vec){-extent->x, extent->y / 4};
    }
}
