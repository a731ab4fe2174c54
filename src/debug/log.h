// The newest prints and problems of a world, for the studio. The host's own log is not affected.
#ifndef PL_DEBUG_LOG_H
#define PL_DEBUG_LOG_H

#include "debug/question.h"
#include "runtime/trace.h"

enum { LOG_RING_LINES = 256 };

typedef struct LogLine {
    int64_t number, tick;
    ploy_trace_kind kind;
    uint32_t line;
    ploy_agent agent;
    char text[512], file[256];
} LogLine;

// It takes no memory as it goes, since it can be called on a worker's thread.
typedef struct LogRing {
    LogLine lines[LOG_RING_LINES];
    uint64_t count; // that it has ever had
    int64_t tick;   // of the last entry,
    uint64_t seen;  // and how many that tick has had
} LogRing;

typedef struct Log {
    Tap tap;
    World *world;
    bool is_deaf; // to ticks that it has heard before
    int64_t lines;
    // Failed tasks are ordinary in a game, and must not push the prints and mistakes out.
    LogRing notable, ordinary;
} Log;

// The log is zeroed.
void pl_log_begin(Log *log, World *world);
void pl_log_end(Log *log);

void pl_log_answer(Log *log, Question *q);

#endif
