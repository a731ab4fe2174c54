// Making an agent's tasks and frames from sketches.
#include "runtime/holds.h"
#include "runtime/nodes.h"
#include "save/script_parts.h"
#include "save/vocabulary.h"

// No wait ends later, and what is left of a covered one is far less, so that adding the clock cannot
// overflow.
#define LATEST_DUE (INT64_MAX / 4 * 3)
#define LONGEST_WAIT (INT64_MAX / 4)

static void load_wait(Loader *l, const Actor *actor, const Sketch *sketch, const Record *record,
                      Frame *frame) {
    frame->wait = (uint8_t)pl_get_word(record, "wait", wait_words, PL_COUNT(wait_words));
    frame->outcome = (uint8_t)pl_get_count(record, "outcome", PLOY_MISUSED);
    bool is_left = (frame->flags & FRAME_COVERED) && (frame->wait == WAIT_TICKS || frame->wait == WAIT_TIME);
    if (pl_wait_is_timed(frame->wait))
        frame->due = pl_get_between(record, "due", -LONGEST_WAIT, is_left ? LONGEST_WAIT : LATEST_DUE);
    else if (sketch->strategy->node && !sketch->event)
        frame->memo = pl_get_between(record, "memo", -LONGEST_WAIT, LATEST_DUE);
    pl_insist(l->d, !sketch->event || !pl_wait_is_timed(frame->wait), "wait");

    Ref note = pl_load_notes(l, actor, pl_get(record, "notes", TAG_LIST));
    if (!note) return;
    pl_insist(l->d,
              !pl_note(actor, note)->next && (!sketch->event || pl_note(actor, note)->event == sketch->event),
              "notes");
    frame->flags |= FRAME_NOTED;
    frame->note = note;
}

// What a fork and a commit do as they start is only to set flags.
static void load_started_frame(Loader *l, const Actor *actor, const Sketch *sketch, const Record *record) {
    Frame *frame = pl_frame(actor, sketch->made);
    const Node *node = sketch->strategy->node;
    frame->depth = (uint16_t)(sketch->level + 1);
    load_wait(l, actor, sketch, record, frame);
    if (node == &pl_race_node || node == &pl_all_node || node == &pl_commit_node)
        node->start(actor, sketch->made);
}

static void make_sketched_frame(Loader *l, const Actor *actor, Sketch *sketch) {
    const Strategy *strategy = pl_sketch_outcome(l, sketch);
    Ref ref = sketch->made = pl_heap_take(pl_allocator(actor), &actor->shard->heap, strategy->frame_class);
    l->starved |= !ref;
    if (!ref) return;
    Frame *frame = pl_frame(actor, ref);
    pl_frame_init(frame, strategy, NULL);
    frame->flags |= sketch->fate == FATE_KEEP ? sketch->flags : sketch->flags & FRAME_SPARE;
    frame->parent = sketch->parent ? pl_sketch(l, sketch->parent)->made : 0;
    if (sketch->fate == FATE_REMOVE) return;

    Record record;
    pl_record_open(&record, l->d, &sketch->item);
    pl_load_state(l, sketch, &record, frame + 1);
    if (sketch->fate == FATE_RESTART) {
        if (sketch->flags & FRAME_HOLDING) l->starved |= !pl_hold_needs(actor, ref);
        return;
    }
    frame->memo = sketch->event;
    if (frame->flags & FRAME_STARTED) load_started_frame(l, actor, sketch, &record);
    if (strategy->routine) pl_script_parts(l->world)->load_place(l, actor, sketch, &record);
    pl_load_links(l, actor, pl_get(&record, "links", TAG_LIST), ref, false);
}

// Returns the root, or 0.
static Ref make_sketched_frames(Loader *l, const Actor *actor) {
    Sketch *first = l->sketches.items, *end = first + l->sketches.count;
    for (Sketch *sketch = first; sketch < end && pl_loader_is_well(l); sketch++) {
        if (sketch->fate != FATE_SKIP) make_sketched_frame(l, actor, sketch);
    }
    if (!pl_loader_is_well(l)) return 0;
    for (const Sketch *sketch = first; sketch < end; sketch++) {
        if (sketch->fate == FATE_SKIP) continue;
        Frame *frame = pl_frame(actor, sketch->made);
        frame->child = sketch->fate == FATE_KEEP && sketch->child_count ? sketch[1].made : 0;
        frame->sibling = sketch->sibling ? pl_sketch(l, sketch->sibling)->made : 0;
    }
    return first->made;
}

TaskSpec pl_load_task_spec(const Record *record) {
    return (TaskSpec){.label = {pl_get_value_of(record, "tag", PLOY_KIND_UINT64).as.u64,
                                pl_get_value_of(record, "director", PLOY_KIND_TICKET).as.ticket},
                      .priority = (int32_t)pl_get_count(record, "priority", INT32_MAX),
                      .kind = (uint8_t)pl_get_word(record, "kind", task_words, PL_COUNT(task_words)),
                      .admission = (uint8_t)pl_get_count(record, "admission", PLOY_ADMIT_ALWAYS),
                      .flags = (uint8_t)pl_load_flags(record, task_flag_words)};
}

// A stack is interrupts above at most one other task.
static bool belongs_in_list(const TaskSpec *spec, TaskList which, bool is_last) {
    if (spec->kind == PLOY_TASK_INTERRUPT) return which != TASKS_OF_QUEUE && spec->priority > 0;
    if (which == TASKS_OF_STACK) return is_last && !spec->priority;
    return spec->kind == PLOY_TASK_ORDER;
}

Ref pl_load_tasks(Loader *l, const Actor *actor, const Item *list, TaskList which) {
    Ref first = 0, *end = &first;
    for (Item rest = *list, item; pl_take_item(l->d, &rest, &item);) {
        Record record;
        pl_record_open(&record, l->d, &item);
        TaskSpec spec = pl_load_task_spec(&record);
        pl_insist(l->d, belongs_in_list(&spec, which, !rest.size), "kind");
        if (!pl_sketch_frames(l, pl_get(&record, "frames", TAG_LIST), actor->shard->type, pl_id(actor),
                              which == TASKS_OF_STACK))
            break;
        Ref root = make_sketched_frames(l, actor);
        *end = root ? pl_task_around(actor, &spec, root) : 0;
        l->starved |= root && !*end;
        if (!*end) break;
        end = &pl_task(actor, *end)->below;
    }
    return first;
}
