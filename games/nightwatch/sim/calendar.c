#include "sim/calendar.h"

#include "sim/agents.h"
#include "sim/game.h"
#include "sim/host.h"
#include "sim/leaves.h"
#include "sim/town.h"

#define GRAVES_PER_TILE 1.5f
#define TWILIGHT 12.0f // seconds over which a day fades
#define SUNRISE 3.0f   // the least seconds from dark to light, or back
#define LAST_ECHO 2.0f // seconds from a horde's defeat to an early dawn
#define STRAGGLERS 40  // a horde is beaten when only one in so many is left
#define WIDEST_GRAVEYARD 40.0f

static int64_t ticks_in(float seconds) {
    return ploy_float_to_int(seconds * NIGHT_TICKS_PER_SECOND);
}

static float seconds_left(const Night *night, int64_t end) {
    int64_t now = ploy_now(night->world);
    return end > now ? (float)(end - now) / NIGHT_TICKS_PER_SECOND : 0;
}

static float lesser(float a, float b) {
    return a < b ? a : b;
}

// ---- The horde

static uint32_t horde_size(const Night *night) {
    const Rules *rules = &night->rules;
    uint32_t steps = whole(rules->nights) - 1;
    float share = steps ? lesser((float)(night->state.calendar.night - 1) / (float)steps, 1) : 0;
    float growth = (rules->last_horde - rules->first_horde) * ploy_pow(share, rules->horde_curve);
    return whole(rules->first_horde + growth + 0.5f);
}

static float graveyard_radius(const Night *night) {
    float graves = (float)horde_size(night) / (float)night->state.calendar.graveyard_count;
    return lesser(ploy_sqrt(graves / (GRAVES_PER_TILE * PLOY_PI)), WIDEST_GRAVEYARD);
}

// The open tile at about that walk from the hall which lies most nearly in a direction. The shortest way to
// the furthest tile crosses every such ring, so there is one unless the player has built on them all.
static ploy_vec2 site_graveyard(const Night *night, float walk, float bearing) {
    ploy_tile hall = night->setting.halls[0];
    ploy_vec2 way = ploy_vec2_from_angle(bearing), best = ploy_tile_centre(hall);
    float best_score = -3;
    int32_t reach = square_reach(night, walk);
    for (int32_t i = 0; i < square_size(reach); i++) {
        ploy_tile tile = square_tile(hall, reach, i);
        float short_by = walk - walk_from(night, tile);
        if (short_by < 0 || short_by > 1.5f) continue;
        ploy_vec2 offset = ploy_vec2_sub(ploy_tile_centre(tile), ploy_tile_centre(hall));
        float score = is_open(night, tile) ? ploy_vec2_dot(ploy_vec2_normalize(offset), way) : -2;
        if (score <= best_score) continue;
        best_score = score;
        best = ploy_tile_centre(tile);
    }
    return best;
}

// The first lies at least a quarter turn from the last night's first, and the others follow it round the
// town.
static void mark_graveyards(Night *night) {
    Calendar *calendar = &night->state.calendar;
    float count = 1.5f + night->rules.graveyard_growth * (float)(calendar->night - 1);
    calendar->graveyard_count = whole(lesser(count, GAME_MAX_GRAVEYARDS));
    calendar->bearing =
        ploy_angle_wrap(calendar->bearing + PLOY_PI * (0.5f + ploy_random_unit(night->world)));

    float walk = horde_walk(night, calendar->longest_walk) + graveyard_radius(night);
    float bearing = calendar->bearing;
    for (uint32_t i = 0; i < calendar->graveyard_count; i++) {
        calendar->graveyards[i] = site_graveyard(night, lesser(walk, calendar->longest_walk), bearing);
        bearing +=
            PLOY_PI * (1.2f + 0.8f * ploy_random_unit(night->world)) / (float)calendar->graveyard_count;
    }
}

// Those nearest to the town rise first, so that no sleeper is in the way.
static bool raise_horde(Night *night, float night_length) {
    const Calendar *calendar = &night->state.calendar;
    float radius = graveyard_radius(night), least = horde_walk(night, calendar->longest_walk);
    for (uint32_t i = 0, size = horde_size(night); i < size; i++) {
        ploy_vec2 middle = calendar->graveyards[i % calendar->graveyard_count];
        ploy_vec2 spot = spot_round(night, middle, radius, least, calendar->longest_walk);
        float depth = lesser((walk_to_town(&night->ways, spot) - least) / (2 * radius), 1);
        float rises = depth * night->rules.graveyard_rising * night_length;
        float heading = way_to_town(&night->ways, spot) + ploy_random_unit(night->world) - 0.5f;
        if (!spawn_zombie(night, spot, ploy_angle_wrap(heading), rises).bits) return false;
    }
    return true;
}

// ---- Day and night

static void begin_span(Night *night, bool is_day, float seconds) {
    Calendar *calendar = &night->state.calendar;
    calendar->is_day = is_day;
    calendar->length = seconds;
    calendar->ends = ploy_now(night->world) + ticks_in(seconds);
}

static void begin_day(Night *night, float seconds) {
    night->state.calendar.night++;
    begin_span(night, true, seconds);
    mark_graveyards(night);
}

static bool bring_dusk(Night *night) {
    const Rules *rules = &night->rules;
    float length = rules->first_night + rules->night_growth * (float)(night->state.calendar.night - 1);
    begin_span(night, false, length);
    return raise_horde(night, length);
}

// What dawn does to zombies, wounds and houses is up to their minds.
static bool bring_dawn(Night *night) {
    if (night->state.calendar.night < whole(night->rules.nights)) {
        begin_day(night, night->rules.day_length);
    } else {
        night->state.calendar.is_day = true;
        night->state.outcome = NIGHT_STOOD;
    }
    return ploy_emit(night->world, &Dawn_event, NULL) == PLOY_OK;
}

static void move_sun(Night *night) {
    Calendar *calendar = &night->state.calendar;
    float goal = night->state.outcome == NIGHT_STOOD ? 1
                 : calendar->is_day ? lesser(seconds_left(night, calendar->ends) / TWILIGHT, 1)
                                    : 0;
    float most = 1 / (SUNRISE * NIGHT_TICKS_PER_SECOND), change = goal - calendar->daylight;
    calendar->daylight += change < -most ? -most : lesser(change, most);
}

bool calendar_turn(Night *night) {
    Calendar *calendar = &night->state.calendar;
    move_sun(night);
    if (night->state.outcome != NIGHT_UNDECIDED) return true;
    int64_t now = ploy_now(night->world);
    if (now >= calendar->ends) return calendar->is_day ? bring_dusk(night) : bring_dawn(night);
    bool is_beaten = !calendar->is_day && night_count(night, KIND_ZOMBIE) <= horde_size(night) / STRAGGLERS;
    if (is_beaten && calendar->ends > now + ticks_in(LAST_ECHO)) calendar->ends = now + ticks_in(LAST_ECHO);
    return true;
}

bool calendar_is_sound(const Calendar *calendar) {
    if (!calendar->night) return calendar->graveyard_count == 0;
    return calendar->graveyard_count >= 1 && calendar->graveyard_count <= GAME_MAX_GRAVEYARDS &&
           calendar->longest_walk >= 0 && calendar->daylight >= 0 && calendar->daylight <= 1;
}

// ---- For the player

ploy_status game_begin(Night *night, ploy_error *error) {
    const Rules *rules = &night->rules;
    Survey survey;
    ploy_status status = survey_begin(&survey, night, rules->wall_radius, 1, error);
    if (status == PLOY_OK && !(build_towns(&survey, rules->wall_strength) &&
                               post(&survey, KIND_FOOTMAN, whole(rules->first_footmen), 0, 0.6f) &&
                               post(&survey, KIND_ARCHER, whole(rules->first_archers), 0, 0.6f) &&
                               post(&survey, KIND_PEON, whole(rules->first_peons), 0, 0.3f)))
        status = night_world_error(night->world, error);
    survey_end(&survey);
    if (status != PLOY_OK) return status;

    note_dusk(night);
    night->state.gold = whole(rules->first_gold);
    night->state.calendar = (Calendar){.longest_walk = survey.longest_walk,
                                       .bearing = 2 * PLOY_PI * ploy_random_unit(night->world),
                                       .daylight = lesser(rules->evening_length / TWILIGHT, 1)};
    begin_day(night, rules->evening_length);
    return PLOY_OK;
}

Standing game_standing(const Night *night) {
    const NightState *state = &night->state;
    const Calendar *calendar = &state->calendar;
    float hall = state->hall_health_at_dusk > 0 ? night_hall_health(night) / state->hall_health_at_dusk : 0;
    Standing standing = {.night = 1,
                         .nights = 1,
                         .seconds_left = seconds_left(night, night_dawn(night)),
                         .length = night->rules.night_length,
                         .hall = lesser(hall, 1),
                         .gold = state->gold,
                         .horde = state->at_dusk[KIND_ZOMBIE],
                         .slain = state->slain};
    if (calendar->night) {
        standing.is_game = true;
        standing.is_day = calendar->is_day;
        standing.night = calendar->night;
        standing.nights = whole(night->rules.nights);
        standing.seconds_left = seconds_left(night, calendar->ends);
        standing.length = calendar->length;
        standing.daylight = calendar->daylight;
        standing.horde = horde_size(night);
    }
    standing.nights_stood = standing.night - (state->outcome != NIGHT_STOOD);
    return standing;
}

uint32_t game_graveyards(const Night *night, ploy_vec2 *places, uint32_t room) {
    const Calendar *calendar = &night->state.calendar;
    uint32_t count = calendar->graveyard_count < room ? calendar->graveyard_count : room;
    for (uint32_t i = 0; i < count; i++) places[i] = calendar->graveyards[i];
    return count;
}

void game_end_day(Night *night) {
    Calendar *calendar = &night->state.calendar;
    if (calendar->is_day) calendar->ends = ploy_now(night->world);
}
