// Reading a value that a person has typed. It is a literal as a script has it, with `Peon#7` for an agent.
#include <float.h>
#include <inttypes.h>

#include "debug/cells.h"
#include "runtime/members.h"
#include "vm/values.h"

typedef struct Typed {
    Question *q;
    const char *at, *end;
    const char *wanted; // what the value must be, in words, once something is wrong
} Typed;

static bool typed_needs(Typed *t, const char *wanted) {
    if (!t->wanted) t->wanted = wanted;
    return false;
}

static bool typed_take(Typed *t, const char *word) {
    t->at += strspn(t->at, " \t\r\n");
    bool is_there = strncmp(t->at, word, strlen(word)) == 0;
    if (is_there) t->at += strlen(word);
    return is_there;
}

static const char *typed_name(Typed *t) {
    typed_take(t, "");
    size_t length = strcspn(t->at, " \t\r\n,.#()[]");
    t->at += length;
    return pl_arena_text(t->q->arena, t->at - length, length);
}

// Numbers

static bool typed_digits(Typed *t, uint64_t *number) {
    static const char digits[] = "0123456789abcdef0123456789ABCDEF";
    unsigned base = typed_take(t, "0x") ? 16 : 10;
    const char *start = t->at;
    *number = 0;
    for (const char *digit; *t->at && (digit = strchr(digits, *t->at)) != NULL; t->at++) {
        unsigned value = (unsigned)(digit - digits) % 16;
        if (value >= base || *number > (UINT64_MAX - value) / base) return false;
        *number = *number * base + value;
    }
    return t->at > start && *t->at != '.';
}

static bool typed_integer(Typed *t, ploy_kind kind, void *into) {
    size_t size = pl_kind_size(kind);
    bool is_signed =
        kind == PLOY_KIND_INT8 || kind == PLOY_KIND_INT16 || kind == PLOY_KIND_INT || kind == PLOY_KIND_INT64;
    uint64_t most = UINT64_MAX >> (64 - 8 * size + is_signed), lowest = is_signed ? most + 1 : 0, number;
    bool is_negative = typed_take(t, "-");
    if (!typed_digits(t, &number) || number > (is_negative ? lowest : most))
        return typed_needs(t, pl_arena_print(t->q->arena, "a whole number from %s%" PRIu64 " to %" PRIu64,
                                             is_signed ? "-" : "", lowest, most));
    if (is_negative) number = 0 - number;
    const void *narrow[] = {[1] = &(uint8_t){(uint8_t)number},
                            [2] = &(uint16_t){(uint16_t)number},
                            [4] = &(uint32_t){(uint32_t)number},
                            [8] = &number};
    memcpy(into, narrow[size], size);
    return true;
}

static bool typed_real(Typed *t, double most, double *value) {
    typed_take(t, "");
    const char *after = pl_real_scan(t->at, t->end, value);
    if (!after) return false;
    t->at = after;
    // The largest float is printed a little larger than it is.
    if (*value > most * (1 + 1e-8) || *value < -most * (1 + 1e-8) || *value > DBL_MAX || *value < -DBL_MAX)
        return typed_needs(t, "a smaller number");
    *value = *value > most ? most : *value < -most ? -most : *value;
    return true;
}

static bool typed_float(Typed *t, void *into) {
    double value;
    return typed_real(t, FLT_MAX, &value) && memcpy(into, &(float){(float)value}, sizeof(float));
}

static bool typed_duration(Typed *t, void *into) {
    double value;
    bool is_number = typed_real(t, FLT_MAX, &value), is_ms = is_number && typed_take(t, "ms");
    if (!is_number || !(is_ms || typed_take(t, "s"))) return typed_needs(t, "a time, such as 1.5s or 250ms");
    return memcpy(into, &(float){(float)(is_ms ? value / 1000 : value)}, sizeof(float));
}

static bool typed_vector(Typed *t, size_t parts, void *into) {
    typed_take(t, parts == 2 ? "vec2" : "vec3");
    bool is_enclosed = typed_take(t, "("), is_well = true;
    for (size_t i = 0; is_well && i < parts; i++)
        is_well = (!i || typed_take(t, ",")) && typed_float(t, (char *)into + i * sizeof(float));
    return (is_well && (!is_enclosed || typed_take(t, ")"))) ||
           typed_needs(t,
                       parts == 2 ? "two numbers, such as (1, 2.5)" : "three numbers, such as (1, 2.5, 0)");
}

// Things with names

static ploy_agent agent_numbered(const World *world, uint64_t number) {
    for (uint32_t i = 0; number && i < world->shards.count; i++) {
        const Shard *shard = world->shards.items[i];
        for (uint32_t row = 0; row < shard->used; row++) {
            if (shard->ids[row].bits >> SLOT_BITS == number) return shard->ids[row];
        }
    }
    return PLOY_NONE;
}

// `declared` may be NULL.
static bool typed_agent(Typed *t, const Symbol *declared, void *into) {
    const World *world = t->q->world;
    const char *name = typed_name(t);
    uint64_t number;
    if (strcmp(name, "none") == 0) return true;
    if (!typed_take(t, "#") || !typed_digits(t, &number))
        return typed_needs(t, "an agent, such as Peon#7, or none");
    ploy_agent agent = agent_numbered(world, number);
    const Type *type = agent.bits ? pl_shard_at(world, agent)->type : NULL;
    if (!type || (*name && strcmp(name, type->entry.name) != 0))
        return pl_refuse(t->q, "No %.60s#%" PRIu64 " is alive.", name, number);
    if (declared && declared->base && !pl_type_is(type, declared->bound))
        return typed_needs(t, pl_arena_print(t->q->arena, "an agent of the type %s", declared->name));
    return memcpy(into, &agent, sizeof agent);
}

// As in `Handle(12)`, or the number alone.
static bool typed_wrapped(Typed *t, const Symbol *type, ploy_kind kind, void *into) {
    if (!typed_take(t, type->name)) return typed_integer(t, kind, into);
    return (typed_take(t, "(") && typed_integer(t, kind, into) && typed_take(t, ")")) ||
           typed_needs(t, "a whole number");
}

static bool typed_enum(Typed *t, const Symbol *type, void *into) {
    const char *start = t->at, *name = typed_name(t);
    bool is_type = strcmp(name, type->name) == 0;
    if (is_type && *t->at == '(') {
        t->at = start;
        return typed_wrapped(t, type, PLOY_KIND_INT, into);
    }
    if (is_type && typed_take(t, ".")) name = typed_name(t);
    char names[200];
    Text text = pl_text(names, sizeof names);
    for (const Symbol *value = type->members; value; value = value->next) {
        if (strcmp(value->name, name) == 0) return memcpy(into, &value->number, sizeof value->number);
        pl_text_add(&text, value == type->members ? "%s" : ", %s", value->name);
    }
    return typed_needs(t,
                       pl_arena_print(t->q->arena, "one of %s%s", names, text.length < text.size ? "" : "…"));
}

// Quotes and braces are doubled in it.
static bool typed_string(Typed *t, void *into) {
    static const char wanted[] = "text between quotes";
    if (!typed_take(t, "\"")) return typed_needs(t, wanted);
    size_t length = 0;
    while (t->at[length] && (t->at[length] != '"' || t->at[length + 1] == '"'))
        length += t->at[length] == '"' ? 2 : 1;
    if (!t->at[length]) return typed_needs(t, wanted);
    char *text = pl_arena_take(t->q->arena, length + 1, 1), *out = text;
    if (!text) return pl_refuse_for_memory(t->q);
    for (const char *end = t->at + length; t->at < end;
         t->at += strchr("\"{}", *t->at) && t->at[1] == *t->at ? 2 : 1)
        *out++ = *t->at;
    t->at++;
    KnownString string = {pl_string_value(text), text};
    memcpy(into, &string.value, sizeof string.value);
    return pl_loaded_learn_string(t->q->world->program, string) || pl_refuse_for_memory(t->q);
}

// Whole values

static bool typed_of_kind(Typed *t, ploy_kind kind, void *into) {
    static const char number[] = "a number, such as 2.5";
    double real;
    switch (kind) {
    case PLOY_KIND_BOOL:
        *(bool *)into = typed_take(t, "true");
        return *(bool *)into || typed_take(t, "false") || typed_needs(t, "true or false");
    case PLOY_KIND_FLOAT: return typed_float(t, into) || typed_needs(t, number);
    case PLOY_KIND_DOUBLE:
        return typed_real(t, DBL_MAX, &real) ? memcpy(into, &real, sizeof real) != NULL
                                             : typed_needs(t, number);
    case PLOY_KIND_VEC2: return typed_vector(t, 2, into);
    case PLOY_KIND_VEC3: return typed_vector(t, 3, into);
    case PLOY_KIND_AGENT: return typed_agent(t, NULL, into);
    case PLOY_KIND_TICKET:
        return typed_take(t, "none") || typed_needs(t, "none, since a ticket cannot be made up");
    default: return typed_integer(t, kind, into);
    }
}

static bool typed_item(Typed *t, const Cell *cell, void *into) {
    if (!cell->symbol) return typed_of_kind(t, cell->kind, into);
    ValueType type = cell->symbol->type;
    switch (type.kind) {
    case VALUE_DURATION: return typed_duration(t, into);
    case VALUE_STRING: return typed_string(t, into);
    case VALUE_ENUM: return typed_enum(t, type.named, into);
    case VALUE_OPAQUE: return typed_wrapped(t, type.named, PLOY_KIND_UINT64, into);
    case VALUE_AGENT: return typed_agent(t, type.named, into);
    default: return typed_of_kind(t, pl_host_kind(type), into);
    }
}

// The rest of an array of C's stays zero.
static bool typed_list(Typed *t, const Cell *cell, size_t item_size, unsigned char *into) {
    static const char wanted[] = "a list, such as [a, b]";
    size_t start = cell->symbol ? pl_list_items_offset(cell->symbol->type) : 0,
           room = (cell->size - start) / item_size;
    uint32_t count = 0;
    if (!typed_take(t, "[")) return typed_needs(t, wanted);
    while (!typed_take(t, "]")) {
        if (count && !typed_take(t, ",")) return typed_needs(t, wanted);
        if (count == room) return typed_needs(t, pl_arena_print(t->q->arena, "a list of at most %zu", room));
        if (typed_item(t, cell, into + start + count++ * item_size)) continue;
        if (t->wanted) t->wanted = pl_arena_print(t->q->arena, "a list in which each is %s", t->wanted);
        return false;
    }
    if (cell->symbol) memcpy(into, &count, sizeof count);
    return true;
}

bool pl_cell_read(Question *q, const Cell *cell, const char *text, void *into) {
    Typed t = {q, text, text + strlen(text)};
    size_t item_size = pl_kind_size(cell->symbol ? pl_host_kind(cell->symbol->type) : cell->kind);
    bool is_read =
        cell->size == item_size ? typed_item(&t, cell, into) : typed_list(&t, cell, item_size, into);
    if (q->arena->starved) return pl_refuse_for_memory(q);
    if (!is_read) return pl_refuse(q, "`%s` needs %s.", cell->name, t.wanted ? t.wanted : "another value");
    typed_take(&t, "");
    return t.at == t.end || pl_refuse(q, "`%s` takes one %s, and `%.40s` is left over.", cell->name,
                                      pl_cell_type(q, cell), t.at);
}
