// What a save or a recording needs of the command line that made it, so that it needs no option itself.
//
// It is a keeper, but one that is read before there is a world, since the world is made from it. Its bytes
// are numbers of 8 bytes, lowest byte first, and then any prologue.
#ifndef PLOY_TOOL_HERITAGE_H
#define PLOY_TOOL_HERITAGE_H

#include <ploy/ploy.h>

#include "options.h"

#define HERITAGE_KEEPER "ploy_run"

// The size of the stock's grid, whose tiles are in the stock's own keeper. Zero if there is no stock.
typedef struct Ground {
    int32_t width, height;
} Ground;

// A recording begins after `setup`, yet a replay is to print all that the run did. So what was printed
// before, the prologue, is in the keeper until the first round, and is recorded as any change of a keeper is.
// No save has one. `prologue` may be NULL.
void write_heritage(ploy_store *store, const Options *options, Ground ground, const char *prologue);
ploy_bytes prologue_in(ploy_bytes heritage);

// Also gives the options that the command line lacks the values that they had. PLOY_ERROR_GONE if the save is
// not one of `ploy run`.
ploy_status read_heritage(ploy_bytes save, Ground *ground, Options *options, ploy_error *error);

#endif
