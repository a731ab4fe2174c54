#include "reloading.h"

#include <stdio.h>

enum { DRAFT_SIZE = 8192, REPORT_SIZE = 8192 };

static char draft_text[DRAFT_SIZE];
static char change_lines[REPORT_SIZE], kept_lines[REPORT_SIZE], text_lines[REPORT_SIZE];

void begin(const char *text) {
    assert_true(snprintf(draft_text, sizeof draft_text, "%s", text) < DRAFT_SIZE);
    load(text);
}

const char *draft(void) {
    return draft_text;
}

void rewrite(const char *before, const char *after) {
    char *at = strstr(draft_text, before);
    if (!at || strstr(at + 1, before)) {
        fail_msg("the draft does not have \"%s\" exactly once", before);
        return;
    }
    char rest[DRAFT_SIZE];
    snprintf(rest, sizeof rest, "%s", at + strlen(before));
    size_t room = sizeof draft_text - (size_t)(at - draft_text);
    assert_true((size_t)snprintf(at, room, "%s%s", after, rest) < room);
}

void forget_report(void) {
    change_lines[0] = kept_lines[0] = text_lines[0] = '\0';
}

void record_change(void *user MAYBE_UNUSED, const ploy_change *change) {
    static const char *const words[] = {
        [PLOY_CHANGE_KEPT] = "kept",
        [PLOY_CHANGE_RESTARTED] = "restarted",
        [PLOY_CHANGE_REMOVED] = "removed",
        [PLOY_CHANGE_FIELD_ADDED] = "added",
        [PLOY_CHANGE_FIELD_RESET] = "reset",
        [PLOY_CHANGE_FIELD_REMOVED] = "lost",
        [PLOY_CHANGE_RECONNECTED] = "reconnected",
        [PLOY_CHANGE_DESTROYED] = "destroyed",
        [PLOY_CHANGE_DROPPED] = "dropped",
        [PLOY_CHANGE_NOT_SAVED] = "not saved",
        [PLOY_CHANGE_NOT_CLEANED] = "not cleaned",
    };
    char *lines = change->kind == PLOY_CHANGE_KEPT ? kept_lines : change_lines;
    snprintf(lines + strlen(lines), REPORT_SIZE - strlen(lines), "%s %s%s%s %u\n", words[change->kind],
             change->name, *change->member ? "." : "", change->member, (unsigned)change->count);
    snprintf(text_lines + strlen(text_lines), REPORT_SIZE - strlen(text_lines), "%s\n", change->text);
}

const char *changes(void) {
    return change_lines;
}

const char *kept(void) {
    return kept_lines;
}

const char *report_text(void) {
    return text_lines;
}

ploy_status try_reload(const char *text, const ploy_script_def *def) {
    const ploy_source source = {.name = "main.ploy", .text = text};
    ploy_script_def own = def ? *def : (ploy_script_def){.size = sizeof own};
    if (text) {
        own.sources = &source;
        own.source_count = 1;
    }
    own.diagnose = record_diagnostic;
    own.report = record_change;
    forget_report();
    return ploy_script_reload(world, &own);
}

void reload(const char *text) {
    if (try_reload(text, NULL) != PLOY_OK) fail_msg("%s", ploy_last_error(world)->message);
}

void edit(const char *before, const char *after) {
    rewrite(before, after);
    reload(draft_text);
}
