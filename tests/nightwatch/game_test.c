// The game: its days and nights, what gold buys, and the player's orders.
#include "scene.h"

#include <math.h>
#include <string.h>

#include "sim/game.h"
#include "sim/town.h"
#include "support/allocator.h"
#include "support/shared.h"

static ploy_vec2 by_hall(const Night *night, float x, float y) {
    return ploy_vec2_add(ploy_tile_centre(night->setting.halls[0]), AT(x, y));
}

static ploy_agent oldest(const Night *night, Kind kind) {
    ploy_agent agent;
    assert_int_equal(list_by_age(night, kind, &agent, 1), 1);
    return agent;
}

static void hurt(Night *night, ploy_agent agent, float damage) {
    assert_int_equal(PLOY_SCRIPT_RAISE(night->world, agent, "Hurt", PLOY_FLOAT(damage)), PLOY_OK);
}

// With the hall and the wall, but nobody in it, and a long evening.
static Night *empty_town(void) {
    Rules rules = default_rules;
    rules.first_footmen = rules.first_archers = rules.first_peons = 0;
    rules.evening_length = 600;
    rules.first_gold = 1000;
    return scene_game((NightDef){.rules = &rules});
}

static void assert_refused(Night *night, Ware ware, ploy_vec2 place, const char *words) {
    uint64_t hash = night_hash(night);
    assert_non_null(game_objection(night, ware, place));
    assert_non_null(strstr(game_objection(night, ware, place), words));
    assert_false(game_buy(night, ware, place));
    assert_int_equal(night_hash(night), hash);
}

static void assert_nobody_is_buried(const Night *night) {
    for (Kind kind = KIND_ZOMBIE; kind <= KIND_PEON; kind++) {
        for (Roll roll = roll_of(night, kind); roll_next(&roll);)
            assert_true(is_open(night, ploy_tile_at(roll.position)));
    }
}

// ---- Days and nights

static void the_first_horde_is_at_the_wall_within_half_a_minute(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 5; seed++) {
        Night *night = scene_game((NightDef){.seed = seed});
        assert_true(game_standing(night).is_day);
        assert_null(game_ware_objection(night, WARE_ARCHER));
        scene_until(night, 30, started(night, "Pillage") + started(night, "Strike") > 0);
        scene_close(night);
    }
}

static void each_horde_is_larger_rises_where_it_was_marked_and_crumbles_at_dawn(void **state) {
    (void)state;
    Rules rules = default_rules;
    rules.first_archers = 0;
    rules.first_night = 2;
    rules.night_growth = 1;
    rules.day_length = rules.evening_length = 4;
    Night *night = scene_game((NightDef){.rules = &rules});
    uint32_t last_horde = 0;
    ploy_vec2 last_side = {0};
    for (uint32_t number = 1; number <= 5; number++) {
        ploy_vec2 graveyards[GAME_MAX_GRAVEYARDS];
        uint32_t count = game_graveyards(night, graveyards, GAME_MAX_GRAVEYARDS),
                 horde = game_standing(night).horde;
        ploy_vec2 side = ploy_vec2_normalize(ploy_vec2_sub(graveyards[0], by_hall(night, 0, 0)));
        assert_true(horde > last_horde && ploy_vec2_dot(side, last_side) < 0.5f);
        assert_int_equal(game_standing(night).nights_stood, number - 1);
        last_horde = horde, last_side = side;

        scene_tick(night, 4 * SECOND - 1);
        assert_int_equal(night_count(night, KIND_ZOMBIE), 0);
        scene_tick(night, 1);
        assert_int_equal(night_count(night, KIND_ZOMBIE), horde);
        for (Roll roll = roll_of(night, KIND_ZOMBIE); roll_next(&roll);) {
            bool is_marked = false;
            for (uint32_t i = 0; i < count; i++)
                is_marked |= ploy_vec2_distance(roll.position, graveyards[i]) < 10;
            assert_true(is_marked);
        }
        scene_tick(night, (int)(number + 1) * SECOND - 1);
        assert_false(game_standing(night).is_day);
        scene_tick(night, 1);
        assert_true(game_standing(night).is_day);
    }
    assert_int_equal(last_horde, whole(rules.last_horde));
    assert_int_equal(night->state.outcome, NIGHT_STOOD);
    assert_int_equal(game_standing(night).nights_stood, 5);
    assert_int_equal(game_standing(night).slain, 0); // the sun's do not count
    assert_refused(night, WARE_FOOTMAN, by_hall(night, 2, 0), "over");
    scene_close(night);
}

static void a_day_can_be_ended_and_a_beaten_horde_ends_the_night_and_the_light_never_jumps(void **state) {
    (void)state;
    Night *night = empty_town();
    uint32_t horde = game_standing(night).horde, gold = game_standing(night).gold;
    game_end_day(night);
    for (int tick = 0; tick < 10 * SECOND; tick++) {
        float light = game_standing(night).daylight;
        scene_tick(night, 1);
        assert_float_equal(game_standing(night).daylight, light, 0.02f);
        if (tick != 4 * SECOND) continue;
        assert_true(game_standing(night).daylight == 0);
        game_end_day(night); // at night it does nothing
        scene_tick(night, 1);
        assert_false(game_standing(night).is_day);
        while (night_count(night, KIND_ZOMBIE)) hurt(night, oldest(night, KIND_ZOMBIE), 1000);
    }
    Standing standing = game_standing(night);
    assert_true(standing.is_day && standing.night == 2 && standing.daylight == 1);
    assert_int_equal(standing.slain, horde);
    ploy_value rent;
    ploy_constant_get(night->world, "HOUSE_RENT", &rent);
    assert_int_equal(standing.gold, gold + night_count(night, KIND_HOUSE) * (uint32_t)rent.as.i32);
    scene_close(night);
}

static void a_horde_that_is_held_up_stays_a_crowd(void **state) {
    (void)state;
    for (int has_room = 0; has_room < 2; has_room++) {
        Night *night = empty_town();
        if (!has_room) night->rules.elbow_room = 0;
        scene_tune(night, "ZOMBIE_DAMAGE", 0);
        game_end_day(night);
        scene_tick(night, 50 * SECOND);
        uint32_t overlapping = 0;
        for (Roll roll = roll_of(night, KIND_ZOMBIE); roll_next(&roll);) {
            assert_true(walk_to_town(&night->ways, roll.position) < night->setting.town_radius + 8);
            overlapping += ploy_crowd_within(ploy_stock_crowd(night->stock), roll.position, 0.15f,
                                             PLOY_CROWD_EVERYONE, NULL, 0) > 1;
        }
        uint32_t horde = night_count(night, KIND_ZOMBIE);
        assert_true(has_room ? overlapping < horde / 10 : overlapping > horde / 2);
        scene_close(night);
    }
}

// ---- Buying

static void recruits_cost_their_price_and_walk_from_the_hall_to_posts_of_their_own(void **state) {
    (void)state;
    Night *night = empty_town();
    ploy_vec2 place = by_hall(night, 8, 0);
    for (int i = 0; i < 4; i++) assert_true(game_buy(night, WARE_ARCHER, place));
    assert_int_equal(game_standing(night).gold, 1000 - 4 * whole(default_rules.archer_price));
    ploy_agent archers[4];
    assert_int_equal(list_by_age(night, KIND_ARCHER, archers, 4), 4);
    assert_true(distance_to(night, archers[3], by_hall(night, 0, 0)) < 1.5f);
    scene_tick(night, 6 * SECOND);
    for (int i = 0; i < 4; i++) {
        assert_true(distance_to(night, archers[i], place) < 1.5f);
        for (int j = 0; j < i; j++)
            assert_true(distance_to(night, archers[i], place_of(night, archers[j])) > 0.4f);
    }

    assert_refused(night, WARE_FOOTMAN, by_hall(night, 0, 0), "stand there");
    assert_refused(night, WARE_FOOTMAN, AT(NAN, -5), "stand there");
    for (int32_t i = 0; i < square_size(1); i++) {
        ploy_vec2 side = ploy_tile_centre(square_tile(ploy_tile_at(by_hall(night, -8, 0)), 1, i));
        if (i != 4) assert_true(game_buy(night, WARE_WALL, side));
    }
    assert_refused(night, WARE_FOOTMAN, by_hall(night, -8, 0), "No way");
    night->state.gold = game_price(night, WARE_FOOTMAN) - 1;
    assert_refused(night, WARE_FOOTMAN, place, "gold");
    scene_close(night);
}

static void a_wall_is_built_only_by_day_on_free_ground_near_the_town(void **state) {
    (void)state;
    Night *night = empty_town();
    ploy_vec2 place = by_hall(night, 5, 0);
    ploy_agent footman = spawn_townsman(night, KIND_FOOTMAN, by_hall(night, 5.4f, 0.4f));
    ploy_agent bonus = scene_spawn(night, "Bonus", place);
    assert_refused(night, WARE_WALL, place, "in the way");
    ploy_destroy(night->world, footman);
    assert_true(game_buy(night, WARE_WALL, place));
    assert_int_equal(ploy_grid_kind(night->grid, ploy_tile_at(place)), PLOY_TILE_WALL);
    ploy_agent wall = {ploy_grid_value(night->grid, ploy_tile_at(place))};
    assert_true(health_of(night, wall) == default_rules.wall_strength * constant(night, "WALL_HEALTH"));
    assert_true(health_of(night, wall) == health_of(night, oldest(night, KIND_WALL)));
    assert_false(ploy_alive(night->world, bonus));
    assert_refused(night, WARE_WALL, place, "not free");
    assert_refused(night, WARE_WALL, by_hall(night, 1, 1), "near the hall");
    assert_refused(night, WARE_WALL, by_hall(night, -24, 0), "far");
    game_end_day(night);
    scene_tick(night, 1);
    assert_refused(night, WARE_WALL, by_hall(night, 4, 0), "by day");
    assert_null(game_objection(night, WARE_FOOTMAN, by_hall(night, 4, 0)));
    scene_close(night);
}

static void a_repair_mends_the_buildings_round_a_place(void **state) {
    (void)state;
    Night *night = empty_town();
    ploy_agent hall = oldest(night, KIND_HALL),
               near = build(night, KIND_WALL, ploy_tile_at(by_hall(night, 2, 0))),
               far = build(night, KIND_WALL, ploy_tile_at(by_hall(night, 4, 0)));
    assert_refused(night, WARE_REPAIR, by_hall(night, 0, 0), "damaged");
    hurt(night, hall, default_rules.repair_health + 7);
    hurt(night, near, 9);
    hurt(night, far, 9);
    assert_true(game_buy(night, WARE_REPAIR, by_hall(night, 0, 0)));
    assert_true(health_of(night, hall) == constant(night, "HALL_HEALTH") - 7);
    assert_true(health_of(night, near) == constant(night, "WALL_HEALTH"));
    assert_true(health_of(night, far) == constant(night, "WALL_HEALTH") - 9);
    scene_close(night);
}

static void a_siege_has_nothing_for_sale(void **state) {
    (void)state;
    Night *night = scene_siege((NightDef){0});
    assert_false(game_standing(night).is_game);
    assert_int_equal(game_standing(night).horde, SIEGE_ZOMBIES);
    assert_refused(night, WARE_FOOTMAN, by_hall(night, 2, 0), "Nothing is for sale");
    scene_close(night);
}

// ---- Orders

static void assert_order_is(const Night *night, ploy_agent unit, const char *name) {
    ploy_task_info task;
    assert_int_equal(ploy_task_get(night->world, unit, 0, &task), PLOY_OK);
    assert_int_equal(task.kind, PLOY_TASK_ORDER);
    assert_string_equal(task.strategy->name, name);
}

static void each_unit_does_with_a_target_what_it_can_and_otherwise_marches(void **state) {
    (void)state;
    Night *night = empty_town();
    ploy_vec2 place = by_hall(night, 6, 0);
    ploy_agent zombie = scene_dummy(night, place, 100), wall = oldest(night, KIND_WALL);
    ploy_agent units[] = {spawn_townsman(night, KIND_FOOTMAN, by_hall(night, 2, 0)),
                          spawn_townsman(night, KIND_ARCHER, by_hall(night, 2, 0)),
                          spawn_townsman(night, KIND_PEON, by_hall(night, 2, 0)),
                          zombie,
                          wall,
                          PLOY_NONE};
    hurt(night, wall, 1);
    const struct {
        ploy_agent target;
        const char *orders[3];
    } cases[] = {{zombie, {"Charge", "Snipe", "March"}},
                 {scene_spawn(night, "Bonus", place), {"March", "March", "Collect"}},
                 {wall, {"March", "March", "Mend"}},
                 {oldest(night, KIND_HOUSE), {"March", "March", "March"}},
                 {PLOY_NONE, {"March", "March", "March"}}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_int_equal(game_order(night, units, 6, place, cases[i].target, false), 3);
        for (int unit = 0; unit < 3; unit++) assert_order_is(night, units[unit], cases[i].orders[unit]);
    }
    assert_order_is(night, zombie, "Slumber");
    scene_close(night);
}

static void orders_queue_up_and_a_stop_cancels_them_all(void **state) {
    (void)state;
    Night *night = empty_town();
    ploy_agent footman = spawn_townsman(night, KIND_FOOTMAN, by_hall(night, 2, 0));
    for (int i = 0; i < 3; i++)
        game_order(night, &footman, 1, by_hall(night, 8, (float)(2 * i)), PLOY_NONE, true);
    assert_int_equal(ploy_queue_count(night->world, footman), 2);
    scene_until(night, 4, distance_to(night, footman, by_hall(night, 8, 0)) == 0);
    scene_tick(night, SECOND / 2);
    assert_int_equal(ploy_queue_count(night->world, footman), 1);
    ploy_vec2 stopped = place_of(night, footman);
    game_stop(night, &footman, 1);
    scene_tick(night, 3 * SECOND);
    assert_true(distance_to(night, footman, stopped) == 0);
    scene_close(night);
}

static void a_group_that_is_sent_into_a_building_or_off_the_map_goes_as_near_as_it_can(void **state) {
    (void)state;
    Night *night = empty_town();
    ploy_agent units[12];
    for (int i = 0; i < 12; i++) units[i] = spawn_townsman(night, KIND_ARCHER, by_hall(night, 8, 0));
    game_order(night, units, 12, by_hall(night, 0, 0), PLOY_NONE, false);
    scene_tick(night, 10 * SECOND);
    for (int i = 0; i < 12; i++) {
        assert_true(distance_to(night, units[i], by_hall(night, 0, 0)) < 4);
        for (int j = 0; j < i; j++)
            assert_true(distance_to(night, units[i], place_of(night, units[j])) > 0.4f);
    }
    game_order(night, units, 12, by_hall(night, 500, 0), PLOY_NONE, false);
    scene_tick(night, 30 * SECOND);
    for (int i = 0; i < 12; i++) assert_true(place_of(night, units[i]).x > 85);
    scene_close(night);
}

// ---- Whole games

static NightOutcome play_game(Night *night, bool has_player) {
    while (night->state.outcome == NIGHT_UNDECIDED) {
        if (has_player) player_take_turn(night);
        scene_tick(night, 1);
        if (ploy_now(night->world) % SECOND == 0) assert_nobody_is_buried(night);
    }
    NightOutcome outcome = night->state.outcome;
    scene_close(night);
    return outcome;
}

static void doing_nothing_loses_and_the_built_in_player_usually_wins(void **state) {
    (void)state;
    int wins = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        assert_int_equal(play_game(scene_game((NightDef){.seed = seed}), false), NIGHT_FELL);
        wins += play_game(scene_game((NightDef){.seed = seed}), true) == NIGHT_STOOD;
    }
    assert_true(wins >= 3);
}

// Two short nights, in which the sides must meet.
static void try_map(ploy_grid *grid) {
    Rules rules = default_rules;
    rules.nights = 2;
    rules.first_night = 30;
    rules.day_length = 12;
    rules.last_horde = 200;
    Night *night = scene_game((NightDef){.grid = grid, .rules = &rules});
    scene_until(night, 45,
                started(night, "Pillage") + started(night, "Strike") + started(night, "Shoot") > 0);
    play_game(night, true);
}

static void a_game_can_be_played_on_the_least_maps(void **state) {
    (void)state;
    const ploy_tile sizes[] = {{15, 14}, {200, 1}, {2, 100}};
    for (int i = 0; i < 3; i++)
        try_map(ploy_grid_create(PLOY_DEF(ploy_grid_def, .width = sizes[i].x, .height = sizes[i].y), NULL));
    try_map(ploy_grid_load_map(NIGHTWATCH_MAPS "/ford.map", NULL, NULL));
}

static void a_game_can_be_played_on_each_shared_map(void **state) {
    (void)state;
    const char *names[] = {"maps/arena.map", "maps/den312d.map", "maps/den520d.map", "maps/brc202d.map",
                           "maps/Aftershock.map"};
    for (int i = 0; i < 5; i++) {
        test_path path = test_shared_file(names[i]);
        try_map(ploy_grid_load_map(path.text, NULL, NULL));
    }
}

static void a_game_can_be_played_with_any_rule_at_its_least(void **state) {
    (void)state;
    for (const Rule *rule = all_rules; rule->name; rule++) {
        Rules rules = default_rules;
        rules.nights = 2;
        rules.evening_length = rules.day_length = rules.first_night = rules.night_growth = 1;
        rules.first_horde = rules.last_horde = 20;
        rule_set(&rules, rule, rule->least);
        assert_int_equal(play_game(scene_game((NightDef){.grid = scene_field(), .rules = &rules}), true),
                         NIGHT_STOOD);
    }
}

// Only once the night is made, since night_test.c fails the allocations of that.
static void each_allocation_of_a_game_failing_in_turn_leaks_nothing(void **state) {
    (void)state;
    Rules rules = default_rules;
    rules.evening_length = 0;
    rules.first_horde = 10;
    for (size_t n = 1, failures = 1; failures; n++) {
        test_allocator memory = {0};
        ploy_grid *grid = scene_field();
        Night *night = night_create(
            &(NightDef){.grid = grid, .rules = &rules, .allocator = test_allocator_hook(&memory)}, NULL);
        memory.fail_at = memory.allocations + n;
        ploy_error error = {0};
        bool well = game_begin(night, &error) == PLOY_OK;
        for (int tick = 0; well && tick < 3; tick++) {
            player_take_turn(night);
            well = night_tick(night, &error) == PLOY_OK;
        }
        failures = memory.failures;
        assert_true(well || (failures && error.status == PLOY_ERROR_MEMORY));
        night_free(night);
        ploy_grid_free(grid);
        test_allocator_assert_clean(&memory);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_horde_is_at_the_wall_within_half_a_minute),
        cmocka_unit_test(each_horde_is_larger_rises_where_it_was_marked_and_crumbles_at_dawn),
        cmocka_unit_test(a_day_can_be_ended_and_a_beaten_horde_ends_the_night_and_the_light_never_jumps),
        cmocka_unit_test(a_horde_that_is_held_up_stays_a_crowd),
        cmocka_unit_test(recruits_cost_their_price_and_walk_from_the_hall_to_posts_of_their_own),
        cmocka_unit_test(a_wall_is_built_only_by_day_on_free_ground_near_the_town),
        cmocka_unit_test(a_repair_mends_the_buildings_round_a_place),
        cmocka_unit_test(a_siege_has_nothing_for_sale),
        cmocka_unit_test(each_unit_does_with_a_target_what_it_can_and_otherwise_marches),
        cmocka_unit_test(orders_queue_up_and_a_stop_cancels_them_all),
        cmocka_unit_test(a_group_that_is_sent_into_a_building_or_off_the_map_goes_as_near_as_it_can),
        cmocka_unit_test(doing_nothing_loses_and_the_built_in_player_usually_wins),
        cmocka_unit_test(a_game_can_be_played_on_the_least_maps),
        cmocka_unit_test(a_game_can_be_played_on_each_shared_map),
        cmocka_unit_test(a_game_can_be_played_with_any_rule_at_its_least),
        cmocka_unit_test(each_allocation_of_a_game_failing_in_turn_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
