// Declarations, and the members of agents and enums.
#include "lang/parser.h"
#include "lang/words.h"

static void parse_name_in_quotes(Parser *parser, Syntax *node, const char *what) {
    const Syntax *string = pl_parse_string(parser, what);
    node->name = string->name;
    node->name_span = string->name_span;
}

static void parse_import(Parser *parser, Syntax *node) {
    if (!pl_is_at(parser, TOKEN_NAME)) {
        parse_name_in_quotes(parser, node, "a path in quotes, or the name of a module");
        return;
    }
    node->flags |= IS_MODULE;
    const Token *after = pl_peek(parser, 1);
    if (!after->begins_line && (after->kind == TOKEN_DOT || after->kind == TOKEN_DIVIDE))
        pl_hint(parser->diagnostics, pl_syntax_error(parser, PROBLEM_UNEXPECTED_TOKEN, "a path needs quotes"),
                "write `import \"file.ploy\"`");
    pl_parse_name(parser, node, "the name of a module");
}

static void parse_const(Parser *parser, Syntax *node) {
    pl_parse_name(parser, node, "the name of a constant");
    if (pl_accept(parser, TOKEN_COLON)) node->declared = pl_parse_type(parser);
    pl_require(parser, TOKEN_ASSIGN);
    node->value = pl_parse_expression(parser);
}

static Syntax *parse_enum_number(Parser *parser) {
    Syntax *node = pl_begin_node(parser, SYNTAX_INT);
    bool is_negated = pl_accept(parser, TOKEN_MINUS);
    node->number =
        pl_is_at(parser, TOKEN_INT) ? pl_parse_number(parser, is_negated)->number : pl_parse_count(parser);
    if (is_negated && node->number != INT32_MIN) node->number = -node->number;
    return pl_end_node(parser, node);
}

static void parse_enum(Parser *parser, Syntax *node) {
    pl_parse_name(parser, node, "the name of an enum");
    ItemList list = pl_open_braces(parser, &node->items);
    for (list.has_commas = true; pl_has_item(parser, &list);) {
        Syntax *value = pl_begin_node(parser, SYNTAX_ENUM_VALUE);
        value->doc = pl_parse_doc(parser);
        pl_parse_name(parser, value, "the name of a value");
        if (parser->is_lost) continue;
        if (pl_accept(parser, TOKEN_ASSIGN)) value->value = parse_enum_number(parser);
        pl_add_item(&list, pl_end_node(parser, value));
    }
}

// `name: type = default`, for a parameter or a field.
static void parse_typed_name(Parser *parser, Syntax *node, const char *what) {
    pl_parse_name(parser, node, what);
    if (!pl_accept(parser, TOKEN_COLON))
        pl_hint(parser->diagnostics, pl_unexpected(parser, "`:` and a type"),
                "the type comes after the name, as in `hp: int`");
    node->declared = pl_parse_type(parser);
    if (pl_accept(parser, TOKEN_ASSIGN)) node->value = pl_parse_expression(parser);
}

static Syntax *parse_parameter(Parser *parser) {
    Syntax *parameter = pl_begin_node(parser, SYNTAX_PARAMETER);
    parse_typed_name(parser, parameter, "the name of a parameter");
    return pl_end_node(parser, parameter);
}

static void parse_signature(Parser *parser, Syntax *node) {
    pl_parse_name(parser, node, "a name");
    if (!pl_is_at(parser, TOKEN_OPEN_PAREN))
        pl_hint(parser->diagnostics, pl_unexpected(parser, "`(`"), "without parameters, write `%s()`",
                node->name);
    node->items = pl_parse_bracketed(parser, TOKEN_OPEN_PAREN, parse_parameter);
}

static void parse_opaque(Parser *parser, Syntax *node) {
    pl_parse_name(parser, node, "the name of a type");
}

static Syntax *parse_read_field(Parser *parser) {
    Syntax *member = pl_begin_node(parser, SYNTAX_MEMBER);
    member->target = pl_begin_node(parser, pl_is_at(parser, TOKEN_SELF) ? SYNTAX_SELF : SYNTAX_NAME);
    if (!pl_accept(parser, TOKEN_SELF)) pl_parse_name(parser, member->target, "a field such as `self.hp`");
    pl_require(parser, TOKEN_DOT);
    pl_parse_name(parser, member, "the name of a field");
    return pl_end_node(parser, member);
}

static bool accept_reads_word(Parser *parser, const char *word) {
    return pl_peek(parser, 1)->kind != TOKEN_DOT && pl_accept_word(parser, word);
}

static Syntax *parse_reads(Parser *parser) {
    Syntax *reads = pl_begin_node(parser, SYNTAX_READS), **end = &reads->items;
    parser->at++;
    if (accept_reads_word(parser, "nothing")) return pl_end_node(parser, reads);
    do {
        if (accept_reads_word(parser, "announced")) {
            reads->flags |= IS_ANNOUNCED;
        } else {
            *end = parse_read_field(parser);
            end = &(*end)->next;
        }
    } while (pl_accept(parser, TOKEN_COMMA) && !pl_is_at(parser, TOKEN_OPEN_BRACE) &&
             !pl_is_at(parser, TOKEN_END) && !pl_is_declaration_word(parser));
    return pl_end_node(parser, reads);
}

// A strategy or a function.
static void parse_routine(Parser *parser, Syntax *node) {
    parse_signature(parser, node);
    if (pl_is_at(parser, TOKEN_COLON))
        pl_hint(parser->diagnostics, pl_unexpected(parser, "`{`"), "a result is written as in `-> int`");
    if (pl_accept(parser, TOKEN_ARROW)) node->declared = pl_parse_type(parser);
    if (pl_accept_word(parser, "for")) node->target = pl_parse_type(parser);
    if (!node->declared && pl_accept(parser, TOKEN_ARROW)) node->declared = pl_parse_type(parser);
    if (pl_peek_is_word(parser, 0, "reads")) {
        if (node->kind == SYNTAX_FUNCTION && (node->flags & IS_HOST))
            node->extra = parse_reads(parser);
        else
            pl_syntax_error(parser, PROBLEM_MISPLACED_WORD, "only a `host fn` says what it `reads`");
    }
    if (!(node->flags & IS_HOST) || pl_is_at(parser, TOKEN_OPEN_BRACE)) node->body = pl_parse_block(parser);
}

// The next word begins none of what can stand here.
static void report_non_declaration(Parser *parser, Suggestion suggestion, const char *what) {
    if (pl_explain_word(parser)) return;
    if (!pl_is_at(parser, TOKEN_NAME)) {
        pl_unexpected(parser, what);
        return;
    }
    Diagnostic *diagnostic =
        pl_syntax_error(parser, PROBLEM_NOT_A_DECLARATION, "`%s` does not begin %s", suggestion.wanted, what);
    if (suggestion.best) pl_hint(parser->diagnostics, diagnostic, "did you mean `%s`?", suggestion.best);
}

static void parse_field(Parser *parser, Syntax *node) {
    parse_typed_name(parser, node, "the name of a field");
}

static void parse_own_body(Parser *parser, Syntax *node) {
    node->body = pl_parse_block(parser);
}

static void parse_timer(Parser *parser, Syntax *node) {
    node->value = pl_parse_time(parser);
    node->body = pl_parse_block(parser);
}

static void parse_slots(Parser *parser, Syntax *node) {
    node->number = pl_parse_count(parser);
}

static const struct {
    const char *word;
    ParseRest *parse_rest;
    SyntaxKind kind;
} member_forms[] = {{"var", parse_field, SYNTAX_FIELD},    {"on", pl_parse_on, SYNTAX_ON},
                    {"idle", parse_own_body, SYNTAX_IDLE}, {"born", parse_own_body, SYNTAX_BORN},
                    {"every", parse_timer, SYNTAX_EVERY},  {"slots", parse_slots, SYNTAX_SLOTS}};

const char *pl_member_word(size_t index) {
    return index < PL_COUNT(member_forms) ? member_forms[index].word : NULL;
}

bool pl_is_member_word(const Parser *parser) {
    for (size_t i = 0; i < PL_COUNT(member_forms); i++)
        if (pl_peek_is_word(parser, 0, member_forms[i].word)) return true;
    return false;
}

static Syntax *parse_agent_member(Parser *parser) {
    Syntax *node = pl_begin_node(parser, SYNTAX_DEFAULT);
    node->doc = pl_parse_doc(parser);
    if (pl_peek(parser, 1)->kind == TOKEN_ASSIGN) {
        pl_parse_name(parser, node, "the name of a field");
        pl_accept(parser, TOKEN_ASSIGN);
        node->value = pl_parse_expression(parser);
        return pl_end_node(parser, node);
    }
    for (size_t i = 0; i < PL_COUNT(member_forms); i++) {
        if (!pl_accept_word(parser, member_forms[i].word)) continue;
        node->kind = (uint8_t)member_forms[i].kind;
        member_forms[i].parse_rest(parser, node);
        return pl_end_node(parser, node);
    }
    Suggestion suggestion = {.wanted = pl_peek_text(parser)};
    for (size_t i = 0; i < PL_COUNT(member_forms); i++) pl_suggest(&suggestion, member_forms[i].word);
    report_non_declaration(parser, suggestion,
                           "a member of an agent (`var`, `on`, `idle`, `born`, `every` or `slots`)");
    return NULL;
}

static void parse_agent(Parser *parser, Syntax *node) {
    pl_parse_name(parser, node, "the name of a type");
    if (pl_accept(parser, TOKEN_COLON)) node->target = pl_parse_type(parser);
    if (pl_is_at(parser, TOKEN_END) || pl_is_declaration_word(parser))
        pl_hint(parser->diagnostics, pl_report_missing_brace(parser),
                "for a type without members of its own, write `{}`");
    ItemList list = pl_open_braces(parser, &node->items);
    for (list.is_of_members = true; pl_has_item(parser, &list);)
        pl_add_item(&list, parse_agent_member(parser));
}

static void parse_test(Parser *parser, Syntax *node) {
    parse_name_in_quotes(parser, node, "the name of the test, in quotes");
    Syntax *body = node->body = pl_begin_node(parser, SYNTAX_BLOCK);
    for (ItemList list = pl_open_braces(parser, &body->items); pl_has_item(parser, &list);) {
        bool is_override = pl_peek_is_word(parser, 0, "override") && !pl_is_plain_name(parser, false);
        pl_add_item(&list, is_override ? pl_parse_declaration(parser) : pl_parse_statement(parser));
    }
    pl_end_node(parser, body);
}

typedef struct DeclarationForm {
    const char *word;
    ParseRest *parse_rest; // NULL for a word that goes before others
    SyntaxKind kind;
    uint16_t flags; // those that it can have; or the one that it gives
    bool is_only_host;
} DeclarationForm;

static const DeclarationForm declaration_forms[] = {
    {"import", parse_import, SYNTAX_IMPORT, 0, false},
    {"const", parse_const, SYNTAX_CONST, 0, false},
    {"enum", parse_enum, SYNTAX_ENUM, 0, false},
    {"event", parse_signature, SYNTAX_EVENT, IS_HOST, false},
    {"agent", parse_agent, SYNTAX_AGENT, IS_HOST | IS_PRIVATE, false},
    {"strategy", parse_routine, SYNTAX_STRATEGY, IS_HOST | IS_OVERRIDE, false},
    {"fn", parse_routine, SYNTAX_FUNCTION, IS_HOST | IS_OVERRIDE, false},
    {"setup", parse_own_body, SYNTAX_SETUP, 0, false},
    {"test", parse_test, SYNTAX_TEST, 0, false},
    {"command", parse_signature, SYNTAX_COMMAND, IS_HOST, true},
    {"type", parse_opaque, SYNTAX_OPAQUE, IS_HOST, true},
    {"host", NULL, SYNTAX_ERROR, IS_HOST, false},
    {"private", NULL, SYNTAX_ERROR, IS_PRIVATE, false},
    {"override", NULL, SYNTAX_ERROR, IS_OVERRIDE, false},
};

const char *pl_declaration_word(size_t index) {
    return index < PL_COUNT(declaration_forms) ? declaration_forms[index].word : NULL;
}

static const DeclarationForm *declaration_form_at(const Parser *parser) {
    for (size_t i = 0; i < PL_COUNT(declaration_forms); i++)
        if (pl_peek_is_word(parser, 0, declaration_forms[i].word)) return &declaration_forms[i];
    return NULL;
}

bool pl_is_declaration_word(const Parser *parser) {
    return declaration_form_at(parser) && !pl_is_plain_name(parser, false);
}

Syntax *pl_parse_declaration(Parser *parser) {
    Syntax *node = pl_begin_node(parser, SYNTAX_ERROR);
    node->doc = pl_parse_doc(parser);
    const DeclarationForm *form = declaration_form_at(parser), *prefix = NULL;
    if (form && !form->parse_rest) {
        prefix = form;
        parser->at++;
        form = declaration_form_at(parser);
    }
    if (!form) {
        Suggestion suggestion = {.wanted = pl_peek_text(parser)};
        for (size_t i = 0; i < PL_COUNT(declaration_forms); i++)
            pl_suggest(&suggestion, declaration_forms[i].word);
        report_non_declaration(parser, suggestion, "a declaration");
    } else if (prefix && (!form->parse_rest || !(form->flags & prefix->flags))) {
        pl_syntax_error(parser, PROBLEM_CONFLICTING_WORDS, "`%s` cannot follow `%s`", form->word,
                        prefix->word);
    } else if (form->is_only_host && !prefix) {
        pl_hint(
            parser->diagnostics,
            pl_syntax_error(parser, PROBLEM_MISPLACED_WORD, "only the game can provide a `%s`", form->word),
            "write `host %s`", form->word);
    } else {
        node->kind = (uint8_t)form->kind;
        node->flags = prefix ? prefix->flags : 0;
        parser->at++;
        form->parse_rest(parser, node);
        return pl_end_node(parser, node);
    }
    return NULL;
}
