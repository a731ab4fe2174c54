#include "yard.h"

#include <stdio.h>
#include <string.h>

ploy_grid *yard_field(int32_t width, int32_t height) {
    ploy_grid *grid = ploy_grid_create(PLOY_DEF(ploy_grid_def, .width = width, .height = height), NULL);
    assert_non_null(grid);
    return grid;
}

ploy_grid *yard_draw(const char *const *rows) {
    int32_t height = 1;
    while (rows[height]) height++;
    ploy_grid *grid = yard_field((int32_t)strlen(rows[0]), height);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; rows[y][x]; x++) {
            if (rows[y][x] == '.') continue;
            ploy_grid_set_kind(grid, (ploy_tile){x, y}, rows[y][x] == '~' ? PLOY_TILE_WATER : PLOY_TILE_ROCK,
                               NULL);
        }
    }
    return grid;
}

static void note_trace(void *user, const ploy_trace *trace) {
    Yard *yard = user;
    if (trace->kind == PLOY_TRACE_FAILED) yard->place = trace->place;
    if (1 << trace->kind & PLOY_TRACE_MISTAKES) {
        print_message("Logged: %s\n", trace->text);
        snprintf(yard->mistake, sizeof yard->mistake, "%s", trace->text);
    }
}

static void note_ending(ploy_frame *frame, void *user, const void *payload) {
    Yard *yard = user;
    yard->outcome = (ploy_outcome)((const ploy_order_ended *)payload)->outcome;
    yard->ended_at = ploy_now(frame);
}

void yard_open(Yard *yard, ploy_grid *grid) {
    *yard = (Yard){.grid = grid};
    yard->world = ploy_world_create(PLOY_DEF(ploy_world_def, .log = note_trace, .log_user = yard), NULL);
    yard->stock = ploy_stock_create(PLOY_DEF(ploy_stock_def, .grid = grid), NULL);
    assert_int_equal(ploy_stock_register(yard->stock, yard->world, NULL), PLOY_OK);
    assert_true(ploy_listen(yard->world, &ploy_order_ended_event, PLOY_ANYONE, note_ending, yard).bits);
}

void yard_close(Yard *yard) {
    assert_int_equal(ploy_trace_count(yard->world, PLOY_TRACE_ERROR), yard->misuses);
    assert_int_equal(ploy_trace_count(yard->world, PLOY_TRACE_LIMIT), 0);
    ploy_world_free(yard->world);
    ploy_stock_free(yard->stock);
    ploy_grid_free(yard->grid);
}

ploy_agent yard_body(Yard *yard, float x, float y, float speed) {
    ploy_agent agent = PLOY_SPAWN(yard->world, ploy_body, .position = {x, y}, .speed = speed);
    assert_true(agent.bits);
    return agent;
}

ploy_vec2 yard_position(const Yard *yard, ploy_agent agent) {
    return PLOY_READ(yard->world, agent, ploy_body)->position;
}

float yard_gap(const Yard *yard, ploy_agent a, ploy_agent b) {
    return ploy_vec2_distance(yard_position(yard, a), yard_position(yard, b));
}

void yard_set(Yard *yard, int32_t x, int32_t y, ploy_tile_kind kind) {
    assert_int_equal(ploy_grid_set_kind(yard->grid, (ploy_tile){x, y}, kind, NULL), PLOY_OK);
}

void yard_order(Yard *yard, ploy_agent agent, const ploy_plan *plan) {
    assert_int_equal(PLOY_ORDER(yard->world, agent, plan), PLOY_OK);
    yard->outcome = PLOY_NO_OUTCOME;
    yard->place = 0;
}

void yard_tick(Yard *yard, int ticks) {
    for (int i = 0; i < ticks; i++) assert_int_equal(ploy_world_tick(yard->world, YARD_TICK), PLOY_OK);
}

void yard_expect_misuse(Yard *yard) {
    assert_int_equal(yard->outcome, PLOY_MISUSED);
    assert_int_equal(ploy_trace_count(yard->world, PLOY_TRACE_ERROR), ++yard->misuses);
}

int yard_finish(Yard *yard, ploy_agent walker) {
    int ticks = 0;
    for (yard->outcome = PLOY_NO_OUTCOME; !yard->outcome; ticks++) {
        assert_true(ticks < 20000);
        ploy_body before = *PLOY_READ(yard->world, walker, ploy_body);
        yard_tick(yard, 1);
        ploy_vec2 after = yard_position(yard, walker);
        // A walker may step round a corner that it would clip.
        assert_false(ploy_vec2_distance(before.position, after) > before.speed * YARD_TICK + 0.07);
        if (before.flies || ploy_grid_kind(yard->grid, ploy_tile_at(before.position)) & PLOY_TILE_SOLID)
            continue;
        assert_false(ploy_grid_kind(yard->grid, ploy_tile_at(after)) & PLOY_TILE_SOLID);
    }
    return ticks;
}
