// One of the studio's questions, as it is being answered. studio/src/protocol/game.ts lists them.
#ifndef PL_DEBUG_QUESTION_H
#define PL_DEBUG_QUESTION_H

#include "debug/json.h"
#include "runtime/world.h"

// An answerer takes what it needs, returns if the question has been refused, and otherwise adds the members
// of the answer to `out`. After a refusal, all that it has added is dropped.
typedef struct Question {
    World *world;
    const Json *takes;
    JsonWriter *out;
    Arena *arena;        // lasts until the question is answered
    const char *refusal; // the first, as a sentence for people; or NULL
} Question;

// Returns false.
bool pl_refuse(Question *q, const char *format, ...) PL_PRINTF(2, 3);
bool pl_refuse_for_memory(Question *q);

// An error of the library, without the name of the function that it begins with.
const char *pl_without_function(const char *message);

// Whether the object has that member, and it is not null.
bool pl_is_given(const Json *object, const char *key);

// Each takes a member of `object`. If that is missing or of another kind, it refuses the question and gives
// something harmless: an empty value, "", false, `least`, 0 or none.
const Json *pl_given(Question *q, const Json *object, const char *key, JsonKind kind);
const char *pl_given_text(Question *q, const Json *object, const char *key);
bool pl_given_bool(Question *q, const Json *object, const char *key);
int64_t pl_given_integer(Question *q, const Json *object, const char *key, int64_t least, int64_t most);
ploy_agent pl_given_agent(Question *q, const Json *object, const char *key); // which may be gone

// The largest whole number that a page can tell from the next.
#define PL_JSON_MOST_INTEGER (INT64_C(1) << 53)

// An agent's id; an Agent, or null for what names no agent; a Place, or null without a file or a line.
void pl_answer_id(JsonWriter *w, const char *key, ploy_agent agent);
void pl_answer_agent(JsonWriter *w, const char *key, const World *world, ploy_agent agent);
void pl_answer_place(JsonWriter *w, const char *key, const char *file, uint32_t line, uint32_t column);

#endif
