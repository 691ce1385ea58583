/* Reading one value as the type that is wanted. `name` is what the message calls the value. */
#ifndef CAROM_JSON_READ_H
#define CAROM_JSON_READ_H

#include "carom/base.h"
#include "json/json.h"

/* These two also accept an absent value, which is as good as an empty one. */
INTERNAL bool json_expect_object(json_value value, const char *name);
INTERNAL bool json_expect_array(json_value value, const char *name);

INTERNAL bool json_read_number(json_value value, const char *name, double *number);
INTERNAL bool json_read_integer(json_value value, const char *name, int32_t *integer);
/* Every digit counts, even past the 53 bits of a double. */
INTERNAL bool json_read_word(json_value value, const char *name, uint64_t *word);
/* A list of two numbers. */
INTERNAL bool json_read_vec(json_value value, const char *name, carom_vec *pair);
INTERNAL bool json_read_flag(json_value value, const char *name, carom_bool *flag);
/* The text lasts as long as the document. */
INTERNAL bool json_read_text(json_value value, const char *name, const char **text);
/* `choices` ends with NULL. */
INTERNAL bool json_read_choice(json_value value, const char *name, const char *const *choices,
                               int32_t *index);

#endif
