/* The test harness. It needs only stdio, so the same tests run on every target.
 *
 *     static void a_ball_falls(void) {
 *         CHECK_NEAR(height_after(1), 5, 1e-9);
 *     }
 *
 *     TEST_MAIN(TEST(a_ball_falls))
 *
 * A check that fails prints its place and its values, and the test goes on. Each check is also true
 * if it held, so a test can leave early; REQUIRE does that. The program runs the tests that its
 * arguments name, or all of them. `--list` prints their names. */
#ifndef CAROM_TESTS_HARNESS_H
#define CAROM_TESTS_HARNESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct test_case {
    const char *name;
    void (*run)(void);
} test_case;

#define TEST(function)                                                                                       \
    { #function, function }

#define TEST_MAIN(...)                                                                                       \
    int main(int argc, char **argv) {                                                                        \
        static const test_case cases[] = {__VA_ARGS__};                                                      \
        return test_main(cases, sizeof cases / sizeof cases[0], argc, argv);                                 \
    }

#define CHECK(condition) test_check(TEST_PLACE(#condition), condition)
/* For integers, enums and statuses. */
#define CHECK_EQUAL(actual, expected)                                                                        \
    test_check_equal(TEST_PLACE(#actual), (int64_t)(actual), (int64_t)(expected))
/* For calls that return a carom_status. */
#define CHECK_OK(call) CHECK_EQUAL(call, 0)
/* NaN fails all three of these. */
#define CHECK_NEAR(actual, expected, tolerance)                                                              \
    test_check_near(TEST_PLACE(#actual), actual, expected, tolerance)
#define CHECK_AT_MOST(actual, limit) test_check_order(TEST_PLACE(#actual " <= " #limit), actual, limit)
#define CHECK_AT_LEAST(actual, limit) test_check_order(TEST_PLACE(#limit " <= " #actual), limit, actual)
/* The same bits, so 0 is not -0. */
#define CHECK_SAME(actual, expected) test_check_same(TEST_PLACE(#actual), actual, expected)
#define CHECK_TEXT(actual, expected) test_check_text(TEST_PLACE(#actual), actual, expected)
#define CHECK_CONTAINS(text, piece) test_check_contains(TEST_PLACE(#text), text, piece)

/* Leaves a function that returns nothing, unless the condition holds. */
#define REQUIRE(condition)                                                                                   \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            test_check(TEST_PLACE(#condition), false);                                                       \
            return;                                                                                          \
        }                                                                                                    \
    } while (0)

/* Says which seed or row a loop is at. Failures print it, until the next call or the test's end. */
void test_context(const char *format, ...);
/* Says why a test cannot run on this machine. The test should then return. */
void test_skip(const char *reason);
/* Whether a check in this test has failed yet: a long loop can stop there. */
bool test_has_failed(void);
/* Forgets the failures so far, and returns their count, for a search that keeps its own. */
uint64_t test_take_failures(void);

/* The same numbers on every platform. Any seed will do: `test_random random = {7};` */
typedef struct test_random {
    uint64_t state;
} test_random;

uint64_t test_random_bits(test_random *random);
/* From 0 to count - 1. */
uint32_t test_random_below(test_random *random, uint32_t count);
double test_random_between(test_random *random, double low, double high);

/* An allocator for carom_world_def that counts, and refuses on cue. Pass it as `allocator_user`. */
typedef struct test_allocator {
    uint64_t refuse_at; /* the request to refuse, from 1; 0 for none */
    uint64_t requests;
    int64_t live_blocks;
} test_allocator;

void *test_allocate(size_t bytes, void *allocator);
void test_release(void *block, void *allocator);

/* The rest serves the macros above. */

typedef struct test_place {
    const char *file;
    int line;
    const char *expression;
} test_place;

#define TEST_PLACE(expression) ((test_place){__FILE__, __LINE__, expression})

int test_main(const test_case *cases, size_t count, int argc, char **argv);
bool test_check(test_place place, bool holds);
bool test_check_equal(test_place place, int64_t actual, int64_t expected);
bool test_check_near(test_place place, double actual, double expected, double tolerance);
bool test_check_order(test_place place, double lesser, double greater);
bool test_check_same(test_place place, double actual, double expected);
bool test_check_text(test_place place, const char *actual, const char *expected);
bool test_check_contains(test_place place, const char *text, const char *piece);

#endif
