// Carrying a running world over into another program, in three steps.
//
// Under the old program, all that could not go on is ended, so that the old cleanups run: a frame gives way
// to one that has not started, with the same arguments. Then the world is saved. Then it is loaded under the
// new.
#include "base/error.h"
#include "runtime/holds.h"
#include "runtime/lanes.h"
#include "runtime/nodes.h"
#include "runtime/observer.h"
#include "runtime/settle.h"
#include "save/backup.h"
#include "save/saver.h"
#include "save/saves.h"
#include "vm/resting.h"
#include "vm/saving.h"

// What the new program makes of a type and of a strategy. An entry keeps its address under both.
typedef struct TypeFate {
    const Type *old_base, *new_base;
    const Strategy *old_idle, *new_idle;
    bool is_gone;
} TypeFate;

typedef struct StrategyFate {
    const Routine *routine; // NULL if it is gone, or in C
    const Type *for_type;
} StrategyFate;

typedef struct Fates {
    TypeFate *types; // both by id
    StrategyFate *strategies;
    uint32_t type_count, strategy_count;
} Fates;

static const Strategy *idle_strategy(const World *world, const Type *type) {
    return type->idle ? pl_strategy(world, type->idle->strategy) : NULL;
}

// As in a load, a type that has lost one of its bases is another type.
static void judge_types(const World *world, Fates *fates) {
    for (uint32_t id = 1; id < fates->type_count; id++) {
        const Type *type = pl_type(world, id);
        TypeFate *fate = &fates->types[id];
        fate->is_gone = type->entry.is_vacant;
        for (const Type *base = fate->old_base; base; base = fates->types[base->entry.id].old_base)
            fate->is_gone |= !base->entry.is_vacant && !pl_type_is(type, base);
        fate->new_base = type->base;
        fate->new_idle = idle_strategy(world, type);
    }
}

// False if memory is short. They must be freed even then.
static bool foresee_fates(World *world, Loaded *program, Fates *fates) {
    *fates = (Fates){NULL, NULL, world->types.entries.count + 1, world->strategies.entries.count + 1};
    fates->types = pl_alloc(&world->def.allocator, fates->type_count, sizeof *fates->types);
    fates->strategies = pl_alloc(&world->def.allocator, fates->strategy_count, sizeof *fates->strategies);
    if (!fates->types || !fates->strategies) return false;
    for (uint32_t id = 1; id < fates->type_count; id++) {
        const Type *type = pl_type(world, id);
        fates->types[id] = (TypeFate){.old_base = type->base, .old_idle = idle_strategy(world, type)};
    }

    Loaded *old = world->program;
    pl_program_hold(old);
    pl_program_switch_to(world, program);
    judge_types(world, fates);
    for (uint32_t id = 1; id < fates->strategy_count; id++)
        fates->strategies[id] =
            (StrategyFate){pl_strategy(world, id)->routine, pl_strategy(world, id)->for_type};
    pl_program_switch_to(world, old);
    pl_program_let_go(world, old);
    return true;
}

static void free_fates(World *world, Fates *fates) {
    pl_free(&world->def.allocator, fates->types, fates->type_count, sizeof *fates->types);
    pl_free(&world->def.allocator, fates->strategies, fates->strategy_count, sizeof *fates->strategies);
}

ploy_status pl_script_may_reload(World *world, Loaded *program, const char *function) {
    ploy_error *error = &world->worker.error;
    Fates fates;
    ploy_status status = foresee_fates(world, program, &fates)
                             ? PLOY_OK
                             : pl_error(error, PLOY_ERROR_MEMORY, "%s: out of memory", function);
    for (uint32_t id = 1; !status && id < fates.type_count; id++) {
        const Type *type = pl_type(world, id);
        if (type->living && fates.types[id].is_gone)
            status = pl_error(error, PLOY_ERROR_FORMAT,
                              "%s: the new scripts lack the type `%s`, or derive it from another, and %lu of "
                              "its agents live",
                              function, type->entry.name, (unsigned long)type->living);
    }
    free_fates(world, &fates);
    return status;
}

// Ending what cannot go on

typedef struct Pruning {
    Actor actor;
    const Fates *fates;
    Report *report;
} Pruning;

// Whether the agent can still run a script's strategy.
static bool stays_runnable(const Pruning *p, const Strategy *strategy) {
    const StrategyFate *fate = &p->fates->strategies[strategy->entry.id];
    const Type *type = p->actor.shard->type;
    while (type && type != fate->for_type) type = p->fates->types[type->entry.id].new_base;
    return fate->routine && type == fate->for_type;
}

// A call that looks the same can lose its callee: an override of a strategy in C has a name of its own.
static bool loses_its_callee(const Pruning *p, const Frame *frame) {
    const Strategy *callee =
        frame->child ? pl_frame_strategy(&p->actor, pl_frame(&p->actor, frame->child)) : NULL;
    return callee && callee->symbol && !stays_runnable(p, callee);
}

// The script's frame that has to begin again for the sake of this one, or 0.
static Ref frame_to_restart(const Pruning *p, Ref ref) {
    const Actor *actor = &p->actor;
    const Frame *frame = pl_frame(actor, ref);
    const Strategy *strategy = pl_frame_strategy(actor, frame);
    if (!strategy->routine || (strategy->symbol && !(frame->flags & FRAME_STARTED))) return 0;
    Ref owner = strategy->symbol ? ref : ((const Block *)pl_frame_state(actor, frame))->strategy_frame;
    const Strategy *script = pl_frame_strategy(actor, pl_frame(actor, owner));
    const Routine *routine = p->fates->strategies[script->entry.id].routine;
    if (!routine || routine->shape != script->routine->shape || loses_its_callee(p, frame)) return owner;

    Resting resting = pl_resting_place(actor, frame);
    const Site *site = &resting.bytecode->sites.items[resting.pc];
    Rest rest = pl_rest_at(&resting.bytecode->code.items[resting.pc]);
    return !resting.pc || pl_place_find(routine, site->ordinal, rest, site->nth) ? 0 : owner;
}

static void restart_frame(const Pruning *p, Ref ref) {
    const Actor *actor = &p->actor;
    const Strategy *strategy = pl_frame_strategy(actor, pl_frame(actor, ref));
    pl_agent_disturb(actor);
    PL_SHOW(actor->world->observer, pruning, actor, pl_frame(actor, ref));
    // One that has to fail is reported as it is loaded.
    if (pl_frame_restart(actor, ref) && stays_runnable(p, strategy))
        pl_report_add(p->report, PLOY_CHANGE_RESTARTED, strategy->entry.name, NULL, pl_id(actor), 1);
}

static void prune_agent(const Pruning *p) {
    const Actor *actor = &p->actor;
    const TypeFate *fate = &p->fates->types[actor->shard->type->entry.id];
    if (fate->is_gone) {
        pl_report_add(p->report, PLOY_CHANGE_DESTROYED, actor->shard->type->entry.name, NULL, pl_id(actor),
                      1);
        PL_SHOW(actor->world->observer, pruning, actor, NULL);
        pl_effect_apply(actor->world, &(Effect){.kind = EFFECT_DESTROY, .target = pl_id(actor)});
        return;
    }
    pl_agent_catch_up(actor);
    Ref bottom = *pl_tasks_bottom(actor);
    if (bottom && pl_task(actor, bottom)->kind == PLOY_TASK_IDLE && fate->new_idle != fate->old_idle) {
        pl_report_add(p->report, fate->new_idle ? PLOY_CHANGE_RESTARTED : PLOY_CHANGE_REMOVED,
                      fate->old_idle ? fate->old_idle->entry.name : "idle", NULL, pl_id(actor), 1);
        pl_agent_disturb(actor);
        PL_SHOW(actor->world->observer, pruning, actor, NULL);
        pl_task_cancel(actor, bottom);
    }
    for (Ref task = pl_agent(actor)->task; task; task = pl_task(actor, task)->below) {
        for (Ref ref = pl_task(actor, task)->root; ref; ref = pl_frame_next(actor, ref)) {
            Ref changed = frame_to_restart(p, ref);
            if (changed) restart_frame(p, ref = changed);
        }
    }
    pl_tasks_admit(actor);
}

// Oldest first, so that what the cleanups raise comes in an order that no storage decides.
static ploy_status prune_world(World *world, const Fates *fates, Report *report, const char *function) {
    KeyedArray agents = {0};
    bool has_room = PL_RESERVE(&world->def.allocator, agents, world->living);
    for (uint32_t i = 0; has_room && agents.items && i < world->shards.count; i++) {
        const Shard *shard = world->shards.items[i];
        for (uint32_t row = 0; row < shard->used; row++) {
            if (shard->ids[row].bits) agents.items[agents.count++] = (Keyed){shard->ids[row].bits};
        }
    }
    has_room = has_room && pl_sort_keyed(&world->def.allocator, &agents, &world->spare, SLOT_BITS);
    pl_settle_begin(world);
    for (uint32_t i = 0; has_room && i < agents.count; i++) {
        Pruning pruning = {pl_actor_of(world, (ploy_agent){agents.items[i].key}), fates, report};
        if (pruning.actor.shard) prune_agent(&pruning);
        pl_settle_drain(world);
    }
    PL_ARRAY_FREE(&world->def.allocator, agents);
    ploy_status status = pl_settle_finish(world, PLOY_OK);
    return has_room ? status
                    : pl_error(&world->worker.error, PLOY_ERROR_MEMORY, "%s: out of memory", function);
}

// Carrying over

static ploy_status load_saved(World *world, Document *d, Loaded *program, Report *report,
                              const char *function) {
    Backup backup;
    ploy_status status = pl_backup_begin(&backup, world, program, function);
    if (status) return status;
    Loader l = pl_loader_open(world, d, report);
    l.old_program = backup.program;
    // A cleanup may have spawned an agent of a type that is gone.
    status = pl_load_world(&l, &(ploy_load_def){.destroy_unknown = true}, function);
    if (!status) status = pl_load_complete(&l, function);
    pl_loader_close(&l);
    return pl_backup_end(&backup, status);
}

ploy_status pl_script_reload(World *world, Loaded *program, Report *report, const char *function) {
    ploy_error *error = &world->worker.error;
    Fates fates;
    ploy_status status = foresee_fates(world, program, &fates)
                             ? prune_world(world, &fates, report, function)
                             : pl_error(error, PLOY_ERROR_MEMORY, "%s: out of memory", function);
    free_fates(world, &fates);
    pl_report_forget_kept(report);

    Writer w = {&world->def.allocator};
    Document d = {&world->def.allocator};
    if (!status) status = pl_save_world(world, &w, SAVE_FOR_RELOAD, function);
    if (!status)
        status =
            pl_document_open(&d, w.allocator, w.bytes.items, w.bytes.count, PL_SAVE_MAGIC, function, error);
    if (!status) status = load_saved(world, &d, program, report, function);
    pl_document_close(&d);
    pl_writer_free(&w);
    return status;
}
