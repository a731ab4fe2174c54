#include "sim/setting.h"

#include <string.h>

#include "sim/bytes.h"
#include "sim/host.h"

// Raise it when the bytes of any of the game's keepers change, and go on reading the older ones.
enum { SETTING_VERSION = 1 };

// The halls follow it, and then the map's name, without a NUL.
typedef struct KeptSetting {
    uint8_t version[2], is_modded[1];
    uint8_t width[2], height[2], land_hash[8];
    uint8_t town_radius[4]; // the bits of a float
    uint8_t towns[2];
} KeptSetting;

typedef struct KeptHall {
    uint8_t x[2], y[2];
} KeptHall;

_Static_assert(sizeof(KeptSetting) == 21 && sizeof(KeptHall) == 4, "a layout has no padding");

void setting_save(const Setting *setting, const ploy_grid *grid, ploy_store *store) {
    size_t name_length = strlen(setting->map_name);
    KeptSetting *kept = ploy_store_add(store, sizeof *kept + setting->towns * sizeof(KeptHall) + name_length);
    if (!kept) return;
    uint32_t radius;
    memcpy(&radius, &setting->town_radius, sizeof radius);
    PUT_NUMBER(kept->version, SETTING_VERSION);
    PUT_NUMBER(kept->is_modded, setting->is_modded);
    PUT_NUMBER(kept->width, ploy_grid_width(grid));
    PUT_NUMBER(kept->height, ploy_grid_height(grid));
    PUT_NUMBER(kept->land_hash, setting->land_hash);
    PUT_NUMBER(kept->town_radius, radius);
    PUT_NUMBER(kept->towns, setting->towns);

    KeptHall *halls = (void *)(kept + 1);
    for (uint32_t i = 0; i < setting->towns; i++) {
        PUT_NUMBER(halls[i].x, setting->halls[i].x);
        PUT_NUMBER(halls[i].y, setting->halls[i].y);
    }
    memcpy(halls + setting->towns, setting->map_name, name_length);
}

static bool is_side(int32_t tiles) {
    return tiles >= 1 && tiles <= PLOY_GRID_MAX_SIDE;
}

// False if the bytes make no sense.
static bool read_kept(const KeptSetting *kept, size_t count, Setting *setting, ploy_tile *size) {
    if (count < sizeof *kept || GET_NUMBER(kept->version) != SETTING_VERSION) return false;
    *size = (ploy_tile){(int32_t)GET_NUMBER(kept->width), (int32_t)GET_NUMBER(kept->height)};
    *setting = (Setting){.is_modded = GET_NUMBER(kept->is_modded) != 0,
                         .land_hash = GET_NUMBER(kept->land_hash),
                         .towns = (uint32_t)GET_NUMBER(kept->towns)};
    memcpy(&setting->town_radius, &(uint32_t){(uint32_t)GET_NUMBER(kept->town_radius)}, sizeof(uint32_t));

    size_t name_at = sizeof *kept + setting->towns * sizeof(KeptHall);
    if (setting->towns > NIGHT_MAX_TOWNS || count < name_at || count - name_at > NIGHT_MAX_MAP_NAME)
        return false;
    const KeptHall *halls = (const void *)(kept + 1);
    for (uint32_t i = 0; i < setting->towns; i++) {
        setting->halls[i] = (ploy_tile){(int32_t)GET_NUMBER(halls[i].x), (int32_t)GET_NUMBER(halls[i].y)};
        if (setting->halls[i].x >= size->x || setting->halls[i].y >= size->y) return false;
    }
    memcpy(setting->map_name, halls + setting->towns, count - name_at);
    // No walk is longer than the map has tiles.
    return is_side(size->x) && is_side(size->y) && setting->town_radius >= 0 &&
           setting->town_radius <= (float)(size->x * size->y);
}

ploy_status setting_read(ploy_bytes bytes, Setting *setting, ploy_tile *size, ploy_error *error) {
    const KeptSetting *kept = bytes.data;
    int version = bytes.size >= sizeof kept->version ? (int)get_number(bytes.data, sizeof kept->version) : 0;
    if (version > SETTING_VERSION)
        return night_error(error, PLOY_ERROR_FORMAT,
                           "it is from a newer Nightwatch: its version is %d, and this one reads up to %d",
                           version, SETTING_VERSION);
    if (read_kept(kept, bytes.size, setting, size)) return PLOY_OK;
    return night_error(error, PLOY_ERROR_FORMAT, "it is damaged: the night's setting makes no sense");
}

bool setting_has_same_land(const Setting *one, const Setting *other) {
    return one->land_hash == other->land_hash && one->towns == other->towns &&
           memcmp(one->halls, other->halls, one->towns * sizeof *one->halls) == 0;
}
