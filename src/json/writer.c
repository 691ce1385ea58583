#include "json/writer.h"

#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { JSON_INDENT = 2 };

/* The column past which an entry goes on a new line. An object needs the most room; a scalar in a
 * list stays where it is. */
enum { JSON_LAST_COLUMN_FOR_OBJECT = 60, JSON_LAST_COLUMN = 84 };

static void json_put(json_writer *writer, const char *text, size_t length) {
    writer->failed = writer->failed || !array_make_room(writer->heap, writer->out, length);
    if (!writer->failed && length > 0) {
        memcpy(writer->out->at + writer->out->count, text, length);
        writer->out->count += (uint32_t)length;
        writer->column += (uint32_t)length;
    }
}

static void json_break_line(json_writer *writer, uint32_t indent) {
    json_put(writer, "\n", 1);
    writer->column = 0;
    for (uint32_t i = 0; i < indent; i++) {
        json_put(writer, " ", 1);
    }
}

/* Writes what comes between the last entry and the next. */
static void json_start_entry(json_writer *writer, uint32_t last_column) {
    if (writer->after_key || writer->depth == 0) {
        writer->after_key = false;
        return;
    }
    struct json_level *level = &writer->levels[writer->depth];
    json_put(writer, ",", level->has_entries);
    bool is_full = level->has_entries && writer->column > last_column;
    if (level->layout == JSON_LINES || (level->layout == JSON_INLINE && is_full)) {
        json_break_line(writer, level->indent);
    } else {
        json_put(writer, " ", level->has_entries || level->closer == '}');
    }
    level->has_entries = true;
}

static void json_open(json_writer *writer, const char *brackets, json_layout layout) {
    json_start_entry(writer, JSON_LAST_COLUMN);
    json_put(writer, brackets, 1);
    uint32_t indent = writer->levels[writer->depth].indent + JSON_INDENT;
    writer->levels[++writer->depth] = (struct json_level){brackets[1], false, layout, indent};
}

void json_open_object(json_writer *writer, json_layout layout) {
    json_open(writer, "{}", layout);
}

void json_open_array(json_writer *writer, json_layout layout) {
    json_open(writer, "[]", layout);
}

void json_close(json_writer *writer) {
    struct json_level level = writer->levels[writer->depth--];
    if (level.has_entries && level.layout == JSON_LINES) {
        json_break_line(writer, level.indent - JSON_INDENT);
    } else {
        json_put(writer, " ", level.has_entries && level.closer == '}');
    }
    json_put(writer, &level.closer, 1);
    if (writer->depth == 0) {
        json_break_line(writer, 0);
    }
}

static void json_put_quoted(json_writer *writer, const char *text) {
    json_put(writer, "\"", 1);
    const char *unwritten = text;
    for (; *text; text++) {
        bool is_control = (unsigned char)*text < ' ';
        if (is_control || *text == '"' || *text == '\\') {
            char escape[16];
            (void)snprintf(escape, sizeof escape, is_control ? "\\u%04X" : "\\%c", *text);
            json_put(writer, unwritten, (size_t)(text - unwritten));
            json_put(writer, escape, strlen(escape));
            unwritten = text + 1;
        }
    }
    json_put(writer, unwritten, (size_t)(text - unwritten));
    json_put(writer, "\"", 1);
}

static void json_put_key(json_writer *writer, const char *key, uint32_t last_column) {
    json_start_entry(writer, last_column);
    json_put_quoted(writer, key);
    json_put(writer, ": ", 2);
    writer->after_key = true;
}

void json_write_key(json_writer *writer, const char *key) {
    json_put_key(writer, key, JSON_LAST_COLUMN);
}

void json_open_member(json_writer *writer, const char *key, json_layout layout) {
    json_put_key(writer, key, JSON_LAST_COLUMN_FOR_OBJECT);
    json_open_object(writer, layout);
}

void json_write_source(json_writer *writer, const char *source, size_t length) {
    json_start_entry(writer, NONE);
    json_put(writer, source, length);
}

static void json_write_bare(json_writer *writer, const char *text) {
    json_write_source(writer, text, strlen(text));
}

void json_write_string(json_writer *writer, const char *text) {
    if (text) {
        json_start_entry(writer, NONE);
        json_put_quoted(writer, text);
    } else {
        json_write_bare(writer, "null");
    }
}

void json_write_number(json_writer *writer, double number) {
    number_string digits = isfinite(number) ? number_text(number) : (number_string){"null"};
    json_write_bare(writer, digits.text);
}

void json_write_word(json_writer *writer, uint64_t word) {
    number_string digits = count_text(word);
    json_write_bare(writer, digits.text);
}

void json_write_boolean(json_writer *writer, bool flag) {
    json_write_bare(writer, flag ? "true" : "false");
}

void json_write_vec(json_writer *writer, carom_vec pair) {
    json_open_array(writer, JSON_INLINE);
    json_write_number(writer, pair.x);
    json_write_number(writer, pair.y);
    json_close(writer);
}
