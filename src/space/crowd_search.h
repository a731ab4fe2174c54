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
    // If set, the search has no best, and hands each point within the limit to this, once.
    void (*collect)(void *user, const ploy_crowd_hit *hit);
    void *user;
} pl_crowd_search;

// Searches the `window` of a lattice, which has points in it.
void pl_crowd_search_window(pl_crowd_search *search, const pl_crowd_lattice *lattice, pl_crowd_cells window);

// How far off along an axis a point can be that counts as within `radius`, given rounding and underflow.
static inline float pl_crowd_reach(float radius) {
    return radius * (1 + 0x1p-20f) + 1e-18f;
}

// The cells that hold every point within `reach` along both axes.
PL_INLINE pl_crowd_cells pl_crowd_window(const pl_crowd_lattice *lattice, ploy_vec2 at, float reach) {
    return (pl_crowd_cells){pl_crowd_column(lattice, at.x - reach), pl_crowd_row(lattice, at.y - reach),
                            pl_crowd_column(lattice, at.x + reach), pl_crowd_row(lattice, at.y + reach)};
}

// Finds the window, and says whether it has any points. Most queries of a game end here.
PL_INLINE bool pl_crowd_any_near(const ploy_crowd *crowd, const pl_crowd_lattice *lattice, ploy_vec2 at,
                                 float reach, pl_crowd_cells *window) {
    // One branch, since which side the asker is on cannot be predicted.
    int outside = (at.x + reach < lattice->low.x) | (at.x - reach > lattice->high.x) |
                  (at.y + reach < lattice->low.y) | (at.y - reach > lattice->high.y);
    if (outside) return false;
    *window = pl_crowd_window(lattice, at, reach);
    return pl_crowd_count_in(crowd, lattice, *window) != 0;
}

// Searches the parties in turn, from the lowest.
PL_INLINE void pl_crowd_search_parties(pl_crowd_search *search, float radius, uint32_t parties) {
    const ploy_crowd *crowd = search->crowd;
    ploy_vec2 at = search->at;
    search->limit = radius * radius;
    search->best = PL_CROWD_NO_POINT;
    if (PL_UNLIKELY(!crowd || !(radius >= 0) || !pl_crowd_is_somewhere(at))) return;
    for (parties &= crowd->parties; parties; parties &= parties - 1) {
        uint32_t party = pl_lowest_bit(parties);
        const pl_crowd_lattice *lattice = &crowd->lattices.items[party];
        pl_crowd_cells window;
        if (!pl_crowd_any_near(crowd, lattice, at, pl_crowd_reach(radius), &window)) continue;
        search->party = party;
        pl_crowd_search_window(search, lattice, window);
        if (search->best != PL_CROWD_NO_POINT) radius = sqrtf(search->limit);
    }
}

#endif
