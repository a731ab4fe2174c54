// Putting facts into words, as the phrases of studio/src/protocol/game.ts.
#ifndef PL_DEBUG_PHRASES_H
#define PL_DEBUG_PHRASES_H

#include "debug/journal.h"
#include "debug/json.h"

typedef struct Telling {
    const Journal *journal;
    JsonWriter *json;
    uint16_t it;         // the strategy that the sentence is about, or 0
    int64_t tick;        // the last that has been spoken of
    const Syntax *quote; // for {quote}
} Telling;

// Adds words about a fact to the sentence that is open. `Backquotes` enclose code, and these are filled in:
//
//   {agent} {other}                the fact's agents; none is "the host"
//   {doer}                         of a deed, which may be a `setup`
//   {strategy} {subject} {task}    strategies
//   {it}                           {strategy}, or "it" if the sentence is about that
//   {event}                        the subject
//   {outcome} {key}                as a word; as a number
//   {quote} {name}                 the text of the telling's quote; its name
//   {line}                         ", peon.ploy line 14", if the fact has a site
//   {where}                        " in `Grab`", or the like, and {line}
//   {when}                         ", at tick 7", unless that was the last to be spoken of
void pl_say(Telling *t, const Dated *about, const char *words);

// The statement of a fact's site, or NULL.
static inline const Syntax *pl_fact_syntax(const Dated *dated) {
    return dated->fact.site ? dated->program->bytecode.sites.items[dated->fact.site].syntax : NULL;
}

static inline ploy_agent pl_fact_doer(const Fact *deed) {
    return deed->kind == FACT_SEND || deed->kind == FACT_ASK ? deed->agent : deed->other;
}

#endif
