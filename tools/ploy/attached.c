#include "attached.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "console.h"
#include "real_time.h"

// In seconds.
#define BETWEEN_POLLS 0.004
#define MOST_BEHIND 0.25
#define TIME_TO_JOIN 10.0

static void rest(double seconds) {
    nanosleep(
        &(struct timespec){.tv_nsec = (long)((seconds < BETWEEN_POLLS ? seconds : BETWEEN_POLLS) * 1e9)},
        NULL);
}

static const char *name_of_run(const Options *options) {
    const char *path = options->paths.count ? options->paths.items[0]
                       : options->replay    ? options->replay
                                            : options->load;
    const char *slash = strrchr(path, '/');
    return slash && slash[1] ? slash + 1 : path;
}

// These are false after a message.

static bool attach(Run *run) {
    const Options *options = &run->options;
    Stage *stage = &run->stage;
    const ploy_debugger_def *def = PLOY_DEF(
        ploy_debugger_def, .name = name_of_run(options), .address = options->studio, .round = play_round,
        .round_user = stage, .grid = stage->def.map, .starts_paused = true, .follows_speed = true);
    stage->is_calling = true;
    run->debugger = ploy_debugger_create(stage->world, def);
    bool well = run->debugger &&
                (!options->replay || ploy_debugger_open_recording(run->debugger, def->name, run->input.data,
                                                                  run->input.size) == PLOY_OK);
    stage->is_calling = false;
    if (!well) complain("--studio: %s", cause_of(ploy_last_error(stage->world)));
    if (well && is_given(options, "--seek")) ploy_debugger_seek(run->debugger, (int64_t)options->seek);
    return well;
}

static bool await_studio(const Run *run) {
    double end = seconds_now() + TIME_TO_JOIN;
    while (!ploy_debugger_is_connected(run->debugger) && !is_run_interrupted()) {
        if (seconds_now() > end) {
            complain("--studio: no studio answers at that address");
            return false;
        }
        if (!ploy_debugger_poll(run->debugger)) rest(BETWEEN_POLLS);
    }
    return true;
}

static bool tick_in_real_time(Run *run, Watch *watch) {
    const Options *options = &run->options;
    ploy_debugger *debugger = run->debugger;
    uint64_t left = is_given(options, "--ticks") ? options->ticks : UINT64_MAX;
    double due = seconds_now();
    while (left && ploy_debugger_is_connected(debugger) && !is_run_interrupted() && !output_failed()) {
        double now = seconds_now();
        if (watch && !ploy_debugger_is_in_past(debugger)) look_if_due(watch);
        // A step does not wait for its time.
        bool is_paused = ploy_debugger_is_paused(debugger);
        if (now < due && !is_paused) {
            fflush(stdout);
            if (!ploy_debugger_poll(debugger)) rest(due - now);
            continue;
        }
        if (is_paused || due < now - MOST_BEHIND) due = now;
        due += 1 / ((double)options->rate * ploy_debugger_speed(debugger));
        if (!ploy_debugger_update(debugger)) {
            fflush(stdout);
            if (is_paused && !ploy_debugger_poll(debugger)) rest(BETWEEN_POLLS);
            continue;
        }
        ploy_error error;
        left--;
        if (tick_stage(&run->stage, &error) == PLOY_OK) continue;
        complain("stopped in tick %" PRId64 ": %s", ploy_now(run->stage.world), error.message);
        return false;
    }
    return true;
}

bool run_attached(Run *run, Watch *watch) {
    catch_interruptions();
    bool well = attach(run) && await_studio(run) && tick_in_real_time(run, watch);
    ploy_debugger_free(run->debugger);
    run->debugger = NULL;
    return well;
}
