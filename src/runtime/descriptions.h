// Checking one description, and copying it into the world's catalogs.
#ifndef PL_RUNTIME_DESCRIPTIONS_H
#define PL_RUNTIME_DESCRIPTIONS_H

#include "runtime/nodes.h"

// One call that registers things.
typedef struct Registrar {
    World *world;
    const ploy_allocator *allocator;
    const char *function;
    ploy_error *error;
    bool for_script; // the compiler has laid out the members, and no other script entries are in use
    uint32_t types, strategies, events; // how many there were before
} Registrar;

// Each gives the entry of a description, which it adds if it is new; or NULL, with the error set. It adds a
// type's bases and the events of handlers too, and leaves all other pointers to be followed.
Event *pl_registrar_add_event(const Registrar *r, const ploy_event *description);
Type *pl_registrar_add_type(const Registrar *r, const ploy_type *description);
// `node` is what a built-in strategy does, or NULL.
Strategy *pl_registrar_add_strategy(const Registrar *r, const ploy_strategy *description, const Node *node);

// Sets `starts_plainly`: whether starting it takes no callback and no connection, and is not logged.
void pl_renew_plain_start(const World *world, Strategy *strategy);

// These enclose the additions. The second follows their pointers, which may add more; if that fails, or `ok`
// is false, it takes all of them out again.
Registrar pl_registration_begin(World *world, const char *function, ploy_error *error);
bool pl_registration_finish(const Registrar *r, bool ok);

// Sets the error for a failed allocation, and returns NULL.
void *pl_registrar_starved(const Registrar *r);

#endif
