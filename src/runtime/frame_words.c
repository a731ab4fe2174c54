#include "runtime/frame_words.h"

#include <inttypes.h>

#include "runtime/members.h"
#include "runtime/nodes.h"
#include "runtime/plans.h"
#include "runtime/script_hooks.h"

void pl_frame_describe(const Actor *actor, const Frame *frame, FrameWords *words) {
    const Strategy *strategy = pl_frame_strategy(actor, frame);
    const void *state = pl_frame_state(actor, frame);
    words->file = "";
    if (strategy->routine) {
        actor->world->script_hooks->describe_frame(actor, frame, words);
        return;
    }
    pl_text_add(&words->name, "%s", strategy->entry.name);
    pl_members_print(actor->world, &words->arguments, strategy->def.members, state, true);
    if (frame->flags & FRAME_STARTED)
        pl_members_print(actor->world, &words->variables, strategy->def.members, state, false);
}

Text *pl_remark(Remarks *remarks, const char *words) {
    pl_text_add(remarks->text, "%s%s", remarks->before, words);
    remarks->before = ", ";
    return remarks->text;
}

static void remark_on_listener(const Actor *actor, Remarks *remarks, const char *verb, const Link *link) {
    pl_text_add(pl_remark(remarks, verb), "%s", pl_event(actor->world, link->event)->entry.name);
    if (!link->target.bits) return;
    pl_text_add(remarks->text, " from ");
    pl_agent_print_name(actor->world, remarks->text, link->target);
}

void pl_remark_on_link(const Actor *actor, Remarks *remarks, const Link *link) {
    bool is_answered = link->flags & LINK_ANSWERED;
    const char *verb = NULL;
    switch ((LinkKind)link->kind) {
    case LINK_HOLD: verb = "holds "; break;
    case LINK_CLAIM: verb = is_answered ? "has claimed " : "waits to claim "; break;
    case LINK_CLAUSE:
    case LINK_HANDLER: remark_on_listener(actor, remarks, "hears ", link); break;
    case LINK_AWAIT: remark_on_listener(actor, remarks, "waits for ", link); break;
    case LINK_KEEP: remark_on_listener(actor, remarks, "keeps ", link); break;
    case LINK_DIRECT: pl_remark(remarks, is_answered ? "its order has ended" : "waits for its order"); break;
    case LINK_TICKET:
        pl_text_add(pl_remark(remarks, is_answered                 ? "has the answer to"
                                       : link->flags & LINK_WAITED ? "waits for"
                                                                   : "has"),
                    " ticket %" PRIu64, link->serial);
        break;
    case LINK_WATCH: verb = "watches "; break;
    case LINK_FREE:
    case LINK_SPAWN:
    case LINK_COOLDOWN: break;
    }
    if (verb) pl_agent_print_name(actor->world, pl_remark(remarks, verb), link->target);
}

void pl_remark_on_wait(const Actor *actor, Remarks *remarks, const Frame *frame) {
    if (frame->wait == WAIT_FOR_EVER && !(frame->flags & FRAME_AWAITING) && !frame->child)
        pl_remark(remarks, "sleeps");
    if (frame->wait == WAIT_CHANGE) pl_remark(remarks, "waits for its condition");
    const Strategy *strategy = pl_frame_strategy(actor, frame);
    if (frame->outcome && !strategy->routine)
        pl_text_add(pl_remark(remarks, "is to be told: "), "%s", ploy_outcome_name(frame->outcome));
    if ((frame->flags & FRAME_NOTED) && pl_note(actor, frame->note)->event)
        pl_text_add(pl_remark(remarks, "has heard "), "%s",
                    pl_event(actor->world, pl_note(actor, frame->note)->event)->entry.name);
    if (!pl_wait_is_timed(frame->wait)) return;

    bool in_ticks = pl_wait_is_in_ticks(frame->wait);
    bool is_paused =
        (frame->flags & FRAME_COVERED) && (frame->wait == WAIT_TICKS || frame->wait == WAIT_TIME);
    int64_t left = frame->due - (is_paused ? 0 : in_ticks ? actor->world->tick : actor->world->time);
    if (left <= 0) return;
    pl_remark(remarks, !pl_frame_active_child(actor, frame) ? "waits "
                       : strategy->routine                  ? "looks again in "
                                                            : "times out in ");
    if (in_ticks)
        pl_text_add(remarks->text, "%" PRId64 " tick%s", left, left == 1 ? "" : "s");
    else
        pl_text_add(remarks->text, "%.4g s", (double)left / NANOSECONDS);
}

// A spare that only serves for running a part again would show that part twice.
static bool is_kept_copy(const Actor *actor, const Frame *frame) {
    if (!(frame->flags & FRAME_SPARE)) return false;
    const Node *parent = pl_frame_strategy(actor, pl_frame(actor, frame->parent))->node;
    return parent->start == pl_plan_keep_spare ||
           (parent == &pl_loop_node && pl_frame_active_child(actor, pl_frame(actor, frame->parent)));
}

const Frame *pl_frame_next_shown(const Actor *actor, const Frame *frame, uint32_t *depth) {
    for (bool may_enter = true;; may_enter = false) {
        if (may_enter && frame->child) {
            frame = pl_frame(actor, frame->child);
            ++*depth;
        } else {
            for (; !frame->sibling; --*depth) {
                if (!frame->parent) return NULL;
                frame = pl_frame(actor, frame->parent);
            }
            frame = pl_frame(actor, frame->sibling);
        }
        if (!is_kept_copy(actor, frame)) return frame;
    }
}
