#include "import/encoding.h"

#include "base/assert.h"
#include "base/utf8.h"

#include <string.h>

static bool is_big_endian(const char *bytes, size_t size) {
    return size >= 2 && (memcmp(bytes, "\xfe\xff", 2) == 0 || (!bytes[0] && bytes[1]));
}

bool vni_is_utf16(const char *bytes, size_t size) {
    bool little_endian =
        size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || (bytes[0] && !bytes[1]));
    return little_endian || is_big_endian(bytes, size);
}

// Overlong forms and surrogates pass: they come from a sloppy encoder, not from another encoding.
bool vni_is_utf8(const char *bytes, size_t size) {
    for (size_t at = 0; at < size;) {
        vni_utf8_char next = vni_utf8_decode(bytes + at);
        if (!next.valid && next.size == 1) return false;
        at += next.size;
        VNI_ASSERT(at <= size);
    }
    return true;
}

size_t vni_utf8_bom_size(const char *bytes, size_t size) {
    size_t at = 0;
    while (size - at >= 3 && memcmp(bytes + at, "\xef\xbb\xbf", 3) == 0) at += 3;
    return at;
}

char *vni_from_utf16(char *to, const char *bytes, size_t size) {
    const unsigned char *from = (const unsigned char *)bytes;
    bool big_endian = is_big_endian(bytes, size);
    uint32_t high = 0; // the last unit, if that was a high surrogate
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t unit = (uint32_t)from[i + !big_endian] << 8 | from[i + big_endian];
        if ((unit & 0xf800) != 0xd800) {
            to = vni_utf8_encode(to, unit);
        } else if (unit >= 0xdc00) {
            uint32_t code = 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff));
            to = vni_utf8_encode(to, high ? code : VNI_REPLACEMENT_CHARACTER);
        }
        high = (unit & 0xfc00) == 0xd800 ? unit : 0;
    }
    return to;
}

char *vni_from_windows_1252(char *to, const char *bytes, size_t size) {
    static const uint16_t from_0x80[32] = {
        0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021, 0x2c6,  0x2030, 0x160,
        0x2039, 0x152,  0x8d,   0x17d,  0x8f,   0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    for (size_t i = 0; i < size; i++) {
        uint32_t byte = (unsigned char)bytes[i];
        to = vni_utf8_encode(to, (byte & 0xe0) == 0x80 ? from_0x80[byte - 0x80] : byte);
    }
    return to;
}
