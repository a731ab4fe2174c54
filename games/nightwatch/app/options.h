// The command line.
#ifndef NIGHTWATCH_OPTIONS_H
#define NIGHTWATCH_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Options {
    const char *map, *minds;                   // NULL for what is built in
    const char *load, *save, *record, *replay; // NULL for none
    uint64_t zombies, ticks, seed, threads, seek;
    bool has_ticks, has_seek; // they were given
    bool headless, json, sync_test, help, version;
} Options;

// Reads the arguments. If they are wrong, it says why on stderr and returns false.
bool read_options(int count, char **arguments, Options *options);

void print_help(void);

#endif
