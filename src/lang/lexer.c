// Cutting a text into tokens.
#include "lang/lexer.h"

#include <string.h>

#include "lang/limits.h"

enum { INDENT_OF_TAB = 4 };

void pl_lexer_add(Lexer *lexer, TokenKind kind, uint32_t start) {
    Token token = lexer->line;
    token.kind = (uint8_t)kind;
    token.span = (Span){start, lexer->at};
    (void)PL_PUSH(lexer->diagnostics->arena, lexer->file->tokens, token);
    lexer->line.begins_line = false;
}

void pl_lexer_suspect_line(Lexer *lexer) {
    if (lexer->line.is_suspect) return;
    lexer->line.is_suspect = true;
    bool is_done = lexer->line.begins_line;
    for (uint32_t i = lexer->file->tokens.count; i && !is_done; i--) {
        Token *token = &lexer->file->tokens.items[i - 1];
        token->is_suspect = true;
        is_done = token->begins_line;
    }
}

Diagnostic *pl_lexer_error(Lexer *lexer, Problem problem, uint32_t start, const char *format, ...) {
    if (lexer->line.is_suspect) return NULL;
    pl_lexer_suspect_line(lexer);
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = pl_report_from_list(lexer->diagnostics, problem, lexer->file,
                                                 (Span){start, lexer->at}, format, arguments);
    va_end(arguments);
    return diagnostic;
}

void pl_lexer_skip_line(Lexer *lexer) {
    lexer->at += (uint32_t)strcspn(lexer->text + lexer->at, "\r\n");
}

static void lex_indent(Lexer *lexer) {
    lexer->line = (Token){.begins_line = true};
    for (; lexer->text[lexer->at] == ' ' || lexer->text[lexer->at] == '\t'; lexer->at++) {
        int indent = lexer->line.indent + (lexer->text[lexer->at] == '\t' ? INDENT_OF_TAB : 1);
        if (indent <= UINT8_MAX) lexer->line.indent = (uint8_t)indent;
    }
}

// The line has ended inside a `{` of a string. All from that string on becomes one bad token.
static void lex_unclosed_hole(Lexer *lexer) {
    Token head = lexer->file->tokens.items[lexer->string_token];
    Diagnostic *diagnostic =
        pl_lexer_error(lexer, PROBLEM_BRACE_IN_STRING, head.span.start, "a `{` in this string has no `}`");
    pl_hint(lexer->diagnostics, diagnostic, "for the brace itself, write `{{`");
    lexer->file->tokens.count = lexer->string_token;
    lexer->line.begins_line = head.begins_line;
    lexer->open_holes = 0;
    pl_lexer_add(lexer, TOKEN_BAD, head.span.start);
}

// One piece of a string: from its `"`, or from the `}` of a hole, to the next `"` or `{`.
static void lex_string_piece(Lexer *lexer) {
    const char *text = lexer->text;
    uint32_t start = lexer->at++;
    bool is_first = text[start] == '"';
    if (is_first && !lexer->open_holes) lexer->string_token = lexer->file->tokens.count;

    while (text[lexer->at] && !pl_is_line_end(text[lexer->at])) {
        char byte = text[lexer->at];
        if (byte != '"' && byte != '{' && byte != '}') {
            pl_lex_string_character(lexer);
        } else if (text[++lexer->at] == byte) {
            lexer->at++;
        } else if (byte == '}') {
            Diagnostic *diagnostic = pl_lexer_error(lexer, PROBLEM_BRACE_IN_STRING, lexer->at - 1,
                                                    "this `}` in a string has no `{`");
            pl_hint(lexer->diagnostics, diagnostic, "for the brace itself, write `}}`");
        } else if (byte == '{') {
            lexer->open_holes += is_first;
            pl_lexer_add(lexer, is_first ? TOKEN_TEXT_HEAD : TOKEN_TEXT_MIDDLE, start);
            return;
        } else {
            lexer->open_holes -= !is_first;
            pl_lexer_add(lexer, is_first ? TOKEN_STRING : TOKEN_TEXT_TAIL, start);
            return;
        }
    }

    if (is_first && lexer->open_holes) return; // that quote was meant to end the outer string
    uint32_t quote = is_first ? start : lexer->file->tokens.items[lexer->string_token].span.start;
    Diagnostic *diagnostic =
        pl_lexer_error(lexer, PROBLEM_UNCLOSED_STRING, quote, "this string has no closing `\"`");
    pl_hint(lexer->diagnostics, diagnostic, "a string ends on the line where it begins");
    if (is_first) pl_lexer_add(lexer, TOKEN_BAD, start);
}

// The longest of the tokens from `first` to `last` whose spelling begins a text; or TOKEN_BAD.
static TokenKind lex_longest(const char *text, TokenKind first, TokenKind last, size_t *length) {
    TokenKind found = TOKEN_BAD;
    *length = 0;
    for (TokenKind kind = first; kind <= last; kind++) {
        const char *spelling = pl_token_spelling(kind);
        if (spelling[0] != text[0]) continue;
        size_t size = strlen(spelling);
        if (size > *length && strncmp(text, spelling, size) == 0) {
            found = kind;
            *length = size;
        }
    }
    return found;
}

static void lex_word(Lexer *lexer) {
    uint32_t start = lexer->at;
    while (pl_is_name_byte(lexer->text[lexer->at])) lexer->at++;
    if ((uint8_t)lexer->text[lexer->at] >= 0x80) {
        pl_lex_stray(lexer, start);
    } else if (lexer->at - start > LONGEST_NAME) {
        pl_lexer_error(lexer, PROBLEM_NAME_TOO_LONG, start, "this name has %u bytes, and the limit is %d",
                       (unsigned)(lexer->at - start), LONGEST_NAME);
        pl_lexer_add(lexer, TOKEN_BAD, start);
    } else {
        size_t length;
        TokenKind reserved = lex_longest(lexer->text + start, TOKEN_AND, TOKEN_KINDS - 1, &length);
        pl_lexer_add(lexer, length == lexer->at - start ? reserved : TOKEN_NAME, start);
    }
}

static void lex_punctuation(Lexer *lexer) {
    uint32_t start = lexer->at;
    size_t length;
    TokenKind kind = lex_longest(lexer->text + start, TOKEN_OPEN_PAREN, TOKEN_AND - 1, &length);
    lexer->at += (uint32_t)length;
    if (length)
        pl_lexer_add(lexer, kind, start);
    else
        pl_lex_stray(lexer, start);
}

// Reports and passes the likes of `:.2f` at the end of a hole. False if there is nothing of the kind.
static bool lex_number_format(Lexer *lexer) {
    uint32_t start = lexer->at, end = start + 1;
    if (!lexer->open_holes || lexer->text[start] != ':') return false;
    while (pl_is_name_byte(lexer->text[end]) || lexer->text[end] == '.') end++;
    if (lexer->text[end] != '}') return false;
    lexer->at = end;
    pl_hint(lexer->diagnostics,
            pl_lexer_error(lexer, PROBLEM_FOREIGN_SYNTAX, start, "there are no formats in Ploy"),
            "for fewer digits, write `{round(x * 10) / 10}`");
    return true;
}

static void lex_next(Lexer *lexer) {
    uint32_t start = lexer->at;
    const char *here = lexer->text + start;
    if (*here == ' ' || *here == '\t') {
        lexer->at++;
    } else if (pl_is_line_end(*here)) {
        lexer->at++;
        lex_indent(lexer);
    } else if (here[0] == '/' && here[1] == '/') {
        pl_lexer_skip_line(lexer);
        (void)PL_PUSH(lexer->diagnostics->arena, lexer->file->comments, (Span){start, lexer->at});
    } else if (*here == '"' || (*here == '}' && lexer->open_holes)) {
        lex_string_piece(lexer);
    } else if (pl_is_digit(here[0]) || (here[0] == '.' && pl_is_digit(here[1]))) {
        pl_lex_number(lexer);
    } else if (pl_is_name_byte(*here)) {
        lex_word(lexer);
    } else if (!lex_number_format(lexer) && !pl_lex_habit(lexer)) {
        lex_punctuation(lexer);
    }
}

void pl_lex(Diagnostics *diagnostics, SourceFile *file) {
    Lexer lexer = {diagnostics, file, file->text, .at = file->line_starts.items[0]};
    file->is_unreadable = !pl_lex_encoding(&lexer);
    lex_indent(&lexer);
    while (!file->is_unreadable && !pl_diagnostics_are_full(diagnostics)) {
        char byte = lexer.text[lexer.at];
        if (lexer.open_holes && (!byte || pl_is_line_end(byte))) lex_unclosed_hole(&lexer);
        if (!byte) break;
        lex_next(&lexer);
    }
    lexer.at = file->length;
    lexer.line = (Token){.begins_line = true};
    pl_lexer_add(&lexer, TOKEN_END, file->length);
}
