// C can put any bits where a script expects a weak agent, a list or an enum. None of them may lead the script
// to memory that is not what it takes it for.
#include "scene.h"

static const char PROGRAM[] =
    "host fn found() -> Giant?\n"
    "host fn crowd() -> Giant?[2]\n"
    "host strategy Find() -> Giant?\n"
    "event Met(giant: Giant?)\n"
    "agent Pebble {}\n"
    "agent Giant { var bulk: vec3[256]; var last: int = 7 }\n"
    "agent Unit {\n"
    "    var giant: Giant?\n"
    "    on Met(giant) { measure(giant) }\n"
    "}\n"
    "fn measure(giant: Giant?) { with giant { print(\"{giant.last}\") } }\n"
    "strategy Measure(giant: Giant) { print(\"{giant.last}\") }\n"
    "strategy Grow() for Giant { self.last += 1; print(\"{self.last}\") }\n"
    "strategy Try(giant: Giant?) {\n"
    "    all {\n"
    "        try { with giant { guard giant.last > 0 { wait 1 tick; print(\"{giant.last}\") } } }\n"
    "        try { claim held = giant { print(\"{held.last}\") } }\n"
    "    }\n"
    "}\n"
    "strategy Call(giant: Giant?) { Measure(giant) }\n"
    "strategy Order(giant: Giant?) { order giant to Grow(); order self to Measure(giant) queued }\n"
    "strategy Direct(giant: Giant?) { direct giant to Grow() }\n"
    "strategy FromField() for Unit { Try(self.giant) }\n"
    "strategy FromFunctions() { measure(found()); for giant in crowd() { measure(giant) } }\n"
    "strategy FromResult() { let giant = Find(); measure(giant) }\n"
    "strategy FromAwait() { await Met(giant); measure(giant) }\n";

static ploy_agent offered;

static void found(ploy_frame *frame MAYBE_UNUSED, const ploy_value *args MAYBE_UNUSED, ploy_value *result) {
    result->as.agent = offered;
}

static void crowd(ploy_frame *frame, const ploy_value *args MAYBE_UNUSED, ploy_value *result MAYBE_UNUSED) {
    (void)ploy_result_add(frame, PLOY_AGENT(offered));
}

static ploy_step find(ploy_frame *frame, void *state MAYBE_UNUSED) {
    return ploy_succeed(frame, PLOY_AGENT(offered));
}

static PLOY_BARE_STRATEGY(Find, .update = find);

static void load_program(void) {
    OK(ploy_strategy_register(world, &Find_strategy, NULL));
    OK(ploy_function_bind(world, "found() -> Giant?", found, NULL));
    OK(ploy_function_bind(world, "crowd() -> Giant?[2]", crowd, NULL));
    load(PROGRAM);
}

// Hands the agent over in every way, and gives the number of times that a script reached its fields. The
// host's calls may refuse it.
static uint64_t offer(ploy_agent agent) {
    static const char *const takers[] = {"Try", "Call", "Order", "Direct"};
    static const char *const finders[] = {"FromField", "FromFunctions", "FromResult", "FromAwait"};
    offered = agent;
    ploy_agent unit = spawn("Unit", NULL);
    (void)ploy_field_set(world, unit, "giant", PLOY_AGENT(agent));
    for (size_t i = 0; i < COUNT_OF(takers); i++) {
        (void)PLOY_ORDER(world, unit, PLOY_SCRIPT(world, takers[i], PLOY_AGENT(agent)));
        run(3);
    }
    for (size_t i = 0; i < COUNT_OF(finders); i++) {
        OK(PLOY_ORDER(world, unit, PLOY_SCRIPT(world, finders[i])));
        run(3);
    }
    OK(ploy_send(world, unit, ploy_event_find(world, "Met"), &agent));
    run(1);
    return ploy_trace_count(world, PLOY_TRACE_PRINT);
}

TEST(an_agent_of_the_right_type_gets_through_in_every_way) {
    load_program();
    assert_int_equal(offer(spawn("Giant", NULL)), (2 + 1 + 2 + 1) + (2 + 2 + 1 + 1) + 1);
}

TEST(a_dead_agent_is_none) {
    load_program();
    ploy_agent giant = spawn("Giant", NULL);
    OK(ploy_destroy(world, giant));
    spawn("Giant", NULL); // which may take its place in memory
    assert_int_equal(offer(giant), 0);
}

TEST(the_fields_that_an_agent_of_another_type_lacks_read_as_zero) {
    allow_mistakes();
    load_program();
    uint64_t prints = offer(spawn("Pebble", NULL)), zeros = 0;
    for (const char *at = journal(); (at = strstr(at, ": 0\n")); at++) zeros++;
    assert_int_equal(zeros, prints);
    assert_true(ploy_trace_count(world, PLOY_TRACE_ERROR) > prints);
}

TEST(bits_that_name_no_agent_are_never_read) {
    const ploy_agent strangers[] = {PLOY_ANYONE, PLOY_UNBORN, {UINT64_MAX}, {0x123456789ABCDEF}};
    allow_mistakes();
    load_program();
    for (size_t i = 0; i < COUNT_OF(strangers); i++) assert_int_equal(offer(strangers[i]), 0);
}

TEST(a_list_that_c_has_filled_with_rubbish_stays_within_its_room) {
    allow_mistakes();
    load("event Bulk(items: int[4])\n"
         "agent Unit {\n"
         "    var bag: int[4]\n"
         "    on Bulk(items) {\n"
         "        var passes = 0\n"
         "        for item in items { passes += 1 }\n"
         "        self.bag = items\n"
         "        self.bag.add(items[1000])\n"
         "        self.bag.remove(int(items.contains(1)))\n"
         "        self.bag.remove_at(1000)\n"
         "        self.bag[1000] = 1\n"
         "        print(\"{passes <= 4}\")\n"
         "    }\n"
         "}\n");
    ploy_agent unit = spawn("Unit", NULL);
    const unsigned char fillings[] = {0x7F, 0xFF};
    for (size_t i = 0; i < COUNT_OF(fillings); i++) {
        uint64_t payload[PLOY_MAX_PAYLOAD / sizeof(uint64_t)];
        memset(payload, fillings[i], sizeof payload);
        OK(ploy_send(world, unit, ploy_event_find(world, "Bulk"), payload));
        expect("0 Unit#1: true\n");
    }
}

TEST(a_number_that_no_enum_value_has_prints_as_that_number) {
    load("enum Mood { calm }\nevent Felt(mood: Mood)\nagent Unit { on Felt(mood) { print(\"{mood}\") } }");
    OK(PLOY_SCRIPT_RAISE(world, spawn("Unit", NULL), "Felt", PLOY_INT(-99)));
    assert_contains(journal(), "-99");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(an_agent_of_the_right_type_gets_through_in_every_way),
        STAGED(a_dead_agent_is_none),
        STAGED(the_fields_that_an_agent_of_another_type_lacks_read_as_zero),
        STAGED(bits_that_name_no_agent_are_never_read),
        STAGED(a_list_that_c_has_filled_with_rubbish_stays_within_its_room),
        STAGED(a_number_that_no_enum_value_has_prints_as_that_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
