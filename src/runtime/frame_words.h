// Going through an agent's frames as people see them, and putting one into words. Both ploy_agent_print and
// ploy_agent_inspect are made of these.
#ifndef PL_RUNTIME_FRAME_WORDS_H
#define PL_RUNTIME_FRAME_WORDS_H

#include "runtime/links.h"

typedef struct FrameWords {
    Text name, arguments, variables;
    const char *file; // "" unless it is a script's
    uint32_t line;
} FrameWords;

// Adds to the three texts.
void pl_frame_describe(const Actor *actor, const Frame *frame, FrameWords *words);

// What is said about a frame, after its name: "Chase(...): holds Orc#2, waits 3 ticks".
typedef struct Remarks {
    Text *text;
    const char *before; // the next
} Remarks;

// Returns the text, for more to be added.
Text *pl_remark(Remarks *remarks, const char *words);
void pl_remark_on_link(const Actor *actor, Remarks *remarks, const Link *link);
void pl_remark_on_wait(const Actor *actor, Remarks *remarks, const Frame *frame);

// The frame of its task that is shown after this one, or NULL. It keeps `depth` right.
const Frame *pl_frame_next_shown(const Actor *actor, const Frame *frame, uint32_t *depth);

#endif
