// Numbers and strings, as nodes with their values.
#include "lang/lexer.h"
#include "lang/parser.h"

static void read_int_value(Parser *parser, Syntax *node, const char *text, size_t length, bool is_negated) {
    uint64_t value = pl_int_token_value(text, length);
    bool is_hex = length > 2 && (text[1] == 'x' || text[1] == 'X');
    if (value > UINT32_MAX) {
        Diagnostic *diagnostic = pl_report(parser->diagnostics, PROBLEM_NUMBER_TOO_LARGE, node,
                                           "this number does not fit in the 32 bits of an `int`");
        pl_hint(parser->diagnostics, diagnostic, "the largest is 2147483647; for a `float`, write a point");
        return;
    }
    node->number = (int32_t)(value > INT32_MAX ? (int64_t)value - ((int64_t)1 << 32) : (int64_t)value);
    if (is_hex || value <= (uint64_t)INT32_MAX + is_negated) return;
    Diagnostic *diagnostic =
        pl_report(parser->diagnostics, PROBLEM_NUMBER_WRAPS, node,
                  "this number is too large for an `int`, and wraps to %ld", (long)node->number);
    pl_hint(parser->diagnostics, diagnostic, "if its bits are what counts, write `0x%lX`",
            (unsigned long)value);
}

Syntax *pl_parse_number(Parser *parser, bool is_negated) {
    const Token *token = pl_peek(parser, 0);
    const char *text = parser->file->text + token->span.start;
    size_t length = token->span.end - token->span.start;
    Syntax *node = pl_begin_node(parser, token->kind == TOKEN_FLOAT      ? SYNTAX_FLOAT
                                         : token->kind == TOKEN_DURATION ? SYNTAX_DURATION
                                                                         : SYNTAX_INT);
    if (pl_accept(parser, TOKEN_INT))
        read_int_value(parser, node, text, length, is_negated);
    else if (!pl_accept(parser, TOKEN_FLOAT) && !pl_accept(parser, TOKEN_DURATION))
        pl_unexpected(parser, "a number");
    else if (!pl_real_token_value(text, length, &node->real))
        pl_report(parser->diagnostics, PROBLEM_NUMBER_TOO_LARGE, node,
                  "this number is too large for a `float`, which ends near 3.4e38");
    return node;
}

int32_t pl_parse_count(Parser *parser) {
    if (pl_is_at(parser, TOKEN_INT)) return pl_parse_number(parser, false)->number;
    pl_unexpected(parser, "a whole number");
    return 1;
}

Syntax *pl_parse_string_piece(Parser *parser) {
    Syntax *node = pl_begin_node(parser, SYNTAX_STRING);
    Span span = node->name_span = pl_peek(parser, 0)->span;
    const char *text = parser->file->text;
    char *to = pl_arena_take(parser->arena, span.end - span.start, 1);
    node->name = to ? to : "";
    for (uint32_t at = span.start + 1; to && at + 1 < span.end; at++) {
        char byte = *to++ = text[at];
        at += (byte == '"' || byte == '{' || byte == '}') && text[at + 1] == byte;
    }
    parser->at++;
    return node;
}

Syntax *pl_parse_string(Parser *parser, const char *what) {
    if (pl_is_at(parser, TOKEN_STRING)) return pl_parse_string_piece(parser);
    if (pl_is_at(parser, TOKEN_TEXT_HEAD)) {
        Diagnostic *diagnostic = pl_syntax_error(parser, PROBLEM_BRACE_IN_STRING,
                                                 "only the string of a `print` can have values in braces");
        pl_hint(parser->diagnostics, diagnostic, "for the braces themselves, write `{{` and `}}`");
    }
    pl_unexpected(parser, what);
    Syntax *node = pl_begin_node(parser, SYNTAX_ERROR);
    node->name = "";
    return node;
}
