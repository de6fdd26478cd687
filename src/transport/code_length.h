// Whether a text will do as a game's code. Flags and the lobby ask before a transport does.
#ifndef VNI_CODE_LENGTH_H
#define VNI_CODE_LENGTH_H

#include "base/utf8.h"

#include <vernier/transport.h>

// NULL, which is no code, is not too short.
static inline bool vni_is_code_too_short(const char *code) {
    if (!code) return false;
    int count = 0;
    for (; *code && count < VN_MIN_CODE; count++) code += vni_utf8_decode(code).size;
    return count < VN_MIN_CODE;
}

#endif
