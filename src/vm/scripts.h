// A world's program, and what the host has bound for it. Of all this only the constants are state of the
// world.
#ifndef PL_VM_SCRIPTS_H
#define PL_VM_SCRIPTS_H

#include <ploy/script.h>

#include "lang/bytecode.h"
#include "runtime/script_hooks.h"
#include "runtime/shelf.h"

typedef struct Binding {
    const Syntax *syntax; // a FUNCTION
    const char *declaration;
    ploy_function_fn *function;
    void *user;
} Binding;

enum { MOST_TEST_AGENTS = 8, MOST_SOURCE_BYTES = 1 << 30 };

typedef struct TestRun {
    const Symbol *symbol; // or NULL
    ploy_test_state state;
    uint32_t pc;
    uint64_t mistakes; // that were traced before it began
    int32_t *raised;   // by event id
    ploy_diagnostic failure;
    ploy_agent agents[MOST_TEST_AGENTS];
} TestRun;

// A loaded program. Its arena has all of it, from the text on.
typedef struct Loaded {
    Arena arena;
    const Program *program;
    Bytecode bytecode;
    const KnownStrings *interned; // its world's
    const Strategy *nodes[NODE_KINDS];
    PL_ARRAY(ploy_declaration) declarations;
    KeyedArray names;          // the hashes of the declarations' names, sorted, with their indexes
    unsigned char *scene_vars; // of a setup or the test
    const SourceFile **files_as_read;
    uint32_t max_source_bytes, max_task_bytes, max_setup_steps, max_effects;
    bool allows_stand_ins;
    TestRun test;
    // Runs a TRAP, while the debugger has put any in the code.
    const Instruction *(*trap)(struct Machine *m, const Instruction *at);
    Shelf shelf;
    uint32_t holders;
} Loaded;

typedef struct Scripts {
    Arena arena;
    PL_ARRAY(Binding *) functions;
    PL_ARRAY(ploy_source) modules;
    KnownStrings interned;
    Buffer from_think; // the texts that are to be interned when it is over, each padded
} Scripts;

// The world's, made if need be; or NULL, having reported that memory is short.
Scripts *pl_scripts_of(World *world, const char *function);

// The world's program; or NULL, having reported that it has none.
Loaded *pl_loaded_for(const ploy_context *context, const char *function);

// As in ScriptHooks.
void pl_program_hold(Loaded *program);
void pl_program_let_go(World *world, Loaded *program);
void pl_program_switch_to(World *world, Loaded *program);

// The declaration of this name and kind, or NULL.
Symbol *pl_loaded_find(const Loaded *loaded, SymbolKind kind, const char *name);

// strings.c

// The text of a string that the program or its world knows, or "".
const char *pl_loaded_string(const Loaded *loaded, uint64_t value);

// Keeps the text of a string that has come from an earlier program. False if memory is short.
bool pl_loaded_learn_string(Loaded *loaded, KnownString string);

// As in ScriptHooks.
void pl_strings_catch_up(World *world);

// bind.c: parses what follows `host WORD` in one declaration. NULL, having reported why, if it is not like
// the example.
const Syntax *pl_parse_binding(ploy_world *world, Arena *arena, const char *word, const char *declaration,
                               const char *example, const char *function);

// load.c: compiles a program for the world, but leaves that as it is. The caller holds it. NULL, with the
// worker's error set, on failure, which the second function then reports.
Loaded *pl_program_build(World *world, const ploy_script_def *def, const char *function);
ploy_status pl_program_refuse(World *world, const ploy_script_def *def);

// link.c: finds the `host` declarations in the world, gives them their slots, and reports what does not fit.
void pl_link_to_host(World *world, const Program *program, bool allows_stand_ins, Diagnostics *diagnostics);
// Reports the reads of fields that the host keeps private.
void pl_check_private_reads(const Bytecode *bytecode, Diagnostics *diagnostics);

// install.c: registers all else. On failure the world is as it was, and there is a diagnostic or the arena is
// starved.
bool pl_install(World *world, Loaded *loaded, Diagnostics *diagnostics);

// constants.c: computes the constants that are not tuned, and the defaults.
void pl_constants_compute(World *world);
// Tunes a constant to the bytes at `value`, or with NULL gives it back.
void pl_constant_tune(World *world, const Symbol *constant, const void *value);
const void *pl_constants_bytes(const World *world, size_t *size);
void pl_constants_restore(World *world, const void *bytes);
uint64_t pl_constants_hash(const World *world);

// inspect.c
uint64_t pl_script_hash_frame(uint64_t hash, const Actor *actor, const Frame *frame);
void pl_script_describe_frame(const Actor *actor, const Frame *frame, struct FrameWords *words);
void pl_script_print_fields(const Actor *actor, Text *text);

#endif
