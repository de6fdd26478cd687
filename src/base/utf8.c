#include "base/utf8.h"

#include <string.h>

#include "base/assert.h"

vni_utf8_char vni_utf8_decode(const char *text) {
    static const vni_utf8_char stray_byte = {VNI_REPLACEMENT_CHARACTER, 1, false};
    static const uint32_t least_code[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    uint32_t lead = (unsigned char)text[0];
    if (lead < 0x80) return (vni_utf8_char){lead, 1, true};
    if (lead < 0xc2 || lead > 0xf4) return stray_byte;
    uint32_t size = lead < 0xe0 ? 2 : (lead < 0xf0 ? 3 : 4);
    uint32_t code = lead & (0x7fu >> size);
    for (uint32_t i = 1; i < size; i++) {
        if (!vni_utf8_is_continuation(text[i])) return stray_byte;
        code = code << 6 | ((unsigned char)text[i] & 0x3fu);
    }
    bool surrogate = code >= 0xd800 && code < 0xe000;
    bool valid = code >= least_code[size] && code <= 0x10ffff && !surrogate;
    return (vni_utf8_char){valid ? code : VNI_REPLACEMENT_CHARACTER, size, valid};
}

char *vni_utf8_encode(char *to, uint32_t code) {
    VNI_ASSERT(code <= 0x10ffff);
    int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(tail ? (0xff80u >> tail) | code >> (6 * tail) : code);
    while (tail-- > 0) *to++ = (char)(0x80 | (code >> (6 * tail) & 0x3f));
    return to;
}

void vni_utf8_clean(char *clean, size_t size, const char *text) {
    size_t used = 0;
    while (*text) {
        vni_utf8_char next = vni_utf8_decode(text);
        bool is_plain = next.valid && next.code >= ' ' && (next.code < 0x7f || next.code > 0x9f);
        size_t length = is_plain ? next.size : 1;
        if (used + length >= size) break;
        memcpy(clean + used, is_plain ? text : "?", length);
        used += length;
        text += next.size;
    }
    clean[used] = 0;
}

void vni_utf8_erase_last(char *text) {
    size_t length = strlen(text);
    while (length > 0 && vni_utf8_is_continuation(text[--length])) continue;
    text[length] = 0;
}
