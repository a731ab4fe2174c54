#include "trial.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "console.h"
#include "monitor.h"
#include "recent.h"

enum { MOST_STACKS = 8, STACKS_OF_BYSTANDERS = 3 };

typedef struct Trial {
    const ploy_declaration *test;
    Stage stage;
    Recent trace, prints;
    char *failure;
    FILE *details;
} Trial;

static void on_diagnostic(void *user, const ploy_diagnostic *diagnostic) {
    Trial *trial = user;
    if (diagnostic->severity != PLOY_SEVERITY_ERROR) return; // Warnings are shown once for all tests.
    if (!trial->failure) trial->failure = text_of("%s", diagnostic->message);
    fputs(diagnostic->text, trial->details);
}

static void on_trace(void *user, const ploy_trace *trace) {
    Trial *trial = user;
    if (trial->stage.def.options->trace) say(stderr, PLAIN, "%s\n", trace->text);
    if (trace->kind == PLOY_TRACE_PRINT) {
        char *line =
            text_of("%" PRId64 " %s: %s", trace->tick, speaker_of(&trial->stage, trace).text, trace->message);
        add_recent(&trial->prints, PLOY_NONE, line);
        free(line);
    } else {
        add_recent(&trial->trace, PLOY_TRACE_MISTAKES >> trace->kind & 1 ? PLOY_NONE : trace->agent,
                   trace->text);
    }
}

// For a cause that is not in the script's own words. It takes the text.
static void fail_trial(Trial *trial, char *why) {
    const ploy_place *place = &trial->test->place;
    fprintf(trial->details, "%s:%" PRIu32 ":%" PRIu32 ": error: %s\n", place->file, place->line,
            place->column, why);
    trial->failure = why;
}

static void play_trial(Trial *trial) {
    ploy_world *world = trial->stage.world;
    uint64_t most_ticks = trial->stage.def.options->max_ticks;
    ploy_test_state state = ploy_test_step(world);
    for (; state == PLOY_TEST_WAITING; state = ploy_test_step(world)) {
        ploy_error error;
        if ((uint64_t)ploy_now(world) == most_ticks) {
            fail_trial(trial,
                       text_of("the test has not ended after %" PRIu64 " ticks (--max-ticks)", most_ticks));
            return;
        }
        if (tick_stage(&trial->stage, &error) != PLOY_OK) {
            fail_trial(trial, error.status == PLOY_ERROR_MEMORY
                                  ? text_of("%s (%s)", memory_storm.cause, memory_storm.option)
                                  : text_of("%s", error.message));
            return;
        }
    }
    if (state == PLOY_TEST_PASSED) return;
    if (ploy_test_failure(world))
        on_diagnostic(trial, ploy_test_failure(world));
    else
        fail_trial(trial, text_of("%s", ploy_last_error(world)->message));
}

static void write_stacks(Trial *trial, const Agents *agents, size_t most) {
    for (size_t i = 0; i < agents->count && i < most; i++) {
        char *text = describe_agent(&trial->stage, agents->items[i]);
        fputc('\n', trial->details);
        say_indented(trial->details, 0, text);
        free(text);
    }
    if (agents->count > most) fprintf(trial->details, "\nand %zu more\n", agents->count - most);
}

static void explain_failure(Trial *trial) {
    ploy_world *world = trial->stage.world;
    Agents about = {0};
    for (uint32_t i = 0; ploy_test_agent(world, i).bits; i++) APPEND(about, ploy_test_agent(world, i));
    fprintf(trial->details, "\nThat was after %" PRId64 " tick%s.\n", ploy_now(world),
            plural((uint64_t)ploy_now(world)));
    if (about.count) {
        write_stacks(trial, &about, MOST_STACKS);
    } else {
        Agents living = living_agents(&trial->stage);
        write_stacks(trial, &living, STACKS_OF_BYSTANDERS);
        free(living.items);
    }
    write_recent(trial->details, "Recent trace:", &trial->trace, &about);
    write_recent(trial->details, "Recent prints:", &trial->prints, &about);
    free(about.items);
}

Verdict try_test(const Options *options, Script *script, const ploy_grid *map, const ploy_declaration *test) {
    Verdict verdict = {
        .file = text_of("%s", test->place.file), .name = text_of("%s", test->name), .line = test->place.line};
    size_t length;
    Trial trial = {.test = test, .details = must(open_memstream(&verdict.details, &length))};
    StageDef def = {.options = options,
                    .script = script,
                    .map = map,
                    .test = test->name,
                    .diagnose = on_diagnostic,
                    .log = on_trace,
                    .log_mask = PLOY_TRACE_EVERYTHING,
                    .user = &trial};
    clock_t start = clock();
    if (open_stage(&trial.stage, &def)) {
        play_trial(&trial);
        if (trial.failure) explain_failure(&trial);
    } else if (!trial.failure) {
        fail_trial(&trial, text_of("the test could not be loaded"));
    }
    close_stage(&trial.stage);
    free_recent(&trial.trace);
    free_recent(&trial.prints);
    if (fclose(trial.details) != 0) out_of_memory();
    verdict.seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    verdict.failure = trial.failure;
    return verdict;
}

void free_verdict(Verdict *verdict) {
    free(verdict->file);
    free(verdict->name);
    free(verdict->failure);
    free(verdict->details);
}
