/* The solver on its own input, with no world: a column of unit squares on the ground. */

#include "harness.h"
#include "kernels/choose.h"
#include "solver/contacts.h"

enum { MAX_BOXES = 8, GROUND_ID = EMPTY_BODY };

#define GRAVITY 10.0
#define SECONDS (1.0 / 60)

/* Box i, of 1 kg, has the id i + 1, and contact i is under it. */
typedef struct column {
    uint32_t boxes;
    float friction, restitution;
    vec velocity[MAX_BOXES];
    double gap[MAX_BOXES];
    contact_forces forces[MAX_BOXES];
} column;

static void free_solver(struct solver *solver) {
    raw_array *arrays[] = {
        &solver->body_ids.raw,     &solver->velocity.raw,       &solver->free_velocity.raw,
        &solver->displacement.raw, &solver->damping.raw,        &solver->delta_velocity.raw,
        &solver->blocks.raw,       &solver->polygon_blocks.raw, &solver->block_flags.raw};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        raw_array_free(solver->heap, arrays[i]);
    }
    CHECK_EQUAL(solver->heap->held, 0);
}

/* Neighbours share a box, so the contacts take two colours in turn. */
static uint32_t lane_under(const struct solver *solver, uint32_t box) {
    return contact_lane(solver, batch_of(box % 2, INPUT_POLYGON), box / 2);
}

static void give_column(struct solver *solver, const column *stack) {
    uint32_t sizes[CONTACT_BATCHES] = {0};
    sizes[batch_of(0, INPUT_POLYGON)] = (stack->boxes + 1) / 2;
    sizes[batch_of(1, INPUT_POLYGON)] = stack->boxes / 2;
    REQUIRE(array_reserve(solver->heap, &solver->body_ids, 1 + stack->boxes + dummies_for_contacts(sizes)));
    for (uint32_t id = GROUND_ID; id <= stack->boxes; id++) {
        solver_add_body(solver, id);
    }
    REQUIRE(solver_lay_out_contacts(solver, sizes) && solver_reserve_bodies(solver));
    for (uint32_t index = 0; index < solver->body_ids.count; index++) {
        uint32_t id = solver->body_ids.at[index];
        struct trajectory falling = {.initial.velocity = stack->velocity[id - (id > 0)],
                                     .acceleration = {0, -GRAVITY}};
        solver_set_body(&solver->context, index, id == GROUND_ID ? &(struct trajectory){.drag = 0} : &falling,
                        id != GROUND_ID, id != GROUND_ID ? 6 : 0);
    }
    for (uint32_t box = 0; box < stack->boxes; box++) {
        float gap = (float)stack->gap[box];
        contact_input input = {0,
                               1,
                               {gap, gap},
                               {-0.5F, 0.5F},
                               {-0.5F, 0.5F},
                               0.5F,
                               -0.5F,
                               stack->friction,
                               stack->restitution,
                               .kind = INPUT_POLYGON,
                               .two_points = true};
        solver_set_contact(solver, lane_under(solver, box), box, box + 1, &input, &stack->forces[box]);
    }
}

static void run_column(column *stack, int slices, int32_t simd) {
    memory heap = {0};
    struct solver solver = {.heap = &heap, .kernels = choose_kernels(simd)};
    for (int slice = 0; slice < slices && !test_has_failed(); slice++) {
        solver_begin(&solver, SECONDS, (solver_tolerances){ZERO_GAP, REST_SPEED, MAX_PUSH_SPEED});
        give_column(&solver, stack);
        solver_run(&solver);
        for (uint32_t box = 0; box < stack->boxes; box++) {
            stack->velocity[box] = (vec){solver.velocity.at[box + 1].x, solver.velocity.at[box + 1].y};
            stack->gap[box] += solver.displacement.at[box + 1].y - solver.displacement.at[box].y;
            stack->forces[box] = solver_contact_forces(&solver, lane_under(&solver, box));
        }
    }
    free_solver(&solver);
}

static void each_contact_carries_the_weight_above_it(void) {
    column stack = {.boxes = MAX_BOXES};
    run_column(&stack, 120, CAROM_SIMD_BEST);
    for (uint32_t box = 0; box < stack.boxes; box++) {
        CHECK_NEAR(stack.forces[box].normal[0] + stack.forces[box].normal[1], GRAVITY * (stack.boxes - box),
                   0.05);
        CHECK_NEAR(stack.velocity[box].y, 0, 1e-4);
        CHECK_AT_LEAST(stack.gap[box], -SEAM_HEIGHT / 4);
    }
}

static void a_speculative_contact_closes_its_gap_and_no_more(void) {
    column stack = {.boxes = 1, .velocity = {{0, -12}}, .gap = {0.1}};
    run_column(&stack, 1, CAROM_SIMD_BEST);
    CHECK_NEAR(stack.gap[0], 0, CONTACT_MARGIN / 2); /* the soft contact gives a little */
}

static void a_contact_that_parts_pulls_nothing(void) {
    column stack = {.boxes = 1, .velocity = {{0, 2}}};
    run_column(&stack, 1, CAROM_SIMD_BEST);
    CHECK_NEAR(stack.velocity[0].y, 2 - GRAVITY * SECONDS, 1e-5);
}

static void friction_is_coulombs(void) {
    column stack = {.boxes = 1, .friction = 0.3F, .velocity = {{4, 0}}};
    run_column(&stack, 60, CAROM_SIMD_BEST);
    CHECK_NEAR(stack.velocity[0].x, 4 - 0.3 * GRAVITY, 0.01);
}

static void overlap_is_undone_at_the_push_speed_and_leaves_no_velocity(void) {
    column stack = {.boxes = 1, .gap = {-0.5}};
    run_column(&stack, 1, CAROM_SIMD_BEST);
    CHECK_NEAR(stack.gap[0], -0.5 + MAX_PUSH_SPEED * SECONDS, 0.1 * MAX_PUSH_SPEED * SECONDS);
    run_column(&stack, 30, CAROM_SIMD_BEST);
    CHECK_NEAR(stack.gap[0], 0, SLOP);
    CHECK_NEAR(stack.velocity[0].y, 0, 1e-3);
}

static void every_simd_width_gives_the_same_bits(void) {
    column wide = {
        .boxes = 7, .friction = 0.5F, .restitution = 0.4F, .velocity = {[3] = {1, 0}, [6] = {0, -5}}};
    column narrow = wide;
    run_column(&wide, 20, CAROM_SIMD_BEST);
    run_column(&narrow, 20, CAROM_SIMD_NONE);
    for (uint32_t box = 0; box < wide.boxes; box++) {
        CHECK(wide.gap[box] == narrow.gap[box] && vec_equal(wide.velocity[box], narrow.velocity[box]));
    }
}

TEST_MAIN(TEST(each_contact_carries_the_weight_above_it),
          TEST(a_speculative_contact_closes_its_gap_and_no_more), TEST(a_contact_that_parts_pulls_nothing),
          TEST(friction_is_coulombs), TEST(overlap_is_undone_at_the_push_speed_and_leaves_no_velocity),
          TEST(every_simd_width_gives_the_same_bits))
