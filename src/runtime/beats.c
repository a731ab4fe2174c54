#include "runtime/beats.h"

#include "runtime/observer.h"
#include "runtime/schedule.h"
#include "runtime/script_hooks.h"

void pl_beats_begin(const Actor *actor) {
    pl_rows_add(&actor->shard->beats->due, actor->row);
    actor->world->pulses.items[actor->shard->index].due[WHEEL_TICKS] = 0;
}

void pl_beats_begin_all(World *world) {
    for (uint32_t i = 0; i < world->shards.count; i++) {
        Actor actor = {world, &world->worker, world->shards.items[i], 0};
        for (; actor.shard->beats && actor.row < actor.shard->used; actor.row++) {
            if (pl_id(&actor).bits) pl_beats_begin(&actor);
        }
    }
}

void pl_beats_cancel(Beats *beats, uint32_t row) {
    pl_rows_remove(&beats->due, row);
    for (int i = 0; i < WHEELS; i++) {
        if (beats->wheels[i]) pl_wheel_cancel(beats->wheels[i], row);
    }
}

void pl_beats_run(ploy_context *context) {
    Actor *actor = &context->actor;
    Beats *beats = actor->shard->beats;
    PL_SHOW(actor->world->stopwatch, chore, actor->world, actor->worker, CHORE_BEATS);
    for (int i = 0; i < WHEELS; i++) {
        if (beats->wheels[i]) pl_wheel_turn(beats->wheels[i], pl_wheel_now(actor->world, i), &beats->due);
    }
    uint16_t *rows = actor->worker->rows;
    for (uint32_t at = 0, count = pl_rows_take(&beats->due, rows); at < count; at++) {
        int64_t next[WHEELS] = {PL_NEVER, PL_NEVER};
        actor->row = rows[at];
        actor->world->script_hooks->beat(context, next);
        pl_beats_cancel(beats, actor->row);
        for (int i = 0; i < WHEELS; i++) {
            if (next[i] != PL_NEVER && !pl_timer_place(actor, &beats->wheels[i], i, next[i]))
                pl_rows_add(&beats->due, actor->row);
        }
    }
}

void pl_beats_schedule(const Beats *beats, Pulse *pulse) {
    for (int i = 0; i < WHEELS; i++) {
        int64_t due = beats->due.summary ? 0 : beats->wheels[i] ? pl_wheel_next(beats->wheels[i]) : PL_NEVER;
        if (due < pulse->due[i]) pulse->due[i] = due;
    }
}

void pl_beats_free(const ploy_allocator *allocator, Beats *beats) {
    for (int i = 0; beats && i < WHEELS; i++) pl_wheel_free(allocator, beats->wheels[i]);
    pl_free(allocator, beats, 1, sizeof *beats);
}
