#include "runtime/worker.h"

// The lists are one block, which begins with `elapsed`.
enum { ROW_LISTS = 6, BYTES_PER_ROW = sizeof(float) + ROW_LISTS * sizeof(uint16_t) };

bool pl_worker_reserve(const ploy_allocator *allocator, Worker *worker, uint32_t rows) {
    if (rows <= worker->row_capacity) return true;
    rows = (rows + STEP_GROUP - 1) / STEP_GROUP * STEP_GROUP;
    float *block = pl_alloc(allocator, rows, BYTES_PER_ROW);
    if (!block) return false;
    pl_free(allocator, worker->elapsed, worker->row_capacity, BYTES_PER_ROW);
    worker->row_capacity = rows;
    worker->elapsed = block;
    uint16_t **lists[ROW_LISTS] = {&worker->steps,  &worker->rows,          &worker->places,
                                   &worker->groups, &worker->leaving_steps, &worker->joiners};
    for (size_t i = 0; i < ROW_LISTS; i++) *lists[i] = (uint16_t *)(block + rows) + i * rows;
    return true;
}

void pl_worker_begin_tick(Worker *worker, float seconds) {
    worker->awake = 0;
    worker->tick_seconds = seconds;
    if (!worker->elapsed || worker->elapsed[0] == seconds) return;
    for (size_t i = 0; i < worker->row_capacity; i++) worker->elapsed[i] = seconds;
}

void pl_worker_free(const ploy_allocator *allocator, Worker *worker) {
    PL_ARRAY_FREE(allocator, worker->effects);
    PL_ARRAY_FREE(allocator, worker->scratch);
    PL_ARRAY_FREE(allocator, worker->script_scratch);
    pl_free(allocator, worker->spent_in_lane, SHARD_ROWS, sizeof *worker->spent_in_lane);
    PL_ARRAY_FREE(allocator, worker->started);
    pl_free(allocator, worker->elapsed, worker->row_capacity, BYTES_PER_ROW);
}
