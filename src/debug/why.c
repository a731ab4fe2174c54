// Why a frame has ended: a chain of sentences, each about the fact that the one before has led to.
//
// Each function here says its part and returns that next fact: 0 if the chain ends, and FACT_OUT_OF_REACH if
// it was looked for in vain. What was not at hand as a fact was written is looked for among the earlier facts
// of the agent that it must belong to.
#include "debug/phrases.h"
#include "debug/probe_parts.h"
#include "runtime/nodes.h"

enum { MOST_SENTENCES = 12 };

// Searching

// Finds the newest fact of these kinds that is earlier than `before`, which may be `found`. It is one of
// `other`'s, or with none of the same agent's.
static bool find_fact(const Telling *t, const Dated *before, ploy_agent other, FactKind first, FactKind last,
                      Dated *found) {
    FactId end = before->id;
    *found = *before;
    bool is_there = other.bits ? pl_journal_read_newest(t->journal, other, found)
                               : pl_journal_read_earlier(t->journal, found);
    while (is_there && (found->id >= end || found->fact.kind < first || found->fact.kind > last))
        is_there = pl_journal_read_earlier(t->journal, found);
    return is_there;
}

static bool find_own(const Telling *t, const Dated *before, FactKind kind, Dated *found) {
    return find_fact(t, before, PLOY_NONE, kind, kind, found);
}

// How an agent was given a task. After a reload no key matches, and the latest with that root will do.
static bool find_giving(const Telling *t, const Dated *before, ploy_agent agent, uint16_t root, uint16_t key,
                        Dated *found) {
    bool is_found = false;
    Dated at;
    for (bool is_there = find_fact(t, before, agent, FACT_SPAWN, FACT_INTERRUPT, &at); is_there;
         is_there = find_fact(t, &at, PLOY_NONE, FACT_SPAWN, FACT_INTERRUPT, &at)) {
        if (at.fact.subject != root) continue;
        if (!is_found || at.fact.key == key) *found = at;
        is_found = true;
        if (at.fact.key == key) break;
    }
    return is_found;
}

// Last words, and what has waited through a reload, are not heard from the place that they were sent to.
static bool find_sending(const Telling *t, const Dated *heard, Dated *found) {
    bool is_found = false;
    Dated at;
    for (bool is_there = find_fact(t, heard, heard->fact.other, FACT_SEND, FACT_SEND, &at); is_there;
         is_there = find_own(t, &at, FACT_SEND, &at)) {
        bool is_for_it = pl_is_anyone(at.fact.other) || ploy_same(at.fact.other, heard->fact.agent);
        if (at.fact.subject != heard->fact.subject || (!is_for_it && heard->fact.agent.bits)) continue;
        if (at.fact.key == heard->fact.key) {
            *found = at;
            return true;
        }
        if (!is_found && at.moment / 2 + 1 >= heard->moment / 2) {
            *found = at;
            is_found = true;
        }
    }
    return is_found;
}

// Deeds

// The first two go on from the name of an agent, and the third from "heard".

static FactId say_which_died(Telling *t, const Dated *death) {
    if (death->fact.kind == FACT_RELOAD) {
        pl_say(t, death, ", whose type a reload removed{when}");
        return 0;
    }
    pl_say(t, death,
           death->fact.kind == FACT_EXPIRE ? ", which was destroyed as its only order ended{when}"
           : ploy_same(death->fact.agent, death->fact.other) ? ", which destroyed itself{where}{when}"
                                                             : ", which {doer} destroyed{where}{when}");
    return death->id;
}

static FactId say_death_of_other(Telling *t, const Dated *about) {
    Dated death;
    if (pl_journal_read(t->journal, about->because, &death) ||
        find_fact(t, about, about->fact.other, FACT_DESTROY, FACT_EXPIRE, &death))
        return say_which_died(t, &death);
    if (about->fact.kind == FACT_LACK) pl_say(t, about, ", which was gone");
    return FACT_OUT_OF_REACH;
}

static FactId say_heard(Telling *t, const Dated *heard) {
    Dated sent;
    if (heard->fact.subject == EVENT_DESTROYED) {
        pl_say(t, heard, "of the death of {other}");
        return say_death_of_other(t, heard);
    }
    if (!heard->fact.other.bits) {
        pl_say(t, heard, "{event}, which the host sent{when}");
        return 0;
    }
    if (!find_sending(t, heard, &sent)) {
        pl_say(t, heard, "{event} from {other}{when}");
        return heard->moment / 2 <= t->journal->known_from ? FACT_OUT_OF_REACH : 0;
    }
    pl_say(t, &sent,
           pl_is_anyone(sent.fact.other) ? "{event}, which {doer} emitted{where}{when}"
                                         : "{event}, which {doer} sent{where}{when}");
    return sent.id;
}

// For a FACT_DISPLACE or a FACT_BURY.
static FactId say_placed_task(Telling *t, const Dated *cause) {
    Dated given;
    if (!find_giving(t, cause, PLOY_NONE, cause->fact.subject, cause->fact.key, &given)) {
        pl_say(t, cause, "{agent} was given {subject}");
        return FACT_OUT_OF_REACH;
    }
    bool is_own = ploy_same(given.fact.agent, given.fact.other);
    if (given.fact.kind == FACT_INTERRUPT)
        pl_say(t, &given, is_own ? "{agent} interrupted itself with" : "{doer} interrupted {agent} with");
    else
        pl_say(t, &given, is_own ? "{agent} ordered itself to" : "{doer} ordered {agent} to");
    pl_say(t, &given, " {subject}{where}{when}");
    return given.id;
}

// Causes. Each of these goes on from "because".

static const Syntax *nth_item(const Syntax *syntax, uint32_t index) {
    const Syntax *item = syntax->items;
    for (; item && index; index--) item = item->next;
    return item;
}

// Code in C does not say why it fails, but what it was told just before is telling.
static FactId say_failure_in_c(Telling *t, const Dated *cause) {
    Dated before = *cause;
    bool is_recent =
        pl_journal_read_earlier(t->journal, &before) && before.moment / 2 + 1 >= cause->moment / 2;
    Dated own;
    bool has_own_end = pl_journal_read(t->journal, cause->id + 1, &own) && own.fact.kind == FACT_END;
    if (is_recent && before.fact.kind == FACT_END && before.fact.detail >= PLOY_FAILED && has_own_end &&
        before.fact.subject == own.fact.subject + 1 && before.fact.task == own.fact.key) {
        pl_say(t, cause, "{it} gave up after ");
        pl_say(t, &before, "{strategy} failed{when}");
        return before.id;
    }
    if (is_recent && before.fact.kind == FACT_ANSWER) {
        pl_say(t, &before, "{doer} failed its ticket{where}{when}");
        return before.id;
    }
    pl_say(t, cause, cause->fact.detail == PLOY_FAILED ? "{it} gave up" : "{it} gave up with {outcome}");
    pl_say(t, cause, cause->fact.key ? ", at line {key} of its code in C" : ", in its code in C");
    return 0;
}

static FactId say_failure(Telling *t, const Dated *cause) {
    const Syntax *s = pl_fact_syntax(cause);
    t->quote = s ? s->value : NULL;
    if (cause->fact.detail == PLOY_RUNAWAY)
        pl_say(t, cause, "{it} ran away, and went past a limit of the world{line}");
    else if (cause->fact.detail == PLOY_MISUSED)
        pl_say(t, cause, "{it} was misused or ran out of memory, as the log tells{line}");
    else if (!s && !pl_strategy(t->journal->world, cause->fact.strategy)->entry.of_script)
        return say_failure_in_c(t, cause);
    else if (!s)
        pl_say(t, cause, "{it} gave up with {outcome}");
    else if (s->kind == SYNTAX_GUARD)
        pl_say(t, cause, "the guard {quote} was false{where}");
    else
        pl_say(t, cause,
               s->kind == SYNTAX_PREFER    ? "no condition of the `prefer` was true{where}"
               : s->kind == SYNTAX_UTILITY ? "no arm of the `utility` was left with a score above 0{where}"
               : s->kind == SYNTAX_PICK    ? "no weight of the `pick` was above 0{where}"
                                           : "{it} came to `fail`{line}");
    return 0;
}

static FactId say_exit(Telling *t, const Dated *cause) {
    const Syntax *s = t->quote = pl_fact_syntax(cause);
    Dated asked;
    if (!s) {
        pl_say(t, cause, "{it} left that statement");
    } else if (s->kind == SYNTAX_TRANSITION) {
        t->quote = s->value;
        pl_say(t, cause, "{quote} was true, so {it} went to the state ");
        t->quote = s->target;
        pl_say(t, cause, "{name}{line}");
    } else if (s->kind != SYNTAX_STATE) {
        pl_say(t, cause, "{it} came to {quote}{line}");
    } else if (find_own(t, cause, FACT_ASK, &asked)) {
        t->quote = pl_fact_syntax(&asked);
        pl_say(t, &asked, "{it} came to {quote}{where}{when}");
        return asked.id;
    } else {
        pl_say(t, cause, "a handler had {it} leave the state {name}{line}");
        return FACT_OUT_OF_REACH;
    }
    return 0;
}

static FactId say_taken(Telling *t, const Dated *cause) {
    Dated refusal;
    bool is_there = find_own(t, cause, FACT_REFUSAL, &refusal);
    while (is_there && refusal.fact.key != (uint16_t)ploy_agent_number(cause->fact.other))
        is_there = find_own(t, &refusal, FACT_REFUSAL, &refusal);
    if (is_there && refusal.fact.other.bits)
        pl_say(t, &refusal, "{other} had the claim on ");
    else
        pl_say(t, cause, "another had the claim on ");
    pl_say(t, cause, "{other} that {it} asked for{line}");
    return 0;
}

static FactId say_directed(Telling *t, const Dated *cause) {
    pl_say(t, cause, "the order that {it} had given to {other} did not succeed{line}");
    Dated answer;
    bool is_there = find_own(t, cause, FACT_ANSWER, &answer);
    while (is_there && !ploy_same(answer.fact.other, cause->fact.other))
        is_there = find_own(t, &answer, FACT_ANSWER, &answer);
    return is_there ? answer.because : FACT_OUT_OF_REACH;
}

static FactId say_node(Telling *t, const Dated *cause) {
    const Node *node = pl_strategy(t->journal->world, cause->fact.subject)->node;
    const Syntax *s = pl_fact_syntax(cause);
    t->quote = s ? s->value : NULL;
    if (node == &pl_claim_node) return say_taken(t, cause);
    if (node == &pl_direct_node) return say_directed(t, cause);
    pl_say(t, cause,
           s && s->kind == SYNTAX_UNTIL     ? "{quote} was true, which ended the `until`{where}"
           : s && s->kind == SYNTAX_TIMEOUT ? "the timeout of {quote} ran out{where}"
           : node == &pl_timeout_node       ? "a timeout ran out{where}"
           : node == &pl_until_node         ? "{task} was true, which ended the `until`{where}"
           : node == &pl_guard_node         ? "the guard {task} was false{where}"
           : node == &pl_prefer_node        ? "no condition of the `prefer` was true{where}"
           : node == &pl_cooldown_node      ? "the `cooldown` was not over{where}"
           : node == &pl_removed_node       ? "a reload had removed a strategy that {it} needed{line}"
                                            : "the condition {subject} was false");
    return 0;
}

static FactId say_fork(Telling *t, const Dated *cause) {
    const Syntax *s = pl_fact_syntax(cause);
    const Syntax *arm = t->quote = s ? nth_item(s, cause->fact.key) : NULL;
    if (cause->fact.detail != PLOY_SUCCEEDED) {
        pl_say(t, cause, "another arm of the {subject} failed{where}");
        return cause->because;
    }
    pl_say(t, cause, arm ? "{quote} won the `race`{where}" : "{task} won the `race`{where}");
    while (arm && arm->kind == SYNTAX_BLOCK) arm = nth_item(arm, pl_syntax_count(arm->items) - 1);
    if (!arm || arm->kind != SYNTAX_AWAIT) return 0;
    Dated heard;
    bool is_there = find_own(t, cause, FACT_HEAR, &heard);
    while (is_there && pl_event(t->journal->world, heard.fact.subject) != arm->symbol->bound)
        is_there = find_own(t, &heard, FACT_HEAR, &heard);
    return is_there ? heard.id : 0;
}

static FactId say_switch(Telling *t, const Dated *cause) {
    const Syntax *s = pl_fact_syntax(cause);
    if (!s) {
        pl_say(t, cause, "the `prefer` chose another arm{where}");
        return 0;
    }
    uint32_t chosen = cause->program->bytecode.code.items[cause->fact.site].a, left = cause->fact.key;
    bool has_gained = s->kind == SYNTAX_UTILITY || chosen < left;
    t->quote = nth_item(s, has_gained ? chosen : left)->value;
    pl_say(t, cause,
           s->kind == SYNTAX_UTILITY ? "the score {quote} took the lead in the `utility`{where}"
           : has_gained              ? "{quote} became true, so the `prefer` chose that arm{where}"
                        : "{quote} was no longer true, so the `prefer` chose another arm{where}");
    return 0;
}

static FactId say_cause(Telling *t, FactId id) {
    Dated dated, *cause = &dated;
    if (!pl_journal_read(t->journal, id, cause)) {
        pl_say(t, NULL, "of something earlier");
        return FACT_OUT_OF_REACH;
    }
    const Fact *fact = &cause->fact;
    const char *words = "of something else";
    switch ((FactKind)fact->kind) {
    case FACT_FAIL: return say_failure(t, cause);
    case FACT_EXIT: return say_exit(t, cause);
    case FACT_NODE: return say_node(t, cause);
    case FACT_FORK: return say_fork(t, cause);
    case FACT_SWITCH: return say_switch(t, cause);
    case FACT_DISPLACE: return say_placed_task(t, cause);
    case FACT_BURY:
        pl_say(t, cause, "the {task}{where}");
        pl_say(t, cause, fact->site ? ", was covered when " : " was covered when ");
        return say_placed_task(t, cause);
    case FACT_LOSS: pl_say(t, cause, "{it} lost {other}"); return say_death_of_other(t, cause);
    case FACT_LACK:
        pl_say(t, cause,
               fact->other.bits ? "{it} needed {other}" : "{it} needed an agent and had `none`{line}");
        return fact->other.bits ? say_death_of_other(t, cause) : 0;
    case FACT_WAKE: pl_say(t, cause, "a handler woke {strategy}"); return 0;
    case FACT_RELOAD:
        pl_say(t, cause,
               fact->strategy     ? "a reload changed {it}"
               : fact->other.bits ? "a reload removed the type of {agent}"
                                  : "a reload changed the `idle` of {agent}");
        return 0;
    case FACT_END: words = "{strategy} failed{line}"; break;
    case FACT_DESTROY:
        words = ploy_same(fact->agent, fact->other) ? "{agent} destroyed itself{where}"
                                                    : "{doer} destroyed {agent}{where}";
        break;
    case FACT_EXPIRE: words = "{agent} was destroyed as its only order ended"; break;
    case FACT_EDIT: words = "{doer} cancelled that task{where}"; break;
    case FACT_RECALL: words = "{doer} took back the order of its `direct`{where}"; break;
    default: id = 0; break;
    }
    pl_say(t, cause, words);
    return id;
}

// Sentences

static FactId tell_ending(Telling *t, const Dated *end, bool is_of_another) {
    uint32_t outcome = end->fact.detail;
    t->it = end->fact.strategy;
    pl_say(t, end, is_of_another ? "{strategy} of {agent}" : "{strategy}");
    pl_say(t, end,
           outcome == PLOY_SUCCEEDED   ? " succeeded"
           : outcome == PLOY_CANCELLED ? " was cancelled"
                                       : " failed");
    if (!end->because) return 0;
    pl_say(t, end, " because ");
    return say_cause(t, end->because);
}

static FactId tell_motive(Telling *t, const Dated *deed, const Dated *motive) {
    if (motive->fact.kind == FACT_HEAR) {
        pl_say(t, deed,
               pl_fact_doer(&deed->fact).bits ? "{doer} did that on hearing " : "It did that on hearing ");
        return say_heard(t, motive);
    }
    if (deed->because) {
        pl_say(t, deed, "That was a cleanup, which ran because ");
        return say_cause(t, motive->id);
    }
    pl_say(t, deed, "{doer} was doing {task} because ");
    bool is_own = ploy_same(motive->fact.agent, motive->fact.other);
    pl_say(t, motive,
           motive->fact.kind == FACT_SPAWN   ? "{doer} spawned it for that"
           : motive->fact.kind == FACT_ORDER ? is_own ? "it ordered itself to" : "{doer} ordered it to"
           : is_own                          ? "it interrupted itself with that"
                                             : "{doer} interrupted it with that");
    pl_say(t, motive, "{where}{when}");
    return motive->id;
}

// Finds the fact that the next sentence is about, and for a deed what led to that. Returns its id, as above.
static FactId find_topic(const Telling *t, FactId id, Dated *topic, Dated *motive) {
    if (!pl_journal_read(t->journal, id, topic)) return id ? FACT_OUT_OF_REACH : 0;
    if (topic->fact.kind == FACT_EXPIRE) {
        id = topic->because;
        return !id || pl_journal_read(t->journal, id, topic) ? id : FACT_OUT_OF_REACH;
    }
    if (topic->fact.kind < FACT_DESTROY || topic->fact.kind > FACT_ASK) return id;
    if (topic->because) return pl_journal_read(t->journal, topic->because, motive) ? id : FACT_OUT_OF_REACH;
    const Fact *deed = &topic->fact;
    if (!deed->task) return 0;
    if (find_giving(t, topic, pl_fact_doer(deed), deed->task, deed->detail, motive)) return id;
    // With ploy_become a task has another root than it was given with.
    return find_fact(t, topic, pl_fact_doer(deed), FACT_SPAWN, FACT_INTERRUPT, motive) ? 0
                                                                                       : FACT_OUT_OF_REACH;
}

static FactId tell_topic(Telling *t, const Dated *topic, const Dated *motive, ploy_agent asked_about) {
    uint32_t kind = topic->fact.kind;
    t->it = 0;
    if (kind == FACT_END) return tell_ending(t, topic, !ploy_same(topic->fact.agent, asked_about));
    if (kind >= FACT_DESTROY && kind <= FACT_ASK) return tell_motive(t, topic, motive);
    pl_say(t, topic, kind == FACT_HEAR ? "{agent} had heard " : "That arm failed because ");
    return kind == FACT_HEAR ? say_heard(t, topic) : say_cause(t, topic->id);
}

void pl_probe_write_why(Probe *probe, JsonWriter *json, uint64_t ending) {
    Dated topic = {0}, motive = {0};
    bool is_known = pl_journal_read(&probe->journal, ending, &topic) && topic.fact.kind == FACT_END;
    Telling t = {&probe->journal, json, .tick = topic.moment / 2};
    ploy_agent asked_about = topic.fact.agent;
    pl_json_array(json, "sentences");
    FactId next = is_known ? ending : FACT_OUT_OF_REACH;
    for (uint32_t count = 0; next; count++) {
        pl_json_array(json, NULL);
        if (next == FACT_OUT_OF_REACH || count == MOST_SENTENCES) {
            pl_say(&t, NULL,
                   next != FACT_OUT_OF_REACH ? "The chain of causes goes on from there"
                   : count                   ? "The journal does not reach further back"
                                             : "The journal no longer has this ending");
            next = 0;
        } else {
            next = find_topic(&t, tell_topic(&t, &topic, &motive, asked_about), &topic, &motive);
        }
        pl_say(&t, NULL, ".");
        pl_json_end_array(json);
    }
    pl_json_end_array(json);
}
