// What the parser's files share. It works by recursive descent, and always makes a whole tree.
//
// After an error the parser is *lost*: it sees nothing but the end of the file, so each function finishes its
// node with stand-ins and reports nothing. It finds itself again at the next `{` of the statement, or at the
// next item of the list that it is in.
#ifndef PL_LANG_PARSER_H
#define PL_LANG_PARSER_H

#include "lang/diagnostics.h"

typedef struct Parser {
    Diagnostics *diagnostics;
    Arena *arena;
    SourceFile *file;
    uint32_t at;         // the next token
    uint32_t item_start; // the first token of the statement or declaration that is being read
    bool is_lost;
    uint32_t mistake_line;  // of the latest error, or 0. A line gets only one.
    int32_t unclosed;       // the file's `{` less its `}`, without those that have been accounted for
    uint32_t blocks;        // that are open
    uint32_t open_operands; // the expressions that are being read, one inside the other
    uint32_t height;        // of the last expression that was read, in operators and brackets
    Syntax spare;           // stands for each new node once memory is short
} Parser;

typedef Syntax *ParseItem(Parser *parser);

// Tokens: parser.c

// A token that lies `ahead` of the next one.
const Token *pl_peek(const Parser *parser, uint32_t ahead);
bool pl_peek_is_word(const Parser *parser, uint32_t ahead, const char *word);

static inline bool pl_is_at(const Parser *parser, TokenKind kind) {
    return pl_peek(parser, 0)->kind == kind;
}

// The next token's text.
const char *pl_peek_text(Parser *parser);

// Whether the token that lies `ahead` follows the one before it without a space.
bool pl_peek_touches(const Parser *parser, uint32_t ahead);

bool pl_is_assignment(TokenKind kind);

// Each passes the next token if it is the one given. Those that require it report its absence.
bool pl_accept(Parser *parser, TokenKind kind);
bool pl_accept_word(Parser *parser, const char *word);
bool pl_require(Parser *parser, TokenKind kind);
bool pl_require_word(Parser *parser, const char *word);
void pl_require_closer(Parser *parser, TokenKind kind, uint32_t opener);

// For a word that may follow what is already complete. On a new line it could also begin a statement.
bool pl_is_at_suffix(const Parser *parser, const char *word);
bool pl_accept_suffix(Parser *parser, const char *word);

// Reports an error at the next token, and makes the parser lost. NULL if it only follows from an earlier one.
Diagnostic *pl_syntax_error(Parser *parser, Problem problem, const char *format, ...) PL_PRINTF(3, 4);
// The same, as "expected `wanted`, but found ...".
Diagnostic *pl_unexpected(Parser *parser, const char *wanted);

// Nodes: parser.c

// A node that begins with the next token; and the same node, ended with the last token that was passed.
Syntax *pl_begin_node(Parser *parser, SyntaxKind kind);
Syntax *pl_end_node(const Parser *parser, Syntax *node);

// Reads a node's name. `what` is for the message, as in "the name of a field".
void pl_parse_name(Parser *parser, Syntax *node, const char *what);

// The `///` lines above the next token, or NULL.
const char *pl_parse_doc(Parser *parser);

// Lists: parse_lists.c

// Items between `(` and `)`, or `[` and `]`, with commas.
Syntax *pl_parse_bracketed(Parser *parser, TokenKind opener, ParseItem *parse_item);

// Items between braces, or in the whole file, each ended by its line, a `;` or a `}`:
//
//     for (ItemList list = pl_open_braces(parser, &node->items); pl_has_item(parser, &list);)
//         pl_add_item(&list, parse_something(parser));
typedef struct ItemList {
    Syntax **end;
    uint32_t opener, owner; // tokens: the `{`, and the first of the item that the list belongs to
    uint32_t mistake_line;  // the parser's, as it was opened
    bool is_file, is_open, has_begun;
    bool has_commas;    // they end items too
    bool is_of_members; // of an agent
} ItemList;

Diagnostic *pl_report_missing_brace(Parser *parser);
ItemList pl_open_braces(Parser *parser, Syntax **items);
bool pl_has_item(Parser *parser, ItemList *list);

// What could not be read at all is left out.
static inline void pl_add_item(ItemList *list, Syntax *item) {
    if (!item) return;
    *list->end = item;
    list->end = &item->next;
}

// Literals: parse_literals.c

// The next token is a number, or else an error is reported.
Syntax *pl_parse_number(Parser *parser, bool is_negated);
int32_t pl_parse_count(Parser *parser);

// The next token, which is a string or a piece of one.
Syntax *pl_parse_string_piece(Parser *parser);
// A string without holes.
Syntax *pl_parse_string(Parser *parser, const char *what);

// Expressions: parse_expressions.c

bool pl_begins_expression(const Token *token);
Syntax *pl_parse_expression(Parser *parser);
// A name or the like, with its fields, items and calls.
Syntax *pl_parse_postfix(Parser *parser);
// `Name(args)`
Syntax *pl_parse_call(Parser *parser, const char *what);
Syntax *pl_parse_arguments(Parser *parser);
Syntax *pl_parse_type(Parser *parser);
Syntax *pl_parse_time(Parser *parser);

// Statements: parse_statements.c, with parse_branches.c and parse_effects.c

Syntax *pl_parse_statement(Parser *parser);
Syntax *pl_parse_block(Parser *parser);

// Whether the word that comes next is the beginning of an assignment or call, whatever else it can mean.
// `takes_value` says that as a keyword it is followed by an expression, which may begin with a bracket.
bool pl_is_plain_name(const Parser *parser, bool takes_value);
bool pl_is_statement_word(const Parser *parser);

// Each reads what follows its keyword.
typedef void ParseRest(Parser *parser, Syntax *node);
ParseRest pl_parse_if, pl_parse_fork, pl_parse_prefer, pl_parse_utility, pl_parse_pick, pl_parse_states;
ParseRest pl_parse_send, pl_parse_emit, pl_parse_on, pl_parse_await, pl_parse_listen, pl_parse_order,
    pl_parse_interrupt, pl_parse_spawn;

// `every time`, or NULL.
Syntax *pl_parse_every(Parser *parser);

// Declarations: parse_declarations.c

Syntax *pl_parse_declaration(Parser *parser);
bool pl_is_declaration_word(const Parser *parser);
bool pl_is_member_word(const Parser *parser);

// Mistakes: parse_mistakes.c

// Explains the next word if it is another language's, or belongs in some other place. False if not.
bool pl_explain_word(Parser *parser);

#endif
