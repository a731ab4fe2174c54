// The shape of a strategy, and the places at which its frames can rest. Together they let a frame go on under
// another compilation of the text, or of a text that differs only in its expressions.
//
// Both are part of the format of saves. So they come from the statements alone, and by name.
#include <stdlib.h>

#include "base/hash.h"
#include "lang/generator.h"

// Shapes

static uint64_t hash_type_shape(uint64_t hash, ValueType type) {
#define PL_AS_VALUE_WORD(name, text, size, alignment) text,
    static const char *const words[] = {PL_VALUE_KINDS(PL_AS_VALUE_WORD)};
    hash = pl_hash(hash, pl_hash_text(words[type.kind]));
    if (type.named) hash = pl_hash(hash, pl_hash_text(type.named->name));
    return pl_hash(hash, (uint64_t)(type.capacity > 0) << 1 | type.is_held);
}

static uint64_t hash_variable_shape(uint64_t hash, const Symbol *symbol) {
    return symbol ? hash_type_shape(pl_hash(hash, pl_hash_text(symbol->name)), symbol->type)
                  : pl_hash(hash, 0);
}

// Which strategy is waited for, and which of its parameters are given. Their types count, since only the
// caller can give arguments of new ones. Of any other value, nothing.
static uint64_t hash_awaited_shape(uint64_t hash, const Syntax *value) {
    if (!value || !pl_is_awaited(value)) return hash;
    uint64_t given = 0;
    for (const Syntax *argument = value->items; argument && value->kind == SYNTAX_CALL;
         argument = argument->next)
        given += hash_variable_shape(0, argument->symbol);
    return hash_type_shape(pl_hash(pl_hash(hash, pl_hash_text(value->symbol->name)), given),
                           pl_awaited_type(value));
}

static uint64_t hash_own_shape(uint64_t hash, const Syntax *s) {
    switch (s->kind) {
    case SYNTAX_CALL: return hash_awaited_shape(hash, s);
    case SYNTAX_ASSIGN:
    case SYNTAX_RETURN:
    case SYNTAX_DIRECT: return hash_awaited_shape(hash, s->value);
    case SYNTAX_LET: return hash_awaited_shape(hash_variable_shape(hash, s->symbol), s->value);
    case SYNTAX_FOR: return pl_hash(hash_variable_shape(hash, s->symbol), s->extra != NULL);
    case SYNTAX_WITH:
    case SYNTAX_CLAIM:
    case SYNTAX_BINDING: return hash_variable_shape(hash, s->symbol);
    case SYNTAX_ON:
    case SYNTAX_AWAIT:
    case SYNTAX_LISTEN: return pl_hash(pl_hash(hash, pl_hash_text(s->name)), s->target != NULL);
    case SYNTAX_STATE: return pl_hash(pl_hash(hash, pl_hash_text(s->name)), (s->flags & IS_ASKED) != 0);
    case SYNTAX_WAIT_UNTIL:
    case SYNTAX_GUARD:
    case SYNTAX_UNTIL:
    case SYNTAX_PREFER:
    case SYNTAX_UTILITY:
    case SYNTAX_STATES: return pl_hash(hash, s->extra != NULL);
    default: return hash;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): statements nest no deeper than DEEPEST_BLOCKS
static uint64_t hash_statement_shape(uint64_t hash, const Syntax *s) {
#define PL_AS_SYNTAX_WORD(name) #name,
    static const char *const words[] = {PL_SYNTAX_KINDS(PL_AS_SYNTAX_WORD)};
    if (!s) return hash;
    hash = hash_own_shape(pl_hash(hash, pl_hash_text(words[s->kind])), s);
    bool has_arguments = s->kind == SYNTAX_CALL || s->kind == SYNTAX_METHOD || s->kind == SYNTAX_SPAWN ||
                         s->kind == SYNTAX_PRINT;
    for (const Syntax *item = has_arguments ? NULL : s->items; item; item = item->next)
        hash = hash_statement_shape(hash, item);
    return pl_hash(hash_statement_shape(pl_hash(hash_statement_shape(hash, s->body), 1), s->otherwise), 2);
}

static uint64_t shape_of_strategy(const Symbol *strategy) {
    uint64_t parameters = 0;
    for (const Symbol *parameter = strategy->members; parameter; parameter = parameter->next)
        parameters += hash_variable_shape(0, parameter);
    uint64_t hash = hash_type_shape(pl_hash(parameters, pl_hash_text(strategy->base->name)), strategy->type);
    return hash_statement_shape(hash, strategy->syntax->body);
}

// Places

Rest pl_rest_at(const Instruction *at) {
    switch (at->op) {
    case OP_YIELD:
    case OP_WAIT: return REST_WAIT;
    case OP_PASS: return REST_PASS;
    case OP_SLEEP: return REST_SLEEP;
    case OP_WAIT_CHANGE:
    case OP_WAIT_PERIOD: return REST_UNTIL;
    case OP_CALL:
    case OP_DIRECT: return REST_CALL;
    case OP_NODE: return REST_INSIDE;
    case OP_PART: return at[-1].op == OP_AWAIT ? REST_NONE : REST_PART;
    case OP_AWAIT: return REST_AWAIT;
    case OP_HANDED_OVER: return REST_RESULT;
    case OP_LEAVE: return REST_LEFT;
    case OP_JUMP: return at->n ? REST_LANDING : REST_NONE;
    default: return REST_NONE;
    }
}

static int compare_places(const void *a, const void *b) {
    const Keyed *first = a, *second = b;
    if (first->key != second->key) return first->key > second->key ? 1 : -1;
    return (first->value > second->value) - (first->value < second->value);
}

void pl_describe_routine(Generator *g) {
    Routine *routine = g->routine;
    Site *sites = g->out->sites.items;
    if (g->arena->starved) return;
    routine->shape = shape_of_strategy(routine->symbol);
    for (uint32_t at = routine->entry + 1; at < g->out->code.count; at++) {
        Rest rest = sites[at].can_wait ? pl_rest_at(&g->out->code.items[at]) : REST_NONE;
        if (rest)
            (void)PL_PUSH(g->arena, routine->places, (Keyed){pl_place_key(sites[at].ordinal, rest), at});
    }
    Keyed *places = routine->places.items;
    if (!places) return;
    qsort(places, routine->places.count, sizeof *places, compare_places);
    for (uint32_t i = 1; i < routine->places.count; i++) {
        if (places[i].key == places[i - 1].key)
            sites[places[i].value].nth = sites[places[i - 1].value].nth + 1;
    }
}

uint32_t pl_place_find(const Routine *routine, uint32_t ordinal, Rest rest, uint32_t nth) {
    const KeyedArray *places = &routine->places;
    uint64_t key = pl_place_key(ordinal, rest),
             at = pl_keyed_find(places->items, places->count, key) + (uint64_t)nth;
    return at < places->count && places->items[at].key == key ? (uint32_t)places->items[at].value : 0;
}
