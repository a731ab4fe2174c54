// The `test` blocks of the minds, run over the game's own leaves in the place of their stand-ins.
#include "scene.h"

static bool passes_in_the_game(const char *test) {
    Night *night = night_create(
        &(NightDef){.grid = scene_field(), .seed = 1, .minds.test = test, .log = ploy_log_to_file}, NULL);
    assert_non_null(night);
    scene_lead_to(night, SCENE_SIDE - 1, SCENE_SIDE / 2);
    while (ploy_test_step(night->world) == PLOY_TEST_WAITING) scene_tick(night, 1);

    bool passed = ploy_test_step(night->world) == PLOY_TEST_PASSED;
    if (!passed) print_error("\"%s\" has failed:\n%s", test, ploy_test_failure(night->world)->text);
    scene_close(night);
    return passed;
}

static void each_test_block_passes_in_the_game(void **state) {
    (void)state;
    Night *night = scene_open();
    int tests = 0, passed = 0;
    const ploy_declaration *declaration;
    for (uint32_t i = 0; (declaration = ploy_script_declaration(night->world, i)) != NULL; i++) {
        if (declaration->kind != PLOY_DECLARED_TEST) continue;
        tests++;
        passed += passes_in_the_game(declaration->name);
    }
    scene_close(night);
    assert_true(tests > 0);
    assert_int_equal(passed, tests);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_test_block_passes_in_the_game)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
