// Maths that gives the same bits on every platform and compiler. The C library's does not, so use these
// wherever a result reaches the state of a game.
//
// Angles are in radians, and grow from the x axis towards the y axis. Special values give what C's functions
// give, errno is left alone, and a NaN result is always the one with the bits 0x7fc00000.
#ifndef PLOY_BASE_MATHS_H
#define PLOY_BASE_MATHS_H

#include <ploy/base/types.h>

#define PLOY_PI 3.14159265358979323846f

// These six are within 0.6 units in the last place of the true value, for every argument.
PLOY_API float ploy_sin(float angle);
PLOY_API float ploy_cos(float angle);
PLOY_API float ploy_atan2(float y, float x); // from -PLOY_PI to PLOY_PI; 0 for (0, 0)
PLOY_API float ploy_exp(float x);
PLOY_API float ploy_log(float x); // to base e
PLOY_API float ploy_pow(float base, float exponent);

// The square root, correctly rounded.
PLOY_API float ploy_sqrt(float x);

// The greatest whole number that is not above `x`.
PLOY_API float ploy_floor(float x);

// `x` without its fraction. What lies beyond the range gives INT32_MIN or INT32_MAX, and NaN gives 0.
PLOY_API int32_t ploy_float_to_int(float x);

// The same direction as an angle from -PLOY_PI to PLOY_PI. An angle in that range comes back as it is.
PLOY_API float ploy_angle_wrap(float angle);

// The shortest turn that leads from one heading to another: ploy_angle_wrap(to - from).
PLOY_API float ploy_angle_difference(float from, float to);

// The unit vector {ploy_cos(angle), ploy_sin(angle)}, for about the price of one of them.
PLOY_API ploy_vec2 ploy_vec2_from_angle(float angle);

// The rest is plain float arithmetic in the caller's own code. Its bits are the same everywhere, but for
// those of a NaN, if that code is compiled with -ffp-contract=off, which the CMake target passes on.

static inline ploy_vec2 ploy_vec2_make(float x, float y) {
    ploy_vec2 v = {x, y};
    return v;
}

static inline ploy_vec2 ploy_vec2_add(ploy_vec2 a, ploy_vec2 b) {
    return ploy_vec2_make(a.x + b.x, a.y + b.y);
}

static inline ploy_vec2 ploy_vec2_sub(ploy_vec2 a, ploy_vec2 b) {
    return ploy_vec2_make(a.x - b.x, a.y - b.y);
}

static inline ploy_vec2 ploy_vec2_scale(ploy_vec2 v, float factor) {
    return ploy_vec2_make(v.x * factor, v.y * factor);
}

static inline float ploy_vec2_dot(ploy_vec2 a, ploy_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

// Positive when the shortest turn from `a` to `b` is.
static inline float ploy_vec2_cross(ploy_vec2 a, ploy_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline float ploy_vec2_length(ploy_vec2 v) {
    return ploy_sqrt(ploy_vec2_dot(v, v));
}

static inline float ploy_vec2_distance_squared(ploy_vec2 a, ploy_vec2 b) {
    ploy_vec2 between = ploy_vec2_sub(b, a);
    return ploy_vec2_dot(between, between);
}

static inline float ploy_vec2_distance(ploy_vec2 a, ploy_vec2 b) {
    return ploy_sqrt(ploy_vec2_distance_squared(a, b));
}

// The direction of `v` with length 1, or {0, 0} if its length is not between 1e-18 and 1e18.
static inline ploy_vec2 ploy_vec2_normalize(ploy_vec2 v) {
    float length = ploy_vec2_length(v);
    if (!(length >= 1e-18f && length <= 1e18f)) return ploy_vec2_make(0, 0);
    return ploy_vec2_make(v.x / length, v.y / length);
}

static inline float ploy_vec2_angle(ploy_vec2 v) {
    return ploy_atan2(v.y, v.x);
}

static inline ploy_vec2 ploy_vec2_rotate(ploy_vec2 v, float angle) {
    ploy_vec2 turn = ploy_vec2_from_angle(angle);
    return ploy_vec2_make(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

#endif
