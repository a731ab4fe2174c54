// The workloads of the rows about minds and events, and the interface through which a contestant runs one.
// Each comment here is a contract that Ploy and its peers keep alike.
#ifndef BENCH_ROWS_WORKLOADS_H
#define BENCH_ROWS_WORKLOADS_H

#include <stdbool.h>
#include <stdint.h>

// Minds. `size` is the number of agents, and `count` is a number of ticks, to be run one by one.
//
// Agent i starts with x = home = bench_home(i), dmg = 0 and the random state bench_seed(i), all 32-bit and
// unsigned. One step of a leaf takes one tick, and no tick passes between leaves:
//     move(t)   x goes one nearer to t; ends on arrival
//     hit(n)    dmg += x, n times
//     wait(n)   nothing, n times
// The checksum is bench_fold(checksum, x + 7 * dmg) over the agents in order, from 0.
typedef enum bench_minds {
    // wait(1 + rand % 112), then for ever:
    // move(home + 10 + rand % 51); hit(5 + rand % 16); move(home); wait(30)
    BENCH_DUEL,
    // wait(1 + rand % 100), then for ever: hit(1); wait(50 + rand % 99)
    BENCH_CHURN,
    // Agents with i % 100 == 0 run the duel. The others wait for an event that never comes.
    BENCH_DORMANT,
} bench_minds;

// Watch. `size` is the number of agents, a multiple of BENCH_AGENTS_PER_CHANGE, and `count` is a number of
// ticks, which are numbered from 1.
//
// Agent i starts with hp = bench_first_hp(i) and falls = 0, and for ever does this:
//     wait until hp <= 0; falls = bench_fold(falls, the tick's number); hp = BENCH_FULL_HP
// Before each tick, and as part of its time, the host makes size / BENCH_AGENTS_PER_CHANGE changes. Each
// takes 1 from the hp of a bench_victim, with one random state that starts at 0. So one change in
// BENCH_FULL_HP ends a wait, and `falls` tells in which ticks. The checksum is bench_fold(checksum, hp + 7 *
// falls) over the agents in order, from 0.
enum { BENCH_AGENTS_PER_CHANGE = 100, BENCH_FULL_HP = 10 };

// Events. Each listener is an object of its own, which adds the payload of what it hears to its own 32-bit
// sum. Its connection ends by itself with either side. All that a call raises is heard before it returns.
// The checksum is bench_fold(checksum, sum) over the listeners in order, from 0.
typedef enum bench_events {
    // One sender with `size` listeners. `run` raises `count` events, with the payloads 1 to `count`.
    BENCH_DELIVER,
    // One sender and `size` listeners. `run` does `count` rounds of connecting them all and disconnecting
    // them all, both in order. As proof, the last round raises 1 between the two, and 1000 afterwards.
    BENCH_CONNECT,
    // `size` * BENCH_LISTENERS_PER_SENDER listeners, which outlive the senders. `prepare` makes `size`
    // senders, connects to each its own listeners, and has sender i raise i. `run` destroys the senders.
    // `count` is not used.
    BENCH_DESTROY,
} bench_events;

enum { BENCH_LISTENERS_PER_SENDER = 4 };

// One contestant in one workload. Only `run` is timed. Memory must come from malloc, where it is counted.
typedef struct bench_entry {
    const char *name;
    bool decides;                   // among Ploy's variants, the one that the ratio uses
    void *(*create)(uint32_t size); // NULL on failure
    void (*prepare)(void *self);    // may be NULL; called before each `run`
    void (*run)(void *self, uint32_t count);
    uint32_t (*checksum)(void *self);
    void (*destroy)(void *self);
} bench_entry;

static inline uint32_t bench_home(uint32_t agent) {
    return agent % 1024;
}

static inline uint32_t bench_seed(uint32_t agent) {
    return agent * UINT32_C(2654435761) + 1;
}

static inline uint32_t bench_rand(uint32_t *state) {
    *state = *state * UINT32_C(1664525) + UINT32_C(1013904223);
    return *state >> 16;
}

static inline int32_t bench_first_hp(uint32_t agent) {
    return (int32_t)(1 + agent % BENCH_FULL_HP);
}

// A tick's changes go to one agent at random from each run of neighbours. A prime scatters the runs, so that
// nobody gets its writes in the order of memory.
static inline uint32_t bench_victim(uint32_t change, uint32_t size, uint32_t *state) {
    const uint32_t run = change * 7919 % (size / BENCH_AGENTS_PER_CHANGE);
    return run * BENCH_AGENTS_PER_CHANGE + bench_rand(state) % BENCH_AGENTS_PER_CHANGE;
}

static inline uint32_t bench_fold(uint32_t checksum, uint32_t value) {
    return checksum * 31 + value;
}

#endif
