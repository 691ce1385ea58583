#include "harness.h"
#include "json/json.h"

#include <stdio.h>
#include <string.h>

static carom_error error_of(const void *bytes, size_t length) {
    memory heap = {0};
    json_document document;
    carom_error error = {0};
    bool parsed = json_parse(&document, &heap, bytes, length, &error);
    json_free(&document);
    CHECK_EQUAL(parsed, error.status == CAROM_OK);
    CHECK_EQUAL(heap.held, 0);
    return error;
}

static void check_refused(const void *bytes, size_t length, uint32_t line, uint32_t column,
                          const char *words) {
    carom_error error = error_of(bytes, length);
    CHECK_EQUAL(error.status, CAROM_ERR_FORMAT);
    CHECK_EQUAL(error.line, line);
    CHECK_EQUAL(error.column, column);
    CHECK_CONTAINS(error.message, words);
}

static void values_can_be_walked(void) {
    const char *text = "// a note\n"
                       "{ \"list\": [1, -2.5e2, true, null, [], {},], /* more */\n"
                       "  \"名\": { \"text\": \"a\\n\\\"\\u00e9\\uD83C\\uDFB1\" }, }";
    memory heap = {0};
    json_document document;
    carom_error error;
    REQUIRE(json_parse(&document, &heap, text, strlen(text), &error));
    json_value root = json_root(&document);
    CHECK_EQUAL(json_count(root), 2);

    static const json_type types[] = {JSON_NUMBER, JSON_NUMBER, JSON_BOOLEAN,
                                      JSON_NULL,   JSON_ARRAY,  JSON_OBJECT};
    json_value item = json_first(json_member(root, "list"));
    CHECK_SAME(json_number(json_next(item)), -250);
    for (size_t i = 0; i < COUNT_OF(types); i++, item = json_next(item)) {
        CHECK_EQUAL(json_type_of(item), types[i]);
    }
    CHECK(!json_exists(item));
    CHECK(!json_exists(json_member(root, "lis")));
    CHECK(!json_exists(json_member(root, "list.text")));

    json_value inner = json_member(root, "名.text");
    CHECK_TEXT(json_string(inner), "a\n\"é🎱");
    CHECK_EQUAL(json_place_of(inner).line, 3);
    CHECK_EQUAL(json_place_of(inner).column, 18);
    CHECK_EQUAL(json_place_of(json_key(inner)).column, 10);
    CHECK_TEXT(json_describe(inner).text, "\"a\\n\\\"\\u00e9\\uD83C\\uDFB1\"");
    json_free(&document);
}

static const struct mistake {
    const char *text;
    uint32_t line, column;
    const char *words;
} mistakes[] = {
    {"", 1, 1, "the file ends where a value should be"},
    {"{\"a\": 1,\n \"a\": 2}", 2, 2, "\"a\" is given twice, first at line 1, column 2"},
    {"{\"a\": 1, \"\\u0061\": 2}", 1, 10, "given twice"},
    {"{\"a\": 0,8}", 1, 8, "0,8 has a decimal comma; write 0.8"},
    {"{\"a\": 1,200}", 1, 8, "groups thousands"},
    {"[-0,05]", 1, 4, "write -0.05"},
    {"[1，2]", 1, 3, "full-width comma"},
    {"{\"a\"：1}", 1, 5, "full-width colon"},
    {"{＂a＂: 1}", 1, 2, "full-width quote"},
    {"{“a”: 1}", 1, 2, "curly quote"},
    {"{'a': 1}", 1, 2, "single quote"},
    {"[−1]", 1, 2, "typeset minus"},
    {"[1; 2]", 1, 3, "semicolon"},
    {"# note\n1", 1, 1, "use // to start a comment"},
    {"{mass: 1}", 1, 2, "write \"mass\""},
    {"{\"a\" 1}", 1, 6, "found 1 where a colon should be"},
    {"{\"球\": 1 \"b\": 2}", 1, 9, "where a comma or } should be"},
    {"[1\r\n2]", 2, 1, "where a comma or ] should be"},
    {"[1\r\r2]", 3, 1, "where a comma or ] should be"},
    {"[1,,2]", 1, 4, "found , where a value should be"},
    {"[球]", 1, 2, "found 球 where"},
    {"[\x01]", 1, 2, "control character 0x01"},
    {"[NaN]", 1, 2, "NaN is not a value"},
    {"[True]", 1, 2, "True is not a value"},
    {"[20px]", 1, 2, "20px is not a number"},
    {"[.5]", 1, 2, ".5 is not a number"},
    {"[1.]", 1, 2, "1. is not a number"},
    {"[1e]", 1, 2, "1e is not a number"},
    {"[007]", 1, 2, "007 is not a number"},
    {"[\"a\n\"]", 1, 2, "this text never ends"},
    {"[\"a\tb\"]", 1, 4, "write \\u0009"},
    {"[\"C:\\scenes\"]", 1, 5, "write \\\\ for a backslash"},
    {"[\"\\uD83C\"]", 1, 3, "not a character"},
    {"[\"\\u0000\"]", 1, 3, "not a character"},
    {"[1] /* note", 1, 5, "this comment never ends"},
    {"{\"a\":\n [1, 2", 2, 2, "this [ is never closed"},
    {"{} {}", 1, 4, "where the end of the file should be"},
    {"[\n\"caf\xE9\"]", 2, 5, "0xE9 is not UTF-8"},
};

static void each_mistake_is_named_where_it_is(void) {
    for (const struct mistake *row = mistakes; row < mistakes + COUNT_OF(mistakes); row++) {
        test_context("%s", row->text);
        check_refused(row->text, strlen(row->text), row->line, row->column, row->words);
    }
}

static void check_holds_a_ball(const void *bytes, size_t length) {
    memory heap = {0};
    json_document document;
    carom_error error;
    if (CHECK(json_parse(&document, &heap, bytes, length, &error))) {
        CHECK_TEXT(json_string(json_first(json_root(&document))), "é球🎱");
    }
    json_free(&document);
}

static void every_encoding_gives_the_same_text(void) {
    static const uint16_t units[] = {0xFEFF, '[', '"', 0xE9, 0x7403, 0xD83C, 0xDFB1, '"', '\r', '\n', ']'};
    for (size_t big_endian = 0; big_endian <= 1; big_endian++) {
        unsigned char bytes[sizeof units];
        for (size_t i = 0; i < COUNT_OF(units); i++) {
            bytes[2 * i + big_endian] = (unsigned char)units[i];
            bytes[2 * i + 1 - big_endian] = (unsigned char)(units[i] >> 8);
        }
        check_holds_a_ball(bytes, sizeof bytes);
        check_holds_a_ball(bytes + 2, sizeof bytes - 2);
        check_refused(bytes, sizeof bytes - 1, 2, 1, "half a character");
        check_refused(bytes, 12, 1, 5, "half a character");
    }
    static const char marked[] = "\xEF\xBB\xBF[\xC2\xA0\"é球🎱\"\xE3\x80\x80]";
    check_holds_a_ball(marked, strlen(marked));
    check_refused("\xFF\xFE\0\0[\0\0\0", 8, 1, 1, "UTF-32");
}

static void limits_are_kept_exactly(void) {
    static char text[16 * JSON_MAX_KEYS];
    memset(text, '[', JSON_MAX_DEPTH);
    memset(text + JSON_MAX_DEPTH, ']', JSON_MAX_DEPTH);
    CHECK_OK(error_of(text, (size_t)2 * JSON_MAX_DEPTH).status);
    memset(text, '[', sizeof text);
    check_refused(text, sizeof text, 1, JSON_MAX_DEPTH + 1, "deeper than the limit of 64");

    /* Refused by its length, before a byte is read. */
    check_refused(text, (size_t)JSON_MAX_BYTES + 1, 1, 1, "larger than the limit of 1024 MiB");

    size_t length = 1;
    text[0] = '{';
    for (int i = 0; i < JSON_MAX_KEYS; i++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "\"%d\":0,\n", i);
    }
    memcpy(text + length, "}", 2);
    CHECK_OK(error_of(text, strlen(text)).status);
    memcpy(text + length, "\"\":0}", 6);
    check_refused(text, strlen(text), JSON_MAX_KEYS + 1, 1, "limit of 1024 keys");
}

TEST_MAIN(TEST(values_can_be_walked), TEST(each_mistake_is_named_where_it_is),
          TEST(every_encoding_gives_the_same_text), TEST(limits_are_kept_exactly))
