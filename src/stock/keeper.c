// Putting the grid and the index of bodies into a world's snapshots.
#include "base/error.h"
#include "stock/stock.h"

// What a snapshot gets. After the keys come as many positions and parties, and then the state of the grid.
typedef struct KeptStock {
    uint32_t count, indexed;
    uint64_t keys[];
} KeptStock;

static size_t kept_index_size(uint32_t count) {
    return sizeof(KeptStock) + count * (sizeof(uint64_t) + sizeof(ploy_vec2) + sizeof(uint8_t));
}

// The index is from before the last tick, so the bodies as they are in the snapshot would not give it back.
static void save_stock(void *user, ploy_store *store) {
    const ploy_stock *stock = user;
    uint32_t count = ploy_crowd_count(stock->crowd);
    size_t grid_size = ploy_grid_state_size(stock->kept_grid);
    KeptStock *kept = ploy_store_add(store, kept_index_size(count) + grid_size);
    if (!kept) return;
    *kept = (KeptStock){.count = count, .indexed = stock->indexed};
    ploy_vec2 *positions = (void *)(kept->keys + count);
    uint8_t *parties = (void *)(positions + count);
    ploy_crowd_list(stock->crowd, positions, kept->keys, parties, count, NULL);
    if (stock->kept_grid) ploy_grid_state_write(stock->kept_grid, parties + count, grid_size, NULL);
}

static ploy_status load_stock(void *user, const void *bytes, size_t size) {
    ploy_stock *stock = user;
    const KeptStock *kept = bytes;
    const ploy_vec2 *positions = (const void *)(kept->keys + kept->count);
    const uint8_t *parties = (const void *)(positions + kept->count);
    const ploy_crowd_points *points =
        PLOY_DEF(ploy_crowd_points, .count = kept->count, .positions = positions, .keys = kept->keys,
                 .parties = parties);
    stock->indexed = kept->indexed;
    ploy_crowd_clear(stock->crowd);
    ploy_status status = ploy_crowd_add_many(stock->crowd, points, NULL);
    if (status == PLOY_OK) status = ploy_crowd_build(stock->crowd, NULL);
    if (status != PLOY_OK || !stock->kept_grid) return status;
    return ploy_grid_state_read(stock->kept_grid, parties + kept->count, size - kept_index_size(kept->count),
                                NULL);
}

ploy_status ploy_stock_keep(ploy_stock *stock, ploy_world *world, ploy_grid *grid, ploy_error *error) {
    if (!stock) return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_stock_keep: the stock is NULL");
    if (!world) return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_stock_keep: the world is NULL");
    if (grid && grid != stock->grid)
        return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_stock_keep: the stock was made with another grid");
    ploy_status status = ploy_keeper_register(world, PLOY_DEF(ploy_keeper_def, .name = "stock", .user = stock,
                                                              .save = save_stock, .load = load_stock));
    if (status != PLOY_OK)
        return pl_error(error, status, "ploy_stock_keep: %s", ploy_last_error(world)->message);
    stock->kept_grid = grid;
    return PLOY_OK;
}
