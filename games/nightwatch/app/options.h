// The command line.
#ifndef NIGHTWATCH_OPTIONS_H
#define NIGHTWATCH_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum { MOST_SETTINGS = 256 };

typedef struct Options {
    const char *map, *minds;                   // NULL for what is built in
    const char *load, *save, *record, *replay; // NULL for none
    const char *player;                        // "builtin", "none", or NULL for the default
    const char *settings[MOST_SETTINGS + 1];   // each NAME=VALUE, up to a NULL
    uint64_t zombies, ticks, seed, threads, seek;
    bool has_zombies, has_ticks, has_seek; // they were given
    bool horde, list;
    bool headless, json, sync_test, help, version;
} Options;

// Reads the arguments. If they are wrong, it says why on stderr and returns false.
bool read_options(int count, char **arguments, Options *options);

// Whether the built-in player plays. Unless --player says otherwise, it does where there is no window.
bool has_builtin_player(const Options *options, bool has_window);

void print_help(void);

#endif
