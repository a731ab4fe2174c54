// The statements about events and other agents.
#include "lang/parser.h"

void pl_parse_emit(Parser *parser, Syntax *node) {
    node->value = pl_parse_call(parser, "the name of an event");
}

void pl_parse_send(Parser *parser, Syntax *node) {
    pl_parse_emit(parser, node);
    if (!pl_accept_word(parser, "to"))
        pl_hint(parser->diagnostics, pl_unexpected(parser, "`to`"), "to tell all who listen, write `emit`");
    node->target = pl_parse_expression(parser);
}

static Syntax *parse_binding(Parser *parser) {
    Syntax *binding = pl_begin_node(parser, SYNTAX_BINDING);
    pl_parse_name(parser, binding, "a name for a part of the event");
    if (pl_is_at(parser, TOKEN_COLON))
        pl_hint(parser->diagnostics, pl_unexpected(parser, "`,` or `)`"),
                "a pattern has only names, which take their types from the event");
    return binding;
}

static Syntax *parse_from(Parser *parser) {
    return pl_accept_suffix(parser, "from") ? pl_parse_expression(parser) : NULL;
}

static void parse_event_pattern(Parser *parser, Syntax *node) {
    pl_parse_name(parser, node, "the name of an event");
    if (pl_is_at(parser, TOKEN_OPEN_PAREN))
        node->items = pl_parse_bracketed(parser, TOKEN_OPEN_PAREN, parse_binding);
    else
        node->flags |= IS_SHORT;
    node->target = parse_from(parser);
}

void pl_parse_on(Parser *parser, Syntax *node) {
    parse_event_pattern(parser, node);
    node->body = pl_parse_block(parser);
}

void pl_parse_await(Parser *parser, Syntax *node) {
    parse_event_pattern(parser, node);
    if (pl_accept_suffix(parser, "where")) node->value = pl_parse_expression(parser);
}

void pl_parse_listen(Parser *parser, Syntax *node) {
    pl_parse_name(parser, node, "the name of an event");
    node->target = parse_from(parser);
    if (pl_accept_suffix(parser, "keep"))
        node->number = pl_parse_count(parser);
    else
        node->flags |= IS_SHORT;
}

// Passes a word that can be given once, unless `clashes` says that it or its opposite has been.
static bool accept_option(Parser *parser, const char *word, bool clashes, const char *rule) {
    if (clashes && pl_is_at_suffix(parser, word))
        pl_syntax_error(parser, PROBLEM_CONFLICTING_WORDS, "this `%s` is one too many: %s", word, rule);
    return pl_accept_suffix(parser, word);
}

void pl_parse_order(Parser *parser, Syntax *node) {
    node->target = pl_parse_expression(parser);
    pl_require_word(parser, "to");
    node->value = pl_parse_call(parser, "the name of a strategy");
    while (node->kind == SYNTAX_ORDER) {
        if (accept_option(parser, "queued", node->flags, "an order is queued once"))
            node->flags |= IS_QUEUED;
        else if (accept_option(parser, "overriding", node->extra, "an order overrides up to one priority"))
            node->extra = pl_parse_expression(parser);
        else
            return;
    }
}

void pl_parse_interrupt(Parser *parser, Syntax *node) {
    const char *one_manner = "an interrupt is either `queued` or `replacing`";
    node->value = pl_parse_call(parser, "the name of a strategy");
    for (;;) {
        if (accept_option(parser, "queued", node->flags, one_manner))
            node->flags |= IS_QUEUED;
        else if (accept_option(parser, "replacing", node->flags, one_manner))
            node->flags |= IS_REPLACING;
        else if (accept_option(parser, "priority", node->extra, "an interrupt has one priority"))
            node->extra = pl_parse_expression(parser);
        else
            return;
    }
}

void pl_parse_spawn(Parser *parser, Syntax *node) {
    const Syntax *call = pl_parse_call(parser, "the name of a type");
    node->name = call->name ? call->name : "";
    node->name_span = call->name_span;
    node->items = call->items;
    if (pl_accept_suffix(parser, "only")) {
        node->flags |= IS_ONLY;
        pl_require_word(parser, "doing");
    } else if (!pl_accept_suffix(parser, "doing")) {
        return;
    }
    node->value = pl_parse_call(parser, "the name of a strategy");
}
