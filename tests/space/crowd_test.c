// A crowd's answers against brute force, on layouts that are easy and hard for an index.
#include <ploy/base/maths.h>
#include <ploy/space/crowd.h>

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "space/crowd_index.h"
#include "support/jobs.h"

enum { MOST = 5000, QUERIES = 100 };

// Each scene is indexed in three ways: with the widest vectors that the processor has; in plain C, with the
// points added backwards; and with four lanes, from parts.
enum { WIDEST, PORTABLE, IN_PARTS, CROWDS };

typedef ploy_vec2 layout(uint64_t *seed, uint32_t index);

// Points are kept as hits without a distance.
typedef struct scene {
    ploy_crowd_hit points[MOST];
    uint32_t count;
    ploy_crowd *crowds[CROWDS];
} scene;

static uint32_t draw(uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*seed >> 32);
}

static ploy_vec2 in_box(uint64_t *seed, float x, float y, float width, float height) {
    x += width * ((float)draw(seed) * 0x1p-32f);
    y += height * ((float)draw(seed) * 0x1p-32f);
    return ploy_vec2_make(x, y);
}

static bool is_somewhere(ploy_vec2 at) {
    return fabsf(at.x) <= 1e18f && fabsf(at.y) <= 1e18f;
}

static int compare_hits(const void *first, const void *second) {
    const ploy_crowd_hit *a = first;
    const ploy_crowd_hit *b = second;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    if (a->party != b->party) return a->party - b->party;
    if (a->position.x != b->position.x) return a->position.x < b->position.x ? -1 : 1;
    return (a->position.y > b->position.y) - (a->position.y < b->position.y);
}

// Lists the points within reach, nearest first, and then one that is not found.
static uint32_t brute_force(const scene *world, ploy_vec2 at, float radius, uint32_t parties,
                            ploy_crowd_hit *hits) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->count && is_somewhere(at); i++) {
        ploy_crowd_hit hit = world->points[i];
        float dx = hit.position.x - at.x;
        float dy = hit.position.y - at.y;
        hit.distance = dx * dx + dy * dy;
        if (is_somewhere(hit.position) && parties >> hit.party & 1 && hit.distance <= radius * radius)
            hits[count++] = hit;
    }
    qsort(hits, count, sizeof *hits, compare_hits);
    for (uint32_t i = 0; i < count; i++) hits[i].distance = sqrtf(hits[i].distance);
    hits[count] = (ploy_crowd_hit){0};
    return count;
}

static void assert_same_hit(ploy_crowd_hit got, ploy_crowd_hit wanted) {
    if (got.found != wanted.found || compare_hits(&got, &wanted) != 0)
        fail_msg("found key %llu at %a, not key %llu at %a", (unsigned long long)got.key,
                 (double)got.distance, (unsigned long long)wanted.key, (double)wanted.distance);
}

static bool is_multiple(void *divisor, uint64_t key) {
    return key % *(uint64_t *)divisor == 0;
}

static ploy_crowd_hit first_other_than(const ploy_crowd_hit *hits, uint64_t except) {
    while (hits->found && hits->key == except) hits++;
    return *hits;
}

// Returns the nearest.
static ploy_crowd_hit check_queries(const scene *world, ploy_vec2 at, float radius, uint32_t parties,
                                    uint64_t *seed) {
    static ploy_crowd_hit wanted[MOST + 1];
    static ploy_crowd_hit got[MOST];
    uint32_t count = brute_force(world, at, radius, parties, wanted);
    uint64_t divisor = 2 + draw(seed) % 50;
    const ploy_crowd_hit *multiple = wanted;
    while (multiple->found && multiple->key % divisor) multiple++;
    uint32_t capacity = draw(seed) % 8 ? draw(seed) % 20 : MOST;

    for (int i = 0; i < CROWDS; i++) {
        const ploy_crowd *crowd = world->crowds[i];
        assert_true(ploy_crowd_nearest(crowd, at, radius, parties, got) == (count > 0));
        assert_same_hit(got[0], wanted[0]);
        ploy_crowd_nearest_except(crowd, at, radius, parties, wanted[0].key, got);
        assert_same_hit(got[0], first_other_than(wanted, wanted[0].key));
        ploy_crowd_nearest_if(crowd, at, radius, parties, is_multiple, &divisor, got);
        assert_same_hit(got[0], *multiple);
        assert_int_equal(ploy_crowd_within(crowd, at, radius, parties, got, capacity), count);
        for (uint32_t k = 0; k < count && k < capacity; k++) assert_same_hit(got[k], wanted[k]);
    }
    return wanted[0];
}

static void check_many_at_once(const scene *world, const ploy_crowd_query *queries,
                               const ploy_crowd_hit *wanted) {
    for (int i = 0; i < CROWDS; i++) {
        ploy_crowd_hit got[QUERIES];
        memset(got, 1, sizeof got);
        ploy_crowd_nearest_many(world->crowds[i], queries, QUERIES, got);
        for (uint32_t k = 0; k < QUERIES; k++) assert_same_hit(got[k], wanted[k]);
    }
}

static void check_everyones_enemy(const scene *world, float radius, const uint32_t *enemies) {
    static ploy_crowd_hit wanted[MOST + 1];
    static ploy_crowd_hit got[CROWDS][MOST];
    memset(got, 1, sizeof got);
    for (int i = 0; i < CROWDS; i++)
        assert_int_equal(ploy_crowd_nearest_enemies(world->crowds[i], radius, enemies, got[i], MOST, NULL),
                         PLOY_OK);
    for (uint32_t i = 0; i < world->count; i++) {
        assert_same_hit(got[WIDEST][i], got[PORTABLE][world->count - 1 - i]);
        assert_same_hit(got[WIDEST][i], got[IN_PARTS][i]);
        if (i % (1 + world->count / 20)) continue;
        ploy_crowd_hit point = world->points[i];
        uint32_t parties = enemies ? enemies[point.party] : ~(1u << point.party);
        brute_force(world, point.position, radius, parties, wanted);
        assert_same_hit(got[0][i],
                        parties >> point.party & 1 ? first_other_than(wanted, point.key) : wanted[0]);
    }
}

// The parts are of any size, empty ones too.
static void fill_in_parts(const scene *world, ploy_crowd *crowd, uint64_t *seed) {
    uint32_t parts = 2 + draw(seed) % 6;
    assert_int_equal(ploy_crowd_clear_into_parts(crowd, parts, NULL), PLOY_OK);
    for (uint32_t part = parts, end = world->count; part--;) {
        uint32_t first = part ? draw(seed) % (end + 1) : 0;
        const ploy_crowd_hit *from = &world->points[first];
        ploy_crowd_points points = {sizeof points, end - first,  &from->position, &from->key,  &from->party,
                                    sizeof *from,  sizeof *from, sizeof *from,    .part = part};
        assert_int_equal(ploy_crowd_add_many(crowd, &points, NULL), PLOY_OK);
        end = first;
    }
    assert_int_equal(ploy_crowd_build_parallel(crowd, test_run_backwards, NULL, NULL), PLOY_OK);
}

// Two parties have most of the points. Keys are in no order, use all 64 bits, and now and then repeat.
static void fill_scene(scene *world, layout *place, uint32_t count, uint64_t *seed) {
    world->count = count;
    for (uint32_t i = 0; i < count; i++) {
        ploy_crowd_hit *point = &world->points[i];
        *point = (ploy_crowd_hit){.position = place(seed, i), .found = true};
        point->party = (uint8_t)(draw(seed) % 16 ? i % 2 * 31 : draw(seed) % 32);
        point->key = draw(seed) % 8 ? *seed : draw(seed) % 4;
    }
    fill_in_parts(world, world->crowds[IN_PARTS], seed);
    for (int k = WIDEST; k <= PORTABLE; k++) {
        ploy_crowd_clear(world->crowds[k]);
        for (uint32_t i = 0; i < count; i++) {
            ploy_crowd_hit point = world->points[k ? count - 1 - i : i];
            assert_int_equal(ploy_crowd_add(world->crowds[k], point.position, point.party, point.key, NULL),
                             PLOY_OK);
        }
        assert_int_equal(ploy_crowd_build(world->crowds[k], NULL), PLOY_OK);
    }
}

// Radii include the very distance to a point and the float below it, where rounding decides.
static float choose_radius(const scene *world, ploy_vec2 at, uint32_t parties, uint64_t *seed) {
    static const float radii[] = {0, 1e-30f, 0.01f, 1, 5, 40, 1e10f, FLT_MAX, INFINITY};
    if (draw(seed) % 2) return radii[draw(seed) % (sizeof radii / sizeof *radii)];
    ploy_crowd_hit hit;
    ploy_crowd_nearest(world->crowds[0], at, INFINITY, parties, &hit);
    return draw(seed) % 3 ? hit.distance : nextafterf(hit.distance, 0);
}

static void check_layout(layout *place) {
    static const uint32_t counts[] = {70, MOST, 0, 1, 2, 9, 700};
    static const uint32_t masks[] = {1, 1u << 31, 1, 1u << 31, PLOY_CROWD_EVERYONE, 0x0ff0};
    static scene world;
    for (int i = 0; i < CROWDS; i++)
        world.crowds[i] = ploy_crowd_create(
            &(ploy_crowd_def){.size = sizeof(ploy_crowd_def), .portable = i == PORTABLE}, NULL);
    world.crowds[IN_PARTS]->has_avx2 = false;
    uint64_t seed = 1;
    for (size_t round = 0; round < sizeof counts / sizeof *counts; round++) {
        fill_scene(&world, place, counts[round], &seed);
        ploy_crowd_query queries[QUERIES];
        ploy_crowd_hit answers[QUERIES];
        for (uint32_t i = 0; i < QUERIES; i++) {
            ploy_vec2 at = i % 5 ? place(&seed, draw(&seed) % MOST) : in_box(&seed, -200, -200, 500, 500);
            uint32_t parties = masks[draw(&seed) % (sizeof masks / sizeof *masks)];
            queries[i] = (ploy_crowd_query){at, choose_radius(&world, at, parties, &seed), parties};
            answers[i] = check_queries(&world, at, queries[i].radius, parties, &seed);
        }
        check_many_at_once(&world, queries, answers);
        uint32_t enemies[PLOY_CROWD_PARTIES];
        for (int party = 0; party < PLOY_CROWD_PARTIES; party++) enemies[party] = draw(&seed);
        check_everyones_enemy(&world, INFINITY, NULL);
        check_everyones_enemy(&world, 3, enemies);
    }
    for (int i = 0; i < CROWDS; i++) ploy_crowd_free(world.crowds[i]);
}

// Each of these defines a layout, and the test that bears its name.
#define LAYOUT(test)                                                                                         \
    static layout test##_layout;                                                                             \
    static void test(void **state) {                                                                         \
        (void)state;                                                                                         \
        check_layout(test##_layout);                                                                         \
    }                                                                                                        \
    static ploy_vec2 test##_layout(uint64_t *seed, uint32_t index)

LAYOUT(answers_are_exact_for_an_even_spread) {
    (void)index;
    return in_box(seed, -50, -50, 100, 100);
}

LAYOUT(answers_are_exact_for_clusters_of_many_densities) {
    float size = ldexpf(30, -(int)(index % 7));
    return in_box(seed, (float)(index % 7 * 37 % 100), (float)(index % 7 * 61 % 100), size, size);
}

LAYOUT(answers_are_exact_for_two_fronts) {
    return in_box(seed, index % 2 ? 12 : 0, 0, 10, 200);
}

LAYOUT(answers_are_exact_for_a_line_along_each_axis) {
    return index % 2 ? in_box(seed, 3, 0, 0, 100) : in_box(seed, 0, 7, 100, 0);
}

LAYOUT(answers_are_exact_for_a_ring) {
    (void)index;
    return ploy_vec2_scale(ploy_vec2_from_angle(in_box(seed, 0, 0, 7, 0).x), draw(seed) % 50 ? 40.0f : 0.0f);
}

LAYOUT(answers_are_exact_for_whole_coordinates_that_tie) {
    return ploy_vec2_make((float)(draw(seed) % 30), (float)(index / 2 % 30));
}

LAYOUT(answers_are_exact_when_all_are_on_one_spot) {
    return ploy_vec2_make(draw(seed) % 2 ? 0.0f : -0.0f, index < MOST ? 2.0f : 0.0f);
}

LAYOUT(answers_are_exact_for_piles_among_other_points) {
    return index % 9 ? ploy_vec2_make((float)(index % 3), 1) : in_box(seed, -2, -2, 8, 8);
}

LAYOUT(answers_are_exact_with_far_outliers) {
    return index % 500 < 2 ? in_box(seed, -1e18f, -1e9f, 2e18f, 2e9f) : in_box(seed, 0, 0, 50, 50);
}

LAYOUT(answers_are_exact_where_floats_are_coarse) {
    return in_box(seed, 3e7f, index % 3 ? -3e7f : 0, 100, 100);
}

LAYOUT(answers_are_exact_where_squares_underflow) {
    float size = index % 3 ? 1e-22f : 1e-14f;
    return in_box(seed, 0, 0, size, size);
}

LAYOUT(answers_are_exact_across_every_scale_at_once) {
    float size = ldexpf(1, 58 - (int)(index / 2 % 200));
    return in_box(seed, -size, -size, 2 * size, 2 * size);
}

LAYOUT(points_that_are_nowhere_are_never_found) {
    static const float wild[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -1.1e18f};
    ploy_vec2 at = in_box(seed, 0, 0, 50, 50);
    if (index % 3 == 0) *(index % 2 ? &at.x : &at.y) = wild[index % 5];
    return at;
}

// The nearest point is seldom just outside the cells that are looked at first, so it takes many queries to
// meet that case.
static void many_queries_between_sparse_points_are_exact(void **state) {
    (void)state;
    enum { COUNT = 60 };
    uint64_t seed = 2;
    ploy_crowd *crowd = ploy_crowd_create(NULL, NULL);
    for (int round = 0; round < 200; round++) {
        ploy_vec2 points[COUNT];
        ploy_crowd_clear(crowd);
        for (uint32_t i = 0; i < COUNT; i++) {
            points[i] = in_box(&seed, 0, 0, 100, 100);
            ploy_crowd_add(crowd, points[i], 0, i, NULL);
        }
        ploy_crowd_build(crowd, NULL);
        for (int query = 0; query < 500; query++) {
            ploy_vec2 at = in_box(&seed, -10, -10, 120, 120);
            uint32_t best = 0;
            for (uint32_t i = 1; i < COUNT; i++)
                if (ploy_vec2_distance_squared(at, points[i]) < ploy_vec2_distance_squared(at, points[best]))
                    best = i;
            ploy_crowd_hit hit;
            assert_true(ploy_crowd_nearest(crowd, at, INFINITY, 1, &hit) && hit.key == best);
        }
    }
    ploy_crowd_free(crowd);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_are_exact_for_an_even_spread),
        cmocka_unit_test(answers_are_exact_for_clusters_of_many_densities),
        cmocka_unit_test(answers_are_exact_for_two_fronts),
        cmocka_unit_test(answers_are_exact_for_a_line_along_each_axis),
        cmocka_unit_test(answers_are_exact_for_a_ring),
        cmocka_unit_test(answers_are_exact_for_whole_coordinates_that_tie),
        cmocka_unit_test(answers_are_exact_when_all_are_on_one_spot),
        cmocka_unit_test(answers_are_exact_for_piles_among_other_points),
        cmocka_unit_test(answers_are_exact_with_far_outliers),
        cmocka_unit_test(answers_are_exact_where_floats_are_coarse),
        cmocka_unit_test(answers_are_exact_where_squares_underflow),
        cmocka_unit_test(answers_are_exact_across_every_scale_at_once),
        cmocka_unit_test(points_that_are_nowhere_are_never_found),
        cmocka_unit_test(many_queries_between_sparse_points_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
