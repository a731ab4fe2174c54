// A tester's recording: taking it in, piece by piece, and opening it in the place of the game.
#include <stdio.h>

#include "debug/debugger.h"

enum { MOST_RECORDING_BYTES = 1 << 30 };

void pl_buffer_clear_out(Debugger *d, Buffer *buffer) {
    PL_ARRAY_FREE(pl_debugger_allocator(d), *buffer);
    *buffer = (Buffer){0};
}

static void arrive_paused(Debugger *d) {
    pl_pace_set_paused(d, true);
    pl_probe_clear_hits(d->probe);
    d->pace.is_seeking = d->pace.is_released = d->pace.is_moved_by_game = false;
    d->trouble.status = PLOY_OK;
    d->has_jumped = true;
}

ploy_status pl_recording_open(Debugger *d, const char *name, Buffer *bytes, const char *function) {
    ploy_status status =
        pl_history_open_recording(&d->history, (ploy_bytes){bytes->items, bytes->count}, function);
    if (status) return status;
    pl_buffer_clear_out(d, &d->recording);
    d->recording = *bytes;
    *bytes = (Buffer){0};
    (void)snprintf(d->recording_name, sizeof d->recording_name, "%s", name);
    d->is_recording_edited = false;
    arrive_paused(d);
    return PLOY_OK;
}

ploy_status pl_recording_close(Debugger *d) {
    ploy_status status = pl_history_close_recording(&d->history);
    if (!status) pl_buffer_clear_out(d, &d->recording);
    return status;
}

// There is room for the bytes.
static bool add_base64(Buffer *to, const char *text, size_t length) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char values[256] = {0}; // each + 1
    for (size_t i = 0; digits[i]; i++) values[(unsigned char)digits[i]] = (unsigned char)(i + 1);
    if (length % 4) return false;
    for (int padding = 0; padding < 2 && length && text[length - 1] == '='; padding++) length--;
    for (uint32_t i = 0, bits = 0; i < length; i++) {
        unsigned value = values[(unsigned char)text[i]];
        if (!value) return false;
        bits = bits << 6 | (value - 1);
        if (i % 4) to->items[to->count++] = (unsigned char)(bits >> (6 - 2 * (i % 4)));
    }
    return true;
}

static void take_recording_piece(Debugger *d, Question *q, int64_t offset, const Json *bytes) {
    Buffer *upload = &d->upload;
    if (!offset) upload->count = 0;
    size_t most = upload->count + (size_t)bytes->count / 4 * 3;
    if (offset != upload->count)
        pl_refuse(q, "A piece of the recording is out of order: the next begins at %lu.",
                  (unsigned long)upload->count);
    else if (most >= MOST_RECORDING_BYTES)
        pl_refuse(q, "The recording is too large: it must be under %d MiB.", MOST_RECORDING_BYTES >> 20);
    else if (!PL_RESERVE(pl_debugger_allocator(d), *upload, most + 1))
        pl_refuse_for_memory(q);
    else if (!add_base64(upload, bytes->string, bytes->count))
        pl_refuse(q, "A piece of the recording is not Base64.");
}

void pl_on_recording(Debugger *d, Question *q) {
    const char *name = pl_given_text(q, q->takes, "name");
    int64_t offset = pl_given_integer(q, q->takes, "offset", 0, MOST_RECORDING_BYTES);
    const Json *bytes = pl_given(q, q->takes, "bytes", JSON_STRING);
    bool is_last = pl_given_bool(q, q->takes, "isLast");
    if (!q->refusal) take_recording_piece(d, q, offset, bytes);
    if (!q->refusal && is_last && pl_recording_open(d, name, &d->upload, "recording"))
        pl_refuse(q, "The recording cannot be opened: %s.",
                  pl_without_function(d->world->worker.error.message));
    if (q->refusal) pl_buffer_clear_out(d, &d->upload);
}

void pl_on_close_recording(Debugger *d, Question *q) {
    if (!d->history.home) {
        pl_refuse(q, "No recording is open.");
    } else if (pl_recording_close(d)) {
        pl_refuse(q, "The game cannot be brought back: %s.",
                  pl_without_function(d->world->worker.error.message));
    } else {
        arrive_paused(d);
        if (!pl_take_newest_scripts(d)) pl_edition_renew(d->world, &d->newest);
    }
}
