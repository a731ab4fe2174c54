// The fixed limits of the language. docs/limits.md states them.
#ifndef PL_LANG_LIMITS_H
#define PL_LANG_LIMITS_H

enum {
    MOST_FILES = 8192,
    LONGEST_NAME = 100,
    DEEPEST_BLOCKS = 100,     // with the next, this bounds all recursion over a syntax tree
    DEEPEST_EXPRESSION = 250, // the height of its tree
    DEEPEST_FUNCTIONS = 64,
    MOST_TYPE_BASES = 32,
    MOST_LIST_ITEMS = 256,
    MOST_FORK_ARMS = 256,
    MOST_UTILITY_ARMS = 64,
    MOST_HOST_FUNCTION_PARAMS = 16,
    MOST_DEFAULTS = 32, // of one list of parameters, since each call has them all
    MOST_KEPT_EVENTS = 1024,
    MOST_LISTENER_STATEMENTS = 256, // `on` and `listen` statements in one declaration
    MOST_COOLDOWNS = 4096,          // in a program
    MOST_INHERITED = 1 << 18, // fields, handlers and `every`s, summed over all types, since each has a copy

    MOST_PAYLOAD_BYTES = 256,
    MOST_PARAMETER_BYTES = 512,
    MOST_FRAME_BYTES = 8000,
    MOST_SCRATCH_BYTES = 8192,
    MOST_FIELD_BYTES = 16384,

    USUAL_SOURCE_BYTES = 16 << 20,
    USUAL_KEPT_EVENTS = 8,
    LONGEST_TEST_WAIT = 10000, // ticks
};

#endif
