// What the workers have counted.
#include "runtime/context.h"
#include "runtime/crew.h"

uint64_t ploy_trace_count(ploy_context *context, ploy_trace_kind kind) {
    if (pl_needs_no_think(context, __func__) || (size_t)kind >= TRACE_KINDS) return 0;
    return context->actor.world->worker.traced[kind];
}

uint64_t ploy_started_count(ploy_context *context, const ploy_strategy *strategy) {
    if (pl_needs_no_think(context, __func__)) return 0;
    const Entry *entry = pl_catalog_find(&context->actor.world->strategies, strategy);
    uint64_t count = 0;
    PL_FOR_EACH_WORKER(context->actor.world, worker) count += entry ? worker->started.items[entry->id] : 0;
    return count;
}

uint32_t ploy_awake_count(ploy_context *context) {
    return pl_needs_no_think(context, __func__) ? 0 : context->actor.world->worker.awake;
}
