// The statements that have arms: choices, forks and state machines.
#include "lang/parser.h"

// The arm's keyword has been passed, and is its first token.
static Syntax *parse_arm(Parser *parser) {
    Syntax *arm = pl_begin_node(parser, SYNTAX_ARM);
    arm->first_token--;
    arm->value = pl_parse_expression(parser);
    arm->body = pl_parse_block(parser);
    return pl_end_node(parser, arm);
}

void pl_parse_if(Parser *parser, Syntax *node) {
    for (Syntax **end = &node->items;; end = &(*end)->next) {
        *end = parse_arm(parser);
        if (!pl_accept(parser, TOKEN_ELSE)) return;
        if (pl_accept_word(parser, "if")) continue;
        if (!pl_begins_expression(pl_peek(parser, 0)) || parser->unclosed < 0) break;
        pl_unexpected(parser, "`{` or `if`");
    }
    node->otherwise = pl_parse_block(parser);
}

void pl_parse_fork(Parser *parser, Syntax *node) {
    for (ItemList list = pl_open_braces(parser, &node->items); pl_has_item(parser, &list);)
        pl_add_item(&list, pl_parse_statement(parser));
}

static void parse_arms(Parser *parser, Syntax *node, const char *word) {
    for (ItemList list = pl_open_braces(parser, &node->items); pl_has_item(parser, &list);) {
        if (node->otherwise)
            pl_syntax_error(parser, PROBLEM_MISPLACED_WORD, "nothing can follow the `else` of a `prefer`");
        else if (node->kind == SYNTAX_PREFER && pl_accept(parser, TOKEN_ELSE))
            node->otherwise = pl_parse_block(parser);
        else if (pl_require_word(parser, word))
            pl_add_item(&list, parse_arm(parser));
    }
}

void pl_parse_prefer(Parser *parser, Syntax *node) {
    node->extra = pl_parse_every(parser);
    parse_arms(parser, node, "when");
}

void pl_parse_utility(Parser *parser, Syntax *node) {
    node->extra = pl_parse_every(parser);
    if (pl_accept_word(parser, "margin")) node->value = pl_parse_expression(parser);
    if (!node->extra) node->extra = pl_parse_every(parser);
    parse_arms(parser, node, "score");
}

void pl_parse_pick(Parser *parser, Syntax *node) {
    parse_arms(parser, node, "weight");
}

static Syntax *parse_transition(Parser *parser) {
    Syntax *transition = pl_begin_node(parser, SYNTAX_TRANSITION);
    parser->at++;
    transition->value = pl_parse_expression(parser);
    Syntax *jump = transition->target = pl_begin_node(parser, SYNTAX_GOTO);
    pl_require_word(parser, "goto");
    pl_parse_name(parser, jump, "the name of a state");
    pl_end_node(parser, jump);
    return pl_end_node(parser, transition);
}

// Its body reaches from brace to brace, and so takes in the tokens of the transitions.
static Syntax *parse_state(Parser *parser) {
    Syntax *state = pl_begin_node(parser, SYNTAX_STATE), **end = &state->items;
    if (!pl_require_word(parser, "state")) return NULL;
    pl_parse_name(parser, state, "the name of a state");
    Syntax *body = state->body = pl_begin_node(parser, SYNTAX_BLOCK);
    for (ItemList list = pl_open_braces(parser, &body->items); pl_has_item(parser, &list);) {
        if (!pl_peek_is_word(parser, 0, "when") || pl_is_plain_name(parser, true)) {
            pl_add_item(&list, pl_parse_statement(parser));
        } else if (body->items) {
            pl_explain_word(parser);
        } else {
            *end = parse_transition(parser);
            end = &(*end)->next;
        }
    }
    pl_end_node(parser, body);
    return pl_end_node(parser, state);
}

void pl_parse_states(Parser *parser, Syntax *node) {
    node->extra = pl_parse_every(parser);
    for (ItemList list = pl_open_braces(parser, &node->items); pl_has_item(parser, &list);)
        pl_add_item(&list, parse_state(parser));
}
