// ploy run
#include <inttypes.h>
#include <stdlib.h>

#include "commands.h"
#include "console.h"
#include "escape.h"
#include "monitor.h"
#include "settings.h"
#include "stage.h"
#include "storm.h"

typedef struct Run {
    const Options *options;
    Stage stage;
    Monitor monitor;
    bool has_begun;
    const char *bad_setting; // the first; what follows may only be its echo
} Run;

static void on_diagnostic(void *user, const ploy_diagnostic *diagnostic) {
    Run *run = user;
    const char *setting = setting_at(&run->options->settings, diagnostic);
    if (!setting) {
        show_diagnostic(stderr, diagnostic);
    } else if (diagnostic->severity == PLOY_SEVERITY_ERROR && !run->bad_setting) {
        complain("--set %s: %s%s%s", setting, diagnostic->message, *diagnostic->hint ? "; " : "",
                 diagnostic->hint);
        run->bad_setting = setting;
    }
}

static void show_stacks(const Stage *stage) {
    Agents agents = living_agents(stage);
    for (size_t i = 0; i < agents.count; i++) {
        char *text = describe_agent(stage, agents.items[i]);
        say_indented(stderr, 0, text);
        free(text);
    }
    if (!agents.count) complain("no agent is alive; a scene begins with `setup { spawn Type() }`");
    free(agents.items);
}

static void sum_up(Run *run) {
    if (run->options->stacks) show_stacks(&run->stage);
    finish_monitor(&run->monitor, run->stage.world, run->options->trace);
}

static void on_trace(void *user, const ploy_trace *trace) {
    Run *run = user;
    if (!run->has_begun) return; // A setting that is refused gets a message of its own.
    if (trace->kind == PLOY_TRACE_PRINT) {
        printf("%" PRId64 " %s: ", trace->tick, speaker_of(&run->stage, trace).text);
        write_escaped(stdout, trace->message, AS_LINE);
        putchar('\n');
        return;
    }
    char *storm = storm_in(trace);
    monitor_trace(&run->monitor, trace, run->options->trace || storm);
    if (!storm) return;
    sum_up(run);
    complain("%s", storm);
    close_console();
    _Exit(EXIT_FAULTS);
}

static int play(Run *run) {
    ploy_world *world = run->stage.world;
    run->has_begun = true;
    ploy_status status = ploy_script_setup(world);
    ploy_error error = *ploy_last_error(world);
    if (status == PLOY_ERROR_LIMIT) status = PLOY_OK; // a runaway, which has been traced
    // With nobody alive, nothing more can happen.
    while (status == PLOY_OK && (uint64_t)ploy_now(world) < run->options->ticks &&
           ploy_agent_count(world, NULL) && !output_failed())
        status = tick_stage(&run->stage, &error);

    sum_up(run);
    if (status != PLOY_OK) complain("stopped in tick %" PRId64 ": %s", ploy_now(world), error.message);
    return status == PLOY_OK ? EXIT_FINE : EXIT_FAULTS;
}

static int run_script(const Options *options, Script *script, const ploy_grid *map) {
    Run run = {.options = options};
    uint32_t shown = options->trace ? PLOY_TRACE_EVERYTHING : PLOY_TRACE_MISTAKES;
    StageDef def = {.options = options,
                    .script = script,
                    .map = map,
                    .diagnose = on_diagnostic,
                    .log = on_trace,
                    .log_mask = shown | 1 << PLOY_TRACE_PRINT,
                    .user = &run};
    if (!add_settings(script, &options->settings)) return EXIT_MISUSE;
    int status;
    if (!open_stage(&run.stage, &def))
        status = run.bad_setting ? EXIT_MISUSE : EXIT_FAULTS;
    else
        status = apply_settings(run.stage.world, &options->settings) ? play(&run) : EXIT_MISUSE;
    close_stage(&run.stage);
    return status;
}

int perform_run(const Options *options) {
    Texts paths = {0};
    ploy_grid *map = NULL;
    int status = EXIT_FAULTS;
    if (find_scripts(&options->paths, &paths) && load_map(options, &map)) {
        Script script;
        open_script(&script, paths.items, paths.count);
        status = run_script(options, &script, map);
        close_script(&script);
    }
    ploy_grid_free(map);
    free_texts(&paths);
    return status;
}
