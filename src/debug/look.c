// The picture: the agents that are in a box, and the ground under them.
//
// If there are too many, each type gets a fair share of the room, so a town is not lost among its zombies. An
// agent is in the sample if a hash of its id is low enough, so the same ones are from tick to tick.
#include <math.h>

#include "base/hash.h"
#include "debug/positions.h"

enum { USUAL_AGENTS_SEEN = 2000, MOST_AGENTS_SEEN = 10000 };

typedef struct Area {
    double left, top, right, bottom;
} Area;

typedef struct TypeShare {
    uint32_t in_box, room, listed;
} TypeShare;

typedef struct Survey {
    Area box, bounds;
    TypeShare *shares; // by id
    uint32_t placed, in_box;
} Survey;

static bool is_in_area(const Area *area, ploy_vec2 point) {
    return point.x >= area->left && point.x <= area->right && point.y >= area->top && point.y <= area->bottom;
}

static void survey_shard(const Debugger *d, Survey *s, const Shard *shard) {
    Locator locator = pl_locator(d, shard);
    for (uint32_t row = 0; row < shard->used; row++) {
        ploy_vec2 at;
        if (!pl_locate(&locator, row, &at)) continue;
        Area *bounds = &s->bounds;
        if (at.x < bounds->left) bounds->left = at.x;
        if (at.y < bounds->top) bounds->top = at.y;
        if (at.x > bounds->right) bounds->right = at.x;
        if (at.y > bounds->bottom) bounds->bottom = at.y;
        bool is_in = is_in_area(&s->box, at);
        s->placed++;
        s->in_box += is_in;
        s->shares[shard->type->entry.id].in_box += is_in;
    }
}

// Deals the room out in equal parts, and deals again what rare types do not need.
static void share_room(TypeShare *shares, uint32_t count, uint32_t room) {
    for (;;) {
        uint32_t wanting = 0;
        for (uint32_t i = 0; i < count; i++) wanting += shares[i].room < shares[i].in_box;
        if (!wanting || !room) return;
        uint32_t part = room > wanting ? room / wanting : 1;
        for (uint32_t i = 0; i < count && room; i++) {
            uint32_t lack = shares[i].in_box - shares[i].room, given = lack < part ? lack : part;
            shares[i].room += given;
            room -= given;
        }
    }
}

static void list_shard(Debugger *d, Question *q, const Survey *s, const Shard *shard, int32_t type,
                       const int32_t *strategies) {
    TypeShare *share = &s->shares[shard->type->entry.id];
    Locator locator = pl_locator(d, shard);
    for (uint32_t row = 0; row < shard->used && share->listed < share->room; row++) {
        ploy_agent agent = shard->ids[row];
        ploy_vec2 at;
        if ((pl_mix(agent.bits) >> 32) * share->in_box >> 32 >= share->room) continue;
        if (!pl_locate(&locator, row, &at) || !is_in_area(&s->box, at)) continue;
        const Entry *doing = pl_doing(q->world, agent);
        share->listed++;
        pl_json_array(q->out, NULL);
        pl_answer_id(q->out, NULL, agent);
        pl_write_coordinate(q->out, NULL, at.x);
        pl_write_coordinate(q->out, NULL, at.y);
        pl_json_integer(q->out, NULL, type);
        pl_json_integer(q->out, NULL, strategies[doing ? doing->id : 0]);
        pl_json_end_array(q->out);
    }
}

static void write_bounds(JsonWriter *w, const Survey *s) {
    if (!s->placed) {
        pl_json_null(w, "bounds");
        return;
    }
    pl_json_object(w, "bounds");
    pl_write_coordinate(w, "left", (float)s->bounds.left);
    pl_write_coordinate(w, "top", (float)s->bounds.top);
    pl_write_coordinate(w, "right", (float)s->bounds.right);
    pl_write_coordinate(w, "bottom", (float)s->bounds.bottom);
    pl_json_end_object(w);
}

static void write_field_seen(Debugger *d, Question *q, Area box, uint32_t most) {
    const Shards *shards = &q->world->shards;
    uint32_t type_count = q->world->types.entries.count + 1;
    Survey s = {box,
                {INFINITY, INFINITY, -INFINITY, -INFINITY},
                pl_arena_take(q->arena, type_count, sizeof(TypeShare))};
    const int32_t *types = pl_type_indexes(q), *strategies = pl_strategy_indexes(q);
    if (!s.shares || !types || !strategies) return;
    for (uint32_t i = 0; i < shards->count; i++) survey_shard(d, &s, shards->items[i]);
    share_room(s.shares, type_count, most);

    pl_json_object(q->out, "field");
    write_bounds(q->out, &s);
    pl_json_array(q->out, "agents");
    for (uint32_t i = 0; i < shards->count; i++)
        list_shard(d, q, &s, shards->items[i], types[shards->items[i]->type->entry.id], strategies);
    pl_json_end_array(q->out);
    pl_json_integer(q->out, "inBox", s.in_box);
    pl_json_end_object(q->out);
}

static Area given_area(Question *q) {
    const Json *box = pl_given(q, q->takes, "box", JSON_OBJECT);
    Area area;
    area.left = pl_given(q, box, "left", JSON_NUMBER)->number;
    area.top = pl_given(q, box, "top", JSON_NUMBER)->number;
    area.right = pl_given(q, box, "right", JSON_NUMBER)->number;
    area.bottom = pl_given(q, box, "bottom", JSON_NUMBER)->number;
    return area;
}

void pl_on_look(Debugger *d, Question *q) {
    bool has_box = pl_is_given(q->takes, "box");
    Area box = has_box ? given_area(q) : (Area){0};
    int64_t most = pl_is_given(q->takes, "most")
                       ? pl_given_integer(q, q->takes, "most", 0, PL_JSON_MOST_INTEGER)
                       : USUAL_AGENTS_SEEN;
    ploy_agent agent = pl_is_given(q->takes, "agent") ? pl_given_agent(q, q->takes, "agent") : PLOY_NONE;
    if (q->refusal) return;
    pl_json_object(q->out, "status");
    pl_write_status(d, q->out);
    pl_json_end_object(q->out);
    if (has_box)
        write_field_seen(d, q, box, most < MOST_AGENTS_SEEN ? (uint32_t)most : MOST_AGENTS_SEEN);
    else
        pl_json_null(q->out, "field");
    pl_write_mind(d, q, "mind", agent);
}

void pl_on_ground(Debugger *d, Question *q) {
    const ploy_grid *grid = d->def.grid;
    int32_t width = ploy_grid_width(grid), height = ploy_grid_height(grid);
    pl_json_integer(q->out, "width", width);
    pl_json_integer(q->out, "height", height);
    pl_json_array(q->out, "rows");
    for (int32_t y = 0; y < height && !q->out->failure; y++) {
        pl_json_array(q->out, NULL);
        for (int32_t x = 0, solid = 0; x < width; solid ^= PLOY_TILE_SOLID) {
            int32_t start = x;
            while (x < width && ((int32_t)ploy_grid_kind(grid, (ploy_tile){x, y}) & PLOY_TILE_SOLID) == solid)
                x++;
            pl_json_integer(q->out, NULL, x - start);
        }
        pl_json_end_array(q->out);
    }
    pl_json_end_array(q->out);
}
