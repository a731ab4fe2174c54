#include "app/options.h"

#include <stdio.h>
#include <string.h>

#include "sim/night.h"

// JSON readers take whole numbers as signed.
#define MOST ((uint64_t)INT64_MAX)

void print_help(void) {
    printf("Usage: nightwatch [--headless] [--map FILE] [--minds DIR] [--zombies N]\n"
           "                  [--ticks N] [--seed N] [--threads N] [--json]\n"
           "\n"
           "Zombies come by night for a walled town, which stands until dawn or falls.\n"
           "\n"
           "  --headless   play without a window, and end with a report\n"
           "  --map FILE   play on this Moving AI map, and not on the built-in one\n"
           "  --minds DIR  load " NIGHT_MINDS_FILE " from this folder, and not the built-in scripts\n"
           "  --zombies N  from 0 to %d (default %d); the town and its defenders grow with it\n"
           "  --ticks N    stop after N ticks if the night is not over; a second has %d\n"
           "  --seed N     the same seed gives the same night (default 1)\n"
           "  --threads N  from 1 to %d (default 1); the night is the same with any number\n"
           "  --json       print the report as one JSON object\n"
           "  --help       print this help\n"
           "  --version    print the version\n"
           "\n"
           "Examples:\n"
           "  nightwatch --headless --seed 7\n"
           "  nightwatch --headless --map arena.map --zombies 500 --json\n"
           "  nightwatch --headless --minds games/nightwatch/minds\n"
           "\n"
           "Exit status: 0 if the night was played, however it ended; 1 if it could not be;\n"
           "2 for a wrong argument.\n",
           NIGHT_MAX_ZOMBIES, NIGHT_DEFAULT_ZOMBIES, NIGHT_TICKS_PER_SECOND, PLOY_MAX_WORKERS);
}

// An option sets one of `flag`, `text` and `number`.
typedef struct Option {
    const char *name;
    bool *flag;
    const char **text;
    const char *what; // the text is
    uint64_t *number;
    uint64_t least, most;
} Option;

static bool read_number(const char *text, uint64_t most, uint64_t *number) {
    *number = 0;
    for (const char *digit = text; *digit; digit++) {
        if (*digit < '0' || *digit > '9') return false;
        uint64_t value = (uint64_t)(*digit - '0');
        if (*number > (most - value) / 10) return false;
        *number = *number * 10 + value;
    }
    return true;
}

// `value` is NULL if none was given.
static bool set_option(const Option *option, const char *value) {
    if (option->flag) {
        if (value) fprintf(stderr, "nightwatch: %s takes no value\n", option->name);
        *option->flag = true;
        return !value;
    }
    if (!value || !*value) {
        fprintf(stderr, "nightwatch: %s needs %s\n", option->name, option->text ? option->what : "a number");
        return false;
    }
    if (option->text) {
        *option->text = value;
        return true;
    }
    if (read_number(value, option->most, option->number) && *option->number >= option->least) return true;
    fprintf(stderr, "nightwatch: %s needs a whole number from %llu to %llu, not '%s'\n", option->name,
            (unsigned long long)option->least, (unsigned long long)option->most, value);
    return false;
}

// Finds "--name" or "--name=value" in a list that ends with a zeroed entry.
static const Option *find_option(const Option *known, const char *argument) {
    size_t length = strcspn(argument, "=");
    for (; known->name; known++) {
        if (strlen(known->name) == length && strncmp(known->name, argument, length) == 0) return known;
    }
    fprintf(stderr, "nightwatch: unknown %s '%s'\n", *argument == '-' ? "option" : "argument", argument);
    return NULL;
}

bool read_options(int count, char **arguments, Options *options) {
    *options = (Options){.zombies = NIGHT_DEFAULT_ZOMBIES, .ticks = MOST, .seed = 1, .threads = 1};
    const Option known[] = {
        {"--headless", .flag = &options->headless},
        {"--map", .text = &options->map, .what = "a file"},
        {"--minds", .text = &options->minds, .what = "a folder"},
        {"--zombies", .number = &options->zombies, .most = NIGHT_MAX_ZOMBIES},
        {"--ticks", .number = &options->ticks, .most = MOST},
        {"--seed", .number = &options->seed, .most = MOST},
        {"--threads", .number = &options->threads, .least = 1, .most = PLOY_MAX_WORKERS},
        {"--json", .flag = &options->json},
        {"--help", .flag = &options->help},
        {"-h", .flag = &options->help},
        {"--version", .flag = &options->version},
        {0},
    };
    for (int i = 1; i < count; i++) {
        const Option *option = find_option(known, arguments[i]);
        const char *equals = strchr(arguments[i], '='), *value = equals ? equals + 1 : NULL;
        if (option && !option->flag && !value && i + 1 < count && strncmp(arguments[i + 1], "--", 2) != 0)
            value = arguments[++i];
        if (!option || !set_option(option, value)) {
            fputs("Try 'nightwatch --help'.\n", stderr);
            return false;
        }
    }
    return true;
}
