#include "save/document.h"

#include <string.h>

#include "base/error.h"
#include "runtime/members.h"

// Items

static bool take_varint(const unsigned char **at, const unsigned char *end, uint64_t *number) {
    *number = 0;
    for (uint32_t shift = 0; shift < 64 && *at < end; shift += 7) {
        unsigned char byte = *(*at)++;
        *number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) return true;
    }
    return false;
}

// Reads what follows a tag, up to the contents, and gives their size. False if it is not well formed.
static bool take_item_head(const Document *d, const unsigned char **at, const unsigned char *end, Item *item,
                           uint64_t *size) {
    switch (item->tag) {
    case TAG_YES: return true;
    case TAG_NUMBER:
        if (!take_varint(at, end, &item->number)) return false;
        item->number = item->number & 1 ? ~(item->number >> 1) : item->number >> 1;
        return true;
    case TAG_NAME:
    case TAG_TEXT: return take_varint(at, end, &item->number) && item->number < d->names.count;
    case TAG_RECORD:
    case TAG_LIST:
        if (end - *at < 4) return false;
        *size = pl_little_endian_get(*at, 4);
        *at += 4;
        return true;
    default:
        item->number = 1;
        if (item->tag >= TAG_ARRAY && (!take_varint(at, end, &item->number) || item->number > UINT32_MAX))
            return false;
        *size = item->number * pl_kind_size(pl_item_kind(item));
        return pl_kind_size(pl_item_kind(item)) != 0;
    }
}

// Also false if the item is not well formed, and then something is left.
bool pl_take_item(const Document *d, Item *rest, Item *item) {
    if (!rest->size) return false;
    const unsigned char *at = rest->at, *end = at + rest->size;
    uint64_t key, size = 0;
    if (!take_varint(&at, end, &key) || key >= d->names.count || at == end) return false;
    *item = (Item){d->names.items[key], (uint32_t)key, *at++};
    if (!take_item_head(d, &at, end, item, &size) || size > (uint64_t)(end - at)) return false;
    item->at = at;
    item->size = (uint32_t)size;
    rest->at = at + size;
    rest->size = (uint32_t)(end - rest->at);
    return true;
}

static bool is_well_formed(const Document *d) {
    Item open[DEEPEST_DOCUMENT] = {d->root}, item;
    for (size_t depth = 1; depth;) {
        if (!pl_take_item(d, &open[depth - 1], &item)) {
            if (open[--depth].size) return false;
        } else if (item.tag == TAG_RECORD || item.tag == TAG_LIST) {
            if (depth == DEEPEST_DOCUMENT) return false;
            open[depth++] = item;
        }
    }
    return true;
}

// The envelope

static ploy_status refuse_bytes(const char *function, const char *why, ploy_error *error) {
    return pl_error(error, PLOY_ERROR_FORMAT, "%s: %s", function, why);
}

static ploy_status check_envelope(const unsigned char *bytes, size_t size, const char *magic,
                                  const char *function, ploy_error *error) {
    bool is_save = memcmp(magic, PL_SAVE_MAGIC, MAGIC_BYTES) == 0;
    if (!bytes || !size) return refuse_bytes(function, "it is empty", error);
    if (size >= MAGIC_BYTES && memcmp(bytes, is_save ? PL_RECORDING_MAGIC : PL_SAVE_MAGIC, MAGIC_BYTES) == 0)
        return refuse_bytes(
            function, is_save ? "it is a recording, not a save" : "it is a save, not a recording", error);
    if (size >= MAGIC_BYTES && memcmp(bytes, magic, MAGIC_BYTES - 2) == 0 &&
        memcmp(bytes, magic, MAGIC_BYTES) != 0)
        return refuse_bytes(function, "it is damaged: its line ends were changed, as if it were text", error);
    if (memcmp(bytes, magic, size < MAGIC_BYTES ? size : MAGIC_BYTES) != 0)
        return refuse_bytes(function, is_save ? "it is not a Ploy save" : "it is not a Ploy recording",
                            error);
    if (size < HEAD_BYTES + CHECKSUM_BYTES)
        return pl_error(error, PLOY_ERROR_FORMAT, "%s: it is cut short after %zu bytes", function, size);

    uint64_t version = pl_little_endian_get(bytes + VERSION_AT, 4),
             length = pl_little_endian_get(bytes + LENGTH_AT, 4);
    if (version > PLOY_FORMAT_VERSION)
        return pl_error(error, PLOY_ERROR_FORMAT,
                        "%s: it is of the newer format version %lu, and this build reads up to %d", function,
                        (unsigned long)version, PLOY_FORMAT_VERSION);
    if (length > size)
        return pl_error(error, PLOY_ERROR_FORMAT, "%s: it is cut short after %zu of %lu bytes", function,
                        size, (unsigned long)length);
    if (!version || length < HEAD_BYTES + CHECKSUM_BYTES || length > MOST_DOCUMENT_BYTES ||
        pl_checksum(bytes, (size_t)length - CHECKSUM_BYTES) !=
            pl_little_endian_get(bytes + length - CHECKSUM_BYTES, CHECKSUM_BYTES))
        return refuse_bytes(function, "it is damaged: its checksum is wrong", error);
    return PLOY_OK;
}

// Each ends with a NUL, as the last byte is known to be. False if memory is short.
static bool list_names(Document *d, const char *at, const char *end) {
    for (const char *name = ""; name; name = at < end ? at : NULL, at += name ? strlen(name) + 1 : 0) {
        if (!PL_RESERVE(d->allocator, d->names, d->names.count + 1)) return false;
        d->names.items[d->names.count++] = name;
    }
    return true;
}

ploy_status pl_document_open(Document *d, const ploy_allocator *allocator, const void *bytes, size_t size,
                             const char *magic, const char *function, ploy_error *error) {
    *d = (Document){allocator};
    ploy_status status = check_envelope(bytes, size, magic, function, error);
    if (status) return status;
    const unsigned char *head = bytes;
    d->size = (uint32_t)pl_little_endian_get(head + LENGTH_AT, 4);
    uint32_t names = (uint32_t)pl_little_endian_get(head + NAMES_AT, 4), end = d->size - CHECKSUM_BYTES;
    if (!pl_insist(d, names >= HEAD_BYTES && names <= end && (names == end || !head[end - 1]), "names"))
        return pl_document_refuse(d, function, error);
    if (!list_names(d, (const char *)head + names, (const char *)head + end))
        return pl_error(error, PLOY_ERROR_MEMORY, "%s: out of memory", function);
    d->root = (Item){"", 0, TAG_RECORD, names - HEAD_BYTES, head + HEAD_BYTES};
    return pl_insist(d, is_well_formed(d), "items") ? PLOY_OK : pl_document_refuse(d, function, error);
}

void pl_document_close(Document *d) {
    PL_ARRAY_FREE(d->allocator, d->names);
    *d = (Document){d->allocator};
}

ploy_status pl_document_refuse(const Document *d, const char *function, ploy_error *error) {
    return pl_error(error, PLOY_ERROR_FORMAT, "%s: it is damaged: something is wrong with `%.100s`", function,
                    d->fault);
}

// Records

void pl_record_open(Record *record, Document *d, const Item *item) {
    record->document = d;
    record->count = 0;
    if (!item->tag || !pl_insist(d, item->tag == TAG_RECORD, *item->key ? item->key : "an item of a list"))
        return;
    Item rest = *item;
    while (record->count < MOST_KEYS && pl_take_item(d, &rest, &record->items[record->count]))
        record->count++;
}

static const Item absent_item = {.key = ""};

const Item *pl_get_any(const Record *record, const char *key) {
    for (const Item *item = record->items; item < record->items + record->count; item++) {
        if (*item->key == *key && strcmp(item->key, key) == 0) return item;
    }
    return &absent_item;
}

const Item *pl_get(const Record *record, const char *key, uint32_t tag) {
    const Item *item = pl_get_any(record, key);
    return item->tag && pl_insist(record->document, item->tag == tag, key) ? item : &absent_item;
}

uint64_t pl_get_bits(const Record *record, const char *key) {
    return pl_get(record, key, TAG_NUMBER)->number;
}

int64_t pl_get_between(const Record *record, const char *key, int64_t least, int64_t most) {
    uint64_t bits = pl_get_bits(record, key);
    int64_t number = bits > INT64_MAX ? -(int64_t)~bits - 1 : (int64_t)bits;
    if (pl_insist(record->document, number >= least && number <= most, key)) return number;
    return least > 0 ? least : 0;
}

uint32_t pl_get_count(const Record *record, const char *key, uint32_t most) {
    return (uint32_t)pl_get_between(record, key, 0, most);
}

bool pl_get_yes(const Record *record, const char *key) {
    return pl_get(record, key, TAG_YES)->tag;
}

const char *pl_get_name(const Record *record, const char *key) {
    const Item *item = pl_get(record, key, TAG_NAME);
    return item->tag ? pl_item_name(record->document, item) : NULL;
}

ploy_value pl_get_value(const Record *record, const char *key) {
    const Item *item = pl_get_any(record, key);
    ploy_value value;
    memset(&value, 0, sizeof value);
    if (!item->tag || !pl_insist(record->document, item->tag < TAG_ARRAY, key)) return value;
    value.kind = pl_item_kind(item);
    pl_values_decode(&value.as, item->at, value.kind, 1);
    return value;
}

ploy_value pl_get_value_of(const Record *record, const char *key, ploy_kind kind) {
    ploy_value value = pl_get_value(record, key);
    if (!pl_insist(record->document, !value.kind || value.kind == kind, key)) memset(&value, 0, sizeof value);
    return value;
}

ploy_agent pl_get_agent(const Record *record, const char *key) {
    return pl_get_value_of(record, key, PLOY_KIND_AGENT).as.agent;
}

uint32_t pl_get_word(const Record *record, const char *key, const char *const *words, size_t count) {
    const char *name = pl_get_name(record, key);
    for (uint32_t i = 0; name && i < count; i++) {
        if (words[i] && strcmp(words[i], name) == 0) return i;
    }
    pl_insist(record->document, !name, key);
    return 0;
}

Item pl_find_item(const Document *d, Item record, const char *key) {
    for (Item item; pl_take_item(d, &record, &item);) {
        if (strcmp(item.key, key) == 0) return item;
    }
    return absent_item;
}
