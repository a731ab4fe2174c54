// Putting a recording in the place of the game's own history, and giving the game back.
#include "base/error.h"
#include "debug/history.h"
#include "runtime/keepers.h"
#include "save/replay.h"

// A load undoes the ticks after its own, as a restore does, so this is the game as it finally went.
static void add_piece_as_stride(Strides *strides, const RecordedPiece *piece) {
    while (piece->kind == PIECE_START && strides->count &&
           strides->items[strides->count - 1].tick >= piece->tick)
        strides->count--;
    if (piece->kind == PIECE_START) {
        strides->items[strides->count++] =
            (Stride){piece->tick, piece, .save = piece, .kind = STRIDE_JUMP, .ends_in_jump = true};
        return;
    }
    Stride *last = &strides->items[strides->count - 1];
    bool is_later = piece->kind == PIECE_TICK && piece->tick > last->tick; // a round need not have a tick
    if (piece->kind == PIECE_KEY && last->kind != STRIDE_CALLS && last->tick == piece->tick)
        last->save = piece;
    if (piece->kind != PIECE_KEY && !piece->is_empty)
        strides->items[strides->count++] = (Stride){is_later ? piece->tick : last->tick, piece,
                                                    .kind = is_later ? STRIDE_TICK : STRIDE_CALLS};
}

static void forget_history(History *h) {
    pl_history_cut(h, 0);
    pl_history_discard(h, h->present);
    pl_timeline_free(&h->timeline);
    pl_probe_forget_all(h->probe);
    h->timeline = (Timeline){h->timeline.allocator};
    h->present = NULL;
    h->strayed_at = h->crowded_at = 0;
    h->failure.status = PLOY_OK;
}

// A load takes a save that lacks keepers or has others, as from another build. One that does both, or has
// none of the game's, would leave the game with agents that it knows nothing of.
static ploy_status check_keepers_of(World *world, ploy_bytes save, const char *function) {
    ploy_error *error = &world->worker.error;
    Document d;
    ploy_status status =
        pl_document_open(&d, &world->def.allocator, save.data, save.size, PL_SAVE_MAGIC, function, error);
    Item rest = status ? (Item){0} : pl_find_item(&d, d.root, "keepers");
    uint32_t known = 0, unknown = 0;
    for (Item item; rest.tag == TAG_RECORD && pl_take_item(&d, &rest, &item);)
        ++*(pl_keeper_find(world, item.key) ? &known : &unknown);
    pl_document_close(&d);
    if (status || known >= world->keepers.count || (known && !unknown)) return status;
    return pl_error(error, PLOY_ERROR_FORMAT, "%s: it has other keepers, and seems to be another game's",
                    function);
}

// Loads the save, with the game kept in `home`.
static ploy_status leave_home(History *h, const RecordedPiece *start, const char *function) {
    World *world = h->world;
    if (check_keepers_of(world, start->save, function)) return world->worker.error.status;
    bool is_here = !h->home && !h->is_away;
    ploy_snapshot *here = is_here ? pl_history_keep_present(h) : NULL;
    if (is_here && !here) return PLOY_ERROR_MEMORY;
    world->is_off_record = true;
    pl_history_set_playing(h, true);
    ploy_status status = pl_piece_play(world, start, &h->replay, function);
    pl_history_set_playing(h, false);
    ploy_error cause = world->worker.error;
    if (status == PLOY_ERROR_FORMAT)
        pl_error(&world->worker.error, status, "%s; start the game on the level that was recorded",
                 cause.message);
    if (status) {
        world->is_off_record = !is_here;
        pl_history_discard(h, here);
    } else if (!h->home) {
        h->home = is_here ? here : h->present;
        h->present = NULL;
    }
    return status;
}

ploy_status pl_history_open_recording(History *h, ploy_bytes recording, const char *function) {
    World *world = h->world;
    ploy_replay_def replay = h->replay;
    replay.recording = recording;
    Timeline timeline;
    Strides strides = {0};
    ploy_status status = pl_replay_read(world, &timeline, &replay, function);
    if (!status && PL_RESERVE(timeline.allocator, strides, timeline.pieces.count) && strides.items) {
        for (uint32_t i = 0; i < timeline.pieces.count; i++)
            add_piece_as_stride(&strides, &timeline.pieces.items[i]);
        status = leave_home(h, strides.items->save, function);
    } else if (!status) {
        status = pl_error(&world->worker.error, PLOY_ERROR_MEMORY, "%s: out of memory", function);
    }
    if (status) {
        PL_ARRAY_FREE(timeline.allocator, strides);
        pl_timeline_free(&timeline);
        return status;
    }
    forget_history(h);
    PL_ARRAY_FREE(timeline.allocator, h->strides);
    h->strides = strides;
    h->timeline = timeline;
    h->next = 1;
    h->is_away = true;
    h->has_jumped = false;
    return PLOY_OK;
}

ploy_status pl_history_close_recording(History *h) {
    pl_history_set_playing(h, true);
    ploy_status status = pl_history_arrive(h, &h->home);
    pl_history_set_playing(h, false);
    if (status) return status;
    forget_history(h);
    h->has_jumped = true;
    return PLOY_OK;
}
