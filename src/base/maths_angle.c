// Sines, cosines, arc tangents and the wrapping of angles.
#include <ploy/base/maths.h>

#include "base/compiler.h"
#include "base/maths_bits.h"

#define QUARTER_TURN 0x1.921fb54442d18p+0

// An angle as whole quarter turns, of which only the low two bits count, and a rest within about pi/4 of 0.
typedef struct split_angle {
    uint32_t quarters;
    double rest;
} split_angle;

// For angles from 2^20 up. The angle is mantissa * 2^exponent, and only 96 bits of 2/pi matter to it: earlier
// ones give whole turns and later ones next to nothing.
PL_COLD static split_angle split_huge_angle(float angle) {
    static const uint32_t two_over_pi[] = {0,          0xa2f9836e, 0x4e441529, 0xfc2757d1,
                                           0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
    uint32_t magnitude = pl_float_magnitude(angle);
    uint64_t mantissa = (magnitude & 0x7fffff) | 0x800000;
    uint32_t first_bit = (magnitude >> 23) - 120;
    uint64_t products[3];
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t *words = &two_over_pi[first_bit / 32 + i];
        uint64_t pair = (uint64_t)words[0] << 32 | words[1];
        products[i] = mantissa * (pair << first_bit % 32 >> 32);
    }

    // Quarter turns with 62 bits of fraction, and half of one more, so that the whole part is the nearest.
    const int64_t half = INT64_C(1) << 61;
    uint64_t fixed = (products[0] << 32) + products[1] + (products[2] >> 32) + (uint64_t)half;
    uint32_t quarters = (uint32_t)(fixed >> 62);
    double rest = (double)((int64_t)(fixed << 2 >> 2) - half) * (0x1p-62 * QUARTER_TURN);
    return angle < 0 ? (split_angle){0 - quarters, -rest} : (split_angle){quarters, rest};
}

// `angle` is finite.
PL_INLINE split_angle split_into_quarters(float angle) {
    if (PL_UNLIKELY(pl_float_magnitude(angle) >= pl_float_bits(0x1p20f))) return split_huge_angle(angle);
    double quarters = pl_double_round((double)angle * (1 / QUARTER_TURN));
    // pi/2 in two parts. The first has 33 bits, so its product is exact.
    double rest = ((double)angle - quarters * 0x1.921fb544p+0) - quarters * 0x1.0b4611a626331p-34;
    return (split_angle){(uint32_t)(int32_t)quarters, rest};
}

PL_INLINE ploy_vec2 cosine_and_sine(float angle) {
    if (PL_UNLIKELY(pl_float_magnitude(angle) >= PL_FLOAT_INFINITY))
        return ploy_vec2_make(pl_float_nan(), pl_float_nan());
    split_angle split = split_into_quarters(angle);
    double r2 = split.rest * split.rest;
    double r4 = r2 * r2;
    double sine =
        split.rest * ((1 - r2 * (1.0 / 6)) + r4 * ((1.0 / 120 - r2 * (1.0 / 5040)) + r4 * (1.0 / 362880)));
    double cosine =
        (1 - r2 * 0.5) + r4 * ((1.0 / 24 - r2 * (1.0 / 720)) + r4 * (1.0 / 40320 - r2 * (1.0 / 3628800)));

    // Turn by the quarters without a branch, since the headings of a horde cannot be predicted.
    uint32_t x = pl_float_bits((float)cosine);
    uint32_t y = pl_float_bits((float)sine);
    uint32_t swap = (x ^ y) & (0 - (split.quarters & 1));
    x ^= swap ^ (((split.quarters + 1) << 30) & PL_FLOAT_SIGN);
    y ^= swap ^ ((split.quarters << 30) & PL_FLOAT_SIGN);
    return ploy_vec2_make(pl_float_from_bits(x), pl_float_from_bits(y));
}

ploy_vec2 ploy_vec2_from_angle(float angle) {
    return cosine_and_sine(angle);
}

float ploy_sin(float angle) {
    return cosine_and_sine(angle).y;
}

float ploy_cos(float angle) {
    return cosine_and_sine(angle).x;
}

// atan(rise / run), for finite 0 <= rise <= run and run > 0. It turns back by the nearest of five known
// slopes, which leaves a slope of at most 1/8 for the series.
PL_INLINE double angle_in_first_octant(float rise, float run) {
    static const double angles[] = {0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844,
                                    QUARTER_TURN / 2};
    static const double slopes[] = {0, 0.25, 0.5, 0.75, 1};
    int nearest = (int)(rise / run * 4 + 0.5f);
    double t =
        ((double)rise - slopes[nearest] * (double)run) / ((double)run + slopes[nearest] * (double)rise);
    double t2 = t * t;
    double t4 = t2 * t2;
    return angles[nearest] + t * ((1 - t2 * (1.0 / 3)) + t4 * ((1.0 / 5 - t2 * (1.0 / 7)) + t4 * (1.0 / 9)));
}

float ploy_atan2(float y, float x) {
    uint32_t across = pl_float_magnitude(x);
    uint32_t up = pl_float_magnitude(y);
    uint32_t longer = up > across ? up : across;
    uint32_t shorter = up ^ across ^ longer;
    double angle = 0;
    if (PL_LIKELY(longer != 0 && longer < PL_FLOAT_INFINITY))
        angle = angle_in_first_octant(pl_float_from_bits(shorter), pl_float_from_bits(longer));
    else if (longer > PL_FLOAT_INFINITY)
        return pl_float_nan();
    else if (shorter == PL_FLOAT_INFINITY)
        angle = QUARTER_TURN / 2;

    static const double axes[] = {0, QUARTER_TURN, 2 * QUARTER_TURN, QUARTER_TURN};
    static const double senses[] = {1, -1, -1, 1};
    uint32_t octant = (uint32_t)(up > across) + 2 * (pl_float_bits(x) >> 31);
    float upper = (float)(axes[octant] + senses[octant] * angle);
    return pl_float_from_bits(pl_float_bits(upper) | (pl_float_bits(y) & PL_FLOAT_SIGN));
}

float ploy_angle_wrap(float angle) {
    uint32_t magnitude = pl_float_magnitude(angle);
    if (magnitude <= pl_float_bits(PLOY_PI)) return angle;
    if (magnitude >= PL_FLOAT_INFINITY) return pl_float_nan();
    split_angle split = split_into_quarters(angle);
    int quarters = (int)(split.quarters & 3);
    quarters -= 4 * (quarters + (split.rest > 0) > 2);
    return (float)(split.rest + quarters * QUARTER_TURN);
}

float ploy_angle_difference(float from, float to) {
    return ploy_angle_wrap(to - from);
}
