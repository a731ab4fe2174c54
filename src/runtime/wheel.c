#include "runtime/wheel.h"

#include <string.h>

enum { FAR_NOTICE = WHEEL_SPOKES / 2, LONGEST_TIMER = 1 << 30 };

static void move_wheel(Wheel *wheel, int64_t now) {
    wheel->now = now;
    wheel->spoke = (uint32_t)((uint64_t)now % WHEEL_SPOKES);
}

void pl_wheel_clear(Wheel *wheel, int64_t now) {
    *wheel = (Wheel){.earliest_far = PL_NEVER, .row_count = wheel->row_count, .far_dues = wheel->far_dues};
    memset(wheel->spokes, 0, wheel->row_count);
    move_wheel(wheel, now);
}

Wheel *pl_wheel_create(const ploy_allocator *allocator, uint32_t row_count, int64_t now) {
    Wheel *wheel = pl_alloc(allocator, 1, sizeof *wheel + row_count);
    if (!wheel) return NULL;
    wheel->row_count = row_count;
    pl_wheel_clear(wheel, now);
    return wheel;
}

bool pl_wheel_reserve_far(const ploy_allocator *allocator, Wheel *wheel) {
    if (!wheel->far_dues) wheel->far_dues = pl_alloc(allocator, wheel->row_count, sizeof *wheel->far_dues);
    return wheel->far_dues != NULL;
}

void pl_wheel_free(const ploy_allocator *allocator, Wheel *wheel) {
    if (!wheel) return;
    pl_free(allocator, wheel->far_dues, wheel->row_count, sizeof *wheel->far_dues);
    pl_free(allocator, wheel, 1, sizeof *wheel + wheel->row_count);
}

static void set_far(Wheel *wheel, uint32_t row, int64_t due) {
    if (due < wheel->earliest_far) wheel->earliest_far = due;
    wheel->far_dues[row] = (uint32_t)due;
    pl_rows_add(&wheel->far, row);
}

void pl_wheel_set_far(const ploy_allocator *allocator, Wheel *wheel, uint32_t row, int64_t due) {
    if (pl_wheel_reserve_far(allocator, wheel))
        set_far(wheel, row, due - wheel->now < LONGEST_TIMER ? due : wheel->now + LONGEST_TIMER);
    else
        pl_wheel_set_near(wheel, row, WHEEL_SPOKES);
}

// The moment of the next spoke that is occupied, or PL_NEVER.
static int64_t next_near(const Wheel *wheel) {
    uint32_t spoke = wheel->spoke + 1 < WHEEL_SPOKES ? wheel->spoke + 1 : 0;
    for (uint32_t ahead = 0; ahead < WHEEL_SPOKES;) {
        uint64_t bits = wheel->occupied[spoke / 64] >> spoke % 64;
        if (bits) return wheel->now + 1 + ahead + pl_lowest_bit(bits);
        uint32_t word_end = spoke / 64 * 64 + 64;
        ahead += (word_end < WHEEL_SPOKES ? word_end : WHEEL_SPOKES) - spoke;
        spoke = word_end < WHEEL_SPOKES ? word_end : 0;
    }
    return PL_NEVER;
}

int64_t pl_wheel_next(const Wheel *wheel) {
    int64_t soon = next_near(wheel), later = wheel->far.summary ? wheel->earliest_far - FAR_NOTICE : PL_NEVER;
    return soon < later ? soon : later;
}

// Brings in the far timers that have come near.
static void sweep_far(Wheel *wheel, Rows *due_rows) {
    int64_t earliest = wheel->earliest_far;
    wheel->earliest_far = PL_NEVER;
    for (uint64_t words = wheel->far.summary; words; words &= words - 1) {
        uint32_t word = pl_lowest_bit(words);
        for (uint64_t bits = wheel->far.words[word]; bits; bits &= bits - 1) {
            uint32_t row = word * 64 + pl_lowest_bit(bits);
            int64_t due = earliest + (wheel->far_dues[row] - (uint32_t)earliest);
            pl_rows_remove(&wheel->far, row);
            if (due <= wheel->now)
                pl_rows_add(due_rows, row);
            else if (due - wheel->now <= WHEEL_SPOKES)
                pl_wheel_set_near(wheel, row, (uint32_t)(due - wheel->now));
            else
                set_far(wheel, row, due);
        }
    }
}

static void empty_spoke(Wheel *wheel, uint32_t spoke, Rows *due) {
    uint64_t bit = UINT64_C(1) << spoke % 64;
    if (!(wheel->occupied[spoke / 64] & bit)) return;
    wheel->occupied[spoke / 64] &= ~bit;
    unsigned char *end = wheel->spokes + wheel->row_count;
    for (unsigned char *at = wheel->spokes; (at = memchr(at, (int)spoke + 1, (size_t)(end - at))) != NULL;) {
        pl_rows_add(due, (uint32_t)(at - wheel->spokes));
        *at++ = 0;
    }
}

void pl_wheel_turn(Wheel *wheel, int64_t now, Rows *due) {
    while (wheel->now < now) {
        int64_t moment = wheel->now + 1 == now ? now : next_near(wheel);
        if (moment > now) break;
        move_wheel(wheel, moment);
        empty_spoke(wheel, wheel->spoke, due);
    }
    if (wheel->now != now) move_wheel(wheel, now);
    if (wheel->earliest_far - now <= FAR_NOTICE) sweep_far(wheel, due);
}
