// Breakpoints, and their hits. probe_code.c makes the traps for them.
#include <stdlib.h>

#include "debug/probe_parts.h"
#include "debug/question.h"
#include "debug/statements.h"
#include "vm/values.h"

// Finding

// By statement, and those of one as they were given.
static int compare_targets(const void *a, const void *b) {
    const Target *first = a, *second = b;
    if (first->syntax != second->syntax) return (uintptr_t)first->syntax > (uintptr_t)second->syntax ? 1 : -1;
    return (first->breakpoint > second->breakpoint) - (first->breakpoint < second->breakpoint);
}

void pl_probe_find_targets(Probe *probe) {
    const Loaded *loaded = probe->world->program;
    probe->target_count = 0;
    for (uint32_t i = 0; loaded && i < probe->breakpoint_count; i++) {
        const Syntax *statement = pl_statement_at(loaded->program, probe->breakpoints[i].place);
        if (statement) probe->targets[probe->target_count++] = (Target){statement, &probe->breakpoints[i]};
    }
    if (probe->target_count) qsort(probe->targets, probe->target_count, sizeof(Target), compare_targets);
}

uint32_t pl_probe_target_of(const Probe *probe, const Syntax *statement) {
    uint32_t low = 0, high = probe->target_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if ((uintptr_t)probe->targets[middle].syntax < (uintptr_t)statement)
            low = middle + 1;
        else
            high = middle;
    }
    return low < probe->target_count && probe->targets[low].syntax == statement ? low : probe->target_count;
}

bool pl_probe_can_stop_at(Probe *probe, Place place) {
    const Loaded *loaded = probe->world->program;
    const Syntax *statement = loaded && place.file ? pl_statement_at(loaded->program, place) : NULL;
    for (uint32_t i = 0; statement && i < loaded->bytecode.stops.count; i++) {
        if (loaded->bytecode.stops.items[i].syntax == statement) return true;
    }
    return false;
}

// Setting

static void keep_file_name(Arena *arena, Place *place) {
    place->file = place->file ? pl_arena_text(arena, place->file, strlen(place->file)) : "";
}

bool pl_probe_set_breakpoints(Probe *probe, const Breakpoint *breakpoints, uint32_t count) {
    Arena arena = {probe->world->host_allocator};
    probe->breakpoints = count ? pl_arena_take(&arena, count, sizeof *probe->breakpoints) : NULL;
    probe->targets = count ? pl_arena_take(&arena, count, sizeof *probe->targets) : NULL;
    for (uint32_t i = 0; probe->breakpoints && i < count; i++) {
        probe->breakpoints[i] = breakpoints[i];
        keep_file_name(&arena, &probe->breakpoints[i].place);
    }
    // Hits outlast their breakpoints.
    for (Desk *desk = probe->desks; desk < probe->desks + probe->desk_count; desk++) {
        for (uint32_t i = 0; i < desk->kept_hits; i++) keep_file_name(&arena, &desk->hits[i].place);
    }
    pl_arena_free(&probe->breakpoint_memory);
    probe->breakpoint_memory = arena;
    probe->breakpoint_count = arena.starved ? 0 : count;

    pl_probe_lift_traps(probe);
    pl_probe_find_targets(probe);
    if (pl_probe_lay_traps(probe)) return !arena.starved;
    probe->breakpoint_count = probe->target_count = 0;
    return false;
}

// Hits

static bool is_earlier_hit(const uint64_t *order, const Hit *other) {
    size_t i = 0;
    while (i < PL_COUNT(other->order) - 1 && order[i] == other->order[i]) i++;
    return order[i] < other->order[i];
}

static void print_visible(const Machine *m, const Stop *stop, Text *text) {
    const Symbol *symbols[MOST_VISIBLE];
    for (uint32_t i = 0, count = pl_visible_symbols(stop->syntax, symbols); i < count; i++) {
        const Slot *slot = &symbols[i]->slot;
        uint32_t offset = slot->offset + (slot->space == SPACE_SCRATCH ? stop->window : 0);
        pl_text_add(text, "%s%s: ", i ? ", " : "", symbols[i]->name);
        pl_script_value_print(pl_machine_world(m), text, symbols[i]->type, m->bases[slot->space] + offset,
                              true);
    }
}

static void describe_hit(const Machine *m, const Stop *stop, Hit *hit) {
    const Strategy *strategy = m->context->strategy;
    Text name = pl_text(hit->strategy, sizeof hit->strategy);
    pl_text_add(&name, "%s", strategy ? strategy->entry.name : pl_enclosure_of(stop->syntax).name);
    Text variables = pl_text(hit->variables, sizeof hit->variables);
    print_visible(m, stop, &variables);
}

static const Breakpoint *breakpoint_for(const Probe *probe, uint32_t target, ploy_agent agent) {
    const Syntax *statement = probe->targets[target].syntax;
    for (; target < probe->target_count && probe->targets[target].syntax == statement; target++) {
        const Breakpoint *breakpoint = probe->targets[target].breakpoint;
        if (!breakpoint->agent.bits || ploy_same(breakpoint->agent, agent)) return breakpoint;
    }
    return NULL;
}

// Hits are ordered as effects are: those of one think by the age of their agents, and all else as they come.
void pl_probe_hit(const Machine *m, uint32_t target, const Stop *stop) {
    const Actor *actor = pl_machine_actor(m);
    const Probe *probe = pl_probe_of(actor->world);
    const Breakpoint *breakpoint = breakpoint_for(probe, target, pl_id(actor));
    if (!breakpoint) return;
    Desk *desk = pl_desk(actor);
    bool is_thinking = actor->world->phase == PHASE_THINK;
    const uint64_t order[] = {(uint64_t)pl_moment_after(actor->world->tick) - is_thinking,
                              is_thinking ? pl_id(actor).bits : 0, desk->hit_count++};
    uint32_t at = desk->kept_hits;
    while (at && is_earlier_hit(order, &desk->hits[at - 1])) at--;
    if (at == MOST_HITS_KEPT) return;

    if (desk->kept_hits < MOST_HITS_KEPT) desk->kept_hits++;
    Hit *hit = &desk->hits[at];
    memmove(hit + 1, hit, (desk->kept_hits - 1 - at) * sizeof *hit);
    memcpy(hit->order, order, sizeof order);
    hit->place = breakpoint->place;
    hit->agent = pl_id(actor);
    hit->tick = pl_probe_moment(probe) / 2;
    describe_hit(m, stop, hit);
}

uint64_t pl_probe_hit_count(Probe *probe) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < probe->desk_count; i++) count += probe->desks[i].hit_count;
    return count;
}

void pl_probe_clear_hits(Probe *probe) {
    for (uint32_t i = 0; i < probe->desk_count; i++)
        probe->desks[i].hit_count = probe->desks[i].kept_hits = 0;
}

// The earliest that comes after `last`, which may be NULL; or NULL.
static const Hit *next_hit(const Probe *probe, const Hit *last) {
    const Hit *next = NULL;
    for (const Desk *desk = probe->desks; desk < probe->desks + probe->desk_count; desk++) {
        for (const Hit *hit = desk->hits; hit < desk->hits + desk->kept_hits; hit++) {
            if ((!last || is_earlier_hit(last->order, hit)) && (!next || is_earlier_hit(hit->order, next)))
                next = hit;
        }
    }
    return next;
}

void pl_probe_write_hits(Probe *probe, JsonWriter *json) {
    pl_json_array(json, "hits");
    const Hit *hit = NULL;
    for (uint32_t i = 0; i < MOST_HITS_KEPT && (hit = next_hit(probe, hit)) != NULL; i++) {
        pl_json_object(json, NULL);
        pl_answer_place(json, "place", hit->place.file, hit->place.line, hit->place.column);
        pl_answer_agent(json, "agent", probe->world, hit->agent);
        pl_json_integer(json, "tick", hit->tick);
        pl_json_string(json, "strategy", hit->strategy);
        pl_json_string(json, "variables", hit->variables);
        pl_json_end_object(json);
    }
    pl_json_end_array(json);
}
