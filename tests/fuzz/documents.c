// Getting behind the checksums of saves and recordings.
#include "fuzz.h"
#include "support/vandal.h"

enum { MOST_DOCUMENTS = 256 };

typedef struct Found {
    size_t at, size;
    const char *magic;
} Found;

// Lists what looks like a whole document, in the order of their beginnings.
static size_t find_documents(const uint8_t *bytes, size_t size, Found found[MOST_DOCUMENTS]) {
    size_t count = 0;
    for (size_t at = 0; count < MOST_DOCUMENTS && at + HEAD_BYTES <= size; at++) {
        const uint8_t *head = memchr(bytes + at, PL_SAVE_MAGIC[0], size - at - HEAD_BYTES + 1);
        if (!head) break;
        at = (size_t)(head - bytes);
        const char *magic = memcmp(head, PL_SAVE_MAGIC, MAGIC_BYTES) ? PL_RECORDING_MAGIC : PL_SAVE_MAGIC;
        uint64_t length = pl_little_endian_get(head + LENGTH_AT, 4);
        if (memcmp(head, magic, MAGIC_BYTES) == 0 && length >= HEAD_BYTES + CHECKSUM_BYTES &&
            length <= size - at)
            found[count++] = (Found){at, (size_t)length, magic};
    }
    return count;
}

// Last first, as the checksum of a piece covers that of the save in it.
static void seal(uint8_t *bytes, size_t size) {
    Found found[MOST_DOCUMENTS];
    for (size_t i = find_documents(bytes, size, found); i--;) {
        size_t covered = found[i].size - CHECKSUM_BYTES;
        uint8_t *head = bytes + found[i].at;
        pl_little_endian_put(head + covered, CHECKSUM_BYTES, pl_checksum(head, covered));
    }
}

uint8_t *fuzz_sealed_copy(ploy_bytes bytes) {
    uint8_t *copy = fuzz_copy(bytes);
    seal(copy, bytes.size);
    return copy;
}

void fuzz_mutate_document(fuzz_mutant *mutant) {
    static Vandal v;
    Found found[MOST_DOCUMENTS];
    seal(mutant->bytes, mutant->size);
    size_t count = find_documents(mutant->bytes, mutant->size, found);
    if (!count) return;
    const Found *one = &found[fuzz_draw(mutant, count)];
    if (vandal_take_up(&v, (ploy_bytes){mutant->bytes + one->at, one->size}, one->magic)) {
        v.stream = fuzz_draw(mutant, SIZE_MAX);
        vandal_plan_wounds(&v);
        ploy_bytes damaged = vandal_damage(&v);
        // The piece around a save says how long that is.
        bool is_inside = one > found && one[-1].at + one[-1].size > one->at;
        if (!is_inside || damaged.size == one->size) fuzz_splice(mutant, one->at, one->size, damaged);
    }
    vandal_lay_down(&v);
}
