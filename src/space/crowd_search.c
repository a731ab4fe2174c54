// A search looks around the asker first, which mostly settles it. Then it halves what is left of the window
// again and again, nearer half first, and drops the parts that are empty or too far away.
#include "space/crowd_search.h"

// A rectangle up to this size is scanned without being divided.
#ifndef SP
#define SP 64
#endif
enum { SCAN_POINTS = SP, SCAN_ROWS = 6 };

// Breaks a tie of distance. Parties are searched from the lowest, so a later one never wins on equal keys.
static bool wins_tie(const pl_crowd_search *search, uint32_t point) {
    uint64_t key = pl_crowd_key(search->crowd, point);
    uint64_t best_key = pl_crowd_key(search->crowd, search->best);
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
        ploy_crowd_hit hit = {pl_crowd_key(search->crowd, point), position, squared, (uint8_t)search->party,
                              true};
        search->collect(search->user, &hit);
        return true;
    }
    if (squared == search->limit && search->best != PL_CROWD_NO_POINT && !wins_tie(search, point))
        return false;
    if (search->filter && !search->filter(search->user, pl_crowd_key(search->crowd, point))) return true;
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

PL_INLINE void take_nearest_of_chunks(pl_crowd_search *search, const uint32_t *chunks, uint32_t count) {
    float before = search->limit;
    uint64_t mask = pl_crowd_scan_nearest(search->crowd, chunks, count, search->at, &search->limit);
    if (search->limit < before) search->best = PL_CROWD_NO_POINT;
    for (; mask; mask &= mask - 1) {
        uint32_t bit = pl_lowest_bit(mask);
        uint32_t point = chunks[bit / PL_CROWD_CHUNK] + bit % PL_CROWD_CHUNK;
        if (search->best != PL_CROWD_NO_POINT && (point == search->best || !wins_tie(search, point)))
            continue;
        search->best = point;
        search->best_party = search->party;
    }
}

// `cells` is within SCAN_POINTS and SCAN_ROWS.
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
    enum { ROW_CHUNKS = SCAN_POINTS / PL_CROWD_CHUNK };
    uint32_t chunks[2 * ROW_CHUNKS + SCAN_ROWS];
    uint32_t count = 0;
    for (uint32_t row = cells.y0; row <= cells.y1; row++) {
        uint32_t begin = pl_crowd_start(crowd, lattice, cells.x0, row);
        uint32_t end = pl_crowd_start(crowd, lattice, cells.x1 + 1, row);
        uint32_t *next = chunks + count;
        for (uint32_t i = 0; i < ROW_CHUNKS; i++) next[i] = begin + i * PL_CROWD_CHUNK;
        count += (end - begin + PL_CROWD_CHUNK - 1) / PL_CROWD_CHUNK;
    }
    for (uint32_t done = 0; done < count; done += PL_CROWD_MAX_CHUNKS)
        take_nearest_of_chunks(search, chunks + done,
                               count - done < PL_CROWD_MAX_CHUNKS ? count - done : PL_CROWD_MAX_CHUNKS);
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

static inline bool cells_contain(pl_crowd_cells outer, pl_crowd_cells inner) {
    return (outer.x0 <= inner.x0) & (outer.y0 <= inner.y0) & (inner.x1 <= outer.x1) & (inner.y1 <= outer.y1);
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
        pl_crowd_cells window;
        lattice = &crowd->lattices.items[child];
        if (pl_crowd_any_near(crowd, lattice, search->at, pl_crowd_reach(sqrtf(search->limit)), &window))
            pl_crowd_search_window(search, lattice, window);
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
    if (!count || ploy_vec2_dot(gap, gap) > search->limit || cells_contain(*done, cells)) return;

    uint32_t width = cells.x1 - cells.x0 + 1;
    uint32_t height = cells.y1 - cells.y0 + 1;
    if (count <= SCAN_POINTS && height <= SCAN_ROWS) {
        scan_cells(search, lattice, cells);
        return;
    }
    if (width == 1 && height == 1) {
        search_cell(search, lattice, cells.x0, cells.y0);
        return;
    }
    pl_crowd_cells halves[2] = {cells, cells};
    bool upper_first;
    if (width > height && count > SCAN_POINTS) {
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

void pl_crowd_search_window(pl_crowd_search *search, const pl_crowd_lattice *lattice, pl_crowd_cells window) {
    pl_crowd_cells done = {1, 1, 0, 0};
    if (!search->collect) {
        uint32_t column = pl_crowd_column(lattice, search->at.x);
        uint32_t row = pl_crowd_row(lattice, search->at.y);
        done = (pl_crowd_cells){column - (column > window.x0), row - (row > window.y0),
                                column + (column < window.x1), row + (row < window.y1)};
        if (pl_crowd_count_in(search->crowd, lattice, done) <= SCAN_POINTS) {
            scan_cells(search, lattice, done);
        } else {
            done = (pl_crowd_cells){column, row, column, row};
            search_cell(search, lattice, column, row);
        }
        window = pl_crowd_window(lattice, search->at, pl_crowd_reach(sqrtf(search->limit)));
        if (cells_contain(done, window)) return;
    }
    search_by_halves(search, lattice, window, &done);
}

// NOLINTEND(misc-no-recursion)
