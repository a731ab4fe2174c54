// What the parts of the code generator share.
//
// It makes one pass over a checked tree. If memory runs out it goes on with harmless values, and its caller
// looks at the arena once, at the end.
#ifndef PL_LANG_GENERATOR_H
#define PL_LANG_GENERATOR_H

#include "lang/bytecode.h"

// A place in the code that may not have been reached yet.
typedef uint32_t Label;

// Where a `break`, `return` or `goto` leads.
typedef struct Landing {
    struct Landing *outer;
    const Syntax *statement;
    Label label;
    uint32_t cleanups; // Body.cleanups there
    Operand slot;      // the result; or the state that a handler asks for
} Landing;

// Space is taken and given back as a stack.
typedef struct Room {
    uint32_t top, peak;
} Room;

// How the statements at hand are run. A handler or a `defer` inside a strategy has one of its own.
typedef struct Body {
    bool can_wait;     // it is a strategy's
    bool is_test;      // it waits by letting the world run
    Space variables;   // where those go
    uint32_t cleanups; // how many open scopes a plain jump must not leave
    Landing *landings;
} Body;

typedef PL_ARRAY(Way) Labels;

typedef struct Generator {
    Arena *arena;
    Diagnostics *diagnostics;
    const Program *program;
    Bytecode *out;
    Labels labels;

    // For the routine at hand.
    Routine *routine;
    Body body;
    Site site;
    uint32_t statements, cooldowns;
    Room vars, scratch;
    uint32_t most_vars;
    bool is_too_large;
    uint64_t task_bytes; // the most that the statements so far have beneath this frame
    uint64_t reads;
    uint32_t watch; // the WATCH of the condition at hand
    uint8_t mark;

    // Expressions that have been evaluated, and must not be again.
    struct {
        const Syntax *syntax;
        Operand operand;
    } pinned[2];
} Generator;

// What a statement gives back when it is done.
typedef struct Bookmark {
    uint32_t scope, vars, scratch;
} Bookmark;

// Sixteen bytes of the data that are zero.
enum { ZEROS_OFFSET = 8, FIRST_DATA_OFFSET = 24 };
#define PL_ZEROS pl_operand(SPACE_DATA, ZEROS_OFFSET)
#define PL_TYPE_OF_KIND(name) ((ValueType){.kind = VALUE_##name})

// Roughly what the runtime adds to the state of a frame.
enum { FRAME_OVERHEAD = 48 };

static inline Operand pl_slot_operand(const Symbol *symbol) {
    return pl_operand((Space)symbol->slot.space, symbol->slot.offset);
}

static inline void pl_put_in_slot(Symbol *symbol, Operand operand) {
    symbol->slot = (Slot){.offset = operand >> SPACE_BITS, .space = operand % (1 << SPACE_BITS)};
}

// layout.c

void pl_lay_out(Diagnostics *diagnostics, const Program *program);

// emit.c

// Returns the instruction's index.
uint32_t pl_emit(Generator *g, Opcode op, uint32_t n, Operand a, Operand b, Operand c);
// The same, with another node than the statement as its site.
void pl_emit_for(Generator *g, const Syntax *syntax, Opcode op, uint32_t n, Operand a, Operand b, Operand c);
// One that goes on with the next.
uint32_t pl_emit_step(Generator *g, Opcode op, uint32_t n, Operand a, Operand b);
void pl_emit_move(Generator *g, Operand to, Operand from, uint32_t size);
void pl_emit_jump(Generator *g, Label label);

// Says that a statement begins here.
void pl_stop_here(Generator *g, const Syntax *statement);

Label pl_label(Generator *g);
void pl_label_here(Generator *g, Label label);
// Puts a label, unless it is 0, on a JUMP to what follows, where a frame can rest. Returns its index.
uint32_t pl_emit_landing(Generator *g, Label label);
// Turns all labels into indexes, and shortens the ways to them.
void pl_resolve_labels(Generator *g);

Operand pl_literal(Generator *g, const void *bytes, uint32_t size); // zeros for NULL
Operand pl_int_literal(Generator *g, int32_t value);
uint32_t pl_symbol_index(Generator *g, const Symbol *symbol);

Operand pl_temporary(Generator *g, uint32_t size);
Operand pl_variable_room(Generator *g, ValueType type);

uint32_t pl_scope_open(Generator *g, Scope scope);
// From here on a variable lives in its room. `symbol` is NULL for one of the generator's own.
void pl_variable_open(Generator *g, Symbol *symbol, ValueType type, Operand room);
Operand pl_hidden_variable(Generator *g, ValueType type);

Bookmark pl_bookmark(const Generator *g);
// Emits the cleanups of the scopes that were opened since, and gives back their room.
void pl_return_to(Generator *g, Bookmark bookmark);

// generate_values.c

// Where an expression's value is. That is `into`, unless it is 0 or the value lies somewhere already.
Operand pl_value(Generator *g, const Syntax *expression, Operand into);
// The same as a float, if `kind` is that.
Operand pl_value_as(Generator *g, const Syntax *expression, uint32_t kind);
void pl_value_into(Generator *g, const Syntax *expression, ValueType type, Operand into);
void pl_convert_into(Generator *g, Operand value, ValueType from, ValueType type, Operand into);
Operand pl_apply(Generator *g, const Syntax *syntax, const Syntax *const *arguments, Operand into);
// An agent, or none if it is gone.
Operand pl_living(Generator *g, const Syntax *expression, Operand into);
// The offset of x, y or z.
uint32_t pl_part_offset(const Syntax *member);

// generate_branches.c

// Goes to the label if the condition comes out as `when`.
void pl_branch(Generator *g, const Syntax *condition, bool when, Label label);
bool pl_is_comparison(const Syntax *expression);

// generate_assignments.c

// Runs a strategy or a spawn, and leaves what it gives in a variable of the generator's.
Operand pl_await_value(Generator *g, const Syntax *value);
// These enclose code that takes or gives a result, which is part of an ending (T5).
void pl_hand_over_open(Generator *g);
void pl_hand_over_close(Generator *g);
void pl_generate_let(Generator *g, const Syntax *let);
void pl_generate_assignment(Generator *g, const Syntax *assignment);
void pl_generate_method(Generator *g, const Syntax *method);

// generate_calls.c

// Evaluates the arguments of a CALL or a SPAWN, and returns the index of their packing.
uint32_t pl_pack(Generator *g, const Syntax *call);
// The same for the expressions of a print.
uint32_t pl_pack_for_print(Generator *g, const Syntax *const *expressions, uint32_t count);
Operand pl_call_function(Generator *g, const Syntax *call);
// For Routine.inline_count, when a function has just been generated.
uint32_t pl_inline_count(const Generator *g);
// A strategy or a spawn, whose result goes to `into` unless that is 0.
void pl_call_and_wait(Generator *g, const Syntax *call, Operand into);
bool pl_is_awaited(const Syntax *value);
ValueType pl_awaited_type(const Syntax *value);
// Any statement that raises an effect or calls.
void pl_generate_effect(Generator *g, const Syntax *statement);

// generate_statements.c

// One statement with its variables and cleanups, such as a block or an arm.
void pl_generate_enclosed(Generator *g, const Syntax *statement);
// Statements whose scopes stay open.
void pl_generate_list(Generator *g, const Syntax *first);
void pl_landing_open(Generator *g, Landing *landing, const Syntax *statement);
void pl_landing_close(Generator *g, const Landing *landing);
Landing *pl_landing_of(const Generator *g, const Syntax *statement);
void pl_leave_for(Generator *g, const Landing *landing, Label label);
// Code for a failure to go on at, up to the next bookmark. pl_catch_here says where.
uint32_t pl_catch_open(Generator *g, ScopeKind kind, Operand slot);
void pl_catch_here(Generator *g, uint32_t scope);

// generate_repeats.c

void pl_generate_repeat(Generator *g, const Syntax *statement);
// Waits for the next tick if the slot has this one, and then sets it.
void pl_emit_pass(Generator *g, Operand slot);

// generate_frames.c

// Emits a NODE with its parts. The labels of those follow the one that it returns, which is for after it.
Label pl_node_open(Generator *g, NodeKind kind, uint32_t flags, Operand a, Operand b, uint32_t part_count);
// These enclose the code of a block. The first puts the label on the block's beginning.
Bookmark pl_block_open(Generator *g, Label label);
// The same for the code of a check, which never rests there.
Bookmark pl_check_open(Generator *g, Label label);
void pl_block_close(Generator *g, Bookmark bookmark);
void pl_generate_block(Generator *g, Label label, const Syntax *statement);
void pl_generate_decorator(Generator *g, const Syntax *statement);

// generate_checks.c

// These enclose the code that evaluates a check's conditions, watched unless there is a `period`.
void pl_condition_open(Generator *g, const Syntax *period);
void pl_condition_close(Generator *g);
void pl_generate_check(Generator *g, const Syntax *statement);

// generate_states.c

void pl_generate_states(Generator *g, const Syntax *s);
void pl_generate_goto(Generator *g, const Syntax *statement);

// generate_listeners.c

// The body of a handler, a `defer`, `born` or `every`, as code of its own. Returns where that begins.
uint32_t pl_generate_instant(Generator *g, const Syntax *statement);
void pl_generate_listener(Generator *g, const Syntax *statement);

// shapes.c: gives the strategy that has just been generated its shape and its places.

void pl_describe_routine(Generator *g);

// generate_tests.c

void pl_generate_test_step(Generator *g, const Syntax *statement);

#endif
