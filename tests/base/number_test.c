#include "base/number.h"
#include "harness.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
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

static double any_finite_double(test_random *random) {
    /* Half are near 1, and of those some are short, or next to a power of two. */
    uint64_t bits = test_random_bits(random);
    uint32_t sort = test_random_below(random, 6);
    bits = sort < 3 ? (bits & ~(UINT64_C(0x7C0) << 52)) + (UINT64_C(0x3E0) << 52) : bits;
    bits = sort == 0 ? bits >> 40 << 40 : sort == 3 ? (bits >> 52 << 52) - bits % 2 : bits;
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return isfinite(value) ? value : DBL_MAX;
}

static int significant_digits(const char *text) {
    int count = 0;
    int zeros = 0;
    for (text += strcspn(text, "123456789"); *text && *text != 'e'; text++) {
        count += *text != '.';
        zeros = *text == '0' ? zeros + 1 : *text == '.' ? zeros : 0;
    }
    return count - zeros;
}

static void printing_is_as_short_as_the_c_library_can_make_it(void) {
    test_random random = {2};
    for (int i = 0; i < 20000 && !test_has_failed(); i++) {
        double value = any_finite_double(&random);
        number_string printed = number_text(value);
        int digits = significant_digits(printed.text);
        char shorter[320];
        snprintf(shorter, sizeof shorter, "%.*g", digits - 1, value);
        test_context("%s", printed.text);
        CHECK_SAME(strtod(printed.text, NULL), value);
        CHECK_SAME(parse(printed.text), value);
        CHECK(digits <= 1 || strtod(shorter, NULL) != value);
    }
}

static void parsing_agrees_with_the_c_library(void) {
    test_random random = {3};
    for (int i = 0; i < 20000 && !test_has_failed(); i++) {
        char text[900];
        uint32_t length = 1 + test_random_below(&random, i % 50 == 0 ? 850 : 24);
        for (uint32_t digit = 0; digit < length; digit++) {
            text[digit] = (char)('0' + test_random_below(&random, 10));
        }
        snprintf(text + length, sizeof text - length, "e%d",
                 (int)test_random_below(&random, 660) - 340 - (int)length);
        test_context("%.60s", text);
        CHECK_SAME(parse(text), strtod(text, NULL));
    }
}

TEST_MAIN(TEST(printing_is_as_short_as_the_c_library_can_make_it), TEST(parsing_agrees_with_the_c_library),
          TEST(numbers_print_as_people_write_them), TEST(parsing_rounds_to_the_nearest_double),
          TEST(a_far_digit_breaks_a_tie))
