// The scenes: each shows what its caption says, for ever, and is a night like any other.
#include <stdio.h>
#include <string.h>

#include "mod.h"
#include "sim/minds.h"
#include "sim/saves.h"
#include "sim/scenes.h"
#include "support/allocator.h"

static const NightDef plain = {.seed = 1, .log = ploy_log_to_file};

static Night *open_named(const char *name) {
    Night *night = scene_create(scene_find(name), &plain, NULL);
    assert_non_null(night);
    return night;
}

static ploy_agent oldest(const Night *night, Kind kind) {
    ploy_agent agent = PLOY_NONE;
    list_by_age(night, kind, &agent, 1);
    return agent;
}

static bool lives(const Night *night, ploy_agent agent) {
    return ploy_alive(night->world, agent);
}

static bool is_in_view(const Scene *scene, ploy_vec2 place) {
    ploy_vec2 off = ploy_vec2_sub(place, scene->centre);
    return 4 * off.x * off.x <= scene->size.x * scene->size.x &&
           4 * off.y * off.y <= scene->size.y * scene->size.y;
}

static void each_scene_names_strategies_that_its_file_declares(void **state) {
    (void)state;
    uint32_t count = 0;
    for (const Scene *scene; (scene = scene_at(count)) != NULL; count++) {
        assert_ptr_equal(scene_find(scene->name), scene);
        const ploy_source *mind = default_minds;
        while (mind->name && strcmp(mind->name, scene->file) != 0) mind++;
        assert_non_null(mind->name);
        for (const char *name = scene->strategies; *name; name += strspn(name, " ")) {
            char declaration[64];
            size_t length = strcspn(name, " ");
            snprintf(declaration, sizeof declaration, "\nstrategy %.*s(", (int)length, name);
            assert_non_null(strstr(mind->text, declaration));
            name += length;
        }
    }
    assert_int_equal(count, 4);
    assert_null(scene_find("ballet"));
    ploy_error error;
    assert_null(scene_create(NULL, &plain, &error));
    assert_int_equal(error.status, PLOY_ERROR_ARGUMENT);
}

static void another_night_has_no_scene_star_or_click(void **state) {
    (void)state;
    Night *night = scene_open();
    ploy_agent bonus = scene_spawn(night, "Bonus", AT(5, 5));
    assert_null(scene_of(night));
    assert_false(scene_star(night).bits);
    assert_false(scene_click(night, bonus));
    scene_tick(night, SECOND);
    assert_true(lives(night, bonus));
    assert_float_equal((float)ploy_time(night->world), 1, 1e-4);
    scene_close(night);
}

static void the_footman_wins_one_duel_and_an_arrow_ends_the_next(void **state) {
    (void)state;
    Night *night = open_named("duel");
    ploy_agent footman = scene_star(night);
    ploy_vec2 post = place_of(night, footman);
    scene_until(night, 15, is_doing(night, footman, "Strike"));
    assert_true(distance_to(night, footman, post) > 3);
    scene_until(night, 10, !night_count(night, KIND_ZOMBIE));
    assert_int_equal(started(night, "Fly"), 0);
    scene_until(night, 10, distance_to(night, footman, post) == 0);

    uint64_t strikes = started(night, "Strike");
    scene_until(night, 15, is_doing(night, footman, "Chase"));
    scene_until(night, 10, !is_doing(night, footman, "Chase"));
    assert_int_equal(night_count(night, KIND_ZOMBIE), 0);
    assert_int_equal(started(night, "Suicide"), 1);
    assert_int_equal(started(night, "Strike"), strikes);
    scene_until(night, 10, distance_to(night, footman, post) == 0);
    assert_int_equal(scene_star(night).bits, footman.bits);
    scene_close(night);
}

static void the_zombie_shambles_hunts_pillages_and_goes_on(void **state) {
    (void)state;
    Night *night = open_named("forward");
    uint32_t walls = night_count(night, KIND_WALL);
    for (int take = 0; take < 2; take++) {
        ploy_agent zombie = scene_star(night);
        scene_tick(night, 2 * SECOND);
        assert_true(is_doing(night, zombie, "Shamble"));
        scene_until(night, 10, is_doing(night, zombie, "Chase"));
        scene_until(night, 15, !night_count(night, KIND_PEON));
        scene_until(night, 15, is_doing(night, zombie, "Pillage"));
        scene_until(night, 10, night_count(night, KIND_WALL) < walls);
        scene_until(night, 1, is_doing(night, zombie, "Shamble"));
        scene_until(night, 20, !lives(night, zombie));
        assert_int_equal(night_count(night, KIND_WALL), walls);
        assert_int_equal(night_count(night, KIND_PEON), 1);
    }
    scene_close(night);
}

// Plays until the arrow that is the star is gone, and returns how far from the zombie it was last seen.
static float watch_arrow(Night *night) {
    scene_until(night, 10, is_kind(night, scene_star(night), KIND_ARROW));
    assert_int_equal(night_count(night, KIND_ARROW), 4);
    ploy_agent arrow = scene_star(night), zombie = oldest(night, KIND_ZOMBIE);
    float distance = 0;
    int ticks = 0;
    for (; lives(night, arrow) && ticks < 15 * SECOND; ticks++) {
        distance = distance_to(night, arrow, place_of(night, zombie));
        scene_tick(night, 1);
    }
    assert_in_range(ticks, 3 * SECOND, 10 * SECOND);
    return distance;
}

static void one_arrow_vanishes_in_mid_air_and_the_next_arrives(void **state) {
    (void)state;
    Night *night = open_named("arrow");
    assert_true(watch_arrow(night) > 1.5f);
    assert_int_equal(night_count(night, KIND_ZOMBIE) + night_count(night, KIND_ARROW), 0);
    assert_int_equal(started(night, "Suicide"), 2);
    assert_true(watch_arrow(night) < 0.75f);
    scene_close(night);
}

static void a_click_on_the_bonus_stops_the_peon_at_once_and_another_appears(void **state) {
    (void)state;
    Night *night = open_named("bonus");
    ploy_agent peon = scene_star(night);
    scene_tick(night, 4 * SECOND);
    ploy_agent bonus = oldest(night, KIND_BONUS);
    assert_true(is_doing(night, peon, "MoveTo"));
    assert_true(distance_to(night, peon, place_of(night, bonus)) > 8);
    assert_false(scene_click(night, peon));

    assert_true(scene_click(night, bonus));
    assert_false(is_doing(night, peon, "MoveTo"));
    assert_false(scene_click(night, bonus));
    scene_until(night, 5, night_count(night, KIND_BONUS));
    scene_until(night, 5, ploy_claim_count(night->world, oldest(night, KIND_BONUS)));
    assert_int_equal(night->state.bonuses_grabbed, 0);
    scene_close(night);
}

static void a_fright_covers_the_second_errand_which_then_goes_on(void **state) {
    (void)state;
    Night *night = open_named("bonus");
    ploy_agent peon = scene_star(night);
    scene_until(night, 20, night->state.bonuses_grabbed == 1);
    assert_int_equal(started(night, "Flee"), 0);
    scene_until(night, 15, is_doing(night, peon, "Flee"));
    scene_tick(night, 2 * SECOND);
    assert_int_equal(ploy_task_count(night->world, peon), 2);
    scene_until(night, 30, night->state.bonuses_grabbed == 2);
    assert_int_equal(started(night, "Fetch"), 2);
    scene_close(night);
}

static void scenes_go_on_past_dawn_with_the_star_in_view(void **state) {
    (void)state;
    for (uint32_t i = 0; scene_at(i); i++) {
        Night *night = open_named(scene_at(i)->name);
        int out_of_view = 0, ticks = (int)night_dawn(night) + SECOND;
        for (int tick = 0; tick < ticks; tick++) {
            scene_tick(night, 1);
            ploy_agent star = scene_star(night);
            assert_true(star.bits);
            out_of_view += lives(night, star) && !is_in_view(scene_at(i), place_of(night, star));
        }
        assert_true(out_of_view < ticks / 50);
        assert_int_equal(night->state.outcome, NIGHT_UNDECIDED);
        assert_true(night->staging.take >= 4);
        assert_true(ploy_agent_count(night->world, NULL) < 40);
        scene_close(night);
    }
}

static void a_scene_goes_the_same_way_after_a_rewind_and_from_a_save(void **state) {
    (void)state;
    enum { STRETCH = 40 * SECOND }; // which has the end of a take in it
    for (uint32_t i = 0; scene_at(i); i++) {
        Night *night = open_named(scene_at(i)->name);
        scene_tick(night, 5 * SECOND);
        ploy_snapshot *snapshot = ploy_snapshot_create(night->world);
        assert_int_equal(ploy_snapshot_take(night->world, snapshot), PLOY_OK);
        ploy_bytes save;
        assert_int_equal(night_save(night, &save, NULL), PLOY_OK);
        Night *loaded = night_open(save, MINDS_FITTING, &plain, NULL);
        assert_ptr_equal(scene_of(loaded), scene_at(i));

        scene_tick(night, STRETCH);
        uint64_t hash = night_hash(night), star = ploy_agent_number(scene_star(night));
        assert_int_equal(ploy_snapshot_restore(night->world, snapshot), PLOY_OK);
        Night *nights[] = {night, loaded};
        for (int k = 0; k < 2; k++) {
            scene_tick(nights[k], STRETCH);
            assert_int_equal(night_hash(nights[k]), hash);
            assert_int_equal(ploy_agent_number(scene_star(nights[k])), star);
            scene_close(nights[k]);
        }
    }
}

static void a_scene_follows_a_reload_and_outlasts_minds_that_miss_their_cue(void **state) {
    (void)state;
    Night *night = open_named("duel");
    scene_until(night, 15, is_doing(night, scene_star(night), "Chase"));
    Minds pacifist = mod_with("        Guard()\n", "        wait 1s\n");
    assert_int_equal(night_reload(night, &pacifist, NULL), PLOY_OK);
    uint64_t duels = started(night, "Duel");
    scene_until(night, 120, night->staging.take == 2);
    assert_int_equal(started(night, "Duel"), duels);

    assert_int_equal(night_reload(night, &(Minds){0}, NULL), PLOY_OK);
    scene_until(night, 30, is_doing(night, scene_star(night), "Strike"));
    scene_close(night);
}

static void making_a_scene_survives_failed_allocations(void **state) {
    (void)state;
    for (size_t n = 1;; n += 1 + n / 16) {
        test_allocator memory = {.fail_at = n};
        ploy_error error;
        Night *night =
            scene_create(scene_find("duel"), &(NightDef){.allocator = test_allocator_hook(&memory)}, &error);
        assert_true(night || error.status == PLOY_ERROR_MEMORY);
        assert_true(night || memory.failures);
        night_free(night);
        test_allocator_assert_clean(&memory);
        if (!memory.failures) break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_scene_names_strategies_that_its_file_declares),
        cmocka_unit_test(another_night_has_no_scene_star_or_click),
        cmocka_unit_test(the_footman_wins_one_duel_and_an_arrow_ends_the_next),
        cmocka_unit_test(the_zombie_shambles_hunts_pillages_and_goes_on),
        cmocka_unit_test(one_arrow_vanishes_in_mid_air_and_the_next_arrives),
        cmocka_unit_test(a_click_on_the_bonus_stops_the_peon_at_once_and_another_appears),
        cmocka_unit_test(a_fright_covers_the_second_errand_which_then_goes_on),
        cmocka_unit_test(scenes_go_on_past_dawn_with_the_star_in_view),
        cmocka_unit_test(a_scene_goes_the_same_way_after_a_rewind_and_from_a_save),
        cmocka_unit_test(a_scene_follows_a_reload_and_outlasts_minds_that_miss_their_cue),
        cmocka_unit_test(making_a_scene_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
