// Floats as bits, for the exact maths. Those functions work in doubles with only + - * / and round once at
// the end, so they depend on nothing but IEEE 754. Their polynomials are Taylor series.
#ifndef PL_BASE_MATHS_BITS_H
#define PL_BASE_MATHS_BITS_H

#include <float.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "Ploy's results are exact only without fast maths; compile it without -ffast-math or /fp:fast"
#endif
#if FLT_EVAL_METHOD == 2
#error "Ploy's results are exact only without x87 arithmetic; compile it with -msse2 -mfpmath=sse"
#endif

#define PL_FLOAT_SIGN 0x80000000u
#define PL_FLOAT_INFINITY 0x7f800000u

static inline uint32_t pl_float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float pl_float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t pl_double_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double pl_double_from_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// The bits without the sign. They are ordered as magnitudes are, with NaNs above PL_FLOAT_INFINITY.
static inline uint32_t pl_float_magnitude(float value) {
    return pl_float_bits(value) & ~PL_FLOAT_SIGN;
}

// Processors disagree about which NaN an operation makes, so it is never left to them.
static inline float pl_float_nan(void) {
    return pl_float_from_bits(0x7fc00000u);
}

// The nearest whole number, for magnitudes below 2^51: the sum has no room for a fraction.
static inline double pl_double_round(double value) {
    return (value + 0x1.8p52) - 0x1.8p52;
}

#endif
