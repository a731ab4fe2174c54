// Guessing which name was meant.
#include <string.h>

#include "lang/diagnostics.h"
#include "lang/limits.h"

static bool same_but_for_case(char a, char b) {
    int lower = a | 0x20;
    return a == b || (lower == (b | 0x20) && lower >= 'a' && lower <= 'z');
}

// The fewest insertions, deletions, changes and swaps of neighbours that make one text of the other; or
// `most` + 1 if that is more than `most`. Each call goes one deeper with one edit fewer, and `most` is tiny.
// NOLINTNEXTLINE(misc-no-recursion): at most `most` deep
static uint32_t edits_between(const char *a, const char *b, uint32_t most) {
    for (; *a && same_but_for_case(*a, *b); a++) b++;
    if (!*a && !*b) return 0;
    if (!most) return 1;

    bool can_swap = *a && *b && same_but_for_case(a[0], b[1]) && same_but_for_case(a[1], b[0]);
    const struct {
        bool is_possible;
        int in_a, in_b;
    } edits[] = {{can_swap, 2, 2}, {*a && *b, 1, 1}, {*a != 0, 1, 0}, {*b != 0, 0, 1}};
    uint32_t fewest = most + 1;
    for (size_t i = 0; i < PL_COUNT(edits) && fewest > 1; i++) {
        if (!edits[i].is_possible) continue;
        fewest = 1 + edits_between(a + edits[i].in_a, b + edits[i].in_b, fewest - 2);
    }
    return fewest;
}

void pl_suggest(Suggestion *suggestion, const char *candidate) {
    size_t wanted = strlen(suggestion->wanted), length = strlen(candidate);
    if (!wanted || !length || length > LONGEST_NAME || strcmp(suggestion->wanted, candidate) == 0) return;

    // The shorter a name, the more others are close to it by chance.
    size_t longer = wanted > length ? wanted : length;
    uint32_t most = longer < 3 ? 0 : longer < 6 ? 1 : longer < 12 ? 2 : 3;
    if (suggestion->best && suggestion->distance <= most) {
        if (!suggestion->distance) return;
        most = suggestion->distance - 1;
    }
    if (wanted > length + most || length > wanted + most) return;
    uint32_t distance = edits_between(suggestion->wanted, candidate, most);
    if (distance > most) return;
    suggestion->best = candidate;
    suggestion->distance = distance;
}
