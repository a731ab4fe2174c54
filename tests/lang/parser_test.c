#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "sample.h"
#include "trees.h"

static const Syntax *clean_tree(Arena *arena, const char *text) {
    test_parsed parsed = test_parse(arena, text);
    assert_string_equal(test_messages(&parsed.diagnostics), "");
    return parsed.file->syntax;
}

static const char *sketch_of_code(Arena *arena, const char *code) {
    return test_sketch(arena,
                       clean_tree(arena, pl_arena_print(arena, "setup {\n%s\n}", code))->items->body->items);
}

static void assert_code(Arena *arena, const char *code, const char *sketch) {
    assert_string_equal(sketch_of_code(arena, code), sketch);
}

static void assert_same_code(Arena *arena, const char *code, const char *plain) {
    assert_code(arena, code, sketch_of_code(arena, plain));
}

static void assert_file(Arena *arena, const char *text, const char *sketch) {
    assert_string_equal(test_sketch(arena, clean_tree(arena, text)->items), sketch);
}

static void assert_expression(Arena *arena, const char *text, const char *sketch) {
    assert_file(arena, pl_arena_print(arena, "const C = %s", text),
                pl_arena_print(arena, "(CONST C %s)", sketch));
}

static void the_sample_has_every_kind_of_node(void **state) {
#define AS_SKETCH_START(name) "(" #name,
    static const char *const starts[] = {PL_SYNTAX_KINDS(AS_SKETCH_START)};
    const char *sketch = test_sketch(*state, clean_tree(*state, test_sample));
    for (SyntaxKind kind = SYNTAX_FILE; kind < SYNTAX_KINDS; kind++) {
        bool is_sketched_bare = kind == SYNTAX_NAME || kind == SYNTAX_INT || kind == SYNTAX_BLOCK;
        if (!is_sketched_bare && !strstr(sketch, starts[kind])) fail_msg("it has no %s", starts[kind] + 1);
    }
}

static void operators_bind_as_the_reference_lists_them(void **state) {
    static const char *const levels[] = {"or", "and", "<", "|", "^", "&", ">>>", "-", "%"};
    for (size_t i = 0; i < PL_COUNT(levels); i++) {
        for (size_t j = 0; j < PL_COUNT(levels); j++) {
            const char *left = levels[i], *right = levels[j];
            assert_expression(*state, pl_arena_print(*state, "a %s b %s c", left, right),
                              i < j ? pl_arena_print(*state, "(BINARY %s a (BINARY %s b c))", left, right)
                                    : pl_arena_print(*state, "(BINARY %s (BINARY %s a b) c)", right, left));
        }
    }
    assert_expression(*state, "not a == b and c", "(BINARY and (UNARY not (BINARY == a b)) c)");
    assert_expression(*state, "not a is T", "(UNARY not (IS (TYPE T) a))");
    assert_expression(*state, "a * -b as T", "(BINARY * a (AS (TYPE T) (UNARY - b)))");
    assert_expression(*state, "~a.b[1]", "(UNARY ~ (INDEX (MEMBER b a) 1))");
    assert_expression(*state, "if a then b else if c then d else e or f",
                      "(CHOICE a b (CHOICE c d (BINARY or e f)))");
}

static void declarations_fill_their_nodes(void **state) {
    assert_file(*state, "import \"a.ploy\"; import b", "(IMPORT a.ploy) (IMPORT+MODULE b)");
    assert_file(*state, "enum E { a, b = -2\n c = -2147483648, }",
                "(ENUM E (ENUM_VALUE a) (ENUM_VALUE b -2) (ENUM_VALUE c -2147483648))");
    assert_file(
        *state, "private agent A: B { var v: U?[3]; w = 1; slots 2; on E {} }",
        "(AGENT+PRIVATE A (FIELD v (TYPE+WEAK+LIST U 3)) (DEFAULT w 1) (SLOTS 2) (ON+SHORT E {}) (TYPE B))");
    assert_file(*state, "host fn f(a: U = none,) -> int for U reads self.x, a.y",
                "(FUNCTION+HOST f (PARAMETER a (TYPE U) (NONE)) (TYPE int) (TYPE U) "
                "(READS (MEMBER x (SELF)) (MEMBER y a)))");
    assert_file(*state, "host fn f() reads nothing\nhost fn g() reads announced {}",
                "(FUNCTION+HOST f (READS)) (FUNCTION+HOST g (READS+ANNOUNCED) {})");
    assert_file(*state, "test \"t\" { override fn f() {}; override = 1 }",
                "(TEST t {(FUNCTION+OVERRIDE f {}) (ASSIGN = override 1)})");
}

static void statements_fill_their_nodes(void **state) {
    assert_code(*state, "a += 1; a -= 1; a *= 1; a /= 1; a %= 1",
                "(ASSIGN + a 1) (ASSIGN - a 1) (ASSIGN * a 1) (ASSIGN / a 1) (ASSIGN % a 1)");
    assert_code(*state, "if a {} else if b {} else { fail }", "(IF (ARM a {}) (ARM b {}) {(FAIL)})");
    assert_code(*state, "wait 3; wait 3 tick in world time", "(WAIT (TIME 3)) (WAIT (TIME+TICKS+WORLD 3))");
    assert_code(*state, "for i in 1..5 {}", "(FOR i 1 5 {})");
    assert_code(*state, "with a {} else {}", "(WITH+SHORT a a {} {})");
    assert_code(*state, "claim a = b queued by cost c {}", "(CLAIM+QUEUED a b c {})");
    assert_code(*state, "listen E; listen E from a keep 2", "(LISTEN+SHORT E) (LISTEN E 2 a)");
    assert_code(*state, "await E; await E() where a", "(AWAIT+SHORT E) (AWAIT E a)");
    assert_code(*state, "a = spawn T(b: 1) only doing S()",
                "(ASSIGN = a (SPAWN+ONLY T (ARGUMENT b 1) (CALL S)))");
    assert_code(*state, "states { state a { when b goto c; fail } }",
                "(STATES (STATE a (TRANSITION (GOTO c) b) {(FAIL)}))");
    assert_code(*state, "print(\"{{{a}}} {f(\"x\")}\")",
                "(PRINT (STRING '{') a (STRING '} ') (CALL f (ARGUMENT (STRING 'x'))) (STRING ''))");
    assert_code(*state, "interrupt S() replacing priority 2", "(INTERRUPT+REPLACING (CALL S) 2)");
    assert_same_code(*state, "interrupt S() priority 2 queued", "interrupt S() queued priority 2");
    assert_same_code(*state, "order a to S() overriding 2 queued", "order a to S() queued overriding 2");
}

static void keywords_are_plain_names_too(void **state) {
    static const char *const words[] = {"first", "order",  "wait", "all",   "pick", "state",
                                        "when",  "var",    "if",   "print", "fail", "on",
                                        "from",  "return", "is",   "ticks", "spawn"};
    for (size_t i = 0; i < PL_COUNT(words); i++) {
        const char *w = words[i];
        assert_code(*state,
                    pl_arena_print(*state, "await E\n%s = 1\n%s[0].x += 1\n%s.clear()\n%s()", w, w, w, w),
                    pl_arena_print(*state,
                                   "(AWAIT+SHORT E) (ASSIGN = %s 1) (ASSIGN + (MEMBER x (INDEX %s 0)) 1) "
                                   "(METHOD clear %s) (CALL %s)",
                                   w, w, w, w));
    }
    assert_code(*state, "wait ticks ticks", "(WAIT (TIME+TICKS ticks))");
    assert_code(*state, "wait tick() ticks", "(WAIT (TIME+TICKS (CALL tick)))");
    assert_code(*state, "wait (a) % 5 ticks", "(WAIT (TIME+TICKS (BINARY % (GROUP a) 5)))");
    assert_code(*state, "order to to X()", "(ORDER to (CALL X))");
    assert_code(*state, "return [1]", "(RETURN (LIST 1))");
    assert_code(*state, "if [1].contains(a) {}", "(IF (ARM (METHOD contains (ARGUMENT a) (LIST 1)) {}))");
    assert_code(*state, "claim queued queued {}", "(CLAIM+QUEUED queued {})");
    assert_file(*state, "agent A { var var: int; idle = 1; on = 2 }",
                "(AGENT A (FIELD var (TYPE int)) (DEFAULT idle 1) (DEFAULT on 2))");
}

static void a_statement_goes_on_where_that_is_unambiguous(void **state) {
    assert_same_code(*state, "if a\n{\n}\nelse\nif b\n{\n} fail;;", "if a {} else if b {}; fail");
    assert_same_code(*state, "a = b\n- c *\nd\n.e", "a = b - c * d.e");
    assert_same_code(*state, "f(\na,\n[\nb,\n],\n)", "f(a, [b])");
    assert_same_code(*state, "await E\nfrom (a)\nwhere b", "await E from (a) where b");
    assert_same_code(*state, "spawn T()\ndoing S()", "spawn T() doing S()");
    assert_same_code(*state, "interrupt S()\nqueued\npriority 2", "interrupt S() queued priority 2");
    assert_same_code(*state, "interrupt S()\npriority = 2", "interrupt S(); priority = 2");
    assert_same_code(*state, "return\nf()", "return; f()");
    assert_file(*state, "host strategy S()\nfor U\nsetup {}", "(STRATEGY+HOST S (TYPE U)) (SETUP {})");
}

static void documentation_is_the_lines_just_above(void **state) {
    assert_file(*state, "/// far\n\n/// one \n///\n///  two\nhost type T", "(OPAQUE+HOST T <one\n\n two>)");
    assert_file(*state, "/// far\n// plain\nhost type T", "(OPAQUE+HOST T)");
    assert_file(*state, "//// ruler\nhost type T /// behind\nhost type U", "(OPAQUE+HOST T) (OPAQUE+HOST U)");
    assert_file(*state, "/// e\nenum E { a,\n  /// b\n  b, c }",
                "(ENUM E <e> (ENUM_VALUE a) (ENUM_VALUE b <b>) (ENUM_VALUE c))");
    assert_file(*state, "agent A {\n\t/// f\n\tvar f: int\n}", "(AGENT A (FIELD f <f> (TYPE int)))");
}

// A nest fits `most` times. One more gets one error, and so do very many more.
static void assert_limit(Arena *arena, const char *frame, const char *const nest[3], size_t most,
                         const char *code) {
    const size_t counts[] = {most, most + 1, 20000};
    for (size_t i = 0; i < PL_COUNT(counts); i++) {
        const char *text = pl_arena_print(arena, "%s%s }\nhost type Last", frame,
                                          test_nest(arena, nest[0], nest[1], nest[2], counts[i]));
        test_parsed parsed = test_parse(arena, text);
        assert_int_equal(parsed.diagnostics.errors, i > 0);
        assert_true(!i || strstr(test_problems(&parsed.diagnostics), code));
        assert_string_equal(parsed.file->syntax->items->next->name, "Last");
    }
}

static void expressions_are_at_most_250_high(void **state) {
    static const char *const nests[][3] = {
        {"(", "1", ")"},  {"[", "1", "]"},    {"f(", "1", ")"},  {"a[", "1", "]"},
        {"- ", "a", ""},  {"not ", "a", ""},  {"", "1", " + 1"}, {"", "a", ".b"},
        {"", "a", "[0]"}, {"", "a", " as T"}, {"", "a", ".f()"}, {"if a then b else ", "c", ""}};
    for (size_t i = 0; i < PL_COUNT(nests); i++)
        assert_limit(*state, "setup { x = ", nests[i], 250, "expression-too-deep");
    assert_limit(*state, "setup { x = ", (const char *[]){"(", "1", " + 1)"}, 125, "expression-too-deep");
}

static void blocks_are_at_most_100_deep(void **state) {
    static const char *const nests[][3] = {
        {"{", "", "}"}, {"first {", "", "}"}, {"if a {} else {", "", "}"}, {"on E {\n", "", "}\n"}};
    for (size_t i = 0; i < PL_COUNT(nests); i++)
        assert_limit(*state, "setup { ", nests[i], 99, "blocks-too-deep");
}

static void a_chain_of_else_ifs_has_no_limit(void **state) {
    const char *chain = test_nest(*state, "if a {} else ", "{}", "", 5000);
    const Syntax *file = clean_tree(*state, pl_arena_print(*state, "setup { %s }", chain));
    assert_int_equal(pl_syntax_count(file->items->body->items->items), 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(the_sample_has_every_kind_of_node),
        TEST_WITH_ARENA(operators_bind_as_the_reference_lists_them),
        TEST_WITH_ARENA(declarations_fill_their_nodes),
        TEST_WITH_ARENA(statements_fill_their_nodes),
        TEST_WITH_ARENA(keywords_are_plain_names_too),
        TEST_WITH_ARENA(a_statement_goes_on_where_that_is_unambiguous),
        TEST_WITH_ARENA(documentation_is_the_lines_just_above),
        TEST_WITH_ARENA(expressions_are_at_most_250_high),
        TEST_WITH_ARENA(blocks_are_at_most_100_deep),
        TEST_WITH_ARENA(a_chain_of_else_ifs_has_no_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
