// The peers' side of the workloads.
#ifndef BENCH_ROWS_PEERS_H
#define BENCH_ROWS_PEERS_H

#include "workloads.h"

#ifdef __cplusplus
extern "C" {
#endif

bench_entry bench_classic(bench_minds workload);
bench_entry bench_classic_watch(void);
bench_entry bench_switch_duel(void);

// These three are built only if their libraries are found.
bench_entry bench_sigc(bench_events workload);
bench_entry bench_boost(bench_events workload);
bench_entry bench_entt(bench_events workload);

#ifdef __cplusplus
}
#endif

#endif
