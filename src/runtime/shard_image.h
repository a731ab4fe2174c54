// The image of a shard: its memory as it is, for a snapshot.
//
// An image begins with a copy of the Shard itself. Of its pointers, only `type` and those in lanes lead
// anywhere; the others say whether it had such a part.
#ifndef PL_RUNTIME_SHARD_IMAGE_H
#define PL_RUNTIME_SHARD_IMAGE_H

#include "runtime/world.h"

size_t pl_image_size(Shard *shard);
void pl_image_take(Shard *shard, void *image);

// Whether a shard of the same program can become the one of this image.
bool pl_image_suits(const Shard *image, const Shard *shard);

// Gives such a shard the room that it needs for that, and changes nothing that it has. False if memory is
// short.
bool pl_image_make_room(World *world, const Shard *image, Shard *shard);

// The world's clock has been restored.
void pl_image_restore(const World *world, const Shard *image, Shard *shard);

// Empties a shard, which keeps its memory.
void pl_image_restore_empty(const World *world, Shard *shard);

#endif
