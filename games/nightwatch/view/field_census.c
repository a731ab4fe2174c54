// Types come from scripts and can change at any reload, so nothing about them is kept between censuses.
#include "view/field_census.h"

#include <SDL.h>
#include <ploy/runtime/stacks.h>
#include <stdlib.h>
#include <string.h>

#define LEAP 3.0F         // a longer move in a tick is no walk, and nothing glides along it
#define FOE_REACH 2.0F    // within which one who strikes turns to his foe
#define GRAVE_MARGIN 5.0F // how far outside the wall a sleeper must be to lie buried
#define USUAL_RANGE 8.0F  // for an arrow that holds no target

enum { BOW_SLOTS = 512, SHOT_TICKS = 50, SLEEP_TURNS = 8 };

// What the agents of one span share.
typedef struct Breed {
    uint8_t kind, hue;
    const ploy_member *health, *heading; // or NULL
    float full_health;
} Breed;

typedef struct Taking {
    Census *census, *before;
    const Night *night;
    uint8_t ticks; // since the last; 0 after a jump
    // The new arrows, by where they start. That tells which archer has shot, and which way.
    const Sighting *loosed[BOW_SLOTS];
} Taking;

// ---- Types and strategies

// The world's copy of a type lists its bases' members too.
static const ploy_member *member_named(const ploy_type *type, const char *name) {
    for (const ploy_member *member = type->members; member && member->name; member++) {
        bool is_number = member->kind == PLOY_KIND_FLOAT || member->kind == PLOY_KIND_INT;
        if (is_number && strcmp(member->name, name) == 0) return member;
    }
    return NULL;
}

static float number_in(const void *fields, const ploy_member *member) {
    if (!fields || !member) return 0;
    const void *value = (const char *)fields + member->offset;
    return member->kind == PLOY_KIND_FLOAT ? *(const float *)value : (float)*(const int32_t *)value;
}

static uint8_t nearest_kind(const Night *night, const ploy_type *type) {
    for (; type; type = type->base) {
        for (int kind = 0; kind < KIND_COUNT; kind++) {
            if (night->types[kind] == type) return (uint8_t)kind;
        }
    }
    return KIND_OTHER;
}

static Breed breed_of(const ploy_type *type, uint8_t kind) {
    Breed breed = {
        .kind = kind, .health = member_named(type, "health"), .heading = member_named(type, "heading")};
    breed.full_health = number_in(type->defaults, breed.health);
    for (const char *letter = type->name; *letter; letter++)
        breed.hue = (uint8_t)scramble(breed.hue * 256U + (uint8_t)*letter);
    return breed;
}

static Act act_named(const char *name) {
    static const struct {
        const char *name;
        Act act;
    } acts[] = {{"Strike", ACT_STRIKES},
                {"Pillage", ACT_STRIKES},
                {"Mend", ACT_STRIKES},
                {"Shamble", ACT_TURNS},
                {"Slumber", ACT_LIES_BURIED}};
    for (size_t i = 0; i < SDL_arraysize(acts); i++) {
        if (strcmp(name, acts[i].name) == 0) return acts[i].act;
    }
    return ACT_STANDS;
}

static uint16_t doing_index(Doings *doings, const ploy_strategy *strategy) {
    if (!strategy) return 0;
    uint32_t hint = scramble((uint32_t)(uintptr_t)strategy) % DOING_HINTS;
    if (doings->hints[hint].strategy == strategy) return doings->hints[hint].index;
    uint16_t index = 1;
    while (index < doings->count && strcmp(doings->items[index].name, strategy->name) != 0) index++;
    if (index == MOST_DOINGS) index = 0;
    if (index == doings->count) {
        Doing *doing = &doings->items[doings->count++];
        *doing = (Doing){.act = act_named(strategy->name)};
        SDL_strlcpy(doing->name, strategy->name, sizeof doing->name);
    }
    doings->hints[hint].strategy = strategy;
    doings->hints[hint].index = index;
    return index;
}

// ---- Arrows and archers

static const Sighting **bow_slot(Taking *taking, ploy_vec2 place) {
    uint32_t bits[2];
    memcpy(bits, &place, sizeof bits);
    return &taking->loosed[scramble(bits[0] * 31 + bits[1]) % BOW_SLOTS];
}

static void note_held(void *user, const ploy_frame_info *frame) {
    ploy_agent *held = user;
    for (uint32_t i = 0; i < frame->tie_count && !held->bits; i++) {
        if (frame->ties[i].kind == PLOY_TIE_HOLDS) *held = frame->ties[i].agent;
    }
}

// An arrow holds its target, and how far that is gives the arc. One that is found in flight is taken to
// have come some way.
static void aim_arrow(Taking *taking, Sighting *arrow) {
    ploy_world *world = taking->night->world;
    ploy_agent target = PLOY_NONE;
    ploy_agent_inspect(world, arrow->agent, note_held, &target);
    bool has_target = ploy_agent_is(world, target, &ploy_body_type);
    const ploy_body *body = has_target ? ploy_read(world, target, &ploy_body_type) : NULL;
    if (body) arrow->facing = ploy_vec2_sub(body->position, arrow->to);
    float left = body ? within(ploy_vec2_length(arrow->facing), 0.1F, 100) : USUAL_RANGE;
    arrow->flown = taking->before ? 0 : fmaxf(USUAL_RANGE - left, 0);
    arrow->range = arrow->flown + left;
    if (taking->before) *bow_slot(taking, arrow->to) = arrow;
}

static void note_shot(Taking *taking, Sighting *archer) {
    const Sighting *arrow = *bow_slot(taking, archer->to);
    if (arrow && ploy_vec2_distance_squared(arrow->to, archer->to) == 0) {
        archer->since_shot = 0;
        archer->facing = arrow->facing;
    }
    if (archer->act == ACT_STANDS && archer->since_shot < SHOT_TICKS) archer->act = ACT_SHOOTS;
}

// ---- One agent

static uint8_t older(const Taking *taking, uint8_t age) {
    return (uint8_t)SDL_min(age + taking->ticks, LONG_AGO);
}

// Townsfolk have no use for a heading, and look out from the hall until they have moved.
static ploy_vec2 first_facing(const Night *night, const Sighting *seen, float heading) {
    const Setting *setting = &night->setting;
    if (heading != 0 || seen->kind == KIND_ZOMBIE || !setting->towns) return ploy_vec2_from_angle(heading);
    ploy_tile hall = nearest_hall(setting->halls, setting->towns, ploy_tile_at(seen->to));
    return ploy_vec2_sub(seen->to, ploy_tile_centre(hall));
}

static void meet(Taking *taking, Sighting *seen, const Breed *breed, const void *fields) {
    // One that is put there in a pause must not hang in the first moment of its coming.
    uint8_t age = taking->ticks ? 0 : LONG_AGO;
    seen->from = seen->to;
    seen->facing = first_facing(taking->night, seen, number_in(fields, breed->heading));
    seen->full_health = breed->full_health;
    seen->since_hurt = seen->since_shot = LONG_AGO;
    seen->since_born = age;
    seen->since_risen = seen->kind == KIND_ZOMBIE ? age : LONG_AGO;
    if (seen->kind == KIND_ARROW) aim_arrow(taking, seen);
}

// Without a tick between two censuses, the second goes on with the step of the first.
static void follow(const Taking *taking, Sighting *seen, const Sighting *last) {
    bool has_stayed = ploy_vec2_distance_squared(last->to, seen->to) == 0;
    ploy_vec2 from = taking->ticks == 0 && has_stayed ? last->from : last->to,
              step = ploy_vec2_sub(seen->to, from);
    float square = ploy_vec2_dot(step, step);
    bool walks = square > 0 && square < LEAP * LEAP;
    seen->from = walks ? from : seen->to;
    seen->facing = walks ? step : last->facing;
    seen->act = walks ? ACT_WALKS : ACT_STANDS;
    seen->since_hurt = older(taking, last->since_hurt);
    seen->since_shot = older(taking, last->since_shot);
    seen->since_born = older(taking, last->since_born);
    seen->since_risen = last->act == ACT_LIES_BURIED ? 0 : older(taking, last->since_risen);
    if (seen->kind == KIND_ARROW) {
        seen->flown = last->flown + (walks && !has_stayed ? sqrtf(square) : 0);
        seen->range = last->range;
        return;
    }
    seen->full_health = last->full_health;
    if (seen->health < last->health) seen->since_hurt = 0;
}

static bool is_far_out(const Night *night, ploy_vec2 place) {
    return night->setting.towns &&
           walk_to_town(&night->ways, place) > night->setting.town_radius + GRAVE_MARGIN;
}

// For a figure that has not moved, its strategy tells what it is at.
static void note_act(const Taking *taking, Sighting *seen, const Sighting *last, const Breed *breed,
                     const ploy_body *body) {
    const Night *night = taking->night;
    Act act = taking->census->doings.items[seen->doing].act;
    bool goes_on = last && last->act == act;
    if (act == ACT_LIES_BURIED && !goes_on && !(seen->kind == KIND_ZOMBIE && is_far_out(night, seen->to)))
        return;
    seen->act = (uint8_t)act;
    if (act == ACT_TURNS) seen->facing = ploy_vec2_from_angle(number_in(body, breed->heading));
    if (act != ACT_STRIKES || goes_on || !body->party || body->party >= PLOY_CROWD_PARTIES) return;
    ploy_crowd_hit foe;
    if (ploy_crowd_nearest(ploy_stock_crowd(night->stock), seen->to, FOE_REACH, PLOY_ENEMIES_OF(body->party),
                           &foe))
        seen->facing = ploy_vec2_sub(foe.position, seen->to);
}

// Most of a great horde lies buried, and asking them what they do would be half the cost of a census. So they
// are asked in turns.
static bool sleeps_on(const Taking *taking, uint64_t number, const Sighting *last) {
    return last && last->act == ACT_LIES_BURIED && taking->ticks <= 1 &&
           (number + (uint64_t)taking->census->tick) % SLEEP_TURNS;
}

static void sight(Taking *taking, ploy_agent agent, const Breed *breed, const ploy_body *body) {
    Census *census = taking->census;
    Sighting *last = taking->before ? census_find(taking->before, agent) : NULL;
    Sighting *seen = &census->items[census->count++];
    uint64_t number = ploy_agent_number(agent);
    uint32_t *bucket = &census->buckets[number & (census->capacity - 1)];
    *seen = (Sighting){.agent = agent,
                       .to = body->position,
                       .next = *bucket,
                       .kind = breed->kind,
                       .hue = breed->hue,
                       .health = number_in(body, breed->health)};
    *bucket = census->count;
    if (last) last->has_survived = true;
    if (last && last->kind == seen->kind)
        follow(taking, seen, last);
    else
        meet(taking, seen, breed, body);
    if (seen->kind != KIND_ARROW && seen->health > seen->full_health) seen->full_health = seen->health;

    if (seen->act == ACT_STANDS && sleeps_on(taking, number, last)) seen->act = ACT_LIES_BURIED;
    bool stands = is_figure(seen->kind) && seen->act == ACT_STANDS;
    if (stands || census->has_doings) {
        seen->doing = doing_index(&census->doings, ploy_agent_doing(taking->night->world, agent));
        census->doings.items[seen->doing].agents++;
    }
    if (stands) note_act(taking, seen, last, breed, body);
    if (seen->kind == KIND_ARCHER) note_shot(taking, seen);
}

// ---- All of them

static void sight_spans(Taking *taking, bool wants_arrows) {
    for (ploy_span span = {0}; ploy_span_next(taking->night->world, &ploy_body_type, &span);) {
        uint8_t kind = nearest_kind(taking->night, span.type);
        if ((kind == KIND_ARROW) != wants_arrows) continue;
        Breed breed = breed_of(span.type, kind);
        for (size_t i = 0; i < span.count; i++) {
            const void *fields = (const char *)span.fields + i * span.stride;
            if (span.agents[i].bits) sight(taking, span.agents[i], &breed, fields);
        }
    }
}

static bool make_room(Census *census, uint32_t count) {
    if (census->capacity && count <= census->capacity) return true;
    census_free(census);
    uint32_t capacity = 256;
    while (capacity < count && capacity < UINT32_C(1) << 31) capacity *= 2;
    census->items = calloc(capacity, sizeof *census->items);
    census->buckets = calloc(capacity, sizeof *census->buckets);
    if (census->items && census->buckets) census->capacity = capacity;
    return count <= census->capacity && census->capacity;
}

void census_take(Census *census, Census *before, const Night *night, bool notes_doings) {
    census->count = 0;
    census->tick = ploy_now(night->world);
    census->has_doings = notes_doings;
    census->doings.count = 1;
    census->doings.items[0] = (Doing){0};
    memset(census->doings.hints, 0, sizeof census->doings.hints);
    if (!make_room(census, ploy_agent_count(night->world, &ploy_body_type))) return;
    memset(census->buckets, 0, census->capacity * sizeof *census->buckets);

    int64_t ticks = before ? census->tick - before->tick : 0;
    Taking taking = {
        .census = census, .before = before, .night = night, .ticks = (uint8_t)SDL_clamp(ticks, 0, LONG_AGO)};
    sight_spans(&taking, true);
    sight_spans(&taking, false);
}

void census_free(Census *census) {
    free(census->items);
    free(census->buckets);
    census->items = NULL;
    census->buckets = NULL;
    census->count = census->capacity = 0;
}
