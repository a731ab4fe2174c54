// Random listeners, events, deaths and caps: the runtime must deliver as a plain list of listeners would
// (E1 to E3, E5, R5).
#include "stage.h"

#include <stdio.h>

enum { SCENES = 400, TICKS = 30, CAST = 8, MAX_EARS = 512, MAX_EVENTS = 256, ARMS = 3 };

typedef struct ear {
    ploy_agent agent, from;
    int arm;        // or -1 for a Monk's own handler
    bool connected; // from the think after its order
    bool ended;
} ear;

typedef struct event {
    ploy_agent sender, receiver;
    int32_t n;
    bool begun;
    bool owed[MAX_EARS]; // once it has begun: who has yet to hear it
} event;

static struct {
    ploy_agent cast[CAST];
    ear ears[MAX_EARS]; // one agent's are in the order in which they connect
    event events[MAX_EVENTS];
    int ear_count, event_count, first_waiting, cap;
    char journal[8192];
} model;

static int below(int limit) {
    return (int)ploy_random_below(world, (uint32_t)limit);
}

static void begin(event *heard) {
    for (int i = 0; i < model.ear_count && !heard->begun; i++) {
        const ear *it = &model.ears[i];
        heard->owed[i] = it->connected &&
                         (ploy_same(it->from, PLOY_ANYONE) || ploy_same(it->from, heard->sender)) &&
                         (ploy_same(heard->receiver, PLOY_ANYONE) || ploy_same(heard->receiver, it->agent));
    }
    heard->begun = true;
}

// The next to hear it, of all or of those that name its sender; -1 if there is none.
static int next_ear(const event *heard, bool named_only) {
    int next = -1;
    for (int i = 0; i < model.ear_count; i++) {
        const ear *it = &model.ears[i];
        if (!heard->owed[i] || it->ended || (named_only && ploy_same(it->from, PLOY_ANYONE))) continue;
        if (next < 0 || ploy_agent_number(it->agent) < ploy_agent_number(model.ears[next].agent)) next = i;
    }
    return next;
}

static void hear(event *heard, int index) {
    static const char *const names[] = {"", "a ", "b ", "c "};
    const ear *it = &model.ears[index];
    size_t length = strlen(model.journal);
    snprintf(model.journal + length, sizeof model.journal - length, "%d %s: %shears %d\n",
             (int)ploy_now(world), name_of(world, it->agent), names[it->arm + 1], heard->n);
    heard->owed[index] = false;
}

static void tick_both(void) {
    run(1);
    for (int i = 0; i < model.ear_count; i++) model.ears[i].connected = true;
    for (int budget = model.cap ? model.cap : INT32_MAX; budget && model.first_waiting < model.event_count;) {
        event *heard = &model.events[model.first_waiting];
        begin(heard);
        for (; budget && next_ear(heard, false) >= 0; budget--) hear(heard, next_ear(heard, false));
        if (next_ear(heard, false) < 0) model.first_waiting++;
    }
}

static void add_ear(ear added) {
    assert_true(model.ear_count < MAX_EARS);
    model.ears[model.ear_count++] = added;
}

static ploy_agent recruit(void) {
    bool is_monk = below(2);
    ploy_agent agent = spawn(is_monk ? &Monk_type : &Unit_type, NULL);
    if (is_monk) add_ear((ear){agent, PLOY_ANYONE, -1, true});
    return agent;
}

static void replace(ploy_agent *doomed) {
    for (int i = model.first_waiting; i < model.event_count; i++) {
        if (!ploy_same(model.events[i].sender, *doomed)) continue;
        event last_words = model.events[i];
        begin(&last_words);
        while (next_ear(&last_words, true) >= 0) hear(&last_words, next_ear(&last_words, true));
    }
    for (ear *it = model.ears; it < model.ears + model.ear_count; it++)
        it->ended |= ploy_same(it->agent, *doomed) || ploy_same(it->from, *doomed);
    destroy(*doomed);
    *doomed = recruit();
}

static void retune(ploy_agent agent) {
    for (ear *it = model.ears; it < model.ears + model.ear_count; it++)
        it->ended |= ploy_same(it->agent, agent) && it->arm >= 0;
    Probe args[ARMS] = {{"a"}, {"b"}, {"c"}};
    ploy_plan arms[ARMS];
    for (int i = 0; i < ARMS; i++) {
        bool names_one = below(3);
        args[i].other = names_one ? model.cast[below(CAST / 2)] : PLOY_ANYONE;
        arms[i] = (ploy_plan){names_one ? &ListenTo_strategy : &Listen_strategy, &args[i]};
        add_ear((ear){agent, args[i].other, i});
    }
    order(agent, PLOY_ALL(&arms[0], &arms[1], &arms[2]));
}

DEED(raise_next) {
    event *raised = &model.events[model.event_count++];
    *raised = (event){ploy_me(frame), other, model.event_count};
    if (ploy_same(other, PLOY_ANYONE))
        PLOY_EMIT(frame, Ping, raised->n);
    else
        PLOY_SEND(frame, other, Ping, raised->n);
}

static void meddle(void) {
    ploy_agent *someone = &model.cast[below(CAST)], speaker = model.cast[below(CAST / 2)];
    switch (below(12)) {
    case 0: poke(speaker, raise_next, PLOY_ANYONE); break;
    case 1: poke(speaker, raise_next, *someone); break;
    case 2: replace(someone); break;
    case 3:
    case 4: retune(*someone); break;
    case 5:
        model.cap = below(6);
        OK(ploy_world_cap_deliveries(world, (uint32_t)model.cap));
        break;
    default: break;
    }
}

TEST(random_events_are_heard_as_a_plain_list_of_listeners_would_hear_them) {
    for (uint64_t seed = 1; seed <= SCENES; seed++) {
        REOPEN(.seed = seed, .max_deliveries = 2);
        memset(&model, 0, sizeof model);
        model.cap = 2;
        for (int i = 0; i < CAST; i++) model.cast[i] = recruit();
        for (int t = 0; t < TICKS; t++) {
            for (int i = 0; i < 4; i++) meddle();
            tick_both();
            if (strcmp(journal(), model.journal) != 0) print_error("seed %d differs\n", (int)seed);
            expect(model.journal);
            assert_int_equal(ploy_backlog(world), model.event_count - model.first_waiting);
            model.journal[0] = '\0';
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(random_events_are_heard_as_a_plain_list_of_listeners_would_hear_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
