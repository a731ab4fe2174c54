// The secrets in the studio's addresses.
#ifndef PLOY_TOOL_STUDIO_KEYS_H
#define PLOY_TOOL_STUDIO_KEYS_H

#include <stdbool.h>

enum { KEY_DIGITS = 32 };

// 128 random bits in hexadecimal. One that is zeroed matches nothing.
typedef struct Key {
    char text[KEY_DIGITS + 1];
} Key;

// Ends the program if the system has no randomness to give.
Key make_key(void);

// How long this takes does not depend on where they differ.
bool keys_match(const Key *secret, const Key *offered);

// Splits "/KEY/REST", and gives the rest from its slash on, which is "" if there is none. NULL for another
// form.
const char *split_key(const char *path, Key *key);

// To free().
char *address_with(int port, const Key *key);

#endif
