// One agent in full: its fields, and the frames of its tasks.
#include "debug/cells.h"
#include "debug/positions.h"
#include "runtime/frame_words.h"
#include "runtime/lanes.h"
#include "runtime/tasks.h"

enum { MOST_FRAMES_SEEN = 1000 };

// ploy_agent_inspect has all but the columns. So the frames are first listed here, in its order.
typedef struct MindWriter {
    const Debugger *debugger;
    Question *q;
    Actor actor;
    PL_ARRAY(const Frame *) frames;
    uint32_t written;
} MindWriter;

const Entry *pl_doing(World *world, ploy_agent agent) {
    const ploy_strategy *strategy = ploy_agent_doing(&world->host, agent);
    return strategy ? pl_catalog_find(&world->strategies, strategy) : NULL;
}

static void list_task_frames(MindWriter *m, Ref ref) {
    for (; ref; ref = pl_task(&m->actor, ref)->below) {
        Ref root = pl_task(&m->actor, ref)->root;
        uint32_t depth = 0;
        for (const Frame *frame = root ? pl_frame(&m->actor, root) : NULL;
             frame && m->frames.count < MOST_FRAMES_SEEN;
             frame = pl_frame_next_shown(&m->actor, frame, &depth))
            (void)PL_PUSH(m->q->arena, m->frames, frame);
    }
}

static void write_ties(const MindWriter *m, const ploy_frame_info *info) {
    static const char *const kinds[] = {[PLOY_TIE_HOLDS] = "holds",
                                        [PLOY_TIE_HAS_CLAIMED] = "has claimed",
                                        [PLOY_TIE_WAITS_TO_CLAIM] = "waits to claim",
                                        [PLOY_TIE_HEARS] = "hears",
                                        [PLOY_TIE_AWAITS] = "awaits",
                                        [PLOY_TIE_KEEPS] = "keeps",
                                        [PLOY_TIE_WATCHES] = "watches"};
    JsonWriter *w = m->q->out;
    pl_json_array(w, "ties");
    for (const ploy_tie *tie = info->ties; tie < info->ties + info->tie_count; tie++) {
        pl_json_object(w, NULL);
        pl_json_string(w, "kind", kinds[tie->kind]);
        pl_answer_agent(w, "agent", m->actor.world, tie->agent);
        pl_write_position(m->debugger, w, "position", tie->agent);
        pl_json_string(w, "event", tie->event);
        pl_json_end_object(w);
    }
    pl_json_end_array(w);
}

static void write_frame_seen(void *user, const ploy_frame_info *info) {
    static const char *const lists[] = {
        [PLOY_ON_STACK] = "stack", [PLOY_IN_QUEUE] = "queue", [PLOY_NOT_ADMITTED] = "waiting"};
    static const char *const tasks[] = {
        [PLOY_TASK_IDLE] = "idle", [PLOY_TASK_ORDER] = "order", [PLOY_TASK_INTERRUPT] = "interrupt"};
    MindWriter *m = user;
    JsonWriter *w = m->q->out;
    if (m->written == m->frames.count) return;
    const Frame *frame = m->frames.items[m->written++];
    const Strategy *strategy = pl_frame_strategy(&m->actor, frame);
    Place place = pl_frame_place(&m->actor, frame);
    pl_json_object(w, NULL);
    pl_json_string(w, "list", lists[info->list]);
    pl_json_integer(w, "task", info->task);
    pl_json_string(w, "taskKind", tasks[info->task_kind]);
    pl_json_integer(w, "depth", info->depth);
    pl_json_string(w, "name", info->name);
    pl_json_string(w, "kind",
                   info->is_block      ? "block"
                   : info->is_built_in ? "built-in"
                   : strategy->routine ? "script"
                                       : "c");
    pl_json_bool(w, "hasStarted", info->has_started);
    pl_json_bool(w, "isLeaf", info->is_leaf);
    pl_json_string(w, "arguments", info->arguments);
    pl_json_string(w, "variables", info->variables);
    pl_json_string(w, "waits", info->waits);
    pl_answer_place(w, "place", place.file, place.line, place.column);
    write_ties(m, info);
    pl_json_end_object(w);
}

static void write_frames_seen(MindWriter *m) {
    const Actor *actor = &m->actor;
    pl_agent_catch_up(actor);
    list_task_frames(m, pl_agent(actor)->task);
    if (pl_ties(actor)) {
        list_task_frames(m, pl_ties(actor)->orders);
        list_task_frames(m, pl_ties(actor)->waiting);
    }
    if (!m->q->arena->starved) ploy_agent_inspect(&actor->world->host, pl_id(actor), write_frame_seen, m);
}

void pl_write_mind(Debugger *d, Question *q, const char *key, ploy_agent agent) {
    JsonWriter *w = q->out;
    if (!ploy_agent_number(agent)) {
        pl_json_null(w, key);
        return;
    }
    MindWriter m = {d, q, pl_actor_of(q->world, agent)};
    Cells fields = m.actor.shard ? pl_fields_of(q, m.actor.shard->type) : (Cells){0};
    pl_json_object(w, key);
    pl_answer_agent(w, "agent", q->world, agent);
    pl_json_bool(w, "isAlive", m.actor.shard != NULL);
    pl_write_position(d, w, "position", agent);
    pl_json_array(w, "fields");
    for (uint32_t i = 0; i < fields.count; i++) {
        pl_json_object(w, NULL);
        pl_write_value(q, &fields.items[i], pl_fields(&m.actor));
        pl_json_end_object(w);
    }
    pl_json_end_array(w);
    pl_json_array(w, "frames");
    if (m.actor.shard) write_frames_seen(&m);
    pl_json_end_array(w);
    pl_json_end_object(w);
}
