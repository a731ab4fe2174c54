// Expressions, by precedence climbing; and types and times.
#include "lang/limits.h"
#include "lang/parser.h"

// How tightly an operator binds.
typedef enum Tightness {
    BINDS_NOTHING,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_BIT_OR,
    BINDS_BIT_XOR,
    BINDS_BIT_AND,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_AS,
    BINDS_SIGN,
} Tightness;

static Tightness tightness_of_next(const Parser *parser) {
    switch (pl_peek(parser, 0)->kind) {
    case TOKEN_OR: return BINDS_OR;
    case TOKEN_AND: return BINDS_AND;
    case TOKEN_EQUAL:
    case TOKEN_UNEQUAL:
    case TOKEN_LESS:
    case TOKEN_AT_MOST:
    case TOKEN_GREATER:
    case TOKEN_AT_LEAST: return BINDS_COMPARISON;
    case TOKEN_BIT_OR: return BINDS_BIT_OR;
    case TOKEN_BIT_XOR: return BINDS_BIT_XOR;
    case TOKEN_BIT_AND: return BINDS_BIT_AND;
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT:
    case TOKEN_SHIFT_LOGICAL: return BINDS_SHIFT;
    case TOKEN_PLUS:
    case TOKEN_MINUS: return BINDS_SUM;
    case TOKEN_TIMES:
    case TOKEN_DIVIDE:
    case TOKEN_REMAINDER: return BINDS_PRODUCT;
    default:
        return pl_is_at_suffix(parser, "is")   ? BINDS_COMPARISON
               : pl_is_at_suffix(parser, "as") ? BINDS_AS
                                               : BINDS_NOTHING;
    }
}

bool pl_begins_expression(const Token *token) {
    TokenKind kind = token->kind;
    return (kind >= TOKEN_BAD && kind <= TOKEN_TEXT_HEAD) || (kind >= TOKEN_NOT && kind <= TOKEN_SELF) ||
           kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_MINUS ||
           kind == TOKEN_BIT_NOT;
}

static Syntax *expression_too_deep(Parser *parser) {
    Diagnostic *diagnostic = pl_syntax_error(
        parser, PROBLEM_EXPRESSION_TOO_DEEP,
        "this expression has more than %d operators and brackets in one chain", DEEPEST_EXPRESSION);
    pl_hint(parser->diagnostics, diagnostic, "name some of its parts with `let`");
    parser->height = 0;
    return pl_begin_node(parser, SYNTAX_ERROR);
}

// Ends a node that is one higher than the last expression that was read, and than `other_height`.
static Syntax *end_operator_node(Parser *parser, Syntax *node, uint32_t other_height) {
    parser->height = (parser->height > other_height ? parser->height : other_height) + 1;
    return parser->height > DEEPEST_EXPRESSION ? expression_too_deep(parser) : pl_end_node(parser, node);
}

// A node whose first part has been read already.
static Syntax *begin_node_around(Parser *parser, SyntaxKind kind, Syntax *target) {
    Syntax *node = pl_begin_node(parser, kind);
    node->first_token = target->first_token;
    node->target = target;
    return node;
}

static Syntax *parse_type_name(Parser *parser) {
    Syntax *type = pl_begin_node(parser, SYNTAX_TYPE);
    pl_parse_name(parser, type, "the name of a type");
    if (pl_accept(parser, TOKEN_QUESTION)) type->flags |= IS_WEAK;
    return pl_end_node(parser, type);
}

Syntax *pl_parse_type(Parser *parser) {
    Syntax *type = parse_type_name(parser);
    uint32_t opener = parser->at;
    if (pl_accept(parser, TOKEN_OPEN_BRACKET)) {
        type->flags |= IS_LIST;
        type->number = pl_parse_count(parser);
        pl_require_closer(parser, TOKEN_CLOSE_BRACKET, opener);
    }
    return pl_end_node(parser, type);
}

// NOLINTBEGIN(misc-no-recursion): each cycle passes through parse_operators, which stops at
// DEEPEST_EXPRESSION

static Syntax *parse_argument(Parser *parser) {
    Syntax *argument = pl_begin_node(parser, SYNTAX_ARGUMENT);
    TokenKind after = pl_peek(parser, 1)->kind;
    if (after == TOKEN_COLON || (after == TOKEN_ASSIGN && pl_is_at(parser, TOKEN_NAME))) {
        pl_parse_name(parser, argument, "the name of an argument");
        if (!pl_accept(parser, TOKEN_COLON))
            pl_hint(parser->diagnostics, pl_unexpected(parser, "`:`"),
                    "an argument is named as in `%s: value`", argument->name);
    }
    argument->value = pl_parse_expression(parser);
    return pl_end_node(parser, argument);
}

Syntax *pl_parse_arguments(Parser *parser) {
    return pl_parse_bracketed(parser, TOKEN_OPEN_PAREN, parse_argument);
}

Syntax *pl_parse_call(Parser *parser, const char *what) {
    Syntax *call = pl_begin_node(parser, SYNTAX_CALL);
    pl_parse_name(parser, call, what);
    if (!pl_is_at(parser, TOKEN_OPEN_PAREN))
        pl_hint(parser->diagnostics, pl_unexpected(parser, "`(`"), "without arguments, write `%s()`",
                call->name);
    call->items = pl_parse_arguments(parser);
    return end_operator_node(parser, call, 0);
}

static bool opens_arguments(const Token *token) {
    return token->kind == TOKEN_OPEN_PAREN && !token->begins_line;
}

static Syntax *parse_choice(Parser *parser) {
    Syntax *node = pl_begin_node(parser, SYNTAX_CHOICE);
    parser->at++;
    node->target = pl_parse_expression(parser);
    uint32_t height = parser->height;
    pl_require_word(parser, "then");
    node->value = pl_parse_expression(parser);
    if (parser->height > height) height = parser->height;
    pl_require(parser, TOKEN_ELSE);
    node->otherwise = pl_parse_expression(parser);
    return end_operator_node(parser, node, height);
}

static Syntax *parse_named_operand(Parser *parser) {
    bool is_choice = parser->at != parser->item_start && pl_peek_is_word(parser, 0, "if");
    if (is_choice && pl_begins_expression(pl_peek(parser, 1))) return parse_choice(parser);
    if (opens_arguments(pl_peek(parser, 1))) return pl_parse_call(parser, "a name");
    Syntax *node = pl_begin_node(parser, SYNTAX_NAME);
    pl_parse_name(parser, node, "a name");
    return node;
}

static Syntax *parse_operand(Parser *parser) {
    TokenKind kind = pl_peek(parser, 0)->kind;
    parser->height = 0;
    if (kind == TOKEN_NAME) return parse_named_operand(parser);
    if (kind >= TOKEN_INT && kind <= TOKEN_DURATION) return pl_parse_number(parser, false);
    if (kind == TOKEN_STRING || kind == TOKEN_TEXT_HEAD) return pl_parse_string(parser, "a string");

    Syntax *node = pl_begin_node(parser, SYNTAX_ERROR);
    if (pl_accept(parser, TOKEN_TRUE) || pl_accept(parser, TOKEN_FALSE)) {
        node->kind = SYNTAX_BOOL;
        node->number = kind == TOKEN_TRUE;
    } else if (pl_accept(parser, TOKEN_NONE) || pl_accept(parser, TOKEN_SELF)) {
        node->kind = kind == TOKEN_NONE ? SYNTAX_NONE : SYNTAX_SELF;
    } else if (kind == TOKEN_OPEN_BRACKET) {
        node->kind = SYNTAX_LIST;
        node->items = pl_parse_bracketed(parser, kind, pl_parse_expression);
        return end_operator_node(parser, node, 0);
    } else if (pl_accept(parser, TOKEN_OPEN_PAREN)) {
        node->kind = SYNTAX_GROUP;
        node->value = pl_parse_expression(parser);
        pl_require_closer(parser, TOKEN_CLOSE_PAREN, node->first_token);
        return end_operator_node(parser, node, 0);
    } else {
        pl_unexpected(parser, "a value");
    }
    return node;
}

Syntax *pl_parse_postfix(Parser *parser) {
    Syntax *node = parse_operand(parser);
    for (;;) {
        uint32_t height = parser->height, opener = parser->at;
        if (pl_accept(parser, TOKEN_DOT)) {
            node = begin_node_around(parser, SYNTAX_MEMBER, node);
            pl_parse_name(parser, node, "the name of a field");
            if (opens_arguments(pl_peek(parser, 0))) {
                node->kind = SYNTAX_METHOD;
                node->items = pl_parse_arguments(parser);
            }
        } else if (pl_accept(parser, TOKEN_OPEN_BRACKET)) {
            node = begin_node_around(parser, SYNTAX_INDEX, node);
            node->value = pl_parse_expression(parser);
            pl_require_closer(parser, TOKEN_CLOSE_BRACKET, opener);
        } else {
            return node;
        }
        node = end_operator_node(parser, node, height);
    }
}

static Syntax *parse_operators(Parser *parser, Tightness loosest);

static Syntax *parse_prefixed(Parser *parser) {
    TokenKind kind = pl_peek(parser, 0)->kind;
    if (kind != TOKEN_NOT && kind != TOKEN_MINUS && kind != TOKEN_BIT_NOT) return pl_parse_postfix(parser);
    Syntax *node = pl_begin_node(parser, SYNTAX_UNARY);
    node->token = (uint8_t)kind;
    parser->at++;
    parser->height = 0;
    node->value = kind == TOKEN_MINUS && pl_is_at(parser, TOKEN_INT)
                      ? pl_parse_number(parser, true)
                      : parse_operators(parser, kind == TOKEN_NOT ? BINDS_NOT : BINDS_SIGN);
    return end_operator_node(parser, node, 0);
}

static void parse_after_is(Parser *parser, Syntax *node) {
    if (pl_accept(parser, TOKEN_NOT)) node->flags |= IS_NEGATED;
    if (pl_peek(parser, 1)->kind == TOKEN_NAME && pl_accept_word(parser, "doing")) {
        node->kind = SYNTAX_IS_DOING;
        pl_parse_name(parser, node, "the name of a strategy");
        return;
    }
    node->kind = SYNTAX_IS;
    if (pl_is_at(parser, TOKEN_NONE))
        pl_hint(parser->diagnostics, pl_unexpected(parser, "the name of a type"), "write `e %s none`",
                node->flags ? "!=" : "==");
    node->declared = parse_type_name(parser);
}

static Syntax *parse_infix(Parser *parser, Syntax *left, Tightness tightness) {
    uint32_t height = parser->height;
    Syntax *node = begin_node_around(parser, SYNTAX_BINARY, left);
    TokenKind kind = pl_peek(parser, 0)->kind;
    parser->at++;
    if (kind != TOKEN_NAME) {
        node->token = (uint8_t)kind;
        node->value = parse_operators(parser, tightness + 1);
    } else if (tightness == BINDS_COMPARISON) {
        parse_after_is(parser, node);
    } else {
        node->kind = SYNTAX_AS;
        node->declared = parse_type_name(parser);
    }
    return end_operator_node(parser, node, height);
}

// An expression whose operators bind at least as tightly as `loosest`.
static Syntax *parse_operators(Parser *parser, Tightness loosest) {
    if (parser->open_operands > DEEPEST_EXPRESSION) return expression_too_deep(parser);
    parser->open_operands++;
    Syntax *node = parse_prefixed(parser);
    for (Tightness next; (next = tightness_of_next(parser)) >= loosest;)
        node = parse_infix(parser, node, next);
    parser->open_operands--;
    return node;
}

Syntax *pl_parse_expression(Parser *parser) {
    Syntax *node = parse_operators(parser, BINDS_OR);
    if (pl_is_at(parser, TOKEN_ASSIGN) && !pl_peek(parser, 0)->begins_line) {
        Diagnostic *diagnostic = pl_syntax_error(parser, PROBLEM_ASSIGNMENT_AS_VALUE,
                                                 "`=` assigns, and cannot be part of a value");
        pl_hint(parser->diagnostics, diagnostic, "to compare, write `==`");
    }
    return node;
}

// NOLINTEND(misc-no-recursion)

Syntax *pl_parse_time(Parser *parser) {
    Syntax *time = pl_begin_node(parser, SYNTAX_TIME);
    time->value = pl_parse_expression(parser);
    if (pl_accept_suffix(parser, "ticks") || pl_accept_suffix(parser, "tick")) time->flags |= IS_TICKS;
    return pl_end_node(parser, time);
}
