// Running a lane of scripts: one instruction for many frames at a time.
//
// The frames of a lane mostly rest at the same place and do a little arithmetic before they wait again. So a
// pack of them is taken through the code together, and splits where their tests come out differently. That
// decodes each instruction once, and takes no branch that depends on an agent. Frames that come to an
// instruction which needs more than its operands go on from there by themselves, in machine.c.
#include "lang/operations.h"
#include "vm/arithmetic.h"
#include "vm/entries.h"

enum { PACK_FRAMES = MOST_SCRATCH_BYTES / PACKED_SCRATCH_BYTES, FEWEST_TOGETHER = 3 };

_Static_assert(PACK_FRAMES == 64, "a bit for each");

// Frames that are at one instruction, and have come there the same way. They are a stretch of Pack.order.
typedef struct Group {
    const Instruction *at;
    uint32_t start, count, steps;
    uint64_t written;
} Group;

typedef struct Pack {
    Machine *machine;
    const Lane *lane;
    uint16_t *steps;
    uint32_t first;                            // its place in the lane
    unsigned char *bases[SPACES][PACK_FRAMES]; // by Space and frame
    unsigned char order[PACK_FRAMES];          // the frames, group by group
    Group waiting[PACK_FRAMES];                // groups that have split off
    uint32_t waiting_count;
    uint32_t origin; // where the frames that are being run have rested
    Scratch *scratch;
} Pack;

static unsigned char *state_of(const Pack *pack, uint32_t frame) {
    return pack->lane->states + (size_t)(pack->first + frame) * pack->lane->stride;
}

static uint32_t *pc_of(const Pack *pack, uint32_t frame) {
    return (uint32_t *)(void *)(state_of(pack, frame) + pack->lane->strategy->routine->pc_offset);
}

// Leaving the pack

// A frame is in a lane only while its task has no fork or check, so here a yield is PLOY_CONTINUE.
static void run_alone(const Pack *pack, const Group *group, uint32_t frame, void *scratch) {
    Machine *m = pack->machine;
    ploy_context *context = m->context;
    uint32_t place = pack->first + frame;
    context->actor.row = pack->lane->rows[place];
    context->place = (uint16_t)place;
    m->bases[SPACE_SELF] = pack->bases[SPACE_SELF][frame];
    m->bases[SPACE_SCRATCH] = scratch;
    if (pack->lane->strategy->routine->symbol)
        pl_machine_enter_strategy(m, pack->lane->strategy->routine, state_of(pack, frame));
    else
        pl_machine_enter_block(m, (Block *)(void *)state_of(pack, frame));
    *m->spent = (Spent){group->steps, 0};
    m->written = group->written;
    m->ending.outcome = PLOY_NO_OUTCOME;
    pl_machine_run(m, group->at);
    pack->steps[place] = (uint16_t)pl_machine_step(m);
    if (pack->steps[place]) context->actor.worker->spent_in_lane[context->actor.row] = *m->spent;
}

static void disband(const Pack *pack, const Group *group) {
    for (uint32_t i = group->start; i < group->start + group->count; i++)
        run_alone(pack, group, pack->order[i], pack->bases[SPACE_SCRATCH][pack->order[i]]);
}

static void rest_together(const Pack *pack, const Group *group) {
    Actor actor = *pl_machine_actor(pack->machine);
    const unsigned char *frames = pack->order + group->start;
    uint32_t pc = pl_index_of(pack->machine, group->at), stride = pack->lane->stride;
    unsigned char *pcs = (unsigned char *)pc_of(pack, 0);
    for (uint32_t i = 0, count = pc == pack->origin ? 0 : group->count; i < count; i++)
        memcpy(pcs + frames[i] * stride, &pc, sizeof pc);
    for (uint32_t i = 0; actor.shard->tracks_writes && group->written >> MARK_VARIABLE && i < group->count;
         i++) {
        actor.row = pack->lane->rows[pack->first + frames[i]];
        pl_agent_wrote(&actor, group->written);
    }
}

// Running together

// Each operand as a column of bases and an offset.
#define WITH_OPERANDS                                                                                        \
    unsigned char *const *as = pack->bases[at->a % (1 << SPACE_BITS)];                                       \
    unsigned char *const *bs = pack->bases[at->b % (1 << SPACE_BITS)];                                       \
    const size_t a = at->a >> SPACE_BITS, b = at->b >> SPACE_BITS
#define FOR_EACH_FRAME                                                                                       \
    for (const unsigned char *f = pack->order + group->start, *end = f + group->count; f < end; f++)

#define COMPUTE_CASE(name, T, result)                                                                        \
    case OP_##name:                                                                                          \
        FOR_EACH_FRAME {                                                                                     \
            size_t i = *f;                                                                                   \
            PL_LOAD_OPERANDS(T, bs[i] + b, cs[i] + c);                                                       \
            memcpy(as[i] + a, &(T){result}, sizeof(T));                                                      \
        }                                                                                                    \
        return true;

// False, having done nothing, if the instruction is of another kind or would go wrong for a frame.
static bool compute_together(const Pack *pack, const Group *group) {
    const Instruction *at = group->at;
    if (pl_opcode_flags(at->op) & GOES_TO || at->op >= PLAIN_OPCODES) return false;
    WITH_OPERANDS;
    unsigned char *const *cs = pack->bases[at->c % (1 << SPACE_BITS)];
    const size_t c = at->c >> SPACE_BITS;
    if (at->op == OP_DIVIDE || at->op == OP_REMAINDER) {
        FOR_EACH_FRAME
            if (memcmp(cs[*f] + c, &(uint32_t){0}, sizeof(uint32_t)) == 0) return false;
    }
    switch (at->op) {
        PL_COMPUTATIONS(COMPUTE_CASE)
        PL_DIVISIONS(COMPUTE_CASE)
    case OP_MOVE:
        FOR_EACH_FRAME
            memmove(as[*f] + a, bs[*f] + b, at->n);
        return true;
    case OP_APPLY:
        FOR_EACH_FRAME
            pl_operations[at->n].apply(as[*f] + a, bs[*f] + b, cs[*f] + c);
        return true;
    default: return false;
    }
}

// Sets a bit of `going` for each place in the group whose frame passes the test.
#define TEST_EACH(test)                                                                                      \
    for (size_t place = group->count; place--;) {                                                            \
        size_t i = frames[place];                                                                            \
        test;                                                                                                \
        going = going * 2 + passes;                                                                          \
    }                                                                                                        \
    break

#define TEST_CASE(name, T, test)                                                                             \
    case OP_##name: TEST_EACH(PL_LOAD_OPERANDS(T, as[i] + a, bs[i] + b); bool passes = (test));

// Finds out which places of the group go to `c`. False, having done nothing, for another kind of instruction.
static bool test_together(const Pack *pack, const Group *group, uint64_t *places) {
    const Instruction *at = group->at;
    if (at->op >= PLAIN_OPCODES && at->op != OP_PASS) return false;
    WITH_OPERANDS;
    const unsigned char *frames = pack->order + group->start;
    uint32_t tick = (uint32_t)pl_machine_world(pack->machine)->tick;
    uint64_t going = 0;
    switch (at->op) {
        PL_TESTS(TEST_CASE)
    case OP_NEXT:
        TEST_EACH(PL_LOAD_OPERANDS(int32_t, as[i] + a, bs[i] + b); bool passes = ++x < y;
                  memcpy(as[i] + a, &x, sizeof x));
    case OP_PASS:
        TEST_EACH(bool passes = memcmp(as[i] + a, &tick, sizeof tick) == 0;
                  memcpy(as[i] + a, &tick, sizeof tick));
    default: return false;
    }
    *places = at->op == OP_NEXT || at->op == OP_PASS || at->n ? going : ~going;
    return true;
}

// Takes these places out of a group, as another. The fewer of the two are moved to the front.
static Group split_group(Pack *pack, Group *group, uint64_t places) {
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): no empty group is split
    uint64_t all = UINT64_MAX >> (PACK_FRAMES - group->count);
    bool are_most = 2 * pl_bit_count(places & all) > group->count;
    unsigned char *frames = pack->order + group->start;
    Group front = *group, back = *group;
    front.count = 0;
    for (uint64_t bits = (are_most ? ~places : places) & all; bits; bits &= bits - 1) {
        unsigned char frame = frames[pl_lowest_bit(bits)];
        frames[pl_lowest_bit(bits)] = frames[front.count];
        frames[front.count++] = frame;
    }
    back.start += front.count;
    back.count -= front.count;
    *group = are_most ? front : back;
    return are_most ? back : front;
}

// Takes a group on until it has rested or disbanded, or all of it has split off.
static void run_group(Pack *pack, Group group) {
    const Machine *m = pack->machine;
    for (uint64_t places; group.count;) {
        const Instruction *at = group.at;
        if (at->op == OP_YIELD) {
            rest_together(pack, &group);
            return;
        }
        if (group.count < FEWEST_TOGETHER || group.steps >= m->most_steps) break;
        if (at->op == OP_JUMP || at->op == OP_AGAIN) {
            group.steps += at->op == OP_AGAIN;
            group.at = m->code + at->c;
            continue;
        }
        if (compute_together(pack, &group)) {
            group.written |= UINT64_C(1) << at->mark;
        } else if (test_together(pack, &group, &places)) {
            Group gone = split_group(pack, &group, places);
            gone.at = m->code + at->c;
            gone.steps += at->op == OP_NEXT;
            if (at->op == OP_PASS)
                rest_together(pack, &gone);
            else if (gone.count)
                pack->waiting[pack->waiting_count++] = gone;
        } else {
            break;
        }
        group.at++;
    }
    disband(pack, &group);
}

// Forming groups

// Takes those that rest at the pack's origin out of a group, as another.
static Group gather_frames(Pack *pack, Group *rest) {
    uint64_t places = 0;
    for (uint32_t i = rest->count; i--;)
        places = places * 2 + (*pc_of(pack, pack->order[rest->start + i]) == pack->origin);
    return split_group(pack, rest, places);
}

// Returns whether all rest at one place.
static bool find_bases(Pack *pack, uint32_t count) {
    const Actor *actor = pl_machine_actor(pack->machine);
    const uint16_t *rows = pack->lane->rows + pack->first;
    unsigned char *fields = actor->shard->fields, *state = state_of(pack, 0);
    size_t field_stride = actor->shard->stride, state_stride = pack->lane->stride;
    size_t pc_offset = pack->lane->strategy->routine->pc_offset;
    uint32_t first_pc = *pc_of(pack, 0), differences = 0;
    for (size_t i = 0; i < count; i++, state += state_stride) {
        pack->bases[SPACE_SELF][i] = fields + rows[i] * field_stride;
        pack->bases[SPACE_VARS][i] = state;
        differences |= *(const uint32_t *)(void *)(state + pc_offset) ^ first_pc;
    }
    for (uint32_t i = 0; !pack->lane->strategy->routine->symbol && i < count; i++) {
        const Block *block = (const Block *)(void *)pack->bases[SPACE_VARS][i];
        pack->bases[SPACE_VARS][i] = (unsigned char *)(pl_frame(actor, block->strategy_frame) + 1);
    }
    return !differences;
}

static void run_pack(Pack *pack, uint32_t count) {
    const Instruction *code = pack->machine->code;
    bool is_one_group = find_bases(pack, count);
    for (unsigned i = 0; i < PACK_FRAMES; i++) pack->order[i] = (unsigned char)i;
    for (Group rest = {.count = count, .steps = 1}; rest.count;) {
        pack->origin = *pc_of(pack, pack->order[rest.start]);
        Group group = is_one_group ? split_group(pack, &rest, UINT64_MAX) : gather_frames(pack, &rest);
        group.at = code + code[pack->origin].c;
        if (code[pack->origin].n & FITS_IN_PACK) {
            run_group(pack, group);
            while (pack->waiting_count) run_group(pack, pack->waiting[--pack->waiting_count]);
        } else {
            for (uint32_t i = group.start; i < group.start + group.count; i++)
                run_alone(pack, &group, pack->order[i], pack->scratch);
        }
    }
}

void pl_script_update_lane(ploy_context *context, const Lane *lane, uint16_t *steps) {
    Scratch scratch;
    Machine m;
    pl_machine_begin(&m, context, &scratch, &context->actor.worker->spent);
    Pack pack;
    pack.machine = &m;
    pack.lane = lane;
    pack.steps = steps;
    pack.scratch = &scratch;
    pack.waiting_count = 0;
    for (uint32_t i = 0; i < PACK_FRAMES && i < lane->count; i++) {
        pack.bases[SPACE_DATA][i] = m.bases[SPACE_DATA];
        pack.bases[SPACE_SCRATCH][i] = (unsigned char *)&scratch + (size_t)i * PACKED_SCRATCH_BYTES;
    }
    for (pack.first = 0; pack.first < lane->count; pack.first += PACK_FRAMES)
        run_pack(&pack, lane->count - pack.first < PACK_FRAMES ? lane->count - pack.first : PACK_FRAMES);
}
