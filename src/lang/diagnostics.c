// Collecting diagnostics, and handing them over in order.
#include "lang/diagnostics.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"

Diagnostic *pl_report_from_list(Diagnostics *diagnostics, Problem problem, const SourceFile *file, Span span,
                                const char *format, va_list arguments) {
    bool is_error = pl_problem_severity(problem) == PLOY_SEVERITY_ERROR;
    uint32_t *count = is_error ? &diagnostics->errors : &diagnostics->warnings;
    if (++*count > MOST_KEPT_DIAGNOSTICS) return NULL;

    Diagnostic *diagnostic = PL_NEW(diagnostics->arena, Diagnostic);
    if (!diagnostic || !PL_PUSH(diagnostics->arena, diagnostics->list, diagnostic)) return NULL;
    *diagnostic = (Diagnostic){.problem = problem, .file = file, .span = span, .hint = ""};
    diagnostic->message = pl_arena_print_list(diagnostics->arena, format, arguments);
    return diagnostic;
}

Diagnostic *pl_report_at(Diagnostics *diagnostics, Problem problem, const SourceFile *file, Span span,
                         const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = pl_report_from_list(diagnostics, problem, file, span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

Diagnostic *pl_report(Diagnostics *diagnostics, Problem problem, const Syntax *syntax, const char *format,
                      ...) {
    const SourceFile *file = syntax ? syntax->file : NULL;
    Span span = file ? pl_syntax_span(syntax) : (Span){0, 0};
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = pl_report_from_list(diagnostics, problem, file, span, format, arguments);
    va_end(arguments);
    return diagnostic;
}

static Span span_of_name(const Syntax *syntax) {
    if (!syntax || !syntax->file) return (Span){0, 0};
    return syntax->name_span.end ? syntax->name_span : syntax->file->tokens.items[syntax->first_token].span;
}

Diagnostic *pl_report_name(Diagnostics *diagnostics, Problem problem, const Syntax *syntax,
                           const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = pl_report_from_list(diagnostics, problem, syntax ? syntax->file : NULL,
                                                 span_of_name(syntax), format, arguments);
    va_end(arguments);
    return diagnostic;
}

void pl_hint(Diagnostics *diagnostics, Diagnostic *diagnostic, const char *format, ...) {
    if (!diagnostic) return;
    va_list arguments;
    va_start(arguments, format);
    diagnostic->hint = pl_arena_print_list(diagnostics->arena, format, arguments);
    va_end(arguments);
}

void pl_see_also(Diagnostic *diagnostic, const Syntax *other) {
    if (!diagnostic || !other) return;
    diagnostic->other_file = other->file;
    diagnostic->other_span = span_of_name(other);
}

ploy_severity pl_problem_severity(Problem problem) {
#define PL_AS_ERROR_SEVERITY(name, code) PLOY_SEVERITY_ERROR,
#define PL_AS_WARNING_SEVERITY(name, code) PLOY_SEVERITY_WARNING,
    static const ploy_severity severities[] = {PL_PROBLEMS(PL_AS_ERROR_SEVERITY, PL_AS_WARNING_SEVERITY)};
    return severities[problem];
}

const char *pl_problem_code(Problem problem) {
#define PL_AS_PROBLEM_CODE(name, code) code,
    static const char *const codes[] = {PL_PROBLEMS(PL_AS_PROBLEM_CODE, PL_AS_PROBLEM_CODE)};
    return codes[problem];
}

static uint64_t order_of_place(const Diagnostic *diagnostic) {
    return diagnostic->file ? ((uint64_t)diagnostic->file->index + 1) << 32 | diagnostic->span.start : 0;
}

// By insertion, which is stable, and the list is short.
static void sort_diagnostics(Diagnostic **list, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        Diagnostic *moved = list[i];
        uint32_t at = i;
        for (; at && order_of_place(list[at - 1]) > order_of_place(moved); at--) list[at] = list[at - 1];
        list[at] = moved;
    }
}

// The first line of a diagnostic's text. If it is too long, it is cut between characters.
static void headline_to_error(const char *text, ploy_error *error) {
    size_t length = strcspn(text, "\n");
    if (length >= sizeof error->message) length = sizeof error->message - 1;
    while (length && pl_continues_character(text[length])) length--;
    pl_error(error, PLOY_ERROR_FORMAT, "%.*s", (int)length, text);
}

void pl_diagnostics_deliver(Diagnostics *diagnostics, ploy_diagnose_fn *diagnose, void *user,
                            ploy_error *error) {
    sort_diagnostics(diagnostics->list.items, diagnostics->list.count);
    if (diagnostics->errors) pl_error(error, PLOY_ERROR_FORMAT, "the script has errors");
    bool has_headline = false;
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        ploy_diagnostic published = pl_diagnostic_publish(diagnostics->arena, diagnostics->list.items[i]);
        if (diagnostics->arena->starved) return; // its texts may have gaps
        if (published.severity == PLOY_SEVERITY_ERROR && !has_headline) {
            headline_to_error(published.text, error);
            has_headline = true;
        }
        if (diagnose) diagnose(user, &published);
    }
}

void ploy_diagnose_to_file(void *file, const ploy_diagnostic *diagnostic) {
    if (diagnostic && diagnostic->text) (void)fputs(diagnostic->text, file ? file : stderr);
}
