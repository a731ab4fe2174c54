// Types, events and strategies that the host describes by their declarations.
#include "scene.h"

typedef struct {
    ploy_agent friend;
    bool is_calm;
} Beast;

typedef struct {
    Beast beast;
    int32_t legs;
} Dog;

typedef struct {
    bool is_quick;
    ploy_agent prey;
    ploy_vec3 den;
    uint64_t cry;
    float pause;
    ploy_ticket done;
    int32_t steps;
} Hunt;

#define assert_member(members, index, Struct, member)                                                        \
    (assert_string_equal((members)[index].name, #member),                                                    \
     assert_int_equal((members)[index].offset, offsetof(Struct, member)),                                    \
     assert_int_equal((members)[index].kind, PLOY_KIND_OF(((Struct *)0)->member)))

static ploy_step hunt(ploy_frame *frame, void *state) {
    Hunt *h = state;
    note(frame, "%s %d %s", (const char *)ploy_user(frame), h->steps, ploy_string_text(frame, h->cry));
    return ++h->steps == 2 ? PLOY_SUCCEED : PLOY_CONTINUE;
}

static void end_hunt(ploy_frame *frame, void *state MAYBE_UNUSED) {
    note(frame, "%s", ploy_outcome_name(ploy_last_outcome(frame)));
}

#define HUNT "Hunt(is_quick: bool, prey: Beast, den: vec3, cry: string, pause: duration) for Dog"

static ploy_status bind_all(void) {
    ploy_status status = ploy_type_bind(world, "Beast { var friend: Beast?; var is_calm: bool }");
    if (!status) status = ploy_type_bind(world, "Dog: Beast {\r\n\tvar legs: int\r\n}");
    if (!status) status = ploy_event_bind(world, "Barked(friend: Beast, is_calm: bool)");
    if (status) return status;
    return ploy_strategy_bind(world, HUNT " { var done: ticket; var steps: int }",
                              PLOY_DEF(ploy_strategy, sizeof(Hunt), .update = hunt, .cleanup = end_hunt),
                              "step");
}

TEST(data_is_laid_out_as_a_struct_of_the_same_members) {
    OK(bind_all());
    const ploy_type *dog = ploy_type_find(world, "Dog");
    assert_int_equal(dog->fields_size, sizeof(Dog));
    assert_member(dog->members, 1, Beast, is_calm);
    assert_member(dog->members, 2, Dog, legs);
    assert_int_equal(ploy_event_find(world, "Barked")->payload_size, sizeof(Beast));

    const ploy_strategy *strategy = ploy_strategy_find(world, "Hunt");
    assert_int_equal(strategy->state_size, sizeof(Hunt));
    assert_member(strategy->members, 1, Hunt, prey);
    assert_member(strategy->members, 2, Hunt, den);
    assert_member(strategy->members, 3, Hunt, cry);
    assert_member(strategy->members, 4, Hunt, pause);
    assert_member(strategy->members, 5, Hunt, done);
    assert_member(strategy->members, 6, Hunt, steps);
    assert_string_equal(strategy->for_type->name, "Dog");
    assert_string_equal(strategy->members[1].type->name, "Beast");
}

static void order_hunt(ploy_agent dog, ploy_agent prey) {
    OK(PLOY_ORDER(world, dog,
                  PLOY_SCRIPT(world, "Hunt", PLOY_BOOL(true), PLOY_AGENT(prey), PLOY_VEC3({0}),
                              PLOY_STRING(world, "woof"), PLOY_INT(1))));
}

TEST(bound_strategy_is_ordered_by_name_keeps_its_variables_and_holds_its_agent) {
    OK(bind_all());
    load("host agent Beast {}\nhost agent Dog: Beast {}\nhost strategy " HUNT);
    ploy_agent dog = spawn("Dog", NULL), hare = spawn("Beast", NULL);
    order_hunt(dog, hare);
    run(2);
    expect("1 Dog#1: step 0 woof\n2 Dog#1: step 1 woof\n2 Dog#1: succeeded\n");
    order_hunt(dog, hare);
    run(1);
    OK(ploy_destroy(world, hare));
    expect("3 Dog#1: step 0 woof\n3 Dog#1: lost\n");
}

static ploy_step rest(ploy_frame *frame MAYBE_UNUSED, void *state MAYBE_UNUSED) {
    return PLOY_SUCCEED;
}

static const ploy_strategy resting = {sizeof resting, .update = rest};

TEST(bound_strategy_can_be_for_a_type_of_the_scripts) {
    OK(ploy_strategy_bind(world, "Greet(other: Elf, witness: Elf?) for Elf", &resting, NULL));
    load("agent Elf { idle { Greet(self, none); print(\"greeted\") } }\n"
         "host strategy Greet(other: Elf, witness: Elf?) for Elf\n"
         "setup { spawn Elf() }");
    run(2);
    expect("2 Elf#1: greeted\n");
}

TEST(only_an_interned_string_is_printed_by_a_script) {
    load("agent Elf { var name: string; idle { print(\"{self.name}\") } }");
    assert_int_equal(PLOY_STRING(world, "Ælfrida")->as.u64, ploy_string("Ælfrida"));
    PLOY_SPAWN_NAMED(world, "Elf", {"name", PLOY_UINT64(ploy_string("Ælfrida"))});
    PLOY_SPAWN_NAMED(world, "Elf", {"name", PLOY_UINT64(ploy_string("Wulfrun"))});
    run(1);
    expect("1 Elf#1: Ælfrida\n1 Elf#2: <unknown string>\n");
    assert_int_equal(ploy_string_intern(NULL, NULL), 0);
}

static ploy_step christen(ploy_frame *frame, void *state MAYBE_UNUSED) {
    const char *name = ploy_agent_number(ploy_me(frame)) == 1 ? "Godgifu" : "Leofric, Earl";
    OK(ploy_field_set(frame, ploy_me(frame), "name", PLOY_STRING(frame, name)));
    return PLOY_SUCCEED;
}

TEST(a_string_is_learned_after_the_think_or_the_load_that_it_came_before) {
    OK(ploy_strategy_bind(world, "Christen()", PLOY_DEF(ploy_strategy, .update = christen), NULL));
    uint64_t early = ploy_string_intern(world, "Wulfrun");
    load("host strategy Christen()\n"
         "agent Elf { var name: string; idle { Christen(); print(\"{self.name}\"); wait 9s } }\n"
         "setup { spawn Elf(); spawn Elf() }");
    assert_string_equal(ploy_string_text(world, early), "Wulfrun");
    run(2);
    expect("2 Elf#1: Godgifu\n2 Elf#2: Leofric, Earl\n");
}

TEST(a_text_is_kept_once_and_outlasts_programs) {
    OK(ploy_script_enable(world));
    ploy_snapshot *before = ploy_snapshot_create(world);
    OK(ploy_snapshot_take(world, before));
    uint64_t name = ploy_string_intern(world, "Wulfrun");
    size_t allocations = memory.allocations;
    for (int i = 0; i < 100000; i++) ploy_string_intern(world, "Wulfrun");
    assert_int_equal(memory.allocations, allocations);
    for (int i = 0; i < 2; i++) {
        load("agent Elf {}");
        assert_string_equal(ploy_string_text(world, name), "Wulfrun");
        OK(ploy_snapshot_restore(world, before));
    }
}

static void next_dish(ploy_frame *frame MAYBE_UNUSED, const ploy_value *args, ploy_value *result) {
    result->as.i32 = args[0].as.i32 + 1;
}

TEST(the_game_writes_int_for_an_enum) {
    OK(ploy_function_bind(world, "after(dish: int) -> int", next_dish, NULL));
    OK(ploy_event_bind(world, "Served(dish: int)"));
    load("enum Dish { Soup, Pie }\nhost fn after(dish: Dish) -> Dish\nhost event Served(dish: Dish)\n"
         "agent Cook { idle { print(\"{after(Dish.Soup)}\") } }\nsetup { spawn Cook() }");
    run(1);
    expect("1 Cook#1: Pie\n");
}

TEST(the_name_of_an_enum_in_the_games_event_gets_a_hint) {
    allow_mistakes();
    OK(ploy_event_bind(world, "Served(dish: Dish)"));
    assert_int_equal(try_load("enum Dish { Soup }\nhost event Served(dish: Dish)", NULL), PLOY_ERROR_FORMAT);
    assert_contains(error_at(0)->text, "`int` for an enum");
}

#define REFUSED(call, part)                                                                                  \
    (FAILS(call, PLOY_ERROR_FORMAT), assert_contains(ploy_last_error(world)->message, part))

TEST(declaration_that_cannot_be_described_says_why) {
    REFUSED(ploy_type_bind(world, "Unit { var hp: int = 3 }"), "`hp` cannot have a default");
    REFUSED(ploy_type_bind(world, "Unit { var hp: int = 3 }"), "a script's type that is derived from this");
    REFUSED(ploy_strategy_bind(world, "Walk(n: int = 3)", NULL, NULL), "in the script's declaration");
    REFUSED(ploy_type_bind(world, "Unit { var hp: integer }"), "`integer` is no type");
    REFUSED(ploy_type_bind(world, "Unit { idle { fail } }"), "`Unit` can have only lines like");
    REFUSED(ploy_type_bind(world, "Unit: Body {}"), "`Body` is no type of the game");
    REFUSED(ploy_event_bind(world, "Seen(all: int[4])"), "`all` cannot be a list");
    REFUSED(ploy_event_bind(world, "Seen() event Other()"), "is not like `Landed(speed: float)`");
    REFUSED(ploy_event_bind(world, ""), "is not like");
    REFUSED(ploy_strategy_bind(world, "Walk() { wait 1 tick }", &resting, NULL), "only lines like");
    REFUSED(ploy_strategy_bind(world, "Walk() { var x = 1 }", &resting, NULL), "only lines like");
    FAILS(ploy_strategy_bind(world, "Walk()", NULL, NULL), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_strategy_bind(world, "Walk(x: int)", PLOY_DEF(ploy_strategy, 8, .update = rest), NULL),
          PLOY_ERROR_ARGUMENT);
    assert_contains(ploy_last_error(world)->message, "has 4 bytes, and not 8");
    FAILS(ploy_event_bind(world, "Seen(a: int, a: int)"), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_type_bind(world, NULL), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_type_bind(NULL, "Unit {}"), PLOY_ERROR_ARGUMENT);
    assert_null(ploy_type_find(world, "Unit"));
}

TEST(each_allocation_can_fail) {
    for (size_t n = 1, failures = 1; failures; n++) {
        scene_open(NULL);
        allow_mistakes();
        memory.fail_at = memory.allocations + n;
        ploy_status status = bind_all();
        failures = memory.failures;
        assert_int_equal(status, failures ? PLOY_ERROR_MEMORY : PLOY_OK);
        memory.fail_at = 0;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(data_is_laid_out_as_a_struct_of_the_same_members),
        STAGED(bound_strategy_is_ordered_by_name_keeps_its_variables_and_holds_its_agent),
        STAGED(bound_strategy_can_be_for_a_type_of_the_scripts),
        STAGED(a_string_is_learned_after_the_think_or_the_load_that_it_came_before),
        STAGED(a_text_is_kept_once_and_outlasts_programs),
        STAGED(only_an_interned_string_is_printed_by_a_script),
        STAGED(the_game_writes_int_for_an_enum),
        STAGED(the_name_of_an_enum_in_the_games_event_gets_a_hint),
        STAGED(declaration_that_cannot_be_described_says_why),
        STAGED(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
