// --sync-test: going on in a fresh world after each tick, through a save.
//
// What a save lacks may not show in the hash until it bears on something. So the first world runs on
// silently, unbroken, and the two are compared after each tick.
#ifndef PLOY_TOOL_SYNC_TEST_H
#define PLOY_TOOL_SYNC_TEST_H

#include "stage.h"

// Zeroed but for the first member, it has yet to begin.
typedef struct SyncTest {
    Stage *unbroken;
    Stage *latest; // its own
} SyncTest;

// Call it before the first tick, and after each of `latest`. It brings the unbroken world level, compares the
// two, and replaces `latest`. False after a message.
bool sync_worlds(SyncTest *test);

void close_sync_test(SyncTest *test);

#endif
