// What the parts of the probe share.
//
// Its memory is the host's own and is not counted against `max_memory`, so that a world with a probe does not
// run out sooner than one without.
#ifndef PL_DEBUG_PROBE_PARTS_H
#define PL_DEBUG_PROBE_PARTS_H

#include "debug/journal.h"
#include "debug/probe.h"
#include "runtime/observer.h"
#include "vm/machine.h"

// Where and why an effect was raised. It travels at the end of the effect. The rest is as in a Fact.
typedef struct Origin {
    FactId because;
    uint32_t site;
    uint16_t strategy, task;
    uint8_t task_key;
    bool ends_order; // the runtime has raised it for that
} Origin;

typedef struct Hit {
    uint64_t order[3]; // see breakpoints.c
    Place place;
    ploy_agent agent;
    int64_t tick;
    char strategy[PLOY_MAX_NAME + 16], variables[1024];
} Hit;

// One row of the profile, as sums over its ticks.
typedef struct Tally {
    uint64_t nanoseconds, awake, asleep, polled, starts;
} Tally;

// What the probe keeps for one worker, so that in think no two write the same.
typedef struct Desk {
    PL_ARRAY(Fact) thoughts; // until settle
    FactId first_thought;    // the number that the first has then been given
    uint32_t index;
    bool has_lost_thoughts;

    // Why the frames at hand are ending. `draft` is written when a fact first refers to it.
    Fact draft;
    FactId draft_because, cause;
    FactId fork; // if its other arms are being cancelled
    uint32_t outcome, exit;
    uint16_t arm, arm_strategy; // the last that has ended
    bool is_pruning;
    Fact placed; // the task that is being admitted, if its `kind` is set
    FactId last_end;
    ploy_agent last_ender;

    // Of the effect that a script is raising.
    const ploy_context *raiser;
    uint32_t raising_site;
    // By row, the last FAIL or EXIT. In a lane, those of many come before the first frame ends.
    uint32_t leaving_sites[SHARD_ROWS];

    Hit hits[MOST_HITS_KEPT]; // its first, in order
    uint32_t kept_hits;
    uint64_t hit_count;

    PL_ARRAY(Tally) tallies; // see profile.c
    uint32_t charged, weight, turns;
    int64_t charged_since;
    uint64_t dice;
} Desk;

// A breakpoint that has been found in the program.
typedef struct Target {
    const Syntax *syntax;
    const Breakpoint *breakpoint;
} Target;

// The world's program, while it runs the probe's copy of its code.
typedef struct ProbedCode {
    Loaded *program;
    Instruction *own_code;
    Site *own_sites;
    uint32_t room;
} ProbedCode;

typedef struct Profile {
    int64_t ticks, began, clock_cost;
    uint64_t nanoseconds;
    bool is_on;
} Profile;

struct Probe {
    Observer observer;
    World *world;
    Desk *desks; // the world's worker's, and then the crew's
    uint32_t desk_count;

    Journal journal;
    int64_t moment; // of the tick that is under way, or 0
    int64_t latest; // that the journal has seen
    int64_t sealed; // a replay adds nothing up to this moment
    bool is_replaying, skips_tick;

    // The effect that is being applied.
    Fact deed;
    FactId deed_because, deed_id;

    Arena breakpoint_memory;
    Breakpoint *breakpoints;
    Target *targets; // sorted by syntax
    uint32_t breakpoint_count, target_count;
    ProbedCode code;

    Profile profile;
};

static inline Probe *pl_probe_of(const World *world) {
    return (Probe *)world->observer;
}

static inline Desk *pl_desk_of(const World *world, const Worker *worker) {
    return &pl_probe_of(world)->desks[worker == &world->worker ? 0 : worker->number + 1];
}

static inline Desk *pl_desk(const Actor *actor) {
    return pl_desk_of(actor->world, actor->worker);
}

static inline int64_t pl_probe_moment(const Probe *probe) {
    return probe->moment ? probe->moment : pl_moment_after(probe->world->tick);
}

// The frame itself or the nearest around it that is no built-in one; or NULL.
static inline const Frame *pl_named_frame(const Actor *actor, const Frame *frame) {
    while (frame && pl_is_built_in(pl_frame_strategy(actor, frame)))
        frame = frame->parent ? pl_frame(actor, frame->parent) : NULL;
    return frame;
}

// probe.c

// Writes a fact, and returns its number; or 0 if it is not kept. In think that number holds only at the
// actor's desk, and afterwards pl_probe_settled gives the lasting one.
FactId pl_probe_note(const Actor *actor, const Fact *fact, FactId because);
FactId pl_probe_settled(const Probe *probe, FactId id);

// probe_code.c

// Has the world's program run a copy of its code with traps for the present targets. False, with its own code
// in force, if memory is short.
bool pl_probe_lay_traps(Probe *probe);
void pl_probe_lift_traps(Probe *probe);

// breakpoints.c

void pl_probe_find_targets(Probe *probe);
// The index of the first target that is this statement, or the count of them.
uint32_t pl_probe_target_of(const Probe *probe, const Syntax *statement);
void pl_probe_hit(const Machine *m, uint32_t target, const Stop *stop);

// chronicle_frames.c and chronicle_effects.c set their parts of the observer.

void pl_chronicle_frames(Observer *observer);
void pl_chronicle_effects(Observer *observer);

// A fact about a started frame that is no built-in one.
Fact pl_frame_fact(const Actor *actor, const Frame *frame, FactKind kind);
// The statement of a script that has made a frame, or 0.
uint32_t pl_frame_site(const Actor *actor, const Frame *frame);
// Why the frames at hand are ending, or 0.
FactId pl_chronicle_cause(const Actor *actor);
void pl_chronicle_ask(const ploy_context *context, uint32_t site);

// profile.c

void pl_profile_reach(Probe *probe, Stage stage);
void pl_profile_start(const Actor *actor, const Frame *frame);
void pl_profile_end(const Actor *actor, const Frame *frame);

#endif
