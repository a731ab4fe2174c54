// Ploy's side of the workloads, written in C and script on the public interface.
//
// Each function returns a static array of Ploy's variants, ended by one whose name is NULL. They are shown
// side by side, and exactly one of them `decides` the ratio. In those of bench_ploy_minds, what `create`
// makes is a ploy_world.
#ifndef BENCH_ROWS_PLOY_SIDE_H
#define BENCH_ROWS_PLOY_SIDE_H

#include "workloads.h"

#ifdef __cplusplus
extern "C" {
#endif

const bench_entry *bench_ploy_minds(bench_minds workload); // ploy_minds.c
const bench_entry *bench_ploy_script_leaves(void);         // ploy_minds.c: the duel as a script over C leaves
const bench_entry *bench_ploy_all_script(void);            // ploy_minds.c: the duel with nothing in C
const bench_entry *bench_ploy_watch(void);                 // ploy_watch.c
const bench_entry *bench_ploy_events(bench_events workload); // ploy_events.c

#ifdef __cplusplus
}
#endif

#endif
