#include "debug/phrases.h"

#include <inttypes.h>

#include "debug/question.h"
#include "debug/statements.h"

enum { MOST_QUOTED_BYTES = 72, PHRASE_BYTES = 320 };

// Phrases

static void open_phrase(const Telling *t, const char *text, size_t length, bool is_code) {
    pl_json_object(t->json, NULL);
    pl_json_bytes(t->json, "text", text, length);
    if (is_code) pl_json_bool(t->json, "isCode", true);
}

// It is a link if there is a `syntax`.
static void say_text(const Telling *t, const char *text, bool is_code, const Syntax *syntax) {
    Place place = pl_syntax_place(syntax);
    open_phrase(t, text, strlen(text), is_code);
    if (place.line) pl_answer_place(t->json, "place", place.file, place.line, place.column);
    pl_json_end_object(t->json);
}

static void say_plainly(const Telling *t, const char *text) {
    say_text(t, text, false, NULL);
}

static void say_agent(const Telling *t, ploy_agent agent) {
    if (!agent.bits) {
        say_plainly(t, "the host");
        return;
    }
    char name[PHRASE_BYTES];
    Text text = pl_text(name, sizeof name);
    pl_text_add(&text, "%s#%" PRIu64, pl_journal_type_name(t->journal, agent), ploy_agent_number(agent));
    open_phrase(t, name, strlen(name), false);
    pl_json_object(t->json, "agent");
    pl_answer_id(t->json, "id", agent);
    pl_json_string(t->json, "name", name);
    pl_json_end_object(t->json);
    pl_json_end_object(t->json);
}

static void say_callable(const Telling *t, const Dated *about, const char *name) {
    const Symbols *callables = about->program ? &about->program->program->callables : NULL;
    const Syntax *declaration = NULL;
    for (uint32_t i = 0; callables && i < callables->count; i++) {
        const Symbol *symbol = callables->items[i];
        if (!symbol->is_host && !symbol->replacement && !strcmp(symbol->name, name))
            declaration = symbol->syntax;
    }
    say_text(t, name, true, declaration);
}

static void say_strategy(const Telling *t, const Dated *about, uint16_t id) {
    if (id)
        say_callable(t, about, pl_strategy(t->journal->world, id)->entry.name);
    else
        say_plainly(t, "its plan");
}

// On one line, without comments, and cut short if it is long.
static void say_quote(const Telling *t, const Syntax *quote) {
    char bytes[PHRASE_BYTES];
    Text text = pl_text(bytes, sizeof bytes);
    const Token *tokens = quote->file->tokens.items;
    for (uint32_t i = quote->first_token; i <= quote->last_token; i++) {
        Span span = tokens[i].span;
        if (text.length + (span.end - span.start) > MOST_QUOTED_BYTES) {
            pl_text_add(&text, "%s...", text.length ? " " : "");
            break;
        }
        bool is_apart = i > quote->first_token && tokens[i - 1].span.end < span.start;
        pl_text_add(&text, "%s%.*s", is_apart ? " " : "", (int)(span.end - span.start),
                    quote->file->text + span.start);
    }
    say_text(t, bytes, true, quote);
}

static void say_line(const Telling *t, const Syntax *statement) {
    if (!statement) return;
    Place place = pl_syntax_place(statement);
    const char *name = place.file + strlen(place.file);
    while (name > place.file && name[-1] != '/' && name[-1] != '\\') name--;
    char bytes[PHRASE_BYTES];
    Text text = pl_text(bytes, sizeof bytes);
    pl_text_add(&text, "%.255s line %" PRIu32, name, place.line);
    say_plainly(t, ", ");
    say_text(t, bytes, false, statement);
}

// A deed with a site and without a doer is a setup's, and {doer} has said so.
static void say_where(const Telling *t, const Dated *about) {
    const Syntax *statement = pl_fact_syntax(about);
    Enclosure around = statement ? pl_enclosure_of(statement) : (Enclosure){0};
    uint32_t aside = around.aside ? around.aside->kind : SYNTAX_ERROR;
    if (!statement && about->fact.strategy) {
        say_plainly(t, " in ");
        say_strategy(t, about, about->fact.strategy);
    } else if (aside == SYNTAX_ON) {
        say_plainly(t, " in a handler of ");
        say_text(t, around.aside->name, true, around.aside);
    } else if (aside) {
        say_plainly(t, aside == SYNTAX_DEFER ? " in a " : aside == SYNTAX_EVERY ? " in an " : " in the ");
        say_text(t,
                 aside == SYNTAX_DEFER   ? "defer"
                 : aside == SYNTAX_EVERY ? "every"
                                         : "born",
                 true, around.aside);
        say_plainly(t, " of ");
        say_callable(t, about, around.name);
    } else if (statement && strcmp(around.name, "setup") != 0) {
        say_plainly(t, " in ");
        say_callable(t, about, around.name);
    }
    say_line(t, statement);
}

static void say_when(Telling *t, int64_t tick) {
    if (tick == t->tick) return;
    t->tick = tick;
    char bytes[PHRASE_BYTES];
    Text text = pl_text(bytes, sizeof bytes);
    pl_text_add(&text, "tick %" PRId64, tick);
    say_plainly(t, ", at ");
    open_phrase(t, bytes, text.length, false);
    pl_json_integer(t->json, "tick", tick);
    pl_json_end_object(t->json);
}

static void say_number(const Telling *t, unsigned number) {
    char bytes[PHRASE_BYTES];
    Text text = pl_text(bytes, sizeof bytes);
    pl_text_add(&text, "%u", number);
    say_plainly(t, bytes);
}

// Filling in

static bool is_blank(const char *words, const char *blank) {
    return !strncmp(words, blank, strlen(blank));
}

static void fill_blank(Telling *t, const Dated *about, const char *at) {
    const Fact *fact = &about->fact;
    if (is_blank(at, "{agent}")) say_agent(t, fact->agent);
    if (is_blank(at, "{other}")) say_agent(t, fact->other);
    if (is_blank(at, "{doer}") && (pl_fact_doer(fact).bits || !fact->site)) say_agent(t, pl_fact_doer(fact));
    if (is_blank(at, "{doer}") && !pl_fact_doer(fact).bits && fact->site) say_text(t, "setup", true, NULL);
    if (is_blank(at, "{strategy}")) say_strategy(t, about, fact->strategy);
    if (is_blank(at, "{subject}")) say_strategy(t, about, fact->subject);
    if (is_blank(at, "{task}")) say_strategy(t, about, fact->task);
    if (is_blank(at, "{it}") && t->it && fact->strategy == t->it) say_plainly(t, "it");
    if (is_blank(at, "{it}") && (!t->it || fact->strategy != t->it)) say_strategy(t, about, fact->strategy);
    if (is_blank(at, "{event}"))
        say_text(t, pl_event(t->journal->world, fact->subject)->entry.name, true, NULL);
    if (is_blank(at, "{outcome}")) say_text(t, ploy_outcome_name((ploy_outcome)fact->detail), true, NULL);
    if (is_blank(at, "{key}")) say_number(t, fact->key);
    if (is_blank(at, "{quote}")) say_quote(t, t->quote);
    if (is_blank(at, "{name}")) say_text(t, t->quote->name, true, t->quote);
    if (is_blank(at, "{line}")) say_line(t, pl_fact_syntax(about));
    if (is_blank(at, "{where}")) say_where(t, about);
    if (is_blank(at, "{when}")) say_when(t, about->moment / 2);
}

void pl_say(Telling *t, const Dated *about, const char *words) {
    while (*words) {
        if (*words == '{') {
            fill_blank(t, about, words);
            words += strcspn(words, "}") + 1;
            continue;
        }
        bool is_code = *words == '`';
        words += is_code;
        size_t length = strcspn(words, "`{");
        open_phrase(t, words, length, is_code);
        pl_json_end_object(t->json);
        words += length + is_code;
    }
}
