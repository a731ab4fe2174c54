// ploy run
#include "run.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "attached.h"
#include "commands.h"
#include "conflicts.h"
#include "console.h"
#include "escape.h"
#include "settings.h"
#include "storm.h"
#include "watch.h"

// What the user sees

static void on_diagnostic(void *user, const ploy_diagnostic *diagnostic) {
    Run *run = user;
    const char *setting = setting_at(&run->options.settings, diagnostic);
    if (!setting) {
        show_diagnostic(stderr, diagnostic);
    } else if (diagnostic->severity == PLOY_SEVERITY_ERROR && !run->bad_setting) {
        complain("--set %s: %s%s%s", setting, diagnostic->message, *diagnostic->hint ? "; " : "",
                 diagnostic->hint);
        run->bad_setting = setting;
    }
}

static void on_change(void *user, const ploy_change *change) {
    (void)user;
    if (change->kind != PLOY_CHANGE_KEPT) complain("%s", change->text);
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

static void write_print(FILE *file, const Stage *stage, const ploy_trace *trace) {
    fprintf(file, "%" PRId64 " %s: ", trace->tick, speaker_of(stage, trace).text);
    write_escaped(file, trace->message, AS_LINE);
    fputc('\n', file);
}

static void on_trace(void *user, const ploy_trace *trace) {
    Run *run = user;
    if (ploy_debugger_is_in_past(run->debugger) && ploy_resimulating(run->stage.world)) return;
    if (trace->kind == PLOY_TRACE_PRINT) {
        write_print(stdout, shown_stage(run), trace);
        if (run->prologue) write_print(run->prologue, &run->stage, trace);
        return;
    }
    char *storm = storm_in(trace);
    monitor_trace(&run->monitor, trace, run->options.trace || storm);
    if (!storm) return;
    finish_run(run, false);
    complain("%s", storm);
    close_console();
    _Exit(EXIT_FAULTS);
}

// Beginning and ending

bool open_run(Run *run, Script *script, ploy_grid *map) {
    uint32_t shown = run->options.trace ? PLOY_TRACE_EVERYTHING : PLOY_TRACE_MISTAKES;
    StageDef def = {.options = &run->options,
                    .script = script,
                    .map = map,
                    .ground = run->ground,
                    .diagnose = on_diagnostic,
                    .log = on_trace,
                    .log_mask = shown | 1 << PLOY_TRACE_PRINT,
                    .user = run};
    return open_stage(&run->stage, &def);
}

static bool write_save(Stage *stage, const char *path) {
    ploy_bytes save;
    const char *reason = save_stage(stage, &save);
    if (!reason) reason = file_replace(path, save.data, save.size);
    if (reason) complain("cannot write %s, so it is left as it is: %s", path, reason);
    return !reason;
}

int finish_run(Run *run, bool well) {
    const char *path = run->options.save;
    // A save has no counts of the trace, and a loaded agent shows no watches until its next turn. So these
    // two are of the first world.
    if (run->options.stacks) show_stacks(&run->stage);
    finish_monitor(&run->monitor, run->stage.world, run->options.trace);
    // A run that has stopped short is not the one that was asked for, and must not replace a good save.
    fflush(stdout);
    well &= !output_failed();
    if (path && !well) complain("%s is not written, since the run has failed", path);
    return well && (!path || write_save(shown_stage(run), path)) ? EXIT_FINE : EXIT_FAULTS;
}

// Runs `setup`, or loads the save. Gives the exit status.
static int set_the_scene(Run *run) {
    Stage *stage = &run->stage;
    if (run->options.load) {
        char *failure = text_of("cannot load %s", run->options.load);
        bool well =
            load_into_stage(stage, (ploy_bytes){run->input.data, run->input.size}, on_change, failure);
        free(failure);
        if (!well) return EXIT_FAULTS;
    }
    stage->is_calling = true;
    bool is_tuned = apply_settings(stage->world, &run->options.settings);
    stage->is_calling = false;
    if (!is_tuned) return EXIT_MISUSE;
    ploy_status status = run->options.load ? PLOY_OK : ploy_script_setup(stage->world);
    if (status == PLOY_OK || status == PLOY_ERROR_LIMIT) return EXIT_FINE; // A runaway has been traced.
    complain("stopped in tick 0: %s", ploy_last_error(stage->world)->message);
    return finish_run(run, false);
}

// Recording

typedef struct Recording {
    FILE *file;
    int error; // the errno of the write that failed
} Recording;

static bool write_piece(void *user, const void *bytes, size_t count) {
    Recording *recording = user;
    if (!ploy_write_to_file(recording->file, bytes, count)) recording->error = errno ? errno : EIO;
    return !recording->error;
}

static bool begin_recording(Run *run, Recording *recording, const char *prologue) {
    Stage *stage = &run->stage;
    const char *reason = file_open_stream(run->options.record, &recording->file);
    stage->is_calling = true;
    const ploy_record_def *def = PLOY_DEF(ploy_record_def, .write = write_piece, .write_user = recording);
    if (!reason && ploy_record_begin(stage->world, def) != PLOY_OK) {
        reason = recording->error ? strerror(recording->error) : cause_of(ploy_last_error(stage->world));
        fclose(recording->file);
    }
    stage->is_calling = false;
    stage->prologue = prologue;
    if (reason) complain("cannot write %s: %s", run->options.record, reason);
    return !reason;
}

static bool end_recording(Run *run, Recording *recording) {
    run->stage.is_calling = true;
    ploy_status status = ploy_record_end(run->stage.world);
    run->stage.is_calling = false;
    const char *reason = file_close_stream(recording->file);
    if (status != PLOY_OK)
        reason = recording->error ? strerror(recording->error) : cause_of(ploy_last_error(run->stage.world));
    if (reason) complain("cannot write all of %s: %s", run->options.record, reason);
    return !reason;
}

// Running

// False after a message.
static bool run_ticks(Run *run, Glimpse loaded) {
    const Options *options = &run->options;
    uint64_t ticks = options->watch && !is_given(options, "--ticks") ? UINT64_MAX : options->ticks;
    Watch watch;
    if (options->watch) begin_watch(&watch, &run->stage, loaded);
    if (options->studio) return run_attached(run, options->watch ? &watch : NULL);
    run->sync_test.unbroken = &run->stage;
    for (uint64_t done = 0;; done++) {
        if (options->sync_test && !sync_worlds(&run->sync_test)) return false;
        Stage *stage = shown_stage(run);
        if (done == ticks || output_failed()) return true;
        // With nobody alive nothing more can happen, but a watch is the user's to end.
        if (options->watch ? !await_tick(&watch) : !ploy_agent_count(stage->world, NULL)) return true;
        ploy_error error;
        if (tick_stage(stage, &error) == PLOY_OK) continue;
        complain("stopped in tick %" PRId64 ": %s", ploy_now(stage->world), error.message);
        return false;
    }
}

// A recording that fails does not spoil the run, which is still saved.
static int play(Run *run, Glimpse loaded) {
    bool records = run->options.record;
    Contents prologue = {0};
    Recording recording = {0};
    if (records) run->prologue = must(open_memstream(&prologue.bytes, &prologue.length));
    int status = set_the_scene(run);
    if (records && fclose(run->prologue) != 0) out_of_memory();
    run->prologue = NULL;
    if (!status && records && !begin_recording(run, &recording, prologue.bytes))
        status = finish_run(run, false);
    if (!status) {
        status = finish_run(run, run_ticks(run, loaded));
        if (records && !end_recording(run, &recording)) status = EXIT_FAULTS;
    }
    run->stage.prologue = NULL;
    free(prologue.bytes);
    return status;
}

static int run_script(Run *run, Script *script, ploy_grid *map) {
    for (size_t i = 0; i < script->read.count; i++) {
        if (!is_spared(&run->options, script->read.items[i].path)) return EXIT_MISUSE;
    }
    Glimpse loaded = glimpse_of(script);
    if (!add_settings(script, &run->options.settings)) return EXIT_MISUSE;
    if (open_run(run, script->sources.count ? script : NULL, map)) return play(run, loaded);
    return run->bad_setting ? EXIT_MISUSE : EXIT_FAULTS;
}

static bool read_save(Run *run) {
    const char *path = run->options.load, *reason = file_read(path, FILE_MOST_BYTES, &run->input);
    ploy_bytes save = {run->input.data, run->input.size};
    ploy_error error;
    if (!reason && read_heritage(save, &run->ground, &run->options, &error) != PLOY_OK)
        reason = cause_of(&error);
    if (reason) complain("cannot load %s: %s", path, reason);
    return !reason;
}

// Now, and not after a long run.
static bool can_save(const char *path) {
    const char *reason = path ? file_check_replace(path) : NULL;
    if (reason) complain("cannot write %s: %s", path, reason);
    return !reason;
}

int perform_run(const Options *options) {
    Run run = {.options = *options};
    Texts paths = {0};
    ploy_grid *map = NULL;
    int status = EXIT_FAULTS;
    if (!can_save(options->save) || (options->inside && !stay_inside(options->inside))) return status;
    if (options->replay) {
        status = replay_run(&run);
    } else if ((!options->load || read_save(&run)) && find_scripts(&options->paths, &paths) &&
               load_map(options, &map)) {
        Script script;
        open_script(&script, paths.items, paths.count);
        status = run_script(&run, &script, map);
        close_script(&script);
    }
    close_sync_test(&run.sync_test);
    close_stage(&run.stage);
    ploy_grid_free(map);
    free_texts(&paths);
    free(run.input.data);
    return status;
}
