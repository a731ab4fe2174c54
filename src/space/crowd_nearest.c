// The queries for one nearest point.
#include <string.h>

#include "base/error.h"
#include "space/crowd_search.h"

static inline bool report_no_hit(ploy_crowd_hit *hit) {
    if (hit) memset(hit, 0, sizeof *hit);
    return false;
}

// Out of line, so that a query with nobody near need not set up a search.
PL_NOINLINE static bool find_nearest_point(const ploy_crowd *crowd, ploy_vec2 at, float radius,
                                           uint32_t parties, ploy_crowd_filter *filter, void *user,
                                           ploy_crowd_hit *hit) {
    pl_crowd_search search = {.crowd = crowd, .at = at, .filter = filter, .user = user};
    pl_crowd_search_parties(&search, radius, parties);
    if (search.best == PL_CROWD_NO_POINT) return report_no_hit(hit);
    if (hit)
        *hit = (ploy_crowd_hit){crowd->keys.items[search.best], crowd->positions.items[search.best],
                                sqrtf(search.limit), (uint8_t)search.best_party, true};
    return true;
}

bool ploy_crowd_nearest(const ploy_crowd *crowd, ploy_vec2 at, float radius, uint32_t parties,
                        ploy_crowd_hit *hit) {
    parties = pl_crowd_parties_near(crowd, at, radius, parties);
    return parties ? find_nearest_point(crowd, at, radius, parties, NULL, NULL, hit) : report_no_hit(hit);
}

bool ploy_crowd_nearest_if(const ploy_crowd *crowd, ploy_vec2 at, float radius, uint32_t parties,
                           ploy_crowd_filter *filter, void *user, ploy_crowd_hit *hit) {
    parties = pl_crowd_parties_near(crowd, at, radius, parties);
    return parties ? find_nearest_point(crowd, at, radius, parties, filter, user, hit) : report_no_hit(hit);
}

static bool is_another_key(void *except, uint64_t key) {
    return key != *(const uint64_t *)except;
}

bool ploy_crowd_nearest_except(const ploy_crowd *crowd, ploy_vec2 at, float radius, uint32_t parties,
                               uint64_t except, ploy_crowd_hit *hit) {
    return ploy_crowd_nearest_if(crowd, at, radius, parties, is_another_key, &except, hit);
}

// The points ask in sorted order, so that one finds in the cache what the last one read.
static void find_enemies_of_party(const ploy_crowd *crowd, uint32_t party, float radius, uint32_t enemies,
                                  ploy_crowd_hit *hits) {
    const pl_crowd_lattice *own = &crowd->lattices.items[party];
    for (uint32_t point = own->begin; point < own->begin + own->count; point++) {
        ploy_vec2 at = crowd->positions.items[point];
        ploy_crowd_hit *hit = &hits[crowd->numbers.items[point]];
        if (enemies >> party & 1)
            ploy_crowd_nearest_except(crowd, at, radius, enemies, crowd->keys.items[point], hit);
        else
            ploy_crowd_nearest(crowd, at, radius, enemies, hit);
    }
}

ploy_status ploy_crowd_nearest_enemies(const ploy_crowd *crowd, float radius, const uint32_t *enemies,
                                       ploy_crowd_hit *hits, uint32_t capacity, ploy_error *error) {
    if (!crowd) return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: `crowd` is NULL", __func__);
    if (!(radius >= 0))
        return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: `radius` is negative or NaN", __func__);
    if (!crowd->count) return PLOY_OK;
    if (!hits || capacity < crowd->count)
        return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: `hits` has room for %u, but the crowd has %u points",
                        __func__, hits ? (unsigned)capacity : 0, (unsigned)crowd->count);

    memset(hits, 0, crowd->count * sizeof *hits); // for the points that are nowhere
    for (uint32_t parties = crowd->parties; parties; parties &= parties - 1) {
        uint32_t party = pl_lowest_bit(parties);
        find_enemies_of_party(crowd, party, radius, enemies ? enemies[party] : ~(1u << party), hits);
    }
    return PLOY_OK;
}
