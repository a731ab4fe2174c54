// Numbers in a keeper's bytes, which are little-endian and need no alignment.
//
// A layout is a struct of arrays of bytes, which has no padding. These take such an array, and its size.
#ifndef NIGHTWATCH_BYTES_H
#define NIGHTWATCH_BYTES_H

#include <stddef.h>
#include <stdint.h>

#define PUT_NUMBER(array, number) put_number(array, sizeof(array), (uint64_t)(number))
#define GET_NUMBER(array) get_number(array, sizeof(array))

static inline void put_number(uint8_t *bytes, size_t size, uint64_t number) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(number >> 8 * i);
}

static inline uint64_t get_number(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) number |= (uint64_t)bytes[i] << 8 * i;
    return number;
}

#endif
