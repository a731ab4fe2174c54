// What the host hears of a dying agent, and that its listening changes nothing.
#include "stage.h"

static void note_word(ploy_frame *frame, void *word, const void *payload) {
    (void)payload;
    note(frame, "%s", (const char *)word);
}

static void follow_by_name(ploy_agent agent) {
    assert_true(ploy_listen(world, &ploy_destroyed_event, agent, note_word, "destroyed").bits);
    assert_true(ploy_listen(world, &ploy_order_ended_event, agent, note_word, "order ended").bits);
    assert_true(ploy_listen(world, &Ping_event, agent, note_word, "command").bits);
}

DEED(die_then_command) {
    OK(ploy_destroy(frame, ploy_me(frame)));
    OK(PLOY_COMMAND(frame, Ping, 1));
}

TEST(k1_listener_that_names_an_agent_hears_what_think_queued_behind_its_death) {
    follow_by_name(unit(DO(die_then_command, PLOY_NONE)));
    run(2);
    expect("1 host: command\n"
           "1 host: order ended\n"
           "1 host: destroyed\n");
}

TEST(k1_listener_that_names_an_agent_hears_what_a_handler_queued_behind_its_death) {
    ploy_agent agent = unit(WAIT(9));
    follow_by_name(agent);
    poke(agent, die_then_command, PLOY_NONE);
    expect("0 host: command\n"
           "0 host: order ended\n"
           "0 host: destroyed\n");
}

TEST(listening_to_orders_does_not_use_up_max_chain) {
    for (int listens = 0; listens < 2; listens++) {
        REOPEN(.max_chain = 10);
        if (listens) follow_orders();
        ploy_agent prize = bonus();
        for (int i = 0; i < 8; i++)
            ploy_spawn(world, &Unit_type,
                       PLOY_DEF(ploy_spawn_def, .doing = PLOY_WITH(prize, WAIT(9)), .only = true));
        destroy(prize);
        assert_int_equal(ploy_agent_count(world, NULL), 0);
    }
}

TEST(stack_holds_max_tasks_however_they_are_pushed) {
    REOPEN(.max_tasks = 3);
    allow_errors();
    ploy_agent agent = unit(WAIT(9));
    OK(PLOY_INTERRUPT(world, agent, WAIT(9), .admission = PLOY_ADMIT_ALWAYS));
    OK(PLOY_INTERRUPT(world, agent, WAIT(9), .priority = 2));
    assert_int_equal(PLOY_INTERRUPT(world, agent, WAIT(9), .admission = PLOY_ADMIT_ALWAYS), PLOY_ERROR_LIMIT);
    OK(PLOY_INTERRUPT(world, agent, WAIT(9), .priority = 2, .admission = PLOY_ADMIT_OR_REPLACE));
    assert_int_equal(ploy_task_count(world, agent), 3);
    assert_int_equal(logged(PLOY_TRACE_DROPPED), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(k1_listener_that_names_an_agent_hears_what_think_queued_behind_its_death),
        STAGED(k1_listener_that_names_an_agent_hears_what_a_handler_queued_behind_its_death),
        STAGED(listening_to_orders_does_not_use_up_max_chain),
        STAGED(stack_holds_max_tasks_however_they_are_pushed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
