// The arrow. Four archers shoot at a zombie that two arrows will kill. One take follows the arrow that has
// furthest to fly, and the next the one that is first to arrive.
#include "sim/scenes_stage.h"

#define PACE 0.08f

enum { SET, CALM, VOLLEY, FLIGHT, REST };

// They stand by until the zombie has been seen, and then shoot as one.
static void command_archers(Night *night, bool may_shoot) {
    Troupe archers = stage_troupe(night, KIND_ARCHER);
    for (uint32_t i = 0; i < archers.count; i++)
        (may_shoot ? stage_release : stage_hold)(night, archers.agents[i]);
}

// By the zombie, or behind the furthest archer.
static ploy_vec2 place_to_watch(const Night *night, const Staging *staging) {
    return stage_mark(night, staging->take % 2 ? '1' : '2');
}

static float direct_arrow(Night *night, Staging *staging) {
    switch (staging->cue) {
    case SET:
        stage_reset(night);
        command_archers(night, false);
        staging->foil = stage_zombie(night, stage_mark(night, '1'), 2, "ARROW_DAMAGE");
        staging->star = staging->foil;
        go_to_cue(staging, CALM);
        break;
    case CALM:
        if (!has_lasted(staging, 1.5f)) break;
        command_archers(night, true);
        go_to_cue(staging, VOLLEY);
        break;
    case VOLLEY: {
        ploy_agent arrow = stage_nearest(night, "Arrow", place_to_watch(night, staging));
        if (!arrow.bits) break;
        staging->star = arrow;
        go_to_cue(staging, FLIGHT);
        break;
    }
    case FLIGHT:
        if (!ploy_alive(night->world, staging->foil)) go_to_cue(staging, REST);
        break;
    default:
        if (has_lasted(staging, 4)) end_take(staging);
    }
    return staging->cue == REST ? 1 : PACE; // nobody need watch them reload in slow motion
}

// clang-format off
const Play arrow_play = {
    .scene = {.name = "arrow",
              .title = "The arrow",
              .caption = "An arrow is an agent too: Shoot spawns it with one order, to Fly at the zombie. "
                         "Four are in the air here, in slow motion, and two are enough. When the zombie "
                         "dies Fly ends, and the arrows that are left vanish in mid-air.",
              .file = "archer.ploy",
              .strategies = "Fly Shoot Suicide",
              .centre = {14, 6.5f},
              .size = {22, 9}},
    .direct = direct_arrow,
    .land = {"@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
             "@@@@@@@@@@@.......@@@@@@@@@@",
             "@@@@@........#.........@@@@@",
             "@@@...h.....A#...........@@@",
             "@@...........#............@@",
             "@......2A....#.............@",
             "@...T........#...1.........@",
             "@............#.............@",
             "@@.......A...#........~~..@@",
             "@@@..h.....A.#......~~~~~@@@",
             "@@@@@........#....~~~~~@@@@@",
             "@@@@@@@@@@@......@@@@@@@@@@@",
             "@@@@@@@@@@@@@@@@@@@@@@@@@@@@"},
};
// clang-format on
