// Where lines break. A run of pieces stays on one line if it fits. Otherwise it is cut at the best places
// that are outside all its brackets, and the same is done to each part.
#include <string.h>

#include "lang/format.h"

enum { DEEPEST_WRAPPED_INDENT = PAGE_COLUMNS * 2 / 3 }; // past this, a break gains too little

// The pieces from `first` up to but not including `end`; at least one.
typedef struct PieceRun {
    uint32_t first, end;
    uint32_t indent; // of the lines on which it goes on
    uint32_t tail;   // the columns that must fit behind it
} PieceRun;

static bool run_fits(const Page *page, PieceRun run) {
    const Piece *first = &page->pieces[run.first];
    uint64_t start = page->column;
    if (page->column > page->indent)
        start = first->has_comments ? run.indent : start + first->has_space + (first->separator != 0);
    return start + (page->pieces[run.end - 1].right - first->left) + run.tail <= PAGE_COLUMNS;
}

static void put_run(Page *page, PieceRun run) {
    for (uint32_t at = run.first; at < run.end; at++) pl_page_put(page, at, run.indent);
}

static uint32_t after_piece(const Page *page, uint32_t at) {
    return page->pieces[at].partner + 1;
}

// The next piece of this rank that is in no bracket of the run, or the run's end.
static uint32_t next_break(const Page *page, uint32_t at, uint32_t end, BreakRank rank) {
    do at = after_piece(page, at);
    while (at < end && page->pieces[at].rank != rank);
    return at;
}

static BreakRank best_break_rank(const Page *page, PieceRun run) {
    BreakRank best = BREAK_NOWHERE;
    for (uint32_t at = after_piece(page, run.first); at < run.end; at = after_piece(page, at))
        if (page->pieces[at].rank < best) best = page->pieces[at].rank;
    return best;
}

static void break_line_before(Page *page, uint32_t at, uint32_t indent) {
    if (page->pieces[at].separator) pl_page_add(page, ",", 1);
    pl_page_break(page, at, indent, indent);
}

// NOLINTBEGIN(misc-no-recursion): each cycle goes on to a worse rank, or into one of the brackets or blocks,
// whose depth the parser limits

static void lay_out_run(Page *page, PieceRun run);

// Cuts a run at the breaks of one rank: at all of them, or where the next part does not fit.
static void lay_out_parts(Page *page, PieceRun run, BreakRank rank, bool breaks_all) {
    for (uint32_t at = run.first, end; at < run.end; at = end) {
        end = next_break(page, at, run.end, rank);
        PieceRun part = {at, end, run.indent, end == run.end ? run.tail : rank == BREAK_AT_COMMA};
        if (at > run.first && (breaks_all || page->pieces[at].has_comments || !run_fits(page, part)))
            break_line_before(page, at, run.indent);
        if (page->indent >= run.indent) part.indent = page->indent + INDENT_COLUMNS;
        lay_out_run(page, part);
    }
}

static bool has_comments_within(const Page *page, uint32_t first, uint32_t last) {
    return page->pieces[first].comments_end != page->pieces[last].comments_end;
}

// Arguments share one line or get one each. The items of a list fill their lines.
static void lay_out_list(Page *page, uint32_t opener) {
    uint32_t closer = page->pieces[opener].partner, outer = page->indent, inner = outer + INDENT_COLUMNS;
    if (closer > opener + 1) {
        PieceRun items = {opener + 1, closer, inner, 1};
        pl_page_break(page, items.first, inner, inner);
        bool breaks_all = page->pieces[opener].kind == TOKEN_OPEN_PAREN && !run_fits(page, items);
        lay_out_parts(page, items, BREAK_AT_COMMA, breaks_all);
        pl_page_add(page, ",", 1);
    }
    pl_page_break(page, closer, inner, outer);
}

// The run is one pair of brackets with what is in them.
static void lay_out_brackets(Page *page, PieceRun run) {
    uint32_t closer = run.end - 1;
    const Piece *opener = &page->pieces[run.first], *inside = opener + 1;
    bool is_one_thing =
        closer <= run.first + 2 || (inside->kind == TOKEN_TEXT_HEAD && inside->partner + 1 == closer);
    if (run_fits(page, run) || (is_one_thing && !has_comments_within(page, run.first, closer))) {
        put_run(page, run);
        return;
    }
    pl_page_put(page, run.first, run.indent);
    if (opener->holds_list)
        lay_out_list(page, run.first);
    else
        lay_out_run(page, (PieceRun){run.first + 1, closer, run.indent, run.tail + 1});
    pl_page_put(page, closer, run.indent);
}

static bool is_bracket_piece(const Piece *piece) {
    return piece->kind == TOKEN_OPEN_PAREN || piece->kind == TOKEN_OPEN_BRACKET;
}

// The columns from the piece before `at` up to the next place where the line can or must break.
static uint32_t columns_to_next_bracket(const Page *page, uint32_t at, PieceRun run) {
    const Piece *pieces = page->pieces;
    uint32_t last = at - 1;
    while (last + 1 < run.end && !pieces[last + 1].has_comments && !is_bracket_piece(&pieces[last]))
        last = is_bracket_piece(&pieces[last + 1]) ? last + 1 : pieces[last + 1].partner;
    uint64_t columns = pieces[last].right - pieces[at - 1].right + (last + 1 == run.end ? run.tail : 0);
    return columns < PAGE_COLUMNS ? (uint32_t)columns : PAGE_COLUMNS;
}

static void lay_out_run(Page *page, PieceRun run) {
    if (run_fits(page, run) || run.indent > DEEPEST_WRAPPED_INDENT) {
        put_run(page, run);
        return;
    }
    BreakRank rank = best_break_rank(page, run);
    if (rank != BREAK_NOWHERE) {
        lay_out_parts(page, run, rank, false);
        return;
    }
    for (uint32_t at = run.first, end; at < run.end; at = end) {
        end = after_piece(page, at);
        if (is_bracket_piece(&page->pieces[at]))
            lay_out_brackets(page, (PieceRun){at, end, run.indent, columns_to_next_bracket(page, end, run)});
        else
            put_run(page, (PieceRun){at, end, run.indent, 0});
    }
}

static void lay_out_items(Page *page, uint32_t first, uint32_t end, uint32_t indent);

// Returns whether it stayed on one line.
static bool lay_out_block(Page *page, uint32_t opener, uint32_t indent) {
    uint32_t closer = page->pieces[opener].partner;
    PieceRun block = {opener, closer + 1, indent, 0};
    if (run_fits(page, block) || (closer == opener + 1 && !page->pieces[closer].has_comments)) {
        put_run(page, block);
        return true;
    }
    pl_page_put(page, opener, indent);
    lay_out_items(page, opener + 1, closer, indent + INDENT_COLUMNS);
    pl_page_break(page, closer, indent + INDENT_COLUMNS, indent);
    pl_page_put(page, closer, indent);
    return false;
}

// An item is some code and then a block, any number of times: only `else` can follow a block.
static void lay_out_item(Page *page, PieceRun item) {
    if (run_fits(page, item)) {
        put_run(page, item);
        return;
    }
    for (uint32_t at = item.first; at < item.end;) {
        uint32_t opener = at;
        while (opener < item.end && page->pieces[opener].kind != TOKEN_OPEN_BRACE) opener++;
        if (opener == item.end) {
            lay_out_run(page, (PieceRun){at, opener, item.indent + INDENT_COLUMNS, 0});
            return;
        }
        // What leads up to a block goes on further to the right than the block's own lines.
        if (opener > at) lay_out_run(page, (PieceRun){at, opener, item.indent + 2 * INDENT_COLUMNS, 2});
        bool is_one_line = lay_out_block(page, opener, item.indent);
        at = after_piece(page, opener);
        if (at < item.end && (is_one_line || page->pieces[at].has_comments))
            pl_page_break(page, at, item.indent, item.indent);
    }
}

// A variable called `if`, or a type called `doing`, would take the next line for the rest of its expression.
static bool needs_semicolon_after(const Page *page, const Piece *piece) {
    const char *text = page->file->text + piece->span.start;
    size_t length = piece->span.end - piece->span.start;
    return (length == 2 && memcmp(text, "if", 2) == 0) || (length == 5 && memcmp(text, "doing", 5) == 0);
}

static void lay_out_items(Page *page, uint32_t first, uint32_t end, uint32_t indent) {
    for (uint32_t at = first, next; at < end; at = next) {
        next = after_piece(page, at);
        while (next < end && !page->pieces[next].begins_item) next = after_piece(page, next);
        pl_page_break(page, at, indent, indent);
        lay_out_item(page, (PieceRun){at, next, indent, 0});
        if (page->pieces[at].is_enum_value)
            pl_page_add(page, ",", 1);
        else if (next < end && needs_semicolon_after(page, &page->pieces[next - 1]))
            pl_page_add(page, ";", 1);
    }
}

// NOLINTEND(misc-no-recursion)

void pl_format_layout(Page *page, uint32_t piece_count) {
    lay_out_items(page, 0, piece_count - 1, 0);
    pl_page_break(page, piece_count - 1, 0, 0);
}
