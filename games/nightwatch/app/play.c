#define _POSIX_C_SOURCE 200809L

#include "app/play.h"

#include <time.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "app/complaints.h"
#include "sim/game.h"
#include "sim/twin.h"

// One line on stderr, rewritten about ten times a second.
static void show_progress(const Night *night, uint64_t ticks_left, clock_t *shown) {
    if (clock() - *shown < CLOCKS_PER_SEC / 10) return;
    *shown = clock();
    enum { BAR = 24 };
    Standing standing = game_standing(night);
    double now = (double)ploy_now(night->world), done = now / (now + (double)ticks_left);
    double tonight = standing.is_day ? 0 : 1 - (double)(standing.seconds_left / standing.length);
    double of_game = (standing.nights_stood + tonight) / standing.nights;
    if (of_game > done) done = of_game;
    fprintf(stderr, "\r[%-*.*s] %7u zombies, %6u footmen, %6u archers", BAR, (int)(BAR * done),
            "========================", (unsigned)night_count(night, KIND_ZOMBIE),
            (unsigned)night_count(night, KIND_FOOTMAN), (unsigned)night_count(night, KIND_ARCHER));
}

static bool is_replaying(const Stage *stage) {
    return stage->replay.replay && !ploy_replay_is_over(stage->replay.replay);
}

// Past the end of a recording, only --ticks makes the night go on.
bool play_has_more(const Stage *stage, const Options *options) {
    if (is_replaying(stage)) return true;
    return stage->night->state.outcome == NIGHT_UNDECIDED && (!options->replay || options->has_ticks);
}

ploy_status play_step(Stage *stage, bool has_player, ploy_error *error) {
    if (is_replaying(stage)) return night_replay_next(&stage->replay, error);
    if (has_player) {
        player_take_turn(stage->night);
        if (stage->twin) player_take_turn(stage->twin);
    }
    ploy_status status = night_tick(stage->night, error);
    return status == PLOY_OK && stage->twin ? twin_follow(&stage->twin, stage->night, &stage->def, error)
                                            : status;
}

static ploy_status play_ticks(Stage *stage, const Options *options, ploy_error *error) {
    bool watched = isatty(fileno(stdout)) && isatty(fileno(stderr));
    clock_t shown = -CLOCKS_PER_SEC;
    ploy_status status = PLOY_OK;
    for (uint64_t left = options->ticks; status == PLOY_OK && left > 0 && play_has_more(stage, options);) {
        if (watched) show_progress(stage->night, left, &shown);
        int64_t before = ploy_now(stage->night->world);
        status = play_step(stage, has_builtin_player(options, false), error);
        left -= ploy_now(stage->night->world) != before; // a replay's last step may have no tick
    }
    if (watched) fprintf(stderr, "\r%78s\r", "");
    return status;
}

ploy_status play(Stage *stage, const Options *options) {
    if (stage->attachment.debugger) {
        bool is_played = play_in_studio(&stage->attachment, options);
        detach_from_studio(&stage->attachment);
        return is_played ? PLOY_OK : PLOY_ERROR_BROKEN;
    }
    ploy_error error;
    ploy_status status =
        options->has_seek ? night_replay_seek(&stage->replay, (int64_t)options->seek, &error) : PLOY_OK;
    if (status == PLOY_OK && (!options->has_seek || options->has_ticks))
        status = play_ticks(stage, options, &error);
    if (status == PLOY_OK) return status;
    if (options->replay) {
        cannot("replay", options->replay, error.message);
    } else {
        complain(stage->twin ? "--sync-test" : "", error.message);
    }
    return status;
}
