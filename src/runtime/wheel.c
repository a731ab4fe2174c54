#include "runtime/wheel.h"

enum { FAR_SPOKE = WHEEL_SPOKES, FAR_NOTICE = WHEEL_SPOKES / 2, LONGEST_TIMER = 1 << 30 };

static size_t wheel_size(uint32_t rows) {
    return sizeof(Wheel) + rows * sizeof(Timer);
}

Wheel *pl_wheel_create(const ploy_allocator *allocator, uint32_t rows, int64_t now) {
    Wheel *wheel = pl_alloc(allocator, 1, wheel_size(rows));
    if (!wheel) return NULL;
    wheel->now = now;
    wheel->earliest_far = PL_NEVER;
    return wheel;
}

void pl_wheel_free(const ploy_allocator *allocator, Wheel *wheel, uint32_t rows) {
    pl_free(allocator, wheel, 1, wheel_size(rows));
}

void pl_wheel_set(Wheel *wheel, uint32_t row, int64_t due) {
    uint32_t spoke = (uint32_t)due % WHEEL_SPOKES;
    if (due - wheel->now <= WHEEL_SPOKES) {
        wheel->occupied[spoke / 64] |= UINT64_C(1) << spoke % 64;
    } else {
        spoke = FAR_SPOKE;
        if (due - wheel->now > LONGEST_TIMER) due = wheel->now + LONGEST_TIMER;
        if (due < wheel->earliest_far) wheel->earliest_far = due;
    }
    uint16_t next = wheel->first[spoke];
    wheel->timers[row] = (Timer){next, (uint16_t)(SHARD_ROWS + spoke), (uint32_t)due};
    if (next) wheel->timers[next - 1].previous = (uint16_t)row;
    wheel->first[spoke] = (uint16_t)(row + 1);
}

void pl_wheel_cancel(Wheel *wheel, uint32_t row) {
    Timer timer = wheel->timers[row];
    if (timer.next) wheel->timers[timer.next - 1].previous = timer.previous;
    if (timer.previous < SHARD_ROWS) {
        wheel->timers[timer.previous].next = timer.next;
        return;
    }
    uint32_t spoke = (uint32_t)timer.previous - SHARD_ROWS;
    wheel->first[spoke] = timer.next;
    if (timer.next) return;
    if (spoke == FAR_SPOKE)
        wheel->earliest_far = PL_NEVER;
    else
        wheel->occupied[spoke / 64] &= ~(UINT64_C(1) << spoke % 64);
}

// The moment of the next spoke that has a timer, or PL_NEVER.
static int64_t next_near(const Wheel *wheel) {
    uint32_t start = (uint32_t)(wheel->now + 1) % WHEEL_SPOKES;
    for (uint32_t ahead = 0; ahead < WHEEL_SPOKES;) {
        uint32_t spoke = (start + ahead) % WHEEL_SPOKES;
        uint64_t bits = wheel->occupied[spoke / 64] >> spoke % 64;
        if (bits) return wheel->now + 1 + ahead + pl_lowest_bit(bits);
        ahead += 64 - spoke % 64;
    }
    return PL_NEVER;
}

int64_t pl_wheel_next(const Wheel *wheel) {
    int64_t soon = next_near(wheel);
    int64_t later = wheel->earliest_far == PL_NEVER ? PL_NEVER : wheel->earliest_far - FAR_NOTICE;
    return soon < later ? soon : later;
}

// Sets each far timer anew, which brings in those that have come near.
static uint32_t sweep_far(Wheel *wheel, uint16_t *rows, uint32_t count) {
    int64_t earliest = wheel->earliest_far;
    uint32_t next = wheel->first[FAR_SPOKE];
    wheel->first[FAR_SPOKE] = 0;
    wheel->earliest_far = PL_NEVER;
    while (next) {
        uint32_t row = next - 1;
        int64_t due = earliest + (wheel->timers[row].due - (uint32_t)earliest);
        next = wheel->timers[row].next;
        if (due <= wheel->now)
            rows[count++] = (uint16_t)row;
        else
            pl_wheel_set(wheel, row, due);
    }
    return count;
}

uint32_t pl_wheel_turn(Wheel *wheel, int64_t now, uint16_t *rows) {
    uint32_t count = 0;
    while (wheel->now < now) {
        int64_t moment = wheel->now + 1 == now ? now : next_near(wheel);
        if (moment > now) break;
        uint32_t spoke = (uint32_t)moment % WHEEL_SPOKES;
        for (uint32_t next = wheel->first[spoke]; next; next = wheel->timers[next - 1].next)
            rows[count++] = (uint16_t)(next - 1);
        wheel->first[spoke] = 0;
        wheel->occupied[spoke / 64] &= ~(UINT64_C(1) << spoke % 64);
        wheel->now = moment;
    }
    wheel->now = now;
    return wheel->earliest_far - now <= FAR_NOTICE ? sweep_far(wheel, rows, count) : count;
}
