// Runs duel.lua. Lua 5.4 and LuaJIT export the same names, so this is built as a loadable module for each.
#include <stdio.h>
#include <stdlib.h>

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include "../rows/workloads.h"

#ifdef LUA_JITLIBNAME
#define DIALECT "LuaJIT"
#define ROLL "roll_luajit.lua.inc"
#else
#define DIALECT "Lua 5.4"
#define ROLL "roll_lua.lua.inc"
#endif

static const char duel_text[] = {
#include "duel.lua.inc"
};

static const char roll_text[] = {
#include ROLL
};

typedef struct {
    lua_State *lua;
    uint32_t size;
    bool failed; // then nothing more is called, and the checksum is missed
} Game;

static bool succeeded(Game *game, int status) {
    if (status) {
        fprintf(stderr, "ploy-bench: %s\n", lua_tostring(game->lua, -1));
        game->failed = true;
    }
    return !status;
}

static bool call(Game *game, int arguments, int results) {
    return succeeded(game, lua_pcall(game->lua, arguments, results, 0));
}

static void destroy(void *self) {
    Game *game = self;
    if (game->lua) lua_close(game->lua);
    free(game);
}

static bool set_up(Game *game) {
    lua_State *lua = game->lua;
    luaL_openlibs(lua);
    bool ok = succeeded(game, luaL_loadstring(lua, duel_text)) &&
              succeeded(game, luaL_loadstring(lua, roll_text)) && call(game, 0, 1) && call(game, 1, 0);
    for (uint32_t i = 0; ok && i < game->size; i++) {
        lua_getglobal(lua, "spawn");
        lua_pushinteger(lua, bench_home(i));
        lua_pushinteger(lua, bench_seed(i));
        ok = call(game, 2, 0);
    }
    return ok;
}

static void *create(uint32_t size) {
    Game *game = malloc(sizeof *game);
    if (!game) return NULL;
    *game = (Game){.lua = luaL_newstate(), .size = size};
    if (game->lua && set_up(game)) return game;
    destroy(game);
    return NULL;
}

static void run(void *self, uint32_t ticks) {
    Game *game = self;
    while (ticks-- && !game->failed) {
        lua_getglobal(game->lua, "tick");
        call(game, 0, 0);
    }
}

static uint32_t checksum(void *self) {
    Game *game = self;
    lua_State *lua = game->lua;
    uint32_t sum = 0;
    for (uint32_t i = 0; i < game->size && !game->failed; i++) {
        lua_getglobal(lua, "fields");
        lua_pushinteger(lua, i + 1);
        if (!call(game, 1, 2)) break;
        sum = bench_fold(sum, (uint32_t)(lua_tointeger(lua, -2) + 7 * lua_tointeger(lua, -1)));
        lua_pop(lua, 2);
    }
    return sum;
}

// What the module exports.
const bench_entry bench_lua_duel = {DIALECT, false, create, NULL, run, checksum, destroy};
