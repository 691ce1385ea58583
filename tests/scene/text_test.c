/* Files as people really save them give the same world as clean ones. */
#include "scene/loading.h"

#include <locale.h>

/* Names in Cyrillic, in Chinese, and past U+FFFF. */
#define NAME "\xD0\xBC\xD1\x8F\xD1\x87 \xE7\x90\x83 \xF0\x9F\x8F\x80"
static const uint16_t name_in_utf16[] = {0x43C, 0x44F, 0x447, ' ', 0x7403, ' ', 0xD83C, 0xDFC0};
#define BEFORE_NAME "{'carom': 1,\r\n'bodies': [{'position': [0.5, -1.25e2], 'name': '"
#define AFTER_NAME "'}]}\r\n"

static void check_is_the_clean_scene(file_bytes file) {
    carom_world *world = world_from(file);
    carom_vec position = body_def_of(world, body_named(world, NAME)).position;
    CHECK_SAME(position.x, 0.5);
    CHECK_SAME(position.y, -125);
    file_bytes text = written(world);
    CHECK_CONTAINS(text.at, "\"name\": \"" NAME "\", \"position\": [0.5, -125]");
    free(text.at);
    carom_world_destroy(world);
}

static void marks_comments_and_commas_change_nothing(void) {
    check_is_the_clean_scene(with_quotes("\xEF\xBB\xBF" BEFORE_NAME NAME AFTER_NAME));
    check_is_the_clean_scene(with_quotes("// a level\r{'carom': 1.0, /* one\n body */ 'bodies': [{'name':"
                                         " '\\u043c\\u044f\\u0447 \\u7403 \\ud83c\\udfc0',\t'position':"
                                         " [5E-1,\xC2\xA0-125,],},],} // no line end"));
}

static void put_unit(file_bytes *file, uint32_t unit, bool big_endian) {
    file->at[file->length + big_endian] = (char)(unit & 0xFFU);
    file->at[file->length + !big_endian] = (char)(unit >> 8);
    file->length += 2;
}

static void put_ascii(file_bytes *file, const char *text, bool big_endian) {
    for (; *text; text++) {
        put_unit(file, *text == '\'' ? '"' : (uint32_t)*text, big_endian);
    }
}

static void utf16_is_read_in_either_order_with_or_without_a_mark(void) {
    for (int variant = 0; variant < 4; variant++) {
        bool big_endian = variant % 2 == 1;
        file_bytes file = bytes_of_length(512);
        file.length = 0;
        if (variant >= 2) {
            put_unit(&file, 0xFEFF, big_endian);
        }
        put_ascii(&file, BEFORE_NAME, big_endian);
        for (size_t i = 0; i < sizeof name_in_utf16 / sizeof *name_in_utf16; i++) {
            put_unit(&file, name_in_utf16[i], big_endian);
        }
        put_ascii(&file, AFTER_NAME, big_endian);
        check_is_the_clean_scene(file);
    }
}

static void a_locale_with_a_decimal_comma_changes_nothing(void) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) {
        test_skip("the de_DE.UTF-8 locale is not installed");
        return;
    }
    CHECK_TEXT(localeconv()->decimal_point, ",");
    check_is_the_clean_scene(with_quotes(BEFORE_NAME NAME AFTER_NAME));
    CHECK_CONTAINS(refusal_of(with_quotes("{'carom': 1, 'world': {'rate': 0.5}}")).message, "rate is 0.5;");
    setlocale(LC_ALL, "C");
}

TEST_MAIN(TEST(marks_comments_and_commas_change_nothing),
          TEST(utf16_is_read_in_either_order_with_or_without_a_mark),
          TEST(a_locale_with_a_decimal_comma_changes_nothing))
