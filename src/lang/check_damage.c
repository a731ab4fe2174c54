// Keeping quiet about what may only follow from a syntax error.
#include "lang/check_walk.h"
#include "lang/checker.h"

static bool mark_name_as_read(const Syntax *syntax, void *is_read) {
    if (syntax->name && *syntax->name) ((bool *)is_read)[syntax->name_span.start] = true;
    return false;
}

// The text that the parser has skipped may have declared any name in it.
static void doubt_skipped_names(Checker *checker, const SourceFile *file) {
    bool *is_read = pl_arena_take(checker->arena, file->length + 1, sizeof *is_read);
    if (!is_read) return;
    pl_syntax_find(file->syntax, mark_name_as_read, is_read);
    for (uint32_t i = 0; i < file->tokens.count; i++) {
        Span span = file->tokens.items[i].span;
        if (file->tokens.items[i].kind == TOKEN_NAME && !is_read[span.start])
            pl_doubt_name(checker,
                          pl_arena_text(checker->arena, file->text + span.start, span.end - span.start));
    }
}

// Whether a syntax error lies on one of the lines of a span.
static bool has_damaged_line(const Checker *checker, const SourceFile *file, Span span) {
    if (!checker->has_syntax_errors) return false;
    uint32_t first = pl_file_line(file, span.start), last = pl_file_line(file, span.end);
    for (uint32_t i = 0; i < checker->syntax_reports; i++) {
        const Diagnostic *report = checker->diagnostics->list.items[i];
        uint32_t line = report->file == file ? pl_file_line(file, report->span.start) : 0;
        if (line >= first && line <= last) return true;
    }
    return false;
}

bool pl_is_damaged(const Checker *checker, const Syntax *syntax) {

    Span span = pl_syntax_span(syntax);
    if (syntax->body) span.end = pl_syntax_span(syntax->body).start;
    if (syntax->kind == SYNTAX_AGENT) span.end = span.start;
    return has_damaged_line(checker, syntax->file, span);
}

void pl_doubt_name(Checker *checker, const char *name) {
    pl_names_set(checker->arena, &checker->names, &checker->namespaces[NAMES_IN_DOUBT], name,
                 checker->program->agent);
}

bool pl_is_in_doubt(const Checker *checker, const char *name) {
    return !*name || pl_find_global(checker, NAMES_IN_DOUBT, name);
}

void pl_survey_damage(Checker *checker) {
    SourceFiles files = checker->program->files;
    for (uint32_t i = 0; i < files.count; i++)
        if (has_damaged_line(checker, files.items[i], (Span){0, files.items[i]->length}))
            doubt_skipped_names(checker, files.items[i]);
}

void pl_drop_echoes(Checker *checker) {
    Diagnostics *diagnostics = checker->diagnostics;
    uint32_t kept = checker->syntax_reports;
    for (uint32_t i = kept; i < diagnostics->list.count; i++) {
        Diagnostic *report = diagnostics->list.items[i];
        if (has_damaged_line(checker, report->file, report->span))
            diagnostics->errors--; // after a syntax error, the checker gives no warnings
        else
            diagnostics->list.items[kept++] = report;
    }
    diagnostics->list.count = kept;
}
