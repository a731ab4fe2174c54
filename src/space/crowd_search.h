// The walk through a crowd's lattices that all queries share.
#ifndef PL_SPACE_CROWD_SEARCH_H
#define PL_SPACE_CROWD_SEARCH_H

#include "space/crowd_scan.h"

#define PL_CROWD_NO_POINT UINT32_MAX

typedef struct pl_crowd_search {
    const ploy_crowd *crowd;
    ploy_vec2 at;
    float limit;               // the greatest squared distance that still matters
    uint32_t party;            // the one being searched
    uint32_t best, best_party; // the nearest point so far, or PL_CROWD_NO_POINT; it is at `limit`
    ploy_crowd_filter *filter;
    // If set, the search has no best, and hands each point within the limit to this, once, with its distance
    // squared.
    void (*collect)(void *user, const ploy_crowd_hit *hit);
    void *user;
} pl_crowd_search;

// Searches a lattice that has points near the asker.
void pl_crowd_search_lattice(pl_crowd_search *search, const pl_crowd_lattice *lattice);

// How far off along an axis a point can be that counts as within `radius`, given rounding and underflow.
static inline float pl_crowd_reach(float radius) {
    return radius * (1 + 0x1p-20f) + 1e-18f;
}

// False if no point is within `radius`. Most queries of a game end here.
PL_INLINE bool pl_crowd_any_near(const ploy_crowd *crowd, const pl_crowd_lattice *lattice, ploy_vec2 at,
                                 float radius) {
    float reach = pl_crowd_reach(radius);
    // One branch, since which side the asker is on cannot be predicted.
    ploy_vec2 before = ploy_vec2_sub(lattice->low, at);
    ploy_vec2 after = ploy_vec2_sub(at, lattice->high);
    float x = before.x > after.x ? before.x : after.x;
    float y = before.y > after.y ? before.y : after.y;
    if ((x > y ? x : y) > reach) return false;
    return pl_crowd_count_in(crowd, lattice, pl_crowd_window(crowd, lattice, at, reach)) != 0;
}

// Those of the `parties` that may have a point within `radius`. None, if the query makes no sense.
PL_INLINE uint32_t pl_crowd_parties_near(const ploy_crowd *crowd, ploy_vec2 at, float radius,
                                         uint32_t parties) {
    if (PL_UNLIKELY(!crowd || !(radius >= 0) || !pl_crowd_is_somewhere(at))) return 0;
    uint32_t nearby = 0;
    for (parties &= crowd->parties; parties; parties &= parties - 1) {
        uint32_t party = pl_lowest_bit(parties);
        if (pl_crowd_any_near(crowd, &crowd->lattices.items[party], at, radius)) nearby |= 1u << party;
    }
    return nearby;
}

// Searches parties that pl_crowd_parties_near gave, from the lowest.
PL_INLINE void pl_crowd_search_parties(pl_crowd_search *search, float radius, uint32_t parties) {
    search->limit = radius * radius;
    search->best = PL_CROWD_NO_POINT;
    for (; parties; parties &= parties - 1) {
        search->party = pl_lowest_bit(parties);
        pl_crowd_search_lattice(search, &search->crowd->lattices.items[search->party]);
    }
}

#endif
