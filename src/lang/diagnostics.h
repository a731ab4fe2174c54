// Collecting errors and warnings, and handing them to the host.
#ifndef PL_LANG_DIAGNOSTICS_H
#define PL_LANG_DIAGNOSTICS_H

#include "lang/problems.h"
#include "lang/syntax.h"

typedef struct Diagnostic {
    Problem problem;
    const SourceFile *file, *other_file; // or NULL
    Span span, other_span;
    const char *message, *hint;
} Diagnostic;

enum { MOST_KEPT_DIAGNOSTICS = 100 };

// With all but the arena zeroed, it is empty. Past 100 errors and 100 warnings they are only counted.
typedef struct Diagnostics {
    Arena *arena;
    PL_ARRAY(Diagnostic *) list;
    uint32_t errors, warnings;
} Diagnostics;

// Each adds a diagnostic, and returns it; or NULL if it is not kept. A message begins in lower case, has no
// full stop, and puts the user's words in `backticks`. `file` may be NULL.
Diagnostic *pl_report_at(Diagnostics *diagnostics, Problem problem, const SourceFile *file, Span span,
                         const char *format, ...) PL_PRINTF(5, 6);
Diagnostic *pl_report_from_list(Diagnostics *diagnostics, Problem problem, const SourceFile *file, Span span,
                                const char *format, va_list arguments) PL_PRINTF(5, 0);
// At the whole of a node; and at its name, or its first token if it has none.
Diagnostic *pl_report(Diagnostics *diagnostics, Problem problem, const Syntax *syntax, const char *format,
                      ...) PL_PRINTF(4, 5);
Diagnostic *pl_report_name(Diagnostics *diagnostics, Problem problem, const Syntax *syntax,
                           const char *format, ...) PL_PRINTF(4, 5);

// These add to a diagnostic, which may be NULL: what to do about it, and a second place (a node's name).
void pl_hint(Diagnostics *diagnostics, Diagnostic *diagnostic, const char *format, ...) PL_PRINTF(3, 4);
void pl_see_also(Diagnostic *diagnostic, const Syntax *other);

// Whether it is no use to look for more errors.
static inline bool pl_diagnostics_are_full(const Diagnostics *diagnostics) {
    return diagnostics->errors > MOST_KEPT_DIAGNOSTICS || diagnostics->arena->starved;
}

// Finds the nearest of some names to one that is not known. Begin with {.wanted = name}.
typedef struct Suggestion {
    const char *wanted;
    const char *best; // NULL while none is near enough
    uint32_t distance;
} Suggestion;

void pl_suggest(Suggestion *suggestion, const char *candidate);

ploy_severity pl_problem_severity(Problem problem);
const char *pl_problem_code(Problem problem);

// The public form of a diagnostic, with its texts in the arena.
ploy_diagnostic pl_diagnostic_publish(Arena *arena, const Diagnostic *diagnostic);

// Sorts them by place, and gives each to the hook, which may be NULL. If there is an error, the first goes to
// `error` as one line, with PLOY_ERROR_FORMAT.
void pl_diagnostics_deliver(Diagnostics *diagnostics, ploy_diagnose_fn *diagnose, void *user,
                            ploy_error *error);

#endif
