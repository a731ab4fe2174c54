#include "sim/twin.h"

#include <inttypes.h>

#include "sim/host.h"
#include "sim/saves.h"

Night *twin_create(Night *night, const NightDef *def, ploy_error *error) {
    ploy_bytes save;
    return night_save(night, &save, error) == PLOY_OK ? night_open(save, MINDS_SAVED, def, error) : NULL;
}

ploy_status twin_follow(Night **twin, const Night *unbroken, const NightDef *def, ploy_error *error) {
    int64_t tick = ploy_now(unbroken->world);
    ploy_error cause;
    Night *fresh = night_tick(*twin, &cause) == PLOY_OK ? twin_create(*twin, def, &cause) : NULL;
    if (!fresh) return night_error(error, cause.status, "in tick %" PRId64 ": %s", tick, cause.message);
    night_free(*twin);
    *twin = fresh;
    if (night_hash(fresh) == night_hash(unbroken)) return PLOY_OK;
    return night_error(
        error, PLOY_ERROR_DIVERGED,
        "after tick %" PRId64 ", the night that is saved and loaded differs from the unbroken one", tick);
}
