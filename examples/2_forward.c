// A zombie shambles to a town. Forward only decides what is next: it chases whom it sees with the stock
// Chase, pillages what stands in its way, and goes on when either has ended, however that was.
#include <ploy/stock.h>
#include <stdio.h>

enum { LIVING = 1, UNDEAD };

typedef struct {
    ploy_grid *grid;
    ploy_stock *stock;
} Game;

typedef struct {
    ploy_body body;
    float heading;
} Zombie;

PLOY_TYPE(Zombie, .base = &ploy_body_type, PLOY_MEMBERS(PLOY_FIELD(Zombie, heading)));
PLOY_BARE_TYPE(Villager, .base = &ploy_body_type);

// In think an agent changes only itself, so it asks the host to open a tile.
typedef struct {
    int32_t x, y;
} Pillage, Breached;

PLOY_EVENT(Breached, PLOY_MEMBERS(PLOY_FIELD(Breached, x), PLOY_FIELD(Breached, y)));

static ploy_step pillage(ploy_frame *frame, void *state) {
    const Pillage *p = state;
    PLOY_COMMAND(frame, Breached, p->x, p->y);
    return PLOY_SUCCEED;
}

PLOY_STRATEGY(Pillage, .update = pillage, PLOY_MEMBERS(PLOY_PARAM(Pillage, x), PLOY_PARAM(Pillage, y)));

typedef struct {
    ploy_agent prey;
} Bite;

static ploy_step bite(ploy_frame *frame, void *state) {
    ploy_destroy(frame, ((Bite *)state)->prey);
    return PLOY_SUCCEED;
}

PLOY_STRATEGY(Bite, .update = bite, PLOY_MEMBERS(PLOY_PARAM(Bite, prey)));

typedef struct {
    ploy_vec2 town;
} Forward;

static ploy_step forward(ploy_frame *frame, void *state) {
    const Game *game = ploy_user(frame);
    Zombie *me = PLOY_SELF(frame, Zombie);
    ploy_vec2 at = me->body.position, way = ploy_vec2_sub(((Forward *)state)->town, at);
    float elapsed = ploy_elapsed(frame), stride = elapsed * me->body.speed;
    if (ploy_vec2_length(way) < 1) return PLOY_SUCCEED_AT_ONCE;

    ploy_agent prey = ploy_stock_nearest_in_sight(game->stock, frame, at, 3, PLOY_ENEMIES_OF(UNDEAD));
    if (prey.bits)
        return ploy_call(frame,
                         PLOY_LIST(PLOY_DO(ploy_chase, .target = prey, .within = 0.5F), PLOY_DO(Bite, prey)));

    float error = ploy_angle_difference(me->heading, ploy_atan2(way.y, way.x));
    if (error > 0.25F || error < -0.25F) {
        me->heading += error * elapsed;
        return PLOY_CONTINUE;
    }

    // The dizzy walk: now and then a step is turned, more often towards the town than away from it.
    if (ploy_random_unit(frame) < stride)
        me->heading += (ploy_random_unit(frame) / 4 - 0.1F) * (error < 0 ? -1.0F : 1.0F);
    ploy_vec2 ahead = ploy_vec2_add(at, ploy_vec2_scale(ploy_vec2_from_angle(me->heading), stride));
    ploy_tile obstacle;
    if (ploy_grid_try_move(game->grid, &me->body.position, ahead, &obstacle)) return PLOY_CONTINUE;
    return PLOY_PUSH(frame, Pillage, obstacle.x, obstacle.y);
}

PLOY_STRATEGY(Forward, .update = forward, .for_type = &Zombie_type, PLOY_MEMBERS(PLOY_PARAM(Forward, town)));

static void open_tile(ploy_frame *frame, void *grid, const void *payload) {
    (void)frame;
    const Breached *breach = payload;
    ploy_grid_set_kind(grid, (ploy_tile){breach->x, breach->y}, PLOY_TILE_OPEN, NULL);
}

static void print_line(void *user, const ploy_trace *trace) {
    (void)user;
    puts(trace->text);
}

int main(void) {
    Game game = {.grid = ploy_grid_create(PLOY_DEF(ploy_grid_def, .width = 20, .height = 9), NULL)};
    game.stock = ploy_stock_create(PLOY_DEF(ploy_stock_def, .grid = game.grid), NULL);
    for (int32_t y = 0; y < 9; y++) ploy_grid_set_kind(game.grid, (ploy_tile){12, y}, PLOY_TILE_WALL, NULL);

    ploy_world *world = ploy_world_create(
        PLOY_DEF(ploy_world_def, .user = &game, .log = print_line, .log_mask = PLOY_TRACE_EVERYTHING), NULL);
    ploy_stock_register(game.stock, world, NULL);
    PLOY_REGISTER(world, &Villager_type, &Breached_event, &Forward_strategy, &Pillage_strategy,
                  &Bite_strategy);
    ploy_listen(world, &Breached_event, PLOY_ANYONE, open_tile, game.grid);

    ploy_agent zombie =
        PLOY_SPAWN_DOING(world, Zombie, PLOY_DO(Forward, .town = {18, 4.5F}),
                         .body = {.position = {1, 4.5F}, .speed = 2, .party = UNDEAD}, .heading = 2);
    ploy_spawn(world, &Villager_type,
               PLOY_DEF(ploy_spawn_def, .fields = &(ploy_body){.position = {7, 6}, .party = LIVING}));

    while (ploy_task_count(world, zombie)) {
        ploy_stock_index(game.stock, world, NULL);
        ploy_world_tick(world, 0.1);
    }
    ploy_world_free(world);
    ploy_stock_free(game.stock);
    ploy_grid_free(game.grid);
}
