// The entry points for libFuzzer. PLOY_FUZZ_TARGET names the target. If PLOY_FUZZ_SEEDS names a folder, the
// inputs to begin with are written there first.
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "fuzz.h"

static const fuzz_target *target;

static void write_seed(void *folder, ploy_bytes input) {
    static unsigned count;
    char path[4096];
    if (input.size > target->most_bytes) return;
    (void)snprintf(path, sizeof path, "%s/%u", (const char *)folder, count++);
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(input.data, 1, input.size, file) == input.size && fclose(file) == 0);
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    const char *name = getenv("PLOY_FUZZ_TARGET");
    const fuzz_entry *entry = fuzz_entries;
    while (entry->name && !(name && strcmp(entry->name, name) == 0)) entry++;
    if (!entry->name) {
        (void)fputs("PLOY_FUZZ_TARGET must name a target\n", stderr);
        exit(2);
    }
    target = entry->target;
    setenv("CMOCKA_TEST_ABORT", "1", true); // a failed assertion is a find

    char *folder = getenv("PLOY_FUZZ_SEEDS");
    if (folder) {
        fuzz_read_corpus(entry, write_seed, folder);
        for (const char *const *pattern = target->samples; *pattern; pattern++)
            assert_true(fuzz_read_files(*pattern, write_seed, folder) > 0);
        if (target->sow) target->sow(write_seed, folder);
    }

    // The target's size goes before the other options, which can override it.
    static char size[32], *all[256];
    assert_true(*count < 255);
    (void)snprintf(size, sizeof size, "-max_len=%zu", target->most_bytes);
    memcpy(all + 1, *arguments, (size_t)(*count)++ * sizeof *all);
    all[0] = all[1];
    all[1] = size;
    *arguments = all;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target->run((ploy_bytes){bytes, size});
    return 0;
}

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

// With both of these defined, libFuzzer gives half of its turns to each.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    (void)seed;
    return LLVMFuzzerMutate(bytes, size, room);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t size, const uint8_t *donor, size_t donor_size,
                                 uint8_t *bytes, size_t room, unsigned seed) {
    if (size > room) return 0;
    fuzz_mutant mutant = {memcpy(bytes, first, size), size, room, {donor, donor_size}, pl_mix(seed)};
    if (target->mutate) {
        target->mutate(&mutant);
    } else {
        size_t from = fuzz_draw(&mutant, donor_size), count = fuzz_draw(&mutant, donor_size - from);
        fuzz_splice(&mutant, fuzz_draw(&mutant, size + 1), 0, (ploy_bytes){donor + from, count});
    }
    return mutant.size;
}
