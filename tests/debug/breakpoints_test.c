// Breakpoints: where they can be, how often they are hit, and what a hit tells.
#include "probed.h"
#include "random_minds.h"

#define CAST                                                                                                 \
    "agent Orc { var hp: int = 3 }  host strategy Act(ticks: int, fails: bool = false)  event Hurt(by: "     \
    "int)\n"

static void stop_at(Probed *p, const char *text) {
    Breakpoint breakpoint = {probed_place(p, text)};
    assert_true(pl_probe_set_breakpoints(p->probe, &breakpoint, 1));
}

// The breakpoint is there before the script is.
static void expect_hits(const char *script, const char *text, const char *hits) {
    Probed p = {.script = script};
    probed_open_empty(&p);
    stop_at(&p, text);
    probed_load(&p, script);
    assert_true(pl_probe_can_stop_at(p.probe, probed_place(&p, text)));
    probed_run(&p, 6);
    assert_string_equal(probed_hits(&p), hits);
    probed_close(&p);
}

// Orc#1 does `Main`, whose body begins line 3.
#define MAIN(body) CAST "strategy Main() for Orc {\n" body "\n}  setup { spawn Orc() doing Main() }\n"

static RandomMind mind;

TEST(each_statement_is_hit_as_often_as_a_print_before_it_is_run) {
    enum { MINDS = 60, BEFORE = 3, TICKS = 12 };
    uint32_t reached = 0;
    for (uint64_t seed = 1; seed <= MINDS; seed++) {
        random_mind_grow(&mind, seed, true);
        Probed counted = {.lacks_probe = true}, p = {0};
        probed_open(&counted, mind.counting);
        probed_run(&counted, BEFORE);
        memset(counted.counts, 0, sizeof counted.counts);
        probed_run(&counted, TICKS);

        // The frames begin without a probe, as when a studio joins a running game.
        p.lacks_probe = true;
        probed_open(&p, mind.script);
        probed_run(&p, BEFORE);
        p.probe = pl_probe_create(p.world->actor.world, PROBED_JOURNAL_BYTES);
        ploy_snapshot *start = ploy_snapshot_create(p.world);
        OK(ploy_snapshot_take(p.world, start));
        uint64_t sum = 0;
        for (uint32_t i = 1; i <= mind.place_count; i++) {
            bool is_all = i == mind.place_count;
            OK(ploy_snapshot_restore(p.world, start));
            assert_true(
                pl_probe_set_breakpoints(p.probe, mind.places + (is_all ? 1 : i), is_all ? i - 1 : 1));
            // In instant code a `race` has no code for its later arms.
            assert_true(is_all || !counted.counts[i] || pl_probe_can_stop_at(p.probe, mind.places[i].place));
            pl_probe_clear_hits(p.probe);
            probed_run(&p, TICKS);
            uint64_t expected = is_all ? sum : counted.counts[i];
            if (pl_probe_hit_count(p.probe) != expected)
                fail_msg("seed %u, line %u: %u hits and not %u\n%s", (unsigned)seed,
                         is_all ? 0 : (unsigned)mind.places[i].place.line,
                         (unsigned)pl_probe_hit_count(p.probe), (unsigned)expected, mind.script);
            sum += expected;
            reached += expected > 0;
        }
        probed_close(&counted);
        probed_close(&p);
    }
    assert_true(reached > 10 * MINDS);
}

TEST(a_statement_that_waits_is_hit_as_it_begins_and_not_as_it_goes_on) {
    expect_hits(MAIN("wait until tick() > 4"), "wait", "1 Orc#1 Main 3:1\n");
    expect_hits(MAIN("loop { wait 1 tick }"), "loop", "1 Orc#1 Main 3:1\n");
    expect_hits(MAIN("loop { Act(3) }"), "Act(3)", "1 Orc#1 Main 3:8\n4 Orc#1 Main 3:8\n");
}

TEST(an_ending_after_a_strategy_in_c_is_hit_once_and_in_its_tick) {
    expect_hits(MAIN("loop { Act(2); break }"), "break", "2 Orc#1 Main 3:16\n");
    expect_hits(MAIN("repeat 1 { Act(2) }; return"), "return", "2 Orc#1 Main 3:22\n");
    // Here the `defer` is run at once, and what follows that in the next tick.
    expect_hits(MAIN("loop { { defer { }; Act(2) }; break }; Act(1)"), "break", "3 Orc#1 Main 3:31\n");
    expect_hits(MAIN("loop { defer { }; Act(2); break }; Act(1)"), "break", "2 Orc#1 Main 3:27\n");
}

TEST(a_transition_is_hit_when_it_is_taken) {
    expect_hits(MAIN("states { state a { when tick() == 3 goto b }; state b { } }"), "when",
                "3 Orc#1 Main 3:20\n");
}

TEST(a_handler_without_statements_is_hit) {
    expect_hits(MAIN("on Hurt { }; wait 1 tick; emit Hurt(1); wait 9s"), "on Hurt", "2 Orc#1 Main 3:1\n");
}

TEST(setup_and_idle_can_be_stopped_in) {
    expect_hits(CAST "setup { let n = 2; spawn Orc(hp: n) }", "spawn", "0 none setup 2:20 n: 2\n");
    expect_hits(CAST "agent Imp { idle { wait 4 ticks } }  setup { spawn Imp() }", "idle",
                "1 Imp#1 Imp.idle 2:13\n5 Imp#1 Imp.idle 2:13\n");
}

TEST(a_hit_has_the_variables_that_can_be_named_there) {
    expect_hits(
        MAIN("let a = \"é\"; { let gone = 1 }; for i in 4..6 { with me = self { let a = i * 2; Act(1) } }"),
        "Act(1)", "1 Orc#1 Main 3:80 i: 4, me: Orc#1, a: 8\n2 Orc#1 Main 3:80 i: 5, me: Orc#1, a: 10\n");
    expect_hits(MAIN("var n = 7; on Hurt(by) { let sum = n + by; n = sum }; emit Hurt(2); wait 9s"),
                "n = sum", "1 Orc#1 Main 3:44 n: 7, by: 2, sum: 9\n");
    expect_hits(MAIN("emit Hurt(5); await Hurt(by); try { fail } else { Act(by) }"), "Act(by)",
                "2 Orc#1 Main 3:51 by: 5, reason: failed\n");
}

TEST(a_function_has_its_own_variables_whether_it_is_inlined_or_not) {
#define CALLS MAIN("let a = 1; self.hp = twice(a + 1) + twice(5)")
    const char *hits = "1 Orc#1 Main 5:44 n: 2, m: 4\n1 Orc#1 Main 5:44 n: 5, m: 10\n";
    expect_hits(CALLS "fn twice(n: int) -> int { let m = n * 2;   return m }", "return", hits);
    expect_hits(CALLS "fn twice(n: int) -> int { let m = n * 2;   return if m > 0 then m else 0 }", "return",
                hits);
}

TEST(only_a_statement_can_be_stopped_at) {
    Probed p = {0};
    probed_open(&p, MAIN("self.hp = 1 + 2"));
    const char *const others[] = {"agent", "var hp", "host strategy", "event",
                                  "1 + 2", "hp = 1", "elf.hp",        "}  setup"};
    for (size_t i = 0; i < PL_COUNT(others); i++)
        assert_false(pl_probe_can_stop_at(p.probe, probed_place(&p, others[i])));
    assert_false(pl_probe_can_stop_at(p.probe, (Place){"a.ploy", 3, 1}));
    assert_false(pl_probe_can_stop_at(p.probe, (Place){"minds/a.ploy", UINT32_MAX, 1}));
    for (uint32_t column = 1; column < 40; column++)
        (void)pl_probe_can_stop_at(p.probe, (Place){"minds/a.ploy", 4, column});
    assert_true(pl_probe_can_stop_at(p.probe, (Place){"minds/a.ploy", 3, 1}));
    probed_close(&p);
}

#define CROWD                                                                                                \
    CAST "strategy Tire() for Orc { loop { self.hp -= 1; wait 1 tick } }\n"                                  \
         "setup { repeat 100 { spawn Orc() doing Tire() } }"

TEST(a_breakpoint_for_one_agent_passes_over_the_others_of_its_lane) {
    Probed p = {0};
    probed_open(&p, CROWD);
    probed_run(&p, 3);
    Breakpoint two[] = {{probed_place(&p, "wait"), p.agents[70]}, {probed_place(&p, "wait"), p.agents[9]}};
    assert_true(pl_probe_set_breakpoints(p.probe, two, 2));
    probed_run(&p, 1);
    assert_string_equal(probed_hits(&p), "4 Orc#9 Tire 2:48\n4 Orc#70 Tire 2:48\n");
    two[1].agent = PLOY_NONE;
    assert_true(pl_probe_set_breakpoints(p.probe, two, 2));
    assert_string_equal(probed_hits(&p), "4 Orc#9 Tire 2:48\n4 Orc#70 Tire 2:48\n");
    pl_probe_clear_hits(p.probe);
    probed_run(&p, 1);
    assert_int_equal(pl_probe_hit_count(p.probe), 100);
    probed_close(&p);
}

TEST(the_hits_that_are_kept_are_those_of_the_oldest_agents_whatever_the_workers) {
    char expected[1024];
    Text text = pl_text(expected, sizeof expected);
    for (int i = 1; i <= MOST_HITS_KEPT; i++) pl_text_add(&text, "4 Orc#%d Tire 2:34\n", i);
    for (uint32_t workers = 1; workers <= 3; workers++) {
        Probed p = {.workers = workers};
        probed_open(&p, CROWD);
        probed_run(&p, 3);
        stop_at(&p, "self.hp");
        probed_run(&p, 2);
        assert_int_equal(pl_probe_hit_count(p.probe), 200);
        assert_string_equal(probed_hits(&p), expected);
        probed_close(&p);
    }
}

TEST(a_breakpoint_holds_for_each_program_that_has_a_statement_there) {
    Probed p = {0};
    probed_open(&p, MAIN("loop { self.hp += 1; wait 1 tick }"));
    stop_at(&p, "self.hp");
    probed_run(&p, 1);
    ploy_snapshot *old = ploy_snapshot_create(p.world);
    OK(ploy_snapshot_take(p.world, old));
    probed_reload(&p, MAIN("loop { self.hp += 2; wait 1 tick }"));
    probed_run(&p, 1);
    probed_reload(&p, MAIN("loop {  self.hp += 2; wait 1 tick }"));
    probed_run(&p, 1);
    assert_string_equal(probed_hits(&p), "1 Orc#1 Main 3:8\n2 Orc#1 Main 3:8\n");

    pl_probe_clear_hits(p.probe);
    OK(ploy_snapshot_restore(p.world, old));
    probed_run(&p, 1);
    assert_string_equal(probed_hits(&p), "2 Orc#1 Main 3:8\n");
    pl_probe_free(p.probe);
    p.probe = NULL;
    OK(ploy_snapshot_restore(p.world, old));
    probed_run(&p, 1);
    probed_close(&p);
}

TEST(a_frame_is_placed_at_the_statement_that_it_rests_in) {
    Probed p = {0};
    probed_open(&p, MAIN("let a = \"é\";  timeout 9s {   Act(9) }"));
    probed_run(&p, 2);
    World *world = p.world->actor.world;
    Actor actor = {world, &world->worker, pl_shard_at(world, p.agents[1]), pl_row_of(p.agents[1])};
    const Frame *act = pl_frame(&actor, pl_agent(&actor)->leaf), *block = pl_frame(&actor, act->parent);
    const Frame *main = pl_frame(&actor, pl_frame(&actor, block->parent)->parent);
    assert_null(pl_frame_place(&actor, act).file);
    assert_int_equal(pl_frame_place(&actor, block).column, probed_place(&p, "Act(9)").column);
    assert_int_equal(pl_frame_place(&actor, main).column, probed_place(&p, "timeout").column);
    assert_int_equal(pl_frame_place(&actor, main).line, 3);
    probed_close(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_statement_is_hit_as_often_as_a_print_before_it_is_run),
        cmocka_unit_test(a_statement_that_waits_is_hit_as_it_begins_and_not_as_it_goes_on),
        cmocka_unit_test(an_ending_after_a_strategy_in_c_is_hit_once_and_in_its_tick),
        cmocka_unit_test(a_transition_is_hit_when_it_is_taken),
        cmocka_unit_test(a_handler_without_statements_is_hit),
        cmocka_unit_test(setup_and_idle_can_be_stopped_in),
        cmocka_unit_test(a_hit_has_the_variables_that_can_be_named_there),
        cmocka_unit_test(a_function_has_its_own_variables_whether_it_is_inlined_or_not),
        cmocka_unit_test(only_a_statement_can_be_stopped_at),
        cmocka_unit_test(a_breakpoint_for_one_agent_passes_over_the_others_of_its_lane),
        cmocka_unit_test(the_hits_that_are_kept_are_those_of_the_oldest_agents_whatever_the_workers),
        cmocka_unit_test(a_breakpoint_holds_for_each_program_that_has_a_statement_there),
        cmocka_unit_test(a_frame_is_placed_at_the_statement_that_it_rests_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
