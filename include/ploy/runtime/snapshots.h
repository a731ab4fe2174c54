// Snapshots: taking the whole of a world between ticks and putting it back, for rollback and for rewinding.
//
// A snapshot has the agents with their ids, fields and host values, all frames, timers, claims, tickets,
// waiting events and random streams, the posts for ticks to come, the scripts' constants, and what the
// keepers add. It is for its own world in this process. What is registered, the host's listeners and the
// counts of the trace are not part of it.
#ifndef PLOY_RUNTIME_SNAPSHOTS_H
#define PLOY_RUNTIME_SNAPSHOTS_H

#include <ploy/runtime/define.h>

typedef struct ploy_snapshot ploy_snapshot;

// Makes an empty one; NULL on failure. A world frees those that are left when it is freed.
PLOY_API ploy_snapshot *ploy_snapshot_create(ploy_world *world);

// NULL is fine.
PLOY_API void ploy_snapshot_free(ploy_snapshot *snapshot);

// Both are refused inside a callback. Neither calls any callback but the keepers', and neither allocates once
// it has met a world of this size.

// Fills a snapshot, in the place of what it had. After a failure it is empty.
PLOY_API ploy_status ploy_snapshot_take(ploy_world *world, ploy_snapshot *snapshot);

// Makes the world what it was, even if it is broken. No cleanup runs. If memory is short, nothing changes; if
// a keeper fails, the world is broken. A listener of the host that names an agent goes on if that agent lives
// in the snapshot, and otherwise ends unheard; none that has ended comes back.
PLOY_API ploy_status ploy_snapshot_restore(ploy_world *world, const ploy_snapshot *snapshot);

// The last tick before it was taken, or -1 if it is empty; and the bytes that it has.
PLOY_API int64_t ploy_snapshot_tick(const ploy_snapshot *snapshot);
PLOY_API size_t ploy_snapshot_size(const ploy_snapshot *snapshot);

// Whether the world has been through this tick before, or between ticks through the next. A host asks so that
// it plays no sound twice. What the simulation does must not depend on it.
PLOY_API bool ploy_resimulating(ploy_context *context);

// Forgets the ticks that a restore has undone, so that those to come count as new: for a player who has
// rewound and goes another way. Refused inside a callback.
PLOY_API ploy_status ploy_world_forget_future(ploy_world *world);

// Keepers: state of the host's own that goes with the world's

// Takes the bytes of a keeper.
typedef struct ploy_store ploy_store;

// Room for `count` more bytes, to be filled before the next call; NULL if memory is short.
PLOY_API void *ploy_store_add(ploy_store *store, size_t count);

typedef struct ploy_keeper_def {
    uint32_t size; // sizeof(ploy_keeper_def)
    const char *name;
    void *user;
    // For plain data: so many bytes at `user`, in the place of the two functions.
    size_t byte_count;
    // These can read the world but not change it. `load` gets all that `save` added, aligned to 8 bytes,
    // after the world itself is restored.
    void (*save)(void *user, ploy_store *store);
    ploy_status (*load)(void *user, const void *bytes, size_t count);
    // Describes plain data, as for a type, and must last as long as the world. A save then has it by name and
    // in no machine's layout. Any other bytes go into a save as they are, and keeping those portable is up to
    // the host.
    const ploy_member *members;
} ploy_keeper_def;

// Adds a keeper, under a name that no other has. They are called in this order, and one is not called for a
// snapshot from before it was added. Refused inside a callback.
PLOY_API ploy_status ploy_keeper_register(ploy_world *world, const ploy_keeper_def *def);

#endif
