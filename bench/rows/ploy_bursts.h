// The ticks that a game would feel most, one after another in one world.
#ifndef BENCH_ROWS_PLOY_BURSTS_H
#define BENCH_ROWS_PLOY_BURSTS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The agents are spawned, each with an order that holds one prize, and have their first tick. Then the prize
// is destroyed, and in the next tick each goes on after its loss.
enum { BENCH_BIRTHS, BENCH_LOSSES, BENCH_BURSTS };

typedef struct bench_bursts bench_bursts;

// NULL on failure.
bench_bursts *bench_bursts_create(uint32_t agents, bool has_reserve);
void bench_bursts_free(bench_bursts *bursts);

// The host's calls and the tick after them. False unless every agent has done its part.
bool bench_burst(bench_bursts *bursts, int burst);
const char *bench_burst_name(int burst);

#ifdef __cplusplus
}
#endif

#endif
