// Running a lane of scripts: one instruction for many frames at a time.
//
// The frames of a lane mostly rest at the same place and do a little arithmetic before they wait again. So a
// pack of them is taken through the code together, in columns, and splits into groups where their tests come
// out differently. That decodes each instruction once, and takes no branch that depends on an agent. A group
// that comes to an instruction which needs more than its operands stops there. When all have stopped, its
// frames go on by themselves, in machine.c.
#include "runtime/lane.h"
#include "vm/columns.h"
#include "vm/entries.h"

// Fewer frames are quicker alone.
enum { FEWEST_TOGETHER = 5, MOST_GROUPS = 32 };

// Frames that are at one instruction, and have come there the same way.
typedef struct Group {
    Frames frames;
    const Instruction *at;
    uint64_t written;
    uint32_t origin; // where they have rested, or 0 if they have yet to begin
    uint32_t steps;
    bool rests; // at that instruction, until the next tick
} Group;

typedef struct Pack {
    Machine *machine;
    const Routine *routine;
    uint16_t *steps;
    Scratch *scratch;
    uint32_t group_count;
    Group groups[MOST_GROUPS];
    Variables variables[PACK_FRAMES]; // of blocks
    Columns columns;
} Pack;

static unsigned char *state_of(const Pack *pack, size_t frame) {
    return pack->columns.states + frame * pack->columns.state_stride;
}

static uint32_t *pc_of(const Pack *pack, size_t frame) {
    return (uint32_t *)(void *)(state_of(pack, frame) + pack->routine->pc_offset);
}

static const Instruction *after_origin(const Pack *pack, uint32_t origin) {
    const Instruction *code = pack->machine->code;
    return code + code[origin ? origin : pack->routine->entry].c;
}

// Running together

static bool are_few(const Frames *frames) {
    uint32_t count = 0;
    for (size_t block = 0; block < PACK_BLOCKS; block++) {
        for (uint64_t left = frames->bits[block]; left; left &= left - 1) {
            if (++count == FEWEST_TOGETHER) return false;
        }
    }
    return true;
}

// Sends some of a group's frames, or all, where a test leads. There is room for another group.
static void branch(Pack *pack, Group *group, const Frames *going) {
    const Instruction *at = group->at++;
    if (!pl_frames_any(going)) return;
    Group *gone = group;
    Frames staying = pl_frames_without(&group->frames, going);
    if (pl_frames_any(&staying)) {
        gone = &pack->groups[pack->group_count++];
        *gone = *group;
        gone->frames = *going;
        group->frames = staying;
    }
    gone->rests = at->op == OP_PASS;
    gone->at = gone->rests ? at : pack->machine->code + at->c;
    gone->steps += at->op == OP_NEXT;
}

// A frame may have taken steps before it came to the lane, so near the limit each is counted by itself.
static void run_group(Pack *pack, Group *group) {
    const Machine *m = pack->machine;
    bool is_small = are_few(&group->frames);
    for (Frames going; !group->rests && group->steps + (uint64_t)UINT8_MAX < m->most_steps;) {
        const Instruction *at = group->at;
        if (at->op == OP_YIELD) {
            group->rests = true;
        } else if (at->op == OP_JUMP || at->op == OP_AGAIN) {
            group->steps += at->op == OP_AGAIN;
            group->at = m->code + at->c;
        } else if (!is_small && pl_columns_compute(&pack->columns, m, at, &group->frames)) {
            group->written |= UINT64_C(1) << at->mark;
            group->at++;
        } else if (!is_small && pack->group_count < MOST_GROUPS &&
                   pl_columns_test(&pack->columns, m, at, &group->frames, &going)) {
            branch(pack, group, &going);
            is_small = are_few(&group->frames);
        } else {
            return;
        }
    }
}

// Leaving the pack

static const Actor *turn_to(const Pack *pack, size_t frame) {
    ploy_context *context = pack->machine->context;
    context->actor.row = pack->columns.rows[frame];
    context->place = (uint16_t)frame;
    return &context->actor;
}

static void tell_of_writes(const Pack *pack, const Group *group) {
    if (!pl_machine_actor(pack->machine)->shard->tracks_writes || !(group->written >> MARK_VARIABLE)) return;
    PL_FOR_EACH_FRAME(&group->frames, frame) pl_agent_wrote(turn_to(pack, frame), group->written);
}

// A frame is in a lane only while its task has no fork or check, so here a yield is PLOY_CONTINUE.
static void rest_together(const Pack *pack, const Group *group) {
    uint32_t pc = pl_index_of(pack->machine, group->at);
    if (pc != group->origin) {
        PL_FOR_EACH_FRAME(&group->frames, frame) * pc_of(pack, frame) = pc;
    }
    tell_of_writes(pack, group);
}

static void succeed_together(const Pack *pack, const Group *group) {
    Actor actor = *pl_machine_actor(pack->machine);
    PL_FOR_EACH_FRAME(&group->frames, frame) {
        actor.row = pack->columns.rows[frame];
        actor.worker->spent_in_lane[actor.row] = (Spent){group->steps + pl_steps_before_lane(&actor), 0};
        *pc_of(pack, frame) = 0;
        pack->steps[frame] = PLOY_SUCCEED_AT_ONCE;
    }
    tell_of_writes(pack, group);
}

static void run_alone(const Pack *pack, const Group *group, size_t frame) {
    Machine *m = pack->machine;
    const Actor *actor = turn_to(pack, frame);
    pl_columns_hand_over(&pack->columns, frame, pack->scratch);
    m->bases[SPACE_SELF] = pl_fields(actor);
    m->bases[SPACE_SCRATCH] = (unsigned char *)pack->scratch;
    if (pack->routine->symbol)
        pl_machine_enter_strategy(m, pack->routine, state_of(pack, frame));
    else
        pl_machine_enter_block(m, (Block *)(void *)state_of(pack, frame));
    *m->spent = (Spent){group->steps + pl_steps_before_lane(actor), 0};
    m->written = group->written;
    m->ending.outcome = PLOY_NO_OUTCOME;
    pl_machine_run(m, group->at);
    pack->steps[frame] = (uint16_t)pl_machine_step(m);
    if (pack->steps[frame]) actor->worker->spent_in_lane[actor->row] = *m->spent;
}

static void leave_pack(const Pack *pack, const Group *group) {
    if (group->rests) {
        rest_together(pack, group);
    } else if (group->at->op == OP_END && !group->at->a) {
        succeed_together(pack, group);
    } else {
        PL_FOR_EACH_FRAME(&group->frames, frame) run_alone(pack, group, frame);
    }
}

// Forming groups

static Frames first_frames(size_t count) {
    Frames frames = {{0}};
    for (size_t block = 0; block < count / BLOCK_FRAMES; block++) frames.bits[block] = UINT64_MAX;
    if (count % BLOCK_FRAMES) frames.bits[count / BLOCK_FRAMES] = (UINT64_C(1) << count % BLOCK_FRAMES) - 1;
    return frames;
}

// Makes a group of those who rest at one place, for as many places as leave the groups room to split. Returns
// the rest.
static Frames group_by_origin(Pack *pack, const uint32_t *pcs, Frames rest) {
    pack->group_count = 0;
    for (size_t block = 0; block < PACK_BLOCKS; block++) {
        while (rest.bits[block] && pack->group_count < MOST_GROUPS / 2) {
            uint32_t origin = pcs[block * BLOCK_FRAMES + pl_lowest_bit(rest.bits[block])];
            Group *group = &pack->groups[pack->group_count++];
            *group = (Group){rest, after_origin(pack, origin), .origin = origin, .steps = 1};
            pack->columns.loops->keep_equal(pcs, origin, &group->frames);
            rest = pl_frames_without(&rest, &group->frames);
        }
    }
    return rest;
}

static void run_pack(Pack *pack) {
    Columns *columns = &pack->columns;
    uint32_t pcs[PACK_FRAMES];
    pl_columns_read_states(columns, pack->routine->pc_offset, pcs);
    for (Frames rest = first_frames(columns->frame_count); pl_frames_any(&rest);) {
        columns->count = columns->written = 0;
        rest = group_by_origin(pack, pcs, rest);
        for (uint32_t i = 0; i < pack->group_count; i++) run_group(pack, &pack->groups[i]);
        pl_columns_scatter(columns);
        for (uint32_t i = 0; i < pack->group_count; i++) leave_pack(pack, &pack->groups[i]);
    }
}

void pl_script_update_lane(ploy_context *context, const Lane *lane, uint16_t *steps) {
    const Actor *actor = &context->actor;
    Scratch scratch;
    Machine m;
    pl_machine_begin(&m, context, &scratch, &actor->worker->spent);
    Pack pack;
    pack.machine = &m;
    pack.routine = lane->strategy->routine;
    pack.steps = steps;
    pack.scratch = &scratch;
    Columns *columns = &pack.columns;
    columns->loops = pl_column_loops();
    columns->data = m.bases[SPACE_DATA];
    columns->fields = actor->shard->fields;
    columns->field_stride = actor->shard->stride;
    columns->states = lane->states;
    columns->state_stride = lane->stride;
    columns->rows = lane->rows;
    columns->frame_count = lane->count;
    columns->variables = pack.routine->symbol ? NULL : pack.variables;
    for (size_t i = 0; columns->variables && i < lane->count; i++) {
        const Block *block = (const Block *)(void *)state_of(&pack, i);
        Frame *owner = pl_frame(actor, block->strategy_frame);
        pack.variables[i] =
            (Variables){(unsigned char *)(owner + 1), pl_frame_strategy(actor, owner)->def.state_size};
    }
    run_pack(&pack);
}
