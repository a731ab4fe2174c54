// Writing pieces, with the comments and blank lines between them.
#include <string.h>

#include "lang/format.h"

uint32_t pl_span_columns(const SourceFile *file, Span span) {
    uint32_t columns = 0;
    for (uint32_t at = span.start; at < span.end; at++) columns += !pl_continues_character(file->text[at]);
    return columns;
}

Span pl_trimmed_comment(const SourceFile *file, uint32_t index) {
    Span span = file->comments.items[index];
    while (file->text[span.end - 1] == ' ' || file->text[span.end - 1] == '\t') span.end--;
    return span;
}

void pl_page_add(Page *page, const char *bytes, size_t count) {
    for (size_t i = 0; i < count && !page->arena->starved; i++) {
        (void)PL_PUSH(page->arena, page->text, bytes[i]);
        page->column += !pl_continues_character(bytes[i]);
    }
}

static void page_add_span(Page *page, Span span) {
    pl_page_add(page, page->file->text + span.start, span.end - span.start);
}

static void page_add_spaces(Page *page, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) pl_page_add(page, " ", 1);
}

static void page_begin_line(Page *page, bool after_blank, uint32_t indent) {
    if (page->text.count) {
        pl_page_add(page, "\n\n", after_blank ? 2 : 1);
        page->line += after_blank ? 2 : 1;
    }
    page->column = 0;
    page->indent = indent;
    page_add_spaces(page, indent);
}

static bool comment_follows_code(const SourceFile *file, Span comment, uint32_t line) {
    const char *start = file->text + file->line_starts.items[line - 1];
    return start + strspn(start, " \t") != file->text + comment.start;
}

// One blank line is kept between items and their comments, but none just inside braces or within an item.
void pl_page_break(Page *page, uint32_t piece, uint32_t comment_indent, uint32_t indent) {
    const SourceFile *file = page->file;
    const Piece *next = &page->pieces[piece], *before = piece ? next - 1 : NULL;
    bool is_between_items = next->begins_item || next->kind == TOKEN_CLOSE_BRACE || next->kind == TOKEN_END;
    bool keeps_blank = is_between_items && before && before->kind != TOKEN_OPEN_BRACE;
    uint32_t last_line = before ? pl_file_line(file, before->span.start) : 0;
    uint32_t first = before ? before->comments_end : 0;

    for (uint32_t i = first; i < next->comments_end; i++) {
        Span comment = pl_trimmed_comment(file, i);
        uint32_t line = pl_file_line(file, comment.start);
        bool follows_code = comment_follows_code(file, comment, line);
        if (follows_code && before && i == first) {
            TrailingComment trailing = {page->text.count, page->line, page->column,
                                        pl_span_columns(file, comment)};
            (void)PL_PUSH(page->arena, page->trailing, trailing);
            last_line = line;
        } else {
            page_begin_line(page, keeps_blank && line > last_line + 1, comment_indent);
            keeps_blank = is_between_items;
            // A comment that loses the `;` or `,` before it must not become documentation: it gets a blank
            // line.
            last_line = follows_code && file->text[comment.start + 2] == '/' ? 0 : line;
        }
        page_add_span(page, comment);
    }
    bool is_apart = pl_file_line(file, next->span.start) > last_line + 1;
    page_begin_line(page, keeps_blank && next->begins_item && is_apart, indent);
}

void pl_page_put(Page *page, uint32_t piece, uint32_t indent) {
    const Piece *next = &page->pieces[piece];
    if (page->column > page->indent) {
        if (next->separator) pl_page_add(page, &next->separator, 1);
        if (next->has_comments)
            pl_page_break(page, piece, indent, indent);
        else
            page_add_spaces(page, next->has_space);
    }
    page_add_span(page, next->span);
}

// How many of these comments share a column, which it gives: those on successive lines, as long as they fit.
static uint32_t count_aligned_comments(const TrailingComment *comments, uint32_t count, uint32_t *column) {
    uint32_t run = 1, widest = comments[0].columns;
    *column = comments[0].code_columns + 1;
    for (; run < count && comments[run].line == comments[run - 1].line + 1; run++) {
        uint32_t further = comments[run].code_columns < *column ? *column : comments[run].code_columns + 1;
        if (comments[run].columns > widest) widest = comments[run].columns;
        if (further + widest > PAGE_COLUMNS) break;
        *column = further;
    }
    return run;
}

void pl_page_align_comments(Page *page) {
    if (!page->trailing.count || page->arena->starved) return;
    Page aligned = {.arena = page->arena};
    const TrailingComment *comments = page->trailing.items;
    uint32_t copied = 0, column = 0;
    for (uint32_t i = 0, run_end = 0; i < page->trailing.count; i++) {
        if (i == run_end) run_end += count_aligned_comments(&comments[i], page->trailing.count - i, &column);
        pl_page_add(&aligned, page->text.items + copied, comments[i].offset - copied);
        page_add_spaces(&aligned, column - comments[i].code_columns);
        copied = comments[i].offset;
    }
    pl_page_add(&aligned, page->text.items + copied, page->text.count - copied);
    *page = aligned;
}
