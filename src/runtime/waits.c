// Durations, and the moments at which frames are due (T3).
#include "runtime/frames.h"

// About thirty years. A longer wait, even an infinite one, counts as this.
#define LONGEST_WAIT_SECONDS 1e9f

enum { MOST_SLACK = NANOSECONDS / 1000 };

bool pl_duration_is_valid(const ploy_duration *duration) {
    bool is_number = duration->seconds <= 0 || duration->seconds > 0;
    return is_number && !(duration->ticks && duration->seconds != 0);
}

int64_t pl_seconds_to_wait(float seconds) {
    if (!(seconds > 0)) return 0;
    int64_t length =
        (int64_t)((double)(seconds < LONGEST_WAIT_SECONDS ? seconds : LONGEST_WAIT_SECONDS) * NANOSECONDS);
    int64_t slack = length >> 20 < MOST_SLACK ? length >> 20 : MOST_SLACK;
    return length ? length - slack : 1;
}

bool pl_frame_wait(const World *world, Frame *frame, const ploy_duration *duration) {
    if (duration->ticks > 0) {
        frame->wait = duration->world_time ? WAIT_WORLD_TICKS : WAIT_TICKS;
        frame->due = world->tick + duration->ticks;
    } else if (duration->seconds > 0) {
        frame->wait = duration->world_time ? WAIT_WORLD_TIME : WAIT_TIME;
        frame->due = world->time + pl_seconds_to_wait(duration->seconds);
    } else {
        frame->wait = WAIT_NONE;
    }
    return frame->wait != WAIT_NONE;
}
