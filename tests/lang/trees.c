#include "trees.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/text.h"
#include "lang/limits.h"

#define AS_KIND_NAME(name) #name,
static const char *const kind_names[] = {PL_SYNTAX_KINDS(AS_KIND_NAME)};

int test_arena_open(void **state) {
    *state = calloc(1, sizeof(Arena));
    return !*state;
}

int test_arena_close(void **state) {
    pl_arena_free(*state);
    free(*state);
    return 0;
}

// The table in syntax.h, by the first letters of name, items, declared, target, value, extra, body and
// otherwise: a capital for what must be there, and a small letter for what can.
// clang-format off
static const char *const shapes[SYNTAX_KINDS] = {
    [SYNTAX_ERROR] = "n",        [SYNTAX_FILE] = "i",           [SYNTAX_IMPORT] = "N",        [SYNTAX_CONST] = "NdV",
    [SYNTAX_ENUM] = "Ni",        [SYNTAX_ENUM_VALUE] = "Nv",    [SYNTAX_OPAQUE] = "N",        [SYNTAX_EVENT] = "Ni",
    [SYNTAX_COMMAND] = "Ni",     [SYNTAX_AGENT] = "Nti",        [SYNTAX_STRATEGY] = "Nidtb",  [SYNTAX_FUNCTION] = "Nidtbe",
    [SYNTAX_SETUP] = "B",        [SYNTAX_TEST] = "NB",          [SYNTAX_PARAMETER] = "NDv",   [SYNTAX_READS] = "i",
    [SYNTAX_TYPE] = "N",         [SYNTAX_FIELD] = "NDv",        [SYNTAX_DEFAULT] = "NV",      [SYNTAX_IDLE] = "B",
    [SYNTAX_BORN] = "B",         [SYNTAX_BLOCK] = "i",          [SYNTAX_LET] = "Ndv",         [SYNTAX_ASSIGN] = "TV",
    [SYNTAX_WAIT] = "V",         [SYNTAX_WAIT_UNTIL] = "Ve",    [SYNTAX_RETURN] = "v",        [SYNTAX_GOTO] = "N",
    [SYNTAX_PRINT] = "i",        [SYNTAX_IF] = "Io",            [SYNTAX_FIRST] = "i",         [SYNTAX_RACE] = "i",
    [SYNTAX_ALL] = "i",          [SYNTAX_PREFER] = "eio",       [SYNTAX_UTILITY] = "vei",     [SYNTAX_PICK] = "i",
    [SYNTAX_ARM] = "VB",         [SYNTAX_LOOP] = "B",           [SYNTAX_WHILE] = "VB",        [SYNTAX_FOR] = "NVeB",
    [SYNTAX_REPEAT] = "VB",      [SYNTAX_RETRY] = "VB",         [SYNTAX_STATES] = "ei",       [SYNTAX_STATE] = "NiB",
    [SYNTAX_TRANSITION] = "VT",  [SYNTAX_GUARD] = "VeB",        [SYNTAX_UNTIL] = "VeB",       [SYNTAX_TIMEOUT] = "VB",
    [SYNTAX_TRY] = "Bo",         [SYNTAX_WITH] = "NVBo",        [SYNTAX_CLAIM] = "nVeB",      [SYNTAX_COOLDOWN] = "VB",
    [SYNTAX_RESTARTABLE] = "B",  [SYNTAX_FRAGILE] = "B",        [SYNTAX_COMMIT] = "B",        [SYNTAX_DEFER] = "B",
    [SYNTAX_RELEASE] = "V",      [SYNTAX_SEND] = "VT",          [SYNTAX_EMIT] = "V",          [SYNTAX_ON] = "NitB",
    [SYNTAX_AWAIT] = "Nitv",     [SYNTAX_LISTEN] = "Nt",        [SYNTAX_BINDING] = "N",       [SYNTAX_ORDER] = "TVe",
    [SYNTAX_DIRECT] = "TV",      [SYNTAX_INTERRUPT] = "Ve",     [SYNTAX_SPAWN] = "Niv",       [SYNTAX_DESTROY] = "V",
    [SYNTAX_EXPECT] = "Ve",      [SYNTAX_TIME] = "V",           [SYNTAX_STRING] = "N",        [SYNTAX_NAME] = "N",
    [SYNTAX_LIST] = "i",         [SYNTAX_GROUP] = "V",          [SYNTAX_UNARY] = "V",         [SYNTAX_BINARY] = "TV",
    [SYNTAX_CHOICE] = "TVO",     [SYNTAX_IS] = "TD",            [SYNTAX_AS] = "TD",           [SYNTAX_IS_DOING] = "TN",
    [SYNTAX_MEMBER] = "TN",      [SYNTAX_INDEX] = "TV",         [SYNTAX_CALL] = "Ni",         [SYNTAX_METHOD] = "TNi",
    [SYNTAX_ARGUMENT] = "nV",    [SYNTAX_EVERY] = "VB",
};
// clang-format on

static void assert_part(const Syntax *node, char letter, bool is_there) {
    const char *shape = shapes[node->kind] ? shapes[node->kind] : "";
    if (strchr(shape, letter) ? !is_there : is_there && !strchr(shape, letter - 'A' + 'a'))
        fail_msg("a %s %s its %c in:\n%s", kind_names[node->kind], is_there ? "must not have" : "lacks",
                 letter, node->file->text);
}

// NOLINTBEGIN(misc-no-recursion): the parser limits the height of a tree, which is checked on the way down

static void assert_shapes(const Syntax *node, uint32_t blocks, uint32_t operators) {
    for (; node; node = node->next) {
        assert_true(node->first_token <= node->last_token && node->last_token < node->file->tokens.count);
        bool is_operator = node->kind >= SYNTAX_LIST && node->kind != SYNTAX_ARGUMENT;
        uint32_t open_blocks = blocks + (node->kind == SYNTAX_BLOCK && node->items);
        assert_true(open_blocks <= DEEPEST_BLOCKS && operators + is_operator <= DEEPEST_EXPRESSION);
        assert_true(!node->body || node->body->kind == SYNTAX_BLOCK);
        assert_true(!node->declared || node->declared->kind == SYNTAX_TYPE);
        if (node->kind == SYNTAX_STRATEGY || node->kind == SYNTAX_FUNCTION)
            assert_true(node->body || (node->flags & IS_HOST));

        assert_part(node, 'N', node->name);
        const Syntax *parts[] = {node->items, node->declared, node->target,   node->value,
                                 node->extra, node->body,     node->otherwise};
        for (size_t i = 0; i < PL_COUNT(parts); i++) {
            assert_part(node, "IDTVEBO"[i], parts[i]);
            assert_true(i == 0 || !parts[i] || !parts[i]->next);
            assert_shapes(parts[i], open_blocks, operators + is_operator);
        }
    }
}

static void sketch_nodes(Text *out, const Syntax *node);

static void sketch_node(Text *out, const Syntax *node) {
    static const char *const flags[] = {"HOST",      "OVERRIDE", "PRIVATE", "MODULE", "ANNOUNCED",
                                        "WEAK",      "LIST",     "VAR",     "SHORT",  "QUEUED",
                                        "REPLACING", "ONLY",     "TICKS",   "WORLD"};
    pl_text_add(out, "(%s", kind_names[node->kind]);
    for (size_t i = 0; i < PL_COUNT(flags); i++)
        if (node->flags >> i & 1) pl_text_add(out, "+%s", flags[i]);
    if (node->name) pl_text_add(out, node->kind == SYNTAX_STRING ? " '%s'" : " %s", node->name);
    if (node->token) pl_text_add(out, " %s", pl_token_spelling(node->token));
    if (node->kind == SYNTAX_FLOAT || node->kind == SYNTAX_DURATION)
        pl_text_add(out, " %.9g", (double)node->real);
    else if (node->number)
        pl_text_add(out, " %d", (int)node->number);
    if (node->doc) pl_text_add(out, " <%s>", node->doc);

    const Syntax *parts[] = {node->items, node->declared, node->target,   node->value,
                             node->extra, node->body,     node->otherwise};
    for (size_t i = 0; i < PL_COUNT(parts); i++) {
        if (parts[i]) pl_text_add(out, " ");
        sketch_nodes(out, parts[i]);
    }
    pl_text_add(out, ")");
}

static void sketch_nodes(Text *out, const Syntax *node) {
    for (; node; node = node->next) {
        if (node->kind == SYNTAX_NAME) {
            pl_text_add(out, "%s", node->name);
        } else if (node->kind == SYNTAX_INT) {
            pl_text_add(out, "%d", (int)node->number);
        } else if (node->kind == SYNTAX_BLOCK) {
            pl_text_add(out, "{");
            sketch_nodes(out, node->items);
            pl_text_add(out, "}");
        } else {
            sketch_node(out, node);
        }
        if (node->next) pl_text_add(out, " ");
    }
}

// NOLINTEND(misc-no-recursion)

void test_assert_shape(const Syntax *file) {
    assert_shapes(file, 0, 0);
}

const char *test_sketch(Arena *arena, const Syntax *nodes) {
    Text measured = pl_text(NULL, 0);
    sketch_nodes(&measured, nodes);
    Text out = pl_text(pl_arena_take(arena, measured.length + 1, 1), measured.length + 1);
    sketch_nodes(&out, nodes);
    return out.bytes;
}

test_parsed test_parse_bytes(Arena *arena, const char *bytes, size_t length) {
    test_parsed parsed = {.diagnostics = {.arena = arena}};
    parsed.file = pl_parse(&parsed.diagnostics, "test.ploy", bytes, length);
    assert_non_null(parsed.file);
    test_assert_shape(parsed.file->syntax);
    return parsed;
}

test_parsed test_parse(Arena *arena, const char *text) {
    return test_parse_bytes(arena, text, strlen(text));
}

typedef struct Transcript {
    Arena *arena;
    const char *text;
} Transcript;

static void note_problem(void *user, const ploy_diagnostic *diagnostic) {
    Transcript *notes = user;
    notes->text = pl_arena_print(notes->arena, "%s%s%u:%u %s", notes->text, *notes->text ? "; " : "",
                                 (unsigned)diagnostic->place.line, (unsigned)diagnostic->place.column,
                                 diagnostic->code);
}

static void note_message(void *user, const ploy_diagnostic *diagnostic) {
    Transcript *notes = user;
    notes->text = pl_arena_print(notes->arena, "%s%s", notes->text, diagnostic->text);
}

const char *test_problems(Diagnostics *diagnostics) {
    Transcript notes = {diagnostics->arena, ""};
    pl_diagnostics_deliver(diagnostics, note_problem, &notes, NULL);
    return notes.text;
}

const char *test_messages(Diagnostics *diagnostics) {
    Transcript notes = {diagnostics->arena, ""};
    pl_diagnostics_deliver(diagnostics, note_message, &notes, NULL);
    return notes.text;
}

const char *test_nest(Arena *arena, const char *before, const char *middle, const char *after, size_t count) {
    size_t size = (strlen(before) + strlen(after)) * count + strlen(middle) + 1;
    Text out = pl_text(pl_arena_take(arena, size, 1), size);
    for (size_t i = 0; i < count; i++) pl_text_add(&out, "%s", before);
    pl_text_add(&out, "%s", middle);
    for (size_t i = 0; i < count; i++) pl_text_add(&out, "%s", after);
    return out.bytes;
}
