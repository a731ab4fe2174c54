// The command line.
#ifndef NIGHTWATCH_OPTIONS_H
#define NIGHTWATCH_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum { MOST_SETTINGS = 256, EXIT_USAGE = 2 };

// The words of --show, and their bits in the same order.
#define SHOW_WORDS "title, help, overlay, meter, bare, paused"
enum { SHOW_TITLE = 1, SHOW_HELP = 2, SHOW_OVERLAY = 4, SHOW_METER = 8, SHOW_BARE = 16, SHOW_PAUSED = 32 };

typedef struct Options {
    const char *map, *minds;                   // NULL for what is built in
    const char *load, *save, *record, *replay; // NULL for none
    const char *player;                        // "builtin", "none", or NULL for the default
    const char *settings[MOST_SETTINGS + 1];   // each NAME=VALUE, up to a NULL
    uint64_t zombies, ticks, seed, threads, seek;
    bool has_zombies, has_ticks, has_seek, has_threads; // they were given
    bool horde, list;
    bool headless, json, sync_test, help, version;
    const char *scene; // the name of one, or NULL

    bool studio, no_open, has_port;
    const char *studio_address; // of the one to join, or NULL
    uint64_t port;

    // For the window. What was not given is NULL or 0.
    const char *screenshot, *font, *watch, *select;
    uint64_t width, height, zoom;
    unsigned show;
    bool journal;
} Options;

// Reads the arguments. If they are wrong, it says why on stderr and returns false.
bool read_options(int count, char **arguments, Options *options);

// Whether the built-in player plays. Unless --player says otherwise, it does where there is no window.
bool has_builtin_player(const Options *options, bool has_window);

void print_help(void);

#endif
