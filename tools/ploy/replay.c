// ploy run --replay
#include <inttypes.h>

#include "attached.h"
#include "console.h"

static bool read_recording(Run *run, ploy_recording_info *info) {
    const char *path = run->options.replay, *reason = file_read(path, FILE_MOST_BYTES, &run->input);
    ploy_error error;
    if (!reason && (ploy_recording_inspect(run->input.data, run->input.size, info, NULL, &error) != PLOY_OK ||
                    read_heritage(info->start, &run->ground, &run->options, &error) != PLOY_OK))
        reason = cause_of(&error);
    if (reason) complain("cannot replay %s: %s", path, reason);
    return !reason;
}

static ploy_status play_recording(Run *run, ploy_replay *replay) {
    const Options *options = &run->options;
    bool seeks = is_given(options, "--seek");
    ploy_status status = PLOY_OK;
    if (seeks) {
        run->stage.is_silent = true;
        status = ploy_replay_seek(replay, (int64_t)options->seek);
        run->stage.is_silent = false;
        begin_monitor(&run->monitor, run->stage.world);
    }
    run->stage.shows_prologue = !seeks;
    uint64_t ticks = is_given(options, "--ticks") ? options->ticks : seeks ? 0 : UINT64_MAX;
    for (; status == PLOY_OK && ticks && !ploy_replay_is_over(replay) && !output_failed(); ticks--)
        status = ploy_replay_next(replay);
    return status;
}

// The world closes the replay when it is freed.
int replay_run(Run *run) {
    const char *path = run->options.replay;
    ploy_recording_info info = {.size = sizeof info};
    if (!read_recording(run, &info) || !open_run(run, NULL, NULL)) return EXIT_FAULTS;
    if (info.is_cut_short) complain("%s is cut short after tick %" PRId64, path, info.last_tick);

    Stage *stage = &run->stage;
    stage->is_calling = true;
    ploy_replay *replay = ploy_replay_open(
        stage->world, PLOY_DEF(ploy_replay_def, .recording = {run->input.data, run->input.size},
                               .round = play_round, .round_user = stage));
    if (replay && run->options.studio) { // The start of the recording is what closing it comes back to.
        ploy_replay_close(replay);
        return finish_run(run, run_attached(run, NULL));
    }
    bool well = replay && play_recording(run, replay) == PLOY_OK;
    stage->is_calling = false;
    const ploy_error *error = ploy_last_error(stage->world);
    if (!well)
        complain("%s %s: %s",
                 error->status == PLOY_ERROR_DIVERGED ? "the replay diverges from" : "cannot replay", path,
                 cause_of(error));
    return finish_run(run, well);
}
