// The siege: one night, with towns that are manned in proportion to the hordes.
#include "sim/agents.h"
#include "sim/host.h"
#include "sim/town.h"

enum { LEAST_GARRISON = 3 }; // of each kind of townsfolk

static uint32_t garrison(const Night *night, uint32_t zombies, float share) {
    return LEAST_GARRISON * night->setting.towns + (uint32_t)ploy_float_to_int((float)zombies * share);
}

static bool raise_towns(Survey *survey, uint32_t zombies) {
    const Night *night = survey->night;
    const Rules *rules = &night->rules;
    return build_towns(survey, 1) &&
           post(survey, KIND_FOOTMAN, garrison(night, zombies, rules->footman_share), 0, 1) &&
           post(survey, KIND_ARCHER, garrison(night, zombies, rules->archer_share), 0.4f, 1) &&
           post(survey, KIND_PEON, garrison(night, zombies, rules->peon_share), 0, 0.6f);
}

static bool raise_hordes(Survey *survey, uint32_t zombies) {
    Night *night = survey->night;
    const Rules *rules = &night->rules;
    float least = horde_walk(night, survey->longest_walk);
    float most = least + survey->radius + rules->horde_distance + rules->horde_depth;
    mark_zone(survey, least, most < survey->longest_walk ? most : survey->longest_walk);

    for (uint32_t placed = 0; placed < zombies;) {
        ploy_vec2 middle = spot_in_zone(survey);
        float rises = rules->rising_time * (float)placed / (float)zombies;
        for (uint32_t i = 0; i < whole(rules->horde_size) && placed < zombies; i++, placed++) {
            ploy_vec2 spot = spot_round(night, middle, rules->horde_radius, least, survey->longest_walk);
            float heading = PLOY_PI * (2 * ploy_random_unit(night->world) - 1);
            if (!spawn_zombie(night, spot, heading, rises).bits) return false;
        }
    }
    return true;
}

ploy_status night_populate(Night *night, uint32_t zombies, uint32_t towns, ploy_error *error) {
    if (zombies > NIGHT_MAX_ZOMBIES)
        return night_error(error, PLOY_ERROR_LIMIT, "a night has at most %d zombies", NIGHT_MAX_ZOMBIES);
    if (towns < 1 || towns > NIGHT_MAX_TOWNS)
        return night_error(error, PLOY_ERROR_ARGUMENT, "a night has from 1 to %d towns", NIGHT_MAX_TOWNS);

    const Rules *rules = &night->rules;
    float radius = rules->town_radius + rules->town_growth * ploy_sqrt((float)zombies / (float)towns);
    Survey survey;
    ploy_status status = survey_begin(&survey, night, radius, towns, error);
    if (status == PLOY_OK && !(raise_towns(&survey, zombies) && raise_hordes(&survey, zombies)))
        status = night_world_error(night->world, error);
    survey_end(&survey);
    if (status == PLOY_OK) note_dusk(night);
    return status;
}
