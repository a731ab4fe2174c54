#include "scene.h"

#include <string.h>

Night *scene_on(ploy_grid *grid, const Rules *rules, uint64_t seed) {
    Night *night =
        night_create(&(NightDef){.grid = grid, .rules = rules, .seed = seed, .log = ploy_log_to_file}, NULL);
    assert_non_null(night);
    return night;
}

Night *scene_open(const Rules *rules) {
    const ploy_grid_def *field = PLOY_DEF(ploy_grid_def, .width = SCENE_SIDE, .height = SCENE_SIDE);
    return scene_on(ploy_grid_create(field, NULL), rules, 1);
}

void scene_close(Night *night) {
    assert_int_equal(ploy_trace_count(night->world, PLOY_TRACE_ERROR), 0);
    assert_int_equal(ploy_trace_count(night->world, PLOY_TRACE_LIMIT), 0);
    ploy_grid *grid = night->grid;
    night_free(night);
    ploy_grid_free(grid);
}

void scene_lead_to(Night *night, int32_t x, int32_t y) {
    assert_int_equal(ways_build(&night->ways, night->grid, &(ploy_tile){x, y}, 1, &night->allocator, NULL),
                     PLOY_OK);
}

ploy_agent scene_dummy(Night *night, ploy_vec2 position, float health) {
    ploy_agent dummy = spawn_zombie(night, position, 0, 3600);
    PLOY_WRITE(night->world, dummy, Mortal)->health = health;
    return dummy;
}

void scene_tick(Night *night, int ticks) {
    for (int i = 0; i < ticks; i++) assert_int_equal(night_tick(night, NULL), PLOY_OK);
}

bool is_doing(const Night *night, ploy_agent agent, const char *name) {
    ploy_task_info task;
    return ploy_task_count(night->world, agent) && ploy_task_get(night->world, agent, 0, &task) == PLOY_OK &&
           task.leaf && strcmp(task.leaf->name, name) == 0;
}

ploy_vec2 place_of(const Night *night, ploy_agent agent) {
    assert_true(ploy_alive(night->world, agent));
    return position_of(night->world, agent);
}

float distance_to(const Night *night, ploy_agent agent, ploy_vec2 place) {
    return ploy_vec2_distance(place_of(night, agent), place);
}

float health_of(const Night *night, ploy_agent agent) {
    assert_true(ploy_alive(night->world, agent));
    return PLOY_READ(night->world, agent, Mortal)->health;
}

uint64_t started(const Night *night, const char *name) {
    return ploy_started_count(night->world, ploy_strategy_find(night->world, name));
}
