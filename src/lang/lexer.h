// From the bytes of a file to its tokens, and from a literal's token to its value.
#ifndef PL_LANG_LEXER_H
#define PL_LANG_LEXER_H

#include "lang/diagnostics.h"

// Fills in the tokens and comments of an indexed file. Where it is plain what a mistake meant, as with `&&`,
// the token is the one that was meant.
void pl_lex(Diagnostics *diagnostics, SourceFile *file);

// The value of a TOKEN_INT. All that is past 32 bits comes out as some value that is past them too.
uint64_t pl_int_token_value(const char *text, size_t length);

// The float nearest to a TOKEN_FLOAT, or to a TOKEN_DURATION in seconds. False if it is too large for one.
bool pl_real_token_value(const char *text, size_t length, float *value);

// The rest is shared by the lexer's own files. The text has no NUL but its last.
typedef struct Lexer {
    Diagnostics *diagnostics;
    SourceFile *file;
    const char *text;
    uint32_t at;
    Token line;            // what the next token takes over from its line
    uint32_t open_holes;   // the `{` in strings that wait for their `}`
    uint32_t string_token; // the index of the token that began the outermost of those strings
    bool has_met_odd_space;
} Lexer;

static inline bool pl_is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline bool pl_is_name_byte(char byte) {
    return pl_is_digit(byte) || byte == '_' || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

// Adds a token that reaches from `start` to where the lexer is.
void pl_lexer_add(Lexer *lexer, TokenKind kind, uint32_t start);

// Keeps the parser from reporting errors on the current line.
void pl_lexer_suspect_line(Lexer *lexer);

// Reports the bytes from `start` to where the lexer is, unless the line has an error already.
Diagnostic *pl_lexer_error(Lexer *lexer, Problem problem, uint32_t start, const char *format, ...)
    PL_PRINTF(4, 5);

void pl_lexer_skip_line(Lexer *lexer);
void pl_lex_number(Lexer *lexer);

// Reports a file that is not UTF-8 text at all, and returns false.
bool pl_lex_encoding(Lexer *lexer);

// Reports and passes what another language would have here. False if there is nothing of the kind.
bool pl_lex_habit(Lexer *lexer);

// Reports and passes a character that begins no token, with the rest of the word that began at `start`.
void pl_lex_stray(Lexer *lexer, uint32_t start);

// Passes one character of a string, and reports it if no string can have it.
void pl_lex_string_character(Lexer *lexer);

#endif
