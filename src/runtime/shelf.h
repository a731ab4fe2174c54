// A shelf: where a program keeps its types, strategies and events while another is the world's.
//
// A name that scripts have declared keeps one entry for the life of the world, and each program takes it over
// in turn. So its id, the host's pointer to it and the host's listeners for it outlast a reload. While the
// present program has no such name, the entry is vacant.
#ifndef PL_RUNTIME_SHELF_H
#define PL_RUNTIME_SHELF_H

#include "runtime/world.h"

typedef PL_ARRAY(struct Shelved) Shelf;

// Makes an empty shelf with room for the entries that scripts have now. False if memory is short.
bool pl_shelf_create(World *world, Shelf *shelf);

// Moves those onto it and leaves them vacant; and back.
void pl_shelf_stow(World *world, Shelf *shelf);
void pl_shelf_unstow(World *world, Shelf *shelf);

// Frees a shelf with all that is stowed on it.
void pl_shelf_free(World *world, Shelf *shelf);

// Whether a description is the world's copy of something that the scripts no longer have.
bool pl_description_is_vacant(World *world, const void *description);

// Refuses another program if one of the game's types is built on the present one: it is derived from a
// script's, or its idle runs a script. Either holds a layout. Sets the worker's error.
ploy_status pl_shelf_may_switch(World *world, const char *function);

// Leaves the entries that scripts have now vacant, and keeps nothing.
void pl_script_entries_drop(World *world);

#endif
