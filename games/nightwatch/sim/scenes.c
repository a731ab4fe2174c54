// The list of the scenes, and making the night of one.
#include "sim/scenes.h"

#include <string.h>

#include "sim/host.h"
#include "sim/scenes_stage.h"

// A save names its scene by the place in this list, so add to the end.
static const Play *const plays[] = {&duel_play, &forward_play, &arrow_play, &bonus_play};
enum { PLAY_COUNT = sizeof plays / sizeof plays[0] };

// No cue of the built-in minds takes so many seconds.
#define LONGEST_CUE 40

const Scene *scene_at(uint32_t index) {
    return index < PLAY_COUNT ? &plays[index]->scene : NULL;
}

const Scene *scene_find(const char *name) {
    for (uint32_t i = 0; i < PLAY_COUNT; i++) {
        if (strcmp(plays[i]->scene.name, name) == 0) return &plays[i]->scene;
    }
    return NULL;
}

const Play *play_of(const Night *night) {
    uint32_t index = night->staging.scene - 1;
    return index < PLAY_COUNT ? plays[index] : NULL;
}

const Scene *scene_of(const Night *night) {
    return scene_at(night->staging.scene - 1);
}

ploy_agent scene_star(const Night *night) {
    return play_of(night) ? night->staging.star : PLOY_NONE;
}

bool scene_click(Night *night, ploy_agent agent) {
    return play_of(night) && ploy_agent_is(night->world, agent, night->types[KIND_BONUS]) &&
           ploy_destroy(night->world, agent) == PLOY_OK;
}

double scene_direct(Night *night) {
    const Play *play = play_of(night);
    if (!play) return 1;
    Staging *staging = &night->staging;
    if (has_lasted(staging, LONGEST_CUE)) end_take(staging);
    float pace = play->direct(night, staging);
    staging->ticks++;
    return pace;
}

// clang-format off
static const ploy_member staging_members[] = {
    PLOY_FIELD(Staging, scene), PLOY_FIELD(Staging, take), PLOY_FIELD(Staging, cue),
    PLOY_FIELD(Staging, ticks), PLOY_FIELD(Staging, star), PLOY_FIELD(Staging, foil),
    {0},
};
// clang-format on

ploy_status staging_keep(Staging *staging, ploy_world *world) {
    return ploy_keeper_register(world, PLOY_DEF(ploy_keeper_def, .name = "scene", .user = staging,
                                                .byte_count = sizeof *staging, .members = staging_members));
}

// ---- Making one

static ploy_grid *shape_land(const Play *play, const ploy_allocator *allocator, ploy_error *error) {
    uint8_t kinds[STAGE_TILES];
    for (size_t i = 0; i < sizeof kinds; i++) {
        char sign = play->land[i / STAGE_WIDTH][i % STAGE_WIDTH];
        kinds[i] = sign == '@' ? PLOY_TILE_ROCK : sign == '~' ? PLOY_TILE_WATER : PLOY_TILE_OPEN;
    }
    return ploy_grid_create(PLOY_DEF(ploy_grid_def, .width = STAGE_WIDTH, .height = STAGE_HEIGHT,
                                     .kinds = kinds, .allocator = *allocator),
                            error);
}

// The town of a scene is only a tile for the ways to lead to. Without a hall, it cannot fall.
static ploy_status open_stage(Night *night, ploy_error *error) {
    Setting *setting = &night->setting;
    setting->land_hash = ploy_grid_hash(night->grid);
    setting->towns = 1;
    setting->halls[0] = ploy_tile_at(stage_mark(night, 'T'));
    ploy_status status = ways_build(&night->ways, night->grid, setting->halls, 1, &night->allocator, error);
    if (status != PLOY_OK) return status;
    scene_direct(night);
    return PLOY_OK;
}

Night *scene_create(const Scene *scene, const NightDef *def, ploy_error *error) {
    uint32_t index = 0;
    while (index < PLAY_COUNT && scene != &plays[index]->scene) index++;
    if (index == PLAY_COUNT) {
        night_error(error, PLOY_ERROR_ARGUMENT, "there is no such scene");
        return NULL;
    }
    NightDef staged = *def;
    staged.map_name = scene->name;
    staged.grid = shape_land(plays[index], &def->allocator, error);
    Night *night = staged.grid ? night_create(&staged, error) : NULL;
    if (!night) {
        ploy_grid_free(staged.grid);
        return NULL;
    }
    night->owns_grid = true;
    night->staging.scene = index + 1;
    if (open_stage(night, error) == PLOY_OK) return night;
    night_free(night);
    return NULL;
}
