/* Chains of links that fall in a heap on the ground, and a crate on top of them. While they lie still their
 * contacts with the ground are iterated, and after a blow they are solved directly. */
#include "support/random_scene.h"

enum { CHAINS = 6, MAX_CHAIN_LINKS = 8 };

typedef struct heap {
    carom_world *world;
    double radius; /* of a link */
    int link_count, joint_count;
    carom_body links[CHAINS * MAX_CHAIN_LINKS];
    carom_joint joints[CHAINS * MAX_CHAIN_LINKS];
} heap;

static void add_chain(heap *made, test_random *random, double height) {
    double length = 4 * made->radius;
    double angle = test_random_between(random, -0.3, 0.3);
    carom_vec along = {length * cos(angle), length * sin(angle)};
    carom_vec ends[2] = {{-length / 2, 0}, {length / 2, 0}};
    carom_shape_def capsule = carom_shape_def_default();
    capsule.kind = CAROM_CAPSULE;
    capsule.points = ends;
    capsule.point_count = 2;
    capsule.radius = made->radius;
    bool limited = test_random_below(random, 2);
    int links = 2 + (int)test_random_below(random, MAX_CHAIN_LINKS - 1);
    for (int i = 0; i < links; i++) {
        double place = i - links / 2.0;
        carom_body link = BODY(made->world, capsule, .at = {along.x * place, height + along.y * place},
                               .angle = angle, .mu = 0.6, .rolling = 0.1, .angular_drag = 2);
        if (i > 0) {
            carom_joint_def hinge = lab_joint_def(CAROM_HINGE, made->links[made->link_count - 1], link);
            hinge.limited = limited;
            hinge.lower = limited ? -0.6 : 0;
            hinge.upper = limited ? 0.6 : 0;
            made->joints[made->joint_count++] =
                lab_pin(made->world, hinge, XY(along.x * (place - 0.5), height + along.y * (place - 0.5)));
        }
        made->links[made->link_count++] = link;
    }
}

static void check_heap(const heap *made, double max_depth, double max_gap) {
    for (int i = 0; i < made->link_count; i++) {
        carom_body_state link = lab_state(made->world, made->links[i]);
        double lowest = link.position.y - (2 * fabs(sin(link.angle)) + 1) * made->radius;
        CHECK_AT_LEAST(lowest, -max_depth);
    }
    for (int i = 0; i < made->joint_count; i++) {
        carom_joint_state joint;
        CHECK_OK(carom_joint_read(made->world, made->joints[i], &joint, sizeof joint));
        CHECK_AT_MOST(lab_distance(joint.point_a, joint.point_b), max_gap);
    }
}

static void drop_chains(uint64_t seed) {
    test_random *random = &(test_random){seed};
    heap made = {WORLD(.gravity = EARTH), ONE_OF(random, 0.03, 0.06, 0.15), .link_count = 0};
    lab_segment(made.world, XY(-50, 0), XY(50, 0), 0, 0.6);
    for (int i = 0; i < CHAINS; i++) {
        add_chain(&made, random, 14 * made.radius * (i + 0.5));
    }
    double link_mass = lab_sum(made.world).mass / made.link_count;
    while (lab_until(made.world, 3)) {
        check_heap(&made, made.radius, 0.01);
    }
    BOX(made.world, 12 * made.radius, 6 * made.radius, .at = {0, 30 * made.radius}, .mu = 0.6,
        .mass = link_mass * ONE_OF(random, 1, 10, 50));
    while (lab_stats(made.world).awake_bodies > 0 && lab_until(made.world, 40)) {
        check_heap(&made, made.radius, 0.01);
    }
    CHECK_EQUAL(lab_stats(made.world).awake_bodies, 0);
    check_heap(&made, 0.01, 0.0001); /* a soft contact gives under the heaviest crate */
    carom_world_destroy(made.world);
}

static void a_heap_of_chains_stays_whole_and_on_the_ground_and_sleeps(void) {
    for_each_seed(12, drop_chains);
}

TEST_MAIN(TEST(a_heap_of_chains_stays_whole_and_on_the_ground_and_sleeps))
