// Going through a tree of frames without recursion.
#include "runtime/frames.h"

static bool is_arm(const Actor *actor, const Frame *frame) {
    return frame->parent && (pl_frame(actor, frame->parent)->flags & FRAME_FORK);
}

Ref pl_frame_skip_active(const Actor *actor, Ref ref) {
    while (ref) {
        const Frame *frame = pl_frame(actor, ref);
        if (frame->sibling && is_arm(actor, frame)) return frame->sibling;
        ref = frame->parent;
    }
    return 0;
}

Ref pl_frame_next_active(const Actor *actor, Ref ref) {
    Ref child = pl_frame_active_child(actor, pl_frame(actor, ref));
    return child ? child : pl_frame_skip_active(actor, ref);
}

// The arm before `arm`, or the last one if that is 0.
static Ref arm_before(const Actor *actor, Ref fork, Ref arm) {
    Ref before = 0;
    for (Ref at = pl_frame(actor, fork)->child; at != arm; at = pl_frame(actor, at)->sibling) before = at;
    return before;
}

Ref pl_frame_next_active_backwards(const Actor *actor, Ref ref) {
    const Frame *frame = pl_frame(actor, ref);
    Ref next = frame->flags & FRAME_FORK ? arm_before(actor, ref, 0) : pl_frame_active_child(actor, frame);
    while (!next && frame->parent) {
        if (is_arm(actor, frame)) next = arm_before(actor, frame->parent, ref);
        ref = frame->parent;
        frame = pl_frame(actor, ref);
    }
    return next;
}

Ref pl_frame_next(const Actor *actor, Ref ref) {
    const Frame *frame = pl_frame(actor, ref);
    if (frame->child) return frame->child;
    while (!frame->sibling && frame->parent) frame = pl_frame(actor, frame->parent);
    return frame->sibling;
}
