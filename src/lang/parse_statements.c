// Statements: which one a word begins, and the steps and decorators.
#include "lang/parser.h"
#include "lang/words.h"

enum { LONGEST_LOOK_AHEAD = 256 }; // tokens

// `: type`, or NULL.
static Syntax *parse_annotation(Parser *parser) {
    return pl_accept(parser, TOKEN_COLON) ? pl_parse_type(parser) : NULL;
}

static Syntax *parse_assigned_value(Parser *parser) {
    const Token *after = pl_peek(parser, 1);
    if (!pl_peek_is_word(parser, 0, "spawn") || after->kind != TOKEN_NAME || after->begins_line)
        return pl_parse_expression(parser);
    Syntax *spawn = pl_begin_node(parser, SYNTAX_SPAWN);
    parser->at++;
    pl_parse_spawn(parser, spawn);
    return pl_end_node(parser, spawn);
}

static void parse_let(Parser *parser, Syntax *node) {
    pl_parse_name(parser, node, "the name of a variable");
    node->declared = parse_annotation(parser);
    bool can_lack_value = node->declared && (node->flags & IS_VAR);
    if (can_lack_value && !pl_is_at(parser, TOKEN_ASSIGN)) return;
    pl_require(parser, TOKEN_ASSIGN);
    node->value = parse_assigned_value(parser);
}

static void parse_var(Parser *parser, Syntax *node) {
    node->flags |= IS_VAR;
    parse_let(parser, node);
}

// A time that can be followed by `in world time`.
static Syntax *parse_time_on_clock(Parser *parser) {
    Syntax *time = pl_parse_time(parser);
    if (pl_accept_suffix(parser, "in") && pl_require_word(parser, "world") && pl_require_word(parser, "time"))
        time->flags |= IS_WORLD_TIME;
    return pl_end_node(parser, time);
}

Syntax *pl_parse_every(Parser *parser) {
    return pl_accept_suffix(parser, "every") ? pl_parse_time(parser) : NULL;
}

static void parse_wait(Parser *parser, Syntax *node) {
    if (pl_accept_word(parser, "until")) {
        node->kind = SYNTAX_WAIT_UNTIL;
        node->value = pl_parse_expression(parser);
        node->extra = pl_parse_every(parser);
    } else {
        node->value = parse_time_on_clock(parser);
    }
}

static void parse_return(Parser *parser, Syntax *node) {
    const Token *next = pl_peek(parser, 0);
    if (!next->begins_line && pl_begins_expression(next)) node->value = pl_parse_expression(parser);
}

static void parse_goto(Parser *parser, Syntax *node) {
    pl_parse_name(parser, node, "the name of a state");
}

static Syntax *parse_variable_name(Parser *parser) {
    Syntax *name = pl_begin_node(parser, SYNTAX_NAME);
    pl_parse_name(parser, name, "the name of a variable");
    return name;
}

static void parse_release(Parser *parser, Syntax *node) {
    node->value = parse_variable_name(parser);
}

static void parse_lone_value(Parser *parser, Syntax *node) {
    node->value = pl_parse_expression(parser);
}

static void parse_expect(Parser *parser, Syntax *node) {
    node->value = pl_parse_expression(parser);
    bool may_be_repeat = pl_peek_is_word(parser, 2, "in"); // as the next statement: `for x in`
    if (!may_be_repeat && pl_accept_word(parser, "for")) node->flags |= IS_LASTING;
    if (node->flags || pl_accept_suffix(parser, "within")) node->extra = pl_parse_time(parser);
}

static void parse_print(Parser *parser, Syntax *node) {
    uint32_t opener = parser->at;
    pl_require(parser, TOKEN_OPEN_PAREN);
    Syntax **end = &node->items;
    for (bool has_hole = pl_is_at(parser, TOKEN_TEXT_HEAD); has_hole;
         has_hole = pl_is_at(parser, TOKEN_TEXT_MIDDLE)) {
        Syntax *text = *end = pl_parse_string_piece(parser);
        text->next = pl_parse_expression(parser);
        end = &text->next->next;
    }
    if (pl_is_at(parser, node->items ? TOKEN_TEXT_TAIL : TOKEN_STRING))
        *end = pl_parse_string_piece(parser);
    else if (node->items)
        pl_unexpected(parser, "`}`");
    pl_accept(parser, TOKEN_COMMA);
    if (!node->items || !(pl_is_at(parser, TOKEN_CLOSE_PAREN) || pl_peek(parser, 0)->begins_line))
        pl_hint(parser->diagnostics, pl_unexpected(parser, node->items ? "`)`" : "a string"),
                "`print` takes one string, with values in braces: `print(\"hp {self.hp}\")`");
    pl_require_closer(parser, TOKEN_CLOSE_PAREN, opener);
}

// NOLINTBEGIN(misc-no-recursion): each cycle opens braces, which stops at DEEPEST_BLOCKS

static void parse_lone_body(Parser *parser, Syntax *node) {
    node->body = pl_parse_block(parser);
}

static void parse_value_and_body(Parser *parser, Syntax *node) {
    node->value = pl_parse_expression(parser);
    node->body = pl_parse_block(parser);
}

static void parse_for(Parser *parser, Syntax *node) {
    if (pl_is_at(parser, TOKEN_OPEN_PAREN))
        pl_hint(parser->diagnostics, pl_unexpected(parser, "the name of a variable"),
                "write `for i in 0..n { }` or `for x in list { }`");
    pl_parse_name(parser, node, "the name of a variable");
    pl_require_word(parser, "in");
    node->value = pl_parse_expression(parser);
    if (pl_accept(parser, TOKEN_RANGE)) node->extra = pl_parse_expression(parser);
    node->body = pl_parse_block(parser);
}

static void parse_watch(Parser *parser, Syntax *node) {
    node->value = pl_parse_expression(parser);
    node->extra = pl_parse_every(parser);
    node->body = pl_parse_block(parser);
}

static void parse_timed_body(Parser *parser, Syntax *node) {
    node->value = node->kind == SYNTAX_TIMEOUT ? parse_time_on_clock(parser) : pl_parse_time(parser);
    node->body = pl_parse_block(parser);
}

static void parse_try(Parser *parser, Syntax *node) {
    node->body = pl_parse_block(parser);
    if (pl_accept(parser, TOKEN_ELSE)) node->otherwise = pl_parse_block(parser);
}

static void parse_with(Parser *parser, Syntax *node) {
    TokenKind after = pl_peek(parser, 1)->kind;
    if (after == TOKEN_DOT || after == TOKEN_OPEN_BRACKET || after == TOKEN_OPEN_PAREN)
        pl_hint(parser->diagnostics,
                pl_syntax_error(parser, PROBLEM_UNEXPECTED_TOKEN,
                                "`with` needs a name for the agent that it holds"),
                "write `with name = value { }`");
    Syntax *name = parse_variable_name(parser);
    node->name = name->name;
    node->name_span = name->name_span;
    if (pl_accept(parser, TOKEN_ASSIGN)) {
        node->value = pl_parse_expression(parser);
    } else {
        node->flags |= IS_SHORT;
        node->value = name;
    }
    parse_try(parser, node);
}

static void parse_claim(Parser *parser, Syntax *node) {
    if (pl_peek(parser, 1)->kind == TOKEN_ASSIGN) {
        pl_parse_name(parser, node, "the name of a variable");
        pl_accept(parser, TOKEN_ASSIGN);
    }
    node->value = pl_parse_expression(parser);
    if (pl_accept_word(parser, "queued")) node->flags |= IS_QUEUED;
    if (pl_accept_word(parser, "by")) {
        pl_require_word(parser, "cost");
        node->extra = pl_parse_expression(parser);
        if (!node->flags && pl_accept_word(parser, "queued")) node->flags |= IS_QUEUED;
    }
    node->body = pl_parse_block(parser);
}

typedef struct StatementForm {
    const char *word;
    ParseRest *parse_rest; // NULL if the word is all
    SyntaxKind kind;
    bool takes_value;
} StatementForm;

static const StatementForm statement_forms[] = {
    {"let", parse_let, SYNTAX_LET, false},
    {"var", parse_var, SYNTAX_LET, false},
    {"if", pl_parse_if, SYNTAX_IF, true},
    {"wait", parse_wait, SYNTAX_WAIT, true},
    {"fail", NULL, SYNTAX_FAIL, false},
    {"return", parse_return, SYNTAX_RETURN, true},
    {"break", NULL, SYNTAX_BREAK, false},
    {"goto", parse_goto, SYNTAX_GOTO, false},
    {"print", parse_print, SYNTAX_PRINT, true},
    {"first", pl_parse_fork, SYNTAX_FIRST, false},
    {"race", pl_parse_fork, SYNTAX_RACE, false},
    {"all", pl_parse_fork, SYNTAX_ALL, false},
    {"prefer", pl_parse_prefer, SYNTAX_PREFER, false},
    {"utility", pl_parse_utility, SYNTAX_UTILITY, false},
    {"pick", pl_parse_pick, SYNTAX_PICK, false},
    {"loop", parse_lone_body, SYNTAX_LOOP, false},
    {"while", parse_value_and_body, SYNTAX_WHILE, true},
    {"for", parse_for, SYNTAX_FOR, true},
    {"repeat", parse_value_and_body, SYNTAX_REPEAT, true},
    {"retry", parse_value_and_body, SYNTAX_RETRY, true},
    {"states", pl_parse_states, SYNTAX_STATES, false},
    {"guard", parse_watch, SYNTAX_GUARD, true},
    {"until", parse_watch, SYNTAX_UNTIL, true},
    {"timeout", parse_timed_body, SYNTAX_TIMEOUT, true},
    {"try", parse_try, SYNTAX_TRY, false},
    {"with", parse_with, SYNTAX_WITH, false},
    {"claim", parse_claim, SYNTAX_CLAIM, true},
    {"cooldown", parse_timed_body, SYNTAX_COOLDOWN, true},
    {"restartable", parse_lone_body, SYNTAX_RESTARTABLE, false},
    {"fragile", parse_lone_body, SYNTAX_FRAGILE, false},
    {"commit", parse_lone_body, SYNTAX_COMMIT, false},
    {"defer", parse_lone_body, SYNTAX_DEFER, false},
    {"release", parse_release, SYNTAX_RELEASE, false},
    {"send", pl_parse_send, SYNTAX_SEND, false},
    {"emit", pl_parse_emit, SYNTAX_EMIT, false},
    {"on", pl_parse_on, SYNTAX_ON, false},
    {"await", pl_parse_await, SYNTAX_AWAIT, false},
    {"listen", pl_parse_listen, SYNTAX_LISTEN, false},
    {"order", pl_parse_order, SYNTAX_ORDER, true},
    {"direct", pl_parse_order, SYNTAX_DIRECT, true},
    {"interrupt", pl_parse_interrupt, SYNTAX_INTERRUPT, false},
    {"spawn", pl_parse_spawn, SYNTAX_SPAWN, false},
    {"destroy", parse_lone_value, SYNTAX_DESTROY, true},
    {"expect", parse_expect, SYNTAX_EXPECT, true},
};

const char *pl_statement_word(size_t index) {
    return index < PL_COUNT(statement_forms) ? statement_forms[index].word : NULL;
}

// `wait[i] = 1` and `order[i].x += 1` assign, whereas `return [i]` and `if [i].count > 0` do not.
static bool is_item_assigned(const Parser *parser) {
    uint32_t depth = 0;
    for (uint32_t ahead = 1; ahead < LONGEST_LOOK_AHEAD; ahead++) {
        TokenKind kind = pl_peek(parser, ahead)->kind;
        if (kind == TOKEN_OPEN_BRACKET)
            depth++;
        else if (depth)
            depth -= kind == TOKEN_CLOSE_BRACKET;
        else if (kind == TOKEN_DOT)
            ahead++;
        else
            return pl_is_assignment(kind);
    }
    return false;
}

bool pl_is_plain_name(const Parser *parser, bool takes_value) {
    const Token *after = pl_peek(parser, 1);
    if (after->kind == TOKEN_OPEN_BRACKET) return !takes_value || is_item_assigned(parser);
    if (after->kind == TOKEN_OPEN_PAREN)
        return !after->begins_line && (!takes_value || pl_peek(parser, 2)->kind == TOKEN_CLOSE_PAREN);
    return pl_is_assignment(after->kind) || after->kind == TOKEN_DOT;
}

static const StatementForm *statement_form_at(const Parser *parser) {
    for (size_t i = 0; i < PL_COUNT(statement_forms); i++) {
        const StatementForm *form = &statement_forms[i];
        if (pl_peek_is_word(parser, 0, form->word))
            return pl_is_plain_name(parser, form->takes_value) ? NULL : form;
    }
    return NULL;
}

bool pl_is_statement_word(const Parser *parser) {
    return statement_form_at(parser) != NULL;
}

// The beginning of a statement has been read as `node`, and it is neither an assignment nor a call.
static void report_non_statement(Parser *parser, const Syntax *node) {
    const Token *next = pl_peek(parser, 0);
    bool is_sign = next->kind == TOKEN_PLUS || next->kind == TOKEN_MINUS;
    if (is_sign && pl_peek(parser, 1)->kind == next->kind && pl_peek_touches(parser, 1)) {
        const char *sign = pl_token_spelling(next->kind);
        pl_hint(parser->diagnostics,
                pl_syntax_error(parser, PROBLEM_FOREIGN_SYNTAX, "there is no `%s%s` in Ploy", sign, sign),
                "write `%s= 1`", sign);
        return;
    }
    if (next->is_suspect && !next->begins_line) parser->is_lost = true;
    if (parser->is_lost) return;

    bool is_word = node->kind == SYNTAX_NAME || node->kind == SYNTAX_CALL;
    parser->at = parser->item_start;
    if (is_word && pl_explain_word(parser)) return;
    Suggestion suggestion = {.wanted = is_word ? node->name : ""};
    for (size_t i = 0; i < PL_COUNT(statement_forms); i++) pl_suggest(&suggestion, statement_forms[i].word);
    pl_suggest(&suggestion, pl_token_spelling(TOKEN_ELSE));

    Diagnostic *diagnostic =
        is_word
            ? pl_syntax_error(parser, PROBLEM_NOT_A_STATEMENT, "`%s` does not begin a statement", node->name)
            : pl_syntax_error(parser, PROBLEM_NOT_A_STATEMENT, "this value does nothing by itself");
    if (next->kind == TOKEN_EQUAL)
        pl_hint(parser->diagnostics, diagnostic, "to assign, write `=`");
    else if (suggestion.best)
        pl_hint(parser->diagnostics, diagnostic, "did you mean `%s`?", suggestion.best);
    else if (is_word &&
             (next->begins_line || next->kind == TOKEN_CLOSE_BRACE || next->kind == TOKEN_SEMICOLON))
        pl_hint(parser->diagnostics, diagnostic, "to call it, write `%s()`", node->name);
    else if (is_word &&
             (next->kind == TOKEN_COLON || (next->kind == TOKEN_NAME && next[1].kind == TOKEN_ASSIGN)))
        pl_hint(parser->diagnostics, diagnostic, "a variable is declared as in `var name: type = value`");
}

static Syntax *parse_assignment_or_call(Parser *parser) {
    Syntax *target = pl_parse_postfix(parser);
    const Token *next = pl_peek(parser, 0);
    if (pl_is_assignment(next->kind)) {
        Syntax *node = pl_begin_node(parser, SYNTAX_ASSIGN);
        node->first_token = target->first_token;
        node->target = target;
        // The operators are listed in the same order with and without their `=`.
        node->token = next->kind == TOKEN_ASSIGN ? TOKEN_ASSIGN
                                                 : (uint8_t)(next->kind - TOKEN_PLUS_ASSIGN + TOKEN_PLUS);
        parser->at++;
        node->value = parse_assigned_value(parser);
        return pl_end_node(parser, node);
    }
    bool has_body = next->kind == TOKEN_OPEN_BRACE && !next->begins_line;
    if ((target->kind == SYNTAX_CALL || target->kind == SYNTAX_METHOD) && !has_body) return target;
    report_non_statement(parser, target);
    return NULL;
}

Syntax *pl_parse_statement(Parser *parser) {
    const StatementForm *form = statement_form_at(parser);
    if (form) {
        Syntax *node = pl_begin_node(parser, form->kind);
        parser->at++;
        if (form->parse_rest) form->parse_rest(parser, node);
        return pl_end_node(parser, node);
    }
    if (pl_is_at(parser, TOKEN_OPEN_BRACE)) return pl_parse_block(parser);
    if (pl_is_at(parser, TOKEN_NAME) || pl_is_at(parser, TOKEN_SELF)) return parse_assignment_or_call(parser);
    if (pl_is_at(parser, TOKEN_ELSE))
        pl_syntax_error(parser, PROBLEM_MISPLACED_WORD, "this `else` follows no `if`, `try` or `with`");
    pl_unexpected(parser, "a statement");
    return NULL;
}

Syntax *pl_parse_block(Parser *parser) {
    Syntax *block = pl_begin_node(parser, SYNTAX_BLOCK);
    for (ItemList list = pl_open_braces(parser, &block->items); pl_has_item(parser, &list);)
        pl_add_item(&list, pl_parse_statement(parser));
    return pl_end_node(parser, block);
}

// NOLINTEND(misc-no-recursion)
