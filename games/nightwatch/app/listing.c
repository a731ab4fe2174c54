#include "app/listing.h"

#include <stdio.h>
#include <string.h>

#include "sim/tuning.h"

enum { DOC_COLUMN = 27 };

// `user` points to the heading that was printed last.
static void print_tunable(void *user, const Tunable *tunable) {
    const char **printed = user, *heading = tunable->file ? tunable->file : "rules, in tiles and seconds";
    if (strcmp(*printed, heading) != 0) printf("%s%s:\n", **printed ? "\n" : "", heading);
    *printed = heading;

    int width = printf("  %s=%s", tunable->name, tunable->value);
    if (*tunable->doc) printf("%*s", width < DOC_COLUMN ? DOC_COLUMN - width : 1, "");
    for (const char *letter = tunable->doc; *letter; letter++) putchar(*letter == '\n' ? ' ' : *letter);
    putchar('\n');
}

void print_tunables(Night *night, const Minds *minds) {
    night_list_tunables(night, minds, print_tunable, &(const char *){""});
}
