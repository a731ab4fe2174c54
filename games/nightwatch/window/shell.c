// Putting the shell together, with the night and the view that the command line asks for.
#include "window/shell.h"

#include <stdlib.h>
#include <string.h>

#include "app/complaints.h"
#include "sim/agents.h"
#include "window/folder.h"

// Without any of these, the player chooses on the title screen.
static bool names_a_night(const Options *options) {
    if (options->show & SHOW_TITLE) return false;
    return options->load || options->replay || options->record || options->scene || options->horde ||
           options->has_zombies || options->player || options->map || options->settings[0] ||
           options->screenshot || options->show || options->select || options->studio_address;
}

static bool open_first_match(Shell *shell) {
    Options options = *shell->options;
    if (!names_a_night(&options)) {
        open_title(shell, 0);
        return shell->match != NULL;
    }
    if (!match_open(shell, &options)) return false;
    ploy_error error;
    if (options.has_seek && match_is_replay(shell) &&
        night_replay_seek(&shell->match->stage.replay, (int64_t)options.seek, &error) != PLOY_OK)
        return cannot("replay", options.replay, error.message);
    shell->screen = shell->night->state.outcome == NIGHT_UNDECIDED ? SCREEN_PLAY : SCREEN_END;
    shell->shows_overlay = options.show & SHOW_OVERLAY;
    match_observe(shell, true);
    return true;
}

bool shell_open(Shell *shell, const Options *options) {
    *shell = (Shell){.options = options, .ware = NO_WARE};
    if (!display_open(&shell->display, options)) return false;
    shell->canvas = shell->display.canvas;
    shell->field = field_create(shell->canvas);
    shell->inspector = inspector_create(shell->canvas);
    // The studio's breakpoints go by the names of the files, so under it those are the folder's from the
    // start.
    bool has_minds = folder_open(options->minds ? options->minds : options->watch,
                                 options->minds || (options->watch && options->studio_address));
    if (!shell->field || !shell->inspector || !has_minds) return complain("", "out of memory");
    find_quick_save(shell);
    return open_first_match(shell);
}

int shell_close(Shell *shell, bool went_well) {
    match_close(shell);
    folder_close();
    free(shell->selection.units);
    if (shell->inspector) inspector_free(shell->inspector);
    if (shell->field) field_free(shell->field);
    display_close(&shell->display);
    if (went_well && !shell->has_failed) return EXIT_SUCCESS;
    return shell->is_misused ? EXIT_USAGE : EXIT_FAILURE;
}

// ---- --select and --show

// The one with the very name, such as "Zombie#12"; or of a type, the one that is nearest to the hall.
static ploy_agent find_named(const Night *night, const char *wanted) {
    ploy_world *world = night->world;
    char type_name[64], name[96];
    snprintf(type_name, sizeof type_name, "%.*s", (int)strcspn(wanted, "#"), wanted);
    const ploy_type *type = ploy_type_find(world, type_name);
    ploy_agent best = PLOY_NONE;
    float least = 0;
    for (ploy_span span = {0}; type && ploy_span_next(world, type, &span);) {
        for (size_t i = 0; i < span.count; i++) {
            ploy_agent agent = span.agents[i];
            if (!ploy_agent_is(world, agent, &ploy_body_type)) continue;
            if (strchr(wanted, '#') &&
                (ploy_agent_name(world, agent, name, sizeof name), strcmp(name, wanted) != 0))
                continue;
            float distance =
                ploy_vec2_distance(position_of(world, agent), ploy_tile_centre(night->setting.halls[0]));
            if (best.bits && distance >= least) continue;
            best = agent;
            least = distance;
        }
    }
    return best;
}

bool shell_select_as_asked(Shell *shell) {
    const char *wanted = shell->options->select;
    if (!wanted || (shell->selection.is_picked && ploy_alive(shell->night->world, shell->selection.subject)))
        return true;
    ploy_agent agent = find_named(shell->night, wanted);
    if (agent.bits) select_agent(shell, agent, false);
    return agent.bits != 0;
}

bool shell_show_as_asked(Shell *shell) {
    const Options *options = shell->options;
    Camera *camera = &shell->camera;
    if (!shell_select_as_asked(shell))
        return complain(options->select, "there is none to select at this tick");
    if (options->select && !shell->scene) {
        ploy_vec2 place = position_of(shell->night->world, shell->selection.subject);
        place.x += options->show & SHOW_BARE ? 0 : INSPECTOR_WIDTH / 2.0F / camera->zoom;
        look_at(shell, place);
    }
    if (options->show & SHOW_HELP) shell->screen = SCREEN_HELP;
    if (options->show & SHOW_PAUSED || options->has_seek) shell->pace.is_paused = true;
    if (options->show & SHOW_METER) shell->shows_meter = true;
    return true;
}
