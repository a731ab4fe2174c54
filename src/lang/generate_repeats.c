// The code of `loop`, `while`, `for`, `repeat` and `retry`.
#include "lang/generator.h"

// A repeat with such a body makes one pass a tick at most, and needs no brake.
static bool always_waits(const Generator *g, const Syntax *body) {
    for (const Syntax *s = body->items; s && g->body.can_wait; s = s->next) {
        const Syntax *length = s->kind == SYNTAX_WAIT ? s->value->value : NULL;
        if (length && length->kind == SYNTAX_INT && length->number > 0) return true;
    }
    return false;
}

void pl_emit_pass(Generator *g, Operand slot) {
    Label again = pl_label(g);
    pl_label_here(g, again);
    pl_emit(g, OP_PASS, 0, slot, 0, again);
}

static void generate_loop(Generator *g, const Syntax *s) {
    Label again = pl_label(g);
    bool has_brake = !always_waits(g, s->body);
    if (!has_brake) {
        pl_label_here(g, again);
    } else {
        Operand began = pl_hidden_variable(g, PL_TYPE_OF_KIND(INT));
        Label first = pl_label(g);
        pl_emit(g, OP_TICK, 0, began, 0, 0);
        pl_emit_jump(g, first);
        pl_label_here(g, again);
        pl_emit_pass(g, began);
        pl_label_here(g, first);
    }
    pl_generate_enclosed(g, s->body);
    pl_emit_jump(g, again);
    // Never run: it is where a frame rests that the brake held before a reload took that away.
    if (!has_brake) pl_emit(g, OP_PASS, 0, PL_ZEROS, 0, again);
}

static void generate_while(Generator *g, const Syntax *s, Label done) {
    Label again = pl_label(g);
    pl_label_here(g, again);
    pl_branch(g, s->value, false, done);
    pl_generate_enclosed(g, s->body);
    pl_emit(g, always_waits(g, s->body) ? OP_JUMP : OP_AGAIN, 0, 0, 0, again);
}

static void generate_for(Generator *g, const Syntax *s, Label done) {
    const ValueType whole = PL_TYPE_OF_KIND(INT);
    bool is_range = s->extra != NULL, is_list = s->kind == SYNTAX_FOR && !is_range;
    const Syntax *last = is_range ? s->extra : s->value;
    Operand at = pl_variable_room(g, whole);
    Operand end = pl_variable_room(g, last->type); // a list begins with its count
    if (is_range)
        pl_value_into(g, s->value, whole, at);
    else
        pl_emit_move(g, at, PL_ZEROS, 4);
    pl_value_into(g, last, last->type, end);
    if (is_list) pl_emit(g, OP_LIST_COUNT, last->type.capacity, end, end, 0);
    pl_variable_open(g, is_range ? s->symbol : NULL, whole, at);
    pl_variable_open(g, NULL, last->type, end);

    Label again = pl_label(g);
    pl_emit(g, OP_IF_LESS, false, at, end, done);
    pl_label_here(g, again);
    if (is_list) {
        Operand item = pl_variable_room(g, s->symbol->type);
        pl_emit_for(g, last, OP_ITEM_GET, 0, item, end, at);
        pl_variable_open(g, s->symbol, s->symbol->type, item);
    }
    pl_generate_enclosed(g, s->body);
    pl_emit(g, OP_NEXT, 0, at, end, again);
}

static void generate_retry(Generator *g, const Syntax *s, Label done) {
    Operand tries = pl_hidden_variable(g, PL_TYPE_OF_KIND(INT));
    pl_value_into(g, s->value, PL_TYPE_OF_KIND(INT), tries);
    Label again = pl_label(g);
    pl_label_here(g, again);
    Bookmark bookmark = pl_bookmark(g);
    uint32_t scope = pl_catch_open(g, SCOPE_RETRY, tries);
    pl_generate_enclosed(g, s->body);
    pl_return_to(g, bookmark);
    pl_emit_jump(g, done);
    pl_catch_here(g, scope);
    pl_emit(g, OP_AGAIN, 0, 0, 0, again);
}

void pl_generate_repeat(Generator *g, const Syntax *s) {
    Landing done;
    Bookmark bookmark = pl_bookmark(g);
    pl_landing_open(g, &done, s);
    if (s->kind == SYNTAX_LOOP)
        generate_loop(g, s);
    else if (s->kind == SYNTAX_WHILE)
        generate_while(g, s, done.label);
    else if (s->kind == SYNTAX_RETRY)
        generate_retry(g, s, done.label);
    else
        generate_for(g, s, done.label);
    pl_return_to(g, bookmark);
    pl_landing_close(g, &done);
}
