// Bytecode: what the generator makes and the virtual machine runs.
//
// An instruction names its operands by space and offset, so `self.hp -= amount` is one instruction, and none
// is needed to load a field or a constant. A strategy's straight-line code, repeats and catchers run in its
// own frame. A statement that must act while its body waits, such as `guard` or `race`, is a frame of the
// runtime, and each of its bodies is a *block*: a small frame that uses the strategy's variables.
//
// A frame that waits keeps the index of an instruction, and goes on at that one's `c`. The instruction's site
// tells which statement that is, and through its scopes which variables live and what must be cleaned up.
#ifndef PL_LANG_BYTECODE_H
#define PL_LANG_BYTECODE_H

#include "base/marks.h"
#include "base/sort.h"
#include "lang/limits.h"
#include "lang/program.h"

typedef enum Space {
    SPACE_DATA,    // the program's literals and constants
    SPACE_VARS,    // the strategy's frame
    SPACE_SELF,    // the agent's fields
    SPACE_SCRATCH, // what does not outlive a run; each function has a window of its own
    SPACE_HEARD,   // the payload of an event, or the Choice of a check
    SPACES
} Space;

// An offset above a space. Zero is none.
typedef uint32_t Operand;
enum { SPACE_BITS = 3, MOST_SPACE_BYTES = 1 << 28 };

static inline Operand pl_operand(Space space, uint32_t offset) {
    return offset << SPACE_BITS | space;
}

static inline Operand pl_operand_plus(Operand operand, uint32_t bytes) {
    return operand + (bytes << SPACE_BITS);
}

// How a member of the host's differs from the type that scripts see.
typedef enum Storage {
    STORED_PLAINLY,
    STORED_UINT8,
    STORED_INT8,
    STORED_UINT16,
    STORED_INT16,
    STORED_DOUBLE
} Storage;

// A list is two members.
static inline uint64_t pl_field_marks(const Symbol *field) {
    uint32_t index = field->slot.mark - (uint32_t)FIRST_FIELD_MARK;
    return pl_marks_of_field(index) | (field->type.capacity ? pl_marks_of_field(index + 1) : 0);
}

enum {
    GOES_TO = 1 << 0,    // `c` is an instruction
    LANDS_AT = 1 << 1,   // `c` is a JUMP that stands for a place, and must not be skipped
    IS_ENDING = 1 << 2,  // it only ends things, and so runs even when the tick is used (T5)
    USES_FRAME = 1 << 3, // it needs the Frame of what runs, which a leaf in a lane may lack
};

// The instructions that need only their operands. Unless it says otherwise, each is `a = b OP c`.
// clang-format off
#define PL_PLAIN_OPCODES(X)                                                                                  \
    X(JUMP, GOES_TO | IS_ENDING)                                                                             \
    X(YIELD, GOES_TO)       /* waits for one tick */                                                         \
    X(IF_TRUE, GOES_TO)     /* each IF goes to c if its test of a and b comes out as n */                    \
    X(IF_EQUAL, GOES_TO)  X(IF_LESS, GOES_TO)  X(IF_SAME, GOES_TO) /* of 8 bytes */                          \
    X(IF_FLOAT_EQUAL, GOES_TO)  X(IF_FLOAT_LESS, GOES_TO)  X(IF_FLOAT_AT_MOST, GOES_TO)                      \
    X(MOVE_4, 0)  X(MOVE, 0) /* n bytes */  X(ZERO, 0) /* n bytes */                                         \
    X(ADD, 0)  X(SUBTRACT, 0)  X(MULTIPLY, 0)  X(AND, 0)  X(OR, 0)  X(XOR, 0)                                \
    X(SHIFT_LEFT, 0)  X(SHIFT_RIGHT, 0)  X(SHIFT_LOGICAL, 0)                                                 \
    X(MIN, 0)  X(MAX, 0)  X(ABS, 0)  X(SIGN, 0)                                                              \
    X(FLOAT_ADD, 0)  X(FLOAT_SUBTRACT, 0)  X(FLOAT_MULTIPLY, 0)                                              \
    X(APPLY, 0)             /* pl_operations[n] */                                                           \
    X(DIVIDE, 0)  X(REMAINDER, 0)                                                                            \
    X(NEXT, GOES_TO)        /* counts a step, adds 1 to a, and goes to c if it is below b */                 \
    X(AGAIN, GOES_TO)       /* counts a step, and goes to c */

// The others, with the function that runs each. A "packing" is an index of one, and so is a "symbol".
#define PL_CALLED_OPCODES(X)                                                                                 \
    /* Values */                                                                                             \
    X(FLOAT_DIVIDE, float_divide, 0)  /* APPLY for a divisor that may be zero */                             \
    X(WIDEN, widen, 0)  X(NARROW, narrow, 0) /* from and to the Storage n */                                 \
    X(ITEM_GET, item_get, 0)          /* a = b[c]; these take the type of the list from the site */          \
    X(ITEM_SET, item_set, 0)          /* a[b] = c */                                                         \
    X(LIST_ADD, list_add, 0)  X(LIST_REMOVE, list_remove, 0)  X(LIST_REMOVE_AT, list_remove_at, 0) /* a, b */ \
    X(LIST_COUNT, list_count, 0)      /* of b, with the room n */                                            \
    X(CONTAINS, contains, 0)          /* a = b contains c */                                                 \
    X(PICK, pick, 0)                  /* a = an index drawn by the c weights at b, or -1 */                  \
    X(BEST, best, 0)                  /* a = the best of n scores at b, then a margin, for the Choice c */   \
    X(EXCLUDE, exclude, 0)            /* leaves arm b out of the Choice a */                                 \
    /* Looking at the world */                                                                               \
    X(ME, me, 0)  X(SENDER, sender, 0)  X(TICK, tick, 0)  X(TIME, time, 0)  X(DT, dt, 0)                     \
    X(RANDOM, random, 0)  X(RANDOM_INT, random_int, 0)  X(RANDOM_FLOAT, random_float, 0)  X(CHANCE, chance, 0) \
    X(ALIVE, alive, 0)                /* a = b, or none if it is gone or is not of the symbol c, if any */   \
    X(NUMBER, number, 0)  X(COUNT, count, 0) /* of the symbol c */                                           \
    X(FIELD_GET, field_get, 0)        /* a = the field c, a symbol, of the agent b */                        \
    X(HOST, host, 0)                  /* a = the host's function of the packing b */                         \
    /* Effects. The event, strategy or type and its arguments are the packing b. */                          \
    X(SEND, send, 0)                  /* to a, or to all without one */                                      \
    X(COMMAND, command, 0)  X(PRINT, print, 0)  X(DESTROY, destroy, 0) /* a */                               \
    X(ORDER, order, 0)                /* a, overriding c; n has the syntax's flags, here and below */        \
    X(INTERRUPT, interrupt, 0)        /* with the priority c */                                              \
    X(SPAWN, spawn, 0)                /* doing the packing c; a gets the agent, if there is an a */          \
    /* Leaving */                                                                                            \
    X(FUNCTION, function, 0)          /* calls the one of the packing b, with its window at a */             \
    X(RETURN, return, 0)              /* from a function */                                                  \
    X(STOP, stop, 0)                  /* ends instant code; with a, a test whose answer is there */          \
    X(FAIL, fail, 0)                  /* with the reason n */                                                \
    X(HAND_OVER, hand_over, IS_ENDING)     /* what follows only takes or gives a result, up to the next: */  \
    X(HANDED_OVER, handed_over, GOES_TO)                                                                     \
    X(LEAVE, leave, GOES_TO | IS_ENDING)   /* cleans up the scope b */                                       \
    X(EXIT, exit, LANDS_AT | IS_ENDING)    /* cleans up all scopes and frames that c is not in */            \
    X(END, end, IS_ENDING)                 /* ends the frame; a is its result, of the ValueKind n */         \
    /* Waiting. A time is a, in ticks if n has IS_TICKS. */                                                  \
    X(PASS, pass, GOES_TO)            /* YIELD if a is this tick, and otherwise sets it to that */           \
    X(WAIT, wait, GOES_TO | USES_FRAME) X(SLEEP, sleep, GOES_TO | USES_FRAME) /* for ever */                 \
    X(WAIT_PERIOD, wait_period, GOES_TO | USES_FRAME) /* until this agent's next moment */                   \
    X(CALL, call, GOES_TO | USES_FRAME) /* the packing b; a gets the result */                               \
    X(DIRECT, direct, GOES_TO | USES_FRAME) /* a, to do the packing b */                                     \
    X(NODE, node, GOES_TO | USES_FRAME) /* the NodeKind n, with a and b; its PARTs follow */                 \
    X(PART, stop, GOES_TO)            /* where a block begins; n has the syntax's flags */                   \
    X(AWAIT, await, GOES_TO | USES_FRAME) /* the symbol b from a; with n, a PART for the filter follows */   \
    X(BORN, born, 0)                  /* a = what this block has spawned */                                  \
    X(ON, on, USES_FRAME)          /* connects the handler of the scope b, from a */                         \
    X(LISTEN, listen, USES_FRAME)  /* keeps n events for the scope b, from a */                              \
    X(COOLDOWN, cooldown, 0)          /* in instant code: fails, or begins the one with the key b */         \
    X(RELEASE, release, USES_FRAME) /* a */                                                                  \
    /* Conditions. The b of a WAIT_CHANGE or a CHOOSE is its WATCH. */                                       \
    X(WATCH, watch, 0)                /* notes what is read from here on; a and b are the agent's own marks */ \
    X(UNWATCH, unwatch, USES_FRAME) X(WAIT_CHANGE, wait_change, GOES_TO | USES_FRAME) /* end that, in `wait until` */ \
    X(BEAT, beat, 0)                  /* stops, unless one of the agent's moments falls in this tick */      \
    X(PERIOD, period, 0)              /* sets when a check is next due */                                    \
    X(CHOOSE, choose, LANDS_AT)       /* ends a check: arm number a, at c, is to run; n if it may fail */    \
    /* Tests */                                                                                              \
    X(DEADLINE, deadline, 0)          /* the 8 bytes at b = the moment after a time */                       \
    X(IF_DUE, if_due, GOES_TO)        /* such a moment, at a; n has IS_TICKS */                              \
    X(DISAPPOINT, disappoint, 0)      /* fails the test, showing the packing b */                            \
    X(FIELD_SET, field_set, 0)        /* FIELD_GET the other way */                                          \
    X(TUNE, tune, 0)                  /* the constant c, a symbol, = a */                                    \
    X(IS_DOING, is_doing, 0)  X(RAISED, raised, 0)  X(OLDEST, oldest, 0) /* with the symbol c */             \
    X(TRAP, trap, 0)                  /* is never generated; see debug/probe_code.c */

#define PL_AS_PLAIN_OPCODE(name, flags) OP_##name,
#define PL_AS_CALLED_OPCODE(name, function, flags) OP_##name,
typedef enum Opcode { PL_PLAIN_OPCODES(PL_AS_PLAIN_OPCODE) PL_CALLED_OPCODES(PL_AS_CALLED_OPCODE) OPCODES } Opcode;
// clang-format on

enum { PLAIN_OPCODES = OP_AGAIN + 1 };

static inline uint32_t pl_opcode_flags(uint32_t opcode) {
#define PL_AS_PLAIN_FLAGS(name, flags) (flags),
#define PL_AS_CALLED_FLAGS(name, function, flags) (flags),
    static const uint8_t table[] = {PL_PLAIN_OPCODES(PL_AS_PLAIN_FLAGS)
                                        PL_CALLED_OPCODES(PL_AS_CALLED_FLAGS)};
    return table[opcode];
}

// The statements that are frames of their own. The PART of a check is its condition, which chooses a block.
// clang-format off
#define PL_BUILT_IN_NODES(X)                                                                                 \
    X(RACE, race)  X(ALL, all)  X(TIMEOUT, timeout)  X(WITH, with)  X(WITH_ELSE, with_else)  X(CLAIM, claim) \
    X(COOLDOWN, cooldown)  X(RESTARTABLE, restartable)  X(FRAGILE, fragile)  X(COMMIT, commit)
#define PL_AS_NODE_KIND(NAME, name) NODE_##NAME,
typedef enum NodeKind { PL_BUILT_IN_NODES(PL_AS_NODE_KIND) NODE_CHECK, NODE_BLOCK, NODE_SPAWN, NODE_KINDS } NodeKind;
// clang-format on

// In the `n` of a CALL, DIRECT or NODE: when that succeeds there is a result to keep, or something to end.
enum { ACTS_ON_SUCCESS = 0x8000 };

typedef struct Instruction {
    uint8_t op;
    uint8_t mark; // of what it writes
    uint16_t n;
    Operand a, b, c;
} Instruction;

typedef struct Site {
    const Syntax *syntax; // the statement, or an expression that can go wrong
    uint32_t scope;
    uint32_t ordinal; // of the statement in its declaration, which no layout of the text changes
    uint32_t line;
    uint32_t nth : 31;     // of the places of one Rest in that statement
    uint32_t can_wait : 1; // it is not instant code
} Site;

// Where a statement begins. Several can at one instruction, and one in an inlined function at several.
typedef struct Stop {
    const Syntax *syntax;
    uint32_t at;
    uint32_t window; // of the function, in the scratch of the code that it is inlined in
} Stop;

// Where a label is: before an instruction, and before those of its stops that come from `stop` on.
typedef struct Way {
    uint32_t at, stop;
    uint32_t twin; // for a JUMP that has been made a copy of the YIELD that it led to: that one
} Way;

// The kinds of place at which a frame can rest, with their words in a save.
// clang-format off
#define PL_RESTS(X)                                                                                          \
    X(WAIT, "wait")  X(PASS, "pass")  X(SLEEP, "sleep")  X(UNTIL, "until")  X(CALL, "call")                  \
    X(INSIDE, "inside")  X(PART, "part")  X(AWAIT, "await")  X(RESULT, "result")  X(LEFT, "left")            \
    X(LANDING, "landing")
// clang-format on
#define PL_AS_REST(NAME, word) REST_##NAME,
typedef enum Rest { REST_NONE, PL_RESTS(PL_AS_REST) } Rest;

static inline uint64_t pl_place_key(uint32_t ordinal, Rest rest) {
    return (uint64_t)ordinal << 8 | rest;
}

typedef enum ScopeKind {
    SCOPE_FRAME, // the outermost of a frame, or of a piece of instant code
    SCOPE_VALUE,
    SCOPE_DEFER,
    SCOPE_HANDLER,
    SCOPE_KEEP,  // `slot` says whether it was connected
    SCOPE_CATCH, // `slot`, if any, gets the reason
    SCOPE_RETRY, // catches while `slot` has tries left
} ScopeKind;

// One thing that is in force at a site. A block with three variables and a `defer` is four scopes.
typedef struct Scope {
    uint32_t parent;
    uint32_t code; // of a defer or a handler; the JUMP of a catcher
    Operand slot;
    uint8_t kind;
    ValueType type;        // of a value
    const Symbol *symbol;  // the variable, or NULL for one of the generator's; the event
    uint32_t ordinal, nth; // of its statement; and of the generator's variables for that
} Scope;

// One value on its way into a struct, a host's function or a print.
typedef struct Part {
    Operand from;
    uint16_t offset, size;
    uint8_t storage;
    const Syntax *syntax; // of what is printed
} Part;

typedef struct Packing {
    const Symbol *symbol;
    const void *bound; // the symbol's, once the program is installed
    const Part *parts;
    uint32_t count;
    bool has_gaps; // a list is given that has less room than its parameter
} Packing;

// What a `utility` remembers.
typedef struct Choice {
    uint32_t failed[MOST_UTILITY_ARMS / 32]; // a bit for each arm
    int32_t arm;                             // the one that runs, + 1
} Choice;

// The code of a strategy, a function, a setup or a test.
typedef struct Routine {
    const Symbol *symbol;
    uint32_t entry;        // a JUMP
    uint32_t pc_offset;    // in a strategy's state, after the parameters
    uint32_t vars_size;    // of all that state
    uint32_t scratch_size; // with that of the functions that it calls
    uint32_t task_bytes;   // the most that its frames and those below them can take
    uint64_t reads;        // the marks of its own agent that a function reads
    uint32_t inline_count; // if a function is only so many plain instructions after its entry; or 0
    bool has_defers;
    uint64_t shape;    // of a strategy; see shapes.c
    KeyedArray places; // its instructions at which a frame can rest, sorted by pl_place_key
} Routine;

// shapes.c
Rest pl_rest_at(const Instruction *at);
// The index of an instruction, or 0.
uint32_t pl_place_find(const Routine *routine, uint32_t ordinal, Rest rest, uint32_t nth);

// A function's window begins with where to return to. The result and the parameters follow.
enum { RESULT_OFFSET = 8 };

typedef struct TypeHandler {
    const Symbol *event;
    uint32_t entry;
} TypeHandler;

// A type's handler that is connected at birth.
typedef struct BirthClause {
    const Syntax *syntax;
    uint32_t scope;
} BirthClause;

// The code of an agent type. An entry is 0 for none.
typedef struct Mind {
    uint32_t defaults; // writes its own over its base's
    uint32_t connects; // the `clauses`
    uint32_t born;
    const Symbol *idle;
    int32_t slots;
    PL_ARRAY(TypeHandler) handlers;
    PL_ARRAY(BirthClause) clauses;
    PL_ARRAY(uint32_t) beats; // its `every` blocks
    bool names_senders;       // it or a base has a handler with a `from`
} Mind;

typedef struct KnownString {
    uint64_t value;
    const char *text;
} KnownString;

typedef PL_ARRAY(KnownString) KnownStrings; // in order of value

// Index 0 of the code, the scopes, the packings and the symbols is none.
typedef struct Bytecode {
    PL_ARRAY(Instruction) code;
    PL_ARRAY(Site) sites; // one for each instruction
    PL_ARRAY(Scope) scopes;
    PL_ARRAY(Packing) packings;
    PL_ARRAY(const Symbol *) symbols;
    PL_ARRAY(unsigned char) data;
    KnownStrings strings;
    PL_ARRAY(Stop) stops; // in the order of the code
    Way *ways;            // for each instruction that GOES_TO: where it went before shortening
    uint32_t first_scene; // where the code of the setups and the test begins
    uint32_t constants;   // computes all that are not tuned, and the defaults of parameters
} Bytecode;

// The value of a string: a hash, so that it means the same in any program.
uint64_t pl_string_value(const char *text);

// Puts the overrides in force, with those of `test` unless that is NULL.
void pl_choose_overrides(const Program *program, const Symbol *test);

// Lays out all that is not bound to the host, and generates the code of the program and of `test`. What is
// bound has its slots, sizes and counts of members. The result is good if there are no errors and the arena
// is not starved.
Bytecode *pl_generate(Diagnostics *diagnostics, const Program *program, Symbol *test,
                      uint32_t most_task_bytes);

#endif
