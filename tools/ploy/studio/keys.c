#include "keys.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "console.h"
#include "options.h"

Key make_key(void) {
    unsigned char bytes[KEY_DIGITS / 2];
    if (getentropy(bytes, sizeof bytes) != 0) {
        complain("the system gives no random numbers: %s", strerror(errno));
        exit(EXIT_FAULTS);
    }
    Key key;
    for (size_t i = 0; i < sizeof bytes; i++) snprintf(key.text + 2 * i, 3, "%02x", bytes[i]);
    return key;
}

bool keys_match(const Key *secret, const Key *offered) {
    volatile int difference = 0;
    for (int i = 0; i < KEY_DIGITS; i++) difference |= secret->text[i] ^ offered->text[i];
    return !difference && secret->text[0];
}

const char *split_key(const char *path, Key *key) {
    *key = (Key){0};
    if (*path != '/' || strcspn(path + 1, "/") != KEY_DIGITS) return NULL;
    memcpy(key->text, path + 1, KEY_DIGITS);
    return path + 1 + KEY_DIGITS;
}

char *address_with(int port, const Key *key) {
    return text_of("http://127.0.0.1:%d/%s/", port, key->text);
}
