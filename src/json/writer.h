/* Writing JSON that people can read. The writer places commas and line breaks. Nothing here fails on
 * the spot: after a refused allocation the rest is dropped, and `failed` says so at the end.
 *
 *     json_writer writer = {.heap = heap, .out = &text};
 */
#ifndef CAROM_JSON_WRITER_H
#define CAROM_JSON_WRITER_H

#include "carom/base.h"
#include "json/json.h"

typedef enum json_layout {
    JSON_LINES,   /* a line for each entry */
    JSON_INLINE,  /* entries share a line, until it is full */
    JSON_UNBROKEN /* however long it gets */
} json_layout;

typedef struct json_writer {
    memory *heap;
    byte_array *out; /* is added to, and may be emptied between calls */
    bool failed;
    bool after_key;
    uint32_t column;
    uint32_t depth; /* the caller keeps this within JSON_MAX_DEPTH */
    struct json_level {
        char closer;
        bool has_entries;
        json_layout layout;
        uint32_t indent; /* of its entries' lines */
    } levels[JSON_MAX_DEPTH + 1];
} json_writer;

INTERNAL void json_open_object(json_writer *writer, json_layout layout);
INTERNAL void json_open_array(json_writer *writer, json_layout layout);
/* A key, and an object as its value. */
INTERNAL void json_open_member(json_writer *writer, const char *key, json_layout layout);
/* Closing the outermost also ends the line. */
INTERNAL void json_close(json_writer *writer);

INTERNAL void json_write_key(json_writer *writer, const char *key);
/* NULL is written as null, and so is a number that is not finite. */
INTERNAL void json_write_string(json_writer *writer, const char *text);
INTERNAL void json_write_number(json_writer *writer, double number);
INTERNAL void json_write_word(json_writer *writer, uint64_t word);
INTERNAL void json_write_boolean(json_writer *writer, bool flag);
INTERNAL void json_write_vec(json_writer *writer, carom_vec pair);
/* A value that is JSON already. */
INTERNAL void json_write_source(json_writer *writer, const char *source, size_t length);

#endif
