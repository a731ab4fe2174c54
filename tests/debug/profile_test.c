// The profile's counts. Of its times, only a least one that the test itself takes.
#include "debug/clock.h"
#include "probed.h"

#define CAST "agent Orc { var hp: int }  host strategy Act(ticks: int, fails: bool = false)\n"

static const Json *ask_profile(Probed *p, bool restarts) {
    pl_probe_write_profile(p->probe, probed_ask(p), restarts);
    return probed_answer(p);
}

static const Json *row_of(const Json *profile, const char *strategy) {
    const Json *row = pl_json_member(profile, "rows")->first;
    while (row && strcmp(pl_json_member(row, "strategy")->string, strategy) != 0) row = row->next;
    return row;
}

static double figure(const Json *profile, const char *strategy, const char *key) {
    assert_non_null(row_of(profile, strategy));
    return pl_json_member(row_of(profile, strategy), key)->number;
}

static void expect_row(const Json *profile, const char *strategy, double awake, double asleep, double polled,
                       double starts) {
    const char *const keys[] = {"awake", "asleep", "polled", "starts"};
    const double expected[] = {awake, asleep, polled, starts};
    for (size_t i = 0; i < PL_COUNT(keys); i++) {
        double found = figure(profile, strategy, keys[i]);
        if (found < expected[i] - 1e-4 || found > expected[i] + 1e-4)
            fail_msg("%s of %s is %g and not %g", keys[i], strategy, found, expected[i]);
    }
}

TEST(counts_are_by_strategy_and_tick) {
    for (uint32_t workers = 1; workers <= 3; workers += 2) {
        Probed p = {.workers = workers};
        probed_open(&p, CAST "strategy Work() { loop { Act(4) } }\n"
                             "strategy Nap() { loop { wait 5 ticks } }\n"
                             "strategy Poll() { wait until tick() < 0 }\n"
                             "strategy Watch() for Orc { guard self.hp == 0 { wait 99s } }\n"
                             "setup { repeat 10 { spawn Orc() doing Work(); spawn Orc() doing Nap()\n"
                             "spawn Orc() doing Poll(); spawn Orc() doing Watch() } }");
        probed_run(&p, 2);
        ask_profile(&p, false);
        probed_run(&p, 20);
        const Json *profile = ask_profile(&p, false);
        assert_true(pl_json_member(profile, "ticks")->number == 20);
        // In one tick of four it is `Work` that is woken, and starts the next `Act`.
        expect_row(profile, "Work", 2.5, 7.5, 0, 0);
        expect_row(profile, "Act", 7.5, 0, 0, 2.5);
        expect_row(profile, "Nap", 2, 8, 0, 0);
        expect_row(profile, "Poll", 10, 0, 10, 0);
        expect_row(profile, "Watch", 0, 10, 0, 0);
        assert_true(figure(profile, "Act", "isC") == 1 && figure(profile, "Work", "isC") == 0);
        assert_true(figure(profile, "Watch", "microseconds") == 0);
        probed_close(&p);
    }
}

TEST(a_crowd_is_counted_by_a_sample) {
    Probed p = {0};
    probed_open(&p, CAST "strategy Nap() { wait 99s }\n"
                         "setup { for i in 0..3000 { if i % 3 == 0 { spawn Orc() doing Nap() } "
                         "else { spawn Orc() doing Act(999) } } }");
    probed_run(&p, 1);
    ask_profile(&p, false);
    probed_run(&p, 100);
    const Json *profile = ask_profile(&p, false);
    assert_in_range((int)figure(profile, "Nap", "asleep"), 700, 1300);
    assert_in_range((int)figure(profile, "Act", "awake"), 1700, 2300);
    probed_close(&p);
}

// Takes a millisecond at least.
static ploy_step dawdle(ploy_frame *frame, void *state) {
    (void)frame, (void)state;
    for (double until = pl_seconds() + 1e-3; pl_seconds() < until;) continue;
    return PLOY_CONTINUE;
}

TEST(time_goes_to_the_strategy_that_takes_it) {
    static const ploy_strategy dawdling = {sizeof(ploy_strategy), .name = "Dawdle", .update = dawdle,
                                           .describes = PLOY_DESCRIBES_STRATEGY};
    const char *const scripts[] = {
        CAST "host strategy Dawdle()  setup { spawn Orc() doing Dawdle() }",
        CAST "host strategy Dawdle()  strategy Main() { all { Act(99); Dawdle(); Act(99) } }\n"
             "setup { spawn Orc() doing Main() }",
    };
    for (size_t i = 0; i < PL_COUNT(scripts); i++) {
        Probed p = {0};
        probed_open_empty(&p);
        OK(PLOY_REGISTER(p.world, &dawdling));
        probed_load(&p, scripts[i]);
        ask_profile(&p, false);
        probed_run(&p, 4);
        const Json *profile = ask_profile(&p, false);
        assert_true(figure(profile, "Dawdle", "microseconds") >= 900);
        assert_true(pl_json_member(profile, "microseconds")->number >=
                    figure(profile, "Dawdle", "microseconds"));
        probed_close(&p);
    }
}

TEST(only_the_ticks_while_it_is_on_count) {
    Probed p = {0};
    probed_open(&p, CAST "setup { spawn Orc() doing Act(99) }");
    probed_run(&p, 2);
    assert_int_equal(pl_json_member(ask_profile(&p, false), "rows")->count, 0);
    probed_run(&p, 3);
    pl_probe_stop_profile(p.probe);
    probed_run(&p, 2);
    assert_true(pl_json_member(ask_profile(&p, false), "ticks")->number == 3);
    assert_null(row_of(ask_profile(&p, true), "Act"));
    probed_run(&p, 1);
    expect_row(ask_profile(&p, false), "Act", 1, 0, 0, 0);
    probed_close(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_are_by_strategy_and_tick),
        cmocka_unit_test(a_crowd_is_counted_by_a_sample),
        cmocka_unit_test(time_goes_to_the_strategy_that_takes_it),
        cmocka_unit_test(only_the_ticks_while_it_is_on_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
