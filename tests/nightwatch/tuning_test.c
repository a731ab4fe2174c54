// Setting rules and constants from text.
#include "mod.h"

#include <stdio.h>
#include <string.h>

#include "sim/tuning.h"

// The game's minds, with a constant of each kind that they lack.
static Minds minds_of_all_kinds(void) {
    return mod_with("const ZOMBIES = 1", "const ZOMBIES = 1\nconst IS_HARD = false\nconst WIND = vec2(1, 2)\n"
                                         "const MOTTO = \"hold\"\nconst STEPS = [1, 2]");
}

static int open_night(void **state) {
    *state = night_create(&(NightDef){.grid = scene_field(), .minds = minds_of_all_kinds()}, NULL);
    return *state ? 0 : -1;
}

static int close_night(void **state) {
    ploy_grid *grid = ((Night *)*state)->grid;
    night_free(*state);
    ploy_grid_free(grid);
    return 0;
}

static ploy_value tuned(Night *night, const char *name, const char *text) {
    char setting[100];
    snprintf(setting, sizeof setting, "%s=%s", name, text);
    Minds minds = minds_of_all_kinds();
    assert_int_equal(night_tune(night, &minds, setting, NULL), PLOY_OK);
    ploy_value value = {0};
    ploy_constant_get(night->world, name, &value);
    return value;
}

static void each_kind_of_constant_and_a_rule_can_be_set(void **state) {
    Night *night = *state;
    assert_int_equal(tuned(night, "BONUS_GOLD", "-7").as.i32, -7);
    assert_true(tuned(night, "ZOMBIE_SENSE", "2.5e1").as.f32 == 25);
    assert_true(constant(night, "ZOMBIE_ZEAL") == 26); // which is computed from it
    assert_true(tuned(night, "ARCHER_RELOAD", "2.5s").as.f32 == 2.5f);
    assert_true(tuned(night, "ARCHER_RELOAD", "250ms").as.f32 == 0.25f);
    assert_true(tuned(night, "IS_HARD", "true").as.boolean);
    assert_true(tuned(night, "WIND", "3,-4").as.vec2.y == -4);
    tuned(night, "last_horde", "77");
    assert_true(night->rules.last_horde == 77);
}

static void a_wrong_name_or_value_is_refused_with_what_is_needed(void **state) {
    const char *cases[][2] = {
        {"ARCHER_RELOD=1s", "did you mean ARCHER_RELOAD?"},
        {"archer_range=1", "did you mean ARCHER_RANGE?"},
        {"NIGHTS=1", "did you mean nights?"},
        {"nights", "NAME=VALUE"},
        {"=1", "NAME=VALUE"},
        {"nights=0", "from 1 to 1000000"},
        {"nights=", "a number"},
        {"ARCHER_RELOAD=2", "a duration"},
        {"ARCHER_RELOAD=s", "a duration"},
        {"ARCHER_RANGE=2s", "a number"},
        {"ARCHER_RANGE=nan", "a number"},
        {"ARCHER_RANGE=1e99", "a number"},
        {"BONUS_GOLD=1.5", "a whole number"},
        {"BONUS_GOLD=2147483648", "a whole number"},
        {"IS_HARD=1", "true or false"},
        {"WIND=1", "two numbers"},
        {"MOTTO=x", "cannot be set"},
        {"STEPS=1", "cannot be set"},
    };
    Minds minds = minds_of_all_kinds();
    ploy_error error;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_int_equal(night_tune(*state, &minds, cases[i][0], &error), PLOY_ERROR_ARGUMENT);
        if (!strstr(error.message, cases[i][1])) fail_msg("%s: %s", cases[i][0], error.message);
    }
    assert_int_equal(night_tune(*state, &minds, "DRAGONS=1", &error), PLOY_ERROR_ARGUMENT);
    assert_null(strstr(error.message, "did you mean"));
}

typedef struct Listing {
    Night *night;
    int rules, constants;
} Listing;

static void set_again(void *user, const Tunable *tunable) {
    Listing *listing = user;
    tuned(listing->night, tunable->name, tunable->value);
    *(tunable->file ? &listing->constants : &listing->rules) += 1;
    if (strcmp(tunable->name, "GLANCE") == 0) assert_string_equal(tunable->value, "0.25s");
}

static void all_that_is_listed_can_be_set_as_it_is_shown(void **state) {
    Listing listing = {.night = *state};
    Minds minds = minds_of_all_kinds();
    night_list_tunables(*state, &minds, set_again, &listing);
    assert_int_equal(listing.rules, sizeof(Rules) / sizeof(float));
    assert_true(listing.constants > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_constant_and_a_rule_can_be_set),
        cmocka_unit_test(a_wrong_name_or_value_is_refused_with_what_is_needed),
        cmocka_unit_test(all_that_is_listed_can_be_set_as_it_is_shown),
    };
    return cmocka_run_group_tests(tests, open_night, close_night);
}
