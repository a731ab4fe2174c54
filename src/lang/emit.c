// Writing instructions, labels, data and scopes.
#include <string.h>

#include "lang/generator.h"

// Instructions

uint32_t pl_emit(Generator *g, Opcode op, uint32_t n, Operand a, Operand b, Operand c) {
    Bytecode *out = g->out;
    Instruction instruction = {(uint8_t)op, g->mark, (uint16_t)n, a, b, c};
    g->site.can_wait = g->body.can_wait;
    if (g->arena->starved || !PL_PUSH(g->arena, out->sites, g->site)) return 0;
    return PL_PUSH(g->arena, out->code, instruction) ? out->code.count - 1 : 0;
}

void pl_emit_for(Generator *g, const Syntax *syntax, Opcode op, uint32_t n, Operand a, Operand b, Operand c) {
    uint32_t at = pl_emit(g, op, n, a, b, c);
    if (at) g->out->sites.items[at].syntax = syntax;
}

uint32_t pl_emit_step(Generator *g, Opcode op, uint32_t n, Operand a, Operand b) {
    Label next = pl_label(g);
    uint32_t at = pl_emit(g, op, n, a, b, next);
    pl_label_here(g, next);
    return at;
}

void pl_emit_move(Generator *g, Operand to, Operand from, uint32_t size) {
    if (to != from) pl_emit(g, size == 4 ? OP_MOVE_4 : OP_MOVE, size, to, from, 0);
}

void pl_emit_jump(Generator *g, Label label) {
    pl_emit(g, OP_JUMP, 0, 0, 0, label);
}

void pl_stop_here(Generator *g, const Syntax *statement) {
    (void)PL_PUSH(g->arena, g->out->stops, (Stop){statement, g->out->code.count});
}

// Labels

Label pl_label(Generator *g) {
    return PL_PUSH(g->arena, g->labels, (Way){0}) ? g->labels.count - 1 : 0;
}

void pl_label_here(Generator *g, Label label) {
    if (label < g->labels.count) g->labels.items[label] = (Way){g->out->code.count, g->out->stops.count};
}

uint32_t pl_emit_landing(Generator *g, Label label) {
    if (label) pl_label_here(g, label);
    return pl_emit_step(g, OP_JUMP, true, 0, 0);
}

static uint32_t past_jumps(const Instruction *code, uint32_t at) {
    while (code[at].op == OP_JUMP) at = code[at].c;
    return at;
}

// The last pass of a `for` leads on to what follows that.
static bool leads_to_ending(const Instruction *code, uint32_t at) {
    while (code[at].op == OP_NEXT) at = past_jumps(code, at + 1);
    return pl_opcode_flags(code[at].op) & IS_ENDING;
}

void pl_resolve_labels(Generator *g) {
    Instruction *code = g->out->code.items;
    Site *sites = g->out->sites.items;
    uint32_t count = g->out->code.count;
    Way *ways = g->out->ways = pl_arena_take(g->arena, count, sizeof *ways);
    if (!ways) return;
    for (uint32_t at = 1; at < count; at++) {
        const Syntax *syntax = sites[at].syntax;
        if (syntax == sites[at - 1].syntax)
            sites[at].line = sites[at - 1].line;
        else if (syntax)
            sites[at].line = pl_file_line(syntax->file, pl_syntax_span(syntax).start);
        if (!(pl_opcode_flags(code[at].op) & (GOES_TO | LANDS_AT))) continue;
        ways[at] = g->labels.items[code[at].c];
        code[at].c = ways[at].at;
    }
    // From the back, so that a jump forwards finds the next one shortened already.
    for (uint32_t at = count; at--;) {
        if (pl_opcode_flags(code[at].op) & GOES_TO) code[at].c = past_jumps(code, code[at].c);
    }
    for (uint32_t at = 0; at < count; at++) {
        Instruction *instruction = &code[at];
        Opcode op = (Opcode)instruction->op;
        bool has_result = op == OP_CALL && instruction->a;
        if ((op == OP_CALL || op == OP_DIRECT || op == OP_NODE) &&
            (has_result || leads_to_ending(code, instruction->c)))
            instruction->n |= ACTS_ON_SUCCESS;
        // The arms of an `if` before a `wait 1 tick` each get their own.
        if (op == OP_JUMP && !instruction->n && code[instruction->c].op == OP_YIELD) {
            ways[at].twin = instruction->c;
            sites[at] = sites[instruction->c];
            *instruction = code[instruction->c];
        }
    }
}

// Data and room

static void report_size(Generator *g, const char *what, uint32_t most) {
    if (g->is_too_large || !g->site.syntax) return;
    g->is_too_large = true;
    Diagnostic *diagnostic = pl_report_name(g->diagnostics, PROBLEM_TOO_MUCH_STATE, g->site.syntax,
                                            "here %s take more than %u bytes", what, (unsigned)most);
    pl_hint(g->diagnostics, diagnostic, "use smaller lists, or put variables in blocks that end sooner");
}

Operand pl_literal(Generator *g, const void *bytes, uint32_t size) {
    Bytecode *out = g->out;
    uint32_t offset = out->data.count, end = offset + (size + 3) / 4 * 4;
    if (end > MOST_SPACE_BYTES) {
        report_size(g, "the program's constants", MOST_SPACE_BYTES);
        return PL_ZEROS;
    }
    while (out->data.capacity < end) {
        if (!pl_arena_grow(g->arena, &out->data.items, &out->data.capacity, 1)) return PL_ZEROS;
    }
    if (bytes) memcpy(out->data.items + offset, bytes, size);
    out->data.count = end;
    return pl_operand(SPACE_DATA, offset);
}

Operand pl_int_literal(Generator *g, int32_t value) {
    return value ? pl_literal(g, &value, sizeof value) : PL_ZEROS;
}

uint32_t pl_symbol_index(Generator *g, const Symbol *symbol) {
    return PL_PUSH(g->arena, g->out->symbols, symbol) ? g->out->symbols.count - 1 : 0;
}

// Returns false, and takes nothing, if there is no room.
static bool take_room(Room *room, uint32_t size, uint32_t alignment, uint32_t most, uint32_t *offset) {
    *offset = (room->top + alignment - 1) / alignment * alignment;
    if (*offset + size > most) return false;
    room->top = *offset + size;
    if (room->top > room->peak) room->peak = room->top;
    return true;
}

Operand pl_temporary(Generator *g, uint32_t size) {
    uint32_t offset;
    if (!take_room(&g->scratch, size, size < 8 ? 4 : 8, MOST_SCRATCH_BYTES, &offset))
        report_size(g, "the values in use, with those of the functions that are called,", MOST_SCRATCH_BYTES);
    return pl_operand(SPACE_SCRATCH, offset);
}

Operand pl_variable_room(Generator *g, ValueType type) {
    if (g->body.variables == SPACE_SCRATCH) return pl_temporary(g, pl_type_size(type));
    uint32_t offset;
    if (!take_room(&g->vars, pl_type_size(type), pl_type_alignment(type), g->most_vars, &offset))
        report_size(g, "the parameters and variables", g->most_vars);
    return pl_operand(SPACE_VARS, offset);
}

// Scopes

static bool needs_cleanup(uint32_t kind) {
    return kind == SCOPE_DEFER || kind == SCOPE_HANDLER || kind == SCOPE_KEEP;
}

uint32_t pl_scope_open(Generator *g, Scope scope) {
    scope.parent = g->site.scope;
    scope.ordinal = g->site.ordinal;
    if (!PL_PUSH(g->arena, g->out->scopes, scope)) return 0;
    g->body.cleanups += scope.kind == SCOPE_FRAME || needs_cleanup(scope.kind);
    return g->site.scope = g->out->scopes.count - 1;
}

void pl_variable_open(Generator *g, Symbol *symbol, ValueType type, Operand room) {
    if (symbol) pl_put_in_slot(symbol, room);
    // Only what outlives a run has to be found again.
    if (g->body.variables != SPACE_VARS || g->arena->starved) return;
    const Scope *before = &g->out->scopes.items[g->site.scope];
    bool follows = before->kind == SCOPE_VALUE && before->ordinal == g->site.ordinal;
    pl_scope_open(g, (Scope){.kind = SCOPE_VALUE,
                             .slot = room,
                             .type = type,
                             .symbol = symbol,
                             .nth = follows ? before->nth + 1 : 0});
}

Operand pl_hidden_variable(Generator *g, ValueType type) {
    Operand room = pl_variable_room(g, type);
    pl_variable_open(g, NULL, type, room);
    return room;
}

Bookmark pl_bookmark(const Generator *g) {
    return (Bookmark){g->site.scope, g->vars.top, g->scratch.top};
}

void pl_return_to(Generator *g, Bookmark bookmark) {
    while (g->site.scope > bookmark.scope) {
        uint32_t left = g->site.scope, kind = g->out->scopes.items[left].kind;
        g->site.scope = g->out->scopes.items[left].parent;
        g->body.cleanups -= kind == SCOPE_FRAME || needs_cleanup(kind);
        if (needs_cleanup(kind)) pl_emit_step(g, OP_LEAVE, 0, 0, left);
    }
    g->vars.top = bookmark.vars;
    g->scratch.top = bookmark.scratch;
}
