#include "lang/operations.h"

#include <ploy/base/maths.h>

#include "base/maths_bits.h"
#include "lang/bytecode.h"

// Operands need not be aligned, and the result may be one of them.
#define LOAD(T, name, from)                                                                                  \
    T name;                                                                                                  \
    memcpy(&(name), from, sizeof(name))
#define STORE(T, ...)                                                                                        \
    T stored = __VA_ARGS__;                                                                                  \
    memcpy(result, &stored, sizeof stored)

#define APPLY_1(name, Result, X, ...)                                                                        \
    static void apply_##name(void *result, const void *first, const void *rest) {                            \
        (void)rest;                                                                                          \
        LOAD(X, x, first);                                                                                   \
        STORE(Result, __VA_ARGS__);                                                                          \
    }
#define APPLY_2(name, Result, X, Y, ...)                                                                     \
    static void apply_##name(void *result, const void *first, const void *rest) {                            \
        LOAD(X, x, first);                                                                                   \
        LOAD(Y, y, rest);                                                                                    \
        STORE(Result, __VA_ARGS__);                                                                          \
    }
#define APPLY_3(name, Result, X, Z, ...)                                                                     \
    static void apply_##name(void *result, const void *first, const void *rest) {                            \
        LOAD(X, x, first);                                                                                   \
        LOAD(X, y, rest);                                                                                    \
        LOAD(Z, z, (const char *)rest + sizeof y);                                                           \
        STORE(Result, __VA_ARGS__);                                                                          \
    }

static float float_abs(float x) {
    return pl_float_from_bits(pl_float_magnitude(x));
}

// Halves go away from zero.
static float float_round(float x) {
    float size = float_abs(x), whole = ploy_floor(size);
    whole += size - whole >= 0.5F ? 1.0F : 0.0F;
    return x < 0 ? 0 - whole : whole;
}

// Exact, by long division, and with the sign of x.
static float float_remainder(float x, float y) {
    if (pl_float_magnitude(x) >= PL_FLOAT_INFINITY || pl_float_magnitude(y) > PL_FLOAT_INFINITY)
        return pl_float_nan();
    double left = float_abs(x), size = float_abs(y), step = size;
    if (left < size) return x;
    while (step * 2 <= left) step *= 2;
    while (step >= size) {
        if (left >= step) left -= step;
        step /= 2;
    }
    return (float)(x < 0 ? 0 - left : left);
}

static float dot3(ploy_vec3 a, ploy_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static float length3(ploy_vec3 v) {
    return ploy_sqrt(dot3(v, v));
}

static ploy_vec3 normalize3(ploy_vec3 v) {
    float length = length3(v);
    if (!(length >= 1e-18F && length <= 1e18F)) return (ploy_vec3){0, 0, 0};
    return (ploy_vec3){v.x / length, v.y / length, v.z / length};
}

static float mix_floats(float from, float to, float share) {
    return from + (to - from) * share;
}

APPLY_1(same, uint32_t, uint32_t, x)
APPLY_1(negate, uint32_t, uint32_t, 0 - x)
APPLY_1(flip, uint32_t, uint32_t, ~x)
APPLY_3(clamp, int32_t, int32_t, int32_t, x<y ? y : x> z ? z : x)
APPLY_1(count_bool, int32_t, uint8_t, x != 0)
APPLY_1(to_int, int32_t, float, ploy_float_to_int(x))
APPLY_1(to_float, float, int32_t, (float)x)

APPLY_1(negate1, float, float, 0 - x)
APPLY_1(abs1, float, float, float_abs(x))
APPLY_1(sign1, float, float, (float)((x > 0) - (x < 0)))
APPLY_2(divide1, float, float, float, x / y)
APPLY_2(remainder1, float, float, float, float_remainder(x, y))
APPLY_2(min1, float, float, float, y < x ? y : x)
APPLY_2(max1, float, float, float, y > x ? y : x)
APPLY_3(clamp1, float, float, float, x<y ? y : x> z ? z : x)
APPLY_3(lerp1, float, float, float, mix_floats(x, y, z))
APPLY_1(floor, float, float, ploy_floor(x))
APPLY_1(ceil, float, float, 0 - ploy_floor(-x))
APPLY_1(round, float, float, float_round(x))
APPLY_1(sqrt, float, float, ploy_sqrt(x))
APPLY_1(exp, float, float, ploy_exp(x))
APPLY_1(log, float, float, ploy_log(x))
APPLY_1(sin, float, float, ploy_sin(x))
APPLY_1(cos, float, float, ploy_cos(x))
APPLY_2(pow, float, float, float, ploy_pow(x, y))
APPLY_2(atan2, float, float, float, ploy_atan2(x, y))
APPLY_2(turn, float, float, float, ploy_angle_difference(x, y))

APPLY_2(make2, ploy_vec2, float, float, {x, y})
APPLY_1(negate2, ploy_vec2, ploy_vec2, {0 - x.x, 0 - x.y})
APPLY_2(add2, ploy_vec2, ploy_vec2, ploy_vec2, ploy_vec2_add(x, y))
APPLY_2(subtract2, ploy_vec2, ploy_vec2, ploy_vec2, ploy_vec2_sub(x, y))
APPLY_2(scale2, ploy_vec2, ploy_vec2, float, ploy_vec2_scale(x, y))
APPLY_2(times2, ploy_vec2, float, ploy_vec2, ploy_vec2_scale(y, x))
APPLY_2(divide2, ploy_vec2, ploy_vec2, float, {x.x / y, x.y / y})
APPLY_1(length2, float, ploy_vec2, ploy_vec2_length(x))
APPLY_2(distance2, float, ploy_vec2, ploy_vec2, ploy_vec2_distance(x, y))
APPLY_1(normalize2, ploy_vec2, ploy_vec2, ploy_vec2_normalize(x))
APPLY_2(dot2, float, ploy_vec2, ploy_vec2, ploy_vec2_dot(x, y))
APPLY_2(cross2, float, ploy_vec2, ploy_vec2, ploy_vec2_cross(x, y))
APPLY_3(lerp2, ploy_vec2, ploy_vec2, float, {mix_floats(x.x, y.x, z), mix_floats(x.y, y.y, z)})
APPLY_1(angle, float, ploy_vec2, ploy_vec2_angle(x))
APPLY_1(direction, ploy_vec2, float, ploy_vec2_from_angle(x))
APPLY_2(rotate, ploy_vec2, ploy_vec2, float, ploy_vec2_rotate(x, y))

// clang-format off
APPLY_3(make3, ploy_vec3, float, float, {x, y, z})
APPLY_1(negate3, ploy_vec3, ploy_vec3, {0 - x.x, 0 - x.y, 0 - x.z})
APPLY_2(add3, ploy_vec3, ploy_vec3, ploy_vec3, {x.x + y.x, x.y + y.y, x.z + y.z})
APPLY_2(subtract3, ploy_vec3, ploy_vec3, ploy_vec3, {x.x - y.x, x.y - y.y, x.z - y.z})
APPLY_2(scale3, ploy_vec3, ploy_vec3, float, {x.x * y, x.y * y, x.z * y})
APPLY_2(times3, ploy_vec3, float, ploy_vec3, {y.x * x, y.y * x, y.z * x})
APPLY_2(divide3, ploy_vec3, ploy_vec3, float, {x.x / y, x.y / y, x.z / y})
APPLY_1(length3, float, ploy_vec3, length3(x))
APPLY_2(distance3, float, ploy_vec3, ploy_vec3, length3((ploy_vec3){y.x - x.x, y.y - x.y, y.z - x.z}))
APPLY_1(normalize3, ploy_vec3, ploy_vec3, normalize3(x))
APPLY_2(dot3, float, ploy_vec3, ploy_vec3, dot3(x, y))
APPLY_2(cross3, ploy_vec3, ploy_vec3, ploy_vec3, {x.y * y.z - x.z * y.y, x.z * y.x - x.x * y.z, x.x * y.y - x.y * y.x})
APPLY_3(lerp3, ploy_vec3, ploy_vec3, float, {mix_floats(x.x, y.x, z), mix_floats(x.y, y.y, z), mix_floats(x.z, y.z, z)})

#define I VALUE_INT
#define F VALUE_FLOAT
#define D VALUE_DURATION
#define V2 VALUE_VEC2
#define V3 VALUE_VEC3
#define OWN(name, opcode, result, ...)        {name, result, {__VA_ARGS__}, 0, OP_##opcode, NULL}
#define APPLIED(name, function, result, ...)  {name, result, {__VA_ARGS__}, 0, OP_APPLY, apply_##function}
#define DIVIDING(name, function, result, ...) {name, result, {__VA_ARGS__}, 0, OP_FLOAT_DIVIDE, apply_##function}
#define WORLDLY(name, opcode, flags, result, ...) {name, result, {__VA_ARGS__}, (flags) | OPERATION_NEEDS_WORLD, OP_##opcode, NULL}

const Operation pl_operations[] = {
    APPLIED("float", to_float, F, I), APPLIED("float", same, F, F), // the generator counts on the first
    OWN("+", ADD, I, I, I), OWN("+", FLOAT_ADD, F, F, F), OWN("+", FLOAT_ADD, D, D, D),
    APPLIED("+", add2, V2, V2, V2), APPLIED("+", add3, V3, V3, V3),
    OWN("-", SUBTRACT, I, I, I), OWN("-", FLOAT_SUBTRACT, F, F, F), OWN("-", FLOAT_SUBTRACT, D, D, D),
    APPLIED("-", subtract2, V2, V2, V2), APPLIED("-", subtract3, V3, V3, V3),
    APPLIED("-", negate, I, I), APPLIED("-", negate1, F, F), APPLIED("-", negate1, D, D),
    APPLIED("-", negate2, V2, V2), APPLIED("-", negate3, V3, V3),
    OWN("*", MULTIPLY, I, I, I), OWN("*", FLOAT_MULTIPLY, F, F, F),
    OWN("*", FLOAT_MULTIPLY, D, D, F), OWN("*", FLOAT_MULTIPLY, D, F, D),
    APPLIED("*", scale2, V2, V2, F), APPLIED("*", times2, V2, F, V2),
    APPLIED("*", scale3, V3, V3, F), APPLIED("*", times3, V3, F, V3),
    OWN("/", DIVIDE, I, I, I), DIVIDING("/", divide1, F, F, F),
    DIVIDING("/", divide1, D, D, F), DIVIDING("/", divide1, F, D, D),
    DIVIDING("/", divide2, V2, V2, F), DIVIDING("/", divide3, V3, V3, F),
    OWN("%", REMAINDER, I, I, I), DIVIDING("%", remainder1, F, F, F), DIVIDING("%", remainder1, D, D, D),
    OWN("&", AND, I, I, I), OWN("|", OR, I, I, I), OWN("^", XOR, I, I, I), APPLIED("~", flip, I, I),
    OWN("<<", SHIFT_LEFT, I, I, I), OWN(">>", SHIFT_RIGHT, I, I, I), OWN(">>>", SHIFT_LOGICAL, I, I, I),

    APPLIED("int", same, I, I), APPLIED("int", to_int, I, F),
    APPLIED("int", count_bool, I, VALUE_BOOL), APPLIED("int", same, I, VALUE_ENUM),
    APPLIED("seconds", same, F, D),
    OWN("min", MIN, I, I, I), APPLIED("min", min1, F, F, F), APPLIED("min", min1, D, D, D),
    OWN("max", MAX, I, I, I), APPLIED("max", max1, F, F, F), APPLIED("max", max1, D, D, D),
    APPLIED("clamp", clamp, I, I, I, I), APPLIED("clamp", clamp1, F, F, F, F), APPLIED("clamp", clamp1, D, D, D, D),
    OWN("abs", ABS, I, I), APPLIED("abs", abs1, F, F), APPLIED("abs", abs1, D, D),
    OWN("sign", SIGN, I, I), APPLIED("sign", sign1, F, F),
    APPLIED("floor", floor, F, F), APPLIED("ceil", ceil, F, F), APPLIED("round", round, F, F),
    APPLIED("sqrt", sqrt, F, F), APPLIED("pow", pow, F, F, F), APPLIED("exp", exp, F, F), APPLIED("log", log, F, F),
    APPLIED("sin", sin, F, F), APPLIED("cos", cos, F, F), APPLIED("atan2", atan2, F, F, F), APPLIED("turn", turn, F, F, F),

    APPLIED("vec2", make2, V2, F, F), APPLIED("vec3", make3, V3, F, F, F),
    APPLIED("length", length2, F, V2), APPLIED("length", length3, F, V3),
    APPLIED("distance", distance2, F, V2, V2), APPLIED("distance", distance3, F, V3, V3),
    APPLIED("normalize", normalize2, V2, V2), APPLIED("normalize", normalize3, V3, V3),
    APPLIED("dot", dot2, F, V2, V2), APPLIED("dot", dot3, F, V3, V3),
    APPLIED("cross", cross2, F, V2, V2), APPLIED("cross", cross3, V3, V3, V3),
    APPLIED("lerp", lerp1, F, F, F, F), APPLIED("lerp", lerp1, D, D, D, F),
    APPLIED("lerp", lerp2, V2, V2, V2, F), APPLIED("lerp", lerp3, V3, V3, V3, F),
    APPLIED("angle", angle, F, V2), APPLIED("direction", direction, V2, F), APPLIED("rotate", rotate, V2, V2, F),

    WORLDLY("tick", TICK, OPERATION_POLLS, I, VALUE_VOID),
    WORLDLY("time", TIME, OPERATION_POLLS, D, VALUE_VOID),
    WORLDLY("dt", DT, OPERATION_POLLS, F, VALUE_VOID),
    WORLDLY("random", RANDOM, OPERATION_DRAWS, F, VALUE_VOID),
    WORLDLY("random", RANDOM_INT, OPERATION_DRAWS, I, I, I),
    WORLDLY("random", RANDOM_FLOAT, OPERATION_DRAWS, F, F, F),
    WORLDLY("random", RANDOM_FLOAT, OPERATION_DRAWS, D, D, D),
    WORLDLY("chance", CHANCE, OPERATION_DRAWS, VALUE_BOOL, F),
    WORLDLY("number", NUMBER, 0, I, VALUE_AGENT),
    WORLDLY("sender", SENDER, OPERATION_NEEDS_EVENT, VALUE_AGENT, VALUE_VOID),
    WORLDLY("count", COUNT, OPERATION_POLLS | OPERATION_OF_TYPE, I, VALUE_VOID),
    WORLDLY("oldest", OLDEST, OPERATION_POLLS | OPERATION_NEEDS_TEST | OPERATION_OF_TYPE, VALUE_AGENT, VALUE_VOID),
    WORLDLY("raised", RAISED, OPERATION_POLLS | OPERATION_NEEDS_TEST | OPERATION_OF_EVENT, I, VALUE_VOID),
};
// clang-format on

const size_t pl_operation_count = PL_COUNT(pl_operations);

#undef I
#undef F
#undef D
#undef V2
#undef V3
