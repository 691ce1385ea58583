/* Reading JSON as people write it: with comments and trailing commas, in UTF-8 or UTF-16.
 *
 * A document is a flat list of tokens that point into the text, so it is about as large as the text,
 * and any value can say where it was written. Whatever fails, here or in code that reads a document,
 * fills in the document's error and returns false. */
#ifndef CAROM_JSON_JSON_H
#define CAROM_JSON_JSON_H

#include "base/error.h"
#include "base/memory.h"

enum {
    JSON_MAX_BYTES = 1 << 30,
    JSON_MAX_DEPTH = 64,
    JSON_MAX_KEYS = 1024 /* in one object, so that keys can be found by scanning */
};

/* One for each key, scalar and bracket. Its first character says which it is. */
typedef struct json_token {
    uint32_t offset; /* in the text */
    uint32_t link;   /* a string's index in `strings`, a number's length, a bracket's closing token */
} json_token;

typedef struct json_document {
    memory *heap;
    carom_error *error;
    const char *text; /* UTF-8: the caller's bytes, or `converted` */
    uint32_t length;
    uint32_t depth; /* of the deepest nesting */
    ARRAY(json_token) tokens;
    byte_array strings; /* unescaped, each with a closing zero */
    byte_array converted;
} json_document;

typedef enum json_type {
    JSON_ABSENT,
    JSON_NULL,
    JSON_BOOLEAN,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
} json_type;

/* All zero is the absent value, which a failed search gives, and which has no members or items. */
typedef struct json_value {
    const json_document *document;
    uint32_t token;
    bool is_member; /* so the token before it is its key */
} json_value;

/* From 1. A column is a character, not a byte. */
typedef struct json_place {
    uint32_t line, column;
} json_place;

/* A short piece of text for a message. */
typedef struct json_phrase {
    char text[64];
} json_phrase;

/* `bytes` and `error` must outlast the document, and the document must not move. Free it even if this
 * fails. */
INTERNAL bool json_parse(json_document *document, memory *heap, const void *bytes, size_t length,
                         carom_error *error);
INTERNAL void json_free(json_document *document);

static inline json_value json_root(const json_document *document) {
    return (json_value){.document = document};
}

static inline bool json_exists(json_value value) {
    return value.document != NULL;
}

/* The key of a member, as a string value with a place of its own. */
static inline json_value json_key(json_value member) {
    return (json_value){.document = member.document, .token = member.token - 1};
}

INTERNAL json_type json_type_of(json_value value);

/* Each of these wants a value of its type. */
INTERNAL bool json_boolean(json_value value);
INTERNAL double json_number(json_value value);
INTERNAL const char *json_string(json_value value);

/* The items of an array, or the members of an object, in the order they were written. */
INTERNAL json_value json_first(json_value container);
INTERNAL json_value json_next(json_value value);
INTERNAL uint32_t json_count(json_value container);
/* `path` is a key, or several with dots between them. */
INTERNAL json_value json_member(json_value object, const char *path);

#define JSON_EACH(item, container)                                                                           \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses) */                                                         \
    for (json_value item = json_first(container); json_exists(item); (item) = json_next(item))

/* The value as it was written, comments and all, with no closing zero. */
INTERNAL const char *json_source(json_value value, size_t *length);
/* "a list", "an object", or the start of a scalar as it was written. */
INTERNAL json_phrase json_describe(json_value value);

/* It counts lines from the start of the text, so it is for messages, not for loops. */
INTERNAL json_place json_place_of(json_value value);

/* Each sets CAROM_ERR_FORMAT, with a line and column, and returns false. */
INTERNAL bool json_fail(json_value value, const char *format, ...) PRINTF_LIKE(2);
INTERNAL bool json_fail_at(const json_document *document, uint32_t offset, const char *format, ...)
    PRINTF_LIKE(3);
/* Lays an error from elsewhere at a value's door. Running out of memory is no value's fault, and
 * keeps its status. Returns false. */
INTERNAL bool json_blame(json_value value, const carom_error *cause);
INTERNAL bool json_fail_for_memory(const json_document *document);

#endif
