#include "scene.h"

static float heading_of(const Night *night, ploy_agent zombie) {
    return PLOY_READ(night->world, zombie, Figure)->heading;
}

// One of the townsfolk that does nothing.
static ploy_agent bait(Night *night, ploy_vec2 position, float health) {
    ploy_value town;
    assert_int_equal(ploy_constant_get(night->world, "TOWN", &town), PLOY_OK);
    ploy_agent mortal =
        PLOY_SPAWN_AS(night->world, "Mortal", ploy_body, .position = position, .party = (uint8_t)town.as.i32);
    scene_set(night, mortal, "health", PLOY_FLOAT(health));
    return mortal;
}

static void
turns_on_the_spot_by_the_error_times_the_elapsed_time_until_within_a_quarter_radian(void **state) {
    (void)state;
    Night *night = scene_open();
    scene_lead_to(night, 35, 20);
    ploy_agent zombie = spawn_zombie(night, AT(5.5f, 20.5f), 1.5f, 0);
    float heading = 1.5f;
    while (heading > 0.25f) {
        scene_tick(night, 1);
        heading -= heading / SECOND;
        assert_float_equal(heading_of(night, zombie), heading, 1e-4f);
        assert_true(distance_to(night, zombie, AT(5.5f, 20.5f)) == 0);
    }
    scene_tick(night, 1);
    float speed = PLOY_READ(night->world, zombie, ploy_body)->speed;
    assert_float_equal(distance_to(night, zombie, AT(5.5f, 20.5f)), speed / SECOND, 1e-4f);
    scene_close(night);
}

static void turns_the_short_way_round(void **state) {
    (void)state;
    Night *night = scene_open();
    scene_lead_to(night, 5, 19); // the way is just above -pi
    ploy_agent zombie = spawn_zombie(night, AT(35.5f, 20.5f), 2.5f, 0);
    scene_tick(night, 1);
    assert_true(heading_of(night, zombie) > 2.5f);
    scene_close(night);
}

static void lurches_about_once_a_tile_and_mostly_to_the_side_of_the_town(void **state) {
    (void)state;
    Night *night = scene_open();
    scene_lead_to(night, 39, 20);
    enum { ZOMBIES = 200 };
    ploy_agent zombies[ZOMBIES];
    for (int i = 0; i < ZOMBIES; i++) zombies[i] = spawn_zombie(night, AT(1, 20.5f), 0, 0);
    float expected = 0, lurches = 0, toward = 0;
    for (int tick = 0; tick < 300; tick++) {
        float error = tick % 2 ? 0.2f : -0.2f;
        for (int i = 0; i < ZOMBIES; i++) {
            Figure *zombie = PLOY_WRITE(night->world, zombies[i], Figure);
            zombie->heading = -error;
            zombie->body.position = AT(1, 20.5f);
            expected += zombie->body.speed / SECOND;
        }
        scene_tick(night, 1);
        for (int i = 0; i < ZOMBIES; i++) {
            float turn = (heading_of(night, zombies[i]) + error) * (error > 0 ? 1.0f : -1.0f);
            assert_true(turn > -0.1001f && turn < 0.1501f);
            lurches += turn != 0 ? 1.0f : 0.0f;
            toward += turn > 0 ? 1.0f : 0.0f;
        }
    }
    assert_float_equal(lurches / expected, 1, 0.1f);
    assert_float_equal(toward / lurches, 0.6f, 0.05f);
    scene_close(night);
}

static void chases_the_nearest_enemy_at_once_kills_it_and_goes_on(void **state) {
    (void)state;
    Night *night = scene_open();
    scene_lead_to(night, 39, 20);
    ploy_agent zombie = spawn_zombie(night, AT(10, 20.5f), 0, 0);
    ploy_agent victim = bait(night, AT(10, 17), 2 * constant(night, "ZOMBIE_DAMAGE")),
               other = bait(night, AT(10, 25), 1);
    scene_tick(night, 1);
    assert_true(is_doing(night, zombie, "Chase"));
    assert_true(place_of(night, zombie).y < 20.5f);
    scene_until(night, 10, !ploy_alive(night->world, victim));
    assert_int_equal(started(night, "Strike"), 2);
    scene_until(night, 20, place_of(night, zombie).x > 18);
    assert_true(ploy_alive(night->world, other));
    assert_int_equal(started(night, "Forward"), 1);
    scene_close(night);
}

static void ignores_an_enemy_that_is_out_of_range_or_out_of_sight(void **state) {
    (void)state;
    Night *night = scene_open();
    scene_lead_to(night, 39, 20);
    for (int32_t x = 0; x < 30; x++) build(night, KIND_WALL, (ploy_tile){x, 17});
    spawn_zombie(night, AT(5, 20.5f), 0, 0);
    bait(night, AT(8, 16), 1);
    bait(night, AT(8, 22 + constant(night, "ZOMBIE_SENSE")), 1);
    scene_tick(night, 8 * SECOND);
    assert_int_equal(started(night, "Chase"), 0);
    scene_close(night);
}

static void does_not_stand_for_good_before_an_enemy_across_water(void **state) {
    (void)state;
    Night *night = scene_open();
    for (int32_t x = 0; x < SCENE_SIDE; x++)
        ploy_grid_set_kind(night->grid, (ploy_tile){x, 18}, PLOY_TILE_WATER, NULL);
    scene_lead_to(night, 39, 20);
    ploy_agent zombie = spawn_zombie(night, AT(5, 20.5f), 0, 0);
    bait(night, AT(7, 17), 1);
    scene_until(night, 30, place_of(night, zombie).x > 20);
    assert_true(started(night, "Sulk") > 0);
    scene_close(night);
}

static void pillages_what_blocks_it_which_opens_the_tile_and_goes_on_until_the_town_falls(void **state) {
    (void)state;
    Night *night = scene_open();
    const char *healths[] = {"WALL_HEALTH", "HOUSE_HEALTH", "HALL_HEALTH"};
    for (int i = 0; i < 3; i++) scene_tune(night, healths[i], 3 * constant(night, "ZOMBIE_DAMAGE"));
    for (int32_t x = 0; x < SCENE_SIDE; x++) {
        ploy_grid_set_kind(night->grid, (ploy_tile){x, 19}, PLOY_TILE_ROCK, NULL);
        ploy_grid_set_kind(night->grid, (ploy_tile){x, 21}, PLOY_TILE_ROCK, NULL);
    }
    scene_lead_to(night, 14, 20);
    ploy_agent buildings[] = {build(night, KIND_WALL, (ploy_tile){8, 20}),
                              build(night, KIND_HOUSE, (ploy_tile){11, 20}),
                              build_hall(night, (ploy_tile){14, 20}, 3)};
    ploy_agent zombie = spawn_zombie(night, AT(5, 20.5f), 0, 0);
    for (int32_t i = 0; i < 3; i++) {
        ploy_tile tile = {8 + 3 * i, 20};
        scene_until(night, 10, is_doing(night, zombie, "Pillage"));
        assert_float_equal(place_of(night, zombie).x, (float)tile.x, 0.01f);
        assert_int_equal(night->state.outcome, NIGHT_UNDECIDED);
        scene_until(night, 4, !ploy_alive(night->world, buildings[i]));
        assert_int_equal(ploy_grid_kind(night->grid, tile), PLOY_TILE_OPEN);
        assert_int_equal(ploy_grid_value(night->grid, tile), 0);
    }
    assert_int_equal(night->state.outcome, NIGHT_FELL);
    assert_int_equal(started(night, "Forward"), 1);
    scene_close(night);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_on_the_spot_by_the_error_times_the_elapsed_time_until_within_a_quarter_radian),
        cmocka_unit_test(turns_the_short_way_round),
        cmocka_unit_test(lurches_about_once_a_tile_and_mostly_to_the_side_of_the_town),
        cmocka_unit_test(chases_the_nearest_enemy_at_once_kills_it_and_goes_on),
        cmocka_unit_test(ignores_an_enemy_that_is_out_of_range_or_out_of_sight),
        cmocka_unit_test(does_not_stand_for_good_before_an_enemy_across_water),
        cmocka_unit_test(pillages_what_blocks_it_which_opens_the_tile_and_goes_on_until_the_town_falls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
