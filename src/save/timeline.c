#include "save/timeline.h"

#include <string.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/sort.h"

// Reading

// Whether a bad piece is what a crash leaves: the beginning of one, or zeros, with no other after it.
static bool is_torn_end(const unsigned char *bytes, size_t size) {
    size_t length = size;
    while (length && !bytes[length - 1]) length--;
    if (memcmp(bytes, PL_RECORDING_MAGIC, length < MAGIC_BYTES ? length : MAGIC_BYTES) != 0) return false;
    uint64_t whole = size >= HEAD_BYTES ? pl_little_endian_get(bytes + LENGTH_AT, 4) : UINT64_MAX;
    if (length >= HEAD_BYTES && whole <= size && whole <= length + CHECKSUM_BYTES) return false;
    for (size_t at = 1; at + MAGIC_BYTES <= length; at++) {
        if (bytes[at] == *bytes && memcmp(bytes + at, PL_RECORDING_MAGIC, MAGIC_BYTES) == 0) return false;
    }
    return true;
}

// The number of the piece that ends at an offset, or 0.
static uint32_t piece_ending_at(const Timeline *timeline, uint64_t offset) {
    const RecordedPiece *pieces = timeline->pieces.items;
    for (uint32_t low = 0, high = timeline->pieces.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        uint64_t end =
            (uint64_t)((const char *)pieces[middle].bytes.data - (const char *)pieces->bytes.data) +
            pieces[middle].bytes.size;
        if (end == offset) return middle + 1;
        if (end < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return 0;
}

static uint64_t sum_of_keeper_hashes(const Document *d, Item rest) {
    uint64_t sum = 0;
    for (Item item; pl_take_item(d, &rest, &item);)
        sum += pl_hash(pl_hash_text(item.key),
                       item.tag == PLOY_KIND_UINT64 ? pl_little_endian_get(item.at, 8) : 0);
    return sum;
}

static RecordedPiece read_piece(Timeline *timeline, Document *d, const void *bytes) {
    Record root;
    pl_record_open(&root, d, &d->root);
    const Item *save = pl_get(&root, "save", TAG_ARRAY + PLOY_KIND_BYTE);
    RecordedPiece piece = {{bytes, d->size},
                           {save->at, save->size},
                           .before = timeline->pieces.count,
                           .tick = pl_get_between(&root, "tick", 0, INT64_MAX),
                           .hash = pl_get_value_of(&root, "hash", PLOY_KIND_UINT64).as.u64,
                           .keepers_hash =
                               sum_of_keeper_hashes(d, *pl_get(&root, "keeper_hashes", TAG_RECORD))};
    if (pl_get_any(&root, "rewind")->tag) {
        piece.kind = PIECE_REWIND;
        piece.before = piece_ending_at(timeline, pl_get_bits(&root, "rewind"));
        pl_insist(d, piece.before, "rewind");
    } else if (save->tag) {
        piece.kind = pl_get_yes(&root, "start") ? PIECE_START : PIECE_KEY;
    } else if (pl_get_any(&root, "seconds")->tag) {
        piece.kind = PIECE_TICK;
        piece.is_round = pl_get_yes(&root, "round");
    } else {
        piece.is_empty = !pl_get(&root, "calls", TAG_LIST)->size;
    }
    pl_insist(d, timeline->pieces.count || piece.kind == PIECE_START, "start");
    timeline->is_cut_short = !pl_get_yes(&root, "end");
    return piece;
}

static void leave_out_undone(Timeline *timeline) {
    RecordedPiece *pieces = timeline->pieces.items;
    for (uint32_t number = timeline->pieces.count; number; number = pieces[number - 1].before)
        pieces[number - 1].is_final = pieces[number - 1].kind != PIECE_REWIND;
    uint32_t count = 0;
    for (uint32_t i = 0; i < timeline->pieces.count; i++) {
        if (pieces[i].is_final) pieces[count++] = pieces[i];
    }
    timeline->pieces.count = count;
}

static ploy_status add_piece(Timeline *timeline, ploy_bytes *rest, const char *function, ploy_error *error) {
    Document d;
    ploy_status status = pl_document_open(&d, timeline->allocator, rest->data, rest->size, PL_RECORDING_MAGIC,
                                          function, error);
    if (!status && !PL_RESERVE(timeline->allocator, timeline->pieces, timeline->pieces.count + (size_t)1))
        status = pl_error(error, PLOY_ERROR_MEMORY, "%s: out of memory", function);
    if (!status) {
        RecordedPiece piece = read_piece(timeline, &d, rest->data);
        timeline->pieces.items[timeline->pieces.count++] = piece;
        *rest = (ploy_bytes){(const char *)rest->data + d.size, rest->size - d.size};
        if (d.fault) status = pl_document_refuse(&d, function, error);
    }
    pl_document_close(&d);
    return status;
}

ploy_status pl_timeline_read(Timeline *timeline, const ploy_allocator *allocator, ploy_bytes recording,
                             const char *function, ploy_error *error) {
    *timeline = (Timeline){allocator};
    ploy_bytes rest = recording;
    ploy_status status = add_piece(timeline, &rest, function, error);
    while (!status && rest.size) {
        ploy_error cause;
        size_t left = rest.size;
        if (!timeline->is_cut_short)
            return pl_error(error, PLOY_ERROR_FORMAT, "%s: it is damaged: %zu more bytes follow its end",
                            function, left);
        status = add_piece(timeline, &rest, function, &cause);
        if (status == PLOY_ERROR_FORMAT && rest.size == left && is_torn_end(rest.data, left)) {
            status = PLOY_OK;
            break;
        }
        if (status == PLOY_ERROR_MEMORY) return pl_error(error, status, "%s", cause.message);
        if (status)
            return pl_error(error, status, "%s: it is damaged in the piece at byte %zu, after tick %lld",
                            function, recording.size - left, (long long)pl_timeline_last_tick(timeline));
    }
    if (!status) leave_out_undone(timeline);
    return status;
}

void pl_timeline_free(Timeline *timeline) {
    PL_ARRAY_FREE(timeline->allocator, timeline->pieces);
}

int64_t pl_timeline_last_tick(const Timeline *timeline) {
    const RecordedPiece *piece = timeline->pieces.items + timeline->pieces.count - 1;
    while (!pl_piece_has_tick(piece)) piece--;
    return piece->tick;
}

// The public functions

ploy_status ploy_recording_inspect(const void *recording, size_t size, ploy_recording_info *info,
                                   const ploy_allocator *allocator, ploy_error *error) {
    if (!info || info->size < sizeof *info)
        return pl_error(error, PLOY_ERROR_ARGUMENT,
                        "ploy_recording_inspect: `info` is NULL, or its size is not set");
    Timeline timeline;
    const ploy_allocator usual = {0};
    ploy_status status = pl_timeline_read(&timeline, allocator ? allocator : &usual,
                                          (ploy_bytes){recording, size}, __func__, error);
    if (!status) {
        const RecordedPiece *start = timeline.pieces.items;
        *info = (ploy_recording_info){info->size, timeline.is_cut_short, start->tick,
                                      pl_timeline_last_tick(&timeline), start->save};
    }
    pl_timeline_free(&timeline);
    return status;
}

// Lists the pieces by tick, and of those for one tick only the last. A start may come after some calls of its
// tick, so it only counts where both recordings begin with one. False if memory is short.
static bool list_ticks(const Timeline *timeline, bool counts_start, KeyedArray *ticks) {
    if (!PL_RESERVE(timeline->allocator, *ticks, timeline->pieces.count)) return false;
    for (uint32_t i = 0; i < timeline->pieces.count; i++) {
        const RecordedPiece *piece = &timeline->pieces.items[i];
        if (i ? piece->kind == PIECE_TICK : counts_start)
            ticks->items[ticks->count++] = (Keyed){(uint64_t)piece->tick, i};
    }
    KeyedArray spare = {0};
    bool is_sorted = pl_sort_keyed(timeline->allocator, ticks, &spare, 0);
    PL_ARRAY_FREE(timeline->allocator, spare);
    uint32_t count = 0;
    for (uint32_t i = 0; i < ticks->count; i++) {
        if (i + 1 == ticks->count || ticks->items[i + 1].key != ticks->items[i].key)
            ticks->items[count++] = ticks->items[i];
    }
    ticks->count = count;
    return is_sorted;
}

static ploy_parting find_parting(const Timeline timelines[2], const KeyedArray ticks[2], int64_t *tick) {
    ploy_parting parting = PLOY_PARTING_APART;
    for (uint32_t i = 0; i < ticks[0].count && parting <= PLOY_PARTING_APART; i++) {
        uint32_t at = pl_keyed_find(ticks[1].items, ticks[1].count, ticks[0].items[i].key);
        if (at == ticks[1].count || ticks[1].items[at].key != ticks[0].items[i].key) continue;
        const RecordedPiece *a = &timelines[0].pieces.items[ticks[0].items[i].value],
                            *b = &timelines[1].pieces.items[ticks[1].items[at].value];
        *tick = a->tick;
        parting = a->hash != b->hash                   ? PLOY_PARTING_WORLD
                  : a->keepers_hash != b->keepers_hash ? PLOY_PARTING_KEEPERS
                                                       : PLOY_PARTING_NONE;
    }
    return parting;
}

ploy_status ploy_recordings_compare(ploy_bytes first, ploy_bytes second, ploy_parting *parting, int64_t *tick,
                                    const ploy_allocator *allocator, ploy_error *error) {
    if (!parting || !tick)
        return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_recordings_compare: `parting` or `tick` is NULL");
    const ploy_allocator usual = {0};
    if (!allocator) allocator = &usual;
    Timeline timelines[2] = {{allocator}, {allocator}};
    KeyedArray ticks[2] = {{0}, {0}};
    ploy_status status =
        pl_timeline_read(&timelines[0], allocator, first, "ploy_recordings_compare, of the first", error);
    if (!status)
        status = pl_timeline_read(&timelines[1], allocator, second, "ploy_recordings_compare, of the second",
                                  error);
    for (size_t i = 0; i < 2 && !status; i++) {
        if (!list_ticks(&timelines[i], timelines[0].pieces.items->tick == timelines[1].pieces.items->tick,
                        &ticks[i]))
            status = pl_error(error, PLOY_ERROR_MEMORY, "ploy_recordings_compare: out of memory");
    }
    *tick = -1;
    if (!status) *parting = find_parting(timelines, ticks, tick);
    for (size_t i = 0; i < 2; i++) {
        PL_ARRAY_FREE(allocator, ticks[i]);
        pl_timeline_free(&timelines[i]);
    }
    return status;
}
