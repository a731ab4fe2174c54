// The formatter works on a file's tokens, so it can lose none. The tree only tells what each one is for.
//
//     format_pieces.c  tree and tokens -> pieces, which know the space before them
//     format_layout.c  decides where lines break
//     format_page.c    writes the pieces, and the comments between them
//     format.c         checks that the result says the same
#ifndef PL_LANG_FORMAT_H
#define PL_LANG_FORMAT_H

#include "lang/syntax.h"

enum { PAGE_COLUMNS = 110, INDENT_COLUMNS = 4 };

// The places where a long line can break, from the best to the worst.
typedef enum BreakRank {
    BREAK_AT_COMMA,
    BREAK_AT_CLAUSE, // `from`, `doing`, `then` and the like
    BREAK_AT_OR,
    BREAK_AT_AND,
    BREAK_AT_COMPARISON,
    BREAK_AT_BITS,
    BREAK_AT_SUM,
    BREAK_AT_PRODUCT,
    BREAK_NOWHERE,
} BreakRank;

// A token other than `,` and `;`, which are written anew where the layout needs them.
typedef struct Piece {
    Span span;
    uint32_t comments_end; // the comments before it are from those of the piece before up to this
    uint32_t partner;      // the piece that closes this bracket, brace or string; or else itself
    // Its columns, were the whole file one line. What cannot stay on one line counts as wider than a page.
    uint64_t left, right;
    uint8_t kind, rank;
    char separator; // what goes before it on one line: `,`, `;` or 0
    bool has_space, has_comments;
    bool begins_item; // a declaration, member, statement or arm
    bool holds_list;  // a bracket whose items can each get a line
    bool is_enum_value;
} Piece;

typedef struct Pieces {
    Piece *items; // the last is the end of the file
    uint32_t count;
} Pieces;

// Of a file without errors. None if memory is short.
Pieces pl_format_pieces(Arena *arena, const SourceFile *file);

// A comment after code, whose column depends on its neighbours.
typedef struct TrailingComment {
    uint32_t offset, line; // in the page
    uint32_t code_columns, columns;
} TrailingComment;

// The text that is being written. If memory is short it has gaps, and the arena says so.
typedef struct Page {
    Arena *arena;
    const SourceFile *file;
    const Piece *pieces;
    PL_ARRAY(char) text;
    PL_ARRAY(TrailingComment) trailing;
    uint32_t line, column;
    uint32_t indent; // of the current line
} Page;

// Writes all the pieces.
void pl_format_layout(Page *page, uint32_t piece_count);

// Writes a piece on the current line; or, if there are comments before it, on a new one with this indent.
void pl_page_put(Page *page, uint32_t piece, uint32_t indent);

// Writes the comments before a piece, and begins the line on which it is to be put. Comments that have lines
// of their own get `comment_indent`.
void pl_page_break(Page *page, uint32_t piece, uint32_t comment_indent, uint32_t indent);

void pl_page_add(Page *page, const char *bytes, size_t count);

// Moves the trailing comments to their columns. This ends the writing.
void pl_page_align_comments(Page *page);

// A comment without the spaces at its end.
Span pl_trimmed_comment(const SourceFile *file, uint32_t index);

uint32_t pl_span_columns(const SourceFile *file, Span span);

#endif
