// Rule T8, and sleeping: tick lengths, random streams, and waking on exactly the right tick.
#include "stage.h"

DEED(stamp) {
    PLOY_SELF(frame, Unit)->x = (int32_t)ploy_now(frame);
}
#define STAMP DO(stamp, PLOY_NONE)

SCRIPT(tell_time) {
    say(frame, "%g of %g", (double)ploy_elapsed(frame), ploy_time(frame));
    return PLOY_CONTINUE;
}

TEST(t8_host_gives_each_tick_its_length) {
    assert_int_equal(ploy_now(world), 0);
    unit(PLAY(tell_time));
    tick(0.5);
    tick(0);
    tick(3600);
    expect("1 Unit#1: 0.5 of 0.5\n"
           "2 Unit#1: 0 of 0.5\n"
           "3 Unit#1: 3600 of 3600.5\n");
}

TEST(t8_sleeps_of_any_number_of_ticks_end_on_the_right_one) {
    static const int32_t lengths[] = {1,    2,    63,   64,   65,   255,   256,   257,   511,   512,   1023,
                                      1024, 1025, 4095, 4096, 4097, 16384, 65535, 65536, 65537, 100000};
    enum { COUNT = sizeof lengths / sizeof *lengths, WAVES = 3 };
    ploy_agent sleepers[WAVES][COUNT];
    for (int wave = 0; wave < WAVES; wave++) {
        for (int i = 0; i < COUNT; i++) sleepers[wave][i] = unit(AFTER(lengths[i], STAMP));
        run(255);
    }
    int turns = 0;
    for (int i = 0; i < 100001; i++) {
        run(1);
        turns += (int)ploy_awake_count(world);
    }
    for (int wave = 0; wave < WAVES; wave++)
        for (int i = 0; i < COUNT; i++)
            assert_int_equal(x_of(sleepers[wave][i]), 1 + 255 * wave + lengths[i]);
    assert_true(turns <= WAVES * COUNT);
}

TEST(t8_seconds_that_are_whole_ticks_end_on_that_tick) {
    static const int rates[] = {10, 30, 50, 60, 144};
    static const int tenths[] = {5, 10, 15, 20, 70, 100, 600};
    enum { COUNT = sizeof tenths / sizeof *tenths };
    for (size_t r = 0; r < sizeof rates / sizeof *rates; r++) {
        for (int as_float = 0; as_float < 2; as_float++) {
            REOPEN(.seed = 1);
            double length = as_float ? (double)(1.0f / (float)rates[r]) : 1.0 / rates[r];
            ploy_agent sleepers[COUNT];
            for (int i = 0; i < 7; i++) tick(length);
            for (int i = 0; i < COUNT; i++)
                sleepers[i] = unit(PLOY_LIST(PLOY_WAIT(PLOY_SECONDS((float)tenths[i] / 10)), STAMP));
            for (int i = 0; i < 60 * rates[r] + 2; i++) tick(length);
            for (int i = 0; i < COUNT; i++)
                assert_int_equal(x_of(sleepers[i]), 8 + tenths[i] * rates[r] / 10);
        }
    }
}

TEST(t8_tenths_of_a_second_are_not_rounded_up_to_a_further_tick) {
    ploy_agent sleepers[30];
    for (int i = 0; i < 30; i++)
        sleepers[i] = unit(PLOY_LIST(PLOY_WAIT(PLOY_SECONDS((float)(i + 1) / 10)), STAMP));
    for (int i = 0; i < 200; i++) tick(1.0 / 60);
    for (int i = 0; i < 30; i++) assert_int_equal(x_of(sleepers[i]), 1 + 6 * (i + 1));
}

// Lengths are sixty-fourths of a second, so that every sum is exact.
TEST(t8_seconds_end_on_the_first_tick_that_reaches_them_when_lengths_vary) {
    enum { TICKS = 3000, COUNT = 300 };
    static int64_t reached[TICKS + 1];
    ploy_agent sleepers[COUNT];
    int32_t lengths[COUNT];
    for (int t = 1; t <= TICKS; t++) {
        if (t <= COUNT) {
            lengths[t - 1] = 1 + (int32_t)ploy_random_below(world, t % 2 ? 40 : 20000);
            sleepers[t - 1] = unit(PLOY_LIST(PLOY_WAIT(PLOY_SECONDS((float)lengths[t - 1] / 64)), STAMP));
        }
        uint32_t length = ploy_random_below(world, t % 97 ? 8 : 4000);
        reached[t] = reached[t - 1] + length;
        tick((double)length / 64);
    }
    for (int i = 0; i < COUNT; i++) {
        int due = i + 1;
        while (due < TICKS && reached[due] < reached[i + 1] + lengths[i]) due++;
        assert_int_equal(x_of(sleepers[i]), due);
    }
}

TEST(t8_ticks_of_no_length_count_as_ticks_and_not_as_time) {
    unit(PLOY_ALL(AFTER(2, SAY("ticks")), PLOY_LIST(PLOY_WAIT(PLOY_SECONDS(0.001f)), SAY("seconds"))));
    for (int i = 0; i < 4; i++) tick(0);
    tick(1);
    expect("3 Unit#1: ticks\n"
           "5 Unit#1: seconds\n");
}

TEST(t8_wait_of_a_day_is_not_cut_short_by_the_allowance_for_rounding) {
    ploy_agent sleeper = unit(PLOY_LIST(PLOY_WAIT(PLOY_SECONDS(86400)), STAMP));
    tick(0);
    for (int hour = 0; hour < 23; hour++) tick(3600);
    tick(3599);
    for (int i = 0; i < 70; i++) tick(1.0 / 60);
    assert_int_equal(x_of(sleeper), 25 + 60);
}

TEST(t8_longest_waits_do_not_wrap_round) {
    unit(AFTER(INT32_MAX, SAY("ticks")));
    unit(PLOY_LIST(PLOY_WAIT(PLOY_SECONDS(3e38f)), SAY("seconds")));
    unit(REPORT(PLOY_TIMEOUT(PLOY_SECONDS(1e12f), WAIT(INT32_MAX))));
    for (int i = 0; i < 600; i++) tick(3600);
    expect("");
    assert_int_equal(ploy_awake_count(world), 0);
}

TEST(t8_time_does_not_wrap_round_after_centuries) {
    allow_errors();
    int ticks = 0;
    while (ticks < 2600000 && ploy_world_tick(world, 3600) == PLOY_OK) ticks++;
    assert_true(ticks > 1000000 && ploy_time(world) == 3600.0 * ticks);
}

TEST(t8_alarm_of_a_cancelled_or_dead_sleeper_wakes_nobody) {
    ploy_agent reordered = unit(WAIT(5)), doomed = unit(WAIT(5));
    run(1);
    order(reordered, AFTER(9, SAY("wakes")));
    destroy(doomed);
    unit(AFTER(9, SAY("wakes")));
    run(12);
    expect("11 Unit#1: wakes\n"
           "11 Unit#3: wakes\n");
}

TEST(sleeping_agents_are_not_awake) {
    ploy_agent bed = bonus(), flipped = unit(PLOY_GUARD(X_IS(0), WAIT(99)));
    unit(NULL);
    spawn(&Idler_type, NULL);
    unit(HEAR(PLOY_ANYONE));
    unit(TIMEOUT(99, PLOY_RACE(WAIT(99), PLOY_ALL(LISTEN("a"), PLOY_WAIT(PLOY_SECONDS(99))))));
    unit(PLOY_CLAIM(bed, WAIT(99)));
    unit(PLOY_CLAIM(bed, WAIT(1), .queued = true));
    unit(PLOY_PREFER(X_IS(1), WAIT(1), WAIT(99)));
    unit(PLOY_DIRECT(unit(NULL), WAIT(99)));
    interrupt(unit(ACT("covered", FOREVER)), WAIT(99), 1);
    run(4);
    assert_int_equal(ploy_awake_count(world), 0);

    unit(ACT("walk", FOREVER));
    unit(PLOY_GUARD(FROM_TICK(0), WAIT(99)));
    run(2);
    assert_int_equal(ploy_awake_count(world), 2);
    PLOY_WRITE(world, flipped, Unit)->hp = 1;
    run(1);
    assert_int_equal(ploy_awake_count(world), 3);
    run(1);
    assert_int_equal(ploy_awake_count(world), 2);
}

DEED(draw) {
    PLOY_SELF(frame, Unit)->x = (int32_t)(ploy_random(frame) >> 1);
}

// The third draw of the second agent, among others that draw as often as they are told to.
static int32_t third_draw(uint64_t seed, bool others_draw) {
    REOPEN(.seed = seed);
    ploy_agent other = unit(others_draw ? PLOY_LOOP(DO(draw, PLOY_NONE)) : NULL);
    ploy_agent drawer = unit(PLOY_LOOP(DO(draw, PLOY_NONE)));
    if (others_draw) ploy_random(world);
    run(3);
    assert_int_not_equal(x_of(drawer), x_of(other));
    return x_of(drawer);
}

TEST(t8_each_agent_has_its_own_stream_from_the_seed) {
    assert_int_equal(third_draw(1, false), third_draw(1, true));
    assert_int_not_equal(third_draw(1, false), third_draw(2, false));
}

TEST(t8_stream_goes_by_birth_and_not_by_slot) {
    int32_t draws[2];
    for (int reuse = 0; reuse < 2; reuse++) {
        REOPEN(.seed = 1);
        ploy_agent first = unit(NULL);
        poke(first, draw, PLOY_NONE);
        if (reuse) destroy(first);
        ploy_agent second = unit(NULL);
        poke(second, draw, PLOY_NONE);
        draws[reuse] = x_of(second);
    }
    assert_int_equal(draws[0], draws[1]);
}

TEST(t8_draws_stay_in_range_and_cover_it_evenly) {
    int below[6] = {0}, units[6] = {0};
    for (int i = 0; i < 6000; i++) {
        uint32_t die = ploy_random_below(world, 6);
        float fraction = ploy_random_unit(world);
        assert_true(die < 6 && fraction >= 0 && fraction < 1);
        below[die % 6]++;
        units[(int)((double)fraction * 6) % 6]++;
    }
    for (int i = 0; i < 6; i++) {
        assert_in_range(below[i], 850, 1150); // five standard deviations
        assert_in_range(units[i], 850, 1150);
    }
    assert_int_equal(ploy_random_below(world, 0), 0);
    assert_int_equal(ploy_random_below(world, 1), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(t8_host_gives_each_tick_its_length),
        STAGED(t8_sleeps_of_any_number_of_ticks_end_on_the_right_one),
        STAGED(t8_seconds_that_are_whole_ticks_end_on_that_tick),
        STAGED(t8_tenths_of_a_second_are_not_rounded_up_to_a_further_tick),
        STAGED(t8_seconds_end_on_the_first_tick_that_reaches_them_when_lengths_vary),
        STAGED(t8_ticks_of_no_length_count_as_ticks_and_not_as_time),
        STAGED(t8_wait_of_a_day_is_not_cut_short_by_the_allowance_for_rounding),
        STAGED(t8_longest_waits_do_not_wrap_round),
        STAGED(t8_time_does_not_wrap_round_after_centuries),
        STAGED(t8_alarm_of_a_cancelled_or_dead_sleeper_wakes_nobody),
        STAGED(sleeping_agents_are_not_awake),
        STAGED(t8_each_agent_has_its_own_stream_from_the_seed),
        STAGED(t8_stream_goes_by_birth_and_not_by_slot),
        STAGED(t8_draws_stay_in_range_and_cover_it_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
