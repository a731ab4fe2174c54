// Using a program by name: plans, events and constants.
#include "scene.h"

#define STRING(text) PLOY_UINT64(ploy_string(text))

static const char PROGRAM[] =
    "const BASE = 10\n"
    "const FULL = BASE * 2\n"
    "const PACE = 1.5\n"
    "const REST = PACE * 1s\n"
    "const STEPS = [1, BASE]\n"
    "event Hurt(amount: int, by: Unit?, force: float = PACE)\n"
    "agent Unit {\n"
    "    var hp: int = FULL\n"
    "    on Hurt(amount, by, force) { print(\"{amount} {by} {force}\") }\n"
    "}\n"
    "agent Ogre: Unit { hp = FULL + 1 }\n"
    "agent Rock {}\n"
    "strategy Chase(prey: Unit, pace: float = PACE, cry: string = \"halt\") for Unit {\n"
    "    print(\"{prey} {pace} {cry}\")\n"
    "}\n"
    "strategy Tour(laps: int, stops: int[3]) { print(\"{laps} {stops}\") }\n"
    "strategy Show() {\n"
    "    print(\"{FULL} {REST} {STEPS}\")\n"
    "    let unit = spawn Unit()\n"
    "    with unit { Report(unit.hp) }\n"
    "}\n"
    "strategy Report(hp: int, pace: float = PACE) { print(\"{hp} {pace}\") }\n";

// Agents

static void spawn_a_wolf(ploy_frame *frame, void *user MAYBE_UNUSED, const void *payload MAYBE_UNUSED) {
    assert_true(ploy_same(PLOY_SPAWN_NAMED(frame, "Wolf", {"hp", PLOY_INT(1)}), PLOY_UNBORN));
}

TEST(an_agent_is_born_with_its_named_fields_and_the_other_defaults) {
    load("event Howl()\nagent Wolf { var hp: int = 7; var pace: float = 0.5\n"
         "idle { print(\"{self.hp} {self.pace}\") } }");
    PLOY_SPAWN_NAMED(world, "Wolf");
    PLOY_SPAWN_NAMED(world, "Wolf", {"pace", PLOY_INT(2)});
    ploy_agent third = ploy_spawn_named(world, "Wolf", NULL, PLOY_DEF(ploy_spawn_def, .host_value = 9));
    assert_int_equal(ploy_host_value(world, third), 9);
    OK(ploy_field_set(world, third, "pace", PLOY_INT(3)));
    ploy_listen(world, ploy_event_find(world, "Howl"), PLOY_ANYONE, spawn_a_wolf, NULL);
    OK(PLOY_SCRIPT_RAISE(world, PLOY_ANYONE, "Howl"));
    run(1);
    expect("1 Wolf#1: 7 0.5\n1 Wolf#2: 7 2\n1 Wolf#3: 7 3\n1 Wolf#4: 1 0.5\n");
}

TEST(a_wrong_name_or_value_spawns_nothing) {
    allow_mistakes();
    load(PROGRAM);
    assert_int_equal(PLOY_SPAWN_NAMED(world, "Oger").bits, 0);
    assert_contains(ploy_last_error(world)->message, "no type `Oger`");
    assert_int_equal(PLOY_SPAWN_NAMED(world, "Ogre", {"mana", PLOY_INT(1)}).bits, 0);
    assert_contains(ploy_last_error(world)->message, "no field `mana`");
    assert_int_equal(PLOY_SPAWN_NAMED(world, "Ogre", {"hp", PLOY_FLOAT(1)}).bits, 0);
    assert_contains(ploy_last_error(world)->message, "`hp` is of kind int");
    assert_int_equal(PLOY_SPAWN_NAMED(world, "Ogre", {"hp", STRING("many")}).bits, 0);
    assert_contains(ploy_last_error(world)->message, "uint64 (a string or a host type)");
    assert_int_equal(ploy_spawn_named(world, "Ogre", NULL, PLOY_DEF(ploy_spawn_def, .fields = "")).bits, 0);
    assert_int_equal(ploy_spawn_named(NULL, "Ogre", NULL, NULL).bits, 0);
    assert_int_equal(ploy_agent_count(world, NULL), 0);
}

// Plans

TEST(a_plan_takes_arguments_in_order_and_fills_in_defaults) {
    load(PROGRAM);
    ploy_agent prey = spawn("Ogre", NULL);
    spawn("Unit", PLOY_SCRIPT(world, "Chase", PLOY_AGENT(prey)));
    spawn("Unit", PLOY_SCRIPT(world, "Chase", PLOY_AGENT(prey), PLOY_INT(3)));
    spawn("Unit", PLOY_SCRIPT(world, "Chase", PLOY_AGENT(prey), PLOY_FLOAT(0.5F), STRING("")));
    run(1);
    expect("1 Unit#2: Ogre#1 1.5 halt\n"
           "1 Unit#3: Ogre#1 3 halt\n"
           "1 Unit#4: Ogre#1 0.5 \n");
}

TEST(a_list_parameter_takes_the_values_that_are_left) {
    load(PROGRAM);
    spawn("Rock", PLOY_SCRIPT(world, "Tour", PLOY_INT(1)));
    spawn("Rock", PLOY_SCRIPT(world, "Tour", PLOY_INT(2), PLOY_INT(7), PLOY_INT(8), PLOY_INT(9)));
    run(1);
    expect("1 Rock#1: 1 []\n"
           "1 Rock#2: 2 [7, 8, 9]\n");
    allow_mistakes();
    assert_null(PLOY_SCRIPT(world, "Tour", PLOY_INT(2), PLOY_INT(6), PLOY_INT(7), PLOY_INT(8), PLOY_INT(9)));
}

TEST(a_plan_lies_in_its_room_however_large_the_variables_are) {
    load("strategy Hoard() { var pile: int[256]; wait 1 tick; print(\"{pile.count}\") }\nagent Rock {}");
    ploy_script_call room;
    memset(&room, 0xFF, sizeof room);
    assert_ptr_equal(ploy_script_plan(world, &room, "Hoard", NULL), &room.plan);
    spawn("Rock", &room.plan);
    memset(&room, 0xFF, sizeof room);
    run(2);
    expect("2 Rock#1: 0\n");
}

TEST(an_order_with_a_misspelt_plan_names_the_misspelling) {
    allow_mistakes();
    load(PROGRAM);
    ploy_agent unit = spawn("Unit", NULL);
    assert_int_equal(PLOY_ORDER(world, unit, PLOY_SCRIPT(world, "Dance")), PLOY_ERROR_ARGUMENT);
    assert_contains(ploy_last_error(world)->message, "no strategy `Dance`");
    assert_int_equal(PLOY_ORDER(world, unit, PLOY_LIST(PLOY_SCRIPT(world, "Prance"))), PLOY_ERROR_ARGUMENT);
    assert_contains(ploy_last_error(world)->message, "part 1 of `list` is NULL");
    assert_contains(ploy_last_error(world)->message, "no strategy `Prance`");
}

TEST(a_wrong_plan_is_refused_with_the_name_of_what_is_wrong) {
    allow_mistakes();
    assert_null(PLOY_SCRIPT(world, "Chase"));
    load(PROGRAM);
    ploy_agent prey = spawn("Unit", NULL);
    ploy_script_call room;

    GIVES_NOTHING(PLOY_SCRIPT(world, "Dance"), PLOY_ERROR_ARGUMENT);
    assert_contains(ploy_last_error(world)->message, "Dance");
    GIVES_NOTHING(PLOY_SCRIPT(world, "Chase"), PLOY_ERROR_ARGUMENT);
    assert_contains(ploy_last_error(world)->message, "prey");
    GIVES_NOTHING(PLOY_SCRIPT(world, "Chase", PLOY_AGENT(prey), PLOY_BOOL(true)), PLOY_ERROR_ARGUMENT);
    assert_contains(ploy_last_error(world)->message, "pace");
    GIVES_NOTHING(PLOY_SCRIPT(world, "Tour", PLOY_FLOAT(1)), PLOY_ERROR_ARGUMENT);
    GIVES_NOTHING(PLOY_SCRIPT(world, "Tour", PLOY_INT(1), PLOY_BOOL(true)), PLOY_ERROR_ARGUMENT);
    GIVES_NOTHING(PLOY_SCRIPT(world, "Show", PLOY_INT(1)), PLOY_ERROR_ARGUMENT);
    GIVES_NOTHING(PLOY_SCRIPT(world, "Hurt", PLOY_INT(1)), PLOY_ERROR_ARGUMENT);
    GIVES_NOTHING(ploy_script_plan(world, NULL, "Show", NULL), PLOY_ERROR_ARGUMENT);
    GIVES_NOTHING(ploy_script_plan(world, &room, NULL, NULL), PLOY_ERROR_ARGUMENT);
    assert_null(ploy_script_plan(NULL, &room, "Show", NULL));
}

TEST(an_order_checks_the_types_of_its_agents) {
    load(PROGRAM);
    ploy_agent unit = spawn("Unit", NULL), rock = spawn("Rock", NULL);
    FAILS(PLOY_ORDER(world, rock, PLOY_SCRIPT(world, "Chase", PLOY_AGENT(unit))), PLOY_ERROR_ARGUMENT);
    FAILS(PLOY_ORDER(world, unit, PLOY_SCRIPT(world, "Chase", PLOY_AGENT(rock))), PLOY_ERROR_ARGUMENT);
    FAILS(PLOY_ORDER(world, unit, PLOY_SCRIPT(world, "Chase", PLOY_AGENT(PLOY_NONE))), PLOY_ERROR_GONE);
    FAILS(PLOY_ORDER(world, unit, PLOY_SCRIPT(world, "Dance")), PLOY_ERROR_ARGUMENT);
    run(1);
    expect("");
}

// Events

TEST(an_event_is_sent_emitted_or_posted_by_name) {
    load(PROGRAM);
    ploy_agent elder = spawn("Unit", NULL), younger = spawn("Unit", NULL);
    OK(PLOY_SCRIPT_RAISE(world, younger, "Hurt", PLOY_INT(1), PLOY_AGENT(elder)));
    OK(PLOY_SCRIPT_RAISE(world, PLOY_ANYONE, "Hurt", PLOY_INT(2), PLOY_AGENT(PLOY_NONE), PLOY_INT(4)));
    expect("0 Unit#2: 1 Unit#1 1.5\n"
           "0 Unit#1: 2 none 4\n"
           "0 Unit#2: 2 none 4\n");

    OK(PLOY_SCRIPT_RAISE(ploy_world_post(world, 2), elder, "Hurt", PLOY_INT(3), PLOY_AGENT(elder)));
    run(1);
    expect("");
    run(1);
    assert_contains(journal(), "Unit#1: 3 Unit#1 1.5\n");
}

TEST(a_wrong_event_is_not_raised) {
    allow_mistakes();
    assert_int_not_equal(PLOY_SCRIPT_RAISE(world, PLOY_ANYONE, "Hurt"), PLOY_OK);
    load(PROGRAM);
    ploy_agent unit = spawn("Unit", NULL);
    const ploy_value *by = PLOY_AGENT(unit);
    FAILS(PLOY_SCRIPT_RAISE(world, unit, "Healed"), PLOY_ERROR_ARGUMENT);
    assert_contains(ploy_last_error(world)->message, "Healed");
    FAILS(PLOY_SCRIPT_RAISE(world, unit, "Hurt"), PLOY_ERROR_ARGUMENT);
    FAILS(PLOY_SCRIPT_RAISE(world, unit, "Hurt", PLOY_FLOAT(1), by), PLOY_ERROR_ARGUMENT);
    FAILS(PLOY_SCRIPT_RAISE(world, unit, "Hurt", PLOY_INT(1), by, PLOY_INT(1), PLOY_INT(1)),
          PLOY_ERROR_ARGUMENT);
    FAILS(PLOY_SCRIPT_RAISE(world, PLOY_NONE, "Hurt", PLOY_INT(1), by), PLOY_ERROR_GONE);
    FAILS(ploy_script_raise(world, unit, NULL, NULL), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_script_raise(NULL, unit, "Hurt", NULL), PLOY_ERROR_ARGUMENT);
    expect("");
}

// Constants

static ploy_value constant(const char *name) {
    ploy_value value;
    OK(ploy_constant_get(world, name, &value));
    return value;
}

TEST(a_constant_is_read_in_its_kind) {
    load(PROGRAM);
    assert_true(constant("FULL").kind == PLOY_KIND_INT && constant("FULL").as.i32 == 20);
    assert_true(constant("REST").kind == PLOY_KIND_FLOAT && constant("REST").as.f32 == 1.5F);
}

TEST(code_constants_and_defaults_follow_a_tuned_constant) {
    load(PROGRAM);
    ploy_agent before = spawn("Unit", PLOY_SCRIPT(world, "Show"));
    OK(ploy_constant_set(world, "BASE", PLOY_INT(3)));
    OK(ploy_constant_set(world, "PACE", PLOY_INT(2)));
    assert_int_equal(field_of(before, "hp").as.i32, 20);
    assert_int_equal(field_of(spawn("Unit", PLOY_SCRIPT(world, "Chase", PLOY_AGENT(before))), "hp").as.i32,
                     6);
    assert_int_equal(field_of(spawn("Ogre", NULL), "hp").as.i32, 7);
    OK(PLOY_SCRIPT_RAISE(world, before, "Hurt", PLOY_INT(1), PLOY_AGENT(before)));
    run(2);
    expect("0 Unit#1: 1 Unit#1 2\n"
           "1 Unit#1: 6 2s [1, 3]\n"
           "1 Unit#2: Unit#1 2 halt\n"
           "2 Unit#1: 6 2\n");
}

TEST(a_tuned_constant_stays_until_it_is_given_back) {
    load(PROGRAM);
    OK(ploy_constant_set(world, "FULL", PLOY_INT(5)));
    OK(ploy_constant_set(world, "BASE", PLOY_INT(100)));
    assert_int_equal(constant("FULL").as.i32, 5);
    OK(ploy_constant_set(world, "FULL", NULL));
    assert_int_equal(constant("FULL").as.i32, 200);
    OK(ploy_constant_set(world, "BASE", NULL));
    assert_int_equal(field_of(spawn("Ogre", NULL), "hp").as.i32, 21);
}

TEST(setup_sees_what_was_tuned_before_it) {
    OK(TRY_LOAD("const N = 1\nagent Rock {}\nsetup { repeat N { spawn Rock() } }", .skip_setup = true));
    OK(ploy_constant_set(world, "N", PLOY_INT(4)));
    OK(ploy_script_setup(world));
    assert_int_equal(ploy_agent_count(world, NULL), 4);
}

TEST(tuning_can_divide_by_zero) {
    allow_mistakes();
    load("const PARTS = 4\nconst SHARE = 100 / PARTS");
    OK(ploy_constant_set(world, "PARTS", PLOY_INT(0)));
    assert_int_equal(constant("SHARE").as.i32, 0);
}

static void try_to_tune(void) {
    FAILS(ploy_constant_set(world, "BASE", PLOY_INT(1)), PLOY_ERROR_REFUSED);
    assert_int_equal(constant("BASE").as.i32, 10);
}

TEST(a_wrong_use_of_a_constant_changes_nothing) {
    ploy_value value;
    allow_mistakes();
    assert_int_not_equal(ploy_constant_get(world, "BASE", &value), PLOY_OK);
    assert_int_not_equal(ploy_constant_set(world, "BASE", NULL), PLOY_OK);
    load(PROGRAM);
    uint64_t hash = ploy_world_hash(world);

    FAILS(ploy_constant_get(world, "SPEED", &value), PLOY_ERROR_ARGUMENT);
    assert_contains(ploy_last_error(world)->message, "SPEED");
    FAILS(ploy_constant_get(world, "STEPS", &value), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_constant_get(world, "Unit", &value), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_constant_get(world, NULL, &value), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_constant_get(world, "BASE", NULL), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_constant_get(NULL, "BASE", &value), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_constant_set(world, "SPEED", PLOY_INT(1)), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_constant_set(world, "BASE", PLOY_FLOAT(1)), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_constant_set(world, "STEPS", PLOY_INT(1)), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_constant_set(world, NULL, PLOY_INT(1)), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_constant_set(NULL, "BASE", PLOY_INT(1)), PLOY_ERROR_ARGUMENT);
    assert_int_equal(ploy_world_hash(world), hash);
    inside_a_callback(try_to_tune);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(an_agent_is_born_with_its_named_fields_and_the_other_defaults),
        STAGED(a_wrong_name_or_value_spawns_nothing),
        STAGED(a_plan_takes_arguments_in_order_and_fills_in_defaults),
        STAGED(a_list_parameter_takes_the_values_that_are_left),
        STAGED(a_plan_lies_in_its_room_however_large_the_variables_are),
        STAGED(an_order_with_a_misspelt_plan_names_the_misspelling),
        STAGED(a_wrong_plan_is_refused_with_the_name_of_what_is_wrong),
        STAGED(an_order_checks_the_types_of_its_agents),
        STAGED(an_event_is_sent_emitted_or_posted_by_name),
        STAGED(a_wrong_event_is_not_raised),
        STAGED(a_constant_is_read_in_its_kind),
        STAGED(code_constants_and_defaults_follow_a_tuned_constant),
        STAGED(a_tuned_constant_stays_until_it_is_given_back),
        STAGED(setup_sees_what_was_tuned_before_it),
        STAGED(tuning_can_divide_by_zero),
        STAGED(a_wrong_use_of_a_constant_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
