#include "support/twins.h"

#include <stdlib.h>

typedef struct twins {
    carom_world *plain, *wanderer;
    test_allocator memory; /* the wanderer's */
    carom_checkpoint *checkpoint;
} twins;

static void check_same_event(const carom_event *event, const carom_event *expected) {
    CHECK_EQUAL(event->kind, expected->kind);
    CHECK_EQUAL(event->step, expected->step);
    CHECK_SAME(event->time, expected->time);
    CHECK(event->a.bits == expected->a.bits && event->b.bits == expected->b.bits);
    CHECK(event->shape_a.bits == expected->shape_a.bits && event->shape_b.bits == expected->shape_b.bits);
    CHECK_EQUAL(event->joint.bits, expected->joint.bits);
    CHECK(event->column == expected->column && event->row == expected->row);
    CHECK_VEC(event->point, expected->point.x, expected->point.y, 0);
    CHECK_VEC(event->normal, expected->normal.x, expected->normal.y, 0);
    CHECK_NEAR(event->speed, expected->speed, 0);
    CHECK_NEAR(event->impulse, expected->impulse, 0);
    CHECK(event->user_a == expected->user_a && event->user_b == expected->user_b);
    CHECK(event->shape_user_a == expected->shape_user_a && event->shape_user_b == expected->shape_user_b);
}

void check_same_events(carom_world *world, carom_world *model) {
    uint32_t count = 0;
    uint32_t expected_count = 0;
    carom_event *events = lab_events(world, &count);
    carom_event *expected = lab_events(model, &expected_count);
    CHECK_EQUAL(count, expected_count);
    for (uint32_t i = 0; i < count && !test_has_failed(); i++) {
        check_same_event(&events[i], &expected[i]);
        CHECK(isfinite(events[i].time + events[i].impulse));
        CHECK_AT_LEAST(events[i].time, events[i > 0 ? i - 1 : 0].time);
    }
    free(events);
    free(expected);
}

static uint64_t fold(uint64_t digest, uint64_t bits) {
    return test_random_bits(&(test_random){digest ^ bits});
}

enum { LONGEST = 64 };

static uint64_t fold_touching(uint64_t digest, carom_world *world, carom_shape shape) {
    carom_shape touching[LONGEST];
    uint32_t count = 0;
    carom_status status;
    PERSIST(status, carom_shape_touching(world, shape, touching, LONGEST, &count));
    for (uint32_t i = 0; i < count && i < LONGEST; i++) {
        digest = fold(digest, touching[i].bits);
    }
    return digest;
}

static uint64_t fold_contacts(uint64_t digest, carom_world *world, carom_body body) {
    carom_contact contacts[LONGEST];
    uint32_t count = 0;
    CHECK_OK(carom_body_read_contacts(world, body, contacts, sizeof *contacts, LONGEST, &count));
    for (uint32_t i = 0; i < count && i < LONGEST; i++) {
        digest = fold(digest, contacts[i].shape_b.bits);
    }
    return digest;
}

/* Of the handles in every list, in order. */
static uint64_t digest_of_handles(carom_world *world) {
    carom_body_state states[MOST_CALLED_BODIES];
    carom_joint joints[LONGEST] = {{0}};
    carom_field fields[LONGEST] = {{0}};
    carom_shape shapes[LONGEST] = {{0}};
    uint32_t count = 0;
    carom_status status;
    PERSIST(status, carom_world_joints(world, joints, LONGEST, NULL));
    CHECK_OK(carom_world_fields(world, fields, LONGEST, NULL));
    CHECK_OK(carom_world_read_bodies(world, states, sizeof *states, MOST_CALLED_BODIES, &count));
    uint64_t digest = 0;
    for (uint32_t i = 0; i < LONGEST; i++) {
        digest = fold(fold(digest, joints[i].bits), fields[i].bits);
    }
    for (const carom_body_state *body = states; body < states + count; body++) {
        uint32_t shape_count = 0;
        CHECK_OK(carom_body_shapes(world, body->body, shapes, LONGEST, &shape_count));
        digest = fold_contacts(fold(fold(digest, body->body.bits), body->user), world, body->body);
        for (uint32_t i = 0; i < shape_count && i < LONGEST; i++) {
            digest = fold_touching(fold(digest, shapes[i].bits), world, shapes[i]);
        }
    }
    return digest;
}

static void check_same_handles(const twins *pair) {
    CHECK(digest_of_handles(pair->wanderer) == digest_of_handles(pair->plain));
}

static void check_finite(carom_world *world) {
    carom_body_state states[MOST_CALLED_BODIES];
    uint32_t count = 0;
    CHECK_OK(carom_world_read_bodies(world, states, sizeof *states, MOST_CALLED_BODIES, &count));
    for (const carom_body_state *body = states; body < states + count; body++) {
        CHECK(isfinite(body->position.x + body->position.y + body->angle + body->velocity.x +
                       body->velocity.y + body->spin + body->drawn_position.x + body->mass + body->inertia));
    }
}

/* The wanderer may go by real time, where that pays for just one step. */
static void step_both(twins *pair, dice *choices) {
    bool by_the_clock = roll(choices, 2) && pair->memory.refuse_at <= pair->memory.requests;
    for (uint32_t left = 1 + roll(choices, 24); left > 0 && !test_has_failed(); left--) {
        carom_status expected = carom_world_step(pair->plain);
        carom_status status;
        PERSIST(status, by_the_clock ? carom_world_advance(pair->wanderer, 1 / lab_settings(pair->plain).rate,
                                                           NULL, NULL, NULL)
                                     : carom_world_step(pair->wanderer));
        CHECK(expected == CAROM_OK || expected == CAROM_ERR_OVERFLOW);
        CHECK_EQUAL(status, expected);
        lab_validate(pair->wanderer);
        CHECK_EQUAL(lab_hash(pair->wanderer), lab_hash(pair->plain));
        check_same_events(pair->wanderer, pair->plain);
    }
    check_finite(pair->wanderer);
}

static void change_both(twins *pair, dice *choices) {
    dice same = *choices;
    CHECK_EQUAL(make_a_change(pair->wanderer, choices), make_a_change(pair->plain, &same));
}

static void question(twins *pair, dice *choices) {
    ask_a_question(pair->wanderer, choices);
}

static void wander(carom_world *world, dice *choices) {
    for (uint32_t left = 1 + roll(choices, 6); left > 0; left--) {
        choices->serial += 1U << 24;
        make_a_change(world, choices);
        for (uint32_t steps = roll(choices, 4); steps > 0; steps--) {
            carom_world_step(world);
        }
    }
}

static void roll_back(twins *pair, dice *choices) {
    carom_status status;
    PERSIST(status, carom_checkpoint_take(pair->wanderer, &pair->checkpoint));
    wander(pair->wanderer, choices);
    PERSIST(status, carom_checkpoint_restore(pair->wanderer, pair->checkpoint));
    CHECK_OK(status);
}

static void rewind_history(twins *pair, dice *choices) {
    carom_status status;
    PERSIST(status, carom_history_limit(pair->wanderer, (1 + roll(choices, 4)) << 17));
    if (carom_history_record(pair->wanderer) == CAROM_OK) {
        wander(pair->wanderer, choices);
        PERSIST(status, carom_history_seek(pair->wanderer, lab_stats(pair->plain).step));
        CHECK_OK(status);
    }
}

/* Its answer depends on all that it is told. */
static void fickle_hook(carom_contact_info *info, void *user) {
    (void)user;
    info->collides = (info->user_a + info->user_b) % 3 != 0 || (info->touching && info->gap > -0.1);
    info->friction *= 1 + fabs(info->velocity.x * info->normal.y);
    info->surface_speed = info->point.x > 0 ? 1 : 0;
}

static void reload(twins *pair, dice *choices) {
    size_t length = 0;
    carom_status status;
    PERSIST(status, carom_scene_save(pair->wanderer, NULL, 0, &length));
    char *bytes = malloc(length + 1);
    REQUIRE(bytes);
    PERSIST(status, carom_scene_save(pair->wanderer, bytes, length, NULL));
    CHECK_TEXT(status == CAROM_OK ? "" : carom_world_error(pair->wanderer)->message, "");
    carom_world_def host =
        lab_world_def((lab_setting){.allocator = &pair->memory, .simd = (int32_t)roll(choices, 3)});
    host.contact_hook = fickle_hook;
    carom_world *loaded = NULL;
    carom_error error;
    PERSIST(status, carom_scene_load(bytes, length, &host, &loaded, &error));
    if (CHECK_TEXT(status == CAROM_OK ? "" : error.message, "")) {
        carom_world_destroy(pair->wanderer);
        pair->wanderer = loaded;
        pair->checkpoint = NULL;
    }
    free(bytes);
}

static void starve(twins *pair, dice *choices) {
    pair->memory.refuse_at = pair->memory.requests + 1 + roll(choices, 8);
}

static carom_world *make_stage(lab_setting setting) {
    setting.gravity = EARTH;
    setting.room = XY(6, 6);
    setting.mu = 0.5;
    carom_world *world = lab_world(setting);
    EDIT_WORLD(world, def.bounds_min = XY(-6, -6), def.max_frame_time = 10, def.contact_hook = fickle_hook);
    return world;
}

void play_twins(const uint8_t *script, size_t length, bool wild) {
    static void (*const moves[])(twins *, dice *) = {change_both, change_both,    change_both, change_both,
                                                     change_both, change_both,    change_both, change_both,
                                                     step_both,   step_both,      question,    question,
                                                     roll_back,   rewind_history, reload,      starve};
    twins pair = {.plain = make_stage((lab_setting){0})};
    pair.wanderer = make_stage((lab_setting){.allocator = &pair.memory, .simd = CAROM_SIMD_NONE});
    for (size_t call = 0; call < length / CALL_BYTES && !test_has_failed(); call++) {
        dice choices = {script + call * CALL_BYTES, 0, call + 1, wild};
        moves[roll(&choices, LENGTH_OF(moves))](&pair, &choices);
        CHECK_EQUAL(lab_hash(pair.wanderer), lab_hash(pair.plain));
        check_same_handles(&pair);
    }
    carom_world_destroy(pair.plain);
    carom_world_destroy(pair.wanderer);
    CHECK_EQUAL(pair.memory.live_blocks, 0);
}
