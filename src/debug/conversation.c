// Reading questions, finding their answerers, and handing the answers to the transport.
#include "base/error.h"
#include "debug/debugger.h"

enum { PROTOCOL_VERSION = 1 };

// In seconds.
#define LONGEST_ANSWER_WAIT 5.0
#define LONGEST_FIRST_WAIT 10.0 // of a game that has started paused, for its studio

enum {
    GIVES_STATUS = 1 << 0,
    TAKES_TIME = 1 << 1, // it is answered when its seek or step is done
    CHANGES_WORLD = 1 << 2,
};

static void on_log(Debugger *d, Question *q) {
    pl_log_answer(&d->log, q);
}

static const struct Topic {
    const char *name;
    Answerer *answer;
    unsigned traits;
} topics[] = {
    {"presence", pl_on_presence},
    {"status", NULL, GIVES_STATUS},
    {"program", pl_on_program},
    {"look", pl_on_look},
    {"ground", pl_on_ground},
    {"agents", pl_on_agents},
    {"log", on_log},
    {"pause", pl_on_pause, GIVES_STATUS},
    {"resume", pl_on_resume, GIVES_STATUS},
    {"step", pl_on_step, GIVES_STATUS | TAKES_TIME},
    {"seek", pl_on_seek, GIVES_STATUS | TAKES_TIME},
    {"speed", pl_on_speed, GIVES_STATUS},
    {"breakpoints", pl_on_breakpoints},
    {"setField", pl_on_set_field, GIVES_STATUS | CHANGES_WORLD},
    {"setConstant", pl_on_set_constant, GIVES_STATUS | CHANGES_WORLD},
    {"send", pl_on_send, GIVES_STATUS | CHANGES_WORLD},
    {"reload", pl_on_reload, CHANGES_WORLD},
    {"recording", pl_on_recording, GIVES_STATUS},
    {"closeRecording", pl_on_close_recording, GIVES_STATUS},
    {"timeline", pl_on_timeline},
    {"why", pl_on_why},
    {"profile", pl_on_profile},
};

// Sending

// True if nothing is left to send.
static bool hand_over(Debugger *d) {
    Conversation *talk = &d->talk;
    JsonWriter *out = &talk->out;
    if (out->text.count && !out->failure &&
        !d->transport.send(d->transport.user, out->text.items, out->text.count))
        return false;
    pl_json_clear(out);
    talk->offered_at = d->now;
    talk->is_stalled = false;
    return true;
}

// An id below 0 is none.
static void begin_reply(JsonWriter *out, int64_t id) {
    pl_json_clear(out);
    pl_json_object(out, NULL);
    if (id >= 0)
        pl_json_integer(out, "id", id);
    else
        pl_json_null(out, "id");
}

static void begin_answer(JsonWriter *out, int64_t id) {
    begin_reply(out, id);
    pl_json_object(out, "answer");
}

static void write_refusal(JsonWriter *out, int64_t id, const char *refusal) {
    begin_reply(out, id);
    pl_json_string(out, "error", refusal);
    pl_json_end_object(out);
}

// The greeting has left the writer room for the short refusals.
static void end_answer(Debugger *d, int64_t id, const char *refusal) {
    JsonWriter *out = &d->talk.out;
    pl_json_end_object(out);
    pl_json_end_object(out);
    if (refusal) write_refusal(out, id, refusal);
    if (out->failure)
        write_refusal(out, id,
                      out->failure == PLOY_ERROR_LIMIT ? "The answer is too large."
                                                       : "The game is out of memory.");
    hand_over(d);
}

static void greet(Debugger *d) {
    enum { LEAST_ROOM = 1024 };
    JsonWriter *out = &d->talk.out;
    if (!PL_RESERVE(out->allocator, out->text, LEAST_ROOM)) return;
    // The name ends where it is not UTF-8, as it may have been cut in a character.
    size_t length = 0;
    const char *end = d->name + strlen(d->name);
    for (size_t next; d->name + length < end && (next = pl_utf8_length(d->name + length, end)) != 0;)
        length += next;
    pl_json_object(out, NULL);
    pl_json_bytes(out, "hello", length ? d->name : "Game", length ? length : strlen("Game"));
    pl_json_integer(out, "protocol", PROTOCOL_VERSION);
    pl_json_end_object(out);
    d->talk.has_greeted = !out->failure;
}

void pl_talk_keep_up(Debugger *d) {
    Conversation *talk = &d->talk;
    uint32_t connection = d->transport.connection(d->transport.user);
    if (connection != talk->connection) {
        if (talk->connection) pl_pace_release(d);
        pl_json_writer_free(&talk->out);
        *talk = (Conversation){connection, .out = talk->out, .offered_at = d->now};
    }
    if (!d->has_ever_connected && (connection || d->now > LONGEST_FIRST_WAIT)) {
        d->has_ever_connected = true;
        if (!connection) pl_pace_release(d);
    }
    if (!connection) return;
    if (!talk->has_greeted) greet(d);
    if (hand_over(d) || talk->is_stalled || d->now - talk->offered_at < PL_PATIENCE) return;
    talk->is_stalled = true;
    pl_pace_release(d);
}

static bool can_answer(const Debugger *d) {
    return d->talk.has_greeted && !d->talk.out.text.count;
}

// Answering

void pl_talk_answer_waiting(Debugger *d) {
    Conversation *talk = &d->talk;
    if ((d->pace.is_seeking || d->pace.steps) && d->now - talk->waiting_since < LONGEST_ANSWER_WAIT) return;
    while (talk->waiting_count && can_answer(d)) {
        int64_t id = talk->waiting[0];
        memmove(talk->waiting, talk->waiting + 1, --talk->waiting_count * sizeof *talk->waiting);
        begin_answer(&talk->out, id);
        pl_write_status(d, &talk->out);
        end_answer(d, id, NULL);
    }
}

static const struct Topic *topic_of(Debugger *d, Question *q) {
    const char *name = pl_given_text(q, q->takes, "ask");
    const struct Topic *topic = topics;
    while (topic < topics + PL_COUNT(topics) && strcmp(topic->name, name) != 0) topic++;
    if (topic == topics + PL_COUNT(topics))
        pl_refuse(q, "The game knows no question `%.60s`.", name);
    else if (topic->traits & CHANGES_WORLD && d->pace.is_seeking)
        pl_refuse(q, "The game is still on its way to another tick.");
    else if (topic->traits & CHANGES_WORLD && d->world->broken)
        pl_refuse(q, "The game's world has run out of memory, and cannot be changed.");
    return q->refusal ? NULL : topic;
}

static void answer_question(Debugger *d, Question *q) {
    Conversation *talk = &d->talk;
    int64_t id = pl_given_integer(q, q->takes, "id", 0, PL_JSON_MOST_INTEGER);
    if (q->refusal) id = -1;
    const struct Topic *topic = topic_of(d, q);
    begin_answer(q->out, id);
    if (topic && topic->answer) topic->answer(d, q);
    unsigned traits = topic && !q->refusal ? topic->traits : 0;
    if (traits & TAKES_TIME && talk->waiting_count < MOST_WAITING_QUESTIONS) {
        if (!talk->waiting_count) talk->waiting_since = d->now;
        talk->waiting[talk->waiting_count++] = id;
        pl_json_clear(q->out);
        return;
    }
    pl_pace_notice_hits(d);
    if (traits & GIVES_STATUS) pl_write_status(d, q->out);
    if (q->arena->starved) pl_refuse_for_memory(q);
    end_answer(d, id, q->refusal);
}

bool pl_talk_answer_next(Debugger *d) {
    size_t length = 0;
    const char *message = can_answer(d) ? d->transport.receive(d->transport.user, &length) : NULL;
    if (!message) return false;
    Arena arena = {*pl_debugger_allocator(d)};
    ploy_error error, last = d->world->worker.error;
    Question q = {d->world, pl_json_read(&arena, message, length, &error), &d->talk.out, &arena};
    if (q.takes)
        answer_question(d, &q);
    else
        end_answer(d, -1, error.message);
    d->world->worker.error = last;
    pl_arena_free(&arena);
    return true;
}
