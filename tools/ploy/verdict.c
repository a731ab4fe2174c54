#include "verdict.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "real_time.h"
#include "trial.h"

// Reads up to a NUL or the end. NULL if there is nothing.
static char *read_part(FILE *report) {
    char *part = NULL;
    size_t capacity = 0;
    if (getdelim(&part, &capacity, '\0', report) > 0) return part;
    free(part);
    return NULL;
}

// Takes the text.
static void fail_outside(Verdict *verdict, char *why) {
    free(verdict->failure);
    free(verdict->details);
    verdict->failure = why;
    verdict->details = text_of("%s\n", why);
}

static void hear_child(pid_t child, FILE *report, Verdict *verdict) {
    verdict->failure = read_part(report);
    verdict->details = read_part(report);
    int status;
    if (waitpid(child, &status, 0) < 0)
        fail_outside(verdict, text_of("cannot wait for the test: %s", strerror(errno)));
    else if (WIFSIGNALED(status))
        fail_outside(verdict, text_of("the test was ended by a signal: %s", strsignal(WTERMSIG(status))));
    else if (WEXITSTATUS(status) != EXIT_FINE || (verdict->failure && !verdict->details))
        fail_outside(verdict, text_of("the test broke off with status %d", WEXITSTATUS(status)));
}

Verdict judge_test(const StageDef *stage, const ploy_declaration *test) {
    Verdict verdict = {.line = test->place.line};
    double start = seconds_now();
    int ends[2];
    fflush(NULL); // or the child would write it again
    if (pipe(ends) == 0) {
        pid_t child = fork();
        if (child < 0) fail_outside(&verdict, text_of("cannot start the test: %s", strerror(errno)));
        bool is_child = child == 0;
        close(ends[is_child ? 0 : 1]);
        FILE *report = must(is_child ? fdopen(ends[1], "w") : fdopen(ends[0], "r"));
        if (is_child) {
            try_test(*stage, test, report);
            exit(fclose(report) == 0 ? EXIT_FINE : EXIT_FAULTS);
        }
        if (child > 0) hear_child(child, report, &verdict);
        fclose(report);
    } else {
        fail_outside(&verdict, text_of("cannot start the test: %s", strerror(errno)));
    }
    verdict.seconds = seconds_now() - start;
    verdict.file = text_of("%s", test->place.file);
    verdict.name = text_of("%s", test->name);
    return verdict;
}

void free_verdict(Verdict *verdict) {
    free(verdict->file);
    free(verdict->name);
    free(verdict->failure);
    free(verdict->details);
}
