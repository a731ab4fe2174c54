// --screenshot: the picture that the window would show after some ticks.
#include <stdlib.h>

#include "app/complaints.h"
#include "app/play.h"
#include "app/report.h"
#include "window/shell.h"
#include "window/window.h"

// The field and the inspector show what has lately happened too, so they watch the last ticks.
enum { WATCHED_TICKS = 5 * NIGHT_TICKS_PER_SECOND };

static bool play_ticks(Shell *shell) {
    Match *match = shell->match;
    uint64_t left = shell->options->has_ticks ? shell->options->ticks : 0;
    bool has_jumped = false;
    while (left > 0 && play_has_more(&match->stage, &match->options)) {
        int64_t before = ploy_now(shell->night->world);
        if (!match_tick(shell)) return false;
        left -= ploy_now(shell->night->world) != before; // a replay's last step may have no tick
        if (left < WATCHED_TICKS) {
            match_observe(shell, has_jumped);
            shell_select_as_asked(shell);
        }
        has_jumped = left >= WATCHED_TICKS;
    }
    if (has_jumped) match_observe(shell, true);
    if (shell->screen == SCREEN_PLAY && shell->night->state.outcome != NIGHT_UNDECIDED)
        shell->screen = SCREEN_END;
    return true;
}

static bool write_picture(Shell *shell, const char *path) {
    shell->pace.owed = 1;
    draw_picture(shell);
    const char *fault = canvas_write_png(shell->canvas, path);
    return !fault || cannot("write", path, fault);
}

int window_screenshot(const Options *options) {
    const char *fault = file_check_replace(options->screenshot);
    if (fault) {
        cannot("write", options->screenshot, fault);
        return EXIT_FAILURE;
    }
    Shell shell;
    bool went_well = shell_open(&shell, options) && play_ticks(&shell) && shell_show_as_asked(&shell) &&
                     write_picture(&shell, options->screenshot) &&
                     (!options->save || write_save(shell.night, options->save));
    if (went_well && options->json && !print_json_report(shell.night))
        went_well = complain("", "out of memory");
    return shell_close(&shell, went_well);
}
