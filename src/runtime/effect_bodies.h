// The bodies of effects. Those of events and tasks are the Envelope and the TaskSpec, and a pace is a
// uint32_t.
#ifndef PL_RUNTIME_EFFECT_BODIES_H
#define PL_RUNTIME_EFFECT_BODIES_H

#include "runtime/tasks.h"

// EFFECT_SPAWN. The fields follow, padded, and then the FlatPlan of its first order, if any.
typedef struct Birth {
    uint64_t host_value, tag;
    uint64_t ticket; // of the frame that wants the id, or 0,
    LinkId link;     // and where that is if the frame still runs
    uint32_t claim_slots;
    uint16_t type;
    bool has_order, only;
} Birth;

// EFFECT_SET_FIELD.
typedef struct FieldWrite {
    uint32_t offset, index;
    ploy_value value;
} FieldWrite;

typedef enum EditKind { EDIT_CANCEL, EDIT_REMOVE, EDIT_MOVE, EDIT_CANCEL_ORDERS, EDIT_RECALL } EditKind;

// EFFECT_EDIT_TASKS.
typedef struct TaskEdit {
    EditKind kind;
    uint32_t index, to;
    ploy_ticket director; // whose order to recall
} TaskEdit;

// EFFECT_ANSWER.
typedef struct Answer {
    uint64_t serial;
    Ending ending;
    bool by_host; // and so not for the runtime's own tickets
} Answer;

#endif
