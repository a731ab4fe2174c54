// A probe changes nothing: with any workers, with breakpoints and a profile, and when its memory runs out.
#include "probed.h"
#include "random_minds.h"

enum { TICKS = 16, IMPS = 10 };

static RandomMind mind;

static uint64_t hash_of(const Probed *p) {
    return ploy_world_hash(p->world);
}

static void watch_closely(Probed *p) {
    assert_true(pl_probe_set_breakpoints(p->probe, mind.places + 1, mind.place_count - 1));
    pl_probe_write_profile(p->probe, probed_ask(p), false);
}

// Every ending of the agent has a cause that can be told in full. Returns how many there are.
static uint32_t expect_like_stories(Probed *a, Probed *b, uint32_t agent, uint64_t seed) {
    assert_string_equal(probed_timeline(a, agent), probed_timeline(b, agent));
    pl_probe_write_timeline(a->probe, probed_ask(a), a->agents[agent], 0, TICKS);
    pl_probe_write_timeline(b->probe, probed_ask(b), b->agents[agent], 0, TICKS);
    const Json *run = pl_json_member(probed_answer(a), "runs")->first;
    const Json *twin = pl_json_member(probed_answer(b), "runs")->first;
    uint32_t endings = 0;
    for (; run; run = run->next, twin = twin->next) {
        assert_int_equal(pl_json_member(run, "start")->kind, JSON_NUMBER);
        assert_int_equal(pl_json_member(run, "parent")->kind == JSON_NULL,
                         pl_json_member(run, "depth")->number == 0);
        const Json *outcome = pl_json_member(run, "outcome");
        if (!outcome->kind || !strcmp(outcome->string, "succeeded")) continue;
        const char *why = probed_why_of(a, (uint64_t)pl_json_member(run, "ending")->number);
        assert_string_equal(why, probed_why_of(b, (uint64_t)pl_json_member(twin, "ending")->number));
        bool blames_c = strstr(why, "gave up") && !strstr(why, "`Act`");
        if (!strstr(why, " because ") || strstr(why, "journal") || strstr(why, "something") || blames_c ||
            strstr(why, "host") || strstr(why, "that statement") || strstr(why, "its plan"))
            fail_msg("seed %u, agent %u:\n%s\n%s", (unsigned)seed, (unsigned)agent, why, mind.script);
        endings++;
    }
    return endings;
}

TEST(random_minds_do_the_same_and_tell_the_same_with_any_workers) {
    enum { MINDS = 120 };
    uint32_t endings = 0;
    for (uint64_t seed = 1; seed <= MINDS; seed++) {
        random_mind_grow(&mind, seed, false);
        Probed worlds[] = {{.lacks_probe = true}, {0}, {.workers = 3}, {0}};
        Probed *plain = &worlds[0], *one = &worlds[1], *three = &worlds[2], *fickle = &worlds[3];
        for (size_t i = 0; i < PL_COUNT(worlds); i++) probed_open(&worlds[i], mind.script);
        watch_closely(one);
        watch_closely(three);
        for (int tick = 1; tick <= TICKS; tick++) {
            for (size_t i = 0; i < PL_COUNT(worlds); i++) {
                if (tick == TICKS / 2) probed_reload(&worlds[i], mind.script);
                probed_run(&worlds[i], 1);
                assert_alike(hash_of(&worlds[i]), hash_of(plain), seed, tick);
                assert_alike(worlds[i].printed, plain->printed, seed, tick);
            }
            assert_alike(pl_probe_hit_count(one->probe), pl_probe_hit_count(three->probe), seed, tick);
            if (tick % 4 == 0) assert_string_equal(probed_hits(one), probed_hits(three));
            pl_probe_clear_hits(one->probe);
            pl_probe_clear_hits(three->probe);
            pl_probe_free(fickle->probe);
            fickle->probe = tick % 3 ? pl_probe_create(fickle->world->actor.world, 1) : NULL;
            if (tick % 3 == 1) watch_closely(fickle);
        }
        ploy_bytes saves[2];
        OK(ploy_world_save(plain->world, &saves[0]));
        OK(ploy_world_save(one->world, &saves[1]));
        assert_int_equal(saves[0].size, saves[1].size);
        assert_memory_equal(saves[0].data, saves[1].data, saves[0].size);
        for (uint32_t agent = 1; agent <= IMPS; agent++)
            endings += expect_like_stories(one, three, agent, seed);
        for (size_t i = 0; i < PL_COUNT(worlds); i++) probed_close(&worlds[i]);
    }
    assert_true(endings > 10 * MINDS);
}

TEST(workers_on_real_threads_share_nothing_of_the_probes) {
    ploy_pool *pool = ploy_pool_create(PLOY_DEF(ploy_pool_def, .threads = 2), NULL);
    assert_non_null(pool);
    for (uint64_t seed = 1; seed <= 5; seed++) {
        random_mind_grow(&mind, seed, false);
        Probed plain = {0}, threaded = {.workers = 3, .pool = pool};
        probed_open(&plain, mind.script);
        probed_open(&threaded, mind.script);
        watch_closely(&plain);
        watch_closely(&threaded);
        probed_run(&plain, TICKS);
        probed_run(&threaded, TICKS);
        assert_alike(hash_of(&plain), hash_of(&threaded), seed, TICKS);
        assert_string_equal(probed_hits(&plain), probed_hits(&threaded));
        for (uint32_t agent = 1; agent <= IMPS; agent++) expect_like_stories(&plain, &threaded, agent, seed);
        probed_close(&plain);
        probed_close(&threaded);
    }
    ploy_pool_free(pool);
}

// Returns false if it was an allocation of the world's that failed.
static bool play_short_of_memory(Probed *p, const uint64_t *hashes) {
    p->probe = pl_probe_create(p->world->actor.world, 1);
    if (p->probe) pl_probe_set_breakpoints(p->probe, mind.places + 1, 3);
    if (p->probe) pl_probe_write_profile(p->probe, probed_ask(p), false);
    for (int tick = 0; tick < TICKS; tick++) {
        if (ploy_world_tick(p->world, 0.25)) return false;
        assert_true(hash_of(p) == hashes[tick]);
    }
    for (uint32_t agent = 1; p->probe && agent <= IMPS; agent++) {
        pl_probe_write_timeline(p->probe, probed_ask(p), p->agents[agent], 0, TICKS);
        if (p->json.failure) continue;
        for (const Json *run = pl_json_member(probed_answer(p), "runs")->first; run; run = run->next)
            probed_why_of(p, (uint64_t)pl_json_member(run, "ending")->number);
    }
    return true;
}

TEST(the_world_goes_on_when_any_allocation_of_the_probes_fails) {
    random_mind_grow(&mind, 3, false);
    uint64_t hashes[TICKS];
    Probed plain = {.lacks_probe = true};
    probed_open(&plain, mind.script);
    size_t own = plain.memory.allocations;
    for (int tick = 0; tick < TICKS; tick++) {
        probed_run(&plain, 1);
        hashes[tick] = hash_of(&plain);
    }
    own = plain.memory.allocations - own;
    probed_close(&plain);

    size_t broken = 0, survived = 0;
    for (size_t n = 1, failures = 1; failures; n++) {
        Probed p = {.lacks_probe = true};
        probed_open(&p, mind.script);
        p.memory.fail_at = p.memory.allocations + n;
        ++*(play_short_of_memory(&p, hashes) ? &survived : &broken);
        failures = p.memory.failures;
        probed_close(&p);
    }
    assert_true(survived > 10);
    assert_true(broken <= own + 2); // the buffers of effects grow a step further, with their origins
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_minds_do_the_same_and_tell_the_same_with_any_workers),
        cmocka_unit_test(workers_on_real_threads_share_nothing_of_the_probes),
        cmocka_unit_test(the_world_goes_on_when_any_allocation_of_the_probes_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
