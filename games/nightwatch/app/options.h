// The command line.
#ifndef NIGHTWATCH_OPTIONS_H
#define NIGHTWATCH_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Options {
    const char *map, *minds; // NULL for what is built in
    uint64_t zombies, ticks, seed, threads;
    bool headless, json, help, version;
} Options;

// Reads the arguments. If they are wrong, it says why on stderr and returns false.
bool read_options(int count, char **arguments, Options *options);

void print_help(void);

#endif
