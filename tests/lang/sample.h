// What the property tests of the parser and the formatter start from.
#ifndef TEST_LANG_SAMPLE_H
#define TEST_LANG_SAMPLE_H

#include <stddef.h>
#include <stdint.h>

// A file with every kind of node, in the standard layout. It parses, but is no valid program.
extern const char test_sample[];

// The next of a seeded row of numbers, below `count`.
uint32_t test_draw(uint64_t *seed, size_t count);

#endif
