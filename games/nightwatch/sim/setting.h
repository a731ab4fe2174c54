// The setting of a night: what is settled at dusk, and what must be known of a save before there is a world
// to load it into.
#ifndef NIGHTWATCH_SETTING_H
#define NIGHTWATCH_SETTING_H

#include <ploy/ploy.h>
#include <ploy/space.h>

enum { NIGHT_MAX_TOWNS = 256, NIGHT_MAX_MAP_NAME = 4095 };

// The keeper that has it. A save without one is another game's.
#define SETTING_KEEPER "nightwatch"

typedef struct Setting {
    bool is_modded; // the minds are not the built-in ones
    // These are 0 until the night is populated.
    uint64_t land_hash; // of the grid without buildings
    float town_radius;
    uint32_t towns;
    ploy_tile halls[NIGHT_MAX_TOWNS];
    char map_name[NIGHT_MAX_MAP_NAME + 1]; // any bytes; the map itself is in the grid's state
} Setting;

// Adds the setting, and the size of the grid.
void setting_save(const Setting *setting, const ploy_grid *grid, ploy_store *store);

// Reads both back, or gives PLOY_ERROR_FORMAT. `size` gets the width and height.
ploy_status setting_read(ploy_bytes bytes, Setting *setting, ploy_tile *size, ploy_error *error);

// Whether the two have the same ways.
bool setting_has_same_land(const Setting *one, const Setting *other);

#endif
