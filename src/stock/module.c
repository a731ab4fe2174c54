// `import stock`: the declarations that scripts get, and the functions behind them.
#include <ploy/vm/bind.h>

#include "base/error.h"
#include "base/memory.h"
#include "stock/route.h"

// ---- Who is near?

enum { STOCK_LIST_ROOM = 32 }; // as in the declarations below

// What a body asks of the index. A query that makes no sense has no parties, and so finds nobody.
typedef struct BodyQuery {
    ploy_frame *frame;
    const ploy_stock *stock;
    const ploy_body *asker;
    float range;
    uint32_t parties;
} BodyQuery;

static BodyQuery body_query(ploy_frame *frame, const ploy_value *range, uint32_t parties) {
    BodyQuery query = {frame, ploy_user(frame), PLOY_SELF(frame, ploy_body), range->as.f32, parties};
    if (!query.stock->indexed)
        ploy_function_misuse(frame, "there is no index of bodies; the game must call ploy_stock_index");
    return query;
}

// For the arguments (party, range).
static BodyQuery party_query(ploy_frame *frame, const ploy_value *args) {
    int32_t party = args[0].as.i32;
    if (party >= 1 && party < PLOY_CROWD_PARTIES) return body_query(frame, &args[1], PLOY_PARTY(party));
    ploy_function_misuse(frame, "`party` must be from 1 to 31");
    return body_query(frame, &args[1], 0);
}

// For the argument (range).
static BodyQuery enemy_query(ploy_frame *frame, const ploy_value *args) {
    BodyQuery query = body_query(frame, &args[0], PLOY_CROWD_EVERYONE);
    if (query.asker->party < PLOY_CROWD_PARTIES) query.parties = PLOY_ENEMIES_OF(query.asker->party);
    return query;
}

// The body with this key, unless it is the asker or has been destroyed since the index was made.
static const ploy_body *other_body(const BodyQuery *query, uint64_t key) {
    ploy_agent agent = {key};
    return ploy_same(agent, ploy_me(query->frame)) ? NULL : PLOY_READ(query->frame, agent, ploy_body);
}

static bool body_is_other(void *query, uint64_t key) {
    return other_body(query, key) != NULL;
}

static bool body_is_in_sight(void *user, uint64_t key) {
    const BodyQuery *query = user;
    const ploy_body *body = other_body(query, key);
    return body && ploy_grid_can_see(query->stock->grid, query->asker->position, body->position);
}

static bool body_is_free(void *user, uint64_t key) {
    const BodyQuery *query = user;
    const ploy_body *body = other_body(query, key);
    return body && ploy_claim_count(query->frame, (ploy_agent){key}) == 0 &&
           pl_can_reach(query->stock, query->asker, body->position);
}

// Mostly nobody is near, or the nearest will do, and the slower search with a filter is not needed.
static ploy_agent nearest_body(BodyQuery query, ploy_crowd_filter *accepts) {
    const ploy_crowd *crowd = query.stock->crowd;
    ploy_vec2 at = query.asker->position;
    ploy_crowd_hit hit;
    if (ploy_crowd_nearest(crowd, at, query.range, query.parties, &hit) && !accepts(&query, hit.key))
        ploy_crowd_nearest_if(crowd, at, query.range, query.parties, accepts, &query, &hit);
    return (ploy_agent){hit.key};
}

static void list_bodies(BodyQuery query) {
    ploy_crowd_hit hits[STOCK_LIST_ROOM + 1]; // one may be the asker
    uint32_t count = ploy_crowd_within(query.stock->crowd, query.asker->position, query.range, query.parties,
                                       hits, PL_COUNT(hits));
    for (uint32_t i = 0; i < count && i < PL_COUNT(hits); i++) {
        ploy_agent found = {hits[i].key};
        if (other_body(&query, found.bits)) ploy_result_add(query.frame, PLOY_AGENT(found));
    }
}

static void stock_nearest(ploy_frame *frame, const ploy_value *args, ploy_value *result) {
    result->as.agent = nearest_body(party_query(frame, args), body_is_other);
}

static void stock_nearest_enemy(ploy_frame *frame, const ploy_value *args, ploy_value *result) {
    result->as.agent = nearest_body(enemy_query(frame, args), body_is_other);
}

static void stock_nearest_in_sight(ploy_frame *frame, const ploy_value *args, ploy_value *result) {
    result->as.agent = nearest_body(party_query(frame, args), body_is_in_sight);
}

static void stock_nearest_enemy_in_sight(ploy_frame *frame, const ploy_value *args, ploy_value *result) {
    result->as.agent = nearest_body(enemy_query(frame, args), body_is_in_sight);
}

static void stock_nearest_unclaimed(ploy_frame *frame, const ploy_value *args, ploy_value *result) {
    result->as.agent = nearest_body(party_query(frame, args), body_is_free);
}

static void stock_bodies_within(ploy_frame *frame, const ploy_value *args, ploy_value *result) {
    (void)result;
    list_bodies(party_query(frame, args));
}

static void stock_enemies_within(ploy_frame *frame, const ploy_value *args, ploy_value *result) {
    (void)result;
    list_bodies(enemy_query(frame, args));
}

// ---- The lie of the land

static void stock_can_see(ploy_frame *frame, const ploy_value *args, ploy_value *result) {
    const ploy_stock *stock = ploy_user(frame);
    const ploy_body *other = PLOY_READ(frame, args[0].as.agent, ploy_body);
    result->as.boolean =
        other && ploy_grid_can_see(stock->grid, PLOY_SELF(frame, ploy_body)->position, other->position);
}

static void stock_can_reach(ploy_frame *frame, const ploy_value *args, ploy_value *result) {
    result->as.boolean = pl_can_reach(ploy_user(frame), PLOY_SELF(frame, ploy_body), args[0].as.vec2);
}

static void stock_is_open(ploy_frame *frame, const ploy_value *args, ploy_value *result) {
    const ploy_stock *stock = ploy_user(frame);
    result->as.boolean = !(ploy_grid_kind(stock->grid, ploy_tile_at(args[0].as.vec2)) & PLOY_TILE_SOLID);
}

// ---- The module

// None says what it `reads`: each depends on the index or the grid, which change unannounced.
// clang-format off
#define STOCK_FUNCTIONS(X)                                                                                   \
    X(nearest, "(party: int, range: float) -> Body? for Body",                                               \
      "The nearest other body of a party within the range.")                                                 \
    X(nearest_enemy, "(range: float) -> Body? for Body",                                                     \
      "The nearest body of any other party within the range.")                                               \
    X(nearest_in_sight, "(party: int, range: float) -> Body? for Body",                                      \
      "As `nearest`, among those that no tile hides.")                                                       \
    X(nearest_enemy_in_sight, "(range: float) -> Body? for Body",                                            \
      "As `nearest_enemy`, among those that no tile hides.")                                                 \
    X(nearest_unclaimed, "(party: int, range: float) -> Body? for Body",                                     \
      "As `nearest`, among those that nobody has claimed and that a way leads to.")                          \
    X(bodies_within, "(party: int, range: float) -> Body[32] for Body",                                      \
      "The other bodies of a party within the range, nearest first.")                                        \
    X(enemies_within, "(range: float) -> Body[32] for Body",                                                 \
      "The bodies of all other parties within the range, nearest first.")                                    \
    X(can_see, "(other: Body?) -> bool for Body",                                                            \
      "Whether the other lives and no tile hides it, however far away it is.")                               \
    X(can_reach, "(place: vec2) -> bool for Body",                                                           \
      "Whether any way leads to the place.")                                                                 \
    X(is_open, "(place: vec2) -> bool",                                                                      \
      "Whether the place is on the grid, on a tile that is not solid.")

#define STOCK_FUNCTION_TEXT(name, signature, doc) "\n/// " doc "\nhost fn " #name signature "\n"
#define STOCK_FUNCTION_ROW(name, signature, doc) {#name signature, stock_##name},

static const char stock_module[] =
    "/// Something with a place on the grid, which the stock strategies can move or go after.\n"
    "host agent Body {\n"
    "    /// In tiles.\n"
    "    var position: vec2\n"
    "    /// In tiles a second. At 0 a walker waits where it is.\n"
    "    var speed: float\n"
    "    /// 1 to 31. With 0, nobody finds the body.\n"
    "    var party: int\n"
    "    /// Whether it goes straight, over any tile.\n"
    "    var flies: bool\n"
    "}\n"
    "\n"
    "/// Walks to the goal, or until it is within that distance of it. Fails if no way leads there.\n"
    "host strategy MoveTo(goal: vec2, within: float = 0) for Body\n"
    "\n"
    "/// Runs after the target until it is within that distance. Fails if no way leads there, or if the\n"
    "/// target is further away than `give_up`, unless that is 0.\n"
    "host strategy Chase(target: Body, within: float = 1, give_up: float = 0) for Body\n"
    "\n"
    "/// Runs away until the threat is at that distance, or is gone. Fails if cornered.\n"
    "host strategy Flee(from: Body?, distance: float = 8) for Body\n"
    "\n"
    "/// Keeps within that distance of the leader. It never succeeds.\n"
    "host strategy Follow(leader: Body, within: float = 2) for Body { loop { wait 1 tick } }\n"
    "\n"
    "/// Walks to each point in turn and pauses there, for that many laps, or for ever if that is 0.\n"
    "host strategy Patrol(points: vec2[16], laps: int = 0, pause: duration = 0s) for Body\n"
    "\n"
    "/// Strolls to random spots within the radius of where it began, and stays at each for up to the pause.\n"
    "/// It never succeeds.\n"
    "host strategy Wander(radius: float = 4, pause: duration = 1s) for Body { loop { wait 1 tick } }\n"
    STOCK_FUNCTIONS(STOCK_FUNCTION_TEXT);
// clang-format on

const char *ploy_stock_module(void) {
    return stock_module;
}

ploy_status ploy_stock_bind(ploy_stock *stock, ploy_world *world, ploy_error *error) {
    static const struct {
        const char *declaration;
        ploy_function_fn *function;
    } functions[] = {STOCK_FUNCTIONS(STOCK_FUNCTION_ROW)};

    if (!stock) return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_stock_bind: the stock is NULL");
    if (!world) return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_stock_bind: the world is NULL");
    ploy_status status = ploy_stock_register(stock, world, NULL);
    for (size_t i = 0; i < PL_COUNT(functions) && status == PLOY_OK; i++)
        status = ploy_function_bind(world, functions[i].declaration, functions[i].function, stock);
    if (status == PLOY_OK) status = ploy_module_bind(world, "stock", stock_module);
    if (status != PLOY_OK) pl_error(error, status, "ploy_stock_bind: %s", ploy_last_error(world)->message);
    return status;
}
