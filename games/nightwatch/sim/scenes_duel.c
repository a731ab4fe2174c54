// The duel. The footman wins one take, and in the next the archer takes his enemy from him.
#include "sim/scenes_stage.h"

#define PACE 0.5f

enum { SET, CALM, APPROACH, CHARGE, FIGHT, RETURN, REST };

static bool is_archers_take(const Staging *staging) {
    return staging->take % 2 == 1;
}

static ploy_agent the_archer(const Night *night) {
    return stage_nearest(night, "Archer", stage_mark(night, 'A'));
}

static void bring_on_enemy(Night *night, Staging *staging) {
    staging->foil = is_archers_take(staging)
                        ? stage_zombie(night, stage_mark(night, '2'), 1, "ARROW_DAMAGE")
                        : stage_zombie(night, stage_mark(night, '1'), 4, "FOOTMAN_DAMAGE");
    stage_set(night, staging->foil, "speed",
              PLOY_FLOAT(0.8f)); // so that the footman has most of the way to run
}

static float direct_duel(Night *night, Staging *staging) {
    bool is_over = !ploy_alive(night->world, staging->foil);
    switch (staging->cue) {
    case SET:
        stage_reset(night);
        stage_hold(night, the_archer(night));
        staging->star = stage_nearest(night, "Footman", stage_mark(night, 'F'));
        go_to_cue(staging, CALM);
        break;
    case CALM:
        if (!has_lasted(staging, 1)) break;
        bring_on_enemy(night, staging);
        go_to_cue(staging, APPROACH);
        break;
    case APPROACH:
        if (is_over || stage_is_doing(night, staging->star, "Chase")) go_to_cue(staging, CHARGE);
        break;
    case CHARGE:
        if (!has_lasted(staging, 1.5f)) break;
        if (is_archers_take(staging)) stage_release(night, the_archer(night));
        go_to_cue(staging, FIGHT);
        break;
    case FIGHT:
        if (is_over) go_to_cue(staging, RETURN);
        break;
    case RETURN:
        if (has_lasted(staging, 1) && !stage_is_doing(night, staging->star, "MoveTo"))
            go_to_cue(staging, REST);
        break;
    default:
        if (has_lasted(staging, 1)) end_take(staging);
    }
    return PACE;
}

// clang-format off
const Play duel_play = {
    .scene = {.name = "duel",
              .title = "The duel",
              .caption = "The footman's Guard starts a Duel, which starts a Chase and then a Strike, and "
                         "each waits for the one inside it. Duel is a loop with no way out, but it holds "
                         "its enemy. So it ends when the zombie dies, even by another's arrow, and he walks "
                         "home.",
              .file = "footman.ploy",
              .strategies = "Duel Guard",
              .centre = {14, 6.5f},
              .size = {22, 9}},
    .direct = direct_duel,
    .land = {"@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
             "@@@@@@@@@@@@@....@@@@@@@@@@@",
             "@@@......#............@@@@@@",
             "@@...h...#.......2......@@@@",
             "@.......A#................@@",
             "@........#.................@",
             "@...T.....F.......1........@",
             "@........#.................@",
             "@.....h..#................@@",
             "@@.......#.........~~~~...@@",
             "@@@......#.......~~~~~~~~@@@",
             "@@@@@@@@@@@@...~~~~~~~@@@@@@",
             "@@@@@@@@@@@@@@@@@@@@@@@@@@@@"},
};
// clang-format on
