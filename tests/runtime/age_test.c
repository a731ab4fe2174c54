// "Oldest first" goes by birth, whichever slot or type an agent is stored in (T2, T6, R5, E2, C1).
#include "stage.h"

enum { WAVE = 3600, WAVES = 4 };

// Each turn that `who` gets must come after that of an older agent.
static struct {
    uint64_t last;
    uint32_t count, out_of_order;
} turns;

static void take_turn(ploy_agent who) {
    turns.out_of_order += ploy_agent_number(who) <= turns.last;
    turns.last = ploy_agent_number(who);
    turns.count++;
}

static void expect_turns(uint32_t count) {
    assert_int_equal(turns.count, count);
    assert_int_equal(turns.out_of_order, 0);
    memset(&turns, 0, sizeof turns);
}

DEED(own_turn) {
    take_turn(ploy_me(frame));
}

HANDLER(Ear_on_Wake, Unit, void) {
    take_turn(ploy_me(frame));
}

static PLOY_BARE_TYPE(Elf, .base = &Unit_type, PLOY_HANDLERS(PLOY_ON(Ear, Wake)));
static PLOY_BARE_TYPE(Dwarf, .base = &Unit_type, PLOY_HANDLERS(PLOY_ON(Ear, Wake)));
static PLOY_BARE_TYPE(HighElf, .base = &Elf_type);

// The living, shuffled. Waves of births and deaths have put newcomers in the slots of their elders.
static ploy_agent crowd[WAVE];

static void gather_crowd(void) {
    static const ploy_type *const types[] = {&Elf_type, &Dwarf_type, &HighElf_type};
    memset(crowd, 0, sizeof crowd);
    memset(&turns, 0, sizeof turns);
    for (int wave = 0; wave < WAVES; wave++) {
        for (int i = 0; i < WAVE; i++) {
            if (!crowd[i].bits || ploy_random_below(world, 2)) continue;
            destroy(crowd[i]);
            crowd[i] = PLOY_NONE;
        }
        for (int i = 0; i < WAVE; i++)
            if (!crowd[i].bits) crowd[i] = spawn(types[ploy_random_below(world, 3)], NULL);
    }
}

HANDLER(senders_turn, void, void) {
    take_turn(ploy_sender(frame));
}

SCRIPT(shout) {
    PLOY_EMIT(frame, Ping, 0);
    return my->n ? ploy_wait_ticks(frame, 1) : PLOY_CONTINUE;
}

TEST(t6_effects_of_think_go_by_birth) {
    gather_crowd();
    ploy_listen(world, &Ping_event, PLOY_ANYONE, senders_turn, NULL);
    for (int i = 0; i < WAVE; i++) order(crowd[i], i % 3 ? PLAY(shout, .n = i % 2) : PLOY_LOOP(EMIT(0)));
    for (int i = 0; i < 3; i++) {
        run(1);
        expect_turns(WAVE);
    }
}

TEST(e2_handlers_of_types_go_by_birth) {
    gather_crowd();
    OK(ploy_emit(world, &Wake_event, NULL));
    expect_turns(WAVE);
}

TEST(e2_handlers_of_frames_go_by_birth_and_not_by_when_they_connected) {
    gather_crowd();
    for (int i = 0; i < WAVE; i++) order(crowd[i], AFTER(i % 5, ON_PING(own_turn, PLOY_NONE)));
    run(5);
    ping(PLOY_ANYONE, 0);
    expect_turns(WAVE);
}

TEST(e5_capped_broadcast_goes_by_birth_while_slots_are_reused) {
    gather_crowd();
    OK(ploy_world_cap_deliveries(world, 100));
    OK(ploy_emit(ploy_world_post(world, 1), &Wake_event, NULL));
    uint32_t missed = 0;
    for (int i = 0; i < 40; i++) {
        run(1);
        for (int j = i; j < WAVE; j += 200) {
            missed += ploy_agent_number(crowd[j]) > turns.last;
            destroy(crowd[j]);
            spawn(&Elf_type, NULL);
        }
    }
    expect_turns(WAVE - missed);
}

TEST(r5_holders_unwind_by_birth) {
    gather_crowd();
    ploy_agent prize = bonus();
    for (int i = 0; i < WAVE; i++)
        order(crowd[i], AFTER(i % 5, PLOY_TRY(PLOY_WITH(prize, AT_END(own_turn, PLOY_NONE)))));
    run(5);
    destroy(prize);
    expect_turns(WAVE);
}

TEST(c1_claims_are_granted_by_birth) {
    gather_crowd();
    ploy_agent hall = ploy_spawn(world, &Bonus_type, PLOY_DEF(ploy_spawn_def, .claim_slots = 100));
    ploy_listen(world, &Ping_event, PLOY_ANYONE, senders_turn, NULL);
    for (int i = 0; i < WAVE; i++) order(crowd[i], PLOY_CLAIM(hall, EMIT(0), .queued = true));
    run(WAVE / 100 + 1);
    expect_turns(WAVE);
}

TEST(n1_trace_of_think_goes_by_birth) {
    gather_crowd();
    for (int i = 0; i < WAVE; i++) order(crowd[i], FAIL_NOW);
    run(1);
    assert_int_equal(logged(PLOY_TRACE_FAILED), WAVE);
    for (size_t i = 0; i < 200; i++) take_turn(entry(PLOY_TRACE_FAILED, i)->agent);
    expect_turns(200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(t6_effects_of_think_go_by_birth),
        STAGED(e2_handlers_of_types_go_by_birth),
        STAGED(e2_handlers_of_frames_go_by_birth_and_not_by_when_they_connected),
        STAGED(e5_capped_broadcast_goes_by_birth_while_slots_are_reused),
        STAGED(r5_holders_unwind_by_birth),
        STAGED(c1_claims_are_granted_by_birth),
        STAGED(n1_trace_of_think_goes_by_birth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
