/* The region that two hulls share. */
#include "geometry/clip.h"
#include "support/lab.h"

static mass_data shared_by(hull shape, hull window, vec offset) {
    memory heap = {0};
    vec_array scratch[2] = {0};
    mass_data shared = clipped_mass(&heap, scratch, &(posed_hull){shape, {ZERO_VEC, IDENTITY_ROT}}, ZERO_VEC,
                                    &(posed_hull){window, {offset, IDENTITY_ROT}});
    array_free(&heap, &scratch[0]);
    array_free(&heap, &scratch[1]);
    return shared;
}

static const vec origin[] = {{0, 0}};

static hull circle_of(double radius) {
    return (hull){origin, origin, 1, false, radius};
}

static void two_circles_share_a_lens(void) {
    mass_data lens = shared_by(circle_of(1), circle_of(1), (vec){0.6, 0.8});
    CHECK_NEAR(lens.area, 2 * PI / 3 - sqrt(0.75), 1e-12);
    CHECK_VEC(lens.centroid, 0.3, 0.4, 1e-12);
    CHECK_NEAR(shared_by(circle_of(1), circle_of(3), (vec){1, 1}).area, PI, 1e-12);
    CHECK_NEAR(shared_by(circle_of(3), circle_of(1), (vec){1, 1}).area, PI, 1e-12);
    CHECK_NEAR(shared_by(circle_of(1), circle_of(3), (vec){3, 3}).area, 0, 0);
    CHECK_NEAR(shared_by(circle_of(1), circle_of(1e6), (vec){0, 1e6}).area, PI / 2, 1e-3);
}

/* A capsule of almost no length is a circle that goes the general way. */
static void chords_and_tangents_come_near_the_lens(void) {
    static const vec spine[] = {{-1e-9, 0}, {1e-9, 0}};
    static const vec normals[] = {{0, -1}, {0, 1}};
    for (int i = 0; i < 20; i++) {
        vec offset = vec_scale((vec){0.6, 0.8}, 2.05 + 0.1 * i);
        mass_data exact = shared_by(circle_of(1), circle_of(3), offset);
        mass_data near = shared_by((hull){spine, normals, 2, false, 1}, circle_of(3), offset);
        CHECK_NEAR(near.area, exact.area, 5e-3);
        CHECK_VEC(near.centroid, exact.centroid.x, exact.centroid.y, 5e-3);
        CHECK_NEAR(near.inertia, exact.inertia, 5e-3);
    }
}

TEST_MAIN(TEST(two_circles_share_a_lens), TEST(chords_and_tangents_come_near_the_lens))
