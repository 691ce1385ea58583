#include "base/error.h"
#include "base/utf8.h"
#include "harness.h"

#include <string.h>

static size_t valid_length(const char *text) {
    return utf8_valid_length(text, strlen(text));
}

static void utf8_is_valid_up_to_its_first_flaw(void) {
    CHECK_EQUAL(valid_length("aé球🎱"), 10);
    CHECK_EQUAL(valid_length("a\x80"), 1);             /* a stray continuation */
    CHECK_EQUAL(valid_length("a\xE7\x90"), 1);         /* cut short */
    CHECK_EQUAL(valid_length("a\xC0\xAF"), 1);         /* longer than it need be */
    CHECK_EQUAL(valid_length("a\xED\xA0\x80"), 1);     /* a surrogate */
    CHECK_EQUAL(valid_length("a\xF4\x90\x80\x80"), 1); /* past U+10FFFF */
}

static void a_long_message_is_cut_between_characters(void) {
    char text[3 * 200 + 1] = "";
    for (size_t i = 0; i < 200; i++) {
        memcpy(text + 3 * i, "球", sizeof "球");
    }
    for (int padding = 1; padding <= 3; padding++) {
        carom_error error;
        CHECK_EQUAL(error_set(&error, CAROM_ERR_ARG, "name", "%*s%s", padding, "", text), CAROM_ERR_ARG);
        CHECK(strlen(error.message) > 400);
        CHECK_EQUAL(valid_length(error.message), strlen(error.message));
    }
}

static void a_message_may_quote_the_one_that_it_replaces(void) {
    carom_error error;
    error_set(&error, CAROM_ERR_ARG, "mass", "too small");
    error_set(&error, CAROM_ERR_FORMAT, error.field, "it is %s", error.message);
    CHECK_TEXT(error.field, "mass");
    CHECK_TEXT(error.message, "it is too small");
}

TEST_MAIN(TEST(utf8_is_valid_up_to_its_first_flaw), TEST(a_long_message_is_cut_between_characters),
          TEST(a_message_may_quote_the_one_that_it_replaces))
