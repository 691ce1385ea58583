/* From the bytes of a file to UTF-8. */
#ifndef CAROM_JSON_ENCODING_H
#define CAROM_JSON_ENCODING_H

#include "json/json.h"

/* Sets the document's text and length: well-formed UTF-8, with no byte order mark. */
INTERNAL bool json_decode(json_document *document, const unsigned char *bytes, size_t length);

/* False if the allocator refuses. */
INTERNAL bool json_append_character(memory *heap, byte_array *text, uint32_t code);

/* UTF-16 and JSON's \u escapes both spell the characters past U+FFFF as two surrogates. */
static inline bool json_is_surrogate(uint32_t unit) {
    return unit >= 0xD800 && unit <= 0xDFFF;
}

/* The character that two units spell, or 0 if they are no pair. */
static inline uint32_t json_join_surrogates(uint32_t high, uint32_t low) {
    bool paired = high >> 10 == 0xD800 >> 10 && low >> 10 == 0xDC00 >> 10;
    return paired ? 0x10000 + ((high & 0x3FFU) << 10 | (low & 0x3FFU)) : 0;
}

#endif
