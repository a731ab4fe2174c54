#include "save/writer.h"

#include "base/error.h"
#include "runtime/members.h"

typedef struct NameSlot {
    uint32_t hash, number, at; // the number is 0 in an empty one
} NameSlot;

enum { LONGEST_VARINT = 10, FIRST_NAME_SLOTS = 128, LENGTH_BYTES = 4 };

// Room at the end of a buffer, which is not yet counted; or NULL.
static unsigned char *room_in(Writer *w, Buffer *buffer, size_t size) {
    if (size > MOST_DOCUMENT_BYTES - buffer->count) w->failure = PLOY_ERROR_LIMIT;
    if (!w->failure && !PL_RESERVE(w->allocator, *buffer, buffer->count + size))
        w->failure = PLOY_ERROR_MEMORY;
    return w->failure ? NULL : buffer->items + buffer->count;
}

static unsigned char *add_bytes(Writer *w, Buffer *buffer, size_t size) {
    unsigned char *room = room_in(w, buffer, size);
    if (room) buffer->count += (uint32_t)size;
    return room;
}

static void add_varint(Writer *w, uint64_t number) {
    unsigned char *at = room_in(w, &w->bytes, LONGEST_VARINT);
    if (!at) return;
    for (; number >= 0x80; number >>= 7) *at++ = (unsigned char)(number | 0x80);
    *at++ = (unsigned char)number;
    w->bytes.count = (uint32_t)(at - w->bytes.items);
}

// Names

static bool double_name_slots(Writer *w) {
    uint32_t capacity = w->slots.capacity ? 2 * w->slots.capacity : FIRST_NAME_SLOTS;
    NameSlot *slots = pl_alloc(w->allocator, capacity, sizeof *slots);
    if (!slots) return false;
    for (uint32_t i = 0; i < w->slots.capacity; i++) {
        uint32_t at = w->slots.items[i].hash & (capacity - 1);
        while (slots[at].number) at = (at + 1) & (capacity - 1);
        slots[at] = w->slots.items[i];
    }
    PL_ARRAY_FREE(w->allocator, w->slots);
    w->slots.items = slots;
    w->slots.capacity = capacity;
    return true;
}

// Names count from 1, in the order in which they are first used.
static uint32_t number_of_name(Writer *w, const char *name) {
    if (w->slots.count >= w->slots.capacity / 2 && !double_name_slots(w)) w->failure = PLOY_ERROR_MEMORY;
    if (w->failure) return 0;
    uint32_t hash = 2166136261U, mask = w->slots.capacity - 1; // FNV-1a
    size_t size = 0;
    do hash = (hash ^ (unsigned char)name[size]) * 16777619U;
    while (name[size++]);

    NameSlot *slot = &w->slots.items[hash & mask];
    for (; slot->number; slot = &w->slots.items[(uint32_t)(slot - w->slots.items + 1) & mask]) {
        if (slot->hash == hash && strcmp((const char *)w->names.items + slot->at, name) == 0)
            return slot->number;
    }
    unsigned char *copy = add_bytes(w, &w->names, size);
    if (!copy) return 0;
    memcpy(copy, name, size);
    *slot = (NameSlot){hash, ++w->slots.count, (uint32_t)(copy - w->names.items)};
    return slot->number;
}

// Items

static void begin_item(Writer *w, const char *key, uint32_t tag) {
    add_varint(w, key ? number_of_name(w, key) : 0);
    unsigned char *at = add_bytes(w, &w->bytes, 1);
    if (at) *at = (unsigned char)tag;
}

static Opening begin_container(Writer *w, const char *key, Tag tag) {
    uint32_t start = key ? w->bytes.count : 0;
    begin_item(w, key, tag);
    add_bytes(w, &w->bytes, LENGTH_BYTES);
    return (Opening){start, w->bytes.count};
}

Opening pl_put_record(Writer *w, const char *key) {
    return begin_container(w, key, TAG_RECORD);
}

Opening pl_put_list(Writer *w, const char *key) {
    return begin_container(w, key, TAG_LIST);
}

void pl_put_end(Writer *w, Opening opening) {
    if (w->failure) return;
    uint32_t length = w->bytes.count - opening.contents;
    if (length || !opening.start)
        pl_little_endian_put(w->bytes.items + opening.contents - LENGTH_BYTES, LENGTH_BYTES, length);
    else
        w->bytes.count = opening.start;
}

// The sign goes to the lowest bit, so that a small negative number is short too.
void pl_put_number(Writer *w, const char *key, int64_t number) {
    if (key && !number) return;
    begin_item(w, key, TAG_NUMBER);
    add_varint(w, number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1);
}

void pl_put_yes(Writer *w, const char *key, bool is_so) {
    if (is_so) begin_item(w, key, TAG_YES);
}

void pl_put_name(Writer *w, const char *key, const char *name) {
    if (!name) return;
    begin_item(w, key, TAG_NAME);
    add_varint(w, number_of_name(w, name));
}

void pl_put_text(Writer *w, const char *key, const char *text) {
    begin_item(w, key, TAG_TEXT);
    add_varint(w, number_of_name(w, text));
}

void pl_put_agent(Writer *w, const char *key, ploy_agent agent) {
    if (agent.bits) pl_put_value(w, key, PLOY_KIND_AGENT, &agent);
}

static void add_values(Writer *w, ploy_kind kind, const void *values, size_t count) {
    unsigned char *room = add_bytes(w, &w->bytes, count * pl_kind_size(kind));
    if (room) pl_values_encode(room, values, kind, count);
}

void pl_put_value(Writer *w, const char *key, ploy_kind kind, const void *value) {
    begin_item(w, key, kind);
    add_values(w, kind, value, 1);
}

void pl_put_array(Writer *w, const char *key, ploy_kind kind, const void *values, size_t count) {
    begin_item(w, key, TAG_ARRAY + kind);
    add_varint(w, count);
    add_values(w, kind, values, count);
}

// The document

void pl_writer_begin(Writer *w, const char *magic) {
    w->failure = PLOY_OK;
    w->bytes.count = w->names.count = w->slots.count = 0;
    if (w->slots.items) memset(w->slots.items, 0, w->slots.capacity * sizeof *w->slots.items);
    unsigned char *head = add_bytes(w, &w->bytes, HEAD_BYTES);
    if (head) memcpy(head, magic, MAGIC_BYTES);
}

ploy_status pl_writer_finish(Writer *w, const char *function, ploy_error *error) {
    uint32_t names_at = w->bytes.count;
    unsigned char *tail = add_bytes(w, &w->bytes, (size_t)w->names.count + CHECKSUM_BYTES);
    if (!tail)
        return pl_error(error, w->failure, "%s: %s", function,
                        w->failure == PLOY_ERROR_LIMIT ? "the world takes more than 2 GiB" : "out of memory");
    unsigned char *bytes = w->bytes.items;
    pl_copy(tail, w->names.items, w->names.count);
    pl_little_endian_put(bytes + VERSION_AT, 4, PLOY_FORMAT_VERSION);
    pl_little_endian_put(bytes + LENGTH_AT, 4, w->bytes.count);
    pl_little_endian_put(bytes + NAMES_AT, 4, names_at);
    pl_little_endian_put(tail + w->names.count, CHECKSUM_BYTES,
                         pl_checksum(bytes, w->bytes.count - CHECKSUM_BYTES));
    return PLOY_OK;
}

void pl_writer_free(Writer *w) {
    PL_ARRAY_FREE(w->allocator, w->bytes);
    PL_ARRAY_FREE(w->allocator, w->names);
    PL_ARRAY_FREE(w->allocator, w->slots);
    *w = (Writer){w->allocator};
}
