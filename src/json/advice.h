/* What to say about a word that is not among those allowed. Offer each allowed word in turn:
 *
 *     json_advice advice = {.word = "frction"};
 *     json_advice_offer(&advice, "friction");
 *     json_fail(value, "no such key; %s", json_advice_text(&advice));
 */
#ifndef CAROM_JSON_ADVICE_H
#define CAROM_JSON_ADVICE_H

#include "base/internal.h"

enum { JSON_ADVICE_LONGEST_WORD = 48 };

typedef struct json_advice {
    const char *word;
    char nearest[JSON_ADVICE_LONGEST_WORD + 1]; /* empty until an offer is near enough */
    uint32_t nearest_distance;
    char list[320]; /* the first offers, in quotes */
    bool list_is_cut;
    char text[352];
} json_advice;

INTERNAL void json_advice_offer(json_advice *advice, const char *allowed);
/* `did you mean "x"?` if one offer is a likely slip away, or else `use one of "x", "y"`. */
INTERNAL const char *json_advice_text(json_advice *advice);

#endif
