// Offering the game's functions and modules to scripts, and describing the rest by declarations.
//
// In C, types, strategies, events and commands need nothing here: register them, and listen to a command with
// ploy_listen. docs/embedding/scripting.md has the kind in C of each of a script's types.
#ifndef PLOY_VM_BIND_H
#define PLOY_VM_BIND_H

#include <ploy/runtime/define.h>

enum { PLOY_MAX_FUNCTION_PARAMS = 16 };

// A function for scripts. `args` are its arguments in order, and then one of PLOY_KIND_NONE. An agent that is
// gone is none. `result` has its kind and is zeroed. It runs in think or in settle, under the rules of a
// condition's `test`: it changes nothing. If it is `for` a type, ploy_me is such an agent.
typedef void ploy_function_fn(ploy_frame *frame, const ploy_value *args, ploy_value *result);

// Offers a function under a declaration as a script would write it after `host fn`:
//
//     ploy_function_bind(world, "can_see(other: Unit) -> bool for Unit", can_see, NULL);
//
// A `user` that is not NULL is what ploy_user gives in it. Refused inside a callback and after a load.
PLOY_API ploy_status ploy_function_bind(ploy_world *world, const char *declaration,
                                        ploy_function_fn *function, void *user);

// In a function whose result is a list: adds an item. False, and no error, if the list is full.
PLOY_API bool ploy_result_add(ploy_frame *frame, const ploy_value *item);

// In a function: traces an error, with the place of the call in the script. The script goes on with whatever
// `result` then holds.
PLOY_API void ploy_function_misuse(ploy_frame *frame, const char *why);

// Says that functions which are bound with `reads announced` may have other results from now on. It takes
// time in proportion to the agents of the types that watch any condition. Refused in think.
PLOY_API ploy_status ploy_announce(ploy_context *context);

// Offers a text, usually of `host` declarations, to `import NAME`. Both are copied. Refused inside a callback
// and after a load.
PLOY_API ploy_status ploy_module_bind(ploy_world *world, const char *name, const char *text);

// For C++ and other languages, which lack the macros of define.h: each of these describes and registers what
// a script would write after `host agent`, `host event` or `host command`, and `host strategy`.
//
//     ploy_type_bind(world, "Unit: Body { var hp: int }");
//     ploy_event_bind(world, "Animate(name: string, done: ticket)");
//     ploy_strategy_bind(world, "Walk(goal: int) for Unit { var steps: int }", &callbacks, NULL);
//
// The data is laid out as a C struct of those members in their order, after the base's struct; a strategy's
// `var`s follow its parameters. ploy_type_find and its kin give the description. A capitalised type is an
// agent's, so write `int` for an enum. There are no lists and no defaults. Refused inside a callback.
//
// After `for` and for a parameter, only a type that the game has registered by then is checked in the game's
// own orders and calls. A script's calls are always checked, against the script's declaration.
PLOY_API ploy_status ploy_type_bind(ploy_world *world, const char *declaration);
PLOY_API ploy_status ploy_event_bind(ploy_world *world, const char *declaration);

// `rest` has the callbacks, and all else but the name, the members and `for_type`. If its `state_size` is not
// 0, the declaration must come to that. `user` is as for ploy_strategy_register.
PLOY_API ploy_status ploy_strategy_bind(ploy_world *world, const char *declaration, const ploy_strategy *rest,
                                        void *user);

// The value of the string with this text, in any world; 0 for "" and NULL.
PLOY_API uint64_t ploy_string(const char *text);

// The same, and a world for which scripts are loaded, bound or enabled also learns the text, so that they can
// print it and saves have it. In think it does so as think ends. It keeps each for as long as it lasts, so
// this is for names, and not for a stream of sentences.
PLOY_API uint64_t ploy_string_intern(ploy_context *context, const char *text);
#define PLOY_STRING(context, text) PLOY_UINT64(ploy_string_intern(context, text))

// The text of a string that stands in the program or was interned; "" for any other. Good as long as the
// program is.
PLOY_API const char *ploy_string_text(ploy_context *context, uint64_t string);

#endif
