// Hashing, and the random streams that are built on it. Results are the same on every platform.
#ifndef PL_BASE_HASH_H
#define PL_BASE_HASH_H

#include <stdint.h>

// Scrambles 64 bits, one to one. These are the constants of SplitMix64.
static inline uint64_t pl_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

// Adds a value to a running hash. Order matters.
static inline uint64_t pl_hash(uint64_t hash, uint64_t value) {
    return pl_mix(hash + UINT64_C(0x9e3779b97f4a7c15) + pl_mix(value));
}

static inline uint64_t pl_hash_text(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++) hash = pl_hash(hash, (unsigned char)*text);
    return hash;
}

// Draw number `index` of a stream. A stream needs no state but that count.
static inline uint32_t pl_random_at(uint64_t seed, uint64_t stream, uint32_t index) {
    return (uint32_t)(pl_mix(pl_mix(seed + stream) + index * UINT64_C(0x9e3779b97f4a7c15)) >> 32);
}

#endif
