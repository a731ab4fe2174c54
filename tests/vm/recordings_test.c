// Recording a host that does all that a host can, and playing that again.
#include "scene.h"

// The game

typedef struct Body {
    int32_t hp;
    ploy_ticket ticket;
} Body;
PLOY_TYPE(Body, PLOY_MEMBERS(PLOY_FIELD(Body, hp), PLOY_FIELD(Body, ticket)));

typedef struct Cheer {
    int32_t volume;
} Cheer;
PLOY_EVENT(Cheer, PLOY_MEMBERS(PLOY_FIELD(Cheer, volume)));

static ploy_step animate(ploy_frame *frame, void *state) {
    (void)state;
    if (ploy_last_outcome(frame)) return ploy_pass_on(frame);
    PLOY_SELF(frame, Body)->ticket = ploy_ticket_take(frame);
    return ploy_ticket_wait(frame);
}
static const ploy_strategy Animate_strategy = {sizeof(ploy_strategy), .name = "Animate",
                                               .describes = PLOY_DESCRIBES_STRATEGY, .update = animate};

typedef struct Weather {
    int32_t wind, cheers;
} Weather;
static const ploy_member weather_members[] = {PLOY_FIELD(Weather, wind), PLOY_FIELD(Weather, cheers), {0}};
static Weather weather;
static unsigned char tiles[13];
static int sounds;

static void wind(ploy_frame *frame, const ploy_value *args, ploy_value *result) {
    (void)frame, (void)args;
    result->as.i32 = weather.wind + tiles[3];
}

static void hear_cheer(ploy_context *context, void *user, const void *payload) {
    (void)user;
    weather.cheers += ((const Cheer *)payload)->volume + (int32_t)ploy_random_below(context, 5);
    sounds += !ploy_resimulating(context);
}

#define MINDS(pause)                                                                                         \
    "const STRIDE = 1\n"                                                                                     \
    "host agent Body { var hp: int }\n"                                                                      \
    "host strategy Animate() for Body\n"                                                                     \
    "host fn wind() -> int reads announced\n"                                                                \
    "host command Cheer(volume: int)\n"                                                                      \
    "event Hurt(amount: int)\n"                                                                              \
    "strategy Rest(length: int) for Walker { defer { self.steps += 100 }\n" pause "}\n"                      \
    "agent Walker: Body {\n"                                                                                 \
    "    var steps: int\n"                                                                                   \
    "    on Hurt(amount) { self.hp -= amount; Cheer(amount) }\n"                                             \
    "    idle { until wind() > 7 { Animate() }; self.steps += STRIDE + wind(); Rest(random(1, 4)) }\n"       \
    "}\n"
static const char *const minds[] = {MINDS("wait length ticks"), MINDS("wait 1 tick; wait length ticks")};

static void open_game(uint64_t seed) {
    REOPEN(.seed = seed, .first_run = 2);
    weather = (Weather){0};
    memset(tiles, 0, sizeof tiles);
    sounds = 0;
    OK(PLOY_REGISTER(world, &Body_type, &Cheer_event, &Animate_strategy));
    OK(ploy_function_bind(world, "wind() -> int reads announced", wind, NULL));
    OK(ploy_keeper_register(world, PLOY_DEF(ploy_keeper_def, .name = "weather", .user = &weather,
                                            .byte_count = sizeof weather, .members = weather_members)));
    OK(ploy_keeper_register(
        world, PLOY_DEF(ploy_keeper_def, .name = "tiles", .user = tiles, .byte_count = sizeof tiles)));
    assert_true(ploy_listen(world, &Cheer_event, PLOY_ANYONE, hear_cheer, NULL).bits);
}

static void start_game(uint64_t seed) {
    open_game(seed);
    load(minds[0]);
    for (int i = 0; i < 3; i++) spawn("Walker", NULL);
}

// The game's own systems.
static ploy_status play_round(void *user, ploy_world *played, double seconds) {
    (void)user;
    for (ploy_span span = {0}; ploy_span_next(played, &Body_type, &span);) {
        for (size_t i = 0; i < span.count; i++) {
            if (span.agents[i].bits)
                PLOY_WRITE(played, span.agents[i], Body)->hp += (int32_t)ploy_random_below(played, 3);
        }
    }
    tiles[5]++;
    return ploy_world_tick(played, seconds);
}

// Tapes

typedef struct Tape {
    unsigned char bytes[1 << 20];
    size_t size, room, pieces, ends[4096];
} Tape;
static Tape tape, other_tape;

static bool write_to_tape(void *user, const void *bytes, size_t count) {
    Tape *to = user;
    if (count > to->room - to->size) return false;
    memcpy(to->bytes + to->size, bytes, count);
    to->ends[to->pieces++] = to->size += count;
    return true;
}

static ploy_status try_record(Tape *to, size_t room, uint32_t key_interval) {
    to->size = to->pieces = 0;
    to->room = room;
    return ploy_record_begin(world, PLOY_DEF(ploy_record_def, .key_interval = key_interval,
                                             .write = write_to_tape, .write_user = to));
}

static void record(Tape *to) {
    OK(try_record(to, sizeof to->bytes, 10));
}

static ploy_bytes bytes_of(const Tape *of) {
    return (ploy_bytes){of->bytes, of->size};
}

static ploy_replay *try_replay(ploy_bytes recording) {
    return ploy_replay_open(world, PLOY_DEF(ploy_replay_def, .recording = recording, .round = play_round));
}

// In a new world with another seed and no scripts.
static ploy_replay *replay_of(const Tape *of) {
    open_game(999);
    ploy_replay *replay = try_replay(bytes_of(of));
    assert_non_null(replay);
    return replay;
}

static ploy_recording_info inspect(size_t size) {
    ploy_recording_info info = {sizeof info};
    OK(ploy_recording_inspect(tape.bytes, size, &info, NULL, NULL));
    return info;
}

// All that a replay must bring back, also what the world's hash leaves out.
static uint64_t state_of_game(void) {
    uint64_t sum = ploy_world_hash(world) + (uint64_t)weather.wind * 3 + (uint64_t)weather.cheers * 1009;
    for (size_t i = 0; i < sizeof tiles; i++) sum = sum * 31 + tiles[i];
    for (ploy_span span = {0}; ploy_span_next(world, NULL, &span);) {
        for (size_t i = 0; i < span.count; i++)
            sum += span.agents[i].bits * (1 + ploy_host_value(world, span.agents[i]));
    }
    return sum;
}

// A host that does anything

static ploy_agent any_agent(uint64_t *stream) {
    uint32_t skipped = draw(stream, ploy_agent_count(world, NULL));
    for (ploy_span span = {0}; ploy_span_next(world, NULL, &span);) {
        for (size_t i = 0; i < span.count; i++) {
            if (span.agents[i].bits && !skipped--) return span.agents[i];
        }
    }
    return PLOY_NONE;
}

static void affect_somebody(ploy_context *context, uint64_t *stream) {
    ploy_agent agent = any_agent(stream);
    int32_t number = 1 + (int32_t)draw(stream, 6);
    ploy_script_call room;
    const ploy_plan *rest =
        ploy_script_plan(world, &room, "Rest", (const ploy_value *const[]){PLOY_INT(number), NULL});
    switch (draw(stream, 11)) {
    case 0:
        ploy_spawn(
            context, ploy_type_find(world, "Walker"),
            PLOY_DEF(ploy_spawn_def, .doing = number > 3 ? rest : NULL, .host_value = (uint64_t)number));
        break;
    case 1:
        if (ploy_agent_count(world, NULL) > 4 && context == world) OK(ploy_destroy(context, agent));
        break;
    case 2:
        ploy_order(context, agent, PLOY_LIST(rest, rest), PLOY_DEF(ploy_order_def, .queued = number > 2));
        break;
    case 3: ploy_interrupt(context, agent, rest, PLOY_DEF(ploy_interrupt_def, .priority = number)); break;
    case 4:
        ploy_script_raise(context, number > 3 ? PLOY_ANYONE : agent, "Hurt",
                          (const ploy_value *const[]){PLOY_INT(number), NULL});
        break;
    case 5: OK(ploy_command(context, &Cheer_event, &(Cheer){number})); break;
    case 6: OK(ploy_field_set(context, agent, "steps", PLOY_INT(number))); break;
    case 7: ploy_ticket_complete(context, PLOY_READ(world, agent, Body)->ticket, NULL); break;
    case 8: ploy_ticket_fail(context, PLOY_READ(world, agent, Body)->ticket); break;
    case 9: ploy_task_cancel(context, agent, (uint32_t)number % 2); break;
    default: OK(ploy_orders_cancel(context, agent)); break;
    }
}

static void do_anything(uint64_t *stream) {
    int32_t number = (int32_t)draw(stream, 10);
    switch (draw(stream, 14)) {
    case 0: PLOY_WRITE(world, any_agent(stream), Body)->hp = number; break;
    case 1: OK(ploy_host_value_set(world, any_agent(stream), (uint64_t)number)); break;
    case 2: ploy_random(world); break;
    case 3: OK(ploy_world_cap_deliveries(world, (uint32_t)number % 3)); break;
    case 4: OK(ploy_constant_set(world, "STRIDE", number ? PLOY_INT(number) : NULL)); break;
    case 5:
        weather.wind = number;
        OK(ploy_announce(world));
        break;
    case 6:
        tiles[3] = (unsigned char)(number % 3);
        OK(ploy_announce(world));
        break;
    case 7:
        if (number < 2)
            OK(ploy_script_reload(world, PLOY_DEF(ploy_script_def, .source_count = 1,
                                                  .sources = &(ploy_source){"main.ploy", minds[number]})));
        break;
    case 8:
    case 9: affect_somebody(ploy_world_post(world, ploy_now(world) + 1 + number), stream); break;
    default: affect_somebody(world, stream); break;
    }
}

enum { TICKS = 45 };
static uint64_t states[TICKS + 1], last_state;

// It rolls back now and then, to a snapshot that may be of a line that it has left before.
static void record_a_restless_host(uint64_t seed) {
    static uint64_t states_then[2][TICKS + 1];
    uint64_t stream = seed;
    start_game(seed);
    allow_mistakes();
    record(&tape);
    states[0] = state_of_game();
    ploy_snapshot *snapshots[2] = {ploy_snapshot_create(world), ploy_snapshot_create(world)};
    for (int restores = 0; ploy_now(world) < TICKS;) {
        for (uint32_t deeds = draw(&stream, 5); deeds; deeds--) do_anything(&stream);
        uint32_t which = draw(&stream, 2), choice = draw(&stream, 12);
        if (choice == 0) {
            OK(ploy_snapshot_take(world, snapshots[which]));
            memcpy(states_then[which], states, sizeof states);
        } else if (choice == 1 && ploy_snapshot_tick(snapshots[which]) >= 0 && restores++ < 5) {
            OK(ploy_snapshot_restore(world, snapshots[which]));
            memcpy(states, states_then[which], sizeof states);
        } else {
            OK(choice % 2 ? ploy_world_round(world, play_round, NULL, 0.1)
                          : ploy_world_tick(world, 0.01 * choice));
            states[ploy_now(world)] = state_of_game();
        }
    }
    for (int deeds = 0; deeds < 3; deeds++) do_anything(&stream);
    last_state = state_of_game();
    OK(ploy_record_end(world));
}

TEST(a_replay_passes_through_every_state_that_was_not_undone) {
    for (uint64_t seed = 1; seed <= 60; seed++) {
        record_a_restless_host(seed);
        ploy_replay *replay = replay_of(&tape);
        allow_mistakes();
        for (int tick = 0; tick <= TICKS; tick++) {
            assert_int_equal(ploy_now(world), tick);
            assert_int_equal(state_of_game(), states[tick]);
            if (tick < TICKS || !ploy_replay_is_over(replay)) OK(ploy_replay_next(replay));
        }
        assert_true(ploy_replay_is_over(replay));
        assert_int_equal(state_of_game(), last_state);
        assert_int_equal(ploy_replay_next(replay), PLOY_ERROR_GONE);
    }
}

TEST(a_seek_comes_to_any_tick_from_any_other_and_makes_no_sound) {
    for (uint64_t seed = 100; seed < 115; seed++) {
        record_a_restless_host(seed);
        ploy_replay *replay = replay_of(&tape);
        allow_mistakes();
        for (uint64_t stream = seed, seeks = 0; seeks < 20; seeks++) {
            uint32_t tick = draw(&stream, TICKS + 1);
            if (seeks % 4 == 0) PLOY_WRITE(world, any_agent(&stream), Body)->hp = -1;
            OK(ploy_replay_seek(replay, tick));
            assert_int_equal(state_of_game(), states[tick]);
            assert_false(ploy_resimulating(world));
        }
        assert_int_equal(sounds, 0);
        FAILS(ploy_replay_seek(replay, TICKS + 1), PLOY_ERROR_ARGUMENT);
        assert_contains(ploy_last_error(world)->message, "no tick 46; it goes from 0 to 45");
    }
}

static int rounds_played;
static ploy_status count_round(void *user, ploy_world *played, double seconds) {
    rounds_played++;
    return play_round(user, played, seconds);
}

TEST(a_seek_plays_only_from_the_last_key_frame) {
    start_game(1);
    record(&tape);
    for (int i = 0; i < 50; i++) OK(ploy_world_round(world, play_round, NULL, 0.1));
    open_game(2);
    ploy_replay *replay = ploy_replay_open(
        world, PLOY_DEF(ploy_replay_def, .recording = bytes_of(&tape), .round = count_round));
    const int goals[][2] = {{43, 3}, {47, 4}, {20, 0}, {5, 5}}; // the tick, and the rounds on the way
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        rounds_played = 0;
        OK(ploy_replay_seek(replay, goals[i][0]));
        assert_int_equal(rounds_played, goals[i][1]);
    }
}

TEST(the_calls_of_a_round_take_no_room) {
    size_t sizes[2];
    for (int many = 0; many < 2; many++) {
        start_game(1);
        for (int i = 0; many && i < 100; i++) spawn("Walker", NULL);
        record(&tape);
        OK(ploy_world_round(world, play_round, NULL, 0.1));
        sizes[many] = tape.size - tape.ends[0];
    }
    assert_int_equal(sizes[0], sizes[1]);
    open_game(1);
    GIVES_NOTHING(ploy_replay_open(world, PLOY_DEF(ploy_replay_def, .recording = bytes_of(&tape))),
                  PLOY_ERROR_FORMAT);
    assert_contains(ploy_last_error(world)->message, "rounds");
    assert_int_equal(ploy_agent_count(world, NULL), 0);
}

static ploy_status round_with_a_restore(void *snapshot, ploy_world *played, double seconds) {
    OK(ploy_snapshot_restore(played, snapshot));
    return ploy_world_tick(played, seconds);
}

TEST(what_no_call_describes_is_recorded_as_a_state) {
    start_game(1);
    ploy_snapshot *early = ploy_snapshot_create(world);
    run(2);
    OK(ploy_snapshot_take(world, early));
    ploy_bytes save;
    run(3);
    OK(ploy_world_save(world, &save));
    record(&tape);
    uint64_t seen[4];
    for (int jump = 0; jump < 4; jump++) {
        if (jump == 1) OK(ploy_snapshot_restore(world, early));
        if (jump == 2) OK(ploy_world_load(world, save.data, save.size, NULL));
        if (jump == 3) OK(ploy_world_round(world, round_with_a_restore, early, 0.5));
        set_int(spawn("Walker", NULL), "hp", jump);
        run(1);
        seen[jump] = state_of_game();
    }
    ploy_replay *replay = replay_of(&tape);
    for (int jump = 0; jump < 4; jump++) {
        OK(ploy_replay_next(replay));
        assert_int_equal(state_of_game(), seen[jump]);
    }
    assert_true(ploy_replay_is_over(replay));
    OK(ploy_replay_seek(replay, 6));
    assert_int_equal(state_of_game(), seen[2]);
}

TEST(a_write_is_recorded_whatever_calls_its_pointer_outlasts) {
    start_game(1);
    ploy_agent walker = spawn("Walker", NULL);
    record(&tape);
    for (int32_t call = 0; call < 4; call++) {
        Body *body = PLOY_WRITE(world, walker, Body);
        OK(call == 0   ? ploy_host_value_set(world, walker, 5)
           : call == 1 ? ploy_announce(world)
           : call == 2 ? ploy_destroy(ploy_world_post(world, 99), walker)
                       : ploy_constant_set(world, "STRIDE", PLOY_INT(2)));
        body->hp = 70 + call;
        run(1);
    }
    ploy_replay *replay = replay_of(&tape);
    for (int32_t call = 0; call < 4; call++) {
        OK(ploy_replay_next(replay));
        assert_int_equal(field_of(walker, "hp").as.i32, 70 + call);
    }
}

TEST(scripts_that_are_first_loaded_in_a_recording_set_up_again) {
    open_game(5);
    record(&tape);
    load("agent A { var n: int\nidle { self.n += 1 } }\nsetup { spawn A(n: random(0, 1000)) }");
    run(2);
    uint64_t seen = state_of_game();
    OK(ploy_replay_seek(replay_of(&tape), 2));
    assert_int_equal(state_of_game(), seen);
}

// Desyncs

static ploy_status round_with_a_slip(void *slip, ploy_world *played, double seconds) {
    if (ploy_now(played) == 6) ++*(unsigned char *)slip;
    return play_round(NULL, played, seconds);
}

TEST(a_replay_names_the_tick_and_the_keeper_that_diverge) {
    start_game(1);
    record(&tape);
    for (int i = 0; i < 9; i++) OK(ploy_world_round(world, play_round, NULL, 0.1));
    const struct {
        unsigned char *slip;
        const char *message;
    } cases[] = {{&tiles[12], "after tick 7 the keeper `tiles`"}, {NULL, "after tick 7 the world"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        open_game(1);
        unsigned char harmless;
        ploy_replay *replay = ploy_replay_open(
            world, PLOY_DEF(ploy_replay_def, .recording = bytes_of(&tape), .round = round_with_a_slip,
                            .round_user = cases[i].slip ? cases[i].slip : &harmless));
        harmless = 0;
        OK(ploy_replay_seek(replay, 6));
        if (!cases[i].slip) ploy_random(world);
        FAILS(ploy_replay_next(replay), PLOY_ERROR_DIVERGED);
        assert_contains(ploy_last_error(world)->message, cases[i].message);
        assert_int_equal(ploy_now(world), 7);
    }
}

// A game of `ticks` that is recorded from `first` on, and is meddled with before the tick `meddled`.
static void record_game(Tape *to, int first, int ticks, int meddled, void (*meddle)(void)) {
    start_game(1);
    for (int tick = 1; tick <= ticks; tick++) {
        if (tick == first + 1) record(to);
        if (tick == meddled) meddle();
        run(1);
    }
    OK(ploy_record_end(world));
}

static void spawn_one(void) {
    spawn("Walker", NULL);
}

static void dig(void) {
    tiles[0] = 1;
}

static void expect_parting(ploy_parting expected, int64_t expected_tick) {
    ploy_parting parting;
    int64_t tick;
    OK(ploy_recordings_compare(bytes_of(&tape), bytes_of(&other_tape), &parting, &tick, NULL, NULL));
    assert_int_equal(parting, expected);
    assert_int_equal(tick, expected_tick);
}

TEST(two_recordings_part_at_the_first_tick_that_differs) {
    record_game(&tape, 0, 30, 0, NULL);
    record_game(&other_tape, 5, 25, 0, NULL);
    expect_parting(PLOY_PARTING_NONE, 25);
    record_game(&other_tape, 0, 40, 17, spawn_one);
    expect_parting(PLOY_PARTING_WORLD, 17);
    record_game(&other_tape, 3, 40, 12, dig);
    expect_parting(PLOY_PARTING_KEEPERS, 12);
    record_game(&other_tape, 35, 40, 0, NULL);
    expect_parting(PLOY_PARTING_APART, -1);
    start_game(2);
    record(&other_tape);
    OK(ploy_record_end(world));
    expect_parting(PLOY_PARTING_WORLD, 0);
}

// Bad recordings

TEST(a_recording_that_is_cut_anywhere_has_its_whole_pieces) {
    record_game(&tape, 0, 3, 0, NULL);
    assert_int_equal(tape.pieces, 5);
    assert_false(inspect(tape.size).is_cut_short);
    ploy_error error;
    for (size_t size = 0, whole = 0; size < tape.size; size++) {
        whole += size == tape.ends[whole];
        if (!whole) {
            assert_int_equal(ploy_recording_inspect(tape.bytes, size,
                                                    &(ploy_recording_info){sizeof(ploy_recording_info)}, NULL,
                                                    &error),
                             PLOY_ERROR_FORMAT);
            assert_contains(error.message, size ? "cut short" : "empty");
            continue;
        }
        assert_true(inspect(size).is_cut_short);
        assert_int_equal(inspect(size).last_tick, whole - 1);
    }
    // A file system may leave zeros for what it had not written.
    memset(tape.bytes + tape.ends[2] + 30, 0, tape.size - tape.ends[2] - 30);
    assert_int_equal(inspect(tape.size).last_tick, 2);
}

TEST(a_damaged_recording_is_refused_and_the_world_is_as_it_was) {
    record_game(&tape, 0, 3, 2, spawn_one);
    start_game(7);
    run(1);
    uint64_t before = state_of_game();
    // The length of the last piece is left out, since a greater one is just what a cut looks like.
    for (size_t at = 0; at < tape.size; at += at == tape.ends[tape.pieces - 2] + 11 ? 5 : 1) {
        tape.bytes[at] ^= 0x10;
        GIVES_NOTHING(try_replay(bytes_of(&tape)), PLOY_ERROR_FORMAT);
        tape.bytes[at] ^= 0x10;
    }
    GIVES_NOTHING(try_replay((ploy_bytes){tape.bytes, tape.size + 1}), PLOY_ERROR_FORMAT);
    GIVES_NOTHING(try_replay(inspect(tape.size).start), PLOY_ERROR_FORMAT);
    assert_contains(ploy_last_error(world)->message, "it is a save, not a recording");
    assert_int_equal(state_of_game(), before);
    assert_non_null(try_replay(bytes_of(&tape)));
}

TEST(the_calls_before_a_tick_are_written_before_it_runs) {
    start_game(1);
    record(&tape);
    spawn_one();
    run(1);
    tape.size = tape.ends[tape.pieces - 2];
    other_tape = tape;
    OK(ploy_replay_next(replay_of(&other_tape)));
    assert_int_equal(ploy_now(world), 0);
    assert_int_equal(ploy_agent_count(world, NULL), 4);
}

TEST(a_full_disk_stops_the_recording_and_not_the_game) {
    record_game(&other_tape, 0, 20, 0, NULL);
    uint64_t unhindered = state_of_game();
    start_game(1);
    FAILS(try_record(&tape, 10, 10), PLOY_ERROR_FILE);
    OK(try_record(&tape, other_tape.ends[4] + 10, 10));
    run(20);
    assert_int_equal(state_of_game(), unhindered);
    assert_contains(last_traced(PLOY_TRACE_ERROR)->message, "could not be written");
    FAILS(ploy_record_end(world), PLOY_ERROR_FILE);
    assert_int_equal(inspect(tape.size).last_tick, 4);
}

// Misuse and memory

static ploy_replay *current_replay;
static void misuse_recordings(void) {
    FAILS(try_record(&other_tape, 1, 1), PLOY_ERROR_REFUSED);
    FAILS(ploy_record_end(world), PLOY_ERROR_REFUSED);
    GIVES_NOTHING(try_replay(bytes_of(&tape)), PLOY_ERROR_REFUSED);
    if (!current_replay) return;
    FAILS(ploy_replay_next(current_replay), PLOY_ERROR_REFUSED);
    FAILS(ploy_replay_seek(current_replay, 0), PLOY_ERROR_REFUSED);
}

static ploy_status round_that_misuses(void *user, ploy_world *played, double seconds) {
    (void)user;
    misuse_recordings();
    FAILS(ploy_world_free(played), PLOY_ERROR_REFUSED);
    return ploy_world_tick(played, seconds);
}

TEST(recordings_are_refused_in_callbacks_in_rounds_and_twice) {
    current_replay = NULL;
    start_game(1);
    FAILS(ploy_record_begin(world, NULL), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_record_end(world), PLOY_ERROR_REFUSED);
    FAILS(ploy_world_round(world, NULL, NULL, 0), PLOY_ERROR_ARGUMENT);
    record(&tape);
    FAILS(try_record(&other_tape, 1, 1), PLOY_ERROR_REFUSED);
    OK(ploy_world_round(world, round_that_misuses, NULL, 1));
    open_game(1);
    current_replay = ploy_replay_open(
        world, PLOY_DEF(ploy_replay_def, .recording = bytes_of(&tape), .round = round_that_misuses));
    OK(ploy_replay_next(current_replay));
    inside_a_callback(misuse_recordings);
    ploy_replay_close(current_replay);
    ploy_replay_close(NULL);
    record(&other_tape);
}

TEST(each_allocation_of_a_recording_can_fail) {
    for (size_t failing = 1;; failing++) {
        start_game(1);
        allow_mistakes();
        memory.fail_at = memory.allocations + failing;
        ploy_status status = try_record(&tape, sizeof tape.bytes, 2);
        if (!status) {
            ploy_agent agent = ploy_spawn(world, ploy_type_find(world, "Walker"), NULL);
            ploy_field_set(world, agent, "hp", PLOY_INT(3));
            for (int tick = 0; tick < 3; tick++) status |= ploy_world_tick(world, 0.1);
            ploy_status ending = ploy_record_end(world);
            status = status || !agent.bits ? PLOY_ERROR_MEMORY : ending;
        }
        bool has_failed = memory.failures;
        memory.fail_at = 0;
        if (status) assert_int_equal(status, PLOY_ERROR_MEMORY);
        if (!status) OK(ploy_replay_seek(replay_of(&tape), 3));
        if (!has_failed) break;
    }
}

TEST(each_allocation_of_a_replay_can_fail_and_a_seek_mends_it) {
    start_game(3);
    record(&tape);
    allow_mistakes();
    for (uint64_t stream = 3; ploy_now(world) < 5; run(1)) {
        for (int deeds = 0; deeds < 6; deeds++) do_anything(&stream);
    }
    uint64_t seen = state_of_game();
    for (size_t failing = 1;; failing++) {
        open_game(1);
        allow_mistakes();
        memory.fail_at = memory.allocations + failing;
        ploy_replay *replay = try_replay(bytes_of(&tape));
        ploy_status status = replay ? ploy_replay_seek(replay, 5) : ploy_last_error(world)->status;
        if (status) assert_int_equal(status, PLOY_ERROR_MEMORY);
        if (status) OK(ploy_replay_seek(replay ? replay : try_replay(bytes_of(&tape)), 5));
        assert_int_equal(state_of_game(), seen);
        memory.fail_at = 0;
        if (!memory.failures) break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_replay_passes_through_every_state_that_was_not_undone),
        STAGED(a_seek_comes_to_any_tick_from_any_other_and_makes_no_sound),
        STAGED(a_seek_plays_only_from_the_last_key_frame),
        STAGED(the_calls_of_a_round_take_no_room),
        STAGED(what_no_call_describes_is_recorded_as_a_state),
        STAGED(a_write_is_recorded_whatever_calls_its_pointer_outlasts),
        STAGED(scripts_that_are_first_loaded_in_a_recording_set_up_again),
        STAGED(a_replay_names_the_tick_and_the_keeper_that_diverge),
        STAGED(two_recordings_part_at_the_first_tick_that_differs),
        STAGED(a_recording_that_is_cut_anywhere_has_its_whole_pieces),
        STAGED(a_damaged_recording_is_refused_and_the_world_is_as_it_was),
        STAGED(the_calls_before_a_tick_are_written_before_it_runs),
        STAGED(a_full_disk_stops_the_recording_and_not_the_game),
        STAGED(recordings_are_refused_in_callbacks_in_rounds_and_twice),
        STAGED(each_allocation_of_a_recording_can_fail),
        STAGED(each_allocation_of_a_replay_can_fail_and_a_seek_mends_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
