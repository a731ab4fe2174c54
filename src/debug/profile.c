// The profile: where the time of a tick goes, by strategy.
//
// A worker's time is charged to one row at a time, and the clock is read when that changes. Reading it costs
// as much as a short turn, so in a crowded shard only some turns are timed, and count for the rest. Frames
// are counted in a sample of the agents likewise. With few agents both are exact.
#include "base/hash.h"
#include "debug/clock.h"
#include "debug/probe_parts.h"
#include "runtime/lanes.h"
#include "runtime/tasks.h"
#include "runtime/waits.h"

enum { TURNS_ALL_TIMED = 32, ONE_TURN_IN = 16, MOST_AGENTS_COUNTED = 512, CLOCK_TRIALS = 32 };

// The first rows are for what is no strategy's, and ROW_OF_SETTLE + id is a strategy's.
enum { ROW_OF_SETTLE = CHORE_RECHECKS + 1 };

static int64_t read_clock(void) {
    return (int64_t)(pl_seconds() * NANOSECONDS);
}

static uint64_t time_between(int64_t from, int64_t to) {
    return to > from ? (uint64_t)(to - from) : 0;
}

static uint32_t roll(Desk *desk, uint32_t sides) {
    return (uint32_t)(pl_mix(++desk->dice) % sides);
}

// A built-in frame counts for the strategy that it is part of, if there is one.
static uint32_t row_of_frame(const Actor *actor, const Frame *frame) {
    const Frame *named = pl_named_frame(actor, frame);
    return ROW_OF_SETTLE + (named ? named : frame)->strategy;
}

// Time

// From now on the worker's time goes to this row, so many times over.
static void charge(const World *world, Desk *desk, uint32_t row, uint32_t weight) {
    if (!weight && !desk->weight) return;
    if (row == desk->charged && weight == desk->weight) return;
    int64_t now = read_clock(), since = desk->charged_since + pl_probe_of(world)->profile.clock_cost;
    if (desk->weight)
        desk->tallies.items[desk->charged].nanoseconds += desk->weight * time_between(since, now);
    desk->charged = row;
    desk->weight = weight;
    desk->charged_since = now;
}

static void time_turn(const Actor *actor) {
    Desk *desk = pl_desk(actor);
    uint32_t weight = ++desk->turns <= TURNS_ALL_TIMED ? 1 : roll(desk, ONE_TURN_IN) ? 0 : ONE_TURN_IN;
    // The first look at the agent's frames is part of its turn.
    charge(actor->world, desk, CHORE_NONE, weight);
    const Agent *agent = pl_agent(actor);
    if (!weight || !agent->task) return;
    bool has_leaf = agent->leaf && !(agent->flags & AGENT_BRANCHING);
    desk->charged =
        row_of_frame(actor, pl_frame(actor, has_leaf ? agent->leaf : pl_task(actor, agent->task)->root));
}

static void time_frame(const Actor *actor, const Frame *frame) {
    Desk *desk = pl_desk(actor);
    if (desk->weight) charge(actor->world, desk, row_of_frame(actor, frame), desk->weight);
}

// A lane of blocks has those of many strategies, so one is drawn.
static void time_lane(const Actor *actor, const Lane *lane) {
    Desk *desk = pl_desk(actor);
    Actor drawn = {actor->world, actor->worker, actor->shard, lane->rows[roll(desk, lane->count)]};
    charge(actor->world, desk, row_of_frame(&drawn, pl_frame(&drawn, pl_agent(&drawn)->leaf)), 1);
}

static void time_chore(World *world, const Worker *worker, Chore chore) {
    Desk *desk = pl_desk_of(world, worker);
    charge(world, desk, chore, chore != CHORE_NONE);
    desk->turns = 0;
}

// Counts

static void count_poll(const Actor *actor, const Frame *frame) {
    const Frame *asker = pl_frame_strategy(actor, frame)->def.test ? pl_frame(actor, frame->parent) : frame;
    pl_desk(actor)->tallies.items[row_of_frame(actor, asker)].polled++;
}

void pl_profile_start(const Actor *actor, const Frame *frame) {
    pl_desk(actor)->tallies.items[ROW_OF_SETTLE + frame->strategy].starts++;
    time_frame(actor, frame);
}

void pl_profile_end(const Actor *actor, const Frame *frame) {
    if (frame->parent) time_frame(actor, pl_frame(actor, frame->parent));
}

// Whether a frame that is the last of its branch is to be run in this tick.
static bool wants_turn(const Actor *actor, const Frame *leaf) {
    if (leaf->wait == WAIT_CHANGE) return pl_agent(actor)->flags & AGENT_POLLING;
    return pl_frame_is_due(actor->world, leaf);
}

// Whether one of a strategy's own branches is, and not just one of a strategy that it has called.
static bool is_awake(const Actor *actor, Ref top) {
    for (Ref ref = top, end = pl_frame_skip_active(actor, top); ref != end;) {
        const Frame *frame = pl_frame(actor, ref);
        bool is_callee = ref != top && !pl_is_built_in(pl_frame_strategy(actor, frame));
        if (!is_callee && !pl_frame_active_child(actor, frame) && wants_turn(actor, frame)) return true;
        ref = is_callee ? pl_frame_skip_active(actor, ref) : pl_frame_next_active(actor, ref);
    }
    return false;
}

static void count_frames_of(const Actor *actor, Tally *tallies, uint32_t weight) {
    pl_agent_catch_up(actor);
    for (Ref task = pl_agent(actor)->task; task; task = pl_task(actor, task)->below) {
        for (Ref ref = pl_task(actor, task)->root; ref; ref = pl_frame_next_active(actor, ref)) {
            const Frame *frame = pl_frame(actor, ref);
            if (!(frame->flags & FRAME_STARTED) || pl_is_built_in(pl_frame_strategy(actor, frame))) continue;
            Tally *tally = &tallies[ROW_OF_SETTLE + frame->strategy];
            bool is_up =
                task == pl_agent(actor)->task && !(frame->flags & FRAME_COVERED) && is_awake(actor, ref);
            *(is_up ? &tally->awake : &tally->asleep) += weight;
        }
    }
}

// A type with few agents is counted in full, however many the others have.
static void count_frames(World *world, Desk *desk) {
    for (uint32_t i = 0; i < world->shards.count; i++) {
        Shard *shard = world->shards.items[i];
        uint32_t stride = shard->type->living / MOST_AGENTS_COUNTED + 1;
        for (Actor actor = {world, &world->worker, shard, roll(desk, stride)}; actor.row < shard->used;
             actor.row += stride) {
            if (pl_id(&actor).bits) count_frames_of(&actor, desk->tallies.items, stride);
        }
    }
}

// Ticks

// False if memory is short.
static bool make_rows(Probe *probe) {
    uint32_t count = ROW_OF_SETTLE + probe->world->strategies.entries.count + 1;
    for (Desk *desk = probe->desks; desk < probe->desks + probe->desk_count; desk++) {
        if (!PL_RESERVE(&probe->world->host_allocator, desk->tallies, count)) return false;
        while (desk->tallies.count < count) desk->tallies.items[desk->tallies.count++] = (Tally){0};
    }
    return true;
}

// Adds the time since the last stage to the whole, and returns it.
static uint64_t end_stage(Profile *profile) {
    int64_t now = read_clock();
    uint64_t length = time_between(profile->began, now);
    profile->nanoseconds += length;
    profile->began = now;
    return length;
}

void pl_profile_reach(Probe *probe, Stage stage) {
    static const Stopwatch stopwatch = {time_turn, time_frame, time_lane, time_chore, count_poll};
    World *world = probe->world;
    Profile *profile = &probe->profile;
    if (stage == STAGE_THINK && make_rows(probe)) {
        count_frames(world, probe->desks);
        world->stopwatch = &stopwatch;
        profile->began = read_clock();
    } else if (stage == STAGE_SETTLE && world->stopwatch) {
        end_stage(profile);
    } else if (stage == STAGE_OVER && world->stopwatch) {
        probe->desks->tallies.items[ROW_OF_SETTLE].nanoseconds += end_stage(profile);
        profile->ticks++;
        world->stopwatch = NULL;
    }
}

static int64_t cost_of_clock(void) {
    uint64_t least = UINT32_MAX;
    for (int i = 0; i < CLOCK_TRIALS; i++) {
        int64_t before = read_clock();
        uint64_t cost = time_between(before, read_clock());
        if (cost < least) least = cost;
    }
    return (int64_t)least;
}

void pl_probe_stop_profile(Probe *probe) {
    probe->profile.is_on = false;
}

// Answering

static Tally sum_of_row(const Probe *probe, uint32_t row) {
    Tally sum = {0};
    for (const Desk *desk = probe->desks; desk < probe->desks + probe->desk_count; desk++) {
        const Tally *part = row < desk->tallies.count ? &desk->tallies.items[row] : &(Tally){0};
        sum = (Tally){sum.nanoseconds + part->nanoseconds, sum.awake + part->awake, sum.asleep + part->asleep,
                      sum.polled + part->polled, sum.starts + part->starts};
    }
    return sum;
}

static void write_average(JsonWriter *json, const char *key, double sum, const Profile *profile) {
    pl_json_real(json, key, profile->ticks ? sum / (double)profile->ticks : 0, 6);
}

static void write_row(const Probe *probe, JsonWriter *json, uint32_t row) {
    static const char *const chores[] = {
        [CHORE_BEATS] = "(every)", [CHORE_RECHECKS] = "(rechecks)", [ROW_OF_SETTLE] = "(settle)"};
    Tally sum = sum_of_row(probe, row);
    if (!(sum.nanoseconds | sum.awake | sum.asleep | sum.polled | sum.starts)) return;
    const Entry *entry = row > ROW_OF_SETTLE ? &pl_strategy(probe->world, row - ROW_OF_SETTLE)->entry : NULL;
    pl_json_object(json, NULL);
    pl_json_string(json, "strategy", row > ROW_OF_SETTLE ? entry->name : chores[row]);
    pl_json_bool(json, "isC", entry && !entry->of_script);
    write_average(json, "microseconds", (double)sum.nanoseconds / 1000, &probe->profile);
    write_average(json, "awake", (double)sum.awake, &probe->profile);
    write_average(json, "asleep", (double)sum.asleep, &probe->profile);
    write_average(json, "polled", (double)sum.polled, &probe->profile);
    write_average(json, "starts", (double)sum.starts, &probe->profile);
    pl_json_end_object(json);
}

void pl_probe_write_profile(Probe *probe, JsonWriter *json, bool restarts) {
    Profile *profile = &probe->profile;
    if (restarts) {
        *profile = (Profile){0};
        for (uint32_t i = 0; i < probe->desk_count; i++) probe->desks[i].tallies.count = 0;
    }
    if (!profile->is_on) profile->clock_cost = cost_of_clock();
    profile->is_on = true;

    pl_json_integer(json, "ticks", profile->ticks);
    write_average(json, "microseconds", (double)profile->nanoseconds / 1000, profile);
    pl_json_array(json, "rows");
    for (uint32_t row = CHORE_BEATS; row < probe->desks->tallies.count; row++) write_row(probe, json, row);
    pl_json_end_array(json);
}
