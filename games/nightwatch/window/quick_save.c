// The quick save.
#include <stdlib.h>

#include "app/complaints.h"
#include "window/shell.h"

// SDL makes the folder, so a screenshot does not ask for it.
void find_quick_save(Shell *shell) {
    const Options *options = shell->options;
    char *folder = options->save || options->screenshot ? NULL : SDL_GetPrefPath("Ploy", "Nightwatch");
    int length = options->save ? snprintf(shell->quick_save, sizeof shell->quick_save, "%s", options->save)
                 : folder      ? snprintf(shell->quick_save, sizeof shell->quick_save, "%squick.save", folder)
                               : 0;
    SDL_free(folder);
    if (length <= 0 || length >= (int)sizeof shell->quick_save) shell->quick_save[0] = '\0';
    FILE *file = fopen(shell->quick_save, "rb");
    shell->has_quick_save = file != NULL;
    if (file) fclose(file);
}

void quick_save(Shell *shell, int which) {
    (void)which;
    if (!shell->quick_save[0]) {
        notify(shell, INK_BAD, "There is no folder for saves. Name a file with --save.");
    } else if (write_save(shell->night, shell->quick_save)) {
        shell->has_quick_save = true;
        notify(shell, INK_GOOD, "Saved. F9 brings this moment back.");
    } else {
        notify_of_complaint(shell);
    }
}

// A recording goes on through a load into its own world, if the save fits there.
static bool load_in_place(Shell *shell) {
    FileBytes file;
    bool is_loaded =
        !file_read(shell->quick_save, FILE_MOST_BYTES, &file) &&
        night_load(shell->night, (ploy_bytes){file.data, file.size}, NULL, NULL, NULL) == PLOY_OK;
    free(file.data);
    if (!is_loaded) return false;
    past_clear(&shell->match->past);
    shell->scene = scene_of(shell->night);
    select_none(shell);
    match_observe(shell, true);
    return true;
}

static bool load_anew(Shell *shell) {
    Options options = match_fresh_options(shell);
    options.load = shell->quick_save;
    bool was_recording = shell->match->stage.recording != NULL;
    if (!match_open(shell, &options)) return false;
    if (was_recording) notify(shell, INK_GOLD, "The recording has ended, since the save is of another map.");
    return true;
}

// On the same land the player goes on looking where he did, and a paused game stays so.
void quick_load(Shell *shell, int which) {
    (void)which;
    if (!shell->quick_save[0]) {
        notify(shell, INK_BAD, "There is no folder for saves. Name a file with --save.");
        return;
    }
    Camera camera = shell->camera;
    bool was_playing = shell->screen != SCREEN_TITLE, was_paused = shell->pace.is_paused;
    uint64_t land = shell->night->setting.land_hash;
    if (!(shell->match->stage.recording && load_in_place(shell)) && !load_anew(shell)) {
        notify_of_complaint(shell);
        return;
    }
    if (was_playing && land == shell->night->setting.land_hash) shell->camera = camera;
    shell->pace.is_paused = was_playing && was_paused;
    show_screen(shell, shell->night->state.outcome == NIGHT_UNDECIDED ? SCREEN_PLAY : SCREEN_END);
    notify(shell, INK_GOOD, "Loaded.");
}
