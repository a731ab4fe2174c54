// What the checker promises the stages after it: see the top of program.h.
#include <stdio.h>

#include "check_fixture.h"

#include "lang/check_walk.h"
#include "lang/operations.h"

typedef struct Sought {
    SyntaxKind kind;
    const char *start;
} Sought;

static bool is_sought(const Syntax *syntax, void *user) {
    const Sought *sought = user;
    const char *text = syntax->file->text + pl_syntax_span(syntax).start;
    return syntax->kind == sought->kind && strncmp(text, sought->start, strlen(sought->start)) == 0;
}

// The first node of a kind whose text begins so.
static const Syntax *node(const Checked *checked, SyntaxKind kind, const char *start) {
    const Syntax *found = pl_syntax_find(checked->file->syntax, is_sought, &(Sought){kind, start});
    assert_non_null(found);
    return found;
}

static const Symbol *symbol(const Checked *checked, SyntaxKind kind, const char *start) {
    return node(checked, kind, start)->symbol;
}

static const char *type_of(Checked *checked, SyntaxKind kind, const char *start) {
    return pl_type_text(&checked->arena, node(checked, kind, start)->type);
}

static uint32_t place_in(Symbols symbols, const Symbol *wanted) {
    uint32_t place = 0;
    while (place < symbols.count && symbols.items[place] != wanted) place++;
    assert_true(place < symbols.count);
    return place;
}

static void the_whole_language_passes_without_a_word(void **state) {
    (void)state;
    Checked checked = {0};
    check_correct_text(&checked, whole_language);
    assert_int_equal(checked.diagnostics.warnings, 0);
    for (int kind = SYNTAX_CONST; kind < SYNTAX_KINDS; kind++) node(&checked, (SyntaxKind)kind, "");
    free_checked(&checked);
}

static void names_lead_to_what_they_name(void **state) {
    (void)state;
    Checked c = {0};
    check_correct_text(&c, whole_language);
    assert_ptr_equal(symbol(&c, SYNTAX_DEFAULT, "hp"), symbol(&c, SYNTAX_FIELD, "var hp"));
    assert_ptr_equal(symbol(&c, SYNTAX_MEMBER, "other.at"), symbol(&c, SYNTAX_FIELD, "var at"));
    assert_ptr_equal(symbol(&c, SYNTAX_ARGUMENT, "load:"), symbol(&c, SYNTAX_FIELD, "var load"));
    assert_ptr_equal(symbol(&c, SYNTAX_ARGUMENT, "by:"), symbol(&c, SYNTAX_PARAMETER, "by:"));
    assert_ptr_equal(symbol(&c, SYNTAX_CALL, "Rest(2s)"), symbol(&c, SYNTAX_STRATEGY, "strategy Rest"));
    assert_ptr_equal(symbol(&c, SYNTAX_NAME, "reason"), symbol(&c, SYNTAX_TRY, "try"));
    assert_ptr_equal(symbol(&c, SYNTAX_NAME, "Play)"), symbol(&c, SYNTAX_COMMAND, ""));
    assert_ptr_equal(symbol(&c, SYNTAX_ON, "on Destroyed"), c.program->destroyed);
    assert_ptr_equal(symbol(&c, SYNTAX_GOTO, "goto wary"), symbol(&c, SYNTAX_STATE, "state wary"));
    assert_ptr_equal(symbol(&c, SYNTAX_FUNCTION, "override")->owner, symbol(&c, SYNTAX_TEST, ""));
    assert_string_equal(symbol(&c, SYNTAX_IDLE, "")->name, "Peon.idle");
    assert_int_equal(symbol(&c, SYNTAX_ENUM_VALUE, "angry")->number, 11);
    assert_null(symbol(&c, SYNTAX_BINDING, "_"));
    assert_null(symbol(&c, SYNTAX_MEMBER, "self.pals.count"));
    free_checked(&c);
}

static void an_inner_name_hides_an_outer_one_until_its_block_ends(void **state) {
    (void)state;
    Checked c = {0};
    check_correct_text(&c, "const x = 1\n"
                           "strategy S(x: bool) { { let x = x or false; print(\"{x }\") }; print(\"{x}\") }\n"
                           "setup { print(\"{x + 1}\") }");
    assert_ptr_equal(symbol(&c, SYNTAX_NAME, "x or"), symbol(&c, SYNTAX_PARAMETER, "x"));
    assert_ptr_equal(symbol(&c, SYNTAX_NAME, "x }"), symbol(&c, SYNTAX_LET, ""));
    assert_ptr_equal(symbol(&c, SYNTAX_NAME, "x}"), symbol(&c, SYNTAX_PARAMETER, "x"));
    assert_ptr_equal(symbol(&c, SYNTAX_NAME, "x +"), symbol(&c, SYNTAX_CONST, ""));
    free_checked(&c);
}

static void declarations_hide_the_built_in_ones(void **state) {
    (void)state;
    Checked c = {0};
    check_correct_text(
        &c, "const PI = 3; enum Reason { mine }; event Destroyed(); fn min() -> bool { return true }\n"
            "setup { emit Destroyed(); try { fail } else { print(\"{reason} {PI} {min()}\") } }");
    assert_string_equal(type_of(&c, SYNTAX_NAME, "PI}"), "int");
    assert_string_equal(type_of(&c, SYNTAX_CALL, "min"), "bool");
    assert_ptr_equal(node(&c, SYNTAX_NAME, "reason")->type.named, c.program->reason);
    assert_true(c.program->reason->is_built_in);
    assert_int_equal(c.program->reason->members->number, REASON_FAILED);
    const Symbol *last = c.program->reason->members;
    while (last->next) last = last->next;
    assert_string_equal(last->name, "interrupted");
    assert_int_equal(last->number, REASON_INTERRUPTED);
    free_checked(&c);
}

static void values_have_the_types_of_the_reference(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"1 + 2", "int"},
        {"1 + 2.0", "float"},
        {"2 * 1s", "duration"},
        {"1s / 2s", "float"},
        {"-vec2(1, 2) / 2", "vec2"},
        {"clamp(1, 0, 0.5)", "float"},
        {"[1, 2.5]", "float[2]"},
        {"[none, orc, self]", "Unit?[3]"},
        {"(orc)", "Orc"},
        {"orc as Unit", "Unit?"},
        {"if true then orc else orc", "Orc?"},
        {"if true then orc else self", "Unit?"},
        {"if true then [] else [1, 2]", "int[2]"},
        {"if true then [1] else [1, 2, 3]", "int[3]"},
        {"none", "none"},
    };
    for (size_t i = 0; i < PL_COUNT(cases); i++) {
        char text[200];
        snprintf(text, sizeof text,
                 "agent Unit {}; agent Orc: Unit {}; agent Elf: Unit {}\n"
                 "strategy S(orc: Orc) for Elf { print(\"{%s}\") }",
                 cases[i][0]);
        Checked checked = {0};
        check_correct_text(&checked, text);
        const Syntax *value = node(&checked, SYNTAX_PRINT, "")->items->next;
        assert_string_equal(pl_type_text(&checked.arena, value->type), cases[i][1]);
        free_checked(&checked);
    }
}

static void a_list_has_the_type_that_is_wanted_of_it(void **state) {
    (void)state;
    Checked c = {0};
    check_correct_text(&c, "const A: float[8] = if true then ([1]) else []");
    assert_string_equal(type_of(&c, SYNTAX_LIST, "[1]"), "float[8]");
    assert_string_equal(type_of(&c, SYNTAX_LIST, "[]"), "float[8]");
    assert_string_equal(type_of(&c, SYNTAX_INT, "1"), "int");
    free_checked(&c);
}

static void only_arithmetic_has_an_operation(void **state) {
    (void)state;
    Checked c = {0};
    check_correct_text(&c, whole_language);
    assert_int_equal(node(&c, SYNTAX_ASSIGN, "self.hp -=")->operation->result, VALUE_INT);
    assert_int_equal(node(&c, SYNTAX_CALL, "min")->operation->parameters[0], VALUE_FLOAT);
    assert_int_equal(node(&c, SYNTAX_UNARY, "-1")->operation->parameters[1], VALUE_VOID);
    assert_null(node(&c, SYNTAX_BINARY, "boss.hp <")->operation);
    assert_null(node(&c, SYNTAX_UNARY, "not")->operation);
    free_checked(&c);
}

static void a_claim_holds_by_name_unless_that_can_change(void **state) {
    (void)state;
    Checked c = {0};
    check_correct_text(&c,
                       "strategy S(a: Agent?) { var b = a; claim a { destroy a }; claim b { b = none } }");
    assert_ptr_equal(node(&c, SYNTAX_DESTROY, "")->value->symbol, symbol(&c, SYNTAX_CLAIM, "claim a"));
    assert_true(node(&c, SYNTAX_DESTROY, "")->value->type.is_held);
    assert_null(symbol(&c, SYNTAX_CLAIM, "claim b"));
    free_checked(&c);
}

static void jumps_know_what_they_leave(void **state) {
    (void)state;
    Checked c = {0};
    check_correct_text(&c, "event E()\n"
                           "strategy S() { loop { states {\n"
                           "    state a { on E { if true { return }; goto b } }\n"
                           "    state b { race { break; goto a } }\n"
                           "}; return; } }");
    assert_ptr_equal(node(&c, SYNTAX_RETURN, "return }")->left, node(&c, SYNTAX_ON, ""));
    assert_ptr_equal(node(&c, SYNTAX_RETURN, "return;")->left, node(&c, SYNTAX_STRATEGY, ""));
    assert_ptr_equal(node(&c, SYNTAX_BREAK, "")->left, node(&c, SYNTAX_STATES, ""));
    assert_true(node(&c, SYNTAX_GOTO, "goto b")->flags & node(&c, SYNTAX_STATE, "state a")->flags & IS_ASKED);
    assert_false((node(&c, SYNTAX_GOTO, "goto a")->flags | node(&c, SYNTAX_STATE, "state b")->flags) &
                 IS_ASKED);
    free_checked(&c);
}

static void each_symbol_comes_after_what_it_needs(void **state) {
    (void)state;
    Checked c = {0};
    check_correct_text(&c, whole_language);
    const Program *program = c.program;
    assert_ptr_equal(program->agents.items[0], program->agent);
    for (uint32_t i = 1; i < program->agents.count; i++)
        assert_true(place_in(program->agents, program->agents.items[i]->base) < i);
    assert_true(place_in(program->constants, symbol(&c, SYNTAX_CONST, "const NEAR")) <
                place_in(program->constants, symbol(&c, SYNTAX_CONST, "const FAR")));
    uint32_t work = place_in(program->callables, symbol(&c, SYNTAX_STRATEGY, "strategy Work"));
    assert_true(place_in(program->callables, symbol(&c, SYNTAX_STRATEGY, "override")) < work);
    assert_true(place_in(program->callables, symbol(&c, SYNTAX_FUNCTION, "override")) < work);
    assert_true(place_in(program->callables, symbol(&c, SYNTAX_IDLE, "")) > work);
    assert_int_equal(program->callables.count, 9);
    free_checked(&c);
}

static void a_function_does_what_its_callees_and_overrides_do(void **state) {
    (void)state;
    Checked c = {0};
    check_correct_text(&c, "agent A { var n: int }\n"
                           "fn top() for A { middle(); self.n = 1 }\n"
                           "fn middle() { if chance(0.5) { bottom() } }\n"
                           "fn bottom() { }\n"
                           "test \"t\" { override fn bottom() { print(\"x\") } }");
    assert_int_equal(symbol(&c, SYNTAX_FUNCTION, "fn top")->does, DOES_WRITE | DOES_DRAW | DOES_PRINT);
    assert_int_equal(symbol(&c, SYNTAX_FUNCTION, "fn bottom")->does, DOES_PRINT);
    free_checked(&c);
}

static void names_can_be_unknown_while_an_import_is_missing(void **state) {
    (void)state;
    Checked checked = {.lacks_import = true};
    check_text(&checked, "strategy S(unit: Unit) { MoveTo(HOME); await Done(at); wait true }");
    assert_int_equal(checked.diagnostics.list.count, 1);
    assert_int_equal(checked.diagnostics.list.items[0]->problem, PROBLEM_TYPE_MISMATCH);
    free_checked(&checked);
}

static void a_duplicate_shows_both_places(void **state) {
    (void)state;
    Checked checked = {0};
    check_text(&checked, "event E()\nevent E()");
    assert_int_equal(checked.diagnostics.list.count, 1);
    const Diagnostic *report = checked.diagnostics.list.items[0];
    assert_int_equal(pl_file_line(report->file, report->span.start), 2);
    assert_int_equal(pl_file_line(report->other_file, report->other_span.start), 1);
    free_checked(&checked);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_language_passes_without_a_word),
        cmocka_unit_test(names_lead_to_what_they_name),
        cmocka_unit_test(an_inner_name_hides_an_outer_one_until_its_block_ends),
        cmocka_unit_test(declarations_hide_the_built_in_ones),
        cmocka_unit_test(values_have_the_types_of_the_reference),
        cmocka_unit_test(a_list_has_the_type_that_is_wanted_of_it),
        cmocka_unit_test(only_arithmetic_has_an_operation),
        cmocka_unit_test(a_claim_holds_by_name_unless_that_can_change),
        cmocka_unit_test(jumps_know_what_they_leave),
        cmocka_unit_test(each_symbol_comes_after_what_it_needs),
        cmocka_unit_test(a_function_does_what_its_callees_and_overrides_do),
        cmocka_unit_test(names_can_be_unknown_while_an_import_is_missing),
        cmocka_unit_test(a_duplicate_shows_both_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
