// A file and its tokens. Together with the space between them, tokens and comments cover the whole text.
#ifndef PL_LANG_TOKENS_H
#define PL_LANG_TOKENS_H

#include <ploy/lang/source.h>

#include "base/arena.h"

// clang-format off
#define PL_PUNCTUATION(X)                                                                                    \
    X(OPEN_PAREN, "(")  X(CLOSE_PAREN, ")")  X(OPEN_BRACE, "{")  X(CLOSE_BRACE, "}")                         \
    X(OPEN_BRACKET, "[")  X(CLOSE_BRACKET, "]")                                                              \
    X(COMMA, ",")  X(SEMICOLON, ";")  X(COLON, ":")  X(DOT, ".")  X(RANGE, "..")  X(QUESTION, "?")           \
    X(ARROW, "->")  X(ASSIGN, "=")  X(PLUS_ASSIGN, "+=")  X(MINUS_ASSIGN, "-=")  X(TIMES_ASSIGN, "*=")       \
    X(DIVIDE_ASSIGN, "/=")  X(REMAINDER_ASSIGN, "%=")                                                        \
    X(EQUAL, "==")  X(UNEQUAL, "!=")  X(LESS, "<")  X(AT_MOST, "<=")  X(GREATER, ">")  X(AT_LEAST, ">=")     \
    X(PLUS, "+")  X(MINUS, "-")  X(TIMES, "*")  X(DIVIDE, "/")  X(REMAINDER, "%")                            \
    X(BIT_OR, "|")  X(BIT_XOR, "^")  X(BIT_AND, "&")  X(BIT_NOT, "~")                                        \
    X(SHIFT_LEFT, "<<")  X(SHIFT_RIGHT, ">>")  X(SHIFT_LOGICAL, ">>>")

// All other words are names, which the parser knows by their text where it expects them.
#define PL_RESERVED_WORDS(X)                                                                                 \
    X(AND, "and")  X(OR, "or")  X(NOT, "not")  X(TRUE, "true")  X(FALSE, "false")  X(NONE, "none")           \
    X(SELF, "self")  X(ELSE, "else")

#define PL_AS_TOKEN_KIND(name, text) TOKEN_##name,
typedef enum TokenKind {
    TOKEN_END, // of the file
    TOKEN_BAD, // has been reported
    TOKEN_NAME,
    TOKEN_INT,
    TOKEN_FLOAT,
    TOKEN_DURATION,
    TOKEN_STRING,      // "text"
    TOKEN_TEXT_HEAD,   // "text{
    TOKEN_TEXT_MIDDLE, // }text{
    TOKEN_TEXT_TAIL,   // }text"
    PL_PUNCTUATION(PL_AS_TOKEN_KIND)
    PL_RESERVED_WORDS(PL_AS_TOKEN_KIND)
    TOKEN_KINDS
} TokenKind;
// clang-format on

// Bytes `start` up to `end` of a file's text.
typedef struct Span {
    uint32_t start, end;
} Span;

typedef struct Token {
    Span span;
    uint8_t kind;
    bool begins_line; // it is the first token of its line
    bool is_suspect;  // the lexer has reported an error on its line
    uint8_t indent;   // of its line, as far as that can count; it only guides recovery from errors
} Token;

typedef struct SourceFile {
    const char *name;
    const char *text; // as it was read, and ended by a NUL
    uint32_t length;
    uint32_t index; // in the order of reading
    bool is_module;
    bool is_given;      // by the host, and not merely imported
    bool is_unreadable; // it is not UTF-8 text, which has been reported, and so it has no tokens
    PL_ARRAY(uint32_t) line_starts;
    uint32_t *characters_before; // every so many bytes, so that a column costs little even on a huge line
    PL_ARRAY(Token) tokens;      // the last is TOKEN_END
    PL_ARRAY(Span) comments;     // from `//` to the end of the line, without that
    struct Syntax *syntax;       // a SYNTAX_FILE
} SourceFile;

// "+" or "and" for a token that has one spelling, and words such as "a name" for the others.
const char *pl_token_spelling(TokenKind kind);

static inline bool pl_is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static inline bool pl_continues_character(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

// One character of UTF-8. A byte that begins none is a NO_CHARACTER of length 1.
typedef struct Character {
    uint32_t point, length;
} Character;

enum { NO_CHARACTER = 0x110000 };

// The first character of a text that ends with a NUL.
Character pl_character_at(const char *text);

// Finds the lines of a file's text, for the two functions below. False if memory is short.
bool pl_file_index(Arena *arena, SourceFile *file);

// The line of a byte, from 1, in logarithmic time.
uint32_t pl_file_line(const SourceFile *file, uint32_t offset);

ploy_place pl_file_place(const SourceFile *file, Span span);

#endif
