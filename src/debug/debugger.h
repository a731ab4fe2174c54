// The inside of a debugger, and its answerers: one for each question of studio/src/protocol/game.ts.
#ifndef PL_DEBUG_DEBUGGER_H
#define PL_DEBUG_DEBUGGER_H

#include <ploy/debug.h>

#include "debug/history.h"
#include "debug/log.h"
#include "debug/question.h"
#include "debug/websocket.h"

typedef struct ploy_debugger Debugger;

enum { MOST_NAME_BYTES = 200, MOST_WAITING_QUESTIONS = 16 };

// One connection of the transport.
typedef struct Conversation {
    uint32_t connection;
    bool has_greeted;
    bool is_stalled; // the transport has taken nothing for too long, and the studio counts as gone
    JsonWriter out;  // a message that it has yet to take. No question is read meanwhile.
    double offered_at;
    // The ids of seeks and steps, which are answered when those are done.
    int64_t waiting[MOST_WAITING_QUESTIONS];
    uint32_t waiting_count;
    double waiting_since;
} Conversation;

typedef struct Pace {
    bool is_paused, is_seeking;
    int64_t goal;
    uint32_t steps; // that are owed
    double speed;
    bool is_paused_by_game, is_moved_by_game; // which the studio does not undo by leaving
    bool is_released;                         // it is on its way back to the present
} Pace;

// A program, which is held, and a hash of its files.
typedef struct Edition {
    struct Loaded *program;
    uint64_t hash;
} Edition;

struct ploy_debugger {
    Witness witness;
    World *world;
    ploy_debugger_def def;

    // Its own clock, in seconds. It passes over a long wait between polls, as when the game is suspended.
    double now, polled_at;
    ploy_transport transport;
    WebSocket *socket; // or NULL
    Conversation talk;

    Probe *probe;
    double profiled_at; // when the profile was last asked for
    History history;
    Pace pace;
    Log log;

    Edition shown, newest; // the world's, when last looked at; and the last that was loaded in the present
    ploy_error trouble;    // why the newest scripts could not be taken
    Buffer upload, recording;
    char name[MOST_NAME_BYTES + 1], recording_name[MOST_NAME_BYTES + 1];

    bool is_busy;                // in one of its own functions, whose hooks may call another
    bool has_played, has_jumped; // since the game was last told
    bool has_ever_connected, is_profiling, is_recording_edited;
};

static inline const ploy_allocator *pl_debugger_allocator(const Debugger *d) {
    return &d->world->def.allocator;
}

// conversation.c

// Notices a new or a lost connection.
void pl_talk_keep_up(Debugger *d);
// Answers one question. False if there is none, or the last answer has not been taken.
bool pl_talk_answer_next(Debugger *d);
// Answers the questions that have waited, if their time has come.
void pl_talk_answer_waiting(Debugger *d);

// pace.c

// Does one piece of a seek or of a step in the past. False if there is none.
bool pl_pace_work(Debugger *d);
// A tick is due. True if the game is to run it.
bool pl_pace_tick(Debugger *d);
void pl_pace_notice_hits(Debugger *d);
void pl_pace_set_paused(Debugger *d, bool is_paused);
void pl_pace_seek(Debugger *d, int64_t tick);
// The studio has gone: no breakpoints, and back to the present.
void pl_pace_release(Debugger *d);
// Adds the members of a Status.
void pl_write_status(Debugger *d, JsonWriter *w);

// editions.c

// Makes it that of the world's program.
void pl_edition_renew(World *world, Edition *edition);
void pl_edition_drop(World *world, Edition *edition);
bool pl_has_older_scripts(Debugger *d);
// Reloads the newest if it has. False, with `trouble` set, if those are refused.
bool pl_take_newest_scripts(Debugger *d);

// recordings.c. These set the worker's error on failure. The first takes the bytes if it succeeds.

ploy_status pl_recording_open(Debugger *d, const char *name, Buffer *bytes, const char *function);
ploy_status pl_recording_close(Debugger *d);
void pl_buffer_clear_out(Debugger *d, Buffer *buffer);

// The answerers. One whose question gives a Status adds nothing, since that is done for it.

typedef void Answerer(Debugger *d, Question *q);

Answerer pl_on_presence, pl_on_pause, pl_on_resume, pl_on_step, pl_on_seek, pl_on_speed; // pace.c
Answerer pl_on_breakpoints, pl_on_timeline, pl_on_why, pl_on_profile;                    // probing.c
Answerer pl_on_program;                                                                  // inventory.c
Answerer pl_on_look, pl_on_ground;                                                       // look.c
Answerer pl_on_agents;                                                                   // roster.c
Answerer pl_on_set_field, pl_on_set_constant, pl_on_send;                                // edits.c
Answerer pl_on_reload;                                                                   // editions.c
Answerer pl_on_recording, pl_on_close_recording;                                         // recordings.c

// What they share.

// probing.c: reads `breakpoints` into the arena; and sets them, adding `found` to the answer.
const Breakpoint *pl_given_breakpoints(Question *q, uint32_t *count);
void pl_set_breakpoints(Debugger *d, Question *q, const Breakpoint *breakpoints, uint32_t count);

// inventory.c: by id, where each is in a GameProgram, or -1. NULL, having refused, if memory is short.
const int32_t *pl_type_indexes(Question *q);
const int32_t *pl_strategy_indexes(Question *q);
bool pl_can_be_sent(const Event *event);

// mind.c: what ploy_agent_doing gives; and a Mind, or null for none.
const Entry *pl_doing(World *world, ploy_agent agent);
void pl_write_mind(Debugger *d, Question *q, const char *key, ploy_agent agent);

#endif
