// Footmen, archers and peons.
#include "scene.h"

static ploy_agent drop_bonus(Night *night, ploy_vec2 position, float life) {
    ploy_agent bonus = scene_spawn(night, "Bonus", position);
    scene_set(night, bonus, "life", PLOY_FLOAT(life));
    return bonus;
}

static void footman_runs_to_an_enemy_strikes_until_it_is_dead_and_returns(void **state) {
    (void)state;
    Night *night = scene_open();
    ploy_agent footman = spawn_townsman(night, KIND_FOOTMAN, AT(10, 10));
    ploy_agent zombie = scene_dummy(night, AT(15, 10), 3 * constant(night, "FOOTMAN_DAMAGE"));
    scene_tick(night, 1);
    assert_true(is_doing(night, footman, "Chase"));
    assert_int_equal(ploy_started_count(night->world, &ploy_chase_strategy), 1);

    scene_until(night, 10, !ploy_alive(night->world, zombie));
    assert_int_equal(started(night, "Strike"), 3);
    assert_float_equal(place_of(night, footman).x, 15 - constant(night, "ARM_LENGTH"), 0.01f);
    scene_until(night, 5, distance_to(night, footman, AT(10, 10)) == 0);
    scene_close(night);
}

static void footman_turns_back_on_the_next_tick_when_another_kills_the_enemy(void **state) {
    (void)state;
    Night *night = scene_open();
    ploy_agent footman = spawn_townsman(night, KIND_FOOTMAN, AT(10, 10)),
               zombie = scene_dummy(night, AT(16, 10), 100);
    scene_tick(night, SECOND);
    float furthest = place_of(night, footman).x;
    PLOY_SCRIPT_RAISE(night->world, zombie, "Hurt", PLOY_FLOAT(100));
    scene_tick(night, 1);
    assert_true(place_of(night, footman).x < furthest);
    scene_until(night, 2, distance_to(night, footman, AT(10, 10)) == 0);
    assert_int_equal(started(night, "Strike"), 0);
    scene_close(night);
}

static void footman_takes_on_an_enemy_that_he_meets_on_the_way_back(void **state) {
    (void)state;
    Night *night = scene_open();
    ploy_agent footman = spawn_townsman(night, KIND_FOOTMAN, AT(10, 10)),
               first = scene_dummy(night, AT(16, 10), 1);
    scene_until(night, 5, !ploy_alive(night->world, first));
    scene_tick(night, 5);
    assert_true(is_doing(night, footman, "MoveTo"));
    scene_dummy(night, AT(15, 13), 1);
    scene_tick(night, (int)(constant(night, "GLANCE") * SECOND) + 1);
    assert_true(is_doing(night, footman, "Chase"));
    scene_close(night);
}

static void footman_stays_at_his_post_when_he_has_no_way_to_the_enemy(void **state) {
    (void)state;
    Night *night = scene_open();
    for (int32_t y = 0; y < SCENE_SIDE; y++)
        ploy_grid_set_kind(night->grid, (ploy_tile){12, y}, PLOY_TILE_WATER, NULL);
    ploy_agent footman = spawn_townsman(night, KIND_FOOTMAN, AT(10, 10));
    scene_dummy(night, AT(15, 10), 1);
    scene_tick(night, 2 * SECOND);
    assert_true(distance_to(night, footman, AT(10, 10)) == 0);
    scene_close(night);
}

static void an_arrow_flies_over_the_wall_deals_its_damage_and_destroys_itself(void **state) {
    (void)state;
    Night *night = scene_open();
    for (int32_t y = 0; y < SCENE_SIDE; y++) build(night, KIND_WALL, (ploy_tile){12, y});
    spawn_townsman(night, KIND_ARCHER, AT(10, 10));
    ploy_agent zombie = scene_dummy(night, AT(18, 10), 100);
    scene_tick(night, 2);
    assert_int_equal(count_of(night, "Arrow"), 1);
    assert_true(health_of(night, zombie) == 100);
    scene_until(night, 1, count_of(night, "Arrow") == 0);
    assert_true(health_of(night, zombie) == 100 - constant(night, "ARROW_DAMAGE"));
    assert_int_equal(started(night, "Suicide"), 1);
    scene_close(night);
}

static void no_arrow_is_left_when_its_target_dies(void **state) {
    (void)state;
    Night *night = scene_open();
    for (int i = 0; i < 5; i++) spawn_townsman(night, KIND_ARCHER, AT(10 + (float)i, 10));
    ploy_agent zombie = scene_dummy(night, AT(18, 10), 1);
    scene_tick(night, 1);
    assert_int_equal(count_of(night, "Arrow"), 5);
    scene_until(night, 1, !ploy_alive(night->world, zombie));
    assert_int_equal(count_of(night, "Arrow"), 0);
    assert_int_equal(started(night, "Suicide"), 1);
    scene_close(night);
}

static void no_arrow_is_left_when_its_target_dies_as_it_is_loosed(void **state) {
    (void)state;
    Night *night = scene_open();
    ploy_agent zombie = scene_dummy(night, AT(18, 10), 1);
    PLOY_ORDER(night->world, scene_spawn(night, "Body", AT(18, 10)),
               PLOY_SCRIPT(night->world, "Suicide", PLOY_AGENT(zombie), PLOY_FLOAT(1)));
    spawn_townsman(night, KIND_ARCHER, AT(10, 10));
    scene_tick(night, 1);
    assert_int_equal(started(night, "Shoot"), 1);
    assert_int_equal(count_of(night, "Arrow"), 0);
    scene_close(night);
}

static void peon_walks_to_a_bonus_and_grabs_it(void **state) {
    (void)state;
    Night *night = scene_open();
    ploy_agent peon = spawn_townsman(night, KIND_PEON, AT(10, 10)), bonus = drop_bonus(night, AT(16, 10), 60);
    scene_until(night, 4, !ploy_alive(night->world, bonus));
    assert_true(distance_to(night, peon, AT(16, 10)) < 0.1f);
    assert_int_equal(night->state.bonuses_grabbed, 1);
    scene_close(night);
}

static void peon_stops_on_the_very_tick_that_his_bonus_vanishes(void **state) {
    (void)state;
    Night *night = scene_open();
    ploy_agent peon = spawn_townsman(night, KIND_PEON, AT(10, 10)), bonus = drop_bonus(night, AT(25, 10), 3);
    scene_tick(night, 2 * SECOND);
    assert_true(is_doing(night, peon, "MoveTo"));
    scene_until(night, 2, !ploy_alive(night->world, bonus));
    assert_true(is_doing(night, peon, "Gather"));

    float furthest = place_of(night, peon).x;
    scene_tick(night, 1);
    assert_true(place_of(night, peon).x < furthest);
    assert_int_equal(started(night, "Grab"), 0);
    assert_int_equal(night->state.bonuses_grabbed, 0);
    scene_close(night);
}

static void two_peons_never_fetch_one_bonus_and_the_nearer_gets_it(void **state) {
    (void)state;
    Night *night = scene_open();
    ploy_agent older = spawn_townsman(night, KIND_PEON, AT(5, 10)),
               nearer = spawn_townsman(night, KIND_PEON, AT(28, 10));
    ploy_agent bonus = drop_bonus(night, AT(20, 10), 60);
    while (ploy_alive(night->world, bonus)) {
        assert_true(ploy_claim_count(night->world, bonus) <= 1);
        assert_true(distance_to(night, older, AT(5, 10)) <= 2 * constant(night, "PEON_STROLL"));
        scene_tick(night, 1);
    }
    assert_true(distance_to(night, nearer, AT(20, 10)) < 0.1f);
    assert_int_equal(started(night, "Grab"), 1);
    scene_close(night);
}

static void peon_flees_keeps_his_claim_and_resumes(void **state) {
    (void)state;
    Night *night = scene_open();
    ploy_agent peon = spawn_townsman(night, KIND_PEON, AT(12, 10)), bonus = drop_bonus(night, AT(28, 10), 60);
    ploy_agent zombie = scene_dummy(night, AT(22, 10), 1);
    scene_until(night, 5, is_doing(night, peon, "Flee"));
    assert_int_equal(ploy_task_count(night->world, peon), 2);
    assert_int_equal(ploy_claim_count(night->world, bonus), 1);
    scene_until(night, 5, !is_doing(night, peon, "Flee"));
    assert_true(distance_to(night, peon, AT(22, 10)) >= constant(night, "PEON_SAFETY"));

    ploy_destroy(night->world, zombie);
    scene_until(night, 10, distance_to(night, peon, AT(28, 10)) == 0);
    assert_int_equal(started(night, "MoveTo"), 1); // the very walk that he had begun
    scene_tick(night, 1);
    assert_int_equal(night->state.bonuses_grabbed, 1);
    scene_close(night);
}

static void peon_flees_on_when_his_bonus_vanishes_meanwhile(void **state) {
    (void)state;
    Night *night = scene_open();
    ploy_agent peon = spawn_townsman(night, KIND_PEON, AT(12, 10)), bonus = drop_bonus(night, AT(28, 10), 60);
    scene_dummy(night, AT(22, 10), 1);
    scene_until(night, 5, is_doing(night, peon, "Flee"));
    ploy_destroy(night->world, bonus);
    scene_tick(night, 2);
    assert_true(is_doing(night, peon, "Flee"));
    scene_until(night, 10, distance_to(night, peon, AT(12, 10)) <= constant(night, "PEON_STROLL") + 0.01f);
    scene_close(night);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(footman_runs_to_an_enemy_strikes_until_it_is_dead_and_returns),
        cmocka_unit_test(footman_turns_back_on_the_next_tick_when_another_kills_the_enemy),
        cmocka_unit_test(footman_takes_on_an_enemy_that_he_meets_on_the_way_back),
        cmocka_unit_test(footman_stays_at_his_post_when_he_has_no_way_to_the_enemy),
        cmocka_unit_test(an_arrow_flies_over_the_wall_deals_its_damage_and_destroys_itself),
        cmocka_unit_test(no_arrow_is_left_when_its_target_dies),
        cmocka_unit_test(no_arrow_is_left_when_its_target_dies_as_it_is_loosed),
        cmocka_unit_test(peon_walks_to_a_bonus_and_grabs_it),
        cmocka_unit_test(peon_stops_on_the_very_tick_that_his_bonus_vanishes),
        cmocka_unit_test(two_peons_never_fetch_one_bonus_and_the_nearer_gets_it),
        cmocka_unit_test(peon_flees_keeps_his_claim_and_resumes),
        cmocka_unit_test(peon_flees_on_when_his_bonus_vanishes_meanwhile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
