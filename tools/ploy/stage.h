// A world in which a script runs without its game.
#ifndef PLOY_TOOL_STAGE_H
#define PLOY_TOOL_STAGE_H

#include <ploy/script.h>
#include <ploy/stock.h>

#include "lang/limits.h"
#include "script.h"

typedef struct StageDef {
    const Options *options;
    Script *script;
    const ploy_grid *map; // NULL for open ground
    const char *test;     // to prepare, or NULL
    ploy_diagnose_fn *diagnose;
    void (*log)(void *user, const ploy_trace *trace); // gets nothing of loading, nor of closing
    uint32_t log_mask;
    void *user; // for both hooks
} StageDef;

// It stays where open_stage has put it.
typedef struct Stage {
    StageDef def;
    ploy_world *world;
    ploy_pool *pool; // NULL for one thread
    ploy_grid *ground;
    ploy_stock *stock;
    bool is_open, has_shown_error;
} Stage;

// Reads the map that the options name, if any. False after a message.
bool load_map(const Options *options, ploy_grid **map);

// Makes a world and loads the script, without running `setup`. False after an error has gone to `diagnose`,
// or after a message. Close the stage either way.
bool open_stage(Stage *stage, const StageDef *def);
void close_stage(Stage *stage);

ploy_status tick_stage(Stage *stage, ploy_error *error);

typedef struct Speaker {
    char text[LONGEST_NAME + sizeof "#18446744073709551615"];
} Speaker;

// Who printed: "Peon#2", "setup" or "test".
Speaker speaker_of(const Stage *stage, const ploy_trace *trace);

// An agent's fields and stack, as a text to free().
char *describe_agent(const Stage *stage, ploy_agent agent);

typedef LIST(ploy_agent) Agents;

// Oldest first.
Agents living_agents(const Stage *stage);

#endif
