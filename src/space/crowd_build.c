// Sorting a crowd's points into lattices.
#include <string.h>

#include "base/error.h"
#include "space/crowd_index.h"

#define POINTS_PER_CELL 1.5

// A smaller box is not divided. This keeps `scale` finite and, as a child is at most a quarter as wide as its
// parent, lattices less than 60 deep.
#define SMALLEST_DIVIDED_BOX 1e-15

// No less than a lattice of `count` points takes. A row has at most count / POINTS_PER_CELL + 1 cells, and
// rounding both sides up at most doubles the cells.
static size_t most_words_for(size_t count) {
    return 3 * count + 8;
}

static void find_bounding_box(pl_crowd_lattice *lattice, const pl_crowd_point *points) {
    ploy_vec2 low = points[0].position;
    ploy_vec2 high = low;
    for (uint32_t i = 1; i < lattice->count; i++) {
        ploy_vec2 position = points[i].position;
        low.x = low.x < position.x ? low.x : position.x;
        low.y = low.y < position.y ? low.y : position.y;
        high.x = high.x > position.x ? high.x : position.x;
        high.y = high.y > position.y ? high.y : position.y;
    }
    lattice->low = low;
    lattice->high = high;
}

static void choose_cells(pl_crowd_lattice *lattice) {
    double width = (double)lattice->high.x - (double)lattice->low.x;
    double height = (double)lattice->high.y - (double)lattice->low.y;
    double longer = width > height ? width : height;
    double size = 1;
    if (longer >= SMALLEST_DIVIDED_BOX) {
        double cells = lattice->count / POINTS_PER_CELL;
        size = sqrt(width * height / cells);
        if (size < longer / cells) size = longer / cells; // a thin box is one row or column
    }
    lattice->cell_size = (float)size;
    lattice->scale = (float)(1 / size);
    lattice->columns = (uint32_t)(width / size) + 1;
    lattice->rows = (uint32_t)(height / size) + 1;
    // These are exact, as PLOY_CROWD_MAX_POINTS keeps them below 2^24.
    lattice->last = (ploy_vec2){(float)(lattice->columns - 1), (float)(lattice->rows - 1)};
}

// A counting sort, which keeps the order within a cell. It leaves start[c] for each cell and one more, and
// returns the most points that any cell has.
static uint32_t sort_by_cell(ploy_crowd *crowd, pl_crowd_lattice lattice, const pl_crowd_point *points,
                             uint32_t *start) {
    uint32_t *cell_of_point = crowd->cell_of_point.items;
    for (uint32_t i = 0; i < lattice.count; i++) {
        ploy_vec2 position = points[i].position;
        uint32_t cell =
            pl_crowd_row(&lattice, position.y) * lattice.columns + pl_crowd_column(&lattice, position.x);
        cell_of_point[i] = cell;
        start[cell]++;
    }

    uint32_t most = 0;
    uint32_t end = lattice.begin;
    for (uint32_t cell = 0; cell <= lattice.columns * lattice.rows; cell++) {
        most = start[cell] > most ? start[cell] : most;
        end += start[cell];
        start[cell] = end;
    }

    ploy_vec2 *positions = crowd->positions.items;
    uint32_t *numbers = crowd->numbers.items;
    for (uint32_t i = lattice.count; i-- > 0;) {
        uint32_t place = --start[cell_of_point[i]];
        positions[place] = points[i].position;
        numbers[place] = points[i].number;
    }
    return most;
}

static void sift_number_down(uint32_t *heap, uint32_t count, uint32_t at, const uint64_t *keys) {
    uint32_t number = heap[at];
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && keys[heap[child + 1]] > keys[heap[child]]) child++;
        if (keys[heap[child]] <= keys[number]) break;
        heap[at] = heap[child];
    }
    heap[at] = number;
}

// A heap sort, since qsort may allocate. Points often come oldest first, and then there is nothing to do.
static void sort_pile_by_key(uint32_t *numbers, uint32_t count, const uint64_t *keys) {
    uint32_t in_order = 1;
    while (in_order < count && keys[numbers[in_order - 1]] <= keys[numbers[in_order]]) in_order++;
    if (in_order == count) return;
    for (uint32_t at = count / 2; at-- > 0;) sift_number_down(numbers, count, at, keys);
    while (--count) {
        uint32_t greatest = numbers[0];
        numbers[0] = numbers[count];
        numbers[count] = greatest;
        sift_number_down(numbers, count, 0, keys);
    }
}

// Appends a lattice with only its run for each crowded cell. There are `promised` words yet to be taken by
// lattices that wait to be filled. A cell for which there is no memory goes without, which costs only time.
static void plan_children(ploy_crowd *crowd, const pl_crowd_lattice *parent, size_t *promised) {
    for (uint32_t cell = 0; cell < parent->columns * parent->rows; cell++) {
        const uint32_t *start = crowd->words.items + (parent->sums + parent->columns + cell);
        pl_crowd_lattice child = {.begin = start[0], .count = start[1] - start[0]};
        if (child.count <= PL_CROWD_CROWDED || child.count == parent->count) continue;
        size_t words = *promised + most_words_for(child.count);
        if (!PL_RESERVE(&crowd->allocator, crowd->lattices, crowd->lattices.count + 1) ||
            !PL_RESERVE(&crowd->allocator, crowd->words, crowd->words.count + words))
            return;
        *promised = words;
        crowd->words.items[parent->children + (child.begin - parent->begin) / PL_CROWD_CROWDED] =
            crowd->lattices.count;
        crowd->lattices.items[crowd->lattices.count++] = child;
    }
}

// Fills in a lattice of which only the run is known.
static void fill_lattice(ploy_crowd *crowd, uint32_t index, const pl_crowd_point *points, size_t *promised) {
    pl_crowd_lattice lattice = crowd->lattices.items[index];
    find_bounding_box(&lattice, points);
    choose_cells(&lattice);
    uint32_t cells = lattice.columns * lattice.rows;
    lattice.sums = crowd->words.count;
    lattice.children = lattice.sums + lattice.columns + cells + 1;
    crowd->words.count = lattice.children + lattice.count / PL_CROWD_CROWDED;
    *promised -= most_words_for(lattice.count);
    crowd->lattices.items[index] = lattice;

    uint32_t *sums = crowd->words.items + lattice.sums;
    memset(sums, 0, (crowd->words.count - lattice.sums) * sizeof *sums);
    uint32_t most = sort_by_cell(crowd, lattice, points, sums + lattice.columns);
    if (pl_crowd_is_pile(&lattice))
        sort_pile_by_key(crowd->numbers.items + lattice.begin, lattice.count, crowd->added_keys.items);
    else if (most > PL_CROWD_CROWDED)
        plan_children(crowd, &lattice, promised);

    sums = crowd->words.items + lattice.sums;
    for (uint32_t cell = 0; cell <= cells; cell++) sums[cell + lattice.columns] += sums[cell];
}

// Fetched all at once they cost little, while a query would wait for each in turn.
static void gather_sorted_keys(ploy_crowd *crowd) {
    const uint64_t *added = crowd->added_keys.items;
    const uint32_t *numbers = crowd->numbers.items;
    uint64_t *keys = crowd->keys.items;
    for (uint32_t parties = crowd->parties; parties; parties &= parties - 1) {
        const pl_crowd_lattice *lattice = &crowd->lattices.items[pl_lowest_bit(parties)];
        for (uint32_t i = lattice->begin; i < lattice->begin + lattice->count; i++)
            keys[i] = added[numbers[i]];
    }
}

// Room for the parties' lattices and, so that a crowd that bunches up seldom needs more, a level of children.
static bool reserve_for_build(ploy_crowd *crowd) {
    const ploy_allocator *allocator = &crowd->allocator;
    size_t count = crowd->added_keys.count;
    size_t padded = count + PLOY_CROWD_PARTIES * PL_CROWD_CHUNK;
    size_t words = most_words_for(count) + 2 * count + PLOY_CROWD_PARTIES * most_words_for(0);
    return PL_RESERVE(allocator, crowd->lattices, PLOY_CROWD_PARTIES + count / PL_CROWD_CROWDED) &&
           PL_RESERVE(allocator, crowd->words, words) && PL_RESERVE(allocator, crowd->positions, padded) &&
           PL_RESERVE(allocator, crowd->numbers, padded) && PL_RESERVE(allocator, crowd->keys, padded) &&
           PL_RESERVE(allocator, crowd->cell_of_point, count) &&
           PL_RESERVE(allocator, crowd->unsorted, count);
}

ploy_status ploy_crowd_build(ploy_crowd *crowd, ploy_error *error) {
    if (!crowd) return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: `crowd` is NULL", __func__);
    if (!reserve_for_build(crowd)) return pl_error(error, PLOY_ERROR_MEMORY, "%s: out of memory", __func__);
    crowd->count = crowd->added_keys.count;
    crowd->parties = 0;
    crowd->words.count = 0;
    crowd->lattices.count = PLOY_CROWD_PARTIES;

    size_t promised = 0;
    uint32_t end = 0;
    for (uint32_t party = 0; party < PLOY_CROWD_PARTIES; party++) {
        uint32_t count = crowd->added[party].count;
        if (!count) continue;
        crowd->parties |= 1u << party;
        crowd->lattices.items[party] = (pl_crowd_lattice){.begin = end, .count = count};
        promised += most_words_for(count);
        end += count;
        for (int i = 0; i < PL_CROWD_CHUNK; i++) crowd->positions.items[end++] = (ploy_vec2){NAN, NAN};
    }
    for (uint32_t party = 0; party < PLOY_CROWD_PARTIES; party++)
        if (crowd->added[party].count) fill_lattice(crowd, party, crowd->added[party].items, &promised);

    for (uint32_t child = PLOY_CROWD_PARTIES; child < crowd->lattices.count; child++) {
        const pl_crowd_lattice *run = &crowd->lattices.items[child];
        for (uint32_t i = 0; i < run->count; i++)
            crowd->unsorted.items[i] = (pl_crowd_point){crowd->positions.items[run->begin + i],
                                                        crowd->numbers.items[run->begin + i]};
        fill_lattice(crowd, child, crowd->unsorted.items, &promised);
    }
    gather_sorted_keys(crowd);
    return PLOY_OK;
}
