// The code of the statements that are built-in strategies of the runtime: forks and decorators. In instant
// code their bodies end before they could act, so there they need no frame.
#include "base/hash.h"
#include "lang/generator.h"

Label pl_node_open(Generator *g, NodeKind kind, uint32_t flags, Operand a, Operand b, uint32_t part_count) {
    Label after = pl_label(g);
    pl_emit(g, OP_NODE, kind, a, b, after);
    // A block that has yet to run has only itself in scope.
    uint32_t scope = g->site.scope;
    g->site.scope = 0;
    for (uint32_t i = 0; i < part_count; i++) pl_emit(g, OP_PART, flags, i, 0, pl_label(g));
    g->site.scope = scope;
    return after;
}

Bookmark pl_check_open(Generator *g, Label label) {
    Bookmark bookmark = pl_bookmark(g);
    pl_scope_open(g, (Scope){.kind = SCOPE_FRAME});
    pl_label_here(g, label);
    return bookmark;
}

Bookmark pl_block_open(Generator *g, Label label) {
    Bookmark bookmark = pl_check_open(g, label);
    pl_emit_landing(g, 0);
    return bookmark;
}

void pl_block_close(Generator *g, Bookmark bookmark) {
    pl_return_to(g, bookmark);
    pl_emit(g, OP_END, 0, 0, 0, 0);
}

void pl_generate_block(Generator *g, Label label, const Syntax *statement) {
    uint64_t others = g->task_bytes;
    g->task_bytes = 0;
    Bookmark block = pl_block_open(g, label);
    pl_generate_enclosed(g, statement);
    pl_block_close(g, block);
    g->task_bytes += 2 * (uint64_t)FRAME_OVERHEAD;
    if (others > g->task_bytes) g->task_bytes = others;
}

// The arms run together, so each has its own room for variables, and their frames add up.
static void generate_fork(Generator *g, const Syntax *s) {
    if (!g->body.can_wait) {
        for (const Syntax *arm = s->items; arm; arm = s->kind == SYNTAX_ALL ? arm->next : NULL)
            pl_generate_enclosed(g, arm);
        return;
    }
    NodeKind kind = s->kind == SYNTAX_ALL ? NODE_ALL : NODE_RACE;
    Label after = pl_node_open(g, kind, 0, 0, 0, pl_syntax_count(s->items)), part = after;
    uint64_t others = g->task_bytes, sum = 0;
    uint32_t peak = g->vars.peak;
    g->vars.peak = g->vars.top;
    for (const Syntax *arm = s->items; arm; arm = arm->next) {
        g->task_bytes = 0;
        pl_generate_block(g, ++part, arm);
        g->vars.top = g->vars.peak;
        sum += g->task_bytes;
    }
    if (peak > g->vars.peak) g->vars.peak = peak;
    g->task_bytes = sum > others ? sum : others;
    pl_label_here(g, after);
}

static void generate_node(Generator *g, const Syntax *s, NodeKind kind, uint32_t flags, Operand a,
                          Operand b) {
    Label after = pl_node_open(g, kind, flags, a, b, s->otherwise ? 2 : 1);
    g->scratch.top = 0;
    pl_generate_block(g, after + 1, s->body);
    if (s->otherwise) pl_generate_block(g, after + 2, s->otherwise);
    pl_label_here(g, after);
}

// Evaluates the agent of a `with` or a `claim`, into its name if it has one.
static Operand name_held_agent(Generator *g, const Syntax *s) {
    if (!s->symbol) return pl_value(g, s->value, 0);
    Operand room = pl_variable_room(g, s->symbol->type);
    uint32_t top = g->scratch.top;
    if (g->body.can_wait)
        pl_value_into(g, s->value, s->symbol->type, room);
    else
        pl_emit_move(g, room, pl_living(g, s->value, room), 8);
    g->scratch.top = top;
    pl_variable_open(g, s->symbol, s->symbol->type, room);
    return room;
}

static void generate_with(Generator *g, const Syntax *s) {
    Operand agent = name_held_agent(g, s);
    if (g->body.can_wait) {
        generate_node(g, s, s->otherwise ? NODE_WITH_ELSE : NODE_WITH, 0, agent, 0);
        return;
    }
    Label absent = pl_label(g), done = pl_label(g);
    pl_emit(g, OP_IF_SAME, true, agent, PL_ZEROS, absent);
    pl_generate_enclosed(g, s->body);
    pl_emit_jump(g, done);
    pl_label_here(g, absent);
    if (s->otherwise)
        pl_generate_enclosed(g, s->otherwise);
    else
        pl_emit(g, OP_FAIL, REASON_LOST, 0, 0, 0);
    pl_label_here(g, done);
}

static void generate_timeout(Generator *g, const Syntax *s) {
    const Syntax *time = s->value;
    Operand length = pl_value(g, time->value, 0);
    if (g->body.can_wait) {
        generate_node(g, s, NODE_TIMEOUT, time->flags, length, 0);
        return;
    }
    Label in_time = pl_label(g);
    pl_emit(g, time->flags & IS_TICKS ? OP_IF_LESS : OP_IF_FLOAT_LESS, true, PL_ZEROS, length, in_time);
    pl_emit(g, OP_FAIL, REASON_TIMEOUT, 0, 0, 0);
    pl_label_here(g, in_time);
    pl_generate_enclosed(g, s->body);
}

// The key stays the same as long as it is the same one of its declaration's cooldowns.
static void generate_cooldown(Generator *g, const Syntax *s) {
    const Symbol *owner = g->routine->symbol;
    uint32_t hash = (uint32_t)pl_hash(pl_hash(pl_hash_text(owner->name), owner->kind), g->cooldowns++);
    Operand length = pl_value(g, s->value->value, 0), key = pl_literal(g, &hash, sizeof hash);
    if (g->body.can_wait) {
        generate_node(g, s, NODE_COOLDOWN, s->value->flags, length, key);
        return;
    }
    pl_emit(g, OP_COOLDOWN, s->value->flags, length, key, 0);
    pl_generate_enclosed(g, s->body);
}

// The cost may read the agent, so without one it is not worked out.
static void generate_claim(Generator *g, const Syntax *s) {
    Operand agent = name_held_agent(g, s), cost = PL_ZEROS;
    if (s->extra) {
        Label known = pl_label(g);
        Operand living = pl_temporary(g, 8);
        pl_emit_move(g, cost = pl_temporary(g, 4), PL_ZEROS, 4);
        pl_emit(g, OP_ALIVE, 0, living, agent, 0);
        pl_emit(g, OP_IF_SAME, true, living, PL_ZEROS, known);
        pl_value_into(g, s->extra, PL_TYPE_OF_KIND(FLOAT), cost);
        pl_label_here(g, known);
    }
    generate_node(g, s, NODE_CLAIM, s->flags, agent, cost);
}

static void generate_bare(Generator *g, const Syntax *s, NodeKind kind) {
    if (g->body.can_wait)
        generate_node(g, s, kind, 0, 0, 0);
    else
        pl_generate_enclosed(g, s->body);
}

void pl_generate_decorator(Generator *g, const Syntax *s) {
    switch (s->kind) {
    case SYNTAX_WITH: generate_with(g, s); break;
    case SYNTAX_CLAIM: generate_claim(g, s); break;
    case SYNTAX_TIMEOUT: generate_timeout(g, s); break;
    case SYNTAX_COOLDOWN: generate_cooldown(g, s); break;
    case SYNTAX_RESTARTABLE: generate_bare(g, s, NODE_RESTARTABLE); break;
    case SYNTAX_FRAGILE: generate_bare(g, s, NODE_FRAGILE); break;
    case SYNTAX_COMMIT: generate_bare(g, s, NODE_COMMIT); break;
    default: generate_fork(g, s); break;
    }
}
