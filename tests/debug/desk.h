// A desk: the studio's side of a transport in memory, at which a test asks a game its questions.
#ifndef TEST_DEBUG_DESK_H
#define TEST_DEBUG_DESK_H

#include "debug/debugger.h"
#include "support/allocator.h"
#include "support/check.h"

// It must not move between desk_open and desk_close.
typedef struct Desk {
    ploy_world *world;
    ploy_debugger *debugger;
    void (*tick)(struct Desk *desk); // the game's turn; by default a tick of a sixtieth
    void *game;

    // The transport. A test may change the first two.
    uint32_t connection;
    bool takes_nothing;
    ploy_transport transport;
    const char *question; // that the game has yet to read
    size_t question_length;
    const char *message; // the game's last
    size_t message_length;
    uint32_t received, sent; // messages, as the game sees them

    int64_t last_id;
    Arena arena; // has all the texts and answers
} Desk;

// The definition gets its size and the transport. False if there is no debugger.
bool desk_open(Desk *desk, ploy_world *world, ploy_debugger_def def);

// Frees the debugger, unless that has been set to NULL, but not the world.
void desk_close(Desk *desk);

// A world with these scripts, as "main.ploy". `memory` may be NULL.
ploy_world *desk_world(const char *script, test_allocator *memory);

// So many passes of the game's loop.
void desk_run(Desk *desk, int updates);

// Lets seconds pass on the debugger's clock.
void desk_wait(Desk *desk, double seconds);

// Gives the game these bytes, and its whole reply. The game ticks meanwhile only for a step.
const Json *desk_exchange(Desk *desk, const char *bytes, size_t length);

// The format has the members of a question after its name, with ' for ": desk_ask(desk, "seek", "'tick': %d",
// 7). The first gives the whole reply, the second the answer and the third the error; those two insist on it.
const Json *desk_try(Desk *desk, const char *name, const char *format, ...) PL_PRINTF(3, 4);
const Json *desk_answer_in(const Json *reply);
const char *desk_error_in(const Json *reply);
#define desk_ask(...) desk_answer_in(desk_try(__VA_ARGS__))
#define desk_refusal(...) desk_error_in(desk_try(__VA_ARGS__))
#define desk_say(desk, name) desk_ask(desk, name, "%s", "")

// Text as a string of JSON, with its quotes, for a format above. It has no ' of its own.
const char *desk_quote(Desk *desk, const char *text);

// What a path such as "field.agents.0.1" leads to. These insist that it is there, and of that kind.
const Json *desk_at(const Json *json, const char *path);
int64_t desk_number(const Json *json, const char *path);
bool desk_bool(const Json *json, const char *path);
const char *desk_text(const Json *json, const char *path);

// The item of a list that has this `name`.
const Json *desk_named(const Json *list, const char *name);

// The id of the living agent with that name, such as "Peon#2".
const char *desk_id(Desk *desk, const char *name);

// Sends a recording in pieces, and gives the reply to the last, or to the first that is refused.
const Json *desk_upload(Desk *desk, const Buffer *recording);

// A hook for ploy_record_def that adds to a Buffer, which is to be freed with free().
bool desk_keep_piece(void *buffer, const void *bytes, size_t count);

#endif
