// A type's `every` blocks, and what they cost. A tick here lasts a quarter of a second.
#include "scene.h"

static int32_t beats_of(ploy_agent agent) {
    return field_of(agent, "beats").as.i32;
}

TEST(each_agent_beats_once_a_period_and_they_take_turns) {
    enum { AGENTS = 400 };
    load("agent Heart { var beats: int; var slow: int\n"
         "    every 4 ticks { self.beats += 1 }\n"
         "    every 100s { self.slow += 1 } }");
    ploy_agent hearts[AGENTS];
    for (int i = 0; i < AGENTS; i++) hearts[i] = spawn("Heart", NULL);
    for (int tick = 1; tick <= 4; tick++) {
        run(1);
        int32_t sum = 0;
        for (int i = 0; i < AGENTS; i++) sum += beats_of(hearts[i]);
        assert_int_equal(sum, tick * AGENTS / 4);
    }
    run(1196);
    for (int i = 0; i < AGENTS; i++) {
        assert_int_equal(beats_of(hearts[i]), 300);
        assert_int_equal(field_of(hearts[i], "slow").as.i32, 3);
    }
    assert_int_equal(ploy_awake_count(world), 0);
}

TEST(a_period_below_a_tick_beats_once_a_tick) {
    load(
        "agent Heart { var beats: int; every 1ms { self.beats += 1 }; every 0 ticks { self.beats += 100 } }");
    ploy_agent heart = spawn("Heart", NULL);
    run(5);
    assert_int_equal(beats_of(heart), 505);
}

TEST(a_tuned_period_counts_at_once) {
    load("const PACE = 100000\nagent Heart { var beats: int; every PACE ticks { self.beats += 1 } }");
    ploy_agent heart = spawn("Heart", NULL);
    run(10);
    assert_int_equal(beats_of(heart), 0);
    OK(ploy_constant_set(world, "PACE", PLOY_INT(2)));
    run(10);
    assert_int_equal(beats_of(heart), 5);
}

TEST(the_beats_of_the_dead_do_not_pass_to_the_heir_of_their_row) {
    load("agent Heart { every 10 ticks { print(\"beat\") } }");
    ploy_agent first = spawn("Heart", NULL);
    run(1);
    OK(ploy_destroy(world, first));
    run(1);
    spawn("Heart", NULL);
    run(10);
    expect("8 Heart#2: beat\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(each_agent_beats_once_a_period_and_they_take_turns),
        STAGED(a_period_below_a_tick_beats_once_a_tick),
        STAGED(a_tuned_period_counts_at_once),
        STAGED(the_beats_of_the_dead_do_not_pass_to_the_heir_of_their_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
