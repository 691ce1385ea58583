#include "json/advice.h"

#include <stdio.h>
#include <string.h>

static bool json_same_letter(char a, char b) {
    bool is_letter = (a | 0x20) >= 'a' && (a | 0x20) <= 'z';
    return a == b || (is_letter && (a ^ b) == 0x20);
}

/* How many letters must be added, dropped, changed or swapped with a neighbour, ignoring case. */
static uint32_t json_edit_distance(const char *a, uint32_t a_length, const char *b, uint32_t b_length) {
    uint32_t cost[JSON_ADVICE_LONGEST_WORD + 1][JSON_ADVICE_LONGEST_WORD + 1];
    for (uint32_t i = 0; i <= a_length; i++) {
        for (uint32_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = min_u32(cost[i - 1][j - 1] + !json_same_letter(a[i - 1], b[j - 1]),
                                 min_u32(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = min_u32(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a_length][b_length];
}

static void json_advice_list(json_advice *advice, const char *allowed) {
    char quoted[JSON_ADVICE_LONGEST_WORD + 8];
    size_t length = (size_t)snprintf(quoted, sizeof quoted, ", \"%s\"", allowed);
    size_t used = strlen(advice->list);
    if (!strstr(advice->list, quoted)) {
        advice->list_is_cut = used + length >= sizeof advice->list;
        memcpy(advice->list + used, quoted, advice->list_is_cut ? 0 : length + 1);
    }
}

/* A message is one line, and may go to a terminal. */
static bool json_is_printable(const char *text) {
    while ((unsigned char)*text >= ' ') {
        text++;
    }
    return *text == '\0';
}

void json_advice_offer(json_advice *advice, const char *allowed) {
    size_t word_length = strlen(advice->word);
    size_t length = strlen(allowed);
    if (length > JSON_ADVICE_LONGEST_WORD || !json_is_printable(allowed)) {
        return;
    }
    if (!advice->list_is_cut) {
        json_advice_list(advice, allowed);
    }
    if (word_length > JSON_ADVICE_LONGEST_WORD) {
        return;
    }
    uint32_t distance = json_edit_distance(advice->word, (uint32_t)word_length, allowed, (uint32_t)length);
    bool shortened = word_length >= 3 && strncmp(advice->word, allowed, word_length) == 0;
    bool likely = shortened || distance <= (length + 1) / 3;
    if (likely && (!advice->nearest[0] || distance < advice->nearest_distance)) {
        memcpy(advice->nearest, allowed, length + 1);
        advice->nearest_distance = distance;
    }
}

const char *json_advice_text(json_advice *advice) {
    if (advice->nearest[0]) {
        (void)snprintf(advice->text, sizeof advice->text, "did you mean \"%s\"?", advice->nearest);
    } else if (advice->list[0]) {
        (void)snprintf(advice->text, sizeof advice->text, "use one of%s%s", advice->list + 1,
                       advice->list_is_cut ? ", ..." : "");
    } else {
        return "there is none to suggest";
    }
    return advice->text;
}
