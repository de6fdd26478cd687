// JSON that is legible within C's strings.
#ifndef TESTS_SUPPORT_JSON_H
#define TESTS_SUPPORT_JSON_H

#include <stddef.h>

// Turns single quotes into double ones. The result lasts until the next call.
static inline const char *json(const char *text) {
    static char result[1 << 16];
    size_t i = 0;
    for (; text[i] && i + 1 < sizeof result; i++) result[i] = text[i] == '\'' ? '"' : text[i];
    result[i] = 0;
    return result;
}

#endif
