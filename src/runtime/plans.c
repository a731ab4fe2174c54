// NOLINTBEGIN(misc-no-recursion): plans nest no deeper than PLOY_MAX_PLAN_DEPTH
#include "runtime/plans.h"

#include <stdio.h>

#include "base/error.h"
#include "runtime/holds.h"
#include "runtime/nodes.h"

typedef struct Flattener {
    const World *world;
    Buffer *buffer;
    const char *function;
    ploy_error *error;
    uint32_t parts;
} Flattener;

static const FlatPlan *flat_at(const FlatPlan *plan, size_t offset) {
    return (const FlatPlan *)((const char *)plan + offset);
}

static bool open_flat(const World *world, Buffer *buffer, const Strategy *strategy, uint16_t event,
                      const void *args) {
    FlatPlan *flat = pl_buffer_add(&world->def.allocator, buffer, pl_flat_head_size(strategy));
    if (!flat) return false;
    *flat = (FlatPlan){0, strategy->entry.id, event};
    pl_copy_or_zero(flat + 1, args, strategy->args_size);
    return true;
}

static void close_flat(const Buffer *buffer, uint32_t start) {
    ((FlatPlan *)(buffer->items + start))->size = buffer->count - start;
}

static ploy_status plan_too_large(const Flattener *f) {
    return pl_error(f->error, PLOY_ERROR_LIMIT, "%s: a plan can be %d deep and have %d parts at most",
                    f->function, PLOY_MAX_PLAN_DEPTH, PLOY_MAX_PLAN_PARTS);
}

// A plan is mostly NULL because PLOY_SCRIPT has just failed, so that error is not simply overwritten. In
// think it may be another agent's, which would make the log depend on how the workers share them.
static PL_COLD ploy_status refuse_null_plan(const Flattener *f, const char *what) {
    if (f->world->phase == PHASE_THINK || f->world->worker.error.status == PLOY_OK)
        return pl_error(f->error, PLOY_ERROR_ARGUMENT,
                        "%s: %s is NULL; if PLOY_SCRIPT gave that, the log has the cause", f->function, what);
    const ploy_error before = f->world->worker.error;
    return pl_error(f->error, PLOY_ERROR_ARGUMENT, "%s: %s is NULL; the error before this was: %s",
                    f->function, what, before.message);
}

static ploy_status check_parts(const Flattener *f, const ploy_plan *plan, const Strategy *strategy) {
    const Node *node = strategy->node;
    uint32_t count = plan->part_count, fewest = node ? node->fewest_parts : 0,
             most = node ? node->most_parts : 0;
    if (count > most && most == PLOY_MAX_PLAN_PARTS) return plan_too_large(f);
    if (count < fewest || count > most)
        return pl_error(f->error, PLOY_ERROR_ARGUMENT, "%s: `%s` was given too %s parts; it takes %u to %u",
                        f->function, strategy->entry.name, count < fewest ? "few" : "many", (unsigned)fewest,
                        (unsigned)most);
    for (uint32_t i = 0; i < count; i++) {
        if (plan->parts && plan->parts[i]) continue;
        char what[PLOY_MAX_NAME + 32];
        (void)snprintf(what, sizeof what, "part %u of `%s`", (unsigned)i + 1, strategy->entry.name);
        return refuse_null_plan(f, what);
    }
    for (uint32_t i = 0; node && node->conditions && i + 1 < count; i += 2) {
        const Strategy *part =
            (const Strategy *)pl_catalog_find(&f->world->strategies, plan->parts[i]->strategy);
        if (part && !part->def.test)
            return pl_error(f->error, PLOY_ERROR_ARGUMENT,
                            "%s: part %u of `%s` must be a condition, but %s has no `test`", f->function,
                            (unsigned)i + 1, strategy->entry.name, part->entry.name);
    }
    return PLOY_OK;
}

static bool set_up_by(const ploy_strategy *def) {
    return def->size > offsetof(ploy_strategy, set_up_by) && def->set_up_by;
}

static ploy_status flatten_part(Flattener *f, const ploy_plan *plan, uint32_t depth) {
    if (!plan) return refuse_null_plan(f, "a plan");
    if (!plan->strategy)
        return pl_error(f->error, PLOY_ERROR_ARGUMENT,
                        "%s: a plan's strategy is NULL; a plan from a macro ends with its block",
                        f->function);
    const Strategy *strategy = (const Strategy *)pl_catalog_find(&f->world->strategies, plan->strategy);
    if (!strategy)
        return pl_error(f->error, PLOY_ERROR_ARGUMENT, "%s: the strategy %.60s is not registered; %s%.60s",
                        f->function, plan->strategy->name ? plan->strategy->name : "",
                        set_up_by(plan->strategy) ? "call "
                                                  : "pass it to PLOY_REGISTER or ploy_strategy_register",
                        set_up_by(plan->strategy) ? plan->strategy->set_up_by : "");
    if (depth > PLOY_MAX_PLAN_DEPTH || ++f->parts > PLOY_MAX_PLAN_PARTS) return plan_too_large(f);
    ploy_status status = check_parts(f, plan, strategy);
    if (status) return status;

    const Node *node = strategy->node;
    const char *fault = node && node->fault && plan->args ? node->fault(plan->args) : NULL;
    const Entry *event = node == &pl_await_node ? pl_catalog_find(&f->world->events, plan->event) : NULL;
    if (node == &pl_await_node && !event)
        fault = "an event that is not registered; pass it to ploy_event_register";
    if (fault)
        return pl_error(f->error, PLOY_ERROR_ARGUMENT, "%s: `%s` was given %s", f->function,
                        strategy->entry.name, fault);

    uint32_t start = f->buffer->count;
    if (!open_flat(f->world, f->buffer, strategy, event ? event->id : 0, plan->args))
        return pl_error(f->error, PLOY_ERROR_MEMORY, "%s: out of memory", f->function);
    for (uint32_t i = 0; i < plan->part_count && !status; i++)
        status = flatten_part(f, plan->parts[i], depth + 1);
    close_flat(f->buffer, start);
    return status;
}

ploy_status pl_plan_flatten(const World *world, const ploy_plan *plan, Buffer *buffer, const char *function,
                            ploy_error *error) {
    return flatten_part(&(Flattener){world, buffer, function, error, 0}, plan, 1);
}

bool pl_plan_flatten_frames(const Actor *actor, Ref ref, Buffer *buffer) {
    const Frame *frame = pl_frame(actor, ref);
    uint32_t start = buffer->count;
    if (!open_flat(actor->world, buffer, pl_frame_strategy(actor, frame), (uint16_t)frame->memo, frame + 1))
        return false;
    for (Ref part = frame->child; part; part = pl_frame(actor, part)->sibling) {
        if (!pl_plan_flatten_frames(actor, part, buffer)) return false;
    }
    close_flat(buffer, start);
    return true;
}

ploy_status pl_plan_check_types(const World *world, const Strategy *strategy, const void *args,
                                const Type *type, const char *function, ploy_error *error) {
    if (type && strategy->for_type && !pl_type_is(type, strategy->for_type))
        return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: %s is for a %s, and a %s is not one", function,
                        strategy->entry.name, strategy->for_type->entry.name, type->entry.name);
    for (uint32_t i = 0; i < strategy->held_count; i++) {
        const HeldParam *param = &strategy->held[i];
        const Shard *shard = param->type ? pl_shard_of(world, pl_held_agent(param, args)) : NULL;
        if (shard && !pl_type_is(shard->type, param->type))
            return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: `%s` of %s must be a %s, but is a %s", function,
                            param->name, strategy->entry.name, param->type->entry.name,
                            shard->type->entry.name);
    }
    return PLOY_OK;
}

ploy_status pl_plan_check(const World *world, const FlatPlan *plan, const Type *type, const char *function,
                          ploy_error *error) {
    const Strategy *strategy = pl_strategy(world, plan->strategy);
    ploy_status status = pl_plan_check_types(world, strategy, plan + 1, type, function, error);
    if (strategy->node == &pl_direct_node) {
        const Shard *shard = pl_shard_of(world, ((const ploy_target *)(plan + 1))->agent);
        type = shard ? shard->type : NULL;
    }
    for (size_t at = pl_flat_head_size(strategy); at < plan->size && !status; at += flat_at(plan, at)->size)
        status = pl_plan_check(world, flat_at(plan, at), type, function, error);
    return status;
}

ploy_status pl_plan_append(const ploy_context *context, const ploy_plan *plan, const Type *type,
                           const Draft *draft, const char *function) {
    const World *world = context->actor.world;
    ploy_error *error = &context->actor.worker->error;
    uint32_t start = draft->buffer->count;
    if (!pl_plan_flatten(world, plan, draft->buffer, function, error) &&
        !pl_plan_check(world, (const FlatPlan *)(draft->buffer->items + start), type, function, error))
        return PLOY_OK;
    pl_draft_discard(draft);
    return pl_fail_as_set(context);
}

static Ref build_frames(const Actor *actor, const FlatPlan *plan) {
    const Strategy *strategy = pl_strategy(actor->world, plan->strategy);
    Ref ref = pl_heap_take(pl_allocator(actor), &actor->shard->heap, strategy->frame_class);
    if (!ref) return 0;
    Frame *frame = pl_frame(actor, ref);
    pl_frame_init(frame, strategy, plan + 1);
    frame->memo = plan->event;
    Ref *end = &frame->child;
    for (size_t at = pl_flat_head_size(strategy); at < plan->size; at += flat_at(plan, at)->size) {
        *end = build_frames(actor, flat_at(plan, at));
        if (!*end) {
            pl_frame_close(actor, ref, PLOY_CANCELLED);
            return 0;
        }
        pl_frame(actor, *end)->parent = ref;
        end = &pl_frame(actor, *end)->sibling;
    }
    return ref;
}

Ref pl_plan_build(const Actor *actor, const FlatPlan *plan) {
    Ref ref = build_frames(actor, plan);
    if (!ref) pl_starve(actor, "making the frames of a plan");
    return ref;
}

Ref pl_plan_to_frames(const ploy_context *context, const ploy_plan *plan, const char *function) {
    const Actor *actor = &context->actor;

    Buffer *scratch = &actor->worker->scratch;
    scratch->count = 0;
    if (pl_plan_append(context, plan, actor->shard->type, &(Draft){scratch, 0}, function)) return 0;
    return pl_plan_build(actor, (const FlatPlan *)scratch->items);
}

static Ref copy_frames(const Actor *actor, Ref ref) {
    Buffer *scratch = &actor->worker->scratch;
    scratch->count = 0;
    if (pl_plan_flatten_frames(actor, ref, scratch))
        return pl_plan_build(actor, (const FlatPlan *)scratch->items);
    pl_starve(actor, "copying a plan");
    return 0;
}

ploy_outcome pl_plan_keep_spare(const Actor *actor, Ref parent) {
    Ref body = pl_frame(actor, parent)->child, spare = copy_frames(actor, body);
    if (!spare) return PLOY_MISUSED;
    pl_frame(actor, spare)->parent = parent;
    pl_frame(actor, spare)->flags |= FRAME_SPARE;
    pl_frame(actor, body)->sibling = spare;
    return PLOY_NO_OUTCOME;
}

ploy_outcome pl_plan_run_copy(const Actor *actor, Ref parent, Ref spare) {
    Ref copy = copy_frames(actor, spare);
    if (!copy) return PLOY_MISUSED;
    pl_frame_adopt(actor, parent, copy);
    return pl_hold_needs(actor, copy) ? PLOY_NO_OUTCOME : PLOY_MISUSED;
}
// NOLINTEND(misc-no-recursion)
