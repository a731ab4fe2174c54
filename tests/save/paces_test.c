// Paces (T9) in saves and snapshots.
#include "support/fair.h"

static uint64_t tick_with_paces(fair *f) {
    ploy_agent agent = f->books.known[ploy_random_below(f->world, FAIR_KNOWN)];
    uint32_t every = 1 + ploy_random_below(f->world, 5);
    bool is_posted = ploy_random_below(f->world, 4) == 0;
    if (ploy_alive(f->world, agent))
        OK(ploy_pace_set(is_posted ? ploy_world_post(f->world, ploy_now(f->world) + 3) : f->world, agent,
                         every));
    return fair_tick(f);
}

// A load gives everyone a turn, so the second fair also stands for one that polls.
TEST(s1_fair_with_paces_goes_on_alike_from_a_save_or_a_snapshot) {
    for (uint64_t seed = 1; seed <= fair_seeds(12); seed++) {
        fair unbroken, loaded;
        fair_open(&unbroken, fair_variant(seed));
        fair_open(&loaded, fair_variant(seed));
        ploy_snapshot *snapshot = ploy_snapshot_create(loaded.world);
        for (int t = 0; t < 80; t++) {
            ploy_bytes save;
            if (t % 2) {
                OK(ploy_world_save(unbroken.world, &save));
                OK(ploy_world_load(loaded.world, save.data, save.size, NULL));
            } else {
                OK(ploy_snapshot_take(loaded.world, snapshot));
                for (int i = 0; i < 3; i++) tick_with_paces(&loaded);
                OK(ploy_snapshot_restore(loaded.world, snapshot));
            }
            assert_int_equal(tick_with_paces(&loaded), tick_with_paces(&unbroken));
            assert_int_equal(fair_state(&loaded), fair_state(&unbroken));
        }
        fair_close(&unbroken);
        fair_close(&loaded);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(s1_fair_with_paces_goes_on_alike_from_a_save_or_a_snapshot)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
