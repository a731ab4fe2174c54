// A search looks around the asker first, which mostly settles it. Then it halves what is left of the window
// again and again, nearer half first, and drops the parts that are empty or too far away.
#include "space/crowd_search.h"

// The first look goes one cell each way. If that has many points, it is narrowed to where there should be
// just enough that the nearest is almost surely among them.
enum { MANY_AROUND = 96, ENOUGH_AROUND = 17 };

// Breaks a tie of distance. Parties are searched from the lowest, so a later one never wins on equal keys.
static bool wins_tie(const pl_crowd_search *search, uint32_t point) {
    uint64_t key = search->crowd->keys.items[point];
    uint64_t best_key = search->crowd->keys.items[search->best];
    if (key != best_key) return key < best_key;
    if (search->party != search->best_party) return false;
    ploy_vec2 position = search->crowd->positions.items[point];
    ploy_vec2 best = search->crowd->positions.items[search->best];
    return position.x != best.x ? position.x < best.x : position.y < best.y;
}

// Returns false if no point on the same spot with a higher key can matter.
static bool offer_point(pl_crowd_search *search, uint32_t point) {
    ploy_vec2 position = search->crowd->positions.items[point];
    float squared = ploy_vec2_distance_squared(search->at, position);
    if (squared > search->limit) return false;
    if (search->collect) {
        ploy_crowd_hit hit = {search->crowd->keys.items[point], position, squared, (uint8_t)search->party,
                              true};
        search->collect(search->user, &hit);
        return true;
    }
    if (squared == search->limit && search->best != PL_CROWD_NO_POINT && !wins_tie(search, point))
        return false;
    if (search->filter && !search->filter(search->user, search->crowd->keys.items[point])) return true;
    search->limit = squared;
    search->best = point;
    search->best_party = search->party;
    return false;
}

static void offer_run(pl_crowd_search *search, uint32_t begin, uint32_t end) {
    for (uint32_t chunk = begin; chunk < end; chunk += PL_CROWD_CHUNK) {
        uint32_t mask = pl_crowd_scan_within(search->crowd, chunk, search->at, search->limit);
        if (end - chunk < PL_CROWD_CHUNK) mask &= (1u << (end - chunk)) - 1;
        for (; mask; mask &= mask - 1) offer_point(search, chunk + pl_lowest_bit(mask));
    }
}

PL_INLINE void take_nearest_of_chunks(pl_crowd_search *search, uint32_t *chunks, uint32_t count) {
    float limit = search->limit;
    count = pl_crowd_scan_nearest(search->crowd, chunks, count, search->at, &limit);
    search->best |= limit < search->limit ? PL_CROWD_NO_POINT : 0;
    search->limit = limit;
    for (uint32_t c = 0; c < count; c++) {
        uint32_t mask = pl_crowd_scan_within(search->crowd, chunks[c], search->at, limit);
        for (; mask; mask &= mask - 1) {
            uint32_t point = chunks[c] + pl_lowest_bit(mask);
            if (search->best != PL_CROWD_NO_POINT && (point == search->best || !wins_tie(search, point)))
                continue;
            search->best = point;
            search->best_party = search->party;
        }
    }
}

// `cells` is within PL_CROWD_SCAN_POINTS and PL_CROWD_SCAN_ROWS.
PL_INLINE void scan_cells(pl_crowd_search *search, const pl_crowd_lattice *lattice, pl_crowd_cells cells) {
    const ploy_crowd *crowd = search->crowd;
    if (search->filter || search->collect) {
        for (uint32_t row = cells.y0; row <= cells.y1; row++)
            offer_run(search, pl_crowd_start(crowd, lattice, cells.x0, row),
                      pl_crowd_start(crowd, lattice, cells.x1 + 1, row));
        return;
    }

    // The rows are joined into one list of chunks, so that there is one loop of unpredictable length and not
    // one for each. A chunk may run past its row, into points of the same party, which do no harm.
    enum { BATCH = 8 };
    uint32_t chunks[PL_CROWD_SCAN_CHUNKS + BATCH];
    size_t count = 0;
    size_t columns = lattice->columns;
    size_t width = cells.x1 + 1 - cells.x0;
    const uint32_t *sums = crowd->words.items + (lattice->sums + cells.y0 * lattice->columns + cells.x0);
    for (uint32_t row = cells.y0; row <= cells.y1; row++, sums += columns) {
        uint32_t begin = sums[columns] - sums[0];
        uint32_t end = sums[columns + width] - sums[width];
        uint32_t *next = chunks + count;
        count += (end - begin + PL_CROWD_CHUNK - 1) / PL_CROWD_CHUNK;
        do {
            for (uint32_t i = 0; i < BATCH; i++) next[i] = begin + i * PL_CROWD_CHUNK;
            next += BATCH;
            begin += BATCH * PL_CROWD_CHUNK;
        } while (begin < end);
    }
    take_nearest_of_chunks(search, chunks, (uint32_t)count);
}

// No more than the distance along one axis to any point in the cells from `first` to `last`. The slack is for
// the rounding in pl_crowd_cell_along and here.
static inline float gap_to_cells(const pl_crowd_lattice *lattice, float from_low, uint32_t first,
                                 uint32_t last) {
    float at = from_low * lattice->scale;
    float before = (float)first - at;
    float after = at - (float)(last + 1);
    float gap = (before > after ? before : after) - (fabsf(at) + (float)(last + 1)) * 0x1p-20f;
    return (gap + fabsf(gap)) * 0.5f * lattice->cell_size;
}

// NOLINTBEGIN(misc-no-recursion): each call halves a side, so the range of a float bounds the depth.

static void search_cell(pl_crowd_search *search, const pl_crowd_lattice *lattice, uint32_t column,
                        uint32_t row) {
    const ploy_crowd *crowd = search->crowd;
    uint32_t begin = pl_crowd_start(crowd, lattice, column, row);
    uint32_t end = pl_crowd_start(crowd, lattice, column + 1, row);
    if (end - begin <= PL_CROWD_CROWDED) {
        scan_cells(search, lattice, (pl_crowd_cells){column, row, column, row});
        return;
    }
    uint32_t child = crowd->words.items[lattice->children + (begin - lattice->begin) / PL_CROWD_CROWDED];
    if (child) {
        lattice = &crowd->lattices.items[child];
        if (pl_crowd_any_near(crowd, lattice, search->at, sqrtf(search->limit)))
            pl_crowd_search_lattice(search, lattice);
    } else if (pl_crowd_is_pile(lattice)) {
        while (begin < end && offer_point(search, begin)) begin++;
    } else {
        offer_run(search, begin, end);
    }
}

// Searches `cells`, and may leave out those that are `done`.
static void search_by_halves(pl_crowd_search *search, const pl_crowd_lattice *lattice, pl_crowd_cells cells,
                             const pl_crowd_cells *done) {
    uint32_t count = pl_crowd_count_in(search->crowd, lattice, cells);
    ploy_vec2 from_low = ploy_vec2_sub(search->at, lattice->low);
    ploy_vec2 gap = {gap_to_cells(lattice, from_low.x, cells.x0, cells.x1),
                     gap_to_cells(lattice, from_low.y, cells.y0, cells.y1)};
    if (!count || ploy_vec2_dot(gap, gap) > search->limit || pl_crowd_cells_contain(*done, cells)) return;

    uint32_t width = cells.x1 - cells.x0 + 1;
    uint32_t height = cells.y1 - cells.y0 + 1;
    if (count <= PL_CROWD_SCAN_POINTS && height <= PL_CROWD_SCAN_ROWS) {
        scan_cells(search, lattice, cells);
        return;
    }
    if (width == 1 && height == 1) {
        search_cell(search, lattice, cells.x0, cells.y0);
        return;
    }
    pl_crowd_cells halves[2] = {cells, cells};
    bool upper_first;
    if (width > height && count > PL_CROWD_SCAN_POINTS) {
        halves[1].x0 += width / 2;
        halves[0].x1 = halves[1].x0 - 1;
        upper_first = from_low.x * lattice->scale >= (float)halves[1].x0;
    } else {
        halves[1].y0 += height / 2;
        halves[0].y1 = halves[1].y0 - 1;
        upper_first = from_low.y * lattice->scale >= (float)halves[1].y0;
    }
    search_by_halves(search, lattice, halves[upper_first], done);
    search_by_halves(search, lattice, halves[!upper_first], done);
}

void pl_crowd_search_lattice(pl_crowd_search *search, const pl_crowd_lattice *lattice) {
    const ploy_crowd *crowd = search->crowd;
    pl_crowd_cells done = {1, 1, 0, 0}; // none
    if (!search->collect) {
        float guess = lattice->cell_size;
        pl_crowd_cells around = pl_crowd_window(crowd, lattice, search->at, pl_crowd_reach(guess));
        uint32_t count = pl_crowd_count_in(crowd, lattice, around);
        if (count > MANY_AROUND) {
            guess *= sqrtf(ENOUGH_AROUND / (float)count);
            around = pl_crowd_window(crowd, lattice, search->at, pl_crowd_reach(guess));
            count = pl_crowd_count_in(crowd, lattice, around);
        }
        if (count > PL_CROWD_SCAN_POINTS || around.y1 - around.y0 >= PL_CROWD_SCAN_ROWS) {
            done = pl_crowd_window(crowd, lattice, search->at, 0);
            search_cell(search, lattice, done.x0, done.y0);
        } else if (count) {
            scan_cells(search, lattice, around);
            if (search->limit <= guess * guess) return;
            done = around;
        }
    }
    pl_crowd_cells window = pl_crowd_window(crowd, lattice, search->at, pl_crowd_reach(sqrtf(search->limit)));
    if (!pl_crowd_cells_contain(done, window)) search_by_halves(search, lattice, window, &done);
}

// NOLINTEND(misc-no-recursion)
