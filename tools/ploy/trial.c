#include "trial.h"

#include <inttypes.h>
#include <stdlib.h>

#include "console.h"
#include "recent.h"
#include "storm.h"

enum { MOST_STACKS = 8, STACKS_OF_BYSTANDERS = 3 };

typedef struct Trial {
    const ploy_declaration *test;
    Stage stage;
    Recent trace, prints;
    FILE *report;
    bool has_failed;
} Trial;

static void begin_report(Trial *trial, const char *reason) {
    if (!trial->has_failed) fprintf(trial->report, "%s%c", reason, '\0');
    trial->has_failed = true;
}

static void on_diagnostic(void *user, const ploy_diagnostic *diagnostic) {
    Trial *trial = user;
    if (diagnostic->severity != PLOY_SEVERITY_ERROR) return; // Warnings are shown once for all tests.
    begin_report(trial, diagnostic->message);
    fputs(diagnostic->text, trial->report);
}

// For a failure that has no diagnostic.
static void fail_trial(Trial *trial, const char *why) {
    const ploy_place *place = &trial->test->place;
    begin_report(trial, why);
    fprintf(trial->report, "%s:%" PRIu32 ":%" PRIu32 ": error: %s\n", place->file, place->line, place->column,
            why);
}

static void write_stacks(Trial *trial, const Agents *agents, size_t most) {
    for (size_t i = 0; i < agents->count && i < most; i++) {
        char *text = describe_agent(&trial->stage, agents->items[i]);
        fputc('\n', trial->report);
        say_indented(trial->report, 0, text);
        free(text);
    }
    if (agents->count > most) fprintf(trial->report, "\nand %zu more\n", agents->count - most);
}

static void explain_failure(Trial *trial) {
    ploy_world *world = trial->stage.world;
    Agents about = {0};
    for (uint32_t i = 0; ploy_test_agent(world, i).bits; i++) APPEND(about, ploy_test_agent(world, i));
    fprintf(trial->report, "\nThat was after %" PRId64 " tick%s.\n", ploy_now(world),
            plural((uint64_t)ploy_now(world)));
    if (about.count) {
        write_stacks(trial, &about, MOST_STACKS);
    } else {
        Agents living = living_agents(&trial->stage);
        write_stacks(trial, &living, STACKS_OF_BYSTANDERS);
        free(living.items);
    }
    write_recent(trial->report, "Recent trace:", &trial->trace, &about);
    write_recent(trial->report, "Recent prints:", &trial->prints, &about);
    free(about.items);
}

static void on_trace(void *user, const ploy_trace *trace) {
    Trial *trial = user;
    if (trial->stage.def.options->trace) say(stderr, PLAIN, "%s\n", trace->text);
    if (trace->kind == PLOY_TRACE_PRINT) {
        char *line =
            text_of("%" PRId64 " %s: %s", trace->tick, speaker_of(&trial->stage, trace).text, trace->message);
        add_recent(&trial->prints, PLOY_NONE, line);
        free(line);
        return;
    }
    add_recent(&trial->trace, PLOY_TRACE_MISTAKES >> trace->kind & 1 ? PLOY_NONE : trace->agent, trace->text);
    char *storm = storm_in(trace);
    if (!storm) return;
    fail_trial(trial, storm);
    explain_failure(trial);
    _Exit(fflush(trial->report) == 0 ? EXIT_FINE : EXIT_FAULTS);
}

static void play_trial(Trial *trial) {
    ploy_world *world = trial->stage.world;
    ploy_test_state state = ploy_test_step(world);
    for (; state == PLOY_TEST_WAITING; state = ploy_test_step(world)) {
        ploy_error error;
        if ((uint64_t)ploy_now(world) == trial->stage.def.options->max_ticks) {
            fail_trial(trial, "the test has not ended. If it needs more ticks, raise --max-ticks.");
            return;
        }
        if (tick_stage(&trial->stage, &error) != PLOY_OK) {
            fail_trial(trial, error.message);
            return;
        }
    }
    if (state == PLOY_TEST_PASSED) return;
    if (ploy_test_failure(world))
        on_diagnostic(trial, ploy_test_failure(world));
    else
        fail_trial(trial, ploy_last_error(world)->message);
}

void try_test(StageDef stage, const ploy_declaration *test, FILE *report) {
    Trial trial = {.test = test, .report = report};
    stage.test = test->name;
    stage.diagnose = on_diagnostic;
    stage.log = on_trace;
    stage.log_mask = PLOY_TRACE_EVERYTHING;
    stage.user = &trial;
    if (open_stage(&trial.stage, &stage)) {
        play_trial(&trial);
        if (trial.has_failed) explain_failure(&trial);
    } else if (!trial.has_failed) {
        fail_trial(&trial, "the test could not be loaded");
    }
    close_stage(&trial.stage);
    free_recent(&trial.trace);
    free_recent(&trial.prints);
}
