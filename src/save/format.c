#include "save/format.h"

#include "base/maths_bits.h"
#include "runtime/members.h"

// The table is made on the stack, as the library has no globals. Four bytes at a time are worth a larger one.
uint32_t pl_checksum(const unsigned char *bytes, size_t count) {
    enum { SLICES = 4, WORTH_SLICING = 4096 };
    uint32_t tables[SLICES][256], sum = UINT32_MAX;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t entry = byte;
        for (int bit = 0; bit < 8; bit++) entry = entry >> 1 ^ (entry & 1 ? UINT32_C(0xEDB88320) : 0);
        tables[0][byte] = entry;
    }
    if (count >= WORTH_SLICING) {
        for (size_t slice = 1; slice < SLICES; slice++) {
            for (size_t byte = 0; byte < 256; byte++)
                tables[slice][byte] =
                    tables[slice - 1][byte] >> 8 ^ tables[0][tables[slice - 1][byte] & 0xFF];
        }
        for (; count >= SLICES; count -= SLICES, bytes += SLICES)
            sum = tables[3][(sum ^ bytes[0]) & 0xFF] ^ tables[2][(sum >> 8 ^ bytes[1]) & 0xFF] ^
                  tables[1][(sum >> 16 ^ bytes[2]) & 0xFF] ^ tables[0][sum >> 24 ^ bytes[3]];
    }
    while (count--) sum = sum >> 8 ^ tables[0][(sum ^ *bytes++) & 0xFF];
    return ~sum;
}

static bool is_of_floats(ploy_kind kind) {
    return kind == PLOY_KIND_FLOAT || kind == PLOY_KIND_VEC2 || kind == PLOY_KIND_VEC3;
}

// A value is one or more numbers of this many bytes.
static size_t number_width(ploy_kind kind) {
    return is_of_floats(kind) ? 4 : kind == PLOY_KIND_TICKET ? 8 : pl_kind_size(kind);
}

static uint64_t tidied_number(ploy_kind kind, uint64_t bits) {
    if (kind == PLOY_KIND_BOOL) return bits != 0;
    if (is_of_floats(kind) && (bits & ~PL_FLOAT_SIGN) > PL_FLOAT_INFINITY) return 0x7FC00000;
    bool is_nan = kind == PLOY_KIND_DOUBLE && bits << 1 > UINT64_C(0x7FF) << 53;
    return is_nan ? UINT64_C(0x7FF8) << 48 : bits;
}

void pl_values_encode(unsigned char *to, const void *from, ploy_kind kind, size_t count) {
    size_t width = number_width(kind), size = count * pl_kind_size(kind);
    if (kind == PLOY_KIND_BYTE && size) memcpy(to, from, size);
    for (size_t at = 0; kind != PLOY_KIND_BYTE && at < size; at += width) {
        ploy_value v = {0};
        memcpy(&v.as, (const char *)from + at, width);
        uint64_t bits = width == 4 ? v.as.u32 : width == 8 ? v.as.u64 : width == 2 ? v.as.u16 : v.as.byte;
        pl_little_endian_put(to + at, width, tidied_number(kind, bits));
    }
}

void pl_values_decode(void *to, const unsigned char *from, ploy_kind kind, size_t count) {
    size_t width = number_width(kind), size = count * pl_kind_size(kind);
    for (size_t at = 0; at < size; at += width) {
        ploy_value v;
        uint64_t bits = tidied_number(kind, pl_little_endian_get(from + at, width));
        if (width == 4)
            v.as.u32 = (uint32_t)bits;
        else if (width == 8)
            v.as.u64 = bits;
        else if (width == 2)
            v.as.u16 = (uint16_t)bits;
        else
            v.as.byte = (uint8_t)bits;
        memcpy((char *)to + at, &v.as, width);
    }
}
