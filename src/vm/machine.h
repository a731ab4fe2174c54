// The machine: what one run of a script's code works with. It lives on the C stack, and nothing of it
// outlives the run. What must is in the frames.
#ifndef PL_VM_MACHINE_H
#define PL_VM_MACHINE_H

#include "runtime/watches.h"
#include "vm/scripts.h"

// The state of a block. That of a check or a spawn begins with one.
typedef struct Block {
    Ref strategy_frame; // which has the variables
    uint32_t pc;
} Block;

typedef struct Check {
    Block block;
    Choice choice;
    bool arm_may_fail;
} Check;

typedef struct Spawning {
    Block block;
    ploy_agent born;
} Spawning;

static inline void pl_choice_exclude(Choice *choice, uint32_t arm) {
    choice->failed[arm / 32] |= UINT32_C(1) << arm % 32;
    choice->arm = 0;
}

// A condition that reads more other agents than this is polled.
enum { MOST_WATCHES = 64 };

typedef struct Machine {
    unsigned char *bases[1 << SPACE_BITS]; // by Space
    const Instruction *code;
    Loaded *loaded;
    ploy_context *context; // its `strategy` is the script's, also in a block
    uint32_t *pc;          // the frame's or the test's; NULL in instant code
    Ref strategy_frame;    // in a block or a check
    uint64_t written;      // marks that the runtime has yet to be told of
    Spent *spent;
    uint32_t most_steps, function_depth;

    bool only_ends; // see pl_machine_run_endings

    // How the run has stopped: with an ending, if that has an outcome, and otherwise with a step.
    ploy_step step;
    Ending ending;

    // While a watched condition is evaluated.
    bool is_watching, is_polled;
    uint64_t own_marks;
    uint32_t watch_count;
    Watch watches[MOST_WATCHES];

    int64_t *next_beats;          // see ScriptHooks.beat
    const Instruction *host_call; // the one that is under way
} Machine;

// Memory for SPACE_SCRATCH.
typedef struct Scratch {
    uint64_t words[MOST_SCRATCH_BYTES / sizeof(uint64_t)];
} Scratch;

// Runs an instruction, and returns the next; or NULL if the run is over.
typedef const Instruction *Operate(Machine *m, const Instruction *at);

#define PL_DECLARE_OPERATE(name, function, flags) Operate pl_op_##function;
// NOLINTNEXTLINE(readability-redundant-declaration): two opcodes share a function
PL_CALLED_OPCODES(PL_DECLARE_OPERATE)

// Operands

static inline unsigned char *pl_at(const Machine *m, Operand operand) {
    return m->bases[operand % (1 << SPACE_BITS)] + (operand >> SPACE_BITS);
}

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them
#define PL_ACCESSORS(name, T)                                                                                \
    static inline T pl_##name##_at(const Machine *m, Operand operand) {                                      \
        T value;                                                                                             \
        memcpy(&value, pl_at(m, operand), sizeof value);                                                     \
        return value;                                                                                        \
    }                                                                                                        \
    static inline void pl_set_##name(const Machine *m, Operand operand, T value) {                           \
        memcpy(pl_at(m, operand), &value, sizeof value);                                                     \
    }
// NOLINTEND(bugprone-macro-parentheses)
PL_ACCESSORS(int, int32_t)
PL_ACCESSORS(bits, uint32_t)
PL_ACCESSORS(float, float)
PL_ACCESSORS(agent, ploy_agent)

static inline const Actor *pl_machine_actor(const Machine *m) {
    return &m->context->actor;
}

static inline World *pl_machine_world(const Machine *m) {
    return m->context->actor.world;
}

static inline uint32_t pl_index_of(const Machine *m, const Instruction *at) {
    return (uint32_t)(at - m->code);
}

static inline const Site *pl_site_of(const Machine *m, const Instruction *at) {
    return &m->loaded->bytecode.sites.items[at - m->code];
}

static inline const Scope *pl_scope_at(const Machine *m, uint32_t index) {
    return &m->loaded->bytecode.scopes.items[index];
}

static inline const Symbol *pl_symbol_at(const Machine *m, uint32_t index) {
    return m->loaded->bytecode.symbols.items[index];
}

static inline const Packing *pl_packing_at(const Machine *m, uint32_t index) {
    return &m->loaded->bytecode.packings.items[index];
}

// The frame that is being updated.
static inline Frame *pl_machine_frame(const Machine *m) {
    const ploy_context *context = m->context;
    return context->in_lane ? pl_frame(&context->actor, pl_context_frame(context)) : context->own;
}

// Running

// Gets a machine ready for the context's agent, if it has one. The rest of the bases are the caller's to set.
PL_INLINE void pl_machine_begin(Machine *m, ploy_context *context, void *scratch, Spent *spent) {
    const Actor *actor = &context->actor;
    m->loaded = actor->world->program;
    m->code = m->loaded->bytecode.code.items;
    m->bases[SPACE_DATA] = m->loaded->bytecode.data.items;
    m->bases[SPACE_SELF] = actor->shard ? pl_fields(actor) : NULL;
    m->bases[SPACE_SCRATCH] = scratch;
    m->context = context;
    m->pc = NULL;
    m->written = 0;
    m->spent = spent;
    m->most_steps = actor->world->def.max_steps;
    m->function_depth = m->strategy_frame = 0;
    m->ending.outcome = PLOY_NO_OUTCOME;
    m->is_watching = m->only_ends = false;
}

// Runs from an instruction until the code waits or ends.
void pl_machine_run(Machine *m, const Instruction *at);

// Runs as long as the code only computes, and returns the first instruction that would do more.
const Instruction *pl_machine_run_quietly(Machine *m, const Instruction *at);

// Runs only the endings that come next (T5). The frame then rests where they stop.
void pl_machine_run_endings(Machine *m, const Instruction *at);

// The step that an update returns after a run.
ploy_step pl_machine_step(Machine *m);

// Points the machine at a block's variables, and its context at the strategy that has them.
PL_INLINE void pl_machine_enter_block(Machine *m, Block *block) {
    Frame *owner = pl_frame(pl_machine_actor(m), block->strategy_frame);
    m->pc = &block->pc;
    m->strategy_frame = block->strategy_frame;
    m->bases[SPACE_VARS] = (unsigned char *)(owner + 1);
    m->context->strategy = pl_frame_strategy(pl_machine_actor(m), owner);
}

PL_INLINE void pl_machine_enter_strategy(Machine *m, const Routine *routine, unsigned char *state) {
    m->pc = (uint32_t *)(void *)(state + routine->pc_offset);
    m->bases[SPACE_VARS] = state;
}

// Tells the runtime what has been written.
PL_INLINE void pl_machine_flush(Machine *m) {
    if (m->written >> MARK_VARIABLE && m->context->actor.shard)
        pl_agent_wrote(&m->context->actor, m->written);
    m->written = 0;
}

// Stops a run, to go on at the instruction's `c`.
static inline const Instruction *pl_machine_pause(Machine *m, const Instruction *at, ploy_step step) {
    *m->pc = pl_index_of(m, at);
    m->step = step;
    return NULL;
}

// op_waits.c: waits for one tick.
const Instruction *pl_machine_yield(Machine *m, const Instruction *at);
// Stops a run whose frame has been given a wait.
const Instruction *pl_machine_sleep(Machine *m, const Instruction *at);
// A block or a check that has not started, with `pc`. 0, having reported it, if memory is short.
Ref pl_machine_make_block(const Machine *m, NodeKind kind, uint32_t pc);

// op_leaving.c

// Takes the machine's ending outwards from an instruction, and cleans up on its way. Returns where the code
// goes on, with the ending cleared; or NULL if the frame ends with it.
const Instruction *pl_machine_unwind(Machine *m, const Instruction *at);
const Instruction *pl_machine_fail(Machine *m, const Instruction *at, ploy_outcome reason);
// Reports that a limit, such as "max_steps", is exceeded, and fails with `runaway`.
const Instruction *pl_machine_run_away(Machine *m, const Instruction *at, const char *limit);

// Sets an ending's place to the instruction.
void pl_machine_place(const Machine *m, const Instruction *at, Ending *ending);
// Traces an error after which the code goes on (N1).
void pl_machine_complain(const Machine *m, const Instruction *at, const char *format, ...) PL_PRINTF(3, 4);

// Counts a pass or a call. False if that is one too many.
PL_INLINE bool pl_machine_count_step(const Machine *m) {
    if (PL_UNLIKELY(m->spent->steps >= m->most_steps)) return false;
    m->spent->steps++;
    return true;
}

// The same for an effect of an agent.
static inline bool pl_machine_count_effect(const Machine *m) {
    uint32_t most = m->loaded->max_effects;
    if (!most || !m->context->actor.shard) return true;
    if (m->spent->effects >= most) return false;
    m->spent->effects++;
    return true;
}

// op_conditions.c: notes that a watched condition has read of a living agent.
void pl_machine_watch(Machine *m, ploy_agent agent, uint64_t marks);

// op_world.c

// The agent; or none if it is gone, or is not of `type` unless that is NULL.
ploy_agent pl_machine_living(Machine *m, ploy_agent agent, const Symbol *type);
// The shard of the agent of a FIELD_GET or FIELD_SET; or NULL, having reported that it has no such field.
const Shard *pl_machine_field_owner(const Machine *m, const Instruction *at);

// op_effects.c: makes the plan of a packing, with its arguments `start` bytes into the worker's room. False,
// having reported it, if memory is short.
bool pl_machine_plan(const Machine *m, uint32_t index, size_t start, ploy_plan *plan);

// values.c

void pl_widen(void *to, const void *from, Storage storage);
void pl_narrow(void *to, const void *from, Storage storage);

// Copies the parts of a packing into a struct.
PL_INLINE void pl_machine_pack(const Machine *m, const Packing *packing, void *to) {
    for (const Part *part = packing->parts, *end = part + packing->count; part < end; part++) {
        unsigned char *member = (unsigned char *)to + part->offset;
        if (PL_UNLIKELY(part->storage))
            pl_narrow(member, pl_at(m, part->from), (Storage)part->storage);
        else
            pl_copy(member, pl_at(m, part->from), part->size);
    }
}

// test_run.c: fails the test that is running, unless there is none or it has failed already.
void pl_test_fail(const Machine *m, const Instruction *at, const char *message);

#endif
