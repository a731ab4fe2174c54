// The inner loops of a crowd's searches, over chunks of 8 points: in SSE2 or NEON, and in plain C. Each lane
// does the very operations of ploy_vec2_distance_squared, so all give the same bits. A point at NaN is
// passed over.
#ifndef PL_SPACE_CROWD_SCAN_H
#define PL_SPACE_CROWD_SCAN_H

#include <ploy/base/maths.h>

#include "space/crowd_index.h"

// A rectangle of cells up to this size is scanned without being divided.
enum {
    PL_CROWD_SCAN_POINTS = 256,
    PL_CROWD_SCAN_ROWS = 16,
    PL_CROWD_SCAN_CHUNKS = PL_CROWD_SCAN_POINTS / PL_CROWD_CHUNK + PL_CROWD_SCAN_ROWS,
};

_Static_assert((int)PL_CROWD_CROWDED <= PL_CROWD_SCAN_POINTS, "a cell without a child is scanned whole");

static inline uint32_t pl_crowd_portable_within(const ploy_vec2 *chunk, ploy_vec2 at, float limit) {
    uint32_t mask = 0;
    for (uint32_t i = 0; i < PL_CROWD_CHUNK; i++)
        mask |= (uint32_t)(ploy_vec2_distance_squared(at, chunk[i]) <= limit) << i;
    return mask;
}

static inline uint32_t pl_crowd_portable_nearest(const ploy_vec2 *positions, uint32_t *chunks, uint32_t count,
                                                 ploy_vec2 at, float *limit) {
    uint32_t kept = 0;
    for (uint32_t c = 0; c < count; c++) {
        float least = INFINITY;
        for (uint32_t i = 0; i < PL_CROWD_CHUNK; i++) {
            float squared = ploy_vec2_distance_squared(at, positions[chunks[c] + i]);
            least = squared < least ? squared : least;
        }
        kept = least < *limit ? 0 : kept;
        *limit = least < *limit ? least : *limit;
        chunks[kept] = chunks[c];
        kept += least == *limit;
    }
    return kept;
}

// Each instruction set supplies five operations on four floats.
#if !defined(PLOY_NO_SIMD) &&                                                                                \
    ((defined(__x86_64__) && defined(__SSE2__)) || (defined(_M_X64) && !defined(_M_ARM64EC)))
#define PL_CROWD_SSE2
#define PL_CROWD_LANES
#include <emmintrin.h>

typedef __m128 pl_lanes;

PL_INLINE pl_lanes pl_lanes_all(float value) {
    return _mm_set1_ps(value);
}

PL_INLINE pl_lanes pl_lanes_squared(const ploy_vec2 *four, ploy_vec2 at) {
    __m128 twice = _mm_setr_ps(at.x, at.y, at.x, at.y);
    __m128 a = _mm_sub_ps(_mm_loadu_ps(&four[0].x), twice);
    __m128 b = _mm_sub_ps(_mm_loadu_ps(&four[2].x), twice);
    a = _mm_mul_ps(a, a);
    b = _mm_mul_ps(b, b);
    return _mm_add_ps(_mm_shuffle_ps(a, b, _MM_SHUFFLE(2, 0, 2, 0)),
                      _mm_shuffle_ps(a, b, _MM_SHUFFLE(3, 1, 3, 1)));
}

// Where `lanes` is NaN, it gives `least`.
PL_INLINE pl_lanes pl_lanes_min(pl_lanes lanes, pl_lanes least) {
    return _mm_min_ps(lanes, least);
}

PL_INLINE float pl_lanes_least(pl_lanes lanes) {
    lanes = _mm_min_ps(lanes, _mm_movehl_ps(lanes, lanes));
    return _mm_cvtss_f32(_mm_min_ss(lanes, _mm_shuffle_ps(lanes, lanes, 1)));
}

PL_INLINE uint32_t pl_lanes_at_most(pl_lanes lanes, pl_lanes limit) {
    return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(lanes, limit));
}

#elif !defined(PLOY_NO_SIMD) && defined(__aarch64__) && defined(__ARM_NEON)
#define PL_CROWD_LANES
#include <arm_neon.h>

typedef float32x4_t pl_lanes;

PL_INLINE pl_lanes pl_lanes_all(float value) {
    return vdupq_n_f32(value);
}

PL_INLINE pl_lanes pl_lanes_squared(const ploy_vec2 *four, ploy_vec2 at) {
    float32x4x2_t points = vld2q_f32(&four->x);
    float32x4_t x = vsubq_f32(points.val[0], vdupq_n_f32(at.x));
    float32x4_t y = vsubq_f32(points.val[1], vdupq_n_f32(at.y));
    return vaddq_f32(vmulq_f32(x, x), vmulq_f32(y, y));
}

PL_INLINE pl_lanes pl_lanes_min(pl_lanes lanes, pl_lanes least) {
    return vminnmq_f32(lanes, least);
}

PL_INLINE float pl_lanes_least(pl_lanes lanes) {
    return vminvq_f32(lanes);
}

PL_INLINE uint32_t pl_lanes_at_most(pl_lanes lanes, pl_lanes limit) {
    static const uint32_t bits[] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcleq_f32(lanes, limit), vld1q_u32(bits)));
}
#endif

// The cells that hold every point within `reach` along both axes.
PL_INLINE pl_crowd_cells pl_crowd_window(const ploy_crowd *crowd, const pl_crowd_lattice *lattice,
                                         ploy_vec2 at, float reach) {
#ifdef PL_CROWD_SSE2
    if (PL_LIKELY(!crowd->portable)) {
        __m128 low = _mm_setr_ps(lattice->low.x, lattice->low.y, lattice->low.x, lattice->low.y);
        __m128 last = _mm_setr_ps(lattice->last.x, lattice->last.y, lattice->last.x, lattice->last.y);
        __m128 offsets = _mm_xor_ps(_mm_set1_ps(reach), _mm_setr_ps(-0.0f, -0.0f, 0, 0));
        __m128 edges = _mm_add_ps(_mm_setr_ps(at.x, at.y, at.x, at.y), offsets);
        edges = _mm_mul_ps(_mm_sub_ps(_mm_max_ps(edges, low), low), _mm_set1_ps(lattice->scale));
        __m128i cells = _mm_cvttps_epi32(_mm_min_ps(edges, last));
        uint64_t first = (uint64_t)_mm_cvtsi128_si64(cells);
        uint64_t second = (uint64_t)_mm_cvtsi128_si64(_mm_unpackhi_epi64(cells, cells));
        return (pl_crowd_cells){(uint32_t)first, (uint32_t)(first >> 32), (uint32_t)second,
                                (uint32_t)(second >> 32)};
    }
#else
    (void)crowd;
#endif
    return (pl_crowd_cells){pl_crowd_column(lattice, at.x - reach), pl_crowd_row(lattice, at.y - reach),
                            pl_crowd_column(lattice, at.x + reach), pl_crowd_row(lattice, at.y + reach)};
}

// Bit i says whether the squared distance of point i of the chunk is at most `limit`.
PL_INLINE uint32_t pl_crowd_scan_within(const ploy_crowd *crowd, uint32_t chunk, ploy_vec2 at, float limit) {
    const ploy_vec2 *points = crowd->positions.items + chunk;
#ifdef PL_CROWD_LANES
    if (PL_LIKELY(!crowd->portable))
        return pl_lanes_at_most(pl_lanes_squared(points, at), pl_lanes_all(limit)) |
               pl_lanes_at_most(pl_lanes_squared(points + 4, at), pl_lanes_all(limit)) << 4;
#endif
    return pl_crowd_portable_within(points, at, limit);
}

// Lowers `limit` to the least squared distance in some chunks, given by their first points. It keeps the
// chunks that have a point at that limit, and returns how many they are.
PL_INLINE uint32_t pl_crowd_scan_nearest(const ploy_crowd *crowd, uint32_t *chunks, uint32_t count,
                                         ploy_vec2 at, float *limit) {
    const ploy_vec2 *positions = crowd->positions.items;
#ifdef PL_CROWD_LANES
    if (PL_LIKELY(!crowd->portable)) {
        pl_lanes squared[PL_CROWD_SCAN_CHUNKS];
        pl_lanes least = pl_lanes_all(*limit);
        for (uint32_t c = 0; c < count; c++) {
            // NaNs only ever end a chunk, so none in its first half hides a point in its second.
            const ploy_vec2 *points = positions + chunks[c];
            squared[c] = pl_lanes_min(pl_lanes_squared(points + 4, at), pl_lanes_squared(points, at));
            least = pl_lanes_min(squared[c], least);
        }
        *limit = pl_lanes_least(least);
        least = pl_lanes_all(*limit);
        uint32_t kept = 0;
        for (uint32_t c = 0; c < count; c++) {
            chunks[kept] = chunks[c];
            kept += pl_lanes_at_most(squared[c], least) != 0;
        }
        return kept;
    }
#endif
    return pl_crowd_portable_nearest(positions, chunks, count, at, limit);
}

#endif
