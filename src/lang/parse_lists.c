// Lists of items in brackets and braces, which is also where the parser recovers from errors. Indentation has
// no meaning in a correct file; in one whose braces do not add up, it tells where the mistake is.
#include "lang/limits.h"
#include "lang/parser.h"

Syntax *pl_parse_bracketed(Parser *parser, TokenKind opener, ParseItem *parse_item) {
    TokenKind closer = opener == TOKEN_OPEN_PAREN ? TOKEN_CLOSE_PAREN : TOKEN_CLOSE_BRACKET;
    uint32_t open = parser->at, height = 0;
    Syntax *items = NULL, **end = &items;
    parser->height = 0;
    if (!pl_require(parser, opener)) return NULL;
    while (!pl_is_at(parser, closer) && !pl_is_at(parser, TOKEN_END) && !pl_is_at(parser, TOKEN_OPEN_BRACE)) {
        *end = parse_item(parser);
        end = &(*end)->next;
        if (parser->height > height) height = parser->height;
        if (pl_accept(parser, TOKEN_COMMA)) continue;
        const Token *next = pl_peek(parser, 0);
        if (pl_begins_expression(next) && !next->begins_line)
            pl_unexpected(parser, closer == TOKEN_CLOSE_PAREN ? "`,` or `)`" : "`,` or `]`");
        break;
    }
    pl_require_closer(parser, closer, open);
    parser->height = height;
    return items;
}

// Whether a token begins a line that is no part of the item that began with `start`.
static bool is_past_item(const Token *token, const Token *start) {
    if (!token->begins_line || token == start || token->indent > start->indent) return false;
    bool goes_on = token->kind == TOKEN_ELSE || token->kind == TOKEN_OPEN_BRACE ||
                   token->kind == TOKEN_CLOSE_PAREN || token->kind == TOKEN_CLOSE_BRACKET;
    return !goes_on;
}

// A lost parser passes the rest of its item, with any blocks in it.
static void skip_rest_of_item(Parser *parser, const ItemList *list) {
    const Token *tokens = parser->file->tokens.items, *start = &tokens[parser->item_start];
    uint32_t depth = 0;
    for (; tokens[parser->at].kind != TOKEN_END; parser->at++) {
        const Token *token = &tokens[parser->at];
        if (token->kind == TOKEN_CLOSE_BRACE && depth) {
            depth--;
        } else if (token->kind == TOKEN_CLOSE_BRACE) {
            bool is_own = token->begins_line && token->indent >= start->indent && parser->unclosed < 0;
            if (!list->is_file && !is_own) break;
            parser->unclosed += parser->unclosed < 0;
        } else if (is_past_item(token, start) && (!depth || parser->unclosed > 0)) {
            break;
        } else if (token->kind == TOKEN_OPEN_BRACE) {
            depth++;
        }
    }
    parser->unclosed -= (int32_t)depth;
    parser->is_lost = false;
}

Diagnostic *pl_report_missing_brace(Parser *parser) {
    const Token *next = &parser->file->tokens.items[parser->at];
    if (!next->begins_line) return pl_unexpected(parser, "`{`");
    Diagnostic *diagnostic =
        pl_syntax_error(parser, PROBLEM_UNEXPECTED_TOKEN, "expected `{` at the end of this line");
    if (diagnostic) diagnostic->span = (Span){next[-1].span.end, next[-1].span.end};
    return diagnostic;
}

// Finds where the items begin when a `{` is not next: at the item's next one, if it has one. In a file with a
// `}` to spare, it is taken to be missing right here, or at the end of a line that has another error.
static void recover_open_brace(Parser *parser) {
    const Token *tokens = parser->file->tokens.items, *start = &tokens[parser->item_start];
    bool was_lost = parser->is_lost;
    pl_report_missing_brace(parser);

    for (; !is_past_item(&tokens[parser->at], start) && tokens[parser->at].kind != TOKEN_END; parser->at++) {
        const Token *token = &tokens[parser->at];
        bool is_missing = parser->unclosed < 0 && (!was_lost || token->begins_line);
        if (token->kind == TOKEN_OPEN_BRACE || is_missing) {
            parser->unclosed += token->kind != TOKEN_OPEN_BRACE;
            parser->is_lost = false;
        }
        if (!parser->is_lost || token->kind == TOKEN_CLOSE_BRACE) return;
    }
}

ItemList pl_open_braces(Parser *parser, Syntax **items) {
    ItemList list = {.end = items, .owner = parser->item_start};
    if (!pl_is_at(parser, TOKEN_OPEN_BRACE)) recover_open_brace(parser);
    if (parser->blocks == DEEPEST_BLOCKS) {
        Diagnostic *diagnostic = pl_syntax_error(parser, PROBLEM_BLOCKS_TOO_DEEP,
                                                 "more than %d blocks are inside each other", DEEPEST_BLOCKS);
        pl_hint(parser->diagnostics, diagnostic, "move some of them to a strategy or function");
    }
    if (parser->is_lost) return list;
    pl_accept(parser, TOKEN_OPEN_BRACE);
    parser->blocks++;
    list.opener = parser->at - 1;
    list.mistake_line = parser->mistake_line;
    list.is_open = true;
    return list;
}

// Whether the layout says that the list has ended before the next token, without its `}`.
static bool lacks_closer_here(const Parser *parser, const ItemList *list) {
    const Token *tokens = parser->file->tokens.items, *next = pl_peek(parser, 0);
    if (next->kind == TOKEN_END) return true;
    if (parser->unclosed <= 0 || !next->begins_line) return false;
    uint8_t indent = tokens[list->owner].indent;
    if (next->kind == TOKEN_CLOSE_BRACE) return next->indent < indent;
    const Token *first = &tokens[list->opener + 1];
    bool is_laid_out = !first->begins_line || first->indent > indent;
    return next->indent <= indent && (is_laid_out || next->indent < indent || pl_is_declaration_word(parser));
}

static void report_unclosed_brace(Parser *parser, const ItemList *list) {
    const Token *next = pl_peek(parser, 0);
    uint32_t last_line = pl_file_line(parser->file, next[-1].span.start);
    bool is_accounted_for = next[-1].is_suspect || parser->mistake_line == last_line ||
                            (parser->unclosed <= 0 && parser->mistake_line);
    // At the end of the file nothing tells which of the open blocks lack theirs, so one message does for all.
    parser->unclosed = next->kind == TOKEN_END ? 0 : parser->unclosed - 1;
    parser->mistake_line = last_line;
    if (is_accounted_for) return;
    Diagnostic *diagnostic =
        pl_report_at(parser->diagnostics, PROBLEM_UNCLOSED_BRACKET, parser->file,
                     parser->file->tokens.items[list->opener].span, "this `{` has no `}`");
    pl_hint(parser->diagnostics, diagnostic, "it seems to belong after line %u", (unsigned)last_line);
}

static bool is_at_stray_brace(const Parser *parser, const ItemList *list) {
    const Token *next = pl_peek(parser, 0);
    if (next->kind != TOKEN_CLOSE_BRACE) return false;
    return list->is_file || (parser->unclosed < 0 && next->begins_line &&
                             next->indent > parser->file->tokens.items[list->owner].indent);
}

static void require_end_of_item(Parser *parser, const ItemList *list) {
    const Token *next = pl_peek(parser, 0);
    if (next->begins_line || next->kind == TOKEN_SEMICOLON || next->kind == TOKEN_CLOSE_BRACE ||
        next[-1].kind == TOKEN_CLOSE_BRACE || (list->has_commas && next->kind == TOKEN_COMMA))
        return;
    // Unlike a statement, a declaration or a member is known by its first word wherever it stands.
    if (list->is_file ? pl_is_declaration_word(parser) : list->is_of_members && pl_is_member_word(parser))
        return;
    Diagnostic *diagnostic = pl_unexpected(parser, "the end of the line");
    if (next->kind == TOKEN_QUESTION)
        pl_hint(parser->diagnostics, diagnostic, "to choose a value, write `if c then a else b`");
    if (next->kind == TOKEN_NAME && (next[-1].kind == TOKEN_INT || next[-1].kind == TOKEN_FLOAT))
        pl_hint(parser->diagnostics, diagnostic, "times look like `3 ticks`, `1.5s` and `250ms`");
}

static bool close_item_list(Parser *parser, ItemList *list) {
    parser->blocks -= !list->is_file;
    parser->item_start = list->owner;
    list->is_open = false;
    return false;
}

bool pl_has_item(Parser *parser, ItemList *list) {
    if (!list->is_open) return false;
    if (list->has_begun) require_end_of_item(parser, list);
    list->has_begun = true;
    for (;;) {
        if (pl_diagnostics_are_full(parser->diagnostics)) {
            parser->is_lost = true;
            return close_item_list(parser, list);
        }
        if (parser->is_lost) skip_rest_of_item(parser, list);
        while (pl_accept(parser, TOKEN_SEMICOLON) || (list->has_commas && pl_accept(parser, TOKEN_COMMA))) {
        }
        parser->item_start = parser->at;
        if (!is_at_stray_brace(parser, list)) break;
        if (parser->mistake_line == list->mistake_line)
            pl_syntax_error(parser, PROBLEM_STRAY_BRACE, "this `}` has no `{`");
        parser->is_lost = true;
    }

    if (list->is_file) return !pl_is_at(parser, TOKEN_END);
    if (lacks_closer_here(parser, list))
        report_unclosed_brace(parser, list);
    else if (!pl_accept(parser, TOKEN_CLOSE_BRACE))
        return true;
    return close_item_list(parser, list);
}
