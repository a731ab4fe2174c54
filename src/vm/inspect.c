// A script's frames and fields as text, and in the hash of a world.
//
// A frame is known by the statement that it rests at and the variables that are in scope there, and never by
// an index into the code. So neither the layout of the text nor the generator's choices show.
#include "base/hash.h"
#include "runtime/frame_words.h"
#include "runtime/members.h"
#include "vm/resting.h"
#include "vm/values.h"

uint64_t pl_script_hash_frame(uint64_t hash, const Actor *actor, const Frame *frame) {
    Resting resting = pl_resting_place(actor, frame);
    const Site *site = &resting.bytecode->sites.items[resting.pc];
    const Instruction *at = &resting.bytecode->code.items[resting.pc];
    hash = pl_hash(hash, (uint64_t)site->ordinal << 32 | (at->op == OP_PART ? at->a + 1 : 0));
    for (const Scope *scope = pl_value_from(&resting, site->scope); scope;
         scope = pl_value_from(&resting, scope->parent))
        hash = pl_script_value_hash(hash, scope->type, resting.vars + (scope->slot >> SPACE_BITS));
    if (!pl_frame_strategy(actor, frame)->node) return hash;
    const Choice *choice = &((const Check *)(frame + 1))->choice;
    return pl_hash(pl_hash(hash, (uint64_t)choice->failed[1] << 32 | choice->failed[0]),
                   (uint32_t)choice->arm);
}

// Printing

static void print_named(const Actor *actor, Text *text, const char *before, const Symbol *symbol,
                        const void *value) {
    pl_text_add(text, "%s%s: ", before, symbol->name);
    pl_script_value_print(actor->world, text, symbol->type, value, true);
}

static void print_variables(const Actor *actor, Text *text, const Resting *resting, uint32_t innermost) {
    enum { MOST_SHOWN = 32 };
    const Scope *shown[MOST_SHOWN];
    size_t count = 0;
    for (const Scope *scope = pl_value_from(resting, innermost); scope && count < MOST_SHOWN;
         scope = pl_value_from(resting, scope->parent)) {
        if (scope->symbol) shown[count++] = scope;
    }
    for (size_t i = count; i--;)
        print_named(actor, text, i + 1 == count ? "" : ", ", shown[i]->symbol,
                    resting->vars + (shown[i]->slot >> SPACE_BITS));
}

// A check goes by the first word of its statement.
void pl_script_describe_frame(const Actor *actor, const Frame *frame, FrameWords *words) {
    Resting resting = pl_resting_place(actor, frame);
    const Site *site = &resting.bytecode->sites.items[resting.pc];
    const Syntax *syntax = site->syntax;
    if (resting.strategy) {
        pl_text_add(&words->name, "%s", resting.strategy->name);
        for (const Symbol *parameter = resting.strategy->members; parameter; parameter = parameter->next)
            print_named(actor, &words->arguments, parameter == resting.strategy->members ? "" : ", ",
                        parameter, resting.vars + parameter->slot.offset);
    } else if (syntax && pl_frame_strategy(actor, frame)->node) {
        Span word = syntax->file->tokens.items[syntax->first_token].span;
        pl_text_add(&words->name, "%.*s", (int)(word.end - word.start), syntax->file->text + word.start);
        if (syntax->kind == SYNTAX_STATE) pl_text_add(&words->name, " %s", syntax->name);
    } else {
        pl_text_add(&words->name, "block");
    }
    print_variables(actor, &words->variables, &resting, site->scope);
    words->file = syntax ? syntax->file->name : "";
    words->line = site->line;
}

// The fields of the host's bases come first, as the runtime shows them.
void pl_script_print_fields(const Actor *actor, Text *text) {
    const Symbol *lineage[MOST_TYPE_BASES + 2];
    const Type *type = actor->shard->type;
    size_t depth = 0;
    for (; type && type->symbol; type = type->base) lineage[depth++] = type->symbol;
    const char *before = " {";
    for (const ploy_member *member = type ? type->def.members : NULL; member && member->name; member++) {
        pl_text_add(text, "%s", before);
        pl_member_print(actor->world, text, member, pl_fields(actor));
        before = ", ";
    }
    while (depth--) {
        for (const Symbol *field = lineage[depth]->members; field; field = field->next, before = ", ")
            print_named(actor, text, before, field, (const char *)pl_fields(actor) + field->slot.offset);
    }
    if (*before == ',') pl_text_add(text, "}");
}
