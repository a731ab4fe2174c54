#include "sim/keepers.h"

#include "sim/calendar.h"
#include "sim/host.h"

// ---- Plain data, which a save has by name

#define RULE_FIELD(name, value, least, meaning) PLOY_FIELD(Rules, name),
static const ploy_member rules_members[] = {NIGHT_RULES(RULE_FIELD){0}};

#define DUSK_FIELD(KIND, name)                                                                               \
    {name "_at_dusk", PLOY_KIND_UINT, PLOY_ROLE_FIELD, offsetof(NightState, at_dusk[KIND_##KIND]),           \
     sizeof(uint32_t)},
// clang-format off
static const ploy_member state_members[] = {
    PLOY_FIELD(NightState, seed),
    PLOY_FIELD(NightState, outcome),
    PLOY_FIELD(NightState, bonuses_grabbed),
    PLOY_FIELD(NightState, gold),
    PLOY_FIELD(NightState, slain),
    PLOY_FIELD(NightState, hall_health_at_dusk),
    PLOY_FIELD(NightState, calendar.ends),
    PLOY_FIELD(NightState, calendar.night),
    PLOY_FIELD(NightState, calendar.graveyard_count),
    PLOY_FIELD(NightState, calendar.graveyards),
    PLOY_FIELD(NightState, calendar.bearing),
    PLOY_FIELD(NightState, calendar.longest_walk),
    PLOY_FIELD(NightState, calendar.length),
    PLOY_FIELD(NightState, calendar.daylight),
    PLOY_FIELD(NightState, calendar.is_day),
    NIGHT_KINDS(DUSK_FIELD)
    {0},
};
// clang-format on

// ---- The tally

static void save_tally(void *user, ploy_store *store) {
    Night *night = user;
    tally_save(&night->tally, night->world, store);
}

static ploy_status load_tally(void *user, const void *bytes, size_t count) {
    Night *night = user;
    return tally_load(&night->tally, night->world, (ploy_bytes){bytes, count}, &night->allocator);
}

// ---- The setting, and the ways that follow from it

// The night's grid as it was before anything was built, since buildings stand only on open tiles. NULL if
// memory is short.
static ploy_grid *copy_bare_land(const Night *night) {
    int32_t width = ploy_grid_width(night->grid), height = ploy_grid_height(night->grid);
    size_t tiles = (size_t)width * (size_t)height;
    uint8_t *kinds = night_alloc(&night->allocator, tiles, NULL);
    if (!kinds) return NULL;
    for (int32_t i = 0; i < width * height; i++) {
        ploy_tile tile = {i % width, i / width};
        bool is_built_on = ploy_grid_value(night->grid, tile) != 0;
        kinds[i] = (uint8_t)(is_built_on ? PLOY_TILE_OPEN : ploy_grid_kind(night->grid, tile));
    }
    ploy_grid *land = ploy_grid_create(PLOY_DEF(ploy_grid_def, .width = width, .height = height,
                                                .kinds = kinds, .allocator = night->allocator),
                                       NULL);
    night_give_back(&night->allocator, kinds, tiles);
    return land;
}

static ploy_status build_ways_for(const Night *night, const Setting *setting, Ways *ways) {
    ploy_grid *land = copy_bare_land(night);
    if (!land) return PLOY_ERROR_MEMORY;
    ploy_status status = ploy_grid_hash(land) == setting->land_hash
                             ? ways_build(ways, land, setting->halls, setting->towns, &night->allocator, NULL)
                             : PLOY_ERROR_FORMAT;
    ploy_grid_free(land);
    return status;
}

static ploy_status renew_ways(Night *night, const Setting *setting) {
    Ways ways = {0};
    ploy_status status = setting->towns ? build_ways_for(night, setting, &ways) : PLOY_OK;
    ways_free(status == PLOY_OK ? &night->ways : &ways, &night->allocator);
    if (status == PLOY_OK) night->ways = ways;
    return status;
}

static void save_setting(void *user, ploy_store *store) {
    const Night *night = user;
    setting_save(&night->setting, night->grid, store);
}

// This keeper comes last, so it finds the grid loaded, and can refuse what the plain ones have taken
// unchecked.
static ploy_status load_setting(void *user, const void *bytes, size_t count) {
    Night *night = user;
    if (rules_find_fault(&night->rules) || night->state.outcome > NIGHT_FELL ||
        !calendar_is_sound(&night->state.calendar))
        return PLOY_ERROR_FORMAT;
    Setting setting;
    ploy_tile size;
    ploy_status status = setting_read((ploy_bytes){bytes, count}, &setting, &size, NULL);
    if (status == PLOY_OK && night->state.calendar.night && !setting.towns) status = PLOY_ERROR_FORMAT;
    if (status == PLOY_OK && !setting_has_same_land(&setting, &night->setting))
        status = renew_ways(night, &setting);
    if (status == PLOY_OK) night->setting = setting;
    return status;
}

// ---- All together

bool register_keepers(Night *night) {
    const ploy_keeper_def *keepers[] = {
        PLOY_DEF(ploy_keeper_def, .name = "rules", .user = &night->rules, .byte_count = sizeof night->rules,
                 .members = rules_members),
        PLOY_DEF(ploy_keeper_def, .name = "night", .user = &night->state, .byte_count = sizeof night->state,
                 .members = state_members),
        PLOY_DEF(ploy_keeper_def, .name = "tally", .user = night, .save = save_tally, .load = load_tally),
        PLOY_DEF(ploy_keeper_def, .name = SETTING_KEEPER, .user = night, .save = save_setting,
                 .load = load_setting),
    };
    ploy_status status = ploy_stock_keep(night->stock, night->world, night->grid, NULL);
    if (status == PLOY_OK) status = staging_keep(&night->staging, night->world);
    for (size_t i = 0; i < sizeof keepers / sizeof keepers[0] && status == PLOY_OK; i++)
        status = ploy_keeper_register(night->world, keepers[i]);
    return status == PLOY_OK;
}
