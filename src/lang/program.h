// A checked program: its symbols, and what the checker leaves in the syntax tree.
//
// If there is no error, then in the tree:
// - Every expression and every TYPE has its `type`. An int may stand where a float is wanted, and a list
// where
//   one with more room is; nothing marks those. A LIST has the type that is wanted of it, if one is.
// - `symbol` is what a node declares or names:
//     a declaration, PARAMETER, FIELD, ENUM_VALUE, IDLE, STATE, LET, FOR, WITH   its own
//     BINDING                 its own, or NULL for `_`
//     CLAIM                   its own if it has a name or claims a NAME that is no `var`; otherwise NULL
//     TRY with `otherwise`    the local `reason`
//     NAME                    a local, parameter or constant; in count(), oldest() and raised(), a type or
//     event MEMBER                  a field or an enum's value; NULL for x, y, z and count DEFAULT the field
//     CALL                    a strategy, function, command or event, never an override; NULL if it is built
//     in ARGUMENT                the parameter, or in a SPAWN the field; NULL for what is built in ON, AWAIT,
//     LISTEN       the event SPAWN, TYPE             the agent type, or what else a TYPE names IS_DOING, GOTO
//     the strategy; the state
// - `operation` is set for a CALL of a built-in function, and for a UNARY, BINARY or compound ASSIGN whose
//   operator is arithmetic. Comparisons, `and`, `or` and `not` have none.
// - `left` is the statement that a BREAK ends, and for a RETURN the STRATEGY, FUNCTION, IDLE, BORN, EVERY,
// ON,
//   SETUP or TEST.
// - A CALL of a strategy is a statement, the whole `value` of a LET, ASSIGN or RETURN, or that of an effect.
#ifndef PL_LANG_PROGRAM_H
#define PL_LANG_PROGRAM_H

#include "lang/names.h"
#include "lang/parse.h"

typedef enum SymbolKind {
    SYMBOL_AGENT,
    SYMBOL_ENUM,
    SYMBOL_OPAQUE,
    SYMBOL_EVENT,
    SYMBOL_COMMAND,
    SYMBOL_STRATEGY, // an `idle` is one too, named "Type.idle"
    SYMBOL_FUNCTION,
    SYMBOL_CONSTANT,
    SYMBOL_SETUP,
    SYMBOL_TEST,
    SYMBOL_ENUM_VALUE,
    SYMBOL_FIELD,
    SYMBOL_PARAMETER,
    SYMBOL_LOCAL,
    SYMBOL_STATE,
} SymbolKind;

// What a function does, with all that it calls and in any of its overrides.
enum {
    DOES_DRAW = 1 << 0,
    DOES_PRINT = 1 << 1,
    DOES_AFFECT = 1 << 2, // raises an effect
    DOES_WRITE = 1 << 3,  // assigns a field
};

// Where a value lies, once the program is laid out. See bytecode.h.
typedef struct Slot {
    uint32_t offset;
    uint32_t count_offset; // of a host's list, whose items are at `offset`
    uint8_t space;         // a Space
    uint8_t storage;       // a Storage
    uint8_t mark;          // of a field: which bit stands for it among those written or watched
} Slot;

typedef struct Symbol {
    SymbolKind kind;
    const char *name;
    Syntax *syntax;         // where it is declared
    ValueType type;         // of a value; the result of a strategy or function
    struct Symbol *owner;   // of a parameter, field or enum value; for an override in a test, the test
    struct Symbol *members; // parameters, an agent type's own fields, or an enum's values,
    struct Symbol *next;    // in order
    // An agent type's base, which is NULL only for `Agent`. The type of `self` in a strategy (`Agent` without
    // `for`) or a function (NULL without).
    struct Symbol *base;
    struct Symbol *overrides;  // for an override: the original
    struct Symbol **by_number; // an enum's values, sorted,
    uint32_t value_count;      // and how many
    int32_t number;            // of an enum value
    uint8_t does;
    bool is_host, is_built_in, is_var;
    bool is_private; // an agent type that says so, or whose base is
    bool is_used;

    // The checker leaves these zeroed, for the stages after it.
    Slot slot;
    uint32_t size;         // of the fields, the payload or the parameters
    uint32_t member_count; // of an agent type, as the runtime counts them
    uint32_t data;         // where in the data a parameter's default is, or whether a constant is tuned
    struct Routine *routine;
    struct Mind *mind;
    const Syntax *given_by;     // the last call that had an argument for this parameter
    struct Symbol *replacement; // the override in force
    const void *bound;          // what the host has for it; NULL where it is stood in for
} Symbol;

typedef PL_ARRAY(Symbol *) Symbols;

typedef struct Program {
    SourceFiles files;
    // All at the top of the files, in order, after the built-in ones. Not the overrides in tests, nor idles.
    Symbols declarations;
    Symbols agents;    // each after its base; `Agent` first
    Symbols constants; // each after those that it is made of
    // All strategies, idles and functions, overrides included. Each comes after all that it calls, and after
    // their overrides.
    Symbols callables;
    Symbol *agent, *reason, *destroyed; // the built-in `Agent`, `Reason` and `Destroyed`
    NameTable names;                    // the checker's, in which a symbol is the scope of its members
} Program;

// The first value of an enum that has this number, or NULL.
const Symbol *pl_enum_value(const Symbol *type, int32_t number);

// The values of `Reason`, which are those of ploy_outcome.
enum { REASON_FAILED = 4, REASON_LOST, REASON_GUARD, REASON_TIMEOUT, REASON_TAKEN, REASON_INTERRUPTED };

// Checks parsed files, even if they have errors. NULL only if memory is short.
Program *pl_check(Diagnostics *diagnostics, SourceFiles files);

// Whether an agent type is `base` or derived from it.
static inline bool pl_symbol_is(const Symbol *type, const Symbol *base) {
    while (type && type != base) type = type->base;
    return type != NULL;
}

// As a script writes it, such as "Unit?[8]".
const char *pl_type_text(Arena *arena, ValueType type);

#endif
