#define _POSIX_C_SOURCE 200809L

#include "app/studio.h"

#include <signal.h>
#include <time.h>

#include "app/complaints.h"
#include "sim/game.h"
#include "sim/making.h"
#include "sim/minds.h"

// In seconds.
#define BETWEEN_POLLS 0.004
#define MOST_BEHIND 0.25

// ---- Attaching

// The minds must have the kinds that the game needs. To edit them is not to make a mod.
static ploy_status reload_minds(void *user, ploy_world *world, const ploy_script_def *def,
                                ploy_error *error) {
    (void)world;
    Night *night = ((Attachment *)user)->night;
    Minds minds = {.path = def->sources->name,
                   .read = def->read,
                   .read_user = def->read_user,
                   .diagnose = def->diagnose,
                   .diagnose_user = def->diagnose_user,
                   .report = def->report,
                   .report_user = def->report_user};
    bool is_modded = night->setting.is_modded;
    ploy_status status = night_reload(night, &minds, error);
    night->setting.is_modded = is_modded;
    return status;
}

static void note_change(void *user, bool has_jumped) {
    Attachment *attachment = user;
    attachment->has_changed = true;
    attachment->has_jumped |= has_jumped;
}

bool attach_to_studio(Attachment *attachment, Night *night, const Options *options, ploy_bytes recording) {
    const ploy_debugger_def *def =
        PLOY_DEF(ploy_debugger_def, .name = "Nightwatch", .address = options->studio_address,
                 .round = night_round, .round_user = night, .grid = night->grid, .follows_speed = true,
                 .user = attachment, .reload = reload_minds, .changed = note_change);
    ploy_debugger *debugger = ploy_debugger_create(night->world, def);
    *attachment = (Attachment){debugger, night};
    if (!debugger) return complain("--studio", "the game cannot join");
    if (options->replay &&
        ploy_debugger_open_recording(debugger, options->replay, recording.data, recording.size))
        return cannot("replay", options->replay, ploy_last_error(night->world)->message);
    if (options->has_seek) ploy_debugger_seek(debugger, (int64_t)options->seek);
    return true;
}

void detach_from_studio(Attachment *attachment) {
    ploy_debugger_free(attachment->debugger);
    attachment->debugger = NULL;
}

// ---- Playing without a window

static volatile sig_atomic_t is_interrupted;

static void note_interruption(int number) {
    is_interrupted = 1;
    signal(number, SIG_DFL);
}

static double real_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool play_in_studio(Attachment *attachment, const Options *options) {
    ploy_debugger *debugger = attachment->debugger;
    if (options->show & SHOW_PAUSED) ploy_debugger_pause(debugger, true);
    signal(SIGINT, note_interruption);
    signal(SIGTERM, note_interruption);
    double due = real_seconds();
    for (uint64_t left = options->has_ticks ? options->ticks : UINT64_MAX; left && !is_interrupted;) {
        double now = real_seconds();
        bool is_paused = ploy_debugger_is_paused(debugger), is_due = is_paused || now >= due;
        if (is_paused || due < now - MOST_BEHIND) due = now;
        if (is_due) due += 1 / (NIGHT_TICKS_PER_SECOND * ploy_debugger_speed(debugger));
        if (is_due && ploy_debugger_update(debugger)) {
            ploy_error error;
            if (has_builtin_player(options, false)) player_take_turn(attachment->night);
            if (night_tick(attachment->night, &error) != PLOY_OK) return complain("", error.message);
            left--;
        } else if ((is_paused || !is_due) && !ploy_debugger_poll(debugger)) {
            nanosleep(&(struct timespec){.tv_nsec = (long)(BETWEEN_POLLS * 1e9)}, NULL);
        }
    }
    return true;
}
