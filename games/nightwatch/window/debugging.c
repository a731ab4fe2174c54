// The window under the studio's debugger. The two share one pause, and either can set the speed.
#include <math.h>

#include "window/shell.h"

ploy_debugger *shell_debugger(const Shell *shell) {
    return shell->match->stage.attachment.debugger;
}

// The player's own past is of another course of things once the studio has moved the night in time.
static void show_change(Shell *shell, int64_t before) {
    Attachment *attachment = &shell->match->stage.attachment;
    if (!attachment->has_changed) return;
    bool has_jumped = attachment->has_jumped;
    attachment->has_changed = attachment->has_jumped = false;
    if (ploy_debugger_is_in_past(attachment->debugger) || ploy_now(shell->night->world) != before)
        past_clear(&shell->match->past);
    shell->scene = scene_of(shell->night);
    if (has_jumped) shell->pace.owed = ALMOST_A_TICK;
    if (shell->screen == SCREEN_END && shell->night->state.outcome == NIGHT_UNDECIDED)
        show_screen(shell, SCREEN_PLAY);
    match_observe(shell, has_jumped);
}

static void tell_studio(Shell *shell) {
    if (shell->pace.is_paused != shell->pace.is_paused_in_studio)
        ploy_debugger_pause(shell_debugger(shell), shell->pace.is_paused);
}

static void hear_studio(Shell *shell, int64_t before) {
    Pace *pace = &shell->pace;
    const ploy_debugger *debugger = shell_debugger(shell);
    bool is_paused = ploy_debugger_is_paused(debugger);
    if (is_paused != pace->is_paused) {
        journal(shell, is_paused ? "paused by the studio" : "resumed by the studio");
        pace->owed = ALMOST_A_TICK;
        shell->is_stale = true;
    }
    pace->is_paused = pace->is_paused_in_studio = is_paused;
    int speed = (int)lround(log2(ploy_debugger_speed(debugger)));
    if (speed != pace->speed_in_studio) change_speed(shell, speed - pace->speed);
    pace->speed_in_studio = speed;
    show_change(shell, before);
}

bool studio_allows_tick(Shell *shell) {
    if (!shell_debugger(shell)) return true;
    int64_t before = ploy_now(shell->night->world);
    tell_studio(shell);
    bool is_allowed = ploy_debugger_update(shell_debugger(shell));
    hear_studio(shell, before);
    return is_allowed;
}

bool studio_poll(Shell *shell) {
    if (!shell_debugger(shell)) return false;
    int64_t before = ploy_now(shell->night->world);
    tell_studio(shell);
    bool has_more = ploy_debugger_poll(shell_debugger(shell));
    hear_studio(shell, before);
    return has_more;
}
