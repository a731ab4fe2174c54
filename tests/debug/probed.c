#include "probed.h"

#include <stdlib.h>

#include "base/hash.h"
#include "support/jobs.h"

enum { PROBED_TEXT_BYTES = 1 << 13 };

static const char probed_file[] = "minds/a.ploy";

static ploy_step act(ploy_frame *frame, void *state) {
    (void)frame;
    Act *a = state;
    return --a->ticks > 0 ? PLOY_CONTINUE : a->fails ? PLOY_FAIL : PLOY_SUCCEED;
}

PLOY_STRATEGY(Act, .update = act, PLOY_MEMBERS(PLOY_PARAM(Act, ticks), PLOY_PARAM(Act, fails)));

// The world

static void keep_trace(void *user, const ploy_trace *trace) {
    Probed *p = user;
    p->printed = pl_hash(p->printed, pl_hash_text(trace->text));
    unsigned long number = trace->kind == PLOY_TRACE_PRINT ? strtoul(trace->message, NULL, 10) : 0;
    if (number < PL_COUNT(p->counts)) p->counts[number]++;
}

static void note_agents(Probed *p) {
    const Shards *shards = &p->world->actor.world->shards;
    for (uint32_t i = 0; i < shards->count; i++) {
        for (uint32_t row = 0; row < shards->items[i]->used; row++) {
            ploy_agent agent = shards->items[i]->ids[row];
            if (ploy_agent_number(agent) < PROBED_AGENTS) p->agents[ploy_agent_number(agent)] = agent;
        }
    }
}

void probed_open_empty(Probed *p) {
    static const ploy_allocator plain = {0};
    p->json.allocator = &plain;
    p->world = ploy_world_create(PLOY_DEF(ploy_world_def,
                                          .allocator = p->pool ? plain : test_allocator_hook(&p->memory),
                                          .log = keep_trace, .log_user = p, .workers = p->workers,
                                          .parallel = p->pool ? ploy_pool_run : test_run_backwards,
                                          .parallel_user = p->pool, .first_run = 4, .max_steps = 1000),
                                 NULL);
    assert_non_null(p->world);
    OK(PLOY_REGISTER(p->world, &Act_strategy));
    if (p->lacks_probe) return;
    p->probe =
        pl_probe_create(p->world->actor.world, p->journal_bytes ? p->journal_bytes : PROBED_JOURNAL_BYTES);
    assert_non_null(p->probe);
}

static void load_with(Probed *p, const char *script,
                      ploy_status (*load)(ploy_world *, const ploy_script_def *)) {
    const ploy_source source = {.name = probed_file, .text = script};
    p->script = script;
    if (load(p->world,
             PLOY_DEF(ploy_script_def, .sources = &source, .source_count = 1, .destroy_unknown = true)))
        fail_msg("%s\n%s", ploy_last_error(p->world)->message, script);
    note_agents(p);
}

void probed_load(Probed *p, const char *script) {
    load_with(p, script, ploy_script_load);
}

void probed_reload(Probed *p, const char *script) {
    load_with(p, script, ploy_script_reload);
}

void probed_open(Probed *p, const char *script) {
    probed_open_empty(p);
    if (script) probed_load(p, script);
}

void probed_close(Probed *p) {
    pl_probe_free(p->probe);
    OK(ploy_world_free(p->world));
    pl_json_writer_free(&p->json);
    pl_arena_free(&p->answers);
    test_allocator_assert_clean(&p->memory);
}

void probed_run(Probed *p, int ticks) {
    note_agents(p);
    for (int i = 0; i < ticks; i++) {
        OK(ploy_world_tick(p->world, 0.25));
        note_agents(p);
    }
}

Place probed_place(const Probed *p, const char *text) {
    const char *found = strstr(p->script, text);
    assert_non_null(found);
    Place place = {probed_file, 1, 1};
    for (const char *at = p->script; at < found; at++) {
        place.line += *at == '\n';
        place.column = *at == '\n' ? 1 : place.column + ((*at & 0xC0) != 0x80);
    }
    return place;
}

// Answers

JsonWriter *probed_ask(Probed *p) {
    pl_json_clear(&p->json);
    pl_json_object(&p->json, NULL);
    return &p->json;
}

const Json *probed_answer(Probed *p) {
    pl_json_end_object(&p->json);
    OK(p->json.failure);
    ploy_error error;
    const Json *answer = pl_json_read(&p->answers, p->json.text.items, p->json.text.count, &error);
    if (!answer) fail_msg("%s", error.message);
    return answer;
}

static Text new_text(Probed *p) {
    return pl_text(pl_arena_take(&p->answers, PROBED_TEXT_BYTES, 1), PROBED_TEXT_BYTES);
}

static void add_number(Text *text, const char *before, const Json *number) {
    pl_text_add(text, "%s", before);
    if (number->kind == JSON_NUMBER) pl_text_add(text, "%ld", (long)number->number);
}

const char *probed_hits(Probed *p) {
    pl_probe_write_hits(p->probe, probed_ask(p));
    Text text = new_text(p);
    for (const Json *hit = pl_json_member(probed_answer(p), "hits")->first; hit; hit = hit->next) {
        const Json *name = pl_json_member(pl_json_member(hit, "agent"), "name");
        const Json *place = pl_json_member(hit, "place");
        const char *variables = pl_json_member(hit, "variables")->string;
        assert_string_equal(pl_json_member(place, "file")->string, probed_file);
        add_number(&text, "", pl_json_member(hit, "tick"));
        pl_text_add(&text, " %s %s", name ? name->string : "none", pl_json_member(hit, "strategy")->string);
        add_number(&text, " ", pl_json_member(place, "line"));
        add_number(&text, ":", pl_json_member(place, "column"));
        pl_text_add(&text, "%s%s\n", *variables ? " " : "", variables);
    }
    return text.bytes;
}

static const Json *first_run(Probed *p, uint32_t agent) {
    pl_probe_write_timeline(p->probe, probed_ask(p), p->agents[agent], 0, INT32_MAX);
    return pl_json_member(probed_answer(p), "runs")->first;
}

const char *probed_timeline(Probed *p, uint32_t agent) {
    Text text = new_text(p);
    for (const Json *run = first_run(p, agent); run; run = run->next) {
        const Json *parent = pl_json_member(run, "parent"), *outcome = pl_json_member(run, "outcome");
        pl_text_add(&text, "%s", pl_json_member(run, "name")->string);
        add_number(&text, parent->kind ? "<" : "", parent);
        add_number(&text, " ", pl_json_member(run, "start"));
        add_number(&text, "..", pl_json_member(run, "end"));
        if (outcome->kind) pl_text_add(&text, " %s", outcome->string);
        for (const Json *cover = pl_json_member(run, "covered")->first; cover; cover = cover->next) {
            add_number(&text, " covered ", cover->first);
            add_number(&text, "..", cover->first->next);
        }
        pl_text_add(&text, "\n");
    }
    return text.bytes;
}

uint64_t probed_ending(Probed *p, uint32_t agent, const char *strategy) {
    for (const Json *run = first_run(p, agent); run; run = run->next) {
        const Json *ending = pl_json_member(run, "ending");
        if (ending->kind && !strcmp(pl_json_member(run, "name")->string, strategy))
            return (uint64_t)ending->number;
    }
    fail_msg("no run of %s has ended:\n%s", strategy, probed_timeline(p, agent));
    return 0;
}

const char *probed_why_of(Probed *p, uint64_t ending) {
    pl_probe_write_why(p->probe, probed_ask(p), ending);
    Text text = new_text(p);
    for (const Json *sentence = pl_json_member(probed_answer(p), "sentences")->first; sentence;
         sentence = sentence->next) {
        for (const Json *phrase = sentence->first; phrase; phrase = phrase->next) {
            const char *quote = pl_json_member(phrase, "isCode") ? "`" : "";
            pl_text_add(&text, "%s%s%s", quote, pl_json_member(phrase, "text")->string, quote);
        }
        if (sentence->next) pl_text_add(&text, "\n");
    }
    return text.bytes;
}

const char *probed_why(Probed *p, uint32_t agent, const char *strategy) {
    return probed_why_of(p, probed_ending(p, agent, strategy));
}
