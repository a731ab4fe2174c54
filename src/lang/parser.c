// The parser's view of the tokens, its errors and its nodes.
#include "lang/parser.h"

#include <string.h>

#include "lang/lexer.h"
#include "lang/parse.h"

enum { LONGEST_QUOTED_TOKEN = 40 };

const Token *pl_peek(const Parser *parser, uint32_t ahead) {
    uint32_t last = parser->file->tokens.count - 1;
    bool is_past = parser->is_lost || ahead > last - parser->at;
    return &parser->file->tokens.items[is_past ? last : parser->at + ahead];
}

bool pl_peek_is_word(const Parser *parser, uint32_t ahead, const char *word) {
    const Token *token = pl_peek(parser, ahead);
    const char *text = parser->file->text + token->span.start;
    size_t length = token->span.end - token->span.start;
    return token->kind == TOKEN_NAME && *text == *word && strncmp(text, word, length) == 0 && !word[length];
}

const char *pl_peek_text(Parser *parser) {
    Span span = pl_peek(parser, 0)->span;
    return pl_arena_text(parser->arena, parser->file->text + span.start, span.end - span.start);
}

bool pl_peek_touches(const Parser *parser, uint32_t ahead) {
    const Token *token = pl_peek(parser, ahead);
    return !token->begins_line && token[-1].span.end == token->span.start;
}

bool pl_is_assignment(TokenKind kind) {
    return kind >= TOKEN_ASSIGN && kind <= TOKEN_REMAINDER_ASSIGN;
}

bool pl_accept(Parser *parser, TokenKind kind) {
    bool is_there = pl_is_at(parser, kind);
    parser->at += is_there;
    return is_there;
}

bool pl_accept_word(Parser *parser, const char *word) {
    return pl_peek_is_word(parser, 0, word) && pl_accept(parser, TOKEN_NAME);
}

bool pl_is_at_suffix(const Parser *parser, const char *word) {
    if (!pl_peek_is_word(parser, 0, word)) return false;
    if (!pl_peek(parser, 0)->begins_line) return true;
    TokenKind after = pl_peek(parser, 1)->kind;
    bool is_bracket = after == TOKEN_OPEN_PAREN || after == TOKEN_OPEN_BRACKET;
    return !pl_is_assignment(after) && after != TOKEN_DOT && !(is_bracket && pl_peek_touches(parser, 1));
}

bool pl_accept_suffix(Parser *parser, const char *word) {
    return pl_is_at_suffix(parser, word) && pl_accept(parser, TOKEN_NAME);
}

// Whether the next token looks like the beginning of another item, so that it is this one that lacks
// something.
static bool is_cut_short(const Parser *parser) {
    const Token *token = pl_peek(parser, 0);
    return parser->at > parser->item_start && token->begins_line &&
           token->indent <= parser->file->tokens.items[parser->item_start].indent;
}

Diagnostic *pl_syntax_error(Parser *parser, Problem problem, const char *format, ...) {
    if (parser->is_lost) return NULL;
    const Token *token = pl_peek(parser, 0);
    Span span = token->span;
    if (is_cut_short(parser)) {
        token--;
        span = (Span){token->span.end, token->span.end};
    }
    parser->is_lost = true;
    uint32_t earlier_line = parser->mistake_line;
    parser->mistake_line = pl_file_line(parser->file, span.start);
    if (token->is_suspect || parser->mistake_line == earlier_line) return NULL;

    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic =
        pl_report_from_list(parser->diagnostics, problem, parser->file, span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

static const char *describe_next_token(Parser *parser) {
    const Token *token = pl_peek(parser, 0);
    uint32_t length = token->span.end - token->span.start;
    if (token->kind != TOKEN_END && is_cut_short(parser)) return "the end of the line";
    bool is_text = token->kind >= TOKEN_STRING && token->kind <= TOKEN_TEXT_TAIL;
    if (is_text || !length || length > LONGEST_QUOTED_TOKEN) return pl_token_spelling(token->kind);
    return pl_arena_print(parser->arena, "`%s`", pl_peek_text(parser));
}

Diagnostic *pl_unexpected(Parser *parser, const char *wanted) {
    if (parser->is_lost) return NULL;
    return pl_syntax_error(parser, PROBLEM_UNEXPECTED_TOKEN, "expected %s, but found %s", wanted,
                           describe_next_token(parser));
}

static bool lack_spelling(Parser *parser, const char *spelling) {
    if (!parser->is_lost) pl_unexpected(parser, pl_arena_print(parser->arena, "`%s`", spelling));
    return false;
}

bool pl_require(Parser *parser, TokenKind kind) {
    return pl_accept(parser, kind) || lack_spelling(parser, pl_token_spelling(kind));
}

bool pl_require_word(Parser *parser, const char *word) {
    return pl_accept_word(parser, word) || lack_spelling(parser, word);
}

void pl_require_closer(Parser *parser, TokenKind kind, uint32_t opener) {
    if (pl_accept(parser, kind) || parser->is_lost) return;
    const Token *open = &parser->file->tokens.items[opener];
    Diagnostic *diagnostic =
        pl_syntax_error(parser, PROBLEM_UNCLOSED_BRACKET, "expected the `%s` of this `%s`, but found %s",
                        pl_token_spelling(kind), pl_token_spelling(open->kind), describe_next_token(parser));
    if (!diagnostic) return;
    diagnostic->other_file = parser->file;
    diagnostic->other_span = diagnostic->span;
    diagnostic->span = open->span;
}

Syntax *pl_begin_node(Parser *parser, SyntaxKind kind) {
    Syntax *node = PL_NEW(parser->arena, Syntax);
    if (!node) node = &parser->spare;
    node->kind = (uint8_t)kind;
    node->file = parser->file;
    node->first_token = node->last_token = parser->at;
    return node;
}

Syntax *pl_end_node(const Parser *parser, Syntax *node) {
    if (parser->at > node->first_token) node->last_token = parser->at - 1;
    return node;
}

void pl_parse_name(Parser *parser, Syntax *node, const char *what) {
    const Token *token = pl_peek(parser, 0);
    node->name = "";
    if (token->kind == TOKEN_NAME) {
        node->name = pl_peek_text(parser);
        node->name_span = token->span;
        parser->at++;
    } else if (token->kind >= TOKEN_AND && !is_cut_short(parser)) {
        pl_syntax_error(parser, PROBLEM_RESERVED_WORD, "`%s` is reserved, and cannot be %s",
                        pl_token_spelling(token->kind), what);
    } else {
        pl_unexpected(parser, what);
    }
}

// How many of a file's comments begin before an offset.
static uint32_t comments_before(const SourceFile *file, uint32_t offset) {
    uint32_t low = 0, high = file->comments.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (file->comments.items[middle].start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_doc_of_line(const SourceFile *file, Span comment, uint32_t line) {
    const char *text = file->text + comment.start;
    if (text[2] != '/' || text[3] == '/' || pl_file_line(file, comment.start) != line) return false;
    const char *line_start = file->text + file->line_starts.items[line - 1];
    return line_start + strspn(line_start, " \t") == text;
}

// Copies what follows `///` and one space, as valid UTF-8 without space at its end. Returns where it ends.
static char *copy_doc_line(char *to, const char *text, Span comment) {
    uint32_t at = comment.start + 3, end = comment.end;
    at += text[at] == ' ';
    while (end > at && (text[end - 1] == ' ' || text[end - 1] == '\t')) end--;
    while (at < end) {
        Character character = pl_character_at(text + at);
        memcpy(to, character.point == NO_CHARACTER ? "?" : text + at, character.length);
        to += character.length;
        at += character.length;
    }
    return to;
}

const char *pl_parse_doc(Parser *parser) {
    const SourceFile *file = parser->file;
    const Token *token = pl_peek(parser, 0);
    if (!token->begins_line) return NULL;
    const Span *comments = file->comments.items;
    uint32_t end = comments_before(file, token->span.start), first = end;
    uint32_t line = pl_file_line(file, token->span.start);
    while (first && is_doc_of_line(file, comments[first - 1], --line)) first--;
    if (first == end) return NULL;

    char *doc = pl_arena_take(parser->arena, comments[end - 1].end - comments[first].start, 1), *to = doc;
    for (uint32_t i = first; doc && i < end; i++) {
        if (i > first) *to++ = '\n';
        to = copy_doc_line(to, file->text, comments[i]);
    }
    return doc;
}

SourceFile *pl_parse(Diagnostics *diagnostics, const char *name, const char *text, size_t length) {
    Arena *arena = diagnostics->arena;
    SourceFile *file = PL_NEW(arena, SourceFile);
    if (length > INT32_MAX) arena->starved = true; // offsets have 32 bits
    if (!file || arena->starved) return NULL;
    file->name = pl_arena_text(arena, name, strlen(name));
    file->text = pl_arena_text(arena, text, length);
    file->length = (uint32_t)length;
    if (arena->starved || !pl_file_index(arena, file)) return NULL;
    pl_lex(diagnostics, file);
    if (arena->starved) return NULL;

    Parser parser = {.diagnostics = diagnostics, .arena = arena, .file = file};
    for (uint32_t i = 0; i < file->tokens.count; i++) {
        TokenKind kind = file->tokens.items[i].kind;
        parser.unclosed += (kind == TOKEN_OPEN_BRACE) - (kind == TOKEN_CLOSE_BRACE);
    }
    Syntax *root = pl_begin_node(&parser, SYNTAX_FILE);
    for (ItemList list = {&root->items, .is_file = true, .is_open = true}; pl_has_item(&parser, &list);)
        pl_add_item(&list, pl_parse_declaration(&parser));
    pl_end_node(&parser, root);
    if (arena->starved) return NULL;
    file->syntax = root;
    return file;
}
