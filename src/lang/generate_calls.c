// The code of calls and effects, and of their arguments.
// NOLINTBEGIN(misc-no-recursion): expressions are no deeper than DEEPEST_EXPRESSION
#include "lang/generator.h"

static uint32_t add_packing(Generator *g, Packing packing) {
    return PL_PUSH(g->arena, g->out->packings, packing) ? g->out->packings.count - 1 : 0;
}

static bool is_host_function(const Symbol *symbol) {
    return symbol->kind == SYMBOL_FUNCTION && symbol->bound && !symbol->replacement;
}

// Adds the parts for one member, and returns the next. A list of the host's is its count and its items apart.
static Part *add_parts(Part *part, const Symbol *member, Operand value, ValueType type) {
    const Slot *slot = &member->slot;
    const Symbol *owner = member->owner;
    uint32_t size = pl_type_size(type), skipped = 0;
    if (type.capacity && owner->kind == SYMBOL_STRATEGY && owner->bound && !owner->replacement) {
        *part++ = (Part){value, (uint16_t)slot->count_offset, 4, STORED_PLAINLY, NULL};
        skipped = pl_list_items_offset(type);
    }
    *part = (Part){pl_operand_plus(value, skipped), (uint16_t)slot->offset, (uint16_t)(size - skipped),
                   slot->storage, NULL};
    return part + 1;
}

uint32_t pl_pack(Generator *g, const Syntax *call) {
    const Symbol *callee = call->symbol;
    const Symbol *parameters = call->kind == SYNTAX_CALL ? callee->members : NULL;
    size_t most = parameters ? 0 : pl_syntax_count(call->items);
    for (const Symbol *parameter = parameters; parameter; parameter = parameter->next)
        most += parameter->type.capacity ? 2 : 1;
    Part *parts = pl_arena_take(g->arena, most, sizeof *parts), *end = parts;
    if (!parts) return 0;
    bool has_gaps = false;

    for (const Syntax *argument = call->items; argument; argument = argument->next) {
        const Symbol *member = argument->symbol;
        ValueType type = argument->value->type.capacity ? argument->value->type : member->type;
        Operand value = pl_value_as(g, argument->value, member->type.kind);
        // A field has its default there, and not zeros.
        if (call->kind == SYNTAX_SPAWN && type.capacity < member->type.capacity) {
            Operand whole = pl_temporary(g, pl_type_size(member->type));
            pl_convert_into(g, value, type, member->type, whole);
            value = whole;
            type = member->type;
        }
        has_gaps |= type.capacity < member->type.capacity;
        end = add_parts(end, member, value, type);
    }
    // Marked only now, since an argument may call the same function.
    for (const Syntax *argument = call->items; argument; argument = argument->next)
        argument->symbol->given_by = call;
    for (const Symbol *parameter = parameters; parameter; parameter = parameter->next) {
        if (parameter->given_by == call) continue;
        g->reads |= UINT64_C(1) << MARK_ANNOUNCED;
        end = add_parts(end, parameter, pl_operand(SPACE_DATA, parameter->data), parameter->type);
    }
    return add_packing(g, (Packing){callee, NULL, parts, (uint32_t)(end - parts), has_gaps});
}

uint32_t pl_pack_for_print(Generator *g, const Syntax *const *expressions, uint32_t count) {
    Part *parts = pl_arena_take(g->arena, count, sizeof *parts);
    for (uint32_t i = 0; parts && i < count; i++) {
        bool is_text = expressions[i]->kind == SYNTAX_STRING;
        parts[i] = (Part){.from = is_text ? 0 : pl_value(g, expressions[i], 0), .syntax = expressions[i]};
    }
    return add_packing(g, (Packing){.parts = parts, .count = count});
}

static void note_host_reads(Generator *g, const Syntax *reads) {
    if (reads->flags & IS_ANNOUNCED) g->reads |= UINT64_C(1) << MARK_ANNOUNCED;
    for (const Syntax *member = reads->items; member; member = member->next) {
        if (member->target->kind == SYNTAX_SELF) g->reads |= pl_field_marks(member->symbol);
    }
}

// Small functions

enum { MOST_INLINED = 8, MOST_INLINED_STOPS = 64 };

// What follows the straight part must lead only to the RETURN, which was the last to be emitted.
uint32_t pl_inline_count(const Generator *g) {
    const Instruction *code = g->out->code.items;
    uint32_t first = g->routine->entry + 1, end = first, last = g->out->code.count - 1;
    if (g->arena->starved) return 0;
    while (code[end].op < PLAIN_OPCODES && !(pl_opcode_flags(code[end].op) & GOES_TO)) end++;
    for (uint32_t at = end; at < last; at++) {
        if (code[at].op != OP_JUMP) return 0;
    }
    return end - first <= MOST_INLINED ? end - first : 0;
}

static Operand in_window(Operand operand, Operand window) {
    return operand % (1 << SPACE_BITS) == SPACE_SCRATCH ? pl_operand_plus(window, operand >> SPACE_BITS)
                                                        : operand;
}

// For the copy that begins at the next instruction.
static void inline_stops(Generator *g, const Routine *routine, Operand window) {
    Bytecode *out = g->out;
    Way way = g->labels.items[out->code.items[routine->entry].c];
    for (uint32_t i = way.stop, count = out->stops.count; i < count && i < way.stop + MOST_INLINED_STOPS;
         i++) {
        Stop stop = out->stops.items[i];
        if (stop.at > way.at + routine->inline_count) return;
        stop.at += out->code.count - way.at;
        stop.window += window >> SPACE_BITS;
        (void)PL_PUSH(g->arena, out->stops, stop);
    }
}

static void emit_inline(Generator *g, const Routine *routine, const Packing *packing, Operand window) {
    for (const Part *part = packing->parts; part < packing->parts + packing->count; part++)
        pl_emit_move(g, pl_operand_plus(window, part->offset), part->from, part->size);
    inline_stops(g, routine, window);
    uint8_t mark = g->mark;
    for (uint32_t at = routine->entry + 1; at <= routine->entry + routine->inline_count; at++) {
        Instruction copied = g->out->code.items[at];
        g->mark = copied.mark;
        pl_emit_for(g, g->out->sites.items[at].syntax, (Opcode)copied.op, copied.n,
                    in_window(copied.a, window), in_window(copied.b, window), in_window(copied.c, window));
    }
    g->mark = mark;
}

// Calls

Operand pl_call_function(Generator *g, const Syntax *call) {
    const Symbol *function = call->symbol;
    uint32_t result_size = pl_type_size(function->type);
    if (is_host_function(function)) {
        Operand result = pl_temporary(g, result_size);
        uint32_t top = g->scratch.top;
        pl_emit_for(g, call, OP_HOST, 0, result, pl_pack(g, call), 0);
        if (function->syntax->extra) note_host_reads(g, function->syntax->extra);
        g->scratch.top = top;
        return result;
    }
    const Routine *routine = function->routine;
    uint32_t packing = pl_pack(g, call);
    if (!routine) return PL_ZEROS;
    Operand window = pl_temporary(g, routine->scratch_size);
    if (routine->inline_count && packing && !g->out->packings.items[packing].has_gaps)
        emit_inline(g, routine, &g->out->packings.items[packing], window);
    else
        pl_emit_for(g, call, OP_FUNCTION, 0, window, packing, routine->entry);
    g->reads |= routine->reads;
    if (!g->is_too_large) g->scratch.top = (window >> SPACE_BITS) + RESULT_OFFSET + result_size;
    return pl_operand_plus(window, RESULT_OFFSET);
}

bool pl_is_awaited(const Syntax *value) {
    return value->kind == SYNTAX_SPAWN ||
           (value->kind == SYNTAX_CALL && value->symbol && value->symbol->kind == SYMBOL_STRATEGY);
}

ValueType pl_awaited_type(const Syntax *value) {
    return value->kind == SYNTAX_SPAWN ? (ValueType){.named = value->symbol, .kind = VALUE_AGENT}
                                       : value->symbol->type;
}

static void emit_spawn(Generator *g, const Syntax *spawn, Operand into) {
    uint32_t fields = pl_pack(g, spawn);
    pl_emit(g, OP_SPAWN, spawn->flags, into, fields, spawn->value ? pl_pack(g, spawn->value) : 0);
}

// The id comes to a frame of its own, which may be cancelled before then.
static void spawn_and_wait(Generator *g, const Syntax *spawn, Operand into) {
    Label after = pl_node_open(g, NODE_SPAWN, 0, 0, 0, 1);
    Bookmark block = pl_block_open(g, after + 1);
    emit_spawn(g, spawn, into);
    pl_emit_step(g, OP_YIELD, 0, 0, 0);
    pl_emit(g, OP_BORN, 0, into, 0, 0);
    pl_block_close(g, block);
    pl_label_here(g, after);
}

void pl_call_and_wait(Generator *g, const Syntax *call, Operand into) {
    if (call->kind == SYNTAX_SPAWN) {
        (g->body.can_wait ? spawn_and_wait : emit_spawn)(g, call, into);
        return;
    }
    const Routine *routine = call->symbol->routine;
    uint64_t bytes = routine ? routine->task_bytes : call->symbol->size + (uint64_t)FRAME_OVERHEAD;
    if (bytes > g->task_bytes) g->task_bytes = bytes;
    pl_emit_step(g, OP_CALL, 0, into, pl_pack(g, call));
}

static void generate_call(Generator *g, const Syntax *call) {
    if (call->symbol->kind == SYMBOL_STRATEGY)
        pl_call_and_wait(g, call, 0);
    else if (call->symbol->kind == SYMBOL_COMMAND)
        pl_emit(g, OP_COMMAND, 0, 0, pl_pack(g, call), 0);
    else
        pl_call_function(g, call);
}

static void generate_print(Generator *g, const Syntax *print) {
    uint32_t count = 0;
    const Syntax **parts = pl_arena_take(g->arena, pl_syntax_count(print->items), sizeof *parts);
    for (const Syntax *part = print->items; parts && part; part = part->next) parts[count++] = part;
    pl_emit(g, OP_PRINT, 0, 0, pl_pack_for_print(g, parts, count), 0);
}

// `order`, `direct` and `interrupt`.
static void generate_task(Generator *g, const Syntax *s) {
    Operand agent = s->target ? pl_value(g, s->target, 0) : 0;
    uint32_t packing = pl_pack(g, s->value);
    Operand priority = s->extra ? pl_value(g, s->extra, 0) : pl_int_literal(g, s->kind == SYNTAX_INTERRUPT);
    if (s->kind == SYNTAX_DIRECT)
        pl_emit_step(g, OP_DIRECT, 0, agent, packing);
    else
        pl_emit(g, s->kind == SYNTAX_ORDER ? OP_ORDER : OP_INTERRUPT, s->flags, agent, packing, priority);
}

void pl_generate_effect(Generator *g, const Syntax *s) {
    switch (s->kind) {
    case SYNTAX_CALL: generate_call(g, s); break;
    case SYNTAX_PRINT: generate_print(g, s); break;
    case SYNTAX_SPAWN: emit_spawn(g, s, 0); break;
    case SYNTAX_DESTROY: pl_emit(g, OP_DESTROY, 0, pl_value(g, s->value, 0), 0, 0); break;
    case SYNTAX_RELEASE: pl_emit(g, OP_RELEASE, 0, pl_value(g, s->value, 0), 0, 0); break;
    case SYNTAX_SEND:
    case SYNTAX_EMIT: {
        uint32_t packing = pl_pack(g, s->value);
        pl_emit(g, OP_SEND, 0, s->target ? pl_value(g, s->target, 0) : 0, packing, 0);
        break;
    }
    default: generate_task(g, s); break;
    }
}
// NOLINTEND(misc-no-recursion)
