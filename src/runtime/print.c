// An agent's mind as text.
#include <inttypes.h>

#include "runtime/lanes.h"
#include "runtime/links.h"
#include "runtime/members.h"
#include "runtime/nodes.h"
#include "runtime/script_hooks.h"
#include "runtime/tasks.h"

enum { DEEPEST_INDENT = 40 };

// What is said about one frame, after its name: "Chase(...): holds Orc#2, waits 3 ticks".
typedef struct Remarks {
    Text *text;
    bool any;
} Remarks;

static Text *remark(Remarks *remarks, const char *words) {
    pl_text_add(remarks->text, "%s%s", remarks->any ? ", " : ": ", words);
    remarks->any = true;
    return remarks->text;
}

static void remark_on_listener(const Actor *actor, Remarks *remarks, const char *verb, const Link *link) {
    pl_text_add(remark(remarks, verb), "%s", pl_event(actor->world, link->event)->entry.name);
    if (!link->target.bits) return;
    pl_text_add(remarks->text, " from ");
    pl_agent_print_name(actor->world, remarks->text, link->target);
}

static void remark_on_link(const Actor *actor, Remarks *remarks, const Link *link) {
    bool is_answered = link->flags & LINK_ANSWERED;
    const char *verb = NULL;
    switch ((LinkKind)link->kind) {
    case LINK_HOLD: verb = "holds "; break;
    case LINK_CLAIM: verb = is_answered ? "has claimed " : "waits to claim "; break;
    case LINK_CLAUSE:
    case LINK_HANDLER: remark_on_listener(actor, remarks, "hears ", link); break;
    case LINK_AWAIT: remark_on_listener(actor, remarks, "waits for ", link); break;
    case LINK_KEEP: remark_on_listener(actor, remarks, "keeps ", link); break;
    case LINK_DIRECT: remark(remarks, is_answered ? "its order has ended" : "waits for its order"); break;
    case LINK_TICKET:
        pl_text_add(remark(remarks, is_answered                 ? "has the answer to"
                                    : link->flags & LINK_WAITED ? "waits for"
                                                                : "has"),
                    " ticket %" PRIu64, link->serial);
        break;
    case LINK_WATCH: verb = "watches "; break;
    case LINK_FREE:
    case LINK_SPAWN:
    case LINK_COOLDOWN: break;
    }
    if (verb) pl_agent_print_name(actor->world, remark(remarks, verb), link->target);
}

static void remark_on_wait(const Actor *actor, Remarks *remarks, const Frame *frame) {
    if (frame->wait == WAIT_FOR_EVER && !(frame->flags & FRAME_AWAITING) && !frame->child)
        remark(remarks, "sleeps");
    if (frame->wait == WAIT_CHANGE) remark(remarks, "waits for its condition");
    const Strategy *strategy = pl_frame_strategy(actor, frame);
    if (frame->outcome && !strategy->routine)
        pl_text_add(remark(remarks, "is to be told: "), "%s", ploy_outcome_name(frame->outcome));
    if ((frame->flags & FRAME_NOTED) && pl_note(actor, frame->note)->event)
        pl_text_add(remark(remarks, "has heard "), "%s",
                    pl_event(actor->world, pl_note(actor, frame->note)->event)->entry.name);
    if (!pl_wait_is_timed(frame->wait)) return;

    bool in_ticks = pl_wait_is_in_ticks(frame->wait);
    bool is_paused =
        (frame->flags & FRAME_COVERED) && (frame->wait == WAIT_TICKS || frame->wait == WAIT_TIME);
    int64_t left = frame->due - (is_paused ? 0 : in_ticks ? actor->world->tick : actor->world->time);
    if (left <= 0) return;
    remark(remarks, !pl_frame_active_child(actor, frame) ? "waits "
                    : strategy->routine                  ? "looks again in "
                                                         : "times out in ");
    if (in_ticks)
        pl_text_add(remarks->text, "%" PRId64 " tick%s", left, left == 1 ? "" : "s");
    else
        pl_text_add(remarks->text, "%.4g s", (double)left / NANOSECONDS);
}

static void print_frame(const Actor *actor, Text *text, const Frame *frame, uint32_t depth) {
    const Strategy *strategy = pl_frame_strategy(actor, frame);
    const void *state = pl_frame_state(actor, frame);
    bool has_started = frame->flags & FRAME_STARTED;
    pl_text_add(text, "%*s", 4 + 2 * (int)(depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), "");
    if (strategy->routine) {
        actor->world->script_hooks->print_frame(actor, text, frame);
    } else {
        pl_text_add(text, "%s", strategy->entry.name);
        pl_members_print(actor->world, text, strategy->def.members, state, true, "()");
        if (has_started) pl_members_print(actor->world, text, strategy->def.members, state, false, "{}");
    }

    Remarks remarks = {text, false};
    if (strategy->node == &pl_await_node && !has_started)
        pl_text_add(text, " %s", pl_event(actor->world, (uint32_t)frame->memo)->entry.name);
    if (!has_started) remark(&remarks, strategy->def.test ? "condition" : "not started");
    for (LinkId id = frame->links; id; id = pl_link_in(actor->shard, id)->next_in_frame)
        remark_on_link(actor, &remarks, pl_link_in(actor->shard, id));
    remark_on_wait(actor, &remarks, frame);
    pl_text_add(text, "\n");
}

// A spare that only serves for running a part again would show that part twice.
static bool is_kept_copy(const Actor *actor, const Frame *frame) {
    if (!(frame->flags & FRAME_SPARE)) return false;
    const Node *parent = pl_frame_strategy(actor, pl_frame(actor, frame->parent))->node;
    return parent->start == pl_plan_keep_spare ||
           (parent == &pl_loop_node && pl_frame_active_child(actor, pl_frame(actor, frame->parent)));
}

static void print_frames(const Actor *actor, Text *text, Ref root) {
    uint32_t depth = 0;
    for (const Frame *frame = pl_frame(actor, root);;) {
        bool is_shown = !is_kept_copy(actor, frame);
        if (is_shown) print_frame(actor, text, frame, depth);
        if (is_shown && frame->child) {
            frame = pl_frame(actor, frame->child);
            depth++;
            continue;
        }
        for (; !frame->sibling; depth--) {
            if (!frame->parent) return;
            frame = pl_frame(actor, frame->parent);
        }
        frame = pl_frame(actor, frame->sibling);
    }
}

// `place` says which list this is; NULL for the stack.
static void print_tasks(const Actor *actor, Text *text, Ref list, const char *place) {
    static const char *const kinds[] = {"idle", "order", "interrupt"};
    for (Ref ref = list; ref; ref = pl_task(actor, ref)->below) {
        const Task *task = pl_task(actor, ref);
        pl_text_add(text, "  %s", kinds[task->kind]);
        if (task->kind == PLOY_TASK_INTERRUPT) pl_text_add(text, ", priority %" PRId32, task->priority);
        if (pl_task_label(task).tag) pl_text_add(text, ", tag %" PRIu64, pl_task_label(task).tag);
        if (place || ref != list) pl_text_add(text, " (%s)", place ? place : "covered");
        pl_text_add(text, "\n");
        if (task->root) print_frames(actor, text, task->root);
    }
}

size_t ploy_agent_print(ploy_context *context, ploy_agent agent, char *text, size_t size) {
    Text out = pl_text(text, size);
    if (!context) return 0;
    Actor actor = pl_actor_of(context->actor.world, agent);
    if (!actor.shard) {
        pl_fail_gone(context, __func__, agent);
        return 0;
    }
    if (actor.world->phase == PHASE_THINK && !ploy_same(agent, pl_id(&context->actor))) {
        pl_fail(context, PLOY_ERROR_REFUSED, "ploy_agent_print: in think an agent can print only itself");
        return 0;
    }
    pl_agent_catch_up(&actor);
    pl_agent_print_name(actor.world, &out, agent);
    if (actor.shard->type->symbol)
        actor.world->script_hooks->print_fields(&actor, &out);
    else
        pl_members_print(actor.world, &out, actor.shard->type->def.members, pl_fields(&actor), false, "{}");
    pl_text_add(&out, "\n");
    print_tasks(&actor, &out, pl_agent(&actor)->task, NULL);
    if (!pl_agent(&actor)->task && actor.shard->type->idle)
        pl_text_add(&out, "  idle, about to begin a pass\n");
    if (pl_ties(&actor)) {
        print_tasks(&actor, &out, pl_ties(&actor)->orders, "queued");
        print_tasks(&actor, &out, pl_ties(&actor)->waiting, "waiting");
    }
    return out.length;
}
