// The operations whose result IEEE 754 fixes, with their loose ends defined.
#include <ploy/base/maths.h>

#include <math.h>

#include "base/maths_bits.h"

float ploy_sqrt(float x) {
    return x >= 0 ? sqrtf(x) : pl_float_nan();
}

float ploy_floor(float x) {
    uint32_t magnitude = pl_float_magnitude(x);
    if (magnitude > PL_FLOAT_INFINITY) return pl_float_nan();
    if (magnitude == 0 || magnitude >= pl_float_bits(0x1p23f)) return x;
    int32_t whole = (int32_t)x;
    return (float)(whole - ((float)whole > x));
}

int32_t ploy_float_to_int(float x) {
    if (pl_float_magnitude(x) < pl_float_bits(0x1p31f)) return (int32_t)x;
    if (x > 0) return INT32_MAX;
    return x < 0 ? INT32_MIN : 0;
}
