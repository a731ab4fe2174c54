// A short night of Nightwatch, with its own map and minds.
#include <inttypes.h>
#include <stdio.h>

#include "scene.h"
#include "sim/night.h"

enum { NIGHT_SECONDS = 60, ZOMBIES = 1000 };

static ploy_grid *grid;
static Night *night;

static ploy_world *open_night(const Split *split, ploy_error *error) {
    Rules rules = default_rules;
    rules.night_length = NIGHT_SECONDS;
    grid = ploy_grid_parse_map(default_map, default_map_size, NULL, error);
    NightDef def = {.grid = grid,
                    .seed = 1,
                    .rules = &rules,
                    .log = ploy_log_to_file,
                    .workers = split->workers,
                    .parallel = split->parallel,
                    .parallel_user = split->parallel_user};
    night = grid ? night_create(&def, error) : NULL;
    return night && night_populate(night, ZOMBIES, 1, error) == PLOY_OK ? night->world : NULL;
}

static bool tick_night(ploy_error *error) {
    return night_tick(night, error) == PLOY_OK;
}

static void describe_night(char line[SCENE_LINE]) {
    snprintf(line, SCENE_LINE, "hash %016" PRIx64 ", %" PRIu32 " zombies, %" PRIu32 " walls, %s",
             night_hash(night), night_count(night, KIND_ZOMBIE), night_count(night, KIND_WALL),
             night_outcome_name(night->state.outcome));
}

static void close_night(void) {
    night_free(night);
    ploy_grid_free(grid);
}

const Scene night_scene = {
    "night", NIGHT_SECONDS *NIGHT_TICKS_PER_SECOND, open_night, tick_night, describe_night, close_night};
