// Reading a document where it lies.
//
// Opening checks the envelope and that all items are well formed, so nothing after that can read out of
// bounds. Whether an item is what its key calls for is checked as it is asked for: a wrong one reads as
// absent, and leaves a `fault` that the reader looks at when it likes.
#ifndef PL_SAVE_DOCUMENT_H
#define PL_SAVE_DOCUMENT_H

#include "base/memory.h"
#include "save/format.h"

// Zeroed, it is absent, and an empty list or record.
typedef struct Item {
    const char *key; // "" in a list
    uint32_t key_number;
    uint8_t tag;
    uint32_t size;           // of the contents or values
    const unsigned char *at; // and where those are
    uint64_t number;         // of a TAG_NUMBER; that of a name or a text; the count of values
} Item;

typedef struct Document {
    const ploy_allocator *allocator;
    PL_ARRAY(const char *) names; // the first is ""
    Item root;
    uint32_t size;     // more bytes may follow it
    const char *fault; // the first thing that was wrong
} Document;

// Reads the document that the bytes begin with. It must be closed, even after a failure.
ploy_status pl_document_open(Document *d, const ploy_allocator *allocator, const void *bytes, size_t size,
                             const char *magic, const char *function, ploy_error *error);
void pl_document_close(Document *d);

// Notes a fault, which is a key or a few words, unless `is_right`. Returns that.
static inline bool pl_insist(Document *d, bool is_right, const char *fault) {
    if (!is_right && !d->fault) d->fault = fault;
    return is_right;
}

// Sets the error for the document's fault.
ploy_status pl_document_refuse(const Document *d, const char *function, ploy_error *error);

// Takes the first item off what is left of a list or a record. False at its end.
bool pl_take_item(const Document *d, Item *rest, Item *item);

static inline const char *pl_item_name(const Document *d, const Item *item) {
    return d->names.items[item->number];
}

// The kind of a value or an array, or PLOY_KIND_NONE for any other item.
static inline ploy_kind pl_item_kind(const Item *item) {
    return item->tag < TAG_NUMBER ? (ploy_kind)(item->tag % TAG_ARRAY) : PLOY_KIND_NONE;
}

// A record of the format's own, unpacked. None has more keys than this.
enum { MOST_KEYS = 32 };

typedef struct Record {
    Document *document;
    uint32_t count;
    Item items[MOST_KEYS];
} Record;

void pl_record_open(Record *record, Document *d, const Item *item);

// An item of any tag; and one that must have this tag. Each may be absent.
const Item *pl_get_any(const Record *record, const char *key);
const Item *pl_get(const Record *record, const char *key, uint32_t tag);

// Each gives zero, false, NULL or none if the key is absent.
int64_t pl_get_between(const Record *record, const char *key, int64_t least, int64_t most);
uint32_t pl_get_count(const Record *record, const char *key, uint32_t most);
uint64_t pl_get_bits(const Record *record, const char *key);
bool pl_get_yes(const Record *record, const char *key);
const char *pl_get_name(const Record *record, const char *key);
ploy_agent pl_get_agent(const Record *record, const char *key);
ploy_value pl_get_value(const Record *record, const char *key); // of any kind
ploy_value pl_get_value_of(const Record *record, const char *key, ploy_kind kind);

// The index of a name among `words`, some of which may be NULL.
uint32_t pl_get_word(const Record *record, const char *key, const char *const *words, size_t count);

// Looks for a key in a record of any size.
Item pl_find_item(const Document *d, Item record, const char *key);

#endif
