#include "harness.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A check that fails in a long loop would otherwise bury the first failure. */
enum { FAILURES_SHOWN = 10 };

static struct {
    uint64_t checks, failures;
    const char *skipped_because;
    char context[256];
} running;

void test_context(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(running.context, sizeof running.context, format, arguments);
    va_end(arguments);
}

void test_skip(const char *reason) {
    running.skipped_because = reason;
}

bool test_has_failed(void) {
    return running.failures > 0;
}

uint64_t test_take_failures(void) {
    uint64_t count = running.failures;
    running.failures = 0;
    return count;
}

static bool record(test_place place, bool holds, const char *format, ...) {
    running.checks++;
    if (holds || ++running.failures > FAILURES_SHOWN) {
        return holds;
    }
    printf("%s:%d: %s ", place.file, place.line, place.expression);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    if (running.context[0]) {
        printf(" (%s)", running.context);
    }
    printf("\n");
    (void)fflush(stdout);
    return false;
}

bool test_check(test_place place, bool holds) {
    return record(place, holds, "is false");
}

bool test_check_equal(test_place place, int64_t actual, int64_t expected) {
    return record(place, actual == expected, "is %lld, not %lld", (long long)actual, (long long)expected);
}

bool test_check_near(test_place place, double actual, double expected, double tolerance) {
    double error = fabs(actual - expected);
    return record(place, error <= tolerance, "is %.17g, not %.17g: off by %.3g, over %.3g", actual, expected,
                  error, tolerance);
}

bool test_check_order(test_place place, double lesser, double greater) {
    return record(place, lesser <= greater, "is false: %.17g against %.17g", lesser, greater);
}

static uint64_t bits_of(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

bool test_check_same(test_place place, double actual, double expected) {
    return record(place, bits_of(actual) == bits_of(expected), "is %.17g, not %.17g", actual, expected);
}

static const char *printable(const char *text) {
    return text ? text : "(null)";
}

bool test_check_text(test_place place, const char *actual, const char *expected) {
    bool same = actual && expected ? strcmp(actual, expected) == 0 : actual == expected;
    return record(place, same, "is \"%s\", not \"%s\"", printable(actual), printable(expected));
}

bool test_check_contains(test_place place, const char *text, const char *piece) {
    return record(place, text && strstr(text, piece), "is \"%s\", which lacks \"%s\"", printable(text),
                  piece);
}

/* SplitMix64. */
uint64_t test_random_bits(test_random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

uint32_t test_random_below(test_random *random, uint32_t count) {
    return (uint32_t)((test_random_bits(random) >> 32) * count >> 32);
}

double test_random_between(test_random *random, double low, double high) {
    return low + (high - low) * ((double)(test_random_bits(random) >> 11) * 0x1p-53);
}

void *test_allocate(size_t bytes, void *allocator) {
    test_allocator *counts = allocator;
    void *block = ++counts->requests == counts->refuse_at ? NULL : malloc(bytes);
    counts->live_blocks += block != NULL;
    return block;
}

void test_release(void *block, void *allocator) {
    test_allocator *counts = allocator;
    counts->live_blocks -= block != NULL;
    free(block);
}

static bool run_case(const test_case *test) {
    memset(&running, 0, sizeof running);
    test->run();
    if (running.skipped_because && !test_has_failed()) {
        printf("skip %s: %s\n", test->name, running.skipped_because);
        return true;
    }
    bool passed = running.checks > 0 && !test_has_failed();
    printf("%s %s%s\n", passed ? "ok  " : "FAIL", test->name, running.checks ? "" : ": it checked nothing");
    (void)fflush(stdout);
    return passed;
}

static bool run_named_case(const test_case *cases, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(cases[i].name, name) == 0) {
            return run_case(&cases[i]);
        }
    }
    printf("no test is called %s; --list names them\n", name);
    return false;
}

int test_main(const test_case *cases, size_t count, int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--list") == 0) {
        for (size_t i = 0; i < count; i++) {
            printf("%s\n", cases[i].name);
        }
        return EXIT_SUCCESS;
    }
    int failed = 0;
    for (int i = 1; i < argc; i++) {
        failed += !run_named_case(cases, count, argv[i]);
    }
    for (size_t i = 0; i < count && argc <= 1; i++) {
        failed += !run_case(&cases[i]);
    }
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
