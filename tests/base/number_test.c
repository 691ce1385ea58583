#include "base/number.h"
#include "harness.h"

#include <float.h>
#include <math.h>
#include <string.h>

static double parse(const char *text) {
    return number_parse(text, strlen(text));
}

static void numbers_print_as_people_write_them(void) {
    CHECK_TEXT(number_text(0).text, "0");
    CHECK_TEXT(number_text(-0.0).text, "-0");
    CHECK_TEXT(number_text(1200).text, "1200");
    CHECK_TEXT(number_text(-0.8).text, "-0.8");
    CHECK_TEXT(number_text(0.1 + 0.2).text, "0.30000000000000004");
    CHECK_TEXT(number_text(1e-7).text, "1e-7");
    CHECK_TEXT(number_text(1e300).text, "1e+300");
    CHECK_TEXT(number_text(NAN).text, "NaN");
    CHECK_TEXT(number_text(-INFINITY).text, "-infinity");
}

static void parsing_rounds_to_the_nearest_double(void) {
    CHECK_SAME(parse("0.1"), 0.1);
    CHECK_SAME(parse("-0"), -0.0);
    CHECK_SAME(parse("12.5E-1"), 1.25);
    CHECK_SAME(parse("1.7976931348623157e308"), DBL_MAX);
    CHECK_SAME(parse("5e-324"), 0x1p-1074);
    CHECK_SAME(parse("1e999999999999999999999"), INFINITY);
    CHECK_SAME(parse("1e-999999999999999999999"), 0);
}

static void a_far_digit_breaks_a_tie(void) {
    char text[2000] = "9007199254740993.";
    size_t length = strlen(text);
    memset(text + length, '0', sizeof text - length);
    CHECK_SAME(number_parse(text, sizeof text), 0x1p53);
    text[sizeof text - 1] = '1';
    CHECK_SAME(number_parse(text, sizeof text), 0x1p53 + 2);
}

static void any_finite_double_reads_back(void) {
    test_random random = {1};
    for (int i = 0; i < 20000; i++) {
        uint64_t bits = test_random_bits(&random);
        double value = 0;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value)) {
            CHECK_SAME(parse(number_text(value).text), value);
        }
    }
}

TEST_MAIN(TEST(numbers_print_as_people_write_them), TEST(parsing_rounds_to_the_nearest_double),
          TEST(a_far_digit_breaks_a_tie), TEST(any_finite_double_reads_back))
