// What the runtime asks of the virtual machine. It goes through this table, so that a game without scripts
// links none of that.
//
// A script's frame is updated like one in C. Unlike that, it catches a failure only where the script says so,
// and it can end the moment that its last sub-strategy does.
#ifndef PL_RUNTIME_SCRIPT_HOOKS_H
#define PL_RUNTIME_SCRIPT_HOOKS_H

#include "runtime/links.h"

struct FrameWords;

typedef struct ScriptHooks {
    // As Node.goes_on.
    bool (*goes_on)(const Actor *actor, Ref ref, Ending *ending);
    // Updates all of a lane, and writes each step that is not PLOY_CONTINUE.
    void (*update_lane)(ploy_context *context, const Lane *lane, uint16_t *steps);
    // Tests a condition that has last come out at `answer`, for those `rows` of the context's shard that have
    // a bit in `which`. Returns the bits of those for whom it may now differ.
    uint64_t (*recheck)(ploy_context *context, uint32_t answer, const uint16_t *rows, uint64_t which);
    // Runs the agent's beats that fall in this tick, and lowers `next`, by wheel, to when they next do.
    void (*beat)(ploy_context *context, int64_t *next);
    // Runs the handler of a LINK_CLAUSE, or the filter of an await, for the context's message.
    void (*hear)(ploy_context *context, const Link *link);
    bool (*filter)(ploy_context *context);

    // These cover what members cannot describe: where a frame is, and the variables that live there.
    uint64_t (*hash_frame)(uint64_t hash, const Actor *actor, const Frame *frame);
    uint64_t (*hash_constants)(const World *world);
    void (*describe_frame)(const Actor *actor, const Frame *frame, struct FrameWords *words);
    void (*print_fields)(const Actor *actor, Text *text);

    // A program is freed when neither the world nor a snapshot holds it. Either may be NULL.
    void (*hold)(struct Loaded *program);
    void (*let_go)(World *world, struct Loaded *program);
    // Makes it the world's, which takes no memory. The agents must then be made to fit it.
    void (*switch_to)(World *world, struct Loaded *program);
    // The bytes of the world's program that are state of the world; and putting them back.
    const void *(*constants)(const World *world, size_t *size);
    void (*restore_constants)(World *world, const void *bytes);

    // After think: keeps the texts of the strings that were interned in it.
    void (*catch_up_on_strings)(World *world);

    const char *(*file_name)(const World *world, uint32_t file);
    void (*free)(World *world);

    const struct ScriptParts *parts; // for saves
} ScriptHooks;

#endif
