// Reading an agent's tasks and frames.
#include <SDL.h>

#include "view/inspector_mind.h"
#include "view/inspector_words.h"

typedef struct Reading {
    Mind *mind;
    ploy_world *world;
    bool is_full;
    // Of the task that is being read:
    uint32_t depths[MOST_ROWS]; // for each row, its frame's depth with the blocks counted
    bool has_goal;
    Thread goal;
    uint32_t last_rest_depth; // + 1
} Reading;

static void end_card(Reading *reading) {
    if (reading->has_goal) mind_add_thread(reading->mind, reading->goal);
    reading->has_goal = false;
    reading->last_rest_depth = 0;
}

// The rows round the last one are those that are shallower than all after them.
static const Row *row_round(const Mind *mind, const Card *card, const Row *row) {
    for (const Row *outer = row; outer > &mind->rows[card->first_row];) {
        if ((--outer)->depth < row->depth) return outer;
    }
    return NULL;
}

static uint32_t depth_without_blocks(const Reading *reading, const Card *card, uint32_t depth) {
    for (uint32_t i = card->first_row + card->row_count; i-- > card->first_row;) {
        if (reading->depths[i] < depth) return reading->mind->rows[i].depth + 1;
    }
    return 0;
}

static void read_rest(Reading *reading, const ploy_frame_info *frame, bool is_covered) {
    Mind *mind = reading->mind;
    if (!*frame->file || !frame->has_started || mind->rest_count == MOST_RESTS) return;
    if (reading->last_rest_depth && reading->last_rest_depth <= frame->depth)
        mind->rests[mind->rest_count - 1].is_innermost = false;
    reading->last_rest_depth = frame->depth + 1;
    Rest *rest = &mind->rests[mind->rest_count++];
    *rest = (Rest){.line = frame->line, .is_covered = is_covered, .is_innermost = true};
    say(rest->file, "%s", without_folder(frame->file));
}

// A task's goal is the innermost place among its arguments. Until it starts, an agent will do as well.
static void read_arguments(Reading *reading, const ploy_frame_info *frame, bool is_covered) {
    if (!frame->strategy || !frame->state) return;
    for (const ploy_member *member = frame->strategy->members; member && member->name; member++) {
        if (member->role == PLOY_ROLE_FIELD) continue;
        const char *value = (const char *)frame->state + member->offset;
        Thread goal = {.kind = THREAD_GOES, .is_covered = is_covered};
        if (member->kind == PLOY_KIND_AGENT) SDL_memcpy(&goal.agent, value, sizeof goal.agent);
        if (member->kind == PLOY_KIND_VEC2) SDL_memcpy(&goal.place, value, sizeof goal.place);
        mind_know(reading->mind, goal.agent);
        if (member->kind != PLOY_KIND_VEC2 && !(goal.agent.bits && frame->list == PLOY_IN_QUEUE)) continue;
        reading->goal = goal;
        reading->has_goal = true;
    }
}

static bool is_held_round(const Mind *mind, const Card *card, const Row *row, const char *name) {
    while ((row = row_round(mind, card, row)) != NULL) {
        if (SDL_strcmp(row->held, name) == 0) return true;
    }
    return false;
}

// A hold is told only of the outermost frame that has it, since that is the one that a loss ends.
static void read_tie(Reading *reading, const Card *card, Row *row, const ploy_tie *tie, bool is_covered) {
    Mind *mind = reading->mind;
    Words name;
    ploy_agent_name(reading->world, tie->agent, name, sizeof name);
    mind_know(mind, tie->agent);
    Thread thread = {.kind = THREAD_CLAIMS, .agent = tie->agent, .is_covered = is_covered};
    switch (tie->kind) {
    case PLOY_TIE_HOLDS:
        if (is_held_round(mind, card, row, name)) return;
        say(row->held, "%s", name);
        say_more(row->remark, ", ", "holds %s", name);
        thread.kind = THREAD_HOLDS;
        break;
    case PLOY_TIE_HAS_CLAIMED: say_more(row->remark, ", ", "has claimed %s", name); break;
    case PLOY_TIE_WAITS_TO_CLAIM: say_more(row->remark, ", ", "asks for %s", name); break;
    case PLOY_TIE_HEARS: say_more(row->remark, ", ", "hears %s", tie->event); return;
    case PLOY_TIE_KEEPS: say_more(row->remark, ", ", "keeps %s", tie->event); return;
    case PLOY_TIE_WATCHES:
        if (!ploy_same(tie->agent, mind->agent)) say_more(row->remark, ", ", "watches %s", name);
        return;
    case PLOY_TIE_AWAITS: return; // the frame's `waits` says so
    }
    if (card->list == PLOY_ON_STACK) mind_add_thread(mind, thread);
}

// A block's ties and waits are told of the statement or strategy that it belongs to.
static Row *row_for(Reading *reading, Card *card, const ploy_frame_info *frame) {
    Mind *mind = reading->mind;
    uint32_t depth = depth_without_blocks(reading, card, frame->depth);
    if (frame->is_block && depth && !frame->is_leaf) {
        Row *row = &mind->rows[card->first_row + card->row_count - 1];
        while (row->depth >= depth) row--;
        return row;
    }
    reading->depths[mind->row_count] = frame->depth;
    card->row_count++;
    Row *row = &mind->rows[mind->row_count++];
    *row = (Row){.depth = depth,
                 .is_statement = frame->is_built_in || !frame->strategy,
                 .has_started = frame->has_started,
                 .is_leaf = frame->is_leaf,
                 .is_waiting = frame->is_leaf && *frame->waits};
    // A block that is a leaf is in a statement of its own, which has no frame.
    say(row->name, "%s", !frame->is_block ? frame->name : *frame->waits ? "wait" : "next step");
    say_arguments(row->arguments, frame->arguments, !*frame->file);
    if (*frame->file) say(row->place, "%s:%u", without_folder(frame->file), (unsigned)frame->line);
    return row;
}

static void read_frame(void *user, const ploy_frame_info *frame) {
    Reading *reading = user;
    Mind *mind = reading->mind;
    reading->is_full |= mind->row_count == MOST_ROWS || (!frame->depth && mind->card_count == MOST_CARDS);
    if (reading->is_full) return;
    if (!frame->depth) {
        end_card(reading);
        mind->cards[mind->card_count++] =
            (Card){frame->list, frame->task_kind, frame->priority, mind->row_count, 0};
    }
    Card *card = &mind->cards[mind->card_count - 1];
    bool is_covered = frame->list != PLOY_ON_STACK || frame->task > 0;
    read_rest(reading, frame, is_covered);
    if (frame->has_started || !frame->depth) read_arguments(reading, frame, is_covered);
    if (frame->is_block && frame->depth && !frame->has_started) return;

    Row *row = row_for(reading, card, frame);
    for (uint32_t i = 0; i < frame->tie_count; i++) read_tie(reading, card, row, &frame->ties[i], is_covered);
    Words waits;
    say_rounded(waits, frame->waits);
    if (*waits) say_more(row->remark, ", ", "%s", waits);
}

static const ploy_strategy *find_idle(ploy_world *world, ploy_agent agent) {
    for (const ploy_type *type = ploy_agent_type(world, agent); type; type = type->base) {
        Words name;
        say(name, "%s.idle", type->name);
        if (ploy_strategy_find(world, name)) return ploy_strategy_find(world, name);
    }
    return NULL;
}

void mind_read_stack(Mind *mind, ploy_world *world) {
    Reading reading = {.mind = mind, .world = world};
    ploy_agent_inspect(world, mind->agent, read_frame, &reading);
    end_card(&reading);

    // Between two passes an idle task has no frames. Its card stays, so that it does not blink.
    const ploy_strategy *idle = find_idle(world, mind->agent);
    mind->has_idle = idle != NULL;
    if (!idle || mind->card_count) return;
    mind->cards[mind->card_count++] = (Card){.list = PLOY_ON_STACK, .kind = PLOY_TASK_IDLE, .row_count = 1};
    Row *row = &mind->rows[mind->row_count++];
    *row = (Row){.has_started = true, .is_leaf = true, .is_waiting = true, .remark = "about to begin a pass"};
    say(row->name, "%s", idle->name);
}
