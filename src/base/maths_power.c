// Exponentials, logarithms and powers.
#include <ploy/base/maths.h>

#include "base/maths_bits.h"

#define LOG_OF_TWO 0x1.62e42fefa39efp-1

// e^x as 2^whole * e^rest, with `rest` within 0.35 of 0. `x` is not NaN.
static float exponential(double x) {
    if (x < -104) return 0;
    if (x > 89) return pl_float_from_bits(PL_FLOAT_INFINITY);
    double whole = pl_double_round(x * (1 / LOG_OF_TWO));
    double r = x - whole * LOG_OF_TWO;
    double r2 = r * r;
    double r4 = r2 * r2;
    double low = (1 + r) + r2 * (0.5 + r * (1.0 / 6));
    double high = (1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720 + r * (1.0 / 5040)) + r4 * (1.0 / 40320);
    double result = (low + r4 * high) * pl_double_from_bits((uint64_t)((int)whole + 1023) << 52);
    // From here up it rounds to infinity, a conversion that C does not promise.
    if (result >= 0x1.ffffffp127) return pl_float_from_bits(PL_FLOAT_INFINITY);
    return (float)result;
}

// With x = 2^whole * m and m within a factor sqrt(2) of 1, log m = 2 atanh((m - 1) / (m + 1)). The series has
// terms to spare for ploy_pow, which magnifies its error by up to 104. `x` is finite and above 0.
static double logarithm(float x) {
    const uint64_t one = pl_double_bits(1);
    uint64_t bits = pl_double_bits((double)x);
    uint64_t exponent = (bits + (one - pl_double_bits(0x1.6a09e667f3bcdp-1))) >> 52;
    double m = pl_double_from_bits(bits - (exponent << 52) + one);
    double s = (m - 1) / (m + 1);
    double s2 = s * s;
    double s4 = s2 * s2;
    double low = (2 + s2 * (2.0 / 3)) + s4 * (2.0 / 5 + s2 * (2.0 / 7));
    double high = (2.0 / 9 + s2 * (2.0 / 11)) + s4 * (2.0 / 13);
    return ((int)exponent - 1023) * LOG_OF_TWO + s * (low + s4 * s4 * high);
}

float ploy_exp(float x) {
    return pl_float_magnitude(x) > PL_FLOAT_INFINITY ? pl_float_nan() : exponential((double)x);
}

float ploy_log(float x) {
    if (x == 0) return -pl_float_from_bits(PL_FLOAT_INFINITY);
    if (!(x > 0)) return pl_float_nan();
    return x > FLT_MAX ? x : (float)logarithm(x);
}

// `base` is not negative, `exponent` is not 0, and neither is NaN.
static float power_of_magnitude(float base, float exponent) {
    if (base == 1) return 1;
    if (base == 0 || base > FLT_MAX)
        return (base > 1) == (exponent > 0) ? pl_float_from_bits(PL_FLOAT_INFINITY) : 0;
    return exponential((double)exponent * logarithm(base));
}

float ploy_pow(float base, float exponent) {
    if (base == 1 || exponent == 0) return 1;
    uint32_t magnitude = pl_float_magnitude(base);
    if (magnitude > PL_FLOAT_INFINITY || pl_float_magnitude(exponent) > PL_FLOAT_INFINITY)
        return pl_float_nan();
    float result = power_of_magnitude(pl_float_from_bits(magnitude), exponent);
    if (!(pl_float_bits(base) & PL_FLOAT_SIGN)) return result;

    if (ploy_floor(exponent) != exponent)
        return magnitude == 0 || magnitude == PL_FLOAT_INFINITY ? result : pl_float_nan();
    bool odd = pl_float_magnitude(exponent) < pl_float_bits(0x1p24f) && (int32_t)exponent % 2 != 0;
    return odd ? -result : result;
}
