// Durations, and the moments at which frames are due (T3).
#ifndef PL_RUNTIME_WAITS_H
#define PL_RUNTIME_WAITS_H

#include "runtime/frames.h"

// Whether a duration is a number, and in ticks or in seconds but not both.
static inline bool pl_duration_is_valid(const ploy_duration *duration) {
    bool is_number = duration->seconds <= 0 || duration->seconds > 0;
    return is_number && !(duration->ticks && duration->seconds != 0);
}

// As Node.fault, for a ploy_duration.
const char *pl_duration_fault(const void *args);

// A length in nanoseconds, shortened by a millionth but at most a millisecond, so that thirty ticks of 1/30 s
// are enough for 1 s however they were rounded. More than about thirty years, or infinity, counts as that.
static inline int64_t pl_seconds_to_wait(float seconds) {
    const float longest = 1e9F;
    const int64_t most_slack = NANOSECONDS / 1000;
    if (!(seconds > 0)) return 0;
    int64_t length = (int64_t)((double)(seconds < longest ? seconds : longest) * NANOSECONDS);
    return length ? length - (length >> 20 < most_slack ? length >> 20 : most_slack) : 1;
}

// Makes the frame wait that long. False, with the frame not waiting, if that is no time at all.
static inline bool pl_frame_wait(const World *world, Frame *frame, const ploy_duration *duration) {
    if (duration->ticks > 0) {
        frame->due = world->tick + duration->ticks;
        frame->wait = duration->world_time ? WAIT_WORLD_TICKS : WAIT_TICKS;
    } else if (duration->seconds > 0) {
        frame->due = world->time + pl_seconds_to_wait(duration->seconds);
        frame->wait = duration->world_time ? WAIT_WORLD_TIME : WAIT_TIME;
    } else {
        frame->wait = WAIT_NONE;
    }
    return frame->wait != WAIT_NONE;
}

// Whether the frame waits for nothing, or its time has come.
static inline bool pl_frame_is_due(const World *world, const Frame *frame) {
    if (frame->wait == WAIT_NONE) return true;
    if (frame->wait >= WAIT_FOR_EVER) return frame->wait == WAIT_CHANGE;
    return frame->due <= (pl_wait_is_in_ticks(frame->wait) ? world->tick : world->time);
}

#endif
