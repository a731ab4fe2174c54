// Loading scripts and reading their fields, for Ploy's side of the workloads.
#ifndef BENCH_ROWS_PLOY_LOAD_H
#define BENCH_ROWS_PLOY_LOAD_H

#include <ploy/script.h>

// An `int` field of a script's agent, or 0 if it has none.
static inline uint32_t bench_field(ploy_world *world, ploy_agent agent, const char *name) {
    ploy_value value;
    return ploy_field_get(world, agent, name, &value) ? 0 : (uint32_t)value.as.i32;
}

// Whether it succeeded. What is wrong with the sources goes to stderr.
static inline bool bench_load(ploy_world *world, const ploy_source *sources, uint32_t count) {
    const ploy_script_def def = {
        .size = sizeof def, .source_count = count, .sources = sources, .diagnose = ploy_diagnose_to_file};
    return !ploy_script_load(world, &def);
}

#endif
