// The bonus. A take is one errand, which a click may cut short. In every other take a zombie frightens the
// peon on his way, until the archer on the island has shot it.
#include "sim/agents.h"
#include "sim/scenes_stage.h"

#define PACE 0.55f

enum { SET, CALM, ERRAND, FRIGHT };

static ploy_vec2 place_of_peon(const Night *night, const Staging *staging) {
    bool lives = ploy_agent_is(night->world, staging->star, &ploy_body_type);
    return lives ? position_of(night->world, staging->star) : stage_mark(night, 'P');
}

// On the mark that is furthest from the peon, and for as long as he needs.
static ploy_agent lay_bonus(Night *night, ploy_vec2 peon) {
    ploy_vec2 spot = peon;
    for (const char *sign = "1234"; *sign; sign++) {
        ploy_vec2 mark = stage_mark(night, *sign);
        if (ploy_vec2_distance(mark, peon) > ploy_vec2_distance(spot, peon)) spot = mark;
    }
    ploy_agent bonus = ploy_spawn(night->world, night->types[KIND_BONUS], NULL);
    stage_set(night, bonus, "position", PLOY_VEC2(spot));
    stage_set(night, bonus, "life", PLOY_FLOAT(60));
    return bonus;
}

// A few steps ahead of him, as nearly towards the bonus as the land allows.
static void raise_zombie(Night *night, ploy_vec2 peon, ploy_vec2 bonus) {
    enum { TRIES = 12 };
    float reach = 0.8f * stage_constant(night, "PEON_FRIGHT", 4);
    ploy_vec2 ahead = ploy_vec2_scale(ploy_vec2_normalize(ploy_vec2_sub(bonus, peon)), reach);
    for (int i = 0; i < TRIES; i++) {
        int steps = i % 2 ? (i + 1) / 2 : -i / 2;
        ploy_vec2 spot = ploy_vec2_add(peon, ploy_vec2_rotate(ahead, (float)steps * 2 * PLOY_PI / TRIES));
        if (!ploy_grid_can_walk(night->grid, peon, spot)) continue;
        stage_zombie(night, spot, 2, "ARROW_DAMAGE");
        return;
    }
}

static float direct_bonus(Night *night, Staging *staging) {
    ploy_vec2 peon = place_of_peon(night, staging);
    if (staging->cue >= ERRAND) {
        // Wherever the errand ends he is at home, and has no long walk back.
        stage_set(night, staging->star, "home", PLOY_VEC2(peon));
        stage_set(night, staging->star, "post", PLOY_VEC2(peon));
    }
    if (staging->cue == SET) {
        stage_reset(night);
        staging->star = stage_nearest(night, "Peon", peon);
        go_to_cue(staging, CALM);
    } else if (staging->cue == CALM) {
        if (!has_lasted(staging, staging->take ? 2 : 0)) return PACE;
        staging->foil = lay_bonus(night, peon);
        go_to_cue(staging, ERRAND);
    } else if (!ploy_agent_is(night->world, staging->foil, &ploy_body_type)) {
        end_take(staging);
    } else if (staging->cue == ERRAND && staging->take % 2 == 1 && has_lasted(staging, 6)) {
        raise_zombie(night, peon, position_of(night->world, staging->foil));
        go_to_cue(staging, FRIGHT);
    }
    return PACE;
}

// clang-format off
const Play bonus_play = {
    .scene = {.name = "bonus",
              .title = "The vanishing bonus",
              .caption = "Click the bonus to take it away. Fetch holds it, so the peon drops his errand on "
                         "that very tick. When a zombie rises, Flee goes on top of his stack, and the errand "
                         "waits beneath.",
              .file = "peon.ploy",
              .strategies = "Fetch Beware",
              .centre = {14, 6.5f},
              .size = {22, 9}},
    .direct = direct_bonus,
    .land = {"@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
             "@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
             "@@@....@@@@@@@@@@@@@@...@@@@",
             "@@.......................@@@",
             "@.....P1..............2...@@",
             "@..........................@",
             "@...h.......~~~~...........@",
             "@..T......~~~..~~~.........@",
             "@.........~~..A.~~........@@",
             "@@...4.....~~..~~~...3....@@",
             "@@@.........~~~~~........@@@",
             "@@@@@@@@@@@@@~~~@@@@@@@@@@@@",
             "@@@@@@@@@@@@@@@@@@@@@@@@@@@@"},
};
// clang-format on
