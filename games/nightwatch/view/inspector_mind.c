// Reading who an agent is, and who holds it.
#include "view/inspector_mind.h"

#include <SDL.h>

#include "view/inspector_words.h"

void mind_reset(Mind *mind, ploy_agent agent) {
    SDL_zerop(mind);
    mind->agent = agent;
    mind->tick = -1;
    mind->kind = KIND_COUNT;
}

void mind_know(Mind *mind, ploy_agent agent) {
    for (uint32_t i = 0; i < mind->known_count; i++) {
        if (ploy_same(mind->known[i], agent)) return;
    }
    if (agent.bits && mind->known_count < MOST_KNOWN) mind->known[mind->known_count++] = agent;
}

void mind_add_thread(Mind *mind, Thread thread) {
    for (uint32_t i = 0; i < mind->thread_count && thread.agent.bits; i++) {
        if (mind->threads[i].kind == thread.kind && ploy_same(mind->threads[i].agent, thread.agent)) return;
    }
    if (mind->thread_count < MOST_THREADS) mind->threads[mind->thread_count++] = thread;
}

bool mind_has_thread(const Mind *mind, ThreadKind kind) {
    for (uint32_t i = 0; i < mind->thread_count; i++) {
        if (mind->threads[i].kind == kind) return true;
    }
    return false;
}

uint32_t mind_stack_height(const Mind *mind) {
    uint32_t height = 0;
    while (height < mind->card_count && mind->cards[height].list == PLOY_ON_STACK) height++;
    return height;
}

// The field shows these well enough.
static bool is_plain_to_see(const char *field) {
    static const char *const names[] = {"heading", "party", "flies"};
    for (size_t i = 0; i < SDL_arraysize(names); i++) {
        if (SDL_strcmp(field, names[i]) == 0) return true;
    }
    return false;
}

// One line has room only for what is short, so places and lists are left out.
static void add_field(Mind *mind, ploy_world *world, const char *name, const ploy_value *value) {
    Words text;
    switch (value->kind) {
    case PLOY_KIND_BOOL: say(text, "%s", value->as.boolean ? "true" : "false"); break;
    case PLOY_KIND_INT: say(text, "%d", (int)value->as.i32); break;
    case PLOY_KIND_FLOAT: say(text, "%g", (double)value->as.f32); break;
    case PLOY_KIND_AGENT:
        ploy_agent_name(world, value->as.agent, text, sizeof text);
        mind_know(mind, value->as.agent);
        break;
    default: return;
    }
    Words rounded;
    say_rounded(rounded, text);
    say_more(mind->fields, "   ", "%s %s", name, rounded);
}

static void read_fields(Mind *mind, ploy_world *world) {
    const ploy_type *type = ploy_agent_type(world, mind->agent);
    const char *fields = ploy_read(world, mind->agent, type);
    for (const ploy_member *member = type->members; fields && member && member->name; member++) {
        ploy_value value = {.kind = member->kind};
        if (member->size > sizeof value.as || is_plain_to_see(member->name)) continue;
        SDL_memcpy(&value.as, fields + member->offset, member->size);
        bool is_float = member->kind == PLOY_KIND_FLOAT;
        if (is_float && SDL_strcmp(member->name, "health") == 0) {
            mind->health = mind->full_health = value.as.f32;
        } else if (is_float && SDL_strcmp(member->name, "full_health") == 0) {
            mind->full_health = value.as.f32;
        } else if (!(is_float && value.as.f32 == 0 && SDL_strcmp(member->name, "speed") == 0)) {
            add_field(mind, world, member->name, &value);
        }
    }
}

static void read_holders(Mind *mind, ploy_world *world) {
    enum { MOST_SHOWN = 50 };
    ploy_agent holders[MOST_SHOWN];
    uint32_t count = ploy_agent_holders(world, mind->agent, holders, MOST_SHOWN);
    for (uint32_t i = 0; i < count; i++)
        mind_add_thread(mind, (Thread){.kind = THREAD_HELD_BY, .agent = holders[i]});
    if (count) say_more(mind->fields, "   ", "held by %u%s", (unsigned)count, count == MOST_SHOWN ? "+" : "");
}

void mind_read(Mind *mind, const Night *night) {
    ploy_world *world = night->world;
    if (!ploy_alive(world, mind->agent)) {
        mind->is_gone = true;
        if (mind->tick < 0) ploy_agent_name(world, mind->agent, mind->name, sizeof mind->name);
        return;
    }
    bool lacks_sense = mind->lacks_sense;
    mind_reset(mind, mind->agent);
    mind->lacks_sense = lacks_sense;
    mind->tick = ploy_now(world);
    ploy_agent_name(world, mind->agent, mind->name, sizeof mind->name);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        if (ploy_agent_is(world, mind->agent, night->types[kind])) mind->kind = (Kind)kind;
    }
    mind_read_stack(mind, world);
    mind_read_sense(mind, night);
    read_fields(mind, world);
    read_holders(mind, world);
}
