#include "sync_test.h"

#include <inttypes.h>
#include <stdlib.h>

#include "console.h"

enum { SHOWN_AT_A_DESYNC = 10 };

static bool take_save(Stage *stage, ploy_bytes *save) {
    const char *reason = save_stage(stage, save);
    if (reason) complain("--sync-test cannot save: %s", reason);
    return !reason;
}

static void show_difference(void *user, const ploy_difference *difference) {
    (void)user;
    say(stderr, PLAIN, "  %s\n", difference->text);
}

// `wrong` says what it means if they differ. Equal hashes are not enough, as those leave the keepers out.
static bool are_in_sync(Stage *right, Stage *tested, const char *wrong) {
    ploy_compare_def def = {.size = sizeof def, .most_reported = SHOWN_AT_A_DESYNC};
    ploy_error error;
    uint64_t count;
    if (!take_save(right, &def.first) || !take_save(tested, &def.second)) return false;
    if (ploy_saves_compare(&def, &count, &error) != PLOY_OK) {
        complain("--sync-test cannot compare: %s", cause_of(&error));
        return false;
    }
    uint64_t hashes[] = {ploy_world_hash(right->world), ploy_world_hash(tested->world)};
    if (!count && hashes[0] == hashes[1]) return true;
    complain("--sync-test: after tick %" PRId64 " %s", ploy_now(right->world), wrong);
    say(stderr, PLAIN, "  hash: %016" PRIx64 " vs %016" PRIx64 "\n", hashes[0], hashes[1]);
    def.report = show_difference;
    ploy_saves_compare(&def, &count, NULL);
    if (count > SHOWN_AT_A_DESYNC) say(stderr, PLAIN, "  and %" PRIu64 " more\n", count - SHOWN_AT_A_DESYNC);
    return false;
}

static bool catch_up(SyncTest *test) {
    ploy_error error;
    if (tick_stage(test->unbroken, &error) == PLOY_OK)
        return are_in_sync(test->unbroken, test->latest, "the unbroken world and the loaded one have parted");
    complain("--sync-test: the unbroken world has stopped: %s", cause_of(&error));
    return false;
}

// The fresh world gets nothing but the save, not even the scripts.
static bool open_copy(Stage *fresh, Stage *old) {
    StageDef def = old->def;
    def.script = NULL;
    def.map = NULL;
    def.ground = ground_of(old);
    ploy_bytes save;
    return open_stage(fresh, &def) && take_save(old, &save) &&
           load_into_stage(fresh, save, NULL, "--sync-test cannot load its own save") &&
           are_in_sync(old, fresh, "the saved world and the loaded one differ");
}

static void drop_stage(Stage *stage) {
    if (stage) close_stage(stage);
    free(stage);
}

bool sync_worlds(SyncTest *test) {
    if (test->latest && !catch_up(test)) return false;
    Stage *fresh = allocate(1, sizeof *fresh);
    if (!open_copy(fresh, test->latest ? test->latest : test->unbroken)) {
        drop_stage(fresh);
        return false;
    }
    drop_stage(test->latest);
    test->latest = fresh;
    test->unbroken->is_silent = true;
    return true;
}

void close_sync_test(SyncTest *test) {
    drop_stage(test->latest);
}
