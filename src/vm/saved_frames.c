// Where a script's frame is, in a save: at a place of a statement, with the variables that live there. No
// index into the code and no offset of a variable is written.
#include <stdio.h>

#include "vm/machine.h"
#include "vm/resting.h"
#include "vm/saving.h"

#define PL_AS_REST_WORD(NAME, word) word,
static const char *const rest_words[] = {NULL, PL_RESTS(PL_AS_REST_WORD)};

typedef struct VariableName {
    char digits[24];
} VariableName;

// One of the generator's goes by its statement, and by which of that statement's it is.
static const char *name_of_variable(const Scope *scope, VariableName *room) {
    if (scope->symbol) return scope->symbol->name;
    (void)snprintf(room->digits, sizeof room->digits, "%lu.%lu", (unsigned long)scope->ordinal,
                   (unsigned long)scope->nth);
    return room->digits;
}

void pl_script_save_place(const Actor *actor, Writer *w, const Frame *frame) {
    Resting resting = pl_resting_place(actor, frame);
    if (!resting.pc) return;
    const Site *site = &resting.bytecode->sites.items[resting.pc];
    pl_put_number(w, "statement", site->ordinal);
    pl_put_name(w, "rest", rest_words[pl_rest_at(&resting.bytecode->code.items[resting.pc])]);
    pl_put_number(w, "nth", site->nth);

    Opening variables = pl_put_record(w, "variables");
    VariableName room;
    for (const Scope *scope = pl_value_from(&resting, site->scope); scope;
         scope = pl_value_from(&resting, scope->parent))
        pl_script_save_value(actor->world, w, name_of_variable(scope, &room), scope->type,
                             resting.vars + (scope->slot >> SPACE_BITS));
    pl_put_end(w, variables);

    if (!pl_frame_strategy(actor, frame)->node) return;
    const Check *check = (const Check *)(frame + 1);
    pl_put_number(w, "arm", check->choice.arm);
    pl_put_yes(w, "arm_may_fail", check->arm_may_fail);
    pl_put_number(w, "failed_arms",
                  (int64_t)((uint64_t)check->choice.failed[1] << 32 | check->choice.failed[0]));
}

// The scope that a frame resting there has as its outermost.
static uint32_t frame_scope_at(const Bytecode *bytecode, uint32_t pc) {
    uint32_t index = bytecode->sites.items[pc].scope;
    while (bytecode->scopes.items[index].kind != SCOPE_FRAME) index = bytecode->scopes.items[index].parent;
    return index;
}

// Whether a block or a check at `pc` is one that the script's frame around it has made where it rests.
static bool is_part_of_statement(const Loader *l, const Sketch *sketch) {
    const Loaded *loaded = l->world->program;
    const Bytecode *bytecode = &loaded->bytecode;
    const Instruction *code = bytecode->code.items;
    const Sketch *parent = pl_sketch(l, sketch->parent);
    const Sketch *maker = parent->strategy->routine ? parent : pl_sketch(l, parent->parent);
    if (!maker->strategy->routine || !(maker->flags & FRAME_STARTED)) return false;

    bool is_arm = maker->strategy->node; // of a check
    if (is_arm ? maker != parent : code[maker->pc].op != OP_NODE) return false;
    uint32_t kind = is_arm ? NODE_BLOCK : code[maker->pc].n % ACTS_ON_SUCCESS;
    if (kind < NODE_CHECK ? parent->strategy != loaded->nodes[kind] : parent != maker) return false;
    if (sketch->strategy != loaded->nodes[kind < NODE_CHECK ? NODE_BLOCK : kind]) return false;

    if (code[sketch->pc].op == OP_PART) return !is_arm && sketch->pc - code[sketch->pc].a - 1 == maker->pc;
    uint32_t around = bytecode->sites.items[is_arm ? code[maker->pc].c : maker->pc].scope;
    return kind != NODE_CHECK &&
           bytecode->scopes.items[frame_scope_at(bytecode, sketch->pc)].parent == around;
}

bool pl_script_find_place(Loader *l, Sketch *sketch, const Record *frame) {
    const Bytecode *bytecode = &l->world->program->bytecode;
    const Routine *routine =
        (sketch->strategy->symbol ? sketch : pl_sketch(l, sketch->owner))->strategy->routine;
    Rest rest = (Rest)pl_get_word(frame, "rest", rest_words, PL_COUNT(rest_words));
    if (!rest) return pl_insist(l->d, sketch->strategy->symbol && !sketch->child_count, "rest");
    sketch->pc = pl_place_find(routine, pl_get_count(frame, "statement", UINT32_MAX), rest,
                               pl_get_count(frame, "nth", UINT32_MAX));
    if (!sketch->pc) return false;
    if (!sketch->strategy->symbol) return is_part_of_statement(l, sketch);
    return (sketch->flags & FRAME_STARTED) &&
           frame_scope_at(bytecode, sketch->pc) == bytecode->sites.items[routine->entry].scope;
}

// One that the save lacks stays zero. With the shape unchanged that is only ever the brake of a `loop`.
static void load_variables(Loader *l, const Resting *resting, const Item *record) {
    Members members = {l, *record, *record};
    VariableName room;
    for (const Scope *scope = pl_value_from(resting, resting->bytecode->sites.items[resting->pc].scope);
         scope; scope = pl_value_from(resting, scope->parent)) {
        Item item;
        if (pl_members_take(&members, name_of_variable(scope, &room), &item))
            pl_script_load_value(l, &item, scope->type,
                                 (unsigned char *)resting->vars + (scope->slot >> SPACE_BITS));
    }
}

void pl_script_load_place(Loader *l, const Actor *actor, const Sketch *sketch, const Record *frame) {
    Frame *made = pl_frame(actor, sketch->made);
    const Strategy *strategy = sketch->strategy;
    if (strategy->symbol)
        memcpy((char *)(made + 1) + strategy->routine->pc_offset, &sketch->pc, sizeof sketch->pc);
    else
        *(Block *)(made + 1) = (Block){pl_sketch(l, sketch->owner)->made, sketch->pc};
    Resting resting = pl_resting_place(actor, made);
    load_variables(l, &resting, pl_get(frame, "variables", TAG_RECORD));

    const Instruction *at = &resting.bytecode->code.items[sketch->pc];
    bool waits_for_child = at->op == OP_CALL || at->op == OP_DIRECT || at->op == OP_NODE;
    if (waits_for_child && sketch->child_count && (at->n & ACTS_ON_SUCCESS)) made->flags |= FRAME_EAGER;
    if (!strategy->node) {
        pl_insist(l->d, waits_for_child || !sketch->child_count, "rest");
        return;
    }
    Check *check = (Check *)(made + 1);
    uint64_t failed = pl_get_bits(frame, "failed_arms");
    check->arm_may_fail = pl_get_yes(frame, "arm_may_fail");
    check->choice = (Choice){{(uint32_t)failed, (uint32_t)(failed >> 32)},
                             (int32_t)pl_get_count(frame, "arm", INT32_MAX)};
    bool can_exclude = check->choice.arm > 0 && check->choice.arm <= MOST_UTILITY_ARMS;
    pl_insist(l->d, !check->arm_may_fail || !sketch->child_count || can_exclude, "arm");
}

// The code after an `await` reads the event, so nothing else may wake a frame there.
bool pl_script_rests_soundly(const Actor *actor, const Frame *frame) {
    Resting resting = pl_resting_place(actor, frame);
    const Instruction *at = &resting.bytecode->code.items[resting.pc];
    const Event *awaited = at->op == OP_AWAIT ? resting.bytecode->symbols.items[at->b]->bound : NULL;
    for (LinkId id = frame->links; id; id = pl_link_in(actor->shard, id)->next_in_frame) {
        const Link *link = pl_link_in(actor->shard, id);
        if (link->kind == LINK_AWAIT && (!awaited || link->event != awaited->entry.id)) return false;
    }
    if (frame->flags & FRAME_WOKEN) return false;
    if (!(frame->flags & FRAME_NOTED)) return !awaited || frame->wait == WAIT_FOR_EVER;
    return awaited && pl_note(actor, frame->note)->event == awaited->entry.id;
}
