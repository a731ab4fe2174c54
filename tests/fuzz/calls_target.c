// Sequences of calls at the fair. The first bytes load the dice with which callbacks choose their calls, and
// each of the rest is a choice of the host.
//
// Every frame that starts has one cleanup. A restore or a load gives the state that was taken, and the same
// ticks after it. A failed allocation leaves a world that is whole or that can be mended. And a recording of
// it all replays to the same end on another number of workers, and without the shortcuts of think.
#include <stdlib.h>

#include "base/buffer.h"
#include "base/compiler.h"
#include "fuzz.h"
#include "support/troupe.h"

enum { FACES = 16, SLOTS = 2, MOST_TICKS = 24, MOST_RELOADS = 3 };

// Scripts, and changes to them that keep the length of the text.
typedef struct Play {
    bool is_of_troupe;
    const char *edits[8][2];
} Play;

static const Play fair_play = {false,
                               {
                                   {"    Dance(to)", "    wait 1s  "},
                                   {"calm, wary, wild", "wild, calm, wary"},
                                   {"Imp?[3]", "Imp?[2]"},
                                   {"weight 1 { Meddle() }", "                     "},
                                   {"_) from self.pal", "_)              "},
                                   {"listen Rumour keep 2", "wait 1 tick         "},
                                   {"defer { self.mood = i }", "                       "},
                                   {"release other", "wait 1 tick  "},
                               }};

static const Play troupe_play = {
    true,
    {
        {"* 7", "/ 7"},
        {"var swings = 0", "var swings=0.0"},
        {"try { Stride(self.beat % 3) }", "      Stride(self.beat % 3)  "},
        {"March(self.beat % 5)", "                    "},
        {"var beat: int\n    var place: vec2", "var place: vec2\n    var beat: int"},
        {"{ break }", "{ fail  }"},
        {"+= pal.mood", "+= tick()  "},
        {"0..length", "0..3     "},
    }};

static const char *script_of(const Play *play) {
    return play->is_of_troupe ? troupe_script : fair_script();
}

typedef struct Session {
    fair f; // first, so that the world's user is the session too
    uint8_t faces[FACES];
    const uint8_t *next, *end;
    ploy_snapshot *snapshots[SLOTS];
    uint64_t snapshot_states[SLOTS], saved_state;
    ploy_bytes save;
    ploy_listener listener;
    const Play *play; // NULL without scripts
    int ticks, reloads;
} Session;

static uint32_t choose(Session *s, uint32_t sides) {
    return s->next < s->end ? *s->next++ % sides : 0;
}

// A callback's choices follow from the world alone, so they are the same after a restore.
static uint32_t roll_loaded_dice(ploy_context *context, uint32_t sides) {
    const Session *s = ploy_user(context);
    uint32_t draw = ploy_random(context);
    return (s->faces[draw % FACES] ? s->faces[draw % FACES] : draw / FACES) % sides;
}

static uint32_t roll_for_anyone(ploy_context *context, uint32_t sides) {
    Session *s = ploy_user(context);
    return context == s->f.world ? choose(s, sides) : roll_loaded_dice(context, sides);
}

// Whether a call succeeded. Only a failed allocation excuses it.
static bool went_well(const Session *s, ploy_status status) {
    if (status && !(s->f.memory.failures && (status == PLOY_ERROR_MEMORY || status == PLOY_ERROR_BROKEN)))
        fail_msg("%s", ploy_last_error(s->f.world)->message);
    return !status;
}

// No cleanup runs for what a restore or a load replaces.
static void count_capers_anew(Session *s) {
    s->f.capers = fuzz_inspect_world(s->f.world, "Caper");
}

// A strategy with so many links that the runtime indexes them, which it forgets in a load or a restore.

static void hoard_hears(ploy_frame *frame, void *state, const void *payload) {
    (void)state, (void)payload;
    fair_note(ploy_user(frame), "a hoard hears", ploy_me(frame).bits);
}

static void change_a_link(ploy_frame *frame, bool names_sender) {
    const fair *f = ploy_user(frame);
    const ploy_event *rumour = ploy_event_find(frame, "Rumour");
    ploy_agent agent = f->books.known[ploy_random_below(frame, FAIR_KNOWN)];
    if (!ploy_alive(frame, agent)) return;
    switch (roll_loaded_dice(frame, 8)) {
    case 0: ploy_hold(frame, agent); break;
    case 1: ploy_release(frame, agent); break;
    case 2: ploy_disconnect(frame, rumour, agent); break;
    case 3: ploy_keep(frame, rumour, agent, 1); break;
    case 4: ploy_disconnect(frame, &ploy_destroyed_event, agent); break;
    default: ploy_connect(frame, &ploy_destroyed_event, names_sender ? agent : PLOY_ANYONE); break;
    }
}

// Its leaf begins with no link, and so runs without a frame until it makes one.
typedef struct {
    int32_t updates;
} Dabble;

static ploy_step dabble(ploy_frame *frame, void *state) {
    Dabble *d = state;
    if (d->updates++) change_a_link(frame, true);
    return d->updates < 4 ? PLOY_CONTINUE : PLOY_SUCCEED;
}

#define HEARS_DEATHS PLOY_HANDLERS({&ploy_destroyed_event, hoard_hears, .manual = true})
static PLOY_STRATEGY(Dabble, .update = dabble, PLOY_MEMBERS(PLOY_FIELD(Dabble, updates)), HEARS_DEATHS);

static ploy_step hoard(ploy_frame *frame, void *state) {
    (void)state;
    for (int calls = 0; calls < 32; calls++) change_a_link(frame, calls % 2);
    return roll_loaded_dice(frame, 2) ? PLOY_CALL(frame, Dabble, 0) : PLOY_CONTINUE;
}

static PLOY_BARE_STRATEGY(Hoard, .update = hoard, HEARS_DEATHS);

// The host's moves

static void make_effect(Session *s) {
    fair_any_effect(s->f.world, s->f.world);
}

static void post_effect(Session *s) {
    ploy_context *post = ploy_world_post(s->f.world, ploy_now(s->f.world) + 1 + choose(s, 4));
    if (post) fair_any_effect(post, s->f.world);
}

static void spawn_some(Session *s) {
    const ploy_type *sprite = ploy_type_find(s->f.world, "Sprite");
    for (uint32_t count = 1 + choose(s, 4); count--;)
        ploy_spawn(s->f.world, sprite && count % 2 == 0 ? sprite : ploy_type_find(s->f.world, "Imp"), NULL);
}

static void muster(Session *s) {
    uint32_t size = choose(s, 256);
    troupe_muster(s->f.world, size < 250 ? 5 + size % 16 : 70 * (1 + size % 4), choose(s, 2));
}

static void tick(Session *s) {
    s->ticks++;
    went_well(s, ploy_world_tick(s->f.world, 0.125 * choose(s, 4)));
}

static void hear_nothing(ploy_frame *frame, void *user, const void *payload) {
    (void)frame, (void)user, (void)payload;
}

static void adjust(Session *s) {
    ploy_world *world = s->f.world;
    ploy_agent agent = s->f.books.known[choose(s, FAIR_KNOWN)];
    for (size_t i = 0; i < FAIR_KNOWN && !ploy_alive(world, agent); i++) agent = s->f.books.known[i];
    uint32_t small = choose(s, 8);
    switch (choose(s, 9)) {
    case 0: ploy_world_cap_deliveries(world, small); break;
    case 1: ploy_host_value_set(world, agent, small); break;
    case 2: ploy_constant_set(world, "PATIENCE", small ? PLOY_INT((int32_t)small - 2) : NULL); break;
    case 3: ploy_trace_follow(world, small ? agent : PLOY_ANYONE); break;
    case 4: ploy_announce(world); break;
    case 5:
    case 6: ploy_pace_set(world, agent, small); break;
    case 7: PLOY_ORDER(world, agent, PLOY_JUST(Hoard)); break;
    default:
        ploy_unlisten(world, s->listener);
        s->listener = ploy_listen(world, &ploy_destroyed_event, agent, hear_nothing, NULL);
        break;
    }
}

static void take_snapshot(Session *s) {
    uint32_t slot = choose(s, SLOTS);
    if (went_well(s, ploy_snapshot_take(s->f.world, s->snapshots[slot])))
        s->snapshot_states[slot] = fair_state(&s->f);
}

static void restore_snapshot(Session *s) {
    uint32_t slot = choose(s, SLOTS);
    if (ploy_snapshot_tick(s->snapshots[slot]) < 0) return;
    if (!went_well(s, ploy_snapshot_restore(s->f.world, s->snapshots[slot]))) return;
    assert_int_equal(fair_state(&s->f), s->snapshot_states[slot]);
    count_capers_anew(s);
}

static void save(Session *s) {
    s->saved_state = went_well(s, ploy_world_save(s->f.world, &s->save)) ? fair_state(&s->f) : 0;
}

// With the scripts of now, it is a load and a reload.
static void load(Session *s) {
    bool saved_scripts = choose(s, 2);
    if (!s->saved_state) return;
    ploy_status status = ploy_world_load(
        s->f.world, s->save.data, s->save.size,
        PLOY_DEF(ploy_load_def, fuzz_read_change, .saved_scripts = saved_scripts, .destroy_unknown = true));
    if (went_well(s, status) && (saved_scripts || !s->reloads))
        assert_int_equal(fair_state(&s->f), s->saved_state);
    count_capers_anew(s);
}

static uint64_t digest_of_two_ticks(Session *s) {
    s->f.digest = 0;
    for (int i = 0; i < 2; i++, s->ticks++) OK(ploy_world_tick(s->f.world, 0.125));
    uint64_t digest = s->f.digest;
    return digest ^ fair_state(&s->f);
}

static void go_twice(Session *s) {
    ploy_world *world = s->f.world;
    if (s->f.memory.fail_at) return;
    bool is_by_save = choose(s, 2);
    ploy_snapshot *snapshot = ploy_snapshot_create(world);
    int64_t capers = s->f.capers;
    OK(ploy_snapshot_take(world, snapshot));
    if (is_by_save) save(s);
    uint64_t digest = digest_of_two_ticks(s);
    OK(is_by_save ? ploy_world_load(world, s->save.data, s->save.size, NULL)
                  : ploy_snapshot_restore(world, snapshot));
    s->f.capers = capers;
    assert_int_equal(digest_of_two_ticks(s), digest);
    ploy_snapshot_free(snapshot);
}

static void reload(Session *s) {
    if (s->reloads == MOST_RELOADS || !s->play) return;
    s->reloads++;
    char *text = (char *)fuzz_copy((ploy_bytes){script_of(s->play), strlen(script_of(s->play)) + 1});
    uint32_t chosen = choose(s, 256);
    for (size_t i = 0; i < PL_COUNT(s->play->edits); i++) {
        const char *const *edit = s->play->edits[i];
        char *at = strstr(text, edit[0]);
        assert_non_null(at);
        if (chosen >> i & 1) memcpy(at, edit[1], strlen(edit[1]));
    }
    went_well(s, fair_take_script(&s->f, text));
    free(text);
}

static void starve(Session *s);

static void (*const moves[])(Session *) = {
    tick,        tick,        tick,       make_effect, make_effect,   make_effect,
    make_effect, post_effect, spawn_some, adjust,      take_snapshot, restore_snapshot,
    save,        load,        go_twice,   reload,      starve,        muster};

// Fails an allocation in the next move, and mends the world if that breaks it.
static void starve(Session *s) {
    ploy_world *world = s->f.world;
    test_allocator *memory = &s->f.memory;
    if (memory->fail_at) return;
    ploy_snapshot *snapshot = ploy_snapshot_create(world);
    OK(ploy_snapshot_take(world, snapshot));
    uint64_t state = fair_state(&s->f);
    uint32_t later = choose(s, 256);
    memory->keep_failing = later % 2;
    memory->fail_at = memory->allocations + 1 + later / 2 * later / 128;
    moves[choose(s, PL_COUNT(moves))](s);
    memory->fail_at = 0;
    if (ploy_world_tick(world, 0) == PLOY_ERROR_BROKEN) {
        assert_true(memory->failures > 0);
        fuzz_inspect_world(world, "");
        OK(ploy_snapshot_restore(world, snapshot));
        assert_int_equal(fair_state(&s->f), state);
        count_capers_anew(s);
    }
    ploy_snapshot_free(snapshot);
}

// A session

static void begin_session(Session *s, fair_def def, const uint8_t *faces) {
    *s = (Session){0};
    memcpy(s->faces, faces, FACES);
    troupe_open_fair(&s->f, def);
    s->f.roll = roll_for_anyone;
    OK(PLOY_REGISTER(s->f.world, &Hoard_strategy, &Dabble_strategy));
}

static void check_replay(Session *played, const Buffer *tape) {
    Session s;
    fair_def def = {.scripts = FAIR_UNSCRIPTED, .is_reordered = true, .workers = 4 - played->f.def.workers};
    begin_session(&s, def, played->faces);
    ploy_replay *replay = ploy_replay_open(s.f.world, PLOY_DEF(ploy_replay_def, {tape->items, tape->count}));
    assert_non_null(replay);
    while (!ploy_replay_is_over(replay)) {
        if (played->f.def.is_roomy) fuzz_disturb_world(s.f.world);
        went_well(&s, ploy_replay_next(replay));
    }
    assert_int_equal(fair_state(&s.f), fair_state(&played->f));
    fair_close(&s.f);
}

static bool run_calls(ploy_bytes input) {
    const uint8_t *bytes = input.data;
    if (input.size <= FACES) return false;
    uint8_t options = bytes[FACES];
    bool is_recorded = options >> 4 & 1;
    fair_def def = {options >> 5, FAIR_IN_C, .is_quiet = options & 4, .is_roomy = options & 2,
                    .workers = options & 8 ? 3 : 1};
    Session s;
    Buffer tape = {0};
    begin_session(&s, def, bytes);
    if (options & 1) s.play = def.is_roomy ? &troupe_play : &fair_play;
    if (s.play) went_well(&s, fair_take_script(&s.f, script_of(s.play)));
    s.next = bytes + FACES + 1;
    s.end = bytes + input.size;
    ploy_world *world = s.f.world;
    for (size_t i = 0; i < SLOTS; i++) s.snapshots[i] = ploy_snapshot_create(world);
    if (is_recorded) OK(ploy_record_begin(world, PLOY_DEF(ploy_record_def, 16, fair_write_to_buffer, &tape)));

    (def.is_roomy ? muster : spawn_some)(&s);
    while (s.next < s.end && s.ticks < MOST_TICKS) moves[choose(&s, PL_COUNT(moves))](&s);

    assert_int_equal(s.f.capers, fuzz_inspect_world(world, "Caper"));
    if (is_recorded && went_well(&s, ploy_record_end(world))) check_replay(&s, &tape);
    fair_close(&s.f);
    assert_int_equal(s.f.capers, 0);
    free(tape.items);
    return true;
}

const fuzz_target calls_target = {run_calls, 200};
