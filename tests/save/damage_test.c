// Damage that the checksum does not show: a save is refused, or gives a world that runs without a fault.
//
// The sanitizers and the test allocator are the judges. For a long hunt, set PLOY_SEEDS.
#include "support/fair.h"
#include "support/vandal.h"

static void take_up(Vandal *v, ploy_world *world) {
    ploy_bytes save;
    OK(ploy_world_save(world, &save));
    assert_true(vandal_take_up(v, save, PL_SAVE_MAGIC));
}

static void look_at_everything(fair *f) {
    char text[256];
    fair_state(f);
    for (ploy_span span = {0}; ploy_span_next(f->world, NULL, &span);) {
        for (size_t i = 0; i < span.count; i++) {
            if (span.agents[i].bits) ploy_agent_print(f->world, span.agents[i], text, sizeof text);
        }
    }
    ploy_world_save(f->world, &(ploy_bytes){0});
}

static void ignore_change(void *user, const ploy_change *change) {
    (void)user, (void)change;
}

// Whether it was loaded.
static bool offer(fair *f, ploy_bytes save, bool is_lenient) {
    int64_t tick = ploy_now(f->world);
    ploy_status status = ploy_world_load(
        f->world, save.data, save.size,
        PLOY_DEF(ploy_load_def, ignore_change, .keep_limits = is_lenient, .destroy_unknown = is_lenient));
    if (status) {
        assert_int_equal(status, PLOY_ERROR_FORMAT);
        assert_int_equal(ploy_now(f->world), tick);
        return false;
    }
    if (is_lenient) look_at_everything(f);
    fair_run(f, 10);
    if (!is_lenient) look_at_everything(f);
    return true;
}

TEST(a_damaged_save_is_refused_or_runs) {
    enum { TRIES = 150 };
    static Vandal v;
    uint64_t loaded = 0, seeds = fair_seeds(8);
    for (uint64_t seed = 0; seed < seeds; seed++) {
        fair source, f;
        fair_open(&source, fair_variant(seed));
        fair_run(&source, 10 + (int)(seed % 41));
        take_up(&v, source.world);
        v.stream = seed << 32;
        fair_open(&f, source.def);
        for (int i = 0; i < TRIES; i++) {
            vandal_plan_wounds(&v);
            loaded += offer(&f, vandal_damage(&v), i % 4 == 0);
        }
        fair_close(&f);
        vandal_lay_down(&v);
        fair_close(&source);
    }
    // It is only worth running if much gets through, and much does not.
    assert_in_range(loaded, seeds * TRIES / 5, seeds * TRIES * 9 / 10);
}

TEST(a_plan_that_has_lost_its_arguments_fails_as_it_starts) {
    static PLOY_BARE_TYPE(Pawn);
    static Vandal v;
    ploy_world *world = ploy_world_create(NULL, NULL);
    OK(PLOY_REGISTER(world, &Pawn_type));
    ploy_agent pawn = ploy_spawn(world, &Pawn_type, NULL);
    OK(PLOY_ORDER(world, pawn, PLOY_CLAIM(pawn, PLOY_WAIT(PLOY_TICKS(9)))));
    take_up(&v, world);
    const struct Place *place = v.places;
    while (strcmp(place->item.key, "state") != 0) place++;
    v.wounds[0] = (Wound){place->item.at, DROP};

    ploy_bytes save = vandal_damage(&v);
    OK(ploy_world_load(world, save.data, save.size, NULL));
    OK(ploy_world_tick(world, 1));
    assert_int_equal(ploy_trace_count(world, PLOY_TRACE_FAILED), 1);
    vandal_lay_down(&v);
    OK(ploy_world_free(world));
}

static ploy_step stand(ploy_frame *frame, void *state) {
    (void)state;
    return ploy_sleep(frame);
}

TEST(a_spare_root_is_refused_even_if_its_strategy_is_gone) {
    static PLOY_BARE_TYPE(Pawn);
    static PLOY_BARE_STRATEGY(Stand, .update = stand);
    static Vandal v;
    ploy_world *world = ploy_world_create(NULL, NULL), *later = ploy_world_create(NULL, NULL);
    OK(PLOY_REGISTER(world, &Pawn_type, &Stand_strategy));
    OK(PLOY_REGISTER(later, &Pawn_type));
    OK(PLOY_ORDER(world, ploy_spawn(world, &Pawn_type, NULL), PLOY_JUST(Stand)));
    take_up(&v, world);
    const struct Place *place = v.places;
    while (strcmp(place->item.key, "strategy") != 0) place++;
    v.wounds[0] = (Wound){place->item.at, GRAFT, {"spare", 1, TAG_YES}};

    ploy_bytes save = vandal_damage(&v);
    assert_int_equal(ploy_world_load(world, save.data, save.size, NULL), PLOY_ERROR_FORMAT);
    assert_int_equal(ploy_world_load(later, save.data, save.size, NULL), PLOY_ERROR_FORMAT);
    vandal_lay_down(&v);
    OK(ploy_world_free(world));
    OK(ploy_world_free(later));
}

TEST(an_await_of_a_frame_that_does_not_wait_is_refused) {
    static PLOY_BARE_TYPE(Pawn);
    static Vandal v;
    ploy_world *world = ploy_world_create(NULL, NULL);
    OK(PLOY_REGISTER(world, &Pawn_type));
    OK(PLOY_ORDER(world, ploy_spawn(world, &Pawn_type, NULL), PLOY_AWAIT(ploy_destroyed)));
    OK(ploy_world_tick(world, 1));
    take_up(&v, world);
    ploy_bytes save = vandal_damage(&v);
    OK(ploy_world_load(world, save.data, save.size, NULL));

    const struct Place *place = v.places;
    while (strcmp(place->item.key, "awaiting") != 0) place++;
    v.wounds[0] = (Wound){place->item.at, DROP};
    save = vandal_damage(&v);
    assert_int_equal(ploy_world_load(world, save.data, save.size, NULL), PLOY_ERROR_FORMAT);
    vandal_lay_down(&v);
    OK(ploy_world_free(world));
}

TEST(a_clause_that_is_connected_twice_is_refused) {
    static const ploy_source source = {"main.ploy", "event Ping(); agent Pawn {}\n"
                                                    "strategy Main() { on Ping {}; wait 9 ticks }\n"
                                                    "setup { spawn Pawn() doing Main() }\n"};
    static Vandal v;
    ploy_world *world = ploy_world_create(NULL, NULL);
    OK(ploy_script_load(world, PLOY_DEF(ploy_script_def, 1, &source)));
    OK(ploy_world_tick(world, 1));
    take_up(&v, world);
    ploy_bytes save = vandal_damage(&v);
    OK(ploy_world_load(world, save.data, save.size, NULL));

    const struct Place *place = v.places;
    while (!place->item.key || strcmp(place->item.key, "links") != 0) place++;
    v.wounds[0] = (Wound){place[1].item.at, REPEAT};
    save = vandal_damage(&v);
    assert_int_equal(ploy_world_load(world, save.data, save.size, NULL), PLOY_ERROR_FORMAT);
    assert_non_null(strstr(ploy_last_error(world)->message, "`number`"));
    vandal_lay_down(&v);
    OK(ploy_world_free(world));
}

TEST(a_posted_await_that_is_removed_keeps_no_event) {
    static PLOY_BARE_TYPE(Pawn);
    static Vandal v;
    ploy_world *world = ploy_world_create(NULL, NULL);
    OK(PLOY_REGISTER(world, &Pawn_type));
    ploy_agent pawn = ploy_spawn(world, &Pawn_type, NULL);
    OK(PLOY_ORDER(ploy_world_post(world, 1), pawn, PLOY_AWAIT(ploy_destroyed)));
    take_up(&v, world);
    const struct Place *place = v.places;
    while (strcmp(place->item.key, "strategy") != 0) place++;
    v.wounds[0] = (Wound){place->item.at, GRAFT, {"is_test", 1, TAG_YES}};
    ploy_bytes save = vandal_damage(&v);
    OK(ploy_world_load(world, save.data, save.size, NULL));
    vandal_lay_down(&v);

    uint64_t hash = ploy_world_hash(world);
    take_up(&v, world);
    for (place = v.places; place < v.places + v.place_count; place++)
        assert_string_not_equal(place->item.key, "event");
    save = vandal_damage(&v);
    OK(ploy_world_load(world, save.data, save.size, NULL));
    assert_int_equal(ploy_world_hash(world), hash);
    vandal_lay_down(&v);
    OK(ploy_world_free(world));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_save_is_refused_or_runs),
        cmocka_unit_test(a_plan_that_has_lost_its_arguments_fails_as_it_starts),
        cmocka_unit_test(a_spare_root_is_refused_even_if_its_strategy_is_gone),
        cmocka_unit_test(an_await_of_a_frame_that_does_not_wait_is_refused),
        cmocka_unit_test(a_clause_that_is_connected_twice_is_refused),
        cmocka_unit_test(a_posted_await_that_is_removed_keeps_no_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
