// The index of bodies, and the queries that answer with agents.
#include "base/error.h"
#include "stock/stock.h"

// Spans have empty rows, and bodies without a party, so the others are handed to the crowd in packs.
enum { BODY_PACK = 256 };

typedef struct BodyPack {
    ploy_vec2 positions[BODY_PACK];
    uint64_t keys[BODY_PACK];
    uint8_t parties[BODY_PACK];
} BodyPack;

static ploy_status index_span(ploy_crowd *crowd, const ploy_span *span, ploy_error *error) {
    BodyPack pack;
    for (size_t row = 0; row < span->count;) {
        uint32_t count = 0;
        for (; row < span->count && count < BODY_PACK; row++) {
            const ploy_body *body = (const void *)((const char *)span->fields + row * span->stride);
            // Which rows are empty cannot be predicted, so each is copied, and only some are counted.
            uint8_t party = body->party & (uint8_t) - (span->agents[row].bits != 0);
            if (PL_UNLIKELY(party >= PLOY_CROWD_PARTIES))
                return pl_error(error, PLOY_ERROR_ARGUMENT,
                                "ploy_stock_index: %s#%llu has party %d, but parties go up to %d",
                                span->type->name, (unsigned long long)ploy_agent_number(span->agents[row]),
                                party, PLOY_CROWD_PARTIES - 1);
            pack.positions[count] = body->position;
            pack.keys[count] = span->agents[row].bits;
            pack.parties[count] = party;
            count += party != 0;
        }
        ploy_status status =
            ploy_crowd_add_many(crowd,
                                PLOY_DEF(ploy_crowd_points, .count = count, .positions = pack.positions,
                                         .keys = pack.keys, .parties = pack.parties),
                                error);
        if (status != PLOY_OK) return status;
    }
    return PLOY_OK;
}

ploy_status ploy_stock_index(ploy_stock *stock, ploy_world *world, ploy_error *error) {
    if (!stock) return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_stock_index: the stock is NULL");
    if (!world) return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_stock_index: the world is NULL");
    if (ploy_me(world).bits)
        return pl_error(error, PLOY_ERROR_REFUSED, "ploy_stock_index: call it between ticks, with the world");
    if (!ploy_type_find(world, ploy_body_type.name))
        return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_stock_index: call ploy_stock_register first");

    ploy_crowd_clear(stock->crowd);
    for (ploy_span span = {0}; ploy_span_next(world, &ploy_body_type, &span);) {
        ploy_status status = index_span(stock->crowd, &span, error);
        if (status != PLOY_OK) return status;
    }
    ploy_status status = ploy_crowd_build(stock->crowd, error);
    if (status == PLOY_OK) stock->indexed = true;
    return status;
}

const ploy_crowd *ploy_stock_crowd(const ploy_stock *stock) {
    return stock ? stock->crowd : NULL;
}

ploy_agent ploy_stock_nearest(const ploy_stock *stock, ploy_vec2 at, float range, uint32_t parties) {
    ploy_crowd_hit hit;
    ploy_crowd_nearest(ploy_stock_crowd(stock), at, range, parties, &hit);
    return (ploy_agent){hit.key};
}

typedef struct Onlooker {
    const ploy_grid *grid;
    ploy_context *context;
    ploy_vec2 at;
} Onlooker;

static bool onlooker_sees(void *user, uint64_t key) {
    const Onlooker *onlooker = user;
    const ploy_body *body = PLOY_READ(onlooker->context, (ploy_agent){key}, ploy_body);
    return body && ploy_grid_can_see(onlooker->grid, onlooker->at, body->position);
}

ploy_agent ploy_stock_nearest_in_sight(const ploy_stock *stock, ploy_context *context, ploy_vec2 at,
                                       float range, uint32_t parties) {
    // Mostly nobody is near, or the nearest is in sight, and the filtered search is not needed.
    ploy_crowd_hit hit;
    if (!ploy_crowd_nearest(ploy_stock_crowd(stock), at, range, parties, &hit)) return PLOY_NONE;
    Onlooker onlooker = {stock->grid, context, at};
    if (!onlooker_sees(&onlooker, hit.key))
        ploy_crowd_nearest_if(stock->crowd, at, range, parties, onlooker_sees, &onlooker, &hit);
    return (ploy_agent){hit.key};
}
