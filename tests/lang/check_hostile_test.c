// The checker on mangled programs, and with too little memory.
#include "check_fixture.h"

#include "base/hash.h"
#include "base/text.h"
#include "lang/check_walk.h"

enum { MANGLED_PROGRAMS = 1500 };

static bool needs_symbol(const Syntax *syntax) {
    switch (syntax->kind) {
    case SYNTAX_FILE:
    case SYNTAX_IMPORT:
    case SYNTAX_STRING:
    case SYNTAX_METHOD:
    case SYNTAX_ARGUMENT: return false;
    case SYNTAX_CALL: return !syntax->operation;
    case SYNTAX_BINDING: return strcmp(syntax->name, "_") != 0;
    case SYNTAX_TRY: return syntax->otherwise != NULL;
    case SYNTAX_TYPE: return syntax->type.kind >= VALUE_ENUM;
    case SYNTAX_MEMBER: return syntax->target->type.kind >= VALUE_ENUM && !syntax->target->type.capacity;
    default: return syntax->name != NULL;
    }
}

static bool breaks_contract(const Syntax *syntax, void *user) {
    (void)user;
    SyntaxKind kind = (SyntaxKind)syntax->kind;
    bool is_value = kind == SYNTAX_TYPE || (kind >= SYNTAX_INT && kind <= SYNTAX_INDEX);
    bool names_event = kind == SYNTAX_NAME && syntax->symbol &&
                       (syntax->symbol->kind == SYMBOL_EVENT || syntax->symbol->kind == SYMBOL_COMMAND);
    if (kind == SYNTAX_ERROR || syntax->type.kind == VALUE_UNKNOWN) return true;
    if (is_value && !names_event && syntax->type.kind == VALUE_VOID) return true;
    if (kind == SYNTAX_RETURN || kind == SYNTAX_BREAK) return !syntax->left;
    if (kind == SYNTAX_ASSIGN) return !syntax->operation != (syntax->token == TOKEN_ASSIGN);
    if (kind == SYNTAX_UNARY || kind == SYNTAX_BINARY)
        return !syntax->operation != (syntax->type.kind == VALUE_BOOL);
    return needs_symbol(syntax) && !syntax->symbol;
}

static void add_token_text(Text *text, const SourceFile *file, const Token *token) {
    pl_text_add(text, "%.*s", (int)(token->span.end - token->span.start), file->text + token->span.start);
}

// The text with a few tokens dropped, doubled or replaced. Most are replaced by one of their kind, since that
// is what gets past the parser.
static void mangle(Text *text, const SourceFile *file, uint64_t seed) {
    const Token *tokens = file->tokens.items;
    uint32_t count = file->tokens.count - 1, draws = 0, rarity = count / (1 + (uint32_t)(seed % 4));
    for (uint32_t i = 0; i < count; i++) {
        const Token *token = &tokens[i];
        pl_text_add(text, "%s", token->begins_line ? "\n" : " ");
        if (pl_random_at(seed, 0, draws++) % rarity == 0) {
            uint32_t manner = pl_random_at(seed, 0, draws++) % 8;
            if (manner == 0) continue;
            if (manner == 1) add_token_text(text, file, token);
            do token = &tokens[pl_random_at(seed, 0, draws++) % count];
            while (manner > 2 && token->kind != tokens[i].kind);
        }
        add_token_text(text, file, token);
    }
}

static void a_mangled_program_is_refused_or_fully_annotated(void **state) {
    (void)state;
    Checked original = {0};
    check_correct_text(&original, whole_language);
    uint32_t accepted = 0;
    for (uint64_t seed = 0; seed < MANGLED_PROGRAMS; seed++) {
        char bytes[2 * sizeof whole_language];
        Text text = pl_text(bytes, sizeof bytes);
        mangle(&text, original.file, seed);
        Checked checked = {0};
        check_text(&checked, bytes);
        assert_non_null(checked.program);
        if (!checked.diagnostics.errors) {
            accepted++;
            if (pl_syntax_find(checked.file->syntax, breaks_contract, NULL)) fail_msg("in:\n%s", bytes);
        }
        free_checked(&checked);
    }
    assert_in_range(accepted, MANGLED_PROGRAMS / 10, MANGLED_PROGRAMS * 9 / 10);
    free_checked(&original);
}

enum { ARENA_BYTES = 16384, PADDING_STEP = 128 };

// Checks a text with one allocation made to fail. True if the checker has not needed that many.
static bool has_enough_memory(const char *text, size_t padding, size_t allocation) {
    Checked checked = {0};
    parse_text(&checked, text);
    for (size_t i = 0; i < padding; i++) pl_arena_take(&checked.arena, 1, PADDING_STEP);
    checked.memory.fail_at = checked.memory.allocations + allocation;
    checked.memory.keep_failing = padding % 2 == 0;
    check_parsed(&checked);
    bool has_failed = checked.memory.failures > 0;
    assert_int_equal(checked.program == NULL, has_failed);
    free_checked(&checked);
    return !has_failed;
}

// The arena asks for large blocks. Padding moves their ends, so that each symbol is at some time the first
// piece to be refused.
static void fail_each_piece_in_turn(const char *text) {
    for (size_t padding = 0; padding < ARENA_BYTES / PADDING_STEP; padding++)
        for (size_t allocation = 1; !has_enough_memory(text, padding, allocation);) allocation++;
}

static void short_memory_gives_no_program_and_no_harm(void **state) {
    (void)state;
    fail_each_piece_in_turn(whole_language);
    fail_each_piece_in_turn("agent A: A { var hp: itn; hp = 1 }\n"
                            "fn f(a: A, n: int) -> int { f(n: min(true)); return a.hq + }\n"
                            "override fn f() { states { state s { goto t } } }");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mangled_program_is_refused_or_fully_annotated),
        cmocka_unit_test(short_memory_gives_no_program_and_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
