// Minds that change while the game runs, and what the player is told of that.
#include <string.h>

#include "app/complaints.h"
#include "window/folder.h"
#include "window/shell.h"

// ---- Errors

static void hear_diagnostic(void *user, const ploy_diagnostic *diagnostic) {
    Mistake *mistake = &((Shell *)user)->mistake;
    const ploy_place *place = &diagnostic->place;
    fputs(diagnostic->text, stderr);
    if (diagnostic->severity != PLOY_SEVERITY_ERROR || mistake->count++) return;
    const char *file = folder_short_name(place->file);
    if (place->line) {
        snprintf(mistake->place, sizeof mistake->place, "%s:%u:%u", file, place->line, place->column);
    } else {
        snprintf(mistake->place, sizeof mistake->place, "%s", file);
    }
    snprintf(mistake->message, sizeof mistake->message, "%s", diagnostic->message);
    snprintf(mistake->hint, sizeof mistake->hint, "%s", diagnostic->hint);
    uint32_t indent = (uint32_t)strspn(diagnostic->source_line, " \t");
    snprintf(mistake->line, sizeof mistake->line, "%s", diagnostic->source_line + indent);
    mistake->column = place->column > indent ? place->column - indent : 1;
    mistake->end_column = place->end_line == place->line && place->end_column > place->column
                              ? mistake->column + place->end_column - place->column
                              : mistake->column + 1;
}

// The code font has one width, so a column is a multiple of that.
static void draw_faulty_line(Shell *shell, Box box) {
    const Mistake *mistake = &shell->mistake;
    Canvas *canvas = shell->canvas;
    float letter = text_width(canvas, FONT_CODE, "0000000000") / 10, right = box.x + box.w - GAP;
    float from = box.x + GAP + letter * (float)(mistake->column - 1);
    float to = SDL_min(right, box.x + GAP + letter * (float)(mistake->end_column - 1));
    draw_rounded(canvas, box, 3, BACKDROP);
    if (from < to) {
        draw_box(canvas, (Box){from, box.y + 3, to - from, box.h - 6}, faded(INK_BAD, 0.25F));
        draw_box(canvas, (Box){from, box.y + box.h - 5, to - from, 2}, INK_BAD);
    }
    draw_text_within(canvas, FONT_CODE, (Point){box.x + GAP, text_top(shell, FONT_CODE, box)},
                     box.w - 2 * GAP, INK, mistake->line);
}

// With an opacity of 0 it only measures. Returns the height.
static float lay_out_mistake(Shell *shell, Box box, float opacity) {
    const Mistake *mistake = &shell->mistake;
    Canvas *canvas = shell->canvas;
    char heading[sizeof mistake->place + 48];
    if (mistake->count > 1) {
        snprintf(heading, sizeof heading, "%s  (the first of %u errors)", mistake->place, mistake->count);
    } else {
        snprintf(heading, sizeof heading, "%s", *mistake->place ? mistake->place : "The minds do not fit");
    }
    Point at = {box.x, box.y};
    at.y += draw_paragraph(canvas, FONT_BOLD, at, box.w, faded(INK_BAD, opacity), heading) + 2;
    at.y += draw_paragraph(canvas, FONT_BODY, at, box.w, faded(INK, opacity), mistake->message) + 5;
    if (*mistake->line) {
        float height = text_height(canvas, FONT_CODE) + 10;
        if (opacity > 0) draw_faulty_line(shell, (Box){at.x, at.y, box.w, height});
        at.y += height + 5;
    }
    if (*mistake->hint)
        at.y += draw_paragraph(canvas, FONT_BODY, at, box.w, faded(INK_GOLD, opacity), mistake->hint) + 4;
    at.y += draw_paragraph(canvas, FONT_SMALL, at, box.w, faded(INK_DIM, opacity),
                           "The game goes on with the old minds until you save again.");
    return at.y - box.y;
}

Box draw_mistake(Shell *shell, Box room) {
    if (!shell->mistake.count) return room;
    enum { MARGIN = 12, MOST_WIDTH = 600 };
    float width = SDL_min(room.w, MOST_WIDTH);
    Box box = {room.x + (room.w - width) / 2, room.y, width, 0};
    box.h = lay_out_mistake(shell, box_inset(box, MARGIN), 0) + 2 * MARGIN;
    draw_panel(shell, box, INK_BAD);
    lay_out_mistake(shell, box_inset(box, MARGIN), 1);
    return (Box){room.x, room.y + box.h + GAP, room.w, room.h - box.h - GAP};
}

// ---- Reloading

typedef struct Outcome {
    Shell *shell;
    uint64_t kept;
    uint32_t changes;
    char first[MOST_NOTICES - 2][sizeof((Notice *)0)->text];
} Outcome;

static void hear_change(void *user, const ploy_change *change) {
    Outcome *outcome = user;
    if (change->kind == PLOY_CHANGE_KEPT) {
        outcome->kept += change->count;
        return;
    }
    if (outcome->changes < SDL_arraysize(outcome->first)) {
        snprintf(outcome->first[outcome->changes], sizeof outcome->first[0], "%s", change->text);
    } else {
        journal(outcome->shell, "%s", change->text);
    }
    outcome->changes++;
}

// Notices are shown with the newest on top.
static void tell_outcome(Shell *shell, const Outcome *outcome) {
    uint32_t shown = SDL_min(outcome->changes, (uint32_t)SDL_arraysize(outcome->first));
    if (outcome->changes > shown) notify(shell, INK_GOLD, "And %u more changes.", outcome->changes - shown);
    while (shown) notify(shell, INK_GOLD, "%s", outcome->first[--shown]);
    notify(shell, INK_GOOD, "Minds reloaded: %s running strategies go on where they were%s.",
           grouped(outcome->kept).text, outcome->changes ? "" : ", and none had to restart");
}

Minds current_minds(Shell *shell) {
    Minds minds = folder_minds();
    minds.diagnose = hear_diagnostic;
    minds.diagnose_user = shell;
    return minds;
}

static bool reload(Shell *shell, Outcome *outcome) {
    Minds minds = current_minds(shell);
    minds.report = hear_change;
    minds.report_user = outcome;
    ploy_error error;
    if (night_reload(shell->night, &minds, &error) == PLOY_OK) {
        shell->night->setting.is_modded = shell->options->minds != NULL;
        return true;
    }
    if (!shell->mistake.count) {
        cannot("reload", "the minds", error.message);
        shell->mistake = (Mistake){.count = 1};
        snprintf(shell->mistake.message, sizeof shell->mistake.message, "%s", last_complaint());
    }
    return false;
}

// A replay has the recorded minds, and the save of a mod has that mod's.
static bool has_minds_of_its_own(const Shell *shell) {
    return match_is_replay(shell) || (shell->night->setting.is_modded && !shell->options->minds);
}

void reload_if_edited(Shell *shell) {
    if (ploy_debugger_is_in_past(shell_debugger(shell))) return;
    if (has_minds_of_its_own(shell) || shell->pace.is_rewinding || !folder_has_changed(shell->now)) return;
    Outcome outcome = {.shell = shell};
    shell->mistake = (Mistake){0};
    folder_begin_trial();
    bool are_good = reload(shell, &outcome);
    folder_end_trial(are_good);
    if (are_good) {
        shell->match->edition = folder_edition();
        tell_outcome(shell, &outcome);
        note_deed(shell, DEED_EDITED);
    } else {
        journal(shell, "kept the old minds: %s: %s", shell->mistake.place, shell->mistake.message);
    }
    match_observe(shell, true);
}

void reload_if_behind(Shell *shell) {
    if (has_minds_of_its_own(shell) || shell->match->edition == folder_edition()) return;
    Outcome outcome = {.shell = shell};
    if (reload(shell, &outcome)) shell->match->edition = folder_edition();
    match_observe(shell, true);
}
