// Writing a document. If room runs out it goes on harmlessly, and pl_writer_finish says so.
//
// A `key` is NULL for an item of a list. In a record, what is zero, false or none is left out where a
// function says so, and reads back as that.
#ifndef PL_SAVE_WRITER_H
#define PL_SAVE_WRITER_H

#include "base/buffer.h"
#include "save/format.h"

// With all but the allocator zeroed, it is ready to begin. It keeps its memory from one document to the next.
typedef struct Writer {
    const ploy_allocator *allocator;
    Buffer bytes, names;
    PL_ARRAY(struct NameSlot) slots; // an open hash table, of `capacity` slots and `count` names
    ploy_status failure;
} Writer;

// These two enclose the items of the document's record. After the second, `bytes` has the document; or it
// gives PLOY_ERROR_MEMORY or PLOY_ERROR_LIMIT, and sets `error`.
void pl_writer_begin(Writer *w, const char *magic);
ploy_status pl_writer_finish(Writer *w, const char *function, ploy_error *error);
void pl_writer_free(Writer *w);

// A record or a list that is being written.
typedef struct Opening {
    uint32_t start, contents; // `start` is 0 if it must stay even when it is empty
} Opening;

// An empty one is left out of a record.
Opening pl_put_record(Writer *w, const char *key);
Opening pl_put_list(Writer *w, const char *key);
void pl_put_end(Writer *w, Opening opening);

// These leave out zero, false, NULL and none.
void pl_put_number(Writer *w, const char *key, int64_t number);
void pl_put_yes(Writer *w, const char *key, bool is_so);
void pl_put_name(Writer *w, const char *key, const char *name);
void pl_put_agent(Writer *w, const char *key, ploy_agent agent);

// These write whatever they are given.
void pl_put_text(Writer *w, const char *key, const char *text);
void pl_put_value(Writer *w, const char *key, ploy_kind kind, const void *value);
void pl_put_array(Writer *w, const char *key, ploy_kind kind, const void *values, size_t count);

// Keeps a list or record that has just been opened, even if it stays empty.
static inline Opening pl_even_if_empty(Opening opening) {
    return (Opening){0, opening.contents};
}

#endif
