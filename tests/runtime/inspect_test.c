// Looking at an agent: its name, its stack as data, and its stack as text.
#include "stage.h"

TEST(agent_has_its_name_alive_or_not) {
    ploy_agent prize = bonus(), monk = spawn(&Monk_type, NULL);
    destroy(prize);
    unit(NULL);
    assert_string_equal(name_of(world, prize), "Bonus#1");
    assert_string_equal(name_of(world, monk), "Monk#2");
    assert_string_equal(name_of(world, PLOY_NONE), "none");
    assert_string_equal(name_of(world, (ploy_agent){UINT64_MAX}), "none");
    assert_int_equal(ploy_agent_number(prize), 1);
    assert_int_equal(ploy_agent_number(PLOY_NONE), 0);
}

TEST(text_is_cut_as_snprintf_cuts_it) {
    size_t (*const printers[])(ploy_context *, ploy_agent, char *, size_t) = {ploy_agent_name,
                                                                              ploy_agent_print};
    ploy_agent peon = unit(AFTER(3, HOLD("a", 1, bonus())));
    run(1);
    for (size_t i = 0; i < 2; i++) {
        char whole[1024], cut[1024];
        size_t length = printers[i](world, peon, whole, sizeof whole);
        assert_int_equal(length, strlen(whole));
        assert_int_equal(printers[i](world, peon, NULL, 0), length);
        for (size_t size = 1; size <= length + 1; size++) {
            memset(cut, '!', sizeof cut);
            assert_int_equal(printers[i](world, peon, cut, size), length);
            assert_true(strncmp(cut, whole, size - 1) == 0 && cut[size - 1] == '\0' && cut[size] == '!');
        }
    }
}

TEST(print_shows_fields_frames_arguments_holds_waits_and_the_queue) {
    ploy_agent prize = bonus(), bed = bonus(), tower = bonus();
    ploy_agent peon = PLOY_SPAWN_DOING(
        world, Unit, PLOY_CLAIM(bed, PLOY_ALL(HOLD("fetch", FOREVER, prize), HEAR(tower))), .hp = 4321);
    enqueue(peon, ACT("later", 1));
    run(2);
    interrupt(peon, NAP("flee", 8765), 5);
    run(1);
    char text[2048];
    ploy_agent_print(world, peon, text, sizeof text);
    static const char *const parts[] = {"Unit#4",  "hp",   "4321",    "Nap",  "8765",    "claim",
                                        "Bonus#2", "Hold", "Bonus#1", "Ping", "Bonus#3", "Act"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) assert_contains(text, parts[i]);
    assert_true(strstr(text, "Nap") < strstr(text, "Hold") && strstr(text, "Hold") < strstr(text, "Act"));
}

DEED(print_self) {
    char text[1024];
    ploy_agent_print(frame, ploy_me(frame), text, sizeof text);
    note(frame, strstr(text, "Unit#1") ? "printed" : "blank");
}

TEST(agent_can_print_itself_in_any_callback) {
    ploy_agent peon = unit(PLOY_ALL(DO(print_self, PLOY_NONE), ON_PING(print_self, PLOY_NONE),
                                    AT_END(print_self, PLOY_NONE), WAIT(9)));
    run(1);
    ping(peon, 0);
    destroy(peon);
    expect("1 Unit#1: printed\n"
           "1 Unit#1: printed\n"
           "1 Unit#1: printed\n");
}

static ploy_task_info task(ploy_agent agent, uint32_t index) {
    ploy_task_info info = {0};
    OK(ploy_task_get(world, agent, index, &info));
    return info;
}

TEST(stack_reads_from_the_top) {
    ploy_agent soldier = spawn(&Idler_type, NULL);
    assert_int_equal(ploy_task_count(world, soldier), 0);
    run(1);
    assert_int_equal(task(soldier, 0).kind, PLOY_TASK_IDLE);
    OK(PLOY_ORDER(world, soldier, PLOY_RACE(AFTER(0, NAP("a", 9)), ACT("b", 9)), .tag = 7));
    run(1);
    OK(PLOY_INTERRUPT(world, soldier, ACT("c", 9), .priority = 3, .tag = 8));
    run(2);

    assert_int_equal(ploy_task_count(world, soldier), 2);
    ploy_task_info top = task(soldier, 0), bottom = task(soldier, 1);
    assert_true(top.kind == PLOY_TASK_INTERRUPT && top.priority == 3 && top.tag == 8);
    assert_int_equal(((const Probe *)top.state)->turn, 2);
    assert_true(bottom.kind == PLOY_TASK_ORDER && bottom.priority == 0 && bottom.tag == 7);
    assert_string_equal(bottom.strategy->name, ploy_race_strategy.name);
    assert_string_equal(bottom.leaf->name, "Nap");
}

TEST(starts_are_counted_by_strategy) {
    unit(PLOY_LOOP(PLOY_RACE(SAY("a"), NAP("never", 1))));
    run(5);
    assert_int_equal(ploy_started_count(world, &Say_strategy), 5);
    assert_int_equal(ploy_started_count(world, &ploy_loop_strategy), 1);
    assert_int_equal(ploy_started_count(world, &Nap_strategy), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(agent_has_its_name_alive_or_not),
        STAGED(text_is_cut_as_snprintf_cuts_it),
        STAGED(print_shows_fields_frames_arguments_holds_waits_and_the_queue),
        STAGED(agent_can_print_itself_in_any_callback),
        STAGED(stack_reads_from_the_top),
        STAGED(starts_are_counted_by_strategy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
