// Forward: one zombie's way to the town, past a sleeper and through a wall.
#include "sim/agents.h"
#include "sim/scenes_stage.h"

#define PACE 0.8f

enum { SET, MARCH };

// What is to fall takes this many blows.
enum { SLEEPER_BLOWS = 2, WALL_BLOWS = 4 };

static bool has_arrived(const Night *night, ploy_agent zombie) {
    return !ploy_agent_is(night->world, zombie, &ploy_body_type) ||
           walk_to_town(&night->ways, position_of(night->world, zombie)) < 1;
}

static float direct_forward(Night *night, Staging *staging) {
    if (staging->cue != SET) {
        if (has_lasted(staging, 1) && has_arrived(night, staging->star)) end_take(staging);
        return PACE;
    }
    float blow = stage_constant(night, "ZOMBIE_DAMAGE", 1);
    ploy_constant_set(night->world, "PEON_HEALTH", PLOY_FLOAT(SLEEPER_BLOWS * blow));
    ploy_constant_set(night->world, "WALL_HEALTH", PLOY_FLOAT(WALL_BLOWS * blow));
    stage_reset(night);
    staging->foil = stage_nearest(night, "Peon", stage_mark(night, 'P'));
    stage_hold(night, staging->foil);
    staging->star = stage_zombie(night, stage_mark(night, '1'), 1, "ZOMBIE_HEALTH");
    stage_set(night, staging->star, "speed", PLOY_FLOAT(stage_constant(night, "ZOMBIE_SPEED", 1)));
    go_to_cue(staging, MARCH);
    return PACE;
}

// clang-format off
const Play forward_play = {
    .scene = {.name = "forward",
              .title = "Forward",
              .caption = "All that a zombie wants is Forward, which stays on its stack for life. Forward "
                         "has it Shamble until it senses someone or bumps into something, and then starts "
                         "Hunt or Pillage. When that ends, Forward goes on.",
              .file = "zombie.ploy",
              .strategies = "Forward Hunt Pillage",
              .centre = {14, 6.5f},
              .size = {22, 9}},
    .direct = direct_forward,
    .land = {"@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
             "@@@@@@@......@@@@@@@@@@@@@@@",
             "@@@...............#..h...@@@",
             "@@................#.......@@",
             "@............P....#...T....@",
             "@.................#........@",
             "@.................#........@",
             "@...1.............#....h...@",
             "@.................#........@",
             "@@.......~~~~.....#..h....@@",
             "@@@....~~~~~~~~...#......@@@",
             "@@@@@@~~~~~~~~@@@@@@@@@@@@@@",
             "@@@@@@@@@@@@@@@@@@@@@@@@@@@@"},
};
// clang-format on
