// The exact maths against the C library's, in double.
#include <ploy/base/maths.h>

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { SAMPLES = 200000 };

static const double tolerance = 0.6;
static const double pi = 3.14159265358979323846;
static const float specials[] = {0,       FLT_TRUE_MIN, FLT_MIN,   0.5f,      1,       2,        2.5f,
                                 3,       PLOY_PI,      88.72283f, 88.72284f, 103.97f, 104,      0x1p20f,
                                 0x1p23f, 16777215.0f,  0x1p24f,   0x1p31f,   FLT_MAX, INFINITY, NAN};
enum { SPECIALS = 2 * sizeof specials / sizeof *specials };

static float special(int index) {
    return index % 2 ? -specials[index / 2] : specials[index / 2];
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static uint32_t draw(uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*seed >> 32);
}

static float any_float(uint64_t *seed) {
    uint32_t bits = draw(seed);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static float between(uint64_t *seed, float low, float high) {
    return low + (high - low) * ((float)(draw(seed) >> 8) * 0x1p-24f);
}

// The special values first, then everyday ones and arbitrary bits in turn.
static float sample(uint64_t *seed, int index) {
    if (index < SPECIALS) return special(index);
    if (index % 3 == 0) return any_float(seed);
    return index % 3 == 1 ? between(seed, -7, 7) : between(seed, -110, 110);
}

static bool is_close(float got, double wanted, double units) {
    if (isnan(wanted)) return bits_of(got) == 0x7fc00000u;
    if (!signbit(got) != !signbit(wanted)) return false;
    if (fabs(wanted) >= 0x1.ffffffp127) return isinf(got);
    if (wanted == 0) return got == 0;
    double unit = fmax(ldexp(1, ilogb(wanted) - 23), 0x1p-149);
    return fabs((double)got - wanted) <= units * unit;
}

static void check_unary(float (*ours)(float), double (*theirs)(double), double units) {
    uint64_t seed = 1;
    for (int i = 0; i < SAMPLES; i++) {
        float x = sample(&seed, i);
        if (!is_close(ours(x), theirs((double)x), units))
            fail_msg("%a gave %a, not %a", (double)x, (double)ours(x), theirs((double)x));
    }
}

static void check_pair(float (*ours)(float, float), double (*theirs)(double, double), float a, float b) {
    double wanted = theirs((double)a, (double)b);
    if (!is_close(ours(a, b), wanted, tolerance))
        fail_msg("%a, %a gave %a, not %a", (double)a, (double)b, (double)ours(a, b), wanted);
}

static void check_binary(float (*ours)(float, float), double (*theirs)(double, double)) {
    for (int i = 0; i < SPECIALS * SPECIALS; i++)
        check_pair(ours, theirs, special(i / SPECIALS), special(i % SPECIALS));
    uint64_t seed = 2;
    for (int i = 0; i < SAMPLES; i++) {
        float a = sample(&seed, i);
        check_pair(ours, theirs, a, sample(&seed, i / 3));
    }
}

static void sine_and_cosine_are_close_for_angles_of_any_size(void **state) {
    (void)state;
    check_unary(ploy_sin, sin, tolerance);
    check_unary(ploy_cos, cos, tolerance);
}

static void sine_and_cosine_stay_close_near_their_zeros(void **state) {
    (void)state;
    for (int quarters = 0; quarters < 2000000; quarters += 7) {
        float angle = (float)(quarters * pi / 2);
        assert_true(is_close(ploy_sin(angle), sin((double)angle), tolerance));
        assert_true(is_close(ploy_cos(angle), cos((double)angle), tolerance));
    }
}

static void a_direction_is_the_cosine_and_the_sine(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < SAMPLES; i++) {
        float angle = sample(&seed, i);
        ploy_vec2 direction = ploy_vec2_from_angle(angle);
        assert_int_equal(bits_of(direction.x), bits_of(ploy_cos(angle)));
        assert_int_equal(bits_of(direction.y), bits_of(ploy_sin(angle)));
    }
}

static void the_arc_tangent_is_close_in_every_octant(void **state) {
    (void)state;
    check_binary(ploy_atan2, atan2);
}

static void exponential_and_logarithm_are_close(void **state) {
    (void)state;
    check_unary(ploy_exp, exp, tolerance);
    check_unary(ploy_log, log, tolerance);
}

static void powers_are_close_up_to_overflow(void **state) {
    (void)state;
    check_binary(ploy_pow, pow);
    uint64_t seed = 4;
    for (int i = 0; i < SAMPLES; i++) {
        float base = between(&seed, 0.5f, 2);
        check_pair(ploy_pow, pow, base, between(&seed, -105, 90) / logf(base));
    }
}

static void whole_powers_that_fit_are_exact(void **state) {
    (void)state;
    for (int base = -40; base <= 40; base++) {
        double wanted = 1;
        for (int exponent = 0; exponent < 30 && fabs(wanted) <= 0x1p24; exponent++) {
            assert_true((double)ploy_pow((float)base, (float)exponent) == wanted);
            wanted *= base;
        }
    }
}

static void square_root_and_floor_are_exact(void **state) {
    (void)state;
    check_unary(ploy_sqrt, sqrt, 0.5);
    check_unary(ploy_floor, floor, 0);
}

static void conversion_to_int_saturates_and_takes_nan_to_zero(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int i = 0; i < SAMPLES; i++) {
        float x = sample(&seed, i);
        double wanted = isnan(x) ? 0 : fmin(fmax(trunc((double)x), INT32_MIN), INT32_MAX);
        assert_true(ploy_float_to_int(x) == wanted);
    }
}

static double wrap_in_double(double angle) {
    return fabs(angle) <= (double)PLOY_PI ? angle : atan2(sin(angle), cos(angle));
}

static void wrapping_keeps_the_direction(void **state) {
    (void)state;
    check_unary(ploy_angle_wrap, wrap_in_double, tolerance);
}

static void the_difference_of_angles_goes_the_short_way_round(void **state) {
    (void)state;
    assert_true(ploy_angle_difference(1, 1.5f) == 0.5f);
    assert_true(is_close(ploy_angle_difference(3, -3), 2 * pi - 6, tolerance));
    assert_true(is_close(ploy_angle_difference(-3, 3), 6 - 2 * pi, tolerance));
    assert_int_equal(bits_of(ploy_angle_difference(INFINITY, INFINITY)), 0x7fc00000u);
}

static bool is_at(ploy_vec2 v, float x, float y) {
    return fabsf(v.x - x) < 1e-6f && fabsf(v.y - y) < 1e-6f;
}

static void vectors_follow_school_geometry(void **state) {
    (void)state;
    ploy_vec2 a = {3, 4};
    ploy_vec2 b = {-2, 16};
    assert_true(is_at(ploy_vec2_add(a, b), 1, 20));
    assert_true(is_at(ploy_vec2_sub(a, b), 5, -12));
    assert_true(is_at(ploy_vec2_scale(a, 2), 6, 8));
    assert_true(ploy_vec2_dot(a, b) == 58 && ploy_vec2_cross(a, b) == 56);
    assert_true(ploy_vec2_length(a) == 5 && ploy_vec2_distance(a, b) == 13);
    assert_true(is_at(ploy_vec2_normalize(a), 0.6f, 0.8f));
    assert_true(is_at(ploy_vec2_rotate(a, PLOY_PI / 2), -4, 3));
    assert_true(ploy_vec2_angle(ploy_vec2_make(0, 2)) == PLOY_PI / 2);
}

static void a_vector_without_a_direction_normalizes_to_zero(void **state) {
    (void)state;
    const float lengths[] = {0, 1e-30f, 1e30f, INFINITY, NAN};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        assert_true(is_at(ploy_vec2_normalize(ploy_vec2_make(lengths[i], 0)), 0, 0));
}

// Saved games and replays depend on these bits. The tests above say that they are right; this one, that they
// are the same everywhere and have not changed.
static void results_have_the_same_bits_everywhere(void **state) {
    (void)state;
    uint64_t seed = 6;
    uint64_t hash = 0;
    for (int i = 0; i < SAMPLES; i++) {
        float a = sample(&seed, i);
        float b = sample(&seed, i / 3);
        const float results[] = {ploy_sin(a),  ploy_cos(a),   ploy_atan2(a, b),
                                 ploy_exp(a),  ploy_log(a),   ploy_pow(a, b),
                                 ploy_sqrt(a), ploy_floor(a), ploy_angle_difference(a, b)};
        for (size_t k = 0; k < sizeof results / sizeof *results; k++)
            hash = (hash ^ hash >> 32 ^ bits_of(results[k])) * 0x100000001b3u;
    }
    assert_int_equal(hash, 0xf9893a1a2398d319u);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_are_close_for_angles_of_any_size),
        cmocka_unit_test(sine_and_cosine_stay_close_near_their_zeros),
        cmocka_unit_test(a_direction_is_the_cosine_and_the_sine),
        cmocka_unit_test(the_arc_tangent_is_close_in_every_octant),
        cmocka_unit_test(exponential_and_logarithm_are_close),
        cmocka_unit_test(powers_are_close_up_to_overflow),
        cmocka_unit_test(whole_powers_that_fit_are_exact),
        cmocka_unit_test(square_root_and_floor_are_exact),
        cmocka_unit_test(conversion_to_int_saturates_and_takes_nan_to_zero),
        cmocka_unit_test(wrapping_keeps_the_direction),
        cmocka_unit_test(the_difference_of_angles_goes_the_short_way_round),
        cmocka_unit_test(vectors_follow_school_geometry),
        cmocka_unit_test(a_vector_without_a_direction_normalizes_to_zero),
        cmocka_unit_test(results_have_the_same_bits_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
