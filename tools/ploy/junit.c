#include "junit.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "console.h"
#include "escape.h"

static void write_attribute(FILE *file, const char *name, const char *value) {
    fprintf(file, " %s=\"", name);
    write_escaped(file, value, AS_XML);
    fputc('"', file);
}

// The attributes that end the opening tag of a group.
static void write_totals(FILE *file, const Verdict *verdicts, size_t count) {
    size_t failures = 0, errors = 0;
    double seconds = 0;
    for (size_t i = 0; i < count; i++) {
        if (verdicts[i].failure) ++*(verdicts[i].is_load ? &errors : &failures);
        seconds += verdicts[i].seconds;
    }
    fprintf(file, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\">\n", count, failures, errors,
            seconds);
}

static void write_case(FILE *file, const Verdict *verdict) {
    fputs("    <testcase", file);
    write_attribute(file, "name", verdict->name);
    write_attribute(file, "classname", verdict->file);
    write_attribute(file, "file", verdict->file);
    fprintf(file, " line=\"%" PRIu32 "\" time=\"%.3f\"", verdict->line, verdict->seconds);
    if (!verdict->failure) {
        fputs("/>\n", file);
        return;
    }
    const char *tag = verdict->is_load ? "error" : "failure";
    fprintf(file, ">\n      <%s", tag);
    write_attribute(file, "message", verdict->failure);
    fputc('>', file);
    write_escaped(file, verdict->details, AS_XML);
    fprintf(file, "</%s>\n    </testcase>\n", tag);
}

static void write_suites(FILE *file, const Verdict *verdicts, size_t count) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", file);
    write_totals(file, verdicts, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(verdicts[end].file, verdicts[first].file) == 0) end++;
        fputs("  <testsuite", file);
        write_attribute(file, "name", verdicts[first].file);
        write_totals(file, verdicts + first, end - first);
        for (size_t i = first; i < end; i++) write_case(file, &verdicts[i]);
        fputs("  </testsuite>\n", file);
    }
    fputs("</testsuites>\n", file);
}

bool write_junit(const char *path, const Verdicts *verdicts) {
    FILE *file = fopen(path, "w");
    if (file) {
        write_suites(file, verdicts->items, verdicts->count);
        bool failed = ferror(file);
        if (fclose(file) == 0 && !failed) return true;
    }
    complain("cannot write %s: %s", path, strerror(errno));
    return false;
}
