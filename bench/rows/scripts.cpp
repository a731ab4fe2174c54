// The rows script-leaves, script-luajit and script-lua.
#include <stdexcept>

#include "minds.hpp"
#include "ploy_side.h"

#if defined(BENCH_MODULE_LUAJIT) || defined(BENCH_MODULE_LUA)
#include <dlfcn.h>
#endif

namespace {

using namespace bench;

Report script_leaves(const Options &options) {
    Lineup lineup;
    lineup.add_ploy(bench_ploy_script_leaves());
    for (const bench_entry *variant = bench_ploy_minds(BENCH_DUEL); variant->name; variant++) {
        bench_entry entry = *variant;
        entry.name = entry.decides ? "C" : "C, plain updates";
        lineup.add(entry, entry.decides ? Role::peer : Role::shown);
    }

    Report report;
    for (const Size &size : duel_sizes) {
        report.cases.push_back(lineup.race(heat_of(size)).time);
        if (options.quick) break;
    }
    return report;
}

#if defined(BENCH_MODULE_LUAJIT) || defined(BENCH_MODULE_LUA)
// The contestant in a module built from lua/module.c, which stays loaded and keeps its names to itself.
bench_entry from_module(const char *path) {
    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const void *entry = module ? dlsym(module, "bench_lua_duel") : nullptr;
    if (!entry) throw std::runtime_error(dlerror());
    return *static_cast<const bench_entry *>(entry);
}
#endif

std::vector<Case> race_all_script(const Options &options) {
    Lineup lineup;
    lineup.add_ploy(bench_ploy_all_script());
#ifdef BENCH_MODULE_LUAJIT
    lineup.add(from_module(BENCH_MODULE_LUAJIT), Role::shown);
#endif
#ifdef BENCH_MODULE_LUA
    lineup.add(from_module(BENCH_MODULE_LUA), Role::shown);
#endif
    const auto race_at = [&](const Size &size) { return lineup.race(heat_of(size)).time; };
    if (options.quick) return {race_at(duel_sizes[0])};
    return {race_at(duel_sizes[1]), race_at(duel_sizes[2])};
}

// Two rows share one race, and differ in which contestant is the peer.
Report all_script_against(const std::string &peer, const Options &options) {
    static const std::vector<Case> cases = race_all_script(options);
    Report report{.cases = cases};
    bool present = false;
    for (Case &result : report.cases)
        for (Figure &figure : result.figures)
            if (figure.name == peer) {
                figure.role = Role::peer;
                present = true;
            }
    if (!present) report.notes.push_back(peer + " was left out of this build, so there is no ratio");
    return report;
}

const Registration registrations[] = {
    Registration({.name = "script-leaves",
                  .about = "the duel as a script over C leaves, against Ploy's C strategies",
                  .first = 0.7,
                  .goal = 0.9,
                  .run = script_leaves}),
    Registration({.name = "script-luajit",
                  .about = "the duel all in script, against LuaJIT's coroutines",
                  .first = 3,
                  .goal = 7,
                  .run = [](const Options &options) { return all_script_against("LuaJIT", options); }}),
    Registration({.name = "script-lua",
                  .about = "the duel all in script, against the coroutines of Lua 5.4",
                  .first = 10,
                  .goal = 25,
                  .run = [](const Options &options) { return all_script_against("Lua 5.4", options); }}),
};

} // namespace
