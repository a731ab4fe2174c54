// Forward: one zombie's way to the town, past a sleeper and through a wall.
#include "sim/agents.h"
#include "sim/scenes_stage.h"

enum { SET, MARCH };

// What is to fall takes this many blows.
enum { SLEEPER_BLOWS = 2, WALL_BLOWS = 4 };

static void weaken_walls(Night *night, float health) {
    for (ploy_span span = {0}; ploy_span_next(night->world, night->types[KIND_WALL], &span);) {
        for (size_t row = 0; row < span.count; row++) stage_set(night, span.agents[row], "health", health);
    }
}

static bool has_arrived(const Night *night, ploy_agent zombie) {
    return !ploy_agent_is(night->world, zombie, &ploy_body_type) ||
           walk_to_town(&night->ways, position_of(night->world, zombie)) < 1;
}

static void direct_forward(Night *night, Staging *staging) {
    if (staging->cue != SET) {
        if (has_lasted(staging, 1) && has_arrived(night, staging->star)) end_take(staging);
        return;
    }
    stage_reset(night);
    float blow = stage_constant(night, "ZOMBIE_DAMAGE", 1);
    staging->foil = stage_nearest(night, "Peon", stage_mark(night, 'P'));
    stage_hold(night, staging->foil);
    stage_set(night, staging->foil, "health", SLEEPER_BLOWS * blow);
    weaken_walls(night, WALL_BLOWS * blow);
    staging->star = stage_zombie(night, stage_mark(night, '1'), 1, "ZOMBIE_HEALTH");
    stage_set(night, staging->star, "speed", stage_constant(night, "ZOMBIE_SPEED", 1));
    go_to_cue(staging, MARCH);
}

// clang-format off
const Play forward_play = {
    .scene = {.name = "forward",
              .title = "Forward",
              .caption = "All that a zombie wants is Forward, which stays on its stack for life. Forward has it Shamble "
                         "until it senses someone or bumps into something, and then starts Hunt or Pillage. When that "
                         "ends, Forward goes on.",
              .file = "zombie.ploy",
              .strategies = "Forward Hunt Pillage",
              .centre = {8.5f, 8.5f},
              .size = {15, 15}},
    .pace = 0.8f,
    .direct = direct_forward,
    .land = {"@@@@@@@@@@@@@@@@@",
             "@@....@@@@@@@@@@@",
             "@.1.......@@@@@@@",
             "@.............@@@",
             "@..............@@",
             "@...............@",
             "@@.........P....@",
             "@@~~............@",
             "@~~~~...........@",
             "@~~~~..........@@",
             "@@~~~..........@@",
             "@@@@@#########@@@",
             "@@@@@.........@@@",
             "@@@@..h.....h..@@",
             "@@@@...........@@",
             "@@@@@....T....@@@",
             "@@@@@@@@@@@@@@@@@"},
};
// clang-format on
