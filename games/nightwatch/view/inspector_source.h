// Just enough of the language to show a script: its tokens, and where its declarations lie. Any text is safe.
#ifndef NIGHTWATCH_INSPECTOR_SOURCE_H
#define NIGHTWATCH_INSPECTOR_SOURCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum TokenKind {
    TOKEN_SPACE,
    TOKEN_COMMENT,
    TOKEN_KEYWORD,
    TOKEN_NAME,
    TOKEN_CAPITALISED,
    TOKEN_LITERAL, // a number, a string or a constant
    TOKEN_SIGN,
} TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *start, *end;
} Token;

// The token that begins here, within its line. It is empty only at the end of that.
Token source_token(const char *text);

// The beginning of the next line, or the end of the text.
const char *source_next_line(const char *text);

// Whole lines.
typedef struct Declaration {
    const char *doc, *start, *end; // its `///` lines end where it starts
    uint32_t line;                 // of `start`, from 1
} Declaration;

// Finds the first that has this name, which need not end in a NUL.
bool source_find(const char *text, const char *name, size_t length, Declaration *found);

#endif
