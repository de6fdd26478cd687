#include "base/hash.h"

#include "base/exact.h"

#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Vernier needs a little-endian target"
#endif

uint64_t vni_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *at = bytes;
    hash = vni_hash_word(hash, ~(uint64_t)size);
    for (; size >= 8; size -= 8, at += 8) {
        uint64_t word;
        memcpy(&word, at, 8);
        hash = vni_hash_word(hash, word);
    }
    uint64_t tail = 0;
    for (size_t i = 0; i < size; i++) tail |= (uint64_t)at[i] << (8 * i);
    return vni_hash_word(hash, tail);
}

vn_name vni_name_of_span(const char *text, size_t length) {
    if (length == 0) return 0;
    vn_name name = (vn_name)vni_hash_bytes(0, text, length);
    return name ? name : 1;
}

vn_name vn_name_of(const char *text) { return text ? vni_name_of_span(text, strlen(text)) : 0; }

uint64_t vni_hash_text(uint64_t hash, const char *text) {
    return vni_hash_bytes(hash, text, strlen(text));
}

uint64_t vni_hash_floats(uint64_t hash, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) hash = vni_hash_word(hash, vni_bits_of(values[i] + 0.0f));
    return hash;
}
