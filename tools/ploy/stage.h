// A world in which a script runs without its game.
#ifndef PLOY_TOOL_STAGE_H
#define PLOY_TOOL_STAGE_H

#include <ploy/script.h>
#include <ploy/stock.h>

#include "heritage.h"
#include "lang/limits.h"
#include "script.h"

typedef struct StageDef {
    const Options *options;
    Script *script;   // NULL to take that of a save or a recording
    ploy_grid *map;   // NULL for open ground
    Ground ground;    // of the save or recording that is to come, if any
    const char *test; // to prepare, or NULL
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
    const char *prologue; // to be recorded: see heritage.h
    bool shows_prologue;  // one that a replay brings
    ploy_error round_error;
    bool is_open, has_shown_error;
    bool is_silent;  // `log` gets nothing while this is set
    bool is_calling; // the library, whose refusal the caller will show
} Stage;

// Reads the map that the options name, if any. False after a message.
bool load_map(const Options *options, ploy_grid **map);

// Makes a world and loads the script, without running `setup`. False after an error has gone to `diagnose`,
// or after a message. Close the stage either way.
bool open_stage(Stage *stage, const StageDef *def);
void close_stage(Stage *stage);

Ground ground_of(const Stage *stage);

ploy_status tick_stage(Stage *stage, ploy_error *error);

// What tick_stage does, as a ploy_round_fn for a Stage.
ploy_status play_round(void *user, ploy_world *world, double seconds);

// Gives NULL, or why it has failed.
const char *save_stage(Stage *stage, ploy_bytes *save);

// These two show their own failure, after `failure` and a colon. Old cleanups may print.
bool load_into_stage(Stage *stage, ploy_bytes save, ploy_report_fn *report, const char *failure);
bool reload_stage(Stage *stage, Script *script, ploy_report_fn *report, void *user, const char *failure);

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
