// Ploy's runtime: agents with stacks of strategies, held references and events.
//
// Read the parts in this order. The upper-case macros are short spellings for C; whatever one does, plain
// structs and functions can do too. Rule numbers such as T5 refer to docs/rules.md.
#ifndef PLOY_PLOY_H
#define PLOY_PLOY_H

#include <ploy/base/jobs.h>
#include <ploy/base/maths.h>
#include <ploy/base/reserve.h>
#include <ploy/base/types.h>

#include <ploy/runtime/values.h> // ids, contexts, outcomes and typed values

#include <ploy/runtime/define.h> // describing agent types, events and strategies

#include <ploy/runtime/world.h> // making a world, registering and ticking

#include <ploy/runtime/agents.h> // spawning, destroying, reading and writing

#include <ploy/runtime/plans.h> // strategies with their arguments, lists, branches and decorators

#include <ploy/runtime/tasks.h> // orders, interrupts and the stack

#include <ploy/runtime/frames.h> // what a strategy does in its update

#include <ploy/runtime/events.h> // sending, hearing and tickets

#include <ploy/runtime/inspect.h> // the trace, printing a stack and hashing a world

#include <ploy/runtime/stacks.h> // a stack as data

#include <ploy/runtime/snapshots.h> // taking a world and putting it back

#include <ploy/save/saves.h> // a world as portable bytes

#include <ploy/save/compare.h> // where two saves differ

#include <ploy/save/recordings.h> // recording a run, and playing it again

#endif
