// The fuzz targets as a test, without libFuzzer. Each runs its folder of corpus/, and the inputs that it sows
// with some seeded mutants of those.
#include <stdlib.h>

#include "fuzz.h"

enum { MUTANTS = 8, MOST_TARGETS = 32 };

typedef struct Tally {
    const fuzz_target *target;
    uint64_t tried, accepted;
} Tally;

static bool try_input(Tally *tally, ploy_bytes input) {
    uint8_t *copy = fuzz_copy(input);
    bool is_accepted = tally->target->run((ploy_bytes){copy, input.size});
    free(copy);
    tally->tried++;
    tally->accepted += is_accepted;
    return is_accepted;
}

static void try_kept(void *tally, ploy_bytes input) {
    try_input(tally, input);
}

static void try_sown(void *user, ploy_bytes input) {
    static uint8_t bytes[FUZZ_MOST_BYTES];
    Tally *tally = user;
    assert_true(input.size <= tally->target->most_bytes && input.size <= sizeof bytes);
    assert_true(try_input(tally, input));
    for (int i = 0; tally->target->mutate && i < MUTANTS; i++) {
        memcpy(bytes, input.data, input.size);
        fuzz_mutant mutant = {bytes, input.size, sizeof bytes, input, tally->tried << 32};
        tally->target->mutate(&mutant);
        try_input(tally, (ploy_bytes){bytes, mutant.size});
    }
}

static void replay(void **state) {
    const fuzz_entry *entry = *state;
    Tally tally = {entry->target};
    fuzz_read_corpus(entry, try_kept, &tally);
    if (entry->target->sow) entry->target->sow(try_sown, &tally);
    if (tally.accepted * 4 <= tally.tried)
        fail_msg("only %d of %d inputs get past the reader: renew the corpus", (int)tally.accepted,
                 (int)tally.tried);
}

static int name_failed_file(void **state) {
    (void)state;
    if (*fuzz_current_file()) print_error("The input was %s\n", fuzz_current_file());
    return 0;
}

int main(void) {
    struct CMUnitTest tests[MOST_TARGETS];
    size_t count = 0;
    for (const fuzz_entry *entry = fuzz_entries; entry->name && count < MOST_TARGETS; entry++)
        tests[count++] = (struct CMUnitTest){entry->name, replay, NULL, name_failed_file, (void *)entry};
    return _cmocka_run_group_tests("fuzz", tests, count, NULL, NULL);
}
