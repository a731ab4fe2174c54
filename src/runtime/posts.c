#include "runtime/posts.h"

#include <inttypes.h>

#include "runtime/backlog.h"
#include "runtime/settle.h"

// The index at which a tick's post is, or belongs.
static uint32_t post_index(const World *world, int64_t tick) {
    uint32_t low = 0, high = world->posts.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (world->posts.items[middle].tick > tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Buffer *pl_post_buffer(World *world) {
    return &world->posts.items[post_index(world, world->posting_tick)].effects;
}

bool pl_posts_reserve(World *world, uint32_t count) {
    if (!PL_RESERVE(&world->def.allocator, world->posts, count)) return false;
    while (world->posts_made < count) world->posts.items[world->posts_made++] = (Post){0};
    return true;
}

ploy_status pl_post_open(World *world, int64_t tick) {
    uint32_t index = post_index(world, tick), count = world->posts.count;
    if (index < count && world->posts.items[index].tick == tick) {
        world->posting_tick = tick;
        return PLOY_OK;
    }
    if (count == MOST_POSTED_TICKS) return PLOY_ERROR_LIMIT;
    if (!pl_posts_reserve(world, count + 1)) return PLOY_ERROR_MEMORY;
    Post *posts = world->posts.items, post = {tick, posts[count].effects};
    post.effects.count = 0;
    memmove(posts + index + 1, posts + index, (count - index) * sizeof *posts);
    posts[index] = post;
    world->posts.count++;
    world->posting_tick = tick;
    return PLOY_OK;
}

ploy_context *ploy_world_post(ploy_world *handle, int64_t tick) {
    if (pl_needs_whole_world(handle, __func__)) return NULL;
    World *world = handle->actor.world;
    if (tick <= world->tick) {
        pl_fail(handle, PLOY_ERROR_ARGUMENT,
                "ploy_world_post: tick %" PRId64 " is past; the next is %" PRId64, tick, world->tick + 1);
        return NULL;
    }
    ploy_status status = pl_post_open(world, tick);
    if (status == PLOY_ERROR_LIMIT)
        pl_fail(handle, status, "ploy_world_post: %d ticks have posts already", MOST_POSTED_TICKS);
    if (status == PLOY_ERROR_MEMORY) pl_starve(&handle->actor, __func__);
    return status ? NULL : &world->poster;
}

void pl_posts_apply(World *world) {
    if (!world->posts.count || world->posts.items[world->posts.count - 1].tick != world->tick + 1) return;
    Buffer *effects = &world->posts.items[--world->posts.count].effects;
    for (uint32_t at = 0; at < effects->count;) {
        const Effect *effect = (const Effect *)(effects->items + at);
        if (effect->kind == EFFECT_EVENT && world->def.max_deliveries)
            pl_backlog_add_due(world, effect);
        else
            pl_effect_apply(world, effect);
        pl_settle_drain(world);
        pl_claims_decide(world);
        at += effect->size;
    }
    effects->count = 0;
}

void pl_posts_free(World *world, Posts *posts, uint32_t made) {
    for (uint32_t i = 0; i < made; i++) PL_ARRAY_FREE(&world->def.allocator, posts->items[i].effects);
    PL_ARRAY_FREE(&world->def.allocator, *posts);
}
