// What each token is for, as far as layout goes, and the spacing that follows from it.
#include "lang/format.h"

typedef struct TokenRole {
    bool begins_item, is_sign, begins_operand, holds_list;
    bool can_break;
    uint8_t rank;
    char separator; // between this item and the one before, on one line
} TokenRole;

static void allow_break(TokenRole *role, BreakRank rank) {
    role->can_break = true;
    role->rank = (uint8_t)rank;
}

static BreakRank break_rank_of_operator(TokenKind kind) {
    if (kind == TOKEN_OR) return BREAK_AT_OR;
    if (kind == TOKEN_AND) return BREAK_AT_AND;
    if (kind >= TOKEN_EQUAL && kind <= TOKEN_AT_LEAST) return BREAK_AT_COMPARISON;
    if (kind == TOKEN_PLUS || kind == TOKEN_MINUS) return BREAK_AT_SUM;
    return kind >= TOKEN_TIMES && kind <= TOKEN_REMAINDER ? BREAK_AT_PRODUCT : BREAK_AT_BITS;
}

// The clause is a part, which may be NULL, and so many words before it.
static void mark_clause(TokenRole *roles, const Syntax *part, uint32_t words) {
    if (part) allow_break(&roles[part->first_token - words], BREAK_AT_CLAUSE);
}

static void mark_items(TokenRole *roles, const Syntax *node, char separator) {
    for (const Syntax *item = node->items; item; item = item->next) {
        roles[item->first_token].begins_item = true;
        roles[item->first_token].separator = separator;
    }
}

static void mark_own_tokens(TokenRole *roles, const Syntax *node) {
    TokenRole *first = &roles[node->first_token];
    switch (node->kind) {
    case SYNTAX_FILE:
    case SYNTAX_AGENT:
    case SYNTAX_BLOCK:
    case SYNTAX_FIRST:
    case SYNTAX_RACE:
    case SYNTAX_ALL:
    case SYNTAX_STATE: mark_items(roles, node, ';'); break;
    case SYNTAX_ENUM: mark_items(roles, node, ','); break;
    case SYNTAX_PREFER:
    case SYNTAX_UTILITY:
    case SYNTAX_PICK:
    case SYNTAX_STATES:
        mark_items(roles, node, 0);
        if (node->otherwise) roles[node->otherwise->first_token - 1].begins_item = true;
        break;
    case SYNTAX_LIST: first->holds_list = first->begins_operand = true; break;
    case SYNTAX_GROUP: first->begins_operand = true; break;
    case SYNTAX_INT: first->is_sign = node->first_token != node->last_token; break;
    case SYNTAX_UNARY: first->is_sign = node->token != TOKEN_NOT; break;
    case SYNTAX_BINARY:
        allow_break(&roles[node->target->last_token + 1], break_rank_of_operator(node->token));
        break;
    case SYNTAX_CHOICE:
        mark_clause(roles, node->value, 1);
        mark_clause(roles, node->otherwise, 1);
        break;
    case SYNTAX_AWAIT:
        mark_clause(roles, node->target, 1);
        mark_clause(roles, node->value, 1);
        break;
    case SYNTAX_ON:
    case SYNTAX_SEND: mark_clause(roles, node->target, 1); break;
    case SYNTAX_SPAWN: mark_clause(roles, node->value, node->flags & IS_ONLY ? 2 : 1); break;
    case SYNTAX_READS: mark_clause(roles, node, 0); break;
    case SYNTAX_TRANSITION: mark_clause(roles, node->target, 0); break;
    default: break;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): the parser limits the height of a tree
static void mark_tokens(TokenRole *roles, const Syntax *node) {
    for (; node; node = node->next) {
        mark_own_tokens(roles, node);
        const Syntax *parts[] = {node->items, node->target, node->value,
                                 node->extra, node->body,   node->otherwise};
        for (size_t i = 0; i < PL_COUNT(parts); i++) mark_tokens(roles, parts[i]);
    }
}

static bool is_opening_token(TokenKind kind) {
    return kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_OPEN_BRACE ||
           kind == TOKEN_TEXT_HEAD;
}

static bool is_closing_token(TokenKind kind) {
    return kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET || kind == TOKEN_CLOSE_BRACE ||
           kind == TOKEN_TEXT_TAIL;
}

static bool needs_space_between(TokenKind before, TokenKind kind, TokenRole role) {
    if (kind == TOKEN_CLOSE_BRACE || before == TOKEN_OPEN_BRACE)
        return kind != TOKEN_CLOSE_BRACE || before != TOKEN_OPEN_BRACE;
    if (is_opening_token(before) || before == TOKEN_TEXT_MIDDLE || before == TOKEN_DOT ||
        before == TOKEN_RANGE)
        return false;
    if (kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET) return role.begins_operand;
    if (kind == TOKEN_DOT)
        return before >= TOKEN_INT && before <= TOKEN_DURATION; // or it would join the number
    return !is_closing_token(kind) && kind != TOKEN_TEXT_MIDDLE && kind != TOKEN_COLON &&
           kind != TOKEN_RANGE && kind != TOKEN_QUESTION;
}

// Fills in what lies between a piece and the one before it. `role` is that of the piece's token.
static void join_pieces(Piece *piece, const TokenRole *role, bool follows_comma) {
    Piece *before = piece - 1;
    piece->has_space = !role[-1].is_sign && needs_space_between(before->kind, piece->kind, *role);
    if (piece->begins_item) {
        if (before->kind != TOKEN_OPEN_BRACE) piece->separator = role->separator;
    } else if (follows_comma && !is_closing_token(piece->kind) && piece->kind != TOKEN_OPEN_BRACE &&
               piece->kind != TOKEN_END) {
        piece->separator = ',';
        piece->rank = BREAK_AT_COMMA;
    } else if (piece->has_comments && role[-1].can_break && !before->has_comments) {
        // An operator with a comment behind it stays at the end of its line.
        piece->rank = before->rank;
        before->rank = BREAK_NOWHERE;
    }
}

// While a bracket is open, its `partner` is the bracket that it is in.
static void pair_pieces(Pieces pieces) {
    uint32_t open = 0;
    for (uint32_t i = 0; i < pieces.count; i++) {
        pieces.items[i].partner = i;
        if (is_opening_token(pieces.items[i].kind)) {
            pieces.items[i].partner = open;
            open = i;
        } else if (is_closing_token(pieces.items[i].kind)) {
            Piece *opener = &pieces.items[open];
            open = opener->partner;
            opener->partner = i;
        }
    }
}

static void measure_pieces(const SourceFile *file, Pieces pieces) {
    uint64_t column = 0;
    for (uint32_t i = 0; i < pieces.count; i++) {
        Piece *piece = &pieces.items[i];
        column +=
            (uint64_t)piece->has_space + (piece->separator != 0) + (piece->has_comments ? PAGE_COLUMNS : 0);
        piece->left = column;
        piece->right = column += pl_span_columns(file, piece->span);
        if (piece->kind != TOKEN_OPEN_BRACE || piece->partner == i + 1) continue;
        uint32_t closing_line = pl_file_line(file, pieces.items[piece->partner].span.start);
        if (pl_file_line(file, piece->span.start) != closing_line) column += PAGE_COLUMNS;
    }
}

Pieces pl_format_pieces(Arena *arena, const SourceFile *file) {
    TokenRole *roles = pl_arena_take(arena, file->tokens.count, sizeof *roles);
    Pieces pieces = {pl_arena_take(arena, file->tokens.count, sizeof(Piece)), 0};
    if (!roles || !pieces.items) return pieces;
    mark_tokens(roles, file->syntax);

    uint32_t comments = 0;
    for (uint32_t i = 0; i < file->tokens.count; i++) {
        const Token *token = &file->tokens.items[i];
        if (token->kind == TOKEN_COMMA || token->kind == TOKEN_SEMICOLON) continue;
        Piece *piece = &pieces.items[pieces.count++];
        *piece = (Piece){.span = token->span, .kind = token->kind, .begins_item = roles[i].begins_item};
        piece->rank = roles[i].can_break ? roles[i].rank : BREAK_NOWHERE;
        piece->is_enum_value = roles[i].separator == ',';
        piece->holds_list =
            roles[i].holds_list || (token->kind == TOKEN_OPEN_PAREN && !roles[i].begins_operand);
        for (; comments < file->comments.count && file->comments.items[comments].start < token->span.start;
             comments++)
            piece->has_comments = true;
        piece->comments_end = comments;
        if (pieces.count > 1) join_pieces(piece, &roles[i], token[-1].kind == TOKEN_COMMA);
    }
    pair_pieces(pieces);
    measure_pieces(file, pieces);
    return pieces;
}
