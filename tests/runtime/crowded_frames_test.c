// Frames and agents with very many links, and chains with very many commands, which take other paths than a
// few.
#include "stage.h"

#include "base/hash.h"

enum { OTHERS = 120, CALLS_IN_A_TICK = 150 };

static ploy_agent others[OTHERS];

// What the calls so far must have left.
static struct Ledger {
    bool holds[OTHERS];
    int connections[OTHERS];
    uint64_t stream;
} ledger;

SCRIPT(call_at_random) {
    for (int i = 0; i < CALLS_IN_A_TICK; i++) {
        uint64_t bits = pl_mix(++ledger.stream);
        size_t at = (size_t)(bits >> 8) % OTHERS;
        switch (bits % 4) {
        case 0: OK(ploy_hold(frame, others[at])), ledger.holds[at] = true; break;
        case 1: OK(ploy_release(frame, others[at])), ledger.holds[at] = false; break;
        case 2: OK(ploy_connect(frame, &Ping_event, others[at])), ledger.connections[at]++; break;
        default: OK(ploy_disconnect(frame, &Ping_event, others[at])), ledger.connections[at] = 0; break;
        }
    }
    return PLOY_CONTINUE;
}

static int lines_in_journal(void) {
    int count = 0;
    for (const char *at = journal(); *at; at++) count += *at == '\n';
    forget();
    return count;
}

// Each other agent is tried in the same world, which is put back afterwards.
static void check_ledger(ploy_agent juggler, ploy_snapshot *snapshot) {
    OK(ploy_snapshot_take(world, snapshot));
    for (int i = 0; i < OTHERS; i++) {
        forget();
        ping_from(others[i], 1);
        assert_int_equal(lines_in_journal(), ledger.connections[i]);
        destroy(others[i]);
        assert_int_equal(ploy_task_count(world, juggler), !ledger.holds[i]);
        OK(ploy_snapshot_restore(world, snapshot));
        probes_running = 1;
    }
}

TEST(r1_holds_and_connections_of_a_crowded_frame_are_those_that_were_asked_for) {
    for (int i = 0; i < OTHERS; i++) others[i] = bonus();
    ploy_agent juggler = unit(PLAY(call_at_random));
    ploy_snapshot *snapshot = ploy_snapshot_create(world), *earlier = ploy_snapshot_create(world);
    for (int round = 0; round < 6; round++) {
        run(1 + round * 4);
        struct Ledger then = ledger;
        OK(ploy_snapshot_take(world, earlier));
        run(3);
        check_ledger(juggler, snapshot);
        OK(ploy_snapshot_restore(world, earlier));
        ledger = then;
        ledger.stream += 1000000;
    }
}

// Listeners

enum { ARMS = 60 };

static int32_t heard[ARMS], heard_count;

typedef struct Ear {
    int32_t number;
    ploy_agent from;
} Ear;

static ploy_step sleep_on(ploy_frame *frame, void *state MAYBE_UNUSED) {
    return ploy_sleep(frame);
}

HANDLER(Ear_on_Ping, Ear, Ping) {
    assert_true(heard_count < ARMS);
    heard[heard_count++] = my->number;
    if (my->number == event->n) OK(ploy_orders_cancel(frame, ploy_me(frame)));
}

PLOY_STRATEGY(Ear, .update = sleep_on, PLOY_MEMBERS(PLOY_PARAM(Ear, number), PLOY_WEAK_PARAM(Ear, from)),
              PLOY_HANDLERS(PLOY_ON_FROM(Ear, Ping, from)));

// Sends a Ping that makes the listener `last` end them all. Every third names the sender.
static void expect_heard_in_order(uint32_t cap, int32_t last) {
    REOPEN(.max_deliveries = cap);
    OK(PLOY_REGISTER(world, &Ear_strategy));
    ploy_agent sender = unit(NULL);
    static Ear ears[ARMS];
    static ploy_plan arms[ARMS];
    static const ploy_plan *parts[ARMS];
    for (int32_t i = 0; i < ARMS; i++) {
        ears[i] = (Ear){i, i % 3 ? PLOY_ANYONE : sender};
        arms[i] = (ploy_plan){&Ear_strategy, &ears[i]};
        parts[i] = &arms[i];
    }
    order(sender, SEND(unit(&(ploy_plan){&ploy_all_strategy, NULL, parts, ARMS}), last));
    heard_count = 0;
    run(4);
    assert_int_equal(heard_count, last + 1);
    for (int32_t i = 0; i <= last; i++) assert_int_equal(heard[i], i);
}

TEST(e2_many_listeners_of_one_receiver_hear_in_order_while_they_are_connected) {
    expect_heard_in_order(0, ARMS - 1);
    expect_heard_in_order(0, ARMS - 9);
    expect_heard_in_order(25, ARMS - 1);
}

// Commands

enum { MOURNERS = 50, COMMANDS = 3 };

static int32_t commands_heard[MOURNERS];

static void count_command(ploy_frame *frame MAYBE_UNUSED, void *count, const void *payload) {
    assert_int_equal(((const Ping *)payload)->n, ++*(int32_t *)count);
}

// The first command is applied before the death, and the others are queued behind it.
DEED(command_around_death) {
    for (int32_t n = 1; n <= COMMANDS; n++) {
        OK(PLOY_COMMAND(frame, Ping, n));
        if (n == 1) OK(ploy_destroy(frame, ploy_me(frame)));
    }
}

TEST(e6_the_host_hears_each_command_of_many_who_die_in_one_chain_once_and_in_order) {
    for (int wave = 0; wave < 2; wave++) {
        ploy_agent prize = bonus();
        for (int i = 0; i < MOURNERS; i++) {
            ploy_agent mourner = unit(PLOY_WITH(prize, AT_END(command_around_death, PLOY_NONE)));
            commands_heard[i] = 0;
            assert_true(ploy_listen(world, &Ping_event, mourner, count_command, &commands_heard[i]).bits);
        }
        run(1);
        destroy(prize);
        assert_int_equal(ploy_agent_count(world, NULL), 0);
        for (int i = 0; i < MOURNERS; i++) assert_int_equal(commands_heard[i], COMMANDS);
    }
}

// Stacks

TEST(k2_a_tall_stack_holds_max_tasks_whatever_has_come_and_gone) {
    enum { MOST = 40 };
    REOPEN(.max_tasks = MOST);
    allow_errors();
    ploy_agent peon = unit(NULL);
    for (int32_t priority = 1; priority < 2000; priority++) {
        uint32_t height = ploy_task_count(world, peon), choice = (uint32_t)(pl_mix((uint64_t)priority) % 8);
        if (choice < 5) {
            ploy_status status = PLOY_INTERRUPT(world, peon, WAIT(9), .priority = priority);
            assert_int_equal(status, height < MOST ? PLOY_OK : PLOY_ERROR_LIMIT);
        } else if (choice == 5) {
            order(peon, WAIT(9));
        } else if (height) {
            OK(ploy_task_cancel(world, peon, choice == 6 ? height - 1 : height / 2));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(r1_holds_and_connections_of_a_crowded_frame_are_those_that_were_asked_for),
        STAGED(e2_many_listeners_of_one_receiver_hear_in_order_while_they_are_connected),
        STAGED(e6_the_host_hears_each_command_of_many_who_die_in_one_chain_once_and_in_order),
        STAGED(k2_a_tall_stack_holds_max_tasks_whatever_has_come_and_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
