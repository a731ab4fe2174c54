// The code of the statements that last until the end of their block: `on`, `await`, `listen` and `defer`.
#include "lang/generator.h"

// Has a pattern's names stand for the parts of the payload.
static void name_payload(Generator *g, const Syntax *pattern) {
    const Symbol *part = pattern->symbol->members;
    for (const Syntax *binding = pattern->items; binding; binding = binding->next, part = part->next) {
        Operand value = pl_operand(SPACE_HEARD, part->slot.offset);
        if (binding->symbol && part->slot.storage) {
            Operand stored = value;
            pl_emit(g, OP_WIDEN, part->slot.storage, value = pl_temporary(g, 4), stored, 0);
        }
        if (binding->symbol) pl_put_in_slot(binding->symbol, value);
    }
}

typedef struct Aside {
    Body body;
    Bookmark bookmark;
    Label after;
} Aside;

// These two enclose code that is run from elsewhere, and that the code around it jumps over.
static Aside open_aside(Generator *g) {
    Aside aside = {g->body, pl_bookmark(g), pl_label(g)};
    pl_emit_jump(g, aside.after);
    g->body.can_wait = g->body.is_test = false;
    g->body.variables = SPACE_SCRATCH;
    pl_scope_open(g, (Scope){.kind = SCOPE_FRAME});
    return aside;
}

static void close_aside(Generator *g, const Aside *aside, Operand answer) {
    pl_emit(g, OP_STOP, 0, answer, 0, 0);
    pl_return_to(g, aside->bookmark);
    g->body = aside->body;
    pl_label_here(g, aside->after);
}

uint32_t pl_generate_instant(Generator *g, const Syntax *s) {
    Aside aside = open_aside(g);
    uint32_t entry = g->out->code.count;
    if (s->kind == SYNTAX_ON) name_payload(g, s);
    if (s->kind == SYNTAX_EVERY) pl_emit(g, OP_BEAT, s->value->flags, pl_value(g, s->value->value, 0), 0, 0);
    Landing end;
    pl_landing_open(g, &end, s);
    pl_generate_enclosed(g, s->body);
    pl_landing_close(g, &end);
    close_aside(g, &aside, 0);
    return entry;
}

static void generate_handler(Generator *g, const Syntax *s) {
    Scope handler = {.kind = SCOPE_HANDLER, .code = pl_generate_instant(g, s), .symbol = s->symbol};
    uint32_t top = g->scratch.top;
    Operand from = s->target ? pl_value(g, s->target, 0) : 0;
    pl_emit(g, OP_ON, 0, from, pl_scope_open(g, handler), 0);
    g->scratch.top = top;
}

static void generate_listen(Generator *g, const Syntax *s) {
    Operand is_connected = pl_hidden_variable(g, PL_TYPE_OF_KIND(BOOL));
    Operand from = s->target ? pl_value(g, s->target, 0) : 0;
    uint32_t scope = pl_scope_open(g, (Scope){.kind = SCOPE_KEEP, .slot = is_connected, .symbol = s->symbol});
    pl_emit(g, OP_LISTEN, s->flags & IS_SHORT ? USUAL_KEPT_EVENTS : (uint32_t)s->number, from, scope, 0);
    g->scratch.top = 0;
}

static void emit_await(Generator *g, const Syntax *s) {
    Label heard = pl_label(g);
    Operand from = s->target ? pl_value(g, s->target, 0) : 0;
    pl_emit(g, OP_AWAIT, s->value != NULL, from, pl_symbol_index(g, s->symbol), heard);
    g->scratch.top = 0;
    if (s->value) {
        Label filter = pl_label(g);
        pl_emit(g, OP_PART, 0, 0, 0, filter);
        Aside aside = open_aside(g);
        pl_label_here(g, filter);
        name_payload(g, s);
        close_aside(g, &aside, pl_value(g, s->value, 0));
    }
    pl_label_here(g, heard);
    name_payload(g, s);
}

// With a `from` it is a block of its own, since the loss of that agent fails the frame that holds it.
static void generate_await(Generator *g, const Syntax *s) {
    Label after = s->target ? pl_node_open(g, NODE_BLOCK, 0, 0, 0, 1) : 0;
    Bookmark block = after ? pl_block_open(g, after + 1) : pl_bookmark(g);
    emit_await(g, s);
    for (const Syntax *binding = s->items; binding; binding = binding->next) {
        Symbol *name = binding->symbol;
        if (!name) continue;
        Operand room = pl_variable_room(g, name->type);
        pl_emit_move(g, room, pl_slot_operand(name), pl_type_size(name->type));
        pl_put_in_slot(name, room);
    }
    block.vars = g->vars.top;
    if (after) {
        pl_block_close(g, block);
        pl_label_here(g, after);
    }
    g->scratch.top = 0;
    for (const Syntax *binding = s->items; binding; binding = binding->next) {
        Symbol *name = binding->symbol;
        if (name) pl_variable_open(g, name, name->type, pl_slot_operand(name));
    }
}

void pl_generate_listener(Generator *g, const Syntax *s) {
    if (s->kind == SYNTAX_DEFER) {
        g->routine->has_defers = true;
        pl_scope_open(g, (Scope){.kind = SCOPE_DEFER, .code = pl_generate_instant(g, s)});
    } else if (s->kind == SYNTAX_AWAIT) {
        generate_await(g, s);
    } else if (s->kind == SYNTAX_LISTEN) {
        generate_listen(g, s);
    } else if (g->body.can_wait || !g->body.landings) {
        // In instant code it would end before it could hear anything, unless it is a type's.
        generate_handler(g, s);
    }
}
